"""The timed benchmarks: `python tests/benchmarks/run.py [TOPIC...]` prints a Markdown table."""

import compileall
import runpy
import sys
from pathlib import Path

import pbsym

HERE = Path(__file__).parent
NOT_TIMED = {"run", "accuracy", "planted", "mutation"}


def main(topics):
    sys.path.append(str(HERE.parents[1]))  # some take their cases from the tests
    compileall.compile_dir(Path(pbsym.__file__).parent, quiet=1)  # as an installed package is, and as SymPy is
    print("| Measure | Figure |\n|---|---|")
    for topic in topics or sorted({path.stem for path in HERE.glob("*.py")} - NOT_TIMED):
        for label, figure in runpy.run_path(str(HERE / f"{topic}.py"))["measure"]().items():
            print(f"| {label} | {figure} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
