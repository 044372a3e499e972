r"""`Parameters`: which densities of a step belong to one law, as `p_\theta(x | z)` and `p(z)` do."""

from collections.abc import Sequence

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import PARAMETERS, Call, calls_in, differentiated
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import Node


class Parameters:
    """Authors leave a lone parameter out, but do not write one density both ways.

    `argument` is the parameter in which the step takes derivatives, and `varying` holds the laws that show it.
    """

    def __init__(self, sides: Sequence[Node]) -> None:
        calls = [call for call in calls_in(sides) if call.kind == "density"]
        random = Usage(sides).bound | {name for call in calls for name in call.of}
        self.argument = differentiated(sides)
        self.behind_bar: dict[str, set[str]] = {}  # for each letter that stands for several laws
        for letter in {call.letter for call in calls}:
            own = [call for call in calls if call.letter == letter]
            greek = {frozenset(n for n in call.given if conventions.letter(n) in PARAMETERS) - random for call in own}
            if len(greek) > 1 and all(greek):
                self.behind_bar[letter] = set[str]().union(*greek)
            elif _are_several(own):
                self.behind_bar[letter] = set()
        self.varying = {self.settled(call).law for call in calls if self.argument in (*call.given, *call.parameters)}

    def settled(self, call: Call) -> Call:
        """The call with its `law`, and with no parameter among its variables."""
        behind = {self.argument, *self.behind_bar.get(call.letter, ())} if call.kind == "density" else set()
        parameters = call.parameters | {name for name in call.given if name in behind}
        is_named = call.letter in self.behind_bar and parameters
        law = f"{call.letter}[{','.join(sorted(parameters))}]" if is_named else call.letter
        return call._replace(law=law, parameters=parameters, given=tuple(n for n in call.given if n not in behind))


def _are_several(calls: Sequence[Call]) -> bool:
    kinds, shapes = {call.parameters for call in calls}, {(call.of, call.given) for call in calls}
    is_labelled = any(conventions.is_word(name) or name.startswith(r"\text") for kind in kinds for name in kind)
    is_both_ways = len({(call.of, call.given, call.parameters) for call in calls}) > len(shapes)
    return len(kinds - {frozenset()}) > 1 or (len(kinds) > 1 and (is_labelled or is_both_ways))
