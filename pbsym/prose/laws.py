"""Named distributions in prose, from the table of families: "Poisson with rate $r$", or a written `N(0, 1)`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from pbsym.distributions import FAMILIES, Family
from pbsym.latex.read import Node
from pbsym.latex.read.named_family import squashed
from pbsym.prose import syntax
from pbsym.prose.lexicon import Lexicon, Row

_KINDS = "[random] [variable(s)|distribution|distributed]"
WRITTEN_LAW = Row("adjective", ("$",), sort="random", property="law", fact=r"# \sim $1")


def named_family(tree: Node) -> Family | None:
    """That of a law such as `N(0, 1)`."""
    if syntax.arguments(tree) is None:
        return None
    name = squashed(syntax.letter(tree).rpartition("{")[2].rstrip("}"))
    families = FAMILIES.values() if len(name) > 1 or name in "NU" else ()
    return next((family for family in families if name in family.aliases), None)


def lexicon() -> Lexicon:
    """It has only the table of nouns."""
    return _lexicon(tuple(FAMILIES.values()))


@lru_cache(maxsize=1)
def _lexicon(families: tuple[Family, ...]) -> Lexicon:
    return Lexicon(row for family in families for row in _rows(family))


def _rows(family: Family) -> Iterator[Row]:
    """One for "Poisson($r$)", and for "with parameter $r$", and for each choice of words for the parameters."""
    if family.names:
        called = tuple(f"{name} ( $ ) {_KINDS}" for name in family.names)
        yield Row(
            "noun", called, sort="random", property="law", exact=True, fact=rf"# \sim \mathrm{{{family.name}}}($1)"
        )
        slots = [f"${place}" for place, _ in enumerate(family.parameter_words, 1)]
        listed = " and ".join("$" * len(slots))
        plain = tuple(f"{name}(ly) {_KINDS} with parameter(s) {listed}" for name in family.names)
        if not any("parameter" in words for words in family.parameter_words):
            fact = rf"# \sim \mathrm{{{family.name}}}({', '.join(slots)})"
            yield Row("noun", plain, sort="random", property="law", exact=True, fact=fact)
    for words in product(*family.parameter_words) if family.names else ():
        listed = " and ".join(f"$ {word}" if word.endswith(("freedom", "trials")) else f"{word} $" for word in words)
        phrases = tuple(f"{name}(ly) {_KINDS} with {listed}" for name in family.names)
        law = family.latex({word: f"${place}" for place, word in enumerate(words, 1)})
        yield Row("noun", phrases, sort="random", property="law", exact=True, fact=rf"# \sim {law}")
