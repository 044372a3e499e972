"""`pbsym pitfall`: show a way to misuse the bound."""

import argparse

from pbsym.cli.options import add_fragment
from pbsym.cli.output import emit_as_asked

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a pitfall that `pbsym list` names")
    add_fragment(parser)


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds.pitfalls import pitfall
    from pbsym.render.pitfall import pitfall_document, pitfall_record

    found = pitfall(arguments.name)
    emit_as_asked(arguments, lambda: pitfall_record(found), lambda: pitfall_document(found))
    return 0
