"""A worked example as an instance of the document's own theorem."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from pbsym import numerics
from pbsym.check.context import Claim, shapes, traits
from pbsym.check.context.entries import Entry, Kind
from pbsym.check.context.problem import Problem, problems
from pbsym.check.judge import rounding
from pbsym.check.judge.outcome import Outcome
from pbsym.check.prove import prove
from pbsym.check.verdicts import Assumption, Verdict, Witness
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, Scope, expression_readings, readings, spell
from pbsym.latex.write import text
from pbsym.terms import Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

MOST_TRIES = 400
_ARITHMETIC = (
    ops.add,
    ops.sub,
    ops.mul,
    ops.div,
    ops.neg,
    ops.power,
    ops.log,
    ops.exp,
    ops.sqrt,
    ops.minimum,
    ops.maximum,
    vocabulary.log_base,
)


@dataclass(frozen=True)
class Value:
    """What the example gives for one quantity of the theorem: exactly, and as it was then rounded."""

    forms: tuple[Term, ...]
    source: Assumption


def theorem_for(claim: Claim) -> Claim | None:
    """The latest result that bounds the same thing in symbols, where the claim bounds it in numbers."""
    if claim.place or claim.sign.relation not in shapes.ORDERS or shapes.is_closed(claim.left) or claim.states_result:
        return None
    if not any(node.kind == "number" for node in (claim.right.walk() if claim.right else ())):
        return None
    valued = {
        letter
        for entry in claim.context.entries + claim.context.lingering
        if entry.is_value
        for letter in entry.letters
    }
    for result in reversed(claim.results):
        if (
            result.left == claim.left
            and result.right
            and result.sign.relation[0] == claim.sign.relation[0]
            and not result.place
        ):
            is_numeric = shapes.is_closed(claim.right) or (
                result.right == claim.right and shapes.unknowns(claim.right) & valued and len(claim.sides) > 2
            )
            if is_numeric and not shapes.is_closed(result.right):
                return result
    return None


def evaluates_wrongly(claim: Claim) -> Outcome | None:
    """For a chain that opens with the bound of the latest theorem in numbers, and does not say what it bounds."""
    theorem = claim.results[-1] if claim.results else None
    if claim.place or not claim.tone.applies_a_result or not theorem or theorem.sign.relation not in shapes.ORDERS:
        return None
    if not (claim.left and theorem.right and shapes.is_closed(claim.left)) or _outline(claim.left) != _outline(
        theorem.right
    ):
        return None
    bounding = replace(
        claim, statement=theorem.statement, place=theorem.place, sides=(*theorem.sides[: theorem.place + 1], claim.left)
    )
    found = as_instance(bounding, theorem)
    return found if found and found.verdict is Verdict.DOUBTFUL and found.witness else None


def _outline(tree: Node) -> tuple[int, bool, int] | None:
    """What a formula keeps when numbers are put in. None if that is too little to know it by."""
    nodes = list(tree.walk())
    outline = (
        len(tree.args) if tree.kind == "sum" else 1,
        any(node.is_a("operator", "log", "ln") for node in nodes),
        sum(node.kind == "root" for node in nodes),
    )
    return outline if outline[1] else None


def as_instance(claim: Claim, theorem: Claim) -> Outcome | None:
    try:
        general = next(problems(theorem))
        left, right = claim.left, claim.right
        if left is None or right is None:
            return None
        reading = readings(left, claim.sign.relation, right, general.reading.scope)[0]
    except ReadError:
        return None
    where = f"the theorem on line {theorem.position.line}"
    bound = general.reading.right
    named = _named_quantities(theorem, general)
    quantities = list(dict.fromkeys(_quantities(bound, named)))
    values = _stated_values(claim, general, quantities, named)
    exact = {quantity: known.forms[0] for quantity, known in values.items()}
    for term in general.terms:
        if numerics.decide(rounding.exchanged(term, exact)) is False:
            return Outcome(Verdict.DOUBTFUL, f"{where} assumes {text(term)}, which the example does not meet")
    if reading.right is bound:
        return (
            None
            if len(values) < len(quantities)
            else _conclude(claim, theorem, general, reading.claim, exact, values, named)
        )
    unstated = [quantity for quantity in quantities if quantity not in values]
    in_the_step = list(dict.fromkeys(part for part in reading.right.walk() if rounding.value(part) is not None))
    stated = rounding.value(reading.right)
    if stated is None or len(unstated) > 2:
        return None
    choices = [values[quantity].forms if quantity in values else in_the_step for quantity in quantities]
    for choice in islice(product(*choices), MOST_TRIES):
        put_in = dict(zip(quantities, choice, strict=True))
        if _agrees(claim, rounding.exchanged(bound, put_in), reading.right, strictly=bool(unstated)):
            for quantity in unstated:
                values[quantity] = Value((put_in[quantity],), Assumption("", "read off the step", claim.position))
            return _conclude(claim, theorem, general, reading.claim, exact | put_in, values, named)
    given = ", ".join(
        f"{named.get(quantity) or text(quantity)} = {text(known.forms[-1])}" for quantity, known in values.items()
    )
    if not values:
        return None
    reason = f"with {given}, {where} does not give this bound"
    if unstated:
        return Outcome(Verdict.DOUBTFUL, reason, text(reading.claim))
    expected = rounding.exchanged(bound, {quantity: known.forms[-1] for quantity, known in values.items()})
    witness = Witness((), numerics.show(expected), numerics.show(reading.right))
    return Outcome(
        Verdict.DOUBTFUL,
        f"{reason}: it gives {witness.lhs}, and this is {witness.rhs}",
        text(reading.claim),
        witness=witness,
        suggestion=f"the theorem gives {text(expected)}",
    )


def _agrees(claim: Claim, expected: Term, written: Term, strictly: bool) -> bool:
    """Exactly, or to the digits of the figures that the step brings in."""
    one, other = rounding.value(expected), rounding.value(written)
    if one is None or other is None:
        return False
    if abs(one - other) <= abs(one) / 10**25:
        return True
    return not strictly and rounding.agrees(expected, written, claim.sign.relation[0])


def _conclude(
    claim: Claim,
    theorem: Claim,
    general: Problem,
    goal: Term,
    put_in: dict[Term, Term],
    values: dict[Term, Value],
    named: dict[Term, str],
) -> Outcome:
    left = rounding.exchanged(general.reading.left, put_in)
    instance = goal.op(left, rounding.exchanged(general.reading.right, put_in)) if goal.op else goal
    goal = goal.op(left, rounding.exchanged(goal.args[1], put_in)) if goal.op else goal
    shown = f"{text_of(claim.left)} {'≤' if claim.sign.relation[0] == '<' else '≥'} {text(instance.args[1])}"
    source = "the event of high probability of the theorem" if theorem.tone.event else "an instance of the theorem"
    listed = [Assumption(shown, source, theorem.position)]
    listed += [replace(values[q].source, statement=f"{named.get(q) or text(q)} = {text(put_in[q])}") for q in values]
    proof = prove(goal, [instance])
    rule = f"the theorem on line {theorem.position.line}"
    if proof:
        return Outcome(Verdict.PROVED, f"an instance of {rule}", text(goal), rule, tuple(listed))
    is_unsafe = numerics.decide(goal.op(instance.args[1], goal.args[1])) is False if goal.op else False
    if is_unsafe:
        return Outcome(
            Verdict.ROUNDED,
            f"an instance of {rule}, to the digits printed",
            text(goal),
            rule,
            tuple(listed),
            notes=(rounding.UNSAFE,),
        )
    return Outcome(Verdict.TESTED, f"its value agrees with {rule}", text(goal), rule, tuple(listed))


def _named_quantities(theorem: Claim, general: Problem) -> dict[Term, str]:
    """The calls in the theorem's bound, such as the empirical risk, which its reading has unfolded."""
    named = {}
    for node in theorem.right.walk() if theorem.right else ():
        factors = node.args if node.kind == "run" else ()
        calls = [Node("run", "", pair, pair[0].start, pair[1].end) for pair in zip(factors, factors[1:], strict=False)]
        for call in [node] * shapes.is_name(node) + [call for call in calls if shapes.arguments(call) is not None]:
            if any(
                entry.letters == {shapes.letter(call)}
                and shapes.is_name(entry.trees[0]) == shapes.is_name(call)
                and not shapes.is_name(call)
                for entry, _ in general.definitions
            ):
                if (term := _term(call, general.reading.scope)) is not None:
                    named[term] = text_of(call)
    return named


def _quantities(term: Term, named: dict[Term, str]) -> Iterator[Term]:
    if term.variables and (term in named or term.op not in _ARITHMETIC):
        yield term
    elif term.variables:
        for arg in term.args:
            yield from _quantities(arg, named)


def _term(tree: Node | None, scope: Scope) -> Term | None:
    with suppress(ReadError, TermError):
        return expression_readings(tree, scope)[0].left if tree else None
    return None


def _stated_values(claim: Claim, general: Problem, quantities: list[Term], named: dict[Term, str]) -> dict[Term, Value]:
    """Later statements prevail, and a formula prevails over a number in the prose."""
    scope, since = general.reading.scope, max((entry.serial for entry in general.entries), default=0)
    entries = sorted(
        (e for e in claim.context.entries + claim.context.lingering if e.serial > since), key=lambda e: e.serial
    )
    values: dict[Term, Value] = {}

    def note(quantity: Term | None, sides: list[Node | None], source: Assumption) -> None:
        forms = [
            term
            for side in sides
            if shapes.is_closed(side) and (term := _term(side, scope)) is not None and not term.variables
        ]
        if quantity is not None and quantity in quantities and forms and isinstance(forms[0].type, Number):
            values[quantity] = Value(tuple(dict.fromkeys((forms[0], forms[-1]))), source)

    for entry in entries:
        if entry.kind is Kind.FIGURE and entry.paragraph >= claim.paragraph - 2:
            note(
                _spoken_of(entry, quantities, general),
                [entry.trees[0]],
                Assumption("", "stated in words", entry.position),
            )
    said = [
        (e.position, [*e.trees, e.rounded])
        for e in entries
        if e.kind in (Kind.DEFINITION, Kind.CONDITION) and e.relation in ("=", ":=", "approx")
    ]
    said += [
        (c.position, list(c.sides))
        for c in claim.earlier
        if not c.place and c.sign.relation in ("=", "approx") and c.paragraph > claim.paragraph - 6
    ]
    for position, sides in sorted(said, key=lambda pair: (pair[0].cell or 0, *pair[0][1:3])):
        note(_term(sides[0], scope), sides[1:], Assumption("", "stated", position))
    return values


def _spoken_of(figure: Entry, quantities: list[Term], general: Problem) -> Term | None:
    """The quantity that the words before a loose number name."""
    ends = {
        kind: match.end() for kind, pattern in traits.QUANTITIES.items() for match in pattern.finditer(figure.words)
    }
    kind = max(ends, key=lambda kind: ends[kind], default="other")
    divergences = [quantity for quantity in quantities if quantity.op is vocabulary.KL]
    risks = [
        quantity
        for quantity in quantities
        if quantity not in divergences and (not isinstance(quantity, Var) or "hat" in quantity.name)
    ]
    fitting = {"divergence": divergences, "empirical": risks}.get(kind, [])
    return fitting[0] if len(fitting) == 1 else None


def text_of(tree: Node | None) -> str:
    return plain_name(spell(tree)) if tree else ""
