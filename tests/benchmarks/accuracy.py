"""How well `pbsym check` does on the lists in `lists/`, for their development and held-out parts.

documents  Public notes: what share of the displayed claims is decided, and what is falsely called wrong?
errata     Mistakes that their authors later fixed: is the place flagged before the fix, and left alone after it?
cases      Such mistakes rewritten as short texts, which need no clones.

Each run starts with an empty cache. Tables go to standard output, and each miss to standard error.
docs/figures.md defines the figures.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

LISTS = Path(__file__).with_name("lists")
PARTS = ("development", "held-out")
MAY_HOLD_MACROS = re.compile(
    r"\.(tex|sty|cls|ya?ml)$|conf\.py$|^_includes/"
    r"|(macro|math|katex|head|config|command|preamble)[^/]*\.(html|m?js|ts|qmd|md)$",
    re.I,
)


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def rows_of(kind, lists):
    if kind != "cases":
        return table(lists / f"{kind}.tsv")
    cases = [json.loads(line) for line in (lists / "errata.jsonl").read_text(encoding="utf-8").splitlines()]
    return [
        {"id": before["id"].removesuffix("-wrong"), "part": before["part"], "before": before, "after": after}
        for before, after in zip(cases[::2], cases[1::2], strict=True)
    ]


def span(lines):
    ends = [int(end) for end in lines.split("-")]
    return range(ends[0], ends[-1] + 1)


def note(message):
    print(message, file=sys.stderr, flush=True)


def share(count, total):
    return f"{count} ({count / total:.0%})" if total else "0"


def git(clone, *words):
    return subprocess.run(["git", "--git-dir", clone, *words], capture_output=True)


def clone_of(row, clones):
    """The git directory of a row's repository, in a folder of clones or by a pattern."""
    owner, name = row["repo"].split("/")
    path = Path(clones.format(owner=owner, name=name)) if "{" in clones else Path(clones, owner, name)
    return path / ".git" if (path / ".git").exists() else path


def missing_commits(row, clones, download):
    """The commits of a row that are not at hand, even after a download if that is allowed."""
    clone = clone_of(row, clones)
    for commit in (row[key] for key in ("commit", "before", "after") if key in row):
        if download and git(clone, "cat-file", "-e", commit).returncode:
            note(f"downloading {row['repo']} at {commit[:7]}")
            if not clone.exists():
                subprocess.run(["git", "init", "--quiet", "--bare", clone], check=True)
            shallow = ["--depth=1"] if not git(clone, "for-each-ref", "refs/heads").stdout else []
            url, reference = f"https://github.com/{row['repo']}", f"{commit}:refs/pbsym/{commit}"
            if error := git(clone, "fetch", "--quiet", *shallow, url, reference).stderr:
                note(error.decode(errors="replace").strip())
        if git(clone, "cat-file", "-e", f"{commit}:{row['path']}").returncode:
            yield f"{row['repo']} at {commit[:7]}, in {clone}"


def export(row, commit, options):
    """A folder with the document and the files that it may draw on, laid out as in a clone."""
    folder, clone = options.folder / f"{row['id']}-{commit[:7]}", clone_of(row, options.clones)
    (folder / ".git").mkdir(parents=True, exist_ok=True)  # this makes it the root of a project
    for entry in os.fsdecode(git(clone, "ls-tree", "-rz", commit).stdout).split("\0")[:-1]:
        (mode, _, blob), name = entry.split("\t")[0].split(), entry.split("\t", 1)[1]
        is_link, path = mode == "120000", folder / name
        if not (is_link or name == row["path"] or MAY_HOLD_MACROS.search(name)) or os.path.lexists(path):
            continue
        if (content := git(clone, "cat-file", "blob", blob)).returncode == 0:
            path.parent.mkdir(parents=True, exist_ok=True)
            if is_link:
                path.symlink_to(os.fsdecode(content.stdout))
            else:
                path.write_bytes(content.stdout)
    return folder


def steps_of(folder, path, options, *words):
    command = [sys.executable, "-P", "-m", "pbsym", "check", path, "--format", "json", *words]
    environment = {**os.environ, "XDG_CACHE_HOME": options.cache}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) if done.stdout.strip() else "no step" not in done.stderr:
        options.unfinished.append(f"{folder.name}: exit {done.returncode}: {done.stderr.strip()[-200:]}")
    return json.loads(done.stdout)["steps"] if done.stdout.strip() else []


def count_document(row, options):
    mistakes = [one["lines"] for one in table(options.lists / "mistakes.tsv") if one["id"] == row["id"]]
    folder, start = export(row, row["commit"], options), os.times().children_user
    steps = steps_of(folder, row["path"], options, *(["-j", options.workers] if options.workers else []))
    (folder / "steps.json").write_text(json.dumps(steps, indent=1), encoding="utf-8")
    counts, found = Counter(step["verdict"] for step in steps if step["display"]), set()
    for step in (step for step in steps if step["verdict"] == "wrong"):
        hits = {lines for lines in mistakes if step["line"] in span(lines)}
        found |= hits
        if not hits:
            counts["alarms"] += 1
            note(f"false alarm: {row['id']}:{step['line']}: {step['reading']}")
    counts.update(rows=1, steps=len(steps), displayed=sum(step["display"] for step in steps))
    counts.update(listed=len(mistakes), found=len(found), seconds=os.times().children_user - start)
    return counts


def document_figures(counts):
    claims, proved = counts["displayed"] - counts["given"], counts["proved"] + counts["rounded"]
    return {
        "Documents": counts["rows"],
        "Steps": counts["steps"],
        "Displayed steps": counts["displayed"],
        "Displayed claims": claims,
        "Proved": share(proved, claims),
        "Decided": share(proved + counts["tested"] + counts["wrong"], claims),
        "Doubtful": share(counts["doubtful"], claims),
        "Listed mistakes called wrong": f"{counts['found']} of {counts['listed']}",
        "False alarms": counts["alarms"],
        "Processor seconds": round(counts["seconds"]),
    }


def count_fix(row, faulty, mended):
    """From the verdicts at the place of a mistake, before and after its fix."""
    found = {
        "caught": "wrong" in faulty,
        "flagged": bool(faulty & {"wrong", "doubtful"}),
        "false proof": bool(faulty) and faulty <= {"proved", "rounded"},
        "false alarm": "wrong" in mended,
        "doubted": "doubtful" in mended,
    }
    if not found["caught"]:
        note(f"missed: {row['id']}: {', '.join(sorted(faulty)) or 'no step'}")
    for fault in ("false proof", "false alarm", "doubted"):
        if found[fault]:
            note(f"{fault}: {row['id']}")
    return Counter(["rows", *(key for key, holds in found.items() if holds)])


def count_erratum(row, options):
    def verdicts(side):
        folder, cell = export(row, row[side], options), f"cell{row['cell']}:" if row["cell"] else ""
        return {
            step["verdict"]
            for line in span(row[f"{side}_lines"])
            for step in steps_of(folder, row["path"], options, "--explain", f"{cell}{line}", "-j", "1")
        }

    return count_fix(row, verdicts("before"), verdicts("after"))


def count_case(row, options):
    def verdicts(case, lines):
        folder, name = options.folder / case["id"], f"notes.{case['format']}"
        (folder / ".git").mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(case["text"], encoding="utf-8")
        return {step["verdict"] for step in steps_of(folder, name, options, "-j", "1") if step["line"] in case[lines]}

    return count_fix(row, verdicts(row["before"], "wrong_lines"), verdicts(row["after"], "mended_lines"))


def errata_figures(counts):
    labels = {
        "caught": "Wrong",
        "flagged": "Wrong or doubtful",
        "false proof": "Proved",
        "false alarm": "Wrong after the fix",
        "doubted": "Doubtful after the fix",
    }
    return {"Mistakes": counts["rows"], **{label: share(counts[key], counts["rows"]) for key, label in labels.items()}}


KINDS = {
    "documents": (count_document, document_figures),
    "errata": (count_erratum, errata_figures),
    "cases": (count_case, errata_figures),
}


def score(kind, rows, options):
    count, figures = KINDS[kind]
    totals = {part: Counter() for part in PARTS if any(row["part"] == part for row in rows)}
    for row in rows:
        totals[row["part"]].update(count(row, options))
    columns = [figures(counts) for counts in totals.values()]
    print(f"| {kind.capitalize()} | {' | '.join(map(str.capitalize, totals))} |\n|{'---|' * (len(totals) + 1)}")
    for label in columns[0]:
        print(f"| {label} | {' | '.join(str(column[label]) for column in columns)} |")
    print(flush=True)


def main(words):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)} (default: all)")
    add("--clones", metavar="FOLDER", help="holds OWNER/NAME for each repository; or a pattern, 'x/{owner}-{name}'")
    add("--download", action="store_true", help="fetch what is missing there from GitHub, with git")
    add("--part", choices=PARTS, help="this part alone")
    add("--only", nargs="+", metavar="ID", help="these rows alone")
    add("--lists", type=Path, default=LISTS, metavar="FOLDER", help="other lists of the same form")
    add("--keep", type=Path, metavar="FOLDER", help="leave the files there, with each document's steps.json")
    add("-j", "--workers", metavar="N", help="processes for one document (default: one for each core)")
    options = parser.parse_args(words)
    if unknown := set(options.kinds) - set(KINDS):
        parser.error(f"no such kind: {', '.join(sorted(unknown))}")

    def is_chosen(row):
        return options.part in (None, row["part"]) and (not options.only or row["id"] in options.only)

    chosen = {kind: [*filter(is_chosen, rows_of(kind, options.lists))] for kind in options.kinds or KINDS}
    if unknown := set(options.only or ()) - {row["id"] for rows in chosen.values() for row in rows}:
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    public = [row for rows in chosen.values() for row in rows if "repo" in row]
    if public and not options.clones:
        parser.error("documents and errata need --clones")
    if missing := [one for row in public for one in missing_commits(row, options.clones, options.download)]:
        parser.exit(2, "".join(f"missing: {one}\n" for one in missing) + "--download fetches what is missing\n")

    with tempfile.TemporaryDirectory() as files, tempfile.TemporaryDirectory() as options.cache:
        options.folder, options.unfinished = options.keep or Path(files), []
        for kind, rows in chosen.items():
            if rows:
                score(kind, rows, options)
    for failure in options.unfinished:
        note(f"not checked in full, so the figures lack steps: {failure}")
    return 1 if options.unfinished else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
