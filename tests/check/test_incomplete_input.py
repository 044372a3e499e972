"""A check never looks clean after passing over something, and never calls wrong what TeX may not print."""

import json
import os
from pathlib import Path

import pytest

from pbsym.check import check, check_text
from pbsym.document import Setting, scan_file, scan_text
from pbsym.document.model import Prose

TRUE, FALSE = "So $2 + 2 = 4$.\n", "So $2 + 2 = 5$.\n"
CHINESE = "Text.\n所以 $30 ≤ 20$.\n"
MAIN = "\\documentclass{book}\n\\def\\two{%s}\n\\begin{document}\n%s\n\\end{document}\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "course/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")


def write(files, encoding="utf-8"):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding=encoding)


def verdicts(report):
    return [step.verdict.value for step in report.steps]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("saved_as", "named"), [("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-16", "utf-16")])
def test_marks_and_line_ends_change_nothing(saved_as, named, line_end):
    text = "Café $1$ – “so”\n\nnaïvely $2 × 3 = 6$\n"
    Path("a.md").write_bytes(text.replace("\n", line_end).encode(saved_as))
    seen = [(b.text, b.position()[1:]) for b in scan_file("a.md", Setting(encoding_of=lambda _: named)).blocks]
    assert seen == [(block.text, block.position()[1:]) for block in scan_text(text, "md").blocks]
    assert ("2 × 3 = 6", (3, 10, None)) in seen


@pytest.mark.parametrize(("encoding", "place"), [("gbk", "2:1"), ("utf-16", "1:1"), ("utf-16-le", "1:2")])
def test_another_encoding_is_refused_until_it_is_named(cli, encoding, place):
    write({"a.md": CHINESE if encoding != "utf-16-le" else FALSE}, encoding)
    code, out, err = cli("check", "a.md")
    assert (code, out) == (2, "") and f"a.md:{place}:" in err and "--encoding" in err
    assert cli("check", "a.md", "--encoding", encoding).code == 1
    write({"pbsym.toml": f"encoding = '{encoding}'"})
    assert cli("check", "a.md").code == 1
    assert cli("check", "a.md", "--encoding", "utf-8").code == 2
    assert "unknown encoding" in cli("check", "a.md", "--encoding", "klingon").err


def test_an_included_file_has_its_own_encoding():
    write({"a.tex": "So $1 ≤ 2$. \\input{old/b}", "pbsym.toml": "[files.old]\nencoding = 'gbk'"})
    write({"old/b.tex": CHINESE}, "gbk")
    assert verdicts(check("a.tex", workers=0)) == ["proved", "wrong"]


@pytest.mark.parametrize("paths", [["."], ["a.tex", "b.tex"], ["main.tex"]])
def test_a_file_that_cannot_be_decoded_fails_the_run_and_the_rest_is_reported(cli, paths):
    write({"a.tex": TRUE, "main.tex": "\\input{a}\\input{b}"})
    write({"b.tex": CHINESE}, "gbk")
    code, out, err = cli("check", *paths, "--format", "json")
    assert (code, json.loads(out)["summary"]["proved"]) == (2, 1) and "b.tex:2:1:" in err


def test_a_main_file_that_cannot_be_decoded_is_not_passed_over(cli):
    write({"main.tex": "% é\n" + MAIN % (2, "\\input{a}"), "a.tex": TRUE}, "cp1252")
    code, _, err = cli("check", "a.tex")
    assert code == 2 and "main.tex:1:3:" in err


@pytest.mark.parametrize(
    ("files", "links", "words"),
    [
        ({"b.tex": "\\input{gone}"}, {}, "gone was not found"),
        ({"b.md": "```{include} gone.md\n```"}, {}, "gone.md was not found"),
        ({"b.tex": "\\usepackage{mine}"}, {"mine.sty": "gone"}, "mine.sty is a dangling link"),
        ({}, {"b.md": "gone.md"}, "dangling link"),
        ({}, {"week2": "../gone"}, "dangling link"),
        ({"../other/b.md": FALSE}, {"week2": "../other"}, "link to a folder"),
        ({"../other/b.md": FALSE}, {"b.md": "../other/b.md"}, "outside the project"),
        ({"b.md": "So $$2 + 2 = 5."}, {}, "never closed"),
    ],
)
def test_what_is_skipped_is_reported_and_fails_a_strict_check(cli, files, links, words):
    write({"a.md": TRUE, **files})
    for name, target in links.items():
        os.symlink(target, name)
    code, out, _ = cli("check", ".")
    assert code == 0 and words in out
    assert cli("check", ".", "--strict").code == 1
    write({"pbsym.toml": "exclude = ['b.*', 'week2']"})
    assert cli("check", ".", "--strict").code == 0


def test_a_link_to_a_folder_that_is_checked_anyway_skips_nothing():
    write({"week1/a.md": TRUE})
    os.symlink("week1", "latest")
    report = check(".", workers=0)
    assert (verdicts(report), report.notices) == (["proved"], ())


@pytest.mark.parametrize("values", [(2, 3), (3, 2)])
@pytest.mark.parametrize("path", [".", "c.tex"])
@pytest.mark.parametrize("mains", [1, 2])
def test_a_file_that_is_included_twice_has_its_worse_verdict(values, path, mains):
    write({"c.tex": "Hence $\\two + 2 = 4$."})
    if mains == 2:
        write({f"main{value}{at}.tex": MAIN % (value, "\\input{c}") for at, value in enumerate(values)})
    else:
        write({"main.tex": MAIN % (values[0], f"\\input{{c}}\n\n\\def\\two{{{values[1]}}}\\input{{c}}")})
    assert verdicts(check(path, workers=0)) == ["wrong"]


def test_the_signs_of_one_macro_are_separate_steps():
    report = check_text("\\def\\both{1 + 1 = 2 = 1 + 2} So $\\both$.", "tex", workers=0)
    assert verdicts(report) == ["proved", "wrong"]


def test_a_subfile_alone_has_the_macros_of_its_main_file_and_its_own_folder():
    subfile = "\\documentclass[../main]{subfiles}\\begin{document}\\input{b}\\end{document}"
    write({"main.tex": MAIN % (2, ""), "s/a.tex": subfile, "s/b.tex": "So $\\two + 2 = 5$.", "b.tex": TRUE})
    assert verdicts(check("s/a.tex", workers=0)) == ["wrong"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\ifnum\value{page}>1 FALSE \else TRUE \fi", ["unchecked", "proved"]),
        (r"\ifpdf TRUE \else FALSE \fi", ["proved", "unchecked"]),
        (r"\ifhandout FALSE \fi", ["unchecked"]),
        (r"\ifxetex \endinput \fi \ifx\pdfoutput\undefined FALSE \fi", ["unchecked"]),
        (r"\ifcase\month TRUE \or FALSE \fi", ["proved", "unchecked"]),
        (r"\ifthenelse{\lengthtest{1cm>2cm}}{TRUE}{FALSE}", ["proved", "unchecked"]),
        (r"\iftoggle{theirs}{FALSE}{}", ["unchecked"]),
        (r"\newif\ifkey \ifpdf\keytrue\fi \ifkey TRUE \else FALSE \fi", ["proved", "unchecked"]),
        (r"\ifpdf \def\two{2} \else \def\two{3} \fi So $\two + 2 = 4$.", ["unchecked"]),
        (r"\ifpdf \def\more{+1} \else \def\more{} \fi So $2 + 2 \more = 5$.", ["unchecked"]),
        (r"\ifpdf \def\show#1{} \else \def\show#1{#1} \fi \show{FALSE}", ["unchecked"]),
        (r"So $2 + 2 \ifpdf\else +1\fi = 5$.", ["unchecked"]),
        (r"\ifpdf \excludecomment{solution} \fi \begin{solution} FALSE \end{solution}", ["unchecked"]),
        (r"\newcounter{n}\def\next{\stepcounter{n}} \ifnum\value{n}=0 FALSE \fi", ["unchecked"]),
        (r"\ifpdf \input{false} \fi", ["unchecked"]),
    ],
)
def test_nothing_is_wrong_under_an_unknown_condition(text, expected):
    write({"a.tex": text.replace("FALSE", FALSE).replace("TRUE", TRUE) + "\n\nSo $3 + 3 = 7$.", "false.tex": FALSE})
    report = check("a.tex", workers=0)
    assert verdicts(report) == [*expected, "wrong"]
    [notice] = report.notices
    assert report.steps[expected.index("unchecked")].reason in notice.message and "not known whether" in notice.message


def test_a_formula_with_an_unread_form_fails_a_strict_check():
    report = check_text(r"So $2 + 2 = \ifpdf 4\else 5\fi$.", "tex", workers=0)
    assert (verdicts(report), report.passes(), report.passes(strict=True)) == (["proved"], True, False)


def test_prose_is_uncertain_too():
    blocks = scan_text("Sure.\n\n\\ifpdf Perhaps. \\fi", "tex").blocks
    assert [bool(block.uncertain) for block in blocks if isinstance(block, Prose)] == [False, True]
