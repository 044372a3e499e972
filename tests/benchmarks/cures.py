"""How many printed cures pass the audit: on Hamming's problems as FPBench lists them, and on four divergences."""

from pbsym.edges import audit, edges

QUADRATIC, HALVED = [r"b^2 \ge 4ac", r"a \ne 0"], [r"b^2 \ge ac", r"a \ne 0"]
NONZERO, NONNEGATIVE, UNIT = [r"x \ne 0"], [r"x \ge 0"], ["-1 < x < 1"]
HAMMING = {
    r"\sqrt{x+1} - \sqrt{x}": NONNEGATIVE,
    r"\sin(x+h) - \sin x": [],
    r"\frac{1 - \cos x}{\sin x}": NONZERO,
    r"\arctan(x+1) - \arctan x": [],
    r"\frac{1}{\sqrt{x}} - \frac{1}{\sqrt{x+1}}": NONNEGATIVE,
    r"\frac{1}{x+1} - \frac{1}{x}": [r"x \ne 0", r"x \ne -1"],
    r"\tan(x+h) - \tan x": [],
    r"\frac{1}{x+1} - \frac{2}{x} + \frac{1}{x-1}": [r"x \ne 0", r"x \ne 1", r"x \ne -1"],
    r"(x+1)^{1/3} - x^{1/3}": NONNEGATIVE,
    r"\cos(x+h) - \cos x": [],
    r"\log(x+1) - \log x": ["x > 0"],
    r"e^x - 2 + e^{-x}": [],
    r"\frac{-b + \sqrt{b^2 - 4ac}}{2a}": QUADRATIC,
    r"\frac{-b - \sqrt{b^2 - 4ac}}{2a}": QUADRATIC,
    r"\frac{-b + \sqrt{b^2 - ac}}{a}": HALVED,
    r"\frac{-b - \sqrt{b^2 - ac}}{a}": HALVED,
    r"e^x - 1": [],
    r"(x+1) \log(x+1) - x \log x - 1": ["x > 0"],
    r"\frac{1}{x} - \frac{1}{\tan x}": NONZERO,
    r"\frac{\log(1-x)}{\log(1+x)}": UNIT,
    r"\frac{1 - \cos x}{x^2}": NONZERO,
    r"\frac{x \cdot (e^{(a+b) x} - 1)}{(e^{ax} - 1)(e^{bx} - 1)}": NONZERO,
    r"\log\frac{1-x}{1+x}": UNIT,
    r"\sqrt{\frac{e^{2x} - 1}{e^x - 1}}": NONZERO,
    r"\frac{x - \sin x}{x - \tan x}": NONZERO,
    r"(x+1)^{1/y} - x^{1/y}": NONNEGATIVE,
    r"e^{ax} - 1": [],
    r"\frac{e^x}{e^x - 1}": NONZERO,
}
PAIRS = [
    ("Normal(m, s)", "Normal(u, t)"),
    ("Bernoulli(q)", "Bernoulli(p)"),
    ("Poisson(a)", "Poisson(b)"),
    ("Gamma(a, b)", "Gamma(c, d)"),
]


def failures(*what: str, where: list[str]) -> str:
    """At how many inputs the printed function fails; empty if at none."""
    found, module = edges(*what, where=where), {}
    if found.source is None:
        return "no cure"
    exec(found.source, module)  # noqa: S102  (our own output)
    result = audit(module["cured"], found.subject)
    return "" if result.passed else f"fails at {len(result.findings)} of {result.tried}"


def measure() -> dict[str, str]:
    left = {formula: fault for formula, where in HAMMING.items() if (fault := failures(formula, where=where))}
    return {
        "Hamming's problems cured (target: at least 24)": f"{len(HAMMING) - len(left)} of {len(HAMMING)}",
        **{f"`{formula}`": fault for formula, fault in left.items()},
        **{f"cure of KL({q} ‖ {p})": failures(q, p, where=[]) or "passes" for q, p in PAIRS},
    }
