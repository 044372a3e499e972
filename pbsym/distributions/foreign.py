"""`from_library`: the distribution of a `sympy.stats` random variable, or of a frozen one of `scipy.stats`."""

import math
from collections.abc import Callable
from fractions import Fraction
from numbers import Integral
from typing import Any

import sympy

from pbsym.distributions import families as named
from pbsym.errors import InputError
from pbsym.terms import NAT, REAL, Num, Term, Var, as_term, ops
from pbsym.terms.sympy_bridge import from_sympy

_ZERO, _ONE = Num(0), Num(1)
Builder = Callable[..., Term]


def _inverse(scale: Term) -> Term:
    return _ONE if scale is _ONE else _ONE / scale


# By SciPy's name: from its shapes, and those of loc and scale that the family has. The others must be 0 and 1.
_SCIPY: dict[str, tuple[Builder, str]] = {
    "norm": (named.Normal, "loc scale"),
    "laplace": (named.Laplace, "loc scale"),
    "cauchy": (named.Cauchy, "loc scale"),
    "gumbel_r": (named.Gumbel, "loc scale"),
    "t": (named.StudentT, "loc scale"),
    "uniform": (lambda loc, scale: named.Uniform(loc, scale if loc is _ZERO else loc + scale), "loc scale"),
    "expon": (lambda scale: named.Exponential(_inverse(scale)), "scale"),
    "gamma": (lambda a, scale: named.Gamma(a, _inverse(scale)), "scale"),
    "lognorm": (lambda s, scale: named.LogNormal(_ZERO if scale is _ONE else ops.log(scale), s), "scale"),
    "pareto": (lambda b, scale: named.Pareto(scale, b), "scale"),
    "halfnorm": (named.HalfNormal, "scale"),
    "invgamma": (named.InverseGamma, "scale"),
    "weibull_min": (named.Weibull, "scale"),
    "beta": (named.Beta, ""),
    "chi2": (named.ChiSquared, ""),
    "bernoulli": (named.Bernoulli, ""),
    "binom": (named.Binomial, ""),
    "poisson": (named.Poisson, ""),
    "geom": (named.Geometric, ""),
}
# By the name of SymPy's class: from its leading arguments, and the values that the others must have.
_SYMPY: dict[str, tuple[Builder, tuple[Any, ...]]] = {
    **{name: (getattr(named, name), ()) for name in "Normal LogNormal Laplace Uniform Exponential Beta".split()},
    **{name: (getattr(named, name), ()) for name in "ChiSquared Cauchy Pareto Poisson Geometric".split()},
    "Gamma": (lambda k, theta: named.Gamma(k, _inverse(theta)), ()),
    "GammaInverse": (named.InverseGamma, ()),
    "Gumbel": (lambda beta, mu: named.Gumbel(mu, beta), (False,)),
    "Weibull": (lambda scale, shape: named.Weibull(shape, scale), ()),
    "StudentT": (lambda nu: named.StudentT(nu, 0, 1), ()),
    "Bernoulli": (named.Bernoulli, (1, 0)),
    "Binomial": (named.Binomial, (1, 0)),
    "MultivariateNormal": (named.MultivariateNormal, ()),
}


def from_library(given: Any) -> Term:
    """A float is taken exactly. A symbol's assumptions are dropped, since a result lists its conditions."""
    if isinstance(given, sympy.Basic):
        return _from_sympy_stats(given)
    kind = type(given).__name__
    if kind == "multivariate_normal_frozen":
        return named.MultivariateNormal(_matrix(given.mean[:, None].tolist()), _matrix(given.cov.tolist()))
    if kind == "dirichlet_frozen":
        return named.Dirichlet(_matrix(given.alpha[:, None].tolist()))
    if kind not in ("rv_continuous_frozen", "rv_discrete_frozen"):
        raise InputError(
            "a distribution is text, a term, a DiagonalNormal, a sympy.stats variable or a frozen one of scipy.stats "
            f"such as norm(0, 1), not {kind}"
        )
    name = given.dist.name
    if name not in _SCIPY or not type(given.dist).__module__.startswith("scipy."):
        raise InputError(f"SciPy's {name} is not supported; these are: {', '.join(_SCIPY)}")
    (build, taken), shapes = _SCIPY[name], (given.dist.shapes or "").replace(",", " ").split()
    values = {"loc": 0, "scale": 1, **dict(zip([*shapes, "loc", "scale"], given.args, strict=False)), **given.kwds}
    for key, usual in (("loc", _ZERO), ("scale", _ONE)):
        if key not in taken and _number(values[key]) is not usual:
            raise InputError(f"SciPy's {name} is supported only with {key}={usual}")
    return build(*(_number(values[key]) for key in (*shapes, *taken.split())))


def _number(value: Any) -> Term:
    if getattr(value, "ndim", 0) or isinstance(value, list | tuple) or not math.isfinite(value):
        raise InputError(f"a parameter must be one finite number, not {value}; for arrays use DiagonalNormal")
    return as_term(int(value) if isinstance(value, Integral) else Fraction(float(value)))


def _matrix(rows: list[list[Any]], entry: Callable[[Any], Term] = _number) -> Term:
    return ops.literal(len(rows), len(rows[0]))(*(entry(cell) for row in rows for cell in row))


def _from_sympy_stats(variable: Any) -> Term:
    law = getattr(getattr(variable, "pspace", None), "distribution", None)
    name = type(law).__name__.removesuffix("Distribution")
    if law is None or name not in _SYMPY:
        what = f"SymPy's {name}" if law is not None else f"{variable}, which is no single random variable,"
        raise InputError(f"{what} is not supported; these are: {', '.join(_SYMPY)}")
    build, fixed = _SYMPY[name]
    free = len(law.args) - len(fixed)
    if law.args[free:] != fixed:
        raise InputError(f"SymPy's {name} is supported only with its default outcomes and orientation")
    counts = law.args[0].free_symbols if name == "Binomial" else ()

    def term(value: Any) -> Term:
        if value.is_Matrix:
            return _matrix(value.as_explicit().tolist(), term)
        if any(hasattr(part, "pspace") for part in sympy.preorder_traversal(value)):
            raise InputError(f"the parameter {value} is itself random")
        variables = {symbol: Var(symbol.name, NAT if symbol in counts else REAL) for symbol in value.free_symbols}
        return from_sympy(value.xreplace({one: sympy.Rational(one) for one in value.atoms(sympy.Float)}), variables)

    return build(*map(term, law.args[:free]))
