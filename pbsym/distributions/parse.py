"""Distributions as people type them: `Normal(0, s)`, `Bernoulli(1/3)^n`, `Gamma(2, rate=3) * Poisson(4)`."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from pbsym.distributions.arrays import DiagonalNormal, Entries, load
from pbsym.distributions.families import FAMILIES, OTHERS, MultivariateNormal, names_by_alias
from pbsym.distributions.mixtures import Mixture
from pbsym.errors import InputError
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.terms import NAT, Matrix, MatrixType, Term, Type, Var, ops
from pbsym.terms.vocabulary import diagonal

Distribution = Term | DiagonalNormal | Mixture
MOST_FACTORS, DEEPEST, MOST_ENTRIES = 50, 20, 100_000
_NO_NUMBER = re.compile(r"\b(nan|inf|infinity|none|null|true|false)\b", re.IGNORECASE)
_ARRAY = re.compile(r"""(['"]?)(?P<file>.+\.np[yz])(?:\s*:\s*(?P<key>.+))?\1""", re.IGNORECASE)
_OTHER_FILE = re.compile(r""".+\.[A-Za-z]{2,}[0-9]?['"]?""")
_IDENTITY = re.compile(r"(?:(?P<scale>.+?)\s*\*\s*)?I(?:_(?P<size>d|[1-9][0-9]{0,8}))?")


@dataclass(frozen=True)
class _Written:
    """A family with the text of its arguments, or a Product or Power of `parts`."""

    name: str
    arguments: tuple[str, ...] = ()
    parts: tuple["_Written", ...] = ()


def read(*texts: str) -> list[Distribution]:
    """A symbol means the same in all of them."""
    trees = [_tree(text, 0) for text in texts]
    counts = (name for tree in trees for text in _counts(tree) for name in _scalar(text, {}).variables)
    symbols = {var.name: Var(var.name, NAT) for var in counts}
    return [_built(tree, symbols) for tree in trees]


def split_call(text: str) -> tuple[str, tuple[str, ...]]:
    """The name of a distribution's family, and the text of each parameter in order."""
    tree = _tree(text, 0)
    return tree.name, tree.arguments


def _split(text: str, separator: str) -> list[str]:
    """The text, split at the separators that stand outside all brackets."""
    pieces, start, opened = [], 0, []
    for found in re.finditer(rf"[][()]|{separator}", text):
        if found[0] in "([":
            opened.append(found[0])
        elif found[0] in ")]":
            if not opened or opened.pop() + found[0] not in ("()", "[]"):
                raise InputError(f"the brackets in {_shown(text)} do not match")
        elif not opened:
            pieces.append(text[start : found.start()])
            start = found.end()
    if opened:
        raise InputError(f"the brackets in {_shown(text)} do not match")
    return [piece.strip() for piece in (*pieces, text[start:])]


def _shown(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _tree(text: str, depth: int) -> _Written:
    if depth > DEEPEST:
        raise InputError(f"a distribution may be nested at most {DEEPEST} deep")
    text = text.strip()
    if text.lower().endswith(".npz"):
        return _Written("DiagonalNormal", (f"{text}:mean", f"{text}:sd"))
    if len(summands := _split(text, r"(?<![eE^])\+")) > 1:
        return _mixture(summands, depth)
    if len(factors := _split(text, r"(?<!\*)\*(?!\*)|[⊗×]")) > 1:
        return _product(factors, depth)
    if len(sides := _split(text, r"\^|\*\*")) > 1:
        return _Written("Power", ("^".join(sides[1:]),), (_tree(sides[0], depth + 1),))
    found = re.fullmatch(r"([^()]*)\((.*)\)", text, re.DOTALL)
    if found is None:
        name = _family_name(text) if re.fullmatch(r"[\w\s]+", text) else None
        hint = f"give its parameters: {signature(name)}" if name else "write one such as Normal(0, 1)"
        raise InputError(f"cannot read {_shown(text)} as a distribution; {hint}")
    if not found[1].strip():
        return _tree(found[2], depth + 1)
    name, arguments = _family_name(found[1]), _split(found[2], ",")
    if name == "Product":
        return _product(arguments, depth)
    if name == "DiagonalNormal" and len(arguments) == 1 and arguments[0].lower().endswith(".npz"):
        return _tree(arguments[0], depth + 1)
    if name == "StudentT" and len(arguments) == 1:
        arguments += ["0", "1"]
    return _Written(name, _in_order(name, arguments if arguments != [""] else []))


def _mixture(summands: Sequence[str], depth: int) -> _Written:
    pieces = [_split(summand, r"(?<!\*)\*(?!\*)|×") for summand in summands]
    if len(pieces) > MOST_FACTORS or any(len(piece) < 2 for piece in pieces):
        raise InputError(f"write a mixture as 0.3*Normal(0, 1) + 0.7*Normal(2, 1), with at most {MOST_FACTORS} parts")
    weights = tuple("*".join(piece[:-1]) for piece in pieces)
    return _Written("Mixture", weights, tuple(_tree(piece[-1], depth + 1) for piece in pieces))


def _product(factors: Sequence[str], depth: int) -> _Written:
    if len(factors) > MOST_FACTORS:
        raise InputError(f"a product may have at most {MOST_FACTORS} factors; a power or DiagonalNormal has no limit")
    return _Written("Product", parts=tuple(_tree(factor, depth + 1) for factor in factors))


def _family_name(written: str) -> str:
    names = names_by_alias()  # in lower case, so N(0, 4) is refused: its 4 is a variance, and that of Normal an sd
    plain = re.sub(r"[\s_-]", "", written).lower()
    if plain in names:
        return names[plain]
    near = [name for name in names if plain and name.startswith(plain)] or difflib.get_close_matches(plain, names, 1)
    hint = f"did you mean {signature(names[min(near, key=len)])}?" if near else "`pbsym list` names the families"
    raise InputError(f"there is no family {_shown(written.strip())}; {hint}")


def meanings(name: str) -> tuple[str, ...]:
    return tuple(FAMILIES[name].parameters.values()) if name in FAMILIES else OTHERS.get(name, ("Q1", "Q2", "..."))


def signature(name: str) -> str:
    return f"{name}({', '.join(meanings(name))})"


def _in_order(name: str, arguments: list[str]) -> tuple[str, ...]:
    """The arguments in the order of the parameters. They may be named, as in `Gamma(shape=2, rate=3)`."""
    keys = [meaning.strip("[]").lower() for meaning in meanings(name)]
    if len(arguments) != len(keys):
        hint = ", which is a list in square brackets" if meanings(name)[0].startswith("[") and len(keys) == 1 else ""
        count = f"{len(keys)} parameter{'s' if len(keys) > 1 else ''}"
        raise InputError(f"{signature(name)} takes {count}{hint}, and was given {len(arguments)}")
    placed: dict[str, str] = {}
    for key, argument in zip(keys, arguments, strict=True):
        if named := re.fullmatch(r"([A-Za-z][\w ]*?)\s*=\s*(.*)", argument, re.DOTALL):
            key, argument = named[1].lower(), named[2]
        if key not in keys or key in placed:
            raise InputError(f"{signature(name)} has {'only one' if key in placed else 'no'} parameter {key!r}")
        placed[key] = argument
    return tuple(placed[key] for key in keys)


def _counts(tree: _Written) -> Iterator[str]:
    """The arguments that must be natural numbers."""
    if tree.name in FAMILIES:
        pairs = zip(FAMILIES[tree.name].parameters, tree.arguments, strict=True)
        yield from (text for var, text in pairs if var.type is NAT)
    elif tree.name == "Power":
        yield tree.arguments[0]
    for part in tree.parts:
        yield from _counts(part)


def _scalar(text: str, symbols: dict[str, Var], role: str = "a parameter") -> Term:
    if found := _NO_NUMBER.search(text):
        raise InputError(f"{role} must be a finite number, not {found[0]}")
    if text.startswith("["):
        raise InputError(f"{role} must be a number or a symbol, not a list")
    term = parse_arithmetic(text, {name: var for name, var in symbols.items() if var.type is NAT})
    for var in term.variables:
        _symbol(var.name, var.type, symbols)
    return term


def _symbol(name: str, kind: Type, symbols: dict[str, Var]) -> Var:
    known = symbols.setdefault(name, Var(name, kind))
    if known.type is not kind:
        raise InputError(f"{name} cannot be both a {known.type} and a {kind}")
    return known


def _items(text: str, role: str) -> list[str] | None:
    if not (text.startswith("[") and text.endswith("]")):
        return None
    items = _split(text[1:-1], ",")
    items = items[:-1] if len(items) > 1 and not items[-1] else items
    if "" in items or text.count(",") >= MOST_ENTRIES:
        raise InputError(f"{role} must list from 1 to {MOST_ENTRIES:,} entries, with none left out")
    return items


def _is_name(text: str) -> bool:
    return text.isidentifier() and not _NO_NUMBER.search(text) and bool(parse_arithmetic(text).variables)


def _vector(text: str, size: int | str, symbols: dict[str, Var], role: str) -> Term:
    if items := _items(text, role):
        return ops.literal(len(items), 1)(*(_scalar(item, symbols, f"each entry of {role}") for item in items))
    if text == "0":
        return ops.zeros(size)
    if not _is_name(text):
        raise InputError(f"{role} must be a list in square brackets or one symbol, not {_shown(text)}")
    return _symbol(text, Matrix(size), symbols)


def _matrix(text: str, size: int | str, symbols: dict[str, Var], role: str) -> Term:
    if rows := _items(text, role):
        table = [_items(row, role) or [] for row in rows]
        if any(len(row) != len(rows) for row in table):
            raise InputError(f"{role} must be square: a list of rows, as in [[1, 0], [0, 1]]")
        return ops.literal(len(rows), len(rows))(
            *(_scalar(cell, symbols, f"each entry of {role}") for row in table for cell in row)
        )
    if found := _IDENTITY.fullmatch(text):
        unit = ops.identity(int(found["size"]) if (found["size"] or "").isdigit() else size)
        if found["scale"] and len(_split(found["scale"].lstrip("+-"), r"(?<![eE^*/])[-+]")) > 1:
            raise InputError(f"in {role}, put the factor of I in brackets")
        return _scalar(found["scale"], symbols, role) * unit if found["scale"] else unit
    if found := re.fullmatch(r"diag\s*\((.*)\)", text, re.DOTALL | re.IGNORECASE):
        return diagonal(_vector(found[1].strip(), size, symbols, role))
    if not _is_name(text):
        raise InputError(f"{role} must be a list of rows, one symbol, diag(...) or a multiple of I, not {_shown(text)}")
    return _symbol(text, Matrix(size, size), symbols)


def _size(tree: _Written) -> int | str:
    """The dimension that the arguments tell, if any does."""
    sizes = []
    for text in tree.arguments:
        inside = re.sub(r"(?is)^diag\s*\(\s*(.*?)\s*\)$", r"\1", text)
        if items := _items(inside, f"a list in {tree.name}"):
            sizes.append(len(items))
        elif (found := _IDENTITY.fullmatch(text)) and (found["size"] or "").isdigit():
            sizes.append(int(found["size"]))
    if len(set(sizes)) > 1:
        raise InputError(f"the parameters of {tree.name} have unequal dimensions: {sizes[0]} and {sizes[1]}")
    return sizes[0] if sizes else "d"


def _built(tree: _Written, symbols: dict[str, Var]) -> Distribution:
    if tree.parts:
        parts = [_built(part, symbols) for part in tree.parts]
        terms: list[Term] = [
            part.as_term() if isinstance(part, DiagonalNormal) else part
            for part in parts
            if not isinstance(part, Mixture)
        ]
        if len(terms) < len(parts):
            raise InputError("a mixture cannot be a part of a product, a power or another mixture")
        if tree.name == "Mixture":
            weights = (_scalar(text, symbols, "each weight of a mixture") for text in tree.arguments)
            return Mixture(tuple(zip(weights, terms, strict=True)))
        if tree.name == "Power":
            return ops.iid(terms[0], _scalar(tree.arguments[0], symbols, "the power of a distribution"))
        return reduce(lambda rest, factor: ops.product_measure(factor, rest), reversed(terms))
    roles = [f"the {meaning.strip('[]')} of {tree.name}" if meaning[-2:] != ".]" else f"the parameter of {tree.name}"
             for meaning in meanings(tree.name)]  # fmt: skip
    texts = tree.arguments
    if tree.name == "PointMass":
        return ops.dirac(_scalar(texts[0], symbols, roles[0]))
    files = tuple(_file(found) for text in texts if (found := _ARRAY.fullmatch(text)))
    if tree.name == "DiagonalNormal":
        mean, sd = (_entries(text, _size(tree), symbols, role) for text, role in zip(texts, roles, strict=True))
        return DiagonalNormal(mean, sd, files)
    if tree.name == "IsotropicNormal":
        mean = _entries(texts[0], _size(tree), symbols, roles[0])
        return DiagonalNormal(mean, _scalar(texts[1], symbols, roles[1]), files)
    family = FAMILIES[tree.name]
    size = _size(tree) if any(isinstance(var.type, MatrixType) for var in family.parameters) else "d"
    arguments = []
    for var, text, role in zip(family.parameters, texts, roles, strict=True):
        if not isinstance(var.type, MatrixType):
            arguments.append(_scalar(text, symbols, role))
        else:
            is_square = family is MultivariateNormal and bool(arguments)
            arguments.append((_matrix if is_square else _vector)(text, size, symbols, role))
    return family(*arguments)


def _file(array: re.Match[str]) -> Path:
    return Path(os.path.expanduser(array["file"]))  # the shell leaves a ~ between quotes alone


def _entries(text: str, size: int | str, symbols: dict[str, Var], role: str) -> Entries:
    if found := _ARRAY.fullmatch(text):
        return load(_file(found), found["key"])
    if _OTHER_FILE.fullmatch(text):
        raise InputError(f"{role} can be read only from a .npy or .npz file, not {_shown(text)}; use numpy.save")
    if text.startswith("[") or _is_name(text):
        return _vector(text, size, symbols, role)
    return _scalar(text, symbols, role)
