"""`pbsym bound`: evaluate a proved bound."""

import argparse

from pbsym.cli.options import add_inputs, digits, other_inputs, plot_format
from pbsym.cli.output import emit, emit_as_asked

FORMATS = ("text", "latex", "beamer", "markdown", "json")
_OPTIONS = "risk errors kl posterior prior n delta lam kl_budget risk_budget target draws draws_delta".split()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME|FILE.py", help="a bound that `pbsym list` names, or a script that proves one"
    )
    add_inputs(parser)
    planning = parser.add_argument_group("planning, before the data")
    planning.add_argument("--target", metavar="T", help="in place of --n: find the least n that brings the bound to T")
    planning.add_argument("--kl-budget", metavar="K", help="in place of --lam: take the best λ for this KL")
    planning.add_argument("--risk-budget", metavar="R", help="with --kl-budget, where the best λ depends on the risk")
    sampling = parser.add_argument_group("Monte-Carlo correction")
    sampling.add_argument("--draws", metavar="M", help="--risk is the mean over M draws from the posterior")
    sampling.add_argument("--draws-delta", metavar="D", help="the probability of failure of that estimate")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds import worked_example
    from pbsym.render.script import run_script, scripts_named
    from pbsym.render.worked_example import example_document, example_record

    scripts = scripts_named(arguments.name)
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    others = other_inputs(arguments, [*options])
    source = run_script(scripts[0])[-1] if scripts else arguments.name
    example = worked_example(source, digits=digits(arguments), **options, **others)
    read = [*scripts, *example.files]
    if arguments.plot:
        from pbsym.render.plots import plot_parts

        emit(plot_parts(example.evaluation, arguments.against, plot_format(arguments)), arguments.plot, read)
    emit_as_asked(arguments, lambda: example_record(example), lambda: example_document(example), read)
    return 0
