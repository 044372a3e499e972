"""pbsym pitfall"""

import argparse

from pbsym.cli.output import as_json, emit

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a pitfall that `pbsym list` names")
    parser.add_argument("--fragment", action="store_true", help=r"no preamble: something to \input")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds.pitfalls import pitfall
    from pbsym.render.formats import render
    from pbsym.render.pitfall import pitfall_document, pitfall_record

    found = pitfall(arguments.name)
    if arguments.format == "json":
        emit(as_json(pitfall_record(found)), arguments.output)
    else:
        emit(render(pitfall_document(found), arguments.format, fragment=arguments.fragment), arguments.output)
    return 0
