"""What a reader would not call a mistake, each beside a like text that is one."""

import pytest

UPDATES = (
    r"The updates are \begin{align*} u_{t+1} &= u_t - h v_t + b (u_t - u_{t-1}) \\"
    r" v_{t+1} &= v_t - h u_t + b (v_t - v_{t-1}) \end{align*} "
    r"@ $$v_{t+1} = v_t - h u_{t+1} + b (v_t - v_{t-1}).$$"
)


@pytest.mark.parametrize(
    ("text", "loose", "mistaken"),
    [
        (UPDATES, "Now we alternate.", "Hence"),
        (r"We write $\log$ for @ $\ln$. Then $$\log 8 = 3.$$", "base 2, unlike", "the natural logarithm"),
        (r"We have $$\operatorname{sign}(@) = 1.$$", "0", "-2"),
    ],
)
def test_it_is_not_called_wrong(judged, text, loose, mistaken):
    found = [any(step.verdict == "wrong" for step in judged(text.replace("@", part))) for part in (loose, mistaken)]
    assert found == [False, True]


def test_names_may_be_given_one_value(judged):
    text = r"Let $p > 1$ and $1/p + 1/q = 1$." + "\n\n" + r"- Euclidean norm: $q = p = 2$"
    assert all(step.verdict != "wrong" for step in judged(text))


def test_an_equals_sign_may_join_two_inequalities(judged):
    steps = judged(r"So $$2 a b \le a^2 + b^2 = b a + a b \le a^2 + b^2.$$")
    assert [step.verdict for step in steps] == ["proved", "unchecked", "proved"] and "join" in steps[1].reason


def test_a_logarithm_to_a_base_is_taken_to_be_defined(last):
    assert last(r"So $$\log_2 a = \frac{1}{a \ln 2} a + \log_2 a - \frac{1}{\ln 2}.$$").verdict == "proved"
