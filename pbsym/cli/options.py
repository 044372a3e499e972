"""The options that several commands share."""

import argparse
import re
from pathlib import Path

from pbsym.errors import InputError

PRINTED_DIGITS, JSON_DIGITS = 6, 20


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Numbers are read exactly: 0.1, 1/3, 1e-400, log(4)."
    parser._negative_number_matcher = re.compile(r"-[\d.]")  # argparse would take -1e-3 and -1/2 for options
    parser.add_argument("--risk", metavar="R", help="the empirical risk of the posterior")
    parser.add_argument("--errors", metavar="COUNT", help="in place of --risk: the number of errors among the n")
    parser.add_argument("--kl", metavar="K", help="KL(posterior ‖ prior), in nats")
    parser.add_argument("--posterior", metavar="Q", help="in place of --kl: a distribution, as for `pbsym kl`")
    parser.add_argument("--prior", metavar="P", help="with --posterior")
    parser.add_argument("--n", metavar="N", help="the sample size")
    parser.add_argument("--delta", metavar="D", help="the probability of failure")
    parser.add_argument("--lam", metavar="L", help="λ, fixed before seeing the data; for grid, a list: 0.1,0.2,0.4")
    parser.add_argument(
        "--with",
        dest="others",
        type=assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a further input, such as a, b, s, M or variance",
    )
    add_digits(parser)
    add_fragment(parser)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw a picture: .png, .pdf or .svg")
    parser.add_argument(
        "--against", choices=("n", "lam", "delta", "kl"), default="n", help="the plot's axis; default: n"
    )


def other_inputs(arguments: argparse.Namespace, options: list[str]) -> dict[str, str]:
    """The inputs that `--with` gives. None may have the name of one of the options."""
    others = assignments(arguments.others, "--with")
    if repeated := sorted(others.keys() & {*options, "digits", "name", "also"}):
        raise InputError(f"{repeated[0]} has an option of its own; --with is for the other inputs of a bound")
    return others


def add_fragment(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fragment", action="store_true", help=r"no preamble: something to \input")


def add_digits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--digits", type=int, metavar="N", help=f"significant digits; default: {PRINTED_DIGITS}, in JSON {JSON_DIGITS}"
    )


def digits(arguments: argparse.Namespace) -> int:
    default = JSON_DIGITS if arguments.format == "json" else PRINTED_DIGITS
    return default if arguments.digits is None else int(arguments.digits)


def plot_format(arguments: argparse.Namespace) -> str:
    return str(arguments.plot.suffix.lower().removeprefix("."))


def assignment(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    return name.strip(), value


def assignments(pairs: list[tuple[str, str]], option: str) -> dict[str, str]:
    if len(values := dict(pairs)) < len(pairs):
        raise InputError(f"{option} names one variable twice")
    return values
