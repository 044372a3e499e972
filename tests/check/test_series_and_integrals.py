"""Steps that compare series, cut an interval or integrate a tail: each is proved, and its false twin is not."""

import pytest

TAIL = r"Let $X$ be a random variable with $P(|X| > t) \le 2 e^{-c t%s}$ for all $t > 0$, where $c>0$. "
DENSITY = r"Let $v>0$. So $$\int_{-\infty}^\infty x^2 \frac{1}{\sqrt{2\pi v}} e^{-(x-m)^2/(2v)} dx = %s + m^2.$$"
ENTROPY = (
    r"Let $q(w) = \frac{1}{\sqrt{2\pi v}}\exp\left(-\frac{(w-m)^2}{2v}\right)$, where $v > 0$ and $m$ is real. "
    r"So $$-\int_{-\infty}^{\infty} q(w)\ln q(w)\,dw = \frac{1}{2}\ln(%s \pi e v).$$"
)
SHRINKING = (
    r"Let $(B_n)_{n \ge 1}$ be a sequence of events with $\mathbb{P}(B_n) \le \delta 2^{-n}$ for every $n$, "
    r"where $0 < \delta < 1$. So $$\mathbb{P}\left(\bigcup_{n=1}^{\infty} B_n\right) \le %s.$$"
)


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (
            r"Let $c > 0$. So $$\sum_{k=1}^\infty \frac{c^k}{k^2 + 1} %s \sum_{k=1}^\infty \frac{c^k}{k^2}.$$",
            r"\le",
            r"\ge",
        ),
        (r"Let $d > 0$. So $$\sum_{l=1}^\infty \frac{d}{l(l+1)} \le %s.$$", "d", "0.99 d"),
        (
            r"Let $A_1, A_2, \dots$ be events. So $$\Pr(\bigcup_{l=1}^\infty A_l) %s \sum_{l=1}^\infty \Pr(A_l).$$",
            r"\le",
            "=",
        ),
        (SHRINKING, r"\delta", r"\delta/2"),
        (r"So $$\int_0^1 f(x) dx = \int_0^{1/8} f(x) dx + \int_{%s}^1 f(x) dx.$$", "1/8", "1/4"),
        (
            r"Let $X$ be a random variable and $a > 0$. "
            r"So $$\int_0^\infty P(X \ge u) du \le %s + \int_a^\infty P(X \ge u) du.$$",
            "a",
            "a/2",
        ),
        (
            r"Let $c>0$. So $$\int_{-\infty}^\infty |v|^{3} e^{-c v^2} dv = %s\int_0^\infty v^{3} e^{-c v^2} dv.$$",
            "2",
            "4",
        ),
        (r"So $$-\int_0^a \frac1a \log\frac1a dx = %s \log a.$$", "", "-"),
        (r"Let $a \ge 1$. So $$\int_0^\infty P(e^X \ge u) du \le %s + \int_a^\infty P(e^X \ge u) du.$$", "a", "1"),
        (DENSITY, "v", "v^2"),
        (r"Let $b>0$. So $$\int_{-\infty}^\infty x^2 \frac{1}{2b} e^{-|x-m|/b} dx = %s b^2 + m^2.$$", "2", ""),
        (ENTROPY, "2", "4"),
        (
            r"Let $a, b > 0$. So $$\int_0^1 x^{a}(1-x)^{b-1} dx = \frac{%s}{a+b} \int_0^1 x^{a-1}(1-x)^{b-1} dx.$$",
            "a",
            "b",
        ),
        (TAIL % "" + r"So $$E|X| \le %s/c.$$", "2", "1"),
        (TAIL % "^2" + r"So $$E[X^2] \le %s/c.$$", "2", "1"),
        (r"Let $A$ and $B$ be %s events. So $$\Pr(A \cup B) = \Pr(A) + \Pr(B) - \Pr(A)\Pr(B).$$", "independent", ""),
        (
            r"Let $X, Y$ be %s random variables. So $$P(|X - Y| < t) \ge P(|X - m| < t/2) P(|Y - m| < t/2).$$",
            "independent",
            "",
        ),
        (
            r"Let $W$ be a random variable, $p > 0$ and $r > 0$. So $$P(|W| \ge r) \le \frac{E[|W|^p]}{r^{%s}}.$$",
            "p",
            "2p",
        ),
        (
            r"Let $X_1, \dots, X_n$ be $\sigma^2$-sub-Gaussian with mean zero. "
            r"So $$E[\max_{i=1,\dots,n} X_i] \le \sigma\sqrt{%s \log n}.$$",
            "2",
            "0.1",
        ),
        (r"Let $p$ and $q$ be mass functions. So $$KL(p \| q) %s 0.$$", r"\ge", r"\le"),
        (r"Let $x > 0$. So $$\sqrt{x} \, x^{1/3} = x^{%s}.$$", "5/6", "1/6"),
    ],
)
def test_a_step_is_proved_and_its_false_twin_is_not(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict != "proved"


def test_a_series_with_terms_of_both_signs_is_not_bounded_by_its_partial_sums(last):
    assert last(r"So $$\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k} \ge 1.$$").verdict != "proved"


def test_a_density_of_unit_mass_on_the_line_has_no_unwritten_support(last):
    assert last(ENTROPY % "").verdict == "wrong"
    half_normal = r"Let $q(x) = \sqrt{2/\pi} e^{-x^2/2}$. So $$\int_{-\infty}^\infty x q(x) dx = \sqrt{2/\pi}.$$"
    assert last(half_normal).verdict == "unchecked"
