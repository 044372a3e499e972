"""Formulas as a review section states them. Each line holds a true step and its slip, as «true¦false»."""

import re

import pytest

PROVED = [
    r"Let $F$ be the cdf of a random variable $X$, and $a < b$. Then $$P(a < X \le b) = «F(b) - F(a)¦F(a) - "
    r"F(b)».$$",
    r"For an event $A$ of positive probability, $$E[X \mid A] = «\frac{E[X \mathbf{1}_A]}{P(A)}¦E[X \mathbf{1}_A] "
    r"P(A)».$$",
    r"Let $X \sim \text{Gamma}(a, b)$ with shape $a$ and «rate¦scale» $b$. Then $$E(X) = \frac{a}{b}.$$",
    r"Let $X \sim \text{Exp}(\lambda)$ with «mean¦rate» $\lambda$. Then $$E[X^2] = 2\lambda^2.$$",
    r"Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2$ and sample mean $M$. Then $$E[\sum_{i=1}^n (X_i - "
    r"M)^2] = «(n - 1)¦n»\sigma^2.$$",
    r"Let $X_1, \dots, X_n$ be i.i.d. in $[0, 1]$ with mean $\mu$, and $t > 0$. Then $$P(\bar X_n - \mu \ge t) \le"
    r" \exp(-2«n¦n^2»t^2).$$",
    r"With $\sigma$ the logistic function, $$\frac{d}{dz}\log\sigma(z) = «1 - \sigma(z)¦\sigma(z) - 1».$$",
    r"For $\Delta x \ne 0$, $$\frac{(x + \Delta x)^2 - x^2}{\Delta x} = 2x + «¦2»\Delta x.$$",
    r"Let $X$ be a random variable, and let $M$ be the mgf of $X$. Then $M(0) = «1¦0»$.",
    r"For $1 \le d \le m$, $$\sum_{i=0}^d \binom{m}{i} \le \left(\frac{«e¦»m}{d}\right)^d.$$",
    r"For $1 \le k \le n$, $$\binom{n}{k} \le \left(\frac{«e¦»n}{k}\right)^k.$$",
    r"Let $X_1, \dots, X_n$ be i.i.d. Then $$P(\min_{1 \le i \le n} X_i > t) = P(X_1 > t)^{«n¦2n»}.$$",
    r"We have $$(1 - p)^k - (1 - p)^{k+1} = «p¦(1 - p)»(1 - p)^k.$$",
    r"For $X \sim \text{Poisson}(r)$ the second moment is $$E[X^2] = r^2 «+¦-» r.$$",
    r"Let $A$ and $B$ be events. Then $$P(A|B) = \frac{P(B|A)P(A)}{P(B|A)P(A)+P(B|\bar A)P(«\bar A¦A»)}.$$",
]
TESTED = [
    r"Let $B_1, \dots, B_n$ partition the sample space. For any event $A$, $$P(A) = «¦2»\sum_{i=1}^n P(A \cap "
    r"B_i).$$",
    r"Averaging cannot increase variance: $$\mathbb{V}(\mathbb{E}[Y | X]) «\le¦\ge» \mathbb{V}(Y).$$",
    r"If $T \sim \mathrm{Exp}(\lambda)$ with rate $\lambda$, then for $t \ge 0$ $$P(T > t) = «¦1 - »e^{-\lambda "
    r"t}.$$",
    r"For a nonnegative integer $n$, $$(a + b)^n = \sum_k \binom{n}{k} a^k b^{«n-k¦k»}.$$",
    r"For a nonnegative random variable $X$ with $0 < E[X^2] < \infty$, $$P(X > 0) «\ge¦\le» "
    r"\frac{(EX)^2}{E[X^2]}.$$",
    r"Let $X \sim N(a, s^2)$ and $Y \sim N(b, t^2)$ be independent. Then $$X - Y \sim N(a «-¦+» b, s^2 + t^2).$$",
    r"Let $\Phi$ be the standard normal cdf. Then $$\Phi(-z) = 1 «-¦+» \Phi(z).$$",
]
CLAIMS = [
    r"Means add, whether or not $X$ and $Y$ are independent: $$E[X + Y] = E[X] + E[Y].$$",
    r"For $X \sim \text{Bernoulli}(p)$, the MGF is $$E[e^{sX}] = 1 - p + p e^s.$$",
    r"Put $H = X(X'X)^{-1}X'$. Then $$(I - H)^2 = I - H.$$",
    r"Let $h$ minimise the risk $R$ over $\mathcal{H}$, and let $g \in \mathcal{H}$. Then $$R(h) \le R(g).$$",
]


@pytest.mark.parametrize(
    ("text", "verdict"), [*((text, "proved") for text in PROVED), *((text, "tested") for text in TESTED)]
)
def test_the_formula_holds_and_its_slip_is_wrong(last, text, verdict):
    twins = (re.sub("«(.*?)¦(.*?)»", part, text) for part in (r"\1", r"\2"))
    assert [last(twin).verdict for twin in twins] == [verdict, "wrong"]


@pytest.mark.parametrize("text", CLAIMS)
def test_it_is_a_claim_that_holds(last, text):
    assert last(text).verdict in ("proved", "tested")


def test_a_mean_that_was_tried_for_one_term_only_is_not_tested(last):
    text = r"Let $U_1, \dots, U_n$ be i.i.d. uniform on $(0, 1)$. Then $$E[\max_i U_i] = \frac{1}{n + 1}.$$"
    assert last(text).verdict not in ("proved", "tested")


def test_an_exponent_is_taken_for_whole_only_in_silence_and_that_is_listed(last):
    step = last(r"We have $$(ab)^n = a^n b^n.$$")
    assert step.verdict == "proved" and "n is a natural number" in [one.statement for one in step.assumptions]
    listed = {one.statement for one in last(r"For real $n$ we have $$(ab)^n = a^n b^n.$$").assumptions}
    assert {"a > 0", "b > 0"} <= listed and "n is a natural number" not in listed
    assert last(r"For real $n$ and $a, b < 0$ we have $$(ab)^n = a^n b^n.$$").verdict != "proved"
