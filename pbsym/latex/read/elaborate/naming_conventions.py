"""What authors usually mean by a letter. Consulted only for a symbol that nothing declares."""

import re


def _letters(text: str) -> frozenset[str]:
    return frozenset(word if len(word) == 1 else "\\" + word for word in text.split())


INDICES = _letters("i j k l m n t")
SUM_INDICES = INDICES | _letters("r ell")
COUNTS = _letters("n m k d N M K D T")
FUNCTIONS = _letters("f g F G H phi varphi psi Phi Psi ell Lambda Gamma")
BARE_FUNCTIONS = _letters("f g")
OFTEN_FUNCTIONS = FUNCTIONS | _letters("h L R M J V I u")
SOMETIMES_FUNCTIONS = _letters("p q sigma delta mu")
MEASURES = _letters("P Q D mu nu pi rho Pi p q")
PLAINLY_MEASURES = _letters("P Q pi rho mu nu")
RANDOM = _letters("X Y Z")
CONSTANTS = _letters(
    "a b c d k m n p q s t C K N alpha beta gamma delta epsilon varepsilon eta lambda mu sigma tau theta"
)
RESTRICTED = _letters("p q r s t alpha beta gamma delta epsilon varepsilon eta lambda sigma tau")
NEVER_MATRICES = _letters("L N T")
SPACES = _letters("Omega Theta")
ASYMPTOTIC = _letters("O o Omega Theta")

_SCRIPTS = re.compile(r"[_^'].*")
_ESTIMATE = re.compile(r"^\\(hat|bar|tilde)|_S\b|[_^].*(?i:e ?r ?m|e ?m ?p)")
_DRESS = re.compile(r"\\[a-z]+\{|[_^'].*|\}")


def letter(name: str) -> str:
    r"""A name without its accents, font and scripts: `\hat{R}_S` gives `R`."""
    return _DRESS.sub("", name)


def unscripted(name: str) -> str:
    return _SCRIPTS.sub("", name)


def is_capital(name: str) -> bool:
    return letter(name).lstrip("\\")[:1].isupper()


def is_word(name: str) -> bool:
    return name.startswith(r"\mathrm{") and len(letter(name)) > 1


def is_an_estimate(name: str) -> bool:
    r"""Whether it is dressed as what is computed from data: `\hat{R}`, `L_S`, `h_{ERM}`."""
    return bool(_ESTIMATE.search(name))


def is_bold(name: str) -> bool:
    return r"\mathbf{" in name.partition("_")[0] or name.startswith(r"\vec{")


def names_a_space(name: str) -> bool:
    return name.startswith((r"\mathcal{", r"\mathscr{", r"\mathbb{")) or letter(name) in SPACES
