"""Every ordered pair of families: its formula against the defining integral or sum, and the densities against SciPy."""

import os
from fractions import Fraction
from functools import cache
from random import Random

import mpmath
import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st
from scipy import stats

from pbsym.distributions import FAMILIES
from pbsym.distributions.census import KINDS, kind_of, pairs, symbolic
from pbsym.distributions.certified_values import certify_formula
from pbsym.distributions.divergence import kl
from pbsym.distributions.family import Member
from pbsym.distributions.verification import OutOfReach, reference
from pbsym.kernel import AXIOMS
from pbsym.numerics import certify, decide
from pbsym.terms import NAT, as_term, ops
from pbsym.terms.vocabulary import KL

EXAMPLES = int(os.environ.get("PBSYM_EXAMPLES", "2"))
WITH_LISTS = {"Categorical", "Dirichlet", "MultivariateNormal"}
# Their moments are proved, and their pairs integrated, in test_heavy_tails.py.
LEFT_OUT = WITH_LISTS | {"Weibull", "Pareto", "Gumbel", "Cauchy", "StudentT"}
VALUES = [Fraction(top, 10) for top in (-23, -4, 0, 1, 3, 6, 8, 10, 14, 25, 37)]


@cache
def derived(q, p):
    return kl(symbolic(q, 1), symbolic(p, 2))


def assert_equal(value, q, p):
    with mpmath.workdps(17):
        assert float(reference(q, p)) == pytest.approx(float(value), rel=1e-8, abs=1e-9)


def values_meeting(found, random):
    """Each symbol in turn takes a value that no condition on those so far forbids."""
    claims = [claim for claim in found.conditions if claim.op is not ops.finite]
    symbols = [*dict.fromkeys([*found.q.variables, *found.p.variables])]
    for _ in range(200):
        at = {}
        for var in symbols:
            pool = [*range(1, 7)] if var.type is NAT or var.name[0] == "c" else VALUES[:]
            random.shuffle(pool)
            ready = [claim for claim in claims if var in claim.variables and {*claim.variables} <= {*at, var}]
            fits = (value for value in pool if all(decide(claim, {**at, var: value}) for claim in ready))
            if (value := next(fits, None)) is None:
                break
            at[var] = value
        else:
            return {var: as_term(value) for var, value in at.items()}
    raise AssertionError(f"nothing meets {claims}")


@pytest.mark.parametrize(("q", "p"), [pair for pair in pairs() if not LEFT_OUT & {*pair}])
def test_a_pair_is_a_theorem_and_equals_its_definition(q, p):
    found = derived(q, p)
    assert found.theorem.conclusion is KL(found.q, found.p).eq(found.formula)
    assert {*found.theorem.hypotheses} == {*found.conditions}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.integers())
    def check(seed):
        at = values_meeting(found, Random(f"{q} {p} {seed}"))
        value = float(certify_formula(found.formula.subs(at) + 1, 14).value) - 1  # no enclosure shows an exact 0
        try:
            assert_equal(value, found.q.subs(at), found.p.subs(at))
        except OutOfReach:  # the reference, at a heavy tail; Hypothesis draws again, and fails if no point serves
            reject()

    if not found.infinite:
        check()


def test_over_sixty_pairs_have_a_closed_form():
    scalar = [derived(*pair) for pair in pairs() if not LEFT_OUT & {*pair}]
    assert sum(kind_of(found) == KINDS[0] for found in scalar) > 60


def test_no_axiom_speaks_of_a_divergence():
    assert not [name for name, axiom in AXIOMS.items() if any(part.op is KL for part in axiom.statement.walk())]


def masses(weights):
    return f"Categorical([{', '.join(f'{weight}/{sum(weights)}' for weight in weights)}])"


LISTS = st.lists(st.integers(0, 5), min_size=5, max_size=5).filter(any)


@settings(max_examples=4 * EXAMPLES)
@given(
    LISTS, LISTS.map(masses) | st.sampled_from(["Poisson(2)", "Geometric(0.3)", "Binomial(4, 0.6)", "Bernoulli(0.5)"])
)
def test_lists_of_masses(weights, other):
    found = kl(masses(weights), other)
    assert found.proved
    assert_equal(found.certify().value, found.q, found.p)


@settings(max_examples=EXAMPLES)
@given(*[st.lists(st.sampled_from(values), min_size=3, max_size=3) for values in ((2, 0.5, 7), (1.5, 3, 0.3))])
def test_dirichlet(alphas, betas):
    found = kl(f"Dirichlet({alphas})", f"Dirichlet({betas})")
    assert_equal(found.certify().value, found.q, found.p)


@st.composite
def gaussians(draw, size):
    root = [[draw(st.integers(-3, 3)) for _ in range(size)] for _ in range(size)]
    cells = [[sum(a * b for a, b in zip(one, other, strict=True)) + (one is other) for other in root] for one in root]
    return f"MultivariateNormal({[draw(st.integers(-3, 3)) for _ in range(size)]}, {cells})"


@settings(max_examples=3 * EXAMPLES)
@given(st.sampled_from([3, 5, 2]).flatmap(lambda size: st.tuples(gaussians(size), gaussians(size))))
def test_full_covariances(pair):
    found = kl(*pair)
    assert found.proved
    assert_equal(found.certify().value, found.q, found.p)


@pytest.mark.parametrize(
    ("q", "p"),
    [
        ("Uniform(0, 1)", "Beta(2, 1/2)"), ("Uniform(0, 2)", "LogNormal(1, 2)"), ("Uniform(0, 1)", "Laplace(3, 1)"),
        ("Exponential(2)", "Laplace(-1, 1)"), ("Beta(2, 3)", "Laplace(2, 1)"), ("Beta(2, 3)", "Laplace(0.3, 1)"),
        ("Gamma(2.5, 3)", "Laplace(1, 2)"), ("InverseGamma(3, 2)", "Laplace(1, 2)"), ("HalfNormal(2)", "Laplace(1, 2)"),
        ("LogNormal(0.5, 0.7)", "Laplace(1, 2)"), ("Binomial(5, 0.3)", "Binomial(9, 0.2)"),
        ("Binomial(400, 0.3)", "Poisson(100)"), ("DiagonalNormal([1, 2], [1, 3])", "DiagonalNormal(0.5, 2)"),
        ("Normal(1, 2) * Bernoulli(0) * Gamma(2, 3)", "Normal(0, 1) * Bernoulli(0.5) * Exponential(1)"),
        ("(Normal(1, 2) * Poisson(1))^7", "(Normal(0, 1) * Poisson(3))^7"),
    ],
)  # fmt: skip
def test_the_other_cases_of_the_moments(q, p):
    found = kl(q, p)
    assert found.proved
    assert_equal(found.certify().value, found.q, found.p)


@pytest.mark.parametrize(
    ("name", "arguments", "known"),
    [
        ("Normal", (1, 2), stats.norm(1, 2)), ("LogNormal", (1, 2), stats.lognorm(2, scale=mpmath.fp.e)),
        ("Laplace", (1, 2), stats.laplace(1, 2)), ("Uniform", (-1, 2), stats.uniform(-1, 3)),
        ("Exponential", (4,), stats.expon(scale=1 / 4)), ("Gamma", (3, 4), stats.gamma(3, scale=1 / 4)),
        ("Beta", (3, 4), stats.beta(3, 4)), ("HalfNormal", (2,), stats.halfnorm(scale=2)),
        ("InverseGamma", (3, 4), stats.invgamma(3, scale=4)), ("ChiSquared", (5,), stats.chi2(5)),
        ("Bernoulli", ("0.3",), stats.bernoulli(0.3)), ("Binomial", (5, "0.3"), stats.binom(5, 0.3)),
        ("Poisson", (3,), stats.poisson(3)), ("Geometric", ("0.3",), stats.geom(0.3)),
    ],
)  # fmt: skip
def test_the_conventions_are_scipys(name, arguments, known):
    member = Member(FAMILIES[name], tuple(map(as_term, arguments)))
    density, points = (known.pmf, range(-1, 7)) if hasattr(known, "pmf") else (known.pdf, ("-0.5", "0.25", "2.5"))
    for point in points:
        ours = certify(member(member.family.weight.body, as_term(point))).value
        assert float(ours) == pytest.approx(density(float(point)), rel=1e-12)
