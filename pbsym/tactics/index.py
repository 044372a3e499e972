"""`Lemma`, and the rule index, in which a tag files a lemma under a head symbol.

| Tag | Filed under | The prover |
|---|---|---|
| simplify | the head of the left side | rewrites from left to right |
| bound | the uncommon symbols of the conclusion | uses an instance that fits the goal |
| congruence | the head of the two sides | reduces a relation between them to one between their arguments |
| measurability | the head of the function's body | applies it backward |
| forward | those of the last condition | uses an instance in which that is a fact |

The prover's own laws are always in the index. The library is found by its package, and only a thorough search sees it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, reduce
from importlib import import_module
from pkgutil import walk_packages
from threading import get_ident
from typing import Any, Literal, get_args

from pbsym import kernel
from pbsym.errors import TermError
from pbsym.kernel import AXIOMS, Theorem
from pbsym.tactics.conv import RELATIONS, binder, discharge_all, discharge_hypotheses, restate
from pbsym.tactics.patterns import COMMON, forms, symbols
from pbsym.tactics.rule import Rule, apply_forward
from pbsym.terms import Op, Term, Var, if_then, ops
from pbsym.terms.traversal import conjuncts
from pbsym.terms.vocabulary import with_probability

Tag = Literal["simplify", "bound", "congruence", "measurability", "forward"]
LIBRARY = "pbsym.theory"


class Lemma:
    """A statement, with a proof that runs when the lemma is first called. A call returns it as a `Rule`.

    `prove` returns the conclusion, with the conditions as hypotheses. `title` is its name in a report.
    """

    def __init__(
        self, name: str, conclusion: Term, conditions: Iterable[tuple[str, Term]], prove: Callable[[], Theorem],
        tags: Iterable[Tag] = (), summary: str = "", in_library: bool = False,
    ) -> None:  # fmt: skip
        self.name, self.conclusion, self.conditions, self.tags = name, conclusion, tuple(conditions), tuple(tags)
        self.title, self.summary, self.in_library = name.strip("_").replace("_", " "), summary, in_library
        self._prove, self.proving_threads = prove, set[int]()  # a proof must not find its own lemma
        for tag in self.tags:
            if tag not in get_args(Tag):
                raise TermError(f"{name} has the tag {tag!r}; the tags are {', '.join(get_args(Tag))}")
            if conclusion.op not in _FORMS.get(tag, (conclusion.op,)) or tag == "forward" and not self.conditions:
                raise TermError(f"{name} cannot have the tag {tag!r}, since it does not have that form")

    @cached_property
    def statement(self) -> Term:
        return if_then(*(claim for _, claim in self.conditions), self.conclusion)

    @property
    def pattern(self) -> Term:
        """What a goal is compared with: the conclusion, or its last conjunct."""
        return conjuncts(self.conclusion)[-1]

    @cached_property
    def rule(self) -> Rule:
        self.proving_threads.add(get_ident())
        try:
            theorem = restate(self._prove(), self.conclusion)
        finally:
            self.proving_threads.discard(get_ident())
        theorem = discharge_all([claim for _, claim in self.conditions], theorem)
        return Rule(self.name, theorem, self.statement.variables, [name for name, _ in self.conditions])

    def __call__(self) -> Rule:
        return self.rule

    def heads(self, tag: Tag) -> set[Op | None]:
        """The symbols under which the tag files it."""
        if tag == "measurability":
            return {binder(self.conclusion).body.op}
        if tag in ("simplify", "congruence"):
            return {self.conclusion.args[0].op}
        if self.pattern.op is with_probability:
            return {with_probability}
        found = [{*symbols(form)} for form in forms(self.pattern if tag == "bound" else self.conditions[-1][1])]
        return {op for group in found for op in group - COMMON or group}


_FORMS: Mapping[Tag, tuple[Op, ...]] = {
    "simplify": (ops.eq,),
    "congruence": RELATIONS,
    "measurability": (ops.measurable,),
}
_LEMMAS: dict[str, Lemma] = {}


def register(lemma: Lemma) -> None:
    """File a lemma by its name and its tags. One of the library may be replaced, as when a script is run again."""
    if lemma.name in _LEMMAS and not (lemma.in_library and _LEMMAS[lemma.name].in_library):
        raise TermError(f"there is already an axiom or a law named {lemma.name}")
    _LEMMAS[lemma.name] = lemma
    _by_head.cache_clear()


def tag_axiom(name: str, *tags: Tag) -> None:
    axiom = AXIOMS[name]

    def prove() -> Theorem:
        return reduce(kernel.modus_ponens, map(kernel.assume, axiom.conditions.values()), kernel.axiom(name))

    register(Lemma(name, axiom.conclusion, axiom.conditions.items(), prove, tags, axiom.words))


@cache
def load_library() -> None:
    """Import each file of the library, which states its lemmas and proves none."""
    package = import_module(LIBRARY)
    for module in walk_packages(package.__path__, f"{LIBRARY}."):
        import_module(module.name)


def all_lemmas() -> list[Lemma]:
    """The axioms, the laws and the library."""
    load_library()
    return [*_LEMMAS.values()]


def filed_under(tag: Tag, head: Op | None, with_library: bool) -> list[Lemma]:
    """Laws come first, and the order does not depend on that of the imports."""
    if with_library:
        load_library()
    return [lemma for lemma in _by_head(tag, with_library).get(head, ()) if get_ident() not in lemma.proving_threads]


@cache
def _by_head(tag: Tag, with_library: bool) -> dict[Op | None, list[Lemma]]:
    index: dict[Op | None, list[Lemma]] = {}
    for lemma in sorted(_LEMMAS.values(), key=lambda lemma: (lemma.in_library, lemma.name)):
        if tag in lemma.tags and (with_library or not lemma.in_library):
            for head in lemma.heads(tag):
                index.setdefault(head, []).append(lemma)
    return index


def is_rule_name(name: str) -> bool:
    """Whether an axiom or a law has the name."""
    return name in _LEMMAS and not _LEMMAS[name].in_library


def named_lemma(name: str) -> Lemma:
    """An axiom, a law or a lemma of the library."""
    if name not in _LEMMAS:
        load_library()
    if name not in _LEMMAS:
        raise TermError(f"there is no lemma named {name!r}; `pbsym lemmas` searches them")
    return _LEMMAS[name]


def named_rule(name: str) -> Rule:
    return named_lemma(name).rule


def apply_exactly(rule: Rule | str, /, *premises: Theorem, **values: Any) -> Theorem:
    """As `apply_forward`, with no matching: a variable that is not given stays."""
    return reduce(kernel.modus_ponens, premises, (named_rule(rule) if isinstance(rule, str) else rule).at(**values))


def as_implication(rule: Rule | str, **values: Any) -> Theorem:
    """An instance of a rule with its guards and conditions as antecedents, for the arithmetic to weigh."""
    rule = named_rule(rule) if isinstance(rule, str) else rule
    return discharge_hypotheses(rule.at(**values), rule.theorem.hypotheses)


def choose(existence: Theorem, var: Var, theorem: Theorem) -> Theorem:
    """From "for some x: A(x)" and a theorem that assumes A(var), the theorem without that hypothesis."""
    consequence = kernel.generalise(var, kernel.discharge(binder(existence.conclusion)(var), theorem))
    return apply_forward(named_rule("choose"), existence, consequence)
