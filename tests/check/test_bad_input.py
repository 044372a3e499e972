"""Absurd input ends, under a 4 GB cap, as unchecked steps or as one clear error."""

import json
import os
import resource
import subprocess
import sys

import pytest

from pbsym.check import check

DOUBLING = "".join(f"\\def\\m{'a' * (n + 1)}{{\\m{'a' * n}\\m{'a' * n}}}" for n in range(40))
TOO_MUCH = {
    "tower": "So $9^{9^{9^9}} = 1$.",
    "factorial": "So $(10^{12})! = 2^{10^{12}} + 1$.",
    "digits": f"So ${'7' * 200_000} + 1 = 2$.",
    "recursive": "\\def\\f{\\f} So $\\f = 1$.",
    "growing": "\\newcommand{\\f}[1]{\\f{#1#1}} So $\\f{x} = 1$.",
    "doubling": f"\\def\\m{{x}}{DOUBLING} So $\\m{'a' * 40} = 1$.",
    "brackets": f"So ${'(' * 20_000}1{')' * 20_000} = 2$.",
    "braces": f"So ${'{' * 20_000}1{'}' * 20_000} = 2$.",
    "fractions": "So $" + "\\frac{1}{" * 2000 + "1" + "}" * 2000 + " = 2$.",
}
UNUSABLE = {
    "binary.tex": (bytes(range(256)) * 20, "not a text file"),
    "paper.md": (b"%PDF-1.7\n%\xd0\xd4\xc5\xd8", "not a text file"),
    "notes.rst": (b"So :math:`2 + 2 = 5`.", "not of a format that pbsym reads"),
    "notes": (b"So $2 + 2 = 5$.", "--stdin-format"),
    "quoted.md": (b"> " * 300 + b"$2 + 2 = 5$", "nest deeper"),
    "huge.tex": (b"a" * 5_000_001, "limit of 5 MB"),
    "cut.ipynb": (b'{"cells": [{"cell_type": "mark', "not a valid notebook"),
    "shapeless.ipynb": (b'{"cells": [{"cell_type": "markdown", "source": 3}]}', "not a valid notebook"),
    "deep.ipynb": (b"[" * 100_000, "not a valid notebook"),
    "nested.tex": (b"\\begin{proof}" * 20_000, "nest deeper"),
    "unclosed.tex": (b"\\label{" * 20_000, "never closed"),
}


def test_absurd_formulas_are_left_unchecked_and_spoil_nothing(tmp_path):
    for name, text in TOO_MUCH.items():
        for suffix in ("tex", "md"):
            (tmp_path / f"{name}.{suffix}").write_text(f"{text}\n\nSo $2 + 2 = 5$.".replace("} So", "}\nSo", 1))
    done = subprocess.run(
        [sys.executable, "-m", "pbsym", "check", ".", "--format", "json"],
        cwd=tmp_path,
        capture_output=True,
        timeout=300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9)),
    )
    assert (done.returncode, done.stderr) == (1, b"")
    steps = json.loads(done.stdout)["steps"]
    for path in tmp_path.iterdir():
        absurd, after = (step["verdict"] for step in steps if step["file"] == f"./{path.name}")
        is_just_large = path.stem in ("tower", "factorial")  # these are false, and logarithms could show it
        assert (absurd == "unchecked" or (is_just_large and absurd == "wrong")) and after == "wrong", path.name


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_one_error(cli, tmp_path, name):
    content, cause = UNUSABLE[name]
    (tmp_path / name).write_bytes(content)
    code, out, err = cli("check", tmp_path / name)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert name in err and cause in err


def test_an_empty_folder_is_an_error_and_an_empty_file_is_not(cli, tmp_path):
    assert cli("check", tmp_path).code == 2
    (tmp_path / "empty.md").touch()
    assert cli("check", tmp_path)[:2] == (0, "No steps found in 1 file.\n")


def test_nothing_in_a_document_is_run(tmp_path):
    trace = tmp_path / "trace"
    code = f"__import__('pathlib').Path('{trace}').touch()"
    cells = [{"cell_type": "code", "source": code}, {"cell_type": "markdown", "source": f"So ${code} = 1$."}]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (tmp_path / "a.tex").write_text(
        f"\\immediate\\write18{{touch {trace}}} \\input{{|touch {trace}}}\n{cells[1]['source']}"
    )
    (tmp_path / "conf.py").write_text(code)
    assert {step.verdict for step in check(tmp_path).steps} == {"unchecked"}
    assert not trace.exists()


@pytest.mark.parametrize(
    ("redirect", "cause"),
    [
        (lambda: os.close(1), b"standard output is closed"),
        (lambda: os.dup2(os.open(os.devnull, os.O_RDONLY), 1), b"cannot write to standard output"),
    ],
)
def test_an_unusable_standard_output_is_one_error(redirect, cause):
    command = [sys.executable, "-m", "pbsym", "check", "-"]
    done = subprocess.run(command, input=b"Words.", stderr=subprocess.PIPE, preexec_fn=redirect, timeout=60)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and cause in done.stderr


def test_ctrl_c_in_the_middle_of_making_an_object_is_quiet(tmp_path):
    (tmp_path / "proof.py").write_text(
        "class Solver:\n    def __init__(self): raise KeyboardInterrupt\n    def __del__(self): self.handle\nSolver()\n"
    )
    done = subprocess.run([sys.executable, "-m", "pbsym", "derive", tmp_path / "proof.py"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_a_report_that_is_cut_short_exits_2(tmp_path, unbuffered):
    """At the limit on a file's size, as on a disk that fills up, a write stops short without an error."""
    (tmp_path / "a.md").write_text("No steps.")
    with (tmp_path / "report").open("w") as report:
        done = subprocess.run(
            [sys.executable, "-m", "pbsym", "check", tmp_path / "a.md", "--format", "json"],
            stdout=report,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        )
    assert (done.returncode, done.stderr) == (2, "pbsym: cannot write to standard output: File too large\n")
