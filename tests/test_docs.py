"""The manual's examples run, and print what it shows. In shown output, `...` stands for anything."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import pbsym

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)[^\n]*\n(.*?)^```", re.M | re.S)
SAVED_AS = re.compile(r"(?:#|%) ([\w.-]+\.(?:py|toml|tex))\n")


def shows(expected, actual):
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(actual.split())) is not None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, cli, capsys, tmp_path, monkeypatch):
    """A block that starts with a comment naming a file is saved as that file, for the commands after it."""
    for folder in ("docs", "proofs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    namespace = {"__name__": "example"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if saved := SAVED_AS.match(code):
            Path(saved[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), namespace)  # noqa: S102  (our own manual)
            capsys.readouterr()
        elif language == "console":
            for command, expected in re.findall(r"^\$ (pbsym (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
                run = cli(*shlex.split(command.replace("\\\n", " "), comments=True)[1:])
                assert shows(expected, run.out + run.err) if expected.strip() else run.code == 0, (command, run)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+|[\w./-]+/|(?=#))(?:#([^)]*))?\)", prose):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", target.read_text(encoding="utf-8")), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], name


def test_shown_output_is_compared():
    assert shows("a\n...\nd", "a b c d")
    assert not shows("a\n...\nd", "a b c")


def test_each_public_name_exists_and_is_in_the_reference():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert all(getattr(pbsym, name) is not None for name in pbsym.__all__)
    assert [name for name in pbsym.__all__ if not re.search(rf"`{name}\b", reference)] == []
