"""`pbsym check PATH...`"""

import argparse
import json
import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pbsym.cli.output import as_json, emit
from pbsym.errors import InputError

if TYPE_CHECKING:
    from pbsym.check import Report
    from pbsym.document.model import Document, Position

FORMATS = ("text", "json", "github", "html", "sarif")
_PLACE = re.compile(r"(?:(?!cell ?\d+:)(?P<file>.+?):)?(?:cell ?(?P<cell>\d{1,9}):)?(?P<line>\d{1,9})")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add("--strict", action="store_true", help="also show and fail on tested, doubtful and unchecked steps")
    add("--encoding", metavar="NAME", help="of the notes and all that they include (default: UTF-8)")
    add("--preamble", action="append", default=[], metavar="FILE", help="take macros from FILE (may be repeated)")
    add(
        "--explain",
        type=_place,
        metavar="LINE",
        help="show how a line was read and what was assumed; also FILE:LINE, or cellN:LINE in a notebook",
    )
    add("--lines", type=_lines, metavar="A-B", help="check only the steps on these lines of each file")
    add("--diff", metavar="REV", help="check only what has changed since a revision of git")
    add("--no-cache", action="store_true", help="neither read nor write the evidence of earlier runs")
    add("-j", "--workers", type=int, metavar="N", help="processes to use (default: one for each core)")
    add("--time-limit", type=float, metavar="SECONDS", help="of processor time for one step (default: 10)")
    add("--stdin-format", choices=("tex", "md", "txt", "html", "ipynb"), help="default: by the look of the text")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.check import check
    from pbsym.check.limits import DEFAULT_SECONDS
    from pbsym.render.report.progress import progress_bar

    if arguments.explain and (arguments.lines or arguments.diff is not None):
        raise InputError("--explain names its own line, so it goes with neither --lines nor --diff")
    with progress_bar() as progress:
        report = check(
            arguments.paths,
            preamble=arguments.preamble,
            workers=arguments.workers,
            time_limit=DEFAULT_SECONDS if arguments.time_limit is None else arguments.time_limit,
            stdin_format=arguments.stdin_format,
            encoding=arguments.encoding,
            progress=progress,
            cache=not arguments.no_cache,
            lines=partial(_is_at, arguments.explain) if arguments.explain else arguments.lines,
            diff=arguments.diff,
        )
    if place := arguments.explain:
        report = report.on_line(int(place["line"]), file=place["file"], cell=place["cell"] and int(place["cell"]))
        if not report.steps:
            raise InputError(f"there is no step on line {place[0]}: no relation sign of a formula was found there")
    inputs = [*map(Path, (*arguments.paths, *arguments.preamble)), *report.inputs]
    emit(_rendered(report, arguments), arguments.output, inputs)
    if report.errors:
        raise InputError(f"the check is incomplete: {report.errors[0].message}")
    return 0 if report.passes(strict=arguments.strict) else 1


def _is_at(place: re.Match[str], _: "Document", position: "Position") -> bool:
    return position.line == int(place["line"]) and (not place["cell"] or position.cell == int(place["cell"]))


def _lines(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text)
    if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise argparse.ArgumentTypeError(f"{text!r} is no range of lines, such as 10-25")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _place(text: str) -> re.Match[str]:
    if (match := _PLACE.fullmatch(text)) is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not LINE, FILE:LINE or cellN:LINE")
    return match


def _rendered(report: "Report", arguments: argparse.Namespace) -> str:
    from pbsym.render.report import machine, terminal

    if arguments.format == "json":
        return as_json(machine.report_fields(report))
    if arguments.format == "github":
        return machine.github_annotations(report, strict=arguments.strict)
    if arguments.format == "sarif":
        from pbsym.render.report.sarif import sarif_log

        return json.dumps(sarif_log(report, strict=arguments.strict), indent=2)
    if arguments.format == "html":
        from pbsym.render.report.page import report_html

        return report_html(report)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    colour = arguments.output is None and sys.stdout is not None and sys.stdout.isatty() and not plain
    if arguments.explain:
        return terminal.explanation(report, colour=colour)
    return terminal.report_text(report, strict=arguments.strict, colour=colour)
