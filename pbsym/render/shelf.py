"""The shelf for readers: every result and pitfall, in LaTeX and in Markdown."""

from collections.abc import Mapping

from pbsym.bounds.pitfalls import PITFALLS, pitfall
from pbsym.render.derive import COURSE, Notation, derive, swaps_of
from pbsym.render.formats import render
from pbsym.render.pitfall import pitfall_document
from pbsym.theory import catalogue

_ENDINGS = {"markdown": "md", "latex": "tex"}
_PREFACE = """# Derivations

Each page is printed from a proof that the kernel has checked. `pbsym derive --shelf proofs` writes them all, so
change the proof, not the page. Each LaTeX file compiles by itself; run `pdflatex` twice, for the references.

The course, from Markov's inequality to the time-uniform bound, is one document with every proof that it needs:
[Markdown](markdown/course.md), [LaTeX](latex/course.tex).
"""


def shelf(detail: str = "textbook", notation: Notation = None) -> dict[str, str]:
    """The content of each file, by its path."""
    files = {
        "index.md": "\n".join(
            [_PREFACE, _index("Result", "", catalogue.RESULTS), _index("Pitfall", "pitfall-", PITFALLS)]
        )
    }
    pitfalls = {name: pitfall_document(pitfall(name)) for name in PITFALLS}
    for format, ending in _ENDINGS.items():
        for name in (COURSE, *catalogue.RESULTS):
            files[f"{format}/{name}.{ending}"] = derive(name, format, detail=detail, notation=notation)
        for name, document in pitfalls.items():
            files[f"{format}/pitfall-{name}.{ending}"] = render(document, format, swaps=swaps_of(notation))
    return files


def _index(kind: str, prefix: str, summaries: Mapping[str, str]) -> str:
    rows = (
        f"| [{name}](markdown/{prefix}{name}.md) | {summary.replace('|', '&#124;')} "
        f"| [LaTeX](latex/{prefix}{name}.tex) |\n"
        for name, summary in summaries.items()
    )
    return f"| {kind} | What it says | Source |\n|---|---|---|\n{''.join(rows)}"
