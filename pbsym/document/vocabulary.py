"""The names of LaTeX's commands and environments, sorted by what the scanner does with them."""

import re

from pbsym.symbols import GREEK


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


VERBATIM_ENVIRONMENTS = """verbatim Verbatim BVerbatim lstlisting minted alltt filecontents pycode sageblock
    semiverbatim Sinput Soutput python code""".split()
SKIPPED_ENVIRONMENTS = frozenset(
    """tikzpicture tikzcd pgfpicture pspicture picture axis forest asy algorithm algorithmic algorithm2e pseudocode
    thebibliography comment""".split()
)
DISPLAY_ENVIRONMENTS = frozenset(
    """equation align alignat flalign xalignat gather multline eqnarray displaymath dmath IEEEeqnarray empheq
    aligned alignedat gathered split""".split()
)
ENVIRONMENTS_WITH_LAYOUT = frozenset("alignat alignedat xalignat IEEEeqnarray empheq".split())
# Environments that only lay out their contents, with the number of their arguments
LAYOUT_ENVIRONMENTS = {
    **dict.fromkeys(
        """center flushleft flushright quote quotation subequations columns small footnotesize scriptsize tiny large
        Large sloppypar samepage onlyenv overprint appendices appendix figure table landscape mdframed framed shaded
        tcolorbox widetext""".split(),
        0,
    ),
    **dict.fromkeys("minipage column multicols spacing subfigure adjustbox CJK otherlanguage".split(), 1),
    **dict.fromkeys("wrapfigure adjustwidth overlayarea".split(), 2),
}
TABLE_ENVIRONMENTS = {"tabular": 1, "longtable": 1, "tabularx": 2, "tabulary": 2}
LIST_ENVIRONMENTS = frozenset("itemize enumerate description compactitem compactenum inparaenum list".split())
TITLED_ENVIRONMENTS = frozenset("frame block alertblock exampleblock".split())

_KINDS = {
    "theorem": "thm theo theorem",
    "lemma": "lem lemma lma",
    "corollary": "cor coro corol corollary",
    "proposition": "prop prp propo proposition",
    "definition": "def defn defi dfn definition",
    "example": "ex exm exa exmp eg example examples",
    "exercise": "exr exo exer exc exercise exercises",
    "problem": "prob problem problems",
    "question": "question questions quiz",
    "solution": "sol soln solution answer",
    "remark": "rem rmk remark remarks",
    "proof": "pf prf proof proofof ieeeproof",
    "assumption": "ass asm assum assumption hypothesis",
    "conjecture": "conj cnj conjecture",
    **{name: name for name in "claim fact axiom observation property notation counterexample".split()},
    **{name: name for name in "note tip hint warning caution danger important admonition".split()},
}
_KIND_OF_NAME = {name: kind for kind, names in _KINDS.items() for name in names.split()}


def kind_named(words: str) -> str | None:
    """The kind of environment that a name or a title speaks of: "thm", "mylemma" and "Worked example" all have one."""
    for word in re.findall("[a-z]+", words.lower()):
        if kind := _KIND_OF_NAME.get(word) or _KIND_OF_NAME.get(word.removeprefix("my").removesuffix("box")):
            return kind
    return None


HEADING_LEVELS = {
    "\\chapter": 0,
    "\\lecture": 0,
    "\\section": 1,
    "\\subsection": 2,
    "\\subsubsection": 3,
    "\\paragraph": 4,
    "\\subparagraph": 5,
    "\\frametitle": 5,
}
ITEMS = _commands("item question choice CorrectChoice")
INCLUDES = _commands("input include includestandalone InputIfFileExists")
SUBFILES = _commands("subfile subfileinclude")
IMPORTS = _commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
# Files of the TeX distribution that preambles input
SYSTEM_FILES = frozenset("glyphtounicode epsf xy xypic psfig amssym pictex insbox random colordvi".split())
PACKAGES = {"\\usepackage": ".sty", "\\RequirePackage": ".sty", "\\documentclass": ".cls", "\\LoadClass": ".cls"}
REFERENCES = _commands("ref eqref cref Cref autoref pageref vref nameref")
CITATIONS = _commands("cite citep citet citealp citealt citeauthor parencite textcite autocite footcite")
# Commands whose argument is an environment in all but name
ENCLOSING_COMMANDS = {
    **dict.fromkeys(_commands("sout st xout deleted cancel xcancel bcancel"), "struck"),
    **dict.fromkeys(_commands("footnote footnotetext marginpar marginnote sidenote"), "footnote"),
    "\\caption": "caption",
}
# Commands whose first arguments are not prose, with the number of those
SETTINGS = {
    **dict.fromkeys(
        _commands(
            """label index vspace hspace includegraphics color textcolor colorbox bibliography bibliographystyle
            pagestyle thispagestyle usetheme usecolortheme usetikzlibrary tikzset lstset hypersetup graphicspath author
            date title thanks institute todo lean uses proves hyphenation theoremstyle
            phantom vphantom hphantom scalebox raisebox parbox cline cmidrule lstinputlisting texttt
            verbatiminput nocite tikz hypertarget hyperlink bibitem addbibresource newlength includeonly"""
        ),
        1,
    ),
    **dict.fromkeys(
        _commands(
            """setlength addtolength resizebox multicolumn multirow markboth rule
            fcolorbox fontsize setbeamertemplate setbeamercolor inputminted"""
        ),
        2,
    ),
    **dict.fromkeys(_commands("definecolor addcontentsline"), 3),
}
OVERLAY_COMMANDS = _commands("only uncover onslide visible invisible alert action item textbf emph textcolor color")
PROSE_SYMBOLS = {
    **{f"\\{character}": character for character in "%$&#_{}"},
    **dict.fromkeys([*_commands("quad qquad newline linebreak , ; : enspace space"), "\\ ", "\\", "~", "\n"], " "),
    **dict.fromkeys(_commands("dots ldots textellipsis"), "..."),
    **dict.fromkeys(_commands("qed qedsymbol"), "∎"),
    "\\ie": "i.e.",
    "\\eg": "e.g.",
    "\\iid": "i.i.d.",
    "\\ss": "ß",
}

# Inside their argument a dollar opens a formula, where elsewhere it would close one
TEXT_COMMANDS = _commands(
    """text textrm textbf textit textsf texttt textnormal textup textsc emph mbox hbox fbox makebox tag intertext
    shortintertext footnote"""
)
# `\hat\w` takes all that `\w` stands for, so its expansion needs braces there
ARGUMENT_COUNTS = {
    **dict.fromkeys(_commands("frac dfrac tfrac cfrac nicefrac binom dbinom tbinom overset underset stackrel"), 2),
    **dict.fromkeys(
        _commands(
            """sqrt hat widehat bar overline underline tilde widetilde vec dot ddot check mathbf mathrm mathcal mathbb
            mathsf boldsymbol bm"""
        )
        | {"^", "_"},
        1,
    ),
}
# Authors redefine these for their looks; the standard meaning is the one to read
PROTECTED = frozenset(
    {*HEADING_LEVELS, *INCLUDES, *SUBFILES, *PACKAGES, *REFERENCES, *CITATIONS} - {"\\lecture"}
    | _commands("[ ] ( ) \\")
    | _commands(
        """begin end item label par left right middle frac sqrt text textbf emph footnote caption maketitle tag sum prod
        int overline widehat widetilde underbrace overbrace cdot mid qed qedsymbol"""
    )
)

# What LaTeX defines before any package is loaded, as far as notes provide it again or ask for it
KERNEL_COMMANDS = frozenset(GREEK) | _commands(
    """log lg ln exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan det dim ker hom deg gcd arg lim
    limsup liminf sup inf max min Pr Re Im bmod pmod frac sqrt choose over sum prod int oint bigcup bigcap partial nabla
    infty ell hbar emptyset aleph le leq ge geq ne neq ll gg approx equiv sim simeq cong doteq propto asymp in notin ni
    subset subseteq supset supseteq prec succ preceq succeq perp parallel mid to gets mapsto iff rightarrow leftarrow
    Rightarrow Leftarrow Leftrightarrow pm mp times div cdot ast star circ bullet cup cap setminus wedge vee land lor
    lnot neg not oplus otimes odot forall exists top bot dagger prime angle triangle langle rangle lfloor rfloor lceil
    rceil lbrace rbrace lbrack rbrack vert Vert backslash dots ldots cdots vdots ddots hat bar tilde vec dot ddot check
    breve widehat widetilde overline underline underbrace overbrace stackrel mathrm mathbf mathit mathsf mathtt mathcal
    left right middle big Big bigg Bigg quad qquad displaystyle ensuremath mbox textbf textit textrm texttt emph label
    ref cite item footnote caption input include begin end par newcommand renewcommand providecommand def let
    NewDocumentCommand P S H L O a b c d i j k l o r t u v aa ae oe ss AA AE OE"""
)
PACKAGE_COMMANDS = {
    "amsmath": _commands(
        """text binom dbinom tbinom dfrac tfrac cfrac operatorname DeclareMathOperator eqref boldsymbol overset underset
        lvert rvert lVert rVert iint iiint implies impliedby mod boxed tag substack intertext"""
    ),
    "amsfonts": _commands("mathbb mathfrak square checkmark"),
    "amssymb": _commands("leqslant geqslant lesssim gtrsim triangleq varnothing therefore because intercal"),
    "amsthm": _commands("proof qed qedhere theoremstyle"),
    "mathtools": _commands("coloneqq eqqcolon DeclarePairedDelimiter mathclap"),
    "hyperref": _commands("href url autoref hypersetup phantomsection"),
    "graphicx": _commands("includegraphics"),
    "xcolor": _commands("color textcolor definecolor"),
    **dict.fromkeys(("book", "report"), _commands("chapter section")),
    "article": _commands("section"),
}
IMPLIED_PACKAGES = {"mathtools": ["amsmath"], "physics": ["amsmath"], "amssymb": ["amsfonts"]}
# Commands that an engine, a class or a package may well define
FOREIGN_COMMAND = re.compile(
    r"\\(?:(?!iftoggle@|@physics@).*@.*|(?:if)?(?i:pdf|xetex|luatex|directlua|etex|HCode|KOMA|beamer).*|"
    r"theorem|lemma|corollary|definition|example|abstract|subtitle|frontmatter|frametitle|paragraph|subparagraph)"
)
