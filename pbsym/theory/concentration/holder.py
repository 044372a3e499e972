"""The inequalities of Cauchy–Schwarz and Hölder, and the step `CauchySchwarz`."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import whole_exponent
from pbsym.proof import Apply, Linearity, Proof, Step, Termwise, Using, aside, routine, theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.conv import binder
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import Lambda, Term, Var, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, log, measurable, sqrt
from pbsym.theory.concentration.hoeffding import P, X, a, b, omega, t
from pbsym.theory.setting import E

Y, x, y, p, q, A, B = Var("Y", X.type), *map(Var, "xypqAB")
_EVERY_RATE = for_all(t, if_then(t > 0, x <= a / t + b * t))


def mean(body: Term) -> Term:
    return E(omega, P, body)


@routine(x <= 2 * sqrt(a * b), signs=(a >= 0) & (b >= 0), every_rate=_EVERY_RATE)
def best_rate(proof: Proof) -> None:
    """The least value of a/t + bt, also where it is not attained."""
    cases = [as_implication(as_rule(kernel.assume(_EVERY_RATE)), t=rate) for rate in (2 * a / x, x / (2 * b + 1))]
    proof.have(x <= 2 * sqrt(a * b), by=Using("cases", *cases, Apply("square_root", x=a * b)))


_PRODUCT, _FIRST, _SECOND = mean(abs(X(omega) * Y(omega))), mean(X(omega) ** 2), mean(Y(omega) ** 2)
_SQUARES = measurable(X), measurable(Y), finite(_FIRST), finite(_SECOND)


@theorem("Cauchy–Schwarz inequality", _PRODUCT <= sqrt(_FIRST) * sqrt(_SECOND), *_SQUARES, tag="bound")
def cauchy_schwarz(proof: Proof) -> None:
    """E|XY| ≤ √(E X²) √(E Y²)"""
    proof.have(None, by=Apply("product_integrable", P=P, X=X, Y=Y), routine=True)
    proof.have(None, by=Apply("integrable_absolute", mu=P, f=Lambda(omega, X(omega) * Y(omega))), routine=True)
    with proof.fix(t, assuming=[t > 0]):
        chain = proof.chain(_PRODUCT, "For every ", t > 0, ",")
        chain.le(mean(X(omega) ** 2 / 2 / t + Y(omega) ** 2 / 2 * t), by=Termwise("a square is nonnegative"))
        chain.eq(_FIRST / 2 / t + _SECOND / 2 * t, by=Linearity())
    roots = [Apply("square_root", x=value) for value in (_FIRST, _SECOND, _FIRST / 2 * (_SECOND / 2))]
    best = Apply(best_rate(), x=_PRODUCT, a=_FIRST / 2, b=_SECOND / 2)
    proof.have(
        _PRODUCT <= sqrt(_FIRST) * sqrt(_SECOND), "The infimum over ", t, " gives", by=Using("algebra", best, *roots)
    )


_MIXED = mean(X(omega) * Y(omega))


@routine((_MIXED <= sqrt(_FIRST) * sqrt(_SECOND)) & (_MIXED**2 <= _FIRST * _SECOND),
         measurable=_SQUARES[0] & _SQUARES[1], square_integrable=_SQUARES[2] & _SQUARES[3])  # fmt: skip
def signed_cauchy_schwarz(proof: Proof) -> None:
    """E[XY] ≤ √(E X²) √(E Y²), and (E[XY])² ≤ E X² · E Y²."""
    proof.have(None, by=Apply("product_integrable", P=P, X=X, Y=Y))
    proof.have(None, by=Apply("integrable_absolute", mu=P, f=binder(_MIXED)))
    sides = [proof.have(mean(sign * (X(omega) * Y(omega))) <= _PRODUCT, by=Termwise("size")) for sign in (ONE, -ONE)]
    sides += [proof.have(None, by=Apply("integral_scale", mu=P, x=sign, f=binder(_MIXED))) for sign in (ONE, -ONE)]
    roots = [Apply("square_root", x=value) for value in (_FIRST, _SECOND)]
    both = (_MIXED <= sqrt(_FIRST) * sqrt(_SECOND)) & (_MIXED**2 <= _FIRST * _SECOND)
    proof.have(both, by=Using("algebra", Apply(cauchy_schwarz()), *sides, *roots))


class CauchySchwarz(Step):
    """E[XY] or E|XY| is at most √(E X²) √(E Y²), and (E[XY])² at most E X² · E Y². Both squares must be integrable."""

    name, reason = "Cauchy–Schwarz", ("Cauchy–Schwarz inequality",)

    def __init__(self) -> None:
        self.uses = (cauchy_schwarz(),)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        total = term.args[0] if whole_exponent(term) == 2 else term
        if total.op is not ops.integral:
            return None
        var, body = binder(total).var, binder(total).body
        product = body.args[0] if body.op is ops.absolute and total is term else body
        if product.op is not ops.mul:
            return None
        values = {"P": total.args[0], "X": Lambda(var, product.args[0]), "Y": Lambda(var, product.args[1])}
        rule = signed_cauchy_schwarz() if product is body else as_rule(cauchy_schwarz())
        bound = context.apply(rule, deep=True, step=self.name, record=conditions, **values)
        return kernel.conjuncts(bound)[total is not term] if product is body else bound


def _young(one: Term, other: Term, A: Term, B: Term) -> Term:
    return A ** (1 / p) * B ** (1 / q) * (one**p / (p * A) + other**q / (q * B))


_CONJUGATE = (p > 1) & (ONE / p + 1 / q).eq(1)


@routine(x * y <= _young(x, y, A, B), exponents=_CONJUGATE, signs=(x >= 0) & (y >= 0), scales=(A > 0) & (B > 0))
def young(proof: Proof) -> None:
    """Young's inequality, with each of the two numbers scaled."""
    proof.have(q > 1, by=Using("algebra", _CONJUGATE))
    scale, mixture = A ** (1 / p) * B ** (1 / q), x**p / (p * A) + y**q / (q * B)
    ranges = [proof.have(finite(power) & (power >= 0)) for power in (scale, x**p, y**q)]
    with aside(proof), proof.fix(assuming=[(x > 0) & (y > 0)]) as positive:
        one, other = p * log(x) - log(A), q * log(y) - log(B)
        exponent = log(x) + log(y) - log(A) / p - log(B) / q
        real = [finite(log(value)) for value in (x, y, A, B)]
        proof.have(exponent <= 1 / p * one + (1 - 1 / p) * other, by=Using("algebra", *real))
        chord = proof.have(None, by=Apply("exp_chord", u=exponent, s=1 / p, x=one, y=other))
        values = [proof.have(claim) for claim in (exp(one).eq(x**p / A), exp(other).eq(y**q / B))]
        below = proof.have(exp(exponent) <= mixture, by=Using("convexity", chord, *values, *ranges[1:]))
        proof.have(
            x * y <= scale * mixture,
            by=Using("algebra", below, (scale * exp(exponent)).eq(x * y), finite(mixture), ranges[0]),
        )
    proof.have(x * y <= scale * mixture, by=Using("cases", positive.theorem, *ranges))


_P_TH, _Q_TH = mean(abs(X(omega)) ** p), mean(abs(Y(omega)) ** q)
_NORMS = _P_TH ** (1 / p) * _Q_TH ** (1 / q)


@theorem("Hölder's inequality", _PRODUCT <= _NORMS, _CONJUGATE, measurable(X), measurable(Y), finite(_P_TH),
         finite(_Q_TH), tag="bound")  # fmt: skip
def holder(proof: Proof) -> None:
    """E|XY| ≤ ‖X‖ₚ ‖Y‖_q for 1/p + 1/q = 1"""
    proof.have(q > 1, by=Using("algebra", _CONJUGATE), routine=True)
    signs = [proof.have(moment >= 0, by=Apply("integral_nonnegative"), routine=True) for moment in (_P_TH, _Q_TH)]
    with aside(proof), proof.fix(A, B, assuming=[A.eq(_P_TH) & B.eq(_Q_TH), (A > 0) & (B > 0)]) as usual:
        scale = A ** (1 / p) * B ** (1 / q)
        proof.have(finite(scale), routine=True)
        above = mean(_young(abs(X(omega)), abs(Y(omega)), A, B))
        value = proof.chain(above, routine=True).eq(scale * (_P_TH / (p * A) + _Q_TH / (q * B)), by=Linearity())
        proof.have(finite(above), by=Using("linearity", value.theorem), routine=True)
        chain = proof.chain(_PRODUCT, "Write ", A.eq(_P_TH), " and ", B.eq(_Q_TH), ". If both are positive, the "
                            "convexity of the exponential gives Young's inequality, and")  # fmt: skip
        chain.le(above, by=Termwise("Young's inequality", Apply(young(), x=abs(X(omega)), y=abs(Y(omega)))))
        chain.eq(scale, by=Using("linearity", value.theorem))
    cases = [as_implication(as_rule(usual.theorem), A=_P_TH, B=_Q_TH)]
    for moment, variable in ((_P_TH, X), (_Q_TH, Y)):
        with aside(proof), proof.fix(assuming=[moment.eq(0)]) as null:
            proof.have(None, by=Apply("integral_vanishes", mu=P, f=binder(moment)), routine=True)
            vanishing = Termwise(
                "it vanishes",
                as_implication("power_range", a=abs(variable(omega)), b=binder(moment).body.args[1]),
                variable(omega).eq(0),
            )
            proof.chain(_PRODUCT, routine=True).eq(mean(ZERO), by=vanishing).eq(0)
        cases.append(null.theorem)
    proof.have(_PRODUCT <= _NORMS, "Otherwise one of the variables vanishes almost surely. In either case",
               by=Using("cases", *cases, *signs, _NORMS >= 0))  # fmt: skip
