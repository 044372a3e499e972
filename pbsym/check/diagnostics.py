"""From the signs of a document to its steps: the evidence on each goal is told with places and an edit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from pbsym.check.codes import Code, Verdict
from pbsym.check.evidence import Edit, Evidence
from pbsym.check.verdicts import Assumption, Step, TextEdit
from pbsym.document.model import Notice, Position
from pbsym.latex.read import Node, spell
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.entries import Entry
from pbsym.prose.goals import Goal

EvidenceOf = Callable[[Link], tuple[Goal | None, Evidence]]  # asked only of a claim that was read
_SIGNS = {"approx": "≈", "equiv": "≡", "in": "∈", "sim": "∼", "ll": "≪", "to": "→", "propto": "∝", "subset": "⊂"}
_FINDINGS = (Verdict.WRONG, Verdict.DOUBTFUL)
_PASSING = QUANTIFYING | {Force.WITH, Force.IF, Force.SUCH_THAT}


def steps_of(links: Iterable[Link], evidence_of: EvidenceOf) -> Iterator[Step | Notice]:
    """The step of each of some links, which are in reading order, and the warnings that their evidence gives."""
    last: tuple[Link, Step] | None = None
    for link in links:
        goal, evidence = _evidence(link, evidence_of)
        step = _step(link, goal, evidence)
        if last and _share_a_bad_line(*last, link, step, evidence_of):
            mended = {"suggestion": "", "edit": None} if last[1].suggestion else {}
            step = replace(step, same_finding_as=last[1].position, **mended)  # type: ignore[arg-type]
        if goal and evidence.code is Code.CONTRADICTION:
            yield from _contradiction(goal, evidence, step)
        last = link, step
        yield step


def _evidence(link: Link, evidence_of: EvidenceOf) -> tuple[Goal | None, Evidence]:
    block = link.mention.block
    if link.role is not Role.CLAIM:
        return None, Evidence(Code[link.role.name])
    if not link.is_read:
        errors = [side.error for side in link.statement.sides[link.place : link.place + 2] if side.error]
        cause, offset = (block.problem, link.sign.start) if block.problem else (errors[0].cause, errors[0].offset)
        place = block.position(offset)
        return None, Evidence(Code.NOT_READ, f"{cause} (line {place.line}, column {place.column})")
    goal, evidence = evidence_of(link)
    if block.uncertain and evidence.code.verdict is Verdict.WRONG:
        return goal, Evidence(Code.UNCERTAIN_BRANCH, block.uncertain)
    return goal, evidence


def _step(link: Link, goal: Goal | None, evidence: Evidence) -> Step:
    def place(cited: int | None) -> Position | None:
        return None if goal is None or cited is None else link.places.get(goal.sources[cited])

    sign, block, code = link.sign, link.mention.block, evidence.code
    cited = place(evidence.cited) or link.position
    return Step(
        link.position,
        _SIGNS.get(sign.relation, sign.relation),
        link.source(link.place),
        link.source(link.place + 1),
        code.verdict,
        code.message.format(detail=evidence.detail, line=cited.line),
        code=str(code),
        end=_end(link, sign.end),
        block=link.mention.index,
        offset=sign.start,
        display=block.display,
        read=code is not Code.NOT_READ and bool(link.left and link.right),
        reading=evidence.reading,
        rule=evidence.rule.replace("the theorem", f"the theorem on line {cited.line}")
        if goal and goal.theorem
        else evidence.rule,
        assumptions=tuple(Assumption(one.statement, one.source, place(one.cited)) for one in evidence.premises),
        witness=evidence.witness,
        suggestion=evidence.edit.words if evidence.edit else "",
        edit=_text_edit(link, evidence.edit) if evidence.edit else None,
        condition=evidence.condition,
        notes=evidence.notes,
    )


def _end(link: Link, offset: int) -> Position:
    """The place just after the character before an offset of the formula."""
    last = link.mention.block.position(offset - 1)
    return last._replace(column=last.column + 1)


def _text_edit(link: Link, edit: Edit) -> TextEdit | None:
    """The smallest change of the source that reads back as the edited step; None inside the body of a macro."""
    block = link.mention.block
    for start, end, text in _replacements(link, edit):
        old, first = block.text[start:end], block.origins[start]
        if block.source.text[first : first + len(old)] != old or block.origins[end - 1] != first + len(old) - 1:
            continue
        edited = link.mention.superscripts.read(block.text[:start] + text + block.text[end:])
        steps = [step for statement in edited.all_statements() for step in statement.steps]
        wanted = spell(edit.left), edit.relation, spell(edit.right)
        if any(
            s.left.tree and s.right.tree and (spell(s.left.tree), s.sign.relation, spell(s.right.tree)) == wanted
            for s in steps
        ):
            return TextEdit(block.position(start), _end(link, end), text)
    return None


def _replacements(link: Link, edit: Edit) -> Iterator[tuple[int, int, str]]:
    if edit.relation != link.sign.relation:
        sign, source = spell(Node("sign", edit.relation)), link.mention.block.text
        yield (
            link.sign.start,
            link.sign.end,
            sign + (" " if source[link.sign.end : link.sign.end + 1].isalpha() else ""),
        )
    for old, new in ((link.left, edit.left), (link.right, edit.right)):
        for part, changed in reversed(list(_differences(old, new))) if old else ():
            if part.start < part.end:
                written = spell(link.mention.superscripts.as_written(changed))
                yield from ((part.start, part.end, text) for text in (written, f"{{{written}}}", "+" + written))


def _differences(old: Node, new: Node) -> Iterator[tuple[Node, Node]]:
    """Down from the root, the nodes that hold all that differs."""
    if old != new:
        yield old, new
        if (old.kind, old.text, len(old.args)) == (new.kind, new.text, len(new.args)):
            differing = [pair for pair in zip(old.args, new.args, strict=True) if pair[0] != pair[1]]
            if len(differing) == 1:
                yield from _differences(*differing[0])


def _contradiction(goal: Goal, evidence: Evidence, step: Step) -> Iterator[Notice]:
    """A condition of "for all x with ..." may have been kept too long, so then the author is not warned."""
    sources = [goal.sources[one.cited] for one in evidence.premises if one.cited is not None]
    is_passing = any(not isinstance(s, Entry) or (s.force in _PASSING and not s.is_directive) for s in sources)
    places = [one.position for one in step.assumptions if one.position]
    if places and not (is_passing and len({place.line for place in places}) > 1):
        stated = ", ".join(one.statement for one in step.assumptions)
        yield Notice(places[-1], f"these assumptions contradict each other: {stated}")


def _share_a_bad_line(first: Link, first_step: Step, second: Link, second_step: Step, evidence_of: EvidenceOf) -> bool:
    """Two false steps are one finding if the chain holds without the side between them."""
    if second.before[-1:] != (first,) or first_step.same_finding_as:
        return False
    if first_step.verdict not in _FINDINGS or second_step.verdict is not first_step.verdict:
        return False
    kept = first if first.sign.relation != "=" else second
    return _evidence(replace(kept.between(first.left, second.right), earlier=first.earlier), evidence_of)[1].holds
