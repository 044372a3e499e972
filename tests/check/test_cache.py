"""The cache changes no report, and nothing that happens to it does."""

import dataclasses
import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import pbsym
from pbsym.check import cache, check, workers
from pbsym.check.cache import Cache, default_path
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.distributions import FAMILIES
from pbsym.document import scan_text
from pbsym.prose.claims import Role
from pbsym.prose.goals import Goal
from pbsym.prose.reader import links_of

PARAGRAPHS = [
    r"\newcommand{\two}{2}",
    r"Let $x \ge 1$.",
    r"Then $$x^2 \ge x.$$",
    r"Let $y = x + 1$. Hence $$y^2 = x^2 + \two x + 1 \ge 4.$$",
    r"\section{Numbers}",
    r"So $\two + 3 = 5$ and $$1/3 \approx 0.33.$$",
    r"Let $a > 0$. Then $$(a + 1)^2 = a^2 + 2a + 1 = a(a + 2) + 1.$$",
]
SLIPS = [("2", "3"), ("1", "0"), (r"\ge", r"\le"), ("+", "-"), ("Let", "Then"), ("Then", "Suppose"), (" ", "  ")]
PROOF, REFUTATION = Evidence(Code.PROOF, "algebra"), Evidence(Code.COUNTEREXAMPLE)


@pytest.fixture(autouse=True)
def unedited_code(monkeypatch):
    monkeypatch.setattr(pbsym, "IMPORTED_AT", float("inf"))


@pytest.fixture
def decided(monkeypatch):
    """The goals that were decided in this process."""
    goals, decide = [], workers.load_decide()
    monkeypatch.setattr(workers, "load_decide", lambda: lambda goal: goals.append(goal) or decide(goal))
    return goals


@pytest.fixture
def steps(tmp_path):
    def of(paragraphs, **options):
        (tmp_path / "a.tex").write_text("\n\n".join(paragraphs))
        return check(tmp_path / "a.tex", workers=0, **{"cache": True, **options}).steps

    return of


def stored(entries, seconds=10):
    with closing(Cache(default_path(), seconds)) as store:
        for digest, evidence in entries.items():
            store.put(digest, evidence)


def fetched(digest, seconds=10):
    with closing(Cache(default_path(), seconds)) as store:
        return store.get(digest)


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_a_warm_run_equals_a_cold_one(seed, steps, decided):
    chance, paragraphs, saved = random.Random(seed), list(PARAGRAPHS), 0
    steps(paragraphs)
    for _ in range(7):
        at, other = chance.randrange(len(paragraphs)), chance.randrange(len(paragraphs))
        match chance.randrange(5):
            case 0:
                paragraphs.insert(other, paragraphs.pop(at))
            case 1:
                paragraphs.insert(other, chance.choice([*PARAGRAPHS, "Some words.", r"% pbsym: assume x < 1/2"]))
            case _:
                slips = [slip for slip in SLIPS if slip[0] in paragraphs[at]] or SLIPS
                paragraphs[at] = paragraphs[at].replace(*chance.choice(slips), 1)
        decided.clear()
        cold, work = steps(paragraphs, cache=False), len(decided)
        assert steps(paragraphs) == cold
        saved += 2 * work - len(decided)
    assert saved > 7


def test_an_edit_above_or_a_moved_paragraph_costs_nothing(steps, decided):
    before = steps(PARAGRAPHS)
    decided.clear()
    after = steps(["An opening line.", *PARAGRAPHS[:5], PARAGRAPHS[6], PARAGRAPHS[5]])
    assert decided == []
    assert sorted(step.verdict for step in after) == sorted(step.verdict for step in before)
    assert [one.position.line for one in after[1].assumptions if one.position] == [5]


@pytest.mark.parametrize(("at", "old", "new"), [(0, "{2}", "{3}"), (1, r"\ge 1", r"\ge 0")])
def test_a_proof_does_not_outlive_its_macro_or_its_hypothesis(at, old, new, steps):
    assert "wrong" not in {step.verdict for step in steps(PARAGRAPHS)}
    edited = [text.replace(old, new) if number == at else text for number, text in enumerate(PARAGRAPHS)]
    assert "wrong" in {step.verdict for step in steps(edited)}


def goals_of(text):
    return [link.goal() for link in links_of(scan_text(text, "tex")) if link.role is Role.CLAIM]


def test_the_digest_covers_each_field_and_the_spacing():
    goal = goals_of("Let $x > 1$. So $x^2 > x$. Hence $x^3 > x$.")[-1]
    for value, rebuilt in (
        (goal, lambda new: new),
        (goal.step, Goal),
        (goal.step.modality, lambda new: Goal(dataclasses.replace(goal.step, modality=new))),
        (goal.step.context[0], lambda new: Goal(dataclasses.replace(goal.step, context=(new,)))),
    ):
        for field in dataclasses.fields(value):
            old = getattr(value, field.name)
            if isinstance(old, bool | str | int) or (isinstance(old, tuple | frozenset) and old):
                new = not old if isinstance(old, bool) else type(old)() if old else 1 if old == 0 else "other"
                assert rebuilt(dataclasses.replace(value, **{field.name: new})).digest != rebuilt(value).digest, field
    assert goals_of("So $1.5(2) = 3$.")[0].digest != goals_of("So $1.5 (2) = 3$.")[0].digest


def test_the_key_covers_the_time_limit_the_code_and_the_libraries(monkeypatch, tmp_path):
    (tmp_path / "table.toml").write_text("a")
    monkeypatch.setattr(pbsym, "__path__", [str(tmp_path)])
    monkeypatch.setattr(cache, "fingerprint", cache.fingerprint.__wrapped__)
    stored({"goal": PROOF})
    assert (fetched("goal"), fetched("goal", seconds=5)) == (PROOF, None)
    with monkeypatch.context() as patch:
        patch.setattr("sympy.__version__", "99")
        assert fetched("goal") is None
    (tmp_path / "table.toml").write_text("b")
    assert fetched("goal") is None


def test_it_is_not_used_with_code_edited_since_its_import_or_a_registered_family(monkeypatch):
    stored({"goal": PROOF})
    for patching in (lambda p: p.setattr(pbsym, "IMPORTED_AT", 0), lambda p: p.setitem(FAMILIES, "Own", None)):
        with monkeypatch.context() as patch:
            patching(patch)
            stored({"other": PROOF})
            assert fetched("goal") is None
    assert (fetched("goal"), fetched("other")) == (PROOF, None)


def test_an_internal_error_is_not_kept(steps, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "load_decide", lambda: lambda goal: 1 / 0)
        assert steps(["So $1 + 1 = 2$."])[0].code == "internal-error"
    assert steps(["So $1 + 1 = 2$."])[0].verdict == "proved"


def test_damage_gives_a_miss_and_never_other_evidence():
    entries, chance = {str(number): (PROOF, REFUTATION)[number % 2] for number in range(40)}, random.Random(0)
    stored(entries)
    whole = default_path().read_bytes()
    for damage in range(40):
        content = bytearray(whole if damage % 8 else whole[: chance.randrange(len(whole))])
        for _ in range(chance.choice([1, 30, 1000])):
            content[chance.randrange(len(content) if damage % 3 else 200) % len(content)] = chance.randrange(256)
        default_path().write_bytes(content)
        with closing(Cache(default_path(), 10)) as store:
            assert all(store.get(digest) in (evidence, None) for digest, evidence in entries.items())
            store.put("new", PROOF)


def test_a_file_of_something_else_is_replaced():
    default_path().parent.mkdir(parents=True)
    default_path().write_text("not a database " * 100)
    stored({"goal": PROOF})
    assert fetched("goal") == PROOF


def test_a_value_counts_only_under_its_own_key_and_runs_no_code(tmp_path):
    class Intruder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    stored({"true": PROOF, "false": REFUTATION, "code": Intruder()})
    assert (fetched("code"), (tmp_path / "made").exists()) == (None, False)
    with closing(sqlite3.connect(default_path())) as database, database:
        database.execute("UPDATE evidence SET value = (SELECT value FROM evidence WHERE rowid = 1)")
    assert (fetched("true"), fetched("false")) == (PROOF, None)


def test_a_cache_that_cannot_be_made_or_written_is_harmless(steps, cache_folder, monkeypatch):
    cache_folder.parent.mkdir(exist_ok=True)
    cache_folder.write_text("a file in the way")
    assert steps(["So $1 + 1 = 2$."])[0].verdict == "proved"
    cache_folder.unlink()
    stored({"goal": PROOF})
    connect = sqlite3.connect  # the superuser can write to any file
    monkeypatch.setattr(sqlite3, "connect", lambda path, timeout: connect(f"{path.as_uri()}?mode=ro", uri=True))
    stored({"other": PROOF})
    assert (fetched("goal"), fetched("other")) == (PROOF, None)


def test_it_is_bounded_and_keeps_the_latest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    large = Evidence(Code.PROOF, "x" * 1000)
    for batch in range(30):
        stored({f"{batch} {number}": large for number in range(20)})
    assert default_path().stat().st_size < 150_000
    assert (fetched("0 0"), fetched("29 19")) == (None, large)


def test_concurrent_runs_share_it():
    def run(name):
        for number in range(10):
            stored({f"{name} {number}": Evidence(Code.PROOF, f"{name} {number}")})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, "abcd"))
    assert all(fetched(f"{name} {number}").detail == f"{name} {number}" for name in "abcd" for number in range(10))


def test_the_command_keeps_it_in_the_users_folder_unless_told_not_to(cli, tmp_path, cache_folder):
    (tmp_path / "a.md").write_text("So $1 + 1 = 3$.")
    cold = cli("check", tmp_path, "--no-cache", "-j", "0")
    assert not cache_folder.exists()
    assert cli("check", tmp_path, "-j", "0") == cold == cli("check", tmp_path, "-j", "0")
    assert default_path().is_file() and default_path().is_relative_to(cache_folder)
    assert os.listdir(tmp_path) == ["a.md"]


def test_a_digest_is_the_same_in_another_process():
    text = "Let $x > 0$. With probability at least $1 - x$, for all $a, b, c$ we have $a + b + c < x$."
    script = f"from tests.check.test_cache import goals_of; print(goals_of({text!r})[0].digest)"
    options = {"env": {**os.environ, "PYTHONHASHSEED": "5"}, "cwd": Path(__file__).parents[2], "text": True}
    assert subprocess.check_output([sys.executable, "-c", script], **options).strip() == goals_of(text)[0].digest
