import json

import pytest

from pbsym.check.verdicts import Assumption, Witness
from pbsym.document.model import Position
from pbsym.render.report.machine import github_annotations, report_fields
from pbsym.render.report.terminal import SOURCE_WIDTH, explanation, report_text

REFUTED = {
    "verdict": "wrong",
    "witness": Witness((("x", "2"), ("y", "≈ 0.5")), "4", "2"),
    "assumptions": (Assumption("x > 0", "stated", Position("notes.md", 1, 1)),),
    "suggestion": "write ≥",
}
EVERY_VERDICT = ("proved", "rounded", "tested", "wrong", "doubtful", "given", "unchecked")


def test_a_finding_as_a_compiler_shows_it(report_of):
    assert report_text(report_of("Fine: $1 = 1$.\n\nSo $x^2 \\le x$.", "proved", REFUTED)).splitlines() == [
        "notes.md:3:9: wrong: why",
        "    3 | So $x^2 \\le x$.",
        "      |         ^^^",
        "        at:       x = 2, y ≈ 0.5",
        "        left:     4",
        "        right:    2",
        "        assuming: x > 0 (stated, line 1)",
        "        try:      write ≥",
        "",
        "2 steps in 1 file: 1 wrong, 1 proved.",
    ]


@pytest.mark.parametrize("before", ["", "\tA\ttab ", "word " * 100])
def test_the_caret_stands_under_the_sign(report_of, before):
    _, source, caret, *_ = report_text(report_of(f"So {before}$a = b$ {'more ' * 100}", "wrong")).splitlines()
    assert source[caret.index("^")] == "="
    assert len(source) <= SOURCE_WIDTH + 8


def test_wide_characters_take_two_columns(report_of):
    _, source, caret, *_ = report_text(report_of("因此 $a = b$", "wrong")).splitlines()
    assert caret.index("^") == source.index("=") + 2


def test_what_is_shown(report_of):
    report = report_of("$a = b$\n" * 7, *EVERY_VERDICT)

    def shown(text):
        return [line.split(": ")[1] for line in text.splitlines() if line.startswith("notes.md")]

    assert shown(report_text(report)) == ["wrong", "doubtful"]
    assert shown(report_text(report, strict=True)) == ["wrong", "doubtful", "tested", "unchecked"]
    assert shown(explanation(report)) == list(EVERY_VERDICT)


def test_a_bound_rounded_the_unsafe_way_is_shown(report_of):
    assert "unsafe" in report_text(report_of("$a = b$", {"verdict": "rounded", "notes": ("unsafe",)}))


def test_two_false_steps_around_one_line_are_one_finding(report_of):
    report = report_of("$a = b\n= c$", "wrong", {"verdict": "wrong", "same_finding_as": Position("notes.md", 1, 4)})
    assert report_text(report).count("wrong:") == github_annotations(report).count("::error") == 1
    assert [step["verdict"] for step in report_fields(report)["steps"]] == ["wrong", "wrong"]


def test_nothing_drives_the_terminal(report_of):
    report = report_of("\x1b[2J $a = b$", {"verdict": "wrong", "reason": "\x1b]0;x\x07"}, name="\x1b[1m.md")
    assert "\x1b" not in report_text(report)
    assert "\x1b[1;31mwrong:" in report_text(report, colour=True)


def test_json(report_of):
    cells = [{"cell_type": "code"}, {"cell_type": "markdown", "source": "$a = b$"}]
    fields = json.loads(json.dumps(report_fields(report_of(json.dumps({"cells": cells}), REFUTED, name="n.ipynb"))))
    assert fields["summary"] == {verdict: int(verdict == "wrong") for verdict in EVERY_VERDICT}
    assert fields["steps"][0].items() >= {
        "file": "n.ipynb", "cell": 2, "line": 1, "column": 4, "relation": "=", "lhs": "a", "rhs": "b", "read": True,
        "verdict": "wrong", "reason": "why", "assumptions": ["x > 0"],
        "witness": {"values": {"x": "2", "y": "≈ 0.5"}, "lhs": "4", "rhs": "2"},
    }.items()  # fmt: skip


def test_annotations_cannot_be_forged(report_of):
    forged = {"verdict": "wrong", "reason": "5%\n::error::forged"}
    report = report_of("$a = b$\n$a = b$\n$a = b$", forged, "doubtful", "tested", name="a,b:\n.md")
    assert github_annotations(report).splitlines()[:-1] == [
        "::error file=a%2Cb%3A%0A.md,line=1,col=4,title=pbsym%3A wrong::5%25%0A::error::forged",
        "::warning file=a%2Cb%3A%0A.md,line=2,col=4,title=pbsym%3A doubtful::why",
    ]
    assert [line[:7] for line in github_annotations(report, strict=True).splitlines()[:-1]] == ["::error"] * 3
