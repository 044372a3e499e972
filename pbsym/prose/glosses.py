r"""Sentences that say what a standard notation means, such as "$\|x\|$ denotes the number of its nonzero entries".

Unless the words are the usual ones for that notation, it may mean something else from there on.
"""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise, takewhile

from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.usage import TRANSPOSES
from pbsym.latex.read.tree import run_of, unscripted
from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.sentences import Token

RAISED_T, NEGATIVE_PART = "raised T", "negative part"
_USUAL = {
    "E": "expectation expectations expected mean average",
    "Pr": "probability probabilities measure",
    "Var": "variance covariance",
    "Cov": "covariance",
    "KL": "kl kullback leibler kullback-leibler divergence relative entropy",
    "log": "logarithm log base base-2 binary",
    "exp": "exponential",
    "tr": "trace",
    "det": "determinant",
    "norm": "euclidean norm length magnitude l2 frobenius",
    "abs": "absolute modulus magnitude",
    "<>": "euclidean inner dot scalar product",
    "floor": "floor largest greatest integer part",
    "ceil": "ceiling smallest least integer",
    "factorial": "factorial",
    "transpose": "transpose transposition",
    RAISED_T: "transpose transposition",
    NEGATIVE_PART: "",  # it has two conventions, and these words do not tell which
}
_USUAL |= {  # letters, when applied
    "H": "entropy entropies shannon joint differential cross cross-entropy binary information uncertainty",
    "I": "mutual information indicator",
    "D": _USUAL["KL"],
    r"\Gamma": "gamma euler euler's",
    "'": "derivative derivatives first second slope",
}
_NEUTRAL = frozenset(
    """usual standard ordinary natural mathematical conditional operator function matrix vector value taken its their
    of on between vectors two $ - – —""".split()
)
_KINDS = frozenset("function map mapping transformation transform operator operation bijection".split())
_PROPERTIES = frozenset("monotone monotonic continuous linear one-to-one injective order-preserving".split())
_ENDS = (",", ".", ";", ":", "and", "where", "w.r.t", "not", "that", "less", "no")
_OTHER_NORM = re.compile(r"(\\ell|\\\||\\r?Vert|\|\|)\s*_\s*(?!2|\{\s*2\s*\}|[{ ]*[ijt])")


def redefinitions(tokens: Sequence[Token]) -> Iterator[str]:
    """The name of each notation that the sentence explains in other words than the usual."""
    english = lexicon.english()
    if any(map(_names_another_norm, tokens, tokens[1:], tokens[2:])):
        yield "norm"
    for at in (at for at, token in enumerate(tokens) if token.mention or token.text in ("let", "write", "by", "use")):
        if found := english.match("word", tokens, at, "gloss", "copular gloss"):
            mention = tokens[found.slots[0]].mention
            tree = mention.expression if mention else None
            is_a_gloss = found.row.means == "gloss" or any(token.text == "power" for token in tokens[found.end :])
            if tree and (name := notation_of(tree)) and (is_a_gloss or _is_bare(tree)):
                words = takewhile(lambda t: t.text not in _ENDS, tokens[found.end :])
                if name not in ("norm", "<>"):  # of these, what follows may be the metric
                    words = takewhile(lambda t: not _is_a_preposition(t), words)
                said = {token.text for token in words if not english.has(token.text, "determiner", "definite")}
                if found.row.means != "gloss" and said & _KINDS and _names_properties(said):
                    continue  # "$\log$ is a concave function" describes it
                if not said - _NEUTRAL or said - _NEUTRAL - {*_USUAL[name[-1] if name.endswith("'") else name].split()}:
                    yield name


def _names_another_norm(kind: Token, noun: Token, formula: Token) -> bool:
    r"""Whether they are "$\ell_1$ norm $\|x\| = ...$", with no subscript on the bars."""
    if not (kind.mention and noun.text in ("norm", "-norm") and formula.mention and formula.mention.formula.statements):
        return False
    left = formula.mention.formula.statements[0].sides[0].tree
    return bool(left and left.is_a("group", "norm") and _OTHER_NORM.search(kind.mention.block.text))


def _names_properties(words: Set[str]) -> bool:
    others = words - _KINDS - _PROPERTIES
    return bool(words - _KINDS) and all(word.endswith("ly") or _is_a_property(word) for word in others)


def _is_a_property(word: str) -> bool:
    found = lexicon.english().match("adjective", [Token(word, 0)], 0)
    return found is not None and bool(found.row.property or found.row.fact)


def redefined_by(entry: Entry) -> str:
    """The notation that an equation such as `‖x‖ := ...` defines, which may or may not be in its usual way."""
    is_defining = entry.force in (Force.DEFINE, Force.LET, Force.WHERE) and entry.relation in ("=", ":=", "equiv")
    if entry.kind is Kind.RESTRICTION and len(entry.trees) == 2 and is_a_matter_of_convention(entry.trees[0]):
        return NEGATIVE_PART
    if entry.kind not in (Kind.CONDITION, Kind.DEFINITION) or not is_defining:
        return ""
    name, (left, right) = notation_of(entry.trees[0]), entry.trees
    if entry.kind is Kind.DEFINITION:  # any other letter simply gets that meaning
        return name if name in ("I", "D") else ""
    return name if frozenset() < syntax.unknowns(left) <= syntax.unknowns(right) else ""


def is_a_matter_of_convention(tree: Node | None) -> bool:
    """Whether it is a notation with several meanings, applied to a letter, so that an equation for it defines it."""
    return bool(tree and notation_of(tree) == NEGATIVE_PART and syntax.subjects(tree.args[0].args[0]))


def notation_of(tree: Node) -> str:
    """The name of the standard notation at its root, or nothing. Bars round a capital may be a size."""
    if tree.kind in ("sub", "sup") and tree.args[1].is_a("label", "-") and tree.args[0].kind == "group":
        return NEGATIVE_PART if tree.args[0].args else ""
    if tree.kind == "sup":
        return "transpose" if tree.args[1].text in TRANSPOSES else RAISED_T * tree.args[1].is_a("symbol", "T")
    if tree.kind == "factorial":
        return tree.kind
    if tree.is_a("group", "abs") and not all(letter.islower() for letter in syntax.symbols(tree)):
        return ""
    is_applied = tree.kind == "run" and len(tree.args) == 2
    if (head := tree.args[0] if is_applied else tree).kind == "prime":
        return spell(head)
    head = unscripted(head) if is_applied else head
    name = {"ln": "log"}.get(head.text, head.text)
    is_standard = head.kind == "operator" or head.kind == ("symbol" if is_applied else "group")
    return name if name in _USUAL and is_standard else ""


def notations_in(*trees: Node) -> set[str]:
    nodes = [node for tree in trees for node in tree.walk()]
    calls = (run_of(pair) for node in nodes if node.kind == "run" for pair in pairwise(node.args))
    return set(map(notation_of, (*nodes, *(call for call in calls if unscripted(call.args[1]).kind == "group")))) - {""}


def _is_bare(tree: Node) -> bool:
    """Whether it names the notation itself, and no quantity that "is" could describe."""
    return not syntax.symbols(tree) - {r"\cdot"} and not any(node.kind == "number" for node in tree.walk())


def _is_a_preposition(token: Token) -> bool:
    return token.text in ("of", "with", "between") or lexicon.english().has(token.text, "preposition")


def redefines_function_classes(tokens: Sequence[Token]) -> bool:
    """Whether a sentence names another norm than the Euclidean, or gives its own sense to "strongly convex"."""
    words = " ".join(token.text for token in tokens)
    formulas = (token.mention.block.text for token in tokens if token.mention)
    has_a_norm = re.search(r"norm|lipschitz|smooth|convex", words) and any(map(_OTHER_NORM.search, formulas))
    return bool(has_a_norm or re.search(r"(call|say|called|said) .*strongly convex", words))
