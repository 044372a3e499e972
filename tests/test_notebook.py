"""The example notebook runs in a real kernel, and its figures are the bound's, as computed by hand here."""

import math
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def linear(risk, kl, n, delta, lam):
    return risk + (kl - math.log(delta)) / (lam * n) + lam / 8


def test_the_lesson_notebook():
    notebook = nbformat.read(ROOT / "docs/examples/lesson.ipynb", 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.data for output in outputs if "data" in output]
    figures = [float(data["text/plain"].strip("'")) for data in shown if data["text/plain"].strip("'").startswith("0.")]
    expected = [
        linear(0.05, math.log(4), 100, 0.1, 2),
        linear(0.08, 0.5, 500, 0.05, 1),
        linear(0.1, (3 - math.log(4)) / 2, 200, 0.05, 2),
        math.sqrt(8 * (1 + math.log(20)) / 200),
    ]
    assert figures == pytest.approx(expected, abs=1e-4)
    assert sum("text/markdown" in data for data in shown) == 3 and any("image/png" in data for data in shown)
    assert "".join(output.get("text", "") for output in outputs).count("refused") == 3
