"""Steps in the notation of densities and entropies: identities, slips, and assumptions of a model."""

import pytest

ELBO = r"\log p(u) - KL(q(v|u) \| p(v|u)) = E_{q(v|u)}[\log p(u|v)] SIGN KL(q(v|u) \| p(v))"


@pytest.mark.parametrize(
    "formula",
    [
        r"p(v|u) = \frac{p(u|v) p(v)}{p(u)}",
        r"p_\theta(u) = \int p_\theta(u|v) p(v) \, dv",
        r"P_Y(y) = \sum_{x \in \mathcal{X}} P_{Y|X}(y|x) P_X(x)",
        r"H(U, V | W) = H(U | W) + H(V | U, W)",
        r"I(U; V) = H(U) + H(V) - H(U, V)",
        r"H(V | U) = \sum_u p(u) H(V | U = u)",
        r"-\sum_{u, v} p(u, v) \log p(v) = H(V)",
        ELBO.replace("SIGN", "-"),
    ],
)
def test_an_identity_is_proved(last, formula):
    step = last(f"Hence $${formula}$$")
    assert step.verdict == "proved" and any("joint law" in one.statement for one in step.assumptions)


@pytest.mark.parametrize(
    "formula",
    [
        r"p(v|u) = \frac{p(u|v) p(u)}{p(v)}",
        r"H(U, V) = H(U) + H(U | V)",
        r"H(U | V) \ge H(U)",
        r"\sum_{u, v} p(u, v) \log p(u) + H(V) = \sum_{u, v} p(u) \log p(u) + H(V)",
        ELBO.replace("SIGN", "+"),
    ],
)
def test_a_slip_that_no_model_explains_is_wrong(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "wrong"


@pytest.mark.parametrize(
    "formula",
    [
        r"p(u, v, w) = p(u) p(v|u) p(w|v)",
        r"q(v) = p(v|u)",
        r"H(U | V) = H(V | U)",
        r"H(U | V) = H(U, W | V)",
        r"I(U; W) \le I(U; V)",
        r"\sum_u u \, p(u|v) = v",
        r"\sum_{u \in A} p(u|v) = 1",
        r"\int_0^1 p(u|v) \, du = 1",
        r"p_\theta(u, v) = p_\phi(u|v) p_\theta(v)",
    ],
)
def test_what_a_model_may_assume_is_neither_proved_nor_wrong(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "unchecked"


@pytest.mark.parametrize(("said", "verdict"), [("independent", "proved"), ("uncorrelated", "unchecked")])
def test_stated_independence_factorises_the_law(last, said, verdict):
    assert last(f"Let $U$ and $V$ be {said}. Hence $$H(U, V) = H(U) + H(V)$$").verdict == verdict


def test_independence_of_two_is_none_given_a_third(last):
    assert last(r"Let $U$ and $V$ be independent. Hence $$I(U; V | W) = 0$$").verdict == "unchecked"


@pytest.mark.parametrize(("kind", "verdict"), [("discrete", "tested"), ("continuous", "unchecked")])
def test_an_entropy_is_nonnegative_only_for_discrete_variables(last, kind, verdict):
    assert last(rf"Let $U$ and $V$ be {kind} random variables. Hence $$H(U | V) \ge 0$$").verdict == verdict
