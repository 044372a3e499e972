"""`pbsym lemmas QUERY`: search the library."""

import argparse

from pbsym.cli.output import emit_as_asked

FORMATS = ("text", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help=r"words, or a LaTeX pattern such as '\log(xy)'")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.lemmas import lemmas_document, lemmas_record

    query = " ".join(arguments.query)
    emit_as_asked(arguments, lambda: lemmas_record(query), lambda: lemmas_document(query))
    return 0
