"""What the grammar makes of a sentence: typed clauses, in passages that share their conditions."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeVar

from pbsym.latex.read import Node
from pbsym.prose.lexicon import Row
from pbsym.prose.sentences import Mention


class Force(Enum):
    """How a clause is put forward. The values are the meanings of the lexicon's openers."""

    LET = "let"  # introduces its symbols afresh
    ASSUME = "assume"
    CHOOSE = "choose"
    DEFINE = "define"
    SUCH_THAT = "such that"
    WHERE = "where"
    IF = "if"
    IFF = "iff"
    FOR = "for"
    FOR_ALL = "for all"
    WITH = "with"
    EXISTS = "exists"
    SINCE = "since"
    STATE = "have"  # also that of a clause without an opener
    CONCLUDE = "then"
    TO_SHOW = "to show"
    REQUIRE = "require"
    ONLY_IF = "only if"
    ASK = "ask"
    DENY = "deny"


QUANTIFYING = frozenset({Force.FOR, Force.FOR_ALL})
SUPPOSING = frozenset({Force.LET, Force.ASSUME, Force.SUCH_THAT, Force.IF, Force.IFF})  # these govern any relation
NAMING = QUANTIFYING | {Force.CHOOSE, Force.DEFINE, Force.WHERE, Force.WITH, Force.EXISTS}  # only ranges and values
HYPOTHETICAL = SUPPOSING | NAMING
UNASSERTED = frozenset({Force.REQUIRE, Force.ONLY_IF, Force.ASK, Force.DENY})


class Chance(NamedTuple):
    """With probability at least `level`; None if the words do not give it. `inside` is quantified within the event."""

    level: Node | None
    inside: frozenset[str] = frozenset()


class Attribute(NamedTuple):
    """A noun, adjective or complement that was understood, with the formulas in it."""

    row: Row
    values: tuple[Node, ...] = ()
    words: str = ""


@dataclass(eq=False, kw_only=True)
class Clause:
    """`governor` is the force of the clause on which it depends: ASSUME, for the `x` of "suppose that for all x".

    It is `whole` if the grammar consumed all of it. `binds` are the clauses that quantify or restrict a hypothesis.
    """

    at: int
    force: Force = Force.STATE
    governor: Force = Force.STATE
    whole: bool = True
    chance: Chance | None = None
    surely: bool = False
    binds: list["Clause"] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Declaration(Clause):
    """Symbols with what is said of them. Without `subjects`, a pronoun or the `noun` names them.

    `label` holds words not understood that name the symbols, and `unparsed` those that may restrict them.
    """

    subjects: tuple[Node, ...] = ()
    mention: Mention | None = None
    noun: str = ""
    noun_phrase: tuple[str, ...] = ()  # the words that end in that noun, if they name no symbol
    attributes: list[Attribute] = field(default_factory=list)
    shared: list[Attribute] = field(default_factory=list)  # those after "with both"
    label: str = ""
    unparsed: str = ""
    others: tuple[Node, ...] = ()  # the formulas among the words not understood
    has_predicate: bool = False
    is_aside: bool = False  # it is a relative clause between commas, which holds whatever stands before it
    is_qualified: bool = False  # some of its words not understood follow the symbols
    is_singular: bool = False  # its pronoun is "it"

    @property
    def is_general(self) -> bool:
        """Whether it calls its symbols general or arbitrary."""
        return any(attribute.words in ("general", "arbitrary") for attribute in self.attributes)


@dataclass(eq=False, kw_only=True)
class Relation(Clause):
    """A formula with signs. It is `apposed` if it stands for a quantity: "the rate $r > 0$", "on $n = 9$ days"."""

    mention: Mention
    apposed: bool = False
    after_noun: bool = False  # known or not
    alone: bool = False  # its sentence has no words
    embedded: bool = False  # words not understood stand before it in its clause
    is_reported: bool = False  # even so, a verb such as "showed" gives it as a fact
    alternative: bool = False  # it is joined to another by "or"
    following: tuple[str, ...] = ()  # the next words, for a unit


@dataclass(eq=False, kw_only=True)
class Unparsed(Clause):
    """Words not understood, with the formulas among them. A `frame` says when or where the rest holds."""

    words: tuple[str, ...]
    formulas: tuple[Node, ...] = ()
    frame: bool = False


_Kind = TypeVar("_Kind", bound=Clause)


@dataclass(eq=False)
class Passage:
    """A sentence, or a part of one that has conditions of its own. `qualifiers` are meanings of that table."""

    clauses: list[Clause] = field(default_factory=list)
    qualifiers: set[str] = field(default_factory=set)
    opener: str = ""  # "remark", "otherwise" or "but"
    open_force: Force = Force.STATE  # of a last clause that still lacks its formula

    def of(self, kind: type[_Kind]) -> list[_Kind]:
        return [clause for clause in self.clauses if isinstance(clause, kind)]
