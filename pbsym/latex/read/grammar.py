"""From a list of atoms to one tree, by precedence: lists, logic, relations, sets, sums, runs, scripts."""

from collections.abc import Callable, Sequence

from pbsym.latex.read.brackets import BLANK, nest, pair_bars
from pbsym.latex.read.tree import Node, ReadError, branch, run_of, unscripted
from pbsym.latex.read.vocabulary import LINK_PHRASES

_SEPARATORS = (":", "parallel", "mid", ";", ",")
_CONNECTIVES = ("iff", "implies", "or", "and")
_QUANTIFIERS = ("forall", "exists")
_STRAY = {
    "open": "a bracket is never closed",
    "close": "a bracket is never opened",
    "link": "a connective stands inside an expression",
    "separator": "punctuation stands inside an expression",
    "not": "a stroke stands on no sign",
    "label": "a mark stands where an expression should",
    "table": "an array stands inside an expression",
}


def parse(atoms: list[Node], at: int = 0) -> Node:
    """The tree of one expression or condition. `at` is the place to blame if there is nothing."""
    atoms = trim(atoms)
    if len(atoms) == 1 and atoms[0].kind in ("symbol", "number"):
        return atoms[0]
    if not atoms:
        raise ReadError("an expression is missing", at)
    resolved = []
    for atom in nest(atoms):
        if atom.kind == "bad":
            raise ReadError(atom.text, (atom.args or (atom,))[0].start)
        if atom.kind in ("open", "close"):
            raise ReadError(_STRAY[atom.kind], atom.start)
        if atom.kind not in ("cell", "break", "aside"):
            resolved.append(_group(atom) if atom.kind == "bracket" else _as_link(atom))
    return _phrase(pair_bars(resolved, parse), atoms[0].start)


def trim(atoms: list[Node]) -> list[Node]:
    first, last = 0, len(atoms)
    while first < last and atoms[first].kind in BLANK:
        first += 1
    while first < last and atoms[last - 1].kind in BLANK:
        last -= 1
    return atoms[first:last]


def link_of(words: str) -> str | None:
    return LINK_PHRASES.get(" ".join(words.lower().strip(" ,.:;()[]~").split()))


def _as_link(atom: Node) -> Node:
    link = link_of(atom.text) if atom.kind == "text" else None
    if link == "if":
        return Node("separator", ":", (), atom.start, atom.end) if "s" in atom.text else atom
    return Node("link", link, (), atom.start, atom.end) if link else atom


def _as_name(atom: Node, after: Node) -> Node:
    r"""`\text{err}` is a name where an argument or a subscript touches it."""
    is_touched = after.start >= atom.end and (after.kind == "_" or after.is_a("bracket", "()"))
    if atom.kind == "text" and atom.text.isalpha() and is_touched and not link_of(atom.text):
        return Node("symbol", rf"\mathrm{{{atom.text}}}", (), atom.start, atom.end)
    return atom


def _group(bracket: Node) -> Node:
    span, inside = (bracket.start, bracket.end), trim(list(bracket.args))
    if len(inside) == 1 and inside[0].kind in ("table", "matrix") and bracket.text in ("()", "[]"):
        return matrix(inside[0]) if inside[0].kind == "table" else inside[0]
    if not inside:
        return Node("group", bracket.text, (), *span)
    content = parse([_as_name(atom, after) for atom, after in zip(inside, [*inside[1:], bracket], strict=True)])
    if bracket.text in ("(]", "[)") and len(content.items()) != 2:
        raise ReadError("the brackets do not match", bracket.end - 1)
    return branch("group", bracket.text, content, span=span)


def split(atoms: list[Node], at_mark: Callable[[Node], bool]) -> tuple[list[list[Node]], list[Node]]:
    """The pieces between the marks, and the marks."""
    pieces: list[list[Node]] = [[]]
    marks = []
    for atom in atoms:
        if at_mark(atom):
            marks.append(atom)
            pieces.append([])
        else:
            pieces[-1].append(atom)
    return pieces, marks


def rows_of(table: Node) -> list[list[Node]]:
    rows, _ = split(nest(list(table.args)), lambda atom: atom.kind == "break")
    return [row for row in rows if trim(row)]


def matrix(table: Node) -> Node:
    rows = []
    for row in rows_of(table):
        cells, _ = split(row, lambda atom: atom.kind == "cell")
        rows.append(branch("row", "", *(parse(cell, row[0].start) for cell in cells)))
    if len(rows) == 1 and len(rows[0].args) == 1:  # the environment only draws large brackets
        return branch("group", "[]" if table.text[0] == "b" else "()", rows[0].args[0], span=(table.start, table.end))
    return branch("matrix", "", *rows, span=(table.start, table.end))


def _phrase(atoms: list[Node], at: int) -> Node:
    atoms = trim(atoms)
    if not atoms:
        raise ReadError("an expression is missing", at)
    present = {(atom.kind, atom.text) for atom in atoms}
    kinds = {kind for kind, _ in present}
    if "link" in kinds and any(("link", quantifier) in present for quantifier in _QUANTIFIERS):
        return _quantified(atoms)
    if "separator" in kinds:
        for separator in _SEPARATORS:
            if ("separator", separator) in present:
                return _joined("list", "separator", separator, atoms)
    if "link" in kinds:
        for connective in _CONNECTIVES:
            if ("link", connective) in present:
                return _joined("logic", "link", connective, atoms)
    if "mapsto" in kinds:
        return _joined("mapsto", "mapsto", "", atoms)
    if "sign" in kinds:
        return _connected(atoms, "vee", "or") or _connected(atoms, "wedge", "and") or _chain(atoms)
    if "setop" in kinds:
        operations = [atom for atom in atoms if atom.kind == "setop"]
        if any(operation != operations[0] for operation in operations):
            raise ReadError("different set operations need brackets", operations[-1].start)
        return _joined("setop", "setop", operations[0].text, atoms)
    return _sum(_with_scripts(atoms))


def _joined(kind: str, mark_kind: str, text: str, atoms: list[Node]) -> Node:
    pieces, marks = split(atoms, lambda atom: atom.kind == mark_kind and atom.text == text)
    if kind == "list" and text == "," and not trim(pieces[-1]):
        return _phrase(atoms[:-1], marks[-1].start)
    items = [_phrase(piece, mark.start) for piece, mark in zip(pieces, [*marks, marks[-1]], strict=True)]
    if kind == "list" and text == ",":
        items = [part for item in items for part in _apart_from_dots(item)]
    return branch(kind, text, *items)


def _apart_from_dots(item: Node) -> Sequence[Node]:
    r"""The two items of `\dots x_n` in a list, where the comma after the dots was left out."""
    parts = [part for part in item.args if not part.is_a("op", " ")] if item.kind == "run" else []
    return parts if [part.kind for part in parts] == ["dots", "sub"] else [item]


def _connected(atoms: list[Node], mark: str, connective: str) -> Node | None:
    r"""The tree of `X > a \wedge Y = b`. None if the wedge is a minimum, as in `0 < a \wedge b < 1`."""
    pieces, marks = split(atoms, lambda atom: atom.is_a("op", mark))
    if not marks or not all(any(atom.kind == "sign" for atom in piece) for piece in pieces):
        return None
    directions = [atom.text[0] for atom in atoms if atom.kind == "sign"]
    if directions in (["<", "<"], [">", ">"]) and not all(trim(piece)[0].text.isupper() for piece in pieces):
        if all(atom.kind != "plus" for atom in atoms):
            return None
    return branch("logic", connective, *(_phrase(piece, marks[0].start) for piece in pieces))


def _chain(atoms: list[Node]) -> Node:
    pieces, signs = split(atoms, lambda atom: atom.kind == "sign")
    parts = [_phrase(pieces[0], signs[0].start)]
    for sign, piece in zip(signs, pieces[1:], strict=True):
        parts += [Node("sign", sign.text, (), sign.start, sign.end), _phrase(piece, sign.start)]
    return branch("chain", "", *parts)


def _quantified(atoms: list[Node]) -> Node:
    r"""The tree of `\forall RANGE: BODY` or `BODY \forall RANGE`."""
    places = [at for at, atom in enumerate(atoms) if atom.is_a("link", *_QUANTIFIERS)]
    quantifier = atoms[places[0]]
    if len(places) > 8:
        raise ReadError("too many quantifiers", quantifier.start)
    if places[0] > 0 and (nested := _before_quantified(atoms, places[0])):
        return nested
    if places[0] > 0:
        body, scope = atoms[: places[0]], atoms[places[0] + 1 :]
    else:
        end = _end_of_range(atoms)
        scope, body = atoms[1:end], atoms[end + (atoms[end].kind != "link") :]
    parts = _phrase(scope, quantifier.start), _phrase(body, quantifier.start)
    return branch("logic", quantifier.text, *parts, span=(atoms[0].start, atoms[-1].end))


def _before_quantified(atoms: list[Node], at: int) -> Node | None:
    r"""The tree of `S : \exists h, BODY` or `A, \forall h : BODY`, where a quantified statement is the last part."""
    before = trim(atoms[:at])
    marks = [place for place in range(at, len(atoms)) if atoms[place].is_a("separator", ":", ",")]
    if len(before) < 2 or before[-1].kind not in ("separator", "link"):
        return None
    if not before[-1].is_a("separator", ":", "mid"):
        is_marked = atoms[at].text == "exists" or any(atoms[place].text == ":" for place in marks)
        if not marks or not is_marked or all(atom.kind != "sign" for atom in atoms[marks[0] :]):
            return None
    return _phrase([*before, _quantified(atoms[at:])], atoms[0].start)


def _end_of_range(atoms: list[Node]) -> int:
    ends: tuple[Callable[[Node], bool], ...] = (
        lambda atom: atom.is_a("separator", ":", ".") or atom.is_a("link", *_QUANTIFIERS),
        lambda atom: atom.is_a("separator", ","),
        lambda atom: atom.kind == "space",
    )
    for is_end in ends:
        for at in range(2, len(atoms)):
            if is_end(atoms[at]) and trim(atoms[1:at]):
                return at
    raise ReadError("a quantifier has no statement", atoms[0].start)


def _with_scripts(atoms: list[Node]) -> list[Node]:
    """Attach scripts, primes, `!` and `%` to what they follow."""
    factors: list[Node] = []
    for atom in atoms:
        if atom.kind in ("_", "^", "'", "postfix"):
            while factors and factors[-1].kind == "space":
                factors.pop()
            if not factors or factors[-1].kind in ("plus", "op"):
                raise ReadError("a script or mark has nothing to stand on", atom.start)
            factors[-1] = _attached(factors[-1], atom)
        elif atom.kind == "evaluate":
            first = max((at + 1 for at, factor in enumerate(factors) if factor.kind == "plus"), default=0)
            factors[first:] = [branch("evaluated", "", _run(factors[first:], atom.start))]
        elif atom.kind in _STRAY:
            raise ReadError(_STRAY[atom.kind], atom.start)
        else:
            factors.append(atom)
    return factors


def _attached(base: Node, mark: Node) -> Node:
    span = base.start, mark.end
    if mark.kind == "postfix":
        if base.kind == "factorial":
            raise ReadError("a double factorial is not read", mark.start)
        return branch(mark.text, "", base, span=span)
    if mark.kind == "^":
        return branch("sup", "", base, mark.args[0], span=span)
    if mark.kind == "'":
        if base.kind == "prime":
            return branch("prime", base.text + mark.text, base.args[0], span=span)
        return branch("prime", mark.text, base, span=span)
    if base.kind in ("sup", "prime"):
        return branch(base.kind, base.text, _attached(base.args[0], mark), *base.args[1:], span=span)
    return branch("sub", "", base, mark.args[0], span=span)


def is_differential(factors: Sequence[Node], at: int) -> bool:
    """Whether a `d` stands here that could close an integral."""
    mark = factors[at]
    spelled = mark.is_a("symbol", "d", r"\mathrm{d}") or mark.is_a("operator", "partial")
    rest = [factor for factor in factors[at + 1 : at + 3] if factor.kind != "space" and not factor.is_a("op", " ")]
    return spelled and bool(rest) and unscripted(rest[0]).kind in ("symbol", "group", "operator")


def _with_whole_integrands(factors: list[Node]) -> list[Node]:
    r"""The factors, with the sum in `\int a + b \, dx` grouped as a bracket would."""
    result: list[Node] = []
    integrand: int | None = None
    for at, factor in enumerate(factors):
        if unscripted(factor).is_a("operator", "int", "iint"):
            integrand = len(result) + 1
        elif integrand is not None and is_differential(factors, at):
            if any(item.kind == "plus" for item in result[integrand + 1 :]):
                result[integrand:] = [branch("group", "()", _sum(result[integrand:]))]
            integrand = None
        result.append(factor)
    return result


def _sum(factors: list[Node]) -> Node:
    if all(factor.kind != "plus" for factor in factors):
        return _run(factors, factors[0].start)
    terms: list[Node] = []
    signs: list[Node] = []
    run: list[Node] = []
    for factor in _with_whole_integrands(factors):
        if factor.kind == "space":
            run += [factor] if run and not _awaits_operand(run[-1]) else []
        elif factor.kind != "plus":
            run.append(factor)
        elif run and factor.text == "-" and _awaits_operand(run[-1]):
            run.append(Node("op", "-", (), factor.start, factor.end))
        elif run:
            terms.append(_signed(signs, _run(run, factor.start)))
            signs, run = [factor], []
        else:
            signs.append(factor)
    terms.append(_signed(signs, _run(run, factors[-1].start)))
    return terms[0] if len(terms) == 1 else branch("sum", "", *terms)


def _awaits_operand(factor: Node) -> bool:
    if factor.kind == "fraction":  # d/dx
        upper, lower = factor.args
        return lower.kind == "run" and upper == lower.args[0] and is_differential(lower.args, 0)
    return factor.kind == "op" or unscripted(factor).is_a(
        "operator", "sum", "prod", "int", "sup", "inf", "max", "min", "argmax", "argmin", "lim", "exp"
    )


def _signed(signs: list[Node], term: Node) -> Node:
    for sign in reversed(signs):
        if sign.text != "+":
            term = branch("minus" if sign.text == "-" else "plusminus", "", term, span=(sign.start, term.end))
    return term


def _run(atoms: list[Node], at: int) -> Node:
    factors: list[Node] = []
    for atom in trim(atoms):
        if atom.kind == "space":
            if factors[-1].kind != "op":
                factors.append(Node("op", " ", (), atom.start, atom.end))
        elif atom.kind == "op" and factors and factors[-1].kind == "op" and factors[-1].text in (" ", atom.text):
            factors[-1] = atom  # an operator may be repeated after a line break
        else:
            factors.append(atom)
    if not factors:
        raise ReadError("an expression is missing", at)
    if len(factors) == 1 and factors[0].is_a("op", "*"):
        return Node("symbol", r"\cdot", (), factors[0].start, factors[0].end)
    for end in (factors[0], factors[-1]):
        if end.kind == "op":
            raise ReadError("an operator lacks an operand", end.start)
    return run_of(factors)
