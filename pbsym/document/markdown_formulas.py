"""Telling formulas from prices and prose where no TeX does it for us, and undoing Markdown's escapes inside them."""

import html
import re
from bisect import bisect_right

from pbsym.document.tokens import Token, tokenize

_TEXT_GROUP = r"\\(?:text\w*|mbox|tag|operatorname|mathrm|label|begin|end)\*?\s?\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}+\}"
_NOT_WORDS = re.compile(rf"{_TEXT_GROUP}|\\[A-Za-z]+|[_^]\{{[^{{}}]{{0,80}}\}}")
_WORD = re.compile(r"(?<![\w\\])[^\W\d_]{2,}(?![\w(\[{^])")
_FUNCTIONS = frozenset("log ln exp sin cos tan max min sup inf det tr var cov kl sqrt lim dx dy dt dz".split())
_SHORT_WORDS = frozenset("an as at be by if in is it of on or so to we".split())
_RELATION = re.compile(r"[=<>≤≥≈≠]|\\(?:[lg]eq?|[lg]eqslant|approx|neq?|[lg]t)(?![A-Za-z])")
_CONTINUES = re.compile(rf"\s*(?:[-+−*/&)]|\\cdot|\\times|\\right|{_RELATION.pattern})")
_UNFINISHED = re.compile(rf"(?:[-+−*/(]|\\\\|\\cdot|\\times|{_RELATION.pattern})\s*$")
_UNTIL_DOLLAR = re.compile(rf"(?:{_TEXT_GROUP}|\\.|[^$\\`]|`(?![^$`]*\$[^`]*`))++(?=\$)", re.DOTALL)

_QUOTE = re.compile(r"(?:[ \t]*+(?:(?:[-*+]|\d+[.)]) ++)?>)+")
_MARK = r"\\[_*<>\]]|(?<=\S)\\\["
_ENTITY = rf"&(?:lt|gt|amp|nbsp|le|ge|quot|\#\d{{1,5}}|\#x[0-9a-fA-F]{{1,4}});|<br\s?/?>|{_MARK}|(?<=\d)%(?!\s*pbsym)"
_SINGLE_ESCAPES = re.compile(rf"\\{{3,}}(?![A-Za-z])|\\\\%|\\\\|{_ENTITY}")
_DOUBLED_PUNCTUATION = re.compile(rf"\\{{3,}}(?![A-Za-z])|\\\\[{{}}|,;!%]|\\\\|{_ENTITY}")
_DOUBLED_ESCAPES = re.compile(rf"\\\\\\\\|\\\\[^\s\\]|\\\\|{_ENTITY}")


def words_in(text: str) -> list[str]:
    """The words of a language in the text, as against products of letters or names of functions."""
    return [
        word
        for word in _WORD.findall(_NOT_WORDS.sub(" ", text))
        if word.lower() not in _FUNCTIONS and (len(word) > 2 or word.lower() in _SHORT_WORDS)
    ]


def closing_dollar(text: str, opening: int, limit: int) -> int | None:
    """The end of the formula that starts at a single dollar. None if that dollar is money, or stands alone."""
    match = _UNTIL_DOLLAR.match(text, opening + 1, limit)
    if match is None or not match[0].strip():
        return None
    content, following = match[0], text[match.end() + 1 : match.end() + 2]
    if content[0].isdigit() and (following.isdigit() or (content[-1] in " \n(-/" and following.strip(".,;:) \n"))):
        return None if "\\" not in content or words_in(content) else match.end()
    if text[opening - 1 : opening].isdigit() and content[0] in " ,.)" and content[-1].isdigit():
        return None
    loose = content[0].isspace() or content[-1].isspace() or following.isdigit()
    if loose and len(words_in(content)) > (3 if re.search(r"[\\^_=]", content) else 0):
        return None
    return match.end()


def wordless_end(text: str, start: int) -> int:
    """The end of the lines from `start` that hold no words or markup, and go on from one another."""
    end, previous, depth = start, "", 0
    for match in re.compile(r"[^\n]+\n?|\n").finditer(text, start):
        line = match[0]
        joined = not previous or depth > 0 or _CONTINUES.match(line) or _UNFINISHED.search(previous[-40:])
        if not line.strip() or not joined or re.search(r"[$`]|\\[(\[]|\\begin|<[/!a-z]|^\s*[#|>]", line):
            break
        if any(
            len(word) > 3 or word.lower() in _SHORT_WORDS or word in ("and", "for", "the") for word in words_in(line)
        ):
            break
        end, previous, depth = match.start() + len(line.rstrip()), line, depth + line.count("{") - line.count("}")
        if end - start > 5000:
            break
    return end


def is_bare_formula(formula: str, *, needs_command: bool) -> bool:
    """Whether such lines are a formula without delimiters."""
    if not _RELATION.search(formula) or not re.search(r"\w", formula) or re.search(r"==|\+=|=>|<-|;$", formula):
        return False
    if re.search(r"\\[A-Za-z]", formula):
        return True
    is_mathematics = re.search(r"[\^≤≥≈≠−×·²√α-ω]", formula) or not re.search("[A-Za-z]", formula)
    return bool(is_mathematics) and not needs_command


def formula_tokens(text: str, start: int, end: int, *, doubled: bool = False) -> list[Token]:
    """The formula as MathJax receives it: after Markdown and HTML have taken their escapes."""
    content = text[start:end]
    line_start = text.rfind("\n", max(0, start - 5000), start) + 1
    before = text[line_start:start]
    if quote := _QUOTE.match(before or content):  # the body of a fence starts with the marks of its line
        marks = rf"(?:[ \t]*>){{1,{quote[0].count('>')}}}"
        content = re.sub(rf"(?<=\n){marks}" if before else rf"(?m)^{marks}", lambda match: " " * len(match[0]), content)
    if re.search(r"(?<!\\)\\\\[A-Za-z]{2}", content) and not re.search(r"(?<!\\)\\[A-Za-z]", content):
        escapes = _DOUBLED_ESCAPES
    else:
        escapes = _DOUBLED_PUNCTUATION if doubled or re.search(r"(?<!\\)\\\\\}", content) else _SINGLE_ESCAPES
    cuts, shifts, is_wrapped = [0], [start], content.lstrip().startswith(r"\[")

    def replace(match: re.Match[str]) -> str:
        plain = match[0] if is_wrapped and match[0] == r"\]" else _unescaped(match[0])
        shift = shifts[-1] + len(match[0]) - len(plain)
        cuts.append(start + match.end() - shift)
        shifts.append(shift)
        return plain

    content = escapes.sub(replace, content)
    return [piece for token in tokenize(content) for piece in _placed(token, cuts, shifts)]


def _unescaped(escape: str) -> str:
    if escape == "%":
        return "\\%"
    if escape[0] != "\\":
        return " " if escape[0] == "<" else html.unescape(escape).replace("\xa0", " ") or " "
    return "\\\\" if not escape.strip("\\") else escape[1:]


def _placed(token: Token, cuts: list[int], shifts: list[int]) -> list[Token]:
    """The token at its place in the source, split where an escape inside it changed the length."""
    pieces = []
    index = bisect_right(cuts, token.origin)
    while token.written and token.text[0] not in "\\%" and index < len(cuts):
        length = cuts[index] - token.origin
        if length >= len(token.text):
            break
        pieces.append(Token(token.text[:length], token.origin + shifts[index - 1]))
        token = token.after(length)
        index += 1
    return [*pieces, token._replace(origin=token.origin + shifts[index - 1])]
