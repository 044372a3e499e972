"""Steps on unknown symbols that fail as written, and have a proof after one small edit."""

import pytest

# The text, what is true in its gap, the slip, and part of the suggestion
SLIPS = {
    "a reversed triangle inequality": (
        r"So $$G(u) - G(v) %s |G(u) - K(u)| + K(u) - K(v) + |K(v) - G(v)|.$$", r"\le", r"\ge", "≤",
    ),
    "a reversed union bound": (
        r"Hence $$\Pr[\exists i \in \{1, 2, 3\} : g(i) > Z] %s \sum_{i=1}^3 \Pr[g(i) > Z].$$", r"\le", r"\ge", "≤",
    ),
    "a reversed bound under a law that is not given": (
        r"We have $$\mathbb{E}_\theta[X^2] %s \mathbb{E}_\theta[X]^2.$$", r"\ge", r"\le", "≥",
    ),
    "a reversed bound that is tight at the given value": (
        r"Let $c > 0$ and let $x = c$. By concavity, $$\ln x %s \frac{x}{c} + \ln c - 1.$$", r"\le", r"\ge", "≤",
    ),
    "a factor under a mean over signs": (
        r"So $$\mathbb{E}_\sigma\Big[\sup_{w \in W} \frac{1}{n} \sum_{i=1}^n \sigma_i g(w, z_i)\Big]"
        r" = \frac{%s}{n} \mathbb{E}_\sigma\Big[\sup_{w \in W} \sum_{i=1}^n \sigma_i g(w, z_i)\Big].$$", "1", "2", "1",
    ),
    "a sum for a mean": (
        r"So $$\mathbb{E}_\sigma\Big[\sup_{w \in W} \frac{1}{n} \sum_{i=1}^n \sigma_i g(w, z_i)\Big]"
        r" = %s \mathbb{E}_\sigma\Big[\sup_{w \in W} \sum_{i=1}^n \sigma_i g(w, z_i)\Big].$$",
        r"\frac{1}{n}", "", "{n}",
    ),
    "a reversed bound beside an approximation": (
        r"To approximate it, we use $$1 - g(x) %s e^{-g(x)}.$$", r"\le", r"\ge", "≤",
    ),
    "a reversed fact among other words": (
        r"We bound it using the fact $g(x) (1 - g(x)) %s 1/4$ twice.", r"\le", r"\ge", "≤",
    ),
    "a lost minus in an exponent": (r"So $$g(u) \exp(u - 2u) = g(u) \exp(%s).$$", "-u", "u", "-u"),
    "a lost square on a norm": (
        r"Let $v \in \mathbb{R}^d$. So $$g(v) \, v^\top v = g(v) \, \|v\|%s.$$", "^2", "", "^2",
    ),
    "a lost logarithm in a divergence": (
        r"So $$\mathrm{KL}(q(z) \| p(z \mid x)) = \mathbb{E}_{q(z)}\Big[%s \frac{q(z)}{p(z \mid x)}\Big].$$",
        r"\log", "", "log",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("text", "true", "false", "edit"), SLIPS.values(), ids=SLIPS)
def test_the_slip_is_reported_with_its_edit(last, text, true, false, edit):
    assert last(text % true).verdict == "proved"
    step = last(text % false)
    assert step.verdict in ("doubtful", "wrong") and step.witness
    assert edit in step.suggestion


@pytest.mark.parametrize(
    "text",
    [
        r"The point is optimal, so $$G(u) \ge \sup_v G(v).$$",
        r"By the minimax theorem, $$\inf_u \sup_v G(u, v) \le \sup_v \inf_u G(u, v).$$",
        r"Let $g(x) > c + 1$. The clipping only matters at points with $2 g(x) < 2 c + 2$ in them.",
        r"Up to a constant factor, $$\frac{g(x)^2}{2} + \frac{g(y)^2}{2} = g(x)^2 + g(y)^2.$$",
    ],
)
def test_what_authors_do_write_is_left_alone(last, text):
    assert last(text).verdict == "unchecked"


def test_a_family_in_a_chain_of_bounds_is_no_count(last):
    step = last(r"So $$c = \log N - \log \sum_{i=1}^N e^{-L_i} \ge \log N - \log \max_{1 \le i \le N} e^{-L_i}.$$")
    assert step.verdict == "wrong"
