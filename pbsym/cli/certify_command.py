"""`pbsym certify`: bound the risk of a Gaussian posterior over a network."""

import argparse
from pathlib import Path

from pbsym.cli.options import add_digits, add_fragment, digits
from pbsym.cli.output import emit_as_asked

FORMATS = ("text", "latex", "markdown", "json")
_OPTIONS = "n delta draws_delta draws errors risk grid geometric_grid prior_sd prior_mean spread ignore".split()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, metavar="FILE", help=".npz or .safetensors: means and spreads")
    spreads = ("sigma", "log-sigma", "log-variance", "rho")
    parser.add_argument("--spread", choices=spreads, help="what the spreads hold; default: as their names say")
    parser.add_argument("--ignore", action="append", default=[], metavar="GLOB", help="tensors fixed before the sample")
    prior = parser.add_argument_group("the prior, declared before the sample")
    grids = prior.add_mutually_exclusive_group(required=True)
    grids.add_argument("--grid", type=_listed, default=(), metavar="SD,SD,...", help="sds, of equal weight")
    grids.add_argument("--geometric-grid", type=_listed, default=(), metavar="C,B", help="the variances C·exp(−j/B)")
    prior.add_argument("--prior-sd", metavar="SD", help="one of --grid; default: the best")
    prior.add_argument("--prior-mean", type=Path, metavar="FILE", help="a checkpoint of its means; default: 0")
    sample = parser.add_argument_group("the sample and the draws")
    sample.add_argument("--n", required=True, metavar="N", help="the sample size")
    sample.add_argument("--draws", metavar="M", help="networks drawn from the posterior, each scored on all n")
    sample.add_argument("--errors", metavar="COUNT|FILE.npy", help="in all the draws together, or listed for each")
    sample.add_argument("--risk", metavar="R", help="in place of --errors: the mean empirical risk of the draws")
    sample.add_argument("--delta", required=True, metavar="D", help="the probability of failure of the bound")
    sample.add_argument("--draws-delta", required=True, metavar="D", help="that of the estimate from the draws")
    add_digits(parser)
    add_fragment(parser)


def _listed(text: str) -> list[str]:
    return text.split(",")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.bounds.networks import certify_network
    from pbsym.render.network import network_document, network_record

    options = {name: getattr(arguments, name) for name in _OPTIONS}
    found = certify_network(arguments.checkpoint, digits=digits(arguments), **options)
    read = [Path(path) for path in (arguments.checkpoint, arguments.prior_mean, arguments.errors) if path]
    emit_as_asked(arguments, lambda: network_record(found), lambda: network_document(found), read)
    return 0
