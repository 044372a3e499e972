"""Whatever the text, the reader gives statements and terms, or a ReadError with a place in the text."""

import os
import random
import re

import pytest

from pbsym.latex.read import ReadError, Scope, definitions, parse_expression, read_formula, read_term, readings
from pbsym.latex.read.vocabulary import ATOMS
from pbsym.terms import NAT, PROP, REAL, Dist, Fn, Matrix, Space

ROUNDS = int(os.environ.get("PBSYM_FUZZ_ROUNDS", "800"))
SEED = int(os.environ.get("PBSYM_FUZZ_SEED", "0"))

FORMULAS = r"""
E_{w \sim Q}[h(w)] \le \mathrm{KL}(Q \| P) + \log E_P e^h
\log \int_{\{r > 0\}} \frac{e^h}{r} \, dQ = \int_0^\infty f(x) \, dx + \int h(w) P(dw)
E_S [e^{n \hat R_S(w)}] = \prod_{i=1}^n E_{Z_i} [\ell(w, Z_i)]
\Pr(|X - \mu| \ge t \mid A) \le \operatorname{Var}(X) / 2t^2 + \operatorname{Cov}(X, Y)
\sum_{1 \le i < j \le n} x_i x_j + \sum_{y \in \mathcal{Y}} p(y) = x_1 + \dots + x_n - H(p)
(v - m)^\top A^{-1} v + \|v\|_2^2 \ge \operatorname{tr}(A) \log |A| + \langle v, m \rangle + A_{ij}
\frac{\partial^2}{\partial x^2} f(x) + f'(x) = \lim_{t \to 0^+} \frac{dQ}{dP}(w) \nabla_v g(v)
\sup_{t > 0} t x - \psi(t) = \begin{cases} x^2 & x > 0 \\ 0 & \text{otherwise} \end{cases}
X \sim \mathcal{N}((1, 0), 2 I_2), \quad Y \sim \mathrm{Bin}(n, q), \quad Q \ll P
x_1, \dots, x_n \in [0, 1]^d, \quad k \in \{1, \dots, n\} \setminus \{x : x > 0\}
g(x, y) = \mathbf{1}\{\forall t > 0: x \le t\} \binom{n}{k} k! \max\{x, y\} F(x) \Big|_0^1
\mathrm{kl}^{-1}(q, c) = \mathrm{kl}(q \| c) \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} v^{(i)} \sqrt[3]{x} 5\%
""".strip().splitlines()
PIECES = [re.findall(r"\\[a-zA-Z]+|\\.|\S", formula) for formula in FORMULAS]
ALPHABET = sorted({piece for pieces in PIECES for piece in pieces}) * 3 + sorted(ATOMS)


def declared():
    W, Z = Space("W"), Space("Z")
    scope = Scope().declare("n", NAT).declare("w", W).declare("Q", Dist(W)).declare("P", Dist(W)).declare("D", Dist(Z))
    scope = scope.declare("h", Fn(W, REAL)).declare("f", Fn(REAL, REAL)).declare(r"\ell", Fn(W, Z, REAL))
    scope = scope.declare("X", random=True).declare("x", indices=1).declare("v", Matrix("d"))
    scope = scope.declare("A", Matrix("d", "d")).mass_function("p", r"\mathcal{Y}").operator("H", "entropy")
    return scope.sample("S", "Z", scope.term("D"), scope.term("n"))


def mutated(chance):
    pieces = list(chance.choice(PIECES))
    for _ in range(chance.randint(1, 3)):
        at, donor = chance.randrange(len(pieces) + 1), chance.choice(PIECES)
        start = chance.randrange(len(donor))
        insert = chance.choice([[], [chance.choice(ALPHABET)], donor[start : start + chance.randint(1, 6)]])
        pieces[at : at + chance.choice([0, 1, 1, 2])] = insert
    return " ".join(pieces)


def grown(chance, depth=3):
    """A formula whose brackets match, so that it gets past the parser."""
    if depth == 0:
        return chance.choice(r"x n w Q P S X v A h f p e d I 0 1 2 \pi x_i Z_i \dots \infty \mathcal{Y} T i".split())
    template = chance.choice(
        r"#+# #-# ## #/# #(#) #[#] #(#,#) #(#|#) {#}^{#} {#}_{#} {#}' (#) (#,#) \{#\} \{#:#\} |#| \|#\| \frac{#}{#} "
        r"E[#] E_{#}# E_{#\sim#}[#] \Pr(#) Var(#) KL(#\|#) \log# \sum_{#}# \sum_{i=#}^{#}# \int#\,d# \int_{#}#\,d#(#) "
        r"\sup_{#}# \max\{#,#\} \lim_{#\to#}# \frac{d#}{d#} \frac{d}{d#}# \nabla# \nabla_{#}# (#<#) (#\in#) (#\sim#) "
        r"N(#,#) \det# (#)^\top \langle#\rangle \mathbb{1}_{#} (#\cup#) #\cdot# #\times# H(#) [#]_{#}^{#} (#\mapsto#) "
        r"\mathbb{R}^{#} [#,#] #\dots# (#,\dots,#) \mathrm{diag}(#) \mathrm{Unif}(#) \mathrm{Dir}(#) (#)!".split()
    )
    return re.sub("#", lambda _: f" {grown(chance, chance.randrange(depth))} ", template)


def read_all(source, scopes):
    """The number of readings found."""
    found = 0
    for statement in read_formula(source).all_statements():
        for step in statement.steps:
            for scope in scopes if step.left.tree and step.right.tree else ():
                for read in (lambda a, b, s: readings(a, step.sign.relation, b, s), definitions):  # noqa: B023
                    try:
                        for reading in read(step.left.tree, step.right.tree, scope):
                            assert reading.claim.type is PROP, source
                            found += 1
                    except ReadError as error:
                        assert 0 <= error.offset <= len(source) and error.cause, source
    return found


def test_mutated_formulas_raise_nothing_but_read_errors():
    chance, scopes = random.Random(SEED), (Scope(), declared())
    assert sum(bool(read_all(mutated(chance), scopes)) for _ in range(ROUNDS)) > ROUNDS // 10


def test_grown_formulas_raise_nothing_but_read_errors():
    chance, scopes = random.Random(SEED), (Scope(), declared())
    signs = ["=", "=", "=", r"\le", r"\in", r"\sim", r"\subset", r"\succeq", r"\perp", r"\ll"]
    sources = (f"{grown(chance, 2)} {chance.choice(signs)} {grown(chance)}" for _ in range(ROUNDS))
    assert sum(bool(read_all(source, scopes)) for source in sources) > ROUNDS // 10


@pytest.mark.parametrize(
    "source",
    [
        "(" * 20_000 + "x" + ")" * 20_000,
        "{" * 20_000 + "x" + "}" * 20_000,
        r"\sqrt" * 9_000 + " x",
        "x^" * 20_000 + "x",
        "|" * 20_000 + "x",
        "-" * 20_000 + "x",
        r"\log" * 9_000 + " x",
        r"\log " * 140 + "E " * 140 + "X",
        "x+" * 20_000 + "x",
        "9" * 40_000,
        "x" * 60_000,
    ],
    ids=lambda source: source[:6],
)
def test_an_oversized_formula_is_refused(source):
    with pytest.raises(ReadError):
        read_term(source)


@pytest.mark.parametrize("source", [r"9^{9^{9^9}}", r"(10^{12})!", r"\binom{10^{30}}{10^{20}}"])
def test_a_huge_number_is_read_and_not_computed(source):
    assert parse_expression(source).height < 5
    assert not read_term(source).variables
