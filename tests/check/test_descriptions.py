"""Words around a symbol that name it, describe it in passing, or say what is not assumed of it."""

from pathlib import Path

import pytest

LINES = Path(__file__).with_name("false_assumptions.txt").read_text("utf-8").splitlines()
BETA = r"Let $r \sim \mathrm{Beta}(a, b)$ and $X_i \sim \mathrm{Bernoulli}(r)$. "


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"The weight $w$ is normal with mean $0$ and variance $v$. So $$E[w^4] = %s v^2.$$", "3", "2"),
        (r"The load $N$, which is Poisson with mean $r$, varies. So $$E[N^2] = r %s r^2.$$", "+", "-"),
        (
            r"Let $T$ be a random variable whose mean is $m$ and whose variance is $v$. Then $$E[T^2] = v %s m^2.$$",
            "+",
            "-",
        ),
        (r"Let $s$ be $1$ or $-1$ with equal probability. Then $$E[(s + 2)^2] = %s.$$", "5", "4"),
        (
            r"Let $A$ be a square matrix, not necessarily symmetric. Then $$\nabla_x (x^\top A x) = %s x.$$",
            r"(A + A^\top)",
            "2A",
        ),
        (
            r"Let $P, Q$ be square matrices. We do not assume that they commute. So $$(P + Q)^2 = P^2 + %s + Q^2$$",
            "PQ + QP",
            "2PQ",
        ),
        (r"The sigmoid obeys $$\sigma'(a) = \sigma(a) (1 %s \sigma(a)).$$", "-", "+"),
        (BETA + r"Then $$\prod_{i=1}^n r^{1 - X_i} = r^{%s - \sum_{i=1}^n X_i}.$$", "n", "1"),
        (
            r"Let $m$ and $s$ be the mean and standard deviation of $X$, respectively. So $$E[X^2] = s^2 %s m^2$$",
            "+",
            "-",
        ),
        (r"So $$t^\top A x = (%s t)^\top x.$$", r"A^\top", "A"),
        (r"The stability condition is $$(x + 1)^2 - 1 = x^2 + %s x < 1.$$", "2", "3"),
    ],
)
def test_the_step_is_decided(judged, text, true, false):
    assert {step.verdict for step in judged(text % true) if step.relation == "=" and step.display} <= {
        "proved",
        "tested",
    }
    assert "wrong" in [step.verdict for step in judged(text % false)]


@pytest.mark.parametrize(
    "text",
    [
        r"Here $A^T$ is the $T$-th power of the matrix $A$. Then $$(A^T)^T = A.$$",
        r"The negative part keeps its sign: $[x]^- = \min(x, 0)$. Then $$x = [x]^+ - [x]^-.$$",
        r"We write $(u)^-$ for the negative part of $u$. Then $$|u| = (u)^+ + (u)^-.$$",
        r"Then $$VC-dim(H) - VC-dim(G) = -dim(H) - dim(G).$$",
        r"Consider a graph with $e$ edges. Then $$\ln e = 1.$$",
        r"Let $a$ and $b$ be operators, which need not commute. Then $$ab = ba.$$",
        r"Let $z$ be an input, not necessarily real. Then $$|z|^2 = z^2.$$",
        r"Take the sigmoid or tanh. In both cases, $$\sigma'(z) = \sigma(z)(1 - \sigma(z)).$$",
        r"We replace the sigmoid by the ReLU. Then $$\sigma(-x) = 1 - \sigma(x).$$",
        r"Let $A$ be the transition operator. Then $$\frac{d}{dt} (A + tB)^2 = 2 B (A + tB).$$",
        r"The clipped noise $u$ is Gaussian with mean $0$ and variance $1$. Then $$E[u^4] = 3.$$",
    ],
)
def test_words_that_override_a_custom_stop_a_proof(last, text):
    assert last(text).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $d > 0$ be the depth. Then $$\frac{d x^2}{d x} = 2x.$$",
        r"The negative part is $(x)^- = \max(-x, 0)$. Then $$x = (x)^+ - (x)^-.$$",
        r"Let $F$ and $G$ be events. Then $$P(F \cup G) = P(F) + P(G) - P(F \cap G).$$",
        r"Let $b_v = \max_i b_i$. Then $$b_u - b_v \le 0.$$",
        r"Let $S$ be a pupil's mark. Then $$Var(2S) = 4 Var(S).$$",
    ],
)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


def test_a_derivative_of_what_is_only_described_is_no_typo(last):
    text = r"Let $s(z) = e^z$. Then $$s'(z) s(z) \frac{d}{db} z = s'(z) s(z) \frac{d}{db} (wx + b).$$"
    assert last(text).verdict == "unchecked"


def test_a_contradiction_does_not_silence_an_identity(last):
    text = r"Let $x > 0$ and $x^2 < 0$. Then $$(x + 1)^2 = x^2 + %s x + 1.$$"
    assert (last(text % "2").verdict, last(text % "2").assumptions[1:]) == ("proved", ())
    assert last(text % "3").verdict == "unchecked"


@pytest.mark.parametrize(
    "text",
    [
        r"Common activations are the sigmoid and tanh. For tanh, the derivative is $$\sigma'(z) = 1 - \sigma(z)^2.$$",
        r"The complex noise $Z$ is Gaussian with mean $0$ and variance $1$. Then $$E[Z^2] = 0.$$",
        r"Let $p, q$ be real. The equilibrium condition is $$2p + q = p + 3q = 1.$$",
        r"Let $X$ and $Y$ be random. They need not be independent, only uncorrelated. Then $$E[XY] = E[X]E[Y].$$",
        r"Let $A$ be a matrix. It need not be diagonal, just symmetric. Then $$x^\top A y = y^\top A x.$$",
        r"The residual is orthogonal to the fit. Hence $$(r + f)^\top (r + f) = r^\top r + f^\top f.$$",
        r"The covariance is denoted by $A$. Then $$\nabla_x (x^\top A y + y^\top A x) = 2 A y.$$",
        r"Let $\mu \sim N(0,1)$ and $X \sim N(\mu, 1)$. By symmetry, in distribution, $$X - \mu = \mu - X.$$",
        r"Let $c$ and $d$ be positive reals. The smaller of $c$ and $d$ is below $1$. Then $$\min(c, d) \le 1$$",
        r"Let $w$ be a real weight. After clipping, the positive part of $w$ is at most $3$. Then $$w \le 3$$",
    ],
)
def test_words_that_may_make_it_true_stop_an_alarm(judged, text):
    assert "wrong" not in [step.verdict for step in judged(text)]


@pytest.mark.parametrize("text", [line for line in LINES if line and not line.startswith("#")])
def test_no_more_is_assumed_than_the_words_say(last, text):
    assert last(text).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ have mean $m$ and variance $v$, and lie in $[0, 1]$. Then $$E[X^2] \le m$$",
        r"Let $x$ and $y$ be in $[0, 1]$. Then $$xy \le 1$$",
        r"Let $x_1, \dots, x_n$ be real. Assume that each $x_i$ is positive. Then $$\sum_{i=1}^n x_i \ge 0$$",
        r"Let $X$ and $Y$ be random variables. Assume the variables are nonnegative. Then $$E[X + Y] \ge 0$$",
        r"Let $A$ be a positive definite (PD) matrix. Then $$\det(A) > 0$$",
        r"One can show that $f(x)^2 \le 3 g(y)$. Hence $$f(x)^2 \le 3 g(y) + 1$$",
        r"Let $x$ and $y$ be real. Here $x$ is nonnegative, but $y$ need not be. Then $$|xy| = x|y|$$",
    ],
)
def test_plainer_words_are_still_assumed(last, text):
    assert last(text).verdict == "proved"


def test_j_in_an_exponent_may_be_imaginary(last):
    step = last(r"So $$e^{j t} + e^{-j t} = 2 \cos t$$")
    assert (step.code, "j is a real number" in step.reason) == ("unknown-notation", True)


def test_a_point_that_does_not_meet_the_other_side_refutes_no_converse(last):
    assert last(r"Let $x > 0$. Then $$x > 2 \text{ and } x^x = 5 \iff x^x = 5.$$").verdict == "unchecked"


def test_earlier_steps_that_clash_are_tried_once(last):
    assert last(r"We have $u > v + 1$. Also $v > u + 1$. So $$u + v \le 3 u.$$").code != "limit"


def test_a_random_variable_keeps_the_whole_values_that_its_description_gives_it(last):
    text = r"Let $X$ be a nonnegative %s random variable. Then $$E[X] = \sum_{k=1}^\infty P(X \ge k).$$"
    assert [last(text % words).verdict for words in ("integer-valued", "")] == ["tested", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $n$ be an even positive integer. Then $$\lfloor n/2 \rfloor = n/2.$$",
        r"Let $X$ be a positive constant random variable. Then $$E[1/X] = 1/E[X].$$",
    ],
)
def test_a_word_of_a_description_that_gives_no_fact_is_an_obstacle(last, text):
    assert last(text).code == "unread-hypothesis"
