"""`listing`: the results, bounds, distributions and pitfalls that pbsym knows by name."""

from pbsym.bounds import BOUNDS
from pbsym.bounds.pitfalls import PITFALLS
from pbsym.distributions import signatures
from pbsym.render.article import Article, Block, Code, SectionTitle, Table
from pbsym.theory.catalogue import RESULTS

_COMMANDS = {"results": "derive", "bounds": "bound", "distributions": "kl", "pitfalls": "pitfall"}


def listing() -> dict[str, dict[str, str]]:
    """Names and summaries, by kind. Nothing is proved to list it."""
    return {
        "results": dict(RESULTS),
        "bounds": {name: RESULTS[result] for name, result in BOUNDS.items()},
        "distributions": signatures(),
        "pitfalls": dict(PITFALLS),
    }


def listing_document() -> Article:
    blocks: list[Block] = []
    for kind, summaries in listing().items():
        rows = tuple(((Code(name),), (summary,)) for name, summary in summaries.items())
        blocks += [
            SectionTitle(f"{kind.title()}, for pbsym {_COMMANDS[kind]}"),
            Table((("Name",), ("What it is",)), rows),
        ]
    return Article("", tuple(blocks))
