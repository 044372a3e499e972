"""The benchmark behind docs/figures.md counts rightly, on a repository whose figures are known."""

import runpy
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BENCHMARK = runpy.run_path(str(ROOT / "tests/benchmarks/accuracy.py"))
NOTES = "Let $x > 0$. Then\n\n$$x + x = 2x.$$\n\nAlso\n\n$$2 + 2 = {}.$$\n\nAlso\n\n$$3 + 3 = 7.$$\n"


@pytest.fixture
def lists(program, tmp_path, monkeypatch):
    """Lists of one document and one erratum, in a local repository that git takes for GitHub's."""
    origin = tmp_path / "origin/author/notes"
    origin.mkdir(parents=True)

    def git(*words):
        identity = ["-c", "user.name=Author", "-c", "user.email=author@example.org"]
        return subprocess.check_output([program("git"), *identity, *words], cwd=origin, text=True).strip()

    def commit(total):
        (origin / "a.md").write_text(NOTES.format(total))
        git("add", "a.md")
        git("commit", "-qm", "Write notes")
        return git("rev-parse", "HEAD")

    git("init", "-q")
    before, after = commit(5), commit(4)
    texts = {
        "documents": f"id part repo commit path\nfirst held-out author/notes {before} a.md",
        "mistakes": "id lines\nfirst 6-7\nfirst 20",
        "errata": "id part repo before after path cell before_lines after_lines\n"
        f"sum development author/notes {before} {after} a.md  7-7 7-7",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.tsv").write_text(text.replace(" ", "\t"))
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{origin.parents[1].as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")
    return ["documents", "errata", "--lists", str(tmp_path), "-j", "1"]


def test_the_figures_of_a_downloaded_repository(lists, tmp_path, capsys):
    assert BENCHMARK["main"]([*lists, "--clones", str(tmp_path / "clones"), "--download"]) == 0
    figures = capsys.readouterr().out.splitlines()
    expected = [
        "Documents | Held-out", "Steps | 4", "Displayed claims | 3", "Proved | 1 (33%)", "Decided | 3 (100%)",
        "Listed mistakes called wrong | 1 of 2", "False alarms | 1",
        "Errata | Development", "Wrong | 1 (100%)", "Proved | 0 (0%)", "Wrong after the fix | 0 (0%)",
    ]  # fmt: skip
    assert [row for row in expected if f"| {row} |" not in figures] == []


def test_a_missing_clone_gives_no_figures(lists, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        BENCHMARK["main"]([*lists, "--clones", str(tmp_path / "{owner}+{name}")])
    out, err = capsys.readouterr()
    assert not out and "author+notes" in err and not (tmp_path / "author+notes").exists()


@pytest.mark.parametrize("kind", BENCHMARK["KINDS"])
def test_every_third_row_is_held_out(kind):
    parts = [row["part"] for row in BENCHMARK["rows_of"](kind, BENCHMARK["LISTS"])]
    assert parts == [BENCHMARK["PARTS"][place % 3 == 2] for place in range(len(parts))]
