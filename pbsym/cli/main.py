"""Entry point. Only the module of the chosen command is imported, so that `--help` does not wait for SymPy.

A command is a module of this package with `configure(parser)`, `run(arguments) -> exit code` and `FORMATS`.
"""

import argparse
import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from pbsym.cli.output import require_writable
from pbsym.errors import PbsymError, Refusal

COMMANDS = {
    "list": "name the results, bounds, distributions and pitfalls",
    "axioms": "print everything that is trusted, with sources",
    "lemmas": "search the library, by words or by a LaTeX pattern",
    "derive": "print a checked derivation, by name or from a proof script",
    "check": "check the steps in notes (LaTeX, Markdown, notebooks, text)",
    "lsp": "serve the findings of `check` to an editor, on standard input and output",
    "kl": "derive a KL divergence in closed form, with a certified value",
    "bound": "evaluate a proved bound, certified to any number of digits",
    "certify": "bound the risk of a Gaussian posterior over a network, from its checkpoint",
    "compare": "table and plot the bounds on one input",
    "edges": "visit the numerical corners of a formula, or audit code against it",
    "pitfall": "run a faulty proof, and show the refusal and a counterexample",
}
FOUND_WRONG, UNUSABLE_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if argv is None:  # the process is ours: proofs leave little garbage, and looking for it costs a third of the time
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except PbsymError as error:
        print(f"pbsym: {error}", file=sys.stderr)
        return FOUND_WRONG if isinstance(error, Refusal) else UNUSABLE_INPUT
    except (MemoryError, RecursionError) as error:
        cause = "takes too much memory" if isinstance(error, MemoryError) else "is nested too deeply"
        print(f"pbsym: the input {cause}", file=sys.stderr)
        return UNUSABLE_INPUT
    except KeyboardInterrupt:
        if argv is None:
            sys.unraisablehook = lambda _: None  # an object that was left half made complains as it is freed
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _dispatch(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="pbsym", description="Verified PAC-Bayes derivations.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=_version() if words[:1] == ["--version"] else "")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            command = import_module(f"pbsym.cli.{name}_command")
            command.configure(subparser)
            subparser.set_defaults(run=command.run, output=None)
        if words[:1] == [name] and command.FORMATS:
            subparser.add_argument("--format", choices=command.FORMATS, default="text", help="default: text")
            subparser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the result to FILE")
    arguments = parser.parse_args(words)
    require_writable([path for path in (arguments.output, getattr(arguments, "plot", None)) if path])
    code: int = arguments.run(arguments)
    return code


def _version() -> str:
    from importlib.metadata import version  # too slow to load for every command

    return f"pbsym {version('pbsym')}"
