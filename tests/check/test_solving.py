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


@pytest.mark.parametrize(
    "case",
    [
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
