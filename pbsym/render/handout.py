"""`handout`: several results as one document, in order of dependence, with each definition before its first use."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pbsym.errors import InputError
from pbsym.kernel import AXIOMS
from pbsym.proof import Derivation
from pbsym.proof.confirmed import is_confirmed
from pbsym.render.article import Article, Block, Bullets, Environment, Label, Paragraph, SectionTitle, Words, join_words
from pbsym.render.derivation import ProofText, printed_lines, results_named, statement_blocks
from pbsym.render.glossary import Glossary
from pbsym.terms import digest


def handout(
    contents: Sequence[Derivation | str],
    detail: str = "textbook",
    *,
    lemmas: bool = True,
    proofs: bool = False,
    title: str = "",
    variant: str = "",
) -> Article:
    """The results with their proofs; a string among them starts a section.

    With `lemmas`, the results that they apply are stated and the standard notions defined. With `proofs`, those are
    proved too, and so on down to the axioms. `variant` goes into the labels, to tell two printings apart.
    """
    asked = [entry for entry in contents if isinstance(entry, Derivation)]
    order = in_order(contents, proofs, lemmas and detail != "outline")
    results = [entry for entry in order if isinstance(entry, Derivation)]
    main = _referred_to(asked, detail) if proofs else results
    appendix = [result for result in results if not _among(result, main)]
    order = [entry for entry in order if isinstance(entry, str) or _among(entry, main)]
    order += ["Appendix: routine lemmas", *appendix] if appendix else []
    mark = repr(([(result.name, digest(result.statement)) for result in asked], detail, lemmas, proofs, variant))
    text = ProofText(detail, suffix=hashlib.sha256(mark.encode()).hexdigest()[:4])
    for number, result in enumerate((entry for entry in order if isinstance(entry, Derivation)), 1):
        name = re.sub(r"[^A-Za-z0-9]+", "-", result.name)
        is_repeated = any(label.key == f"{name}-{text.suffix}" for label in text.statements.values())
        key = f"{name}-{number}-{text.suffix}" if is_repeated else f"{name}-{text.suffix}"
        text.statements[id(result)] = Label(key, str(number) if len(results) > 1 else "")
    glossary, blocks = Glossary(standard=lemmas or proofs), list[Block]()
    for entry in order:
        if isinstance(entry, str):
            blocks.append(SectionTitle(entry))
            continue
        is_proved = proofs or _among(entry, asked)
        blocks += glossary.introduce(entry, printed_lines(entry, detail) if is_proved else None)
        blocks += statement_blocks(entry, text.statements[id(entry)])
        if is_proved:
            blocks.append(Environment("Proof", "", tuple(text.blocks(entry))))
    if detail == "full":
        axioms = sorted({name for one in asked for name in one.theorem.axioms})
        blocks += [SectionTitle("What the proof rests on"), Paragraph(_foundation(axioms))]
    if sources := sorted({result.source for result in results if result.source}):
        blocks += [SectionTitle("References"), Bullets(tuple((source,) for source in sources))]
    return Article(title or asked[-1].title, tuple(blocks))


def _foundation(axioms: Sequence[str]) -> Words:
    """The sentences that name the axioms, and say which of them Coq has not confirmed."""
    if not axioms:
        return ("The rules of logic.",)
    others = join_words([(name,) for name in axioms if not is_confirmed(AXIOMS[name])])
    mark = ("Not confirmed in Coq: ", *others, ".") if others else ("All of them are confirmed by proofs in Coq.",)
    return ("The rules of logic, and these axioms: ", *join_words([(name,) for name in axioms]), ". ", *mark)


def exercise_document(derivation: Derivation, detail: str, steps: Collection[int] = (), lemmas: bool = True) -> Article:
    """An exercise as an article. Without `steps` every reason is blank; with them, the formulas of those steps are."""
    lines = printed_lines(derivation, detail)
    if outside := [step for step in steps if not 1 <= step <= len(lines)]:
        raise InputError(f"there is no step {outside[0]}: at this detail {derivation.name} has steps 1 to {len(lines)}")
    task = "Fill in the missing formulas." if steps else "Give the reason for each numbered step."
    glossary, blocks = Glossary(standard=lemmas), list[Block]([Paragraph((task,))])
    for result in (*(derivation.uses if lemmas else ()), derivation):
        blocks += glossary.introduce(result, lines if result is derivation else None)
        blocks += statement_blocks(replace(result, source=""))
    proof = ProofText(detail, exercise=True, blanks=frozenset(steps)).blocks(derivation)
    return Article(f"Exercise: {derivation.title}", (*blocks, Environment("Proof", "", tuple(proof))))


def solution_document(derivation: Derivation, detail: str) -> Article:
    proof = ProofText(detail, numbered=True).blocks(derivation)
    return Article(f"Solution: {derivation.title}", (Environment("Proof", "", tuple(proof)),))


def _among(result: Derivation, results: Sequence[Derivation | str]) -> bool:
    return any(result is other for other in results)


def in_order(contents: Sequence[Derivation | str], all_lemmas: bool, direct_lemmas: bool) -> list[Derivation | str]:
    """The contents, with each result once and after those that it applies."""
    order: list[Derivation | str] = []

    def visit(result: Derivation, is_shown: bool) -> None:
        if not _among(result, order):
            is_asked = _among(result, contents)
            for used in result.uses:
                visit(used, all_lemmas or direct_lemmas and is_asked)
            order.extend([result] if is_shown or is_asked else [])

    for entry in contents:
        order.append(entry) if isinstance(entry, str) else visit(entry, True)
    return order


def _referred_to(asked: Sequence[Derivation], detail: str) -> list[Derivation]:
    """The results that were asked for, and those that their printed steps lead to. The others serve routine steps."""
    found = [*asked]
    for result in found:
        found.extend(used for used in results_named(result, detail) if not _among(used, found))
    return found
