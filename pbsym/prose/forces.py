"""The force of a relation, where it depends on its whole passage and not on the word that opens its clause."""

from itertools import takewhile

from pbsym.latex.read import Node
from pbsym.prose import syntax
from pbsym.prose.clauses import (
    HYPOTHETICAL,
    Declaration,
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.context import Context
from pbsym.prose.entries import (
    REQUIRED,
)
from pbsym.prose.sentences import Sentence, has_phrase


def settle_force(relation: Relation, passage: Passage, sentence: Sentence, context: Context) -> None:
    """Change the relation, and the qualifiers of its passage, in place."""
    if _decides_a_claim_in_words(relation, passage) or _is_said_to_suffice(relation, passage, context):
        passage.qualifiers |= {"equivalent"} if relation.force is Force.IFF else set()
        relation.force, relation.embedded = Force.STATE, True
        passage.qualifiers.add("criterion")
    elif _is_an_optimum(relation, passage):
        relation.force, relation.embedded = Force.CONCLUDE, True
        passage.qualifiers.add("criterion")
    elif _is_set_as_a_target(relation, passage):
        relation.force = Force.REQUIRE
    elif _is_what_is_left(relation, passage):
        relation.force = Force.CONCLUDE
    elif _is_one_side_of_iff(relation, passage):
        relation.whole = False
    elif _is_a_centre(relation, sentence):
        relation.whole = False
        passage.qualifiers.add("approximate")


def _decides_a_claim_in_words(relation: Relation, passage: Passage) -> bool:
    """Whether it is the result in "the bound is small enough when ...", and so something that the author asserts."""
    others = [clause for clause in passage.of(Relation) if clause is not relation]
    is_trailing = any(clause.at < relation.at and clause.force not in HYPOTHETICAL for clause in passage.clauses)
    is_last = relation is passage.clauses[-1] and all(c.force in HYPOTHETICAL | {Force.REQUIRE} for c in others)
    if relation.force not in (Force.IF, Force.IFF) or relation.governor in HYPOTHETICAL or not is_trailing:
        return False
    statements = [statement for statement in relation.mention.formula.statements if statement.signs]
    computes = any(side.tree and side.tree.height > 1 for statement in statements for side in statement.sides[1:])
    is_solved = all(syntax.is_name(left) for statement in statements if (left := statement.sides[0].tree))
    return is_last and computes and is_solved and all(s.signs[0].relation in syntax.ORDERS for s in statements)


def _is_said_to_suffice(relation: Relation, passage: Passage, context: Context) -> bool:
    """Whether it is the bound in "it suffices that ...", and solves what the text has just required."""
    sides = relation.mention.sides(*syntax.ORDERS)
    if not sides or "sufficiency" not in passage.qualifiers or relation is not passage.of(Relation)[-1]:
        return False
    required = (one.entry for one in context.recent if one.entry.source == REQUIRED)
    return any(entry.is_solved_by(sides[0], "<=", sides[1]) for entry in required)


def _is_an_optimum(relation: Relation, passage: Passage) -> bool:
    """Whether it is the place in "the sum is smallest at ...", which the author has worked out."""
    is_placed = relation.force in (Force.WITH, Force.FOR, Force.IF) and relation is passage.of(Relation)[-1]
    has_claim = any(other.force not in HYPOTHETICAL and not other.apposed for other in passage.of(Relation))
    is_said = "optimum" in passage.qualifiers and not any(clause.force is Force.CHOOSE for clause in passage.clauses)
    is_value = [sign.relation for sign in relation.mention.formula.statements[0].signs[:1]] == ["="]
    return is_said and is_placed and is_value and not has_claim


def _is_set_as_a_target(relation: Relation, passage: Passage) -> bool:
    """Whether it is the inequality of "setting ... and solving"."""
    is_a_bound = bool(relation.mention.sides(*syntax.ORDERS)) and not syntax.is_condition(relation.mention.formula)
    return is_a_bound and relation.force is Force.CHOOSE and "solving" in passage.qualifiers


def _is_what_is_left(relation: Relation, passage: Passage) -> bool:
    """Whether a "with" has no claim to restrict and more than a name to fix, as in "we are left with ..."."""
    others = [clause for clause in passage.clauses if clause is not relation and not isinstance(clause, Declaration)]
    is_alone = all(isinstance(clause, Unparsed) and clause.force not in HYPOTHETICAL for clause in others)
    first = relation.mention.formula.statements[0]
    is_plain = syntax.ranged(first) or all(map(syntax.is_name, (first.sides[0].tree or Node("end")).items()))
    return relation.force is Force.WITH and is_alone and bool(others) and not is_plain


def _is_one_side_of_iff(relation: Relation, passage: Passage) -> bool:
    """Whether it is the first formula of "let $I = 1$ iff ...", which is not assumed by itself."""
    after = next((clause for clause in passage.clauses if clause.at > relation.at), None)
    return relation.force in HYPOTHETICAL - {Force.IFF} and after is not None and after.force is Force.IFF


def _is_a_centre(relation: Relation, sentence: Sentence) -> bool:
    """Whether it is the point of "expand at $x = 0$" or "near $x = 0$", which gives `x` no value."""
    before = [token.text for token in takewhile(lambda token: token.mention is not relation.mention, sentence.tokens)]
    clause = [*takewhile(lambda word: word not in (",", "and"), reversed(before))][::-1]
    signs = [sign.relation for statement in relation.mention.formula.statements for sign in statement.signs]
    if signs != ["="] or len(before) == len(sentence.tokens):
        return False
    place = [word for word in clause if word not in ("the", "point")][-1:]
    return place in (["around"], ["near"]) or (place in (["at"], ["about"]) and has_phrase(clause, "expanding"))
