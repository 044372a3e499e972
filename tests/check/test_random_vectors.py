"""First and second moments of random vectors, and the softmax."""

import pytest

NORMAL = r"Let $x \sim N(\mu, \Sigma)$. "
MOMENTS = r"Let $x$ be a random vector with mean $\mu$ and covariance $\Sigma$. "


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (NORMAL + r"$$E[x^T A x] = \mu^T A \mu @ \mathrm{tr}(A \Sigma)$$", "+", "-"),
        (NORMAL + r"$$E[Ax + b] = A \mu @ b$$", "+", "-"),
        (MOMENTS + r"$$E\|x - a\|^2 = \|\mu @ a\|^2 + \mathrm{tr} \Sigma$$", "-", "+"),
        (MOMENTS + r"$$\mathrm{Var}(a^T x) = @ a^T \Sigma a$$", "", "2"),
        (MOMENTS + r"$$E[x x^T] = \Sigma @ \mu \mu^T$$", "+", "-"),
        (
            r"Let $x$ be a random vector. $$\mathrm{Cov}(Ax + b) = @$$",
            r"A \mathrm{Cov}(x) A^T",
            r"A^T \mathrm{Cov}(x) A",
        ),
        (r"$$\log \mathrm{softmax}(\mathbf{o})_j = o_j @ \log \sum_k e^{o_k}$$", "-", "+"),
        (r"$$\frac{\partial}{\partial z_i} \log \sum_k e^{z_k} = @ \text{softmax}_i(z)$$", "", "-"),
    ],
)
def test_a_step_is_proved_and_its_slip_is_wrong(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


def test_a_second_moment_is_taken_for_granted_only_where_it_is_used(last):
    claims = r"$$E[Ax] = A \mu$$", r"$$E[x^T A x] = \mathrm{tr}(A E[x x^T])$$"
    steps = [last(r"Let $x$ be a random vector with mean $\mu$. " + claim) for claim in claims]
    assert [step.verdict for step in steps] == ["proved", "proved"]
    assert [any("xᵀ" in one.statement for one in step.assumptions) for step in steps] == [False, True]


def test_a_softmax_that_the_text_defines_keeps_that_meaning(last):
    text = r"Let $\mathrm{softmax}(z)_i = e^{2z_i} / \sum_k e^{2z_k}$. Then "
    assert last(text + r"$$\mathrm{softmax}(z)_i = e^{z_i} / \sum_k e^{z_k}.$$").verdict != "proved"
