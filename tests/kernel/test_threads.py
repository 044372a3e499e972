"""Threads share the tables of terms and types, and one Z3 context. Each test forces the switches of thread itself."""

import sys
from itertools import count
from threading import Event, Thread, current_thread

import pytest
import sympy
import z3
from flint import ctx

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel.enclosure import precision
from pbsym.numerics.work import evaluation
from pbsym.terms import NAT, PROP, Lambda, Num, Space, Var, ops

NUMBERS = count(7_000_000_000)  # which no other test uses, so that each term is new


def new_variable():
    return Var(f"t{next(NUMBERS)}")


def switched_at(moment, first, second):
    """The results of two tasks, if the second runs at that call or return in the first. None if there are fewer."""
    events, results = count(), []
    rival = Thread(target=lambda: results.append(second()))

    def switch(*_):
        if next(events) == moment:
            rival.start()
            rival.join(0.05)  # it may need a lock that the first task holds

    profiler = sys.getprofile()
    sys.setprofile(switch)
    try:
        result = first()
    finally:
        sys.setprofile(profiler)
    if rival.ident is None:
        return None
    rival.join()
    return result, results[0]


def interleaved(prepare):
    """The same at each moment in turn, for new tasks each time."""
    outcomes = []
    while (results := switched_at(len(outcomes), *prepare())) is not None:
        outcomes.append(results)
    assert len(outcomes) > 3
    return outcomes


def keyed(term):
    """Whether keys are made at once or on demand, this makes it."""
    assert term.key is not None
    return term


def test_a_true_and_a_false_claim_made_at_once_are_not_taken_for_each_other():
    def prepare():
        large = Num(next(NUMBERS))
        return (lambda: keyed(ops.lt(0, large))), (lambda: keyed(ops.lt(large, 0)))

    for true, false in interleaved(prepare):
        with pytest.raises(Refusal):
            kernel.transport(kernel.reflexivity(true, false), kernel.numeric(true))


MAKERS = {
    "a variable": lambda x: Var(x.name, PROP),
    "a numeral": lambda x: Num(x.name[1:]),
    "an inequation": lambda x: x.ne(0),
    "a function": lambda x: Lambda(x, x + Num(x.name[1:])),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_different_terms_made_at_once_have_different_keys(make):
    def prepare():
        x, y = new_variable(), new_variable()
        return (lambda: keyed(make(x))), (lambda: keyed(make(y)))

    for one, other in interleaved(prepare):
        related = [part for term in (one, other) for part in (term, *(term.args[:1] if term.op else ()))]
        related += [term.args[0].eq(0) for term in (one, other) if term.op is ops.ne]
        assert len({term.key for term in related}) == len(related)


@pytest.mark.parametrize("kind", [Var, Space])
def test_a_name_declared_twice_at_once_is_one_thing(kind):
    """Two variables with one key would let `generalise` bind one while a hypothesis constrains the other."""

    def prepare():
        name = f"t{next(NUMBERS)}"
        return (lambda: kind(name),) * 2

    for one, other in interleaved(prepare):
        assert one is other


def test_a_symbol_that_changes_its_meaning_during_a_rule_equates_no_two_variables():
    """A plain symbol is the variable of its name that SymPy was last given, by any thread."""

    def prepare():
        x = new_variable()
        return (lambda: kernel.replace(sympy.Symbol(x.name), {})), Var(x.name, NAT).doit

    for equation, _ in interleaved(prepare):
        assert len(equation.conclusion.variables) == 1


def test_z3_is_asked_one_question_at_a_time(monkeypatch):
    x, ask, order = new_variable(), z3.Z3_eval_smtlib2_string, []
    rival = Thread(target=kernel.arithmetic, args=[x < x + next(NUMBERS)])

    def watched(context, script):
        order.append(current_thread() is rival)
        if len(order) == 1:
            rival.start()
            rival.join(0.3)  # it ends within this only if it is let in
        answer = ask(context, script)
        order.append(current_thread() is rival)
        return answer

    monkeypatch.setattr(z3, "Z3_eval_smtlib2_string", watched)
    kernel.arithmetic(x < x + next(NUMBERS))
    rival.join()
    assert order == [False, False, True, True]


def test_each_thread_computes_at_its_own_precision_and_leaves_the_callers():
    before, entered, left, seen = ctx.prec, Event(), Event(), []

    def evaluate():
        with evaluation(300, 1):
            entered.set()
            left.wait()
            seen.append(ctx.prec)

    rival = Thread(target=evaluate)
    with precision(200):
        rival.start()
        entered.wait(0.2)  # it is set within this only if the rival is let in
        seen.append(ctx.prec)
    left.set()
    rival.join()
    assert (seen, ctx.prec) == ([200, 300], before)
