"""Steps that compute with a law that the text writes out."""

import pytest

from pbsym.check import check_text

MARKDOWN = "The joint law:\n\n| | $Y=0$ | $Y=1$ |\n|--|--|--|\n| $X=0$ | 1/2 | 1/4 |\n| $X=1$ | 0 | 1/4 |\n\n"
JOINT = {
    "markdown": (MARKDOWN, "md"),
    "no outer bars": ("$p(x,y)$ | $y=0$ | $y=1$\n-|-|-\n$x=0$ | 0.5 | 0.25\n$x=1$ | 0 | 0.25\n\n", "md"),
    "html": (
        "<table><tr><th></th><th>X=0</th><th>X=1</th></tr>\n<tr><td>Y=0</td><td>1/2</td><td>0</td></tr>\n"
        "<tr><td>Y=1</td><td>1/4</td><td>1/4</td></tr></table>\n\n",
        "md",
    ),
    "tabular with margins": (
        r"The law is \begin{center}\begin{tabular}{c|cc|c} & $Y=0$ & $Y=1$ & total \\ \hline "
        r"$X=0$ & $\frac12$ & $\frac14$ & $\frac34$ \\ $X=1$ & $0$ & $\frac14$ & $\frac14$ \\ \hline "
        r"total & $\frac12$ & $\frac12$ & \end{tabular}\end{center} ",
        "tex",
    ),
    "array": (
        r"Take \[\begin{array}{c|cc} X \backslash Y & 0 & 1 \\ \hline 0 & 1/2 & 1/4 \\ 1 & 0 & 1/4 \end{array}\] ",
        "tex",
    ),
    "point masses": (r"Let $P(X=0,Y=0) = 1/2$, $P(Y=1,X=0) = 1/4$ and $P(X=1,Y=1) = 1/4$. ", "md"),
}
SINGLE = [
    r"Let $X$ take the values $1, 2, 3$ with probabilities $1/2, 1/4, 1/4$. ",
    r"Suppose $X$ is 1 with probability 0.5, 2 with probability 0.25, and 3 with probability 0.25. ",
    r"Let $X = \begin{cases} 1 & \text{w.p. } 1/2 \\ 2 & \text{w.p. } 1/4 \\ 3 & \text{w.p. } 1/4 \end{cases}$. ",
    r"Let $P(X=1) = 1/2$ and $P(X=2) = P(X=3) = 1/4$. ",
    r"Let $p_X(1) = 1/2$, $p_X(2) = 1/4$ and $p_X(3) = 1/4$. ",
    r"A source $X$ emits three letters, with $p(1) = 1/2$, $p(2) = 1/4$ and $p(3) = 1/4$. ",
    r"A variable has $P(X=1) = 1/2$, $P(X=2) = 1/4$ and $P(X=3) = 1/4$. ",
    "| $x$ | 1 | 2 | 3 |\n|-|-|-|-|\n| $P(X=x)$ | 1/2 | 1/4 | 1/4 |\n\n",
    "| $x$ | 1 | 2 | 3 |\n|-|-|-|-|\n| Probability | 1/2 | 1/4 | 1/4 |\n| cdf | 1/2 | 3/4 | 1 |\n\n",
    "| $x$ | $p(x)$ |\n|-|-|\n| 1 | 50% |\n| 2 | 25% |\n| 3 | 25% |\n\n",
]
TWO_LAWS = "| $x$ | a | b |\n|-|-|-|\n| $p(x)$ | 1/2 | 1/2 |\n| $q(x)$ | 1/4 | 3/4 |\n\n"
VALUES = {
    "P(X = 0)": "3/4",
    r"\Pr(Y = 1 \mid X = 0)": "1/3",
    r"P(X + Y \ge 1)": "1/2",
    r"P(X = 1 \text{ or } Y = 0)": "3/4",
    r"\mathbb{E}[XY]": "1/4",
    "E[X | Y = 1]": "1/2",
    "E[X^2] - E[X]^2": "3/16",
    "E[(X - E[X])^2]": "3/16",
    r"\operatorname{Var}(X + Y)": "11/16",
    r"\operatorname{Cov}(X, Y)": "1/8",
    "H(X, Y)": "1.5",
    "H(X | Y)": "1/2",
    "H(X + Y)": "1.5",
    "H(X | Y = 1)": "1",
    "I(X; Y)": r"\frac32 - \frac34 \log_2 3",
}


@pytest.mark.parametrize(("law", "kind"), JOINT.values(), ids=JOINT)
def test_a_joint_law_is_read_however_it_is_written(law, kind):
    steps = check_text(law + "Then $P(X = 0) = 3/4$ and $P(Y = 0) = 3/4$.", kind, workers=0).steps
    assert [step.verdict for step in steps if step.verdict != "given"] == ["proved", "wrong"]


@pytest.mark.parametrize("law", SINGLE)
def test_a_law_of_one_variable_is_read_however_it_is_written(law):
    steps = check_text(law + "Then $E[X] = 7/4$ and $E[X^2] = 3$.", "md", workers=0).steps
    assert [step.verdict for step in steps[-2:]] == ["proved", "wrong"]
    assert not {"wrong", "doubtful"} & {step.verdict for step in steps[:-2]}


@pytest.mark.parametrize(("quantity", "value"), VALUES.items())
def test_a_quantity_is_computed(last, quantity, value):
    assert last(f"{MARKDOWN}Then ${quantity} = {value}$.").verdict == "proved"
    assert last(f"{MARKDOWN}Then ${quantity} = 7/8$.").verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (MARKDOWN + r"Let $Z = X - Y$. Then $E[Z] = -1/4$.", "proved"),
        (MARKDOWN + r"So $H(X) \approx 0.811$.", "rounded"),
        (MARKDOWN + r"So $H(X) \approx 0.562$.", "rounded"),
        (MARKDOWN + r"So $H(X) \approx 0.562$ bits.", "wrong"),
        (r"Let $H(X) = -\sum_x p(x) \log_2 p(x)$. " + SINGLE[0] + "Then $H(X) = 1.5$.", "proved"),
        ("| $x$ | a | b |\n|-|-|-|\n| $p(x)$ | 0.2 | 0.8 |\n\nSo $P(X \\ne a) = 0.8$.", "proved"),
        (TWO_LAWS + r"So $D(p \| q) = 1 - \frac12 \log_2 3$.", "proved"),
        (TWO_LAWS + r"So $D(q \| p) = 1 - \frac12 \log_2 3$.", "wrong"),
        (SINGLE[0] + r"Then $H(X) = 1.5 \text{ nats}$.", "wrong"),
        (SINGLE[0] + r"Then $H(X) = 1.5 \ln 2$ bits.", "wrong"),
        (SINGLE[0] + r"Then $E[2^X] = 4$.", "proved"),
        (SINGLE[0] + r"A gambler wins $E[X] = 7/4$.", "tested"),
        (SINGLE[0] + r"A gambler wins $E[X] = 2$.", "doubtful"),
        (MARKDOWN + "| $y$ | 0 | 1 |\n|-|-|-|\n| $P(Y=y)$ | 1/2 | 1/2 |\n\nSo $E[XY] = 1/4$.", "proved"),
        (r"The entropy is $H(1/4) \approx 0.811$ bits.", "rounded"),
        (TWO_LAWS + r"So $H(X) = 1$ bit.", "unchecked"),
        (r"The entropy is $H(1/2, 1/4, 1/4) = 1.5$ bits.", "proved"),
        (r"Let $p = (1/2, 1/2)$ and $q = (1/4, 3/4)$. Then $D(p \| q) \approx 0.2075$ bits.", "rounded"),
        (r"Let $p = (1/2, 1/2)$ and $q = (1/4, 3/4)$. Then $\mathrm{KL}(q \| p) \approx 0.2075$ bits.", "wrong"),
    ],
)
def test_entropies_and_derived_variables(last, text, verdict):
    assert last(text).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        MARKDOWN + "Now suppose the coin is tampered with. Then $P(X = 0) = VALUE$.",
        MARKDOWN + "Let $X$ be uniform. Then $P(X = 0) = VALUE$.",
        MARKDOWN + "Given $Y = 1$, $P(X = 0) = VALUE$.",
        "# A channel\n\n" + MARKDOWN + "# Another channel\n\nThen $P(X = 0) = VALUE$.",
        MARKDOWN + r"Let $H(X) = -\log \sum_x p(x)^2$. Then $H(Y) - 1/4 = VALUE$.",
        MARKDOWN + "Let $H$ be the energy. Then $H(Y) - 1/4 = VALUE$.",
        MARKDOWN.replace("1/2", "3/4") + "Then $P(X = 0) = VALUE$.",
        "If it rains, $X$ takes the values $0, 1$ with probabilities $3/4, 1/4$. Then $P(X = 0) = VALUE$.",
    ],
)
@pytest.mark.parametrize("value", ["3/4", "1/3"])
def test_a_law_that_may_not_be_meant_decides_nothing(last, text, value):
    assert last(text.replace("VALUE", value)).verdict == "unchecked"


def test_one_law_proves_no_claim_about_all(last):
    assert last(MARKDOWN + "In general $H(Y) = 2 H(X | Y)$.").verdict != "proved"
    assert last(MARKDOWN + "For any two variables, $H(X | Y) = 1/2$.").verdict != "proved"


def test_the_table_is_listed_and_an_edit_keeps_the_authors_side(last):
    step = last(MARKDOWN + "Then $P(X = 0) = 3/5$.")
    assert step.suggestion == "write 4 for 5"
    assert any(assumption.position and assumption.position.line == 3 for assumption in step.assumptions)
