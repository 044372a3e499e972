"""Steps that notes make in passing: integrals in numbers, maxima, taking logarithms, densities and Markov chains."""

import pytest

DENSITY = r"Let $X$ be a random variable with density $f$. Then "
CHAIN = r"Then the mutual information has $I(X;Z) \le I(X;Y)$."
SOLVING = r"Let $n \ge 1$ and $\epsilon, \delta \in (0,1)$. Suppose $2e^{-2n\epsilon^2} "
UNIT = r"Let $U_1, \dots, U_n$ be independent with $U_i \in [0, 1]$, and let $t > 0$. Then "
NEAR = r"$$\Pr[|\frac1n \sum_{i=1}^n (U_i - E[U_i])| \le t] \ge 1 - 2 e^{-%d n t^2}.$$"
PROVED = [
    r"So $$\sum_{k=0}^m u_k v_{m-k} = \sum_{j=0}^m u_{m-j} v_j.$$",
    r"So $$\sum_{a=1}^{m-1} \sum_{b=a+1}^m \frac{1}{b-a} = \sum_{a=1}^{m-1} \sum_{k=1}^{m-a} \frac1k.$$",
    r"So $$\sum_{k=1}^n k q^{k-1} = \sum_{j=0}^{n-1} (j+1) q^j.$$",
    r"So $$\sum_{k=0}^{n-1} (a b)^k = \frac{1 - (a b)^n}{1 - a b}.$$",
    r"So $$\sum_{k=a}^b c = (b - a + 1) c.$$",
    r"Suppose $u_1 \ne 0$. If $\sum_{k=1}^n u_k v_k = 0$, then $v_1 = -\sum_{k=2}^n u_k v_k / u_1$.",
    UNIT + NEAR % 2,
    UNIT + r"$$E[\prod_{i=1}^n e^{t (U_i - E[U_i])}] = \prod_{i=1}^n E[e^{t (U_i - E[U_i])}].$$",
    r"Let $c > 0$. Then $$\Pr[|Z - E[Z]| < c] \ge 1 - Var(Z)/c^2.$$",
    r"So $$\Pr[G \cap B] + \Pr[G \cap \bar{B}] = \Pr[B] \Pr[G | B] + \Pr[\bar{B}] \Pr[G | \bar{B}].$$",
    r"So $$\Pr[\bigcup_{i=1}^k \bar{B}_i] = 1 - \Pr[\bigcap_{i=1}^k B_i].$$",
    r"So $$\llbracket u = 0 \rrbracket = 1 - \llbracket u \ne 0 \rrbracket.$$",
    r"So $$E[(U - V)^2] = E U^2 + E V^2 - 2 E[U V].$$",
    r"So $$E_\pi[R + \gamma G | S = s] = E_\pi[R | S = s] + \gamma E_\pi[G | S = s].$$",
    r"So $$\int_0^1 x^2 e^x dx = e - 2.$$",
    r"So $$\int_1^\infty v e^{-v} dv = 2/e.$$",
    r"Let $c > 0$. Then $$\int_a^\infty e^{-cv} dv = \frac{e^{-ca}}{c}.$$",
    r"So $$\log \sum_{i=1}^n e^{x_i} \le \max_i x_i + \log n.$$",
    r"Let $X_1, \dots, X_n$ be random variables and $s > 0$. "
    r"Then $$E[\max_i X_i] \le \frac1s \log \sum_{i=1}^n E[e^{s X_i}].$$",
    r"Let $X$ be a random variable and $X'$ an independent copy. Then $$E[|X - E[X']|] \le E[|X - X'|].$$",
    r"Let $m \ge 1$ and $0 < u \le 1$. Then $$\sum_{h \in B} (1 - u)^m \le \sum_{h \in B} \exp(-um).$$",
    r"Let $H$ be a finite class and $B \subseteq H$. Then $$|B| e^{-m} \le |H| e^{-m}.$$",
    r"So $$\log \prod_{i=1}^n p(x_i|\theta) = \sum_{i=1}^n \log p(x_i|\theta).$$",
    SOLVING + r"\le \delta$. Then $$n \ge \frac{\ln(2/\delta)}{2\epsilon^2}.$$",
    r"Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$. "
    r"Then $$P(|\frac1n \sum_{i=1}^n X_i - \mu| > \epsilon) \le \frac{\sigma^2}{n\epsilon^2}.$$",
    DENSITY + r"$$E[X^2] = \int_{-\infty}^\infty x^2 f(x) dx.$$",
    r"Let $X$ be a Poisson($r$) random variable. Then $E[X] = r$.",
    r"Let $X$ be Beta($a, b$). Then $E[X] = a/(a + b)$.",
    r"Let $X$ be Normal($0, \sigma$). Then $E[X^2] = \sigma^2$.",
    r"Let $X \to Y \to Z$ form a Markov chain. " + CHAIN,
    r"Consider the Markov chain $X \to Y \to Z$. " + CHAIN,
]
WRONG = [
    r"So $$\sum_{k=1}^n k q^{k-1} = \sum_{j=0}^{n-1} (j-1) q^j.$$",
    r"Let $n \ge 1$ be an integer. Then $$\sum_{k=1}^{n-2} 1 = n - 2.$$",
    r"Suppose $u_1 \ne 0$. If $\sum_{k=1}^n u_k v_k = 0$, then $v_1 = \sum_{k=2}^n u_k v_k / u_1$.",
    UNIT + NEAR % 4,
    r"Let $0 < p < 1$. Then $$\prod_{i=1}^n (1 - p)^{x_i} p = p (1 - p)^{\sum_{i=1}^n x_i}.$$",
    r"So $$\int_1^\infty v e^{-v} dv = 1/e.$$",
    r"So $$\log \prod_{i=1}^n p(x_i|\theta) = -\sum_{i=1}^n \log p(x_i|\theta).$$",
    SOLVING + r"\le \delta$. Then $$n \le \frac{\ln(2/\delta)}{2\epsilon^2}.$$",
    DENSITY + r"$$E[X^2] = \int_{-\infty}^\infty x f(x)^2 dx.$$",
]
NOT_PROVED = [
    r"So $$E_\pi[R + \gamma G | S = s] = E_\mu[R | S = s] + \gamma E_\pi[G | S = s].$$",
    r"So $$E_\theta[\theta R | S = s] = \theta E_\theta[R | S = s].$$",
    r"Let $U$ be a discrete random variable with $U \sim \mathcal{U}(a, b)$. Then $Var(U) = (b - a)^2/12$.",
    r"So $$\int_{-1}^1 \frac1x dx = 0.$$",
    r"So $$\int_0^\infty e^v dv - \int_0^\infty e^v dv = 0.$$",
    r"Let $X, Y$ be random variables. Then $$E[|X - E[Y]|] \le E[|X - Y|].$$",
    r"Let $X, Y$ be independent random variables. Then $$E[-|X - E[Y]|] \le E[-|X - Y|].$$",
    r"So $$\sum_{i=1}^n \sum_{x_i} p(x_i) \log p(x_i) = \sum_{i=1}^n \sum_{z_i} p(z_i) \log p(z_i).$$",
    r"Suppose $X \to Y \to Z$ is not a Markov chain. " + CHAIN,
    r"Suppose $X \to Y \to Z$ is a Markov chain given $W$. " + CHAIN,
]


@pytest.mark.parametrize("text", PROVED)
def test_it_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", WRONG)
def test_a_slip_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize("text", NOT_PROVED)
def test_what_does_not_follow_is_not_proved(last, text):
    assert last(text).verdict != "proved"


def test_a_message_shows_bars_and_not_their_commands(last):
    assert "|H| is an absolute value" in last(r"So $$a \le |H| e^{-m}.$$").reason


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"I(X; (Y, Z)) = I(X; Y) + I(X; Z | Y)", r"I(X; (Y, Z)) = I(X; Y) - I(X; Z | Y) - H(X)"),
        (r"\sum_{k=1}^\infty \frac{2^{k-1}}{(k-1)!} = e^2", r"\sum_{k=1}^\infty \frac{2^{k-1}}{(k-1)!} = e^3"),
        (r"(\$5)(0.4) + (-\$2)(0.6) = \$0.80", r"(\$5)(0.4) + (-\$2)(0.6) = \$3.20"),
    ],
)
def test_tuples_shifted_factorials_and_dollars(last, true, false):
    assert last(f"So $${true}.$$").verdict in ("proved", "tested")
    assert last(f"So $${false}.$$").verdict == "wrong"


@pytest.mark.parametrize("comment", [" holds", " is true", " by Jensen's inequality", ", as one checks"])
def test_a_comment_does_not_make_a_claim_one_more_condition(last, comment):
    assert last(rf"For all $x > 0$, $x + 1/x \ge 3${comment}.").verdict == "wrong"
    assert last(rf"For all $x > 0$, $x + 1/x \ge 2${comment}.").verdict == "proved"


def test_the_label_of_an_item_is_its_case(judged):
    steps = judged("- $n=3$: $n^2 - n = 6$\n- $n=4$: $n^2 - n = 14$")
    assert [step.verdict for step in steps] == ["given", "proved", "given", "wrong"]


@pytest.mark.parametrize(
    ("context", "true", "false"),
    [
        (
            r"Let $X$ be a random variable with values in $[c, d]$, where $c < d$, and mean $m$. Then",
            "E[X - m] = 0",
            "E[X - 2m] = 0",
        ),
        (
            r"Let $X$ be a random variable. Assume $X$ is balanced, that is, $E[X] = 0$. Then",
            "Var(X) = E[X^2]",
            "Var(X) = 2 E[X^2]",
        ),
        (r"For $u > 0$ the tangent rule yields", r"\log u \le u - 1", r"\log u \ge u - 1"),
        (r"Let $n$ be a positive integer. This proves", r"\sum_{k=1}^n k = n(n+1)/2", r"\sum_{k=1}^n k = n(n+2)/2"),
        (
            r"Let $p$ and $q$ be strictly positive probability mass functions on a finite set. Then",
            r"\sum_x p(x) \log \frac{q(x)}{p(x)} \le 0",
            r"\sum_x p(x) \log \frac{q(x)}{p(x)} \ge 0",
        ),
    ],
)
def test_asides_and_glosses_leave_the_hypotheses_whole(last, context, true, false):
    assert last(f"{context} $${true}.$$").verdict == "proved"
    assert last(f"{context} $${false}.$$").verdict == "wrong"
