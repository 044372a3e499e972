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
    ],
)
def test_in_silence_the_convention_holds(last, text):
    assert last(text).verdict == "proved"
