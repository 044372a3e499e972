"""cvc5, a second solver, on every problem that Z3 refuted behind the listed results."""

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


def answer(problem):
    solver = cvc5.Solver(terms := cvc5.TermManager())
    solver.setOption("rlimit-per", "5000000")
    solver.setOption("force-logic", "QF_NRA")
    parser = cvc5.InputParser(solver, symbols := cvc5.SymbolManager(terms))
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"{problem}\n(check-sat)", "problem")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.split()[0]


def test_cvc5_finds_a_solution_where_there_is_one():
    assert answer("(declare-const x Real) (assert (< (* x x) x))") == "sat"


def test_cvc5_refutes_what_z3_refuted():
    problems = json.loads(subprocess.run([sys.executable, "-c", COLLECT], capture_output=True, check=True).stdout)
    assert len(problems) > 500
    answers = [answer(problem) for problem in problems]
    assert set(answers) <= {"unsat", "unknown"}
    assert answers.count("unknown") <= 2  # nonlinear ones with many divisions, on which it gives up
