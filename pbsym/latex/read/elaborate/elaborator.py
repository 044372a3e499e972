"""The state of one pass over a step.

A pass takes each undeclared symbol for a real number until its use says otherwise. It then records the better sort
and raises `Restart`. Where notation has several meanings it asks `choose`, and later passes take the other ways.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn, Protocol

from pbsym.errors import TermError
from pbsym.latex.read.elaborate.naming_conventions import RANDOM, is_capital, letter
from pbsym.latex.read.elaborate.usage import Usage, symbols_in
from pbsym.latex.read.scope import OMEGA, OUTCOME, Guess, Meaning, Scope, finite_set
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, commands_in
from pbsym.terms import (
    PROP,
    REAL,
    Fn,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Size,
    Space,
    Term,
    Type,
    Var,
    fresh,
    ops,
    substitute,
    vocabulary,
)
from pbsym.terms.plain import plain_name

MAX_WORK = 60_000
UNNAMED_SIZE = Size("dim")
_SPINE = {
    ops.add: (0, 1), ops.sub: (0, 1), ops.neg: (0,), ops.mul: (1, 0), ops.div: (0,), ops.integral: (1,),
    ops.summation: (2,), ops.call: (0,), ops.scale: (1,), vocabulary.variance: (1,),
}  # fmt: skip


class SortMismatch(ReadError):
    """The sorts do not fit, so this reading is not what the author meant."""


class Restart(Exception):
    """A sort was revised."""


class Use(NamedTuple):
    """An undeclared name, with the types of its subscripts and arguments."""

    name: str
    indices: tuple[Type, ...] = ()
    arguments: tuple[Type, ...] = ()


@dataclass
class MetaContext:
    """What the passes have learnt of undeclared names: their sorts, and the variables on which they silently depend."""

    sorts: dict[Use, Type] = field(default_factory=dict)
    hidden: dict[Use, tuple[Var, ...]] = field(default_factory=dict)
    moved: set[Use] = field(default_factory=set)  # put on another space, or given another size
    finite: list[str] = field(default_factory=list)  # names of sets that are counted or summed over
    sizes: list[str] = field(default_factory=list)  # names of dimensions
    undeclared: set[str] = field(default_factory=set)  # declared, but evidently used for something else
    unread: dict[Node, str] = field(default_factory=dict)  # pieces that both sides share, and why each is not read
    guessed: dict[Use, Meaning] = field(default_factory=dict)  # as the last whole pass left them
    size: Size | None = None  # the first dimension that the step names


class Unknowns(Protocol):
    def give_up(self, piece: Node, cause: str) -> None: ...

    def term(self, piece: Node) -> Term | None: ...


def point(space: Type) -> Var:
    """The variable at which a function is taken when no argument is written, as in `E_Q[h]`.

    No author's is this one.
    """
    return OUTCOME if space is OMEGA else Var(_letter_for(space) + r"_\circ", space)


def _letter_for(space: Type) -> str:
    return space.name.lower() if isinstance(space, Space) and len(space.name) == 1 else "x"


def abstract(var: Var, body: Term) -> Lambda:
    """The function of the variable. An unwritten point gets a plain letter."""
    if var is point(var.type) and var is not OUTCOME:
        named = fresh(_letter_for(var.type), var.type, body.variables)
        return Lambda(named, substitute(body, {var: named}))
    return Lambda(var, body)


class Elaborator:
    def __init__(
        self,
        scope: Scope,
        usage: Usage,
        meta: MetaContext,
        choices: Mapping[object, int],
        elaborate: Callable[[Elaborator, Node], Term],
        work: list[int],
    ) -> None:
        self.scope, self.usage, self.meta, self.choices = scope, usage, meta, choices
        self._elaborate, self._work = elaborate, work
        self.local: dict[str, Meaning] = {}
        self.ranges: dict[str, tuple[Term, Term]] = {}  # of the indices that are bound here
        self.lengths: dict[str, Term] = {}  # of the families that are listed with dots
        self.relatives: set[str] = set()  # vectors whose subscript is read here as naming another vector
        self.parameters: set[str] = set()  # of the definition that is being read
        self.averaging = 0
        self.assumed: dict[Use, Meaning] = {}
        self.origins: dict[Term, Use] = {}
        self.metavariables: dict[Term, Use] = {}  # bound variables and unknown quantities, whose sorts are guesses too
        self.guesses: dict[object, Guess] = {}
        self.facts: dict[Term, None] = {}
        self.forks: dict[object, int] = {}
        self.unknowns: Unknowns | None = None
        self.unseen: set[str] = set()  # symbols that an unknown quantity mentions before they are guessed
        self.held: list[Term] = []
        self.notation: Callable[[Sequence[Node], int], tuple[Term, int] | None] | None = None  # has the first say

    def term(self, node: Node) -> Term:
        self._work[0] += 1
        if self._work[0] > MAX_WORK:
            raise ReadError("the formula is too large to read", node.start)
        if self.unknowns and (unknown := self.unknowns.term(node)) is not None:
            return unknown
        try:
            return self._elaborate(self, node)
        except TermError as error:
            self.fail(node, SortMismatch(str(error), node.start))
        except ReadError as error:
            self.fail(node, error)

    def fail(self, piece: Node, error: ReadError) -> NoReturn:
        """Raise the error, unless the piece can stand as an unknown."""
        if self.unknowns:
            self.unknowns.give_up(piece, error.cause)
        raise error from None

    def hold(self, term: Term, written: Node) -> Node:
        """A node for a finished term, so that scripts can be put on it."""
        self.held.append(term)
        return Node("held", str(len(self.held) - 1), (written,), written.start, written.end)

    def meanings(self, name: str) -> tuple[Meaning, ...]:
        declared = () if name in self.meta.undeclared else self.scope.meanings.get(name, ())
        if name in self.meta.sizes:
            declared = (Meaning(vocabulary.dimension(name)), *declared)
        if name in self.meta.finite:
            declared = (finite_set(name),)
        if name in self.local:
            own = self.local[name]
            return own, *(other for other in declared if other.indices != own.indices)
        return declared

    def used(self, meaning: Meaning) -> Term:
        self.guesses.update({guess: guess for guess in meaning.guesses})
        return meaning.term

    @contextmanager
    def binding(self, names: Mapping[str, Term | Meaning]) -> Iterator[None]:
        outer = self.local, self.ranges
        self.local = {**self.local, **{n: m if isinstance(m, Meaning) else Meaning(m) for n, m in names.items()}}
        self.ranges = dict(self.ranges)
        try:
            yield
        finally:
            self.local, self.ranges = outer

    def choose(self, key: object, *ways: str) -> int:
        """The index of the way that this pass takes. The likeliest is first; one key goes one way throughout a step."""
        self.forks.setdefault(key, len(ways))
        taken = min(self.choices.get(key, 0), len(ways) - 1)
        self.guesses.setdefault(key, Guess("choice", "", ways[taken]))
        return taken

    def note(self, name: str, words: str) -> None:
        self.guesses[name, words] = Guess("use", name, words)

    def mark_opaque(self, name: str, words: str) -> None:
        """Mark the reading as an abstraction of what the author means, so that it cannot be refuted."""
        self.guesses[name, words] = Guess("opaque", name, words)

    def opaque(self, node: Node, what: str, kind: Type = REAL, *hidden: Var, is_unread: bool = False) -> Term:
        """An unknown quantity, named as it is written, and a function of all that it may depend on."""
        name = spell(node)
        if self.relatives.intersection(symbols_in(node)) and isinstance(kind, MatrixType):
            raise SortMismatch(f"{what} is no usual thing to do with a vector", node.start)
        self.mark_opaque(name, f"{what} is taken as an unknown quantity")
        symbols = set(symbols_in(node))
        is_unread = is_unread or bool(commands_in(node))
        bound = {written: own.term for written, own in sorted(self.local.items()) if is_unread or written in name}
        guessed = sorted({**self.meta.guessed, **self.assumed}.items(), key=lambda item: str(item[0]))
        terms = [found.term for symbol in sorted(symbols - bound.keys()) for found in self.meanings(symbol)]
        terms += [meaning.term for use, meaning in guessed if use.name in symbols - bound.keys()]
        self.unseen |= symbols - {use.name for use, _ in guessed}
        found = [var for term in terms for var in term.variables if not isinstance(var.type, Function)]
        by_name: dict[str, Term] = {**{f"{var.name}:{var.type}": var for var in found}, **bound}
        variables = [by_name[key] for key in sorted(by_name, key=lambda key: key.partition(":")[0])]
        if self.averaging and any(letter(symbol) in RANDOM and not self.meanings(symbol) for symbol in symbols):
            hidden = (*hidden, OUTCOME)
        variables += [var for var in dict.fromkeys(hidden) if var not in variables]
        name += "".join(f"[{written}]" for written in bound if written not in name)
        use = Use(name, (), (PROP,))
        unknown = Var(name, Fn(*(var.type for var in variables), self.meta.sorts.get(use, kind)))
        if not isinstance(kind, Function):
            self.metavariables[unknown] = use
        return unknown(*variables)

    def guessed_in(self, term: Term) -> list[Use]:
        taken = {meaning.term for meaning in self.local.values()}
        return [self.origins[var] for var in term.variables if var in self.origins and var not in taken]

    def is_open(self, term: Term) -> bool:
        """Whether it is a bound variable that is a number only because nothing has yet said otherwise."""
        return term.type is REAL and term in self.metavariables and self.metavariables[term] not in self.meta.sorts

    def culprit(self, term: Term) -> Use | None:
        """The undeclared name, still of its first sort, whose sort decides that of the term."""
        if isinstance(term, Lambda):
            return self.culprit(term.body)
        if term.op is ops.power:
            base = self.culprit(term.args[0])
            return base if base and is_capital(base.name) else None
        if isinstance(term, Var):
            use = self.origins.get(term) or self.metavariables.get(term)
            return None if use in self.meta.sorts else use
        return next(filter(None, (self.culprit(term.args[place]) for place in _SPINE.get(term.op, ()))), None)  # type: ignore[arg-type]

    def revise(self, use: Use, kind: Type) -> NoReturn:
        self.meta.sorts[use] = kind
        raise Restart

    def resize(self, term: Term, kind: MatrixType) -> None:
        """Give a vector or a matrix of a guessed size this one, once."""
        while term.op is ops.call:
            term = term.args[0]
        use = self.origins.get(term) or self.metavariables.get(term)
        if use and use not in self.meta.moved:
            self.meta.moved.add(use)
            self.revise(use, kind)

    def suggest(self, term: Term, kind: Type) -> None:
        """Give the term this sort, if a guess decides its sort."""
        if term.type is not kind and (use := self.culprit(term)):
            self.revise(use, kind)

    def depend(self, uses: list[Use], var: Var) -> None:
        """Let these undeclared names be functions of the variable."""
        uses = [use for use in uses if var not in self.meta.hidden.get(use, ())]
        for use in uses:
            self.meta.hidden[use] = (*self.meta.hidden.get(use, ()), var)
        if uses:
            raise Restart

    def _types_in_step(self) -> Iterator[Type]:
        nodes = (node for tree in self.usage.trees for node in tree.walk() if node.kind in ("symbol", "sub"))
        for name in dict.fromkeys(map(spell, nodes)):
            for meaning in self.meanings(name):
                kind = meaning.term.type
                while isinstance(kind, Function):
                    yield kind.domain
                    kind = kind.range
                yield kind

    def sizes(self) -> list[Size]:
        """The dimensions in the step. Never empty."""
        kinds = [*self._types_in_step(), *self.meta.sorts.values()]
        kinds = [kind.space if isinstance(kind, MeasureType) else kind for kind in kinds]
        found = [size for kind in kinds if isinstance(kind, MatrixType) for size in kind.parts if size.value != 1]
        return list(dict.fromkeys(found)) or [self.meta.size or UNNAMED_SIZE]

    def name_size(self, size: Size) -> Size:
        """Let the first dimension that the step names be that of the vectors of which nothing is said."""
        if self.meta.size is None:
            self.meta.size = size
            kinds = {
                use: kind.space if isinstance(kind, MeasureType) else kind for use, kind in self.meta.sorts.items()
            }
            stale = [use for use, kind in kinds.items() if UNNAMED_SIZE in kind.parts]
            for use in stale:
                del self.meta.sorts[use]
            raise Restart
        declared = {part for kind in self._types_in_step() if isinstance(kind, MatrixType) for part in kind.parts}
        if size is not self.meta.size or UNNAMED_SIZE not in declared or size in declared:
            return size
        self.facts[vocabulary.dimension(size).eq(vocabulary.dimension(UNNAMED_SIZE))] = None
        return UNNAMED_SIZE

    def usual_size(self) -> Size:
        """The dimension of a vector or matrix of which nothing more is said: that of the others in the step."""
        return self.sizes()[0]

    def keep_within(self, place: Term, length: Term) -> None:
        """A free index of which nothing is said stays among the members that there are."""
        if self.guessed_in(place) and isinstance(place, Var):
            self.facts[vocabulary.between(1, place, length)] = None

    def usual_space(self) -> Type:
        """The space of an undeclared distribution: that of the others in the step, or else the reals."""
        kinds = [*self._types_in_step(), *self.meta.sorts.values()]
        spaces = [kind.space for kind in kinds if isinstance(kind, MeasureType)]
        return next(iter(spaces + [kind for kind in kinds if isinstance(kind, Space)]), REAL)


_SIGNS = {
    "lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖", "mid": " | ", "cap": " ∩ ", "cup": " ∪ ", "emptyset": "∅",
    "in": " ∈ ", "le": " ≤ ", "ge": " ≥ ", "ne": " ≠ ", "sim": " ∼ ", "cdot": "·", "dots": "…", "infty": "∞",
}  # fmt: skip


def display(node: Node | str) -> str:
    """A tree or a name, for a message."""
    written = node if isinstance(node, str) else spell(node)
    written = re.sub(r"\?\d+", "i", written)  # the counter of a pattern with dots
    written = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"(\1/\2)", written)
    return plain_name(re.sub(rf"\\({'|'.join(_SIGNS)})(?![A-Za-z]) ?", lambda sign: _SIGNS[sign[1]], written))


def a_sort(kind: Type) -> str:
    """A type with its article, for a message."""
    return f"{'an' if str(kind).startswith(('integer', 'extended', 'm×', 'n×')) else 'a'} {kind}"
