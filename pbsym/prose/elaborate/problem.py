"""`Problem`: an assertion and its context as terms, under one reading."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pbsym.latex.read import (
    Guess,
    Reading,
)
from pbsym.latex.read.elaborate.marginals import ANY_LAW
from pbsym.prose.elaborate.facts import (
    Fact,
    is_of_a_function,
)
from pbsym.prose.entries import WITH_A_CONSTANT, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import (
    INT,
    Term,
    Var,
)

WITHOUT_LIMITS = "a sum without limits runs from 1 to"
ANY_FUNCTIONS = "any functions"  # a qualifier: the densities of the step are read as unknown functions
UNWRITTEN_LENGTH = r"N_\circ"


@dataclass(frozen=True, eq=False)
class Problem:
    """An assertion under one reading. `term` is what there is to prove: `claim` itself, or that it holds almost surely
    or with some probability. `event` is what then holds on the event, and `on_events` the facts that hold on one."""

    step: Assertion
    term: Term
    reading: Reading
    facts: tuple[Fact, ...]
    definitions: tuple[tuple[Entry, Term], ...]  # those put into the claim, with their bodies
    unread: tuple[Entry, ...]
    guesses: tuple[Guess, ...]
    event: Term | None = None
    on_events: tuple[Fact, ...] = ()
    unmet: tuple[Fact, ...] = ()  # left out of `facts`, since no point was found that meets them
    history: Term | None = None  # every mean in the claim and its facts is then taken given this
    is_stronger: bool = False  # the step only follows from the claim, by taking means
    image: Callable[[Term], Term] | None = field(default=None, compare=False)  # made the claim from what was read

    def rewritten(self, reading: Reading) -> Reading:
        """Another reading in this scope, such as that of an edit, in the form of the claim. Raises `TermError`."""
        if self.image is None:
            return reading
        left, right, claim = map(self.image, (reading.left, reading.right, reading.claim))
        return replace(reading, left=left, right=right, claim=claim)

    def given(self, *facts: Fact) -> "Problem":
        return replace(self, facts=(*self.facts, *facts))

    @property
    def is_vague_event(self) -> bool:
        """Whether it is claimed with a probability that `term` does not state."""
        return self.event is self.term

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.step.context

    @property
    def claim(self) -> Term:
        return self.reading.claim

    @property
    def relation(self) -> str:
        """That of the claim: a proportionality is read as an equation between ratios."""
        return "=" if self.reading.twins else self.step.relation

    @property
    def terms(self) -> list[Term]:
        return [fact.term for fact in self.facts]

    @property
    def is_closed(self) -> bool:
        return not self.claim.variables

    @property
    def opaque(self) -> list[Guess]:
        """Where the term says less than the author means, so that a counterexample shows nothing."""
        return [guess for guess in self.guesses if guess.kind == "opaque" and not self._is_any_function(guess)]

    @property
    def is_of_joint_laws(self) -> bool:
        return any(guess.words.endswith(ANY_LAW) for guess in self.reading.guesses)

    def _is_any_function(self, guess: Guess) -> bool:
        """The text introduces it as a function, and all that it says of it was understood."""
        said = [entry for entry in self.entries if guess.name in entry.letters or guess.name in entry.keys]
        introduces = any(
            e.words in ("function", "convex", "concave", *WITH_A_CONSTANT)
            or (e.kind is Kind.CONDITION and e.subjects and e.is_range)
            for e in said
        )
        is_understood = not any(entry in self.unread or entry.kind in WORDS for entry in said)
        return is_of_a_function(guess) and introduces and is_understood

    def says_of(self, variable: Var, *kinds: Kind) -> list[Entry]:
        names = {variable.name, variable.name + "_"}
        is_family = variable.type.parts[:1] == (INT,)  # words about `E_h` are about it, whatever the index is called

        def is_about_it(entry: Entry) -> bool:
            members = (key for key in entry.keys if is_family and entry.kind in WORDS)
            return bool(names & entry.keys) or any(key.startswith(variable.name + "_") for key in members)

        return [entry for entry in self.entries if entry.kind in kinds and is_about_it(entry)]
