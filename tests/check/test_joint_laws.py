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
        r"KL(p(u) \| p_\theta(u)) = 0",
        r"KL(p_{\text{data}}(u) \| p(u)) = 0",
        r"p(v = 1 | u) = 1 - p(v = 0 | u)",
        r"h(U | V) \ge 0",
        r"I(U; V) = 1 - H(V | U)",
        r"I(U; V) = \log |\mathcal{U}| - H(U | V)",
        r"D(p \| q) = -\sum_u p(u) \log q(u)",
        r"q(v|u) = \frac{p(u, v)}{p(u, v) + p(v)}",
        r"H(p) = -p \log p - (1 - p) \log(1 - p)",
        r"KL(Q_a \| P_a) = \log(1/P_U)",
        r"\pi(u) q(v|u) = \pi(v) q(u|v)",
    ],
)
def test_what_a_model_may_assume_is_neither_proved_nor_wrong(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "unchecked"


@pytest.mark.parametrize(("said", "verdict"), [("independent", "proved"), ("uncorrelated", "unchecked")])
def test_stated_independence_factorises_the_law(last, said, verdict):
    assert last(f"Let $U$ and $V$ be {said}. Hence $$H(U, V) = H(U) + H(V)$$").verdict == verdict


def test_independence_of_two_is_none_given_a_third(last):
    assert last(r"Let $U$ and $V$ be independent. Hence $$I(U; V | W) = 0$$").verdict == "unchecked"


@pytest.mark.parametrize(("kind", "verdict"), [("discrete", "proved"), ("continuous", "unchecked")])
def test_an_entropy_is_nonnegative_only_for_discrete_variables(last, kind, verdict):
    assert last(rf"Let $U$ and $V$ be {kind} random variables. Hence $$H(U | V) \ge 0$$").verdict == verdict


@pytest.mark.parametrize(
    "formula",
    [
        r"H(P_{UV}) = E_{P_{UV}}[-\log P_{UV}(U, V)]",
        r"I(U; V) = D(P_{UV} \| P_U \otimes P_V)",
        r"H(p, q) = H(p) + D(p \| q)",
        r"H(p) + D(p \| q) = -\sum_j p_j \log q_j",
        r"H(U) = -\sum_{j=1}^m p(u_j) \log p(u_j)",
        r"H(V | U) = \sum_u p(u) H(V | u)",
        r"I(u; v) = H(v) - H(v | u)",
        r"H(U | V) = -E[\log p(U | V)]",
        r"h(U, V) = h(U) + h(V | U)",
        r"\pi(\theta|u) = \frac{f(u|\theta) \pi(\theta)}{\int f(u|\theta) \pi(\theta) \, d\theta}",
        r"D(f \| g) = \int f \log f - \int f \log g",
        r"H(p \| q) = H(p) + D(p \| q)",
        r"\frac{P_{U|V} P_{W|V} P_V}{P_{UV}} = P_{W|V}",
        r"D(P \| Q) = E_{u \sim P}[\log p(u) - \log q(u)]",
        r"E_q[\log p(x, z)] = E_q[\log p(x|z)] + E_q[\log p(z)]",
        r"f_U(u) = \int_{-\infty}^\infty f_{U|V}(u|v) f_V(v) \, dv",
        r"I(U; V) = \iint p(u, v) \log \frac{p(u|v)}{p(u)} \, dv \, du",
        r"\log p(u) = \log \int dv \, p(u, v)",
        r"\langle \log p(u, v) \rangle_{q(v)} = \int q(v) \log p(u, v)",
        r"E_{v \sim q(\cdot | u)}[\log p(u)] = \log p(u)",
        r"E_q[\log p(u, v) - \log q(v)] = E_q[\log p(u, v)] + H(q)",
        r"p(v|u) = \frac{p(u|v) p(v)}{\sum_{v'} p(u|v') p(v')}",
        r"p(v = k | u) = \frac{p(u | v = k) p(v = k)}{\sum_{j=1}^K p(u | v = j) p(v = j)}",
        r"\sum_{u, v} P_{UV}(u, v) \log W(v|u) = -H(V | U)",
        r"D(p(u, v) \| q(u, v)) = D(p(u) \| q(u)) + D(p(v|u) \| q(v|u))",
        r"\log p(u|\theta) = \sum_v p(v | u, \theta') \log \frac{p(u, v | \theta)}{p(v | u, \theta)}",
        r"\nabla_\phi E_{q_\phi(v)}[g(v)] = E_{q_\phi(v)}[g(v) \nabla_\phi \log q_\phi(v)]",
    ],
)
def test_each_spelling_names_the_one_law(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "proved"


@pytest.mark.parametrize("formula", [r"H(p, q) = H(p) - D(p \| q)", r"h(U, V) = h(U) - h(V | U)"])
def test_a_slip_is_wrong_in_any_spelling(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "wrong"


@pytest.mark.parametrize("said", ["Let $V = U$.", "Suppose that $V$ is a deterministic function of $U$."])
def test_a_hypothesis_that_the_reading_leaves_out_may_explain_a_step(last, said):
    assert last(said + " Hence $$I(U; V) + H(U | V) = H(U, V)$$").verdict == "unchecked"


@pytest.mark.parametrize(
    ("right", "verdict"),
    [
        (r"\arg\max_q E_q[\log p(u, v) - \log q(v)]", "proved"),
        (r"\arg\min_q E_q[\log p(u, v) - \log q(v)]", "unchecked"),
    ],
)
def test_objectives_that_differ_by_a_constant_have_the_same_optimisers(last, right, verdict):
    assert last(rf"Hence $$\arg\min_q KL(q(v) \| p(v|u)) = {right}$$").verdict == verdict


def test_what_is_said_of_one_value_is_not_said_of_another(last):
    assert last("Suppose $p(u | v = 1) = 2 p(u)$. Hence $$p(u | v = 0) = 2 p(u)$$").verdict == "unchecked"


def test_a_derivative_of_a_law_is_never_refuted_by_what_is_no_law(last):
    formula = r"\nabla_\theta \log p_\theta(u) = E_{p_\theta(v|u)}[\nabla_\theta \log p_\theta(u, v)]"
    assert last(f"Hence $${formula}$$").verdict in ("unchecked", "proved")


@pytest.mark.parametrize(
    "formula",
    [
        r"H(U | V, W) \le H(U | V)",
        r"I(U; V) \le \min\{H(U), H(V)\}",
        r"H(U) \le \log_2 |\mathcal{U}|",
        r"\log p(u) \ge E_{q(v|u)}[\log p(u|v)] - KL(q(v|u) \| p(v))",
        r"\log \int q(v) \frac{p(u, v)}{q(v)} dv \ge \int q(v) \log \frac{p(u, v)}{q(v)} dv",
        r"I(U; V) \ge H(U) + E_{p(u, v)}[\log q(u|v)]",
    ],
)
def test_gibbs_inequality_is_found(last, formula):
    step = last(f"Hence $${formula}$$")
    assert step.verdict == "proved" and "Gibbs" in step.reason


def test_conditioning_reduces_the_entropy_of_continuous_variables_too(last):
    assert last(r"Let $U$ and $V$ be continuous random variables. Hence $$H(U | V) \le H(U)$$").verdict == "proved"


@pytest.mark.parametrize(("sign", "verdict"), [("+", "proved"), ("-", "wrong")])
def test_a_named_functional_stands_for_its_definition(last, sign, verdict):
    definition = r"Define $$\mathcal{F}(q) = E_q[\log p(u, v)] - E_q[\log q(v)].$$"
    assert last(rf"{definition} Hence $$\log p(u) = \mathcal{{F}}(q) {sign} KL(q(v) \| p(v|u))$$").verdict == verdict


@pytest.mark.parametrize(
    ("said", "formula", "verdict"),
    [
        (r"U \to V \to W", r"I(U; W) \le I(U; V)", "proved"),
        (r"U \to V \to W", r"I(U; W | V) = 0", "proved"),
        (r"U \to V \to W", r"I(U; V | W) = 0", "unchecked"),
        (r"p(u, v, w) = p(u) p(v|u) p(w|v)", r"p(w | u, v) = p(w|v)", "proved"),
        (r"p(u, v, w) = p(u) p(v|u) p(w|v)", r"p(w | u, v) = p(w|u)", "unchecked"),
    ],
)
def test_a_stated_factorisation_is_used(last, said, formula, verdict):
    assert last(f"Suppose ${said}$. Hence $${formula}$$").verdict == verdict


@pytest.mark.parametrize(
    ("said", "formula"),
    [
        (r"Let $U_1, \dots, U_m$ be independent.", "H(U_0 | U_1) = H(U_0)"),
        (r"Define $$F = \sum_v q(v) \log p_a(u, v).$$", r"F(b) = \sum_v q(v) \log p_a(u, v)"),
        (r"Define $$F(q) = \sum_v q(v) \log p(u, v).$$ Now let $F = 3$.", r"F = \sum_v q(v) \log p(u, v)"),
    ],
)
def test_what_the_text_says_of_something_else_proves_nothing(last, said, formula):
    assert last(f"{said} Hence $${formula}$$").verdict != "proved"
