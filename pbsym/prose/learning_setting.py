"""What a sentence says of the loss, the sample and the prior, which often have no symbol."""

import re
from collections.abc import Iterator

from pbsym.prose.entries import LEARNED_PRIOR, OTHER_LOSS, SAMPLE_SIZE, UNIT_LOSS, ZERO_ONE_LOSS
from pbsym.prose.sentences import Sentence

_UNIT = r"\s*(?:\\left)?\[\s*0\s*,\s*1\s*(?:\\right)?\][\s.,]*\$"
_LOSS = re.compile(r"\bloss(?:es)?\b(?: functions?)?")
_UNIT_BEFORE = re.compile(rf"\${_UNIT} ?-valued $")
_UNIT_AFTER = re.compile(
    rf"(?: \$[^$]*\$)?(?: (?:lies?|is|are|be|bounded|tak(?:es?|ing)|with|its|values))* in \${_UNIT}"
    rf"| \$[^$]*\\(?:in|to|rightarrow){_UNIT}"
)
_ZERO_ONE = re.compile(r"(?:^|\b(?:use|using|under|with|for|consider|be|is) )(?:the )?(?:0-1|zero-one) $")
_PLAIN = re.compile(r"(?:^|\b(?:the|a|its|expected|empirical|true|average|training|population) )$")
_HAS_A_RANGE = re.compile(r"(?: \$[^$]*\$)?(?: \w+){0,2} (?:(?:un)?bounded|in \$|at most|between)")
_SIZE = re.compile(
    r"\$([^$]+)\$ (?:(?:i\.i\.d\.?|iid|independent|training|labell?ed|data) )*(?:examples|points|samples|observations)"
    r"|sample (?:\$[^$]+\$ )?of size \$([^$]+)\$|sample size \$([^$]+)\$"
)
_DATA = re.compile(r"\b(?:data|sample|train|learn|fit)")
_DENIAL = re.compile(r"\b(?:not|no|before|without|independent(?:ly)?|free)\b")


def mentions(sentence: Sentence) -> Iterator[str]:
    """The words of a mention for each."""
    if not re.search("loss|prior|[sx]ample|point|observation", sentence.text):
        return
    text = sentence.with_formulas
    for loss in _LOSS.finditer(text):
        before, after = text[: loss.start()], text[loss.end() :]
        is_plain = _PLAIN.search(before) or before.endswith("bounded ")
        if _ZERO_ONE.search(before):
            yield OTHER_LOSS if _DENIAL.search(before) else ZERO_ONE_LOSS
        elif _UNIT_BEFORE.search(before) or (_UNIT_AFTER.match(after) and not _DENIAL.search(before)):
            yield UNIT_LOSS
        elif not is_plain or _HAS_A_RANGE.match(after):
            yield OTHER_LOSS
    for written in _SIZE.findall(text):
        yield SAMPLE_SIZE + "".join("".join(written).split())
    for clause in re.split(r"[,;]| and ", sentence.text):
        if re.search(r"\bprior\b", clause) and _DATA.search(clause) and not _DENIAL.search(clause):
            yield LEARNED_PRIOR
