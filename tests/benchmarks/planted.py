"""What `pbsym check` says of a slip that is planted in a public document, in each displayed step that it has proved.

Give the folder that `accuracy.py documents --keep` has left. A slip in an inequality may only weaken it, so the
steps that are still proved are counted apart, and printed to standard error to be read.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

from accuracy import LISTS, PARTS, note, share, table

from pbsym.check.inputs import Inputs
from pbsym.check.limits import DEFAULT_SECONDS, Budget
from pbsym.check.serving import attempt
from pbsym.check.workers import load_decide
from pbsym.latex.read import Node, spell
from pbsym.latex.read.tree import run_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.claims import Link
from pbsym.prose.reader import links_of

REVERSED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}
VERDICTS = ("wrong", "doubtful", "unchecked", "tested", "rounded")
NUMERALS = {"1": "2", "2": "4", "3": "2", "4": "2", "8": "4"}


def outside_scripts(tree):
    yield tree
    has_script = tree.kind == "sub" or (tree.kind == "sup" and unscripted(tree).kind == "operator")
    for part in tree.args[:1] if has_script else tree.args:
        yield from outside_scripts(part)


def slips(side):
    """Each has its kind, a node, and what is typed for that."""
    for node in outside_scripts(side):
        parts = node.args
        if node.kind == "minus":
            yield "sign", node, parts[0]
        elif node.kind == "number" and node.text in NUMERALS:
            yield "numeral", node, replace(node, text=NUMERALS[node.text])
        elif node.kind == "sup" and parts[1].is_a("number", "2"):
            yield "square", node, parts[0]
        elif node.kind == "root":
            yield "root", node, replace(node, kind="group", text="()", args=parts[:1])
        elif node.kind == "fraction" and not {"d", r"\mathrm{d}", "partial"} & {one.text for one in node.walk()}:
            yield "ratio", node, replace(node, args=parts[::-1])
        elif node.kind == "sum" and Node("dots") not in parts:
            for at, term in enumerate(parts):
                rest = parts[:at] + parts[at + 1 :]
                yield "term", node, replace(node, args=rest) if rest[1:] else rest[0]
                if at and term.kind != "minus":
                    yield "sign", term, replace(term, kind="minus", text="", args=(term,))
        elif node.kind == "run" and all(part.kind != "op" for part in parts):
            if parts[0].kind in ("number", "fraction"):
                yield "factor", node, run_of(parts[1:])
            for at in (at for at, part in enumerate(parts[:-1]) if part.is_a("operator", "log", "ln")):
                yield "logarithm", node, run_of(parts[:at] + parts[at + 1 :])


def planted(goal, seed):
    """The goal with one slip, of a kind drawn first. None if there is no place for one."""
    step, kinds, chance = goal.step, defaultdict(list), random.Random(seed)
    for kind, old, new in slips(step.right):
        kinds[kind].append((syntax.replaced(step.right, old, new), step.relation))
    if step.relation in REVERSED:
        kinds["direction"].append((step.right, REVERSED[step.relation]))
    if not kinds or step.relation not in ("=", *REVERSED):
        return None
    right, sign = chance.choice(kinds[chance.choice(sorted(kinds))])

    def changed(old):
        return replace(old.between(old.left, right), signs=(*old.signs[: old.place], sign, *old.signs[old.place + 1 :]))

    bypasses = tuple(one for one in goal.bypasses if step.right not in (one.left, one.right))
    others = {"continued": goal.continued and changed(goal.continued), "ended": tuple(map(changed, goal.ended))}
    return replace(goal, step=changed(step), converse=(), bypasses=bypasses, **others)


def count_document(row, kept):
    folder, counts = kept / f"{row['id']}-{row['commit'][:7]}", Counter()
    steps = json.loads((folder / "steps.json").read_text(encoding="utf-8"))
    proved = {(step["line"], step["column"]) for step in steps if step["display"] and step["verdict"] == "proved"}
    for document in Inputs([], None, None).documents([str(folder / row["path"])]):
        for link in (link for link in links_of(document) if isinstance(link, Link) and link.is_read):
            place = link.position.line, link.position.column
            if place in proved and (goal := planted(link.goal(), f"{row['id']}{place}")):
                evidence, step = attempt(load_decide(), goal, Budget(DEFAULT_SECONDS)), goal.step
                counts[verdict := evidence.code.verdict.value] += 1
                if verdict == "proved":
                    note(f"proved: {row['id']}:{place[0]}: {spell(step.left)} {step.relation} {spell(step.right)}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kept", type=Path, metavar="FOLDER")
    kept, rows, columns = parser.parse_args().kept, table(LISTS / "documents.tsv"), []
    with Pool() as pool:
        for part in PARTS:
            counts = sum(pool.starmap(count_document, [(r, kept) for r in rows if r["part"] == part], 1), Counter())
            proved = counts.pop("proved", 0)
            shares = {verdict: share(counts[verdict], counts.total()) for verdict in VERDICTS}
            columns.append({"still proved": proved, "other slips": counts.total(), **shares})
    print(f"| | {' | '.join(map(str.capitalize, PARTS))} |\n|{'---|' * (len(PARTS) + 1)}")
    for label in columns[0]:
        print(f"| {label.capitalize()} | {' | '.join(str(column[label]) for column in columns)} |")


if __name__ == "__main__":
    main()
