"""Formulas that go on beyond a display or a macro."""

import pytest

from pbsym.document import scan_text
from pbsym.document.model import Formula


def formulas(text, format="md"):
    return [block for block in scan_text(text, format).blocks if isinstance(block, Formula)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$$a = b =$$\n\n$$= c$$\n\n$$\\le d$$", [r"a=b=\\=c\\\led"]),
        ("$$a =$$\n\n$$b$$", [r"a=\\b"]),
        ("$$a = b$$\n\n$$c = d$$", ["a=b", "c=d"]),
        ("$$a = b$$\n\nwhose first term is\n\n$$= c$$", ["a=b", "=c"]),
    ],
)
def test_a_display_that_is_cut_at_a_sign_goes_on_in_the_next(text, expected):
    assert ["".join(block.text.split()) for block in formulas(text)] == expected


def test_each_row_keeps_its_place():
    (block,) = formulas("$$a = b$$\n\n$$ < c$$")
    assert block.position(block.text.index("<"))[1:3] == (3, 4)


def test_ensuremath_leaves_a_command_its_argument():
    (block,) = formulas(r"\newcommand\est{\ensuremath{\widehat}} $\est{x}$", "tex")
    assert block.text.replace(" ", "") == r"\widehat{x}"
