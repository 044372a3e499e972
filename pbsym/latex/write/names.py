"""From the name of a variable to its symbol, and the table that swaps symbols."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from pbsym.errors import InputError
from pbsym.latex.write.characters import FONTS, escape
from pbsym.latex.write.markup import atoms
from pbsym.latex.write.unicode import unicode
from pbsym.symbols import ABBREVIATIONS, ACCENTS, LETTERS

OPERATORS = {
    "E": r"\mathbb{E}", "Pr": r"\Pr", "KL": r"\mathrm{KL}", "kl": r"\mathrm{kl}", "Var": r"\operatorname{Var}",
    "Cov": r"\operatorname{Cov}", "log": r"\log", "ln": r"\ln", "exp": r"\exp", "tr": r"\operatorname{tr}",
}  # fmt: skip
_TYPED = {character: command for command, character in LETTERS.items()}
_TYPED_ACCENTS = {mark: command for command, mark in reversed(ACCENTS.items())}


@cache
def symbol(name: str) -> str:
    r"""The LaTeX for a name. `lam`, `λ` and `\lambda` are one symbol; a name that is no symbol is set as text."""
    return well_formed_symbol(name) or rf"\text{{{escape(name)}}}"


def well_formed_symbol(name: str) -> str | None:
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    if letter := _letter(stem):
        return letter + primes
    if (parts := re.fullmatch(r"([^\W\d_]+)(?:(\d+)|_([^\W_]+))", stem)) and (base := _letter(parts[1])):
        if parts[3] in ("hat", "bar", "tilde"):
            return rf"\{parts[3]}{{{base}}}{primes}"
        index = parts[2] or (parts[3] if parts[3].isdigit() else _letter(parts[3]))
        if index and index.isascii() and not (parts[3] and base.startswith(r"\mathrm")):
            return f"{base}_{{{index}}}{primes}"
    return _canonical(name) if name.strip() and _is_symbol(name) else None


def _letter(stem: str) -> str | None:
    decomposed = unicodedata.normalize("NFD", stem)
    if len(decomposed) == 2 and decomposed[1] in _TYPED_ACCENTS and (base := _letter(decomposed[0])):
        return f"{_TYPED_ACCENTS[decomposed[1]]}{{{base}}}"
    if "\\" + stem in LETTERS:
        return "\\" + stem
    if re.fullmatch("[A-Za-z]+", stem) and stem not in ABBREVIATIONS:
        return stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    return ABBREVIATIONS.get(stem) or _TYPED.get(stem)


def _is_symbol(source: str, inner: bool = False) -> bool:
    """Whether it is one letter with accents, fonts and scripts: LaTeX that can do nothing but print."""
    parts = [atom for atom in atoms(source) if atom.head != " "]
    depths = [source[:end].count("{") - source[:end].count("}") for end in range(len(source) + 1)]
    heads = "".join(atom.head if atom.head in ("^", "_", "'") else "x" for atom in parts)
    shape = r"(x(_?'*\^?|['^]+_))+" if inner else r"x(_?'*\^?|'*\^?_)"
    if min(depths) < 0 or depths[-1] or not re.fullmatch(shape, heads) or "^^" in heads or "^'" in heads:
        return False
    for atom in parts:
        if atom.head in ACCENTS or atom.head in FONTS or atom.head in ("^", "_", "{", r"\text"):
            if not _is_symbol(atom.arguments[0], True):
                return False
        elif not (atom.head in LETTERS or re.fullmatch("[A-Za-z']", atom.head)):
            if not (inner and (atom.head in "0123456789*+-,()" or atom.head in (r"\star", r"\max", r"\min"))):
                return False
    return True


def _canonical(source: str) -> str:
    r"""The symbol with every argument in braces, so that `\hat R` and `\hat{R}` compare equal."""
    pieces = (atom.head.strip("{") + "".join(f"{{{part}}}" for part in atom.arguments) for atom in atoms(source))
    return "".join(piece for piece in pieces if piece != " ")


@dataclass
class Symbols:
    """Swaps symbols as they are written, and remembers them, so that a clash can be refused."""

    swaps: Mapping[str, str] = field(default_factory=dict)
    used: dict[str, str] = field(default_factory=dict)

    def __call__(self, written: str) -> str:
        stem = written.rstrip("'")
        self.used[written] = attach(self._swapped(stem), written[len(stem) :])
        return self.used[written]

    def _swapped(self, stem: str) -> str:
        r"""The symbol after the swaps. P_1 and \hat{P} follow P, unless they are swapped themselves."""
        parts = atoms(stem)
        if stem in self.swaps or not parts:
            return self.swaps.get(stem, stem)
        if len(parts) > 1:
            return attach(self._swapped(stem[: parts[0].end]), stem[parts[0].end :])
        return f"{parts[0].head}{{{self._swapped(parts[0].arguments[0])}}}" if parts[0].head in ACCENTS else stem

    def in_template(self, template: str) -> str:
        """Swap the symbols of a definition's notation, leaving its `<parameters>`."""
        result = ""
        for atom in atoms(re.sub(r"<[^<>\s]+>", lambda match: rf"\text{{{match[0]}}}", template)):
            piece = atom.head.strip("{") + "".join(f"{{{part}}}" for part in atom.arguments)
            piece = re.sub(r"\\text\{(<[^<>\s]+>)\}", r"\1", atom.head if atom.head == r"\{" else piece)
            if atom.head in ("^", "_"):
                inner = piece[2:-1]
                result = attach(result, f"{atom.head}{{{self.swaps.get(inner, inner)}}}")
            else:
                is_symbol = piece in OPERATORS.values() or "<" not in piece and _is_symbol(piece)
                result = juxtapose(result, self(piece) if is_symbol else piece)
        return result

    def refuse_clash(self) -> None:
        meanings: dict[str, str] = {}
        for written, swapped in self.used.items():
            if (other := meanings.setdefault(swapped, written)) != written:
                raise InputError(
                    f"the notation clashes: {unicode(other)} and {unicode(written)} would both be written "
                    f"{unicode(swapped)}; give one of them another symbol"
                )


def attach(base: str, scripts: str) -> str:
    """Brace a base that already ends in such a script, which TeX would refuse."""
    last = []
    for atom in reversed(atoms(base)):
        if atom.head not in ("^", "_", "'"):
            break
        last.append(atom.head)
    added = {"^" if atom.head == "'" else atom.head for atom in atoms(scripts)}
    return f"{{{base}}}{scripts}" if added & set(last) or "^" in added and "'" in last[1:] else base + scripts


def juxtapose(left: str, right: str) -> str:
    """A command must not run into the letter after it."""
    return left + " " + right if right[:1].isalpha() and re.search(r"\\[A-Za-z]+$", left) else left + right
