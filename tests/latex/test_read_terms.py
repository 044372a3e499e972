"""From trees to terms: what each notation means, which readings it has, and what is refused."""

from dataclasses import replace

import pytest

from pbsym.distributions import FAMILIES
from pbsym.latex.read import (
    CHANCE,
    OMEGA,
    ReadError,
    Scope,
    definitions,
    expression_readings,
    parse_expression,
    read_formula,
    read_term,
    readings,
)
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Definition,
    Dist,
    Fn,
    Function,
    Lambda,
    Matrix,
    Num,
    Seq,
    Space,
    Var,
    ops,
    unfolded,
    vocabulary,
)

W, DATA = Space("W"), Space("Z")
a, b, t, x, n = Var("a"), Var("b"), Var("t"), Var("x"), Var("n", NAT)
X, Y = Var("X", Fn(OMEGA, REAL)), Var("Y", Fn(OMEGA, REAL))
Q, P, D, h, f = (
    Var("Q", Dist(W)),
    Var("P", Dist(W)),
    Var("D", Dist(DATA)),
    Var("h", Fn(W, REAL)),
    Var("f", Fn(REAL, REAL)),
)
u, v, A, y = Var("u", Matrix("d")), Var("v", Matrix("d")), Var("A", Matrix("d", "d")), Var("y", Fn(INT, REAL))
w, loss = Var("w", W), Var(r"\ell", Fn(W, DATA, REAL))
E = ops.integral


def setting():
    scope = Scope().declare("X", random=True).declare("Y", random=True).declare("y", indices=1, length=n)
    for var in (a, b, t, x, n, Q, P, D, h, f, u, v, A, w, loss):
        scope = scope.let(var.name, var)
    return scope.sample("S", "Z", D, n)


SCOPE = setting()


def is_refutable(reading):
    return all(guess.kind != "opaque" for guess in reading.guesses)


def step(source, scope=SCOPE):
    (only,) = read_formula(source).statements[0].steps
    return readings(only.left.tree, only.sign.relation, only.right.tree, scope)


def define(scope, *sources, inline=True):
    for source in sources:
        (only,) = read_formula(source).statements[0].steps
        scope = definitions(only.left.tree, only.right.tree, scope, inline)[0].scope
    return scope


def keys(*sources, scope=SCOPE):
    return [read_term(source, scope).key for source in sources]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"n(a-b)", n * (a - b)),
        (r"f(a-b)", f(a - b)),
        (r"2(100)", ops.mul(2, 100)),
        (r"x/x - 0.10", x / x - Num("0.10")),
        (r"0 \cdot \ln 0", vocabulary.xlog(0, 0)),
        (r"7.5\%", Num("7.5") / 100),
        (r"e^{t} \pi", ops.exp(t) * ops.PI),
        (r"\log_2 x + \ln x", vocabulary.log_base(2, x) + ops.log(x)),
        (r"\sqrt[3]{x}", x ** ops.div(1, 3)),
        (r"\binom{n}{2} n!", ops.binomial(n, 2) * ops.factorial(n)),
        (r"E[XY]", E(CHANCE, lambda o: X(o) * Y(o))),
        (r"\operatorname{Var}(X)", vocabulary.variance(CHANCE, X)),
        (r"\mathrm{Cov}(X, Y)", vocabulary.covariance(CHANCE, X, Y)),
        (r"P(X \ge t)", vocabulary.probability(CHANCE, lambda o: X(o) >= t)),
        (r"E_Q[h]", E(Q, h)),
        (r"E_S[\ell(w, Z_1)]", E(ops.iid(D, n), lambda s: loss(w, s[1]))),
        (r"E_{Z_1}[\ell(w, Z_1)]", E(D, loss(w))),
        (r"\mathrm{KL}(Q \| P)", vocabulary.KL(Q, P)),
        (r"\mathrm{KL}(a \| b)", vocabulary.binary_kl(a, b)),
        (r"\frac{dQ}{dP}(w)", ops.density(Q, P, w)),
        (r"\int_{\{h > 0\}} h \, dP", vocabulary.integral_over(P, lambda z: h(z) > 0, h)),
        (r"\int_a^b f(x) \, dx", vocabulary.interval_integral(a, b, f)),
        (r"\sum_{i=1}^n y_i", ops.summation(1, n, y)),
        (r"\prod_{k=2}^n y_k", ops.product(2, n, y)),
        (r"f'(a)", ops.derivative(f, a)),
        (r"\lim_{x \to a} f(x)", ops.limit(f, a)),
        (r"\lim_{n \to \infty} y_n", ops.sequence_limit(y)),
        (r"\sup_{t > 0} f(t)", ops.supremum(Lambda(t, t > 0), f)),
        (r"u^\top A^{-1} v", ops.trace(ops.transpose(u) @ ops.inverse(A) @ v)),
        (r"|A| + \|u\| + |x|", ops.det(A) + vocabulary.norm(u) + abs(x)),
        (r"\langle u, v \rangle + A_{12} + u_2", vocabulary.dot(u, v) + A[1, 2] + u[2]),
        (r"\nabla_u \|u\|", vocabulary.gradient(Lambda(u, vocabulary.norm(u)), u)),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} (a, b)",
         ops.literal(2, 2)(1, 2, 3, 4) @ ops.literal(2, 1)(a, b)),
        (r"\mathbf{1}\{x > 0\}", vocabulary.indicator(x > 0)),
        (r"\begin{cases} a & x > 0 \\ b & \text{otherwise} \end{cases}", ops.ite(x > 0, a, b)),
    ],
)  # fmt: skip
def test_meaning(source, expected):
    assert read_term(source, SCOPE).key == expected.key


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        (r"D_{KL}(Q || P)", r"\mathrm{KL}(Q \| P)"),
        (r"\mathrm{KL}[Q, P]", r"D(Q \Vert P)"),
        (r"E_{w \sim Q} h(w)", r"E_Q[h]"),
        (r"E_Q[h(w)]", r"Q[h]"),
        (r"\int h(w) Q(dw)", r"\int h \, \mathrm{d}Q"),
        (r"E X E Y", r"E[X] E[Y]"),
        (r"E X^2 - E[X]^2", r"E[X^2] - (E[X])^2"),
        (r"E(X - a)^2", r"E[(X - a)^2]"),
        (r"\log E e^{tX}", r"\log(E[\exp(t X)])"),
        (r"\log 1/x", r"\log(1/x)"),
        (r"\log 2 \pi x", r"\log(2 \pi x)"),
        (r"\log a \log b", r"\log(a) \log(b)"),
        (r"\log \frac1n \sum_i y_i", r"\log(\frac1n \sum_{i=1}^n y_i)"),
        (r"\log^2 x", r"(\log x)^2"),
        (r"y_1 + y_2 + \dots + y_n", r"\sum_{i=1}^n y_i"),
        (r"1 + x + x^2 + \dots + x^n", r"\sum_{i=0}^n x^i"),
        (r"y_1 y_2 \cdots y_n", r"\prod_{i=1}^n y_i"),
        (r"\sum_i y_i + y_i^2", r"\sum_{i=1}^n (y_i + y_i^2)"),
        (r"\sum_i y_i + a", r"(\sum_{i=1}^n y_i) + a"),
        (r"\prod_i y_i \prod_j y_j", r"(\prod_{i=1}^n y_i) (\prod_{j=1}^n y_j)"),
        (r"\sum_{i \in [n]} \sum_{j > i} y_j", r"\sum_{i=1}^n \sum_{j=i+1}^n y_j"),
        (r"\sum_{k \in \{0, 1\}} f(k)", r"f(0) + f(1)"),
        (r"\frac{d^2}{dx^2} f(x)", r"f''(x)"),
        (r"\frac{\partial f(x)}{\partial x}", r"f'(x)"),
        (r"\int_0^1 \frac{dx}{x}", r"\int_0^1 \frac{1}{x} dx"),
        (r"f(x) \Big|_{x=a}^{b}", r"f(b) - f(a)"),
        (r"1e-3 + 2e-1", r"0.001 + 2 \exp(1) - 1"),
        (r"E[X; X > a]", r"E[X \mathbf{1}\{X > a\}]"),
        (r"\mathbb{V}\mathrm{ar}(X)", r"\mathrm{Var}[X]"),
        (r"(x^2)'", r"\frac{d}{dx} x^2"),
        (r"\frac{\partial}{\partial y_1} y_1^2", r"\frac{d}{dx} x^2 \big|_{x = y_1}"),
        (r"A^{-T} (u) + I v", r"(A^{-1})^\top u + I_d v"),
        (r"\KL{Q}{P} + \E{X} Y + \norm{u}", r"\mathrm{KL}(Q, P) + \mathbb{E}[X] Y + \|u\|"),
        (r"[x > 0] a", r"\mathbb{1}[x > 0] a"),
        (r"(1, 2)^T", r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}"),
        (r"(1, 2) (3, 4)^T", r"(1, 2) \cdot (3, 4)"),
        (r"\nabla_u u^\top A u", r"\nabla_u (u^\top A u)"),
        (r"\partial f(x) / \partial x", r"f'(x)"),
        (r"u^T v", r"u^{\mathsf{T}} v"),
        (r"1_{[a, b]}(x)", r"\mathbb{I}[a \le x \le b]"),
        (r"(x - a)_+", r"\max\{x - a, 0\}"),
        (r"\Pr(X > a \mid X > b)", r"\Pr(X > a, X > b) / \Pr(X > b)"),
        (r"\Pr(X > a \| X > b)", r"\Pr(X > a \mid X > b)"),
        (r"\Pr(X > a \wedge Y > b)", r"\Pr(X > a, Y > b)"),
        (r"\Pr(X = a \vee 0 < Y < b)", r"\Pr(\{X = a\} \cup \{0 < Y < b\})"),
        (r"\Pr(0 < X \wedge Y < 1)", r"\Pr(0 < \min(X, Y) < 1)"),
        (r"(a \lor 2x) + (1 \land b)", r"\max(a, 2x) + \min(1, b)"),
        (r"\Pr(X > 0, \text{ exists } k \in [n] : y_k > Y)", r"\Pr(X > 0, (\exists k \in [n] : y_k > Y))"),
        (r"\Pr(\bigcup_{k=1}^n y_k > X)", r"\Pr(\bigcup_{k=1}^n \{y_k > X\})"),
        (r"\Pr(B \bigcap C) + \Pr(BC)", r"\Pr(B \cap C) + \Pr(B, C)"),
        (r"\Pr(B_1 \cup B_2 \cup \dots)", r"\Pr(\bigcup_{k=1}^\infty B_k)"),
        (r"D^n(\{S : \ell(w, Z_1) > t\})", r"\Pr_{S \sim D^n}[\ell(w, Z_1) > t]"),
        (r"\Pr(S : \ell(w, Z_1) > t)", r"\Pr_S[\ell(w, Z_1) > t]"),
        (r"Q(\{w : \exists k \in [n], h(w) > y_k\})", r"Q(\bigcup_{k \in [n]} \{w \mid h(w) > y_k\})"),
        (r"\max\{y_k : k \in [n]\}", r"\max_{k \in [n]} y_k"),
        (r"\sum_{(i, j) \in [n]^2} y_i y_j", r"\sum_{i=1}^n \sum_{j=1}^n y_i y_j"),
        (r"\sum_{\forall k \in [n]} y_k + \sum_1^n j", r"\sum_{k=1}^n y_k + \sum_{k=1}^n k"),
        (r"\underset{w \sim Q}{E} h(w)", r"E_Q[h]"),
        (r"E \begin{bmatrix} X + Y \end{bmatrix}", r"E[X + Y]"),
        (r"\begin{bmatrix} y_1 \\ \vdots \\ y_n \end{bmatrix}", r"(y_1, \dots, y_n)"),
        (r"e^(-a(1 + x)) + \sqrt[]{x} + nlog(x)", r"e^{-a(1 + x)} + \sqrt{x} + n \log x"),
        (r"\it a + \Bbb E[X] + \rm log(x)", r"a + E[X] + \log x"),
        (r"\p(X > t) \frac{\d}{\d x} f(x)", r"\Pr(X > t) f'(x)"),
        (r"\frac{\partial f}{\partial x}(x) + \frac{df}{dx}(0)", r"f'(x) + f'(0)"),
        (r"\frac{\partial g}{\partial a}(a, b)", r"\frac{\partial}{\partial a} g(a, b)"),
        (r"y_0 + t y_1 + \dots", r"\sum_{k=0}^\infty t^k y_k"),
        (r"1 + x + \frac{x^2}{2!} + \dots", r"\sum_{k=0}^\infty \frac{x^k}{k!}"),
        (r"x - \frac{x^3}{3} + \frac{x^5}{5} - \dots", r"\sum_{k=0}^\infty (-1)^k \frac{x^{2k+1}}{2k+1}"),
        (r"a - y_1 - y_2 - \dots", r"a - \sum_{k=1}^\infty y_k"),
        (r"-y_1 - \dots - y_n", r"-\sum_{k=1}^n y_k"),
        (r"\Sigma_{k=1}^{k=n} y_k + \Pi_{j \in [n]} y_j", r"\sum_{k=1}^n y_k + \prod_{j=1}^n y_j"),
        (r"\sum_{k \in \mathbb{N}} y_k", r"\sum_{k=1}^\infty y_k"),
        (r"\max_{k \le n} y_k + \min_{j=1..n} y_j", r"\max_{k \in [n]} y_k + \min_{j \in [n]} y_j"),
        (r"\underset{t > 0}{max}\, f(t) + sup_{x > 0} f(x) + ln 2", r"\max_{t > 0} f(t) + \sup_{x > 0} f(x) + \ln 2"),
        (r"|\{k \in [n] : y_k > 0\}|", r"\sum_{k=1}^n \mathbb{1}[y_k > 0]"),
        (r"\#\{k \in [n] : y_k > 0\}", r"\sum_{k = 1, \dots, n} \mathbb{1}[y_k > 0]"),
        (r"\max_{k = 1, \dots, n} y_k", r"\max_{k \in [n]} y_k"),
        (r"E_{x, y \sim R} xy", r"E_{(x, y) \sim R} xy"),
        (r"p(X > t) + \mathcal{P}(Y > t)", r"\Pr(X > t) + \Pr(Y > t)"),
        (r"max\{a, b\} + \bbox[red]{const}", r"\max(a, b) + \mathrm{const}"),
        (r"\begin{pmatrix} n \\ 2 \end{pmatrix}", r"\binom{n}{2}"),
        (r"a \frac{d}{dx} -f(x)", r"a \frac{d}{dx} (-f(x))"),
        (r"<u, v> + 1", r"\langle u, v \rangle + 1"),
        (r"\mathcal{K}(Q, P)", r"\mathrm{KL}(Q \| P)"),
    ],
)
def test_spellings_of_one_meaning(loose, strict):
    one, other = keys(loose, strict)
    assert one == other


@pytest.mark.parametrize(
    ("source", "meanings"),
    [
        (r"x/2n", [r"\frac{x}{2n}", r"\frac{x}{2} n"]),
        (r"\log 2/x", [r"\log(2/x)", r"\frac{\log(2)}{x}"]),
        (r"\log n/n", [r"\frac{\log(n)}{n}"]),
        (r"\log n/x", [r"\frac{\log(n)}{x}", r"\log(n/x)"]),
        (r"\log(x)^2", [r"(\log x)^2", r"\log(x^2)"]),
        (r"\frac{d}{dx} x^2 + x", [r"(\frac{d}{dx} x^2) + x", r"\frac{d}{dx}(x^2 + x)"]),
        (r"u_1^\top v", [r"u_1^\top v"]),
        (r"\sum_i u_i^2", [r"\sum_j u_j^2"]),
        (r"x/(2n)", [r"\frac{x}{2n}"]),
    ],
)
def test_every_plausible_reading_is_given_likeliest_first(source, meanings):
    assert [reading.left.key for reading in expression_readings(parse_expression(source), SCOPE)] == keys(*meanings)


def test_one_convention_holds_throughout_a_step():
    assert len(step(r"\log 2/x = \log 3/x")) == 2


def test_a_name_is_overloaded_by_its_argument_and_varies_with_the_sample():
    scope = define(
        SCOPE,
        r"\hat R_S(w) = n^{-1} \sum_{i=1}^n \ell(w, Z_i)",
        r"\hat R_S(Q) = E_{w \sim Q}[\hat R_S(w)]",
    )
    risk = r"n^{-1} \sum_{i=1}^n \ell(w, Z_i)"
    assert keys(r"\hat R_S(w)", r"\hat R_S(P)", scope=scope) == keys(risk, rf"E_{{w \sim P}}[{risk}]")
    assert scope.term("S") not in read_term(r"E_S[\hat R_S(w)]", scope).variables


def test_a_draw_captures_no_other_point_of_its_space():
    k = Var("k", Fn(W, W, REAL))
    assert read_term(r"E_{z \sim Q}[k(w, z)]", SCOPE.let("k", k)).key == E(Q, k(w)).key


def test_a_draw_of_a_sample_binds_the_items_in_a_definition():
    scope = define(Scope().declare("n", NAT).declare("D", Dist(REAL)), r"m = \sum_{i=1}^n S_i")
    assert keys(r"E_{S \sim D^n}[m]", scope=scope) == keys(r"E_{S \sim D^n}[\sum_{i=1}^n S_i]", scope=scope)
    assert {var.name for var in read_term(r"E_{S \sim D^n}[m]", scope).variables} == {"D", "n"}


def test_the_index_behind_dots_captures_no_letter():
    scope = define(SCOPE.declare("i", INT), "c_k = y_k - y_i")
    assert keys(r"c_1 + \dots + c_n", scope=scope) == keys(r"\sum_{k=1}^n (y_k - y_i)", scope=scope)


@pytest.mark.parametrize("source", [r"\int_0^1 f g \, dx", r"\sup_x (f + g)", r"\sum_{x \in A} p \log p"])
def test_a_function_without_its_argument_is_no_constant(source):
    function = read_term(source).args[-1]
    assert function.var in function.body.variables


def test_an_interval_can_be_named():
    scope = define(SCOPE, "I = [a, b]", "J = (a, b)")
    assert keys(r"x \in I", r"x \in J", scope=scope) == keys(r"a \le x \le b", "a < x < b")


def test_a_sum_without_ends_may_run_up_to_the_one_count_in_sight():
    assert [reading.left.args[1] for reading in step(r"\sum_i c_i = 1", Scope().declare("n", NAT))] == [
        n,
        Var(r"N_\circ", NAT),
    ]
    assert not is_refutable(step(r"\sum_i c_i = n m", Scope())[0])


def test_a_derivative_sees_through_a_definition():
    scope = define(SCOPE, r"L = (x - a)^2")
    assert read_term(r"\frac{dL}{dx}", scope).key == ops.derivative(lambda z: (z - a) ** 2, x).key


def test_a_definition_can_stay_abbreviated():
    term = read_term("g(b)", define(SCOPE, "g(x) = a x", inline=False))
    assert isinstance(term.op, Definition) and term.args == (b, a)


@pytest.mark.parametrize("source", ["c = c + 1", "x + c = 2", r"\mathrm{KL}(Q \| P) = E_Q[\log dQ/dP]"])
def test_not_every_equation_defines(source):
    with pytest.raises(ReadError):
        define(SCOPE, source)


def test_declared_letters_lose_their_usual_meaning():
    scope = Scope().declare("e").declare(r"\pi").declare("d")
    e, pi, d, m = Var("e"), Var(r"\pi"), Var("d"), Var("m")
    assert read_term(r"e^2 \pi \frac{dm}{de}", scope) is e**2 * pi * (d * m / (d * e))


def test_the_base_of_log_is_the_documents():
    assert read_term(r"\log x - \ln x", replace(SCOPE, log_base=Num(2))) is vocabulary.log_base(2, x) - ops.log(x)


def test_a_mass_function_gives_finite_sums():
    scope = Scope().mass_function("p", "C", True).mass_function("q", "C", True).operator("H", "entropy")
    assert keys(r"KL(p \| q)", "H(p)", r"E_{c \sim p} \log q(c)", scope=scope) == keys(
        r"\sum_{c \in C} p(c) \log \frac{p(c)}{q(c)}", r"-\sum_c p(c) \log p(c)", r"\sum_c p(c) \log q(c)", scope=scope
    )


def test_membership_declares():
    (reading,) = step(r"p, q \in \mathbb{R}^k", Scope())
    assert [reading.scope.term(name) for name in "pqk"] == [
        Var("p", Matrix("k")), Var("q", Matrix("k")), vocabulary.dimension("k")
    ]  # fmt: skip
    assert not reading.guesses


@pytest.mark.parametrize(
    ("source", "sorts"),
    [
        (r"s^\top (B z + c) = 0", {"s": Matrix("dim"), "B": Matrix("dim", "dim"), "c": Matrix("dim")}),
        (r"\sum_{i=1}^m p_i = c", {"m": NAT, "p": Fn(INT, REAL), "c": REAL}),
        (r"E[c U] = c E[U]", {"U": Fn(OMEGA, REAL), "c": REAL}),
        (r"E_Q[k^2 + h] = \int h \, dP", {"h": Fn(REAL, REAL)}),
        (r"E[z^2] = E[z]^2", {"z": Fn(OMEGA, REAL)}),
        (r"KL(\rho \| \pi) \ge 0", {r"\rho": Dist(REAL), r"\pi": Dist(REAL)}),
    ],
)
def test_sorts_follow_from_use_and_are_reported(source, sorts):
    reading = step(source, Scope())[0]
    found = {var.name: var.type for var in reading.claim.variables}
    assert {name: found[name] for name in sorts} == sorts
    assert {guess.name for guess in reading.guesses} >= sorts.keys()


@pytest.mark.parametrize(
    "source",
    [
        r"g(x) = 1",
        r"E[X \mid \mathcal{F}] = a",
        r"\|A\| \le 1",
        r"1 + 3 + \dots + (2n - 1) = n^2",
        r"\frac{da}{dx} = 1",
        r"E[x^2] = E[x]^2",
        r"a^{\overline{n}} = b",
        r"\prod_G(2n) = 1",
        r"\|g\|_\infty \ge g(0)",
    ],
)
def test_what_the_term_does_not_capture_cannot_refute(source):
    reading = step(source)[0]
    assert not is_refutable(reading) and reading.left.key != reading.right.key


def test_a_number_before_a_lone_letter_may_also_be_a_function():
    product, call = step("a(x) = b")
    assert product.left is a * x and not is_refutable(call)


def test_a_free_index_stays_within_its_vector():
    assert step(r"u_i = 0")[0].facts == (vocabulary.between(1, Var("i", INT), vocabulary.dimension("d")),)


def test_doubt_passes_through_a_definition():
    assert is_refutable(step("a = b")[0])
    assert not is_refutable(step("c = b", define(SCOPE, r"c = E[X \mid \mathcal{F}]"))[0])


def test_an_unknown_quantity_varies_with_the_index_that_it_holds():
    total = read_term(r"\sum_{i=1}^n E[y_i X \mid Y]", SCOPE).args[2]
    assert total.var in total.body.variables


@pytest.mark.parametrize(
    ("source", "blamed"),
    [
        (r"a = b + O(1/n)", "O"),
        (r"a = 1 + x + \frac{x^2}{2} + \dots", r"\dots"),
        (r"a = \frac12 + \frac14 + \dots", r"\dots"),
        (r"a = b \pm x", r"\pm"),
        (r"a = u", "u"),
        (r"a = \int_0^1 / x \, dx", "/"),
        (r"a = b + Q", "Q"),
        (r"a = \det(u)", "u"),
        (r"x^2 \le \int 2 x \, dx", "x"),
        (r"a = \frac{d^2}{dx} x", r"\frac"),
    ],
)
def test_a_refusal_names_its_place(source, blamed):
    with pytest.raises(ReadError) as failure:
        step(source)
    assert source[failure.value.offset :].startswith(blamed)


def test_an_antiderivative_is_read_as_a_derivative():
    (reading,) = step(r"\int 2 x \, dx = x^2 + C")
    assert (reading.left, reading.right.key) == (2 * x, ops.derivative(lambda z: z**2, x).key)


def test_the_entropy_of_a_variable_is_that_of_its_named_law():
    law = FAMILIES["Exponential"]
    scope = step(r"X \sim \mathrm{Exp}(\lambda)", replace(SCOPE, families=FAMILIES))[0].scope
    rate = Var(r"\lambda")
    nats = -E(law(rate), lambda z: ops.log(unfolded(law(rate)).args[1](z)))
    assert [reading.left.key for reading in step(r"\mathrm{h}(X) = \ln a", scope)] == [nats.key]
    assert step(r"\mathrm{H}(X) = \log_2 a", scope)[0].left.key == (nats / ops.log(2)).key


def test_a_function_that_equals_a_distribution_is_its_density():
    law = FAMILIES["Exponential"]
    scope = define(replace(SCOPE, families=FAMILIES), r"p(x) = \mathrm{Exp}(1)")
    assert read_term("p(b)", scope) is unfolded(law(1)).args[1](b)


def test_a_tuple_with_dots_is_a_vector():
    reading = step(r"\|(y_1, \dots, y_n)\| = 1")[0]
    assert reading.left.key == vocabulary.norm(ops.tabulate(ops.zeros("n"), lambda i: lambda j: y(i))).key
    assert reading.facts == (n.eq(vocabulary.dimension("n")),)


@pytest.mark.parametrize(
    ("source", "functions"),
    [
        (r"Area(x) + MSE(a)", {r"\mathrm{Area}", r"\mathrm{MSE}"}),
        (r"N_G(a, b) + m_G(2n)", {"N_G", "m_G"}),
        (r"loss_T(x) + \hat{\text{Rad}}(x)", {r"\mathrm{loss}_T", r"\hat{\mathrm{Rad}}"}),
        (r"E_{test}(x)", {"E_{t e s t}"}),
        (r"\sum_{i=1}^n c_{min}", set()),
        (r"abt(1 - t) + tnf(x)", {"f"}),
    ],
)
def test_a_word_before_a_bracket_is_one_function(source, functions):
    found = read_term(source, replace(SCOPE, families=FAMILIES)).variables
    assert {var.name for var in found if isinstance(var.type, Function)} == functions


@pytest.mark.parametrize(
    "source",
    [
        r"\sum_{g \in G} g(x)",
        r"\sup_{g \in G} \arg\max_x g(x)",
        r"E[\limsup_k Z_k]",
        r"\sup_{c \in G} \sum_{i=1}^n c_i",
        r"E[X; \theta]",
        r"\Pr(3 \in G)",
        r"\Pr(g(x) > \epsilon)",
    ],
)
def test_what_is_not_known_is_no_constant_under_its_binder(source):
    function = read_term(source, SCOPE).args[-1]
    assert function.var in function.body.variables
    assert all(var.type is REAL for var in function.variables if var.name == r"\epsilon")


def test_an_unknown_quantity_takes_each_listed_value_and_is_the_same_on_both_sides():
    one, other = read_term(r"\sum_{k \in \{0, 1\}} \arg\max_t g(t, k)").args
    assert one.key != other.key
    reading = step(r"\arg\max_t g(t, c) + c = c + \arg\max_t g(t, c)")[0]
    assert reading.left.args[0] is reading.right.args[1]


def test_an_unknown_quantity_in_a_definition_varies_with_the_draw():
    event = read_term(r"\Pr_{T \sim D^n}[c > 0]", define(SCOPE, r"c = |\{z \in T : z > 0\}|")).args[1]
    assert event.var in event.body.variables


def test_a_definition_follows_the_function_that_it_takes():
    scope = define(SCOPE, r"K(g) = g(0) + g(1)")
    assert read_term("K(c)", scope).key != read_term("K(k)", scope).key
    with pytest.raises(ReadError):
        define(SCOPE, r"K(G) = \sum_{z \in G} z")


def test_sets_are_compared_by_their_members():
    one, other = (step(rf"\{{x : x > 1\}} \subset \{{{z} : {z} > 0\}}")[0].claim for z in "xt")
    assert one.key == other.key == ops.forall(Lambda(x, ops.implies(x > 1, x > 0))).key


def test_bars_count_a_set_that_the_step_ranges_over():
    reading = step(r"\sum_{g \in G} 1 = |G|")[0]
    assert reading.left.args[1] is reading.right


def test_vectors_of_no_stated_size_take_the_one_that_the_step_names():
    reading = step(r"p^\top q = \int_{\mathbb{R}^k} e^{p^\top z} dz", Scope())[0]
    assert {var.type for var in reading.claim.variables if var.name in ("p", "q")} == {Matrix("k")}


def test_the_standard_normal_takes_the_size_of_its_partner():
    scope = replace(SCOPE, families=FAMILIES)
    one, other = keys(r"KL(N(u, A) \| N(0, 1))", r"KL(N(u, A) \| N(0, I))", scope=scope)
    assert one == other


def test_a_distribution_is_its_density_unless_it_may_be_a_draw():
    scope = replace(SCOPE, families=FAMILIES)
    assert not is_refutable(step(r"\log N(a, 1) = b", scope)[0])
    with pytest.raises(ReadError):
        step(r"N(a, 1) - N(a, 1) = 0", scope)


def test_the_step_over_a_row_of_dots_is_as_weak_as_its_chain_and_never_refuted():
    steps = read_formula(r"a &\le b \\ &\vdots \\ &= x \\ &= t").statements[0].steps
    found = [readings(one.left.tree, one.sign.relation, one.right.tree, SCOPE)[0] for one in steps]
    assert [(one.claim, is_refutable(one)) for one in found] == [(a <= b, True), (b <= x, False), (x.eq(t), True)]


@pytest.mark.parametrize("script", [r"\sigma", r"\sigma_{1:n}", r"\boldsymbol{\sigma}", r"\sigma \sim R^n"])
def test_a_mean_over_a_family_draws_all_its_members(script):
    function = read_term(rf"E_{{{script}}} \sup_{{g \in G}} \sum_{{i=1}}^n \sigma_i g(y_i)", SCOPE).args[1]
    assert isinstance(function.var.type, Seq) and function.var in function.body.variables
    assert {var.name for var in function.variables} == {"G", "n", "y", r"\mathrm{apply}"}


def test_a_mean_over_the_only_random_family_is_the_plain_mean():
    one, other = keys(r"E_s \sum_i s_i y_i", r"E \sum_i s_i y_i", scope=SCOPE.declare("s", indices=1, random=True))
    assert one == other


def test_a_supremum_does_not_capture_what_the_mean_varies():
    function = read_term(r"E_{z \sim R} \sup_{t > 0} t V", Scope()).args[1]
    assert function.var in function.body.variables


def test_the_parts_of_a_bound_name_vary_with_it():
    function = read_term(r"\sup_{g \in G} (g_1(x) + g_2(x))", SCOPE).args[1]
    assert all(function.var in part.variables for part in function.body.args)


def test_the_members_of_a_counted_set_meet_its_condition():
    (fact,) = step(r"\sum_{z \in G} z \ge 0", define(Scope(), r"G = \{z : z > 1\}"))[0].facts
    assert fact.args[0].body.args[1].op is ops.gt


@pytest.mark.parametrize("source", [r"\sup_{\rho \ll \pi} 1", r"\inf_{\rho} KL(\rho \| \pi)"])
def test_a_bound_variable_may_turn_out_to_be_a_distribution(source):
    assert read_term(source).args[1].var.type is Dist(REAL)


def test_a_named_draw_moves_the_functions_before_the_usual_constants():
    found = {var.name: var.type for var in read_term(r"E_{T \sim R} [\lambda g(0)]").variables}
    assert found[r"\lambda"] is REAL and found["g"] is Fn(REAL, REAL, REAL)


def test_a_guessed_matrix_takes_the_size_that_its_neighbour_needs():
    scope = Scope().declare("u", Matrix("d")).declare("G", Matrix("n", "d"))
    found = {var.name: var.type for var in read_term(r"u^\top G^\top \mathbf{W} G u", scope).variables}
    assert found[r"\mathbf{W}"] is Matrix("n", "n")
