"""A recurrence holds at the other indices that a step uses, and a definition by its subscript for other variables."""

import pytest

AVERAGE = r"The average is updated by $m_t = \beta m_{t-1} + (1 - \beta) g_t$. Hence "
LINEAR = r"Let $u_{n+1} = a u_n + b$ for $n \ge 0$. "
MGF = r"Let $U$ and $V$ be independent and bounded, and write $M_W(s) = E[e^{sW}]$. Then "


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (AVERAGE + r"$$m_t = \beta^2 m_{t-2} + %s (1 - \beta) g_{t-1} + (1 - \beta) g_t.$$", r"\beta", ""),
        (LINEAR + r"Then $$u_2 = a^2 u_0 + %s.$$", "(a + 1) b", "2b"),
        (LINEAR + r"Let $u_0 = 0$. The state after three steps is $$u_3 = b (%s).$$", "1 + a + a^2", "1 + a"),
        (r"Let $w^{(k+1)} = w^{(k)} / (k + 1)$ for all $k$. Then $$w^{(3)} = w^{(1)} / %s.$$", "6", "12"),
        (r"Let $F_{n+2} = F_{n+1} + F_n$, $F_0 = 0$ and $F_1 = 1$. So $$F_5 = %s.$$", "5", "8"),
        (MGF + r"$$M_{U+V}(s) = M_U(s) %s M_V(s).$$", r"\cdot", "+"),
        (r"Let $X$ be a bounded random variable. Its mgf obeys $$M_{2X}(t) = M_X(%s t).$$", "2", "4"),
        (
            r"Let $L(m, s^2) = -m^2 / s^2$. Then $$\frac{\partial L(m, s^2)}{\partial m} = %s m / s^2.$$",
            "-2",
            "2",
        ),
    ],
)
def test_an_instance_is_proved_and_its_slip_is_wrong(last, text, true, false):
    assert (last(text % true).verdict, last(text % false).verdict) == ("proved", "wrong")


def test_a_closed_form_is_tested_on_the_first_members(last):
    text = LINEAR + r"Let $a \ne 1$. Then $$u_n = a^n u_0 + b \frac{1 - a^{%s}}{1 - a}.$$"
    assert (last(text % "n").verdict, last(text % "n+1").verdict) == ("tested", "wrong")


@pytest.mark.parametrize("opener", ["Then", "In general"])
def test_a_closed_form_is_not_refuted_by_a_sequence_that_breaks_the_rule_earlier(last, opener):
    step = last(rf"Let $x_{{t+1}} = x_t (1 - c)$. {opener} $$x_t = x_0 (1 - c)^t.$$")
    assert step.verdict in ("proved", "tested", "unchecked")


def test_a_derivative_that_is_set_to_zero_is_still_computed(judged):
    slope = r"\frac{\partial L(p_1, \dots, p_n)}{\partial p_j}"
    text = rf"Let $L(p_1, \dots, p_n) = \sum_{{i=1}}^n p_i^2$. Then $${slope} = 0 = %s p_j \implies p_j = 0$$"
    verdicts = [[step.verdict for step in judged(text % factor) if step.display][1] for factor in "23"]
    assert verdicts[0] in ("proved", "tested") and verdicts[1] == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $x_{t+1} = x_t$. Then $$x_{t+2} = x_t.$$",
        r"If the guess is right, then $x_{t+1} = x_t$. Hence $$x_{t+2} = x_t.$$",
        r"Let $x_{t+1} = 2 x_t$ for some $t$. Then $$x_2 = 2 x_1.$$",
        r"Let $x_{t+1} = 2 x_t$ for $t \ge 1$. Then $$x_1 = 2 x_0.$$",
        r"Let $x_{t+1} = 2 x_t$ for even $t$. Then $$x_2 = 2 x_1.$$",
        r"Let $x_{t+1} = 2 x_t$ for $t = 0, 2, 4, \dots$. Then $$x_2 = 2 x_1.$$",
        r"Let $\psi_X(t) = E[e^{t(X - m)}]$. Then $$\psi_Y(t) = E[e^{t(Y - m)}].$$",
        r"Let $p_{k+1} = \rho p_k$ for $k \ge 1$, and $p_1 = 2 \rho p_0$. For $k \ge 1$, $$p_{k+1} = \rho^2 p_{k-1}.$$",
        r"Let $x_{t+1} = 2 x_t$ for $t = 0, \dots, T-1$. Then $$x_{T+1} = 2 x_T.$$",
        r"Let $x_{t+1} = 2 x_t$ for $t = 0, 1, \dots, 4$. Then $$x_6 = 2 x_5.$$",
        r"Suppose $g_t = 0$. Then $w_{t+1} = w_t$. Hence $$w_{t+2} = w_t.$$",
        r"Consider a round $t$ in which the learner is right. Then $w_{t+1} = w_t$. Hence $$w_2 = w_0.$$",
        r"Let $x_{t+1} = x_t - \eta g$, where $g = 2 x_t$ is the gradient. Then $$x_{t+2} = (1 - 4\eta) x_t.$$",
        r"Let $w_{t+1} = w_t + y_i x_i$, where $i$ is the example that is missed. Then $$w_{2} = w_0 + 2 y_i x_i.$$",
        r"Let $x_{t+1} = x_t + \epsilon$, where $\epsilon$ is fresh noise. Then $$x_2 = x_0 + 2\epsilon.$$",
        r"Let $f_X(x) = P(X = x)$. Let $U \sim \mathrm{Uniform}(0,1)$ and $Y = 2U$. Then $$f_Y(y) = f_U(y/2).$$",
        r"Let $X, Y$ be independent. Let $M$ be the logarithm of the mgf. Then $$M_{X+Y}(t) = M_X(t) M_Y(t).$$",
        r"Let $x_{t+1} = x_t - h x_t$. Another solves $x_{t+1} = x_t - h x_{t+1}$. Hence $$x_2 = (1-h)^2 x_0.$$",
        r"Let $x_{t+1} = x_t + u_t$. Projected, $x_{t+1} = \max(0, y_t)$. Then $$x_2 = x_0 + u_0 + u_1.$$",
        r"The layers compute $h_{k+1} = W_k h_k$. Then $$h_2 = W_0 W_1 h_0.$$",
        r"Let $a_{n+1} = a_n + n$ and $a_0 = 1$. Then $$a_n = 2^{n-1}.$$",
    ],
)
def test_a_rule_is_not_taken_beyond_where_it_is_stated(last, text):
    assert last(text).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Descent uses $w_{t+1} = w_t - \eta g_t$. For ascent, the rule is $$w_t = w_{t-1} + \eta g_{t-1}.$$",
        LINEAR + r"The run starts at rest, so $$u_2 = (a + 1) b.$$",
        r"Let $F_{n+2} = F_{n+1} + F_n$ and $F_0 = 0$. The next is $$F_1 = 1.$$",
        r"Let $w_{t+1} = w_t / 2$ for each expert that errs, and $w_0 = 1$. After two rounds, $$w_2 = 1/2.$$",
        r"Let $p_X(x) = P(X = x)$. Let $Y \sim N(0,1)$. The density at zero is $$p_Y(0) = \frac{1}{\sqrt{2\pi}}.$$",
        r"Let $X$ be bounded. The log moment generating function is $$M_X(t) = \log E[e^{tX}].$$",
        r"Let $M_X(t) = E[e^{t(X-\mu)}]$ be its centred mgf. Let $Y = X + 1$. Then $$M_Y(t) = M_X(t).$$",
        r"Let $a_n = 3 a_{n-1} + 2$ with $a_0 = 1$. The homogeneous part is $a_n = 3 a_{n-1}$. Thus $$a_2 = 17.$$",
        r"Let $x_{t+1} = x_t / 2 + 1$ and $x_0 = 0$. In the steady state, $$x_t = 2.$$",
        r"Let $a_{n+1} = 2 a_n + 1$ and $a_0 = 0$. A particular solution is $$a_n = -1.$$",
        r"Let $x_{n+1} = 2 x_n$ and $x_0 = 1$. Then $x_3 = 8$. If instead we start from $3$, we get $$x_3 = 24.$$",
        r"Let $x_{t+1} = (1 - h) x_t$ and $x_0 = 1$. For $h = 0.1$ we get $x_1 = 0.9$. For $h = 3$ we get $$x_2 = 4.$$",
        r"Let $g(x_1, \dots, x_n) = \sum_{i=1}^n x_i$. A second statistic is $$g(x_1, \dots, x_n) = \max_i x_i.$$",
    ],
)
def test_a_new_rule_or_an_unread_start_is_no_mistake(last, text):
    assert last(text).verdict not in ("wrong", "doubtful")
