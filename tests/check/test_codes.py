"""The manual's table of codes is complete, and each example gets its code."""

import re
from pathlib import Path

import pytest

from pbsym.check.codes import Code

PAGE = (Path(__file__).parents[2] / "docs/verdicts.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\|(?: `(\w+)`)? \| `([\w-]+)` \| [^|]+ \| ?(\*Theorem\* )?(?:`(.*)` )?\|$", PAGE, re.M)
THEOREM = re.search(r"^`(\*\*Theorem.*)`$", PAGE, re.M)[1].replace(" **Example", "\n\n**Example")


def test_each_code_is_listed_under_its_verdict():
    listed, verdict = [], ""
    for heading, code, *_ in ROWS:
        verdict = heading or verdict
        listed.append((verdict, code))
    assert listed == [(code.verdict, str(code)) for code in Code]


@pytest.mark.parametrize(("code", "theorem", "example"), [row[1:] for row in ROWS if row[3]])
def test_an_example_gets_its_code(judged, code, theorem, example):
    assert judged(f"{THEOREM} {example}" if theorem else example)[-1].code == code
