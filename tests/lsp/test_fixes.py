"""A directive goes where it applies to its formula alone, and leaves the page as it was."""

import pytest

from pbsym.document import scan_text
from pbsym.document.model import Formula
from pbsym.lsp.fixes import silencing
from pbsym.prose.claims import Role
from pbsym.prose.reader import links_of


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.tex", "So $1 = 1$.\n@  % pbsym: ignore\n@  Then $2 = 3$."),
        ("a.tex", "So $1 = 1$ and\n@% pbsym: ignore\n@\\begin{align}\n2 &= 3 \\\\\n&= 4\n\\end{align}"),
        ("a.txt", "So $1 = 1$.\n@% pbsym: ignore\n@So $$2 = 3$$"),
        ("a.md", "So $1 = 1$,\nand $2 =\n3$ too.@ <!-- pbsym: ignore -->@  \nMore."),
        ("a.md", "$$\n1 = 1\n$$\n\n@<!-- pbsym: ignore -->\n\n@$$\n\\begin{align}\n2 &= 3\n\\end{align}\n$$"),
        ("a.md", "> So $1 = 1$ and\n@> <!-- pbsym: ignore -->\n@> $$\n> 2 = 3\n> $$"),
        ("a.mdx", "So $1 = 1$.\nSo $2 = 3$.@ {/* pbsym: ignore */}@"),
        ("a.md", "- So $1 = 1$.\n- $$2 = 3$$@ <!-- pbsym: ignore -->@"),
        ("a.md", "So $1 = 1$.\n\n@<!-- pbsym: ignore -->\n\n@```{math}\n:label: one\n2 = 3\n```"),
    ],
)
def test_silencing_the_last_formula(name, expected):
    """What is inserted stands between two `@`."""
    before, inserted, after = expected.split("@")
    *_, formula = (block for block in scan_text(before + after, name=name).blocks if isinstance(block, Formula))
    edit = silencing(formula).edit
    assert (edit.start, edit.end, edit.text) == (formula.source.position(len(before)), edit.start, inserted)
    first, *rest = links_of(scan_text(before + inserted + after, name=name))
    assert first.role is not Role.SILENCED and {link.role for link in rest} == {Role.SILENCED}
