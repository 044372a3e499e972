"""Random text never crashes the scanner or the typesetter. Set PBSYM_FUZZ to a number of texts for a long run."""

import os
import random
from xml.etree.ElementTree import fromstring

import pytest

from pbsym.document import scan_text
from pbsym.document.model import Begin, End, Formula
from pbsym.errors import InputError
from pbsym.render.report.mathml import typeset

TEXTS = int(os.environ.get("PBSYM_FUZZ", "1500"))
PIECES = [
    *r"""$ $ $$ $$ \( \) \[ \] \\( \\) \\[ \\] { { } } [ ] # #1 #2 ## % & ^ _ ~ \ \\ \\\\ = < > \le a x 1 0.5 word so
    \begin{align} \end{align} \begin{proof} \end{proof} \begin{itemize} \end{itemize} \begin{frame} \begin{verbatim}
    \begin{document} \end{document} \documentclass{a} \begin{alignat} \begin{tabular} \begin \end \item \section \text{
    \newcommand \newcommand{\f}[1]{ \def\f \def\g#1{ \f \g \let \let\f\g \gdef \newenvironment{e} \begin{e} \end{e}
    \DeclareMathOperator \DeclarePairedDelimiter\f \NewDocumentCommand\f{som} \iffalse \ifx \if \else \fi \newif \csname
    \endcsname \expandafter \@ifstar \ifthenelse \IfValueTF \input \input{a} \usepackage \newtheorem \footnote{ \verb|
    \unless \ifnum \ifcase \or \ifpdf \iftoggle \ifboolexpr{ \equal \newcounter{c} \value{c} \excludecomment{e} \global
    \NewDocumentCommand\f{>{\SplitList{,}}d()e{^_}l} \NewDocumentEnvironment{e}{b} \NewEnviron{e} \align \endalign ( ) ,
    \usepackage{physics} \sin \dv \import \subfile \IfFileExists %% (a) a. : [^1]: !!! +++ ```{note} :label: ::::
    \frac \hat \left( \right) \label{ \ref{ \ensuremath \sout{ \begingroup \endgroup \href{ \tag{ \only< \color{
    ` ``` ```math ```{math} ```{prf:lemma} ~~~ ::: :::{note} ~~ <!-- --> <p> </p> <div <del> </del> <h1> </h1> <code>
    <script> </script> <d-math> </d-math> {% %} {{ }} {math}` $` `$ &lt; &#x0; &#0; &amp; * ** - 1. | --- === [!note]
    ]( \_ pbsym: assume ignore ≤ λ − 𝔼 é macros:""".split(),
    *("\n", "\n", "\n\n", "\n> ", "\n- ", "\n# ", "\n    ", " ", " ", " ", "\t", "\r\n", "\0", "\u2028", "\ud800"),
    *("% pbsym: assume ", "<!-- pbsym: ignore -->", '<div class="proof">', "</div>", "{% katex %}"),
]


def examine(text, format):
    try:
        blocks = scan_text(text, format).blocks
    except InputError:
        return
    depth = 0
    for block in blocks:
        depth += isinstance(block, Begin) - isinstance(block, End)
        assert depth >= 0
        for offset in (0, len(block.text)):
            place = block.position(offset)
            assert 1 <= place.column <= len(block.source.line(place.line)) + 1
        if isinstance(block, Formula):
            assert len(block.origins) == len(block.text)
            tags = {element.tag for element in fromstring(typeset(block.text)).iter()}
            assert all(tag == "code" or tag.startswith("m") for tag in tags)
    assert depth == 0


@pytest.mark.parametrize("format", ["tex", "md", "txt", "html"])
def test_random_text(format):
    for seed in range(TEXTS):
        chance = random.Random(seed)
        few = chance.sample(PIECES, chance.choice([6, 20, len(PIECES)]))
        text = "".join(chance.choices(few, k=chance.randint(1, 40)))
        try:
            examine(text, format)
        except Exception as error:
            error.add_note(f"seed {seed}: {text!r}")
            raise


@pytest.mark.parametrize("use", [r"\f", r"\section{\f}", r"\begin{proof}[\f]"])
@pytest.mark.parametrize("definition", [r"\newcommand{\f}[1]{\f}", r"\NewDocumentCommand\f{so}{\f}"])
def test_a_macro_that_keeps_looking_past_the_end_is_given_up(definition, use):
    """Alone, and soon: not by the limit on all macros, which would cost the whole file."""
    blocks = scan_text(f"{definition} $a = b$ {use}", "tex").blocks
    assert [block.text for block in blocks if isinstance(block, Formula)] == ["a = b"]


@pytest.mark.parametrize(
    "text",
    ["![a](" * 60_000, f"a{'_' * 300_000}a", "<script>" + "\n" * 300_000 + "</script>"],
    ids=lambda text: text[:5],
)
def test_text_that_a_pattern_could_search_again_from_each_place(text):
    """Each would then take minutes."""
    assert [block.text for block in scan_text(f"{text}\n\n$a = b$", "md").blocks if isinstance(block, Formula)] == [
        "a = b"
    ]
