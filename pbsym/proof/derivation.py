"""`Derivation`, the record of a checked proof, from which it is printed. Each formula is read off a theorem."""

from __future__ import annotations

from dataclasses import dataclass

from pbsym.display import printed
from pbsym.kernel import Theorem
from pbsym.terms import Term

Text = tuple[str | Term, ...]  # plain words, and terms set inline, so that a change of notation reaches them
Sentence = tuple["Word", ...]  # in a proof, a derivation among the words is printed as a reference to it


@dataclass(frozen=True)
class Hypothesis:
    claim: Term
    words: Text = ()  # how to say it; without them the claim is printed


@dataclass(frozen=True)
class Citation:
    """A fact taken on trust. It stays among the hypotheses of every theorem that rests on it."""

    claim: Term
    source: str


@dataclass(frozen=True)
class Line:
    """One checked step."""

    theorem: Theorem
    rule: str  # "Jensen", "algebra", or the name of a result
    reason: Text  # a few words for the margin: "Jensen's inequality"
    conditions: tuple[Term, ...] = ()  # the side conditions that the step proved
    uses: tuple[Derivation, ...] = ()  # the results that it applies
    refers_to: tuple[Term, ...] = ()  # the earlier claims and chains that it names, by their conclusions


@dataclass(frozen=True)
class Claim:
    """A sentence that ends in a formula: `lead`, then the conclusion of the line."""

    lead: Sentence
    line: Line
    routine: bool = False  # printed only in full detail


@dataclass(frozen=True)
class Calculation:
    """A chain. Each line concludes a relation whose left side is the right side of the line before."""

    lead: Sentence
    lines: tuple[Line, ...]
    theorem: Theorem  # from the first term to the last
    routine: bool = False


@dataclass(frozen=True)
class Abbreviation:
    """`lead`, then short = long. `short` applies a `Definition`, and `long` is what it unfolds to."""

    lead: Text
    short: Term
    long: Term


@dataclass(frozen=True)
class Remark:
    words: Sentence
    paragraph: bool = False  # starts a new one


Item = Claim | Calculation | Abbreviation | Remark


@dataclass(frozen=True)
class Derivation:
    """A result with its proof. The free variables of `theorem` are arbitrary, and its hypotheses are those listed."""

    name: str  # "pac-bayes"
    title: str  # "PAC-Bayes bound"
    kind: str  # "Lemma", "Theorem" or "Corollary"
    theorem: Theorem
    hypotheses: tuple[Hypothesis, ...]
    body: tuple[Item, ...]
    setting: tuple[Abbreviation | Remark, ...] = ()  # what a reader must know before the statement
    uses: tuple[Derivation, ...] = ()  # the results that the proof applies
    cited: tuple[Citation, ...] = ()  # its own and those of `uses`
    source: str = ""  # where it was published, for a bibliography: "Hoeffding (1963). Title. Journal."

    @property
    def statement(self) -> Term:
        return self.theorem.conclusion

    def _repr_markdown_(self) -> str:
        return printed("markdown", self)


Word = str | Term | Derivation
