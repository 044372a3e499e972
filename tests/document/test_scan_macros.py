"""Macros, includes and parent files."""

import pytest

from pbsym.document import Setting, scan_file, scan_text
from pbsym.document.model import Formula


def formulas(document):
    return ["".join(block.text.split()) for block in document.blocks if isinstance(block, Formula)]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Write some files, and scan the first."""
    monkeypatch.chdir(tmp_path)

    def scan(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return scan_file(next(iter(files)), Setting(root=tmp_path))

    return scan


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\f}[2]{#2+#1} $\f{a}b$", "b+a"),
        (r"\newcommand*\f[2][x]{#1^#2} $\f{2}+\f[y]{3}$", "x^2+y^3"),
        (r"\newcommand{\f}{a} \renewcommand{\f}{b} \providecommand{\f}{c} $\f$", "b"),
        (r"\def\f(#1,#2){#2/#1} $\f(a,b)$", "b/a"),
        (r"\let\old\epsilon \let\epsilon\varepsilon $\old\epsilon$", r"\epsilon\varepsilon"),
        (r"\DeclareMathOperator*{\Var}{Var} $\Var X$", r"\operatorname{Var}X"),
        (r"\DeclarePairedDelimiter\abs{|}{|} $\abs*{x}\abs[\big]{y}$", r"\left|x\right|\left|y\right|"),
        (r"\NewDocumentCommand{\E}{o m}{E\IfValueT{#1}{_{#1}}[#2]} $\E{x}\E[P]{y}$", "E[x]E_{P}[y]"),
        (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a=b}", "a=b"),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a=b \ee", "a=b"),
        (r"\newenvironment{show}{\[}{\]} \begin{show} a=b \end{show}", "a=b"),
        (r"\newcommand{\w}{ab} $x^\w$", "x^{ab}"),
        (r"\def\a{1} \edef\b{\a+\a} \def\a{2} $\b$", "1+1"),
        (r"\def\a{1} \edef\a#1{\a+#1} $\a{x}$", "1+x"),
        (r"\newif\ifkey \keytrue \ifkey $a$ \else $b$ \fi", "a"),
        (r"\def\f{a} \begin{proof} \def\f{b} \end{proof} $\f$", "a"),
        (r"\def\f{a} So {\def\f{b}} $\f$", "a"),
        (r"\def\f{a} \begingroup \def\f{b} \endgroup $\f$", "a"),
        (r"\def\f{a} So {\gdef\f{b}} $\f$", "b"),
        (r"\AtBeginDocument{\def\f{b}} $\f$", "b"),
        (r"\newcommand{\R}{\ensuremath{r}\xspace} $\R=1$", "{r}=1"),
    ],
)
def test_expansion(text, expected):
    assert formulas(scan_text(text, "tex")) == [expected]


def test_positions_point_at_what_the_author_wrote():
    text = "\\newcommand{\\is}{=}\\newcommand{\\same}[1]{#1}\n$a \\is b \\same{\n  < c}$"
    [formula] = [block for block in scan_text(text, "tex").blocks if isinstance(block, Formula)]
    assert formula.position(formula.text.index("="))[1:3] == (2, 4)
    assert formula.position(formula.text.index("<"))[1:3] == (3, 3)


@pytest.mark.parametrize(
    "files",
    [
        {"a.tex": r"\input{defs} $\f$", "defs.tex": r"\def\f{ok}"},
        {"a.tex": "\\input defs\n$\\f$", "defs.tex": r"\def\f{ok}"},
        {"a.tex": r"\usepackage{amsmath,mine} $\f$", "mine.sty": r"\def\f{ok}"},
        {"a.tex": r"\IfFileExists{local.tex}{\input{local}}{} \def\f{ok} $\f$"},
        {
            "parts/one.tex": r"$\f$",
            "main.tex": r"\documentclass{book} \input{defs} \begin{document} $x$ \include{parts/one} \end{document}",
            "defs.tex": r"\def\f{ok}",
        },
        {"a.md": "$$\\newcommand{\\f}{ok}$$\n\n$\\f$"},
        {"a.md": "---\nheader-includes:\n  - \\newcommand{\\f}{ok}\n---\n$\\f$"},
        {"a.qmd": "{{< include _defs.qmd >}}\n\n$\\f$", "_defs.qmd": r"$\def\f{ok}$"},
        {"a.Rmd": "---\noutput:\n  includes:\n    in_header: defs.tex\n---\n$\\f$", "defs.tex": r"\def\f{ok}"},
        {"b.Rmd": r"$\f$", "index.Rmd": r"\newcommand{\f}{ok}"},
        {
            "a.qmd": r"$\f$",
            "_quarto.yml": "html:\n  include-in-header:\n    - file: defs.html\n  # - old.tex\n  other: old.tex",
            "defs.html": r"<script>\newcommand{\f}{ok}</script>",
            "old.tex": r"\def\f{old}",
        },
    ],
)
def test_macros_are_found_in_the_project(project, files):
    document = project(files)
    assert (formulas(document), document.notices) == (["ok"], ())


def test_macros_from_a_mathjax_table(project):
    table = 'MathJax = {tex: {macros: {R: "\\\\mathbb{R}", b: ["\\\\mathbf{#1}", 1], eps: "\\\\varepsilon"}}}'
    document = project({"posts/a.md": r"$\b{x} \in \R$", "_includes/mathjax.html": table})
    assert formulas(document) == [r"\mathbf{x}\in\mathbb{R}"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "---\nmath:\n  '\\f': ok  # a comment\n---\n$\\f$"},
        {"a.md": "---\nmath: {'\\f': {macro: ok, title: Fine}}\n---\n$\\f$"},
        {"a.md": "---\nmacros:\n  f: ['#1#2', 2, o]\n---\n$\\f{k}$"},
        {"a.md": '---\nheader-includes: "\\\\def\\\\f{\\x6fk}"\n# \\def\\f{no}\n---\n$\\f$'},
        {"a.md": "+++\n[macros]\nf = 'ok'\n+++\n$\\f$"},
        {"a.md": "---\nheader-includes: |\n  \\input{defs.tex}\n---\n$\\f$", "defs.tex": r"\def\f{ok}"},
        {"a.md": r"$\f$", "myst.yml": "project:\n  math:\n    '\\f': >-\n      ok\n"},
        {"a.md": r"$\f$", "_config.yml": "a: &m {f: ok}\nb: !expr 1\nmathjax: {macros: {f: ok}}\nother: {f: '\\no'}"},
        {"a.qmd": r"$\f$", "_quarto.yml": "format: {html: {include-in-header: [d.tex]}}", "d.tex": r"\def\f{ok}"},
    ],
)
def test_settings_are_read_as_yaml_or_toml(project, files):
    document = project(files)
    assert (formulas(document), document.notices) == (["ok"], ())


@pytest.mark.parametrize(
    ("front", "line", "words"),
    [("title: x\nauthor: a: b", 3, "not valid"), ("include-in-header: gone.tex", 1, "gone.tex was not found")],
)
def test_faulty_front_matter_is_reported_and_the_text_is_read(project, front, line, words):
    document = project({"a.md": f"---\n{front}\n---\n$a$"})
    [notice] = document.notices
    assert (formulas(document), notice.position.line, words in notice.message) == (["a"], line, True)


def test_files_that_include_each_other_twice_over_end_at_a_limit(project):
    files = {f"f{n}.tex": f"\\input{{f{n + 1}}}" * 2 for n in range(25)}
    document = project({**files, "f25.tex": "$a$"})
    assert set(formulas(document)) == {"a"} and "included again" in document.notices[0].message


def test_an_included_formula_points_into_its_own_file(project):
    document = project({"a.tex": r"$a$ \input{sub/b} $c$", "sub/b.tex": "\n $b$"})
    places = [block.position()[:3] for block in document.blocks if isinstance(block, Formula)]
    assert places == [("a.tex", 1, 2), ("sub/b.tex", 2, 3), ("a.tex", 1, 20)]


def test_a_missing_include_and_a_cycle_are_warnings(project):
    document = project({"a.tex": "\\input{gone}\n\\input{b} $a$", "b.tex": r"\input{a} $b$"})
    assert formulas(document) == ["b", "a"]
    assert [notice.position[:2] for notice in document.notices] == [("a.tex", 1), ("b.tex", 1)]


@pytest.mark.parametrize("way_out", ["../secret", "{top}/secret", "link"])
def test_includes_stay_inside_the_project(tmp_path, way_out):
    (tmp_path / "secret.tex").write_text("$secret$")
    (tmp_path / "course").mkdir()
    (tmp_path / "course/link.tex").symlink_to(tmp_path / "secret.tex")
    (tmp_path / "course/a.tex").write_text(f"\\input{{{way_out.format(top=tmp_path)}}} $a$")
    document = scan_file(str(tmp_path / "course/a.tex"))
    assert (formulas(document), len(document.notices)) == (["a"], 1)


def test_what_latex_includes_is_latex_whatever_the_suffixes(project):
    assert formulas(project({"main.ltx": r"\input{part.txt}", "part.txt": "$a$ % $b$"})) == ["a"]


def test_parts_that_replace_each_other_on_slides_are_not_one_formula():
    [rivals] = scan_text(r"$7 = \only<1>{3 + 4}\only<2>{2 + 5}$", "tex").blocks
    [growing] = scan_text(r"$7 = \only<2->{3}\only<3->{+ 4}$", "tex").blocks
    assert "slide to slide" in rivals.problem and not growing.problem
