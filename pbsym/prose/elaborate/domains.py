"""That the points at which a step takes a function or a sequence lie in the domain that the text gives it."""

from collections.abc import Iterator
from contextlib import suppress

from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, Scope, expression_readings, readings
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Entry, Kind
from pbsym.terms import REAL, Lambda, Number, Term, Var, ops, vocabulary
from pbsym.terms.traversal import conjuncts

_POINT = Node("symbol", r"\mathit{u}")
_BETWEEN_ENDS = (ops.summation, ops.product, vocabulary.interval_integral)


def memberships(problem: Problem) -> Iterator[Fact]:
    """For each function with a stated property, since that is assumed as if it held everywhere."""
    described = dict.fromkeys(f.entry for f in problem.facts if f.entry and f.entry.kind is Kind.PROPERTY)
    for entry, subject in ((one, name) for one in described for name in one.subjects):
        name = syntax.name_in_scope(subject)[0]
        points = [point for point in _points(name, problem.claim) if isinstance(point.type, Number)]
        with suppress(ReadError, TermError):
            for source, domain in _domains(entry, subject, problem) if points else ():
                yield from (Fact(part, source) for point in points for part in conjuncts(domain(point)))


def with_points_in_their_domains(problem: Problem) -> Problem:
    """A letter without a range, such as the `x` of `f(x)`, has the values at which the step has a meaning."""
    ranged = {key for entry in problem.entries if entry.kind is Kind.CONDITION for key in entry.keys}
    found = list[Fact]()
    for fact in memberships(problem):
        own = {v for v in fact.term.variables if fact.entry and v.name not in fact.entry.symbols}
        if own and own <= {*problem.claim.variables} and not any(v.name in ranged for v in own):
            found += [Fact(fact.term)] if fact.term not in (other.term for other in found) else []
    return problem.given(*found) if found else problem


def _domains(stated: Entry, subject: Node, problem: Problem) -> Iterator[tuple[Entry, Lambda]]:
    scope = problem.reading.scope.declare(_POINT.text, REAL)
    point = Var(_POINT.text)
    if syntax.is_row(subject) and stated.words in ("increasing", "decreasing"):
        first, last = subject.args[0], subject.args[-1]
        yield stated, Lambda(point, _index(first, scope) <= point)
        if last.kind != "dots":
            yield stated, Lambda(point, point <= _index(last, scope))
    for entry in problem.entries:
        if entry.relation == ":" and subject in entry.subjects and entry.trees[1].kind == "chain":
            where = entry.trees[1].args[0]
            if where.kind == "group" or not syntax.unknowns(where):
                yield entry, Lambda(point, readings(_POINT, "in", where, scope)[0].claim)


def _index(member: Node, scope: Scope) -> Term:
    return expression_readings(member.args[1], scope)[0].left


def _points(name: str, term: Term) -> list[Term]:
    """The arguments of the function of that name. Those in a sum or an integral are taken at both its ends."""
    found = [point for part in term.args for point in _points(name, part)]
    if term.op is ops.call and isinstance(term.args[0], Var) and term.args[0].name == name:
        found.append(term.args[1])
    elif term.op in _BETWEEN_ENDS and isinstance(body := term.args[2], Lambda):
        ends = [end for end in term.args[:2] if ops.INFINITY not in end.walk()]
        found = [point.subs(body.var, end) for point in found for end in ends]
    elif term.op is ops.derivative and isinstance(body := term.args[0], Lambda):
        found = [point.subs(body.var, term.args[1]) for point in found]
    return [*dict.fromkeys(found)]
