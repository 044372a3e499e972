"""`pbsym check` from end to end: inputs, the config file, exit codes and outputs."""

import io
import json
import os
import resource
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from pbsym.check import check

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TRUE, FALSE = "So $2 + 2 = 4$.\n", "So $2 + 2 = 5$.\n"
MAIN = "\\documentclass{book}\n\\newcommand{\\two}{2}\n\\begin{document}\n%s\n\\end{document}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")

    return write_files


@pytest.fixture
def verdicts(cli):
    def run(*words):
        steps = json.loads(cli("check", *words, "--format", "json").out)["steps"]
        return [(step["file"], step["line"], step["verdict"]) for step in steps]

    return run


def test_the_version_is_the_installed_one(cli):
    assert cli("--version")[:2] == (0, f"pbsym {version('pbsym')}\n")


def test_exit_codes(cli, write):
    write({"true.md": TRUE, "false.md": FALSE, "unread.md": "So $\\mystery{2} + 2 = 5$."})
    assert [cli("check", name).code for name in ("true.md", "false.md", "unread.md", "absent.md")] == [0, 1, 0, 2]
    assert [cli("check", name, "--strict").code for name in ("true.md", "unread.md")] == [0, 1]


def test_a_folder_is_read_in_order_without_hidden_and_built_files(write, verdicts):
    write({"c/b.md": TRUE, "c/a/z.tex": FALSE, "c/.old/a.md": FALSE, "c/_site/a.md": FALSE, "c/code.py": FALSE})
    assert verdicts("./c") == [("./c/b.md", 1, "proved"), ("./c/a/z.tex", 1, "wrong")]


@pytest.mark.parametrize("paths", [["."], ["./ch/one.tex"], ["./ch/one.tex", "main.tex", "other.tex", "ch/one.tex"]])
def test_a_chapter_is_reported_once_with_its_parents_macros(write, verdicts, paths):
    parent = MAIN % "\\input{ch/one}"
    write({"main.tex": parent, "other.tex": parent, "ch/one.tex": "So $\\two + \\two = 5$."})
    assert verdicts(*paths) == [("./ch/one.tex", 1, "wrong")]


def test_files_that_include_each_other_are_both_checked(write, verdicts):
    write({"a.tex": TRUE + "\\input{b}", "b.tex": FALSE + "\\input{a}"})
    assert verdicts("a.tex", "b.tex") == [("a.tex", 1, "proved"), ("b.tex", 1, "wrong")]


def test_standard_input_and_a_preamble(write, verdicts, monkeypatch):
    Path("macros.tex").write_text("\\def\\two{2}", encoding="utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\nSo $\\two + 1 ≤ 1$.".encode("utf-16"))))
    assert verdicts("-", "--preamble", "macros.tex", "--encoding", "utf-16") == [("-", 2, "wrong")]


def test_a_bad_file_in_a_folder_is_a_warning_and_fails_a_strict_check(cli, write):
    write({"a.md": TRUE, "b.ipynb": "{"})
    assert "b.ipynb:1:1: warning" in cli("check", ".").out
    assert [cli("check", *words).code for words in (["."], [".", "--strict"], [".", "b.ipynb"])] == [0, 1, 2]


def test_the_config_file(write, verdicts):
    config = r"""version = 1
        preamble = ["macros.sty"]
        exclude = ["drafts"]
        ignore = ['2+3 = 6']
        [files."week1/*.md"]
        assume = ['x \ge \two']
        [files."quiz.md"]
        ignore = [2]
    """
    claim = "So $x^2 \\ge x$.\n"
    write({"pbsym.toml": config, "macros.sty": "\\def\\two{2}", "drafts/a.md": FALSE, "week1/a.md": claim})
    write({"quiz.md": "So $\\two + 1 = 4$.\nSo $2 + 7 = 1$.\nSo $2 + 3 = 6$.\n", "week2/a.md": claim})
    *found, (_, _, unassumed) = verdicts(".")
    assert found == [
        ("./quiz.md", 1, "wrong"),
        ("./quiz.md", 2, "given"),
        ("./quiz.md", 3, "given"),
        ("./week1/a.md", 1, "proved"),
    ]
    assert unassumed in ("wrong", "doubtful")
    assert verdicts("drafts/a.md") == []
    [assumption] = check("week1/a.md").steps[0].assumptions
    assert assumption.position[:2] == ("pbsym.toml", 6)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("version = 2", "version 2"),
        ("asume = []", "did you mean `assume`"),
        ("assume = [1]", "list of texts"),
        ('assume = ["\\lambda > 0"]', "single quotes"),
        ('assume = ["\\beta > 0"]', "single quotes"),
        ("ignore = [3]", "needs its file"),
        ("encoding = 'base64'", "unknown encoding"),
        ("files = 1", "must hold tables"),
        ("preamble = '../outside.tex'", "not a file of this project"),
        ("[files", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_config_file_is_one_clear_error(cli, write, config, cause):
    write({"outside.tex": "", "course/pbsym.toml": config, "course/a.md": TRUE})
    code, out, err = cli("check", "course")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "pbsym.toml" in err and cause in err


@pytest.mark.parametrize(
    "text",
    [
        "Let $x > 1$. So $1 + 1 = 3$ and $3 + 3 = 4$. % pbsym: ignore\n",
        "% pbsym: ignore\nLet $x > 1$. So $1 + 1 = 3$ and $3 + 3 = 4$.\n",
        "Let $x > 1$. So \\[ 1 + 1 = 3 % pbsym: ignore\n = 2 + 2 \\]\n",
    ],
)
def test_ignore_silences_one_line_and_keeps_its_assumptions(write, verdicts, text):
    write({"a.tex": f"{text}So $2 + 3 = 6$. Then $x^2 > x$."})
    assert [verdict for _, _, verdict in verdicts("a.tex")] == ["given"] * 3 + ["wrong", "proved"]


def test_explain_shows_the_source_of_each_assumption(cli, write):
    write({"a.md": "Let $x > 1$.\n\nThen\n$$\nx^2 > x\n$$\n"})
    code, out, _ = cli("check", "a.md", "--explain", "5")
    assert code == 0
    assert out.startswith("a.md:5:5: proved") and "read as:" in out and "line 1)" in out
    assert cli("check", ".", "--explain", "a.md:5").out == out.replace("a.md", "./a.md")
    assert cli("check", "a.md", "--explain", "4").out == out
    assert [cli("check", "a.md", "--explain", place).code for place in ("2", "b.md:5", "cell1:5", "x")] == [2] * 4


@pytest.mark.parametrize("target", ["main.tex", "part.tex", "pbsym.toml", "macros.sty"])
def test_the_output_never_replaces_an_input(cli, write, target):
    files = {"main.tex": MAIN % "\\input{part}", "part.tex": TRUE, "pbsym.toml": "version = 1", "macros.sty": "%"}
    write(files)
    assert cli("check", "main.tex", "--preamble", "macros.sty", "-o", target).code == 2
    assert Path(target).read_text() == files[target]


@pytest.mark.parametrize(("target", "cause"), [("nowhere/report.txt", "no folder nowhere"), (".", "is a folder")])
def test_an_impossible_output_is_refused_before_the_work(cli, write, target, cause):
    code, _, err = cli("check", "not-yet-looked-for.md", "-o", target)
    assert code == 2 and cause in err


def test_a_read_only_output_is_kept(cli, write, monkeypatch):
    write({"a.md": TRUE, "report.txt": "kept"})
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    assert "read-only" in cli("check", "a.md", "-o", "report.txt").err
    assert Path("report.txt").read_text() == "kept"


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_draft(write):
    write({"a.md": "No formulas.", "report.html": "kept"})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "pbsym", "check", "a.md", "--format", "html", "-o", "report.html"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2 and b"cannot write report.html" in done.stderr
    assert (Path("report.html").read_text(), sorted(os.listdir())) == ("kept", ["a.md", "report.html"])


@pytest.mark.parametrize("name", ["loop", "n" * 250], ids=["a link to itself", "a long name"])
def test_odd_names_can_be_written(cli, write, name):
    write({"a.md": "No formulas."})
    os.symlink("loop", "loop")
    assert cli("check", "a.md", "-o", name).code == 0
    assert Path(name).read_text().startswith("No steps")


def test_the_example_has_its_one_mistake(cli, tmp_path):
    report = check(EXAMPLES / "notes.tex")
    assert [step.position.line for step in report.steps if step.verdict in ("wrong", "doubtful")] == [24]
    assert cli("check", EXAMPLES / "notes.tex", "--format", "html", "-o", tmp_path / "report.html")[:2] == (1, "")
    assert (tmp_path / "report.html").read_text().count('class="sign ') == len(report.steps)


def test_the_output_is_the_same_whatever_the_workers_and_the_hash_seed():
    def output(workers, seed):
        command = [sys.executable, "-m", "pbsym", "check", EXAMPLES / "lecture.md", EXAMPLES / "notes.tex"]
        options = ["--format", "json", "--workers", workers]
        return subprocess.run(command + options, capture_output=True, env={**os.environ, "PYTHONHASHSEED": seed}).stdout

    alone = output("1", "1")
    assert alone == output("3", "2")
    assert json.loads(alone)["summary"].items() >= {"wrong": 1, "doubtful": 0}.items()


def test_a_closed_pipe_ends_quietly(write):
    write({"a.md": "No formulas."})
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "pbsym", "check", "a.md"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
