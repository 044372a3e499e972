"""The subscripts of sums, extrema and quantifiers: which variables they bind, and over what."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.attempt import Attempt, Use, point
from pbsym.latex.read.elaborate.names import declared, index
from pbsym.latex.read.elaborate.sets import condition, enumerated, sort_of, whole_range
from pbsym.latex.read.elaborate.symbols import guessed_sort
from pbsym.latex.read.elaborate.usage import (
    name_of,
    range_subjects,
    scripts_of,
    stem_and_scripts,
    symbols_in,
)  # fmt: skip
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, unscripted
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    MatrixType,
    Num,
    Number,
    Term,
    Type,
    Var,
    all_of,
    between,
    fresh,
    ops,
    substitute,
)

_BELOW, _ABOVE = ("<", "<="), (">", ">=")


class Count(NamedTuple):
    """An integer variable and its ends. `meaning` is what its name means: itself, or the member that it picks."""

    var: Var
    low: Term
    high: Term
    meaning: Meaning


def bound_variable(attempt: Attempt, node: Node, kind: Type | None = None) -> Var:
    """The variable that a binder binds. It is the declared one if it can be, so that definitions vary with it."""
    name = spell(node)
    known = [meaning for meaning in attempt.meanings(name) if not meaning.indices and meaning.role == "value"]
    outer = [var for other, bound in attempt.local.items() if other != name for var in bound.term.variables]
    if kind is not None or known:
        return fresh(name, kind or known[0].term.type, outer)
    var = fresh(name, guessed_sort(attempt, Use(name), node), outer)
    attempt.pliable[var] = Use(name)
    return var


def following_along(attempt: Attempt, body: Term, var: Var) -> Term:
    r"""The body of a binder, where `f` in `\int f \, dx` varies with the variable although it does not show it."""
    place = point(var.type)
    uses = [use for use in attempt.guessed_in(body) if not use.arguments and not use.indices]
    letters = habits.BARE_FUNCTIONS
    if var not in body.variables and place not in body.variables:
        letters = letters | habits.OFTEN_FUNCTIONS | {"p", "q", "v"}
    is_number = [isinstance(attempt.findings.sorts.get(use, REAL), Number) for use in uses]
    attempt.depend([use for use, fits in zip(uses, is_number, strict=True) if fits and use.name in letters], place)
    return substitute(body, {place: var})


def split_range(script: Node) -> tuple[list[Node], list[Node]]:
    """The subjects of a range and its conditions. In `x, y > 0` the condition is on both."""
    parts = script.args if script.is_a("list", ":", "mid", ";") else (script,)
    conditions: list[Node] = []
    for part in parts:
        conditions += [item for item in spread(part.items()) if item.kind in ("chain", "logic") or part != parts[0]]
    return list(dict.fromkeys(range_subjects(script))), conditions


def spread(items: Sequence[Node]) -> list[Node]:
    r"""The items of a subscript, regrouped where commas split `x, y \in A` or `i = 1, \dots, n`."""
    result: list[Node] = []
    waiting: list[Node] = []
    for item in items:
        if item.kind != "chain":
            waiting.append(item)
            continue
        if waiting and len(item.args) == 3:
            item = branch("chain", "", branch("list", ",", *waiting, item.args[0]), *item.args[1:])
            waiting = []
        result += [*waiting, item]
        waiting = []
    if result and any(item.kind == "dots" for item in waiting):
        last = result.pop()
        return [*result, branch("chain", "", *last.args[:-1], branch("list", ",", last.args[-1], *waiting))]
    return result + waiting


def own_subjects(attempt: Attempt, subjects: list[Node]) -> list[Node]:
    """The subjects that an enclosing operator does not bind already, or all if that leaves none."""
    return [subject for subject in subjects if spell(subject) not in attempt.local] or subjects[:1]


def over_range(attempt: Attempt, script: Node, read: Callable[[], Term]) -> tuple[list[Var], Term, Term]:
    """The variables of a supremum or a quantifier, the condition on them, and the body that `read` gives."""
    subjects, conditions = split_range(script.args[0] if script.is_a("group", "{}") and script.args else script)
    if not subjects:
        raise ReadError("the range names no variable", script.start)
    names: dict[str, Term | Meaning] = {}
    variables: list[Var] = []
    limits: list[Term] = []
    for subject in own_subjects(attempt, subjects):
        among = next((c.args[2] for c in conditions if _says(c, subject, "in", "=")), None)
        is_finite = (
            among is not None and name_of(among) and any(m.role == "finite set" for m in declared(attempt, among))
        )
        if is_finite or (among is None and _subscripts(attempt, subject) and not conditions):
            count = count_of(attempt, subject, conditions, None, attempt.usage.trees)
            var, names[spell(subject)] = count.var, count.meaning
            limits.append(between(count.low, var, count.high))
        else:
            kind = sort_of(attempt, among) if among else None
            kind = INT if kind is NAT or (kind is None and _subscripts(attempt, subject)) else kind
            var = names[spell(subject)] = bound_variable(attempt, subject, kind)
            if among is None and not conditions and _has_unwritten_range(attempt, var):
                attempt.blur(var.name, f"{var} ranges over everything of its sort")
        variables.append(var)
    with attempt.binding(names):
        return variables, all_of(*limits, *(condition(attempt, part) for part in conditions)), read()


def _has_unwritten_range(attempt: Attempt, var: Var) -> bool:
    """A rate, a probability or a declared variable is often meant to keep to a range that is not repeated."""
    is_declared = any(not meaning.indices for meaning in attempt.meanings(var.name))
    return habits.letter(var.name) in habits.RESTRICTED or (
        is_declared and var.type is not REAL and not isinstance(var.type, MatrixType)
    )


def _says(part: Node, subject: Node, *relations: str) -> bool:
    is_pair = part.kind == "chain" and len(part.args) == 3
    return is_pair and subject in part.args[0].items() and part.args[1].text in relations


def _subscripts(attempt: Attempt, subject: Node) -> bool:
    """Whether the name is a usual index, and serves as one."""
    nodes = (node for tree in attempt.usage.trees for node in tree.walk() if node.kind == "sub" and name_of(node))
    return spell(subject) in habits.SUM_INDICES and any(spell(subject) in symbols_in(node.args[1]) for node in nodes)


def count_of(
    attempt: Attempt, subject: Node, conditions: list[Node], upper: Node | None, body: Sequence[Node]
) -> Count:
    """The range of one index of a sum. The conditions that gave it are taken out of the list."""
    name = spell(subject)
    var = bound_variable(attempt, subject, INT)
    low: Term | None = None
    high = index(attempt, upper) if upper else None
    for part in list(conditions):
        if _says(part, subject, "in", "="):
            if subject == part.args[0].items()[-1]:
                conditions.remove(part)
            if ends := whole_range(attempt, part.args[2]):
                return Count(var, *ends, Meaning(var))
            if part.args[1].text == "=":
                low = index(attempt, part.args[2])
            elif unscripted(part.args[2]).is_a("symbol", r"\mathbb{N}", r"\mathbb{Z}"):
                raise ReadError("a sum over all naturals or integers needs its ends", part.start)
            else:
                return _picking(var, enumerated(attempt, part.args[2]))
        elif part.kind == "chain" and subject in part.args[::2]:
            low, high = _ends_from(attempt, part, subject, conditions, low, high)
            if high is None and low is not None and not attempt.ranges.keys() & set(symbols_in(part)):
                high = ops.INFINITY
            elif high is None and low is not None:
                high = _usual(attempt, name, var, [part], body, None).high
    if low is not None and high is not None:
        return Count(var, low, high, Meaning(var))
    usual = _usual(attempt, name, var, conditions, body, high)
    return usual._replace(low=usual.low if low is None else low, high=usual.high if high is None else high)


def _ends_from(
    attempt: Attempt, chain: Node, subject: Node, conditions: list[Node], low: Term | None, high: Term | None
) -> tuple[Term | None, Term | None]:
    r"""From `1 \le i < j \le n`: a neighbour that is still to be bound gives way to the one beyond it."""
    sides, signs = list(chain.args[::2]), [sign.text for sign in chain.args[1::2]]
    if all(sign in _ABOVE for sign in signs):
        sides, signs = sides[::-1], [sign.replace(">", "<") for sign in signs[::-1]]
    if not all(sign in _BELOW for sign in signs):
        return low, high
    at = sides.index(subject)
    pending = [side for side in range_subjects(chain) if side != subject and spell(side) not in attempt.local]
    if at > 0:
        low = index(attempt, sides[at - 1])
        low = low + 1 if signs[at - 1] == "<" else low
    beyond = next((place for place in range(at + 1, len(sides)) if sides[place] not in pending), None)
    if beyond is not None:
        high = index(attempt, sides[beyond])
        high = high - 1 if signs[beyond - 1] == "<" else high
    if not pending:
        conditions.remove(chain)
    return low, high


def _picking(var: Var, members: Meaning) -> Count:
    size = members.extent or Num(0)
    return Count(var, Num(1), size, Meaning(members.term(var), role="element", extent=var))


def _usual(
    attempt: Attempt, name: str, var: Var, conditions: list[Node], body: Sequence[Node], high: Term | None
) -> Count:
    """The range that goes without saying: of a fellow index, of the same letter elsewhere, or of what it indexes."""
    for fellow in symbols_in(*conditions):
        if fellow in attempt.ranges:
            return Count(var, *attempt.ranges[fellow], Meaning(var))
    if high is not None:
        attempt.note(name, f"{name} starts at 1")
        return Count(var, Num(1), high, Meaning(var))
    if name in attempt.usage.ranges:
        lower, upper = scripts_of(attempt.usage.ranges[name])
        if lower and upper and _says(lower, Node("symbol", name), "="):
            return Count(var, index(attempt, lower.args[2]), index(attempt, upper), Meaning(var))
    for node in (part for factor in body for part in factor.walk() if name_of(part)):
        stem, scripts = stem_and_scripts(node)
        for meaning in attempt.meanings(stem):
            if meaning.role == "mass":
                return _picking(var, set_of_mass(attempt, meaning))
            if [spell(script) for script in scripts] == [name]:
                is_vector = not isinstance(meaning.term.type, Function) and meaning.term.type.parts[1:]
                if (length := meaning.extent or (ops.rows(meaning.term) if is_vector else None)) is not None:
                    return Count(var, Num(1), length, Meaning(var))
    if habits.letter(name) in habits.SUM_INDICES:
        return Count(var, Num(1), _unwritten_end(attempt, name), Meaning(var))
    attempt.blur(name, f"the sum over {name} runs over some finite set")
    members = habits.letter(name)
    return _picking(
        var, Meaning(Var(rf"\mathrm{{values}}_{{{members}}}", Function(INT, REAL)), extent=Var(f"N_{{{members}}}", NAT))
    )


def _unwritten_end(attempt: Attempt, name: str) -> Term:
    """The one count that is in sight, or else any number."""
    in_sight = [*attempt.usage.symbols, *attempt.scope.meanings]
    counts = sorted(habits.COUNTS.intersection(in_sight) - attempt.usage.bound - attempt.local.keys())
    words = f"the sum over {name} runs over some finite set"
    if len(counts) == 1 and not attempt.choose("unwritten end", f"a sum without ends runs up to {counts[0]}", words):
        return index(attempt, Node("symbol", counts[0]))
    (attempt.blur if len(counts) > 1 else attempt.note)(name, words)
    return Var(r"N_\circ", NAT)


def set_of_mass(attempt: Attempt, mass: Meaning) -> Meaning:
    sets = (one for held in attempt.scope.meanings.values() for one in held if one.role == "finite set")
    unnamed = Meaning(Var(r"\mathrm{values}", Function(INT, REAL)), role="finite set", extent=mass.extent)
    return next((one for one in sets if one.extent is mass.extent), unnamed)
