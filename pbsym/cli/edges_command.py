"""`pbsym edges`: examine a formula at the corners of its domain, or audit code."""

import argparse
import re

from pbsym.cli.options import add_fragment
from pbsym.cli.output import emit_as_asked
from pbsym.errors import InputError

FORMATS = ("text", "latex", "markdown", "json")
_AUDIT_OPTIONS = ("below", "above", "absolute", "dtype", "library", "points", "seed", "timeout")


def configure(parser: argparse.ArgumentParser) -> None:
    parser._negative_number_matcher = re.compile(r"-[\d.\\(]")  # a formula or a range may start with a minus
    parser.add_argument("name", metavar="NAME", help="a bound, a LaTeX formula, or the posterior of a KL pair")
    parser.add_argument("prior", metavar="PRIOR", nargs="?", help="the prior of a KL pair, as for `pbsym kl`")
    parser.add_argument("--where", action="append", default=[], metavar="RANGE", help="such as '0 < x < 1'")
    add_fragment(parser)
    audit = parser.add_argument_group("audit")
    audit.add_argument("--against", metavar="FILE.py:FUNCTION", help="run this function, and exit 1 if it is wrong")
    audit.add_argument("--dtype", choices=("float64", "float32"), help="of the arguments; default: float64")
    audit.add_argument("--library", choices=("numpy", "torch"), help="of the arguments; default for arrays: numpy")
    audit.add_argument("--below", type=float, metavar="R", help="relative shortfall; default: 1e-9, in float32 1e-4")
    audit.add_argument("--above", type=float, metavar="R", help="relative excess; default: 1e-4, in float32 1e-3")
    audit.add_argument("--absolute", type=float, metavar="A", help="error allowed beyond those; default: 0")
    audit.add_argument("--points", type=int, metavar="N", help="random points, beside the corners; default: 200")
    audit.add_argument("--seed", type=int, metavar="N", help="of the random points; default: 0")
    audit.add_argument("--timeout", type=float, metavar="SECONDS", help="of processor time for one call; default: 3")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.edges import audit, edges
    from pbsym.edges.auditing import audit_cure
    from pbsym.edges.sandbox import source_of
    from pbsym.render.edges import audit_document, audit_record, edges_document, edges_record

    options = {name: value for name in _AUDIT_OPTIONS if (value := getattr(arguments, name)) is not None}
    if options and arguments.against is None:
        raise InputError(f"--{next(iter(options))} is for an audit; add --against FILE.py:FUNCTION")
    if arguments.against is None:
        found = edges(arguments.name, arguments.prior, where=arguments.where)
        check = audit_cure(found)
        record, document, passed = edges_record(found, check), edges_document(found, check), True
    else:
        result = audit(arguments.against, arguments.name, arguments.prior, where=arguments.where, **options)
        record, document, passed = audit_record(result), audit_document(result), result.passed
    inputs = filter(None, [arguments.against and source_of(arguments.against)])
    emit_as_asked(arguments, lambda: record, lambda: document, inputs)
    return 0 if passed else 1
