"""A covariance is bounded by the variances."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, w
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.conv import rewrite_theorem
from pbsym.tactics.laws.moments import X, Y, mean
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.operators import finite, measurable, sqrt
from pbsym.terms.vocabulary import covariance, variance
from pbsym.theory.concentration.holder import signed_cauchy_schwarz

_COVARIANCE, _VARIANCES = covariance(P, X, Y), (variance(P, X), variance(P, Y))
_PRODUCT = _VARIANCES[0] * _VARIANCES[1]
_CENTRED = {name: Lambda(w, one(w) - ops.integral(P, one)) for name, one in (("X", X), ("Y", Y))}
_REGULAR = {
    "measurable": measurable(X) & measurable(Y),
    "means": finite(mean(X(w))) & finite(mean(Y(w))),
    "variances": finite(mean(_CENTRED["X"](w) ** 2)) & finite(mean(_CENTRED["Y"](w) ** 2)),
}
_TITLE = "the Cauchy–Schwarz inequality"


@lemma(_COVARIANCE**2 <= _PRODUCT, "bound", title=_TITLE, **_REGULAR)
def squared_covariance_bound(context: Context, _: Term) -> Theorem:
    """The square of a covariance is at most the product of the variances."""
    bound = kernel.conjuncts(context.apply(signed_cauchy_schwarz(), deep=True, P=P, **_CENTRED))[1]
    return rewrite_theorem(bound, *(kernel.symmetry(kernel.unfold(one)) for one in (_COVARIANCE, *_VARIANCES)))


@lemma(abs(_COVARIANCE) <= sqrt(_PRODUCT), "bound", title=_TITLE, **_REGULAR)
def covariance_bound(context: Context, goal: Term) -> Theorem:
    """A covariance is at most the product of the standard deviations in size."""
    squares = context.apply(squared_covariance_bound(), P=P, X=X, Y=Y)
    facts = [squares, *map(kernel.unfold, _VARIANCES), *context.ground]
    root = context.given(kernel.arithmetic(finite(_PRODUCT) & (_PRODUCT >= 0), *facts))
    return kernel.arithmetic(goal, squares, root.apply("square_root", x=_PRODUCT), *root.ground)
