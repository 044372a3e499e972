"""`plot_parts` and `plot_comparison`: pictures of a bound's parts, and of several bounds, as one input varies."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from pbsym.bounds import Comparison, Evaluation
from pbsym.bounds.evaluation import split, value
from pbsym.bounds.inputs import conditions
from pbsym.errors import InputError
from pbsym.latex.infix_parser import number
from pbsym.latex.write import text
from pbsym.numerics import certify, decide
from pbsym.render.worked_example import part_labels
from pbsym.terms import Var

PLOT_FORMATS = ("png", "pdf", "svg")
AXES = {"n": "sample size n", "lam": "λ", "delta": "δ", "kl": "KL(Q ‖ P)"}
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")  # told apart with any colour vision
_DASHES = ("-", "--", "-", "-.", ":", "--")
_POINTS, _BITS, _LARGEST = 80, 512, 1e100


def plot_parts(found: Evaluation, against: str = "n", format: str = "png") -> bytes:
    """The four parts, stacked, with the other inputs held."""
    var, here = _axis(found, against)
    points = [(x, point) for x in _sweep(against, here) if (point := _moved(found, var, x))]
    layers = zip(*([float(part) for part in split(found.statement, point, _BITS)] for _, point in points), strict=True)
    picture = io.BytesIO()
    with _figure(found, var, picture, format) as axes:
        labels = part_labels(found).values()
        axes.stackplot([x for x, _ in points], *layers, labels=labels, colors=_COLOURS, alpha=0.85, edgecolor="white")
        height = min(float(found.upper), _LARGEST)
        axes.plot(here, height, "o", color="black", label=f"this input: {_rounded_up(found)}", clip_on=False)
        is_fixed = against == "lam" and "lam" not in found.statement.tunable
        axes.figure.suptitle(
            found.statement.derivation.title + (" (λ must be fixed before seeing the data)" if is_fixed else "")
        )
        axes.set_ylim(top=min(axes.get_ylim()[1], 3 * abs(height) or 1))
    return picture.getvalue()


def plot_comparison(comparison: Comparison, against: str = "n", format: str = "png") -> bytes:
    """Plot one curve for each bound. Each keeps the λ that it has in the table."""
    shown = [entry.evaluation for entry in comparison.entries]
    candidates = [found for found in shown if against in found.statement.inputs] or shown
    example = min(candidates, key=lambda found: len(found.inputs))
    var, here = _axis(example, against)
    picture = io.BytesIO()
    with _figure(example, var, picture, format) as axes:
        for found, colour, dash in zip(shown, _COLOURS, _DASHES, strict=False):
            points = [(x, point) for x in _sweep(against, here) if (point := _moved(found, var, x))]
            heights = [float(value(found.statement, point, _BITS)) for _, point in points]
            lam = found.inputs.get(Var("lam")) if against != "lam" else None
            label = found.statement.name + (f" (λ = {certify(lam, digits=4).value})" if lam else "")
            axes.plot([x for x, _ in points], heights, dash, color=colour, label=label, linewidth=1.8)
        axes.axvline(here, color="grey", linewidth=0.8)
        axes.figure.suptitle("The bounds compared")
        axes.set_ylim(0, min(axes.get_ylim()[1], 2 * max(min(float(found.upper), 1) for found in shown)))
    return picture.getvalue()


def _rounded_up(found: Evaluation) -> str:
    return certify(number(found.upper), digits=4).upper


def _axis(found: Evaluation, against: str) -> tuple[Var, float]:
    if against not in AXES or against not in found.statement.inputs:
        choices = ", ".join(name for name in AXES if name in found.statement.inputs)
        raise InputError(f"cannot plot the {found.statement.name} bound against {against}; choose from {choices}")
    var = found.statement.inputs[against]
    here = float(certify(found.inputs[var]).value)
    if not (1 / _LARGEST < here < _LARGEST or against == "kl" and here < _LARGEST):
        raise InputError(f"cannot plot against {against}: an axis reaches only from 1e-100 to 1e100")
    return var, here


def _sweep(against: str, here: float) -> list[float]:
    if against == "kl":
        return [max(4 * here, 10) * step / _POINTS for step in range(_POINTS + 1)]
    low, high = {"n": (here / 10, here * 100), "lam": (here / 30, here * 10), "delta": (here / 1e6, max(here, 0.9))}[
        against
    ]
    points = [math.exp(math.log(low) + math.log(high / low) * step / _POINTS) for step in range(_POINTS + 1)]
    return sorted({float(round(x)) if against == "n" else x for x in (*points, here)})


def _moved(found: Evaluation, var: Var, x: float) -> dict[Var, Any] | None:
    """The inputs with one changed, if they still meet the hypotheses."""
    point = {**found.point(_BITS), var: Fraction(x)} if var in found.inputs else found.point(_BITS)
    claims = (claim for claim, _ in conditions(found.statement) if var in claim.variables)
    return point if all(decide(claim, point) for claim in claims) else None


@contextmanager
def _figure(found: Evaluation, var: Var, picture: io.BytesIO, format: str) -> Iterator[Any]:
    if format not in PLOT_FORMATS:
        raise InputError(f"a plot is written as {', '.join(PLOT_FORMATS)}; give its file one of these endings")
    try:
        import matplotlib
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError("plots need matplotlib: pip install 'pbsym[plots]'") from None
    figure = Figure(figsize=(7.5, 4.2), dpi=130, layout="constrained")
    axes = figure.add_subplot()
    axes.set_xscale("linear" if var.name == "kl" else "log")
    axes.margins(x=0)
    yield axes
    if found.statement.loss_range:
        largest = float(certify(found.statement.loss_range[1], found.inputs).value)
        if largest < axes.get_ylim()[1]:
            axes.axhline(largest, color="black", linestyle=":", linewidth=1, label="vacuous above")
    names = {other: other.name.upper() if other.name == "kl" else text(other) for other in found.inputs}
    held = [
        f"{names[other]} = {certify(term, digits=4).value}" for other, term in found.inputs.items() if other is not var
    ]
    axes.set_title(",  ".join(held), fontsize=10, color="dimgrey", parse_math=False)
    axes.set(xlabel=AXES[var.name], ylabel="bound on the true risk")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, reverse=True)
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format)
    with matplotlib.rc_context({"svg.hashsalt": "pbsym"}):  # so that two runs give the same file
        figure.savefig(picture, format=format, metadata=undated)
