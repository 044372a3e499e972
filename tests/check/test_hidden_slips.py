"""Correct passages after which a slip could pass, or a true step fail."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        r"In one run we set $w = 0$. Expanding, $$(w - g)^2 = w^2 @ 2wg + g^2.$$",
        r"Minimise $x^2$ subject to $x + y = 1$. Then $$x^2 - \lambda(x + y - 1) = x^2 @ \lambda(y + x - 1).$$",
        r"Orthogonal vectors satisfy $u^\top v = 0$. Also $$\|u - v\|^2 = \|u\|^2 + \|v\|^2 @ 2u^\top v.$$",
        r"We fit a line $y = ax + b$. Then $$\frac{\partial}{\partial a}(y - ax - b)^2 = @2x(y - ax - b).$$",
    ],
)
def test_a_slip_in_a_term_that_an_assumption_makes_vanish_is_doubtful(last, text):
    assert [last(text.replace("@", sign)).verdict for sign in "-+"] == ["proved", "doubtful"]


@pytest.mark.parametrize(
    "text",
    [
        r"For $w = 0$, $$(w - g)^2 = w^2 + 2wg + g^2.$$",
        r"Suppose $u^\top v = 0$. Then $$\|u - v\|^2 = \|u\|^2 + \|v\|^2.$$",
        r"Let $X$ and $Y$ be independent. Then $$\mathrm{Var}(X - Y) = \mathrm{Var}(X) + \mathrm{Var}(Y).$$",
        r"Let $f(x) = 2x$ for $0 \le x \le 1$, and 0 otherwise. Then $$f(2) = 0.$$",
        r"Let $f(s) = s^2/2 - st$. Setting $f'(s) = 0$ gives $s = t$. Then $$f''(s) = 1.$$",
        r"Let $L(w) = \frac12 (w - y)^2$ (some books use $L(w) = (w - y)^2$). Then $$L'(w) = w - y.$$",
        r"Let $d_{ij} = 1$ if $i = j$, and 0 otherwise. Then $$\sum_j d_{ij} x_j = x_i.$$",
    ],
)
def test_a_step_that_uses_its_assumption_is_proved(last, text):
    assert last(text).verdict == "proved"


def test_data_are_held_fixed_under_a_derivative_in_a_parameter_of_their_model(last):
    text = r"Let $y_i = b x_i + \epsilon_i$. Then $$\frac{\partial}{\partial b} \sum_{i=1}^n (y_i - b x_i)^2 = "
    text += r"@2 \sum_{i=1}^n x_i (y_i - b x_i).$$"
    assert [last(text.replace("@", sign)).verdict for sign in "-+"] == ["proved", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"A matrix $A$ is symmetric if $A^\top = A$. The gradient is $$\nabla_x x^\top A x = 2Ax.$$",
        r"Let $A$ be symmetric. For a non-symmetric matrix, $$\nabla_x x^\top A x = 2A^\top x.$$",
        r"Suppose $a = b$. Then $(a - b)^2 = 0$. Conversely, $$(a - b)^2 = a^2 - b^2.$$",
        r"Let $X$ be the design matrix. Then $$X(X^\top X)^{-1} X^\top = I.$$",
        r"Let $X$ be a random vector and $A$ a random matrix. Then $$E[AX] = A E[X].$$",
        r"Let $x$ be a random row vector with mean $0$ and covariance $\Sigma$. Then $$E[x x^\top] = \Sigma.$$",
        r"Let $A$ be an invertible $n \times n$ matrix. Then $$A^{-1}_{ij} A_{ij} = 1.$$",
        r"Let $V^\pi$ be the value function. Then $$V^\pi(s) - V^\pi(s') = V^\pi(s - s').$$",
        r"Let $w^0$ be the initial point. Then $$(w^0 - v)^2 = (w^0)^2 - 2v + v^2.$$",
        r"We have $$\frac{d}{d\theta} E_{x \sim p_\theta}[\theta x] = E_{x \sim p_\theta}[x].$$",
        r"Let $\Delta = \mu^* - \mu_a$. Then $$\sum_{a=1}^K \Delta = K \Delta.$$",
        r"Let $p(x) = 2x$ and $p(y) = 3y^2$ be two densities. Then $$p(x) p(y) = 9 x^2 y^2.$$",
    ],
)
def test_a_false_step_does_not_pass_on_a_default_that_the_text_denies(last, text):
    assert last(text).verdict in ("unchecked", "doubtful", "wrong")


def test_iterates_with_a_bare_superscript_are_no_powers(last):
    text = r"The iterates are $x^{k+1} = x^k - \eta g^k$. Then $$x^{k+2} = x^{k+1} - \eta g^{k+1}.$$"
    assert last(text).verdict == "proved"
    assert last(r"We have $x^{k+1} = x \cdot x^k$. So $$x^{k+2} = x^3 x^k.$$").verdict == "wrong"
