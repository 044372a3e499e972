"""Bounds on a linear map by its norm, and the Cauchy–Schwarz inequality in the norm of a positive definite matrix."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.matrices.sums import norm_of_a_multiple
from pbsym.tactics.polynomials import ONE
from pbsym.tactics.strategies.convex_sums import discriminant
from pbsym.terms import Lambda, Matrix, Term, Var, ops
from pbsym.terms.operators import finite, inverse, sqrt
from pbsym.terms.vocabulary import dot, norm, positive_definite

A, S = Var("A", Matrix("r", "c")), Var("S", Matrix("c", "c"))
x, y, v = (Var(name, Matrix("c")) for name in "xyv")
c = Var("c")
_SPECTRAL = ops.supremum(Lambda(v, norm(v) <= 1), Lambda(v, norm(A @ v)))


@lemma(c * norm(A @ x) <= _SPECTRAL, inside=(c >= 0) & (c * norm(x) <= 1))
def _at_a_multiple(context: Context, goal: Term) -> Theorem:
    scaled = [context.apply(norm_of_a_multiple(), c=c, M=vector) for vector in (x, A @ x)]
    inside = context.given(*scaled).prove(norm(c * x) <= 1)
    upper = context.apply("supremum_upper", None, inside, deep=True, A=_SPECTRAL.args[0], f=_SPECTRAL.args[1], w=c * x)
    same = context.prove(norm(A @ (c * x)).eq(norm(c * (A @ x))))
    return context.given(upper, same, scaled[1]).prove(goal)


@lemma(norm(A @ x) <= _SPECTRAL * norm(x), "bound", title="the spectral norm", bounded=finite(_SPECTRAL))
def spectral_bound(context: Context, goal: Term) -> Theorem:
    """A matrix stretches no vector by more than its spectral norm."""
    facts = [context.prove(finite(length) & (length >= 0)) for length in (norm(x), norm(A @ x))]
    for case, factor in (
        (norm(x) > 0, ONE / norm(x)),
        (norm(x).eq(0) & (norm(A @ x) > 0), (abs(_SPECTRAL) + 1) / norm(A @ x)),
    ):
        facts.append(kernel.discharge(case, context.given(case).apply(_at_a_multiple(), deep=True, c=factor, A=A, x=x)))
    return kernel.arithmetic(goal, *facts, *context.ground)


_FORM, _DUAL = dot(x, S @ x), dot(y, inverse(S) @ y)


@lemma(abs(dot(x, y)) <= sqrt(_FORM) * sqrt(_DUAL), "bound", title="the Cauchy–Schwarz inequality",
       definite=positive_definite(S))  # fmt: skip
def weighted_cauchy_schwarz(context: Context, goal: Term) -> Theorem:
    """The form of S is not negative at c·x − S⁻¹y, whatever c is."""
    gap, quadratic = c * x + -1 * (inverse(S) @ y), c**2 * _FORM - 2 * c * dot(x, y) + _DUAL
    inner = context.given(bound=c)
    sign = kernel.instantiate(context.prove(dot(v, S @ v) >= 0), {v: gap})
    signed = kernel.arithmetic(quadratic >= 0, sign, inner.prove(dot(gap, S @ gap).eq(quadratic)))
    square = context.apply(discriminant(), None, kernel.generalise(c, signed), x=_FORM, y=dot(x, y), z=_DUAL)
    return context.given(square, context.prove((_FORM >= 0) & (_DUAL >= 0))).prove(goal)
