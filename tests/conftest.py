import os
import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from pbsym.check.diagnostics import judge_document
from pbsym.check.verdicts import Step
from pbsym.cli.main import main
from pbsym.document import scan_text

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
if hasattr(providers, "_get_local_constants"):
    # Hypothesis also draws from the literals of whatever modules are loaded, so examples would vary with test order.
    providers._get_local_constants = providers.Constants


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: `cli("derive", "pac-bayes")` gives exit code, output and errors."""

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def program():
    """Find an outside program. Without it the test skips, except in CI."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def judged():
    """The steps of a text; with `lines`, only those of the formulas that start on them."""

    def judge(text, format="md", lines=None):
        document = scan_text(text, format)
        wanted = lines and (lambda index: document.blocks[index].position().line in lines)
        steps = [item for item in judge_document(document, wanted) if isinstance(item, Step)]
        assert not [step for step in steps if step.code == "internal-error"]
        return steps

    return judge


@pytest.fixture(scope="session")
def last(judged):
    """The last step of a text that is no definition or hypothesis, or else the last of all."""

    def find(text, format="md"):
        steps = judged(text, format)
        claims = [step for step in steps if step.code not in ("hypothesis", "definition")]
        return (claims or steps)[-1]

    return find
