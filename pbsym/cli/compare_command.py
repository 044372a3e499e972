"""`pbsym compare`: set the bounds side by side."""

import argparse

from pbsym.cli.options import add_inputs, digits, plot_format
from pbsym.cli.output import emit, emit_as_asked

FORMATS = ("text", "latex", "beamer", "markdown", "json")
_OPTIONS = "risk errors kl posterior prior n delta lam".split()

configure = add_inputs


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds import compare
    from pbsym.render.comparison import comparison_document, comparison_record

    comparison = compare(digits=digits(arguments), **{name: getattr(arguments, name) for name in _OPTIONS})
    if arguments.plot:
        from pbsym.render.plots import plot_comparison

        emit(plot_comparison(comparison, arguments.against, plot_format(arguments)), arguments.plot, comparison.files)
    emit_as_asked(
        arguments, lambda: comparison_record(comparison), lambda: comparison_document(comparison), comparison.files
    )
    return 0
