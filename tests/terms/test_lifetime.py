"""Keys under garbage collection, digests and pickles."""

import gc
import pickle
import subprocess
import sys

import pytest

from pbsym.errors import TermError
from pbsym.terms import INT, App, Definition, Dist, Lambda, Num, Space, Var, core, digest, for_all, ops, vocabulary

x, y = Var("x"), Var("y")
Q, P = (Var(name, Dist(Space("W"))) for name in "QP")
DOUBLE = Definition("double", [x], 2 * x)
TERMS = [
    x, Var("x", INT), Num("0.10"), Num("0.1"), ops.PI, Var("pi"), x <= y, y >= x, Lambda(x, x), Lambda(y, y),
    vocabulary.KL(Q, P), ops.literal(2, 1)(x, y), ops.literal(1, 2)(x, y), DOUBLE(y),
    Definition("double", [x], x + x)(y), ops.summation(1, 3, lambda k: k * x),
]  # fmt: skip


@pytest.fixture(autouse=True, scope="module")
def _without_older_objects():
    """The collections here need not visit what other tests have left."""
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


def claim(number):
    return for_all(x, Definition("shift", [y], y + number)(x).ne(ops.summation(1, 2, lambda k: k * number)))


def table_sizes():
    while gc.collect():
        pass
    return len(core._KEYS), len(core._TERMS), len(core._LEAVES)


def test_nothing_is_kept_of_a_term_that_is_gone():
    claim(8_000_000)
    before = table_sizes()
    terms = [claim(8_000_001 + step) for step in range(50)]
    assert table_sizes() > before
    del terms
    assert table_sizes() <= before


def test_a_key_outlives_its_term_and_fits_no_other():
    key = for_all(x, x < 8_100_000).key
    gc.collect()
    assert all(for_all(x, x < 8_100_001 + step).key != key for step in range(200))
    assert for_all(y, Num("8100000.0") > y).key == key


def test_equal_terms_have_equal_keys_even_if_the_table_loses_an_entry(monkeypatch):
    """As when the collector removes a dead entry just after another thread has replaced it."""
    one = for_all(x, x.ne(8_200_000))
    monkeypatch.setattr(core, "_KEYS", {})
    other = for_all(y, ~y.eq(8_200_000))
    assert one.key is not other.key and {one.key} == {other.key}


def test_a_variable_that_escapes_from_a_binder_is_not_its_namesake():
    escaped = []
    ops.summation(1, 2, lambda k: escaped.append(k) or k)
    assert Var(escaped[0].name, INT).key != escaped[0].key


@pytest.mark.parametrize("term", TERMS, ids=str)
def test_a_pickle_gives_the_same_object(term):
    assert pickle.loads(pickle.dumps(term)) is term


def test_a_pickle_is_type_checked():
    class Forged:
        def __reduce__(self):
            return App, (ops.add, x, Q)

    with pytest.raises(TermError):
        pickle.loads(pickle.dumps(Forged()))


def test_digests_tell_terms_apart_and_are_the_same_in_another_process():
    script = "import pickle, sys; from pbsym.terms import digest; print(*map(digest, pickle.load(sys.stdin.buffer)))"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(TERMS), capture_output=True, check=True)
    assert done.stdout.decode().split() == [*map(digest, TERMS)]
    assert len({*map(digest, TERMS)}) == len(TERMS)
