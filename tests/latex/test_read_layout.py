"""From a string to statements: which signs are steps, who their neighbours are, and what is left unread."""

import pytest

from pbsym.latex.read import ReadError, parse_expression, read_formula, spell


def shown(statement):
    sides = [spell(side.tree) if side.tree else "?" for side in statement.sides]
    chain = sides[0] + "".join(
        f" {sign.relation} {side}" for sign, side in zip(statement.signs, sides[1:], strict=True)
    )
    return chain + "".join(f" [{part.link} {shown(part)}]" for part in statement.conditions + statement.reasons)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"a &= b \\ &\le c.", "a = b <= c"),
        (r"a &= b + {} \\ & c \\ &= d", "a = b+c = d"),
        (r"a &= b \\ &\quad + c \\ &\le d && \text{(Jensen)}", "a = b+c <= d"),
        (r"a &= b \\ & - c", "a = b-c"),
        (r"a &= 0 & b &= 1 \\ c &= 2 & d &= 3", "a = 0 | b = 1 | c = 2 | d = 3"),
        (r"\lefteqn{a =} \\ & & b + {} \\ & & 2\left( c \right. \\ & & \left. {} + d \right) \\ \\ & \le & 3",
         "a = b+2(c+d) <= 3"),
        (r"e^x \ge 1+x, \quad x > 0", "e^x >= 1+x [, x > 0]"),
        (r"e^x \ge 1 \quad \text{for all } x \in A", "e^x >= 1 [forall x in A]"),
        (r"\forall x>0: \log x \le x-1", r"\log x <= x-1 [forall x > 0]"),
        (r"a = b \iff c = d \implies e \le f", "a = b | c = d | e <= f"),
        (r"a \overset{(i)}{\le} b =^{(1)} c \overset{\text{def}}{=} d", "a <= b = c := d"),
        (r"a \le b \quad \text{since $x > 0$}", "a <= b [since x > 0]"),
        (r"a \le b \quad (\text{by } x \ge 0) \\ \le c", "a <= b <= c [since x >= 0]"),
        (r"\Pr(X \ge t) \le \sum_{i=1}^n p_i", r"\Pr(X\ge t) <= \sum_{i=1}^n p_i"),
        (r"\underbrace{p(1-p)}_{\le 1/4} s \le s", "p(1-p)s <= s"),
        (r"P: \; X &\sim A \\ Q: \; X &\sim B", "X sim A | X sim B"),
        (r"x = 21,193 + 10\,000", "x = 21193+10000"),
        (r"0 < a, b < 1", "0 < a,b < 1"),
        (r"x = 1, y = 2", "x = 1 | y = 2"),
        ("λ² ≤ 2 − x₁", r"\lambda^2 <= 2-x_1"),
        (r"E[X \mid Y] = ||x||_2 + |a||b|", r"E[X\mid Y] = \lVert x\rVert_2+\lvert a\rvert\lvert b\rvert"),
        (r"x \in [0,\infty), y \in ]0,1[", r"x in [0,\infty) | y in (0,1)"),
        (r"a \le b \quad a.s.", "a <= b"),
        (r"\left| \begin{array}{c} a & b \end{array} \right| = a",
         r"\lvert\begin{pmatrix}a & b\end{pmatrix}\rvert = a"),
        (r"a &\le b \quad (\because \text{independence}) \\ & \le & c", "a <= b <= c"),
        (r"a = b \text{ by Jensen} \le c", "a = b <= c"),
        (r"a \le 2 \text{bias}", r"a <= 2\mathrm{bias}"),
        (r"a = 2\,\text{bits}", "a = 2"),
        (r"a \not\ge b", "a not >= b"),
        (r"a = (b \\ &= c \\ &= d", "a = ? = c = d"),
        (r"a = \unheardof b = c = d", "a = ? = c = d"),
        (r"a = b \\ - c = d", "a = ? | ? = d"),
        (r"\unheardof{b} + 1 = 1 + \unheardof{b} = \other", r"\unheardof{b}+1 = 1+\unheardof{b} = ?"),
        (r"a \lor b \le 1 \land c", r"a\lor b <= 1\land c"),
        (r"a = \left[\begin{array}{c} 1 \\ 2 \end{array}\right]", r"a = \begin{pmatrix}1 \\ 2\end{pmatrix}"),
        (r"a = 1 \lor b = 1", "a = 1 | b = 1"),
        (r"\cal F + x \le G", r"\mathcal{F}+x <= G"),
    ],
)  # fmt: skip
def test_statements(source, expected):
    assert " | ".join(shown(statement) for statement in read_formula(source).statements) == expected


def test_a_sign_knows_its_place_and_its_annotation():
    source = r"a &\leq b \stackrel{?}{=} c"
    first, second = read_formula(source).statements[0].signs
    assert source[first.start : first.end] == r"\leq"
    assert source[second.start : second.end] == "="
    assert second.questioned and not first.questioned


def test_reasons_and_labels_are_kept():
    formula = read_formula(r"a \le b && \text{(Jensen)} \label{eq:one}")
    assert [remark.text for remark in formula.statements[0].remarks] == ["(Jensen)"]
    assert formula.labels == ("eq:one",)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\hat R_S", r"\widehat{R}_{S}"),
        (r"\hat{R_S}", r"\hat{R}_S"),
        (r"{\rm I\!E}[X]", r"\mathbb E\left[X\right]"),
        (r"D_{\textrm{KL}}(Q \Vert P)", r"KL(Q || P)"),
        (r"\frac12", r"{1 \over 2}"),
        (r"x^2_i", r"x_i^2"),
    ],
)
def test_spellings_of_one_thing_give_one_tree(one, other):
    assert parse_expression(one) == parse_expression(other)


@pytest.mark.parametrize(
    ("source", "place"),
    [(r"a + (b", 4), (r"a + \unheardof", 4), (r"a + |b", 4), (r"\frac{a}", 8), (r"{a+b}^2", 0)],
)
def test_a_failure_names_its_place(source, place):
    with pytest.raises(ReadError) as failure:
        parse_expression(source)
    assert failure.value.offset == place
