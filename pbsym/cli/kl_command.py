"""pbsym kl"""

import argparse

from pbsym.cli.options import JSON_DIGITS, PRINTED_DIGITS, digits
from pbsym.cli.output import as_json, emit
from pbsym.errors import InputError

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Parameters are numbers, read exactly, or symbols: "Normal(m, s)", "Bernoulli(1/3)^n", '
        '"DiagonalNormal(mean.npy, 0.1)". `pbsym list` names the families.'
    )
    parser.add_argument("q", nargs="?", metavar="Q", help="the distribution under which the mean is taken")
    parser.add_argument("p", nargs="?", metavar="P", help="the distribution that it is compared with")
    parser.add_argument("--derive", action="store_true", help="print the derivation too")
    parser.add_argument(
        "--detail", choices=("outline", "textbook", "full"), help="of the derivation; default: textbook"
    )
    parser.add_argument(
        "--digits", type=int, metavar="N", help=f"significant digits; default: {PRINTED_DIGITS}, in JSON {JSON_DIGITS}"
    )
    parser.add_argument("--verify", action="store_true", help="compare with the defining integral or sum, in mpmath")
    parser.add_argument("--fragment", action="store_true", help=r"no preamble: something to \input")
    parser.add_argument(
        "--pairs", action="store_true", help="in place of Q and P: derive and count every pair of families"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.pairs and arguments.q is None:
        return _census(arguments)
    if arguments.pairs or arguments.p is None:
        raise InputError('give two distributions, as in pbsym kl "Normal(m, s)" "Normal(0, 1)", or --pairs alone')
    return _pair(arguments)


def _pair(arguments: argparse.Namespace) -> int:
    from pbsym.distributions.divergence import kl
    from pbsym.render.divergence import divergence_document, divergence_record, value_of

    found, check = kl(arguments.q, arguments.p), None
    value = value_of(found, digits(arguments))
    detail = arguments.detail or ("textbook" if arguments.derive else None)
    if arguments.verify:
        from pbsym.distributions.verification import verify

        check = verify(found)
    if arguments.format == "json":
        emit(as_json(divergence_record(found, value, detail, check)), arguments.output, found.files)
    else:
        from pbsym.render.formats import render

        document = divergence_document(found, value, detail, check)
        emit(render(document, arguments.format, fragment=arguments.fragment), arguments.output, found.files)
    return int(check is not None and check.agrees is False)


def _census(arguments: argparse.Namespace) -> int:
    from pbsym.distributions.census import census
    from pbsym.render.divergence_census import census_document, census_record
    from pbsym.render.formats import render

    entries = list(census())
    if arguments.format == "json":
        emit(as_json(census_record(entries)), arguments.output)
    else:
        emit(render(census_document(entries), arguments.format, fragment=arguments.fragment), arguments.output)
    return 0
