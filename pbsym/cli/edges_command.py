"""`pbsym edges`: examine a formula at the corners of its domain, or audit code."""

import argparse
import re

from pbsym.cli.options import add_fragment
from pbsym.cli.output import emit_as_asked
from pbsym.errors import InputError

FORMATS = ("text", "latex", "markdown", "json")
_AUDIT_OPTIONS = ("below", "above", "points", "seed", "timeout")


def configure(parser: argparse.ArgumentParser) -> None:
    parser._negative_number_matcher = re.compile(r"-[\d.\\(]")  # a formula or a range may start with a minus
    parser.add_argument("name", metavar="NAME", help="a bound, a LaTeX formula, or the posterior of a KL pair")
    parser.add_argument("prior", metavar="PRIOR", nargs="?", help="the prior of a KL pair, as for `pbsym kl`")
    parser.add_argument("--where", action="append", default=[], metavar="RANGE", help="for a formula: '0 < x < 1'")
    add_fragment(parser)
    audit = parser.add_argument_group("audit")
    audit.add_argument("--against", metavar="FILE.py:FUNCTION", help="run this function, and exit 1 if it is wrong")
    audit.add_argument("--below", type=float, metavar="R", help="how much too small it may be; default: 1e-9, relative")
    audit.add_argument("--above", type=float, metavar="R", help="how much too large it may be; default: 1e-4, relative")
    audit.add_argument("--points", type=int, metavar="N", help="random points, beside the corners; default: 200")
    audit.add_argument("--seed", type=int, metavar="N", help="of the random points; default: 0")
    audit.add_argument("--timeout", type=float, metavar="SECONDS", help="for one call; default: 3")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.edges import audit, edges, subject
    from pbsym.edges.sandbox import source_of
    from pbsym.render.edges import audit_document, audit_record, edges_document, edges_record

    options = {name: value for name in _AUDIT_OPTIONS if (value := getattr(arguments, name)) is not None}
    if options and arguments.against is None:
        raise InputError(f"--{next(iter(options))} is for an audit; add --against FILE.py:FUNCTION")
    examined = subject(arguments.name, arguments.prior, where=arguments.where)
    if arguments.against is None:
        found = edges(examined)
        record, document, passed = edges_record(found), edges_document(found), True
    else:
        result = audit(arguments.against, examined, **options)
        record, document, passed = audit_record(result), audit_document(result), result.passed
    inputs = filter(None, [arguments.against and source_of(arguments.against)])
    emit_as_asked(arguments, lambda: record, lambda: document, inputs)
    return 0 if passed else 1
