"""Equations that one small edit mends, where something that was not understood stands in the way of `wrong`."""

import pytest

DOUBTED = {
    "a stray letter": (r"So $$f(x) (x + 1)^2 = f(y) (x^2 + 2x + 1).$$", "(x)"),
    "a member for the whole": (r"So $$g(y_i) (y_i - m)^2 = g(y_i) (z^2 - 2 m z + m^2).$$", "y_i"),
    "a condition the wrong way round": (r"So $$p(x) = \int p(z \mid x) p(z) \, dz.$$", r"x\mid z"),
    "an inverted ratio among approximations": (
        r"The approximation rests on $$\frac{g(u)/g(w)}{g(v)/g(w)} = \frac{g(v)}{g(u)}.$$",
        r"\frac",
    ),
}


@pytest.mark.parametrize(("text", "edit"), DOUBTED.values(), ids=DOUBTED)
def test_it_is_doubted_and_the_edit_is_offered(last, text, edit):
    step = last(text)
    assert step.verdict in ("doubtful", "wrong") and step.witness
    assert edit in step.suggestion


@pytest.mark.parametrize(
    "text",
    [
        r"The losses have one mean, so $$\frac{1}{n} \sum_{i=1}^n g(z_i) = \frac{1}{n} \sum_{i=1}^n g(z_1).$$",
        r"Up to a constant factor, $$\frac{(x - m)^2}{2} + \frac{y^2}{2} = (x - m)^2 + y^2.$$",
        r"Ignoring constants, $$\log(2 x y) + \log x = \log(x y) + \log x.$$",
        r"The channel has $$W_{B|A}(0|0) = W_{B|A}(1|1) = 0.9.$$",
        r"Let $X_i$ be random variables. Observe that for all $i$, $X_i = X_{i+10} = X_{i+20}$.",
        r"The update is $$w_{t+1} = w_t - \eta (g_t + 2 \lambda w_t).$$",
    ],
)
def test_what_the_text_explains_is_left_alone(judged, text):
    assert not [step for step in judged(text) if step.verdict in ("doubtful", "wrong")]


@pytest.mark.parametrize(
    "text",
    [
        r"So $$(u - a)^2 = u^2 + 2 a u + a^2 \quad \text{(multiplying out, as $u u = u^2$)}$$",
        r"Let $u = \mystery{v}$. So $$(u - a)^2 + b = u^2 + 2 a u + a^2 + b.$$",
        r"So $$\log \frac{\Gamma_p(a) e^{-u/2}}{\Gamma_p(b) e^{-v/2}} = \log \left( \frac{\Gamma_p(a)}{\Gamma_p(b)}"
        r" e^{-u/2 - v/2} \right).$$",
    ],
    ids=["words in the formula", "a definition that was not read", "an unknown function under a logarithm"],
)
def test_a_lost_sign_is_wrong_whatever_else_is_unknown(judged, text):
    assert "wrong" in [step.verdict for step in judged(text)]


def test_an_earlier_equation_that_only_a_zero_meets_does_not_hide_a_slip(last):
    text = r"We have $$e^{m a/(p + 1)} = d.$$ Also $$\log d = \frac{m a}{p - 1}.$$"
    assert last(text).verdict not in ("proved", "tested")


def test_a_distant_sum_of_the_same_length_does_not_hide_a_slip(last):
    text = (
        r"Let $\varepsilon_i \sim N(0, s^2)$. Suppose $R(a, 2) = \sum_{i=1}^n \varepsilon_i^2$."
        r" Then $$\sum_{i=1}^n (x_i - c)^2 = \sum_{i=1}^n x_i^2 - 2 c \sum_{i=1}^n x_i - n c^2.$$"
    )
    assert last(text).verdict == "wrong"


def test_a_sign_still_excuses_a_step_when_a_hypothesis_ties_the_symbols(last):
    text = r"Let $d > 0$. Suppose $a e^{-b d^2} \ge 1$. Then $$\inf_{t \in [0, d]} a e^{-b t^2} = a e^{-b d^2}.$$"
    assert last(text).verdict == "doubtful"
