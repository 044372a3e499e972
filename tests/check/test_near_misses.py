"""Standard results hold as they are written, and are wrong after one slip."""

import pytest

SAMPLE = r"Let $U_1, \dots, U_k$ be a sequence of i.i.d. random variables in $[0, 1]$ with mean $m$, and let $u > 0$. "
AVERAGE = r"\frac1k \sum_{i=1}^k U_i"
EVENTS = r"With probability $1 - \delta$, $U \le a$. {second} with probability $1 - \delta$, $V \le b$. "
BOTH = r"Hence with probability at least $1 - @$, $$U + V \le a + b.$$"
# A text with a gap, what makes it right, and what makes it wrong
SLIPS = {
    "a two-sided tail": (SAMPLE + rf"Then $$P(|{AVERAGE} - m| \ge u) \le @ e^{{-2ku^2}}.$$", "2", ""),
    "a confidence bound": (
        SAMPLE + rf"With probability $1 - \delta$, $${AVERAGE} - m \le \sqrt{{\frac{{\log(1/\delta)}}{{@k}}}}.$$",
        "2",
        "8",
    ),
    "the range in Hoeffding's lemma": (
        r"Let $U$ be a centred random variable with $a \le U \le b$. For $r > 0$, $$E[e^{rU}] \le e^{r^2 @/8}.$$",
        "(b - a)^2",
        "(b - a)",
    ),
    "Chernoff's method for any variable": (
        r"For $\lambda > 0$, Markov's inequality gives $$P(Y \ge u) \le e^{-@ u} E[e^{\lambda Y}].$$",
        r"\lambda",
        r"2\lambda",
    ),
    "the direction of Jensen's inequality": (r"By Jensen's inequality, $$e^{E[Y]} @ E[e^Y].$$", r"\le", r"\ge"),
    "two events": (EVENTS.format(second="Likewise,") + BOTH, r"2\delta", r"\delta"),
    "a rearrangement": (
        r"Let $c$ be the best fit, so that $$\frac12 (y - c)^2 + r c \le \frac12 y^2 + r d.$$ "
        r"Multiplying out, we get $$c^2 \le 2 y c + @ r (d - c).$$",
        "2",
        "",
    ),
    "a term that is added and subtracted": (
        r"The gap splits as $$F(u) - F(v) = F(u) - G(u) + G(u) - G(v) + @.$$",
        "G(v) - F(v)",
        "F(v) - G(v)",
    ),
    "the derivative of a logarithm that was given": (
        r"Let $s > 0$. Hence $$\log f(y, s) = -\log s - \frac{y^2}{2 s^2}.$$ "
        r"So $$\frac{\partial}{\partial s} \log f(y, s) = -\frac{1}{s} + \frac{y^2}{s^@}.$$",
        "3",
        "2",
    ),
    "a remark with a formula beside a row": (
        r"For real $a, b$, \begin{align*} (a + b)^2 &= a^2 + @ + b^2 & \text{(expanding } a + b \text{)} \\ "
        r"&= (a + b)(b + a) \end{align*}",
        "2ab",
        "ab",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_the_right_form_is_proved(last, name):
    text, right, _ = SLIPS[name]
    assert last(text.replace("@", right)).verdict == "proved"


@pytest.mark.parametrize("name", SLIPS)
def test_the_slip_is_wrong(last, name):
    text, _, slip = SLIPS[name]
    assert last(text.replace("@", slip)).verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (r"Let $Y$ be a centred $\sigma$-sub-Gaussian variable. For $u > 0$, $$P(Y \ge u) \le e^{-u^2/@}.$$",
         r"(2\sigma^2)", r"\sigma^2"),
        (r"Let $0 \le g < 1$ and $V_t = c_t + g c_{t+1} + \cdots$. Backwards in time: $$V_t = g V_{t+1} + c_{@}.$$",
         "t", "t+1"),
        (r"Suppose that $|F| e^{-2 k u^2} = a$ and $u > 0$. Solving, we get $$u = \sqrt{\frac{\log(|F|/a)}{@k}}.$$",
         "2", ""),
    ],
)  # fmt: skip
def test_a_slip_is_wrong_where_the_right_form_may_have_no_proof(last, text, right, slip):
    assert last(text.replace("@", right)).verdict in ("proved", "tested")
    assert last(text.replace("@", slip)).verdict == "wrong"


@pytest.mark.parametrize(("factor", "code"), [("2", "proof"), ("", "proof"), ("4", "does-not-follow")])
def test_a_sample_size_must_suffice(last, factor, code):
    text = r"We want $K e^{-2 n u^2} \le a$, which holds as soon as $$n \ge \frac{\log(K/a)}{@ u^2}.$$"
    assert last(text.replace("@", factor)).code == code


LIKELY = r"With probability at least $1 - \delta$, "
TAIL = r"We have $$P(|F(w) - G(w)| > u) \le 2 e^{-2 k u^2}.$$ So with probability at least $1 - \delta$, "


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (TAIL + r"$$|F(w) - G(w)| \le \sqrt{\frac{\log(2/\delta)}{@k}}.$$", "2", "4"),
        (TAIL + r"$$|F(w) - G(w)| \le \sqrt{\frac{\log(@/\delta)}{2k}}.$$", "4", "1"),
        (LIKELY + r"$$2 (F(Q) - G(Q))^2 \le \frac{KL(Q \| P) + c}{k}.$$ "
         r"Taking roots gives $$F(Q) \le G(Q) + \sqrt{\frac{KL(Q \| P) + c}{@k}}.$$", "2", "4"),
        (LIKELY + r"$$r E_Q[F(w) - G(w)] \le c + \frac{r^2}{k}.$$ "
         r"Dividing, we get $$E_Q[F(w)] \le E_Q[G(w)] + \frac{c}{r} + \frac{@}{k}.$$", "r", "r^2"),
        (r"Let $c, k > 0$. We have $$G \le \frac{c}{r} + r k.$$ "
         r"With $r = \sqrt{c/k}$ this becomes $$G \le @ \sqrt{ck}.$$", "2", ""),
        (r"Since $x_{t+1} = x_t - r f'(x_t)$, $$f(x_{t+1}) \le f(x_t) - r f'(x_t)^2 + c r^2 f'(x_t)^2 "
         r"= f(x_t) - r (1 @ c r) f'(x_t)^2.$$", "-", "+"),
    ],
)  # fmt: skip
def test_a_bound_that_is_inverted_or_rearranged_must_follow(last, text, right, slip):
    assert last(text.replace("@", right)).verdict not in ("wrong", "doubtful")
    assert last(text.replace("@", slip)).verdict == "wrong"


def test_a_sharper_bound_is_no_slip_in_inverting_the_last(last):
    text = r"We have $$P(|U| > u) \le \frac{1}{k u^2}.$$ Chernoff's method gives, with probability $1 - \delta$, "
    assert last(text + r"$$|U| \le \sqrt{\frac{2 \log(2/\delta)}{k}}.$$").verdict == "unchecked"


@pytest.mark.parametrize(("factor", "verdict"), [("2", "proved"), ("", "wrong")])
def test_means_under_one_condition_are_linear(last, factor, verdict):
    text = r"So $$E[(U + V)^2 \mid G] = E[U^2 \mid G] + @ E[U V \mid G] + E[V^2 \mid G].$$"
    assert last(text.replace("G", r"\mathcal{G}").replace("@", factor)).verdict == verdict


@pytest.mark.parametrize(
    "claim",
    [
        r"E[U^2 \mid G] = E[U \mid G]^2",
        r"E[U \mid G] + E[V \mid G] = E[U] + E[V]",
        r"E[U V \mid G] + E[V \mid G] = (U + 1) E[V \mid G]",
    ],
)
def test_nothing_else_is_known_of_a_condition(last, claim):
    assert last(f"So $${claim}.$$".replace("G", r"\mathcal{G}")).verdict == "unchecked"


def test_a_distribution_before_a_function_is_no_factor(last):
    assert last(r"So $$P f \cdot P_n g = P g \cdot P_n f.$$").verdict == "unchecked"
    assert last(r"So $$(P_n f)^2 \le P_n f^2.$$").verdict == "proved"


def test_the_range_of_a_probability_is_a_step(judged):
    steps = judged(r"With probability $p \in (0, 1)$ the coin shows heads. Then $p^2 < p$.")
    assert [step.code for step in steps] == ["hypothesis", "proof"]


def test_a_near_miss_names_its_result(last):
    step = last(r"For $\lambda > 0$, we get $$P(Y \ge u) \le e^{-2\lambda u} E[e^{\lambda Y}].$$")
    assert "Chernoff" in step.suggestion


@pytest.mark.parametrize(
    "text",
    [
        r"We have shown that $$P(Y \ge u) \le e^{-u^2/2}.$$",
        r"Let $Y$ be the lifetime of a bulb. By Markov's inequality, for $u > 0$, $$P(Y \ge u) \le \frac{E[Y]}{u}.$$",
        EVENTS.format(second="Therefore") + BOTH.replace("@", r"\delta"),
        r"We know that $$F(u) + 2 G(u) \le F(v) + r.$$ Hence $$F(u) - F(v) \le r - G(u).$$",
        r"Let $Y$ be a centred $v$-sub-Gaussian variable. For $u > 0$, $$P(Y \ge u) \le e^{-u^2/(2v)}.$$",
    ],
)
def test_what_may_rest_on_more_than_was_read_is_not_wrong(last, text):
    assert last(text).verdict not in ("wrong", "proved")


def test_a_sample_that_is_drawn_independently_has_a_risk(last):
    text = (
        r"Let $c(w, z) \in [0, 1]$ be a cost, and let $T = (z_1, \dots, z_k)$ be drawn i.i.d. from $D$. "
        r"Define $F(w) = E_{z \sim D}[c(w, z)]$ and $G(w) = \frac1k \sum_{i=1}^k c(w, z_i)$. "
        r"For a fixed $w$ and $u > 0$, $$P(F(w) - G(w) \ge u) \le e^{-2ku^2}.$$"
    )
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(
    "setting",
    [
        r"Consider a sequence of i.i.d. random variables $U_1, \dots U_k$ in $[0, 1]$ with mean $m$.",
        r"Let $U_1, \dots, U_k$ be $k$ i.i.d. random variables with mean $m$. Assume that $P(0 \le U_i \le 1) = 1$.",
    ],
)
def test_a_sample_is_described_in_other_words(last, setting):
    text = rf"{setting} For $u > 0$, $$P({AVERAGE} - m \ge u) \le e^{{-@ku^2}}.$$"
    assert last(text.replace("@", "2")).verdict in ("proved", "tested")
    assert last(text.replace("@", "4")).verdict == "wrong"


def test_a_shared_part_that_cannot_be_evaluated_is_a_variable(last):
    least = r"\inf_{Q} E_{w \sim Q}[c(w)]"
    step = last(rf"So $$e^{{{least}}} \ge 1 + {least}.$$")
    assert step.verdict == "proved"


def test_a_family_may_be_called_epsilon(last):
    step = last(r"Let $\epsilon_1, \dots, \epsilon_k$ be real. So $$\sum_{i=1}^k \epsilon_i^2 \le 0.$$")
    assert step.code != "not-read"


def test_a_conditional_variance_is_made_of_conditional_means(last):
    text = r"Let $U$ and $V$ be bounded random variables. Then $$Var(U \mid V) = E[U^2 \mid V] @ E[U \mid V]^2.$$"
    assert [last(text.replace("@", sign)).verdict for sign in "-+"] == ["proved", "wrong"]


def test_a_claim_of_a_sort_does_not_prove_itself(last):
    assert last(r"Hence $$v \in \mathbb{R}^k.$$").verdict == "unchecked"
    assert last(r"Let $u \in \mathbb{R}^k$ and $v = 2u$. Hence $$v \in \mathbb{R}^k.$$").verdict == "proved"
