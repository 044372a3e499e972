"""The laws of exp, log, roots, powers, rounding, binomial coefficients and Γ."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import a, defined, k, m, n, x, y
from pbsym.terms import all_of, between, ops
from pbsym.terms.operators import binomial, derivative, digamma, exp, factorial, finite, gamma, log, sqrt

fact = found_in("Rudin, Principles of Mathematical Analysis")
functions = found_in("NIST Digital Library of Mathematical Functions")
counting = found_in("Graham, Knuth and Patashnik, Concrete Mathematics")

FACTS = (
    fact("exp_add", "The exponential turns sums into products.", exp(x + y).eq(exp(x) * exp(y))),
    fact("exp_increasing", "The exponential is strictly increasing.", exp(x) < exp(y), order=x < y),
    fact("log_domain", "Only a positive number, or ∞, has a logarithm.", a > 0, defined=defined(log(a))),
    fact("exp_log", "The logarithm inverts the exponential.", exp(log(x)).eq(x), positive=x > 0),
    fact("square_root", "The square root.", (sqrt(x) >= 0) & (sqrt(x) ** 2).eq(x), nonnegative=x >= 0),
    fact("power_add", "Exponents add.", (x ** (m + n)).eq(x**m * x**n)),
    fact("real_power", "A real power of a positive number.", (x**y).eq(exp(y * log(x))), positive=x > 0),
    fact("power_of_zero", "A positive power of zero.", ops.power(0, y).eq(0), positive=y > 0),
    counting("factorial_step", "The factorial.", factorial(n + 1).eq((n + 1) * factorial(n))),
    counting("binomial_value", "A binomial coefficient.",
             (binomial(n, k) * factorial(k) * factorial(n - k)).eq(factorial(n)), in_range=between(0, k, n)),
    counting("binomial_outside", "A binomial coefficient off its range.", binomial(n, k).eq(0),
             outside=(k < 0) | (k > n)),
    fact("floor_bounds", "Rounding down and up.",
         (ops.floor(x) <= x) & (x < ops.floor(x) + 1) & ops.ceiling(x).eq(-ops.floor(-x))),
    functions("gamma_range", "On the positive reals Γ is positive, and it and its logarithmic derivative are smooth.",
              all_of(finite(gamma(x)), gamma(x) > 0, finite(digamma(x)), finite(derivative(lambda u: digamma(u), x))),
              positive=x > 0),
    functions("gamma_step", "The recurrence of Γ.", gamma(x + 1).eq(x * gamma(x)), positive=x > 0),
)  # fmt: skip
