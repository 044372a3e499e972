"""`read_layers`: the means and spreads of a Gaussian posterior, from a .npz or .safetensors file."""

import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pbsym.distributions.arrays import checked_array, load, require_numpy
from pbsym.errors import InputError
from pbsym.terms import Term, Var, ops

STORED = Var("stored")
# How σ follows from the stored number, and the words in a tensor's name that say so. The longer words come first.
SPREADS: Mapping[str, tuple[Term, str]] = {
    "log-variance": (ops.exp(STORED / 2), "log_?(?:sigma_?(?:2|sq|squared)|var(?:iance)?)"),
    "log-sigma": (ops.exp(STORED), "log_?(?:sigma|std|sd|scale)"),
    "rho": (ops.log(1 + ops.exp(STORED)), "rho"),
    "sigma": (STORED, "sigma|std|stddev|sd|scale"),
}
_ROLES = {**{name: words for name, (_, words) in SPREADS.items()}, "mean": "mu|mean|loc"}
_MARK = re.compile(rf"(?<![^._/-])(?:{'|'.join(f'({words})' for words in _ROLES.values())})(?![^._/-])", re.IGNORECASE)
_DTYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}


@dataclass(frozen=True)
class Layer:
    names: tuple[str, str]  # of its two tensors
    mean: Any
    stored: Any
    spread: str  # a key of SPREADS
    prior_mean: Any | None


def read_layers(
    path: Path, prior: Path | None, spread: str | None, ignore: Sequence[str]
) -> tuple[list[Layer], list[str]]:
    """The layers, and the names that `ignore` matched. Every other tensor is one of a mean and its spread."""
    if spread is not None and spread not in SPREADS:
        raise InputError(f"the spread must be one of {', '.join(SPREADS)}, not {spread}")
    tensors = read_tensors(path)
    ignored = [name for name in tensors if any(fnmatchcase(name, pattern) for pattern in ignore)]
    groups: dict[str, list[tuple[str, str]]] = {}
    for name in sorted(tensors.keys() - set(ignored)):
        stem, role = _parsed(name)
        groups.setdefault(stem, []).append((role, name))
    if not groups:
        raise InputError(f"{path} holds no weights")
    priors, layers = read_tensors(prior) if prior else None, []
    for stem, group in groups.items():
        means, spreads = ([entry for entry in group if entry[0] in roles] for roles in (("mean",), SPREADS))
        if not len(means) == len(spreads) == len(group) - 1 == 1:
            raise InputError(
                f"{path}: {' and '.join(name for _, name in group)} must be one mean and one spread, named as in "
                "fc.weight_mu and fc.weight_rho. A trained weight with no spread has infinite KL; --ignore is for one "
                "that was fixed before the sample"
            )
        names, kind = (means[0][1], spreads[0][1]), spread or spreads[0][0]
        arrays = {f"{path}:{name}": tensors[name] for name in names}
        if priors is not None:
            found = [name for name in priors if _parsed(name) in ((stem, "mean"), (stem, ""))]
            if len(found) != 1:
                raise InputError(f"{prior} must hold one mean for {names[0]}, and holds {len(found)}")
            arrays[f"the prior's {found[0]}"] = priors[found[0]]
        mean, stored, *rest = (checked_array(require_numpy().atleast_1d(one), name) for name, one in arrays.items())
        if any(one.shape != mean.shape for one in (stored, *rest)):
            raise InputError(
                "the shapes differ: " + ", ".join(f"{name} is {one.shape}" for name, one in arrays.items())
            )
        if kind == "sigma" and not (stored > 0).all():
            raise InputError(f"{path}:{names[1]} is read as σ, but holds {stored.min()}; say what it is with --spread")
        layers.append(Layer(names, mean, stored, kind, rest[0] if rest else None))
    return layers, ignored


def _parsed(name: str) -> tuple[str, str]:
    """The name without its last word for a mean or a spread, and which that is; "" if it has none."""
    if not (marks := list(_MARK.finditer(name))):
        return ".".join(re.findall("[^._/-]+", name)), ""
    rest = name[: marks[-1].start()] + name[marks[-1].end() :]
    return ".".join(re.findall("[^._/-]+", rest)), [*_ROLES][(marks[-1].lastindex or 0) - 1]


def read_tensors(path: Path) -> dict[str, Any]:
    if path.suffix.lower() not in (".npz", ".safetensors"):
        raise InputError(
            f"{path} is no .npz or .safetensors file. A pickle, as torch.save writes, is never loaded: "
            "use safetensors.torch.save_file(model.state_dict(), ...)"
        )
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    try:
        if path.suffix.lower() == ".safetensors":
            return _safetensors(path)
        with zipfile.ZipFile(path) as archive:
            return {name.removesuffix(".npy"): load(path, name.removesuffix(".npy")) for name in archive.namelist()}
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read {path}: {error}") from None


def _safetensors(path: Path) -> dict[str, Any]:
    numpy = require_numpy()
    try:
        import safetensors
    except ImportError:
        raise InputError(f"{path} needs safetensors: pip install safetensors") from None

    def array(tensor: Any) -> Any:
        """NumPy has no bfloat16, which is the upper half of a float32. Other types can only be ignored."""
        if tensor["dtype"] not in _DTYPES:
            return numpy.array(tensor["dtype"])
        values = numpy.frombuffer(tensor["data"], _DTYPES[tensor["dtype"]]).reshape(tensor["shape"])
        return (values.astype(numpy.uint32) << 16).view(numpy.float32) if tensor["dtype"] == "BF16" else values

    try:
        return {name: array(tensor) for name, tensor in safetensors.deserialize(path.read_bytes())}  # type: ignore[no-untyped-call, unused-ignore]
    except safetensors.SafetensorError as error:
        raise InputError(f"cannot read {path}: {error}") from None
