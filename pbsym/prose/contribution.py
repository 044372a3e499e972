"""`Contribution`: the chains and entries that one passage gives."""

from dataclasses import dataclass, field

from pbsym.prose.clauses import (
    Relation,
)
from pbsym.prose.context import Located
from pbsym.prose.roles import Chain


@dataclass
class Contribution:
    """What a passage contributes. `passing` entries end with it, and `unsure` ones were not parsed whole."""

    chains: list[tuple[Relation, Chain]] = field(default_factory=list)
    lasting: list[Located] = field(default_factory=list)
    passing: list[Located] = field(default_factory=list)
    unsure: list[Located] = field(default_factory=list)

    @property
    def entries(self) -> list[Located]:
        return [*self.lasting, *self.passing]
