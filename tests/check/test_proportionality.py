"""Steps that hold up to a constant, and densities of named distributions."""

import pytest

KERNEL = r"p(\mu|u) \propto \exp(-(u - \mu)^2/2 - \mu^2/2) \propto "
LOGARITHM = r"\log q(\mu) = -\frac12 (u - \mu)^2 - \frac{\mu^2}{2 s} + \text{const} = u \mu - "
NORMALS = r"Let $q(v|u) = \mathcal{N}(v; m, s^2)$ and $p(v) = \mathcal{N}(0, 1)$."


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"p(v|u) \propto p(u|v) p(v)", "proved"),
        (r"p(v | u, w) \propto p(v|u) p(v|w)", "unchecked"),
        (r"p(v|u) \propto p(u|v)", "unchecked"),
        (r"\log p(v|u) = \log p(u|v) + \log p(v) + \mathrm{const}", "proved"),
        (KERNEL + r"\exp(u \mu - \mu^2)", "proved"),
        (KERNEL + r"\exp(u \mu - \mu^2/2)", "wrong"),
        (LOGARITHM + r"\frac12 (1 + 1/s) \mu^2 + \text{const}", "proved"),
        (LOGARITHM + r"\frac12 (1 + s) \mu^2 + \text{const}", "wrong"),
        (r"p(k|\theta) = \binom{n}{k} \theta^k (1 - \theta)^{n-k} \propto \theta^k (1 - \theta)^{n-k}", "unchecked"),
        (r"\log p(v|u) \propto \log p(u|v) + \log p(v)", "proved"),
        (
            r"\log p(x|\mu, \sigma) = -\log\sigma - \frac{(x-\mu)^2}{\sigma} = \frac{2x\mu - \mu^2}{\sigma} + const",
            "unchecked",
        ),
        (r"\exp(-(u - \mu)^2) \propto \exp(2 u \mu - u^2)", "unchecked"),
    ],
)
def test_the_constant_is_free_of_the_first_argument(last, formula, verdict):
    assert last(f"Hence $${formula}$$").verdict == verdict


def test_both_values_lie_in_the_stated_range(last):
    assert last(r"Let $t > 0$. Hence $$p(t|u) \propto 2 |t| e^{-t} \propto t e^{-t}$$").verdict == "proved"


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"KL(q(v|u) \| p(v)) = \frac12 (m^2 + s^2 - 1 - \log s^2)", "proved"),
        (r"KL(q(v|u) \| p(v)) = \frac12 (m^2 + s^2 - 1 + \log s^2)", "wrong"),
        (r"E_q[v^2] = m^2 + s^2", "proved"),
        (r"\int q(v|u) \log p(v) \, dv = -\frac12 \log 2\pi - \frac12 (m^2 + s^2)", "proved"),
        (r"KL(q(v|u) \| p(v)) = E_{q(v|u)}[\log q(v|u) - \log p(v)]", "proved"),
    ],
)
def test_a_density_is_that_of_its_named_distribution(last, formula, verdict):
    assert last(f"{NORMALS} Hence $${formula}$$").verdict == verdict


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"h(X) = \frac12 \log(2 \pi e s^2)", "proved"),
        (r"h(X) = \frac12 \log(2 \pi e s)", "wrong"),
        (r"h(X) = \log(1 + X^2) + h(X) - \log(X^2 + 1)", "proved"),
        (r"f_X(m) = 1/\sqrt{2 \pi s^2}", "proved"),
    ],
)
def test_a_variable_has_the_density_and_entropy_of_its_law(last, formula, verdict):
    assert last(rf"Let $X \sim \mathcal{{N}}(m, s^2)$. Hence $${formula}$$").verdict == verdict


@pytest.mark.parametrize(
    "formula",
    [
        r"\nabla_u \log \mathcal{N}(u; m, s^2) = -\frac{u - m}{s^2}",
        r"\nabla_u \log \mathcal{N}(u; m, \Sigma) = -\Sigma^{-1} (u - m)",
        r"KL(N(m, \Sigma) \| N(0, I)) = \frac12 (\mathrm{tr}(\Sigma) + m^\top m - k - \log\det\Sigma)",
        r"w^\top X^\top X w + w^\top w = w^\top (X^\top X + I) w",
    ],
)
def test_a_normal_law_tells_the_sorts_of_its_symbols(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "proved"


@pytest.mark.parametrize(("sign", "verdict"), [("-", "proved"), ("+", "wrong")])
def test_a_diagonal_normal_law_is_read_by_its_coordinates(last, sign, verdict):
    left = r"KL(N(m, \mathrm{diag}(s^2)) \| N(0, I))"
    assert last(rf"Hence $${left} = \frac12 \sum_{{j=1}}^J (m_j^2 + s_j^2 - 1 {sign} \log s_j^2)$$").verdict == verdict
