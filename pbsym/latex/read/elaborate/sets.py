"""Sets, as what it takes to belong to them."""

import re
from dataclasses import replace
from functools import reduce

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import number, unify_sorts
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, Restart, SortMismatch, a_sort, display
from pbsym.latex.read.elaborate.lookup import at_point, index, lookup, size_of
from pbsym.latex.read.elaborate.symbols import domain_for, guess_variable
from pbsym.latex.read.elaborate.usage import name_of, range_subjects, symbols_in, unbracketed
from pbsym.latex.read.scope import OUTCOME, Meaning, finite_set
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Dist,
    Function,
    Lambda,
    Matrix,
    Num,
    Number,
    Pair,
    Term,
    Type,
    Var,
    all_of,
    between,
    compatible,
    fresh,
    is_subtype,
    ops,
)  # fmt: skip

WHOLE_SAMPLE = "is the whole sample"
_NUMBERS = {rf"\{font}{{{letter}}}": kind for font in ("mathbb", "mathbf") for letter, kind in
            (("R", REAL), ("N", NAT), ("Z", INT))}  # fmt: skip
_POSITIVE, _NONNEGATIVE = ("++", ">0", "+*", "*+"), ("+", r"\ge0", r"\geq0", r"\geqslant0")
_MEASURES_ON = (r"\mathcal{P}", r"\mathcal{M}", r"\mathscr{P}", r"\Delta")


def sort_of(elab: Elaborator, node: Node) -> Type | None:
    """The type of a set's members, if the set shows it."""
    if known := _declared_set(elab, node):
        return REAL if known.role == "finite set" else known.term.type.parts[0]
    if _power(node):
        sizes = [size_of(elab, unbracketed(part)) for part in _dimensions(node.args[1])]
        return Matrix(*sizes) if isinstance(sort_of(elab, node.args[0]), Number) and len(sizes) <= 2 else None
    if unscripted(node).is_a("symbol", *_NUMBERS):
        return _NUMBERS[unscripted(node).text]
    if whole_range(elab, node):
        return NAT
    if _ends(node):
        return REAL
    first = (
        node.args[0].args[0]
        if node.is_a("group", "{}") and node.args and node.args[0].is_a("list", ":", "mid")
        else node
    )
    if first.kind == "chain" and first.args[1].text == "in":
        return sort_of(elab, first.args[2])
    if node.is_a("setop", "setminus", "cap", "cup"):
        return sort_of(elab, node.args[0])
    if node.kind == "run" and unscripted(node.args[0]).is_a("symbol", *_MEASURES_ON) and node.args[-1].args:
        return Dist(sort_of(elab, node.args[-1].args[0]) or elab.usual_space())
    return None


def _declared_set(elab: Elaborator, node: Node) -> Meaning | None:
    known = lookup(elab, node) if name_of(node) else []
    return next((meaning for meaning in known if meaning.role in ("set", "finite set")), None)


def _power(node: Node) -> bool:
    return node.kind == "sup" and node.args[1].kind != "label" and not node.args[1].is_a("symbol", "c", r"\mathrm{c}")


def _dimensions(script: Node) -> list[Node]:
    factors = factors_of(script)
    return [factors[0], factors[2]] if len(factors) == 3 and factors[1].is_a("op", "times") else [script]


def _ends(node: Node) -> tuple[Node, ...]:
    """The ends of an interval; none for any other tree."""
    is_pair = node.is_a("group", "()", "[]", "(]", "[)") and node.args and len(node.args[0].items()) == 2
    return node.args[0].items() if is_pair else ()


def whole_range(elab: Elaborator, node: Node) -> tuple[Term, Term] | None:
    r"""The ends of `[n]`, `\{1, \dots, n\}` or `1, \dots, n`."""
    items = (node.args[0] if node.is_a("group", "{}", "[]") and node.args else node).items()
    if node.is_a("group", "[]") and len(items) == 1 and node.args and items[0].kind != "list":
        return Num(1), index(elab, items[0])
    if len(items) == 1 and [part.kind for part in factors_of(items[0])[:2]] == ["number", "dots"]:
        items = factors_of(items[0])
    if not has_dots(items):
        return None
    if items[-1].kind == "dots" and [spell(item) for item in items[:2]] in (["0", "1"], ["1", "2"]):
        return Num(items[0].text), ops.INFINITY
    pattern = pattern_of(items)
    if pattern and pattern.general.kind == "symbol" and (pattern.start, pattern.end) == (0, len(items)):
        return elab.term(pattern.low), index(elab, pattern.high)
    return None


def as_finite_set(elab: Elaborator, node: Node) -> Meaning:
    """A set that is summed over or counted. An undeclared one is taken to be finite."""
    known = _declared_set(elab, node)
    if known and known.role == "finite set":
        return known
    name = spell(node)
    if name_of(node) and not any(symbol in elab.local for symbol in symbols_in(node)):
        elab.meta.finite.append(name)
        raise Restart
    members = elab.opaque(node, "this set", finite_set(name).term.type)
    return Meaning(members, role="finite set", extent=elab.opaque(node, "this set", NAT))


def size(elab: Elaborator, node: Node) -> Term | None:
    """The number of members, if the tree is a set."""
    factors = factors_of(node)
    if len(factors) == 3 and factors[1].is_a("op", "times"):
        first, second = size(elab, factors[0]), size(elab, factors[2])
        return first * second if first is not None and second is not None else None
    if node.is_a("group", "{}") and node.args and (counted := _counted_indices(elab, node.args[0])):
        one = Node("operator", "indicator"), branch("group", "()", node.args[0].args[1])
        return elab.term(branch("run", "", branch("sub", "", Node("operator", "sum"), counted), *one))
    if node.is_a("group", "{}") or node.kind == "setop":
        return elab.opaque(node, "the size of this set", NAT)
    known = lookup(elab, node) if name_of(node) else []
    if known and known[0].term.type is Function(REAL, PROP) and isinstance(known[0].term, Var):
        return as_finite_set(elab, node).extent  # so far it only had members
    if known and known[0].role == "value" and at_point(known[0].term).type is PROP:
        return elab.opaque(node, "the size of this set", NAT)
    if known and known[0].role == "value":
        return known[0].extent if not isinstance(known[0].term.type, Function) else None
    is_set = conventions.names_a_space(spell(node)) or spell(node) in elab.usage.sets
    if _declared_set(elab, node) or (name_of(node) and not known and is_set):
        return as_finite_set(elab, node).extent
    return None


def _counted_indices(elab: Elaborator, builder: Node) -> Node | None:
    r"""The range of `i` in `i \in [m] : ...`, in `i : ...`, or in `(x_i, y_i) \in S : ...` for a sample `S`."""
    if not builder.is_a("list", ":", "mid") or len(builder.args) != 2:
        return None
    head = builder.args[0]
    subject, among = head.args[::2] if head.kind == "chain" and len(head.args) == 3 else (head, None)
    if spell(subject) in conventions.INDICES:
        return head if among is None or whole_range(elab, among) else None
    items = subject.args[0].items() if subject.is_a("group", "()") and subject.args else (subject,)
    indices = {item.args[1] if item.kind == "sub" else item for item in items}
    is_in_a_sample = among is not None and spell(among) == "S" and head.args[1].text == "in"
    if not is_in_a_sample or [*map(spell, indices)] != ["i"]:
        return None
    elab.note("S", f"S {WHOLE_SAMPLE}")
    return indices.pop()


def member(elab: Elaborator, term: Term, node: Node) -> Term:
    """The proposition that the term lies in the set."""
    if kind := sort_of(elab, node):
        elab.suggest(term, kind)
    if known := _declared_set(elab, node):
        if known.role == "set":
            return elab.used(known)(term)
        place = term.args[1] if term.op is ops.call and term.args[0] is known.term else None
        if place is not None:
            return between(1, place, known.extent)
        place = fresh("k", INT, term.variables)
        return ops.exists(Lambda(place, between(1, place, known.extent) & known.term(place).eq(term)))
    if kind is not None and not compatible(kind, term.type):
        raise SortMismatch(f"{term} is {a_sort(term.type)}, and cannot lie in {display(node)}", node.start)
    if _power(node) and kind is not None:
        return _entries_in(elab, term, node.args[0])
    if unscripted(node).is_a("symbol", *_NUMBERS):
        return _among_numbers(elab, term, node)
    if ends := whole_range(elab, node):
        return all_of(*_of_sort(term, INT), between(ends[0], term, ends[1]))
    if _ends(node):
        return _in_interval(elab, term, node)
    if node.kind == "run" and unscripted(node.args[0]).is_a("operator", "bigcup", "bigcap"):
        inside = branch("chain", "", elab.hold(term, node), Node("sign", "in"), run_of(node.args[1:]))
        return elab.term(branch("run", "", node.args[0], branch("group", "()", inside)))
    if node.kind == "setop":
        parts = [member(elab, term, part) for part in node.args]
        return reduce({"cup": ops.or_, "cap": ops.and_}.get(node.text, lambda a, b: a & ~b), parts)
    if node.is_a("group", "{}"):
        return _in_braces(elab, term, node)
    if node.is_a("group", "()") and node.args:
        return member(elab, term, node.args[0])
    factors = factors_of(node)
    if len(factors) == 3 and factors[1].is_a("op", "times") and isinstance(term.type, Pair):
        return member(elab, ops.first(term), factors[0]) & member(elab, ops.second(term), factors[2])
    return _in_unknown_set(elab, term, node)


def predicate(elab: Elaborator, node: Node) -> Term:
    """A set as a value."""
    subjects = range_subjects(node.args[0]) if node.args[0].is_a("list", ":", "mid") else []
    known = lookup(elab, subjects[0]) if len(subjects) == 1 else []
    kind = known[0].term.type if known else sort_of(elab, node) or REAL
    place = Var("?", REAL if isinstance(kind, Number) else kind)
    claim = member(elab, place, node)
    var = fresh(spell(subjects[0]) if subjects else "x", place.type, claim.variables)
    return Lambda(var, claim.subs(place, var))


def _in_unknown_set(elab: Elaborator, term: Term, node: Node) -> Term:
    if node.is_a("symbol", r"\emptyset"):
        return ops.FALSE
    if node.kind == "sup" and not _power(node) and not name_of(node):
        return ~member(elab, term, node.args[0])
    domain = domain_for(term)
    if not name_of(node):
        return elab.opaque(node, "this set", Function(domain, PROP))(term)
    known = [meaning for meaning in lookup(elab, node) if meaning.term.type is Function(domain, PROP)]
    if known:
        return elab.used(known[0])(term)
    for pair in lookup(elab, node):
        if pair.term.op is ops.literal(2, 1) and isinstance(term.type, Number):  # it was an open interval
            return (elab.used(pair).args[0] < term) & (term < pair.term.args[1])
    inside = guess_variable(elab, node, (domain,))(term)
    if elab.averaging and all(var.name in conventions.SUM_INDICES for var in term.variables):
        elab.depend([use for use in elab.guessed_in(inside) if use.arguments], OUTCOME)  # else nothing would be random
    elab.suggest(inside, PROP)
    return inside


def _of_sort(term: Term, kind: Type) -> list[Term]:
    """The conditions, beyond its type, for a number to be of this sort."""
    if is_subtype(term.type, kind):
        return []
    if kind is REAL:
        return [ops.finite(term)]
    return [*([] if term.type is INT else [ops.is_integer(term)]), *([term >= 0] if kind is NAT else [])]


def _among_numbers(elab: Elaborator, term: Term, node: Node) -> Term:
    kind = _NUMBERS[unscripted(node).text]
    marks = "".join(spell(part.args[1]) for part in node.walk() if part.kind in ("sub", "sup")).replace(" ", "")
    claims = _of_sort(term, kind)
    if marks in _POSITIVE or (marks == "+" and kind is not REAL) or (marks == "*" and kind is NAT):
        claims.append(term > 0)
    elif marks == "+":
        ways = "ℝ₊ leaves out zero", "ℝ₊ includes zero"
        claims.append(term >= 0 if elab.choose("half line", *ways) else term > 0)
    elif marks in _NONNEGATIVE:
        claims.append(term >= 0)
    elif marks == "" and kind is NAT:
        claims += [term >= 1] if least_natural(elab) else []
    elif marks == "*":
        claims.append(term.ne(0))
    elif marks not in ("", "0"):
        raise ReadError(f"the set {display(node)} is not known", node.start)
    return all_of(*claims)


def least_natural(elab: Elaborator) -> int:
    return 1 - elab.choose("naturals", "ℕ starts at 1", "ℕ starts at 0")


def _entries_in(elab: Elaborator, matrix: Term, each: Node) -> Term:
    row, column = (fresh(name, INT, matrix.variables) for name in "ij")
    claim = member(elab, ops.entry(matrix, row, column), each)
    if claim is ops.TRUE:
        return claim
    inside = between(1, row, ops.rows(matrix)) & between(1, column, ops.rows(ops.transpose(matrix)))
    return ops.forall(Lambda(row, ops.forall(Lambda(column, ops.implies(inside, claim)))))


def _in_interval(elab: Elaborator, term: Term, node: Node) -> Term:
    low, high = (number(elab, end) for end in _ends(node))
    is_finite = is_subtype(term.type, REAL)
    claims = []
    if not (is_finite and low is ops.neg(ops.INFINITY)):
        claims.append(ops.le(low, term) if node.text[0] == "[" else ops.lt(low, term))
    if not (is_finite and high is ops.INFINITY):
        claims.append(ops.le(term, high) if node.text[1] == "]" else ops.lt(term, high))
    return all_of(*claims)


def _in_braces(elab: Elaborator, term: Term, node: Node) -> Term:
    if not node.args:
        return ops.FALSE
    inner = node.args[0]
    if inner.is_a("list", ":", "mid") and len(inner.args) == 2 and len(subjects := range_subjects(inner)) == 1:
        var = Var(spell(subjects[0]), term.type)
        with elab.binding({var.name: var}):
            claims = [condition(elab, part) for part in inner.args if part != subjects[0]]
        return Lambda(var, all_of(*claims))(term)
    if inner.kind in ("chain", "logic") or inner.is_a("list", ":", "mid") or has_dots(inner.items()):
        return elab.opaque(node, "this set", Function(domain_for(term), PROP))(term)
    values = [value for item in inner.items() for value in _both_signs(elab, item)]
    return reduce(ops.or_, [ops.eq(*unify_sorts(elab, term, value)) for value in values])


def _both_signs(elab: Elaborator, item: Node) -> list[Term]:
    if item.kind == "plusminus":
        return [elab.term(item.args[0]), -elab.term(item.args[0])]
    return [elab.term(item)]


def _barred_event(elab: Elaborator, node: Node) -> Node | None:
    r"""The `A` of an undeclared `\bar{A}`, or the `A_i` of `\bar{A}_i`."""
    if node.kind == "sub":
        base = None if elab.meanings(spell(node)) else _barred_event(elab, node.args[0])
        return base and replace(node, args=(base, node.args[1]))
    barred = re.fullmatch(r"\\bar\{([A-Z])\}", node.text) if node.kind == "symbol" else None
    is_an_event = barred and (barred[1] in "ABCEF" or barred[1] in elab.usage.symbols)
    return replace(node, text=barred[1]) if barred and is_an_event and not elab.meanings(node.text) else None


def _is_a_plain_number(elab: Elaborator, name: str) -> bool:
    known = elab.meanings(name) if name not in elab.local else ()
    return bool(known) and all(isinstance(meaning.term, Var) and meaning.term.type is REAL for meaning in known)


def _names_an_event(node: Node) -> bool:
    return unscripted(node).kind == "symbol" and conventions.letter(unscripted(node).text) in set("ABCDEF")


def condition(elab: Elaborator, node: Node) -> Term:
    """A proposition or an event."""
    if node.is_a("list", ",", ";"):
        node = replace(node, kind="logic", text="list")
    elif node.is_a("group", "{}", "()", "[]") and node.args:
        inner = node.args[0]
        is_outcomes = inner.is_a("list", ":", "mid") and spell(inner.args[0]).startswith(r"\omega")
        return condition(elab, inner.args[1] if is_outcomes else inner)
    elif node.is_a("setop", "cup", "cap"):
        node = replace(node, kind="logic", text="or" if node.text == "cup" else "and")
    elif node.kind == "setop":
        return reduce(lambda a, b: a & ~b, [condition(elab, part) for part in node.args])
    elif node.kind == "sup" and spell(node.args[1]) in ("c", "C", r"\mathrm{c}", r"\mathrm{C}", r"\complement"):
        return ~condition(elab, node.args[0])
    elif node.is_a("accent", "bar"):
        return ~condition(elab, node.args[0])
    elif (base := _barred_event(elab, node)) is not None:
        elab.note(unscripted(node).text, f"{display(node)} is the complement of {display(base)}")
        return ~condition(elab, base)
    elif node.is_a("symbol", r"\Omega", r"\emptyset") and not elab.meanings(node.text):
        return ops.TRUE if node.text == r"\Omega" else ops.FALSE
    elif node.kind == "text" or (node.kind == "run" and any(part.kind == "text" for part in node.args)):
        return elab.opaque(node, "a condition in words", PROP, *elab.scope.draws)
    elif node.kind == "chain" and unscripted(factors_of(node.args[0])[0]).is_a("operator", "bigcup", "bigcap"):
        union, *first = factors_of(node.args[0])
        if first and not unscripted(first[0]).is_a("group", "{}") and node.args[1].text in ("<", "<=", ">", ">="):
            node = branch("run", "", union, branch("group", "()", branch("chain", "", run_of(first), *node.args[1:])))
    elif _names_an_event(node) and node.kind == "symbol" and _is_a_plain_number(elab, node.text):
        elab.meta.undeclared.add(node.text)
        raise Restart
    elif node.kind == "run" and all(_names_an_event(factor) for factor in node.args):  # P(AB)
        node = replace(node, kind="logic", text="and")
    term = at_point(elab.term(node))
    elab.suggest(term, PROP)
    if term.type is not PROP:
        elab.fail(
            node, SortMismatch(f"{display(node)} is {a_sort(term.type)}, where a condition is needed", node.start)
        )
    return term
