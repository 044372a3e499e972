"""The subscripts of sums, extrema and quantifiers: which variables they bind, and over what."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, Use, point
from pbsym.latex.read.elaborate.lookup import index, lookup
from pbsym.latex.read.elaborate.sets import as_finite_set, condition, least_natural, sort_of, whole_range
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

UNKNOWN_RANGE = "starts at 1 and ends somewhere"
_BELOW, _ABOVE = ("<", "<="), (">", ">=")


class Count(NamedTuple):
    """An integer variable and its ends. `meaning` is what its name means: itself, or the member that it picks."""

    var: Var
    low: Term
    high: Term
    meaning: Meaning


def bound_variable(elab: Elaborator, node: Node, kind: Type | None = None) -> Var:
    """The variable that a binder binds. It is the declared one if it can be, so that definitions vary with it."""
    name = spell(node)
    known = [meaning for meaning in elab.meanings(name) if not meaning.indices and meaning.role == "value"]
    outer = [var for other, bound in elab.local.items() if other != name for var in bound.term.variables]
    if kind is not None or known:
        return fresh(name, kind or known[0].term.type, outer)
    var = fresh(name, guessed_sort(elab, Use(name), node), outer)
    elab.metavariables[var] = Use(name)
    return var


def following_along(elab: Elaborator, body: Term, var: Var) -> Term:
    r"""The body of a binder, where `f` in `\int f \, dx` varies with the variable although it does not show it."""
    place = point(var.type)
    if elab.averaging and var in body.variables and place in body.variables:
        return body  # the unwritten point is that of the average
    uses = [use for use in elab.guessed_in(body) if not use.arguments and not use.indices]
    letters = conventions.BARE_FUNCTIONS
    if var not in body.variables and place not in body.variables:
        parts = [use for use in elab.guessed_in(body) if conventions.unscripted(use.name) == var.name]
        elab.depend([use for use in parts if use.indices or use.name != var.name], place)  # h₁ or hᵢ, of a bound h
        letters = letters | conventions.OFTEN_FUNCTIONS | {"p", "q", "v"}
        letters |= {use.name for use in uses if conventions.letter(use.name) in conventions.OFTEN_FUNCTIONS}
    letters -= elab.usage.called & elab.usage.arguments  # the f of L(f) is the whole function
    is_number = [isinstance(elab.meta.sorts.get(use, REAL), Number) for use in uses]
    elab.depend([use for use, fits in zip(uses, is_number, strict=True) if fits and use.name in letters], place)
    return substitute(body, {place: var})


def split_range(script: Node) -> tuple[list[Node], list[Node]]:
    """The subjects of a range and its conditions. In `x, y > 0` the condition is on both."""
    script = _by_coordinates(script)
    parts = script.args if script.is_a("list", ":", "mid", ";") else (script,)
    conditions: list[Node] = []
    for part in parts:
        conditions += [
            item for item in regroup_items(part.items()) if item.kind in ("chain", "logic") or part != parts[0]
        ]
    return list(dict.fromkeys(range_subjects(script))), conditions


def _by_coordinates(script: Node) -> Node:
    r"""The range `(i, j) \in A^2` or `(i, j) \in A \times B`, as a range for each letter."""
    if script.kind != "chain" or len(script.args) != 3 or script.args[1].text != "in":
        return script
    pair, sign, whole = script.args
    names = pair.args[0].items() if pair.is_a("group", "()") and pair.args else ()
    is_product = whole.kind == "run" and len(whole.args) == 3 and whole.args[1].is_a("op", "times")
    is_square = whole.kind == "sup" and whole.args[1].is_a("number", "2")
    if len(names) != 2 or not (is_product or is_square):
        return script
    sets = whole.args[::2] if is_product else whole.args[:1] * 2
    return branch(
        "list", ",", *(branch("chain", "", name, sign, among) for name, among in zip(names, sets, strict=True))
    )


def regroup_items(items: Sequence[Node]) -> list[Node]:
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


def own_subjects(elab: Elaborator, subjects: list[Node]) -> list[Node]:
    """The subjects that an enclosing operator does not bind already, or all if that leaves none."""
    return [subject for subject in subjects if spell(subject) not in elab.local] or subjects[:1]


def over_range(elab: Elaborator, script: Node, read: Callable[[], Term]) -> tuple[list[Var], Term, Term]:
    """The variables of a supremum or a quantifier, the condition on them, and the body that `read` gives."""
    subjects, conditions = split_range(script.args[0] if script.is_a("group", "{}") and script.args else script)
    if not subjects:
        raise ReadError("the range names no variable", script.start)
    names: dict[str, Term | Meaning] = {}
    variables: list[Var] = []
    limits: list[Term] = []
    for subject in own_subjects(elab, subjects):
        among = next((c.args[2] for c in conditions if _says(c, subject, "in", "=")), None)
        is_finite = among is not None and name_of(among) and any(m.role == "finite set" for m in lookup(elab, among))
        if is_finite or (among is None and _subscripts(elab, subject) and not conditions):
            count = count_of(elab, subject, conditions, None, elab.usage.trees)
            var, names[spell(subject)] = count.var, count.meaning
            limits.append(between(count.low, var, count.high))
        else:
            kind = sort_of(elab, among) if among else None
            kind = INT if kind is NAT or (kind is None and _subscripts(elab, subject)) else kind
            var = names[spell(subject)] = bound_variable(elab, subject, kind)
            if among is None and not conditions and _has_unwritten_range(elab, var):
                elab.mark_opaque(var.name, f"{var} ranges over everything of its sort")
            for chain in (c for c in conditions if kind is INT and len(c.args) == 5 and c.args[2] == subject):
                index(elab, chain.args[4])  # so an undeclared end is a whole number
            if kind is INT and len(conditions) == 1 and _says(conditions[0], subject, *_BELOW):
                elab.note(var.name, f"{var} starts at 1")
                limits.append(ops.le(1, var))
        variables.append(var)
    with elab.binding(names):
        return variables, all_of(*limits, *(condition(elab, part) for part in conditions)), read()


def _has_unwritten_range(elab: Elaborator, var: Var) -> bool:
    """A rate, a probability or a declared variable is often meant to keep to a range that is not repeated."""
    is_declared = any(not meaning.indices for meaning in elab.meanings(var.name))
    return conventions.letter(var.name) in conventions.RESTRICTED or (
        is_declared and var.type is not REAL and not isinstance(var.type, MatrixType)
    )


def _says(part: Node, subject: Node, *relations: str) -> bool:
    is_pair = part.kind == "chain" and len(part.args) == 3
    return is_pair and subject in part.args[0].items() and part.args[1].text in relations


def _subscripts(elab: Elaborator, subject: Node) -> bool:
    """Whether the name is a usual index, and serves as one."""
    nodes = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "sub" and name_of(node))
    return spell(subject) in conventions.SUM_INDICES and any(
        spell(subject) in symbols_in(node.args[1]) for node in nodes
    )


def count_of(
    elab: Elaborator, subject: Node, conditions: list[Node], upper: Node | None, body: Sequence[Node]
) -> Count:
    """The range of one index of a sum. The conditions that gave it are taken out of the list."""
    name = spell(subject)
    var = bound_variable(elab, subject, INT)
    low: Term | None = None
    high = index(elab, upper.args[2] if _says(upper, subject, "=") else upper) if upper else None
    for part in list(conditions):
        if _says(part, subject, "in", "="):
            if subject == part.args[0].items()[-1]:
                conditions.remove(part)
            if ends := whole_range(elab, part.args[2]):
                return Count(var, *ends, Meaning(var))
            if part.args[1].text == "=":
                low = index(elab, part.args[2])
            elif part.args[2].is_a("symbol", r"\mathbb{N}"):
                return Count(var, Num(least_natural(elab)), ops.INFINITY, Meaning(var))
            elif unscripted(part.args[2]).is_a("symbol", r"\mathbb{N}", r"\mathbb{Z}"):
                raise ReadError("a sum over these whole numbers needs its ends", part.start)
            else:
                return _picking(var, as_finite_set(elab, part.args[2]))
        elif part.kind == "chain" and subject in part.args[::2]:
            low, high = _ends_from(elab, part, subject, conditions, low, high)
            if high is None and low is not None and not elab.ranges.keys() & set(symbols_in(part)):
                high = ops.INFINITY
            elif high is None and low is not None:
                high = _usual(elab, name, var, [part], body, None).high
    if low is not None and high is not None:
        return Count(var, low, high, Meaning(var))
    usual = _usual(elab, name, var, conditions, body, high)
    return usual._replace(low=usual.low if low is None else low, high=usual.high if high is None else high)


def _ends_from(
    elab: Elaborator, chain: Node, subject: Node, conditions: list[Node], low: Term | None, high: Term | None
) -> tuple[Term | None, Term | None]:
    r"""From `1 \le i < j \le n`: a neighbour that is still to be bound gives way to the one beyond it."""
    sides, signs = list(chain.args[::2]), [sign.text for sign in chain.args[1::2]]
    if all(sign in _ABOVE for sign in signs):
        sides, signs = sides[::-1], [sign.replace(">", "<") for sign in signs[::-1]]
    if not all(sign in _BELOW for sign in signs):
        return low, high
    at = sides.index(subject)
    pending = [side for side in range_subjects(chain) if side != subject and spell(side) not in elab.local]
    if at > 0:
        low = index(elab, sides[at - 1])
        low = low + 1 if signs[at - 1] == "<" else low
    beyond = next((place for place in range(at + 1, len(sides)) if sides[place] not in pending), None)
    if beyond is not None:
        high = index(elab, sides[beyond])
        high = high - 1 if signs[beyond - 1] == "<" else high
    if not pending:
        conditions.remove(chain)
    return low, high


def _picking(var: Var, members: Meaning) -> Count:
    size = members.extent or Num(0)
    return Count(var, Num(1), size, Meaning(members.term(var), role="element", extent=var))


def _usual(
    elab: Elaborator, name: str, var: Var, conditions: list[Node], body: Sequence[Node], high: Term | None
) -> Count:
    """The range that goes without saying: of a fellow index, of the same letter elsewhere, or of what it indexes."""
    for fellow in symbols_in(*conditions):
        if fellow in elab.ranges:
            return Count(var, *elab.ranges[fellow], Meaning(var))
    if high is not None:
        elab.note(name, f"{name} starts at 1")
        return Count(var, Num(1), high, Meaning(var))
    binomials = (part for factor in body for part in factor.walk() if part.kind == "binomial")
    if top := next((part.args[0] for part in binomials if spell(part.args[1]) == name), None):
        if name not in symbols_in(top):
            elab.note(name, f"{name} runs over all its binomial coefficients")
            return Count(var, Num(0), index(elab, top), Meaning(var))
    if name in elab.usage.ranges:
        lower, upper = scripts_of(elab.usage.ranges[name])
        if lower and upper and _says(lower, Node("symbol", name), "="):
            return Count(var, index(elab, lower.args[2]), index(elab, upper), Meaning(var))
    for node in (part for factor in body for part in factor.walk() if name_of(part)):
        stem, scripts = stem_and_scripts(node)
        for meaning in elab.meanings(stem):
            if meaning.role == "mass":
                return _picking(var, set_of_mass(elab, meaning))
            if [spell(script) for script in scripts] == [name]:
                is_vector = not isinstance(meaning.term.type, Function) and meaning.term.type.parts[1:]
                if (length := meaning.extent or (ops.rows(meaning.term) if is_vector else None)) is not None:
                    return Count(var, Num(1), length, Meaning(var))
    if conventions.letter(name) in conventions.SUM_INDICES:
        if _is_of_a_series(name, body):
            elab.mark_opaque(name, f"the sum over {name} {UNKNOWN_RANGE}")
        return Count(var, Num(1), _unwritten_end(elab, name), Meaning(var))
    elab.mark_opaque(name, f"the sum over {name} runs over some finite set")
    members = conventions.letter(name)
    return _picking(
        var, Meaning(Var(rf"\mathrm{{values}}_{{{members}}}", Function(INT, REAL)), extent=Var(f"N_{{{members}}}", NAT))
    )


def _is_of_a_series(index: str, body: Sequence[Node]) -> bool:
    """Whether the index is an exponent or under a factorial, so that the sum may start at 0 or have no end."""
    nodes = (node for factor in body for node in factor.walk() if node.kind in ("sup", "factorial"))
    powers = (node.args[-1] for node in nodes if not name_of(node))
    return any(power.kind != "sub" and index in map(spell, (power, *power.args)) for power in powers)


def _unwritten_end(elab: Elaborator, name: str) -> Term:
    """The one count that is in sight, or else any number."""
    in_sight = [*elab.usage.symbols, *elab.scope.meanings]
    functions = elab.usage.called - elab.usage.bare
    counts = sorted(conventions.COUNTS.intersection(in_sight) - elab.usage.bound - elab.local.keys() - functions)
    words = f"the sum over {name} runs over some finite set"
    if len(counts) == 1 and not elab.choose("unwritten end", f"a sum without ends runs up to {counts[0]}", words):
        return index(elab, Node("symbol", counts[0]))
    (elab.mark_opaque if len(counts) > 1 else elab.note)(name, words)
    return Var(r"N_\circ", NAT)


def set_of_mass(elab: Elaborator, mass: Meaning) -> Meaning:
    sets = (one for held in elab.scope.meanings.values() for one in held if one.role == "finite set")
    unnamed = Meaning(Var(r"\mathrm{values}", Function(INT, REAL)), role="finite set", extent=mass.extent)
    return next((one for one in sets if one.extent is mass.extent), unnamed)
