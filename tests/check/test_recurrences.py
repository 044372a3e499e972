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
    ],
)
def test_a_new_rule_or_an_unread_start_is_no_mistake(last, text):
    assert last(text).verdict not in ("wrong", "doubtful")
