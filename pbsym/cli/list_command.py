"""`pbsym list`: name the results, bounds, distributions and pitfalls."""

import argparse

from pbsym.cli.output import emit_as_asked

FORMATS = ("text", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add nothing: the command has no arguments of its own."""


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.listing import listing, listing_document

    emit_as_asked(arguments, listing, listing_document)
    return 0
