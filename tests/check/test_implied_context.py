"""What a text says without a relation sign: names given in words, sample means, and bounds for every threshold."""

import pytest

NAMINGS = [
    "Let $s$ be $a + b$.",
    "Let $s$ denote $a + b$.",
    "Define $s$ to be $a + b$.",
    "We write $s$ for $a + b$.",
    "Denote $a + b$ by $s$.",
    "Let $u$ be $a$ squared, and let $s$ stand for $a + b$.",
    "Let $u$ be $2a$ and $s$ be $a + b$.",
]


@pytest.mark.parametrize("naming", NAMINGS)
def test_words_define_a_name(last, naming):
    assert last(f"{naming} So $s^2 = a^2 + 2ab + b^2$.").verdict == "proved"
    assert last(f"{naming} So $s^2 = a^2 + b^2$.").verdict == "wrong"


@pytest.mark.parametrize(
    "words",
    [
        "Let $s$ be $a + b$, if the coin lands heads.",
        "Let $s$ be $a + b$ or $a - b$.",
        "Let $s$ be $a + b$ rounded down.",
        "Hence $s$ is $a + b$.",
        "Let $s$ be $O(a + b)$.",
    ],
)
def test_other_words_define_nothing(last, words):
    assert last(f"{words} So $s - a = b$.").verdict == "unchecked"


def test_the_end_of_a_chain_names_a_function(last):
    assert last("So $t^2 + 2t + 1 = (t + 1)^2 = g(t)$. Hence $g(1) = 4$.").verdict == "proved"


SQUARES = r"$$\sum_{i=1}^%s (x_i - \bar x)^2 = \sum_{i=1}^%s x_i^2 %s \bar x^2.$$"


def test_a_bar_is_the_sample_mean(last):
    step = last("Then " + SQUARES % ("n", "n", "- n"))
    assert step.verdict == "proved"
    assert any(one.source == "a habit of the field" and "x̄" in one.statement for one in step.assumptions)
    assert last("Then " + SQUARES % ("n", "n", "+ n")).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\bar x$ be the median. Then " + SQUARES % ("n", "n", "- n"),
        r"Let $\bar x$ be the weighted mean. Then " + SQUARES % ("n", "n", "- n"),
        r"Let $x_1, \dots, x_n$ be reals. Then " + SQUARES % ("m", "m", "- m"),
    ],
)
def test_a_bar_that_may_mean_something_else_proves_nothing(last, text):
    assert last(text).verdict not in ("proved", "tested")


TAIL = r"We know that $$P(|X| \ge t) \le c e^{-t^2}.$$ Hence $$P(|X| \ge t/2) \le c e^{-t^2/%s}.$$"


def test_a_tail_bound_holds_for_every_threshold(last):
    assert last(TAIL % 4).verdict == "proved"
    assert last(TAIL % 2).verdict not in ("proved", "tested")


def test_a_tail_bound_at_a_chosen_threshold_holds_there_only(last):
    assert last("Let $t$ be the upper quartile. " + TAIL % 4).verdict not in ("proved", "tested")


def test_a_definition_that_only_shares_a_letter_is_not_listed(last):
    step = last(r"Define $L_S(h) = u v + h$. So $$L_D(h) + c/2 + c/2 = L_D(h) + c.$$")
    assert step.verdict == "proved" and not any(one.source == "definition" for one in step.assumptions)


def test_a_definition_out_of_reach_is_left_folded(last):
    text = r"Let $L = \min\{l : \sum_{i=1}^l a_i \ge b\}$. So $$\sum_{l=1}^{L} (2l - 1) = %s.$$"
    assert last(text % "L^2").verdict == "proved"
    assert last(text % "L^3").verdict not in ("proved", "tested")


def test_the_next_sentence_gives_a_reason_only_if_it_ends_in_one(last):
    step = r"Let $X, Y$ be random variables. Then $$E[XY] = E[X] E[Y].$$ "
    assert last(step + "This is because $X$ and $Y$ are independent.").verdict == "proved"
    aside = "Since it is a product, the gap is only zero if $X$ and $Y$ are independent."
    assert last(step + aside).verdict not in ("proved", "tested")


def test_a_step_whose_context_clashes_with_it_is_checked_on_its_own(last):
    text = r"Let $u_i \sim N(0, s^2)$. Then $$\sum_{i=1}^n u_i%s = u^\top u.$$"
    assert last(text % "").verdict == "doubtful"
    assert last(text % "^2").verdict not in ("doubtful", "wrong")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"u^\top v = \sum_{i=1}^n u_i v_i", r"u^\top v = \sum_{i=1}^n u_i v_i^2"),
        (r"\|u\|^2 = \sum_{i=1}^d u_i^2", r"\|u\| = \sum_{i=1}^d u_i^2"),
        (r"\mathrm{tr}(A) = \sum_{i=1}^n A_{ii}", r"\mathrm{tr}(A) = \prod_{i=1}^n A_{ii}"),
    ],
)
def test_a_sum_runs_over_the_entries_of_an_undeclared_vector(last, true, false):
    assert last(f"Then $${true}.$$").verdict == "proved"
    assert last(f"Then $${false}.$$").verdict == "wrong"


def test_a_family_of_vectors_is_not_the_entries_of_one(last):
    assert last(r"Then $$w^\top w = \sum_{i=1}^n w_i^\top w_i.$$").verdict == "unchecked"
