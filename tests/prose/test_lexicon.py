"""Each row of the lexicon changes how its example is read, and not how its near miss is."""

import re

import pytest

from pbsym.document import scan_text
from pbsym.prose import lexicon
from pbsym.prose.claims import Link, Role
from pbsym.prose.reader import links_of
from pbsym.prose.sentences import Token

ROWS = lexicon.english().rows


def reading(text):
    """The role of each sign and, of a claim, its goal."""
    links = [link for link in links_of(scan_text(re.sub(r"\\n(?![a-z])", "\n", text), "md")) if isinstance(link, Link)]
    return [(link.role, link.role is Role.CLAIM and link.is_read and meaning(link.goal())) for link in links]


def meaning(goal):
    return goal.digest, [entry.leaves_it_fixed for entry in goal.step.context]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.table}: {row.phrases[0][:40]}")
def test_a_row_decides_its_example_and_not_its_near_miss(monkeypatch, row):
    with_it = reading(row.example), reading(row.near_miss)
    rest = lexicon.Lexicon(other for other in ROWS if other is not row)
    monkeypatch.setattr(lexicon, "english", lambda: rest)
    assert reading(row.example) != with_it[0]
    assert reading(row.near_miss) == with_it[1] != []


@pytest.mark.parametrize(
    ("words", "end"),
    [("a b", 2), ("a x bs", 3), ("a y 0.5", 3), ("a $", 2), ("a two", 2), ("a x y b", None), ("b", None)],
)
def test_the_notation_of_phrases(words, end):
    small = lexicon.Lexicon([lexicon.Row("noun", ("a [x|y] b(s)|$",))])
    match = small.match("noun", [Token(word, 0) for word in words.split()], 0)
    assert (match and match.end) == end
