"""Superscripts that count the steps of an iteration, or number the data."""

import pytest

RULE = r"Let $x^{k+1} = x^k - \eta g^k$. Then "
DISTANCE = r"$$\|x^{k+1} - x^*\|^2 = \|x^k - x^*\|^2 - @\eta \langle g^k, x^k - x^* \rangle + \eta^2 \|g^k\|^2.$$"


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (RULE + DISTANCE, "2", ""),
        ((RULE + DISTANCE).replace("^k", "^{(k)}").replace("^{k+1}", "^{(k+1)}"), "2", ""),
        (r"The iterates are $u^{n+1} = u^n - h d^n$. Then $$u^n - u^{n-1} = @h d^{n-1}.$$", "-", ""),
        (r"Let $\theta^{t+1} = \frac12 \theta^t + b$ and $\theta^0 = 0$. Then $\theta^1 = @b$.", "", "-"),
    ],
)
def test_they_are_members_of_a_sequence(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        RULE + r"for $|x| < 1$, $$\sum_{k=0}^\infty x^k = \frac{1}{1 - x}.$$",
        r"Let $0 < p < 1$ and $q = 1 - p$. Then $$q^{k+1} = q^k (1 - p).$$",
        r"Let $x > 0$ and $x^2 = x + a$. Then $$x^{n+1} = x^n + a x^{n-1}.$$",
    ],
)
def test_powers_stay_powers(last, text):
    step = last(text)
    assert step.verdict in ("proved", "tested") and "⁽" not in step.reading


def test_the_reading_shows_a_counter(last):
    assert last(RULE + r"$x^{k+1} - x^k = -\eta g^k$.").reading == "x⁽ᵏ⁺¹⁾ − x⁽ᵏ⁾ = −η g⁽ᵏ⁾"


def test_an_edit_keeps_the_authors_spelling(last):
    edit = last(RULE + r"$$x^{k+2} = x^k - \eta g^k + \eta g^{k+1}.$$").edit
    assert "(" not in edit.text and "g^{k+1}" in edit.text


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (r"Let $m = \frac1n \sum_{i=1}^n x^{(i)}$. Then $$\sum_{i=1}^n (x^{(i)} - m) = @.$$", "0", "m"),
        (
            r"Let $w = \sum_{i=1}^n a_i x^{(i)}$. Then $$w^T z = \sum_{i=1}^n @ \langle x^{(i)}, z \rangle.$$",
            "a_i",
            "2 a_i",
        ),
        (r"Then $$((x^{(i)})^T u)^2 = @u^T x^{(i)} (x^{(i)})^T u.$$", "", "2"),
    ],
)
def test_they_number_the_data(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


def test_a_numbered_function_keeps_its_superscript(last):
    assert last(r"Then $$f^{(i)}(x) + f^{(i)}(x) = 2 f_i(x).$$").verdict != "proved"
