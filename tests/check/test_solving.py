"""Steps that solve or rearrange what came before."""

import pytest

TAIL = r"2e^{-2n\epsilon^2} \le \delta"
SIZE = r"$$n \ge \frac{\ln(2/\delta)}{@\epsilon^2}.$$"


@pytest.mark.parametrize(
    "lead",
    [
        rf"We want ${TAIL}$. This holds when",
        rf"We want ${TAIL}$. This is equivalent to",
        rf"We need ${TAIL}$. So it suffices that",
        rf"We need ${TAIL}$. Solving for $n$,",
        rf"We want the error to satisfy ${TAIL}$. The requirement is equivalent to",
        rf"Setting ${TAIL}$ and solving for $n$ gives",
    ],
)
def test_a_sample_size_that_is_too_small_is_wrong_though_it_follows(last, lead):
    assert [last(f"{lead} {SIZE}".replace("@", factor)).verdict for factor in "24"] == ["proved", "wrong"]


def test_a_larger_sample_size_is_enough_but_not_equivalent(last):
    leads = ("This holds when", "This is equivalent to")
    enough, equivalent = (last(rf"We want ${TAIL}$. {lead} {SIZE}".replace("@", "")) for lead in leads)
    assert (enough.verdict, enough.notes) == ("proved", ("it is enough for what was required",))
    assert equivalent.verdict != "proved"


def test_a_bare_consequence_of_a_requirement_is_only_doubtful(last):
    assert last(rf"We need ${TAIL}$. Hence {SIZE}".replace("@", "4")).code == "one-direction"


def test_the_weaker_consequence_of_a_supposition_is_proved(last):
    assert last(rf"Suppose ${TAIL}$. Hence {SIZE}".replace("@", "4")).verdict == "proved"


def test_an_inequality_for_each_index_is_summed(last):
    text = r"For all $t$ we have $2a_t \le b_t - b_{t+1} + c$. Summing, $$2\sum_{t=1}^T a_t \le b_1 - b_{T+1} + @c.$$"
    assert [last(text.replace("@", count)).verdict for count in ("T", "")] == ["proved", "unchecked"]


def test_a_requirement_in_words_is_about_the_last_expression(last):
    text = rf"The risk is at most $2e^{{-2n\epsilon^2}}$. We want this to be at most $\delta$. Solving, {SIZE}"
    assert [last(text.replace("@", factor)).verdict for factor in "24"] == ["proved", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"For every $s \in (0, 1]$ we have $R \le s + 1/s$. Taking $s = 4$, we get $$R \le 17/4.$$",
        r"For every $\eta \le 1/L$ we have $R \le 1/\eta$. Taking $\eta = 2/L$, we get $$R \le L/2.$$",
    ],
)
def test_a_value_outside_the_range_of_a_bound_proves_nothing(last, text):
    assert last(text).verdict == "unchecked"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $t = 3$. We have $P(X > t) \le e^{-t}$. With probability $1 - \delta$, $$X \le \log(1/\delta).$$",
        r"For $t < 1$ we have $P(X > t) \le e^{-t}$. With probability $1 - \delta$, $$X \le \log(1/\delta).$$",
        r"We have $P(X_h > t) \le e^{-t}$. With probability $1 - \delta$, for all $h$, $$X_h \le \log(1/\delta).$$",
    ],
)
def test_a_tail_bound_is_not_inverted_beyond_what_it_says(last, text):
    assert last(text).verdict != "proved"


def test_the_other_kind_of_optimum_is_not_proved(last):
    text = r"The function $xy - e^x$ is @ at $x = \log y$."
    assert [last(text.replace("@", word)).verdict for word in ("maximised", "minimised")] == ["proved", "unchecked"]


def test_a_best_choice_that_is_off_by_a_factor_is_doubtful(last):
    assert last(r"The bound is $A/s + Bs$. The best choice is $s = \sqrt{2A/B}$.").verdict == "doubtful"


def test_the_zero_of_a_derivative_is_no_misplaced_optimum(last):
    assert last(r"The derivative is $Bs^2 - As$. So the minimum is at $s = A/B$.").verdict != "wrong"


@pytest.mark.parametrize(
    "case",
    [
        r"The bound is $A/\eta + B\eta$. It is minimised by $\eta = \sqrt{@}$.|A/B|B/A",
        r"The exponent is $-st + s^2 v/2$. Minimising over $s$ gives $s = t/@$.|v|(2v)",
        r"We got $R \le A/\eta + \eta T$. The result follows on taking $\eta = \sqrt{A/T}$: $$R \le @\sqrt{AT}.$$|2|",
        r"We have shown $P(M \ge u) \le e^{-u^2/(2Tc^2)}$. Inverting, with probability at least $1 - \delta$, "
        r"$$M \le c\sqrt{@ \ln(1/\delta)}.$$|2T|T/8",
        r"We found $U \le V + s$ and $V \le W + s$. Chaining the two, $$U \le W + @s.$$|2|",
        r"Let $t, r > 0$. The optimality condition is $ru + (u - v)/t = 0$, so $$u = \frac{v}{1 @ tr}.$$|+|-",
        r"Let $p \in (0, 1)$. We get $e^{2a} = (1 - p)/p$. Thus $$a = @ \ln\frac{1 - p}{p}.$$|\frac12|",
        r"Let $n, s, d > 0$. Taking logarithms gives $2ns^2 = d$, or $$s = \sqrt{\frac{d}{@n}}.$$|2|",
        r"Let $L, C, n > 0$. The lemma reads $L \le \sqrt{2LC/n}$. Square and divide to get $$L \le 2C/@.$$|n|n^2",
        r"Let $n \ge 1$. We have $2^{-m} \le n(3/4)^M$. Take logs: $$M \le \frac{m @ \log_2 n}{\log_2(4/3)}.$$|+|-",
        r"Let $R, s > 0$ and suppose $R/\sqrt{T} \le s$. Then $$T \ge R^2/@.$$|s^2|s",
    ],
)
def test_a_slip_in_solving_is_wrong(last, case):
    text, true, false = case.split("|")
    assert [last(text.replace("@", part)).verdict for part in (true, false)] == ["proved", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"We have $x^2 = a^2 b^2$. So $$x = -ab.$$",  # one of two roots
        r"We have $x + y = z$. By symmetry, $$x = z/2.$$",  # it has lost a letter
        r"The mean is $m = a + b$. For the other group, $$m = a - b.$$",  # it was solved already
    ],
)
def test_what_may_use_more_than_the_last_equation_is_not_wrong(last, text):
    assert last(text).verdict != "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\eta \le \frac{1}{2L}$. The decrease is $\eta - \frac{L\eta^2}{2}$. This is maximised at $\eta = 1/L$.",
        r"Consider $f(x) = x + a^2/x$ for $x \neq 0$. It is minimised at $x = a$.",
        r"Support vectors have $y_i f_i = 1$. Hence $$\sum_{i=1}^n y_i f_i = n.$$",
        r"The best round has $a_t \le b_t$. Hence $$\sum_{t=1}^T a_t \le \sum_{t=1}^T b_t.$$",
        r"The good arms have $\mu + \Delta \ge m$. Thus for a bad arm, $\mu \ge m - \Delta$.",
        r"We need $\frac{v}{n\epsilon^2} \le \delta$. The condition becomes $n \ge \frac{2v}{\delta\epsilon^2}$.",
    ],
)
def test_what_is_said_of_a_range_or_of_some_things_proves_nothing_beyond_them(last, text):
    assert last(text).verdict != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $0 < \eta \le 1/L$. The decrease is $\eta - \frac{L\eta^2}{4}$. This is maximised at $\eta = 1/L$.",
        r"The acceptance region is $x - \mu \le z\sigma$. The rejection region is $$x > \mu + z\sigma.$$",
        r"We found $R \le \frac{D}{\eta} + \eta T$. Taking $\eta = \sqrt{2D/T}$ gives $$R \le 2.12\sqrt{DT}.$$",
    ],
)
def test_an_optimum_at_an_end_another_region_and_a_rounded_constant_are_not_wrong(last, text):
    assert last(text).verdict != "wrong"


def test_an_earlier_slip_that_nothing_can_meet_proves_no_later_step(last):
    earlier = r"We have $$\sum_{i=1}^m 2^{-w(c_i)} = \sum_{i=1}^{m-1} 2^{-w(c_i)}.$$"
    later = r"Hence $$\sum_{i=1}^{m-2} 2^{-w(c_i)} + 2^{-w(c_{m-1})} = \sum_{i=1}^{m-2} 2^{w(c_i)} + 2^{w(c_{m-1})}.$$"
    assert last(f"Let $m > 1$. {earlier} {later}").verdict != "proved"


def test_a_constraint_that_a_lagrangian_sets_aside_excuses_no_slip_in_its_derivative(last):
    text = (
        r"We minimise subject to $x + y = 1$. The Lagrangian is $$L(x, y) = x^2 + y^2 - \lambda (x + y - 1).$$ "
        r"Then $$\frac{\partial L(x, y)}{\partial x} = @x - \lambda.$$"
    )
    assert [last(text.replace("@", factor)).verdict for factor in "23"] == ["proved", "wrong"]
