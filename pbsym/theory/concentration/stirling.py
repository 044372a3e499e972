"""Stirling's formula with explicit bounds, and from it ξ(n) ≤ 2√n."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import k, m, x
from pbsym.proof import Apply, Induction, Proof, Rewrite, Substitute, Using, aside, routine, theorem
from pbsym.tactics.conv import binder, substitution_law
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import NAT, Definition, Lambda, Term, Var, between, if_then, ops, unfolded
from pbsym.terms.operators import exp, factorial, finite, log, sqrt, summation
from pbsym.theory import sources
from pbsym.theory.concentration.xi import xi
from pbsym.theory.setting import n

error = Definition("s", [n], log(factorial(n)) + n - (n + ONE / 2) * log(n), "s_{<n>}")
j, _FLOOR = Var("j", NAT), ops.div(11, 12)
_LOWER, _UPPER = 2 * x / (2 + x), x * (x**2 + 12 * x + 12) / (6 * (x + 1) * (x + 2))


@routine(between(_LOWER, log(1 + x), _UPPER), nonnegative=x >= 0)
def _log_between(proof: Proof) -> None:
    for gap in (log(1 + x) - _LOWER, _UPPER - log(1 + x)):
        rising = Apply("monotone_between", phi=Lambda(x, gap), x=0, y=x)
        proof.have(gap >= 0, by=Using("its derivative is nonnegative", rising, gap.subs(x, 0).eq(0)))
    proof.have(between(_LOWER, log(1 + x), _UPPER))


_FALL = error(m) - error(m + 1)


@theorem(
    "Stirling's formula, with bounds",
    between(_FLOOR, error(n), error(j)),
    between(1, j, n),
    kind="Lemma",
    source=sources.ROBBINS,
)
def stirling(proof: Proof) -> None:
    """log n! + n − (n + ½) log n decreases, and stays above 11/12"""
    with aside(proof), proof.fix(m, assuming=[m >= 1]) as step:
        longer = proof.have(
            log(factorial(m + 1)).eq(log(m + 1) + log(factorial(m))),
            by=Substitute("factorial", "factorial_step", "log_mul"),
            routine=True,
        )
        real = [finite(log(value)) for value in (factorial(m), m, m + 1)]
        meanings = kernel.unfold(error(m)), kernel.unfold(error(m + 1)), log(1 + 1 / m).eq(log(m + 1) - log(m))
        fall = proof.have(
            _FALL.eq((m + ONE / 2) * log(1 + 1 / m) - 1),
            "Let ",
            m >= 1,
            " be an integer. Then",
            by=Using("algebra", longer, *meanings, *real),
        )
        proof.say("Comparing derivatives shows that ", _log_between.conclusion, " for ", x >= 0, ".")
        bounds = between(0, _FALL, 1 / (12 * m) - 1 / (12 * (m + 1)))
        within = proof.have(
            bounds, "At ", x.eq(1 / m), " this gives", by=Using("algebra", fall, Apply(_log_between(), x=1 / m))
        )
        proof.have(bounds & finite(error(m)), by=Using("algebra", within, meanings[0], *real), routine=True)
    first = proof.have(error(1).eq(1), by=Using("definition", kernel.unfold(error(1))), routine=True)
    above = if_then(m >= 1, _FLOOR + 1 / (12 * m) <= error(m))
    results = []
    for claim, start in ((above, ONE), (if_then(m >= j, error(m) <= error(j)), j)):
        with aside(proof):
            base = proof.have(claim.subs(m, 0), by=Using("there is none"), routine=True)
            with proof.fix(m, assuming=[claim]) as later:
                cases = [substitution_law(error(m + 1), m + 1, start), as_implication("integer_gap", i=m, j=start)]
                cases += [kernel.specialise(step.theorem, value) for value in (m, j)]
                proof.have(claim.subs(m, m + 1), by=Using("cases", kernel.assume(claim), first, *cases), routine=True)
            results.append(proof.have(None, by=Induction(base, later.theorem, n), routine=True))
    proof.have(
        between(_FLOOR, error(n), error(j)), "So ", error(m), " decreases, while ", error(m) - 1 / (12 * m),
        " increases from ", error(1) - ONE / 12, ". As ", first.conclusion, ",",
        by=Using("induction", *results, Apply(step.theorem, m=j)),
    )  # fmt: skip


_TERM, _ROOTS = binder(unfolded(xi(n))), Lambda(k, 1 / sqrt(k) + 1 / sqrt(n - k))


@routine(ONE / sqrt(x) <= 2 * (sqrt(x) - sqrt(x - 1)), at_least_one=x >= 1)
def _root_step(proof: Proof) -> None:
    roots = [Apply("square_root", x=value) for value in (x, x - 1)]
    proof.have(ONE / sqrt(x) <= 2 * (sqrt(x) - sqrt(x - 1)), by=Using("algebra", *roots))


@routine(summation(1, n - 1, _ROOTS) <= 4 * sqrt(n - 1) - 2, at_least_two=n >= 2)
def _reciprocal_roots(proof: Proof) -> None:
    def bound(last: Term) -> Term:
        return ops.mul(2, sqrt(last)) - 1 + 2 * sqrt(n - 1) - 2 * sqrt(n - last) + 1 / sqrt(n - last)

    claim = if_then(m + 1 <= n - 1, summation(1, m + 1, _ROOTS) <= bound(m + 1))
    base = proof.have(claim.subs(m, 0))
    with aside(proof), proof.fix(m, assuming=[claim]) as step, proof.fix(assuming=[m + 1 + 1 <= n - 1]):
        last = proof.have(summation(1, m + 1 + 1, _ROOTS).eq(summation(1, m + 1, _ROOTS) + _ROOTS(m + 1 + 1)),
                          by=Rewrite("sum", Apply("sum_last", i=1, j=m + 1 + 1, f=_ROOTS)))  # fmt: skip
        steps = [proof.have(ONE / sqrt(a) <= 2 * (sqrt(a) - sqrt(b)), by=Rewrite("roots", Apply(_root_step(), x=a)))
                 for a, b in ((m + 1 + 1, m + 1), (n - (m + 1), n - (m + 1 + 1)))]  # fmt: skip
        real = [
            finite(sqrt(value)) & (sqrt(value) > 0) for value in (m + 1, m + 1 + 1, n - 1, n - (m + 1), n - (m + 1 + 1))
        ]
        proof.have(claim.subs(m, m + 1).args[1], by=Using("algebra", kernel.assume(claim), last, *steps, *real))
    whole = proof.have(claim.subs(m, n - 2).args[1], by=Induction(base, step.theorem, n - 2))
    proof.have(
        summation(1, n - 1, _ROOTS) <= 4 * sqrt(n - 1) - 2,
        by=Rewrite(
            "algebra",
            proof.chain(whole.conclusion.args[0]).le(bound(n - 2 + 1), by=whole).eq(4 * sqrt(n - 1) - 2).theorem,
        ),
    )


_EXACT = exp(error(n) - error(k) - error(n - k)) * sqrt(1 / k + 1 / (n - k))


@routine(_TERM(k).eq(_EXACT), inside=between(1, k, n - 1))
def _term_by_errors(proof: Proof) -> None:
    shapes = (ONE - k / n).eq((n - k) / n), (ONE / k + 1 / (n - k)).eq(n / (k * (n - k)))
    same = [proof.have(claim) for claim in shapes]
    logs = proof.have(log(_TERM(k)).eq(log(_EXACT)), by=Substitute("algebra", error, "binomial_quotient", *same))
    signs = [
        proof.have(side > 0, by=Substitute("signs", error, "binomial_quotient", *same)) for side in (_TERM(k), _EXACT)
    ]
    proof.have(
        _TERM(k).eq(_EXACT), by=Using("logarithms", logs, *signs, as_implication("log_order", a=_TERM(k), b=_EXACT))
    )


@theorem("Estimate of ξ", xi(n) <= 2 * sqrt(n), n >= 1, kind="Lemma", tag="bound", source=sources.MAURER)
def xi_estimate(proof: Proof) -> None:
    """ξ(n) ≤ 2√n"""
    share = ops.div(2, 5)
    with aside(proof), proof.fix(assuming=[n >= 2]) as large:
        with proof.fix(k, assuming=[between(1, k, n - 1)]):
            exponent, root = _EXACT.args[0].args[0], _EXACT.args[1]
            bounds = (
                Apply(stirling(), j=k),
                Apply(stirling(), n=n - k, j=n - k),
                as_implication("exp_order", a=exponent, b=-_FLOOR),
            )
            small = proof.have(
                between(0, exp(exponent), share),
                by=Using(
                    "Stirling",
                    *bounds,
                    exp(-_FLOOR) <= share,
                    finite(error(k)),
                    as_implication("exp_range", a=exponent),
                ),
                routine=True,
            )
            roots = [Apply("square_root", x=value) for value in (k, n - k, root.args[0])]
            chain = proof.chain(
                _TERM(k), "For ", (k > 0) & (k < n), ", write the factorials by Stirling's formula", stirling(), ":"
            )
            chain.eq(_EXACT, by=Using("algebra", Apply(_term_by_errors())))
            chain.le(share * root, by=Using((exp(-_FLOOR) <= share,), small, roots[2]))
            chain.le(share * _ROOTS(k), by=Using("a root is subadditive", *roots))
        ends = (
            Apply("sum_first", i=0, j=n, f=_TERM),
            Apply("sum_last", i=1, j=n, f=_TERM),
            _TERM(0).eq(1),
            _TERM(n).eq(1),
        )
        same = summation(ZERO + 1, n, _TERM).eq(summation(1, n, _TERM)), kernel.unfold(xi(n))
        chain = proof.chain(xi(n), "The first and last terms are 1. So for ", n >= 2, ",")
        chain.eq(2 + summation(1, n - 1, _TERM), by=Using("definition", *ends, *same))
        chain.le(
            2 + summation(1, n - 1, Lambda(k, share * _ROOTS(k))),
            by=Apply("sum_monotone", "as shown above", f=_TERM, g=Lambda(k, share * _ROOTS(k)), i=1, j=n - 1),
        )
        scaled = Apply("sum_scale", i=1, j=n - 1, x=share, f=_ROOTS), Apply(_reciprocal_roots())
        chain.le(
            2 + share * (4 * sqrt(n - 1) - 2),
            by=Using((summation(1, m, Lambda(k, 1 / sqrt(k))) <= 2 * sqrt(m) - 1,), *scaled),
        )
        chain.le(
            2 * sqrt(n),
            by=Using("Cauchy–Schwarz in the plane", *(Apply("square_root", x=value) for value in (n, n - 1))),
        )
    one = (
        kernel.numeric(unfolded(xi(1)) <= 2 * sqrt(1)),
        kernel.unfold(xi(1)),
        substitution_law(xi(n) <= 2 * sqrt(n), n, 1),
    )
    proof.have(xi(n) <= 2 * sqrt(n), "As ", xi(1).eq(2), ", we have in every case",
               by=Using("cases", large.theorem, *one, as_implication("integer_gap", i=1, j=n)))  # fmt: skip
