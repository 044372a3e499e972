r"""Regression: functions defined as `m(x) = E[Y \mid X = x]`, and models such as `y = wx + \epsilon`."""

from dataclasses import replace

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.operator_scope import derivative_mark
from pbsym.latex.read.tree import factors_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion

UNUSED = Node("symbol", r"\circ")
ERRORS = {r"\epsilon", r"\varepsilon", r"\xi"}


def with_regression_functions(claim: Assertion) -> Assertion:
    """The claim with each defined as the random variable itself, so that `X` is no parameter."""
    context = tuple(_as_a_variable(entry, claim) or entry for entry in claim.context)
    return claim if context == claim.context else replace(claim, context=context)


def _as_a_variable(entry: Entry, claim: Assertion) -> Entry | None:
    if (
        entry.kind is not Kind.DEFINITION
        or entry.binds
        or len(parameters := syntax.arguments(entry.trees[0]) or ()) != 1
    ):
        return None
    name, body = entry.trees
    mean, *rest = syntax.factors(body) or [body]
    bar = rest[0].args[0] if len(rest) == 1 and rest[0].kind == "group" and rest[0].args else mean
    if not (mean == unscripted(mean) and syntax.has_average(body) and bar.is_a("list", "mid") and len(bar.args) == 2):
        return None
    value, given = bar.args
    is_at_a_point = given.kind == "chain" and [part.text for part in given.args[1:-1]] == ["="]
    variable, point = (given.args[0], given.args[-1]) if is_at_a_point else (given, given)
    if point != parameters[0] or not syntax.is_name(variable) or is_at_a_point and point in value.walk():
        return None
    trees = (claim.left, claim.right, *(tree for other in claim.context if other is not entry for tree in other.trees))
    if {at for head, at in syntax.calls(*trees) if head == syntax.head(name)} != {(variable,)}:
        return None
    return replace(entry, trees=(syntax.replaced(name, parameters[0], UNUSED), syntax.replaced(body, given, variable)))


def with_fixed_data(claim: Assertion) -> Assertion:
    r"""Without the model `y = wx + \epsilon`, in a step that differentiates in `w`: there `y` is an observed value."""
    sides = [side for side in (claim.left, claim.right) if side]
    below = (node.args[1] for side in sides for node in side.walk() if node.kind == "fraction")
    varied = syntax.symbols(*(part for part in below if derivative_mark(factors_of(part)[0])))
    varied |= syntax.symbols(*(one for head, given in syntax.calls(*sides) if head.kind == "prime" for one in given))
    scripts = (node.args for side in sides for node in side.walk() if node.kind == "sub")
    varied |= syntax.symbols(*(script for base, script in scripts if base.is_a("operator", "nabla")))

    def is_a_model(entry: Entry) -> bool:
        terms = entry.trees[1].args if entry.kind is Kind.DEFINITION and entry.trees[1].kind == "sum" else ()
        has_noise = bool(terms) and syntax.is_name(terms[-1]) and syntax.letter(terms[-1]) in ERRORS
        return has_noise and bool(varied & syntax.symbols(*terms[:-1])) and syntax.letter(entry.trees[0]) in "xyzXYZ"

    if not (varied and any(map(is_a_model, claim.context))):
        return claim
    return replace(claim, context=tuple(Entry(Kind.MENTION) if is_a_model(e) else e for e in claim.context))
