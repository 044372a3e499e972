"""A divergence for a reader or a program: the formula, the value, how the parameters were taken, and the proof."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pbsym.distributions.families import euler_gamma, family_of, trigamma
from pbsym.distributions.matrix_entries import entries_of, has_lists
from pbsym.distributions.mixtures import Mixture
from pbsym.distributions.pair import NamedPair
from pbsym.distributions.result import Divergence, P, Q, Quantity
from pbsym.latex.write import latex, text
from pbsym.numerics import Certified, Undecided
from pbsym.proof import Derivation
from pbsym.render.article import Article, Block, Display, Math, Paragraph, SectionTitle, Words, join_words
from pbsym.render.handout import handout
from pbsym.terms import Term, ops

if TYPE_CHECKING:
    from pbsym.distributions.verification import Verification

MOST_SHOWN = 36  # entries of a list
_SYMBOLS: dict[Any, Words] = {
    ops.digamma: (Math(r"\psi"), " is the digamma function"),
    trigamma: (Math(r"\psi'"), " is the trigamma function"),
    euler_gamma: (Math(r"\gamma"), " is Euler's constant"),
}
_SUPPORTS = {"Geometric": " on {1, 2, …}", "Categorical": " on {1, 2, …}"}


def value_of(found: Divergence, digits: int) -> Certified | Undecided | None:
    """The certified value; None with symbols; or the `Undecided` that says why there is no value."""
    try:
        return found.certify(digits) if found.is_numeric else None
    except Undecided as error:
        return error


def _shortened(term: Term) -> str | Term:
    count = sum(len(entries_of(part)) for part in term.walk())
    return term if count <= MOST_SHOWN else f"{count:,} numbers"


def taken_as(distribution: Any) -> Words:
    """The distribution in words, with the meaning of each parameter."""
    if isinstance(distribution, Mixture):
        return tuple(word for w, law in distribution.components for word in (" + ", w, " × ", *taken_as(law)))[1:]
    if not isinstance(distribution, Term):
        return (str(distribution),)
    if distribution.op is ops.product_measure:
        return (*taken_as(distribution.args[0]), " × ", *taken_as(distribution.args[1]))
    if distribution.op is ops.iid:
        return ("(", distribution.args[1], " independent draws from ", *taken_as(distribution.args[0]), ")")
    family = family_of(distribution)
    name, meanings = (family.name, [*family.parameters.values()]) if family else ("PointMass", ["point"])
    labels = [f"{meaning.strip('[]').removesuffix('1, ...')} = " for meaning in meanings]
    parts = [
        word
        for label, value in zip(labels, distribution.args, strict=True)
        for word in (", ", label, _shortened(value))
    ]
    return (f"{name}(", *parts[1:], f"){_SUPPORTS.get(name, '')}")


def _plainly(words: Words) -> str:
    return "".join(word if isinstance(word, str) else text(word) for word in words if isinstance(word, str | Term))


def _formula_blocks(found: Divergence) -> Iterator[Block]:
    """The formula in the user's own terms, unless its numbers would make it hard to read."""
    formula = found.formula
    is_tidy = found.infinite or found.is_modest and not has_lists(formula)
    if isinstance(found, NamedPair) and not is_tidy and not found.is_general:
        formula = found.general.formula
        values = [(var, value) for var, value in found.values.items() if var in formula.variables]
        shown = [(var, " = ", _shortened(value)) for var, value in values]
        yield Display(found.quantity.symbol.eq(formula), end=",")
        yield Paragraph(("with ", *join_words([*shown]), "."), new=False)
    elif is_tidy or _shortened(formula) is formula and not found.is_numeric:
        yield Display(found.quantity.symbol.eq(formula))
    else:
        return
    if symbols := [words for op, words in _SYMBOLS.items() if any(part.op is op for part in formula.walk())]:
        yield Paragraph(("Here ", *join_words(symbols), "."), new=False)


def _result_blocks(found: Divergence, value: Certified | Undecided | None) -> Iterator[Block]:
    second = () if found.quantity is Quantity.ENTROPY else (", and ", P, " is ", *taken_as(found.p))
    yield Paragraph((Q, " is ", *taken_as(found.q), *second, "."))
    yield from _formula_blocks(found)
    if found.infinite:
        yield Paragraph(("It is infinite because ", *found.reason, "."))
    elif isinstance(value, Certified):
        ends = ", exactly" if value.lower == value.upper else f", certified between {value.lower} and {value.upper}"
        yield Paragraph((f"Its value is {value.value} nats{ends}.",))
    elif value is not None:
        yield Paragraph((f"No value could be certified: {value}.",))
    if found.conditions:
        yield Paragraph(("This holds if ", *join_words([(claim,) for claim in found.conditions]), "."))
    if found.notes:
        yield Paragraph((" ".join(found.notes),))


def _verification_words(check: "Verification") -> Words:
    at = ("At ", *join_words([(var.eq(value),) for var, value in check.at.items()]), ", the") if check.at else ("The",)
    if check.agrees is None:
        return (f"It could not be compared with the defining integral or sum: {check.reference}.",)
    verdict = "which agrees" if check.agrees else "WHICH DISAGREES"
    return (*at, f" defining integral or sum, in mpmath, gives {check.reference}, {verdict}.")


def derivations_of(found: Divergence) -> list[Derivation]:
    """The derivations behind a divergence: each once, after those that it uses."""

    def in_order(result: Derivation) -> Iterator[Derivation]:
        for used in result.uses:
            yield from in_order(used)
        yield result

    results = in_order(found.derivation) if found.derivation else ()
    return [*{(result.statement, *result.theorem.hypotheses): result for result in results}.values()]


def divergence_document(
    found: Divergence,
    value: Certified | Undecided | None,
    detail: str | None = None,
    check: "Verification | None" = None,
) -> Article:
    """A divergence as an article. With a level of `detail`, the derivation follows the result."""
    blocks = [*_result_blocks(found, value), *([Paragraph(_verification_words(check))] if check else [])]
    if detail and (results := derivations_of(found)):
        blocks.append(SectionTitle("Derivation"))
        for result in results:
            if sum(len(entries_of(part)) for part in result.statement.walk()) <= 4 * MOST_SHOWN:
                blocks += handout([result], detail, lemmas=False).blocks
            else:
                blocks.append(Paragraph(("The parameters are then put into this theorem.",)))
    return Article(found.quantity.value, tuple(blocks))


def divergence_record(
    found: Divergence,
    value: Certified | Undecided | None,
    detail: str | None = None,
    check: "Verification | None" = None,
) -> dict[str, object]:
    formula = latex(found.formula)
    fields: dict[str, object] = {
        "q": _plainly(taken_as(found.q)),
        "p": _plainly(taken_as(found.p)),
        "formula": formula if found.closed_form else None,
        "expression": formula,
        "conditions": [latex(claim) for claim in found.conditions],
        **{name: getattr(value, name, None) for name in ("value", "lower", "upper")},
        "reason": _plainly(found.reason) or None,
        "proved": found.proved,
        "notes": [*found.notes, *([f"No value could be certified: {value}."] if isinstance(value, Undecided) else [])],
        "axioms": sorted(found.theorem.axioms) if found.theorem else [],
    }
    if detail:
        from pbsym.render.derive import record

        fields["derivations"] = [record(result, detail) for result in derivations_of(found)]
    if check:
        at = {var.name: text(number) for var, number in check.at.items()}
        fields["verification"] = {"agrees": check.agrees, "reference": check.reference, "at": at}
    return fields
