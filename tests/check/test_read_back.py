"""pbsym's own derivations, read by `pbsym check`: as they are, and with single edits planted in them."""

import random
import re
from pathlib import Path

import pytest

from pbsym.check import attempts, decide, quickcheck
from pbsym.document import scan_text
from pbsym.latex.read import ReadError
from pbsym.numerics import Search, search
from pbsym.prose.claims import Link, Role
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.reader import links_of

SHELF = Path(__file__).parents[2] / "proofs" / "latex"
EDITS = [
    (r"\\le\b", r"\\ge"),
    (r"\\le\b", "="),
    (" - ", " + "),
    (r" \+ ", " - "),
    ("8", "9"),
    (r"\^2", "^3"),
    (r"\\log ", ""),
]


@pytest.mark.parametrize("name", ["change-of-measure", "hoeffding-lemma", "pac-bayes"])
def test_a_derivation_reads_back_without_a_finding(judged, name):
    steps = judged((SHELF / f"{name}.tex").read_text(encoding="utf-8"), "tex")
    assert [step for step in steps if step.verdict in ("wrong", "doubtful")] == []
    assert sum(step.verdict == "proved" for step in steps) >= 3


def planted(text, dice):
    """The text with one edit in a display, and the line of that edit."""
    displays = [found.span() for found in re.finditer(r"(?s)\\\[.*?\\\]|\\begin\{align\*\}.*?\\end\{align\*\}", text)]
    places = [
        (found, new)
        for old, new in EDITS
        for start, end in displays
        for found in re.compile(old).finditer(text, start, end)
    ]
    found, new = dice.choice(places)
    return text[: found.start()] + found.expand(new) + text[found.end() :], text.count("\n", 0, found.start()) + 1


def is_false(link):
    """By a longer search than the checker makes, under every reading."""
    try:
        readings = list(problems(link.assertion))
    except ReadError:
        return False
    return all(not problem.opaque and search(problem.term, problem.terms, effort=2).witness for problem in readings)


@pytest.mark.parametrize("blind", [False, True], ids=["as shipped", "without the search"])
def test_no_planted_falsehood_is_proved(monkeypatch, blind):
    """With the search blinded, only the kernel stands between a false step and `proved`."""
    if blind:
        monkeypatch.setattr(quickcheck, "search", lambda *_: Search(tested=2))
        monkeypatch.setattr(attempts, "is_sound", lambda fact: not fact.earlier)
    dice, false = random.Random(blind), 0
    for name in ["change-of-measure", "hoeffding-lemma", "pac-bayes"] * 2:
        text, line = planted((SHELF / f"{name}.tex").read_text(encoding="utf-8"), dice)
        links = (link for link in links_of(scan_text(text, "tex")) if isinstance(link, Link))
        for link in (link for link in links if link.position.line == line and link.role is Role.CLAIM):
            if link.is_read and is_false(link):
                evidence = decide.decide(link.goal())
                false += 1
                assert evidence.code.verdict != "proved" or any("event" in one.source for one in evidence.premises), (
                    text
                )
    assert false >= 3
