"""`pbsym check` and `pbsym lsp` as a user runs them: a first run, a run after an edit, and how the cost grows.

Run by itself, this also takes real notes and an older checkout to compare with; see `--help`. Needs Linux.
"""

import argparse
import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.client import LanguageClient

LECTURE = Path(__file__).parents[2] / "docs/examples/lecture.md"
PBSYM = [sys.executable, "-P", "-m", "pbsym"]
EDITS = 1_000


class Cost(NamedTuple):
    clock: float
    processor: float
    megabytes: float  # the peak of all its processes together, with shared pages counted once
    output: str


def family(pid):
    """A process and all below it."""
    try:
        tasks = Path(f"/proc/{pid}/task").iterdir()
        return [pid, *(p for task in tasks for child in (task / "children").read_text().split() for p in family(child))]
    except OSError:
        return []


def megabytes(pid):
    total = 0
    for member in family(pid):
        try:
            total += int(re.search(r"Pss: +(\d+)", Path(f"/proc/{member}/smaps_rollup").read_text())[1])
        except (OSError, TypeError):  # it has just ended
            pass
    return total / 1024


def processor_seconds(pid):
    return (
        sum(
            int(task.read_text().split()[0])
            for p in family(pid)
            for task in Path(f"/proc/{p}/task").glob("*/schedstat")
        )
        / 1e9
    )


def run(command, cache=None, checkout=None, watched=False):
    """With an empty cache, unless one is given."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile("w+") as output:
        environment = {**os.environ, "XDG_CACHE_HOME": cache or empty, **({"PYTHONPATH": checkout} if checkout else {})}
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen([*map(str, command)], stdout=output, env=environment)
        while not (ended := os.wait4(process.pid, os.WNOHANG if watched else 0))[0]:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.25)
        clock, (_, status, usage) = time.perf_counter() - start, ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Cost(clock, usage.ru_utime + usage.ru_stime, peak, output.read())


def check(*words, **options):
    return run([*PBSYM, "check", *words], **options)


def unit():
    return run([sys.executable, "-c", "import sympy"])


def in_units(once, times=5):
    """Medians, with the unit measured next to each run."""
    pairs = [(once(number), unit()) for number in range(times)]
    clock, processor = (
        statistics.median(cost[kind] for cost, _ in pairs) / statistics.median(one[kind] for _, one in pairs)
        for kind in (0, 1)
    )
    return f"{clock:.1f} by the clock, {processor:.1f} of processor time"


def lectures(lines):
    """Copies of the lecture whose parameters differ in their subscripts, so that no copy is found in a cache."""
    names = re.compile(r"(?<![A-Za-z\\'])([xmstc]|\\beta|\\lambda)(?![A-Za-z])")
    text = LECTURE.read_text(encoding="utf-8").replace("st}", "s t}")
    count = -(-lines // (text.count("\n") + 1))
    return "\n".join(names.sub(rf"\1_{{{number}}}", text) for number in range(1, count + 1))


def hypotheses(count):
    """All in one section, and each used by one step."""
    return "\n\n".join(f"Let $x_{{{k}}} > {k}$. Then $x_{{{k}}}^2 > {k * k}$." for k in range(1, count + 1))


def edited(text, number):
    """The text with a new false step on one empty line near its middle, and the index of that line."""
    lines = text.split("\n")
    at = next(at for at in range(len(lines) // 2, len(lines)) if not lines[at] and lines[at + 1].startswith("#"))
    lines[at] = f"For all real $u$ we have $(u + 1)^2 = u^2 + {number + 3}u + 1$."
    return "\n".join(lines), at


@asynccontextmanager
async def editing(path, cache):
    """Gives the server's process, and a function that types a text and waits for the finding on a line."""
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(*PBSYM, "lsp", env={**os.environ, "XDG_CACHE_HOME": cache})
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    item = types.TextDocumentItem(path.as_uri(), "markdown", 0, "")
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def type_in(version, text, line):
        document = types.VersionedTextDocumentIdentifier(version, item.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while True:
            found = await asyncio.wait_for(published.get(), 600)
            if found.version == version and any(one.range.start.line == line for one in found.diagnostics):
                return

    yield client._server.pid, type_in
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


async def at_rest(pid):
    before = None
    while before != (before := processor_seconds(pid)):
        await asyncio.sleep(1.5)


async def latency(path, text, cache):
    costs = []
    async with editing(path, cache) as (pid, type_in):
        for number in range(100, 108):
            start, used = time.perf_counter(), processor_seconds(pid)
            await type_in(number, *edited(text, number))
            costs.append(Cost(time.perf_counter() - start, processor_seconds(pid) - used, 0, ""))
            await at_rest(pid)
        used = processor_seconds(pid)
        await asyncio.sleep(5)
        idle = processor_seconds(pid) - used
    return in_units(lambda number: costs[number + 1], 7), idle


async def memory_over_edits(path, cache):
    sizes = []
    async with editing(path, cache) as (pid, type_in):
        for number in range(1, EDITS + 1):
            await type_in(number, *edited(lectures(1), number))
            if number in (EDITS // 10, EDITS // 2, EDITS):
                await at_rest(pid)
                sizes.append(f"{megabytes(pid):.0f}")
    return ", ".join(sizes)


def first_runs(folder, options):
    for name, checkout in {"this": None, **({"the baseline": options.baseline} if options.baseline else {})}.items():
        figure = in_units(lambda _, checkout=checkout: check(options.lesson, checkout=checkout))
        yield f"{options.lesson.name}, empty cache, {name}, in units (target: 6)", figure


def after_an_edit(folder, options):
    text, path = options.long.read_text(encoding="utf-8") if options.long else lectures(1_000), folder / "edited.md"
    path.write_text(text, encoding="utf-8")
    check(path, cache=str(folder))

    def once(number):
        path.write_text(edited(text, number)[0], encoding="utf-8")
        return check(path, cache=str(folder))

    yield "1,000 lines after a one-line edit, in units (target: 3)", in_units(once)
    figure, idle = asyncio.run(latency(path, text, str(folder)))
    yield "from that edit to its diagnostic in a server, in units (target: 1)", figure
    yield "processor time of the idle server in 5 s", f"{idle:.3f} s"


def many_edits(folder, options):
    sizes = asyncio.run(memory_over_edits(folder / "typed.md", str(folder)))
    yield "memory of the server after 100, 500 and 1,000 edits", f"{sizes} MB"


def one_line(folder, options):
    text = options.long.read_text(encoding="utf-8") * 3 if options.long else lectures(3_000)
    (path := folder / "long.md").write_text(text, encoding="utf-8")
    line = options.line or max(at for at, line in enumerate(text.split("\n"), 1) if line.startswith(r"&\le m_"))
    figure = in_units(lambda _: check(path, "--explain", line))
    yield f"line {line} of {text.count(chr(10))}, empty cache, in units (target: 8)", figure


def growth(folder, options):
    for name, make, size in (("text", lectures, 1_000), ("hypotheses", hypotheses, 100)):
        costs = []
        for count in (size, 10 * size):
            (path := folder / f"{name}{count}.md").write_text(make(count), encoding="utf-8")
            costs.append(check(path, watched=True))
        small, large = costs
        figure = f"{large.processor / small.processor:.1f}× ({small.processor:.0f} s, then {large.processor:.0f} s)"
        yield f"ten times the {name} ({size:,}, then {10 * size:,}), processor time (target: 12×)", figure
        yield f"memory for ten times the {name}, in all processes (target: under 1,000 MB)", f"{large.megabytes:.0f} MB"


PARTS = {part.__name__: part for part in (first_runs, after_an_edit, many_edits, one_line, growth)}


def figures(words):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all)")
    add("--lesson", type=Path, default=LECTURE, help="the short text for a first run")
    add("--long", type=Path, help="1,000 lines of Markdown, in place of copies of the lecture; it needs --line")
    add("--line", type=int, help="the line to explain in three copies of that")
    add("--baseline", metavar="FOLDER", help="a checkout of an earlier commit")
    options = parser.parse_args(words)
    if options.long and not options.line:
        parser.error("--long needs --line")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts or PARTS:
            yield from PARTS[name](Path(folder), options)


def measure():
    return dict(figures([]))


if __name__ == "__main__":
    for label, figure in figures(sys.argv[1:]):
        print(f"| {label} | {figure} |", flush=True)
