"""Declaring samples: independent draws from a distribution that has only a name, and the name of their sequence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbsym.latex.read import Guess, Meaning, Node, spell
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import display
from pbsym.latex.read.elaborate.usage import TRANSPOSES, bound_by, builder_subject, scripts_of
from pbsym.latex.read.tree import unscripted
from pbsym.prose import syntax
from pbsym.prose.elaborate.measures import DATA, PARAMETERS, Declarations, declare_measure
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import INT, REAL, Dist, Fn, Lambda, MeasureType, Pair, Term, Var, ops

INDEPENDENT_DRAWS = "are independent draws from"
_OF_DRAWS = ("independent", "iid")
_NAMES_OF_A_SAMPLE = frozenset(
    "training data set dataset sample sequence of size $ examples points labelled labeled".split()
)
_UNNAMED = r"\mathrm{law}"


class _Sample(NamedTuple):
    """`whole` is `size` draws from `source`. An item has one letter, or two if it is a labelled example."""

    whole: str
    items: tuple[str, ...]
    source: str
    size: Node
    is_stated: bool = True
    is_listed: bool = True  # the text tells the letters of its items


def declare_samples(known: Declarations) -> None:
    for sample in (*_stated(known), *_implied(known)):
        if not {sample.whole, *sample.items} & known.settled and (size := known.count(sample.size)) is not None:
            _declare(known, sample, size)


def declare_posteriors(known: Declarations) -> None:
    """In a mean over the sample, what the text calls a posterior, or writes as one, varies with it."""
    means = (node for side in known.sides for node in side.walk() if node.kind == "sub")
    scripts = (mean.args[1] for mean in means if mean.args[0].is_a("operator", "E") or mean.args[0].text == "E")
    names = [spell(script.args[0] if script.kind == "chain" else script) for script in scripts]
    if (whole := next((name for name in names if conventions.letter(name) == "S"), None)) is None:
        return
    posteriors = (entry for entry in known.entries if entry.kind is Kind.MENTION and "posterior" in entry.words.split())
    called_so = {key for entry in posteriors for key in entry.keys}
    for name in [name for name in known.scope.meanings if name in called_so or conventions.is_an_estimate(name)]:
        if isinstance(law := known.scope.term(name), Var) and isinstance(law.type, MeasureType):
            if whole not in known.scope:
                known.scope = known.scope.draw(whole, Var(rf"\mathbb{{P}}_{{{whole}}}", Dist(DATA)))
            sample = known.scope.term(whole)
            known.scope = known.scope.let(name, Var(name, Fn(sample.type, law.type))(sample))


def _listings(known: Declarations) -> dict[str, tuple[str, ...]]:
    r"""The letters of the items of each `S = (z_1, \dots, z_n)` or `S = \{(x_i, y_i)\}_{i=1}^n`."""
    found = {}
    for entry in known.entries:
        if entry.kind is Kind.DEFINITION and (listed := unscripted(entry.trees[1])).is_a("group", "()", "{}"):
            first = listed.args[0].items()[0] if listed.args else listed
            parts = first.args[0].items() if first.is_a("group", "()") and first.args else (first,)
            is_open = listed is not entry.trees[1] or any(part.kind == "dots" for part in listed.walk())
            if is_open and len(parts) <= 2 and all(part.kind == "sub" and syntax.is_name(part) for part in parts):
                found[spell(entry.trees[0])] = tuple(spell(part.args[0]) for part in parts)
    return found


def _empirical_means(known: Declarations) -> Iterator[tuple[Node, tuple[str, ...], Node]]:
    """Each defined function that sums over one or two families, with their letters and the number of terms."""
    for entry in known.entries:
        if entry.kind is Kind.DEFINITION and syntax.arguments(entry.trees[0]) and not _has_vectors(entry.trees[1]):
            nodes = [*entry.trees[1].walk()]
            sums = [node for node in nodes if node.kind == "sup" and unscripted(node).is_a("operator", "sum")]
            if len(sums) == 1 and not syntax.has_average(entry.trees[1]):
                members = (n for n in nodes if n.kind == "sub" and spell(n.args[1]) in bound_by(sums[0]))
                letters = tuple(sorted({spell(member.args[0]) for member in members}))
                if len(letters) in (1, 2) and spell(scripts_of(sums[0])[0] or sums[0]).endswith("=1"):
                    yield syntax.head(entry.trees[0]), letters, sums[0].args[1]


def _has_vectors(tree: Node) -> bool:
    return any(
        node.is_a("group", "<>", "norm") or node.kind == "sup" and spell(node.args[1]) in (*TRANSPOSES, "T")
        for node in tree.walk()
    )


def _stated(known: Declarations) -> Iterator[_Sample]:
    r"""From `S \sim D^n` or `D^n(\{S : ...\})`, or from `z_i \sim D` for independent items."""
    listings = _listings(known)
    of_risks = {spell(head.args[1]): items for head, items, _ in _empirical_means(known) if head.kind == "sub"}
    stated = [(entry.trees[0], entry.trees[1]) for entry in known.entries if entry.relation == "sim"]
    implied = {sample.source: sample.items for sample in _implied(known)}
    runs = (node.args for node in known.nodes if node.kind == "run" and len(node.args) == 2)
    powers = ((law, group) for law, group in runs if law.kind == "sup" and _letter(law) in ("D", "P", "Q"))
    measured = [(subject, law) for law, group in powers if (subject := builder_subject(group))]
    for subject, law in stated + known.draws + measured:
        if law.kind == "sup" and syntax.is_name(subject) and known.is_abstract(law.args[0]):
            whole, source = spell(subject), spell(law.args[0])
            items = listings.get(whole) or of_risks.get(whole) or implied.get(source)
            guessed = () if items else _summed_items(known, whole, law.args[1])
            yield _Sample(whole, items or guessed or (whole,), source, law.args[1], is_listed=not guessed)
        elif known.is_abstract(law) and (named := syntax.subjects(subject)):
            item = name_in_scope(named[0])[0]
            is_independent = any(entry.words in _OF_DRAWS and item + "_" in entry.keys for entry in known.entries)
            if is_independent and item in known.last_indices:
                whole = next((name for name, items in listings.items() if items == (item,)), "S")
                yield _Sample(whole, (item,), spell(law), known.last_indices[item])


def _summed_items(known: Declarations, whole: str, size: Node) -> tuple[str, ...]:
    """The `z`, `x`, or `x` and `y` whose members are summed as far as the sample goes, if nothing is said of them."""
    items = tuple(sorted(name for name in "xyz" if known.last_indices.get(name) == size))
    said = (entry for entry in known.entries if entry.kind is not Kind.MENTION or not _names_a_sample(entry))
    is_free = not any(f"{item}_" in entry.keys for entry in said for item in (*items, whole))
    is_free = is_free and whole == "S" and whole not in known.defined and whole not in known.usage.indexed
    return items if is_free and items in (("x",), ("z",), ("x", "y")) else ()


def _names_a_sample(entry: Entry) -> bool:
    return {*entry.words.split()} <= _NAMES_OF_A_SAMPLE


def _implied(known: Declarations) -> Iterator[_Sample]:
    r"""From a risk and its estimate: `R(h)` is a mean over `z \sim D`, and `\hat{R}(h)` a sum over the `z_i`."""
    listings = _listings(known)
    for head, items, size in _empirical_means(known):
        risks = (
            entry.trees[1]
            for entry in known.entries
            if entry.kind is Kind.DEFINITION and _letter(entry.trees[0]) == _letter(head)
        )
        drawn = {draw for risk in risks for draw in _draws(known, risk, items) if {*draw[0]} & {*items}}
        if len(drawn) == 1 and sorted((draw := drawn.pop())[0]) == [*items]:
            names = [name for name, listed in listings.items() if listed == draw[0]]
            label = spell(head.args[1]) if head.kind == "sub" and head.args[1] != size else "S"
            whole = names[0] if names else label if conventions.is_capital(label) else "S"
            if whole != draw[1] and not any(_says_otherwise(entry, whole, *draw) for entry in known.entries):
                yield _Sample(whole, *draw, size, is_stated=False)


def _draws(known: Declarations, risk: Node, items: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """The letters that a risk averages over, with their law. That of `X` and `Y` under a bare `E` has no name."""
    yield from ((_letters(subject), spell(law)) for subject, law in known.draws_in(risk) if known.is_abstract(law))
    is_bare = syntax.has_average(risk) and all(node.kind != "sub" for node in risk.walk())
    if is_bare and {*items} <= conventions.RANDOM & syntax.symbols(risk):
        yield items, _UNNAMED


def _letter(name: Node) -> str:
    return conventions.letter(syntax.letter(name))


def _letters(subject: Node) -> tuple[str, ...]:
    return tuple(map(spell, subject.args[0].items() if subject.is_a("group", "()") and subject.args else (subject,)))


def _says_otherwise(entry: Entry, whole: str, items: Sequence[str], source: str) -> bool:
    """Whether the items may be other than independent draws from the source."""
    if entry.words == "dependent":
        return True
    if not entry.letters & {whole, *items}:
        return False
    if entry.relation == "sim":
        return source not in (spell(entry.trees[1]), spell(unscripted(entry.trees[1])))
    if entry.kind is Kind.DEFINITION:
        return bool(entry.letters & {*items})
    is_a_name = whole in entry.keys and _names_a_sample(entry)
    is_in_words = entry.kind in (Kind.RESTRICTION, Kind.UNREAD) or (entry.kind is Kind.LABEL and not is_a_name)
    return is_in_words and bool(entry.subjects) and "i.i.d" not in entry.words


def _declare(known: Declarations, sample: _Sample, size: Term) -> None:
    whole, items, source = sample[:3]
    if source not in known.scope and len(items) == 2:
        known.scope = known.scope.let(source, Var(source, Dist(Pair(REAL, REAL))))
    elif source not in known.scope:
        declare_measure(known, source, PARAMETERS if known.settled else DATA, {*items})
    if len(items) == 2 and known.scope.term(source).type is not Dist(Pair(REAL, REAL)):
        return
    known.settled |= {*items, source, whole}
    scope = known.scope.sample(whole, items[0], known.scope.term(source), size)
    index = Var("i", INT)
    item = ops.item(next(held.term for held in scope.meanings[whole] if not held.indices), index)
    words = f"the items of {display(whole)} {INDEPENDENT_DRAWS} {display(source)}"
    guesses = () if sample.is_stated else (Guess("choice", "", words),)
    if not sample.is_listed:
        members = " and ".join(f"{letter}_i" for letter in items)
        guesses = (Guess("choice", "", f"{display(whole)} consists of the {members}"),)
    if source == _UNNAMED:  # one more draw, which stands for all the items
        scope = scope.draw(name := "".join(items), scope.term(source))
        for letter, part in zip(items, _parts(scope.term(name), items), strict=True):
            scope = scope.overload(letter, part)
    for letter, part in zip(items, _parts(item, items), strict=True):
        scope = scope.overload(letter, Meaning(Lambda(index, part), 1, extent=size, guesses=guesses))
    known.scope = scope


def _parts(item: Term, letters: Sequence[str]) -> tuple[Term, ...]:
    return (ops.first(item), ops.second(item)) if len(letters) == 2 else (item,)
