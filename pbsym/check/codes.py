"""The stable code of each reason for a verdict, with its verdict and message. docs/verdicts.md has examples."""

from enum import Enum, StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    ROUNDED = "rounded"
    TESTED = "tested"
    WRONG = "wrong"
    DOUBTFUL = "doubtful"
    GIVEN = "given"
    UNCHECKED = "unchecked"


_PROVED, _ROUNDED, _TESTED, _WRONG, _DOUBTFUL, _GIVEN, _UNCHECKED = Verdict
_BUT = "there is a counterexample, but "


class Code(Enum):
    """In a message, `{line}` is the line of what the reason cites."""

    PROOF = _PROVED, "by {detail}"
    INSTANCE = _PROVED, "an instance of the theorem on line {line}"

    PRINTED_DIGITS = _ROUNDED, "holds to the digits printed{detail}"
    ROUNDED_INSTANCE = _ROUNDED, "an instance of the theorem on line {line}, to the digits printed"

    NO_COUNTEREXAMPLE = _TESTED, "no proof, and {detail}"

    COUNTEREXAMPLE = _WRONG, "there is a counterexample"
    DOES_NOT_FOLLOW = _WRONG, "it is concluded from line {line}, and there is a counterexample to {detail}"
    SEPARATE_EVENTS = (
        _WRONG,
        "it needs the event of line {line} and another, and both hold only with probability {detail}",
    )
    FALSE_ARITHMETIC = _WRONG, "{detail}"

    MISSING_CONDITION = _DOUBTFUL, _BUT + "it holds if {detail}"
    UNPARSED_CONDITION = _DOUBTFUL, _BUT + "it holds if {detail} on line {line} may say"
    CONDITION_ELSEWHERE = _DOUBTFUL, _BUT + "it holds if {detail}, which line {line} does not put in force here"
    OTHER_READING = _DOUBTFUL, _BUT + "it holds if {detail}"  # noqa: PIE796
    CHANGED_IN_WORDS = _DOUBTFUL, "it fails if {detail} is still meant, but line {line} may have changed that"
    NEAR_IDENTITY = _DOUBTFUL, _BUT + "it holds if read with one small change"
    UNDEFINED_SIDE = _DOUBTFUL, "a side is undefined{detail}"
    ONE_DIRECTION = _DOUBTFUL, "it holds in one direction only: {detail} does not follow from it"
    FALSE_INSTANCE = _DOUBTFUL, "it is no instance of the theorem on line {line}: {detail}"

    HYPOTHESIS = _GIVEN, "a hypothesis"
    DEFINITION = _GIVEN, "a definition"
    CONDITION = _GIVEN, "a condition to be met, solved or tested"
    QUESTION = _GIVEN, "asked, not asserted"
    DENIAL = _GIVEN, "denied, not asserted"
    SILENCED = _GIVEN, "struck out, or silenced by `pbsym: ignore`"
    IGNORED = _GIVEN, "ignored in pbsym.toml"

    NOT_READ = _UNCHECKED, "not read: {detail}"
    NOT_EVALUATED = _UNCHECKED, "not decided: {detail}"
    UNKNOWN_NOTATION = _UNCHECKED, "not decided: as read, {detail}"
    UNKNOWN_QUANTITY = _UNCHECKED, "it asserts something of {detail} that the text gives no means to check"
    UNREAD_HYPOTHESIS = _UNCHECKED, "it may rest on {detail} on line {line}, which was not understood"
    UNMET_HYPOTHESIS = _UNCHECKED, "it may rest on line {line}, and no point was found that meets that"
    UNSTATED_GROUNDS = _UNCHECKED, "it does not follow from what was read, and {detail}"
    DISTANT_DEFINITION = _UNCHECKED, "it fails with the definition on line {line}, which may no longer be meant"
    WEAKER_CLAIM = _UNCHECKED, "it is not claimed as it stands: {detail}"
    NEEDS_EVENT = _UNCHECKED, "it follows only on the event of line {line}, which has {detail}"
    DEFAULT_IN_QUESTION = _UNCHECKED, "it holds if {detail}, but line {line} puts that in question"
    CONTRADICTION = _UNCHECKED, "its assumptions contradict each other"
    UNCERTAIN_BRANCH = _UNCHECKED, "{detail}"
    LIMIT = _UNCHECKED, "{detail}"  # noqa: PIE796
    INTERNAL_ERROR = _UNCHECKED, "internal error: {detail}"

    def __new__(cls, verdict: Verdict, message: str) -> "Code":
        code = object.__new__(cls)
        code._value_ = len(cls.__members__)  # two codes may share a message
        return code

    def __init__(self, verdict: Verdict, message: str) -> None:
        self.verdict, self.message = verdict, message

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")
