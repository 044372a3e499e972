"""Where a definition holds: on its domain, for one witness, or under the name by which the text recalls it."""

import pytest

LOSSES = r"The hinge loss is $\ell(z) = \max(0, 1 - z)$. The exponential loss is $\ell(z) = e^{-z}$. "


@pytest.mark.parametrize(
    ("text", "holds", "fails"),
    [
        (
            r"Suppose @ $f(x) = cx$. Then $f(2) = 2f(1)$.",
            "there is a $c$ such that for every $x$,",
            "that for every $x$ there is a $c$ with",
        ),
        (r"@ $a_t = ct$. Then $a_2 = 2a_1$.", "Let", "For each $t$ there is a constant $c$ such that"),
        (r"Let $f(x) = x$ on $[0, 1)$, extended periodically. Then $f(@) = @$.", "1/2", "3/2"),
        (r"Let $f(x) = e^{-x}$@. Then $f(-1) = e$.", "", " on the positive half-line"),
        (r"Let $\epsilon = 0.1$. @ we have $10\epsilon = 1$.", "Then", r"Replacing $\epsilon$ by $\epsilon/2$,"),
        (r"Let $s(z) = 1/(1 + e^{-z})$. @ So $s(0) = 1/2$.", "", "The activation $s$ is now the hyperbolic tangent."),
        (
            r"Let $p(x) = e^{-x}$ be the likelihood@. Then $p(a) p(x) = e^{-a - x}$.",
            "",
            ", and let $p(a)$ be the prior",
        ),
        (r"Let $H(p) = p(1 - p)$. For @, $H(X) \le 1/4$.", "a real number $X$", "a random variable $X$"),
        (r"Write $p = p_{@}(x)$. Then $\frac{\partial}{\partial\theta}(\theta p) = p$.", r"\phi", r"\theta"),
        (r"Let $w^*$ be the minimiser. Then $\frac{d}{d@}(@ w^*) = w^*$.", "w", r"\lambda"),
        (
            r"@ Then $\|x - y\|^2 = \|x\|^2 - 2x^\top y + \|y\|^2$.",
            "",
            r"We use the $\ell_1$ norm $\|x\| = \sum_i |x_i|$.",
        ),
        (
            r"Let $X$ be a random vector with mean $\mu$. @ Then $E[w^\top X] = w^\top \mu$.",
            "",
            "Let $w$ be the weights fitted to $X$.",
        ),
    ],
)
def test_no_proof_goes_beyond_it(last, text, holds, fails):
    verdicts = [last(text.replace("@", part)).verdict for part in (holds, fails)]
    assert verdicts == ["proved", "unchecked"]


@pytest.mark.parametrize(("name", "value", "other"), [("hinge", "0", "1/e"), ("exponential", "1/e", "0")])
def test_words_pick_one_of_several_definitions(last, name, value, other):
    steps = [last(LOSSES + rf"For the {name} loss, $\ell(1) = {right}$.") for right in (value, other)]
    assert [step.verdict for step in steps] == ["proved", "wrong"]


def test_words_that_fit_both_definitions_leave_the_later(last):
    assert last(LOSSES + r"For this loss, $\ell(1) = 1/e$.").verdict == "proved"
