"""`census_record` and `census_document`: which ordered pairs of families have a closed form."""

from collections import Counter
from collections.abc import Sequence

from pbsym.distributions.census import KINDS, kind_of
from pbsym.distributions.result import Divergence
from pbsym.latex.write import latex
from pbsym.render.article import Article, Bullets, Paragraph

Entry = tuple[str, str, Divergence]


def census_record(entries: Sequence[Entry]) -> dict[str, object]:
    counts = Counter(kind_of(found) for *_, found in entries)
    return {
        "summary": {kind: counts[kind] for kind in KINDS},
        "pairs": [
            {
                "q": q,
                "p": p,
                "kind": kind_of(found),
                "formula": latex(found.formula),
                "conditions": [latex(claim) for claim in found.conditions],
            }
            for q, p, found in entries
        ],
    }


def census_document(entries: Sequence[Entry]) -> Article:
    counts = Counter(kind_of(found) for *_, found in entries)

    def against(kind: str) -> Bullets:
        rows: dict[str, list[str]] = {}
        for q, p, found in entries:
            if kind_of(found) == kind:
                rows.setdefault(q, []).append(p)
        return Bullets(tuple((f"{q} against {', '.join(others)}",) for q, others in rows.items()))

    blocks = (
        Paragraph(
            (f"{counts[KINDS[0]]} of {len(entries)} ordered pairs have a finite closed form, under its conditions:",)
        ),
        against(KINDS[0]),
        Paragraph((f"In {counts[KINDS[1]]}, an expectation remains:",)),
        against(KINDS[1]),
        Paragraph((f"The other {counts[KINDS[2]]} are infinite, unless a parameter is at the edge of its range.",)),
    )
    return Article("Divergences in closed form", blocks)
