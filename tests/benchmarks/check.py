"""`pbsym check` as a user runs it: on one lecture, on ten times the text, and on a course of 10,000 lines."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LECTURE = Path(__file__).parents[2] / "docs/examples/lecture.md"
COURSE_LINES = 10_000
PBSYM = [sys.executable, "-m", "pbsym", "check"]


def run(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and the peak memory in MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def best(command: list[str], times: int = 3) -> float:
    return min(run(command)[0] for _ in range(times))


def lectures(count: int) -> str:
    """Copies of the lecture whose parameters differ in their subscripts, so that no copy is found in a cache."""
    names = re.compile(r"(?<![A-Za-z\\'])([xmstc]|\\beta|\\lambda)(?![A-Za-z])")
    text = LECTURE.read_text(encoding="utf-8").replace("st}", "s t}")
    return "\n".join(names.sub(rf"\1_{{{number}}}", text) for number in range(1, count + 1))


def measure() -> dict[str, str]:
    unit = best([sys.executable, "-c", "import sympy"], 5)
    with tempfile.TemporaryDirectory() as folder:

        def checking(count: int) -> list[str]:
            path = Path(folder, f"{count}.md")
            path.write_text(lectures(count), encoding="utf-8")
            return [*PBSYM, str(path)]

        one, short, long = best([*PBSYM, str(LECTURE)]), best(checking(3)), best(checking(30), 1)
        seconds, megabytes = run(checking(-(-COURSE_LINES // lectures(1).count("\n"))))
    processes = len(os.sched_getaffinity(0)) + 1
    return {
        "check of docs/examples/lecture.md, in units of `import sympy` (target: at most 10)": f"{one / unit:.1f}",
        "check of ten times the text, cost in time (target: at most 11×)": f"{long / short:.1f}×",
        "check of one file of 10,000 lines (target: under 120 s)": f"{seconds:.0f} s",
        "its memory, as the number of processes times the largest (target: under 1,000 MB)": (
            f"{processes * megabytes:.0f} MB"
        ),
    }
