"""The grammar of a sentence: from its tokens to passages of typed clauses.

    sentence = passage ((";" | but | otherwise | remark) passage)*
    passage  = clause (joint clause)*
    clause   = filler* [opener] (chance | statement | relation | any other word)*

An opener gives a clause its force. A clause without one takes the force of the last, if it goes on with a list, and
else that of the main clause. A word counts only where a rule of the grammar puts it.
"""

from collections.abc import Sequence

from pbsym.prose import regularity, syntax
from pbsym.prose.clauses import (
    HYPOTHETICAL,
    NAMING,
    QUANTIFYING,
    SUPPOSING,
    UNASSERTED,
    Chance,
    Clause,
    Declaration,
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.lexicon import Match
from pbsym.prose.lookahead import Lookahead, is_rearranged, is_said_of_a_region, letters, states_a_relation
from pbsym.prose.noun_phrases import Statement
from pbsym.prose.paraphrases import paraphrased
from pbsym.prose.paraphrases.descriptions import PARTLY
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.sentences import Mention, Token

_BINDING = QUANTIFYING | {Force.IF, Force.EXISTS}  # after a hypothesis, these restrict it
_SUBORDINATE = _BINDING | {Force.IFF, Force.WITH, Force.WHERE, Force.SUCH_THAT, Force.SINCE}
_ASSERTING = frozenset({Force.STATE, Force.CONCLUDE})
_CHANCES = ("chance", "some chance", "surely")
_JOINTS = (",", "and", "or", ":", ";", "—", "–", "&")
_STOPS = (".", "?", "!")
_GROUNDS = ("by", "as", "from", "follows", "i.e")  # they comment on a claim, and start no main clause
_BEFORE_A_VALUE = ("of", "on", "over", "after", "from")
_FRAMES = ("for", "in", "on", "at", "with", "without", "under", "near", "inside", "within", "outside", "along", "given")


def parse(tokens: Sequence[Token], force: Force = Force.STATE) -> list[Passage]:
    """`force` is that of clauses with no opener, as in a list after "Assume the following:"."""
    return _Parser(paraphrased(tokens), force).passages()


class _Parser(Lookahead):
    def __init__(self, tokens: Sequence[Token], force: Force) -> None:
        super().__init__(tokens, self._ends_clause)
        self.found, self.passage_start, self.at = [Passage()], 0, 0
        self.default = self.force = self.governor = force
        self.pending: Force | None = (
            force if force is not Force.STATE else None
        )  # a force that still awaits its formula
        self.items: list[Clause] = []  # of the open clause
        self.stray: list[Token] = []
        self.is_fronted = False  # the open clause is subordinate, and its main clause is still to come
        self.hosts: list[Clause] = []  # the hypotheses that the open clause restricts
        self.binders: list[Clause] = []  # the clauses that restrict the pending hypothesis
        self.chance: Chance | None = None
        self.surely = self.has_main = self.has_claim = self.is_trailed = self.is_framed = self.is_aside = False
        self.is_prohibition, self.qualifiers = False, set[str]()  # those that no phrase gives
        self._boundaries: dict[int, bool] = {}

    @property
    def passage(self) -> Passage:
        return self.found[-1]

    def passages(self) -> list[Passage]:
        joint = ""
        while self.at < len(self.tokens):
            if self._text(self.at) in _JOINTS and not self._is_opener(self.at, "and"):
                joint = self._joint()
            elif self._text(self.at) in _STOPS:
                self.at += 1
            elif chance := self.lexicon.match("qualifier", self.tokens, self.at, *_CHANCES):
                self._chance(chance, joint)
            elif opener := self._opener(self.at, is_initial=bool(joint) or not (self.items or self.stray)):
                self._open(opener, joint)
                joint = ""
            else:
                if joint:
                    self._go_on(joint)
                joint = ""
                self._item()
        self.passage.open_force = self.pending or (Force.STATE if self.has_claim else self.force)
        self._end_passage()
        if self._text(0) == "to" and (comma := next((one for one in self.tokens if one.text == ","), None)):
            purposes = (one for one in self.found[0].of(Relation) if one.embedded and one.at < comma.at)
            self._reforce([*purposes], Force.REQUIRE)  # "to see why $x > 1$ is needed,"
        if [token.text for token in self.tokens if token.text not in _STOPS][-4:] == ["but", "we", "do", "not"]:
            for clause in self.found[0].clauses:
                clause.whole = False
        if self.tokens and self.tokens[-1].text == "?":
            self._reforce(self.found[-2].of(Relation), Force.ASK)
            self.found[-2].open_force = Force.ASK
        return [passage for passage in self.found[:-1] if passage.clauses or passage.qualifiers or passage.opener]

    def _joint(self) -> str:
        start = self.at
        while self._text(self.at) in _JOINTS and not self._is_opener(self.at, "and"):
            self.at += 1
        words = {token.text for token in self.tokens[start : self.at]}
        if ";" in words:
            self._end_passage()
            self.chance = None
        return next((joint for joint in ("or", "and", ":") if joint in words), ",")

    def _is_opener(self, at: int, first: str) -> bool:
        """Whether the "and" here is that of "and equality", or of "for all $x$ and all $y$"."""
        match = self.lexicon.match("opener", self.tokens, at) if self._text(at) == first else None
        return match is not None and (match.row.means == "remark" or self.force in QUANTIFYING)

    def _opener(self, at: int, is_initial: bool) -> Match | None:
        filler = self.lexicon.match("word", self.tokens, at, "filler")
        for match in self.lexicon.matches("opener", self.tokens, at):
            position = match.row.position
            if filler and filler.end > match.end and self._text(at) != "that":
                return None
            if position == "anywhere" and self._text(at) != "and" or self._is_opener(at, "and"):
                return match
            follows_a_range = match.row.means == "define" and self._text(at - 1) == "$" and self.force in QUANTIFYING
            if position == "initial" and (is_initial or follows_a_range) and self._text(match.end) != "of":
                return match
            if position == "attached" and self._is_attached(match):
                return match
        return None

    def _ends_clause(self, at: int) -> bool:
        if at not in self._boundaries:
            self._boundaries[at] = False
            mention = self.phrases.mention(at)
            self._boundaries[at] = bool(
                self._text(at) in (";", ":", "—", "–", *_STOPS)
                or self._starts_the_main_clause(at)
                or (mention and mention.block.display)
                or self.lexicon.match("qualifier", self.tokens, at, *_CHANCES)
                or self._opener(at, is_initial=self._text(at - 1) in (",", "and"))
            )
        return self._boundaries[at]

    def _open(self, opener: Match, joint: str) -> None:
        means, words = opener.row.means, [token.text for token in self.tokens[opener.start : opener.end]]
        is_empty, last, items = not (self.items or self.stray), self.force, self.items
        is_weighed = any(self.lexicon.has(token.text, "modal") or token.text == "would" for token in self.stray[-3:])
        is_weighed = is_weighed and not regularity.is_a_waiver([token.text for token in self.stray])
        is_predicate = not joint or (joint == "and" and len(words) == 1)  # "suppose $X$ is bounded, and satisfies"
        satisfies = words[-1].startswith("satisf") and means == "have" and is_predicate and last in SUPPOSING
        if satisfies or (
            last is Force.DENY and (is_empty or words == ["as"]) and means not in ("but", "for", "for all")
        ):
            self.stray, self.at = [], opener.end
            self._close()
            self.pending = last
            return
        self._close()
        if means in ("but", "otherwise", "remark"):
            self._end_passage()
            self.passage.opener, self.at = means, opener.end
            self.chance = None
            return
        force = Force(means)
        if words == ["satisfy"] and self._text(opener.start - 1) == "to" and self._wishes(opener.start):
            force = Force.REQUIRE
        self.is_prohibition = force is Force.DENY and opener.row.position == "initial"
        before = self._text(opener.start - 1)  # "according to whether" and "whether or not" ask nothing
        self.is_aside = words[0] == "whether" and (
            before in ("to", "on", "of") or (before in ("", ",") and len(words) > 1)
        )
        describes = words == ["with"] and last in (Force.LET, Force.ASSUME, Force.CHOOSE, Force.EXISTS) and bool(items)
        describes = describes or (words == ["with"] and self._considers_things())
        if describes or (words == ["so", "that"] and last is Force.CHOOSE and not joint):
            force = Force.SUCH_THAT
        if force is Force.FOR and last in SUPPOSING and items and not joint and self._names_a_constant(opener.end):
            force, self.governor = Force.EXISTS, last
        if force is Force.SUCH_THAT and last in _ASSERTING and self._asserts_existence():
            force = Force.STATE
        if words == ["for", "which"] and joint == "," and self._is_displayed(opener.end):
            force = Force.CONCLUDE  # after a comma, it restricts nothing
        if force in _SUBORDINATE:
            self._open_subordinate(force, joint, last, items, is_empty)
        elif force in _ASSERTING and self._keeps_pending(force, words, is_empty, joint):
            self.force = self.pending or last
        elif force in HYPOTHETICAL and is_empty and last is Force.IF:  # "if we set"
            self.force, self.governor = force, Force.IF
        elif force in _ASSERTING and self.governor is Force.DENY and self.has_claim:
            self.force = Force.DENY
        else:
            if force in HYPOTHETICAL and self.has_claim and (joint == "and" or not words[0].endswith("ing")):
                self._end_passage(keeps_chance=True)
            if force is Force.ONLY_IF:
                self._reforce(self.passage.of(Relation), Force.ONLY_IF)
            if force in _ASSERTING and last in SUPPOSING and any(item.chance for item in items):
                self.chance = None
            self.force = self.governor = force
            self.pending = None if force in _ASSERTING else force
            self.is_fronted = force in HYPOTHETICAL and any(word.endswith("ing") for word in words)
            self.has_main, self.hosts = self.has_main or not self.is_fronted, []
            self.is_framed = self.is_framed if force in _ASSERTING else is_weighed
        self.at = opener.end

    def _wishes(self, end: int) -> bool:
        """Whether the passage so far is like "we want the error to"."""
        return any(self.lexicon.has(self._text(at), "wish") for at in range(self.passage_start, end))

    def _considers_things(self) -> bool:
        """Whether the passage so far is like "consider linear predictors", and an inequality is to describe them."""
        mention = self.phrases.mention(self.at + 1)
        is_a_bound = mention is not None and not mention.block.display and bool(mention.sides(*syntax.ORDERS))
        return is_a_bound and self._text(self.passage_start) == "consider" and not self.has_claim

    def _asserts_existence(self) -> bool:
        """Whether "such that" completes a main clause, as in "every $h$ has risks such that"."""
        words = {token.text for token in self.tokens[self.passage_start : self.at]}
        return not self.has_claim and (self.chance is not None or ("has" in words and bool({"every", "each"} & words)))

    def _keeps_pending(self, force: Force, words: Sequence[str], is_empty: bool, joint: str) -> bool:
        """The "we have" of "suppose that for all $x$ we have", and the "to get" of "a mistake is to get"."""
        if self.pending in UNASSERTED | {Force.TO_SHOW}:
            return force is Force.STATE or not joint or words[0] == "we"
        if is_empty and self.force is Force.WHERE and force is Force.CONCLUDE:
            return False  # "here we get"
        if is_empty and self.force in HYPOTHETICAL | {Force.SINCE} and not joint:
            return force is Force.STATE or words[0] == "we" or self.force in (Force.LET, Force.ASSUME)
        is_led_up_to = bool(self.binders) or self.chance is not None or self.force is Force.EXISTS
        return self.pending in SUPPOSING and force is Force.STATE and is_led_up_to

    def _open_subordinate(self, force: Force, joint: str, last: Force, items: list[Clause], is_empty: bool) -> None:
        is_new_case = force in _BINDING and joint == "and" and not (last in QUANTIFYING and force in QUANTIFYING)
        if self.has_claim and is_new_case and self._main_clause_follows(self.at):
            self._end_passage(keeps_chance=force is not Force.IF)
        if is_empty and last in SUPPOSING | {Force.SINCE} and force in QUANTIFYING:
            self.pending = self.governor = last
        is_hypothesis = bool(items) and last in SUPPOSING | {Force.DEFINE, Force.CHOOSE, Force.WHERE}
        alike = [item for item in self.passage.of(Relation) if item.force is last and force is not Force.IF]
        hypotheses = list(dict.fromkeys([*alike, *items])) if is_hypothesis else []
        if force in _BINDING and hypotheses and not (joint and self._main_clause_follows(self.at)):
            self.hosts = [] if last is force is Force.IF else hypotheses
        elif force not in (Force.SUCH_THAT, Force.WITH) and force is not last:
            self.hosts = []
        if force is Force.SUCH_THAT and last is Force.EXISTS and self.governor not in SUPPOSING:
            self.force, self.is_fronted = Force.CONCLUDE, False  # what is said to exist is claimed
            return
        if force in (Force.SUCH_THAT, Force.WITH) and last in HYPOTHETICAL:
            self.governor = last if last in _BINDING and self.governor not in SUPPOSING else self.governor
        else:
            is_early = not self.has_main or (not self.has_claim and (bool(joint) or (is_empty and last in _ASSERTING)))
            self.is_fronted = is_early and not self.hosts and force is not Force.WHERE
        self.force = force

    def _go_on(self, joint: str) -> None:
        """A clause with no opener."""
        items, is_empty = self.items, not (self.items or self.stray)
        is_about_more = joint == ":" and self.is_prohibition and not self._leads_up()
        self._close()
        if is_about_more:  # "don't drop the limit: ..." may show the right way or the wrong one
            self.force = self.governor = self.default
            self.pending, self.is_prohibition = None, False
            self.qualifiers.add("hedge")
        if joint == "or" and self._text(self.at - 2) == "," and not self.phrases.mention(self.at):
            items = [*(clause for clause in self.passage.clauses if clause.force is self.force), *items]
        if joint == "or":
            for item in items:
                item.whole = item.whole and item.force not in HYPOTHETICAL
                if isinstance(item, Relation) and self.phrases.mention(self.at):
                    item.alternative = not is_rearranged(item.mention, self.phrases.mention(self.at))
        is_excepted = self.force is Force.ONLY_IF and self._opens_with_an_exception()
        if (is_excepted or self.force is Force.ASK and self.is_aside) and joint in (",", ":") and not is_empty:
            self.force = self.governor = self.default
            self.pending = None
        is_done = self.force is Force.CHOOSE and self.is_fronted and joint == "," and self._is_displayed(self.at)
        if is_done and is_empty:  # "substituting, ..."
            self._return_to_main()
        if self.force in HYPOTHETICAL | {Force.SINCE} and not is_empty and not self._is_listed(joint, items):
            self._return_to_main()

    def _leads_up(self) -> bool:
        """Whether the open clause lacks the object that a colon will bring: "write:", "do this:"."""
        last = self.stray[-1].text if self.stray else ""
        return not self.items and (last in ("", "say", "as", "like", "following") or self.lexicon.has(last, "deictic"))

    def _is_listed(self, joint: str, items: Sequence[Clause]) -> bool:
        """Whether what follows the joint is one more condition."""
        mention = self.phrases.mention(self.phrases.group(self.at, before_symbols=True).end)
        is_short = mention is None or not mention.is_relation or syntax.is_condition(mention.formula)
        is_last = not any(token.mention or token.text.isalpha() for token in self.tokens[self.at + 1 :])
        is_shown = mention is not None and mention.block.display and (joint == ":" or not is_short)
        if self.force is Force.IF and not items and is_last and is_shown:
            return False  # "we fail only if it rains, and" leaves the display as the one thing that is said
        if (
            self.force is Force.WITH
            and self._text(self.at - 2) == ","
            and joint == "and"
            and self._is_the_last_clause()
        ):
            return False  # "with $h = 1$ the terms agree, and"
        if self.hosts and (self._text(self.at) == "that" or self._text(self.at - 2) == ","):
            return False
        if self.is_trailed and self._text(self.at - 2) == "," and joint == "and" and self._has_a_named_subject():
            return False
        if not items and self.force not in (Force.LET, Force.ASSUME, Force.DEFINE) and joint not in ("and", "or"):
            return self.force is Force.IF and not self.is_fronted
        if self.force in SUPPOSING and joint in ("and", "or"):
            return self.is_fronted or self.force is not Force.IF or is_short
        if self.force not in _SUBORDINATE and not self.is_fronted:
            is_display = mention is not None and mention.block.display
            return not (is_display and items) or joint == "and"
        if joint in ("and", "or"):
            return is_short or self.is_fronted
        later = [token.text for token in self.tokens[self.at :]]
        if self.force is Force.IF and self.is_fronted and "then" in later and "if" not in later[: later.index("then")]:
            return True
        if self.is_fronted and not self.has_main and self._is_the_last_clause():
            return False
        is_item = self.phrases.starts_statement(self.at) and is_short and not (mention and mention.block.display)
        return is_item and joint == "," and (not self.is_fronted or self._goes_on_after_the_item())

    def _has_a_named_subject(self) -> bool:
        """As "the first state is" has."""
        noun = self.phrases.group(self.at, before_symbols=True)
        return bool(noun.determiner and noun.noun and self.phrases.word(noun.end, "copula"))

    def _is_the_last_clause(self) -> bool:
        """Whether its words run up to a display, and only remarks on that display follow."""
        for at in range(self.at, len(self.tokens)):
            if self._text(at) in _JOINTS and self._text(at) != ":" or self._opener(at, is_initial=False):
                return False
            if (mention := self.tokens[at].mention) and mention.block.display:
                after = at + 1 + (self._text(at + 1) == ",")
                opener = self._opener(after, is_initial=True)
                return self._text(after) in ("", *_STOPS) or bool(opener and opener.row.means in ("where", "since"))
        return False

    def _goes_on_after_the_item(self) -> bool:
        """In "for $x > 0$, $y > 0$." the second formula is the claim."""
        at = self.phrases.group(self.at, before_symbols=True).end + 1
        while self._text(at) == "and" and self.phrases.mention(at + 1):
            at += 2
        while self._text(at) in (",", ":"):
            at += 1
        if self._text(at) == "and" and self.phrases.mention(at + 1):
            return self._text(at + 2) not in ("", *_STOPS)
        opener = self._opener(at, is_initial=True)
        is_comment = self._text(at) in _GROUNDS and (self._text(at - 1), self._text(at)) != (",", "by")
        is_comment = is_comment or bool(self.lexicon.match("word", self.tokens, at, "holds"))
        if is_comment and letters(self.tokens[self.at : at]) <= letters(self.tokens[: self.at]):
            return any(token.mention and token.mention.is_relation for token in self.tokens[at:])
        if self._text(at) in ("", "and", "which", "so", "hence", "thus", ";", *_STOPS):
            return False
        return opener is None or opener.row.means in ("then", "have", "with", "for all")

    def _return_to_main(self) -> None:
        is_in_a_list = not self.is_fronted and self.force in _SUBORDINATE and not self.has_claim
        if self.pending and (self.pending is not self.force or self.pending in UNASSERTED):
            self.force = self.pending
        elif is_in_a_list and self.governor in (Force.LET, Force.ASSUME):
            self.force = self.governor
        elif self.force is not Force.DEFINE or self.is_fronted:
            self.force = self.governor = self.governor if self.governor in UNASSERTED else self.default
            self.pending = None
        self.is_fronted, self.hosts = False, []

    def _chance(self, match: Match, joint: str) -> None:
        """It belongs to the relation before it, unless that is a condition of what is still to come."""
        if match.slots and (formula := self.tokens[match.slots[-1]].mention) and states_a_relation(formula):
            self.stray += self.tokens[self.at : match.slots[-1]]  # "with probability $P(A) = 1/2$" is no level
            self.at = match.slots[-1]
            return
        chance = None if match.row.means == "surely" else Chance(self._level(match))
        follows = any(token.mention and token.mention.is_relation for token in self.tokens[match.end :])
        before = self.items or [item for item in self.passage.clauses[-1:] if not follows]
        is_condition = self.force in HYPOTHETICAL and (bool(joint) or self.force not in SUPPOSING - {Force.LET})
        if before and not (is_condition and follows) and joint != "and":
            same = [item for item in self.passage.clauses if item.force is before[-1].force]
            claims = [item for item in self.passage.clauses if item.force in _ASSERTING and self.is_trailed]
            for item in (*same, *before, *claims):
                item.chance, item.surely = item.chance or chance, chance is None
        else:
            if self.items and self.force in HYPOTHETICAL:
                self._close()
                self._return_to_main()
            self.chance, self.surely = chance, chance is None
        if match.slots and (formula := self.tokens[match.slots[-1]].mention) and formula.is_relation:
            self.passage.clauses.append(Relation(at=formula.at, mention=formula, apposed=True, force=Force.WHERE))
        self.at = match.end
        if self._text(self.at) == "over":  # what is random
            while self._text(self.at) not in ("", ",") and not self._ends_clause(self.at):
                self.at += 1

    def _item(self) -> None:
        token, is_initial = self.tokens[self.at], not (self.items or self.stray)
        is_a_relation = token.mention is not None and token.mention.is_relation
        if (is_a_relation and self._ends_its_condition(token)) or self._starts_the_main_clause(self.at):
            self._close()
            self._return_to_main()
            is_initial = True
        skipped = self.lexicon.match(
            "word", self.tokens, self.at, *(("filler",) if is_initial else ("holds", "filler"))
        )
        if self.items and not self.stray and (denial := self.lexicon.match("verdict", self.tokens, self.at, "deny")):
            self._reforce([item for item in self.items if isinstance(item, Relation)], Force.DENY, any_force=True)
            self.at = denial.end
        elif skipped and not self.stray:
            self.at = skipped.end
        elif statement := self.phrases.statement(
            self.at, is_initial or self._may_be_a_subject(), self.force in HYPOTHETICAL
        ):
            self._statement(statement)
        elif token.mention and token.mention.is_relation:
            self._add(self._relation(self.at, token.mention))
            self.at += 1
        else:
            self.stray.append(token)
            self.at += 1

    def _may_be_a_subject(self) -> bool:
        """Whether symbols with a verb of their own follow words not understood: "in practice the loss $l$ is"."""
        at = self.phrases.group(self.at, before_symbols=True).end
        has_verb = self.phrases.mention(at) is not None and self._text(at + 1) in ("is", "are", "takes", "has")
        return has_verb and bool(self.stray) and not self.lexicon.has(self.stray[-1].text, "preposition")

    def _ends_its_condition(self, token: Token) -> bool:
        """Whether a formula that follows a condition with no comma is the main clause."""
        if self.force not in HYPOTHETICAL | {Force.SINCE} or not (self.items or self.stray):
            return False
        if self._is_all_that_is_said(token):
            return True
        if self.items:
            return not self.stray or bool(token.mention and token.mention.block.display)
        if self.force in NAMING - {Force.DEFINE, Force.EXISTS}:
            is_named = not self.is_fronted and self.lexicon.has(self.stray[0].text, "determiner", "definite")
            return not (self._presents() or is_named or self._is_apposed(token))
        is_before_then = any(later.text == "then" for later in self.tokens[self.at :])
        return self.is_fronted and self.force in (Force.IF, Force.SINCE) and not is_before_then and not self._presents()

    def _is_all_that_is_said(self, token: Token) -> bool:
        """Whether it is a display that ends a sentence which so far has only said "for ..., the mean is"."""
        is_last = not any(later.mention or later.text.isalpha() for later in self.tokens[self.at + 1 :])
        is_shown = is_last and bool(token.mention and token.mention.block.display)
        is_led_up_to = self.force in QUANTIFYING and self.is_fronted and not self.pending and not self.has_claim
        return is_shown and is_led_up_to and bool(self.passage.clauses)

    def _is_apposed(self, token: Token) -> bool:
        return bool(token.mention and token.mention.names) and self.stray[-1].text in _BEFORE_A_VALUE

    def _presents(self) -> bool:
        """Whether the words before a formula only lead up to it: "its mean is", "the model"."""
        words = [token.text for token in self.stray]
        if any(self.lexicon.has(word, "modal") for word in words):
            return False
        return self.lexicon.has(words[-1], "copula") or words[-1] in ("as", "by") or words[-2:] == ["equal", "to"]

    def _statement(self, statement: Statement) -> None:
        after_preposition = bool(self.stray) and self.stray[-1].text in _BEFORE_A_VALUE
        is_denied = bool(self.stray) and self.stray[-1].text in ("not", "no", "nor", "or", "necessarily")
        is_denied = is_denied or "nor" in (token.text for token in self.stray[-2:])  # "nor is $x$"
        for declaration in statement.declarations:
            if (
                self.stray
                and declaration.mention
                and not (
                    declaration.attributes
                    or declaration.label
                    or declaration.has_predicate
                    or declaration.mention.is_relation
                )
            ):
                self.stray.append(
                    next(token for token in self.tokens[self.at :] if token.mention is declaration.mention)
                )
                continue
            is_embedded = bool(self.stray) and declaration.has_predicate and not declaration.is_aside
            self._add(declaration)
            declaration.whole = declaration.whole and not (is_embedded or is_denied)
        for at in range(self.at, statement.end):
            if (mention := self.tokens[at].mention) and mention.is_relation:
                relation = self._relation(at, mention)
                subject = next((found for found in statement.declarations if found.mention is mention), None)
                has_verb = subject is None or subject.has_predicate
                relation.apposed = has_verb or statement.has_known_noun or after_preposition
                relation.after_noun = statement.has_noun
                relation.embedded = relation.embedded or (
                    statement.has_noun and not relation.apposed and self.force in _ASSERTING
                )
                self._add(relation)
                is_verb = statement.tail == "verb" and (
                    self.force not in (Force.ASSUME, Force.IF) or statement.has_noun
                )
                if subject and not subject.has_predicate and is_said_of_a_region(subject, mention):
                    relation.whole = False
                if subject and is_verb and self.force is Force.WITH and not self._text(at + 1).endswith(("ing", "ed")):
                    subject.unparsed = ""  # in "a rule with $c = 0$ fails", the verb is not said of `c`
                if subject and self._goes_on_without(at, statement):
                    subject.label = subject.unparsed = ""
                elif subject and statement.tail and not is_verb:
                    self._end_in_words(relation, subject, at)
                    relation.whole = False
        self.at = statement.end

    def _goes_on_without(self, at: int, statement: Statement) -> bool:
        """Whether the words after a range are not about it: "add a constant $c > 0$ to the sum"."""
        mention = self.phrases.mention(at)
        is_a_range = mention is not None and bool(syntax.ranged(mention.formula.statements[0]))
        return is_a_range and statement.has_noun and self.force is Force.STATE and self._text(at + 1) in ("to", "into")

    def _end_in_words(self, relation: Relation, subject: Declaration, at: int) -> None:
        """What follows a relation is said of the relation, and not of its symbol."""
        if self.lexicon.match("verdict", self.tokens, at + 1, "deny"):
            self._reforce([relation], Force.DENY, any_force=True)
        if relation.force not in HYPOTHETICAL:
            subject.label = subject.unparsed = ""

    def _relation(self, at: int, mention: Mention) -> Relation:
        if self.force in _ASSERTING and self.is_trailed:
            self._end_passage(keeps_chance=True, keeps_force=True)
        following = tuple(later.text for later in self.tokens[at + 1 : at + 3])
        noun = self.phrases.group(at - len(self.stray))
        if self.stray and noun.end == at and noun.items and not noun.resolved()[1]:
            self.stray = []  # "with mean $E[X] = m$"
        is_embedded = bool(self.stray) and not self._presents() and not mention.block.display
        is_embedded = is_embedded or self._text(at - 1) == PARTLY
        is_alternative = any(self._text(at - back) == "or" for back in (1, 2)) and self._follows_a_relation(at)
        return Relation(
            at=mention.at,
            mention=mention,
            alone=not any(
                token.text.isalpha() and len(token.text) > 1 and token.text != "and" for token in self.tokens
            ),
            embedded=is_embedded,
            is_reported=self._reports(at),
            alternative=is_alternative,
            following=following,
        )

    def _add(self, item: Clause) -> None:
        item.force, item.governor = self.force, self.governor
        is_main = self.force not in _SUBORDINATE or self.force is self.pending
        if is_main or (self.force in SUPPOSING | {Force.SINCE} and not self.items and self._chance_is_its_own()):
            item.chance, item.surely = self.chance, self.surely
        if self.force in SUPPOSING and self.force is self.pending:
            item.binds = self.binders
        if self.is_framed and not (isinstance(item, Relation) and item.mention.block.display):
            item.whole = self.force in HYPOTHETICAL and self.force is not self.pending
        if self.force in QUANTIFYING and self.chance:
            names = item.subjects if isinstance(item, Declaration) else ()
            self.chance = self.chance._replace(inside=self.chance.inside | set(map(syntax.subject_key, names)))
        if isinstance(item, Relation):
            if self.force not in HYPOTHETICAL | {Force.SINCE} and not item.apposed:
                self.has_claim = self.has_main = True
            self.is_trailed = self.is_trailed or (self.has_claim and self.force in _BINDING)
        self.items.append(item)

    def _chance_is_its_own(self) -> bool:
        """The probability of "if with probability $p$, ..." stands inside the condition."""
        start = self.at - 1 - (self._text(self.at - 1) == ",")
        return any(
            (found := self.lexicon.match("qualifier", self.tokens, at, *_CHANCES)) and found.end > start
            for at in range(max(0, start - 8), start + 1)
        )

    def _close(self) -> None:
        """End the open clause. Words left over after a hypothesis may alter it, so it is not whole."""
        items, stray, self.items, self.stray = self.items, self.stray, [], []
        arrows = [item for item in items if isinstance(item, Relation) and syntax.has_only_arrows(item.mention.formula)]
        if arrows and stray and (name := self.lexicon.match("word", stray, 0, "name of arrows")):
            arrows[-1].embedded, stray = arrows[-1].embedded and name.end < len(stray), stray[name.end :]
            arrows[-1].force = Force.ASSUME if arrows[-1].force is Force.CHOOSE else arrows[-1].force
        if stray:
            words = tuple(token.text for token in stray)
            formulas = tuple(tree for token in stray if token.mention and (tree := token.mention.expression))
            is_frame = self.force is Force.IF or (words[0] in _FRAMES and not self.has_claim)
            is_frame = is_frame and not any(isinstance(item, Relation) and item.apposed for item in items)
            for item in items:
                is_followed = isinstance(item, Relation) and item.at < stray[-1].at and not item.after_noun
                item.whole = item.whole and not (is_followed and item.force in HYPOTHETICAL)
            if self.force is Force.IF and not items:
                for host in self.hosts:
                    host.whole = False
            self.is_framed = self.is_framed or (
                is_frame and not self.has_main or is_frame and self.pending in SUPPOSING
            )
            self.has_main = self.has_main or (self.force not in _SUBORDINATE and not is_frame and self._has_verb(words))
            at = stray[0].at
            self.passage.clauses.append(
                Unparsed(
                    at=at, force=self.force, governor=self.governor, words=words, formulas=formulas, frame=is_frame
                )
            )
        self.passage.clauses += items
        for host in self.hosts if self.force in _BINDING | {Force.SUCH_THAT, Force.WITH} else ():
            host.binds = [*host.binds, *items]
        if self.force in QUANTIFYING and self.pending in SUPPOSING:
            self.binders = [*self.binders, *items]
        elif self.force is self.pending and (items or stray and self.force in HYPOTHETICAL and not self.is_framed):
            if self.force in HYPOTHETICAL or any(isinstance(item, Relation) for item in items):
                self.pending, self.binders = None, []

    def _reforce(self, relations: Sequence[Relation], force: Force, any_force: bool = False) -> None:
        for relation in relations:
            if any_force or relation.force not in HYPOTHETICAL:
                relation.force, relation.apposed = force, False

    def _end_passage(self, keeps_chance: bool = False, keeps_force: bool = False) -> None:
        self._close()
        self.passage.clauses.sort(key=lambda clause: clause.at)
        tokens = self.tokens[self.passage_start : self.at]
        self.passage.qualifiers = qualifiers_in(tokens) | self.qualifiers
        if any(clause.force is Force.EXISTS and clause.governor not in SUPPOSING for clause in self.passage.clauses):
            self.passage.qualifiers.add("existential")
        self.is_prohibition, self.qualifiers = False, set()
        if self._opens_with_an_exception():  # which is not assumed away
            self.passage.qualifiers.add("alternative")
        self.found.append(Passage())
        self.passage_start = self.at
        self.has_main = self.has_claim = self.is_trailed = self.is_framed = self.is_fronted = False
        self.hosts, self.binders, self.pending = [], [], None
        self.chance = self.chance if keeps_chance else None
        if not keeps_force:
            self.force = self.governor = self.default
