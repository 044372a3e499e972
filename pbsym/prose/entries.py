"""Entries: what a text says of its symbols, as syntax trees without a position.

They get a meaning only when a claim needs them, so a condition after a formula, or a value given after a definition,
is read in the right order.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.naming_conventions import is_capital
from pbsym.prose import lexicon, regularity, syntax
from pbsym.prose.clauses import Chance, Force
from pbsym.prose.sentences import Mention, Token

NUMBER_SORTS = ("real", "integer", "natural", "count")
OF_INDEPENDENCE = ("independent", "iid", "copy", "independent of")
CONTRARIES = {
    **dict.fromkeys((*OF_INDEPENDENCE, "uncorrelated"), ("dependent", "correlated")),
    "convex": ("concave",), "concave": ("convex",), "increasing": ("decreasing",), "decreasing": ("increasing",),
    "disjoint": ("overlapping",), "symmetric": ("asymmetric",),
}  # fmt: skip
LOCAL = ("convex", "concave", "increasing", "decreasing", "bounded")  # a function may have these on a set only
WITH_A_CONSTANT = ("lipschitz", "smooth", "strongly convex")  # properties of a function whose tree is that constant
APPEALED_TO = "appealed to"  # the source of what "by independence" assumes
# The words of a mention that names no symbol
OTHER_OBJECTS = (
    "no numbers",
    "complex numbers",
    "other norms",
    "other laws",
    "kernels",
    "dependent data",
    "constraints",
    "other means",
    "densities",
    "true law",
    OTHER_LOSS := "other loss",
    OTHER_ACTIVATIONS := "other activations",
    OTHER_GENERATING_FUNCTIONS := "other generating functions",
    SIGMOID := "sigmoid",
    BREGMAN := "bregman",
    CONVEX_CONJUGATE := "convex conjugate",
    OTHER_CLASSES := "other function classes",
    PROJECTIONS := "projections",
    HILBERT_SPACE := "hilbert space",
    REPRODUCING_KERNEL := "reproducing kernel",
    GENERATING_FUNCTION := "generating function",
)
FINITE_LAW = "finite law"  # the words of an entry whose tree is a table of values and masses
NEW_SETTING = "new setting"  # the words of a mention after which such a law may not be meant
OTHER_SETTING = "other setting"  # the same for a recurrence, as after "another method"
PARAMETER = "parameter "  # in a mention, before the role of the parameter of a law that is its tree
AS_DESCRIBED = "law as described"  # the words of a law whose last parameter is known to be its rate or its variance
AVERAGED_OVER = "averaged over"  # the words of the range that is left of a uniform law, once its means are sums
ZERO_ONE_LOSS, LEARNED_PRIOR = "zero-one loss", "learned prior"
SAMPLE_SIZE = "sample size "  # in a mention, before the formula that counts the examples
UNIT_LOSS = "unit loss"  # the words of a mention that the loss lies in [0, 1]
REDEFINED = "redefined "  # before the name of a notation, in a mention; its trees are the defining equation, if any
IN_QUESTION = "in question"  # the words of a mention with the trees of an entry that later words may have changed
SET_ASIDE = "set aside"  # the source of such a mention, if the assumption may be dropped but not changed
OBJECTIVE = "objective "  # before a word such as "least"; its trees are that, a name, its value, its letter
LINKED = "linked"  # the words of a mention whose trees stood among words not understood
NOT_RANDOM = "not random"  # the words of a mention that says so
NOISE = "is noise"  # the same
OTHER_ARITHMETIC = "other arithmetic"  # the words of a restriction that gives the operations another meaning
SET_ASIDE = "set aside"  # the source of a statement that was turned into words, since it clashes with a step
RECURRENCE = "recurrence"  # the source of a mention whose trees are the sides of one, and of its instances
OTHER_RULE = "other rule"  # that of a mention of any other equation for the general member of a sequence
OTHER_CASE = "the other case"  # the source of what "otherwise" supposes
REQUIRED = "required"  # the source of what "we need" asks for
EARLIER_STEP = "earlier step"
USUAL_MEANING = "the usual meaning of its name"
MARTINGALE, MARTINGALE_DIFFERENCES, BOUNDED_DIFFERENCES = "martingale", "martingale differences", "bounded differences"
# Properties of a random variable or a process, whose tree is a σ-algebra or a filtration if the text names one
DRIFTS = {MARTINGALE: "=", "supermartingale": "<=", "submartingale": ">="}
ADAPTED, PREDICTABLE, KNOWN_GIVEN, FILTRATION = "adapted", "predictable", "known given", "filtration"
OF_PROCESSES = (*DRIFTS, MARTINGALE_DIFFERENCES, ADAPTED, PREDICTABLE, KNOWN_GIVEN)
_SMALL = ("determiner", "definite", "copula", "linker", "filler")  # classes of words
_COUNTS = frozenset("nmkd")
_STEM = 7  # letters


class Kind(Enum):
    MENTION = auto()  # the text introduces the symbol
    SORT = auto()  # `words` names it
    PROPERTY = auto()  # `words` names it
    CONDITION = auto()
    DEFINITION = auto()
    LABEL = auto()  # words not understood that name the subjects: "the bias of the coin"
    RESTRICTION = auto()  # a hypothesis in words not understood; without subjects, it may be about anything
    REMARK = auto()  # other words not understood that stand nearby
    UNREAD = auto()  # a hypothesis in a formula that was not understood
    FIGURE = auto()  # a number in the prose; `words` names its quantity


WORDS = (Kind.LABEL, Kind.RESTRICTION, Kind.REMARK)
SAYING = (Kind.SORT, Kind.CONDITION, Kind.PROPERTY, Kind.DEFINITION)


@dataclass(frozen=True, eq=False)
class Entry:
    """A condition or definition is `trees[0] relation trees[1]`."""

    kind: Kind
    subjects: tuple[Node, ...] = ()
    trees: tuple[Node, ...] = ()
    relation: str = ""
    words: str = ""
    force: Force = Force.STATE
    source: str = "stated"
    renews: bool = False  # what was said of the subjects before no longer holds
    binds: tuple[Entry, ...] = ()  # "for all x > 0": it holds for each value of their subjects that meets them
    rounded: Node | None = None  # the figure that a definition's chain ended in
    almost_surely: bool = False
    chance: Chance | None = None
    of_some_outcomes: bool = False  # if it is about a random variable, it is an event and no range
    origin: Entry | None = None  # the entry of the text from which a reading made this one

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(syntax.subject_key, self.subjects))

    @cached_property
    def letters(self) -> frozenset[str]:
        """Those of which it speaks: a claim with none of them does not need it."""
        if self.words.startswith(REDEFINED):
            return frozenset()
        own = frozenset(map(syntax.subject_letter, self.subjects))
        if self.kind is Kind.CONDITION and not self.binds:
            is_of_a_call = self.relation == "in" and syntax.arguments(self.trees[0]) is not None
            if self.relation in syntax.ORDERS or is_of_a_call:
                sides = self.trees[:1] if is_of_a_call else self.trees
                return own | syntax.unknowns(*(side for side in sides if self.is_stipulated or not _is_pointwise(side)))
        return own or syntax.unknowns(*self.trees)

    @cached_property
    def symbols(self) -> frozenset[str]:
        found = syntax.symbols(*self.subjects, *self.trees, self.chance and self.chance.level)
        found = found.union(*(bound.symbols for bound in self.binds))
        if self.kind is Kind.DEFINITION:
            return found - syntax.symbols(*syntax.arguments(self.trees[0]) or ()) | self.letters
        return found

    @cached_property
    def interval(self) -> syntax.Interval | None:
        is_firm = self.kind is Kind.CONDITION and not self.chance
        return syntax.interval(self.trees[0], self.relation, self.trees[1]) if is_firm else None

    @cached_property
    def is_value(self) -> bool:
        return self.kind is Kind.DEFINITION and syntax.is_name(self.trees[0]) and syntax.is_closed(self.trees[1])

    @property
    def in_words(self) -> Entry:
        """What takes its place if it may or may not be meant: it proves nothing, and nothing is wrong without it."""
        return Entry(Kind.RESTRICTION, self.subjects, self.trees, words="$", force=Force.ASSUME)

    def is_from(self, formulas: Iterable[Mention]) -> bool:
        """Whether it has a side of one of these very formulas."""
        sides = [side.tree for one in formulas for part in one.formula.statements for side in part.sides]
        return any(tree is side for tree in self.trees for side in sides)

    def is_solved_by(self, left: Node, relation: str, right: Node) -> bool:
        """Whether it is an inequality, and that one bounds one of its letters by all the others."""
        if not ({self.relation, relation} <= syntax.ORDERS and syntax.is_name(left)) or left in self.trees:
            return False
        return syntax.unknowns(*self.trees) == syntax.unknowns(left, right) != syntax.unknowns(right)

    def is_named_in(self, words: str) -> bool:
        """Whether it is a property, and they have its adjective or a noun made of that: "convexity", "independence"."""
        return self.kind is Kind.PROPERTY and all(name[:_STEM] in words for name in self.words.split())

    @property
    def is_a_rule(self) -> bool:
        """Whether it mentions an equation for the general member of a sequence."""
        return self.kind is Kind.MENTION and self.source in (RECURRENCE, OTHER_RULE)

    @property
    def is_index_range(self) -> bool:
        return self.kind is Kind.CONDITION and syntax.is_index_range(self.trees[0], self.relation, self.trees[1])

    @property
    def leaves_it_fixed(self) -> bool:
        """Whether its words tie a symbol to no sample and no index: "a parameter to be chosen later", "$k$ bins".

        So it is with "fix a hypothesis h", though "let h be the hypothesis" may point back to one that was learned.
        """
        if self.words == "hypothesis":
            return self.force in (Force.LET, Force.FOR_ALL) and not self.renews
        words, at, said = [Token(word, 0) for word in self.words.split()], 0, set[str]()
        while found := lexicon.english().match("word", words, at, "of a constant", *_SMALL):
            at, said = found.end, said | {found.row.means}
        counts = len(words) == 1 and self.words.endswith("s") and self.force in (Force.EXISTS, Force.FOR, Force.WITH)
        is_constant = at == len(words) and "of a constant" in said and not any(map(is_capital, self.letters))
        return is_constant or (counts and self.kind is Kind.RESTRICTION and self.keys <= _COUNTS)

    @property
    def is_stipulated(self) -> bool:
        """Whether it is a condition that restricts the present values, and does not just describe a symbol."""
        return self.kind is Kind.CONDITION and self.force in (Force.ASSUME, Force.IF, Force.SUCH_THAT, Force.WITH)

    @property
    def is_an_objective(self) -> bool:
        """The author's own words may start like that too, in an entry of another kind."""
        return self.kind is Kind.MENTION and self.words.startswith(OBJECTIVE) and len(self.trees) == 4

    @property
    def is_a_waiver(self) -> bool:
        """Whether its words only say what is not assumed. They may put a default in question, but excuse nothing."""
        is_denied = self.force is Force.DENY and "$" not in self.words
        return self.kind in WORDS and (is_denied or regularity.is_a_waiver(self.words.split()))

    @property
    def is_range(self) -> bool:
        """A range of numbers, which a random variable may have as well as a constant."""
        if self.relation == "in":
            where = self.trees[1]
            return (where.kind == "group" and where.text != "{}") or where.is_a("symbol", r"\mathbb{R}")
        return self.relation in syntax.ORDERS | {"!="}

    @cached_property
    def is_directive(self) -> bool:
        return self.source in ("directive", "configuration")


def _is_pointwise(tree: Node) -> bool:
    """Whether it is an `f(x)`, whose range says nothing of `x`. A mean written `E[X]` is none."""
    head = syntax.head(tree) if syntax.arguments(tree) is not None else None
    return head is not None and head.kind != "operator" and not syntax.has_average(head)


def usual_definition(name: Node, value: Node) -> Entry:
    """The definition that a name has by custom, where the text gives it none."""
    return Entry(Kind.DEFINITION, (name,), (name, value), ":=", force=Force.DEFINE, source=USUAL_MEANING)
