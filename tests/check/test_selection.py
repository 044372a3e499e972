"""`--lines` and `--diff` decide some steps only, and give each the verdict of a full run."""

import json
import subprocess
from pathlib import Path

import pytest

from pbsym.check import workers

NOTES = r"""\input{macros}
So $1 + 1 = 3$.

Let $x \ge 1$.
Then \[x^2
\ge x
\ge \one.\]

So $2 + 2 = 4$. % pbsym: assume ?
"""


@pytest.fixture
def found(cli, tmp_path, monkeypatch):
    """The exit code, and the line and verdict of each step that is not given."""
    monkeypatch.chdir(tmp_path)
    Path("a.tex").write_text(NOTES)
    Path("macros.tex").write_text("\\newcommand{\\one}{1}\nSo $5 = 6$.\n")

    def run(*options):
        done = cli("check", "a.tex", "-j", "0", "--format", "json", *options)
        steps = json.loads(done.out)["steps"]
        return done.code, [(step["line"], step["verdict"]) for step in steps if step["verdict"] != "given"]

    return run


@pytest.fixture
def git(found, program):
    def run(*words):
        options = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run([program("git"), *options, *words], check=True, capture_output=True)

    for words in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        run(*words)
    return run


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("2", (1, [(2, "wrong")])),
        ("6-6", (0, [(6, "proved")])),
        ("5", (0, [(6, "proved"), (7, "proved")])),
        ("7-99", (0, [(7, "proved"), (9, "proved")])),
        ("3", (0, [])),
    ],
)
def test_lines(lines, expected, found):
    assert found("--lines", lines) == expected


def test_no_other_step_is_decided(found, monkeypatch):
    goals, decide = [], workers.load_decide()
    monkeypatch.setattr(workers, "load_decide", lambda: lambda goal: goals.append(goal) or decide(goal))
    found("--lines", "9")
    assert len(goals) == 1


def test_a_skipped_include_fails_a_strict_check_of_any_line(found):
    Path("macros.tex").unlink()
    assert found("--lines", "6", "--strict") == (1, [(6, "proved")])


def test_diff_reports_changed_lines_and_not_moved_ones(found, git):
    assert found("--diff", "HEAD") == (0, [])
    edit("a.tex", "So $1", "Words.\n\nSo $1")
    edit("a.tex", "2 = 4", "2 = 5")
    assert found("--diff", "HEAD") == (1, [(11, "wrong")])
    git("commit", "-am", "Slip")
    assert (found("--diff", "HEAD"), found("--diff", "HEAD~1")) == ((0, []), (1, [(11, "wrong")]))


@pytest.mark.parametrize(
    ("change", "lines"), [(("a.tex", r"x \ge 1", r"x \ge 0"), [6, 7]), (("macros.tex", "{1}", "{2}"), [7])]
)
def test_diff_reports_what_a_changed_hypothesis_or_macro_breaks(change, lines, found, git):
    edit(*change)
    assert found("--diff", "HEAD") == (1, [(line, "wrong") for line in lines])


def test_all_of_an_untracked_file_is_new(found, git, cli):
    cell = {"cell_type": "markdown", "source": "So $7 = 8$."}
    Path("new.ipynb").write_text(json.dumps({"cells": [cell]}))
    steps = json.loads(cli("check", ".", "--diff", "HEAD", "-j", "0", "--format", "json").out)["steps"]
    assert [(Path(step["file"]).name, step["verdict"]) for step in steps] == [("new.ipynb", "wrong")]


@pytest.mark.parametrize(
    "options",
    ["--lines 5-2", "--lines 0", "--lines x", "--diff nowhere", "--diff=--all", "--diff=", "--diff HEAD --lines 1"],
)
def test_a_senseless_selection_is_refused(options, git, cli):
    done = cli("check", "a.tex", *options.split())
    assert (done.code, done.out) == (2, "") and done.err


def test_diff_needs_a_repository(found, cli, program, monkeypatch, tmp_path):
    program("git")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    done = cli("check", "a.tex", "--diff", "HEAD")
    assert done.code == 2 and "cannot compare" in done.err
