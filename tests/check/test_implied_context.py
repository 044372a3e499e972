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
    text = r"Let $u_i \sim %s$. Then $$\sum_{i=1}^n u_i%s = u^\top u.$$"
    assert last(text % ("D", "")).verdict == "doubtful"
    assert last(text % (r"\mathrm{Bernoulli}(s)", "")).verdict != "wrong"
    assert last(text % ("N(0, s^2)", "")).verdict == "wrong"  # that law leaves every value possible
    assert last(text % ("N(0, s^2)", "^2")).verdict in ("proved", "tested")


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


def test_a_sum_without_limits_in_a_definition_is_as_long_as_that_of_the_step(last):
    text = r"Put $a = \sum_i w_i$. Then $$\sum_{i=1}^n 2 w_i = %s.$$"
    assert last(text % "2a").verdict == "proved"
    assert last(text % "a").verdict == "wrong"


@pytest.mark.parametrize("naming", ["let $S$ be their sum", "call their sum $S$"])
def test_words_name_a_sum(last, naming):
    text = r"Let $X_1, \dots, X_n$ be random variables, and %s. Then $$E[S] = \%s_{i=1}^n E[X_i].$$"
    assert last(text % (naming, "sum")).verdict == "proved"
    assert last(text % (naming, "prod")).verdict == "wrong"


def test_a_last_predicate_is_still_supposed(judged):
    steps = judged(r"Assume that $x$ is positive, and satisfies $x^2 + x \le 2$. Then $x \le 1$.")
    assert [step.verdict for step in steps] == ["given", "proved"]


def test_events_of_a_family_may_be_disjoint(last):
    text = r"Let $E_h$ be the event that it is $h$. So $$p = \Pr(\bigcup_{h \in B} E_h) = \sum_{h \in B} \Pr(E_h).$$"
    assert last(text).verdict == "doubtful"


def test_an_equals_sign_is_exact_beside_a_sign_of_approximation(last):
    text = r"Dropping constants, $$g \approx t^k t^{a} = t^{a + k + 1}.$$"
    assert last(text).verdict in ("wrong", "doubtful")


def test_jensen_the_wrong_way_round_is_wrong_for_any_function(last):
    text = r"Call the gap $G$. Let $Q$ be a distribution. So $$(E_{h \sim Q} G(h))^2 \%s E_{h \sim Q}[G(h)^2].$$"
    assert last(text % "ge").verdict == "wrong"
    assert last(text % "le").verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $M$ be the average of $n$ i.i.d. variables with variance $s^2$. Then $\mathrm{Var}(M) = s^2$.",
        r"Let $x_1, \dots, x_n$ be reals, and let $m$ be the average of the squares. So $nm = \sum_{i=1}^n x_i$.",
        r"Let $x_1, \dots, x_n$ be reals, and let $m$ be the sum of the squares. So $m = \sum_{i=1}^n x_i$.",
    ],
)
def test_what_is_said_of_the_terms_is_not_said_of_their_average(last, text):
    assert last(text).verdict not in ("proved", "tested")


def test_an_average_of_independent_draws_has_their_mean_and_a_share_of_their_variance(last):
    text = r"Let $M$ be the average of $n$ i.i.d. draws with mean $m$ and variance $s^2$. Then $$E[(M - m)^2] = %s.$$"
    assert last(text % "s^2/n").verdict == "proved"
    assert last(text % "s^2").verdict == "wrong"


def test_a_share_of_the_accuracy_is_a_probability(last):
    text = r"Let $\epsilon > 0$ be the error, $m \ge 1$. So $$4 (1 - \epsilon/4)^m \le 4 e^{-m \epsilon/%s}.$$"
    assert last(text % 4).verdict == "proved"
    assert last(text % 2).verdict == "wrong"


def test_a_display_after_a_condition_in_words_is_a_claim(last):
    assert last(r"Let $a > 0$. We can only lose if it rains, and $$(a + 1)^2 \ge a^2 + 1.$$").verdict == "proved"


NONNEGATIVE = r"Let $X \ge 0$ be a random variable "


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (NONNEGATIVE + r"with $E[X] \le 1$. Then $$P(X \ge 2) \le %s.$$", "1/2", "1/4"),
        (NONNEGATIVE + r"with $E[X] \in [0, 1]$. Then $$P(X \ge 2) \le %s.$$", "1/2", "1/4"),
        (r"Let $A$ be an event with $P(A) \le 1/2$. Then $$\Pr(A^c) \ge %s.$$", "1/2", "3/4"),
        (r"Let $x$ be real and $f(t) = t^2$. Assume $f(x) \le 1$. Then $$x \le %s.$$", "1", "0"),
        (r"Let $x$ and $y$ be real and $d = x - y$. Assume $|d| \le 1$. Then $$x \le y + %s.$$", "1", "1/2"),
    ],
)
def test_a_condition_restricts_the_symbols_inside_a_call_or_behind_a_name(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict == "wrong"
