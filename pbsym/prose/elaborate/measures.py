"""Declaring what the text calls a distribution: a measure, a mass function or a density."""

from collections.abc import Sequence, Set

from pbsym.latex.read import Meaning, Node, ReadError, Scope, expression_readings, spell
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import unscripted
from pbsym.prose import syntax
from pbsym.prose.entries import LINKED, WORDS, Entry, Kind
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Space, Term, Type, Var

PARAMETERS, DATA = Space("W"), Space("Z")
HYPOTHESES = frozenset(("h", "f", "w", r"\theta"))
_ANY_SET = r"\mathcal{X}"


class Declarations:
    """A scope that is being built, with the trees that will be read in it. Names in `settled` need nothing more."""

    def __init__(self, scope: Scope, entries: Sequence[Entry], sides: Sequence[Node]) -> None:
        self.scope, self.entries, self.sides = scope, entries, sides
        said = (entry for entry in entries if entry.kind not in WORDS)
        self.trees = [*sides, *(t for e in said for t in e.trees[e.kind is Kind.DEFINITION or e.relation == "sim" :])]
        self.nodes = [node for tree in self.trees for node in tree.walk()]
        self.usage = Usage(self.trees)
        self.defined = {key for entry in entries if entry.kind is Kind.DEFINITION for key in entry.keys}
        self.settled: set[str] = set()
        self.last_indices = _summed_families(self.nodes) | _last_indices(entries)

    def is_abstract(self, law: Node) -> bool:
        return syntax.is_name(law) and syntax.key(law) not in self.defined and syntax.letter(law) != r"\chi"

    def length(self, family: str) -> Term | None:
        return self.count(self.last_indices[family]) if family in self.last_indices else None

    def count(self, size: Node) -> Term | None:
        if syntax.is_name(size) and spell(size) not in self.scope:
            self.scope = self.scope.declare(spell(size), NAT)
        try:
            return expression_readings(size, self.scope)[0].left
        except ReadError:
            return None

    @property
    def draws(self) -> list[tuple[Node, Node]]:
        r"""Each `w \sim Q` under an expectation or in an event."""
        return [draw for tree in self.trees for draw in self.draws_in(tree)]

    def partners(self, law: str) -> set[str]:
        """The names that a divergence compares with it, or from which the same letter is drawn."""
        pairs = [{*map(spell, node.args)} for node in self.nodes if node.is_a("list", "parallel")]
        pairs += [{spell(other) for point, other in self.draws if point == drawn} for drawn, _ in self.draws]
        names = {spell(node) for node in self.nodes if syntax.is_name(node) and self.is_abstract(node)}
        return {name for pair in pairs if law in pair for name in pair & names} - {law}

    @staticmethod
    def draws_in(tree: Node) -> list[tuple[Node, Node]]:
        chains = (node.args for node in tree.walk() if node.kind == "chain")
        return [(parts[0], parts[2]) for parts in chains if len(parts) == 3 and parts[1].text == "sim"]


def _last_indices(entries: Sequence[Entry]) -> dict[str, Node]:
    r"""The `n` of each family `x_1, \dots, x_n`, or `x_i` for `i = 1, \dots, n`."""
    ranges = {entry.trees[0]: syntax.counted_to(entry.trees[1]) for entry in entries if entry.is_index_range}
    found = {}
    for subject in (subject for entry in entries for subject in entry.subjects):
        if syntax.is_row(subject) and subject.args[-1].kind == "sub" and spell(subject.args[0].args[1]) == "1":
            found[name_in_scope(subject)[0]] = subject.args[-1].args[1]
        elif subject.kind == "sub" and (last := ranges.get(subject.args[1])):
            found.setdefault(name_in_scope(subject)[0], last)
    return found


def _summed_families(nodes: Sequence[Node]) -> dict[str, Node]:
    """The `n` of each family whose members are summed or multiplied from 1 to `n`, and to no other end."""
    ends: dict[str, set[Node]] = {}
    for run in (node for node in nodes if node.kind == "run"):
        for at, sign in enumerate(run.args):
            if (last := syntax.whole_parts(sign)) and sign.kind == "sup" and sign.args[0].kind == "sub":
                index, _, first = spell(sign.args[0].args[1]).partition("=")
                members = (node for factor in run.args[at + 1 :] for node in factor.walk() if node.kind == "sub")
                for member in (member for member in members if spell(member.args[1]) == index):
                    ends.setdefault(spell(member.args[0]), set()).update(last if first == "1" else (sign, *last))
    return {name: end for name, (end, *others) in ends.items() if not others and end.kind == "symbol"}


def declare_distribution(known: Declarations, name: str, sort: str, entry: Entry, indices: int) -> None:
    carrier = spell(entry.trees[0]) if entry.trees else _summed_over(known)
    about = [other for other in known.entries if {name, name + "_"} & other.keys]
    positive = any(other.words == "positive" or (other.relation == ">" and other.interval) for other in about)
    is_in_a_ratio = _is_in_a_ratio(known, name)  # which is undefined unless both are positive
    is_pointwise = name in known.usage.called | known.usage.indexed
    operators = {node.text for node in known.nodes if node.kind == "operator"}
    is_finite = carrier.startswith((r"\{1,", "[")) or any(
        e.words == "finite set" and carrier in e.keys for e in known.entries
    )
    is_summed = is_pointwise and ("sum" in operators or is_in_a_ratio) and "int" not in operators
    if indices:
        length = known.length(name) if name in _last_indices(known.entries) else None  # a sum may stop early
        if length is not None and sort != "density" and name not in known.usage.called:
            masses = Meaning(Var(name, Fn(INT, REAL)), role="mass", extent=length, positive=positive)
            known.scope = known.scope.let(name, masses)
            known.settled.add(name)
    elif sort in ("mass function", "probability vector") or is_finite or is_summed:
        if (size := _outcomes(known, name, entry)) is not None:
            known.scope = known.scope.finite_set(carrier or _ANY_SET, size)
        known.scope = known.scope.mass_function(name, carrier or _ANY_SET, positive=positive or is_in_a_ratio)
        for partner in sorted(known.partners(name) & known.usage.called - known.settled):
            if partner not in known.scope:
                known.scope = known.scope.mass_function(partner, carrier or _ANY_SET, positive=is_in_a_ratio)
    elif sort == "density":
        ranges = {tree.args[0] for entry in known.entries if entry.is_range for tree in entry.trees if tree.args}
        if is_pointwise and not any(node.is_a("list", ",", ";", "mid") for node in {*known.nodes} - ranges):
            known.scope = known.scope.density(name, positive=positive)
    elif not is_pointwise:
        declare_measure(known, name, PARAMETERS)


def _is_in_a_ratio(known: Declarations, name: str) -> bool:
    """Whether the step takes it and a partner at the same points, as in a change of measure."""
    names = {name, *known.partners(name)}
    points = [[given for head, given in syntax.calls(*known.sides) if spell(head) == one] for one in sorted(names)]
    is_at_names = all(len(given) == 1 and syntax.letter(given[0]) in HYPOTHESES for given in points[0])
    nodes = (node for side in known.sides for node in side.walk())
    ratios = (node for node in nodes if node.kind == "fraction" or any(part.text == "/" for part in node.args))
    is_divided = any(names <= syntax.symbols(ratio) for ratio in ratios)
    said = (entry for entry in known.entries if entry.keys & names)
    may_vanish = any(entry.kind in WORDS or entry.relation == "ll" or entry.words == "point mass" for entry in said)
    return len(names) == 2 and not may_vanish and points[0] == points[1] != [] and is_at_names and is_divided


def _outcomes(known: Declarations, name: str, entry: Entry) -> Term | None:
    r"""The `K` of "on $\{1, \dots, K\}$", or of a sum over the masses from 1 to `K`."""
    ends = [last for tree in entry.trees if (last := syntax.counted_to(tree))]
    factors = (
        part for node in known.nodes if node.kind == "run" and name in syntax.symbols(node) for part in node.args
    )
    ends += [end for factor in factors if "=1}" in spell(factor) for end in syntax.whole_parts(factor)]
    return known.count(ends[0]) if ends else None


def _summed_over(known: Declarations) -> str:
    ranges = (node.args[1] for node in known.nodes if node.kind == "sub" and node.args[0].is_a("operator", "sum"))
    return next((spell(found.args[2]) for found in ranges if found.kind == "chain" and found.args[1].text == "in"), "")


def declare_measures(known: Declarations) -> None:
    """Whatever is drawn from is a distribution, though the text does not say so."""
    for _, law in known.draws:
        if known.is_abstract(law) and spell(law) not in known.scope and spell(law) not in known.usage.called:
            declare_measure(known, spell(law), PARAMETERS)
        elif known.is_abstract(law) and spell(law) not in known.scope and _is_integrated(known, spell(law)):
            known.scope = known.scope.density(spell(law), positive=_divides(known, spell(law)))


def _is_integrated(known: Declarations, name: str) -> bool:
    """Whether it is a `p` that the step takes at single letters, one with a differential, and no words describe."""
    given = [arguments for head, arguments in syntax.calls(*known.trees) if spell(head) == name]
    written = "".join(spell(side).replace(r"\mathrm{d}", "d").replace(" ", "") for side in known.sides)
    is_plain = all(len(arguments) == 1 and arguments[0].kind == "symbol" for arguments in given)
    has_one = r"\int" in written and any(f"d{arguments[0].text}" in written for arguments in given)
    if any(name in entry.symbols for entry in known.entries if entry.kind in WORDS or entry.words == LINKED):
        return False
    return name in ("p", "q") and is_plain and has_one and not any(n.is_a("list", ";", "mid") for n in known.nodes)


def _divides(known: Declarations, name: str) -> bool:
    nodes = (node for side in known.sides for node in side.walk())
    return any(node.kind == "fraction" and name in syntax.symbols(node.args[1]) for node in nodes)


def declare_measure(known: Declarations, name: str, abstract: Type, items: Set[str] = frozenset()) -> None:
    """On the reals if a draw from it enters arithmetic, and otherwise on a space of its own."""
    described = {key for entry in known.entries if entry.words == "distribution" for key in entry.keys}
    alike = {name} if abstract is DATA else ({name} | described | known.partners(name)) - known.settled
    drawn = {spell(subject) for subject, law in known.draws if syntax.is_name(subject) and spell(law) in alike}
    has_signature = bool(items) and any(entry.relation == ":" for entry in known.entries)  # its sets are of reals
    space = REAL if has_signature or any(_computes_with(tree, drawn | items) for tree in known.trees) else abstract
    known.scope = known.scope.let(name, Var(name, Dist(space)))
    for point in sorted(drawn - items - known.defined):
        known.scope = known.scope if point in known.scope else known.scope.declare(point, space)


def _computes_with(node: Node, names: Set[str]) -> bool:
    """Whether one of the names stands anywhere but as a whole argument of a function, or in a subscript."""
    if syntax.is_name(node):
        return syntax.letter(node) in names
    if node.kind == "sub" or any(map(syntax.is_row, syntax.subjects(node))):
        return False
    parts = list(node.args)
    for at in range(1, len(parts) if node.kind == "run" else 0):
        given = syntax.arguments(Node("run", "", (node.args[at - 1], unscripted(node.args[at]))))
        if given is not None and not unscripted(node.args[at - 1]).is_a("symbol", "E"):
            parts[at] = Node("list", ",", tuple(part for part in given if not syntax.is_name(part)))
    return any(_computes_with(part, names) for part in parts)
