"""Steps about n variables: proved where the ranges fall into a few blocks, and else only tried at a small n."""

import pytest


@pytest.mark.parametrize(
    "formula",
    [
        r"H(U_1, \dots, U_m) = H(U_1, \dots, U_{m-1}) + H(U_m | U_{m-1}, \dots, U_1)",
        r"H(V^m) - \sum_{i=1}^m H(U_i | U^{i-1}) \ge H(V^m) - \sum_{i=1}^m H(U_i)",
        r"I(U^m; V^m) = H(V^m) - H(V^m | U^m)",
        r"p(v_j | v_{-j}, u) = \frac{p(v, u)}{p(v_{-j}, u)}",
        r"-\log p(u_0) \le E_{q(u_{1:T} | u_0)}\left[\log \frac{q(u_{1:T} | u_0)}{p(u_{0:T})}\right]",
        r"\sum_{i=1}^m \log p(u_i) = \sum_{i=1}^m \log \sum_{v_i} p(u_i, v_i)",
    ],
)
def test_a_step_about_blocks_or_about_each_item_is_proved(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "proved"


@pytest.mark.parametrize(
    "formula",
    [
        r"H(U_1, \dots, U_m) = \sum_{i=1}^m H(U_i | U_{i-1}, \dots, U_1)",
        r"p(u_{1:T}) = \prod_{t=1}^T p(u_t | u_{<t})",
        r"\sum_{i=1}^m H(U_i | U_{<i}) = \sum_{i=1}^m H(U_i | U_{>i})",
        r"\lim_{m \to \infty} H(U^m)/m = \lim_{m \to \infty} \frac1m \sum_{i=1}^m H(U_i | U^{i-1})",
        r"p(u_1, \dots, u_m) = p(u_1) p(u_2 | u_1) \cdots p(u_m | u_1, \dots, u_{m-1})",
    ],
)
def test_an_instance_only_tests(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "tested"


@pytest.mark.parametrize(
    "formula",
    [
        r"H(U_1, \dots, U_m) = \prod_{i=1}^m H(U_i | U_{i-1}, \dots, U_1)",
        r"H(U_1, \dots, U_m) = \sum_{i=1}^m H(U_i | U_1, \dots, U_i)",
        r"\sum_{t=2}^T \log \frac{q(u_t | u_0)}{q(u_{t-1} | u_0)} = \log \frac{q(u_1 | u_0)}{q(u_T | u_0)}",
    ],
)
def test_an_instance_refutes(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "wrong"


@pytest.mark.parametrize(
    "formula",
    [
        r"q(v_1, \dots, v_m) = \prod_{j=1}^m q(v_j)",
        r"p(u_{1:T}) = p(u_1) \prod_{t=2}^T p(u_t | u_{t-1})",
        r"\sum_{i=1}^m H(U_i) = m H(U)",
        r"p(u) = p(u_j | u_{<j}) p(u_{<j})",
        r"H(U_m | U_1, \dots, U_{m-1}) \le H(U_{m-1} | U_1, \dots, U_{m-2})",
        r"\frac1m H(U_1, \dots, U_m) \ge H(U_m | U_1, \dots, U_{m-1})",
    ],
)
def test_independence_and_stationarity_are_neither_proved_nor_wrong(last, formula):
    assert last(f"Hence $${formula}$$").verdict == "unchecked"


def test_a_family_may_be_said_to_be_independent(last):
    text = r"Let $U_1, \dots, U_m$ be independent. Hence $$H(U_m | U_1, \dots, U_{m-1}) = H(U_m)$$"
    assert last(text).verdict == "proved"
