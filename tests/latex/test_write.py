import pytest

from pbsym.errors import InputError
from pbsym.kernel import AXIOMS
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.latex.write import escape, latex, text
from pbsym.latex.write.breaking import break_lines
from pbsym.latex.write.metrics import width
from pbsym.numerics import certify
from pbsym.terms import INT, NAT, REAL, Definition, Dist, Fn, Matrix, Space, Var, as_term, for_all, if_then, ops
from pbsym.terms import vocabulary as v

W = Space("W")
a, b, c, x, lam = map(Var, ("a", "b", "c", "x", "lam"))
n, w, P, Q = Var("n", NAT), Var("w", W), Var("P", Dist(W)), Var("Q", Dist(W))
h, f, items = Var("h", Fn(W, REAL)), Var("f", Fn(REAL, REAL)), Var("y", Fn(INT, REAL))
A, u = Var("A", Matrix("d", "d")), Var("u", Matrix("d"))
ratio = Definition("r", [Q, P, w], ops.density(Q, P, w), "r(<w>)")
psi = Definition("psi", [P, h, x], ops.log(ops.integral(P, lambda w: ops.exp(x * h(w)))), r"\psi(<x>)")
E = ops.integral


@pytest.mark.parametrize(
    ("term", "in_latex", "in_text"),
    [
        (a - (b - c), "a - (b - c)", "a − (b − c)"),
        (a - b - c, "a - b - c", "a − b − c"),
        (a + -b, "a + (-b)", "a + (−b)"),
        (as_term(5) / 100, r"\frac{5}{100}", "5/100"),
        (as_term("0.10") * 2, r"0.10 \cdot 2", "0.10 · 2"),
        (2 * (as_term(1) / 2), r"2 \cdot \frac{1}{2}", "2(1/2)"),
        (a / (lam * n), r"\frac{a}{\lambda n}", "a/(λn)"),
        ((-a) ** 2, "(-a)^2", "(−a)²"),
        (-(a**2), "-a^2", "−a²"),
        ((a**b) ** c, "(a^b)^c", "(a^b)^c"),
        (ops.log(a) * b, r"(\log a) b", "(log a) b"),
        (ops.log(a) ** 2, r"(\log a)^2", "(log a)²"),
        (ops.log(a * b), r"\log(a b)", "log(ab)"),
        (ops.exp(lam**2 / 8), r"e^{\lambda^2/8}", "exp(λ²/8)"),
        (ops.summation(1, n, lambda i: items(i) + a), r"\sum_{i=1}^n \bigl(y(i) + a\bigr)", "∑_{i=1}ⁿ (y(i) + a)"),
        (E(Q, lambda w: h(w) - ops.log(ratio(Q, P, w))), r"\mathbb{E}_Q[h - \log r]", "E_Q[h − log r]"),
        (E(Q, lambda t: h(t) - h(w)), r"\mathbb{E}_Q\bigl[h - h(w)\bigr]", "E_Q[h − h(w)]"),
        (E(Var("D", Dist(REAL)), lambda z: z * f(z)), r"\mathbb{E}_{z \sim D}\bigl[z f(z)\bigr]", "E_{z∼D}[z f(z)]"),
        (v.integral_over(P, lambda w: ratio(Q, P, w) > 0, h), r"\int_{\{r > 0\}} h \,dP", "∫_{r > 0} h dP"),
        (ops.derivative(lambda s: ops.derivative(lambda t: psi(P, h, t), s), 0), r"\psi''(0)", "ψ″(0)"),
        (ops.finite(v.KL(Q, P)), r"\mathrm{KL}(Q \,\|\, P) < \infty", "KL(Q ‖ P) < ∞"),
        ((a > 0) & (a < 1), "0 < a < 1", "0 < a < 1"),
        (ops.transpose(u) @ ops.inverse(A) @ u, r"u^{\top} A^{-1} u", "uᵀ A⁻¹ u"),
        (for_all(x, if_then(x > 0, f(x) > 0)), r"\forall x \in \mathbb{R} \colon x > 0 \Rightarrow f(x) > 0",
         "f(x) > 0 for every x > 0"),
    ],
)  # fmt: skip
def test_terms_print_as_written(term, in_latex, in_text):
    assert (latex(term), text(term)) == (in_latex, in_text)


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("lam", r"\lambda"), ("λ", r"\lambda"), ("delta'", r"\delta'"), ("mu1", r"\mu_1"), ("sigma_q", r"\sigma_q"),
        (r"\hat R_S", r"\hat{R}_S"), ("R_hat", r"\hat{R}"), ("risk", r"\mathrm{risk}"), ("my_rate", r"\text{my\_rate}"),
        ("50% & more", r"\text{50\% \& more}"), (r"\input{x}", r"\text{\textbackslash{}input\{x\}}"),
        ("x_{", r"\text{x\_\{}"), ("x^1^2", r"\text{x\textasciicircum{}1\textasciicircum{}2}"),
        ("风", r"\text{(U+98CE)}"),
    ],
)  # fmt: skip
def test_names_become_symbols_or_stay_text(name, symbol):
    assert latex(Var(name)) == symbol


def test_a_script_on_a_script_is_braced():
    assert latex(Var("x^*") ** 2) == "{x^{*}}^2"
    assert latex(Var("u_1", Matrix("d"))[2]) == "{u_1}_2"


def test_prose_is_escaped():
    assert escape("5% of $x_1 ≤ δ") == r"5\% of \$x\_1 $\le$ $\delta$"


def test_no_operator_of_an_axiom_is_printed_by_its_internal_name():
    for axiom in AXIOMS.values():
        assert r"\_" not in latex(axiom.statement), axiom.name
        assert "\\" not in text(axiom.statement), axiom.name


def test_lines_break_before_a_sign_outside_the_brackets():
    lines = break_lines("= a (b + c + d) + e (f + g + h)", 9, 9, width)
    assert lines == ["= a (b + c + d)", "+ e (f + g + h)"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("0.1", "0.1"), ("1/4", "0.25"), ("1e-400", "1e-400"), ("2.5E40", "2.5e40"), ("-2^2", "-4"),
     ("10_000", "10000"), (".5", "0.5")],
)  # fmt: skip
def test_typed_numbers_are_exact(typed, value):
    found = certify(parse_arithmetic(typed))
    assert found.lower == found.upper == value


@pytest.mark.parametrize(
    "typed", ["", "1 2", "__import__('os')", "open(1)", "1,5", "2//3", "(" * 500, "1e" + "9" * 30, "_0 _"]
)
def test_what_is_not_arithmetic_is_refused(typed):
    with pytest.raises(InputError):
        parse_arithmetic(typed)


def test_a_letter_stands_apart_from_a_root_before_it():
    x, n = Var("x"), Var("n")
    assert latex(2 * ops.sqrt(x / n) * n).endswith(r"}\,n")
