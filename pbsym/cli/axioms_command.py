"""pbsym axioms"""

import argparse

from pbsym.cli.output import as_json, emit

FORMATS = ("text", "latex", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no arguments of its own."""


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.formats import render
    from pbsym.render.trusted import trusted_document, trusted_record

    is_json = arguments.format == "json"
    emit(as_json(trusted_record()) if is_json else render(trusted_document(), arguments.format), arguments.output)
    return 0
