"""After many hypotheses, a step has a small context and the verdict that it had without them."""

import pytest

from pbsym.document import scan_text
from pbsym.prose.entries import Kind
from pbsym.prose.reader import links_of

MEMBERS = " ".join(f"Let $x_{{{k}}} > {k}$." for k in range(1, 41))
BOUNDS = " ".join(f"Assume $y > {k}$." for k in range(1, 41))


@pytest.mark.parametrize(
    ("text", "conditions", "verdict"),
    [
        (MEMBERS + " Then $$x_{7} + x_{9} > 16.$$", 2, "proved"),
        (MEMBERS + " Then $$x_{7} + x_{9} > 17.$$", 2, "wrong"),
        (MEMBERS + " Let $z = 2 x_{7}$. Then $$z > 14.$$", 1, "proved"),
        (BOUNDS + " Then $$y + 1 > 41.$$", 1, "proved"),
        ("Assume $y > 99$. Assume $y < 100$. " + BOUNDS + " Then $$|y - 99| < 1.$$", 3, "proved"),
    ],
)
def test_what_cannot_matter_is_left_out(text, conditions, verdict, last):
    *_, link = links_of(scan_text(text, "md"))
    assert sum(entry.kind is Kind.CONDITION for entry in link.assertion.context) == conditions
    assert last(text).verdict == verdict


@pytest.mark.parametrize("claim", [r"\sum_{i=1}^{9} x_i > 0", r"x_1 + \dots + x_9 > 0"])
def test_a_step_about_any_member_keeps_them_all(claim):
    *_, link = links_of(scan_text(f"{MEMBERS} Then $${claim}.$$", "md"))
    assert len(link.assertion.context) >= 40
