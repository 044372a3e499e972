"""pbsym compare"""

import argparse

from pbsym.cli.options import add_inputs, digits, plot_format
from pbsym.cli.output import as_json, emit

FORMATS = ("text", "latex", "beamer", "markdown", "json")
_OPTIONS = "risk errors kl posterior prior n delta lam".split()

configure = add_inputs


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds import compare
    from pbsym.render.comparison import comparison_document, comparison_record
    from pbsym.render.formats import render

    comparison = compare(digits=digits(arguments), **{name: getattr(arguments, name) for name in _OPTIONS})
    if arguments.plot:
        from pbsym.render.plots import plot_comparison

        emit(plot_comparison(comparison, arguments.against, plot_format(arguments)), arguments.plot, comparison.files)
    if arguments.format == "json":
        emit(as_json(comparison_record(comparison)), arguments.output, comparison.files)
    else:
        emit(
            render(comparison_document(comparison), arguments.format, fragment=arguments.fragment),
            arguments.output,
            comparison.files,
        )
    return 0
