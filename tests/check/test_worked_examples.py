"""A worked example is an instance of the document's own theorem."""

import pytest

NOTES = r"""**Definition.** Let $x_1, \dots, x_m$ be independent draws from a distribution $D$.
For a loss $c(h, x) \in [0, 1]$ define $L(h) = E_{x \sim D}[c(h, x)]$ and $\hat L(h) = \frac1m \sum_{i=1}^m c(h, x_i)$.
For a distribution $\rho$ define $L(\rho) = E_{h \sim \rho}[L(h)]$ and $\hat L(\rho) = E_{h \sim \rho}[\hat L(h)]$.

**Theorem.** Fix a prior $\pi$, $\beta > 0$ and $\eta \in (0, 1)$.
With probability at least $1 - \eta$, for every posterior $\rho \ll \pi$,
$$L(\rho) \le \hat L(\rho) + \frac{\mathrm{KL}(\rho \| \pi) + \ln(1/\eta)}{\beta m} + \frac{\beta}{8}.$$

**Example.** The empirical loss is $0.2$ on $m = 1000$ points, and $\mathrm{KL}(\rho \| \pi) = \ln 5 \approx 1.609$.
With $\beta = 0.4$ and $\eta = 0.02$ the theorem gives
$$L(\rho) \le 0.2 + \frac{1.609 + \ln 50}{400} + 0.05 \approx 0.264.$$
"""


@pytest.fixture
def example(judged):
    return lambda old="", new="": judged(NOTES.replace(old, new) if old else NOTES, lines={11})


def test_the_opening_bound_rests_on_the_event(example):
    opening, value = example()
    assert (opening.verdict, value.verdict) == ("rounded", "rounded")  # 1.609 is below ln 5
    assert opening.notes and "event" in opening.assumptions[0].source and opening.assumptions[0].position.line == 7
    assert example("1.609", "1.610")[0].verdict == "proved"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"\ln 50}{400} + 0.05 \approx 0.264", r"\ln 20}{400} + 0.05 \approx 0.262"),
        (
            r"\le 0.2 + \frac{1.609 + \ln 50}{400} + 0.05 \approx 0.264",
            r"\le 0.1 + \frac{1.609 + \ln 50}{400} + 0.05 \approx 0.164",
        ),
        (r"{400} + 0.05 \approx 0.264", r"{1000} + 0.05 \approx 0.256"),
        (
            r"L(\rho) \le 0.2 + \frac{1.609 + \ln 50}{400} + 0.05 \approx 0.264",
            r"0.2 + \frac{1.609 + \ln 5}{400} + 0.05 \approx 0.258",
        ),
        (r"\eta = 0.02", r"\eta = 2"),
    ],
)
def test_a_wrong_number_carried_through_correctly_is_found(example, old, new):
    steps = example(old, new)
    assert steps[0].verdict == "doubtful" and "line 7" in steps[0].reason
    assert all(step.verdict == "rounded" for step in steps[1:])


def test_what_is_claimed_with_high_probability_is_not_claimed_of_every_sample(judged):
    assert judged(NOTES, lines={7})[0].verdict == "proved"
    always = NOTES.replace(r"With probability at least $1 - \eta$, for", "For")
    assert judged(always, lines={7})[0].verdict == "wrong"


def test_a_false_theorem_is_refuted(judged):
    assert judged(NOTES.replace(r"{\beta}{8}", r"{\beta}{80}"), lines={7})[0].verdict == "wrong"
