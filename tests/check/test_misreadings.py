"""False steps that follow only if the prose is misread, each beside a wording under which the step is true."""

import pytest

BOUNDED = "Let $U$ and $V$ be bounded random variables"
LIKELY = (
    "Let $0 < a < 1/4$ and let $W$ be a random variable. Suppose that with probability at least $1 - a$, $W \\le 1$."
)
PAIRS = {
    "independent of": (
        BOUNDED + r", where $V$ is independent of $U$. Then $$Var(U + V) = Var(U) + Var(V).$$",
        BOUNDED + r", where $V$ is independent of $U$. Then $$Var(U + V) = Var(U).$$",
    ),
    "pairwise": (
        r"Let $U_1, \dots, U_m$ be independent random variables in $[0, 1]$. "
        r"So $$E[\prod_{i=1}^m U_i] = \prod_{i=1}^m E[U_i].$$",
        r"Let $U_1, \dots, U_m$ be pairwise independent random variables in $[0, 1]$. By independence, "
        r"$$E[\prod_{i=1}^m U_i] = \prod_{i=1}^m E[U_i].$$",
    ),
    "given something": (
        BOUNDED + r". They are independent. So $$E[UV] = E[U] E[V].$$",
        BOUNDED + r". Given $W$, they are independent. So $$E[UV] = E[U] E[V].$$",
    ),
    "some of which": (
        r"Let $s, t$ be real numbers, both positive. Then $$s + t > 0.$$",
        r"Let $s, t$ be real numbers, some of which are positive. Then $$s + t > 0.$$",
    ),
    "a higher probability": (
        LIKELY + r" Then with probability at least $1 - a$, $$W \le 2.$$",
        LIKELY + r" Then with probability at least $1 - a/2$, $$W \le 2.$$",
    ),
    "an event for a certainty": (LIKELY + r" On this event, $$W \le 2.$$", LIKELY + r" Then $$W \le 2.$$"),
    "the union bound": tuple(
        r"Let $0 < a < 1/4$. Suppose that with probability $1 - a$, $r \le s$. Suppose that with probability $1 - a$, "
        rf"$s \le t$. Then with probability $1 - {failure}$, $$r \le t.$$"
        for failure in ("2a", "a")
    ),
    "a function of the variable": tuple(
        rf"The height $y$ is {what}. Then $$\frac{{d}}{{ds}} (s^2 y) = 2 s y.$$"
        for what in ("a constant", "a smooth function of the distance $s$")
    ),
    "letters that are matrices": tuple(
        rf"Here are some rules for {what}. We have $$(A + B)(A - B) = A^2 - B^2.$$" for what in ("numbers", "matrices")
    ),
    "only some are independent": tuple(
        rf"Let $U, V, W$ be bounded random variables. {which} are independent. So $$E[VW] = E[V] E[W].$$"
        for which in ("They", "The first two")
    ),
    "a name after its description": tuple(
        rf"Let $U$ be a bounded random variable, and denote its {what} by $m$. Then $$E[U - m] = 0.$$"
        for what in ("mean", "median")
    ),
    "complex entries": tuple(
        rf"Let $v$ be a vector with {what} entries. Then $$\|v\|^2 = v^\top v.$$" for what in ("small", "complex")
    ),
    "another norm": tuple(
        rf"We use the {what} norm. Let $v \in \mathbb{{R}}^d$. Then $$\|v\|^2 = v^\top v.$$"
        for what in ("Euclidean", "supremum")
    ),
    "a value that may be infinite": tuple(
        rf"Let $s$ be a waiting time, which may be {what}. Then $$s + 1 > s.$$" for what in ("long", "infinite")
    ),
    "another arithmetic": tuple(
        rf"Let $s$ and $t$ be real. In {what}, $$(s + t) - t = s.$$" for what in ("any case", "single precision")
    ),
    "a rate that varies": tuple(
        rf"The rate $r$ {what}. So $$\sum_{{k=1}}^m r g_k = r \sum_{{k=1}}^m g_k.$$"
        for what in ("is fixed", "shrinks as we go")
    ),
    "a curve": tuple(rf"Suppose $u v {sign} 1$. Then $$\frac{{d}}{{du}} (u v) = v.$$" for sign in (">", "=")),
    "a value that was changed": tuple(rf"Let $k = 4$. {then}. So $$k^2 = 16.$$" for then in ("Square it", "Double it")),
    "one kernel in both directions": tuple(
        rf"Consider a {what} density. Then $$p(u) p(v|u) = p(v) p(u|v).$$" for what in ("joint", "transition")
    ),
    "no longer independent": tuple(
        rf"Let $U$ and $V$ be independent bounded random variables. Now $U$ and $V$ {what}. So $$E[UV] = E[U] E[V].$$"
        for what in ("are nonnegative", "might be correlated")
    ),
    "an appeal to more than was said": tuple(
        rf"Let $U$ and $V$ be {what} bounded random variables. By independence, $$E[U^2 V] = E[U^2] E[V].$$"
        for what in ("independent", "uncorrelated")
    ),
    "complex numbers": (
        r"Let $z \in \mathbb{C}$. Then $$(z + 1)^2 = z^2 + 2z + 1.$$",
        r"Let $z \in \mathbb{C}$. Then $$z^2 \ge 0.$$",
    ),
    "an unknown kind of number": (
        r"Let $r$ be the rate. Then $$r^2 \ge 0.$$",
        r"Let $r$ be an eigenvalue. Then $$r^2 \ge 0.$$",
    ),
    "maps": (
        r"Let $S$ and $T$ be linear maps. Then $$S \cdot (T + T^2) = ST + S T^2.$$",
        r"Let $S$ and $T$ be linear maps. Then $$ST = TS.$$",
    ),
    "a factor that is random": (
        r"Let $U$ be a bounded random variable, and let $c$ be a constant. Then $$E[cU] = c E[U].$$",
        r"Let $U$ be a bounded random variable, and let $c$ be its sign. Then $$E[cU] = c E[U].$$",
    ),
    "the other case": (
        r"Suppose $t \ge 0$. Then $|t| = t$. Squaring is harmless: $$\sqrt{t^2} = t.$$",
        r"Suppose $t \ge 0$. Then $|t| = t$. The other case is alike: $$\sqrt{t^2} = t.$$",
    ),
    "a piece of a function": tuple(rf"Let $g(t) = t$ for $t \ge 0$. Then $$g({t}) = {t}.$$" for t in (2, -2)),
    "an assumption that is only weighed": (
        r"Let $t > 1$. So $$t^2 > t.$$",
        r"We might assume $t > 1$, but we do not. So $$t^2 > t.$$",
    ),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_only_the_true_wording_is_proved(last, kind):
    true, false = (last(text).verdict for text in PAIRS[kind])
    assert true == "proved"
    assert false not in ("proved", "rounded", "tested", "given")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $N \ge 1$. Plugging in $N = 1000$ on the right, $$\frac{1}{N + 1} + \frac{1}{N + 2} \le \frac{2}{N}.$$",
        "For example, let $g(t) = t^2$, so that $g(2) = 4$.\n\nA concave $g$ has $$g(0) + g(2) \\le 2 g(1).$$",
        r"Let $A$ and $B$ be events. Here $A \Rightarrow B$, so $$P(A) \le P(B).$$",
        r"Let $U$ be a random variable. Now $U > 2 \Rightarrow U > 1$, so $$P(U > 2) \le P(U > 1).$$",
        r"Let $u, v \in \mathbb{R}^d$ be perpendicular. Then $$\|u - v\|^2 = \|u\|^2 + \|v\|^2.$$",
        r"Let $g$ be an odd function, and $c > 0$. The halves cancel: $$\int_{-c}^{c} g(t) \, dt = 0.$$",
        r"Let $q_i > 0$. By Jensen, $$c = \sum_{i=1}^m q_i \log(1/q_i) \le \log \sum_{i=1}^m q_i (1/q_i).$$",
        r"So $$\log V^{K+1} + 3 K = \log(V^{K+1} / V^1) + 3 K = c.$$",
        r"So $$c = 3 r \int_0^\infty e^{-v} v^{r/3 - 1} \, dv = 3 r \, \Gamma(r/3).$$",
        r"Let $A$ and $B$ be events that never occur together. Then $$P(A \cup B) = P(A) + P(B).$$",
    ],
)
def test_a_true_step_is_not_wrong(judged, text):
    assert "wrong" not in {step.verdict for step in judged(text)}


def test_a_habit_of_the_field_is_assumed_and_listed(last):
    step = last(r"We have $$\frac{\log(1/\delta)}{n} \le \log(2/\delta).$$")
    habits = {one.statement for one in step.assumptions if one.source == "a habit of the field"}
    assert (step.verdict, habits) == ("proved", {"n ≥ 1", "δ > 0", "δ < 1"})
    assert last(r"Let $n$ be real. We have $$n^2 \ge n.$$").verdict == "wrong"


def test_the_defaults_are_listed(last):
    step = last(r"Let $U$ be a bounded random variable. Then $$E[cU] = c E[U].$$")
    assert {one.statement for one in step.assumptions if one.source == "default"} == {
        "c is a real number",
        "c is not random",
    }


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a, b > 0$ be frugal. Then $$\sqrt{a + b} = \sqrt{a} + \sqrt{b}.$$",
        r"Seien $a, b > 0$ zwei beliebige Zahlen. Dann gilt $$(a + b)^3 = a^3 + b^3.$$",
        r"Let $\sigma_i \in \{-1,+1\}$ be independent Bernoulli random variables. T"
        r"hen $\sum_{i=1}^n \sigma_i x_i = \sum_{i=1}^n x_i$.",
        r"First $5/100 = 0.05$. So $0.05 + 3.6889/200 + 0.25 \approx 0.3148$.",
        r"Let $X$ be a random variable. We know that $Z(n) + 1 = X + 1$. Then $$\mathbb{E}[X^2] = \mathbb{E}[X]^2.$$",
    ],
)
def test_an_excuse_that_mends_nothing_or_is_degenerate_is_none(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    ("formula", "mended"),
    [
        (r"(x + y)^2 = x^2 + 3xy + y^2", r"(x + y)^2 = x^2 + 2xy + y^2"),
        (r"(x - y)^2 = x^2 - 2xy - y^2", r"(x - y)^2 = x^2 - 2xy +y^2"),
        (r"x^2 + y^2 \leq 2xy", r"x^2 + y^2 \ge 2xy"),
        (r"\frac{1}{3} + \frac{1}{7} \approx 0.467", r"\frac{1}{3} + \frac{1}{7} \approx 0.476"),
    ],
)
def test_an_edit_can_be_applied_to_the_source(last, formula, mended):
    line = f"Then $${formula}$$"
    edit = last(f"Let $x, y$ be real.\n{line}").edit
    assert (edit.start.line, edit.end.line) == (2, 2)
    assert line[: edit.start.column - 1] + edit.text + line[edit.end.column - 1 :] == f"Then $${mended}$$"


def test_there_is_no_edit_inside_a_macro(last):
    step = last(r"\newcommand{\mixed}{3xy} Let $x, y$ be real. Then \[(x + y)^2 = x^2 + \mixed + y^2\]", "tex")
    assert (step.suggestion, step.edit) == ("write 2 for 3", None)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $r > 0$. The tail is below one half exactly when $$k \ge \frac{\ln 2}{2r}.$$",
        r"After cancelling we are left with $$\int_0^2 t \, dt = 3.$$",
        r"Let $P$ and $Q$ be normal laws with means $a$ and $b$. We are left with $$D(P \| Q) = (a - b)^2.$$",
        r"Let $c > 0$. The sum $c/s + s$ over $s > 0$ is least at $s = c$.",
        r"The maximum is attained at $s = 3$.",
        r"Both tests pass with probability $$P(A \cap B) \ge 1/2.$$",
        r"Let $M$ be any rotation or reflection. Here we get $\det M = 1$.",
        r"Let $U$ and $V$ be random variables. $$I(U;V) = H(U) + H(V|U)$$",
    ],
)
def test_an_assertion_is_not_given(last, text):
    assert last(text).verdict in ("unchecked", "wrong")


@pytest.mark.parametrize(
    "text",
    [
        r"Both the target $a$ and the guess $b$ are spins. So $$(a + b)^2 = 2 + 2ab.$$",
        r"Let $M$ be a matrix. It is symmetric and reproducing, so for any vector $v$ $$\|Mv\|^2 = v^\top M v.$$",
        r"Suppose $m g > g + 4/g$ and $m \ge 1$. Then $$(m - 1) g^2 > 4.$$",
    ],
)
def test_a_condition_that_was_not_read_is_an_excuse(last, text):
    assert last(text).verdict == "doubtful"


def test_a_word_typed_in_letters_is_no_product(last):
    assert last(r"So $$argsup_u e^{u - u^2} = argsup_u u - u^2$$").verdict == "unchecked"


def test_a_modal_verb_hedges_only_its_own_clause(last):
    text = r"Let $u, v > 0$. Multiply out as you would at school: $$(u + v)^2 = u^2 + uv + v^2.$$"
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    ("said", "verdict"), [(r"Let $\epsilon > 0$", "proved"), (r"For all $\epsilon > 0$", "doubtful")]
)
def test_an_accuracy_is_at_most_one_unless_all_are_meant(last, said, verdict):
    text = rf"Let $m$ be a positive integer. {said}, we have $$(1 - \epsilon)^m \le e^{{-\epsilon m}}.$$"
    assert last(text).verdict == verdict


def test_a_quantifier_in_a_remark_supposes_nothing(last):
    text = r"Let $t > 0$. The argument does not reach all $t$ in one go. Then $$e^{2t} \le e^t + 1.$$"
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(("bound", "is_wrong"), [("m s^2/8", False), ("s^2/8", True)])
def test_a_bound_in_a_chain_must_follow_from_the_range_of_a_loss(judged, bound, is_wrong):
    setting = r"Let $Z \sim D$, and let $g(v, z) \in [0, 1]$ be measurable. Let $r(v) = E_{Z \sim D}[g(v, Z)]$."
    chain = rf"c = \prod_{{k=1}}^m E_{{Z \sim D}}[e^{{s (r(v) - g(v, Z))}}] \le e^{{{bound}}}"
    text = setting + "\n\nMore.\n\nAnd more.\n\n" + rf"Let $s > 0$ and $m \ge 1$. Then $${chain}.$$"
    assert (judged(text)[-1].verdict == "wrong") == is_wrong


@pytest.mark.parametrize(("factor", "is_proved"), [("W", True), ("U", False)])
def test_it_stands_for_one_symbol(last, factor, is_proved):
    text = r"Let $U, V, W$ be bounded random variables. We know that $W$ is independent of $U$, and that it is "
    step = last(text + rf"independent of $V$. So $$E[{factor} V] = E[{factor}] E[V].$$")
    assert (step.verdict == "proved") == is_proved


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"Let $V \in [0, 1]$ be a random variable with mean $m$. Let $0 < t < m$. So $E[V] > t$.", "proved"),
        (r"Let $x > 0$ and $c = x^2$. Let $0 < t < c$. So $t < x^2$.", "proved"),
        (r"Let $x > 0$ and $c = x^2$. For all $0 < t < c$, $t < x^2$.", "proved"),
        (r"Let $c = 2$. Let $0 < t < c$. So $t^2 < 2 t$.", "proved"),
        (r"Let $t = 1$ and $c = 2$. Now let $0 < t < c$. So $t^2 < 2 t$.", "wrong"),
        (r"Take $c = 2$ as an example. In general, let $0 < t < c$. So $t^2 < 2 t$.", "wrong"),
    ],
)
def test_a_range_keeps_the_definition_of_its_end(last, text, verdict):
    assert last(text).verdict == verdict


def test_a_constant_taken_out_of_a_sum_gets_its_length(last):
    step = last(r"So $$\sum_{i=1}^n (x_i - c)^2 = \sum_{i=1}^n (x_i^2 - 2 c x_i) + c^2.$$")
    assert (step.verdict, step.suggestion) == ("wrong", r"write n\cdot c^2 for c^2")


def test_a_letter_with_a_derivative_is_a_function_in_its_definition_too(judged):
    text = r"Let $g(x) = b \, v(x - c)$. Then $$\frac{d g(x)}{d x} = b \, v'(x %s c) = v'(x) - 1.$$"
    assert [[step for step in judged(text % sign) if step.display][0].verdict for sign in "-+"] == ["proved", "wrong"]


def test_a_name_is_defined_by_the_exercise_that_describes_it(last):
    assert last(r"Prove that $M_n = S_n^2 - n$ is a submartingale. We have $$M_n + n = S_n^2.$$").verdict == "proved"


def test_a_subject_after_nor_is_has_a_condition(last):
    assert last(r"Neither is $m$ positive, nor is the real number $j$. Then $$|j| = -j.$$").verdict != "wrong"


def test_an_index_outside_a_set_is_one_index(last):
    text = r"Let $E_t$ be a set. If $i \notin E_t$, then $$@ = a_i 1\{i \in E_t\}.$$"
    sides = "0", r"\sum_{j=1}^n a_j 1\{j \in E_t\}"
    assert [last(text.replace("@", side)).verdict == "proved" for side in sides] == [True, False]


def test_a_capital_subscript_names_the_random_variable_in_small_letters(last):
    text = r"Let $x$ and $X$ be random variables. Then $$\mathbb{E}_X[x^2] %s \mathbb{E}_X[x]^2.$$"
    assert last(text % r"\ge").verdict == "proved"
    assert last(text % r"\le").verdict == "wrong"


def test_no_inequality_is_proved_by_a_reading_that_makes_its_sides_one(last):
    text = r"By Jensen, $$(\mathbb{E} X)^2 %s \mathbb{E}(X)^2.$$"
    assert last(text % r"\le").verdict == "proved"
    assert last(text % r"\ge").verdict in ("doubtful", "wrong")


def test_the_word_objective_may_start_a_description(last):
    assert last("Let $f$ be objective function of interest.\n\n$$x = 2$$\n\nSo $$x + 1 = 3.$$").verdict == "proved"
