"""Steps of convex optimisation: Bregman divergences, minimisers in closed form, and norms of differences."""

import pytest

OVER_VECTORS = r"\arg\min_{w \in \mathbb{R}^d}"


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (
            r"Let $D_R$ be the Bregman divergence of $R$. Then"
            r" $$\langle \nabla R(y) - \nabla R(z), x - y \rangle = D_R(x, z) - D_R(x, y) @ D_R(y, z).$$",
            "-",
            "+",
        ),
        (
            r"We use Bregman divergences. Then $$\sum_{t=1}^T (D_R(u \| w_t) - D_R(u \| w_{t+1})) @ D_R(u \| w_1).$$",
            r"\le",
            r"\ge",
        ),
        (rf"Then $${OVER_VECTORS} \|y - X w\|^2 = @(X^T X)^{{-1}} X^T y.$$", "", "2"),
        (
            rf"Let $c > 0$. Then $$\hat w = {OVER_VECTORS} \frac1n \|X w - y\|^2 + c \|w\|^2"
            r" = (X^T X + @c I)^{-1} X^T y.$$",
            "n ",
            "",
        ),
        (rf"Then $${OVER_VECTORS} h \langle w, z \rangle + \frac12 \|w - v\|^2 = v @ h z.$$", "-", "+"),
        (r"Let $a, b, c \in \mathbb{R}^d$. Then $$(a \odot b)^T c = a^T (@ \odot c).$$", "b", "c"),
        (r"Then $$\|a - c\| \le \|b - a\| @ \|b - c\|.$$", "+", "-"),
        (r"Let $a, b, c, e \in \mathbb{R}^d$. Then $$\|a - e\| \le \|a - b\| + \|b - c\| @ \|c - e\|.$$", "+", "-"),
        (r"Let $\|a - b\| \le r$ and $\|b - c\| \le r$. Then $$\|a - c\| \le @r.$$", "2", ""),
    ],
)
def test_a_step_is_proved_and_its_slip_is_found(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


@pytest.mark.parametrize(
    ("text", "understood", "otherwise"),
    [
        (r"We use @ divergences. Then $$D_R(x, y) \ge 0.$$", "Bregman", "some"),
        (r"We use Bregman divergences. Then $$D_@(x, y) \ge 0.$$", r"\psi", "f"),
        (r"Let $R^*$ be the @ of $R$. Then $$R(u) + R^*(z) \ge \langle u, z \rangle.$$", "convex conjugate", "twin"),
        (r"We use Fenchel duality. @ Then $$f(u) + f^*(u) \ge \|u\|^2.$$", "", r"Let $f^*$ be the best predictor."),
        (r"Let $R$ be @, and $D_R$ its Bregman divergence. Then $$D_R(x, y) \ge 0.$$", "convex", "concave"),
        (r"@ we get $$\arg\min_w \|w + v\|^2 = -v.$$", "So", r"Subject to $\|w\| \le 1$,"),
        (r"Then $$\arg\min_{w \in @} \|w + v\|^2 = -v.$$", r"\mathbb{R}^d", "K"),
    ],
)
def test_a_proof_needs_the_words_that_give_the_meaning(last, text, understood, otherwise):
    assert [last(text.replace("@", part)).verdict == "proved" for part in (understood, otherwise)] == [True, False]


def test_the_texts_own_divergence_is_kept(last):
    assert (
        last(r"Unlike Bregman, let $D_R(x, y) = R(x) - R(y)$. Then $$D_R(x, y) + D_R(y, x) = 0.$$").verdict == "proved"
    )


def test_a_step_that_may_define_the_divergence_is_not_compared_with_the_usual_one(last):
    step = last(r"Bregman divergence: $$D_R(x, y) = R(y) - R(x) - \langle \nabla R(x), y - x \rangle$$")
    assert step.verdict in ("given", "unchecked")
