"""Which variables of a step the text pins down, and which it leaves free."""

from collections.abc import Iterable

from pbsym.function_classes import CLASSES
from pbsym.latex.read import CHANCE, OUTCOME
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import SAYING, WORDS, Kind
from pbsym.terms import INT, NAT, Function, MatrixType, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

_WITH_CASES = (
    ops.ite, ops.absolute, ops.minimum, ops.maximum, ops.floor, ops.ceiling, ops.sqrt, ops.supremum, ops.infimum,
    ops.integral, ops.limit, ops.sequence_limit, vocabulary.indicator, vocabulary.probability,
)  # fmt: skip


def own_variables(problem: Problem, term: Term) -> list[Var]:
    """Those that the author wrote."""
    implicit = (CHANCE, *problem.reading.scope.draws)
    return [variable for variable in term.variables if variable not in implicit and not variable.name.startswith("|")]


def only_lists_points(problem: Problem, variable: Var) -> bool:
    """Whether it enumerates a finite set whose members are nothing but arguments of unknown functions."""
    is_a_set = any(
        m.role == "finite set" and m.term is variable for m in problem.reading.scope.meanings.get(variable.name, ())
    )
    parents = (
        part for part in problem.claim.walk() if any(a.op is ops.call and a.args[0] is variable for a in part.args)
    )
    return is_a_set and all(part.op is ops.call and part.args[0].op is not ops.call for part in parents)


def is_square(variable: Var) -> bool:
    return isinstance(variable.type, MatrixType) and variable.type.rows is variable.type.columns


def has_cases(term: Term) -> bool:
    """Whether its form may change with the sign of a variable, so that an inequality can make an equation true."""
    return any(part.op in _WITH_CASES for part in term.walk())


def head(term: Term) -> Term:
    """The `f` of `f(x)(y)`."""
    return head(term.args[0]) if term.op is ops.call else term


def typical(variable: Var) -> tuple[list[Var], Term]:
    """A value of a number, a family or a random variable, after the points at which it is taken."""
    points: list[Var] = []
    value: Term = variable
    while isinstance(value.type, Function) and value.type.domain in (INT, OUTCOME.type):
        points.append(Var("ijk"[len(points) % 3], INT) if value.type.domain is INT else OUTCOME)
        value = value(points[-1])
    return points, value


def undeclared(problem: Problem) -> list[Var]:
    """The variables for which the text gives no range and no sort. Use as an index is a sort."""
    constrained = {variable for fact in problem.facts if fact.entry for variable in fact.term.variables}
    level = syntax.symbols(problem.step.modality.chance and problem.step.modality.chance.level)
    return [
        variable
        for variable in own_variables(problem, problem.claim)
        if not any(entry.words not in ("number", "constant") for entry in problem.says_of(variable, *SAYING))
        and variable not in constrained
        and variable.name not in level
        and not _is_arbitrary(problem, variable)
        and variable.type not in (NAT, INT)
        and not only_lists_points(problem, variable)
    ]


def _is_arbitrary(problem: Problem, variable: Var) -> bool:
    """Whether the text speaks of "any" or "every" such thing, in words that were all understood.

    A bare "for all x" may leave a range unsaid, but hardly that of the argument of a Lipschitz or convex function.
    """
    is_a_point = any(term.op in CLASSES and term.args[0].type.parts[0] is variable.type for term in problem.terms)
    is_general = any(
        e.force is Force.FOR_ALL and (e.words or is_a_point) for e in problem.says_of(variable, Kind.MENTION)
    )
    return is_general and not problem.says_of(variable, *WORDS)


def is_function(variable: Var) -> bool:
    return isinstance(variable.type, Function) and variable.type.domain not in (INT, OUTCOME.type)


def of_stated_laws(problem: Problem) -> set[Var]:
    """The random variables whose law the text gives, and its parameters. A density that the step lacks gives none."""
    given = (term for term in problem.terms if {*filter(is_function, term.variables)} <= {*problem.claim.variables})
    laws = {term: sum(part.op in (ops.law, ops.vector_law) for part in term.walk()) for term in given}
    pinned = {variable for term, count in laws.items() if count == 1 for variable in term.variables} - {CHANCE}
    for same_law in (term for term, count in laws.items() if count > 1):
        pinned.update(same_law.variables if pinned.intersection(same_law.variables) else ())
    return pinned


def free_in_sides(problem: Problem) -> tuple[set[Var], set[Var]]:
    """The variables of each side that the text leaves free. A law pins its random variable down."""
    fixed = of_stated_laws(problem) | {CHANCE, *problem.reading.scope.draws}
    return set(problem.reading.left.variables) - fixed, set(problem.reading.right.variables) - fixed


def relates_different_things(problem: Problem) -> bool:
    """Whether one side has something free, and the other side nothing to do with it, as in `E[X] = 3`."""
    left, right = free_in_sides(problem)
    is_tied = any(set(term.variables) & left and set(term.variables) & right for term in problem.terms)
    return bool(left or right) and not left & right and not is_tied


def one_sided(problem: Problem) -> list[Var]:
    """The variables that stand on one side only, and that no assumption ties to the other."""
    left, right = free_in_sides(problem)
    ties = [set(term.variables) for term in problem.terms]

    def only_in(side: set[Var], other: set[Var]) -> set[Var]:
        return side - other.union(*(tie for tie in ties if tie & other))

    alone = only_in(left, right) | only_in(right, left)
    return [v for v in own_variables(problem, problem.claim) if v in alone and not only_lists_points(problem, v)]


def names(variables: Iterable[Var]) -> str:
    return ", ".join([*dict.fromkeys(plain_name(v.name.removesuffix("^{()}")) for v in variables)][:4])


def updates(problem: Problem) -> list[Fact]:
    """The facts that give one member of a sequence of vectors by the others, as `w_{t+1} = w_t − ηg_t` does."""
    equations = (fact for fact in problem.facts if fact.term.op is ops.eq and fact.term.args[0].op is ops.call)
    return [
        fact
        for fact in equations
        if isinstance(fact.term.args[0].type, MatrixType) and head(fact.term.args[0]) in fact.term.args[1].variables
    ]


def data_of_updates(problem: Problem) -> list[Var]:
    """The families that drive a sequence of vectors, as the `g_t` of an update does, even if the step skips that."""
    terms = (problem.claim, *(update.term for update in updates(problem)))
    families = {v.name: v for term in terms for v in term.variables if v.type.parts[:1] == (INT,)}
    found = list[Var]()
    for left, right in (entry.trees for entry in problem.entries if entry.is_a_rule):
        sequence = families.get(syntax.letter(left))
        if sequence is not None and isinstance(typical(sequence)[1].type, MatrixType):
            found += [v for name, v in families.items() if v is not sequence and name in syntax.symbols(right)]
    return found
