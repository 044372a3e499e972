"""`pbsym kl`: derive a KL divergence."""

import argparse

from pbsym.cli.options import add_digits, add_fragment, digits
from pbsym.cli.output import emit_as_asked
from pbsym.errors import InputError

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Parameters are numbers, read exactly, or symbols: "Normal(m, s)", "Bernoulli(1/3)^n", '
        '"DiagonalNormal(mean.npy, 0.1)". `pbsym list` names the families.'
    )
    parser.add_argument("q", nargs="?", metavar="Q", help="the distribution under which the mean is taken")
    parser.add_argument("p", nargs="?", metavar="P", help="the distribution that it is compared with")
    parser.add_argument("--entropy", action="store_true", help="the entropy of Q; with P, their cross entropy")
    parser.add_argument("--derive", action="store_true", help="print the derivation too")
    parser.add_argument(
        "--detail", choices=("outline", "textbook", "full"), help="of the derivation; default: textbook"
    )
    add_digits(parser)
    parser.add_argument("--verify", action="store_true", help="compare with the defining integral or sum, in mpmath")
    add_fragment(parser)
    parser.add_argument(
        "--pairs", action="store_true", help="in place of Q and P: derive and count every pair of families"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.pairs and arguments.q is None:
        return _census(arguments)
    if arguments.pairs or arguments.q is None or arguments.p is None and not arguments.entropy:
        raise InputError('give two distributions, as in pbsym kl "Normal(m, s)" "Normal(0, 1)", or --pairs alone')
    return _pair(arguments)


def _pair(arguments: argparse.Namespace) -> int:
    from pbsym.distributions.divergence import kl
    from pbsym.distributions.entropies import cross_entropy, entropy
    from pbsym.render.divergence import divergence_document, divergence_record, value_of

    compute = cross_entropy if arguments.entropy else kl
    found, check = entropy(arguments.q) if arguments.p is None else compute(arguments.q, arguments.p), None
    value = value_of(found, digits(arguments))
    detail = arguments.detail or ("textbook" if arguments.derive else None)
    if arguments.verify:
        from pbsym.distributions.verification import verify

        check = verify(found)
    parts = found, value, detail, check
    emit_as_asked(arguments, lambda: divergence_record(*parts), lambda: divergence_document(*parts), found.files)
    return int(check is not None and check.agrees is False)


def _census(arguments: argparse.Namespace) -> int:
    from pbsym.distributions.census import census
    from pbsym.render.divergence_census import census_document, census_record

    entries = list(census())
    emit_as_asked(arguments, lambda: census_record(entries), lambda: census_document(entries))
    return 0
