"""Relations, connectives, quantifiers, and the properties that are said in words."""

from dataclasses import replace
from functools import partial

from pbsym.latex.write.analysis import draw_subscript, is_distribution
from pbsym.latex.write.writer import TALLEST, Box, Level, Rules, Style, Writer, join, open_binders
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Seq,
    Term,
    Type,
    Var,
    ops,
    vocabulary,
)

SIGNS = {
    ops.eq: "=", ops.ne: r"\ne", ops.le: r"\le", ops.lt: "<", ops.ge: r"\ge", ops.gt: ">",
    ops.absolutely_continuous: r"\ll",
}  # fmt: skip
PROPERTIES = {
    ops.measurable: "measurable", vocabulary.jointly_measurable: "jointly measurable", vocabulary.bounded: "bounded",
    ops.is_probability: "a probability distribution", vocabulary.symmetric: "symmetric",
    vocabulary.positive_definite: "positive definite", vocabulary.positive_semidefinite: "positive semidefinite",
}  # fmt: skip
_MIRRORED = {ops.le: ops.ge, ops.lt: ops.gt, ops.ge: ops.le, ops.gt: ops.lt}
SETS: dict[Type, str] = {NAT: r"\mathbb{N}", INT: r"\mathbb{Z}", REAL: r"\mathbb{R}"}


def say(*parts: str | Box, level: Level = Level.RELATION) -> Box:
    boxes = [Box(rf"\text{{{part}}}") if isinstance(part, str) else part for part in parts if part]
    return replace(join("", *boxes, level=level), reach=Level.ATOM)


def noun(kind: Type) -> str:
    if isinstance(kind, MeasureType):
        return "distribution" if kind.probability else "measure"
    if isinstance(kind, MatrixType):
        return "vector" if kind.columns.value == 1 else "matrix"
    if isinstance(kind, Function):
        return "property" if kind.range is PROP else "function"
    return "sample" if isinstance(kind, Seq) else {NAT: "natural number", INT: "integer", REAL: "real"}.get(kind, "")  # type: ignore[call-overload, unused-ignore]


def displayed_conjuncts(claim: Term) -> list[Term]:
    """The parts of a conjunction, with a ≤ x ≤ b kept as one."""
    if claim.op is not ops.and_:
        return [claim]
    return pair_ranges([part for side in claim.args for part in displayed_conjuncts(side)])


def pair_ranges(claims: list[Term]) -> list[Term]:
    """Join neighbours such as δ > 0 and δ < 1 into one range."""
    found: list[Term] = []
    for claim in claims:
        if found and _range(found[-1], claim):
            claim = found.pop() & claim
        found.append(claim)
    return found


def _range(low: Term, high: Term) -> tuple[Term, Term] | None:
    if low.op in (ops.ge, ops.gt):
        low = _MIRRORED[low.op](*reversed(low.args))
    is_rising = low.op in (ops.le, ops.lt) and high.op in (ops.le, ops.lt)
    return (low, high) if is_rising and low.args[1] is high.args[0] and high.args[0].variables else None


def join_in_prose(boxes: list[Box]) -> Box:
    """The items in prose: a, b and c."""
    if len(boxes) == 1:
        return boxes[0]
    return say(join(r"\text{, }", *boxes[:-1]), " and ", boxes[-1], level=Level.AND)


def _relation(sign: str, write: Writer, left: Term, right: Term) -> Box:
    if left is right and sign == r"\le" and write.words:  # an order holds only between defined values
        return say(write.inner(left), " is defined")
    if left.type is PROP:
        sides = [write(side, Level.OR) for side in (left, right)]
        iff = r"\text{ if and only if }" if write.words else r" \Leftrightarrow "
        return join(iff if sign == "=" else r" \ne ", *sides, level=Level.IMPLICATION)
    return join(f" {sign} ", write.inner(left, Level.SUM), write.inner(right, Level.SUM), level=Level.RELATION)


def _and(write: Writer, left: Term, right: Term) -> Box:
    if ends := _range(left, right):
        last = write.inner(right.args[1], Level.SUM)
        return join(f" {SIGNS[ends[1].op]} ", write(ends[0]), last, level=Level.RELATION)  # type: ignore[index]
    boxes = [write(part, Level.RELATION) for part in displayed_conjuncts(left & right)]
    return join_in_prose(boxes) if write.words else join(r" \land ", *boxes, level=Level.AND)


def _or(write: Writer, left: Term, right: Term) -> Box:
    sides = [write(side, Level.OR if side.op is ops.or_ else Level.RELATION) for side in (left, right)]
    return join(r"\text{ or }" if write.words else r" \lor ", *sides, level=Level.OR)


def split_conditions(claim: Term) -> tuple[list[Term], Term]:
    """The conditions of a chain of implications, and what follows from them."""
    conditions = []
    while claim.op is ops.implies:
        conditions += displayed_conjuncts(claim.args[0])
        claim = claim.args[1]
    return pair_ranges(conditions), claim


def conditions_in_words(write: Writer, conditions: list[Term]) -> Box:
    return join_in_prose(
        [write(part, Level.BINDER if part is conditions[-1] else Level.RELATION) for part in conditions]
    )


def _implies(write: Writer, left: Term, right: Term) -> Box:
    if not write.words:
        return join(r" \Rightarrow ", write(left, Level.OR), write(right, Level.IMPLICATION), level=Level.IMPLICATION)
    conditions, claim = split_conditions(ops.implies(left, right))
    return say("if ", conditions_in_words(write, conditions), ", then ", write(claim), level=Level.IMPLICATION)


def _not(write: Writer, claim: Term) -> Box:
    if claim.op is ops.eq:
        return write(ops.ne(*claim.args))
    if write.words:
        return say("it is not the case that ", write(claim, Level.RELATION), level=Level.OR)
    box = write(claim, Level.ATOM)
    return Box(r"\neg " + box.source, Level.RELATION, box.size)


def every(write: Writer, claim: Term, role: str = "") -> tuple[Writer, Box, Term]:
    """The phrase "for every x with ...", and the claim that it leaves. `role` is what to call a distribution."""
    variables: list[Var] = []
    while claim.op is ops.forall:
        var, (claim,) = open_binders(claim.args[0])
        variables.append(var)
        write = write.showing(var)
    conditions, claim = split_conditions(claim)
    named = []
    for place, var in enumerate(variables):
        name = role if role and isinstance(var.type, MeasureType) else noun(var.type)
        subject: Term = var
        if var is variables[-1] and conditions and conditions[0].op in SIGNS and conditions[0].args[0] is var:
            subject = conditions.pop(0)
        if variables[place - 1].type is var.type if place else var.type is REAL and (subject is not var or conditions):
            name = ""
        named.append(say(name and name + " ", write(subject)))
    is_formula = all(r"\text" not in write(part).source for part in conditions)
    tail: list[str | Box] = (
        [" with " if is_formula else " such that ", conditions_in_words(write, conditions)] if conditions else []
    )
    return write, say("for every ", join_in_prose(named), *tail), claim


def _quantified(sign: str, write: Writer, function: Term) -> Box:
    var, (body,) = open_binders(function)
    inner = write.showing(var)
    if not write.words:
        where = rf" \in {SETS[var.type]}" if var.type in SETS else ""
        box = inner(body)
        return Box(rf"{sign} {inner(var).source}{where} \colon {box.source}", Level.BINDER, box.size)
    if sign == r"\exists":
        return say(f"for some {noun(var.type)}".rstrip() + " ", inner(var), ", ", inner(body), level=Level.BINDER)
    inner, phrase, claim = every(write, ops.forall(function))
    if claim.op in (ops.forall, ops.exists, ops.almost_everywhere, vocabulary.with_probability):
        return say(phrase, ", ", inner(claim), level=Level.BINDER)
    return say(inner(claim, Level.AND), " ", phrase, level=Level.BINDER)


def almost_surely(write: Writer, measure: Term, function: Term) -> tuple[Writer, Box, Term]:
    inner, var, (body,) = write.under(function)
    if any(part.op is ops.call and part.type is PROP for part in body.walk()):
        var = open_binders(function)[0]
        inner = write.showing(var)
    is_surely = is_distribution(measure)
    name = write.at_most(Style.INLINE)(measure, Level.POWER)
    if var is None:
        return inner, say(name, "-almost surely" if is_surely else "-almost everywhere"), body
    return inner, say("for ", name, "-almost every ", inner(var)), body


def _almost_everywhere(write: Writer, measure: Term, function: Term) -> Box:
    inner, phrase, claim = almost_surely(write, measure, function)
    gap = (
        " "
        if phrase.source.startswith(r"\text") or not write.words
        else " holds "
        if claim.op in (*SIGNS, ops.and_)
        else ", "
    )
    return say(inner(claim, Level.AND), gap, phrase, level=Level.IMPLICATION)


def with_probability(write: Writer, measure: Term, level: Term, event: Term) -> tuple[Writer, Box, Term]:
    inner, var, (body,) = write.under(event)
    chance = write.at_most(Style.INLINE)(level)
    over = " under " if var is None else " over "
    return inner, say("with probability at least ", chance, over, Box(draw_subscript(write, var, measure))), body


def _with_probability(write: Writer, measure: Term, level: Term, event: Term) -> Box:
    if not write.words:
        return write(vocabulary.probability(measure, event) >= level)
    inner, phrase, claim = with_probability(write, measure, level, event)
    return say(phrase, ", ", inner(claim), level=Level.BINDER)


def _subject(write: Writer, function: Term) -> Box:
    """A function as the subject of a sentence: h − log r if its variable can go unwritten."""
    if not isinstance(function, Lambda):
        return write.inner(function)
    inner, var, (body,) = write.under(function)
    if var is not None or function.var not in function.body.variables:
        return write.inner(function)
    return write.inner.bracket(inner.inner(body), r"\{", r"\}") if body.type is PROP else inner.inner(body)


def _is(words: str, write: Writer, subject: Term) -> Box:
    return say(_subject(write, subject), f" is {words}")


def _finite(write: Writer, term: Term) -> Box:
    if term.op is ops.integral and write.words:
        return say(_subject(write, term.args[1]), " is ", write.inner(term.args[0], Level.POWER), "-integrable")
    return write(
        (term if term.op in (vocabulary.KL, vocabulary.binary_kl, vocabulary.variance) else abs(term)) < ops.INFINITY
    )


def _shape(words: str, write: Writer, interval: Term, function: Term) -> Box:
    var, (inside,) = open_binders(interval)
    where: list[str | Box] = [] if inside is ops.TRUE else [" where ", write.showing(var)(inside, Level.RELATION)]
    if where and isinstance(function, Lambda) and var not in function.variables:
        function = Lambda(var, function(var))
    return say(write.inner(function), f" is {words}", *where)


def _independent(write: Writer, measure: Term, *functions: Term) -> Box:
    subjects = join_in_prose([_subject(write, function) for function in functions])
    return say(subjects, " are independent under ", write.inner(measure))


def _independent_family(write: Writer, measure: Term, size: Term, family: Term) -> Box:
    index, (member,) = open_binders(family)
    inner = write.showing(index)
    indices = Box(rf"{inner(index).source} = 1, \dots, {write.inner(size).source}")
    is_item = isinstance(member, Lambda) and member.body.op is ops.item and member.body.args[0] is member.var
    return say(
        "the ",
        inner.inner(member.args[1]) if is_item else _subject(inner, member),
        " for ",
        indices,
        " are independent under ",
        write.inner(measure),
    )


def _cases(write: Writer, condition: Term, then: Term, otherwise: Term) -> Box:
    branches = [(then, condition)]
    while otherwise.op is ops.ite:
        branches.append((otherwise.args[1], otherwise.args[0]))
        otherwise = otherwise.args[2]
    inner = replace(write.at_most(Style.INLINE), words=True)
    rows = [rf"{inner(value).source} & \text{{if }}{inner(when).source}" for value, when in branches]
    rows.append(rf"{inner(otherwise).source} & \text{{otherwise}}")
    source = r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
    if write.style is Style.DISPLAY and write.fits(source):
        return Box(source, Level.FACTOR, TALLEST, Level.SUM)
    parts = [say(inner(value), " if ", inner(when), ", else ") for value, when in branches]
    return write.bracket(say(*parts, inner(otherwise)))


RULES: Rules = {
    **{op: partial(_relation, sign) for op, sign in SIGNS.items()},
    ops.and_: _and,
    ops.or_: _or,
    ops.not_: _not,
    ops.implies: _implies,
    ops.forall: partial(_quantified, r"\forall"),
    ops.exists: partial(_quantified, r"\exists"),
    ops.ite: _cases,
    ops.finite: _finite,
    ops.is_integer: lambda write, term: join(r" \in ", write(term), Box(SETS[INT]), level=Level.RELATION),
    ops.almost_everywhere: _almost_everywhere,
    ops.independent: _independent,
    ops.independent_family: _independent_family,
    vocabulary.with_probability: _with_probability,
    vocabulary.essentially_bounded: lambda write, measure, function: say(
        _subject(write, function), " is ", write.inner(measure, Level.POWER), "-essentially bounded"
    ),
    vocabulary.convex: partial(_shape, "convex"),
    vocabulary.concave: partial(_shape, "concave"),
    **{op: partial(_is, words) for op, words in PROPERTIES.items()},
}
