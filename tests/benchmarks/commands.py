"""Whole commands, each in a new process, against the time that Python takes to import SymPy."""

import subprocess
import sys
import time

COMMANDS = {("--help",): 0.7, ("kl", "Normal(m, s)", "Normal(u, t)"): 4, ("derive", "pac-bayes"): 6}


def best(*arguments):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(5))


def measure():
    unit = best("-c", "import sympy")
    figures = {'the unit, `python -c "import sympy"`': f"{unit:.2f} s"}
    for words, target in COMMANDS.items():
        label = f"`pbsym {' '.join(words)}`, in units (target: at most {target})"
        figures[label] = f"{best('-m', 'pbsym', *words) / unit:.1f}"
    return figures
