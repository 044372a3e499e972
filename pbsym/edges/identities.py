"""`IDENTITIES`, the equations by which a formula may be made accurate. Each is proved when a cure first uses it."""

from dataclasses import dataclass
from functools import cached_property

from pbsym import kernel
from pbsym.edges.scalarise import expm1, lgamma, log1p, without_library
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.terms import EXT, Num, Term, Var, ops
from pbsym.terms.operators import atan, cos, exp, gamma, log, sin
from pbsym.terms.vocabulary import cosh, sinh, tan

a, b, c, d = (Var(name) for name in "abcd")


@dataclass(frozen=True, eq=False)
class Identity:
    """`left` = `right` under the `conditions`. d stands for `small`, simplified so that what cancels is gone.

    `laws` name the lemmas of its proof, each with its x and y. One that `expands` is of use only once simplified.
    """

    left: Term
    right: Term
    conditions: tuple[Term, ...] = ()
    small: Term | None = None
    laws: tuple[tuple[str, Term, Term], ...] = ()
    expands: bool = False

    @cached_property
    def theorem(self) -> Theorem:
        """The equation, with library functions written out, and with d = `small` among its hypotheses."""
        left, right = without_library(self.left), without_library(self.right)
        context = Context(map(without_library, self.conditions))
        laws = [context.apply(name, x=x, y=y) for name, x, y in self.laws]
        context = context.given(*laws, *(kernel.transport(context.normal(law.conclusion), law) for law in laws))
        exact = right if self.small is None else right.subs(d, self.small)
        if kink := next((part for part in right.walk() if part.op is ops.maximum), None):
            return _log_sum_exp(context, left, right, kink)
        found = context.escalate(lambda where: where.prove(left.eq(exact)))
        if self.small is None:
            return found
        hole = Var("small", EXT)
        return kernel.transitivity(found, kernel.replace(right.subs(d, hole), {hole: kernel.assume(self.small.eq(d))}))


def _log_sum_exp(context: Context, left: Term, right: Term, kink: Term) -> Theorem:
    """⊢ left = right: on either side of the kink in max(a, b), the sum is exp(right)."""
    cases, hole = [], Var("sum", EXT)
    for case in (kink.args[0] >= kink.args[1], kink.args[0] < kink.args[1]):
        local = context.given(case)
        logs = kernel.replace(log(hole), {hole: local.prove(left.args[0].eq(exp(right)))})
        cases.append(kernel.discharge(case, kernel.transitivity(logs, local.prove(log(exp(right)).eq(right)))))
    return kernel.arithmetic(left.eq(right), *cases)


one, two = Num(1), Num(2)
_POSITIVE = (a > 0, b > 0)
_HALF = (("cos_add", a / 2, a / 2),)
_STEP = (("sin_add", b, a - b), ("cos_add", b, a - b), ("cos_add", (a - b) / 2, (a - b) / 2))
IDENTITIES = (
    Identity(log(a), log1p(d), (a > 0,), a - 1),
    Identity(log(one / a), -log(a), (a > 0,)),
    Identity(log(a / b), log(a) - log(b), _POSITIVE),
    Identity(log(a * b), log(a) + log(b), _POSITIVE),
    Identity(log(a**b), b * log(a), (a > 0,)),
    Identity(log(exp(a)), a),
    Identity(log(gamma(a)), lgamma(a), (a > 0,)),
    Identity(log(gamma(a) / gamma(b)), lgamma(a) - lgamma(b), _POSITIVE),
    Identity(log(a + b), log(a) + log1p(b / a), (a > 0, a + b > 0), expands=True),
    Identity(log(one + exp(a)), ops.maximum(a, 0) + log1p(exp(-abs(a)))),
    Identity(log(exp(a) + exp(b)), ops.maximum(a, b) + log1p(exp(-abs(a - b)))),
    Identity(log(a) - log(b), log1p(d), _POSITIVE, (a - b) / b),
    Identity(exp(a) - 1, expm1(a)),
    Identity(one - exp(a), -expm1(a)),
    Identity(exp(a) - exp(b), exp(b) * expm1(d), (), a - b),
    Identity(exp(a), one / exp(d), (), -a, expands=True),
    Identity(exp(a + b), exp(a) * exp(b), expands=True),
    Identity(exp(two * a), exp(a) ** 2, expands=True),
    Identity(a**b, exp(b * log1p(d)), (a > 0,), a - 1),
    Identity(a**b - 1, expm1(b * log(a)), (a > 0,)),
    Identity(one - a**b, -expm1(b * log(a)), (a > 0,)),
    Identity(a**c - b**c, b**c * expm1(c * log1p(d)), _POSITIVE, (a - b) / b),
    Identity(ops.sqrt(a * b), ops.sqrt(a) * ops.sqrt(b), (a >= 0, b >= 0)),
    Identity(ops.sqrt(exp(a) + b), exp(a / 2) * ops.sqrt(one + b * exp(-a)), (b >= 0,)),
    Identity(one - cos(a), two * sin(a / 2) ** 2, laws=_HALF),
    Identity(cos(a) - 1, -two * sin(a / 2) ** 2, laws=_HALF),
    Identity(one + cos(a), two * cos(a / 2) ** 2, laws=_HALF),
    Identity(cosh(a) - 1, two * sinh(a / 2) ** 2),
    Identity(sin(a + b), sin(a) * cos(b) + cos(a) * sin(b), laws=(("sin_add", a, b),)),
    Identity(cos(a + b), cos(a) * cos(b) - sin(a) * sin(b), laws=(("cos_add", a, b),)),
    Identity(sin(a) - sin(b), cos(b) * sin(d) - two * sin(b) * sin(d / 2) ** 2, (), a - b, _STEP),
    Identity(cos(a) - cos(b), -(sin(b) * sin(d) + two * cos(b) * sin(d / 2) ** 2), (), a - b, _STEP),
    Identity(tan(a) - tan(b), sin(d) / (cos(a) * cos(b)), (cos(a).ne(0), cos(b).ne(0)), a - b, _STEP[:2]),
    Identity(atan(a) - atan(b), atan(d), (one + a * b > 0,), (a - b) / (one + a * b), (("atan_sub", a, b),)),
)
# d is a² − b², with each square root squared away.
CONJUGATES = {
    ops.sub: Identity(a - b, d / (a + b), ((a + b).ne(0),), a * a - b * b),
    ops.add: Identity(a + b, d / (a - b), ((a - b).ne(0),), a * a - b * b),
}
