"""Named distributions in the phrases of a textbook."""

import pytest


@pytest.mark.parametrize(
    ("law", "true", "false"),
    [
        ("follow a normal distribution with mean $m$ and variance $v$", "E[X^2] = m^2 + v", "E[X^2] = m^2 + 2v"),
        ("be drawn from the normal distribution with mean $m$ and variance $v$", "Var(X) = v", "Var(X) = 2v"),
        ("have the Poisson distribution with parameter $r$", "Var(X) = r", "Var(X) = r^2"),
        ("be a random variable following a Poisson distribution with rate $r$", "E[X] = r", "E[X] = 2r"),
        ("follow a binomial distribution with parameters $n$ and $p$", "E[X] = np", "E[X] = np(1-p)"),
        ("have a uniform distribution on the interval $[0, 2]$", "E[X] = 1", "E[X] = 1/2"),
    ],
)
def test_the_law_is_read(last, law, true, false):
    assert last(f"Let $X$ {law}. Then $${true}.$$").verdict == "proved"
    assert last(f"Let $X$ {law}. Then $${false}.$$").verdict == "wrong"


@pytest.mark.parametrize("mean", ["a/b", "ab"])
def test_a_bare_parameter_may_be_a_rate_or_a_scale(last, mean):
    text = f"Suppose $X$ has a gamma distribution with parameters $a$ and $b$. Then $E[X] = {mean}$."
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(
    "subject",
    [
        "$X$ approximately follows",
        "$X$ does not follow",
        "the logarithm of $X$ follows",
        "$X$ is the maximum of two random variables following",
    ],
)
def test_a_law_of_something_else_is_not_assumed(last, subject):
    assert last(f"Suppose {subject} a Poisson distribution with mean $m$. Then $E[X] = m$.").verdict == "unchecked"
