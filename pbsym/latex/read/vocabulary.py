"""Every spelling that the reader knows, as tables."""

from pbsym.latex.functions import COMMANDS, FUNCTIONS
from pbsym.symbols import GREEK, LETTERS


def _spellings(table: dict[str, str]) -> dict[str, str]:
    """Turn {meaning: "spelling spelling ..."} round."""
    return {spelling: meaning for meaning, spellings in table.items() for spelling in spellings.split()}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SIGNS = _spellings({
    "=": r"= ==",
    "!=": r"\ne \neq ≠",
    "<": r"< \lt &lt; \lneq \lneqq",
    ">": r"> \gt &gt; \gneq \gneqq",
    "<=": r"\le \leq \leqslant \leqq ≤ ⩽ ≦ <=",
    ">=": r"\ge \geq \geqslant \geqq ≥ ⩾ ≧ >=",
    "approx": r"\approx \simeq \cong \approxeq \thickapprox \fallingdotseq ≈ ≃ ≅ ≒",
    ":=": r":= \coloneqq \coloneq \colonequals \triangleq \defeq \doteq \leftarrow \gets ≔ ≜ ≝ ≐ ←",
    "=:": r"=: \eqqcolon \eqcolon ≕",
    "equiv": r"\equiv ≡",
    "in": r"\in ∈",
    "ni": r"\ni ∋",
    "subset": r"\subset \subseteq \subsetneq ⊂ ⊆",
    "supset": r"\supset \supseteq \supsetneq ⊃ ⊇",
    "sim": r"\sim \thicksim ∼",
    "ll": r"\ll ≪ <<",
    "gg": r"\gg ≫ >>",
    "propto": r"\propto ∝",
    "lesssim": r"\lesssim \lessapprox ≲",
    "gtrsim": r"\gtrsim \gtrapprox ≳",
    "asymp": r"\asymp ≍",
    "to": r"\to \rightarrow \longrightarrow \rightsquigarrow \leadsto → ⟶",
    "down to": r"\downarrow \searrow ↓",
    "up to": r"\uparrow \nearrow ↑",
    "perp": r"\perp \Perp \indep ⊥ ⫫",
    "prec": r"\prec ≺",
    "preceq": r"\preceq \preccurlyeq ⪯ ≼",
    "succ": r"\succ ≻",
    "succeq": r"\succeq \succcurlyeq ⪰ ≽",
    "not in": r"\notin ∉",
    "not <=": r"\nleq \nleqslant ≰",
    "not >=": r"\ngeq \ngeqslant ≱",
    "not <": r"\nless ≮",
    "not >": r"\ngtr ≯",
    "not sim": r"\nsim",
    "not subset": r"\nsubseteq",
    "not approx": r"\napprox ≉",
})  # fmt: skip

# What stands over an equals sign may change the relation. Keys are the annotation's letters and marks alone.
ANNOTATED_EQUALS = _spellings({
    ":=": "def df defn definition Delta triangle vartriangle",
    "=d": "d D L law dist distr",
    "=c": "+ c const",
})  # fmt: skip

LINKS = _spellings({
    "implies": r"\implies \Rightarrow \Longrightarrow \therefore ⇒ ⟹ ∴",
    "implied": r"\impliedby \Leftarrow \Longleftarrow ⇐ ⟸",
    "iff": r"\iff \Leftrightarrow \Longleftrightarrow \leftrightarrow ⇔ ⟺",
    "and": r"\land \&",
    "or": r"\lor",
    "forall": r"\forall ∀",
    "exists": r"\exists ∃",
    "since": r"\because ∵",
})  # fmt: skip

# Words inside a formula that tie statements together.
LINK_PHRASES = {
    phrase: link
    for link, phrases in {
        "and": "and, but, while, whereas",
        "or": "or",
        "implies": "implies, so, hence, thus, therefore, then, so that, and so, and hence, and thus, and therefore",
        "iff": "iff, if and only if, i.e, that is, or equivalently, equivalently",
        "forall": "for, for all, for any, for every, for each, and all, and any, and every, and for all",
        "exists": "for some, there exists, there exist, there is, exists, for at least one",
        "if": "if, when, whenever, provided, provided that, as long as, assuming, given, subject to, s.t, such that",
        "where": "where, with",
        "as": "as",
        "since": "since, because, by, using",
    }.items()
    for phrase in phrases.split(", ")
}
UNITS = _words("bit bits nat nats")
OTHERWISE = _words("otherwise else o.w o/w ow elsewhere")

SYMBOLS = {
    **{command: command for command in (*LETTERS, *_words(r"\varkappa \hbar \emptyset \aleph \imath \jmath"))},
    **{r"\var" + command[1:]: command for command in GREEK if command[1].isupper()},
    **{letter: command for command, letter in LETTERS.items()},
    **_spellings({
        r"\mu": "µ", r"\emptyset": r"\varnothing ∅", r"\mathbb{R}": r"ℝ \R \RR \Reals \reals",
        r"\mathbb{N}": r"ℕ \NN",
        r"\mathbb{Z}": "ℤ", r"\mathbb{Q}": "ℚ", r"\mathcal{N}": "𝒩", r"\mathcal{H}": "ℋ", r"\mathcal{L}": "ℒ",
    }),
}  # fmt: skip

OPERATOR_COMMANDS = {
    **{"\\" + name: name for name in COMMANDS | _words("log lg det dim lim limsup liminf sup inf max min arg")},
    **_spellings({
        "sum": r"\sum ∑", "prod": r"\prod ∏", "int": r"\int ∫", "iint": r"\iint ∬", "Pr": r"\Pr ℙ", "E": "𝔼",
        "partial": r"\partial ∂", "nabla": r"\nabla ∇", "bigcup": r"\bigcup ⋃", "bigcap": r"\bigcap ⋂",
        "bigotimes": r"\bigotimes", "argmax": r"\argmax", "argmin": r"\argmin", "indicator": "𝟙",
        "count": r"\#", "not": r"\neg \lnot ¬",
    }),
}  # fmt: skip

# Upright words, and the letters that name an operator in blackboard bold.
OPERATOR_WORDS = {
    **{name: name for command, name in OPERATOR_COMMANDS.items() if command == "\\" + name and name != "int"},
    **{word: name for name, row in FUNCTIONS.items() if row.style == "word" for word in (name, *row.synonyms)},
    **_spellings({
        "E": "E IE", "Pr": "P IP Prob prob", "Var": "Var var Variance", "Cov": "Cov cov", "KL": "KL DKL", "kl": "kl",
        "tr": "tr Tr trace Trace", "det": "Det", "diag": "diag Diag", "count": "card", "logdet": "logdet",
        "sd": "sd SD Std std", "Corr": "Corr corr",
        "indicator": "Ind ind", "argmax": "argsup", "argmin": "arginf",
    }),
}  # fmt: skip
BLACKBOARD_OPERATORS = {"E": "E", "P": "Pr", "V": "Var", "I": "indicator", "1": "indicator"}
BOLD_OPERATORS = {"E": "E", "Pr": "Pr", "Var": "Var", "Cov": "Cov", "KL": "KL", "kl": "kl"}
TAKE_LIMITS = _words(r"E P \mathbf{P}")  # letters that may be operators
# Typed without a backslash or a font; the short ones count only before a bracket.
BARE_WORDS = _words("log exp sqrt argmax argmin const")
BARE_WORDS_BEFORE_BRACKET = _words(
    "KL kl ln Var var Cov cov Corr corr Pr tr Tr det diag min max sin cos tanh cosh sinh sign VC-dim VC-Dim"
)

# Macros that authors define alike, for a chapter whose preamble is missing. A braced argument is the operand.
USUAL_OPERATORS = _spellings({
    "E": r"\E \EE \bbE", "Pr": r"\PP \Prob \prob \bbP", "Var": r"\Var \var", "Cov": r"\Cov \cov", "KL": r"\KL",
    "kl": r"\kl", "tr": r"\tr \Tr", "diag": r"\diag", "sign": r"\sign \sgn", "indicator": r"\Ind \ind",
})  # fmt: skip
USUAL_BEFORE_BRACKET = {r"\p": "Pr", r"\P": "Pr"}
USUAL_DIFFERENTIALS = _words(r"\d \dd \ud \rmd")
USUAL_BARS = {r"\abs": "abs", r"\norm": "norm"}

FONTS = _spellings({
    "mathrm": r"\mathrm \operatorname \mathsf \mathtt \mathit \mathnormal \operatornamewithlimits",
    "mathbb": r"\mathbb \Bbb \mathbbm \mathds \mathbbold",
    "mathcal": r"\mathcal",
    "mathscr": r"\mathscr",
    "mathfrak": r"\mathfrak",
    "mathbf": r"\mathbf \boldsymbol \bm \pmb \bold \symbf",
})  # fmt: skip
FONT_SWITCHES = _spellings({"mathrm": r"\rm \sf \tt \it", "mathcal": r"\cal", "mathbf": r"\bf"})
TEXT_COMMANDS = _words(r"\text \textrm \textit \textbf \textsf \texttt \textsc \textup \textnormal \mbox \hbox \emph")
ASIDE_COMMANDS = _words(r"\tag \footnote \intertext \shortintertext \eqref \ref \cref \Cref \cite")
ACCENTS = _spellings({
    "hat": r"\hat \widehat ̂", "bar": r"\bar \overline \widebar ̄", "tilde": r"\tilde \widetilde ̃",
    "vec": r"\vec \overrightarrow", "dot": r"\dot", "ddot": r"\ddot", "check": r"\check \widecheck",
    "underline": r"\underline", "breve": r"\breve", "mathring": r"\mathring",
})  # fmt: skip
FRACTIONS = _words(r"\frac \tfrac \dfrac \cfrac \nicefrac \sfrac")
BINOMIALS = _words(r"\binom \tbinom \dbinom")
TRANSPARENT = _words(
    r"\boxed \lefteqn \mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathinner \mathpunct \ensuremath \smash "
    r"\mathclap \mathllap \mathrlap \shoveleft \shoveright \displaylines \alert \cancel \bcancel \xcancel \substack "
    r"\bbox"
)
IGNORED = _words(
    r"\displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag \! \negthinspace "
    r"\negmedspace \negthickspace \allowbreak \nobreak \relax \qedhere \qed \square \blacksquare \Box \hline \strut "
    r"\mathstrut \displaybreak \pause \small \footnotesize \scriptsize \tiny \large \Large \normalsize \centering "
    r"\protect \xspace \/ \- \checkmark \noindent \boldmath \MoveEqLeft $ \$ \[ \] \( \) ∎ □"
)
IGNORED_WITH_ARGUMENT = _words(r"\vphantom \phantom \hphantom \vspace \color \noalign \index \require")
SIZES = _words(" ".join(f"\\{size}{end}" for size in ("big", "Big", "bigg", "Bigg") for end in ("", "l", "r", "m")))

# Widths in eighteenths of an em.
SPACES = {
    r"\,": 3, r"\thinspace": 3, r"\:": 4, r"\>": 4, r"\medspace": 4, r"\;": 5, r"\thickspace": 5, "\\ ": 6, "~": 6,
    r"\space": 6, r"\enspace": 9, r"\enskip": 9, r"\quad": 18, r"\qquad": 36, r"\hfill": 36,
}  # fmt: skip

# Tokens that stand for themselves: spelling -> (kind, text).
PUNCTUATION = {
    spelling: (kind, text)
    for kind, table in {
        "open": {"(": r"( \lparen", "[": r"[ \lbrack \llbracket", "{": r"\{ \lbrace", "<": r"\langle ⟨",
                 "floor": r"\lfloor ⌊", "ceil": r"\lceil ⌈"},
        "close": {")": r") \rparen", "]": r"] \rbrack \rrbracket", "}": r"\} \rbrace", ">": r"\rangle ⟩",
                  "floor": r"\rfloor ⌋", "ceil": r"\rceil ⌉"},
        "bar": {"abs": r"| \vert \mid ∣", "norm": r"\| \Vert \parallel ‖ ∥"},
        "left bar": {"abs": r"\lvert", "norm": r"\lVert"},
        "right bar": {"abs": r"\rvert", "norm": r"\rVert"},
        "plus": {"+": "+", "-": "- − –", "pm": r"\pm \mp ±"},
        "op": {"*": r"\cdot \cdotp \centerdot \bullet · ⋅ ∙", "times": r"\times ×", "/": r"/ \div \slash ÷ ∕",
               "circ": r"\circ ∘", "otimes": r"\otimes ⊗", "star": r"* \ast \star ∗ ⋆", "odot": r"\odot ⊙",
               "wedge": r"\wedge ∧", "vee": r"\vee ∨"},
        "setop": {"cup": r"\cup ∪", "cap": r"\cap ∩", "setminus": r"\setminus \backslash \smallsetminus ∖"},
        "separator": {",": ",", ";": ";", ":": r": \colon \vcentcolon", ".": ". ?"},
        "postfix": {"factorial": "!", "percent": r"\% \percent"},
        "label": {r"\top": r"\top \intercal ⊤ ᵀ", r"\dagger": r"\dagger †", r"\prime": r"\prime",
                  r"\triangle": r"\triangle \vartriangle", r"\complement": r"\complement"},
        "mapsto": {"": r"\mapsto \longmapsto ↦"},
        "infinity": {"": r"\infty ∞"},
        "dots": {"": r"\dots \ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots \vdots \ddots ... .. … ⋯"},
        "cell": {"": "& &amp;"},
        "break": {"": r"\\ \cr \newline"},
    }.items()
    for spelling, text in _spellings(table).items()
}  # fmt: skip

ATOMS = {
    **PUNCTUATION,
    **{spelling: ("sign", relation) for spelling, relation in SIGNS.items()},
    **{spelling: ("link", link) for spelling, link in LINKS.items()},
    **{spelling: ("symbol", name) for spelling, name in SYMBOLS.items()},
    **{spelling: ("operator", name) for spelling, name in OPERATOR_COMMANDS.items()},
}

MATRIX_ENVIRONMENTS = _words("matrix pmatrix bmatrix vmatrix smallmatrix psmallmatrix bsmallmatrix")
CASES_ENVIRONMENTS = _words("cases dcases rcases")
ENVIRONMENTS_WITH_ARGUMENT = _words("array subarray alignat alignedat IEEEeqnarray tabular")
