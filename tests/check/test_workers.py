"""Sharing out work and surviving its failures, with a stand-in judge that misbehaves where a formula tells it to."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from pbsym.check import Step, Verdict, check, check_text, limits, workers
from pbsym.check.document.model import Formula, Notice, Prose
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.errors import InputError, PbsymError


def misbehave(word):
    if word == "loop":
        while True:
            pass
    elif word == "stubborn":
        try:
            misbehave("loop")
        except BaseException:
            misbehave("loop")
    elif word == "wrapped":
        try:
            misbehave("loop")
        except BaseException as error:
            raise SystemError from error
    elif word == "native":
        sum(range(10**15))  # never looks for signals
    elif word == "abort":
        os.write(1, b"last words")
        os.abort()
    elif word == "bug":
        raise KeyError("bug")
    elif word == "greedy":
        bytes(3 * 2**30)


def stand_in(document, wanted=None):
    """`$word$` misbehaves inside a time limit, `$word outside$` and the prose "bug" outside any."""
    yield Notice(document.blocks[0].position(), "said by every worker")
    for index, block in enumerate(document.blocks):
        if isinstance(block, Prose):
            misbehave(block.text.strip())
        if isinstance(block, Formula) and (wanted is None or wanted(index)):
            verdict, reason = Verdict.UNCHECKED, block.problem
            if not block.problem:
                misbehave(block.text.removesuffix(" outside") if "outside" in block.text else "")
                try:
                    with time_limit(index):
                        misbehave(block.text)
                    verdict, reason = Verdict.TESTED, ""
                except OutOfTime as stop:
                    reason = str(stop)
            yield Step(block.position(), "=", block.text, str(os.getpid()), verdict, reason, block=index)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(workers, "load_judge", lambda: stand_in)
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(limits, "DEFAULT_SECONDS", 0.1)


def long_text(count, special=None):
    return "\n\n".join(f"${(special or {}).get(number, number)}$" for number in range(count))


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_every_step_comes_once_and_in_order(count):
    report = check_text(long_text(300), "md", workers=count)
    assert [step.lhs for step in report.steps] == [str(number) for number in range(300)]
    assert len(report.notices) == 1
    assert not multiprocessing.active_children()


def test_one_long_document_is_shared():
    report = check_text(long_text(200, {0: "loop"}), "md", workers=2, time_limit=0.3)
    assert len({step.rhs for step in report.steps} - {str(os.getpid())}) == 2


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("loop", "time limit"),
        ("stubborn", "time limit"),
        ("wrapped", "time limit"),
        ("native", "time limit"),
        ("native outside", "time limit"),
        ("abort", "crashed"),
        ("abort outside", "crashed"),
        ("bug outside", "KeyError"),
        ("greedy", "MemoryError"),
    ],
)
def test_a_failing_step_costs_only_itself(word, reason, count, capfd):
    if word == "greedy" and sys.platform != "linux":
        pytest.skip("memory is limited only on Linux")
    steps = check_text(long_text(100, {50: word}), "md", workers=count, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["tested"] * 50 + ["unchecked"] + ["tested"] * 49
    assert reason in steps[50].reason
    assert tuple(capfd.readouterr()) == ("", "")


def test_a_failure_in_prose_leaves_what_follows_unchecked():
    steps = check_text("$a$\n\n$b$\n\nbug\n\n$c$", "md").steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "unchecked"]


def test_a_judge_that_cannot_start_is_one_error(monkeypatch):
    monkeypatch.setattr(workers, "load_judge", lambda: lambda document, wanted: misbehave("bug"))
    with pytest.raises(PbsymError, match="KeyError"):
        check_text("$a$", "md")


def test_progress_counts_each_formula_once(tmp_path):
    (tmp_path / "a.md").write_text(long_text(100, {70: "abort"}))
    seen = []
    check(tmp_path, workers=2, progress=lambda done, total: seen.append((done, total)))
    assert seen == sorted(seen)
    assert seen[-1] == (100, 100)


@pytest.mark.parametrize("options", [{"workers": -1}, {"time_limit": 0}, {"time_limit": float("nan")}])
def test_senseless_options(options):
    with pytest.raises(InputError):
        check_text("$a$", **options)


def test_ctrl_c_is_quiet_and_leaves_no_worker(tmp_path):
    script = f"""
import os, pathlib, sys, time
from pbsym.check import workers
from pbsym.cli.main import main
def judge(document, wanted):
    pathlib.Path({str(tmp_path)!r}, "pid").symlink_to(str(os.getpid()))
    time.sleep(60)
workers.load_judge = lambda: judge
sys.exit(main(["check", {str(tmp_path / "a.md")!r}]))
"""
    (tmp_path / "a.md").write_text("$a = b$")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    answer_ctrl_c = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    run = subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes, **answer_ctrl_c)
    while not (tmp_path / "pid").is_symlink() and run.poll() is None:
        time.sleep(0.02)
    os.killpg(run.pid, signal.SIGINT)
    assert (*run.communicate(timeout=30), run.returncode) == (b"", b"", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(int(os.readlink(tmp_path / "pid")), 0)
