"""From a declaration to entries: its sort, properties, facts, and words not understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, read_formula, spell
from pbsym.prose import laws, lexicon, regularity, syntax
from pbsym.prose.clauses import HYPOTHETICAL, QUANTIFYING, UNASSERTED, Attribute, Declaration, Force
from pbsym.prose.context import Context
from pbsym.prose.entries import LOCAL, NOISE, NOT_RANDOM, OF_INDEPENDENCE, PARAMETER, WITH_A_CONSTANT, Entry, Kind

_SLOT = re.compile(r"#|\$\d")
_RANKS = {"number": 0, "constant": 1, "real": 2, "random": 4, "complex": 5}  # of several sorts, the highest decides
_WHOLE = {  # what these sorts say of a variable whose own sort is "random"
    "integer": r"# \in \mathbb{Z}", "natural": r"# \in \mathbb{Z}; # \ge 0", "count": r"# \in \mathbb{Z}; # \ge 1",
}  # fmt: skip
_DISTRIBUTIONS = ("mass function", "density", "distribution", "probability vector")
_ARRAYS = ("matrix", "vector", "random vector")
_BESIDE_THE_POINT = (*OF_INDEPENDENCE, "integrable", "square integrable")  # they alter no law and no mean
_EASILY_ALTERED = (*WITH_A_CONSTANT, "subgradient", "projection", "orthogonal to")  # as by "with respect to $A$"
_NO_FACT = (
    "size", "carrier", "finite carrier", "stronger", "free of", "law", "has density", "full support", "moment",
    "average", "sum", "parameter", "has average", "",
)  # fmt: skip


class Referents:
    """What pronouns and nouns stand for: the symbols described last, and what each symbol was called."""

    def __init__(self) -> None:
        self.nouns: dict[str, list[Declaration]] = {}
        self.latest: tuple[Node, ...] = ()
        self.ends_in_a_name = False  # "it" may then be the `m` of "with mean $m$"

    def copy(self) -> "Referents":
        found = Referents()
        found.nouns, found.latest, found.ends_in_a_name = dict(self.nouns), self.latest, self.ends_in_a_name
        return found

    def subjects(self, clause: Declaration) -> tuple[Node, ...]:
        if clause.subjects or not clause.noun:
            is_a_sign = any(one.row.fact.startswith("# ") and not one.row.property for one in clause.attributes)
            return clause.subjects or (() if clause.is_singular and self.ends_in_a_name and is_a_sign else self.latest)
        called = self.nouns.get(_stem(clause.noun), [])
        subjects = tuple(subject for one in called for subject in one.subjects)
        known = {
            word
            for one in called
            for words in (one.label, *(a.words for a in one.attributes))
            for word in words.split()
        }
        determiner, modifiers = "".join(clause.noun_phrase[:1]), clause.noun_phrase[1:-1]
        is_one_of_several = len(subjects) > 1 and not clause.noun.endswith("s") and determiner not in ("each", "every")
        is_narrowed = any(word not in (*known, "random", "two", "the") for word in modifiers) or determiner == "some"
        return () if is_one_of_several or is_narrowed else subjects

    def remember(self, clauses: Sequence[Declaration]) -> None:
        described = [
            c for c in clauses if c.subjects and (c.attributes or c.label or c.unparsed or c.force is Force.LET)
        ]
        for noun in {clause.noun for clause in described if clause.noun}:
            self.nouns[_stem(noun)] = [clause for clause in described if clause.noun == noun]
        if described:
            self.latest = tuple(dict.fromkeys(s for clause in described for s in clause.subjects))
            values = [value for attribute in described[-1].attributes[-1:] for value in attribute.values[-1:]]
            self.ends_in_a_name = any(syntax.is_name(value) for value in values)


def _stem(noun: str) -> str:
    return noun.rstrip("es")


def with_shared_predicates(clauses: Sequence[Declaration]) -> Sequence[Declaration]:
    """With the end of "$p$ is real and $q$ positive, with both at most $1$" said of the first symbol too."""
    if [len(clause.subjects) for clause in clauses] != [1, 1] or not clauses[1].shared:
        return clauses
    return replace(clauses[0], attributes=[*clauses[0].attributes, *clauses[1].shared]), clauses[1]


def grouped(clauses: Sequence[Declaration]) -> Iterator[Declaration]:
    """With the symbols that share one description in one clause, since "independent" is said of them together."""
    last: Declaration | None = None
    for clause in clauses:
        if last and clause.subjects and last.subjects and _said(clause) == _said(last) and _is_next(last, clause):
            last = replace(last, subjects=last.subjects + clause.subjects, at=clause.at)
            continue
        if last:
            yield last
        last = clause
    if last:
        yield last


def _said(clause: Declaration) -> object:
    return clause.attributes, clause.label, clause.unparsed, clause.force, clause.whole


def _is_next(one: Declaration, other: Declaration) -> bool:
    return other.at - one.at <= len("$, and ")


def entries_of(clause: Declaration, subjects: tuple[Node, ...], context: Context, rows: Sequence[Node]) -> list[Entry]:
    """`rows` are the families listed in the sentence, for "their average"."""
    blank = Entry(Kind.MENTION, subjects, force=clause.force, chance=clause.chance, almost_surely=clause.surely)
    words = " ".join(filter(None, (clause.label, clause.unparsed)))
    if not subjects:
        said = " ".join([clause.noun, *(attribute.words for attribute in clause.attributes), words])
        if regularity.restricts_nothing(said.split()):
            return [Entry(Kind.MENTION, words=regularity.REGULARITY)]
        return [Entry(Kind.RESTRICTION, words=said.strip(), force=clause.force)]
    if not clause.whole or clause.force in UNASSERTED | {Force.TO_SHOW}:
        said = " ".join([*(attribute.words for attribute in clause.attributes), words]).strip()
        sorts = [entry for entry in _Describer(clause, blank, context, rows).entries() if entry.kind is Kind.SORT]
        kept = [] if clause.has_predicate else sorts
        return [*kept, replace(blank, kind=Kind.RESTRICTION, words=said)] if said else []
    found = _Describer(clause, blank, context, rows).entries()
    if (
        any(entry.words in _DISTRIBUTIONS for entry in found)
        and words.startswith(("over ", "on "))
        and len(words.split()) < 4
    ):
        clause = replace(clause, label="", unparsed="")  # only what it is a distribution of
    if clause.label:
        found.append(replace(blank, kind=Kind.LABEL, words=clause.label, trees=clause.others))
    if clause.unparsed:
        found.append(replace(blank, kind=Kind.RESTRICTION, words=clause.unparsed, trees=clause.others))
    is_picked = clause.force is Force.CHOOSE and clause.mention is not None and not clause.mention.is_relation
    if not (
        found or clause.attributes or is_picked or clause.force in HYPOTHETICAL - {Force.CHOOSE, Force.IF, Force.WHERE}
    ):
        return []
    says_something = any(entry.kind in (Kind.SORT, Kind.CONDITION) for entry in found)
    renews = (clause.force is Force.LET and clause.has_predicate) or (
        clause.force in QUANTIFYING | {Force.LET, Force.CHOOSE} and says_something
    )
    renews = renews or (clause.is_general and clause.force in QUANTIFYING | {Force.ASSUME})
    mention = replace(blank, words=" ".join(filter(None, (clause.noun, *(a.words for a in clause.attributes)))))
    if _names_noise(clause):
        found.append(replace(blank, words=NOISE))
    return [replace(entry, renews=renews and entry.subjects == subjects) for entry in (mention, *found)]


def _names_noise(clause: Declaration) -> bool:
    """Whether the subjects are noise or an error term, and not a variance or a level of it."""
    modifiers = [word for attribute in clause.attributes for word in attribute.words.split()]
    heads = [clause.noun] if clause.noun not in ("", "term", "terms") else modifiers
    return any(lexicon.english().has(word, "noise") or (word == "error" and "term" in clause.noun) for word in heads)


class _Describer:
    def __init__(self, clause: Declaration, blank: Entry, context: Context, rows: Sequence[Node]) -> None:
        self.attributes, self.blank, self.rows = clause.attributes, blank, rows
        self.mention, self.context = clause.mention, context
        others = [one for one in clause.attributes if not one.row.exact and one.row.property not in _BESIDE_THE_POINT]
        self.is_modified = bool(clause.label or clause.unparsed or others)  # "the average of the squares"
        says_more = any(one.row.fact or one.row.property or one.row.sort == "complex" for one in others)
        *modifiers, _ = clause.label.split() or [""]  # "a clipped normal signal $X$"
        is_compound = any(not clause.has_predicate or word.endswith("ed") for word in modifiers)
        if self._has("law") and not (clause.is_qualified or says_more or is_compound):
            self.is_modified = False  # a noun for it does not alter its law, as "clipped" would
        self.is_modified_in_words = bool(clause.label or clause.unparsed)
        self.is_only_named = clause.has_predicate and not (clause.is_qualified or is_compound)  # "the objective $F$ is"
        known = [entry for subject in blank.subjects for entry in context.on(subject)]
        self.sort = self._sort()
        self.is_random = self.sort in ("random", "random vector") or any(
            entry.words == "random" or entry.relation == "sim" for entry in known
        )

    def _has(self, name: str) -> Attribute | None:
        return next((attribute for attribute in self.attributes if attribute.row.property == name), None)

    def _sort(self) -> str:
        sorts = [attribute.row.sort for attribute in self.attributes if attribute.row.sort not in ("", "item", "fixed")]
        is_a_constant = sorts == ["constant"] or (not sorts and syntax.subject_letter(self.blank.subjects[0]) in "cC")
        if "generic constant" in sorts or (is_a_constant and (self._has("independent of") or self._has("free of"))):
            return "generic constant"
        if (parts := self._has("partition")) and any(spell(tree) != r"\Omega" for tree in parts.values):
            return ""
        if "random" in sorts and "vector" in sorts:
            return "random vector"
        if "distribution" in sorts and self._has("finite carrier"):
            return "mass function"
        if "integer" in sorts and any(attribute.row.fact == "# > 0" for attribute in self.attributes):
            return "count"
        if not sorts and self._has("independent") and self._has("law"):
            return "random"
        if not sorts and (size := self._has("size")) and any(map(syntax.is_shape, size.values)):
            return "matrix"
        structured = [sort for sort in sorts if sort in (*_ARRAYS, "function") and "complex" not in sorts]
        return max(structured or sorts, key=lambda sort: _RANKS.get(sort, 3), default="")

    def entries(self) -> list[Entry]:
        found = []
        carrier = self._has("carrier") or self._has("finite carrier")
        if self.sort:
            shape = self._has("size") if self.sort in _ARRAYS else carrier if self.sort in _DISTRIBUTIONS else None
            found.append(replace(self.blank, kind=Kind.SORT, words=self.sort, trees=shape.values if shape else ()))
        if any(attribute.row.sort == "fixed" for attribute in self.attributes) or self.sort == "constant":
            found.append(replace(self.blank, kind=Kind.MENTION, words=NOT_RANDOM))
        for attribute in self.attributes:
            found += self._facts(attribute)
            if attribute.row.property not in _NO_FACT and not self.blank.chance:
                found += self._property(attribute, carrier)
        for attribute in (one for one in self.attributes if one.row.sort in _WHOLE and self.sort not in _WHOLE):
            words = replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words)
            found += self._filled(_WHOLE[attribute.row.sort], ()) if self.sort == "random" else [words]
        if self.sort == "random" and any(one.row.sort == "constant" for one in self.attributes):
            found.append(replace(self.blank, kind=Kind.RESTRICTION, words="constant random variable"))
        if carrier and carrier.values and self.sort == "random" and syntax.is_closed(*carrier.values):
            found += self._filled(r"# \in $1", carrier.values)
        return found

    def _facts(self, attribute: Attribute) -> list[Entry]:
        row = attribute.row
        is_of_a_value = row.fact.startswith("#(") and self.mention is not None and self.mention.is_relation
        if row.exact and (self.is_modified or is_of_a_value):
            return [replace(self.blank, kind=Kind.LABEL, words=attribute.words, trees=attribute.values)]
        if row.property == "has density":
            return self._of_a_density(attribute)
        if row.property == "parameter":
            return [self._of_a_parameter(attribute)]
        if row.property == "has average":
            return self._with_its_average(attribute)
        if row.property in ("average", "sum"):
            return self._of_a_row(attribute)
        if (row.fact == "# > 0" or row.property == "full support") and self.sort in _DISTRIBUTIONS:
            return [replace(self.blank, kind=Kind.PROPERTY, words="positive")]
        if row.property == "full support" or ("Cov" in row.fact and self.sort != "random vector"):
            return [replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words)]
        if (
            self.sort in (*_ARRAYS, *_DISTRIBUTIONS)
            and not row.property
            and not row.fact.startswith((r"# \in", r"# \ll", r"\|", "$"))
        ):
            return [replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words)] if row.fact else []
        if any(map(syntax.is_row, attribute.values)) and "( $ )" not in attribute.words:
            return [replace(self.blank, kind=Kind.LABEL, words=attribute.words, trees=attribute.values)]
        return self._filled(row.fact, attribute.values, row.property if row.property in ("law", "moment") else "")

    def _of_a_density(self, attribute: Attribute) -> list[Entry]:
        """Of one real variable, where the density is only named: `f` or `f(x)`."""
        names = tuple(map(syntax.head, attribute.values))
        is_named = all(
            syntax.is_definable(value) and len(syntax.arguments(value) or "x") == 1 for value in attribute.values
        )
        if not is_named or self.sort != "random" or len(self.blank.subjects) > 1 or self.is_modified_in_words:
            return [replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words, trees=attribute.values)]
        sort = replace(self.blank, kind=Kind.SORT, words="density", subjects=names)
        return [sort, *self._filled(attribute.row.fact, names, "law")]

    def _of_a_parameter(self, attribute: Attribute) -> Entry:
        """The "with rate $r$" after a written law that has an `r`."""
        sides = (side.tree for one in (self.mention.formula.statements if self.mention else ()) for side in one.sides)
        if any(side and laws.named_family(side) and attribute.values[0] in side.walk() for side in sides):
            return replace(self.blank, words=PARAMETER + attribute.words, trees=attribute.values)
        return replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words, trees=attribute.values)

    def _with_its_average(self, attribute: Attribute) -> list[Entry]:
        average = Attribute(replace(attribute.row, property="average"), self.blank.subjects, attribute.words)
        named = Declaration(at=0, subjects=attribute.values, attributes=[average])
        return _Describer(named, replace(self.blank, subjects=attribute.values), self.context, ())._of_a_row(average)

    def _of_a_row(self, attribute: Attribute) -> list[Entry]:
        rows = [row for row in attribute.values or self.rows if syntax.is_row(row) and syntax.subjects(row)]
        ends = {(row.args[0], row.args[-1]) for row in rows}
        first, last = ends.pop() if len(ends) == 1 else (Node("end"), Node("end"))
        is_whole = last.kind == first.kind == "sub" and first.args[0] == last.args[0] and first.args[1].text == "1"
        indices = syntax.symbols(*self.blank.subjects[0].args[1:]) if self.blank.subjects[0].kind == "sub" else set()
        if not is_whole or len(self.blank.subjects) > 1 or indices - syntax.symbols(last):
            return [replace(self.blank, kind=Kind.LABEL, words=attribute.words, trees=attribute.values)]
        name, size = map(spell, last.args)
        weight = rf"\frac{{1}}{{{size}}}" if attribute.row.property == "average" else ""
        return self._filled(rf"# := {weight} \sum_{{i=1}}^{{{size}}} {name}_i", ())

    def _property(self, attribute: Attribute, carrier: Attribute | None) -> list[Entry]:
        name, trees = attribute.row.property, attribute.values
        if name == "sums to one" or (name == "independent of" and self.sort == "generic constant"):
            return []
        if name == "partition" and any(spell(tree) != r"\Omega" for tree in trees):
            return [replace(self.blank, kind=Kind.LABEL, words=attribute.words, trees=trees)]
        if name in ("symmetric", "diagonal") and (self.is_random or self.sort not in ("matrix", "")):
            return [replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words)]
        is_a_sequence = name in ("increasing", "decreasing") and any(key.endswith("_") for key in self.blank.keys)
        members = self._members() if is_a_sequence else self.blank.subjects
        are_related = name == "projection" and len(members) > 1  # as their ranges may be
        if not members or are_related or ((name in _EASILY_ALTERED or is_a_sequence) and self._is_altered(carrier)):
            return [replace(self.blank, kind=Kind.RESTRICTION, words=attribute.words, trees=trees)]
        if name == "copy" and not trees:
            if self.blank.subjects[0].kind != "prime":
                return [replace(self.blank, kind=Kind.LABEL, words=attribute.words)]
            trees = self.blank.subjects[0].args[:1]
        if name == "sums to" and trees == (parse_expression("1"),):
            name, trees = "sums to one", ()
        elif name == "uniform":
            trees = trees[-1:]
        elif name == "point mass":
            trees = ()
        elif name in LOCAL and carrier and not self.is_random:
            trees = carrier.values
        found = [replace(self.blank, kind=Kind.PROPERTY, subjects=members, words=name, trees=trees)]
        if name == "copy":
            found.append(replace(self.blank, kind=Kind.SORT, words="random", subjects=self.blank.subjects + trees))
        return found

    def _is_altered(self, carrier: Attribute | None) -> bool:
        """Whether more words may change what a property means, or confine it to a part of the domain."""
        is_local = carrier is not None and not all(syntax.letter(tree) == r"\mathbb{R}" for tree in carrier.values)
        return is_local or (self.is_modified_in_words and not self.is_only_named)

    def _members(self) -> tuple[Node, ...]:
        r"""The subjects, with a row for `(a_n)_{n \ge 1}`. Nothing, if it is unclear along what they are in order."""
        written = self.mention.expression if self.mention else None
        if any(one.words == "in $" for one in self.attributes):
            return ()
        return syntax.as_a_row(written) if written and syntax.general_member(written) else self.blank.subjects

    def _filled(self, template: str, values: Sequence[Node], words: str = "") -> list[Entry]:
        found = []
        for subject in self.blank.subjects if template else ():
            name = syntax.subject_key(subject) + "i" if syntax.is_row(subject) else spell(subject)
            name = spell(syntax.head(subject)) if template.startswith("#(") else name
            fillings = {"#": name} | {f"${place}": spell(tree) for place, tree in enumerate(values, 1)}
            text = _SLOT.sub(lambda slot: fillings[slot[0]], template)  # noqa: B023
            statements = (s for piece in text.split("; ") for s in read_formula(piece).all_statements())
            for step in (step for statement in statements for step in statement.steps):
                if step.left.tree and step.right.tree:
                    relation, trees = step.sign.relation, (step.left.tree, step.right.tree)
                    about = (subject, *(tree for tree in values if words == "moment" and syntax.is_name(tree)))
                    about = about if "#" in template else ()
                    kind = Kind.DEFINITION if relation == ":=" else Kind.CONDITION
                    found.append(
                        replace(self.blank, kind=kind, subjects=about, trees=trees, relation=relation, words=words)
                    )
        return found
