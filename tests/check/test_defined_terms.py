"""Adjectives that the text defines, and what is shared by the sides of a step."""

import pytest

SMALL = r"We say that a number $x$ is $c$-small if $|x| \le c$." + "\n\n"
REPRESENTATIVE = (
    r"A sample $S$ is called $\epsilon$-representative if $|L_S(h) - L_D(h)| \le \epsilon$ for all $h \in H$." + "\n\n"
)


def test_a_defined_adjective_gives_its_condition_with_the_parameter_put_in(last):
    text = SMALL + r"Let $a$ be $\delta$-small and let $b$ be $2\delta$-small. Then $$|a + b| \le @\delta.$$"
    assert [last(text.replace("@", factor)).verdict for factor in "32"] == ["proved", "wrong"]


def test_a_bound_that_needs_a_smaller_parameter_does_not_pass(last):
    text = REPRESENTATIVE + r"Let $S$ be $@$-representative and let $h \in H$. Then $$L_S(h) \le L_D(h) + \epsilon/2.$$"
    assert [last(text.replace("@", one)).verdict for one in (r"\epsilon/2", r"\epsilon")] == ["proved", "unchecked"]


@pytest.mark.parametrize(
    ("condition", "use"),
    [
        ("$x > 1$ or $x < 0$", "is good"),
        ("$x > 1$", "is not good"),
        ("$x > y$ for some $y > 1$, and it is rare", "is good"),
        ("$x > 1$ with high probability", "is good"),
    ],
)
def test_an_adjective_gives_nothing_unless_both_sentences_are_plain(last, condition, use):
    assert last(f"We call $x$ good if {condition}.\n\nSuppose $p$ {use}. Then $$p > 1.$$").verdict != "proved"


def test_the_sides_are_compared_under_an_extremum_that_they_share(last):
    text = (
        r"So $$\min_\theta E_{y \sim \pi_\theta(y|x)}[\log \frac{\pi_\theta(y|x)}{\pi_0(y|x)}]"
        r" = \min_\theta E_{y \sim \pi_\theta(y|x)}[\log \pi_\theta(y|x) @ \log \pi_0(y|x)].$$"
    )
    assert last(text.replace("@", "-")).verdict == "proved"
    assert last(text.replace("@", "+")).verdict not in ("proved", "tested")
