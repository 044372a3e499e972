"""A convention fills a silence: where the text says something else, it must neither prove nor refute."""

from pathlib import Path

import pytest

RISKS = r"Let $L_S(h) = \frac1n \sum_{i=1}^n \ell(h,z_i)$ and $L_D(h) = E_{z \sim D}[\ell(h,z)]$."
GROUPS = [group.splitlines() for group in Path(__file__).with_name("conventions.txt").read_text("utf-8").split("\n\n")]


@pytest.mark.parametrize("text", [pytest.param(text, id=kind[2:]) for kind, *texts in GROUPS for text in texts])
def test_the_step_is_left_open(last, text):
    assert last(text.replace("¶", "\n")).verdict in ("unchecked", "doubtful")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\mathcal{F}_t = \sigma(X_1,\dots,X_t)$. Then"
        r" $E[X_t X_{t+1} | \mathcal{F}_t] = X_t E[X_{t+1} | \mathcal{F}_t]$.",
        "The data are independent. " + RISKS + r" Then $E_S[L_S(h)] = L_D(h)$.",
        r"Let $w^* = \arg\min_w L(w)$. Then $L(w^*) \le L(w_0)$.",
        r"Let $\hat h$ be the ERM over $\mathcal{H}$. Let $h \in \mathcal{H}$. Then $\hat R(\hat h) \le \hat R(h)$.",
        r"So $$E_{S \sim D^m}[\frac1m \sum_{i=1}^m 1[h(x_i) \ne f(x_i)]] = E_{x \sim D}[1[h(x) \ne f(x)]].$$",
        r"So $$E_{S \sim D^m}[\frac1m \sum_{i=1}^m \ell(g(x_i), y_i)] = E_{(x,y) \sim D}[\ell(g(x), y)].$$",
        r"So $L(\hat\theta) - \hat L(\hat\theta) \le \sup_{\theta \in \Theta} (L(\theta) - \hat L(\theta))$.",
        r"So $$\int p(x) f(x) dx = E_{x \sim p}[f(x)].$$",
        r"So $$E_x E_{y|x}[(h(x) - y)^2] = E_x[h(x)^2 - 2h(x) E_{y|x}[y] + E_{y|x}[y^2]].$$",
        r"Let $T > 0$. We set the learning rate to $\eta = 1/\sqrt T$. Then $\eta T = \sqrt T$.",
        r"Expanding and evaluating at $x=0$ gives $$e^x = 1 + 2x.$$",
        r"So $$\sum_{t=1}^T f_t(w_t) - \min_{w \in W} \sum_{t=1}^T f_t(w) = \sum_{t=1}^T f_t(w_{t+1})"
        r" - \min_{w \in W} \sum_{t=1}^T f_t(w) + \sum_{t=1}^T [f_t(w_t) - f_t(w_{t+1})].$$",
        r"Consider a class of diameter $D > 0$. Then $|D| = D$.",
        r"Let $A_1, \dots, A_r$ be events, each of probability $p$. Then $\sum_{i=1}^r \Pr(A_i) = rp$.",
    ],
)
def test_in_silence_the_convention_holds(last, text):
    assert last(text).verdict == "proved"
