"""The role of a sign comes from the grammar alone, and a goal is a plain value."""

import pickle
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbsym.check.decide import decide
from pbsym.document import scan_text
from pbsym.prose import lexicon
from pbsym.prose.claims import Link, Role
from pbsym.prose.reader import links_of

ROOT = Path(__file__).parents[2]
FALSIFIERS = [
    (r"\\le(q?)\b", r"\\ge\1"),
    (r"\\le(q?)\b", "="),
    (r" \+ ", " - "),
    (" - ", " + "),
    (r"\^2", "^3"),
    ("2", "3"),
]
LEADS = [
    "Then", "The test error is then", "For the naive Bayes classifier we get", "From the confusion matrix we get",
    "Expanding the update gives", "The decision boundary has", "A careful expansion gives", "After dropout we get",
    "In the limit", "The number of mistakes is", "The constraint set has", "Under the model,", "We reject, since",
    "Our goal needs little, as", "Unfortunately,", "Daraus folgt", "On obtient", "Отсюда", "于是",
]  # fmt: skip


def links(text, format="md"):
    return [link for link in links_of(scan_text(text, format)) if isinstance(link, Link)]


@pytest.mark.parametrize("lead", LEADS)
def test_no_word_of_the_field_hides_a_mistake(last, lead):
    def verdict(middle):
        return last(rf"Let $a, b > 0$. {lead} $$(a + b)^2 = a^2 + {middle} + b^2.$$").verdict

    assert (verdict("2ab"), verdict("ab")) == ("proved", "wrong")


@pytest.mark.parametrize(
    ("path", "format"),
    [("docs/examples/lecture.md", "md"), ("docs/examples/notes.tex", "tex"), ("proofs/latex/pac-bayes.tex", "tex")],
)
def test_making_a_claim_false_never_makes_it_given(path, format):
    text, dice = (ROOT / path).read_text(encoding="utf-8"), random.Random(0)
    before = links(text, format)
    spans = [
        (
            link.mention.block.origins[link.sign.start],
            link.mention.block.origins[link.statement.sides[link.place + 1].end - 1],
        )
        for link in before
        if link.role is Role.CLAIM
    ]
    places = [
        (found, new) for old, new in FALSIFIERS for span in spans for found in re.compile(old).finditer(text, *span)
    ]
    assert len(places) >= 10
    for found, new in dice.sample(places, min(40, len(places))):
        after = links(text[: found.start()] + found.expand(new) + text[found.end() :], format)
        lost = [
            old for old, now in zip(before, after, strict=True) if old.role is Role.CLAIM and now.role is not Role.CLAIM
        ]
        assert not lost, found


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (r"Let $c = 2 \cdot 3 = 6$.", "definition claim"),
        (r"The term gets a name: $$c = (a + b)^2 = a^2 + b^2.$$", "definition claim"),
        (r"Let $c$ be real. Hence $c = 5$.", "claim"),
        (r"Let $s$ denote the square of the sum. Expanding, $$s = a^2 + b^2.$$", "claim"),
        (r"So $a_{k+1} = 2 a_k$, since $a_k > 0$.", "claim claim"),
        (r"If $t > 1$, $t^2 > t$.", "hypothesis claim"),
        (r"For $s > 0$, $t > 0$ and $u > 1$, $stu > 0$.", "hypothesis hypothesis hypothesis claim"),
        (r"Suppose that for all $t > 0$ we have $g(t) \le g(2t)$.", "hypothesis hypothesis"),
        (r"There is a $c$ such that $c^2 + c = 3c$.", "claim"),
        (r"Setting the derivative to zero, $$g'(s) = 2s - t = 0.$$", "claim condition"),
        (r"Is $t^2 > t$?", "question"),
        (r"It is not true that $t^2 > t$, but $t^2 + 1 > t$.", "denial claim"),
        (r"So $t^2 > t$. This is false.", "denial"),
    ],
)
def test_roles(text, roles):
    assert [link.role for link in links(text)] == roles.split()


WORDS = sorted({word for row in lexicon.english().rows for word in re.findall(r"[a-z]+", " ".join(row.phrases))})
PIECES = ["$x$", "$x > 0$", "$y = 2x$", "$f(x)$", "$$x^2 \\ge x$$", "$[0, 1]$", "$X_1, \\dots, X_n$", "${$", *",.;:()?"]


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(WORDS) | st.sampled_from(PIECES) | st.sampled_from(["let", "if", "for", "and", "with"]),
        max_size=25,
    )
)
def test_any_row_of_words_gives_each_sign_one_role(pieces):
    text = "So " + " ".join(pieces)
    found = links(text)
    signs = sum(len(s.signs) for mention in {link.mention for link in found} for s in mention.formula.all_statements())
    assert len({link.position for link in found}) == len(found) == signs
    assert "${$" in pieces or len(found) == sum(sign in piece for piece in pieces for sign in (">", "=", "\\ge"))
    assert all(link.goal().digest for link in found if link.role is Role.CLAIM and link.is_read)


TEXT = "Let $X$ be a bounded random variable with $E[X^2] = 5$.\nIts mean is $E[X] = 2$.\nSo $Var(X) = 1$."


def test_a_goal_holds_no_position():
    goal, moved = (
        links(TEXT)[-1].goal(),
        links("# Moved\n\nDown  a bit.\n\n" + TEXT.replace("$Var", " $Var"))[-1].goal(),
    )
    assert goal.digest == moved.digest != links(TEXT.replace("= 5", "= 6"))[-1].goal().digest
    assert b"Position" not in pickle.dumps(goal)


def test_a_goal_and_its_evidence_can_be_sent_to_another_process():
    goal = links(TEXT)[-1].goal()
    evidence = decide(goal)
    assert evidence.code.verdict == "proved"
    assert pickle.loads(pickle.dumps(evidence)) == evidence == decide(pickle.loads(pickle.dumps(goal)))
