"""Steps that a course takes without comment: on moments, double sums, total variation and binomial coefficients."""

import pytest

PAIR = "Let $X$, $Y$ be random variables. Then "
ROW = r"Let $X_1, \dots, X_n$ be random variables. Then "
LAWS = r"Let $p$, $q$ be distributions on $\{1, \dots, n\}$. Then "


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (PAIR + r"$$|Cov(X, Y)| \le @\sqrt{Var(X) Var(Y)}.$$", "", r"\frac12"),
        (PAIR + r"$$Cov(X, Y)^2 @ Var(X) Var(Y).$$", r"\le", r"\ge"),
        (ROW + r"$$Var(\sum_{i=1}^n X_i) = @\sum_{i=1}^n \sum_{j=1}^n Cov(X_i, X_j).$$", "", "2"),
        (r"Let $X$ be a random variable with $E[X^2] \le 4$. Then $$E|X| \le @.$$", "2", "1"),
        (
            r"Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$, where $\sigma > 0$. Then"
            r" $$E\left|\frac1n \sum_{i=1}^n X_i - \mu\right| \le \frac{\sigma}{@}.$$",
            r"\sqrt{n}",
            "n",
        ),
        (r"Then $$\sum_{i=1}^n \sum_{j=1}^i a_{ij} = \sum_{j=1}^n \sum_{i=@}^n a_{ij}.$$", "j", "j+1"),
        (r"Then $$\sum_{i=1}^{n-1} \sum_{j=i+1}^n a_{ij} = \sum_{j=2}^n \sum_{i=1}^{@} a_{ij}.$$", "j-1", "j"),
        (LAWS + r"$$\sum_{i=1}^n |p_i - q_i| = @\sum_{i=1}^n (p_i - q_i)_+.$$", "2", ""),
        (LAWS + r"$$\sum_{i=1}^n \min(p_i, q_i) = 1 - @\sum_{i=1}^n |p_i - q_i|.$$", r"\frac12", ""),
        (r"Let $1 \le i \le m$. Then $$\binom{m-1}{i} + \binom{@}{i-1} = \binom{m}{i}.$$", "m-1", "m"),
        (
            r"Let $1 \le d \le m$. Then"
            r" $$\sum_{i=0}^d \binom{m-1}{i} + \sum_{i=0}^{@} \binom{m-1}{i} = \sum_{i=0}^d \binom{m}{i}.$$",
            "d-1",
            "d",
        ),
        (r"Let $m \ge 1$. Then $$\sum_{i=0}^{@} \binom{m}{i} = \sum_{i=0}^d \binom{m}{i-1}.$$", "d-1", "d"),
    ],
)
def test_a_step_is_proved_and_its_slip_is_found(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


def test_a_density_that_is_written_is_taken_to_exist(last):
    step = last(
        r"Let $P$, $Q$ be distributions and let $f$ be bounded. Then"
        r" $$E_{h \sim Q}[f(h)] = E_{h \sim P}\left[\frac{dQ}{dP}(h) f(h)\right].$$"
    )
    assert step.verdict == "proved" and "Q ≪ P" in [one.statement for one in step.assumptions]
