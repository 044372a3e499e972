"""`enumerate_readings` and `build_reading`: running passes until every plausible way through a step has been taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbsym.errors import TermError
from pbsym.latex.read.elaborate.elaborator import Elaborator, MetaContext, Restart, SortMismatch, display
from pbsym.latex.read.elaborate.expressions import elaborate
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.reading import Reading
from pbsym.latex.read.scope import Guess, Scope
from pbsym.latex.read.tree import Node, ReadError
from pbsym.terms import INT, PROP, REAL, Function, MatrixType, Term, between, for_all, fresh, ops

MAX_WAYS = 16
MAX_RESTARTS = 60

Read = Callable[[Elaborator], Reading]


def enumerate_readings(trees: Sequence[Node], scope: Scope, read: Read) -> list[Reading]:
    """The distinct readings, those with the fewest unlikely choices first."""
    usage, work = Usage(trees), [0]
    usage.called |= scope.called - usage.bare
    pending: list[dict[object, int]] = [{}]
    found: dict[tuple[Term, Term], Reading] = {}
    errors: list[ReadError] = []
    for tried, choices in enumerate(pending):
        if tried == MAX_WAYS:
            break
        forks: dict[object, int] = {}
        try:
            reading = _settled(lambda meta: Elaborator(scope, usage, meta, choices, elaborate, work), read, forks)  # noqa: B023
            found.setdefault((reading.claim, reading.right), reading)
        except ReadError as error:
            errors.append(error)
        taken = dict(choices)
        for key in (key for key in forks if key not in choices):
            pending += [{**taken, key: way} for way in range(1, forks[key])]
            taken[key] = 0
    unread = [error for error in errors if not isinstance(error, SortMismatch)]
    if not found:
        first = (unread or errors)[0]
        raise ReadError(first.cause, first.offset)
    if unread or len(pending) > MAX_WAYS:
        doubt = Guess("opaque", "", "the step has other readings, which were not followed")
        return [replace(reading, guesses=(*reading.guesses, doubt)) for reading in found.values()]
    return list(found.values())


def _settled(start: Callable[[MetaContext], Elaborator], read: Read, forks: dict[object, int]) -> Reading:
    meta = MetaContext()
    for _ in range(MAX_RESTARTS):
        elab = start(meta)
        place = elab.usage.trees[0].start
        try:
            reading = read(elab)
            if not any(use.name in elab.unseen for use in elab.assumed):
                return reading
            meta.guessed = elab.assumed  # an unknown quantity depends on the same variables wherever it stands
        except Restart:
            meta.guessed = {}
        except TermError as error:
            raise SortMismatch(str(error), place) from None
        except RecursionError:
            raise ReadError("the formula is nested too deeply", place) from None
        finally:
            forks.update(elab.forks)
    raise ReadError("the sorts of the symbols could not be settled", place)


def build_reading(elab: Elaborator, left: Term, right: Term, claim: Term, declaring: Sequence[str] = ()) -> Reading:
    """The reading, with the scope that holds its guesses. The names in `declaring` are no longer guesses."""
    scope = elab.scope.without(*elab.meta.undeclared)
    for name in elab.meta.finite:
        (elab.mark_opaque if name in elab.scope else elab.note)(name, f"{display(name)} is some finite set")
        _keep_condition(elab, name)
    for name in (*elab.meta.sizes, *elab.meta.finite):
        scope = scope.overload(name, elab.meanings(name)[0])
    for use, meaning in elab.assumed.items():
        meaning = replace(meaning, guesses=()) if use.name in declaring else meaning
        scope = scope.overload(use.name, meaning)
    for name, length in elab.lengths.items():
        for family in [meaning for meaning in scope.meanings.get(name, ()) if meaning.indices == 1]:
            scope = scope.overload(name, replace(family, extent=length))
    guesses = [guess for guess in elab.guesses.values() if guess.name not in declaring]
    wholes = {use.name for use, meaning in elab.assumed.items() if isinstance(meaning.term.type, MatrixType)}
    for name in sorted(use.name for use in elab.assumed if use.indices and use.name in wholes):
        guesses.append(
            Guess("opaque", name, f"{display(name)} with a subscript is taken to be unrelated to {display(name)}")
        )
    guesses += [Guess("opaque", name, f"{name} is random here") for name in sorted(elab.meta.undeclared)]
    return Reading(left, right, claim, tuple(dict.fromkeys(guesses)), tuple(elab.facts), scope)


def _keep_condition(elab: Elaborator, name: str) -> None:
    """Add the fact that the members of a set that is counted meet the condition that defines it."""
    members = elab.meanings(name)[0]
    for defined in elab.scope.meanings.get(name, ()):
        if defined.role == "set" and defined.term.type is Function(REAL, PROP):
            place = fresh("k", INT, defined.term.variables)
            inside = elab.used(defined)(members.term(place))
            elab.facts[for_all(place, ops.implies(between(1, place, members.extent), inside))] = None
