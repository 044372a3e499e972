"""The rules of integration on the line, and the table of integrals and series that gives distributions their moments.

None of them speaks of a divergence.
"""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import each, k, n, phi, psi, s, u, x, y
from pbsym.terms import (
    INT,
    REAL,
    Definition,
    Fn,
    Lambda,
    Matrix,
    Term,
    Var,
    between,
    for_all,
    if_then,
    ops,
)  # fmt: skip
from pbsym.terms.operators import (
    COUNTING,
    INFINITY,
    PI,
    derivative,
    exp,
    finite,
    gamma,
    integral,
    ite,
    log,
    sqrt,
)  # fmt: skip
from pbsym.terms.vocabulary import dimension, dot, positive_definite

measures = found_in("Folland, Real Analysis")
tables = found_in("Gradshteyn and Ryzhik, Table of Integrals, Series, and Products")
vectors = found_in("Bishop, Pattern Recognition and Machine Learning")

LINE = ops.lebesgue()
a, b, c = (Var(name, REAL) for name in "abc")
v, centre, mean = (Var(name, Matrix("d")) for name in ("v", "c", "m"))
form, covariance, alpha = Var("B", Matrix("d", "d")), Var("Sigma", Matrix("d", "d")), Var("alpha", Fn(INT, REAL))
d = dimension("d")


def over(region: Term | None, body: Term, measure: Term = LINE) -> Term:
    return integral(measure, Lambda(u, body if region is None else ite(region, body, 0)))


def _entries(body: Term) -> Term:
    return ops.summation(1, d, Lambda(k, body))


# Lebesgue measure in all coordinates but the last, on the vectors of positive entries that sum to 1. Independent
# exponential variables divided by their sum are uniform there, and the volume is 1/(d − 1)!. `m` gives only the size.
_positive = each(1, d, v[k] > 0)
_exponentials = ops.with_density(ops.lebesgue(v.type), Lambda(v, ite(_positive, exp(-_entries(v[k])), 0)))
_uniform = ops.vector_law(_exponentials, Lambda(v, ite(_positive, v / _entries(v[k]), v)))
simplex = Definition("simplex", [mean], ops.with_density(_uniform, Lambda(v, 1 / gamma(d))), r"\mathrm{Leb}_{\Delta}")

_gamma_integral = over(u > 0, u ** (a - 1) * exp(-b * u**c))
_beta_integral = over((u > x) & (u < y), (u - x) ** (a - 1) * (y - u) ** (b - 1))
_bell = exp(-dot(v - mean, ops.inverse(covariance) @ (v - mean)) / 2)

FACTS = (
    measures("fundamental_theorem", "The fundamental theorem of calculus, for a continuous derivative.",
             over((u > x) & (u < y), psi(u)).eq(phi(y) - phi(x)), order=x < y,
             antiderivative=for_all(u, if_then(between(x, u, y), derivative(phi, u).eq(psi(u)))),
             continuous=for_all(u, if_then(between(x, u, y), finite(derivative(psi, u))))),
    measures("linear_substitution", "A shift and a change of scale.",
             over(None, phi(s * (u - x))).eq(over(None, phi(u)) / abs(s)), nonzero=s.ne(0)),
    measures("logarithmic_substitution", "The substitution of log u.",
             over(u > 0, phi(log(u)) / u).eq(over(None, phi(u)))),
    tables("gaussian_integral", "The Gaussian integral.",
           over(None, exp(b * u - a * u**2)).eq(sqrt(PI / a) * exp(b**2 / (4 * a))), positive=a > 0),
    tables("gaussian_tail", "The Gaussian integral beyond a point.",
           over(u > x, (u - x) * exp(-(u**2))).eq((exp(-(x**2)) - x * sqrt(PI) * (1 + ops.erf(-x))) / 2)),
    tables("gamma_integral", "Euler's Gamma integral.", _gamma_integral.eq(gamma(a / c) / (abs(c) * b ** (a / c))),
           positive_rate=b > 0, convergent=a / c > 0),
    tables("gamma_integral_diverges", "Euler's Gamma integral, where it diverges.", _gamma_integral.eq(INFINITY),
           divergent=a / c <= 0),
    tables("beta_integral", "Euler's Beta integral.",
           _beta_integral.eq((y - x) ** (a + b - 1) * gamma(a) * gamma(b) / gamma(a + b)),
           order=x < y, convergent=(a > 0) & (b > 0)),
    tables("beta_integral_diverges", "Euler's Beta integral, where it diverges.", _beta_integral.eq(INFINITY),
           order=x < y, divergent=(a <= 0) | (b <= 0)),
    tables("student_integral", "The Beta integral over the whole line, as in Student's t.",
           over(None, ops.add(1, (u - x) ** 2 / b) ** (-a)).eq(sqrt(PI * b) * gamma(a - ops.div(1, 2)) / gamma(a)),
           positive_scale=b > 0, convergent=a > ops.div(1, 2)),
    tables("binomial_series", "The binomial theorem.",
           over(between(0, u, n), ops.binomial(n, u) * x**u, COUNTING).eq((1 + x) ** n)),
    tables("exponential_series", "The exponential series.", over(u >= 0, x**u / ops.factorial(u), COUNTING).eq(exp(x))),
    tables("geometric_series", "The geometric series.", over(u >= n, x**u, COUNTING).eq(x**n / (1 - x)),
           convergent=abs(x) < 1),
    vectors("dirichlet_integral", "Dirichlet's integral, over the simplex.",
            integral(simplex(mean), Lambda(v, ite(_positive, exp(_entries((alpha(k) - 1) * log(v[k]))), 0)))
            .eq(exp(_entries(log(gamma(alpha(k)))) - log(gamma(_entries(alpha(k)))))),
            convergent=each(1, d, alpha(k) > 0)),
    vectors("multivariate_gaussian_integral", "The Gaussian integral of a quadratic, in d dimensions.",
            integral(ops.lebesgue(v.type), Lambda(v, (a + dot(v - centre, form @ (v - centre))) * _bell))
            .eq((a + dot(mean - centre, form @ (mean - centre)) + ops.trace(form @ covariance))
                * sqrt((2 * PI) ** d * ops.det(covariance))),
            positive_definite=positive_definite(covariance)),
)  # fmt: skip
