"""The one table of distributions reaches `kl`, the LaTeX reader and `check`."""

from itertools import product

import pytest

from pbsym import kl
from pbsym.distributions import FAMILIES
from pbsym.errors import InputError
from pbsym.latex.read import Scope, read_formula, readings
from pbsym.terms import NAT, MatrixType, Var, ops

SCOPE = Scope(families=FAMILIES).declare("X", random=True).declare("u", NAT).declare("v", NAT)
u, v = Var("u", NAT), Var("v", NAT)
SCALAR = [f for f in FAMILIES.values() if f.names and not any(isinstance(p.type, MatrixType) for p in f.parameters)]


def laws(source):
    (step,) = read_formula(rf"X \sim {source}").statements[0].steps
    return [reading.right for reading in readings(step.left.tree, "sim", step.right.tree, SCOPE)]


@pytest.mark.parametrize("family", SCALAR, ids=lambda family: family.name)
def test_labelled_parameters_have_one_reading(family):
    for words in product(*family.parameter_words):
        expected = family(*(family.keywords[word][1](var) for word, var in zip(words, (u, v, u), strict=False)))
        if (family.name, words[-1]) == ("Normal", "variance"):
            expected = FAMILIES["NormalByVariance"](u, v)
        values = dict(reversed([*zip(words, "uvu", strict=False)]))
        assert laws(family.latex(values)) == [expected]


@pytest.mark.parametrize(
    ("source", "name", "meant"),
    [
        (r"\chi^2_u", "ChiSquared", [(u,)]),
        (r"\chi_{u-1}^{2}", "ChiSquared", [(u - 1,)]),
        (r"\chi^2(u)", "ChiSquared", [(u,)]),
        (r"\text{Inv-Gamma}(u, v)", "InverseGamma", [(u, v)]),
        (r"\mathrm{HalfNormal}(u)", "HalfNormal", [(u,), (ops.sqrt(u),)]),
        (r"\mathrm{Exp}(u)", "Exponential", [(u,), (1 / u,)]),
        (r"\mathrm{Bin}(n = u, p = v)", "Binomial", [(u, v)]),
        (r"N(u, v^2)", "NormalByVariance", [(u, v**2)]),
    ],
)
def test_spellings(source, name, meant):
    assert laws(source) == [FAMILIES[name](*parameters) for parameters in meant]


def test_kl_takes_the_same_spellings_but_no_single_letter():
    assert kl("Bern(1/2)", "bernoulli(1/4)").q is FAMILIES["Bernoulli"](ops.div(1, 2))
    with pytest.raises(InputError, match="no family"):
        kl("N(0, 4)", "N(0, 1)")


def test_no_two_families_share_a_name():
    aliases = [alias for family in FAMILIES.values() for alias in family.aliases]
    assert len(aliases) == len(set(aliases))
