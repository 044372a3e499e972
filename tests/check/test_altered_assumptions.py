"""An assumption or a default that the text confines, alters or drops proves nothing, and refutes nothing."""

import pytest

VECTORS = r"Let $v_k, h_k \in \mathbb{R}^n$. "
RULE = VECTORS + r"The iteration is $v_{k+1} = v_k - \eta h_k$%s "
ONE_STEP = r"$$\|v_{k+1} - v_k\|^2 = \eta^2 \|h_k\|^2.$$"
LIPSCHITZ = r"Let $g : [0, 2] \to \mathbb{R}$ be $K$-Lipschitz"
PARALLELOGRAM = r"$$\|a + b\|^2 + \|a - b\|^2 = 2\|a\|^2 + 2\|b\|^2.$$"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"Let $b_1, b_2, \dots$ be decreasing. Then $$b_n \le b_%s.$$", "1", "0"),
        (r"Let $(b_n)_{n \ge %s}$ be decreasing. Then $$b_n \le b_1.$$", "1", "2"),
        (r"Let $b_1, \dots, b_N$ be decreasing. For $1 \le k %s N$, $$b_{k+1} \le b_k.$$", "<", r"\le"),
        (LIPSCHITZ + r". Then $$|g(%s) - g(0)| \le 5K.$$", "2", "5"),
        (LIPSCHITZ + r" and $0 \le x \le %s$. Then $$|g(2x) - g(0)| \le 2Kx.$$", "1", "2"),
        (LIPSCHITZ + r". %s So $$|g(x) - g(y)| \le K|x - y|.$$", "", "We relax the Lipschitz condition."),
        (LIPSCHITZ + r". %s So $$|g(x) - g(y)| \le K|x - y|.$$", "", "We no longer assume that $g$ is Lipschitz."),
        (
            r"Let $X$ and $Y$ be independent bounded random variables. %s So $$E[XY] = E[X] E[Y].$$",
            "A term is dropped by independence.",
            "We abandon independence.",
        ),
        (RULE + r"So $$v_{k+2} = v_k - \eta h_k - \eta h_{k+1}.$$", ".", r", and we shrink $\eta$ after each pass."),
        (RULE + ONE_STEP, ". Therefore", ". For momentum,"),
        (RULE + "So " + ONE_STEP, ".", ". A modified scheme does better."),
        (
            r"Let $v_k \in \mathbb{R}^n$. %s We set $v_{k+1} = v_k - h$. So $$v_{k+2} = v_k - 2h.$$",
            r"Let $h \in \mathbb{R}^n$.",
            "Each pass picks a point and finds its slope.",
        ),
        (RULE + r"So $$\|v_{k+1} - v_k\| = \eta \|h_k\|.$$", ".", ". A negative rate makes the loss grow."),
        (r"Let $a, b \in %s$. Then " + PARALLELOGRAM, r"\mathbb{R}^n", "L^1"),
        (r"Let $a, b \in %s$. Then " + PARALLELOGRAM, r"\ell_2", r"\ell_\infty"),
        (r"Let $Q \in \mathbb{%s}^{m \times m}$ be an orthogonal projector. Then $$Q^\top = Q.$$", "R", "C"),
        (r"Let $Q \in \mathbb{%s}^{m \times m}$ be positive definite. Then $$Q^\top = Q.$$", "R", "C"),
        (r"Hence $$|a \cdot b| %s |a| |b|.$$", r"\le", r"\ge"),
        (r"%s Then $$|a \cdot b| \ge |a| |b|.$$", "Let $a$ and $b$ be real.", ""),
        (r"Let $\tau$ be %s. Then $$|\tau y| = \tau |y|.$$", "any temperature", "any constant"),
        (r"For %s $\tau$, $$|\tau y| = \tau |y|.$$", "the scale", "every number"),
        (r"Faults occur at a rate of 4 a day, so $W \sim \mathrm{Exp}(4)$. Then $$E[W] = %s.$$", "1/4", "4"),
        (r"Let $W \sim \mathrm{Exp}(b)$ have density $g(w) = b e^{-b w}$. Then $$E[W] = %s.$$", "1/b", "b"),
        (r"Let $W \sim N(1, 3)$, where 3 is the standard deviation. Then $$\mathrm{Var}(W) = %s.$$", "9", "3"),
        (r"Suppose $%s = -z$. Then $$\int_0^3 z \, dt = 3z.$$", "c", "z'"),
        (r"Suppose $%s = -z$. Then $$\int_0^3 z \, dt = 3z.$$", "c", r"\frac{dz}{dt}"),
        (r"Hence $$3¼ \times 4 = %s.$$", "13", "3"),
        (r"Hence $$3\frac{1}{4} \times 4 = %s.$$", "13", "3"),
        (r"Let $g(t) = t^3$. Then $$\frac{dg}{dt}(%s) = 6t^3.$$", r"t) \cdot (2t", "2t"),
        (
            r"When $s \ge 0$ we have $|s| = s$. %s Hence $$|st| = s|t|.$$",
            "This is the easy case.",
            "A second rule is multiplicativity.",
        ),
    ],
)
def test_only_what_is_in_force_proves_a_step(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (
            r"%s So for $s > 0$, $$\Pr(|W| > s) = 2 \Pr(W > s).$$",
            "The law of a random variable $W$ is symmetric around zero.",
            "Let $W$ be a random variable.",
        ),
        (r"Let $W \sim N(m, 1)$. Assume $m = 0$. %s $$E[W]^2 > 0.$$", "Under the alternative,", "Then"),
        (
            RULE + r"$$\langle v_{k+1} - v_k, h_k \rangle = \eta \|h_k\|^2.$$",
            ". Ascent moves in the opposite direction, and",
            ". Hence",
        ),
        (
            r"Let $v_k, z_k \in \mathbb{R}^n$, $s_k \in \{-1, 1\}$. %s Hence "
            r"$$\|v_k\|^2 + 2 s_k \langle v_k, z_k \rangle + \|z_k\|^2 \le \|v_k\|^2 + \|z_k\|^2.$$",
            "The learner errs and updates $v_{k+1} = v_k + s_k z_k$.",
            "",
        ),
    ],
)
def test_words_that_may_make_a_step_true_keep_it_from_being_wrong(last, text, true, false):
    assert last(text % true).verdict in ("unchecked", "doubtful")
    assert last(text % false).verdict == "wrong"


def test_both_reaches_back_to_the_first_symbol(last):
    text = r"Let $s$ be real and $t$ nonnegative, with both at most $2$. Then $$%s \le 4.$$"
    assert [last(text % side).verdict for side in ("st", "s^2")] == ["proved", "wrong"]


def test_an_argument_without_a_range_lies_in_the_domain(last):
    assert last(LIPSCHITZ + r". Then $$|g(x) - g(y)| \le 2K.$$").verdict in ("proved", "tested")


def test_a_value_under_an_arrow_defines_nothing_for_later_steps(last):
    text = "Take all $u$ such that $$2u = c \\implies u = c/2.$$\n\nWe move on.\n\nFor all $c$, $$2u \\le c.$$"
    assert last(text).verdict != "proved"


@pytest.mark.parametrize(
    ("fixed", "free"),
    [
        ("Let $k$ be a free parameter, to be chosen later.", "Let $k$ be the chosen parameter."),
        ("Let $k$ be a median.", "Let $k$ be the median of the sample."),
        ("Let $k$ be the median.", "Let $k$ be the sample median."),
        ("There are $k$ bins.", "Suppose $k$ fluctuates."),
    ],
)
def test_words_of_a_constant_leave_it_fixed(last, fixed, free):
    step = " Let $X$ be a random variable. Then $$E[kX] = k E[X].$$"
    assert [last(words + step).code for words in (fixed, free)] == ["proof", "default-in-question"]
