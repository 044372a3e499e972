"""TeX's view of a text: tokens that remember their place, and a stream into which macros push their bodies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pbsym.document.vocabulary import VERBATIM_ENVIRONMENTS
from pbsym.errors import InputError

MAX_TOKENS_PUSHED = 3_000_000
MAX_REREADINGS = 10  # how many times over the text may be searched for brackets that never close
_LONG_STRETCH = 1000  # tokens
PARAGRAPH = "\\par"
CODE = "[code]"

_TOKEN = re.compile(
    rf"""
    (?P<verbatim>\\begin\s*\{{(?P<name>(?:{"|".join(VERBATIM_ENVIRONMENTS)})\*?)\}}(?s:.*?)(?:\\end\s*\{{(?P=name)\}}|\Z))
  | (?P<code>\\(?:verb\*?|lstinline(?:\[[^\]\n]{{0,200}}\])?|mintinline\{{\w+\}}|url|path)
        (?:\{{[^}}\n]{{0,500}}\}}|(?P<fence>[^\w\s{{}}\\])[^\n]{{0,500}}?(?P=fence)))
  | (?P<link>\\href\{{[^}}\n]{{0,500}}\}})
  | (?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)
  | (?P<paragraph>\n(?:[ \t]*\n)+)
  | \\[A-Za-z@]+ | \\[^\n] | [^\\{{}}$%&\#^_~\[\]\n]+ | (?s:.)
    """,
    re.VERBOSE,
)
DIRECTIVE = re.compile(r"[%\s]*pbsym\s*:", re.IGNORECASE)
_CONTROL_WORD = re.compile(r"\\[A-Za-z@]+")


class Token(NamedTuple):
    """A command, a special character, a directive comment, or a run of ordinary characters."""

    text: str
    origin: int
    written: bool = True  # False in the body of a macro, all of which points at the use
    expandable: bool = True  # False where `\let` saved the built-in meaning of a command
    uncertain: str = ""  # why TeX may never get to it

    def origins(self) -> Sequence[int]:
        return range(self.origin, self.origin + len(self.text)) if self.written else [self.origin] * len(self.text)

    def after(self, count: int) -> "Token":
        return self._replace(text=self.text[count:], origin=self.origin + count if self.written else self.origin)


def tokenize(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens of a text whose origin is `start`. Verbatim text vanishes, and comments unless they are directives."""
    for match in _TOKEN.finditer(text):
        origin = start + match.start()
        if match.lastgroup is None:
            yield Token(match[0], origin)
        elif match.lastgroup == "code":
            yield Token(CODE, origin, written=False)
        elif match.lastgroup in ("paragraph", "verbatim"):
            yield Token(PARAGRAPH, origin, written=False)
        elif match.lastgroup == "comment" and DIRECTIVE.match(match[0]):
            yield Token(match[0].rstrip(), origin)


def unwritten(text: str) -> list[Token]:
    return [token._replace(written=False) for token in tokenize(text)]


def group(tokens: Sequence[Token], origin: int = 0) -> list[Token]:
    return [Token("{", origin, written=False), *tokens, Token("}", origin, written=False)]


def marked(tokens: Sequence[Token], uncertain: str) -> Sequence[Token]:
    """The tokens with a reason why they are uncertain, if there is one. `\\relax` carries it where there are none."""
    if not uncertain:
        return tokens
    carriers = tokens or [Token("\\relax", 0, written=False)]
    return [token if token.uncertain else token._replace(uncertain=uncertain) for token in carriers]


def spell(tokens: Iterable[Token]) -> tuple[str, list[int]]:
    """The text of some tokens and the origin of each character. A blank keeps `\\alpha` apart from `x`."""
    parts: list[str] = []
    origins: list[int] = []
    for token in tokens:
        if parts and token.text[0].isalpha() and _CONTROL_WORD.fullmatch(parts[-1]):
            parts.append(" ")
            origins.append(token.origin)
        parts.append(token.text)
        origins.extend(token.origins())
    return "".join(parts), origins


def text_of(tokens: Iterable[Token] | None) -> str:
    return "".join(token.text for token in tokens or ()).strip()


class Stream:
    """Tokens to be read, with TeX's ways of taking arguments."""

    def __init__(self, tokens: Iterable[Token], name: str) -> None:
        self._fresh = iter(tokens)
        self._pushed: list[Token] = []
        self._ahead: list[Token] = []  # a long stretch of the text that was looked through and put back
        self.name = name
        self._total = 0
        self._patience = 1000  # tokens that may yet be searched in vain
        self.effort = 0  # tokens pushed since the last one came from the text: it grows while a macro runs away

    def next(self) -> Token | None:
        if self._pushed:
            return self._pushed.pop()
        token = self._ahead.pop() if self._ahead else next(self._fresh, None)
        if token is not None:  # looking past the end is no progress
            self.effort = 0
            self._patience += MAX_REREADINGS
        return token

    def push(self, tokens: Sequence[Token]) -> None:
        self._pushed.extend(reversed(tokens))
        self.effort += len(tokens)
        self._count(len(tokens))

    def reread(self, tokens: Sequence[Token]) -> None:
        """Like `push`, for what may be pages of the text: the macros in them are not one that runs away."""
        if len(tokens) < _LONG_STRETCH:
            self.push(tokens)
        else:
            self._ahead += [*self._pushed, *reversed(tokens)]
            self._pushed = []
            self._count(len(tokens))

    def _count(self, pushed: int) -> None:
        self._total += pushed
        if self._total > MAX_TOKENS_PUSHED:
            raise InputError(f"{self.name}: its macros pass the limit of {MAX_TOKENS_PUSHED:,} tokens")

    def peek(self) -> str:
        token = self.next()
        if token is None:
            return ""
        self._pushed.append(token)
        return token.text

    def single(self) -> Token | None:
        """The next command or character that is not a blank."""
        while (token := self.next()) is not None:
            token = token.after(len(token.text) - len(token.text.lstrip())) if token.text[0].isspace() else token
            if not token.text:
                continue
            if token.text[0] in "\\%" or len(token.text) == 1:
                return token
            self._pushed.append(token.after(1))
            return token._replace(text=token.text[0])
        return None

    def take(self, wanted: str) -> bool:
        """Skip blanks and `wanted` if that comes next; otherwise skip nothing."""
        blanks: list[Token] = []
        while self.peek().isspace() and len(blanks) < 8 and (blank := self.next()):
            blanks.append(blank)
        upcoming = self.peek().lstrip()
        if upcoming == wanted or (len(wanted) == 1 and upcoming.startswith(wanted)):
            self.single()
            return True
        self._pushed.extend(reversed(blanks))
        return False

    def argument(self) -> list[Token]:
        """A group without its braces, or one token."""
        token = self.single()
        if token is None:
            return []
        if token.text in ("}", "$", PARAGRAPH):
            self._pushed.append(token)
            return []
        return (self.until("}") or []) if token.text == "{" else [token]

    def optional(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        return self.until(closing) if self.take(opening) else None

    def environment_body(self, name: str, *, nested: bool = True) -> list[Token] | None:
        r"""The tokens before `\end{name}`, which stays. If that never comes: None, and nothing is consumed."""
        taken: list[Token] = []
        depth = 1
        while (token := self.next()) is not None:
            taken.append(token)
            if token.text == "}" and len(taken) > 3 and text_of(taken[-3:-1]) == "{" + name:
                start = -5 if len(taken) > 4 and taken[-4].text.isspace() else -4
                depth += {"\\begin": 1 if nested else 0, "\\end": -1}.get(taken[start].text, 0)
                if depth == 0:
                    self.push(taken[start:])
                    return taken[:start]
        self.reread(taken)
        return None

    def until(self, closing: str) -> list[Token] | None:
        """The tokens before `closing` outside braces. If that never comes: None, and nothing is consumed."""
        taken: list[Token] = []
        depth = 0
        while (token := self.next()) is not None:
            if depth == 0 and token.text == closing:
                return taken
            if depth == 0 and token.text[0] not in "\\%" and closing in token.text:
                before, _, after = token.text.partition(closing)
                if after:
                    self._pushed.append(token.after(len(before) + len(closing)))
                return [*taken, token._replace(text=before)] if before else taken
            taken.append(token)
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0 or (token.text == PARAGRAPH and closing != "}" and depth == 0):
                break
        self._patience -= len(taken)
        if self._patience < 0:
            raise InputError(f"{self.name}: too many of its braces and brackets are never closed")
        self.push(taken)
        return None
