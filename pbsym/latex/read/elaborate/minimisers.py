r"""`\arg\min` and `\arg\max`: a member of the range whose value is at least as good as that of any other."""

from typing import NamedTuple

from pbsym.latex.read.elaborate.arithmetic import is_vector, number
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display
from pbsym.latex.read.elaborate.naming_conventions import is_an_estimate
from pbsym.latex.read.elaborate.randomness import estimates_in
from pbsym.latex.read.elaborate.ranges import over_range, split_range
from pbsym.latex.read.elaborate.usage import bound_by, mentions, scripts_of
from pbsym.latex.read.scope import OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import (
    REAL,
    Fn,
    Function,
    Lambda,
    MeasureType,
    Term,
    Var,
    all_of,
    compatible,
    for_all,
    fresh,
    if_then,
    ops,
)


class _Programme(NamedTuple):
    """To make `objective` least, or greatest, over the `var` that are `allowed`. `member` is what `var` stands for."""

    var: Var
    member: Term
    allowed: Term
    objective: Term
    is_least: bool

    @property
    def inputs(self) -> list[Var]:
        """What the solution varies with."""
        free = dict.fromkeys((*self.objective.variables, *self.allowed.variables))
        return [var for var in free if var is not self.var and not isinstance(var.type, Function | MeasureType)]

    def prefers(self, value: Term) -> Term:
        """That the value is at least as good as `var`."""
        return (ops.le if self.is_least else ops.ge)(Lambda(self.var, self.objective)(value), self.objective)

    def is_solved_by(self, value: Term) -> list[Term]:
        is_better = self.prefers(value)
        if self.allowed is ops.TRUE:
            return [for_all(self.var, is_better)]
        return [Lambda(self.var, self.allowed)(value), for_all(self.var, if_then(self.allowed, is_better))]


def is_optimum(node: Node) -> bool:
    """Whether the tree is a minimiser or maximiser in one variable."""
    operator, *operand = factors_of(node)
    script = scripts_of(operator)[0] if unscripted(operator).is_a("operator", "argmin", "argmax") else None
    return bool(operand and script and len(split_range(script)[0]) == 1)


def with_its_whole_objective(node: Node) -> Node:
    r"""`\arg\min_w f(w) + g(w)` with brackets round the sum. Any other tree is unchanged."""
    if node.kind != "sum" or not is_optimum(node.args[0]):
        return node
    operator, *operand = factors_of(node.args[0])
    if not mentions(node.args[-1:], bound_by(operator)):
        return node
    return branch("run", "", operator, branch("group", "()", branch("sum", "", run_of(operand), *node.args[1:])))


def are_over_one_range(left: Node, right: Node) -> bool:
    """Whether both trees are minimisers or maximisers, with one subscript."""
    return all(map(is_optimum, (left, right))) and len({factors_of(side)[0].args[1] for side in (left, right)}) == 1


def same_solutions(elab: Elaborator, left: Node, right: Node) -> tuple[Term, Term, Term]:
    """Two sides, and a claim that suffices: the objectives are equal, or they rank any two members alike."""
    one, other = _programme(elab, left), _programme(elab, right)
    subject = split_range(factors_of(left)[0].args[1])[0][0]
    if one.var is not other.var or spell(subject) in elab.usage.called:
        raise ReadError(f"it is not clear how the objectives vary with {display(subject)}", subject.start)
    elab.mark_opaque("", "the objectives are compared, and not their solutions")
    elab.note("", f"only what shows {display(subject)} varies with it")
    allowed = [] if one.allowed is ops.TRUE else [one.allowed]
    ways = "equal objectives have the same solutions", "objectives in one order have the same solutions"
    if one.is_least == other.is_least and not elab.choose("objectives", *ways):
        return one.objective, other.objective, for_all(one.var, if_then(*allowed, one.objective.eq(other.objective)))
    rival = fresh(one.var.name, one.var.type, (*one.objective.variables, *other.objective.variables))
    allowed += [condition.subs(one.var, rival) for condition in allowed]
    ranks = one.prefers(rival), other.prefers(rival)
    return *ranks, for_all(one.var, rival, if_then(*allowed, ops.eq(*ranks)))


def attains(elab: Elaborator, node: Node, value: Node) -> tuple[Term, Term, Term]:
    """The objective at a formula for the solution, its best value, and the claim that the formula is a solution."""
    programme, solution = _programme(elab, node), elab.term(value)
    kind = programme.var.type
    if is_vector(programme.var):
        elab.suggest(solution, kind)
    is_searchable = programme.member is programme.var and (kind is REAL or is_vector(programme.var))
    if not (is_searchable and compatible(solution.type, kind)):
        raise ReadError("the solution is no number or vector", value.start)
    subject = split_range(factors_of(node)[0].args[1])[0][0]
    if spell(subject) in elab.usage.called or programme.var in solution.variables:
        raise ReadError(f"it is not clear how the objective varies with {display(subject)}", subject.start)
    elab.note("", f"only what shows {display(subject)} varies with it, and there may be other solutions")
    if factors_of(node)[0].args[1] == subject:
        elab.mark_opaque("", f"the range of {display(subject)} is taken as an unknown quantity")
    allowed, objective = (Lambda(programme.var, part) for part in (programme.allowed, programme.objective))
    reached, best = objective(solution), (ops.infimum if programme.is_least else ops.supremum)(allowed, objective)
    if kind is not REAL and programme.allowed is ops.TRUE:  # no search can take an infimum over vectors
        step = fresh("v", kind, reached.variables)
        return reached, best, for_all(step, programme.prefers(solution).subs(programme.var, solution + step))
    if kind is not REAL:
        return reached, best, all_of(*programme.is_solved_by(solution))
    is_allowed = [] if programme.allowed is ops.TRUE else [allowed(solution)]
    return reached, best, all_of(*is_allowed, reached.eq(best))


def _programme(elab: Elaborator, node: Node) -> _Programme:
    operator, *operand = factors_of(node)
    script = operator.args[1]
    subject, members = split_range(script)[0][0], []

    def objective() -> Term:
        members.append(elab.term(subject))
        return number(elab, run_of(operand))

    (var,), allowed, body = over_range(elab, script, objective)
    if var not in body.variables or isinstance(var.type, MeasureType):
        raise ReadError(f"it is not clear how the objective varies with {display(subject)}", subject.start)
    elab.depend(estimates_in(elab, [body]), OUTCOME)
    return _Programme(var, members[0], allowed, body, unscripted(operator).text == "argmin")


def named_optimum(elab: Elaborator, name: Node, node: Node) -> Term:
    """An unknown solution, with the facts that make it one."""
    programme = _programme(elab, node)
    inputs = programme.inputs
    if is_an_estimate(spell(name)) and elab.scope.draws.keys().isdisjoint(inputs):
        inputs.append(OUTCOME)  # the data in the objective may not have been called random
    solution = Var(spell(node), Fn(*(var.type for var in inputs), programme.var.type))(*inputs)
    elab.mark_opaque(spell(node), f"a {'mini' if programme.is_least else 'maxi'}miser is taken as an unknown quantity")
    general = [var for var in programme.inputs if var is OUTCOME or var.name in elab.local]
    elab.facts |= {for_all(*general, fact): None for fact in programme.is_solved_by(solution)}
    return Lambda(programme.var, programme.member)(solution)


def is_optimal(elab: Elaborator, subject: Node, node: Node) -> tuple[Term, Term]:
    """The subject, and the proposition that it is a solution. If undeclared, it varies with the data."""
    programme, value = _programme(elab, node), elab.term(subject)
    for draw in (var for var in programme.inputs if var in elab.scope.draws and var not in value.variables):
        elab.depend(elab.guessed_in(value), draw)
    elab.suggest(value, programme.member.type)
    if programme.member is programme.var:
        if not compatible(value.type, programme.var.type):
            raise SortMismatch(f"{display(subject)} is not of the sort that is searched", subject.start)
        return value, all_of(*programme.is_solved_by(value))
    by_member = Lambda(programme.var, programme.member)  # the variable counts the members of a finite set
    place = Var("?", programme.var.type)
    return value, ops.exists(Lambda(place, all_of(by_member(place).eq(value), *programme.is_solved_by(place))))
