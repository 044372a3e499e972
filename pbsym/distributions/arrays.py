"""A normal distribution with independent coordinates, whose means and deviations may be NumPy arrays."""

from __future__ import annotations

import math
import operator
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import repeat
from pathlib import Path
from tokenize import TokenError
from typing import Any

from flint import arb

from pbsym.distributions.families import MultivariateNormal, squares
from pbsym.distributions.validation import require_finite, require_positive
from pbsym.errors import InputError, TermError
from pbsym.kernel.enclosure import precision
from pbsym.kernel.rational import whole_exponent
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.numerics import decide
from pbsym.numerics.certified import value_at
from pbsym.terms import MatrixType, Term, Var, as_term, ops
from pbsym.terms.vocabulary import diagonal

Entries = Any  # a NumPy array, a vector as a term, or one term for every coordinate
CHUNK = 20_000  # coordinates held as balls at one time
MOST_WEIGHTS = 200_000_000
MOST_WRITTEN = 100_000


class DiagonalNormal:
    """Independent normal coordinates. A number stands for every coordinate, and a float for exactly its own value.

    Arrays of any shape are read flat.
    """

    def __init__(self, mean: Any, sd: Any, files: tuple[Path, ...] = ()) -> None:
        self.mean, self.sd, self.files = _entries(mean, "mean"), _entries(sd, "sd"), files
        shapes = [shape for shape in map(_shape, (self.mean, self.sd)) if shape]
        if len(set(shapes)) > 1:
            raise InputError(
                f"the mean and sd of DiagonalNormal have unequal dimensions: {_by(shapes[0])} and {_by(shapes[1])}"
            )
        self.shape = shapes[0] if shapes else None
        if not isinstance(self.sd, Term) and not (self.sd > 0).all():
            place = int((self.sd.ravel() <= 0).argmax())
            raise InputError(
                f"each sd of DiagonalNormal must be positive, and entry {place} is {self.sd.ravel()[place]}"
            )
        if isinstance(self.sd, Term):
            require_positive(self.sd, "each sd of DiagonalNormal")
        if isinstance(self.mean, Term):
            require_finite(self.mean, "each mean of DiagonalNormal")

    @property
    def has_arrays(self) -> bool:
        return not (isinstance(self.mean, Term) and isinstance(self.sd, Term))

    def as_term(self, size: int | str = "d") -> Term:
        """The distribution as a MultivariateNormal, of the given size if its own parameters have none."""
        if self.has_arrays:
            raise InputError("a DiagonalNormal of arrays cannot be a factor of a product or a power")
        size, mean = self.shape[0] if self.shape else size, self.mean
        if not isinstance(mean.type, MatrixType):
            if getattr(mean, "value", None) != 0 and not (isinstance(size, int) and size <= MOST_WRITTEN):
                raise InputError(f"to repeat the mean {mean}, the dimension must be known; give a list, a symbol or 0")
            mean = ops.zeros(size) if getattr(mean, "value", None) == 0 else ops.literal(size, 1)(*[mean] * int(size))
        is_vector = isinstance(self.sd.type, MatrixType)
        return MultivariateNormal(mean, diagonal(squares(self.sd)) if is_vector else self.sd**2 * ops.identity(size))

    def require_numbers(self) -> None:
        """Raise `InputError` unless each parameter is an array or one number, as a sum beside arrays needs."""
        for part in (self.mean, self.sd):
            if isinstance(part, Term) and (part.variables or isinstance(part.type, MatrixType)):
                raise InputError(f"beside an array, a parameter must be an array or one number, not {part}")

    def __repr__(self) -> str:
        shown = (part if isinstance(part, Term) else f"{part.size:,} values" for part in (self.mean, self.sd))
        return "DiagonalNormal(mean = {}, sd = {})".format(*shown)


def _by(shape: Iterable[object]) -> str:
    return " × ".join(map(str, shape))


def _shape(entries: Entries) -> tuple[Any, ...] | None:
    if not isinstance(entries, Term):
        return tuple(entries.shape)
    return (entries.type.rows.value,) if isinstance(entries.type, MatrixType) else None


def _entries(given: Any, role: str) -> Entries:
    if isinstance(given, Term | int | Fraction | str) and not isinstance(given, bool):
        return parse_arithmetic(given) if isinstance(given, str) else as_term(given)
    array = checked_array(given, f"the {role} of DiagonalNormal")
    try:
        return array if array.ndim else as_term(Fraction(array.item()))
    except TermError as error:
        raise InputError(f"the {role} of DiagonalNormal: {error}") from None


def checked_array(given: Any, name: str) -> Any:
    """The value as an array of finite numbers, not empty."""
    try:
        array = require_numpy().asarray(given)
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{name} is no array of numbers: {error}") from None
    if array.dtype.kind not in "fiu" or array.dtype.itemsize > 8:
        raise InputError(f"{name} must hold integers or floats of at most 64 bits, not {array.dtype}")
    if not array.size:
        raise InputError(f"{name} is empty")
    if not (finite := require_numpy().isfinite(array.ravel())).all():
        place = int(finite.argmin())
        raise InputError(f"{name} must be finite, and entry {place} is {array.ravel()[place]}")
    return array


def require_numpy() -> Any:
    try:
        import numpy
    except ImportError:
        raise InputError("arrays need NumPy: pip install numpy") from None
    return numpy


def load(path: Path, key: str | None = None) -> Any:
    """One array of a .npy or .npz file. Pickled objects are refused, never loaded."""
    numpy = require_numpy()
    if path.exists() and not path.is_file():
        raise InputError(f"cannot read {path}: it is not a regular file")
    try:
        with path.open("rb") as file:
            # `is_zipfile` looks for a mark near the end, which the data of a plain array may hold by chance
            if file.read(6) == numpy.lib.format.MAGIC_PREFIX or not zipfile.is_zipfile(file):
                if key is not None:
                    raise InputError(f"{path} is no .npz archive, so it has no array named {key!r}")
                file.seek(0)
                return _array(numpy, file)
            with zipfile.ZipFile(file) as archive:
                names = [name.removesuffix(".npy") for name in archive.namelist()]
                if key not in names and (key is not None or len(names) != 1):
                    wanted = f"has no array {key!r}" if key else f"needs the name of one array, as in {path}:NAME"
                    raise InputError(f"{path} {wanted}; it holds {', '.join(names[:20]) or 'none'}")
                with archive.open(archive.namelist()[names.index(key) if key else 0]) as member:
                    return _array(numpy, member)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except MemoryError:
        raise InputError(f"{path} does not fit in memory") from None
    except (
        ValueError,
        EOFError,
        TypeError,
        SyntaxError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        TokenError,  # NumPy lets it through from a damaged header
    ) as error:
        raise InputError(f"{path} is no NumPy array of numbers: {error}") from None


def _array(numpy: Any, file: Any) -> Any:
    layout = numpy.lib.format
    is_old = layout.read_magic(file) == (1, 0)
    shape, _, dtype = (layout.read_array_header_1_0 if is_old else layout.read_array_header_2_0)(file)
    if dtype.hasobject:
        raise ValueError("it holds pickled objects, which are never loaded")
    if math.prod(shape) > MOST_WEIGHTS or dtype.itemsize > 16:
        raise ValueError(f"an array may have at most {MOST_WEIGHTS:,} entries, each one number")
    file.seek(0)
    return layout.read_array(file, allow_pickle=False)


def same(one: Entries, other: Entries) -> bool:
    """Whether they are exactly equal at every coordinate."""
    if not isinstance(one, Term) and not isinstance(other, Term):
        return one.shape == other.shape and all(
            one.ravel()[start : start + CHUNK].tolist() == other.ravel()[start : start + CHUNK].tolist()
            for start in range(0, one.size, CHUNK)
        )
    ends = [
        [part] if isinstance(part, Term) else [as_term(Fraction(end.item())) for end in (part.min(), part.max())]
        for part in (one, other)
    ]
    return all(first.key == second.key or decide(first.eq(second)) for first in ends[0] for second in ends[1])


_ARITHMETIC: dict[Any, Any] = {
    ops.add: operator.add,
    ops.sub: operator.sub,
    ops.mul: operator.mul,
    ops.div: operator.truediv,
    ops.exp: arb.exp,
    ops.log: arb.log,
}


def total(summand: Term, entries: Mapping[Var, Entries], count: int, bits: int) -> Any:
    """A ball around the sum of a formula over the coordinates, which are flat arrays or closed terms."""

    def values(term: Term, chunk: dict[Term, Any]) -> Any:
        """A list of balls, or one that serves every coordinate."""
        if term in chunk:
            return chunk[term]
        if not any(isinstance(chunk[var], list) for var in term.variables):
            return arb(value_at(term, {var: chunk[var] for var in term.variables}, bits))
        parts = [values(part, chunk) for part in term.args]
        if whole_exponent(term) == 2:
            return list(map(operator.mul, parts[0], parts[0]))
        columns = (part if isinstance(part, list) else repeat(part) for part in parts)
        return chunk.setdefault(term, list(map(_ARITHMETIC[term.op], *columns)))

    def summed(term: Term, chunk: dict[Term, Any], size: int) -> Any:
        if term.op is ops.add or term.op is ops.sub:
            return _ARITHMETIC[term.op](*(summed(part, chunk, size) for part in term.args))
        if term.op is ops.mul and not term.args[0].variables:
            return values(term.args[0], chunk) * summed(term.args[1], chunk, size)
        if term.op is ops.log and isinstance(factors := values(term.args[0], chunk), list):
            return math.prod(factors, start=arb(1)).log()  # one logarithm for the chunk
        found = values(term, chunk)
        return sum(found) if isinstance(found, list) else size * found

    with precision(bits):
        fixed = {var: arb(value_at(given, {}, bits)) for var, given in entries.items() if isinstance(given, Term)}
        flat = {var: given.ravel() for var, given in entries.items() if var not in fixed}
        result = arb(0)
        for start in range(0, count, CHUNK if flat else count):
            balls = {var: list(map(arb, array[start : start + CHUNK].tolist())) for var, array in flat.items()}
            result += summed(summand, {**fixed, **balls}, min(CHUNK, count - start) if flat else count)
        return result
