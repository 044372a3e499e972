"""From the entries that give sorts to a scope for the formula reader."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pbsym.distributions import FAMILIES
from pbsym.latex.read import Node, Scope, spell
from pbsym.latex.read.elaborate.histories import looks_fixed
from pbsym.latex.read.elaborate.naming_conventions import CONSTANTS, INDICES, is_capital
from pbsym.latex.read.elaborate.usage import TRANSPOSES, Usage, averaged
from pbsym.prose import syntax
from pbsym.prose.elaborate.measures import Declarations, declare_distribution, declare_measures
from pbsym.prose.elaborate.processes import histories_in
from pbsym.prose.elaborate.samples import declare_posteriors, declare_samples
from pbsym.prose.entries import NOT_RANDOM, WITH_A_CONSTANT, Entry, Kind
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import INT, NAT, PROP, REAL, Fn, Lambda, Matrix, Num, Size, Type, Var, ops, vocabulary

_NUMBERS: dict[str, Type] = {
    "count": NAT, "natural": NAT, "integer": INT, "real": REAL, "generic constant": REAL, "ranged": REAL,
}  # fmt: skip
_DISTRIBUTIONS = ("mass function", "density", "distribution", "probability vector")
_SORT_OF_PROPERTY = {
    **dict.fromkeys(("positive definite", "positive semidefinite", "symmetric", "diagonal"), "matrix"),
    **dict.fromkeys(("independent", "iid", "uncorrelated", "copy"), "random"),
    **dict.fromkeys(("convex", "concave", "differentiable", "twice differentiable", *WITH_A_CONSTANT), "function"),
}
_LABELS = frozenset("acy")  # an arm or a class, which numbers the members of a family that is summed
_DECLARED_FIRST = ("count", "natural", "integer", "finite set")


def empty_scope(log_base: str) -> Scope:
    return Scope(families=FAMILIES, log_base=None if log_base in ("", "e") else Num(log_base))


def random_names(entries: Sequence[Entry], sides: Sequence[Node]) -> frozenset[str]:
    """Those of which a hypothesis such as `E[u] = 0` speaks, and the letters that the step averages with them."""
    conditions = (entry for entry in entries if entry.kind is Kind.CONDITION)
    conditions = (entry for entry in conditions if not any(map(syntax.is_row, entry.subjects)))  # data have a mean too
    found = {
        name_in_scope(name)[0]
        for entry in (conditions if syntax.has_average(*sides) else ())
        for name in averaged(entry.trees[0])
        if syntax.is_name(name) and name not in entry.trees[1].walk()
    }
    if found and not any(map(is_capital, found)):  # beside a capital, a small letter is a constant
        usage = Usage(sides)
        inside = usage.bare - usage.outside - usage.bound - CONSTANTS - INDICES - syntax.CONSTANTS
        found |= {name for name in inside if not looks_fixed(name)}
    fixed = {key.removesuffix("_") for entry in entries if entry.words == NOT_RANDOM for key in entry.keys}
    return frozenset(found - fixed)


class Declarer(Declarations):
    """How a symbol is used in the claim and its context settles what the words leave open."""

    def __init__(self, scope: Scope, entries: Sequence[Entry], sides: Sequence[Node]) -> None:
        super().__init__(scope, entries, sides)
        self.whole = syntax.symbols(*(part for node in self.nodes for part in syntax.whole_parts(node)))
        self.whole |= syntax.symbols(*self.last_indices.values())
        rows = {syntax.subject_letter(one) for entry in entries for one in entry.subjects if syntax.is_row(one)}
        summed = {
            node.args[0].text for node in self.nodes if node.kind == "sub" and spell(node.args[1]) in self.usage.bound
        }
        members = (node for node in self.nodes if node.kind == "sub" and node.args[0].text in rows | summed)
        self.whole |= syntax.symbols(*(member.args[1] for member in members)) & INDICES
        scripts = [node.args[1] for node in self.nodes if node.kind == "sub" and node.args[0].text in summed]
        others = [node for node in self.nodes if node.kind == "symbol" and not any(node is one for one in scripts)]
        self.labels = ({*map(spell, scripts)} & _LABELS) - syntax.symbols(*others)
        pasts = (bar.args[1] for bar in histories_in(*self.trees))
        self.whole |= syntax.symbols(*(node.args[1] for past in pasts for node in past.walk() if node.kind == "sub"))
        self.ranged = {key for entry in entries if entry.interval for key in entry.keys}

    def declared(self) -> Scope:
        for label in sorted(self.labels):
            self.scope = self.scope.declare(label, INT)
        declare_samples(self)
        for subject, sort, entry in sorted(self._sorts(), key=_order):
            is_known = sort in ("ranged", "real") and (spell(subject) in self.scope or self._is_a_member(subject))
            if name_in_scope(subject)[0] not in self.settled and not is_known:
                self._declare(subject, sort, entry)
        declare_measures(self)
        declare_posteriors(self)
        self._entropy()
        return self.scope

    def _is_a_member(self, subject: Node) -> bool:
        """As `a_1` is of the `a_i` beside it. An `a_0` is as often a thing apart."""
        places = subject.args[1].items() if subject.kind == "sub" else ()
        is_numbered = bool(places) and all(place.kind == "number" and place.text != "0" for place in places)
        return is_numbered and spell(subject.args[0]) in self.usage.indexed

    def has_used(self, entry: Entry) -> bool:
        """Whether the scope says all that the entry does, as when it describes a sample."""
        is_about_draws = entry.relation == "sim" or entry.words in ("iid", "independent")
        names = {name_in_scope(subject)[0] for subject in entry.subjects}
        return (is_about_draws or entry.kind is Kind.DEFINITION) and bool(names & self.settled)

    def _sorts(self) -> Iterator[tuple[Node, str, Entry]]:
        """For each symbol, the latest of the entries that say the most."""
        best: dict[str, tuple[int, Node, str, Entry]] = {}
        for entry in self.entries:
            for subject in entry.subjects:
                key, sort = syntax.subject_key(subject), self._sort_given(entry, subject)
                rank = {"ranged": 0, "real": 1, "drawn": 2, "random vector": 5}.get(sort, 3 + (entry.kind is Kind.SORT))
                if sort and key not in self.defined and (key not in best or rank >= best[key][0]):
                    best[key] = (rank, subject, sort, entry)
        return (found[1:] for found in best.values())

    def _sort_given(self, entry: Entry, subject: Node) -> str:
        if entry.kind is Kind.SORT and entry.words in ("number", "constant", "complex"):
            return "ranged" if entry.words == "constant" and syntax.unknowns(subject) else ""
        if entry.kind is Kind.SORT and entry.words == "random" and self._is_an_end(subject, entry):
            return ""
        if entry.kind is Kind.SORT and entry.words == "random" and self._is_a_vector(subject):
            return "random vector"
        if entry.kind is Kind.SORT:
            # "the prior $\pi \in (0, 1)$" is a number
            is_number = syntax.is_name(subject) and spell(subject) in self.ranged
            is_number = is_number or (entry.words == "distribution" and self._is_drawn_or_added(subject))
            return "" if is_number and entry.words in ("distribution", "density", "event", "vector") else entry.words
        if entry.kind is Kind.LABEL and entry.words.startswith(("set of", "class of")) and self._is_measured(subject):
            return "finite set"
        if entry.kind is Kind.LABEL and "martingale" in entry.words:
            return "random"
        if entry.kind is Kind.PROPERTY and entry.words == "invertible":  # so may a function be
            return "matrix" if spell(subject).isupper() and spell(subject) not in self.usage.called else ""
        if entry.kind is Kind.PROPERTY:
            return _SORT_OF_PROPERTY.get(entry.words, "") if syntax.arguments(subject) is None else ""
        if entry.kind is Kind.MENTION and entry.words == "finite" and spell(subject) in self.usage.sets:
            return "finite set"
        if entry.kind is not Kind.CONDITION:
            return ""
        if entry.relation == "subset" and spell(subject) not in self.usage.sets:
            finite = (other for other in self.entries if other.kind is Kind.SORT and other.words == "finite set")
            return "finite set" if any(entry.trees[1] in other.subjects for other in finite) else ""
        if entry.relation == "sim":
            return "" if self.is_abstract(entry.trees[1]) or _mentions_vectors(entry.trees[1]) else "drawn"
        has_a_norm = any(tree.is_a("group", "norm") for tree in entry.trees)
        return "ranged" if entry.is_range and syntax.arguments(subject) is None and not has_a_norm else ""

    def _is_measured(self, subject: Node) -> bool:
        """Whether the step has it only between bars, as its size."""
        bars = sum(node.is_a("group", "abs") and node.args == (subject,) for side in self.sides for node in side.walk())
        return 0 < bars == sum(node == subject for side in self.sides for node in side.walk())

    def _is_a_vector(self, subject: Node) -> bool:
        r"""As the `X` of `X \in \mathbb{R}^d` is, or that of `u^\top X`."""
        spaces = (entry.trees[1] for entry in self.entries if entry.relation == "in" and entry.trees[:1] == (subject,))
        pairs = (pair for node in self.nodes if node.kind == "run" for pair in pairwise(node.args))
        rows = (row for row, factor in pairs if factor == subject and row.kind == "sup")
        is_placed = any(
            one.kind == "sup" and one.args[0].text == r"\mathbb{R}" and one.args[1].kind != "run" for one in spaces
        )
        return subject.kind == "symbol" and (is_placed or any(spell(row.args[1]) in TRANSPOSES for row in rows))

    def _is_drawn_or_added(self, subject: Node) -> bool:
        r"""As the `m` of "a prior $m \sim N(0, 1)$" is, or the `a` of "a Beta$(a, b)$ prior" in `a + 1`."""
        is_drawn = any(entry.relation == "sim" and entry.trees[0] == subject for entry in self.entries)
        is_added = any(node.kind == "sum" and subject in node.args for node in self.nodes)
        return (is_drawn or is_added and spell(subject) in CONSTANTS) and spell(subject) not in self.usage.called

    def _is_an_end(self, subject: Node, sort: Entry) -> bool:
        r"""The `n` of "a random variable $0 \le T \le n$"."""
        ranges = (entry for entry in self.entries if entry.is_range and len(entry.subjects) > 1)
        has_capital = any(spell(other)[0].isupper() for other in sort.subjects)
        return has_capital and spell(subject) in CONSTANTS and any(subject in e.subjects for e in ranges)

    def _declare(self, subject: Node, sort: str, entry: Entry) -> None:
        name, indices = name_in_scope(subject)
        length = self.length(name) if indices else None
        if sort in _DISTRIBUTIONS:
            declare_distribution(self, name, sort, entry, indices)
        elif sort == "entropy":
            self.scope = self.scope.operator(name, "entropy")
        elif sort == "digamma":
            self.scope = self.scope.let(name, Lambda(Var("x"), ops.digamma(Var("x"))))
        elif sort == "finite set":
            self.scope = self.scope.finite_set(name)
        elif syntax.arguments(subject) is not None or self._has_formal_sort(subject, sort):
            return
        elif sort in _NUMBERS and not (sort in ("ranged", "real") and self._may_be_random(name)):
            is_whole = _NUMBERS[sort] is REAL and syntax.subject_letter(subject) in self.whole and not indices
            self.scope = self.scope.declare(name, NAT if is_whole else _NUMBERS[sort], indices=indices, length=length)
        elif sort.endswith("vector") and any(
            "vectors" in e.words.split() for e in self.entries if subject in e.subjects
        ):
            shape = self._shape(entry, False)
            self.scope = self.scope.declare(name, shape, indices=indices, random=sort != "vector", length=length)
        elif sort in ("random", "drawn") or (sort == "vector" and syntax.is_row(subject)):
            self.scope = self.scope.declare(name, REAL, indices=indices, random=sort != "vector", length=length)
        elif sort in ("matrix", "vector", "random vector") and not syntax.is_row(subject):
            shape = self._shape(entry, sort == "matrix")
            self.scope = self.scope.declare(name, shape, indices=indices, random=sort == "random vector")
        elif sort == "event" and (length is not None or syntax.is_row(subject)):
            self.scope = self.scope.declare(name, PROP, indices=indices, random=True, length=length)
        elif sort == "function" and self._is_of_one_number(name):
            self.scope = self.scope.declare(name, Fn(REAL, REAL))

    def _has_formal_sort(self, subject: Node, sort: str) -> bool:
        r"""As in `x \in \mathbb{R}^d`, which the reader declares."""
        key = syntax.subject_key(subject)
        formal = (entry for entry in self.entries if entry.relation in ("in", ":") and key in entry.keys)
        return sort not in ("random", "drawn", "random vector") and not all(entry.is_range for entry in formal)

    def _may_be_random(self, name: str) -> bool:
        """Then the reader decides. It is not, where the text says which symbols are."""
        if not syntax.has_average(*self.trees) or name in syntax.CONSTANTS:
            return False
        if any(entry.words == "constant" and name in entry.keys for entry in self.entries):
            return False
        if name in self.scope.random and any(histories_in(*self.trees)):
            return True
        if any(entry.words == "random" or entry.relation == "sim" for entry in self.entries):
            return False
        return name in "UVWXYZ" or (name in syntax.symbols(*self.sides) and name not in Usage(self.sides).outside)

    def _shape(self, entry: Entry, is_matrix: bool) -> Type:
        """Of no stated size, it has the size of the others."""
        if entry.kind is Kind.SORT and entry.trees:
            sizes = [self._size(part) for part in syntax.factors(entry.trees[0])]
        else:
            spaces = (node.args[1] for node in self.nodes if node.kind == "sup" and node.args[0].text == r"\mathbb{R}")
            shapes = (e.trees[0] for e in self.entries if e.kind is Kind.SORT and e.words == "matrix" and e.trees)
            sizes = [next((self._size(syntax.factors(size)[0]) for size in (*spaces, *shapes)), Size("d"))]
        return Matrix(sizes[0], sizes[-1] if is_matrix else 1)

    def _size(self, node: Node) -> Size:
        name = spell(node)
        value = str(self.scope.term(name)) if name in self.scope else name
        if value.isdigit() and int(value) > 0:
            return Size(int(value))
        if syntax.is_name(node):
            self.scope = self.scope.let(name, vocabulary.dimension(name))
        return Size(name)

    def _is_of_one_number(self, name: str) -> bool:
        """A function that is only ever applied to one number, and never stands alone under an expectation."""
        if any(e.words in ("distribution", "vector", "matrix") or _mentions_vectors(*e.trees) for e in self.entries):
            return False
        if any(node.is_a("operator", "nabla") or node.is_a("group", "norm", "<>") for node in self.nodes):
            return False
        given = [arguments for head, arguments in syntax.calls(*self.trees) if syntax.letter(head) == name]
        return bool(given) and name not in self.usage.bare and all(len(arguments) == 1 for arguments in given)

    def _entropy(self) -> None:
        """An `H` that nothing defines, of a variable with a law or of a mass function."""
        known = {key for e in self.entries if e.relation == "sim" or e.words == "mass function" for key in e.keys}
        given = {spell(part) for head, parts in syntax.calls(*self.trees) if head.text == "H" for part in parts}
        if given & known and "H" not in self.scope and "H" not in self.defined:
            self.scope = self.scope.operator("H", "entropy")


def _order(found: tuple[Node, str, Entry]) -> tuple[bool, int]:
    """Sizes first, and a family after the letter without an index, whose declaration would replace it."""
    return found[1] not in _DECLARED_FIRST, name_in_scope(found[0])[1]


def _mentions_vectors(*trees: Node) -> bool:
    return any(
        (node.kind == "sup" and node.args[0].text == r"\mathbb{R}")
        or node.is_a("symbol", "I", r"\Sigma")
        or "mathbf" in node.text
        for tree in trees
        for node in tree.walk()
    )
