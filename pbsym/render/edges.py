"""The corners of a formula, and the audit of an implementation, as documents and as JSON."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil
from typing import Any

from pbsym.bounds.statements import RISK
from pbsym.edges import Audit, Corner, Edges, Finding, Subject
from pbsym.edges.auditing import KINDS
from pbsym.edges.corners import format_number
from pbsym.edges.floats import TRUE_RISK
from pbsym.edges.scalarise import scalarise
from pbsym.edges.series import ERROR
from pbsym.edges.survey import NOTABLE, Rounding
from pbsym.latex.write import latex
from pbsym.latex.write.logic import pair_ranges
from pbsym.render.article import (
    Article,
    Block,
    Bullets,
    Code,
    Display,
    Listing,
    Paragraph,
    SectionTitle,
    Table,
    Words,
    join_words,
)
from pbsym.terms import MatrixType, Term
from pbsym.terms.vocabulary import binary_kl

SHOWN = 3  # findings of each kind
_ENTRIES_SHOWN = 10  # of an array; JSON has them all
_ROWS_A_PAGE = 38  # a LaTeX table does not break
_TITLES = {
    "too small": "Too small (unsafe)", "nan": "Not a number", "raises": "Raises an exception", "hangs": "Hangs",
    "too large": "Too large",
}  # fmt: skip


def _short(value: str | float, digits: int) -> str:
    names = {"inf": "∞", "-inf": "−∞", "nan": "NaN", "undefined": "undefined", "unknown": "not found"}
    if str(value) in names:
        return names[str(value)]
    mantissa, _, exponent = str(value).partition("e")
    if len(exponent) > 6:
        return f"{'-' if mantissa.startswith('-') else ''}10^({_short(f'{Decimal(exponent):.3e}', 4)})"
    if exponent and abs(int(exponent)) > 290:
        return f"{float(mantissa):.{digits}g}e{int(exponent)}"
    return f"{float(Decimal(value)):.{digits}g}".replace("e+", "e").replace("e-0", "e-").replace("e0", "e")


def _float_cells(rounding: Rounding) -> tuple[Words, Words]:
    if rounding.value is None:
        return ("no such float",), ()
    return (_short(rounding.value, 10 if rounding.format == "float64" else 7),), (str(rounding.lost or ""),)


def _row(corner: Corner) -> tuple[Words, ...]:
    cells = [cell for rounding in corner.floats for cell in _float_cells(rounding)]
    return (
        (corner.label,),
        (_short(corner.value, 10),),
        *(cells or [("(limit)",) if corner.is_limit else (), (), (), ()]),
    )


def _statement(subject: Subject) -> Iterator[Block]:
    if subject.inverted:
        yield Paragraph(
            (
                "The bound, which floats find by bisection, is the largest ",
                TRUE_RISK,
                " for which ",
                binary_kl(RISK, TRUE_RISK),
                " is at most",
            )
        )
    else:
        yield Paragraph(("The formula is",))
    has_matrices = any(isinstance(part.type, MatrixType) for part in subject.formula.walk())
    yield Display(
        scalarise(subject.formula) if has_matrices else subject.formula, end="," if subject.conditions else "."
    )
    if subject.conditions:
        yield Paragraph(
            ("where ", *join_words([(claim,) for claim in pair_ranges(list(subject.conditions))]), "."), new=False
        )


def edges_document(found: Edges, check: Audit | None = None) -> Article:
    usual = ", ".join(f"{var} = {format_number(value)}" for var, value in found.usual.items())
    header = ("corner", "true value", "float64", "lost", "float32", "lost")
    rows = tuple(map(_row, found.corners))
    size = ceil(len(rows) / ceil(len(rows) / _ROWS_A_PAGE))
    blocks: list[Block] = [
        *_statement(found.subject),
        Paragraph(
            ((f"Each row changes the usual point, {usual}. " if usual else "") + "Lost digits are out of 16 and 7.",)
        ),
        *(Table(tuple((title,) for title in header), rows[at : at + size]) for at in range(0, len(rows), size)),
    ]
    causes: dict[tuple[Term | None, str], list[tuple[Corner, Rounding]]] = {}
    cured: list[tuple[Corner, Rounding]] = []
    for corner in found.corners:
        for rounding in (rounding for rounding in corner.floats if rounding.lost >= NOTABLE):
            causes.setdefault((rounding.culprit, rounding.cause), []).append((corner, rounding))
            cured += [(corner, rounding)] if rounding.cure else []
    unknown = [corner.label for corner in found.corners if corner.value == "unknown" and not corner.is_limit]
    if causes:
        blocks += [
            SectionTitle("Where the digits go"),
            Bullets(tuple((*_cause(*key), _places(at)) for key, at in causes.items())),
        ]
    elif not unknown:
        blocks.append(Paragraph((f"No corner loses {NOTABLE} digits or more.",)))
    if unknown:
        where = "; ".join(unknown)
        blocks.append(Paragraph((f"Floats were not judged where the true value was not found: {where}.",)))
    blocks += _cure_blocks(found, cured, check)
    return Article(f"Edges of {found.subject.name}", tuple(blocks))


def _cause(culprit: Term | None, cause: str) -> Words:
    if cause == "out of range":
        return ("The true value is out of the format's range",)
    return f"{cause.capitalize()} in ", culprit or ""


def _places(places: list[tuple[Corner, Rounding]]) -> str:
    formats: dict[str, list[str]] = {}
    for corner, rounding in places:
        formats.setdefault(corner.label, []).append(rounding.format)
    labels = (f"{label} ({names[0]})" if len(names) == 1 else label for label, names in formats.items())
    return f", at {'; '.join(labels)}."


def _cure_blocks(found: Edges, places: list[tuple[Corner, Rounding]], check: Audit | None) -> Iterator[Block]:
    if found.cure is None:
        return
    yield SectionTitle("Rewrites, each proved equal")
    exact: list[Words] = [("Write ", after, " for ", before, ".") for before, after, _ in found.cure.steps]
    error = f", which is certified to be within a relative {float(ERROR):.2g}."
    cut: list[Words] = [
        ("Where ", one.switch.after.args[0], ", take the series of ", one.equal.before, error)
        for one in found.cure.series
    ]
    yield Bullets(tuple(dict.fromkeys((*exact, *cut))))
    left = max(rounding.cure.lost for _, rounding in places if rounding.cure)
    yield Paragraph((f"That leaves {left or 'no'} digit{'' if left == 1 else 's'} lost", _places(places)))
    if found.source:
        yield SectionTitle("As a function")
        yield Listing(found.source)
    if check and check.passed:
        yield Paragraph((f"It passes the audit at all {check.tried} inputs.",))
    elif check:
        first, share = check.findings[0], f"{len(check.findings)} of {check.tried}"
        yield Paragraph((f"It still fails the audit at {share} inputs: ", Code(_call(first)), _outcome(first)))


def _subject_record(subject: Subject) -> dict[str, Any]:
    conditions = [latex(claim) for claim in subject.conditions]
    return {
        "name": subject.name,
        "formula": latex(subject.formula),
        "inverted": subject.inverted,
        "conditions": conditions,
    }


def _rounding_record(rounding: Rounding) -> dict[str, Any]:
    cure = rounding.cure and {
        "steps": [{"before": latex(before), "after": latex(after)} for before, after, _ in rounding.cure.steps],
        "formula": latex(rounding.cure.formula),
        "digits_lost": rounding.cure.lost,
    }
    held = rounding.value is not None
    return {
        "value": repr(rounding.value) if held else None,
        "digits_lost": rounding.lost if held else None,
        "operation": latex(rounding.culprit) if rounding.culprit and rounding.cause else None,
        "cause": rounding.cause or None,
        "rewrite": cure,
    }


def edges_record(found: Edges, check: Audit | None = None) -> dict[str, Any]:
    def record(corner: Corner) -> dict[str, Any]:
        floats = {rounding.format: _rounding_record(rounding) for rounding in corner.floats}
        inputs = {name: _exact(corner.inputs[var]) for name, var in found.subject.inputs.items()}
        head = {"corner": corner.label, "inputs": inputs, "value": corner.value, "limit": corner.is_limit}
        return {**head, "bits": corner.bits or None, "float64": None, "float32": None, **floats}

    cure = found.cure and {
        "formula": latex(found.cure.formula),
        "numpy": found.source,
        "series": [
            {"of": latex(one.equal.before), "argument": latex(one.argument), "radius": str(one.radius)}
            for one in found.cure.series
        ],
        "audit": check and {"passed": check.passed, "tried": check.tried, "summary": check.counts},
    }
    return {**_subject_record(found.subject), "corners": [record(corner) for corner in found.corners], "cure": cure}


def _exact(value: Any) -> str:
    return (
        format_number(value) if not isinstance(value, float) and Decimal(format_number(value)) == value else str(value)
    )


def _call(finding: Finding) -> str:
    def spelled(value: Any) -> str:
        if type(value) is tuple:
            return f"[{', '.join(map(repr, value[:_ENTRIES_SHOWN]))}{', ...' if value[_ENTRIES_SHOWN:] else ''}]"
        return f"int({float(value)!r})" if isinstance(value, int) and abs(value) >= 10**16 else repr(value)

    return ", ".join(f"{name}={spelled(value)}" for name, value in finding.inputs.items())


def _outcome(finding: Finding) -> str:
    verb = {"raises": "raises ", "hangs": "gives "}.get(finding.kind, "returns ")
    off = "" if finding.error is None else f" (relative error {finding.error:.1e})"
    return f" {verb}{finding.returned}; the true value is {finding.expected}{off}."


def audit_document(result: Audit) -> Article:
    skipped = f" {result.skipped} more were skipped: no normal float holds them, or there is no value there."
    untried = f" After several hangs, {result.untried} were left untried."
    verdict = "Passed at all" if result.passed else f"Failed at {len(result.findings)} of"
    limits = f"a relative {result.below:g} below the true value and {result.above:g} above"
    limits += f", and an absolute {result.absolute:g}" if result.absolute else ""
    summary = f"{verdict} {result.tried} {'float32 ' * (result.dtype == 'float32')}inputs, allowing {limits}."
    blocks: list[Block] = [
        Paragraph((summary + (skipped if result.skipped else "") + (untried if result.untried else ""),))
    ]
    for kind in KINDS:
        if findings := [finding for finding in result.findings if finding.kind == kind]:
            worst = max(findings, key=lambda finding: abs(finding.error or 0))
            shown = [*findings[:SHOWN], *([] if worst in findings[:SHOWN] else [worst])]
            items = (
                ("The worst: " if place == SHOWN else "", Code(_call(f)), _outcome(f)) for place, f in enumerate(shown)
            )
            blocks += [SectionTitle(f"{_TITLES[kind]}: {len(findings)}"), Bullets(tuple(items))]
    return Article(f"Audit against {result.subject.name}", tuple(blocks))


def audit_record(result: Audit) -> dict[str, Any]:
    findings = [
        {
            "kind": finding.kind,
            "inputs": {
                name: [*map(repr, value)] if type(value) is tuple else repr(value)
                for name, value in finding.inputs.items()
            },
            "returned": finding.returned,
            "expected": finding.expected,
            "relative_error": None if finding.error is None else f"{finding.error:.3g}",
        }
        for finding in result.findings
    ]
    counts = {"tried": result.tried, "skipped": result.skipped, "untried": result.untried, "summary": result.counts}
    return {
        **_subject_record(result.subject),
        "passed": result.passed,
        "dtype": result.dtype,
        **counts,
        "findings": findings,
    }
