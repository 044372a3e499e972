"""Derivatives and limits. `finite(derivative(f, x))` says that f is differentiable at x."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import phi, psi, s, u, x, y
from pbsym.terms import Lambda, Term, all_of, between, for_all, if_then, ops, there_is
from pbsym.terms.operators import derivative, digamma, finite, gamma, limit

fact = found_in("Rudin, Principles of Mathematical Analysis")
functions = found_in("NIST Digital Library of Mathematical Functions")
value, slope, other, other_slope = phi(x), derivative(phi, x), psi(x), derivative(psi, x)
both = {"differentiable": finite(slope), "other_differentiable": finite(other_slope)}
quotient = Lambda(u, phi(u) / psi(u))
slopes = Lambda(u, derivative(phi, u) / derivative(psi, u))


def d(body: Term) -> Term:
    return derivative(Lambda(u, body), x)


_OUTER = {
    ops.exp: (ops.exp(value), {}),
    ops.log: (1 / value, {"positive": value > 0}),
    ops.sin: (ops.cos(value), {}),
    ops.cos: (-ops.sin(value), {}),
    ops.atan: (1 / (1 + value**2), {}),
}

FACTS = (
    fact("derivative_constant", "The derivative of a constant.", d(y).eq(0)),
    fact("derivative_identity", "The derivative of the variable.", d(u).eq(1)),
    fact("derivative_add", "The derivative of a sum.", d(phi(u) + psi(u)).eq(slope + other_slope), **both),
    fact("derivative_mul", "The product rule.", d(phi(u) * psi(u)).eq(slope * other + value * other_slope), **both),
    fact("derivative_div", "The quotient rule.",
         d(phi(u) / psi(u)).eq((slope * other - value * other_slope) / other**2),
         **both, nonzero=other.ne(0)),
    fact("derivative_real_power", "The derivative of a power of a positive function.",
         d(phi(u) ** psi(u)).eq(value**other * (other_slope * ops.log(value) + other * slope / value)),
         **both, positive=value > 0),
    *(
        fact(f"derivative_{op.name}", f"The chain rule for {op.name}.", d(op(phi(u))).eq(outer * slope),
             differentiable=finite(slope), **domain)
        for op, (outer, domain) in _OUTER.items()
    ),
    fact("chain_rule", "The chain rule.", d(psi(phi(u))).eq(derivative(psi, value) * slope),
         differentiable=finite(slope), outer_differentiable=finite(derivative(psi, value))),
    fact("derivative_local", "A derivative depends only on nearby values.", slope.eq(other_slope),
         radius=s > 0, equal_nearby=for_all(u, if_then(abs(u - x) < s, phi(u).eq(psi(u))))),
    fact("mean_value", "The mean value theorem.",
         there_is(u, all_of(x < u, u < y, (phi(y) - phi(x)).eq(derivative(phi, u) * (y - x)))),
         order=x < y, differentiable=for_all(u, if_then(between(x, u, y), finite(derivative(phi, u))))),
    functions("derivative_gamma", "The chain rule for Γ, whose logarithmic derivative is the digamma function.",
              derivative(Lambda(u, gamma(phi(u))), x).eq(gamma(phi(x)) * digamma(phi(x)) * derivative(phi, x)),
              differentiable=finite(derivative(phi, x)), positive=phi(x) > 0),
    fact("limit_continuous", "A differentiable function is continuous.", limit(phi, x).eq(phi(x)),
         differentiable=finite(derivative(phi, x))),
    fact("difference_quotient", "A derivative is the limit of difference quotients.",
         limit(quotient, x).eq(derivative(phi, x) / derivative(psi, x)), vanishing=phi(x).eq(0) & psi(x).eq(0),
         differentiable=finite(derivative(phi, x)) & finite(derivative(psi, x)), nonzero=derivative(psi, x).ne(0)),
    fact("l_hospital", "L'Hospital's rule.", limit(quotient, x).eq(y), vanishing=phi(x).eq(0) & psi(x).eq(0),
         differentiable=finite(derivative(phi, x)) & finite(derivative(psi, x)), slopes=limit(slopes, x).eq(y)),
)  # fmt: skip
