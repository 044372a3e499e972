"""Have Coq check the proofs of pbsym's axioms, of its signatures and of its encoding for Z3.

It fails on an admitted proof, on an axiom beyond the library's own, and on a statement or record that is out of date.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from statements import statements, statements_file

from pbsym.kernel import AXIOMS
from pbsym.proof.confirmed import RECORD
from pbsym.terms import digest

HERE = Path(__file__).resolve().parent
# The classical logic on which MathComp-Analysis itself rests.
LIBRARY_AXIOMS = {
    "boolp.propositional_extensionality",
    "boolp.functional_extensionality_dep",
    "boolp.constructive_indefinite_description",
}


class NotConfirmed(Exception):
    """The reason why the proofs are not accepted."""


def proved(folder: Path, wanted: Collection[str]) -> list[str]:
    """The wanted theorems that the folder proves, after Coq has compiled a fresh copy and listed what they assume."""
    homes = {}
    for source in sorted(folder.glob("*/*.v")):
        text = source.read_text(encoding="utf-8")
        if re.search(r"\bAdmitted\b", text):
            raise NotConfirmed(f"{source.name} has an admitted proof")
        for name in re.findall(r"^Theorem (\w+)", text, re.MULTILINE):
            homes[name] = f"Pbsym.{source.parent.name}.{source.stem}"
    names = [name for name in wanted if name in homes]
    with tempfile.TemporaryDirectory() as copy:
        for source in (*folder.rglob("*.v"), folder / "Makefile"):
            target = Path(copy, source.relative_to(folder))
            target.parent.mkdir(exist_ok=True)
            shutil.copy(source, target)
        _run(copy, "make", f"-j{os.cpu_count()}")
        Path(copy, "Audit.v").write_text(_audit({name: homes[name] for name in names}), encoding="utf-8")
        listing = _run(copy, "coqc", "-q", "-Q", ".", "Pbsym", "-w", "-all", "Audit.v")
    assumed = {line.split()[0] for line in listing.splitlines() if line[:1].strip()}
    if listing.strip() != "Closed under the global context" and (extra := assumed - {"Axioms:", *LIBRARY_AXIOMS}):
        raise NotConfirmed(f"the proofs assume {', '.join(sorted(extra))}")
    return names


def _audit(homes: dict[str, str]) -> str:
    """A file that holds each theorem to its generated statement, by full names, and prints all that they assume."""
    uses = "".join(
        f"  let _ : Pbsym.Statements.{name.capitalize()} := {home}.{name} in\n" for name, home in homes.items()
    )
    modules = " ".join(sorted(set(homes.values())))
    return f"Require Pbsym.Statements {modules}.\nDefinition audit :=\n{uses}  tt.\nPrint Assumptions audit.\n"


def _run(folder: str, *command: str) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        raise NotConfirmed(f"{command[0]} failed:\n{result.stderr[-4000:]}")
    return result.stdout


def require_current(path: Path, text: str, *, update: bool) -> None:
    """Refuse a generated file that does not hold this text, or with `update` write it."""
    if not (path.exists() and path.read_text(encoding="utf-8") == text):
        if not update:
            raise NotConfirmed(f"{path.name} is out of date; run this with --update")
        path.write_text(text, encoding="utf-8")


def confirm(*, update: bool) -> str:
    """Check everything, and return a summary."""
    if missing := [program for program in ("coqc", "coqdep", "make") if not shutil.which(program)]:
        raise NotConfirmed(f"{missing[0]} is not installed; see docs/trust.md")
    wanted = statements()
    require_current(HERE / "Statements.v", statements_file(wanted), update=update)
    names = proved(HERE, wanted)
    if unproved := [name for name in wanted if name not in names and not name.startswith("axiom_")]:
        raise NotConfirmed(f"no theorem proves {', '.join(unproved)}")
    confirmed = [name for name in AXIOMS if f"axiom_{name}" in names]
    record = "# The digest of each axiom that Coq has confirmed. Only proofs/coq/confirm.py writes this file.\n"
    record += "".join(f'{name} = "{digest(AXIOMS[name].statement)}"\n' for name in confirmed)
    require_current(RECORD, record, update=update)
    others = ", ".join(name for name in AXIOMS if name not in confirmed) or "none"
    return (
        f"Coq confirms {len(confirmed)} of {len(AXIOMS)} axioms, and all {len(names) - len(confirmed)} statements "
        f"about signatures and the encoding for Z3.\nNot confirmed: {others}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write Statements.v and the record of confirmed axioms")
    try:
        print(confirm(update=parser.parse_args().update))
    except NotConfirmed as reason:
        sys.exit(f"not confirmed: {reason}")
