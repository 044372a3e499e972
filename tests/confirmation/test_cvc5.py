"""cvc5 agrees with Z3 on every problem behind the listed results."""

import json
import subprocess
import sys

import cvc5

# In a new process, since a lemma that another test has proved puts no question again.
COLLECT = """
import json
from pbsym.kernel import smt
from pbsym.theory.catalogue import RESULTS, derivation

ask, refuted = smt._is_unsatisfiable, {}

def noting(problem):
    if answer := ask(problem):
        refuted[problem] = None
    return answer

smt._is_unsatisfiable = noting
for name in RESULTS:
    derivation(name)
print(json.dumps(list(refuted)))
"""


def answer(problem, lemmas="light"):
    solver = cvc5.Solver(terms := cvc5.TermManager())
    solver.setOption("rlimit-per", "5000000")
    solver.setOption("force-logic", "QF_NRA")
    solver.setOption("nl-ext", lemmas)
    parser = cvc5.InputParser(solver, symbols := cvc5.SymbolManager(terms))
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"{problem}\n(check-sat)", "problem")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    # Its full lemmas on products decide what it first gives up on, but are too slow for the rest.
    return answer(problem, "full") if output.startswith("unknown") and lemmas != "full" else output.strip()


def test_cvc5_finds_a_solution_where_there_is_one():
    assert answer("(declare-const x Real) (assert (< (* x x) x))") == "sat"


def test_cvc5_refutes_what_z3_refuted():
    problems = json.loads(subprocess.run([sys.executable, "-c", COLLECT], capture_output=True, check=True).stdout)
    assert len(problems) > 500
    assert [(found, problem) for problem in problems if (found := answer(problem)) != "unsat"] == []
