"""`pbsym compare`: set the bounds side by side."""

import argparse

from pbsym.cli.options import add_inputs, digits, other_inputs, plot_format
from pbsym.cli.output import emit, emit_as_asked

FORMATS = ("text", "latex", "beamer", "markdown", "json")
_OPTIONS = "risk errors kl posterior prior n delta lam".split()


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument(
        "--also",
        action="append",
        default=[],
        metavar="NAME|FILE.py",
        help="a further bound, or a script that proves one",
    )


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds import compare
    from pbsym.render.comparison import comparison_document, comparison_record
    from pbsym.render.script import run_script, scripts_named

    scripts = {name: scripts_named(name) for name in arguments.also}
    also = [run_script(scripts[name][0])[-1] if scripts[name] else name for name in arguments.also]
    inputs = {name: getattr(arguments, name) for name in _OPTIONS} | other_inputs(arguments, _OPTIONS)
    comparison = compare(digits=digits(arguments), also=also, **inputs)
    read = [*comparison.files, *(path for paths in scripts.values() for path in paths)]
    if arguments.plot:
        from pbsym.render.plots import plot_comparison

        emit(plot_comparison(comparison, arguments.against, plot_format(arguments)), arguments.plot, read)
    emit_as_asked(arguments, lambda: comparison_record(comparison), lambda: comparison_document(comparison), read)
    return 0
