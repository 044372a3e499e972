"""`FAMILIES`, the one table of distributions, which `kl`, the LaTeX reader and `check` all use.

Each family states its names, its support, its log density and its moments, and no divergence.
"""

from pbsym.distributions.family import Family, Support, c, case, integers, interval, x
from pbsym.errors import InputError
from pbsym.kernel.axioms.integral_tables import simplex
from pbsym.terms import INT, NAT, Definition, Lambda, Matrix, Term, Var, as_term, between, for_all, if_then, ops
from pbsym.terms.operators import INFINITY, PI, binomial, digamma, erf, exp, factorial, gamma, log, sqrt
from pbsym.terms.vocabulary import dimension, dot, positive_definite

mu, sigma, alpha, beta, lam = (Var(name) for name in ("mu", "sigma", "alpha", "beta", "lam"))
a, b, k, p, v, n, i = Var("a"), Var("b"), Var("k"), Var("p"), Var("v"), Var("n", NAT), Var("i", INT)

trigamma = Definition("trigamma", [a], ops.derivative(Lambda(x, digamma(x)), a), r"\psi'(<a>)")
euler_gamma = Definition("euler_gamma", [], -digamma(1), r"\gamma")

Normal = Family(
    "Normal", {mu: "mean", sigma: "sd"}, [sigma > 0], interval(),
    names=("normal", "gaussian"), spellings=("N", "Norm"),
    words={"standard deviation": sigma, "variance": sigma.eq(sqrt(x)), "precision": sigma.eq(1 / sqrt(x))},
    log_density=-((x - mu) ** 2) / (2 * sigma**2) - log(sigma) - log(2 * PI) / 2,
    moments={
        x: mu,
        x**2: mu**2 + sigma**2,
        exp(c * x): exp(c * mu + c**2 * sigma**2 / 2),
        abs(x - c): sigma * sqrt(2 / PI) * exp(-((mu - c) ** 2) / (2 * sigma**2))
        + (mu - c) * erf((mu - c) / (sqrt(2) * sigma)),
    },
)  # fmt: skip
NormalByVariance = Family(
    "NormalByVariance", {mu: "mean", v: "variance"}, [v > 0], interval(),
    listed=False,
    log_density=-((x - mu) ** 2) / (2 * v) - log(v) / 2 - log(2 * PI) / 2,
    moments={x: mu, x**2: mu**2 + v},
    notation=r"\mathcal{N}(<mu>, <v>)",
)  # fmt: skip
HalfNormal = Family(
    "HalfNormal", {sigma: "scale"}, [sigma > 0], interval(0),
    names=("half-normal",), words={"variance parameter": sigma.eq(sqrt(x))},
    conventions=("scale", "variance parameter"),
    log_density=-(x**2) / (2 * sigma**2) - log(sigma) + log(2 / PI) / 2,
    moments={
        x: sigma * sqrt(2 / PI),
        x**2: sigma**2,
        1 / x: INFINITY,
        log(x): log(sigma) + (log(2) + digamma(ops.div(1, 2))) / 2,
        log(x) ** 2: (log(sigma) + (log(2) + digamma(ops.div(1, 2))) / 2) ** 2 + trigamma(ops.div(1, 2)) / 4,
    },
)  # fmt: skip
LogNormal = Family(
    "LogNormal", {mu: "mu", sigma: "sd"}, [sigma > 0], interval(0),
    names=("log-normal",), spellings=("LogNorm", "LN"), words={"sigma": sigma},
    log_density=-((log(x) - mu) ** 2) / (2 * sigma**2) - log(x) - log(sigma) - log(2 * PI) / 2,
    moments={
        x: exp(mu + sigma**2 / 2),
        x**2: exp(2 * mu + 2 * sigma**2),
        1 / x: exp(sigma**2 / 2 - mu),
        log(x): mu,
        log(x) ** 2: mu**2 + sigma**2,
    },
)  # fmt: skip
Laplace = Family(
    "Laplace", {mu: "loc", b: "scale"}, [b > 0], interval(),
    names=("laplace", "laplacian", "double exponential"), spellings=("Lap",), words={"location": mu, "mean": mu},
    log_density=-abs(x - mu) / b - log(2 * b),
    moments={x: mu, x**2: mu**2 + 2 * b**2, abs(x - mu): b, abs(x - c): abs(mu - c) + b * exp(-abs(mu - c) / b)},
)  # fmt: skip
Uniform = Family(
    "Uniform", {a: "a", b: "b"}, [a < b], interval(a, b),
    names=("uniform",), spellings=("U", "Unif", "Uni"), words={"minimum": a, "maximum": b},
    log_density=-log(b - a),
    moments={
        x: (a + b) / 2,
        x**2: (a**2 + a * b + b**2) / 3,
        1 / x: [case((log(b) - log(a)) / (b - a), a > 0), case(INFINITY, a.eq(0))],
        log(x): [case((b * log(b) - a * log(a)) / (b - a) - 1, a > 0), case(log(b) - 1, a.eq(0))],
        log(x) ** 2: [
            case((b * (log(b) - 1) ** 2 - a * (log(a) - 1) ** 2) / (b - a) + 1, a > 0),
            case((log(b) - 1) ** 2 + 1, a.eq(0)),
        ],
        log(1 - x): [
            case(((1 - a) * log(1 - a) - (1 - b) * log(1 - b)) / (b - a) - 1, b < 1),
            case(log(1 - a) - 1, b.eq(1)),
        ],
        abs(x - c): case(((c - a) ** 2 + (b - c) ** 2) / (2 * (b - a)), a < c, c < b),
    },
)  # fmt: skip
Exponential = Family(
    "Exponential", {lam: "rate"}, [lam > 0], interval(0),
    names=("exponential",), spellings=("Exp", "Expo"),
    words={"scale": lam.eq(1 / x), "mean": lam.eq(1 / x)}, conventions=("rate", "scale"),
    log_density=log(lam) - lam * x,
    moments={
        x: 1 / lam,
        x**2: 2 / lam**2,
        x**c: case(gamma(c + 1) / lam**c, c > 0),
        1 / x: INFINITY,
        log(x): digamma(1) - log(lam),
        log(x) ** 2: (digamma(1) - log(lam)) ** 2 + trigamma(1),
        abs(x - c): case(c - 1 / lam + 2 * exp(-lam * c) / lam, c > 0),
    },
)  # fmt: skip
Gamma = Family(
    "Gamma", {alpha: "shape", beta: "rate"}, [alpha > 0, beta > 0], interval(0),
    names=("gamma",), spellings=("Gam", "Ga"), words={"scale": beta.eq(1 / x)}, conventions=("rate", "scale"),
    log_density=(alpha - 1) * log(x) - beta * x + alpha * log(beta) - log(gamma(alpha)),
    moments={
        x: alpha / beta,
        x**2: alpha * (alpha + 1) / beta**2,
        x**c: case(gamma(alpha + c) / (gamma(alpha) * beta**c), c > 0),
        1 / x: [case(beta / (alpha - 1), alpha > 1), case(INFINITY, alpha <= 1)],
        log(x): digamma(alpha) - log(beta),
        log(x) ** 2: (digamma(alpha) - log(beta)) ** 2 + trigamma(alpha),
    },
)  # fmt: skip
ChiSquared = Family(
    "ChiSquared", {k: "degrees of freedom"}, [k > 0], interval(0),
    names=("chi-squared", "chi-square"), spellings=(r"\chi^2", "Chi2", "ChiSq"), words={"df": k, "mean": k},
    log_density=(k / 2 - 1) * log(x) - x / 2 - k / 2 * log(2) - log(gamma(k / 2)),
    moments={
        x: k,
        x**2: k * (k + 2),
        1 / x: [case(1 / (k - 2), k > 2), case(INFINITY, k <= 2)],
        log(x): digamma(k / 2) + log(2),
        log(x) ** 2: (digamma(k / 2) + log(2)) ** 2 + trigamma(k / 2),
    },
)  # fmt: skip
InverseGamma = Family(
    "InverseGamma", {alpha: "shape", beta: "scale"}, [alpha > 0, beta > 0], interval(0),
    names=("inverse gamma",), spellings=("InvGamma",),
    log_density=-(alpha + 1) * log(x) - beta / x + alpha * log(beta) - log(gamma(alpha)),
    moments={
        x: [case(beta / (alpha - 1), alpha > 1), case(INFINITY, alpha <= 1)],
        x**2: [case(beta**2 / ((alpha - 1) * (alpha - 2)), alpha > 2), case(INFINITY, alpha <= 2)],
        1 / x: alpha / beta,
        log(x): log(beta) - digamma(alpha),
        log(x) ** 2: (log(beta) - digamma(alpha)) ** 2 + trigamma(alpha),
    },
)  # fmt: skip
Beta = Family(
    "Beta", {a: "a", b: "b"}, [a > 0, b > 0], interval(0, 1),
    names=("beta",), spellings=("Bet",), words={"alpha": a, "beta": b},
    log_density=(a - 1) * log(x) + (b - 1) * log(1 - x) + log(gamma(a + b)) - log(gamma(a)) - log(gamma(b)),
    moments={
        x: a / (a + b),
        x**2: a * (a + 1) / ((a + b) * (a + b + 1)),
        1 / x: [case((a + b - 1) / (a - 1), a > 1), case(INFINITY, a <= 1)],
        log(x): digamma(a) - digamma(a + b),
        log(1 - x): digamma(b) - digamma(a + b),
        log(x) ** 2: (digamma(a) - digamma(a + b)) ** 2 + trigamma(a) - trigamma(a + b),
    },
)  # fmt: skip
Weibull = Family(
    "Weibull", {k: "shape", b: "scale"}, [k > 0, b > 0], interval(0),
    names=("weibull",), caveat="the Weibull distribution takes its shape, and then its scale",
    log_density=log(k) - k * log(b) + (k - 1) * log(x) - x**k / b**k,
    moments={
        x: b * gamma(1 + 1 / k),
        x**k: b**k,
        x**c: case(b**c * gamma(1 + c / k), c > 0),
        1 / x: [case(gamma(1 - 1 / k) / b, k > 1), case(INFINITY, k <= 1)],
        log(x): log(b) + digamma(1) / k,
        log(x) ** 2: (log(b) + digamma(1) / k) ** 2 + trigamma(1) / k**2,
    },
)  # fmt: skip
Pareto = Family(
    "Pareto", {b: "scale", alpha: "shape"}, [b > 0, alpha > 0], interval(b),
    names=("pareto",), caveat="the Pareto distribution takes its least value, and then its shape",
    log_density=log(alpha) + alpha * log(b) - (alpha + 1) * log(x),
    moments={
        x: case(alpha * b / (alpha - 1), alpha > 1),
        x**c: case(alpha * b**c / (alpha - c), alpha > c),
        1 / x: alpha / (b * (alpha + 1)),
        log(x): log(b) + 1 / alpha,
        log(x) ** 2: (log(b) + 1 / alpha) ** 2 + 1 / alpha**2,
    },
)  # fmt: skip
Gumbel = Family(
    "Gumbel", {mu: "loc", beta: "scale"}, [beta > 0], interval(),
    names=("gumbel",), words={"location": mu}, caveat="the Gumbel distribution is that of a maximum",
    log_density=-(x - mu) / beta - exp(-(x - mu) / beta) - log(beta),
    moments={
        x: mu - beta * digamma(1),
        x**2: (mu - beta * digamma(1)) ** 2 + beta**2 * trigamma(1),
        exp(c * x): case(exp(c * mu) * gamma(1 - c * beta), c * beta < 1),
    },
)  # fmt: skip
_cauchy, _student = log(1 + (x - mu) ** 2 / b**2), log(1 + (x - mu) ** 2 / (k * b**2))
Cauchy = Family(
    "Cauchy", {mu: "loc", b: "scale"}, [b > 0], interval(),
    names=("cauchy",), words={"location": mu},
    log_density=-_cauchy - log(PI * b),
    moments={_cauchy: digamma(1) - digamma(ops.div(1, 2))},
)  # fmt: skip
StudentT = Family(
    "StudentT", {k: "df", mu: "loc", b: "scale"}, [k > 0, b > 0], interval(),
    names=("student t",), spellings=("Student", "StudentsT"),
    log_density=log(gamma((k + 1) / 2)) - log(gamma(k / 2)) - log(k * PI) / 2 - log(b) - (k + 1) / 2 * _student,
    moments={_student: digamma((k + 1) / 2) - digamma(k / 2)},
)  # fmt: skip

Bernoulli = Family(
    "Bernoulli", {p: "p"}, [p > 0, p < 1], integers(0, 1),
    names=("bernoulli",), spellings=("Bern", "Ber"),
    words={"parameter": p, "probability": p, "success probability": p, "mean": p, "bias": p},
    log_density=x * log(p) + (1 - x) * log(1 - p),
    moments={x: p, log(factorial(x)): 0},
    mass=ops.ite(x.eq(1), p, 1 - p),
    edges={p.eq(0): 0, p.eq(1): 1},
)  # fmt: skip
Binomial = Family(
    "Binomial", {n: "n", p: "p"}, [n > 0, p > 0, p < 1], integers(0, n),
    names=("binomial",), spellings=("Bin", "Binom"), words={"trials": n, "probability": p, "success probability": p},
    log_density=log(binomial(n, x)) + x * log(p) + (n - x) * log(1 - p),
    moments={x: n * p, x**2: n * p * (1 - p) + (n * p) ** 2},
    mass=binomial(n, x) * p**x * (1 - p) ** (n - x),
    edges={n.eq(0): 0, p.eq(0): 0, p.eq(1): n},
)  # fmt: skip
Poisson = Family(
    "Poisson", {lam: "rate"}, [lam > 0], integers(0),
    names=("poisson",), spellings=("Poiss", "Pois", "Poi", "Po"),
    words={"parameter": lam, "mean": lam, "intensity": lam},
    log_density=x * log(lam) - lam - log(factorial(x)),
    moments={x: lam, x**2: lam + lam**2},
    mass=lam**x * exp(-lam) / factorial(x),
    edges={lam.eq(0): 0},
)  # fmt: skip
Geometric = Family(
    "Geometric", {p: "p"}, [p > 0, p < 1], integers(1),
    names=("geometric",), spellings=("Geom", "Geo"), words={"parameter": p, "probability": p, "success probability": p},
    caveat="the geometric distribution starts at 1",
    log_density=log(p) + (x - 1) * log(1 - p),
    moments={x: 1 / p, x**2: (2 - p) / p**2},
    mass=p * (1 - p) ** (x - 1),
    edges={p.eq(1): 1},
)  # fmt: skip

# A point mass at an integer, as a mass function. Users write PointMass, which may sit at any real.
Atom = Family("Atom", {i: "point"}, [], Support(ops.COUNTING, x, x.eq(i), i, i), as_term(0), mass=as_term(1))


def over_entries(vector: Term, body: Term) -> Term:
    """The sum of `body` as i runs over the entries."""
    return ops.summation(1, dimension(vector.type.parts[0]), Lambda(i, body))


def each_entry(vector: Term, claim: Term) -> Term:
    return for_all(i, if_then(between(1, i, dimension(vector.type.parts[0])), claim))


VECTOR = Matrix("d")
masses, alphas, mean, point = (Var(name, VECTOR) for name in ("p", "alpha", "mu", "x"))
covariance = Var("Sigma", Matrix("d", "d"))
squares = Definition("squares", [mean], ops.tabulate(mean, lambda i: lambda j: mean[i] ** 2), "<mu>^2")

Categorical = Family(
    "Categorical", {masses: "[p1, ...]"}, [each_entry(masses, masses[i] >= 0), over_entries(masses, masses[i]).eq(1)],
    integers(1, dimension("d"), where=masses[x] > 0),
    names=("categorical",), spellings=("Cat",), words={"probabilities": masses},
    log_density=log(masses[x]),
    mass=masses[x],
)  # fmt: skip
MultivariateNormal = Family(
    "MultivariateNormal", {mean: "[mean]", covariance: "[[covariance]]"}, [positive_definite(covariance)],
    Support(ops.lebesgue(VECTOR), point, ops.TRUE),
    names=("multivariate normal", "multivariate gaussian"), spellings=("MVN", "MVNormal"),
    words={"covariance matrix": covariance},
    log_density=-dot(point - mean, ops.inverse(covariance) @ (point - mean)) / 2
    - log(ops.det(covariance)) / 2 - dimension("d") * log(2 * PI) / 2,
    notation=r"\mathcal{N}(<mu>, <Sigma>)",
)  # fmt: skip
Dirichlet = Family(
    "Dirichlet", {alphas: "[a1, ...]"}, [each_entry(alphas, alphas[i] > 0), over_entries(alphas, alphas[i]) > 0],
    Support(simplex(ops.zeros("d")), point, each_entry(point, point[i] > 0)),
    names=("dirichlet",), spellings=("Dir",), words={"concentration": alphas},
    log_density=over_entries(point, (alphas[i] - 1) * log(point[i]))
    + log(gamma(over_entries(alphas, alphas[i]))) - over_entries(alphas, log(gamma(alphas[i]))),
)  # fmt: skip

_REPLACEABLE = (Weibull, Pareto, Gumbel, Cauchy, StudentT)  # no proof names them, and their conventions vary
FAMILIES = {
    family.name: family
    for family in (
        Normal, LogNormal, Laplace, Uniform, Exponential, Gamma, Beta, HalfNormal, InverseGamma, ChiSquared, Bernoulli,
        Categorical, Binomial, Poisson, Geometric, Dirichlet, MultivariateNormal, NormalByVariance, *_REPLACEABLE,
    )
}  # fmt: skip
BUILT_IN = dict(FAMILIES)
# What `kl` takes beside the families: the meanings of the parameters, and other names.
OTHERS = {"PointMass": ("point",), "IsotropicNormal": ("mean", "sd"), "DiagonalNormal": ("mean", "sd")}
_OTHER_NAMES = {
    "dirac": "PointMass", "delta": "PointMass", "diagonalgaussian": "DiagonalNormal", "independent": "Product",
    **{name.lower(): name for name in (*OTHERS, "Product")},
}  # fmt: skip


def names_by_alias() -> dict[str, str]:
    """The name that each alias stands for."""
    return {**_OTHER_NAMES, **{alias: name for name, family in FAMILIES.items() for alias in sorted(family.aliases)}}


def signatures() -> dict[str, str]:
    """Each distribution that `pbsym list` shows, with its parameters."""
    listed = {name: family.signature for name, family in FAMILIES.items() if family.listed}
    return listed | {name: f"{name}({', '.join(meanings)})" for name, meanings in OTHERS.items()}


def register(family: Family) -> Family:
    """Make a family known to `kl`, the LaTeX reader and `check`. Its moments are proved when first needed."""
    if not (family.name.isascii() and family.name.isalnum() and family.name[0].isalpha()):
        raise InputError(f"{family.name!r} cannot name a family: use letters and digits")
    replaced = FAMILIES[family.name].aliases if FAMILIES.get(family.name) in _REPLACEABLE else frozenset()
    if taken := sorted(family.aliases - replaced & names_by_alias().keys()):
        raise InputError(f"there is already a family named {names_by_alias()[taken[0]]}, also written {taken[0]}")
    if not family.parameters or {var.name for var in family.parameters} & {"x", "c"}:
        raise InputError(f"{family.name} needs parameters, with names other than x and c")
    if any((meant.args or [meant])[0] not in family.parameters for meant in family.words.values()):
        raise InputError(f"each of the words of {family.name} must give one of its parameters")
    if any(family.keywords.get(word, (-1,))[0] != len(family.parameters) - 1 for word in family.conventions):
        raise InputError(f"each of the conventions of {family.name} must be a word for its last parameter")
    FAMILIES[family.name] = family
    return family


def family_of(distribution: Term) -> Family | None:
    """The family that the term applies, if any."""
    family = FAMILIES.get(distribution.op.name) if distribution.op else None
    return family if family and family.definition is distribution.op else None
