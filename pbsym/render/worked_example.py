"""A bound worked out as a lecturer would: the formula, the numbers put in, the result."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import reduce

from pbsym.bounds import Evaluation, Example
from pbsym.bounds.statements import KL, RISK
from pbsym.latex.infix_parser import number
from pbsym.latex.write import latex, text
from pbsym.numerics import certify, decide
from pbsym.render.article import (
    AlignedChain,
    Article,
    Block,
    Code,
    Display,
    Paragraph,
    Row,
    Strong,
    Table,
    Words,
    join_words,
)
from pbsym.terms import Term, Var, ops, vocabulary
from pbsym.terms.traversal import summands

PART_DIGITS = 6
_EXACT = Context(Emax=MAX_EMAX, Emin=MIN_EMIN)
_ADDED_LEVELS = (
    "Adding the two probabilities of failure is a union bound that is not proved here. It needs fresh draws, and a "
    "posterior that is a measurable function of the sample."
)


def part_labels(found: Evaluation) -> dict[str, str]:
    last = "tuning" if "lam" in found.statement.inputs else "remainder"
    return dict(zip(found.parts, ("empirical risk", "complexity", "confidence", last), strict=True))


def example_record(example: Example) -> dict[str, object]:
    found = example.evaluation
    proved = found.statement
    return {
        "name": proved.name,
        "value": found.value,
        "lower": found.lower,
        "upper": found.upper,
        "vacuous": found.vacuous,
        "parts": found.parts,
        "inputs": input_record(found),
        "formula": latex(_inequality(found)),
        "lam_choice": example.lam_choice if "lam" in proved.inputs else None,
        "target": None if example.target is None else certify(example.target).value,
        "corrected_risk": found.sampling.upper if found.sampling else None,
        "assumed": [latex(claim) for claim in proved.assumed],
        "cited": [fact.source for fact in proved.derivation.cited],
    }


def input_record(found: Evaluation) -> dict[str, str]:
    """A numeral as it was given, and anything else to nearest."""
    return {
        var.name: getattr(term, "digits", None) or certify(term, digits=max(found.digits, 20)).value
        for var, term in found.inputs.items()
    }


def example_document(example: Example) -> Article:
    found = example.evaluation
    blocks = [*_choices(example), Paragraph(("Suppose that ", *inputs_in_words(found), "."))]
    if found.sampling:
        blocks[-1] = Paragraph(("Suppose that ", *inputs_in_words(found, without=RISK), "."))
        blocks += _sampling(found, found.sampling)
    blocks += [*_calculation(found), *_conclusion(example), *_parts(found)]
    if assumed := found.statement.assumed:
        claims = join_words([("that ", claim) for claim in assumed])
        blocks.append(Paragraph(("The bound also assumes what these numbers cannot show: ", *claims, ".")))
    if found.sampling:
        blocks.append(Paragraph((_ADDED_LEVELS,)))
    for fact in found.statement.derivation.cited:
        blocks.append(Paragraph((f"This bound rests on a cited fact, which is not proved here ({fact.source}).",)))
    return Article(f"{found.statement.derivation.title}: a worked example", tuple(blocks))


def inputs_in_words(found: Evaluation, without: Var | None = None) -> Words:
    meanings = found.statement.meanings
    return join_words(
        [(ops.eq(meanings.get(var, var), term),) for var, term in found.inputs.items() if var is not without]
    )


def _inequality(found: Evaluation) -> Term:
    proved = found.statement
    left = vocabulary.binary_kl(RISK, proved.true_risk) if proved.inverted else proved.true_risk
    return ops.le(left, proved.formula).subs(proved.meanings)


def _choices(example: Example) -> Iterator[Block]:
    found = example.evaluation
    inputs = {var.name: (var, term) for var, term in found.inputs.items()}
    if example.distributions:
        posterior, prior = map(Code, example.distributions)
        yield Paragraph(("The posterior is ", posterior, " and the prior is ", prior, "."))
    if example.target is not None:
        needed = Strong(f"{text(inputs['n'][1])} examples")
        yield Paragraph(
            ("To bring the bound down to ", example.target, " takes ", needed, "; one fewer is not enough.")
        )
    if example.lam_choice != "given":
        lam = found.statement.meanings.get(inputs["lam"][0], inputs["lam"][0])
        budget = example.kl_budget or ""
        why: dict[str, Words] = {
            "budget": ("for a KL budget of ", budget, ". That is valid only if the budget was fixed beforehand."),
            "data": ("for these data. That is valid here, because the bound holds for every ", lam, " at once."),
            "grid": ("over the grid. That is valid here, because the bound pays for the size of the grid.",),
            "target": ("for the planned figures. Fix it before seeing the data.",),
        }
        yield Paragraph(("Below, ", lam, " is chosen to minimise the bound ", *why[example.lam_choice]))


def _sampling(found: Evaluation, sampling: Evaluation) -> Iterator[Block]:
    values = {var.name: term for var, term in sampling.inputs.items()}
    yield Paragraph(
        ("The empirical risk is estimated from ", values["m"], " draws of the posterior, whose mean risk is ",
         values["risk"], ". The Monte-Carlo correction, which fails with probability at most ", values["delta"],
         ", gives"),
    )  # fmt: skip
    yield Display(found.statement.meanings[RISK] <= number(sampling.upper))


def _calculation(found: Evaluation) -> Iterator[Block]:
    proved, inequality = found.statement, _inequality(found)
    values = {**found.inputs, RISK: number(found.sampling.upper)} if found.sampling else found.inputs
    filled = proved.formula.subs(values)
    level = proved.derivation.statement.args[1]
    gives = f", the {proved.derivation.kind.lower()} gives" + (
        ", unless the true risk is below the empirical one," if proved.one_sided else ""
    )
    yield Paragraph(("With probability at least ", level, gives), new=False)
    rows = [Row(r"\le", inequality.args[1]), Row(r"\le" if found.sampling and not proved.inverted else "=", filled)]
    right = certify(filled, digits=found.digits)
    is_exact = right.lower == right.upper
    yield AlignedChain(inequality.args[0], (*rows, Row("=" if is_exact else r"\le", number(right.upper))))
    if proved.inverted:
        yield from _inversion(found, values[RISK], filled)
    elif not is_exact:
        yield Paragraph(("An upper bound is rounded up. To nearest,",), new=False)
        yield AlignedChain(
            filled, (*_term_by_term(filled, right.value, found.digits), Row(r"\approx", number(right.value)))
        )


def _inversion(found: Evaluation, risk: Term, budget: Term) -> Iterator[Block]:
    upper = number(found.upper)
    reaches = ops.ge(vocabulary.binary_kl(risk, upper), budget)
    if decide(upper < 1) and decide(reaches):
        growth = "The left side grows with the true risk, once that exceeds the empirical risk, and"
        yield from (Paragraph((growth,), new=False), Display(reaches))
    yield Paragraph(("To nearest, the largest true risk that this allows is ", number(found.value), "."), new=False)


def _term_by_term(filled: Term, result: str, digits: int) -> Iterator[Row]:
    """The terms of a sum, if as printed they add up to the printed result."""
    terms = [term if sign > 0 else -term for sign, term in summands(filled)]
    if len(terms) > 1 and digits <= 2 * PART_DIGITS:
        total = reduce(ops.add, (number(certify(term, digits=digits).value) for term in terms))
        if Decimal(certify(total, digits=digits).value) == Decimal(result):
            yield Row(r"\approx", total)


def _conclusion(example: Example) -> Iterator[Block]:
    found = example.evaluation
    proved = found.statement
    level = proved.derivation.statement.args[1].subs(found.inputs)
    if found.sampling:
        level = level - found.sampling.inputs[found.sampling.statement.inputs["delta"]]
    if (chance := certify(level)).lower == chance.upper:
        level = number(chance.value)
    lead = "If the data turn out so, then" if example.is_plan else "So"
    yield Paragraph((f"{lead}, with probability at least ", level, ","), new=False)
    yield Display(proved.true_risk <= number(found.upper))
    if found.vacuous and proved.loss_range:
        largest = proved.loss_range[1].subs(found.inputs)
        yield Paragraph((Strong("The bound is vacuous:"), " no risk exceeds ", largest, " anyway."), new=False)


def _parts(found: Evaluation) -> Iterator[Block]:
    labels = part_labels(found)
    parts = replace(found, digits=min(found.digits, PART_DIGITS)).parts
    rows = [
        ((labels[name],), (number(Decimal(value).normalize(_EXACT)),))
        for name, value in parts.items()
        if name != "complexity" or KL in found.inputs
    ]
    yield Table((("Part",), ("To nearest",)), tuple(rows))
