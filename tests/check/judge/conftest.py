import pytest

from pbsym.check.judge import judge_document
from pbsym.check.verdicts import Step
from pbsym.document import scan_text


@pytest.fixture(scope="session")
def judged():
    """The steps of a text; with `lines`, only those of the formulas that start on them."""

    def judge(text, format="md", lines=None):
        document = scan_text(text, format)
        wanted = lines and (lambda index: document.blocks[index].position().line in lines)
        steps = [item for item in judge_document(document, wanted) if isinstance(item, Step)]
        assert not [step for step in steps if step.reason.startswith("internal error")]
        return steps

    return judge


@pytest.fixture(scope="session")
def last(judged):
    """The last step of a text that is no definition or hypothesis, or else the last of all."""

    def find(text, format="md"):
        steps = judged(text, format)
        claims = [step for step in steps if step.reason not in ("a hypothesis", "a definition")]
        return (claims or steps)[-1]

    return find
