"""Rounding, definedness, witnesses, suggestions and what a step may lean on."""

import pytest

from pbsym.check.rounding import UNSAFE


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"7/20 = 0.35", "proved"),
        (r"1/3 = 0.333", "rounded"),
        (r"1/3 = 0.334", "wrong"),
        (r"2/3 = 0.666", "wrong"),
        (r"2/3 = 0.666\ldots", "rounded"),
        (r"1/8 \approx 0.13", "rounded"),
        (r"1/8 \approx 0.12", "rounded"),
        (r"1/8 \approx 0.14", "wrong"),
        (r"100/3 = 33", "wrong"),
        (r"100/3 \approx 33", "rounded"),
        (r"e^8 \approx 3000", "rounded"),
        (r"e^8 \approx 2900", "wrong"),
        (r"e^{-18} \approx 1.5 \times 10^{-8}", "rounded"),
        (r"e^{-18} \approx 1.5 \times 10^{-7}", "wrong"),
        (r"1/3 \approx 33.3\%", "rounded"),
        (r"0.693 \approx \ln 2", "rounded"),
        (r"\ln 7 / 100 + 2/8 = 1.946/100 + 0.25", "rounded"),
        (r"\ln 7 / 100 + 2/8 = 1.956/100 + 0.25", "wrong"),  # 0.25 is exact, so it has no slack to lend
        (r"\ln 7 + 1/3 = 1.956 + 0.3", "wrong"),  # nor does the coarse 0.3 cover for 1.956
        (r"100(\ln 20 + \ln 3) \approx 100(3.00 + 1.10) \approx 409.4", "rounded"),
        (r"1/4 \le 1/3 \approx 0.34", "rounded"),
        (r"1/2 \ge 1/3 \approx 0.34", "wrong"),
        (r"0.31 \le 0.3", "wrong"),
        (r"\pi \approx 22/7", "unchecked"),
    ],
)
def test_rounding(last, formula, verdict):
    assert last(f"We compute $${formula}.$$").verdict == verdict


def test_a_bound_rounded_in_the_unsafe_direction_gets_a_note(last):
    unsafe, safe = last(r"So $\ln 2 \le 0.69$."), last(r"So $1/2 \le \ln 2 \approx 0.7$.")
    assert (unsafe.verdict, unsafe.notes) == ("rounded", (UNSAFE,))
    assert (safe.verdict, safe.notes) == ("rounded", ())


def test_a_number_in_a_hypothesis_is_exact(last):
    assert last(r"Let $x = 0.3$. Then $10 x = 3.4$.").verdict == "wrong"


def test_a_rounded_value_may_be_carried_on(last):
    assert last(r"Let $c = \ln 4 \approx 1.39$. Then $1000 c = 1390$.").verdict in ("proved", "rounded")


def test_with_symbols_only_a_constant_is_rounded(last):
    assert last(r"For real $x$, $x/\sqrt{2\pi} = 0.399 x$.").verdict == "rounded"
    assert last(r"For all $p \in [0, 1]$, $$p(1-p) \le 0.2.$$").verdict == "wrong"


def test_definedness_is_taken_for_granted_and_listed(last):
    step = last(r"We have $$\frac{x^2}{x} = x.$$")
    assert step.verdict == "proved"
    assert ("x ≠ 0", "taken for granted") in [(a.statement, a.source) for a in step.assumptions]


def test_a_stated_range_must_not_hold_an_undefined_point(last):
    step = last(r"For all $x \ge 0$, $$\frac{x^2}{x} = x.$$")
    assert step.verdict == "doubtful" and step.witness.values == (("x", "0"),)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        (r"So $(2.5 + \ln 10)/200 = 4.9026/200$.", "write 4.8026 for 4.9026"),
        (r"For real $x, y$, $(x - y)^2 = x^2 - 2xy - y^2$.", "write +y^2 for -y^2"),
        (r"For real $x, y$, $(x + y)^2 = x^2 + 3xy + y^2$.", "write 2 for 3"),
        (r"For $x > 0$, $$\ln x \ge x - 1.$$", "write ≤ for ≥"),
        (r"For $x > 0$, $$\ln x = x - 1.$$", "write ≤ for ="),
        (r"For real $x$, $$1 + x < e^x.$$", "write ≤ for <"),
        (r"For $x > 0$, $$x^3 + 7 = \ln x + \sin x.$$", "write ≥ for ="),
        (r"For real $x$, $$x^3 = \cos x + x.$$", ""),
    ],
)
def test_a_wrong_step_comes_with_a_witness_and_a_checked_edit(last, text, suggestion):
    step = last(text)
    assert (step.verdict, step.suggestion) == ("wrong", suggestion)
    assert step.witness.lhs and step.witness.rhs


def test_two_false_steps_around_one_bad_line_are_one_finding(judged):
    first, second = judged(r"$$6 \cdot 7 = 40 + 3 = 42$$")
    assert second.same_finding_as == first.position
    assert judged(r"$$6 \cdot 7 = 40 + 3 = 44$$")[1].same_finding_as is None


def test_a_refuted_step_is_never_leaned_on(judged):
    steps = judged(r"Let $x$ be real. Then $(x + 1)^2 = x^2 + 1$. Hence $2(x + 1)^2 = 2x^2 + 2$.")
    assert steps[0].verdict == "wrong" and steps[1].verdict == "wrong"


def test_a_stated_value_is_leaned_on_and_listed(last):
    step = last(r"Let $X$ be a bounded random variable. Its mean is $E[X] = 3$. Hence $E[2X + 1] = 7$.")
    assert step.verdict == "proved" and any("= 3" in a.statement for a in step.assumptions)


def test_a_statement_does_not_prove_itself(judged):
    claim = r"$$\int_0^1 x^{a x} \, dx \le 1 - a/(5 + 5a)$$"
    steps = judged(f"**Lemma.** For $a > 0$, {claim}\n\n**Proof.** We have {claim} Again, {claim}")
    assert not any(a.source.startswith("earlier") for step in steps for a in step.assumptions)


def test_a_verdict_does_not_depend_on_what_else_is_judged(judged):
    text = "Let $X$ be a bounded random variable with $E[X^2] = 5$.\nIts mean is $E[X] = 2$.\nSo $Var(X) = 1$."
    assert judged(text, lines={3}) == judged(text)[-1:]


@pytest.mark.parametrize(
    "text",
    [
        "$$" + " = ".join(["x"] * 300) + "$$",
        "Let " + " and ".join(["$x > 0$"] * 200) + ".",
        "Let $b_0 > 0$. "
        + " ".join(f"Let $b_{{{k + 1}}} = b_{{{k}}}^2 + b_{{{k}}}$." for k in range(40))
        + " So $b_{40}^2 > 0$.",
    ],
    ids=["chain", "hypotheses", "definitions"],
)
def test_absurd_sizes_end(judged, text):
    assert "wrong" not in {step.verdict for step in judged(text)}


@pytest.mark.parametrize(
    "text",
    [
        r"$$\infty - \infty = 0 \cdot \infty$$",
        r"$$e^{-\infty} \neq 0$$",
        r"$$1/0 = 2/0$$",
        r"Let $Y$ be a random variable. Then $$\mathbb{E}[\log(Y - e^Y)] \le \mathbb{E}[Y] - 5.$$",
        r"We have $$|a^n| = a^n.$$",
    ],
)
def test_what_is_undefined_or_impossible_proves_nothing(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")


def test_a_step_that_only_a_full_search_refutes_is_not_leaned_on(judged):
    spike = r"\exp(-10^{12}(x - 0.31415926)^2)"
    steps = judged(rf"Let $x$ be real. Then $${spike} \le 0.5.$$ Hence $${spike} < 0.6.$$")
    assert [step.verdict for step in steps] == ["wrong", "wrong"]


def test_a_value_is_news_unless_the_context_fixes_it(last):
    setting = "Let $X$ be a bounded random variable with mean zero"
    assert last(setting + ". Then $E[X^2] = 2$.").code == "unknown-quantity"
    assert last(setting + " and unit variance. Then $E[X^2] = 2$.").verdict == "wrong"
