"""The errors that reach a user as one message, without a traceback."""


class PbsymError(Exception):
    """Base of every error that pbsym raises on purpose."""


class InputError(PbsymError, ValueError):
    """A file, argument or parameter cannot be used. The message names the cause."""


class TermError(PbsymError, TypeError):
    """An expression is ill-formed or ill-typed."""


class Refusal(PbsymError):
    """A rule or a proof step does not apply. Says nothing on whether the claim is true."""

    def __init__(self, step: str, condition: str, *about: object) -> None:
        super().__init__(step, condition, *about)
        self.step = step
        self.condition = condition
        self._about = about

    @property
    def detail(self) -> str:
        """Spelled out late, since a search discards most refusals."""
        return "; ".join(map(str, self._about))

    def __str__(self) -> str:
        return f"{self.step} refused ({self.condition})" + (f": {self.detail}" if self.detail else "")
