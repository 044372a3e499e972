"""Routine steps with series, extrema and named properties: each is proved, and its slip is wrong."""

import pytest


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"For real $x$, $$\sum_{k=2}^\infty \frac{x^k}{k!} = e^x - 1 %s x.$$", "-", "+"),
        (r"For real $s$, $$\sum_{j=0}^\infty \frac{s^{2j}}{2^j j!} = e^{s^2/%s}.$$", "2", "4"),
        (r"Let $0<p<1$, $|z| \le 1$. So $$\sum_{n=1}^\infty (1-p)^{n-1} p z^n = \frac{p z}{1 %s (1-p) z}.$$", "-", "+"),
        (r"Let $N \ge 2$ be an integer. So $$\prod_{j=2}^N (1 - 1/j) = \frac{%s}{N}.$$", "1", "2"),
        (r"Let $k$ be a nonnegative integer. So $$\int_0^\infty u^k e^{-u} du = %s!.$$", "k", "(k+1)"),
        (r"Let $n$ be a natural number. So $$\binom{n+1}{2} = \frac{n^2 %s n}{2}.$$", "+", "-"),
        (r"Let $a_1, \dots, a_T$ be real. So $$\max_{1\le i\le T} a_i %s \frac1T\sum_{i=1}^T a_i.$$", r"\ge", r"\le"),
        (
            r"Let $A_{ij}$ be real. So $$\max_{1\le i\le m} \min_{1\le j\le n} A_{ij} %s "
            r"\min_{1\le j\le n} \max_{1\le i\le m} A_{ij}.$$",
            r"\le",
            r"\ge",
        ),
        (r"Let $x \in \mathbb{R}^d$. Then $$\|x\|_1 \le %s \|x\|_2.$$", r"\sqrt{d}", ""),
        (r"Let $\epsilon \sim \mathrm{Unif}\{\pm 1\}$. Then $$E[(t + \epsilon)^2] = t^2 + %s.$$", "1", "2"),
        (
            r"Let $P\in\mathbb{R}^{n\times n}$ be an orthogonal projector and $y\in\mathbb{R}^n$. "
            r"Then $$\|y-Py\|^2 = \|y\|^2 %s \|Py\|^2.$$",
            "-",
            "+",
        ),
        (
            r"Let $r, z \in \mathbb{R}^n$. Let $r$ be orthogonal to $z$. So $$\|r-z\|^2 = \|r\|^2 %s \|z\|^2.$$",
            "+",
            "-",
        ),
        (r"Let $p, q$ be conjugate exponents. So $$(p - 1)(q - 1) + p q = p + q %s 1.$$", "+", "-"),
        (
            r"Let $h_1,\dots,h_T$ be positive and non-increasing. So $$\sum_{t=1}^T\frac1{h_t} \le \frac{T}{h_%s}.$$",
            "T",
            "1",
        ),
    ],
)
def test_a_step_is_proved_and_its_slip_is_wrong(last, text, true, false):
    assert (last(text % true).verdict, last(text % false).verdict) == ("proved", "wrong")


def test_the_mean_of_a_maximum_is_at_most_that_of_the_sum(last):
    step = last(
        r"Let $Z_1, \dots, Z_m$ be nonnegative random variables. "
        r"So $$E \max_{1 \le i \le m} Z_i \le E \sum_{i=1}^m Z_i.$$"
    )
    assert step.verdict == "proved"


def test_a_link_of_equivalences_follows_from_the_one_before(last):
    text = r"Suppose $a > b$. Note that $$J(u) \le J(v) \iff a + 1 \le b + 1 \iff 2a \le 2b.$$"
    assert last(text).verdict != "wrong"
