"""The report as one HTML file that needs no network: the documents, each sign marked, and details on a click."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import PurePath

from pbsym.check.verdicts import Report, Step, Verdict
from pbsym.document.model import Begin, Block, Directive, End, Formula, Heading, Item, Position, Prose
from pbsym.render.report.mathml import Mark, as_source, typeset
from pbsym.render.report.wording import coverage, details, findings, printable

BADGES = {  # none may look like a part of the sign that it stands over
    Verdict.WRONG: "✗",
    Verdict.DOUBTFUL: "?",
    Verdict.PROVED: "✓",
    Verdict.ROUNDED: "R",
    Verdict.TESTED: "T",
    Verdict.UNCHECKED: "U",
    Verdict.GIVEN: "G",
}
_UNLABELLED = frozenset({"list", "table", "frame", "block", "struck", "abstract"})


def report_html(report: Report) -> str:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    names = ", ".join(document.file for document in report.documents[:3])
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>pbsym check: {escape(names)}</title><style>{style}</style></head>
<body><header><p><b>pbsym check</b> {escape(coverage(report))}</p>
<form id="filter" aria-label="Verdicts to show" autocomplete="off">{"".join(_filter(report))}</form></header>
<main>{"".join(_documents(report))}<p id="nothing" hidden>No step has one of the chosen verdicts.</p></main>
<aside><div id="details" aria-live="polite"><p class="hint">Click a marked sign to see how it was judged.</p>
{"".join(_details(number, step) for number, step in enumerate(report.steps))}</div>
{"".join(_findings(report))}</aside>
<script>{script}</script></body></html>
"""
    return "\n".join(map(printable, page.split("\n"))).encode("ascii", errors="xmlcharrefreplace").decode()


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _label(verdict: Verdict) -> str:
    return f'<span class="label {verdict}">{BADGES[verdict]} {verdict}</span>'


def _place(position: Position) -> str:
    """The position without the folder, which stands at the head of the document."""
    return escape(str(position._replace(file=PurePath(position.file).name)))


def _filter(report: Report) -> Iterator[str]:
    summary = report.summary
    for verdict in BADGES:
        state = "checked" if summary[verdict] else "checked disabled"
        yield f'<label><input type="checkbox" name="{verdict}" {state}>{_label(verdict)} {summary[verdict]}</label>'
    yield '<button type="button" id="only-findings">Findings only</button><button type="reset">All</button>'


def _findings(report: Report) -> Iterator[str]:
    numbers = {id(step): number for number, step in enumerate(report.steps)}
    yield "<h2>Findings</h2><ul>"
    for finding in (found := findings(report)):
        step = finding.step
        yield f'<li><a href="#sign-{numbers[id(step)]}">{_label(step.verdict)} {_place(step.position)}</a></li>'
    yield "</ul>" if found else '</ul><p class="hint">Nothing was found wrong or doubtful.</p>'
    if report.notices:
        yield "<h2>Warnings</h2><ul>"
        yield from (f"<li>{escape(f'{notice.position}: {notice.message}')}</li>" for notice in report.notices)
        yield "</ul>"


def _details(number: int, step: Step) -> str:
    rows = "".join(
        f"<dt>{label}</dt>{''.join(f'<dd>{escape(text)}</dd>' for _, text in group)}"
        for label, group in groupby(details(step), key=lambda row: row[0])
    )
    if step.same_finding_as:
        rows += f"<dt>cause</dt><dd>the same line as the finding at {_place(step.same_finding_as)}</dd>"
    return (
        f'<section id="about-{number}" hidden><h2>{_label(step.verdict)} {_place(step.position)}</h2>'
        f"<p>{escape(step.reason)}</p><dl>{rows}</dl></section>\n"
    )


def _documents(report: Report) -> Iterator[str]:
    marks: list[dict[int, list[Mark]]] = [defaultdict(list) for _ in report.documents]
    for number, step in enumerate(report.steps):
        attributes = (
            f'id="sign-{number}" class="sign {step.verdict}" tabindex="0" role="button" '
            f'aria-label="{escape(step.relation)}: {step.verdict}"'
        )
        marks[step.document][step.block].append(Mark(step.offset, attributes, BADGES[step.verdict]))
    for document, its_marks in zip(report.documents, marks, strict=True):
        yield f'<article><p class="file">{escape(document.file)}</p>'
        yield from _body(document.blocks, its_marks)
        yield "</article>"


def _body(blocks: Sequence[Block], marks: Mapping[int, Sequence[Mark]]) -> Iterator[str]:
    paragraph: list[str] = []
    for index, block in enumerate(blocks):
        if isinstance(block, Prose):
            paragraph.append(escape(block.text))
        elif isinstance(block, Formula):
            show = as_source if block.problem else typeset
            shown = show(block.text, marks.get(index, ()), display=block.display)
            paragraph.append(f'<span class="display">{shown}</span>' if block.display else shown)
        elif isinstance(block, Directive):
            paragraph.append(f' <code class="directive">pbsym: {block.verb} {escape(block.text)}</code> ')
        else:
            yield _paragraph(paragraph)
            paragraph = [f"<b>{escape(block.text or '•')}</b> "] if isinstance(block, Item) else []
            yield _structure(block)
    yield _paragraph(paragraph)


def _paragraph(parts: Sequence[str]) -> str:
    return f"<p>{''.join(parts)}</p>\n" if parts else ""


def _structure(block: Block) -> str:
    if isinstance(block, Heading):
        level = min(block.level + 1, 6)
        return f"<h{level}>{_title(block.text)}</h{level}>\n"
    if isinstance(block, Begin):
        title = _title(block.text)
        if block.kind in _UNLABELLED:
            return f'<section class="{block.kind}">{title and f"<h4>{title}</h4>"}'
        return f'<section class="named"><h4>{escape(block.kind.capitalize())}{title and f" ({title})"}</h4>'
    return "</section>\n" if isinstance(block, End) else ""


def _title(text: str) -> str:
    return "".join(typeset(piece) if at % 2 else escape(piece) for at, piece in enumerate(text.split("$")))
