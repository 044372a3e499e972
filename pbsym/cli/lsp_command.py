"""`pbsym lsp`"""

import argparse
from importlib.util import find_spec

from pbsym.errors import InputError

FORMATS = ()


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--strict", action="store_true", help="also show tested and unchecked steps")
    add("--no-cache", action="store_true", help="neither read nor write the evidence of earlier runs")
    add(
        "-j",
        "--workers",
        type=int,
        metavar="N",
        help="processes that decide steps (default: one for each core, up to 4)",
    )
    add("--time-limit", type=float, metavar="SECONDS", help="of processor time for one step (default: 10)")
    add("--stdio", action="store_true", help="changes nothing; some editors pass it")


def run(arguments: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise InputError("the language server needs pygls; install pbsym with its extra, as in `pip install '.[lsp]'`")
    from pbsym.check.limits import DEFAULT_SECONDS
    from pbsym.check.run import require_sensible
    from pbsym.lsp.analysis import Options
    from pbsym.lsp.server import Server

    seconds = DEFAULT_SECONDS if arguments.time_limit is None else arguments.time_limit
    require_sensible(arguments.workers, seconds)
    return Server(Options(arguments.workers, seconds, not arguments.no_cache, arguments.strict)).serve()
