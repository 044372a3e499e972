"""`pbsym axioms`: print the rules and axioms that are trusted."""

import argparse

from pbsym.cli.output import emit_as_asked

FORMATS = ("text", "latex", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add nothing: the command has no arguments of its own."""


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.trusted import trusted_document, trusted_record

    emit_as_asked(arguments, trusted_record, trusted_document)
    return 0
