"""A name as a term: what it is declared to be, a usual constant, or a guess."""

import re

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.constants import may_be_constant, standing_for_constants
from pbsym.latex.read.elaborate.elaborator import UNNAMED_SIZE, Elaborator, SortMismatch, Use, display
from pbsym.latex.read.elaborate.lookup import entry, index, is_index, lookup, size_of, split_scripts
from pbsym.latex.read.elaborate.usage import TRANSPOSES, stem_and_scripts
from pbsym.latex.read.scope import OUTCOME, Guess, Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, unscripted
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Fn,
    Function,
    Lambda,
    Matrix,
    MatrixType,
    MeasureType,
    Number,
    Size,
    Term,
    Type,
    Var,
    is_subtype,
    ops,
)  # fmt: skip

_SORT_WORDS = {NAT: "a natural number", INT: "an integer", REAL: "a real number", PROP: "an event"}


def guess_variable(elab: Elaborator, node: Node, arguments: tuple[Type, ...] = (), marks: str = "") -> Term:
    """The term for an undeclared name. It still awaits its arguments."""
    stem, scripts = stem_and_scripts(node)
    parts = split_scripts(scripts) if len(scripts) == 1 and scripts[0].kind == "run" else scripts
    counting = [is_index(elab, part) for part in parts]
    if counting == [False, True] and not arguments:
        for whole in lookup(elab, branch("sub", "", unscripted(node), parts[0])):  # α₁ᵢ, of the vector α₁
            if isinstance(whole.term.type, MatrixType) and whole.term.type.columns.value == 1:
                return entry(elab, elab.used(whole), parts[1:])
    if not any(counting) and not (stem in elab.usage.indexed and all(p.kind == "number" for p in parts)):
        return assume(elab, Use(spell(node) + marks, (), arguments), node)
    counting = [counts or part.kind == "number" for counts, part in zip(counting, parts, strict=True)]
    places = [_place(elab, part) for counts, part in zip(counting, parts, strict=True) if counts]
    labels = ",".join(spell(part) for counts, part in zip(counting, parts, strict=True) if not counts)
    types = tuple(INT if is_subtype(place.type, INT) else domain_for(place) for place in places)
    return assume(elab, Use((f"{stem}_{{{labels}}}" if labels else stem) + marks, types, arguments), node)(*places)


def _place(elab: Elaborator, script: Node) -> Term:
    is_whole = script.kind != "symbol" or script.text in conventions.SUM_INDICES or elab.meanings(script.text)
    return index(elab, script) if is_whole else elab.term(script)


def domain_for(argument: Term) -> Type:
    kind = argument.type
    return REAL if isinstance(kind, Number) else kind


def assume(elab: Elaborator, use: Use, node: Node) -> Term:
    if use not in elab.assumed:
        kind, hidden = _first_sort(elab, use, node)
        kind = elab.meta.sorts.get(use, kind)
        hidden = tuple(dict.fromkeys((*hidden, *elab.meta.hidden.get(use, ()))))
        is_random = kind is PROP or use.name in elab.scope.random and isinstance(kind, Number | MatrixType)
        hidden = (OUTCOME,) if is_random and not hidden and not use.arguments else hidden
        var = Var(use.name, Fn(*use.indices, *(held.type for held in hidden), *use.arguments, kind))
        places = [Var(f"i_{at}" if at else "i", domain) for at, domain in enumerate(use.indices)]
        term = var(*places, *hidden)
        for place in reversed(places):
            term = Lambda(place, term)
        guess = _guess(use, kind, hidden)
        elab.origins[var], elab.guesses[use] = use, guess
        elab.assumed[use] = Meaning(
            term if hidden else var, len(places), guesses=(guess,) if guess.kind == "opaque" else ()
        )
    return elab.assumed[use].term


def guessed_sort(elab: Elaborator, use: Use, node: Node) -> Type:
    return elab.meta.sorts.get(use) or _first_sort(elab, use, node)[0]


def _first_sort(elab: Elaborator, use: Use, node: Node) -> tuple[Type, tuple[Var, ...]]:
    """The first guess at a sort: `X'` and `X_1` are like `X`, and a bold letter is a vector or a matrix."""
    base = unscripted(node)
    for relative in elab.meanings(base.text) if base is not node and not use.arguments else ():
        if not relative.indices and relative.role == "value" and not isinstance(relative.term.type, Function):
            kind = REAL if isinstance(relative.term.type, Number) else relative.term.type
            return kind, (OUTCOME,) if OUTCOME in relative.term.variables else ()
    ways = (f"the values of {display(use.name)} are {kind}" for kind in ("vectors", "numbers"))
    is_array = conventions.is_bold(use.name) and not (use.arguments and elab.choose(("values", use.name), *ways))
    return (shape_for(elab, use.name) if is_array else REAL), ()


def shape_for(elab: Elaborator, name: str, size: Size | None = None) -> MatrixType:
    """A capital is a square matrix, and any other letter a vector."""
    size = size or elab.usual_size()
    return Matrix(size, size if conventions.is_capital(name) else 1)


def _guess(use: Use, kind: Type, hidden: tuple[Var, ...]) -> Guess:
    name = display(use.name)
    if use.arguments:
        name = "each member of the class" if name == "apply" else name
        return Guess("opaque", use.name, f"{name} is some function")
    if isinstance(kind, MatrixType):
        sort = "a vector" if kind.columns.value == 1 else "a square matrix" if kind.rows is kind.columns else "a matrix"
    else:
        sort = "a distribution" if isinstance(kind, MeasureType) else _SORT_WORDS.get(kind, f"of the sort {kind}")
    if hidden == (OUTCOME,) and kind is REAL:
        sort = "a real random variable"
    elif hidden and kind is not PROP:
        sort += " that may vary with the rest"
    words = f"each member of the family {name} is {sort}" if use.indices else f"{name} is {sort}"
    is_vague = (hidden and hidden != (OUTCOME,)) or conventions.is_word(use.name) or use.name.startswith(r"\mathcal")
    return Guess("opaque" if is_vague else "default" if kind is REAL and not hidden else "use", use.name, words)


def symbol(elab: Elaborator, node: Node) -> Term:
    """A name that no arguments follow."""
    known = lookup(elab, node)
    if node.is_a("symbol", r"\pi") and _keeps_its_meaning(elab, node):
        return ops.PI
    if not known:
        return _constant(elab, node) or guess_variable(elab, node)
    meaning = min(known, key=_remoteness)
    takes_numbers = isinstance(meaning.term.type, Function) and isinstance(meaning.term.type.domain, Number)
    if takes_numbers and meaning.role == "value" and spell(node) in conventions.CONSTANTS and not elab.averaging:
        return guess_variable(elab, node)  # σ beside σ(x)
    if node.is_a("symbol", r"\pi") and "|" in meaning.marks and not elab.averaging:
        return ops.PI  # beside a policy π(a | s)
    if meaning.role == "operator":
        raise SortMismatch(f"{display(node)} lacks its operand", node.start)
    return elab.used(meaning)


def _remoteness(meaning: Meaning) -> int:
    """A bare `R` is a value if it can be, and else rather `R(w)` than `R(Q)`."""
    kind = meaning.term.type
    return 0 if not isinstance(kind, Function) else 2 if isinstance(kind.domain, MeasureType) else 1


def is_euler(elab: Elaborator, node: Node) -> bool:
    """Whether it is an `e` that names no value. A function `e(h)` leaves `e^x` its usual meaning."""
    values = (meaning for meaning in elab.meanings(node.text) if not isinstance(meaning.term, Lambda))
    is_free = not any(values) and Use(node.text) not in elab.meta.sorts
    is_free = is_free and node.text not in (*elab.scope.shadowed, *elab.usage.bound)
    return node.is_a("symbol", "e", r"\mathrm{e}") and (is_free or _keeps_its_meaning(elab, node))


def _keeps_its_meaning(elab: Elaborator, node: Node) -> bool:
    """Whether the letter of a constant stands for it here, though it may name a variable elsewhere."""
    terms = (one.term for one in elab.meanings(node.text))
    is_a_number = any(isinstance(term.type, Number) and OUTCOME not in term.variables for term in terms)
    if node.text in elab.usage.bound or is_a_number and node.text == "e":
        return False
    if node.start not in standing_for_constants(elab.usage.trees):
        return False
    if node.text in elab.scope.shadowed or is_a_number:
        elab.note("", "2π holds the usual constant" if node.text != "e" else "a power of e is the exponential function")
    return True


def _constant(elab: Elaborator, node: Node) -> Term | None:
    name, core = spell(node), unscripted(node)
    if name == r"\cdot":
        raise ReadError("a dot stands for an argument", node.start)
    if name in (r"\pi", "e", r"\mathrm{e}") and Use(name) not in elab.meta.sorts and name not in elab.scope.shadowed:
        if name != r"\mathrm{e}" and name in elab.usage.bound:
            return None
        if name == "e":
            elab.note(name, "e is Euler's number")
        return ops.PI if name == r"\pi" else ops.exp(1)
    if name in elab.scope.shadowed and name not in elab.usage.bound and may_be_constant(name, elab.usage.trees):
        elab.mark_opaque(name, f"{display(name)} is a variable here too, and not the usual constant")
    if not core.is_a("symbol", "I", r"\mathbf{I}", r"\mathrm{I}", r"\mathrm{Id}", r"\mathbf{0}", r"\mathbf{1}"):
        return None
    if node is not core and not (node.kind == "sub" and node.args[0] is core):
        return None
    if core.text == "I" and not _among_matrices(elab):
        used_as = elab.meta.sorts.get(Use(name))  # beside a matrix that a definition gives
        is_square = isinstance(used_as, MatrixType) and used_as.rows is used_as.columns
        return ops.identity(used_as.parts[0]) if used_as and is_square else None
    if node is not core and not (_is_size(node.args[1]) or core.text != "I"):
        return None
    size = _unwritten_size(elab, node) if node is core else size_of(elab, square_side(node.args[1]))
    if core.text == r"\mathbf{1}":
        return ops.tabulate(ops.zeros(size), lambda i: lambda j: 1)
    return ops.zeros(size) if core.text == r"\mathbf{0}" else ops.identity(size)


def _unwritten_size(elab: Elaborator, node: Node) -> Size:
    """A size chosen among those in the step. Those that do not fit are dropped with their readings."""
    sizes = elab.sizes()
    ways = [f"{display(node)} is of size {size}" for size in sizes]
    return sizes[elab.choose(("size", node.start), *ways)] if len(sizes) > 1 else sizes[0]


def square_side(script: Node) -> Node:
    r"""The `d` of `d \times d`."""
    is_square = script.kind == "run" and len(script.args) == 3 and script.args[1].is_a("op", "times")
    return script.args[0] if is_square and script.args[0] == script.args[2] else script


def _is_size(script: Node) -> bool:
    side = square_side(script)
    return side.kind == "number" or (side.kind == "symbol" and side.text not in ("i", "j", "t"))


def _among_matrices(elab: Elaborator) -> bool:
    is_normal = any(conventions.letter(name) == "N" for name in elab.usage.called)
    nodes = (node for tree in elab.usage.trees for node in tree.walk())
    return is_normal or elab.usual_size() is not UNNAMED_SIZE or any(map(_is_of_a_matrix, nodes))


def _is_of_a_matrix(node: Node) -> bool:
    if node.is_a("group", "()") and node.args and node.args[0].kind == "sum":
        return bool(re.fullmatch(r"I[-+][ABHPQ]", spell(node.args[0])))
    is_transposed = node.kind == "sup" and node.args[1].text in TRANSPOSES and conventions.is_capital(spell(node))
    return is_transposed or node.is_a("operator", "tr", "det")
