"""`DefinedTerms`: adjectives that the text defines by a condition, as in "$S$ is called $ε$-representative if ..."."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pbsym.latex.read import Node
from pbsym.latex.read.tree import branch
from pbsym.prose import declarations, grammar, syntax
from pbsym.prose.clauses import SUPPOSING, Force
from pbsym.prose.context import Context, Located
from pbsym.prose.contribution import Contribution
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.passages import read_passage
from pbsym.prose.sentences import Sentence, Token

_ADJECTIVE = r"(?P<parameter>\$ - ?)?(?P<word>[a-z][a-z-]+)"
_DEFINITION = re.compile(
    rf"(?P<say>we (?:say|call) (?:that )?(?:[a-z]+ ){{0,3}})?(?P<subject>\$) "
    rf"(?(say)(?:is )?|is (?:called|termed|said to be) )(?:an? )?{_ADJECTIVE} (?:\( [^()]* \) )?"
    r"(?:if and only if|iff|if|whenever|when)(?: ,| :)? "
)
_USE = re.compile(rf"(?:(?:is|be) )?(?:an? )?{_ADJECTIVE}")


class _Meaning(NamedTuple):
    """`names` are the subject, and the parameter if the adjective has one."""

    names: tuple[Node, ...]
    conditions: tuple[Entry, ...]


class DefinedTerms:
    def __init__(self) -> None:
        self._meanings: dict[str, _Meaning] = {}

    def note(self, sentence: Sentence) -> None:
        """Learn its definition, if the condition is understood whole. Else an older one of that word is dropped."""
        tokens = sentence.tokens
        found = _DEFINITION.search(words := " ".join(token.text for token in tokens))
        if found is None:
            return
        self._meanings.pop(found["word"], None)
        places = [words.count(" ", 0, found.start(part)) for part in ("subject", "parameter") if found[part]]
        names = [mention.expression for at in places if (mention := tokens[at].mention)]
        tail = tokens[words.count(" ", 0, found.end()) :]
        passages = grammar.parse([Token("suppose", tail[0].at), *tail]) if tail else []
        if len(passages) != 1 or not all(name and name.kind == "symbol" for name in names):
            return
        read = read_passage(sentence, passages[0], Context(), declarations.Referents(), ())
        said = tuple(one.entry for one in read.lasting if one.entry.kind is not Kind.MENTION)
        are_binders = all(one.entry.force is Force.FOR_ALL for one in read.passing) and all(e.binds for e in said)
        is_whole = not read.unsure and (are_binders or not read.passing) and all(map(_is_a_plain_condition, said))
        if said and is_whole and not any(chain.claims for _, chain in read.chains):
            self._meanings[found["word"]] = _Meaning(tuple(filter(None, names)), said)

    def unfold(self, read: Contribution) -> None:
        """Put the conditions in the place of each hypothesis that is one such adjective."""
        for entries in (read.lasting, read.passing) if self._meanings else ():
            entries[:] = [new for one in entries for new in [*self._conditions(one)] or [one]]

    def _conditions(self, one: Located) -> Iterator[Located]:
        use = one.entry
        found = _USE.fullmatch(use.words) if use.kind is Kind.RESTRICTION and use.force in SUPPOSING else None
        meaning = self._meanings.get(found["word"]) if found and not (use.chance or use.binds) else None
        values = (*use.subjects, *use.trees)
        if not meaning or len(use.subjects) != 1 or len(values) != len(meaning.names) or not syntax.is_name(values[0]):
            return
        bound = {letter for entry in meaning.conditions for binder in entry.binds for letter in binder.letters}
        if bound.isdisjoint(syntax.symbols(*values)):
            grouped = (value if syntax.is_name(value) else branch("group", "()", value) for value in values)
            images = dict(zip(meaning.names, grouped, strict=True))
            for entry in meaning.conditions:
                yield replace(one, entry=replace(_instance(entry, images), force=use.force, source=use.source))


def _is_a_plain_condition(entry: Entry) -> bool:
    is_universal = all(binder.force is not Force.EXISTS for binder in entry.binds)
    return entry.kind is Kind.CONDITION and entry.force is not Force.EXISTS and is_universal and not entry.chance


def _instance(entry: Entry, images: Mapping[Node, Node]) -> Entry:
    subjects, trees = (
        tuple(syntax.rewritten(tree, images.get) for tree in some) for some in (entry.subjects, entry.trees)
    )
    binds = tuple(_instance(binder, images) for binder in entry.binds)
    return replace(entry, subjects=subjects, trees=trees, binds=binds, renews=False)
