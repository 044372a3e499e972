"""Rewrites of expectations: through sums, across independent variables, and by the law of a variable."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.binders import congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, is_trivial, lhs, rewrite_right, rhs, trans
from pbsym.tactics.laws.moments import mixed_moment, second_moment_by_variance
from pbsym.tactics.polynomials import ONE, Expansion, add_up, multiply, over
from pbsym.tactics.simp.facts import by_facts
from pbsym.terms import REAL, Definition, Lambda, Term, Var, as_term, is_subtype, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import covariance, variance


def sources(body: Term, var: Var) -> list[Term]:
    """The random variables in a body: X(ω), X(i, ω) or S[i]."""
    found = (
        part
        for part in body.walk()
        if part.op is ops.call and part.args[1] is var or part.op is ops.item and part.args[0] is var
    )
    return [*{part.key: part for part in found}.values()]


def with_body(context: Context, term: Term, body: Term) -> Theorem:
    """Rewrite the body of an integral, sum or product as an equal one."""
    scope = enter_canonically(context, term)
    return congruence(
        context, term, scope, scope.context.prove(scope.body.eq(Lambda(binder(term).var, body)(scope.var)))
    )


def extract_leading_factor(context: Context, term: Term) -> Theorem | None:
    """⊢ the integral of a sum = its leading coefficient times the rest, so that multiples share a normal form."""
    scope = enter_canonically(context, term)
    if scope.body.op is not ops.add:
        return None
    expansion = Expansion(scope.body)
    number = as_term(next((coefficient for coefficient, _ in expansion.monomials(expansion.top)), 1))
    if number is ONE:
        return None
    same = scope.context.guarded(kernel.algebra(scope.body, number * Expansion(scope.body / number).term), "algebra")
    step = congruence(context, term, scope, same)
    return trans(step, context.apply("integral_scale", rhs(step), side=0))


def move_inside_sum(context: Context, term: Term) -> Theorem | None:
    """E[Y·Σ X_k] = Σ E[Y·X_k]."""
    scope = enter_canonically(context, term)
    for atom in atoms_of([scope.body]):
        if atom.op is ops.summation and scope.var in atom.args[2].variables and atom is not scope.body:
            rest = Expansion(scope.body / atom)
            if not any(atom.key == part.key for base, _ in rest.divisors for part in atoms_of([base])):
                index = context.fresh(Var("k", binder(atom).var.type), term, atom, scope.var)
                inside = atom.func(*atom.args[:2], Lambda(index, rest.term * binder(atom)(index)))
                factored = scope.context.guarded(kernel.algebra(scope.body, rest.term * atom), "algebra")
                step = trans(factored, kernel.symmetry(scope.context.apply("sum_scale", inside, side=0)))
                step = congruence(context, term, scope, step)
                return trans(step, context.apply("integral_sum", rhs(step), side=0))
    return None


def _laws(context: Context, measure: Term, variable: Term) -> Iterator[Theorem]:
    law = ops.law(measure, variable)
    yield from (fact for fact in context.ground if fact.conclusion.op is ops.eq and lhs(fact).key == law.key)
    for rule in context.universal:
        if rule.conclusion.op is ops.eq and rule.conclusion.args[0].op is ops.law:
            if (found := context.attempt(rule, law, side=0)) and not is_trivial(found):
                yield found


def by_law(context: Context, term: Term) -> Theorem | None:
    """⊢ E φ(X) = the integral of φ under the law that the facts give X."""
    measure, var, body = term.args[0], binder(term).var, binder(term).body
    found = sources(body, var)
    if len(found) != 1 or not is_subtype(found[0].type, REAL) or not {*found[0].variables} <= {*body.variables}:
        return None
    value = context.fresh(Var("x"), *(part for part in body.walk() if isinstance(part, Var)))
    function, variable = Lambda(value, replace(body, {found[0]: value})), Lambda(var, found[0])
    if var in function.variables or (known := next(_laws(context, measure, variable), None)) is None:
        return None
    step = rewrite_right(context.apply("law_integral", term, side=0, f=variable, phi=function), known)
    if (other := rhs(known)).op is ops.law:
        back = context.apply("law_integral", rhs(step), side=1, f=other.args[1], phi=function)
        return trans(step, kernel.symmetry(back))
    if isinstance(other.op, Definition):
        closed = next(filter(None, (known_value(context, rhs(step)) for known_value in context.simplifiers)), None)
        return closed and trans(step, closed)
    return step


def by_variance(context: Context, term: Term) -> Theorem | None:
    """E[X²] and E[XY], where the facts give the variance or the covariance."""
    measure, var, body = term.args[0], binder(term).var, binder(term).body
    found = sources(body, var)
    if len(found) == 1 and body is found[0] ** 2:
        spreads = [variance(measure, Lambda(var, found[0]))]
    elif len(found) == 2 and body.args == tuple(found) and body.op is ops.mul:
        spreads = [covariance(measure, *(Lambda(var, part) for part in pair)) for pair in (found, found[::-1])]
    else:
        return None
    for spread in spreads:
        if value := by_facts(context, spread):
            rule = second_moment_by_variance() if spread.op is variance else mixed_moment()
            step = context.apply(rule, P=measure, **dict(zip("XY", spread.args[1:], strict=False)))
            return rewrite_right(trans(with_body(context, term, binder(lhs(step))(var)), step), value)
    return None


def _is_independence_stated(context: Context, measure: Term) -> bool:
    claims = (*(fact.conclusion for fact in context.ground), *(rule.conclusion for rule in context.universal))
    return measure.op is ops.iid or any(claim.op in (ops.independent, ops.independent_family) for claim in claims)


def factorise_exponential(context: Context, term: Term) -> Theorem | None:
    """E[exp Σ Y_k] = Π E[exp Y_k]."""
    var, body = binder(term).var, binder(term).body
    if body.op is not ops.exp or not _is_independence_stated(context, term.args[0]):
        return None
    pieces = Expansion(body.args[0]).collected(lambda atom: var in atom.variables)
    if any(part.op is not ops.summation or part.args[:2] != pieces[0][1].args[:2] for _, part in pieces):
        return None
    index = context.fresh(Var("k", binder(pieces[0][1]).var.type), body)
    summand = add_up(constant * binder(part)(index) for constant, part in pieces)
    step = with_body(context, term, ops.product(*pieces[0][1].args[:2], Lambda(index, ops.exp(summand))))
    return trans(step, context.apply("independent_products", rhs(step), side=0))


def by_index_cases(context: Context, term: Term) -> Theorem | None:
    """⊢ the mean of two members of a family = a choice on whether their indices are equal."""
    found = sources(binder(term).body, binder(term).var)
    if len(found) != 2 or len({_member(source)[0] for source in found}) != 1:
        return None
    one, other = (_member(source)[1] for source in found)
    if not isinstance(one, Var) or not isinstance(other, Var) or not {one, other} <= {*term.variables}:
        return None
    if context.check(one.ne(other)):
        return None
    apart = context.given(one.ne(other), other.ne(one)).normal(term)
    if is_trivial(apart):
        return None
    same = kernel.discharge(one.eq(other), kernel.replace(term, {one: kernel.assume(one.eq(other))}))
    cases = kernel.discharge(one.ne(other), kernel.discharge(other.ne(one), apart))
    return kernel.arithmetic(term.eq(ops.ite(one.eq(other), term.subs(one, other), rhs(apart))), same, cases)


def _member(source: Term) -> tuple[Term, Term]:
    """The family, and the index."""
    return (source.args[0], source.args[1]) if source.op is ops.item else (source.args[0].args or (source, source))[:2]  # type: ignore[return-value]


def group_independent_factors(context: Context, term: Term) -> Theorem | None:
    """Group the factors of a monomial, and the terms of its exponent, by the variable that they depend on."""
    var, body = binder(term).var, binder(term).body
    found = sources(body, var)
    if len(found) != 2 or not _is_independence_stated(context, term.args[0]):
        return None
    expansion = Expansion(body)
    ((number, powers),) = [*expansion.monomials(expansion.top)][:1]
    factors = [base**degree if degree > 1 else base for base, degree in powers if base.op is not ops.exp]
    factors += [over(ONE, base**degree) for base, degree in expansion.divisors]
    for exponent in (base.args[0] for base, _ in powers if base.op is ops.exp):
        pieces = Expansion(exponent).collected(lambda atom: var in atom.variables)
        factors += [ops.exp(constant * part) for constant, part in pieces]
    groups = [[factor for factor in factors if sources(factor, var) == [source]] for source in found]
    if number != 1 or sum(map(len, groups)) != len(factors):
        return None
    step = with_body(context, term, ops.mul(*map(multiply, groups)))
    return trans(step, context.apply("independent_product", rhs(step), side=0))
