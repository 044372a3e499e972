"""What is prose and what is code, in CommonMark (with markdown-it-py as the oracle) and in its dialects."""

import json
import random
import re
from itertools import count

import pytest
from markdown_it import MarkdownIt

from pbsym.document import scan_text
from pbsym.document.model import Begin, Formula, Heading, Item, Severity

MARGINS = ["", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "* ", "1. ", "10) ", "-     "]
LINES = [
    *("", "", "", "```", "````", "~~~", "``` python", "``` a ` b", "***", "<div>", "</div>", "# Title"),
    *("So @.", "So @.", "So @.", "the ` key, @.", "so `@` and @.", "so ``a ` @`` and @.", "so @ and `` too."),
    *("\\` and @ and `x`.", "[Hint]: so @.", "[link]: /url", ":bulb: so @."),
]


def formulas(text, name="a.md"):
    return [block.text.strip() for block in scan_text(text, name=name).blocks if isinstance(block, Formula)]


def in_prose(text):
    """The formulas that markdown-it-py leaves in text or in raw HTML, where MathJax finds them."""
    tokens = [part for token in MarkdownIt("commonmark").parse(text) for part in token.children or [token]]
    return re.findall(r"\$(x=\d+)\$", " ".join(t.content for t in tokens if t.type in ("text", "html_block")))


def test_code_is_what_commonmark_calls_code():
    in_code = 0
    for seed in range(1500):
        chance, numbers = random.Random(seed), count()
        lines = ["".join(chance.choices(MARGINS, k=chance.randint(0, 2))) + chance.choice(LINES) for _ in range(7)]
        text = re.sub("@", lambda _, numbers=numbers: f"$x={next(numbers)}$", "\n".join(lines))
        assert formulas(text) == in_prose(text), text
        in_code += next(numbers) - len(in_prose(text))
    assert in_code > 1000


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", ":warning: So $y$."),
        ("a.md", "[Hint]: So $y$.\n\n[unused]: $n$"),
        ("a.md", "Text.[^1]\n\n[^1]: See.\n\n    So $y$."),
        ("a.md", "---\nSo $y$ = z.\n\n---"),
        ("a.md", "So $y$.\n---"),
        ("a.md", "% So $y$."),
        ("a.md", "Text.\n\n\u200b\t$y$"),
        ("a.md", "Text.\n\n\xa0\xa0\xa0\xa0$y$"),
        ("a.md", "| a ` | b |\n|---|---|\n| $y$ | `c` |"),
        ("a.md", "- > ```math\n  > y\n  > ```"),
        ("a.md", "```{seealso}\n:class: dropdown\nSo $y$.\n```\n% So $n$."),
        ("a.md", "```{note} So $y$\n```"),
        ("a.md", "```{figure} a.png\n---\nalt: $n$\n---\nSo $y$.\n```"),
        ("a.md", "`````{tab-set}\n````{tab-item} A\n```python\n$n$\n```\n$y$\n````\n`````"),
        ("a.md", "- ```{card}\n  $y$\n  ```\n\n      $n$"),
        ("a.md", ":::{code-block} tex\n$n$\n:::\n\n:::{mine}\n$y$\n:::"),
        ("a.md", "```{code-cell} python\n$n$\n```\n```{math} y\n```"),
        ("a.md", "````markdown\n```{note}\n$n$\n```\n````\n$y$"),
        ("a.myst", "So\n% $n$\n$y$\n\n> % $n$"),
        ("a.md", "So %% $n$ %% $y$."),
        ("a.md", "%%\n$n$\n\n- $n$\n%%\n$y$ `%%`"),
        ("a.md", "Take a %% b.\n\nSo $y$.\n\nTake c %% d."),
        ("a.qmd", "Take a %% b, so $y$, and c %% d."),
        ("a.md", "```ad-note\ntitle: A\n$y$\n```"),
        ("a.md", '!!! note "A"\n\n    $y$\n\nText.\n\n    $n$'),
        ("a.md", '=== "A"\n\n    $y$'),
        ("a.mdx", "<Tabs>\n\n    $y$\n\n</Tabs>"),
        ("a.Rmd", "```{theorem, name='A'}\n$y$\n```\n```{r a, echo=FALSE}\n$n$\n```"),
        ("a.md", "Term\n\n:   One.\n\n    $y$"),
        *(
            ("a.md", f"{marker} One.\n\n{' ' * len(marker)}   So $y$.\n\n{' ' * len(marker)}     $n$")
            for marker in ("a.", "(b)", "c)", "iv.", "A. ", "(B)", "#.", "(@)", "(@good)", "(1)", "II.")
        ),
    ],
)
def test_only_the_formula_in_prose_is_found(name, text):
    assert formulas(text, name) == ["y"]
    document = scan_text(text, name=name)
    place = next(block for block in document.blocks if isinstance(block, Formula)).position()
    assert text.splitlines()[place.line - 1][place.column - 1 :].lstrip("> ").startswith("y")
    assert document.notices == ()


def test_a_display_may_hold_lines_that_look_like_blocks():
    text = "Then\n$$\na\n=\nb\n- c\n\n    + d\n> e\n$$\nand $f$."
    assert ["".join(formula.split()) for formula in formulas(text)] == ["a=b-c+d>e", "f"]
    assert not any(isinstance(block, Begin | Heading) for block in scan_text(text, "md").blocks)


def test_blank_lines_divide_the_equations_of_a_math_directive():
    assert formulas("```{math}\n:label: a\n\na = b\n\nc = d\n```") == ["a = b", "c = d"]


def test_lists_nest_and_keep_their_labels():
    blocks = scan_text("1. One\n   (a) Two\n   (b) Three\n2. Four\n\nText.\n\n- Five", "md").blocks
    outline = [block.text if isinstance(block, Item) else "[" for block in blocks if isinstance(block, Item | Begin)]
    assert outline == ["[", "1.", "[", "(a)", "(b)", "2.", "[", ""]


@pytest.mark.parametrize("fence", ["{mine}\nSo $1 = 2$.", "{eval-rst}\nSo :math:`1 = 2`.", "{=latex}\n\\[1 = 2\\]"])
def test_mathematics_in_an_unknown_block_is_reported(fence):
    [notice] = scan_text(f"Text.\n\n```{fence}\n```", "md").notices
    assert (notice.position.line, notice.severity) == (3, Severity.SKIPPED)


def test_a_notebook_of_format_3():
    first = [{"cell_type": "heading", "level": 2, "source": ["One"]}, {"cell_type": "code", "input": "$n$"}]
    second = [
        {"cell_type": "markdown", "source": ["# Two", "So $a$."]},
        {"cell_type": "markdown", "source": ["So\n", "$b$."]},
        {"cell_type": "html", "source": "<p>$c$</p>"},
    ]
    blocks = scan_text(json.dumps({"nbformat": 3, "worksheets": [{"cells": first}, {"cells": second}]})).blocks
    assert [(block.text, block.level) for block in blocks if isinstance(block, Heading)] == [("One", 2), ("Two", 1)]
    places = [(block.text, block.position().cell, block.position().line) for block in blocks if type(block) is Formula]
    assert places == [("a", 3, 2), ("b", 4, 2), ("c", 5, 1)]
