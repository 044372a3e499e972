"""The quick fixes for a finding, as edits of the source."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from pbsym.check.verdicts import Step, TextEdit
from pbsym.document.model import Block, Formula
from pbsym.document.project import NAMED_FORMATS

_GAP = r"[\s>]*"
_OPENER = re.compile(
    rf"(?:(?:\$\$|\\\\?\[|(?:```+|~~~+|:::+) *\{{?math\}}?(?:{_GAP}:\w+:.*)*){_GAP})?"
    rf"(?:\\(?:begin|label)\{{[^{{}}]*\}}(?:\{{\d+\}})?{_GAP})*\Z"
)
_OPENER_REACH = 300  # characters before a formula
_CONTAINER = re.compile(r"(?:[ \t>]|(?:[-*+]|\d+[.)])[ \t])*")


class Fix(NamedTuple):
    """One that `needs_trial` is offered only after it was seen to mend its step."""

    title: str
    edit: TextEdit
    is_preferred: bool = False
    needs_trial: bool = False


def checked_edit(step: Step) -> Iterator[Fix]:
    if step.edit:
        yield Fix(step.suggestion[:1].upper() + step.suggestion[1:], step.edit, is_preferred=True)


def assuming(step: Step, formula: Block) -> Iterator[Fix]:
    if step.condition:
        yield Fix(f"Assume {step.condition}", _comment(formula, f"assume {step.condition}"), needs_trial=True)


def silencing(formula: Block) -> Fix:
    return Fix("Ignore this formula", _comment(formula, "ignore"))


def _comment(formula: Block, words: str) -> TextEdit:
    """A directive for a formula, where it leaves the typeset page as it was.

    That is on a line of its own before the formula. In Markdown this would split a paragraph, so there a formula within
    a line has it at the end of that line.
    """
    source, start = formula.source, formula.origins[0]
    suffix = PurePath(source.file).suffix.lower()
    is_tex = NAMED_FORMATS.get(suffix) in ("tex", "txt")
    opening, closing = ("%", "") if is_tex else ("{/*", " */}") if suffix == ".mdx" else ("<!--", " -->")
    comment = f"{opening} pbsym: {words}{closing}"
    if isinstance(formula, Formula) and formula.display:
        opener = _OPENER.search(source.text, max(0, start - _OPENER_REACH), start)
        start = opener.start() if opener else start
    first = source.position(start)
    before = source.line(first.line)[: first.column - 1]
    margin = match[0] if (match := _CONTAINER.match(before)) and not is_tex else before.removesuffix(before.lstrip())
    if is_tex or (margin == before and not margin.strip(" \t>") and isinstance(formula, Formula) and formula.display):
        place = first._replace(column=1)
        is_set_apart = not is_tex and (first.line == 1 or not source.line(first.line - 1).strip(" \t>"))
        return TextEdit(place, place, f"{margin}{comment}\n" + (f"{margin.rstrip()}\n" if is_set_apart else ""))
    last = formula.position(len(formula.text))
    place = last._replace(column=len(source.line(last.line).rstrip()) + 1)
    return TextEdit(place, place, f" {comment}")
