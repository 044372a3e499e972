import io
import sys

from pbsym.render.report import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn(monkeypatch, stream, patience):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", patience)
    with progress.progress_bar() as move:
        if move:
            move(3, 7)
    return stream.getvalue()


def test_the_bar_appears_only_on_a_terminal_and_only_in_a_long_run(monkeypatch):
    assert "3/7" in drawn(monkeypatch, Terminal(), 0)
    assert drawn(monkeypatch, Terminal(), 1000) == drawn(monkeypatch, io.StringIO(), 0) == ""
