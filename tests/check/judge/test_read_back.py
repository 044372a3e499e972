"""pbsym's own derivations, read by `pbsym check`: as they are, and with single edits planted in them."""

import random
import re
from pathlib import Path

import pytest

from pbsym.check.context import Claim, Role, gather
from pbsym.check.context.problem import problems
from pbsym.check.judge import screen
from pbsym.check.judge.decide import Judge
from pbsym.check.judge.goal import goal_of
from pbsym.document import scan_text
from pbsym.latex.read import ReadError
from pbsym.numerics import search

SHELF = Path(__file__).parents[3] / "proofs" / "latex"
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


def is_false(claim):
    """By a longer search than the judge makes, under every reading."""
    try:
        goals = [goal_of(claim, problem) for problem in problems(claim)]
    except ReadError:
        return False
    return all(not goal.problem.opaque and search(goal.term, goal.terms, effort=2).witness for goal in goals)


@pytest.mark.parametrize("blind", [False, True], ids=["as shipped", "without the search"])
def test_no_planted_falsehood_is_proved(monkeypatch, blind):
    """With the search blinded, only the kernel stands between a false step and `proved`."""
    if blind:
        monkeypatch.setattr(screen, "_search", lambda *_: screen.numerics.Search(tested=2))
        monkeypatch.setattr(Judge, "_stands", lambda _, fact: not fact.claims)
    dice, false = random.Random(blind), 0
    for name in ["change-of-measure", "hoeffding-lemma", "pac-bayes"] * 2:
        text, line = planted((SHELF / f"{name}.tex").read_text(encoding="utf-8"), dice)
        judge = Judge()
        for claim in gather(scan_text(text, "tex")):
            if (
                isinstance(claim, Claim)
                and claim.position.line == line
                and claim.role is Role.CLAIM
                and is_false(claim)
            ):
                outcome = judge.outcome(claim)
                false += 1
                assert outcome.verdict != "proved" or any("event" in a.source for a in outcome.assumptions), text
    assert false >= 3
