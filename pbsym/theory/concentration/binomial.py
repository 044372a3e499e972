"""A mean over m + 1 coin tosses, by the outcome of the last one. This is Pascal's rule, summed."""

from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, k, m
from pbsym.proof import Apply, Derivation, Proof, Termwise, Using, result
from pbsym.proof.structural_steps import Premise
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.conv import binder
from pbsym.tactics.laws.elementary import power_step
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import EXT, INT, Fn, Lambda, Term, Var
from pbsym.terms.operators import binomial, finite, summation

p, g = Var("p"), Var("g", Fn(INT, EXT))


def binomial_mean(count: Any, bias: Any, value: Term) -> Term:
    """The mean of `value`, a term in k, as k counts the heads in that many tosses."""
    return summation(0, count, Lambda(k, binomial(count, k) * bias**k * (1 - bias) ** (count - k) * value))


@lemma(finite(binomial_mean(m, p, g(k))), finite_values=each(0, m, finite(g(k))))
def binomial_mean_finite(context: Context, goal: Term) -> Theorem:
    return context.apply("sum_finite", goal)


@lemma(binomial_mean(0, p, g(k)).eq(g(0)), finite_value=finite(g(0)))
def no_toss(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, context.normal(goal.args[0]))


def _weight(heads: Term) -> Term:
    return p**heads * (1 - p) ** (m + 1 - heads) * g(heads)


whole, means = binomial_mean(m + 1, p, g(k)), (binomial_mean(m, p, g(k)), binomial_mean(m, p, g(k + 1)))


@result(whole.eq((1 - p) * means[0] + p * means[1]), each(0, m + 1, finite(g(k))))
def binomial_step() -> Derivation:
    """a binomial mean, by the outcome of the last toss"""
    proof = Proof("binomial-step", "One more toss")
    proof.assume(each(0, m + 1, finite(g(k))))
    tails, heads = Lambda(k, binomial(m, k) * _weight(k)), Lambda(k, binomial(m, k - 1) * _weight(k))
    shifted = Lambda(k, heads(k + 1))
    pascal = Apply("pascal", n=m), finite(_weight(k))
    vanishing = (
        Apply("sum_last", i=0, j=m + 1, f=tails), Apply("binomial_outside", n=m, k=m + 1), finite(_weight(m + 1)),
        Apply("sum_first", i=0, j=m + 1, f=heads), Apply("binomial_outside", n=m, k=ZERO - 1), finite(_weight(ZERO)),
        summation(0, m + 1 - 1, tails).eq(summation(0, m, tails)),
        Apply("sum_shift", i=ZERO + 1, j=m + 1, f=heads, d=1),
        summation(ZERO + 1 - 1, m + 1 - 1, shifted).eq(summation(0, m, shifted)),
    )  # fmt: skip
    powers: tuple[Premise, ...] = (
        Apply(power_step(), x=1 - p, n=m - k), ((ONE - p) ** (m + 1 - k)).eq((1 - p) ** (m - k + 1)),
        Apply(power_step(), x=p, n=k), ((ONE - p) ** (m + 1 - (k + 1))).eq((1 - p) ** (m - k)),
        binomial(m, k + 1 - 1).eq(binomial(m, k)), *map(finite, (p**k, (1 - p) ** (m - k), g(k), g(k + 1))),
    )  # fmt: skip
    factored = []
    for terms, chance, mean in ((tails, 1 - p, means[0]), (shifted, p, means[1])):
        scaled = summation(0, m, Lambda(k, chance * binder(mean)(k)))
        line = proof.chain(summation(0, m, terms), routine=True).eq(scaled, by=Termwise("exponents add", *powers))
        factored.append(line.eq(chance * mean, by=Apply("sum_scale", "linearity")).theorem)
    proof.have(finite(whole), by=Apply(binomial_mean_finite(), m=m + 1, p=p, g=g), routine=True)
    (
        proof.chain(whole, "Split each coefficient in two:")
        .eq(summation(0, m + 1, Lambda(k, tails(k) + heads(k))), by=Termwise("Pascal's rule", *pascal))
        .eq(summation(0, m + 1, tails) + summation(0, m + 1, heads), by=Apply("sum_add", "linearity"))
        .eq(summation(0, m, tails) + summation(0, m, shifted), by=Using("two terms vanish", *vanishing))
        .eq((1 - p) * means[0] + p * means[1], by=Using("common factors", *factored))
    )
    return proof.qed()
