"""Norms of Hilbert spaces, of quadratic forms and of operators; roots of matrices; means of random vectors."""

import pytest

RKHS = r"Let $\mathcal{H}$ be an RKHS with kernel $k$, and let $f \in \mathcal{H}$. Then "
MEAN = r"Let $g$ be a random vector in $\mathbb{R}^d$ and $u \in \mathbb{R}^d$, with $E[g] = m$. Then "
DEFINITE = r"Let $A$ be positive definite. Then "

TWINS = [
    (r"So $$\|f + g\|_H^2 = \|f\|_H^2 + @\langle f, g \rangle_H + \|g\|_H^2.$$", "2", "", "proved"),
    (
        RKHS + r"$$\|k(x, \cdot) - k(y, \cdot)\|_{\mathcal{H}}^2 = k(x, x) @ 2k(x, y) + k(y, y).$$",
        "-", "+", "proved",
    ),
    (DEFINITE + r"$$\|x + y\|_A^2 = \|x\|_A^2 @ 2 x^T A y + \|y\|_A^2.$$", "+", "-", "proved"),
    (DEFINITE + r"$$x^T A x = \|A^{@} x\|^2.$$", "1/2", "-1/2", "proved"),
    (r"Let $A, B$ be matrices. Then $$\|AB\|_2 @ \|A\|_2 \|B\|_2.$$", r"\le", r"\ge", "tested"),
    (MEAN + r"$$E[\|u - g\|^2] = \|u\|^2 @ 2 \langle m, u \rangle + E[\|g\|^2].$$", "-", "+", "proved"),
    (MEAN + r"$$E[Ag + u] = Am @ u.$$", "+", "-", "proved"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "right", "slip", "verdict"), TWINS)
def test_a_slip_is_wrong_and_its_twin_passes(last, text, right, slip, verdict):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == [verdict, "wrong"]


def test_the_reproducing_property_bounds_a_value(last):
    assert last(RKHS + r"$$|f(x)| \le \|f\|_{\mathcal{H}} \sqrt{k(x, x)}.$$").verdict == "proved"


def test_the_spectral_norm_of_a_written_matrix(last):
    text = r"So $$\left\| \begin{pmatrix} 3 & 0 \\ 4 & 0 \end{pmatrix} \right\|_2 = @.$$"
    assert [last(text.replace("@", value)).verdict for value in "54"] == ["tested", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f, g$ be in a Hilbert space. Then $$\|f\|_H = \|f\|_2.$$",
        r"So $$\|f + g\|_H^2 + \|f - g\|_H^2 = 2\|f\|_H^2 + 2\|g\|_H^2.$$",  # nothing says that H has an inner product
        r"Let $A$ be a matrix. Then $$\|A\|^2 = \mathrm{tr}(A^T A).$$",  # true of the Frobenius norm
    ],
)
def test_a_norm_that_may_be_another_is_left_open(last, text):
    assert last(text).verdict == "unchecked"
