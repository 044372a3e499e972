"""A `decide` that misbehaves where a formula tells it to. Spawned workers import it from here."""

import os
import signal
import time
from pathlib import Path

from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import OutOfTime, time_limit

WORDS = ["", "loop", "stubborn", "wrapped", "native", "blocked", "abort", "killed", "killed once", "bug", "greedy"]
OUTSIDE, OFTEN = 100, 200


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


def formula(number, word=""):
    """`word` misbehaves in one attempt, `word outside` outside any, and `word often` in each of twenty."""
    manner = OUTSIDE if word.endswith("outside") else OFTEN if word.endswith("often") else 0
    return f"So ${number} = {manner + WORDS.index(word.removesuffix(' outside').removesuffix(' often'))}$."


def stand_in(goal):
    """The rule of its evidence names the process."""
    word, manner = WORDS[int(goal.step.right.text) % 100], int(goal.step.right.text) // 100 * 100
    if manner == OUTSIDE:
        misbehave(word)
    for number in range(20 if manner == OFTEN else 1):
        try:
            with time_limit((goal.digest, number)):
                misbehave(word)
        except OutOfTime:
            if manner != OFTEN:
                raise
    with time_limit((goal.digest, "last")):
        return Evidence(Code.NO_COUNTEREXAMPLE, rule=str(os.getpid()))


def load_stand_in():
    return stand_in
