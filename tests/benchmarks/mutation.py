"""Mutation testing of the trusted code: `python tests/benchmarks/mutation.py [--branches] [FILE...]`.

A *check* mutant removes one refusal, one side condition or one premise, and a test of the terms or the kernel must
notice. A *branch* mutant falsifies one condition, or drops one operand of an `and` or `or`; many of those only remove
a shortcut, so their survivors are listed for reading. Needs `os.fork`.
"""

import ast
import copy
import importlib.machinery
import os
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FILES = [
    *(f"kernel/{name}.py" for name in ("rules", "rational", "smt", "enclosure")),
    *(f"terms/{name}.py" for name in ("core", "definition", "membership", "signatures", "types")),
]
SECONDS = 120


def changes(node):
    """Pairs of a kind and a function that mutates a copy of this node."""
    if isinstance(node, ast.Raise):
        yield "check", lambda twin: ast.Pass()
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if ast.unparse(node.value.func) in ("_require", "_refuse_forgery", "self._divide_by", "self.conditions.append"):
            yield "check", lambda twin: ast.Pass()
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "_conclude":
        for place in range(1, len(node.args)):
            yield "check", lambda twin, k=place: ast.Call(twin.func, twin.args[:k] + twin.args[k + 1 :], twin.keywords)
        if node.keywords:
            yield "check", lambda twin: ast.Call(twin.func, twin.args, [])
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "membership":
        yield "check", lambda twin: ast.List([], ast.Load())
    if isinstance(node, ast.If | ast.IfExp):
        yield "branch", lambda twin: type(twin)(ast.Constant(False), twin.body, twin.orelse)
    if isinstance(node, ast.BoolOp):
        for place in range(len(node.values)):
            yield "branch", lambda twin, k=place: _without_operand(twin, k)


def _without_operand(node, place):
    rest = node.values[:place] + node.values[place + 1 :]
    return ast.BoolOp(node.op, rest) if len(rest) > 1 else rest[0]


def mutants(path, kinds):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for index, node in enumerate(ast.walk(tree)):
        for kind, change in changes(node):
            if kind not in kinds:
                continue
            twin = copy.deepcopy(tree)
            target = list(ast.walk(twin))[index]
            new = change(target)

            class Swap(ast.NodeTransformer):
                def visit(self, node, target=target, new=new):
                    return ast.copy_location(new, node) if node is target else self.generic_visit(node)

            words = f"{path.name}:{node.lineno}: {ast.unparse(node)[:70]!r} -> {ast.unparse(new)[:70]!r}"
            yield kind, words, ast.fix_missing_locations(Swap().visit(twin))


def passes(path, tree):
    """Run the tests in a child process in which `path` is loaded from `tree`."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    load = importlib.machinery.SourceFileLoader.get_code

    def get_code(loader, name):
        return compile(tree, path, "exec") if Path(loader.path) == path else load(loader, name)

    importlib.machinery.SourceFileLoader.get_code = get_code
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.alarm(SECONDS)
    tests = ["tests/kernel/test_rules.py", "tests/terms", "tests/kernel/test_procedures.py"]
    tests.append("--ignore=tests/terms/test_sympy.py")  # without conftest.py it has a deadline, and fails by chance
    os._exit(pytest.main(["-xq", "--noconftest", "--assert=plain", "-p", "no:cacheprovider", *tests]))


def main(names, kinds):
    import sympy  # noqa: F401  (loaded once, for every child)

    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    if not passes(None, None):
        sys.exit("the tests fail without any mutation")
    tried, caught = Counter(), Counter()
    for path in (ROOT / "pbsym" / name for name in names):
        for kind, words, tree in mutants(path, kinds):
            tried[kind] += 1
            if passes(path, tree):
                print(f"survived ({kind}) {words}", flush=True)
            else:
                caught[kind] += 1
    for kind in tried:
        print(f"{kind}: {caught[kind]} of {tried[kind]} caught")
    return caught["check"] != tried["check"]


if __name__ == "__main__":
    chosen = [word for word in sys.argv[1:] if word != "--branches"]
    sys.exit(main(chosen or FILES, ("check", "branch") if "--branches" in sys.argv else ("check",)))
