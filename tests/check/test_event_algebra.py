"""Steps about a few events whose probabilities the text states."""

import pytest

TEST = r"Suppose $P(F) = 0.002$, $P(A \mid F) = 0.91$ and $P(A \mid F^c) = 0.04$. "
PAIR = r"Let $A$ and $B$ be % events with $P(A) = 0.2$ and $P(B) = 0.5$. "
BAYES = r"\frac{P(A \mid F) P(F)}{P(A \mid F) P(F) + P(A \mid F^c) P(F^c)}"


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (
            TEST + "Then $$" + BAYES + r" = \frac{0.91 \cdot 0.002}{@ \cdot 0.002 + 0.04 \cdot 0.998}.$$",
            "0.91",
            "0.091",
        ),
        (TEST + r"Then $$P(A) = 0.91 \cdot 0.002 + 0.04 \cdot @.$$", "0.998", "0.002"),
        (r"Suppose $P(A) = 0.2$, $P(B) = 0.5$ and $P(A \cap B) = 0.1$. Then $$P(A^c \cap B^c) = @.$$", "0.4", "0.3"),
        (PAIR.replace("%", "independent") + r"Then $$P(A \cup B) = @.$$", "0.6", "0.7"),
        (PAIR.replace("%", "disjoint") + r"Then $$P(A \cup B) = @.$$", "0.7", "0.6"),
    ],
)
def test_a_value_that_follows_is_proved_and_another_is_wrong(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


def test_a_value_is_compared_to_its_printed_digits_and_lists_what_it_rests_on(last):
    step = last(TEST + r"Then $$P(F \mid A) \approx 0.044.$$")
    assert step.verdict == "rounded"
    assert sum(one.source == "stated" for one in step.assumptions) == 3


def test_bayes_rule_with_total_probability_is_proved(last):
    assert last(r"So $$P(F \mid A) = " + BAYES + ".$$").verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $P(A) = 0.2$ and $P(B) = 0.5$. Then $$P(A \cup B) = 0.6.$$",
        r"Suppose $P(A) = 0.2$, $P(B) = 0.5$ and $P(A \cap B) = 0.4$. Then $$P(A \cup B) = 0.3.$$",
        TEST + r"Among patients $P(F) = 0.1$.",
        TEST + r"Among patients $P(F) = 0.1$. So $$P(A) = 0.91 \cdot 0.1 + 0.04 \cdot 0.9.$$",
        TEST + r"If the rate is ten percent, then $$P(A) = 0.91 \cdot 0.1 + 0.04 \cdot 0.9.$$",
        TEST + r"Now let the rate be ten percent. Then $$P(A) = 0.91 \cdot 0.1 + 0.04 \cdot 0.9.$$",
        TEST + "\n\nSome words.\n\nMore words.\n\nYet more.\n\n" + r"Then $$P(A) = 0.5.$$",
    ],
)
def test_values_that_are_too_few_or_impossible_or_outdated_decide_nothing(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")
