"""Lipschitz, smooth and convex functions, and the updates of gradient methods."""

import pytest

SMOOTH = r"Let $f:\mathbb{R}^d\to\mathbb{R}$ be $L$-smooth. "
STEP = r"$$\|w_{t+1} - u\|^2 = \|w_t - u\|^2 - %s \langle g_t, w_t - u\rangle + \eta^2\|g_t\|^2.$$"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"Let $h$ be $r$-Lipschitz and $z$ real. Then $$|h(z)| \le |h(0)| + %s |z|.$$", "r", r"\frac{r}{2}"),
        (r"Let $f$ be $G$-Lipschitz. For all $x,y$, $$|f(x)-f(y)| \le G\|x-y\|%s.$$", "", "^2"),
        (SMOOTH + r"Then $$f(y) \le f(x) + \langle \nabla f(x), y - x\rangle + \frac{L}{%s}\|y-x\|^2.$$", "2", "4"),
        (
            r"Suppose $\nabla f$ is $L$-Lipschitz. Then $$\|\nabla f(x) - \nabla f(y)\| \le %s\|x-y\|.$$",
            "L",
            r"\frac{L}{2}",
        ),
        (
            r"Let $f:\mathbb{R}^d\to\mathbb{R}$ be convex. So $$f(x) - f(u) %s \langle \nabla f(x), x - u\rangle.$$",
            r"\le",
            r"\ge",
        ),
        (
            r"Let $f$ be $m$-strongly convex. So $$\langle \nabla f(x) - \nabla f(y), x - y\rangle \ge %s\|x-y\|^2.$$",
            "m",
            "2m",
        ),
        (
            SMOOTH + r"Descent sets $$x_{k+1} = x_k - \frac1L \nabla f(x_k).$$ "
            r"Hence $$f(x_{k+1}) \le f(x_k) - \frac{1}{%s}\|\nabla f(x_k)\|^2.$$",
            "2L",
            "L",
        ),
        (r"Let $w_{t+1} = w_t - \eta g_t$. Then " + STEP, r"2\eta", r"\eta"),
        (r"Let $w_{t+1} = w_t - \eta g_t$ for all $t \ge 1$. Then " + STEP, r"2\eta", r"\eta"),
        (r"The update is $$w_{t+1} = w_t - \eta g_t.$$ Hence " + STEP, r"2\eta", r"\eta"),
        (r"Let $u \in K$ and $w_{t+1} = w_t - \eta g_t$. Then " + STEP, r"2\eta", r"\eta"),
    ],
)
def test_a_step_is_proved_and_its_slip_is_wrong(last, text, true, false):
    assert (last(text % true).verdict, last(text % false).verdict) == ("proved", "wrong")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f$ be convex. Then $$\sum_{t=1}^T (f(w_t) - f(u)) \le \sum_{t=1}^T \nabla f(w_t)^\top (w_t - u).$$",
        r"Let $g_t \in \partial f_t(w_t)$. Then $$f_t(w_t) - f_t(u) \le \langle g_t, w_t - u\rangle.$$",
        r"Let $g$ be a subgradient of $f$ at $x$. Then $$f(z) \ge f(x) + g^\top (z - x).$$",
        r"Let each $f_t$ be $G$-Lipschitz. Then $$f_t(w_t) - f_t(w_{t+1}) \le G\|w_t - w_{t+1}\|.$$",
        r"Let $f:\mathbb{R}^d\to\mathbb{R}$ be convex, $0 < s < 1$. So $$f(s x + (1-s) y) \le s f(x) + (1-s) f(y).$$",
        SMOOTH + r"Let $x_{t+1} = x_t - \eta\nabla f(x_t)$ with $\eta < 2/L$. Then $$f(x_{t+1}) \le f(x_t).$$",
    ],
)
def test_a_condition_is_taken_at_the_points_of_the_step(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f$ be convex and $L$-smooth. Then "
        r"$$\langle \nabla f(x) - \nabla f(y), x - y\rangle \ge \frac1L\|\nabla f(x)-\nabla f(y)\|^2.$$",
        r"We call $f$ $m$-strongly convex if $f(w) - m\|w\|^2$ is convex. Let $f$ be $m$-strongly convex. "
        r"Then $$f(y) \ge f(x) + \langle\nabla f(x), y-x\rangle + m\|y-x\|^2.$$",
        r"Let $w_t, g_t \in\mathbb{R}^d$. We take unit directions: $w_{t+1} = w_t - \eta g_t$. "
        r"Hence $$\|w_{t+1}-w_t\|^2 = \eta^2.$$",
        r"Let $P, Q$ be orthogonal projectors with orthogonal ranges. Then $$(P+Q)^2 = P + Q.$$",
    ],
)
def test_a_true_step_beyond_the_prover_is_not_wrong(last, text):
    assert last(text).verdict in ("tested", "unchecked", "doubtful")
