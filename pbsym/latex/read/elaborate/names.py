"""What the scope says of a name, with its subscripts put in."""

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.attempt import Attempt, Mismatch, Restart, Use, point, shown
from pbsym.latex.read.elaborate.usage import name_of, stem_and_scripts, symbols_in
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    MatrixType,
    Num,
    Number,
    Seq,
    Size,
    Term,
    Type,
    Var,
    compatible,
    is_subtype,
    ops,
    vocabulary,
)  # fmt: skip


def declared(attempt: Attempt, node: Node) -> list[Meaning]:
    """The meanings of a name as it is written, subscripts put in. Empty if nothing declares it."""
    whole = [meaning for meaning in attempt.meanings(spell(node)) if not meaning.indices]
    if node.kind == "symbol":
        return whole
    stem, scripts = stem_and_scripts(node)
    is_bound = any(symbol in attempt.local for symbol in symbols_in(*scripts)) and spell(node) not in attempt.local
    if not scripts or (whole and not is_bound):
        return whole
    members = [member for family in attempt.meanings(stem) if (member := _member(attempt, family, stem, scripts))]
    if members or not whole:
        return members + [meaning for meaning in whole if isinstance(meaning.term.type, Function)]
    counts = any(is_subtype(attempt.local[s].term.type, INT) for s in symbols_in(*scripts) if s in attempt.local)
    return [] if counts and isinstance(whole[0].term, Var) else whole


def _member(attempt: Attempt, family: Meaning, stem: str, scripts: tuple[Node, ...]) -> Meaning | None:
    kind = family.term.type
    count = family.indices or int(family.role == "mass" or isinstance(kind, Seq))
    if not count and isinstance(kind, MatrixType):
        return _entry(attempt, family, stem, scripts)
    scripts = scripts if len(scripts) == count else split_scripts(scripts)
    if len(scripts) != count or any(_is_label(attempt, script, kind) for script in scripts):
        return None
    term = family.term
    for script in scripts:
        expected = term.type.domain if isinstance(term.type, Function) else INT
        value = index(attempt, script) if is_subtype(expected, INT) else attempt.term(script)
        if not compatible(value.type, expected):
            return None
        if family.extent is not None:
            attempt.keep_within(value, family.extent)
        term = ops.item(term, value) if isinstance(term.type, Seq) else term(value)
    return Meaning(term, guesses=family.guesses)


def _is_label(attempt: Attempt, script: Node, family: Type) -> bool:
    if script.kind in ("label", "text", "operator", "list", "chain"):
        return True
    if script.kind != "symbol" or attempt.meanings(script.text) or script.text in attempt.usage.bound:
        return False
    counts = not isinstance(family, Function) or is_subtype(family.domain, INT)
    return habits.is_word(script.text) or not (counts or script.text in attempt.usage.outside)


def _entry(attempt: Attempt, whole: Meaning, stem: str, scripts: tuple[Node, ...]) -> Meaning | None:
    kind = whole.term.type
    scripts = split_scripts(scripts)
    is_vector = isinstance(kind, MatrixType) and kind.columns.value == 1
    if stem.endswith("()}") or len(scripts) != (1 if is_vector else 2):
        return None
    if not all(is_index(attempt, script) or script.kind == "number" for script in scripts):
        return None
    if is_vector and (spell(scripts[0]) == "0" or "t" in symbols_in(*scripts)):
        return None
    ways = f"a subscript of {shown(stem)} picks an entry", f"a subscript of {shown(stem)} names another of its kind"
    if is_vector and attempt.choose(("entry", stem), *ways):
        attempt.relatives.add(stem)
        return None
    return Meaning(entry(attempt, whole.term, scripts), guesses=whole.guesses)


def entry(attempt: Attempt, matrix: Term, scripts: tuple[Node, ...]) -> Term:
    places = [index(attempt, script) for script in scripts]
    for place, size in zip(places, matrix.type.parts, strict=False):
        attempt.keep_within(place, vocabulary.dimension(size))
    return ops.entry(matrix, *places, *[Num(1)] * (2 - len(places)))


def split_scripts(scripts: tuple[Node, ...]) -> tuple[Node, ...]:
    """The scripts, with `ij` or `12` split in two."""
    if len(scripts) == 1 and scripts[0].kind == "run":
        letters = scripts[0].args
        return letters if all(part.kind in ("symbol", "number") for part in letters) else scripts
    if len(scripts) == 1 and scripts[0].kind == "number" and len(scripts[0].text) == 2:
        return tuple(Node("number", digit, (), scripts[0].start, scripts[0].end) for digit in scripts[0].text)
    return scripts


def is_index(attempt: Attempt, script: Node) -> bool:
    """Whether a subscript varies, so that it is an index and no part of a name."""
    if script.kind in ("label", "text", "list", "chain") or any(n.kind in ("dots", "label") for n in script.walk()):
        return False
    symbols = list(symbols_in(script))
    if spell(script) in attempt.local or any(symbol in attempt.local for symbol in symbols):
        return True
    if script.kind == "run" and len(symbols) > 2:
        return False
    return bool(symbols) and all(_varies(attempt, symbol) for symbol in symbols)


def _varies(attempt: Attempt, symbol: str) -> bool:
    known = attempt.meanings(symbol)
    if known:
        return is_subtype(known[0].term.type, INT) or known[0].term in attempt.scope.draws or known[0].role == "element"
    return symbol in habits.INDICES or symbol in attempt.usage.bound or attempt.findings.sorts.get(Use(symbol)) is NAT


def index(attempt: Attempt, node: Node, kind: Type = INT) -> Term:
    """A subscript or an end of a range. What is undeclared in it is a whole number."""
    known = declared(attempt, node) if name_of(node) else []
    if known and known[0].role == "element" and known[0].extent is not None:
        return known[0].extent
    term = attempt.term(node)
    if term.type is REAL and term.op in (None, ops.add, ops.sub, ops.mul):
        for use in attempt.guessed_in(term):
            if use not in attempt.findings.sorts and not use.arguments:
                attempt.revise(use, kind if use.name in ("i", "j") else NAT)
    return term


def size_of(attempt: Attempt, node: Node) -> Size:
    r"""The `d` of `\mathbb{R}^d`. From here on the symbol is that dimension."""
    if node.kind == "number" and node.text.isdigit() and int(node.text) > 0:
        return Size(int(node.text))
    name = name_of(node)
    known = declared(attempt, node) if name else []
    if name and not known:
        attempt.findings.sizes.append(name)
        raise Restart
    term = attempt.term(node)
    if isinstance(term, Num) and term.type is NAT and term.value > 0:
        return Size(int(term.value))
    if term.op is ops.rows and isinstance(term.args[0].type, MatrixType):
        return term.args[0].type.rows
    if not isinstance(term.type, Number):
        raise Mismatch(f"{shown(node)} is no dimension", node.start)
    if any(var.name in attempt.local for var in term.variables):
        raise ReadError("a dimension that varies is not read", node.start)
    attempt.facts[term.eq(vocabulary.dimension(spell(node)))] = None
    return Size(spell(node))


def at_point(term: Term) -> Term:
    """A function that stands where a value should is taken at the point that is integrated over."""
    while isinstance(term.type, Function):
        term = term(point(term.type.domain))
    return term
