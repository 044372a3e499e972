"""The scanner finds the formulas that pdflatex prints. Both are compared by their letters and digits."""

import re
import subprocess

import pytest

from pbsym.document import scan_file, scan_text, vocabulary
from pbsym.document.model import Formula

PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,etoolbox,xifthen,xstring,environ,comment}
\pagestyle{empty}\makeatletter\tagsleft@false\def\maketag@@@#1{}
\begin{document}
"""
SWITCH = r"\newif\ifkey "
# Each prints y for yes, or the right letters, and never n
CASES = [
    (SWITCH + r"\keytrue \unless\ifkey $n$\else $y$\fi", "y"),
    (SWITCH + r"{\keytrue} \ifkey $n$\else $y$\fi", "y"),
    (SWITCH + r"{\global\keytrue} \ifkey $y$\else $n$\fi", "y"),
    (SWITCH + r"\let\ifother\ifkey \keytrue \ifother $n$\else $y$\fi", "y"),
    (SWITCH + r"\iffalse \ifkey $n$\else $n$\fi \newif\ifnew $n$\else $y$\fi", "y"),
    (SWITCH + r"$a \ifkey n\else b\fi c$", "abc"),
    (SWITCH + r"\ifkey\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{$n$}{$y$}", "y"),
    (r"\newboolean{b} \ifthenelse{\boolean{b}}{$n$}{$y$}", "y"),
    (r"\newboolean{b}\setboolean{b}{True} \ifthenelse{\NOT\boolean{b}}{$n$}{$y$} \ifb $y$\fi", "yy"),
    (r"\newboolean{b}\setboolean{b}{true}\provideboolean{b} \ifthenelse{\boolean{b}\AND 1>2}{$n$}{$y$}", "y"),
    (r"\ifthenelse{1<2 \OR 1<2 \AND 2<1}{$n$}{$y$} \ifthenelse{1<2 \or \(1<2 \and 2<1\)}{$y$}{$n$}", "yy"),
    (r"\def\m{a} \ifthenelse{\equal{\m}{a}}{$y$}{$n$} \ifthenelse{\equal{\m}{b}}{$n$}{$y$}", "yy"),
    (r"\def\m{3} \ifthenelse{\m=3}{$y$}{$n$} \ifthenelse{\isodd{\m}}{$y$}{$n$}", "yy"),
    (r"\def\m{\equal{a}{b}} \ifthenelse{\m}{$n$}{$y$}", "y"),
    (r"\ifthenelse{\isundefined{\mine}}{$y$}{$n$} \ifthenelse{\isempty{}}{$y$}{$n$}", "yy"),
    (r"\newcommand\f[1][]{\ifthenelse{\equal{#1}{}}{a}{b}} $\f \f[\alpha]$", "ab"),
    (r"\newtoggle{t} \iftoggle{t}{$n$}{$y$} \toggletrue{t} \nottoggle{t}{$n$}{$y$}", "yy"),
    (r"\providetoggle{t}\settoggle{t}{true} {\togglefalse{t}} \iftoggle{t}{$y$}{$n$}", "y"),
    (r"\newtoggle{g} {\global\toggletrue{g}} \iftoggle{g}{$y$}{$n$}", "y"),
    (r"\newbool{b}\booltrue{b} \ifbool{b}{$y$}{$n$} \setbool{b}{false}\notbool{b}{$y$}{$n$}", "yy"),
    (r"\newbool{b}\newtoggle{t} \ifboolexpr{bool{b} or (not togl{t} and test{\ifnumless{1}{2}})}{$y$}{$n$}", "y"),
    (r"\def\m{a} \ifdef{\m}{$y$}{$n$} \ifundef{\mine}{$y$}{$n$} \ifcsdef{m}{$y$}{$n$}", "yyy"),
    (r"\def\m{a} \ifdefstring{\m}{a}{$y$}{$n$} \ifdefempty{\m}{$n$}{$y$} \ifstrequal{a}{b}{$n$}{$y$}", "yyy"),
    (r"\def\m{a} \IfStrEq{\m}{b}{$n$}{$y$} \ifblank{ }{$y$}{$n$} \ifnumcomp{2}{>}{3}{$n$}{$y$}", "yyy"),
    (r"\def\p{x}\def\q{x}\def\s{z} \ifx\p\q $y$\else $n$\fi \ifx\p\s $n$\else $y$\fi", "yy"),
    (r"\newcommand\p{x}\def\q{x}\newcommand*\s{x} \ifx\p\q $n$\fi \ifx\q\s $y$\fi", "y"),
    (r"\def\p{} \ifx\p\empty $y$\else $n$\fi \ifx\p\undefined $n$\else $y$\fi", "yy"),
    (r"\ifx\mine\undefined $y$\else $n$\fi \ifx\frac\undefined $n$\else $y$\fi \ifx\mine\yours $y$\fi", "yyy"),
    (r"\ifx\mine\relax $n$\else $y$\fi \expandafter\ifx\csname mine\endcsname\relax $y$\else $n$\fi", "yy"),
    (r"\let\p=1 \ifx\p1$y$\else $n$\fi \ifx ab$n$\fi", "y"),
    (r"\def\f#1{\ifx\\#1\\a\else b\fi} $\f{}\f{\alpha}$", "ab"),
    (r"\def\f#1{\if\relax\detokenize{#1}\relax a\else b\fi} $\f{}\f{xy}\f{\alpha}$", "abb"),
    (r"\def\m{1} \if1\m $y$\else $n$\fi \if0\m $n$\else $y$\fi", "yy"),
    (r"\ifdefined\mine $n$\else $y$\fi \ifdefined\binom $y$\else $n$\fi \ifcsname log\endcsname $y$\fi", "yyy"),
    (r"\@ifundefined{mine}{$y$}{$n$} \@ifpackageloaded{amsmath}{$y$}{$n$}", "yy"),
    (r"\ifnum 1>2 $n$\else $y$\fi \ifnum-3<2 $y$\fi \ifnum0=1$n$\fi \ifodd 4 $n$\fi", "yy"),
    (r"\def\m{12} \ifnum\m=12\relax $y$\else $n$\fi \unless\ifnum\m>3 $n$\fi", "y"),
    (r"\newcounter{ca}\setcounter{ca}{2}\stepcounter{ca} \ifnum\value{ca}=3 $y$\else $n$\fi", "y"),
    (r"\newcounter{cb}\addtocounter{cb}{-1} \ifthenelse{\value{cb}<0}{$y$}{$n$} \ifnum\thecb=0 $n$\fi", "y"),
    (r"\def\m{2} \ifcase\m $n$\or $n$\or $y$\or $n$\else $n$\fi \ifcase 5 $n$\or $n$\else $y$\fi", "yy"),
    (r"\IfFileExists{absent.tex}{$n$}{$y$} \InputIfFileExists{absent}{$n$}{$y$}", "yy"),
    ("\\excludecomment{solution}\n\\begin{solution}\n$n$ {\n\\end{solution}\n$y$", "y"),
    ("\\excludecomment{draft}\\includecomment{draft}\n\\begin{draft}\n\\def\\m{y}$\\m$\n\\end{draft}\n$\\m$", "yy"),
    ("\\begin{comment}\n$n$\n\\end{comment}\n\\includecomment{comment}\n\\begin{comment}\n$y$\n\\end{comment}", "y"),
    (r"\providecommand{\log}{n}\providecommand{\binom}[2]{n}\providecommand{\mine}{y} $\log\binom ab\mine$", "logaby"),
    (r"\let\det\relax \providecommand{\det}{y} $\det$", "y"),
    (r"\newenvironment{eq}{\align}{\endalign} \begin{eq} a &= b \end{eq} $c$", "abc"),
    (r"\newenvironment{eq}{\csname gather*\endcsname}{\csname endgather*\endcsname} \begin{eq} a \end{eq}", "a"),
    (r"\newenvironment{claim}{\equation}{\endequation} \begin{claim} a \end{claim} $b$", "ab"),
    (r"\newenvironment{eq}{\start@align\@ne\st@rredtrue\m@ne}{\endalign} \begin{eq} a &= b \end{eq}", "ab"),
    (r"\newenvironment{eq}{\csname align*\endcsname}{\endalign} \begin{eq} a \end{eq} $b$", "ab"),
    (r"\newenvironment{eq}{\math}{\endmath} \begin{eq} a \end{eq} \begin{math} b \end{math}", "ab"),
    (r"\NewDocumentCommand\f{v m}{#2#1} $\f|ab|c$", "cab"),
    (r"\let\eq\equation \let\endeq\endequation \begin{eq} a \end{eq}", "a"),
    (r"\def\m{y}\newenvironment{e}{\def\m{a}}{} \begin{e}$\m$\end{e} $\m$", "ay"),
    (r"\NewDocumentEnvironment{eq}{O{a} m}{\[#1}{#2\]} \begin{eq}{c} b \end{eq}", "abc"),
    (r"\NewDocumentEnvironment{eq}{+b}{\begin{align*}#1\end{align*}}{} \begin{eq} a &= b \end{eq}", "ab"),
    (r"\NewDocumentEnvironment{solution}{+b}{}{} \begin{solution} $n$ \end{solution} $y$", "y"),
    (r"\NewEnviron{eq}[1]{\[#1\BODY\]} \begin{eq}{a} b \end{eq} \NewEnviron{hint}{} \begin{hint}$n$\end{hint}", "ab"),
    (r"\NewDocumentCommand\f{e{^_} m}{\IfValueT{#1}{#1}\IfValueT{#2}{#2}#3} $\f_b^a c\f_{d}e\f g$", "abcdeg"),
    (r"\NewDocumentCommand\f{E{^_}{{a}{b}}}{#1#2} $\f \f_c \f^d$", "abacdb"),
    (r"\NewDocumentCommand\f{D(){a} D<>{b} R||{n}}{#3#2#1} $\f|c| \f(d)<e>|g|$", "cbaged"),
    (r"\NewDocumentCommand\f{d() m}{#2#1} $\f(a(b)c)d$", "dabc"),
    (r"\NewDocumentCommand\f{o m}{#2#1} $\f[a[b]c]d$", "dabc"),
    (r"\NewDocumentCommand\f{m O{#1}}{#1#2} $\f{a} \f{b}[c]$", "aabc"),
    (r"\NewDocumentCommand\f{m !o}{\IfValueT{#2}{#2}#1} $\f{a}[b] \f{c} [d]$", "bacd"),
    (r"\NewDocumentCommand\f{t+ >{\ReverseBoolean}s}{\IfBooleanTF{#1}ab\IfBooleanTF{#2}cd} $\f+ \f*$", "acbd"),
    (r"\NewDocumentCommand\f{>{\TrimSpaces}m m}{#2#1} $\f{ a }{b}$", "ba"),
    (
        r"\NewDocumentCommand\f{>{\SplitArgument{1}{|}}m}{\g#1}\NewDocumentCommand\g{mm}{\IfValueT{#2}{#2}#1}"
        r"$\f{a|b} \f{c}$",
        "bac",
    ),
    (r"\NewDocumentCommand\f{>{\SplitList{,}}m}{\ProcessList{#1}{\g}}\def\g#1{#1x} $\f{a,bc}$", "axbcx"),
]
MAIN = r"""\documentclass{article}\usepackage{import,subfiles}\pagestyle{empty}
%s
\begin{document}
%s
\end{document}"""
SUBFILE = "\\documentclass[../main.tex]{subfiles}\n%s\n\\begin{document}\n%s\n\\end{document}"
RIVALS = {"b.tex": "$r$", "s/b.tex": "$s$", "s/t/b.tex": "$t$", "s/c.tex": "$c$", "d.tex": "$d$"}
PROJECTS = [
    ({"main.tex": MAIN % ("", r"\import{s/}{a} \input{b}"), "s/a.tex": r"\input{b}\input{d}"}, "sdr"),
    ({"main.tex": MAIN % ("", r"\input{s/a}"), "s/a.tex": r"\input{b}"}, "r"),
    ({"main.tex": MAIN % ("", r"\import{s}{a}"), "s/a.tex": "\\input b\n"}, "r"),
    (
        {
            "main.tex": MAIN % ("", r"\import{s/}{a}"),
            "s/a.tex": r"\subimport{t/}{a} \input{b} \import{./}{d}",
            "s/t/a.tex": r"\input{b}\input{c}",
        },
        "tcsd",
    ),
    (
        {
            "main.tex": MAIN % (r"\def\m{y}", r"\subfile{s/a} $\m$"),
            "s/a.tex": SUBFILE % (r"\def\m{n}", r"$\m$ \def\m{n} \input{b} \input{\subfix{t/b}}"),
        },
        "ysty",
    ),
    ({"main.tex": MAIN % (r"\def\m{a}", r"\input{m} \def\m{b} \input{m}"), "m.tex": r"$\m$"}, "ab"),
    ({"main.tex": MAIN % (r"\makeatletter\def\input@path{{s/}}", r"\input{b}\input{c}")}, "rc"),
    ({"main.tex": MAIN % (r"\newcount\n \n=2 \advance\n by 3", r"\ifnum\n=5 $y$\else $n$\fi")}, "y"),
    (
        {
            "main.tex": MAIN
            % (
                r"\usepackage{verbatim}\newif\ifkey\newenvironment{answer}{\ifkey\else\expandafter\comment\fi}"
                r"{\ifkey\else\expandafter\endcomment\fi}",
                "\\begin{answer}\n$n$\n\\end{answer}\n\\keytrue\\begin{answer}\n$y$\n\\end{answer}",
            )
        },
        "y",
    ),
]


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text)


def found(document):
    formulas = [block for block in document.blocks if isinstance(block, Formula)]
    assert document.notices == () and not any(formula.uncertain for formula in formulas)
    return letters(" ".join(formula.text for formula in formulas).replace("\\binom", ""))


def printed(folder, program):
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "main"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    return subprocess.check_output([program("pdftotext"), "-raw", "main.pdf", "-"], cwd=folder, text=True)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_conditionals_environments_and_arguments(text, expected):
    assert found(scan_text(f"{PREAMBLE}{text}\n\\end{{document}}", "tex")) == expected


def test_pdflatex_prints_the_same(tmp_path, program):
    body = "".join(f"\\begingroup\n{text}\n\\endgroup\\par NEXT\\par\n" for text, _ in CASES)
    (tmp_path / "main.tex").write_text(f"{PREAMBLE}{body}\\end{{document}}")
    outputs = printed(tmp_path, program).split("NEXT")[:-1]
    assert [(text, letters(output)) for (text, _), output in zip(CASES, outputs, strict=True)] == CASES


@pytest.mark.parametrize(("files", "expected"), PROJECTS)
def test_whole_projects(tmp_path, program, files, expected):
    for name, text in {**RIVALS, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert found(scan_file(str(tmp_path / "main.tex"))) == expected
    assert letters(printed(tmp_path, program)) == expected


def test_the_commands_that_count_as_defined_are(tmp_path, program):
    def asking(names):
        return "".join(f"\\ifdefined{name}\\else\\errmessage{{no \\string{name}}}\\fi\n" for name in sorted(names))

    packages = [name for name in vocabulary.PACKAGE_COMMANDS if name not in ("article", "report", "book")]
    provided = asking(name for package in packages for name in vocabulary.PACKAGE_COMMANDS[package])
    preamble = f"\\documentclass{{article}}{asking(vocabulary.KERNEL_COMMANDS)}\\usepackage{{{','.join(packages)}}}"
    text = f"{preamble}\\begin{{document}}{provided}y\\end{{document}}"
    (tmp_path / "main.tex").write_text(text)
    assert letters(printed(tmp_path, program)) == "y1"


PHYSICS = [
    (r"\sin[2](x)", r"\sin^{2}(x)"),
    (r"\log[3] (x)", r"\log^{3}(x)"),
    (r"\cos[x] \sin x", r"\cos[x]\sin x"),
    (r"\exp{a+b} \exp(c)", r"\exp\left(a+b\right)\exp(c)"),
    (r"\abs*{x} \norm\Big{y}", r"\left|x\right|\left\|y\right\|"),
    (r"\qty\big(a) \qty[b] \pqty{c}", r"(a)[b]\left(c\right)"),
    (r"\dv[2]{f}{x}", r"\frac{\mathrm{d}^{2}f}{\mathrm{d}x^{2}}"),
    (r"\dv{x}(f)", r"\frac{\mathrm{d}}{\mathrm{d}x}(f)"),
    (r"\pdv{f}{x}{y}", r"\frac{\partial^2f}{\partial x\partial y}"),
    (r"f \dd{x} \dd y", r"f\mathrm{d}x\mathrm{d}y"),
    (r"\eval{f}_a^b", r"\left.f\right|_a^b"),
    (r"\mqty(a & b)", r"\begin{pmatrix}a&b\end{pmatrix}"),
    (r"a \qif b", r"a\quad\text{if}\quad b"),
]


@pytest.mark.parametrize(("written", "meant"), PHYSICS)
@pytest.mark.parametrize(("format", "loading"), [("tex", r"\usepackage{physics}"), ("md", r"$\require{physics}$")])
def test_the_physics_package(format, loading, written, meant):
    [formula] = [block for block in scan_text(f"{loading} ${written}$", format).blocks if isinstance(block, Formula)]
    assert formula.text.replace(" ", "") == meant.replace(" ", "")


def test_pdflatex_prints_the_same_for_physics(tmp_path, program):
    body = "".join(f"${written}$\\par NEXT\\par ${meant}$\\par NEXT\\par\n" for written, meant in PHYSICS)
    (tmp_path / "main.tex").write_text(MAIN % (r"\usepackage{physics}", body))
    outputs = [letters(output) for output in printed(tmp_path, program).split("NEXT")[:-1]]
    assert outputs[::2] == outputs[1::2] and outputs[0] == "sin2x"


@pytest.mark.parametrize("loading", ["", r"\usepackage[notrig]{physics}"])
def test_without_physics_a_bracket_is_no_power(loading):
    assert scan_text(loading + r"$\sin[2](x)$", "tex").blocks[-1].text == r"\sin[2](x)"
