"""Kinds of correct text that have a counterexample as read, each beside a mistake that looks like it."""

import pytest

TRUE = {
    "a growth function without its class": (
        r"The growth function is $$\Gamma_{\mathcal{F}}(n) = n + 1.$$ So $\Gamma(1) = 2$ and $\Gamma(2) = 3$."
    ),
    "items that open with their case": (
        "Here $j \\in \\{0, 1, 2\\}$ counts the cuts.\n- $j=0$: $\\binom{m}{0} = 1$\n- $j=1$: $m$\n- $j=2$: $m^2$"
    ),
    "signs as cases": (
        r"So $$g'(t) = 1/t - c \begin{cases} > 0 \quad \text{if } t < 1/c \\ = 0 \quad \text{if } t = 1/c \\ "
        r"< 0 \quad \text{if } t > 1/c \end{cases}$$"
    ),
    "a recurrence rearranged after its boundary values": (
        r"So $$u_k = \frac13 u_{k-1} + \frac23 u_{k+1}, \quad -c+1 \le k \le d-1$$ with the ends defined as "
        r"$$u_{-c} = 0 \text{ and } u_d = 1$$ Rearrange it to see that $$u_k - u_{k-1} = 2 (u_{k+1} - u_k)$$"
    ),
    "a density that the step writes out": (
        r"Let $Y$ have density $f$. Let $h$ be a real valued function on the real line. Then define "
        r"$$E(h(Y)) = \int_{-\infty}^\infty h(y) f(y) dy.$$ So $E(\sqrt{Y}) = \int_0^\infty y^{5/2} e^{-y} / 2 \, dy$."
    ),
    "words that make a bound tight": (
        r"If $Y$ is a random variable whose largest value is $c$, then $1 - P(Y < c) = P(Y \ge c) = P(Y = c)$."
    ),
    "a small number of the sentence before": (
        r"For $\beta \le 10^{-4}$ the error is small. We have $$\beta (1 - \beta)^2 \ge 0.9998 \beta.$$"
    ),
    "a root of a square beside a density": (
        r"Let $Y \sim N(0, 1)$. So $$\frac{Y}{R / \sigma} = Y / \sqrt{R^2 / \sigma^2}.$$"
    ),
    "an equation solved with hidden digits": r"Suppose $\frac{c - 70}{\sqrt{53}} = 1.282$. Then $c = 79.34$.",
    "a product with a first factor split off": (
        r"So $$(1 - 1/m) \prod_{k=1}^{m-3} (1 - \frac{1}{m-k}) = \prod_{k=1}^{m-2} (1 - \frac{1}{m-k+1}).$$"
    ),
    "a uniform law on integers": (
        r"Let $U$ be a discrete random variable with $U \sim U(a, b)$. So $H(U) = \ln(b-a+1)$."
    ),
    "the base of a power": r"Let $N \sim \mathrm{Poisson}(r)$. If $u < r$, then $P(N \le u) \le e^{-r} (e r)^u / u^u$.",
    "a unit converted": r"So one nat is $1/\log 2 \approx 1.44$ bit.",
    "a flat prior": (
        r"Suppose $p(w) = 1$. Then $$\frac{p(x|w) p(w)}{\int p(x|w) p(w) dw} = \frac{p(x|w)}{\int p(x|w) dw}.$$"
    ),
    "a side with variables of its own": (
        r"Let $X_1$ and $X_2$ be tame random variables, and let $X \sim \mathrm{Bern}(q)$. Then "
        r"$$P(X = 1) + q^2 = P(X_1 = 1) P(X_2 = 1) + q^2 + 0 = q + q^2.$$"
    ),
    "a conventional name on one side": (
        r"Let $U, V$ be random variables with spread $s_U$. Then $$\frac{Cov(U, V)}{s_U} = "
        r"\frac{Cov(U, V)}{\sqrt{Var(U)}} = Cov(U / s_U, V).$$"
    ),
    "only an upper bound": r"For $h \le 0.001$ we get $$3h + 5h^2 \le 0.01.$$",
    "a function with only a range": r"We know that $g(t) > 0$ for $t > 0$. Hence $$g(t) \ge 0.2 t^2 > 0.$$",
    "a size": r"Let $A$ be a finite set, that of the last picture. So $|A| = 5$.",
    "a value at a named point": r"Let $g(u_0) = v_0$. Then $$g(1/a) = 1/g(a).$$",
    "a group": r"Let $H$ be a group with identity $e$. Then $e \cdot e = e$.",
    "cycles": r"We find $(1\;2)(2\;3) = (1\;2\;3)$.",
    "a sign inside an unknown command": r"We have $$\flag{K = 3} \flag{K = 4} = 0.$$",
    "a definition after commas": (
        r"Let $g$ be a convex function. We say that $g$ is curved if, for all $x \ne y$, we have "
        r"$$g(x/2 + y/2) < g(x)/2 + g(y)/2.$$"
    ),
    "a value that gave way to a random variable": r"Let $T = 5$. Now it varies. Then $$E[T^2] = 4/2 + 64/2 = 34.$$",
    "a new instance": r"Let $k = 3$ and $m = 6$. Now let $k = 4$. Doubling gives $$m = 8.$$",
    "the same unknown law": r"Let $U, V$ be i.i.d. random variables. Then $E[4U] = 4E[U] = 4 \cdot 2.5$.",
    "a normal table": r"So $\Phi(0.5) - \Phi(-0.5) = 0.3830$.",
    "percent on one side": r"So $\frac{2}{3} \times 100 \approx 66.7\%$.",
    "degrees": r"So $\cos 60 = 1/2$.",
    "a unit on one side": r"So $24 \cdot 60 = 1 \text{ day}$.",
    "a figure cut off": r"So $5/9 \approx 0.555$.",
    "a rough fraction": r"So $0.368 \approx 1/3$.",
    "points between thousands": r"So $2.000.000 = 2 \cdot 10^6$.",
    "a ranking of labels": r"The grades go $1 > 2 > 3$.",
    "rows of an array": (
        r"Let $s > 1$. Then $$\begin{array}{rcl} 3s & - & s = 2s > 1 \\ -s & - & s = -2s \end{array}$$"
    ),
    "a system of equations": (
        r"Let $q$ be a probability vector. Then we have the following equations: $$0.7 q_1 + 0.4 q_2 = q_1$$"
    ),
    "cases joined by or": r"If $u = 1$ or $u = 4$, then $u - 1 = 0$ or $u - 4 = 0$, and so $(u - 1)(u - 4) = 0$.",
    "a list before a sign": r"The terms are $1, 1 + 1/2 = 3/2$.",
    "a missing full stop": r"We get $$r = 0.2$$ b) Let $r \ge 1$. Then $$r^2 + 1 \ge 2.$$",
    "values not listed": r"Roll a die to get $Z_k$. Then $$E[Z_k] = \sum_{j=1}^6 j \Pr(Z_k = j) = 3.5.$$",
    "a density without its support": (
        r"Let $g(u) = 3u^2$ and $0 < c < 1$. Then $$\int_{-\infty}^c g(u) du = \int_0^c 3u^2 du = c^3.$$"
    ),
    "an observed value": r"Let $B \sim N(0, 1)$. We take a draw such that $C := 2B = 3$.",
    "a task before its equation": "Find the rate $r > 0$ of the break. Use both laws.\n\n$$e^r = 3 \\ln(1 + r) + 1$$",
    "numbers that anticommute": r"Take $u, v$ to be anticommuting. Then $$u v + 3u = -v u + 3u.$$",
    "a sign that does not matter": r"Our choice of the noise gives $$Var(U + 2V) = Var(U - 2V).$$",
    "a condition on an unknown function": (
        r"Let $U, V$ be any random variables with $\mathrm{dep}(U, V) = 0$. Then $$E[UV] = E[U] E[V].$$"
    ),
    "another value": r"So $r = 2$, and later we get $r = \sqrt{5}/2$.",
    "a list of cases": (
        "Let $v = u^2 - 1$. There are two cases:\n\n- $u = 0$. Then $v = -1$.\n- $w = 3$. Then $v = 8$.\n"
    ),
    "another scale of a law": r"Let $U \sim \mathrm{Lognormal}(k, s)$ with $k, s > 0$. Then $$E[U] = k e^{s^2/2}.$$",
    "hidden digits": r"First $0.7 \cdot 0.42 = 0.29$. Then $4 \cdot 0.29 = 1.18$.",
    "a long figure cut off": r"So $\sqrt{7} = 2.6457$.",
    "two names at once": r"One root is $u = v = -\sqrt{3}$. The other is $u = v = \sqrt{3}$.",
    "other data": r"Let $D = (4, 5, 6)$. Swapping gives $D = (5, 4, 6)$.",
    "a case that is only named": r"Let $k > 0$. The case $k = 1$ is easy. In general $2k + 1 > 2k$ and $k^2 < 2k^2$.",
    "a number transposed": r"Let $M$ be a matrix and $v$ a vector. Then $$v^T M v = (v^T M v)^T = v^T M^T v.$$",
    "equal means": r"Let $U, V$ be random variables with $E[U] = E[V] = 0$. Then $$Cov(U, V) = E[UV] - E[U] E[V].$$",
    "a strict property": r"Let $g$ be a strictly increasing function. Then $u < v \Rightarrow g(u) < g(v)$.",
    "the sign of a spread": (
        r"Let $U$ be a random variable with mean $m$ and variance $s^2$. "
        r"Then $$\Pr(|U - m| > 3s) \le 1/9.$$"
    ),
    "strictness restated": r"Let $g$ be a strictly increasing function: $u_1 < u_2 \Rightarrow g(u_1) < g(u_2)$.",
    "on a named event": r"Let $U \ge 0$ be a random variable and $0 < c < 1$. On $B$, we have $U < c E[U]$.",
    "a parameter chosen in silence": (
        r"Therefore $$p \le e^{u^2 v^2/2 - u w} \le e^{-w^2/(2 v^2)}.$$ The last step uses $u$ well."
    ),
    "an estimator of other data": r"Negating the data, $m = \frac{1}{k} \sum_{j=1}^k -y_j = -m$.",
    "a recurrence": r"$$\sum_{j=1}^m u_{t+1}(j) = \sum_{j=1}^m u_t(j) e^{-c g_t(j)}$$",
    "a condition beside it": r"Let $u, v$ be real. Then $$u^2 + u v + v = u + v, \quad u + v = 1.$$",
    "a continuous variable": r"Let $U$ be a continuous random variable and $c$ real. So $$P(U \le c) = P(U < c).$$",
    "a kind of variable": r"Let the random variable $U$ be the waiting time. Then $$\Pr(U > 3 E[U]) \le 1/3.$$",
    "a kind of matrix": r"Let $M$ be a rotation matrix and $v$ a vector. Then $$\|Mv\|^2 = \|v\|^2.$$",
    "a kind of function": r"Let $k$ be a kernel function and $u, v$ real. Then $$k(u, v) + k(v, u) = 2k(u, v).$$",
    "a kind of event": r"Let $A$ be the event of rain and $B$ the event of sun. So $$P(A \cup B) = P(A) + P(B).$$",
    "a kind in the title": "# Orthogonal matrices\n\nFor a matrix $M$ and a vector $v$, $$\\|Mv\\|^2 = \\|v\\|^2.$$",
    "any one of a family": r"Let $U_1, \dots, U_m$ be i.i.d. variables. Then $$E[\sum_{i=1}^m U_i] = m E[U].$$",
    "a part of a count": r"Let $m$ be the sample size and $k$ the number of errors. Then $$k/m \le 1.$$",
    "a verb after where": r"Let $m, k$ be positive integers, where $k$ divides $m$. So $$k \lfloor m/k \rfloor = m.$$",
    "what a property means": r"Let $g$ be a function and $u, v$ real. Additivity means $$g(u + v) = g(u) + g(v).$$",
    "an axiom": r"Let $A$ and $B$ be events. The last axiom gives $$P(A \cup B) = P(A) + P(B).$$",
    "convexity in a name": r"Let $g$ be a function and $U$ a random variable. By Jensen, $$g(E[U]) \le E[g(U)].$$",
    "the best parameter": r"Let $u, c > 0$. Optimising over $u$ gives $$u + c/u = 2\sqrt{c}.$$",
    "a stated mean, and independence left out": (
        r"Let $U_1, \dots, U_m$ be random variables. $E[U_i] = 0$. "
        r"Then $$Var(\sum_{k=1}^m U_k) = \sum_{k=1}^m E[U_k^2].$$"
    ),
    "a count rounded up": r"We need $\log(40)/0.02 = 185$ samples.",
}
PROVED = {
    "a bound under a quantifier": r"Let $t > 0$. For all $u < u + t < v$, we have $u < v$.",
    "an empty intersection": r"If $A \cap B = \emptyset$, then $P(A \cup B) = P(A) + P(B)$.",
    "phi for the empty set": r"If $A \cap B = \phi$, then $P(A \cup B) = P(A) + P(B)$.",
    "a whole union": r"Let $A, B$ be events with $A \cup B = \Omega$. Then $P(A \cup B) + P(A) = 1 + P(A)$.",
    "disjoint in words": r"For mutually exclusive events $A$ and $B$ we have $P(A \cup B) = P(A) + P(B)$.",
    "a bar for the complement": r"Let $A$ be an event. Then $P(A) + P(\bar{A}) = 1$.",
    "an event with a name": r"Let $A$ be an event and $W = A \cup A^c$. Then $P(W) + P(A) = 1 + P(A)$.",
    "an if left out": "Let $u$ be real.\n\n- $u^2 + u = 2$, then $2u^2 + 2u = 4$.",
    "a list before then": (
        "**Lemma.** Let $U$ be a random variable.\n\n1. $E[U] = 0$\n2. $|U| \\le 1$\n\nThen $$Var(U) = E[U^2].$$"
    ),
    "a glossary": "- $U$: nonnegative random variable\n- $c > 0$\n\nThen $$\\Pr(U \\ge c) \\le E[U]/c.$$",
    "a value of every member": (
        r"Let $U_1, \dots, U_m$ be independent random variables. $Var(U_i) = 1$. Then $$Var(\sum_{k=1}^m U_k) = m.$$"
    ),
    "values on a set": r"Let $U$ be a random variable on $[0, 1]$. Then $$E[U^2] \le E[U].$$",
    "orthogonal vectors": r"Let $u, v$ be vectors with $u \perp v$. Then $$\|u + v\|^2 = \|u\|^2 + \|v\|^2.$$",
}
FALSE = {
    "events that may meet": r"Let $A$ and $B$ be events. Then $$P(A \cup B) = P(A) + P(B).$$",
    "disjoint for independent": r"If $A \cap B = \emptyset$, then $P(A \cap B) = P(A) P(B)$.",
    "a plain noun": r"Let $M$ be the design matrix and $v$ a weight vector. Then $$\|Mv\|^2 = \|v\|^2.$$",
    "a discrete variable": r"Let $U$ be a discrete random variable and $c$ real. Then $$Var(cU) = c Var(U).$$",
    "a list of conclusions": "**Lemma.** Let $u$ be real.\n\n1. $(u + 1)^2 = u^2 + u + 1$\n2. $u^2 \\ge 0$\n",
    "the mean of one member": (
        r"Let $U_1, \dots, U_m$ be random variables. Fix $i = 1$ and let $c = E[U_i]$. "
        r"Then $$E[\sum_{k=1}^m U_k] = m c.$$"
    ),
    "an inequality of means": r"For $u, v > 0$, the inequality of the means gives $$\sqrt{2uv} \le u/2 + v/2.$$",
    "a count far off": r"We need $\log(40)/0.02 = 186$ samples.",
    "an upper bound on a real number": r"For all real $h \le 1/2$, $h^2 \le 1$.",
    "a function of a point": r"Let $g(u_0) = 2 u_0$. Then $g(3) = 7$.",
    "a group of people": r"Each group of students has $2 \cdot 3 = 5$ members.",
    "a misread table": r"So $\Phi(0.5) - \Phi(-0.5) = 0.3530$.",
    "a wrong percentage": r"So $\frac{2}{3} \times 100 \approx 76.7\%$.",
    "a wrong cosine": r"So $\cos 60 = 1/3$.",
    "a count with a unit": r"So it takes $2 \cdot 3 = 5$ days.",
    "a figure rounded up too far": r"So $4/9 \approx 0.445$.",
    "a would in the next sentence": r"So $(20 + 30)/80 = 3/8$. A larger sample would be better.",
    "more than hidden digits": r"First $0.7 \cdot 0.42 = 0.29$. Then $4 \cdot 0.29 = 1.26$.",
    "a spread that may be zero": (
        r"Let $s \ge 0$, and let $U$ be a random variable with mean $m$ and variance $s^2$. "
        r"Then $$\Pr(|U - m| \ge 3s) \le 1/9.$$"
    ),
    "a value restated": r"Let $m = 2 \cdot 3$ and $k = 4$. Hence $m = 8$.",
    "the same known law": r"Let $U \sim N(0, 1)$. Then $E[4U] = 4E[U] = 4 \cdot 2.5$.",
}


@pytest.mark.parametrize("kind", TRUE)
def test_correct_text_is_not_wrong(judged, kind):
    assert "wrong" not in {step.verdict for step in judged(TRUE[kind])}


@pytest.mark.parametrize("kind", PROVED)
def test_its_condition_is_read(last, kind):
    assert last(PROVED[kind]).verdict == "proved"


def test_one_name_for_the_means_of_a_family_makes_them_equal(last):
    text = r"Let $U_1, \dots, U_m$ be random variables, and let $c = E[U_i]$. Then $$E[\sum_{k=1}^m U_k] = m c.$$"
    assert last(text).verdict in ("proved", "tested")


@pytest.mark.parametrize("kind", FALSE)
def test_a_mistake_like_it_is_wrong(judged, kind):
    assert "wrong" in {step.verdict for step in judged(FALSE[kind])}


@pytest.mark.parametrize(("entry", "verdict"), [("-0.67", "rounded"), ("-0.76", "wrong")])
def test_a_matrix_is_rounded_entry_by_entry(last, entry, verdict):
    exact = r"\begin{pmatrix} 1/3 & -2/3 \\ 0 & 1/7 \end{pmatrix}"
    assert last(rf"So $${exact} = \begin{{pmatrix}} 0.33 & {entry} \\ 0 & 0.143 \end{{pmatrix}}.$$").verdict == verdict


def test_words_about_the_data_excuse_only_what_a_normalisation_mends(last):
    def verdict(right):
        left = r"\frac{\sum_{i=1}^n u_i v_i}{\sum_{i=1}^n u_i^2}"
        return last(rf"Assume the inputs have been rescaled. Then $${left} = {right}.$$").verdict

    assert verdict(r"\frac1n \sum_{i=1}^n u_i v_i") == "doubtful"
    assert verdict(r"\frac{\sum_{i=1}^n u_i (v_i + u_i)}{\sum_{i=1}^n u_i^2}") == "wrong"


def test_hidden_digits_excuse_only_what_they_could_give(last):
    assert last(r"Suppose $\frac{c - 70}{\sqrt{53}} = 1.282$. Then $c = 79.35$.").verdict == "wrong"


def test_a_full_stop_is_a_decimal_point(last):
    assert last(r"So $2.3 + 1 = 7$.").verdict == "wrong"


def test_a_falling_product_may_have_no_factor(last):
    def verdict(base):
        total = r"\sum_{j=0}^m \frac{m(m-1)(m-2) \cdots (m-(j-1))}{j!}"
        return last(rf"Let $m$ be a positive integer. Then $${total} = {base}^m.$$").verdict

    assert verdict(2) in ("proved", "tested")
    assert verdict(3) == "wrong"
