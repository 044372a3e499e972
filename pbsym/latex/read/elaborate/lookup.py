"""What the scope says of a name, with its subscripts put in."""

from dataclasses import replace

from pbsym.errors import TermError
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, Restart, SortMismatch, Use, display, point
from pbsym.latex.read.elaborate.usage import is_a_label, name_of, stem_and_scripts, symbols_in
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    Lambda,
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


def lookup(elab: Elaborator, node: Node) -> list[Meaning]:
    """The meanings of a name as it is written, subscripts put in. Empty if nothing declares it."""
    whole = [meaning for meaning in elab.meanings(spell(node)) if not meaning.indices]
    if node.kind == "symbol":
        return whole
    stem, scripts = stem_and_scripts(node)
    is_bound = any(symbol in elab.local for symbol in symbols_in(*scripts)) and spell(node) not in elab.local
    if not scripts or (whole and not is_bound):
        return whole
    members = [member for family in elab.meanings(stem) if (member := _member(elab, family, stem, scripts))]
    if members or not whole:
        return members + [meaning for meaning in whole if isinstance(meaning.term.type, Function)]
    counts = any(is_subtype(elab.local[s].term.type, INT) for s in symbols_in(*scripts) if s in elab.local)
    return [] if counts and isinstance(whole[0].term, Var) else _at_bound_scripts(elab, whole[0], scripts) or whole


def _at_bound_scripts(elab: Elaborator, meaning: Meaning, scripts: tuple[Node, ...]) -> list[Meaning]:
    """After `d_{j+1} = j^2`, a sum over `j` binds the `j` of that value too."""
    bound = {symbol: elab.local[symbol].term for symbol in symbols_in(*scripts) if symbol in elab.local}
    images = {var: bound[var.name] for var in meaning.term.variables if var.name in bound}
    if not all(is_subtype(image.type, var.type) for var, image in images.items()):
        raise ReadError("a definition reads a letter of its subscript in another way", scripts[0].start)
    return [replace(meaning, term=meaning.term.subs(images))] if images else []


def _member(elab: Elaborator, family: Meaning, stem: str, scripts: tuple[Node, ...]) -> Meaning | None:
    kind = family.term.type
    count = family.indices or int(family.role == "mass" or isinstance(kind, Seq))
    if not count and isinstance(kind, MatrixType):
        return _entry(elab, family, stem, scripts)
    scripts = scripts if len(scripts) == count else split_scripts(scripts)
    if len(scripts) != count or any(_is_label(elab, script, kind) for script in scripts):
        return None
    term = family.term
    for script in scripts:
        expected = term.type.domain if isinstance(term.type, Function) else INT
        value = index(elab, script) if is_subtype(expected, INT) else elab.term(script)
        if not compatible(value.type, expected):
            return None
        if family.extent is not None:
            elab.keep_within(value, family.extent)
        term = ops.item(term, value) if isinstance(term.type, Seq) else term(value)
    return Meaning(term, guesses=family.guesses)


def _is_label(elab: Elaborator, script: Node, family: Type) -> bool:
    if script.kind in ("label", "text", "operator", "list", "chain"):
        return True
    if script.kind != "symbol" or elab.meanings(script.text) or script.text in elab.usage.bound:
        return False
    counts = not isinstance(family, Function) or is_subtype(family.domain, INT)
    return conventions.is_word(script.text) or not (counts or script.text in elab.usage.outside)


def _entry(elab: Elaborator, whole: Meaning, stem: str, scripts: tuple[Node, ...]) -> Meaning | None:
    kind = whole.term.type
    scripts = split_scripts(scripts)
    is_vector = isinstance(kind, MatrixType) and kind.columns.value == 1
    if stem.endswith("()}") or len(scripts) != (1 if is_vector else 2):
        return None
    if not all(is_index(elab, script) or script.kind == "number" for script in scripts):
        return None
    if is_vector and (spell(scripts[0]) == "0" or "t" in symbols_in(*scripts)):
        return None
    ways = f"a subscript of {display(stem)} picks an entry", f"a subscript of {display(stem)} names another of its kind"
    if is_vector and elab.choose(("entry", stem), *ways):
        elab.relatives.add(stem)
        return None
    return Meaning(entry(elab, whole.term, scripts), guesses=whole.guesses)


def entry(elab: Elaborator, matrix: Term, scripts: tuple[Node, ...]) -> Term:
    places = [index(elab, script) for script in scripts]
    for place, size in zip(places, matrix.type.parts, strict=False):
        elab.keep_within(place, vocabulary.dimension(size))
    return ops.entry(matrix, *places, *[Num(1)] * (2 - len(places)))


def split_scripts(scripts: tuple[Node, ...]) -> tuple[Node, ...]:
    """The scripts, with `ij` or `12` split in two."""
    if len(scripts) == 1 and scripts[0].kind == "run" and not is_a_label(scripts[0]):
        letters = scripts[0].args
        return letters if all(part.kind in ("symbol", "number") for part in letters) else scripts
    if len(scripts) == 1 and scripts[0].kind == "number" and len(scripts[0].text) == 2:
        return tuple(Node("number", digit, (), scripts[0].start, scripts[0].end) for digit in scripts[0].text)
    return scripts


def is_index(elab: Elaborator, script: Node) -> bool:
    """Whether a subscript varies, so that it is an index and no part of a name."""
    if script.kind in ("label", "text", "list", "chain") or any(n.kind in ("dots", "label") for n in script.walk()):
        return False
    symbols = [] if script.kind == "run" and is_a_label(script) else list(symbols_in(script))
    if spell(script) in elab.local or any(symbol in elab.local for symbol in symbols):
        return True
    if script.kind == "run" and len(symbols) > 2:
        return False
    return bool(symbols) and all(_varies(elab, symbol) for symbol in symbols)


def _varies(elab: Elaborator, symbol: str) -> bool:
    known = elab.meanings(symbol)
    if known:
        return is_subtype(known[0].term.type, INT) or known[0].term in elab.scope.draws or known[0].role == "element"
    return symbol in conventions.INDICES or symbol in elab.usage.bound or elab.meta.sorts.get(Use(symbol)) is NAT


def index(elab: Elaborator, node: Node, kind: Type = INT) -> Term:
    """A subscript or an end of a range. What is undeclared in it is a whole number."""
    known = lookup(elab, node) if name_of(node) else []
    if known and known[0].role == "element" and known[0].extent is not None:
        return known[0].extent
    term = elab.term(node)
    if term.type is REAL and term.op in (None, ops.add, ops.sub, ops.mul):
        for use in elab.guessed_in(term):
            if use not in elab.meta.sorts and not use.arguments:
                elab.revise(use, kind if use.name in ("i", "j") else NAT)
    return term


def size_of(elab: Elaborator, node: Node) -> Size:
    r"""The `d` of `\mathbb{R}^d`. From here on the symbol is that dimension."""
    return elab.name_size(_size(elab, node))


def _size(elab: Elaborator, node: Node) -> Size:
    if node.kind == "number" and node.text.isdigit() and int(node.text) > 0:
        return Size(int(node.text))
    name = name_of(node)
    known = lookup(elab, node) if name else []
    if name and not known:
        elab.meta.sizes.append(name)
        raise Restart
    term = elab.term(node)
    if isinstance(term, Num) and term.type is NAT and term.value > 0:
        return Size(int(term.value))
    if term.op is ops.rows and isinstance(term.args[0].type, MatrixType):
        return term.args[0].type.rows
    if not isinstance(term.type, Number):
        raise SortMismatch(f"{display(node)} is no dimension", node.start)
    if any(var.name in elab.local for var in term.variables):
        raise ReadError("a dimension that varies is not read", node.start)
    elab.facts[term.eq(vocabulary.dimension(spell(node)))] = None
    return Size(spell(node))


def at_point(term: Term) -> Term:
    """A function that stands where a value should is taken at the point that is integrated over."""
    taken: list[Term] = []
    while isinstance(term.type, Function):
        is_of_several = isinstance(term.type.range, Function) and term.type.range.domain is term.type.domain
        if isinstance(term, Lambda) and (is_of_several or (taken and taken[-1].type is term.var.type)):
            taken.append(term.var)  # a bare `f` for `f(x, y)`
        elif point(term.type.domain) in taken:
            raise TermError("a function of several variables lacks its arguments")
        else:
            taken.append(point(term.type.domain))
        term = term(taken[-1])
    return term
