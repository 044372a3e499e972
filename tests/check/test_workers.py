"""Sharing out work and surviving its failures, with a stand-in for `decide`."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice

import pytest

from pbsym.check import check, check_text, judge, limits, run, serving, workers
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.cli.main import main
from pbsym.document import scan_text
from pbsym.document.model import Position
from pbsym.errors import InputError
from tests.check.stand_in import formula, load_stand_in, misbehave


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(workers, "load_decide", load_stand_in)
    monkeypatch.setattr(workers, "START_METHOD", "fork")
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.3)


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
    return "\n\n".join(formula(number, (special or {}).get(number, "")) for number in range(count))


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_every_step_comes_once_and_in_order(count):
    report = check_text(long_text(300), "md", workers=count)
    assert [step.lhs for step in report.steps] == [str(number) for number in range(300)]
    assert not report.notices
    assert not multiprocessing.active_children()


def test_a_worker_that_has_grown_is_replaced(monkeypatch):
    monkeypatch.setattr(serving, "GROWTH_BYTES", -(2**40))
    report = check_text(long_text(3), "md", workers=1)
    assert len({step.rule for step in report.steps}) == 3


def test_one_long_document_is_shared():
    report = check_text(long_text(200, {0: "loop"}), "md", workers=2, time_limit=0.3)
    assert len({step.rule for step in report.steps} - {str(os.getpid()), ""}) == 2


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("loop", "time limit"),
        ("stubborn", "time limit"),
        ("wrapped", "time limit"),
        ("native", "time limit"),
        ("native outside", "time limit"),
        ("loop outside", "time limit"),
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
    assert not report.errors == (reason != "crashed")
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
    steps = check_text(long_text(3, {1: "loop"}), "md", workers=1, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "tested"]
    assert steps[0].rule == steps[2].rule


def test_a_blocked_worker_is_ended_though_its_timers_stand_still(monkeypatch):
    monkeypatch.setattr(workers, "_SLACK_BESIDE_TIMERS", 2)
    steps = check_text(long_text(3, {1: "blocked"}), "md", workers=1, time_limit=0.1).steps
    assert [step.verdict for step in steps] == ["tested", "unchecked", "tested"]


def test_a_script_needs_no_main_guard_for_spawned_workers(like_windows, tmp_path):
    (tmp_path / "script.py").write_text(
        "from pbsym.check import check_text, workers\n"
        "workers.START_METHOD = 'spawn'\n"
        "print(*(step.verdict for step in check_text('So $2 + 3 = 5$ and $2 + 2 = 5$.').steps))"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("proved wrong\n", "")


@pytest.mark.parametrize("word", ["loop often", "native often"])
def test_the_attempts_of_a_step_share_its_budget(word, monkeypatch):
    """What each is allowed is what the workers announce."""
    allowed, listen = [], workers.Pool._listen

    def noting(pool, connection):
        worker = pool._workers[connection]
        before = worker.key
        listen(pool, connection)
        if worker.key not in (None, before):
            allowed.append(worker.allowed)

    monkeypatch.setattr(workers.Pool, "_listen", noting)
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.05)
    (step,) = check_text(formula(0, word), "md", workers=1, time_limit=0.3).steps
    assert step.code == "limit"
    assert len(allowed) > 2 and allowed[0] == pytest.approx(0.2, abs=0.01) and sum(allowed) < 0.35


def test_the_steps_nearest_the_focus_come_first():
    with closing(judge.Judge(workers=1)) as running:
        found = running.run([scan_text(long_text(7), "md", "a.md")], focus=Position("a.md", 9, 1))
        numbers = [int(step.lhs) for judged in found if judged for step in judged.items]
    assert (numbers[0], {*numbers[1:3]}, numbers[-1]) == (4, {3, 5}, 0)


def test_a_newer_run_cancels_the_work_of_the_last(monkeypatch):
    newer, editor = multiprocessing.Pipe()
    listen = workers.Pool._listen

    def editing_once_it_stalls(pool, connection):
        worker = pool._workers[connection]
        listen(pool, connection)
        if worker.key is not None:
            editor.send("an edit")

    with closing(judge.Judge(workers=1, seconds=1000)) as running:
        with monkeypatch.context() as patch, pytest.raises(judge.Superseded):
            patch.setattr(workers.Pool, "_listen", editing_once_it_stalls)
            list(running.run([scan_text(long_text(3, {0: "native"}), "md")], newer=newer))
        (stalled,) = multiprocessing.active_children()
        found = running.run([scan_text(long_text(3), "md")])
        assert [step.verdict for judged in found if judged for step in judged.items] == ["tested"] * 3
        assert not stalled.is_alive()


def test_a_failure_of_the_reader_leaves_the_run_unfinished(monkeypatch):
    def failing(document):
        yield from islice(judge.links_of(document), 12)
        misbehave("bug")

    monkeypatch.setattr(run._judged, "__defaults__", (failing, None))
    report = check_text(long_text(20), "md")
    assert (len(report.steps), report.passes()) == (11, False)
    assert "KeyError" in report.errors[0].message


def test_workers_that_die_before_any_work_leave_the_run_unfinished(monkeypatch):
    monkeypatch.setattr(serving, "_confine", lambda: misbehave("killed"))
    report = check_text(long_text(1), "md")
    assert ([step.verdict for step in report.steps], not report.errors) == (["unchecked"], False)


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
    assert [warning["line"] for warning in fields["warnings"]] == [25]


def test_the_callers_profiling_signal_and_timer_are_put_back():
    def handler(number, frame):
        pass

    earlier = signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 500, 7)
    try:
        assert check_text(formula(0, "loop"), "md", workers=0, time_limit=0.05).steps[0].verdict == "unchecked"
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
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.cli.main import main
def decide(goal):
    pathlib.Path({str(tmp_path)!r}, "pid").symlink_to(str(os.getpid()))
    time.sleep(60)
workers.load_decide, workers.START_METHOD = lambda: decide, "fork"
sys.exit(main(["check", {str(tmp_path / "a.md")!r}]))
"""
    (tmp_path / "a.md").write_text(formula(0))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    answer_ctrl_c = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    child = subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes, **answer_ctrl_c)
    while not (tmp_path / "pid").is_symlink() and child.poll() is None:
        time.sleep(0.02)
    os.killpg(child.pid, signal.SIGINT)
    assert (*child.communicate(timeout=30), child.returncode) == (b"", b"", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(int(os.readlink(tmp_path / "pid")), 0)


def test_one_look_takes_all_that_a_worker_has_sent():
    """Or a result would wait behind its worker's announcements, for as many turns of the reader."""
    pool, (own, other), evidence = workers.Pool(1, 10), multiprocessing.Pipe(), Evidence(Code.PROOF)
    pool._workers[own] = workers._Worker(process=None)
    for message in [("attempt", "search", 1), ("attempt", "prove", 1), ("evidence", "digest", evidence)]:
        other.send(message)
    assert pool.advance(waits=False) == [workers.Outcome("digest", evidence)]
