"""What counts as mathematics in each format, and where it stands."""

import json

import pytest

from pbsym.document import scan_text
from pbsym.document.model import Begin, Directive, End, Formula, Heading, Position, Prose


def formulas(text, format):
    return [" ".join(block.text.split()) for block in scan_text(text, format).blocks if isinstance(block, Formula)]


def outline(text, format):
    kinds = (Begin, End, Heading)
    blocks = [block for block in scan_text(text, format).blocks if isinstance(block, kinds)]
    return [(type(block).__name__, getattr(block, "kind", None) or block.text) for block in blocks]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("tex", r"So $a = b$."),
        ("tex", r"So \(a = b\)."),
        ("tex", r"\[ a = b \]"),
        ("tex", "$$a = b$$"),
        ("tex", "\\begin{equation*}\na = % why\nb\n\\end{equation*}"),
        ("tex", r"\begin{alignat}{2} a = b \end{alignat}"),
        ("tex", r"\begin{frame}<2->[t]{Title} \only<2>{$a \pause = b$} \end{frame}"),
        ("tex", "% $1 = 2$\n$a = b$ costs \\$3 or \\$4"),
        ("tex", r"\iffalse $1 = 2$ \ifx a b \fi \else $a = b$ \fi"),
        (
            "tex",
            r"\verb|$1 = 2$| \begin{verbatim} $1 = 2$ \end{verbatim} \begin{comment} $1 = 2$ \end{comment} $a = b$",
        ),
        ("tex", r"\begin{tikzpicture} \node at ($(a)+(b)$) {$1 = 2$}; \end{tikzpicture} $a = b$"),
        ("tex", r"\documentclass{article} \title{$1 = 2$} \begin{document} $a = b$ \end{document} $1 = 2$"),
        ("tex", r"\url{http://example.org/a%20b$c} $a = b$"),
        ("md", "So $a = b$."),
        ("md", "So $ a = b $."),
        ("md", "So $$a = b$$ in Jekyll."),
        ("md", "So $`a = b`$."),
        ("md", "```math\na = b\n```"),
        ("md", "```{math}\n:label: one\na = b\n```"),
        ("md", "So {math}`a = b`."),
        ("md", "$$\na = b\n$$ {#eq-one}"),
        ("md", "> $$\n> a = b\n> $$"),
        ("md", "- item\n\n    $$a = b$$"),
        ("md", r"So \\(a = b\\)."),
        ("md", r"<p>So \(a = b\).</p>"),
        ("md", '<script type="math/tex">a = b</script>'),
        ("md", 'import X from "./x"\n\n{/* $1 = 2$ */}\n\n<InlineMath math="a = b" />'),
        ("md", "---\ntitle: $1 = 2$\n---\n$a = b$"),
        ("md", "`$1 = 2$` <!-- $1 = 2$ --> <code>$1 = 2$</code> $a = b$"),
        ("md", "```python\nx = '$1 = 2$'\n```\n\n    $1 = 2$\n\n$a = b$"),
        ("md", "```{r}\nd$x = d$y\n```\n$a = b$"),
        ("md", "It costs $5 and the other $6, so $a = b$."),
        ("md", "Between $5 and $10.\n\nFrom $5-$10, or \\$3 = \\$4.\n\n$a = b$"),
        ("html", r"<html><style>a { b: '$1 = 2$' }</style><p>\(a = b\)</p></html>"),
        ("txt", "Thus $a = b$ holds."),
    ],
)
def test_the_one_formula_is_found(format, text):
    assert formulas(text, format) == ["a = b"]
    [formula] = [block for block in scan_text(text, format).blocks if isinstance(block, Formula)]
    place = formula.position(formula.text.index("="))
    assert text.splitlines()[place.line - 1][place.column - 1 :].split()[0] == "="


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a &lt; b$", "a < b"),
        (r"$x\_i \* y$", "x_i * y"),
        (r"$$\\frac{a}{b} \\le c$$", r"\frac{a}{b} \le c"),
        (r"$$a \\\\ b$$", r"a \\ b"),
        (r"$p = 5%$", r"p = 5\%"),
        (r"$$a = b \text{ if $c$}$$", r"a = b \text{ if $c$}"),
    ],
)
def test_markdown_escapes_are_undone(text, expected):
    assert formulas(text, "md") == [expected]


def test_plain_text_holds_formulas_without_delimiters():
    text = "We get\n\nx^2 ≤ x\n≤ 1\n\nand\n\n\\frac{1}{2} = 0.5.\n\nThe price = high today."
    assert formulas(text, "txt") == ["x^2 ≤ x ≤ 1", r"\frac{1}{2} = 0.5."]


@pytest.mark.parametrize(("format", "opening"), [("tex", "$"), ("tex", r"\["), ("md", "$$")])
def test_an_unclosed_formula_does_not_spoil_the_next(format, opening):
    document = scan_text(f"{opening}x = \n\nSome words follow here. $a = b$", format)
    assert [block.text for block in document.blocks if isinstance(block, Formula) and not block.problem] == ["a = b"]
    assert [notice.position.line for notice in document.notices] == [1]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("tex", r"\newtheorem{satz}{Lemma} \section{One} \begin{satz}[Name] $a$ \end{satz}"),
        ("md", "# One\n\n```{prf:lemma} Name\n$a$\n```"),
        ("md", "# One\n\n::: {#lem-name}\n$a$\n:::"),
        ("md", "One\n===\n\n> [!lemma] Name\n> $a$\n\nAfter."),
        ("md", '<h1>One</h1>\n<div class="lemma">$a$</div>'),
    ],
)
def test_headings_and_environments(format, text):
    assert outline(text, format) == [("Heading", "One"), ("Begin", "lemma"), ("End", "lemma")]


def test_prose_loses_its_markup():
    for format, text in (("tex", r"Let \emph{all}~of \ref{a} hold"), ("md", r"Let *all* [of](u) \ref{a} hold")):
        [prose] = [block for block in scan_text(text, format).blocks if isinstance(block, Prose)]
        assert prose.text.split() == ["Let", "all", "of", "(a)", "hold"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("tex", "% pbsym: assume x > 0\n$a = b$"),
        ("tex", "$a = b$ % pbsym: assume $x > 0$"),
        ("tex", "\\[ a = b % pbsym: assume x > 0\n\\]"),
        ("md", "$a = b$ <!-- pbsym: assume x > 0 -->"),
    ],
)
def test_a_directive_comes_before_its_formula(format, text):
    first, second = [block for block in scan_text(text, format).blocks if isinstance(block, Directive | Formula)]
    assert (first.verb, first.text, second.text.strip()) == ("assume", "x > 0", "a = b")


def test_a_misspelt_directive_is_a_warning():
    document = scan_text("text\n% pbsym: asume x > 0", "tex")
    assert [notice.position.line for notice in document.notices] == [2]


def test_notebook_positions_count_cells_and_code_is_left_alone():
    cells = [
        {"cell_type": "markdown", "source": [r"$\newcommand{\half}{\frac12}$"]},
        {"cell_type": "code", "source": "print('$1 = 2$')"},
        {"cell_type": "markdown", "source": ["So\n", r"$\half = b$"]},
    ]
    [formula] = [b for b in scan_text(json.dumps({"cells": cells}), name="n").blocks if isinstance(b, Formula)]
    assert formula.text == r"\frac12 = b"
    assert formula.position(formula.text.index("=")) == Position("n", 2, 8, cell=3)
