import gc
import os
import shutil
import uuid
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from pbsym.check.judge import Judge
from pbsym.check.verdicts import Step
from pbsym.cli.main import main
from pbsym.document import scan_text
from pbsym.prose.claims import Link
from pbsym.prose.reader import links_of

# A worker's heap grows to millions of objects, and each full collection visits them all.
gc.set_threshold(100_000, 10, 1_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
if hasattr(providers, "_get_local_constants"):
    # Hypothesis also draws from the literals of whatever modules are loaded, so examples would vary with test order.
    providers._get_local_constants = providers.Constants


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has a cache of its own, which is made only if it is used."""
    folder = tmp_path_factory.getbasetemp() / "caches" / uuid.uuid4().hex
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def _cache_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(tmp_path_factory.getbasetemp() / "caches" / "shared"))
        yield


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
        def read(document):
            links = (link for link in links_of(document) if isinstance(link, Link))
            return (link for link in links if not lines or link.mention.block.position().line in lines)

        found = filter(None, Judge(workers=0, seconds=60).run([scan_text(text, format)], read))
        steps = [item for judged in found for item in judged.items if isinstance(item, Step)]
        steps.sort(key=lambda step: (step.block, step.offset))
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
