"""Sharing out work and surviving its failures, with a stand-in judge."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from pbsym.check import check, check_text, limits, serving, workers
from pbsym.cli.main import main
from pbsym.errors import InputError
from tests.check.stand_in import load_stand_in, misbehave


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(workers, "load_judge", load_stand_in)
    monkeypatch.setattr(workers, "START_METHOD", "fork")
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(limits, "DEFAULT_SECONDS", 0.1)


@pytest.fixture
def like_windows(monkeypatch, tmp_path):
    """Workers are spawned, and no process has timers."""
    names = ("setitimer", "ITIMER_PROF", "ITIMER_VIRTUAL", "SIGPROF", "SIGVTALRM")
    for name in names:
        monkeypatch.delattr(signal, name)
    (tmp_path / "sitecustomize.py").write_text(f"import signal\nfor name in {names}: delattr(signal, name)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(workers, "START_METHOD", "spawn")


def long_text(count, special=None):
    return "\n\n".join(f"${(special or {}).get(number, number)}$" for number in range(count))


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_every_step_comes_once_and_in_order(count):
    report = check_text(long_text(300), "md", workers=count)
    assert [step.lhs for step in report.steps] == [str(number) for number in range(300)]
    assert len(report.notices) == 1
    assert not multiprocessing.active_children()


def test_a_worker_that_has_grown_is_replaced_between_documents(monkeypatch, tmp_path):
    monkeypatch.setattr(serving, "GROWTH_BYTES", -(2**40))
    for name in "abc":
        (tmp_path / f"{name}.md").write_text(long_text(4))
    report = check(tmp_path, workers=1)
    assert len(report.steps) == 12
    assert len({step.rhs for step in report.steps}) == 3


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
    report = check_text(long_text(100, {50: word}), "md", workers=count, time_limit=0.1)
    steps = report.steps
    assert not report.errors == (reason in ("time limit", "MemoryError"))
    assert [step.verdict for step in steps] == ["tested"] * 50 + ["unchecked"] + ["tested"] * 49
    assert reason in steps[50].reason
    assert tuple(capfd.readouterr()) == ("", "")


@pytest.mark.parametrize("count", [1, 2])
def test_without_timers_the_parent_ends_a_stalled_step(like_windows, count, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.8)
    words = {3: "loop", 12: "native outside", 21: "blocked", 25: "abort"}
    steps = check_text(long_text(30, words), "md", workers=count, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["unchecked" if n in words else "tested" for n in range(30)]
    assert [steps[n].reason for n in (3, 12, 21)] == ["stopped at the time limit of 0.1 s"] * 3
    assert "crashed" in steps[25].reason
    assert not multiprocessing.active_children()


def test_spawned_workers_use_the_timers_where_there_are_some(monkeypatch):
    """As on macOS. A loop in Python is interrupted, and its worker lives on."""
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    steps = check_text("$a$ $loop$ $b$", "md", workers=1, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "tested"]
    assert len({step.rhs for step in steps}) == 1


def test_a_blocked_worker_is_ended_though_its_timers_stand_still(monkeypatch):
    monkeypatch.setattr(workers, "_SLACK_BESIDE_TIMERS", 2)
    steps = check_text("$a$ $blocked$ $b$", "md", workers=1, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "tested"]


def test_a_script_needs_no_main_guard_for_spawned_workers(like_windows, tmp_path):
    (tmp_path / "script.py").write_text(
        "from pbsym.check import check_text, workers\n"
        "workers.START_METHOD = 'spawn'\n"
        "print(*(step.verdict for step in check_text('So $2 + 3 = 5$ and $2 + 2 = 5$.').steps))"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("proved wrong\n", "")


def test_a_failure_in_prose_leaves_what_follows_unchecked():
    steps = check_text("$a$\n\n$b$\n\nbug\n\n$c$", "md").steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "unchecked"]


def test_a_judge_that_cannot_start_leaves_the_run_unfinished(monkeypatch):
    monkeypatch.setattr(workers, "load_judge", lambda: lambda document, wanted: misbehave("bug"))
    report = check_text("$a$", "md")
    assert (report.steps, report.passes()) == ((), False)
    assert "KeyError" in report.notices[0].message


def test_workers_that_die_before_any_work_leave_the_run_unfinished(monkeypatch):
    monkeypatch.setattr(serving, "_confine", lambda: misbehave("killed"))
    report = check_text("$a$", "md")
    assert (report.steps, not report.errors) == ((), False)


@pytest.mark.parametrize("word", ["killed once", "killed once outside"])
def test_the_work_of_a_killed_worker_is_done_again(word, monkeypatch, tmp_path):
    monkeypatch.setenv("STAND_IN_NOTE", str(tmp_path / "note"))
    report = check_text(long_text(30, {12: word}), "md", workers=2)
    assert (tmp_path / "note").exists()
    assert [step.verdict for step in report.steps] == ["tested"] * 30
    assert report.passes()


def test_a_worker_that_is_killed_twice_exits_2_and_the_rest_is_reported(tmp_path, capsys):
    (tmp_path / "a.md").write_text(long_text(30, {12: "killed"}))
    assert main(["check", str(tmp_path), "--format", "json"]) == 2
    fields = json.loads(capsys.readouterr().out)
    assert (fields["summary"]["tested"], fields["summary"]["unchecked"]) == (29, 1)
    assert [warning["line"] for warning in fields["warnings"]] == [1, 25]


def test_the_callers_profiling_signal_and_timer_are_put_back():
    def handler(number, frame):
        pass

    earlier = signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 500, 7)
    try:
        assert check_text("$loop$", "md", workers=0, time_limit=0.05).steps[0].verdict == "unchecked"
        assert signal.getsignal(signal.SIGPROF) is handler
        assert signal.getitimer(signal.ITIMER_PROF) == (pytest.approx(500, abs=60), 7)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)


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
workers.load_judge, workers.START_METHOD = lambda: judge, "fork"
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
