"""Extrema of a linear form over a ball, as in the Rademacher complexity of a linear class."""

import pytest

CONTEXT = r"Let $B > 0$, let $x_i \in \mathbb{R}^d$, and let $\sigma_i$ be independent Rademacher variables. So "
MEAN = r"E \sup_{\|w\|_2 \le B} \frac1n \sum_{i=1}^n \sigma_i w^T x_i"


@pytest.mark.parametrize(
    ("left", "true", "false"),
    [
        (r"\sup_{\|w\|_2 \le B} w^T v", r"B \|v\|_2", r"B^2 \|v\|_2"),
        (r"\sup_{\|w\|_1 \le B} \langle w, v \rangle", r"B \|v\|_\infty", r"2 B \|v\|_\infty"),
        (r"\sup_{\|w\|_\infty \le B} w^T v", r"B \|v\|_1", r"B \|v\|_2"),
        (r"\inf_{\|w\|_2 \le B} w^T v", r"-B \|v\|_2", r"B \|v\|_2"),
        (r"\sup_{\|w\|_2 \le B} |w^T u - w^T v|", r"B \|u - v\|_2", r"B \|u + v\|_2"),
        (MEAN, r"\frac{B}{n} E \|\sum_{i=1}^n \sigma_i x_i\|_2", r"B E \|\sum_{i=1}^n \sigma_i x_i\|_2"),
    ],
)
def test_it_is_the_dual_norm(last, left, true, false):
    assert last(f"{CONTEXT}$${left} = {true}.$$").verdict in ("proved", "tested")
    assert last(f"{CONTEXT}$${left} = {false}.$$").verdict in ("wrong", "doubtful")


@pytest.mark.parametrize(
    "step",
    [
        r"\sup_{\|w\|_2 \le B} (w^T v + 1) = B \|v\|_2 + 1",
        r"\sup_{\|w\|_2 \le B} w^T w = B^2",
        r"\sup_{\|w\|_2 \le B} (w^T v)^2 = B^2 \|v\|_2^2",
        r"\inf_{\|w\|_2 \le B} |w^T v| = 0",
        r"\sup_{\|w - u\|_2 \le B} w^T v = u^T v + B \|v\|_2",
    ],
)
def test_another_form_or_range_is_not_taken_for_it(last, step):
    assert last(f"{CONTEXT}$${step}.$$").verdict in ("proved", "unchecked")


def test_a_sum_of_vectors_is_shown_as_written(last):
    assert last(r"So $w^T \sum_{i=1}^n x_i = \sum_{i=1}^n w^T x_i$.").reading == "wᵀ ∑_{i=1}ⁿ x(i) = ∑_{i=1}ⁿ wᵀ x(i)"
