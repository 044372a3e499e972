import pytest

from pbsym.check import Report, Step, Verdict
from pbsym.document import scan_text
from pbsym.document.model import Formula
from pbsym.latex.read import read_formula


@pytest.fixture
def report_of():
    """A report on some Markdown whose steps get, in turn, the given verdicts: each a name, or the fields of a step."""

    def make(text, *verdicts, name="notes.md"):
        document, steps, waiting = scan_text(text, None, name), [], iter(verdicts)
        for index, block in enumerate(document.blocks):
            statements = read_formula(block.text).all_statements() if isinstance(block, Formula) else ()
            for sign in (sign for statement in statements for sign in statement.signs):
                fields = next(waiting)
                fields = {"reason": "why", **({"verdict": fields} if isinstance(fields, str) else fields)}
                fields |= {"verdict": Verdict(fields["verdict"]), "block": index, "offset": sign.start}
                steps.append(Step(block.position(sign.start), sign.relation, "a", "b", **fields))
        return Report(tuple(steps), document.notices, (document,))

    return make
