"""The formula reader, from text to typed terms, beside `sympy.parsing.latex.parse_latex` on the same formulas."""

from time import process_time

from sympy.parsing.latex import parse_latex

from pbsym.latex.read import ReadError, Scope, read_formula, read_term, readings

# Only what both can parse. A run appends its own number, so that no cache of either has seen the formula.
FORMULAS = [
    r"\frac{D^2}{2 \gamma K} + \frac{\gamma G^2}{2} = \frac{D G}{\sqrt{K}}",
    r"2 \exp(-2 m \epsilon^2) \leq \delta",
    r"\frac{x}{1+x} \leq \log(1+x)",
    r"r + \sqrt{\frac{K + \ln(2 \sqrt{n} / \delta)}{2n}} \leq 0.1779",
    r"\sum_{k=1}^{m} (y_k - c)^2 = \sum_{k=1}^{m} y_k^2 - 2 c \sum_{k=1}^{m} y_k + m c^2",
    r"\ln \frac{1-a}{1-b} + a \cdot \ln \frac{a}{b} \geq 2 (a - b)^2",
    r"\int_0^1 x^{a-1} (1-x)^{b-1} dx \leq 1",
    r"E_Q[h] \leq K + \log E_P[e^h]",
    r"R(Q) \leq r + \frac{K + \log(1/\delta)}{\lambda n} + \frac{\lambda}{8}",
    r"\prod_{j=1}^{n} \cosh(s a_j) \leq \exp(\frac{s^2}{2} \sum_{j=1}^{n} a_j^2)",
    r"0.05 + \frac{1.3863 + \log 10}{2 (100)} + \frac{2}{8} = 0.05 + \frac{3.6889}{200} + 0.25",
    r"\lim_{h \to 0} \frac{g(u+h) - g(u)}{h} = \frac{d}{du} g(u)",
]


def to_terms(source: str) -> None:
    for step in read_formula(source).statements[0].steps:
        readings(step.left.tree, step.sign.relation, step.right.tree, Scope())


def seconds(read) -> float:
    """For one formula, in the best of some runs. The first run, which loads and warms the parser, never wins."""
    times = []
    for run in range(6):
        start = process_time()
        for formula in FORMULAS:
            read(f"{formula} + {run}")
        times.append(process_time() - start)
    return min(times) / len(FORMULAS)


def refusal(source: str) -> str:
    start = process_time()
    try:
        read_term(source)
    except ReadError:
        return f"{process_time() - start:.2f} s"
    return "not refused"


def measure() -> dict[str, str]:
    trees, terms, theirs = seconds(read_formula), seconds(to_terms), seconds(parse_latex)
    return {
        "a formula to trees": f"{trees * 1e3:.2f} ms",
        "a formula to typed terms": f"{terms * 1e3:.2f} ms",
        "a formula through SymPy's parse_latex": f"{theirs * 1e3:.1f} ms",
        "formula reader, speed-up to trees": f"{theirs / trees:.0f}×",
        "formula reader, speed-up to typed terms (target: at least 10)": f"{theirs / terms:.0f}×",
        "refusing 20,000 nested brackets": refusal("(" * 20_000 + "x" + ")" * 20_000),
    }
