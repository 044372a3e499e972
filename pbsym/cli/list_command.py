"""pbsym list"""

import argparse

from pbsym.cli.output import as_json, emit

FORMATS = ("text", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no arguments of its own."""


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.formats import render
    from pbsym.render.listing import listing, listing_document

    is_json = arguments.format == "json"
    emit(as_json(listing()) if is_json else render(listing_document(), arguments.format), arguments.output)
    return 0
