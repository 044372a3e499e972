"""The talk around a derivation neither hides a step nor excuses a slip."""

import pytest

from pbsym.check import check_text

SQUARE = r"$$(a + b)^2 = a^2 + 2ab + b^2 = (a - b)^2 + @ab.$$|4|2"
CASES = [
    r"Expand, and don't lose the mixed term: " + SQUARE,
    r"Is it symmetric? A moment shows that it is not: " + SQUARE,
    r"The gap grows whenever the learner errs: " + SQUARE,
    r"It is worth seeing why. Let $0 < t \le 1$. Then $$e^{-t} \le 1 - t/@.$$|2|1",
    r"If $0 < d \le 1$ we can give away a constant. With $m > 0$, $$\frac{m}{2 + d} \ge \frac{m}{@}.$$|3|2",
    r"We add a constant $g > 0$ to the weight. For an arm with probability $p > 0$, "
    r"$$1 - \frac{p}{p + g} = \frac{@}{p + g}.$$|g|p",
    r"Consider points with $\|x_i\| \le R$, where $R > 0$. Then $$\sqrt{\sum_{i=1}^n \|x_i\|^2} \le R @.$$|\sqrt{n}|",
    r"Let $L = -z_c + \log\sum_j e^{z_j}$. "
    r"Then $$\frac{\partial L}{\partial z_c} = \frac{e^{z_c}}{\sum_j e^{z_j}} @ 1.$$|-|+",
    r"For $s > 0$, $$P(|S| \ge ns) \le \frac{3n^2 - 2n}{n^4 s^4} \le \frac{3}{n^@ s^4}.$$|2|3",
]


@pytest.mark.parametrize("case", CASES)
def test_the_step_is_proved_and_its_slip_is_wrong(last, case):
    text, true, false = case.rsplit("|", 2)
    assert [last(text.replace("@", part)).verdict for part in (true, false)] == ["proved", "wrong"]


@pytest.mark.parametrize(
    ("lead", "verdict"),
    [("Don't do this:", "given"), ("Never write:", "given"), ("Don't split the square:", "unchecked")],
)
def test_a_prohibited_formula_is_never_wrong(last, lead, verdict):
    assert last(lead + " $$(a + b)^2 = a^2 + b^2.$$").verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        r"The lemma yields $p \le q + \sqrt{2ps}$ for risks $p, q \in [0, 1]$ and $s > 0$.",
        r"Let $L, C, n > 0$. The lemma reads $L \le \sqrt{2LC/n}$.",
        r"Let $P = p^{\otimes d}$. Then $$\sum_{j=1}^d \mathrm{KL}(q \| p) = d \, \mathrm{KL}(q \| p).$$",
        r"Let $F(q, s)$ be the energy, which satisfies $\ell(s) \ge F(q, s)$ for every $q$ and $s$. "
        r"The steps are chosen well. Chaining, $$\ell(s_{t+1}) \ge F(q_t, s_{t+1}) \ge \ell(s_t).$$",
    ],
)
def test_a_true_step_is_not_wrong(text):
    assert "wrong" not in [step.verdict for step in check_text(text, "md", workers=0).steps]


def test_an_earlier_step_serves_for_each_index_and_for_a_count(last):
    text = r"We replace the target by $p'_k = p_k + s/K$. So $$\sum_{k=1}^K p'_k = s + \sum_{k=1}^K p_k.$$"
    assert last(text).verdict == "proved"


def test_a_point_at_which_something_vanishes_gives_no_value(last):
    step = last(r"Let $q \in (0, 1)$. Both slopes vanish at $q = p$. We bound $$1/q + 1/(1 - q) \ge 4.$$")
    assert (step.verdict, "p" in step.reading) == ("proved", False)


def test_the_bars_of_a_set_in_words_give_its_size(last):
    text = r"Let $A$ be the set of patterns, and $n \ge 1$. Then $$\sqrt{n} \sqrt{2 \ln |A|}/n = \sqrt{2 \ln |A|/n}.$$"
    assert last(text).verdict == "proved"
