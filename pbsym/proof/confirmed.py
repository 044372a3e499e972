"""`is_confirmed`: whether Coq has proved an axiom, by the record that proofs/coq/confirm.py writes."""

import tomllib
from functools import cache
from pathlib import Path

from pbsym.kernel import Axiom
from pbsym.terms import digest

RECORD = Path(__file__).with_name("confirmed.toml")


def is_confirmed(axiom: Axiom) -> bool:
    """Whether the record holds this very statement. An axiom that has changed since is not confirmed."""
    return _digests().get(axiom.name) == digest(axiom.statement)


@cache
def _digests() -> dict[str, str]:
    return tomllib.loads(RECORD.read_text(encoding="utf-8"))
