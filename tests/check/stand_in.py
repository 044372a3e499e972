"""A judge that misbehaves where a formula tells it to. Spawned workers import it from here."""

import os
import signal
import time
from pathlib import Path

from pbsym.check import Step, Verdict
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.document.model import Formula, Notice, Prose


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
    elif word == "blocked":
        time.sleep(600)  # uses no processor time
    elif word == "abort":
        os.write(1, b"last words")
        os.abort()
    elif word == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    elif word == "killed once" and not (note := Path(os.environ["STAND_IN_NOTE"])).exists():
        note.touch()
        misbehave("killed")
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


def load_stand_in():
    return stand_in
