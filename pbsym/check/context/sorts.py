"""From the entries that give sorts to a scope for the formula reader."""

from collections.abc import Sequence
from dataclasses import replace

from pbsym.check.context import shapes
from pbsym.check.context.entries import Entry, Kind
from pbsym.distributions import DEFINITIONS
from pbsym.latex.read import Meaning, Node, ReadError, Scope, expression_readings, spell
from pbsym.latex.read.elaborate.usage import AVERAGES, Usage
from pbsym.latex.read.tree import unscripted
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Matrix, Num, Size, Space, Term, Type, Var, vocabulary

_NUMBERS: dict[str, Type] = {"count": NAT, "natural": NAT, "integer": INT, "real": REAL, "generic constant": REAL}
_MATRIX_PROPERTIES = ("positive definite", "positive semidefinite", "symmetric")
_RANDOM_PROPERTIES = ("independent", "iid", "uncorrelated", "copy")
_FUNCTION_PROPERTIES = ("convex", "concave", "differentiable", "twice differentiable")
_PARAMETERS, _DATA = Space("W"), Space("Z")


def empty_scope() -> Scope:
    return Scope(families=DEFINITIONS)


def name_in_scope(subject: Node) -> tuple[str, int]:
    """With its number of indices."""
    key = shapes.subject_key(subject)
    return key.removesuffix("_"), int(key.endswith("_"))


def is_interval(entry: Entry) -> bool:
    """A range of numbers, which a random variable may have as well as a constant."""
    if entry.relation == "in":
        where = entry.trees[1]
        return where.kind == "group" and where.text != "{}" or where.is_a("symbol", r"\mathbb{R}")
    return entry.relation in shapes.ORDERS | {"!="}


class Declarer:
    """`trees` are all that will be read in the scope: how a symbol is used there settles what the words leave open."""

    def __init__(self, scope: Scope, entries: Sequence[Entry], trees: Sequence[Node]) -> None:
        self.scope, self.entries, self.trees = scope, entries, trees
        self.nodes = [node for tree in trees for node in tree.walk()]
        self.defined = {key for entry in entries if entry.kind is Kind.DEFINITION for key in entry.keys}
        self.rows = {
            name_in_scope(node)[0]: node
            for entry in entries
            for node in entry.subjects
            if shapes.is_row(node) and node.args[-1].kind == "sub"
        }
        self.whole = shapes.symbols(*(part for node in self.nodes for part in _whole_parts(node)))
        self.whole |= shapes.symbols(*(row.args[-1].args[1] for row in self.rows.values()))
        self.ranged = {key for entry in entries if entry.interval for key in entry.keys}
        self.samples: set[str] = set()

    def declared(self) -> Scope:
        sorts: dict[str, tuple[Node, str, Entry]] = {}
        for entry in self.entries:
            for subject in entry.subjects:
                key, sort = shapes.subject_key(subject), self._sort_given(entry, subject)
                if (
                    sort
                    and key not in self.defined
                    and not (
                        key in sorts
                        and (
                            _says_less(sort, sorts[key][1])
                            or entry.kind is Kind.PROPERTY
                            and sorts[key][1] not in ("ranged", "real")
                        )
                    )
                ):
                    sorts[key] = (subject, sort, entry)
        self._samples()
        first = ("count", "natural", "integer", "finite set")
        for subject, sort, entry in sorted(sorts.values(), key=lambda found: found[1] not in first):
            if name_in_scope(subject)[0] not in self.samples and not (
                sort in ("ranged", "real") and spell(subject) in self.scope
            ):
                self._declare(subject, sort, entry)
        for law in (node.args[2] for node in self.nodes if node.kind == "chain" and node.args[1].text == "sim"):
            if self._is_abstract(law) and spell(law) not in self.scope and spell(law) not in Usage(self.trees).called:
                self._measure(spell(law), _PARAMETERS)
        self._entropy()
        return self.scope

    def _entropy(self) -> None:
        """An `H` that nothing defines, of a variable with a law or of a mass function."""
        known = {
            key
            for entry in self.entries
            if entry.relation == "sim" or entry.words == "mass function"
            for key in entry.keys
        }
        calls = (
            Node("run", "", pair)
            for node in self.nodes
            if node.kind == "run"
            for pair in zip(node.args, node.args[1:], strict=False)
        )
        if "H" not in self.scope and "H" not in self.defined:
            if any(
                call.args[0].text == "H" and {spell(part) for part in shapes.arguments(call) or ()} & known
                for call in calls
            ):
                self.scope = self.scope.operator("H", "entropy")

    def _sort_given(self, entry: Entry, subject: Node) -> str:
        if entry.kind is Kind.SORT:
            is_number = entry.words in (*_NUMBERS, "random", "function")
            is_plain_number = (
                shapes.subject_key(subject) in self.ranged and shapes.is_name(subject) and not name_in_scope(subject)[1]
            )
            return entry.words if is_number or not is_plain_number or entry.words in ("matrix", "mass function") else ""
        if entry.kind is Kind.PROPERTY:
            kinds = {"matrix": _MATRIX_PROPERTIES, "random": _RANDOM_PROPERTIES, "function": _FUNCTION_PROPERTIES}
            return next((sort for sort, words in kinds.items() if entry.words in words), "")
        if entry.kind is Kind.CONDITION and entry.relation == "sim":
            return "" if self._is_abstract(entry.trees[1]) or _mentions_vectors(entry.trees[1]) else "drawn"
        if entry.kind is Kind.CONDITION and is_interval(entry) and shapes.arguments(subject) is None:
            return "ranged"
        return ""

    def _declare(self, subject: Node, sort: str, entry: Entry) -> None:
        name, indices = name_in_scope(subject)
        scope, length = self.scope, self._length(name) if indices else None
        is_call = shapes.arguments(subject) is not None
        if sort in ("mass function", "density", "distribution", "probability vector"):
            self._distribution(name, sort, entry, indices)
        elif sort == "entropy":
            self.scope = scope.operator(name, "entropy")
        elif sort == "finite set":
            self.scope = scope.finite_set(name)
        elif is_call or self._has_formal_sort(subject, sort):
            return
        elif sort in (*_NUMBERS, "ranged"):
            if sort in ("ranged", "real") and self._may_be_random(name):
                return
            kind = _NUMBERS.get(sort, REAL)
            if kind is REAL and shapes.subject_letter(subject) in self.whole and not indices:
                kind = NAT
            self.scope = scope.declare(name, kind, indices=indices, length=length)
        elif sort in ("random", "drawn"):
            self.scope = scope.declare(name, REAL, indices=indices, random=True, length=length)
        elif sort in ("matrix", "vector", "random vector") and not shapes.is_row(subject):
            shape = self._shape(entry, subject, sort == "matrix")
            if shape:
                self.scope = self.scope.declare(name, shape, indices=indices, random=sort == "random vector")
        elif sort == "vector":
            self.scope = scope.declare(name, REAL, indices=1, length=length)
        elif sort == "function" and self._is_of_one_number(name):
            self.scope = scope.declare(name, Fn(REAL, REAL))

    def _has_formal_sort(self, subject: Node, sort: str) -> bool:
        r"""As in `x \in \mathbb{R}^d`, which the reader declares."""
        key = shapes.subject_key(subject)
        formal = (e for e in self.entries if e.kind is Kind.CONDITION and e.relation in ("in", ":") and key in e.keys)
        return sort not in ("random", "drawn", "random vector") and any(not is_interval(entry) for entry in formal)

    def _may_be_random(self, name: str) -> bool:
        has_average = any(node.is_a("operator", *AVERAGES) or node.is_a("symbol", "E", "P") for node in self.nodes)
        if not has_average or name in shapes.CONSTANTS:
            return False
        if any(entry.words == "random" or entry.relation == "sim" for entry in self.entries):
            return False
        return name not in Usage(self.trees[:2]).outside and name in shapes.symbols(*self.trees[:2]) or name in "UVWXYZ"

    def _length(self, name: str) -> Term | None:
        if name not in self.rows or spell(self.rows[name].args[0].args[1]) != "1":
            return None
        return self._count(self.rows[name].args[-1].args[1])

    def _count(self, last: Node) -> Term | None:
        if shapes.is_name(last) and spell(last) not in self.scope:
            self.scope = self.scope.declare(spell(last), NAT)
        try:
            return expression_readings(last, self.scope)[0].left
        except ReadError:
            return None

    def _shape(self, entry: Entry, subject: Node, is_matrix: bool) -> Type | None:
        """A matrix of no stated size is left to the reader, which sees how it is used, unless it must be square."""
        if entry.kind is Kind.SORT and entry.trees:
            size = entry.trees[0]
            parts = [part for part in size.args if part.kind != "op"] if size.kind == "run" else [size]
            sizes = [self._size(part) for part in parts]
            return Matrix(sizes[0], sizes[-1] if is_matrix else 1)
        stated = (node.args[1] for node in self.nodes if node.kind == "sup" and node.args[0].text == r"\mathbb{R}")
        usual = next((self._size(size.args[0] if size.kind == "run" else size) for size in stated), Size("d"))
        return Matrix(usual, usual if is_matrix else 1)

    def _size(self, node: Node) -> Size:
        name = spell(node)
        value = str(self.scope.term(name)) if name in self.scope else name
        if value.isdigit() and int(value) > 0:
            return Size(int(value))
        if shapes.is_name(node):
            self.scope = self.scope.let(name, vocabulary.dimension(name))
        return Size(name)

    def _is_of_one_number(self, name: str) -> bool:
        """A function that is only ever applied to one number, and never stands alone under an expectation."""
        if any(
            entry.words in ("distribution", "vector", "matrix") or _mentions_vectors(*entry.trees)
            for entry in self.entries
        ):
            return False
        usage = Usage(self.trees)
        groups = [after for node in self.nodes if node.kind == "run" for before, after in zip(node.args, node.args[1:], strict=False)
                  if unscripted(before).text == name and unscripted(after).kind == "group"]  # fmt: skip
        return (
            bool(groups)
            and name not in usage.bare
            and not any(n.kind == "list" for g in groups for n in unscripted(g).args)
        )

    def _distribution(self, name: str, sort: str, entry: Entry, indices: int) -> None:
        carrier = spell(entry.trees[0]) if entry.trees else self._summed_over()
        is_finite = any(other.words == "finite set" and carrier in other.keys for other in self.entries)
        is_pointwise = name in Usage(self.trees).called | Usage(self.trees).indexed
        has = {node.text for node in self.nodes if node.kind == "operator"}
        positive = any(
            name in e.keys and (e.words == "positive" or (e.relation == ">" and e.interval)) for e in self.entries
        )
        positive = positive or any(
            name + "_" in e.keys and (e.words == "positive" or (e.relation == ">" and e.interval)) for e in self.entries
        )
        if indices:
            if (
                (length := self._length(name)) is not None
                and sort != "density"
                and name not in Usage(self.trees).called
            ):
                self.scope = self.scope.let(
                    name, Meaning(Var(name, Fn(INT, REAL)), role="mass", extent=length, positive=positive)
                )
                self.samples.add(name)
        elif (
            sort in ("mass function", "probability vector")
            or is_finite
            or carrier.startswith((r"\{1,", "["))
            or (is_pointwise and "sum" in has and "int" not in has)
        ):
            if (size := self._outcomes(name, entry)) is not None:
                carrier = carrier or r"\mathcal{X}"
                self.scope = self.scope.finite_set(carrier, size)
            self.scope = self.scope.mass_function(name, carrier or r"\mathcal{X}", positive=positive)
        elif sort == "density":
            if is_pointwise and not any(n.kind == "list" and n.text in (",", ";", "mid") for n in self.nodes):
                self.scope = self.scope.density(name, positive=positive)
        elif not is_pointwise:
            self._measure(name, _PARAMETERS)

    def _outcomes(self, name: str, entry: Entry) -> Term | None:
        r"""The `K` of "on $\{1, \dots, K\}$", or of a sum over the masses from 1 to `K`."""
        lists = [
            node for tree in entry.trees for node in tree.walk() if node.kind == "list" and node.args[0].text == "1"
        ]
        sums = [
            factor for node in self.nodes if node.kind == "run" and name in shapes.symbols(node) for factor in node.args
        ]
        ends = [node.args[-1] for node in lists] + [
            end
            for factor in sums
            if spell(factor).startswith(r"\sum") and "=1}" in spell(factor)
            for end in _whole_parts(factor)
        ]
        return self._count(ends[0]) if ends else None

    def _summed_over(self) -> str:
        ranges = (n.args[1] for n in self.nodes if n.kind == "sub" and n.args[0].is_a("operator", "sum"))
        return next((spell(r.args[2]) for r in ranges if r.kind == "chain" and r.args[1].text == "in"), "")

    def _measure(self, name: str, abstract: Type, items: frozenset[str] = frozenset()) -> None:
        """On the reals if a draw from it enters arithmetic, and otherwise on a space of its own."""
        draws = [
            node
            for node in self.nodes
            if node.kind == "chain" and node.args[1].text == "sim" and shapes.is_name(node.args[0])
        ]
        family = (
            {name}
            if abstract is _DATA
            else {key for e in self.entries if e.words == "distribution" for key in e.keys} - self.samples
        )
        drawn = {spell(node.args[0]) for node in draws if spell(node.args[2]) in family}
        is_numeric = any(_computes_with(tree, drawn | items) for tree in self.trees)
        space = REAL if is_numeric else abstract
        self.scope = self.scope.let(name, Var(name, Dist(space)))
        for point in drawn - items - self.defined:
            self.scope = self.scope.declare(point, space) if point not in self.scope else self.scope

    def _is_abstract(self, law: Node) -> bool:
        return shapes.is_name(law) and shapes.key(law) not in self.defined

    def _samples(self) -> None:
        """Independent draws from a distribution that has only a name, and the name of their sequence."""
        listings = {
            spell(entry.trees[0]): name_in_scope(listed[0])[0]
            for entry in self.entries
            if entry.kind is Kind.DEFINITION
            and (listed := shapes.subjects(_in_round_brackets(entry.trees[1])))
            and shapes.is_row(listed[0])
        }
        draws = [entry.trees for entry in self.entries if entry.relation == "sim"]
        draws += [node.args[::2] for node in self.nodes if node.kind == "chain" and node.args[1].text == "sim"]
        for subject, law, *_ in draws:
            if (
                law.kind == "sup"
                and shapes.is_name(subject)
                and self._is_abstract(law.args[0])
                and shapes.is_name(law.args[1])
            ):
                size = self._count(law.args[1])
                self._sample(spell(subject), listings.get(spell(subject), ""), spell(law.args[0]), size)
            elif self._is_abstract(law) and (named := shapes.subjects(subject)):
                item = name_in_scope(named[0])[0]
                if any(e.words in ("independent", "iid") and item + "_" in e.keys for e in self.entries):
                    whole = next((name for name, listed in listings.items() if listed == item), "S")
                    self._sample(whole, item, spell(law), self._length(item))

    def _sample(self, whole: str, item: str, source: str, size: Term | None) -> None:
        if size is None or whole in self.samples:
            return
        if source not in self.scope:
            self._measure(source, _DATA if not self.samples else _PARAMETERS, frozenset({item or whole}))
        self.samples |= {item, source, whole}
        self.scope = self.scope.sample(whole, item or whole, self.scope.term(source), size)


def _in_round_brackets(tree: Node) -> Node:
    return replace(tree, text="()") if tree.is_a("group", "{}") else tree


def with_log_base(scope: Scope, base: str) -> Scope:

    return replace(scope, log_base=Num(base)) if base not in ("", "e") else scope


def _says_less(sort: str, other: str) -> bool:
    return (
        sort in ("ranged", "drawn")
        or (sort == "real" and other != "ranged")
        or (sort, other) == ("random", "random vector")
    )


def _whole_parts(node: Node) -> list[Node]:
    """The parts of a tree that must be whole numbers."""
    if node.kind == "sup" and unscripted(node).is_a("operator", "sum", "prod"):
        return [node.args[1]]
    if node.kind == "list" and any(item.kind == "dots" for item in node.args) and node.args[-1].kind != "sub":
        return [node.args[-1]]
    return list(node.args) if node.kind in ("binomial", "factorial") else []


def _mentions_vectors(*trees: Node) -> bool:
    return any(
        (node.kind == "sup" and node.args[0].text == r"\mathbb{R}")
        or node.is_a("symbol", "I", r"\Sigma")
        or "mathbf" in node.text
        for tree in trees
        for node in tree.walk()
    )


def _computes_with(node: Node, names: frozenset[str] | set[str]) -> bool:
    """Whether one of the names stands anywhere but as a whole argument of a function, or in a subscript."""
    if shapes.is_name(node):
        return shapes.letter(node) in names
    if node.kind == "sub" or shapes.subjects(node) and shapes.is_row(shapes.subjects(node)[0]):
        return False
    parts = list(node.args)
    if node.kind == "run":
        for at in range(1, len(parts)):
            call = Node("run", "", (node.args[at - 1], unscripted(node.args[at])))
            if (given := shapes.arguments(call)) is not None and not unscripted(call.args[0]).is_a("symbol", "E"):
                parts[at] = Node("list", ",", tuple(part for part in given if not shapes.is_name(part)))
    return any(_computes_with(part, names) for part in parts)
