"""Running a user's proof script, to collect the derivations that it makes."""

import runpy
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path

from pbsym.errors import InputError, PbsymError, Refusal
from pbsym.proof import Derivation, FailedStep
from pbsym.theory import catalogue


class ScriptRefusal(Refusal):
    """A refusal, with the line of the script that asked for the step."""

    def __init__(self, refusal: Refusal, place: str, source: str) -> None:
        super().__init__(refusal.step, refusal.condition, refusal.detail)
        self.refusal, self.place, self.source = refusal, place, source

    def __str__(self) -> str:
        message = str(self.refusal)
        if isinstance(self.refusal, FailedStep):
            message = message.removeprefix(f"{self.refusal.file}:{self.refusal.line}: ")
        return f"{self.place}: {message}" + (f"\n  line: {self.source}" if self.source else "")


def scripts_named(source: str | Path) -> list[Path]:
    """The script, if this names one and not a result of the library."""
    return [Path(source)] if isinstance(source, Path) or source.lower().endswith(".py") else []


def run_script(path: Path) -> list[Derivation]:
    """The module-level derivations, in order, without the library's own. The script is Python, and is really run."""
    if not path.is_file():
        raise InputError(f"cannot read {path}: {'it is not a file' if path.exists() else 'no such file'}")
    folder, arguments = str(path.resolve().parent), sys.argv
    sys.path.insert(0, folder)
    sys.argv = [str(path)]
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the result
            names = runpy.run_path(str(path), run_name="proof")
    except (Exception, SystemExit) as error:
        raise _located(error, path) from error
    finally:
        sys.argv = arguments
        if folder in sys.path:
            sys.path.remove(folder)
    found = list({id(value): value for value in names.values() if isinstance(value, Derivation)}.values())
    if not found:
        raise InputError(f"{path} makes no derivation; assign the finished proof to a name at the top level")
    return [result for result in found if not _is_catalogued(result)] or found


def _is_catalogued(result: Derivation) -> bool:
    return result.name in catalogue.RESULTS and catalogue.derivation(result.name) is result


def _located(error: BaseException, path: Path) -> PbsymError:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    line = frames[-1].lineno if frames else getattr(error, "lineno", None)
    place = f"{path}:{line}" if line else str(path)
    if isinstance(error, Refusal):
        return ScriptRefusal(error, place, (frames[-1].line or "") if frames else "")
    if isinstance(error, SystemExit):
        return InputError(f"{place}: the script exits before its derivations can be printed")
    cause = error.msg if isinstance(error, SyntaxError) else str(error)
    return InputError(f"{place}: {cause if isinstance(error, PbsymError) else f'{type(error).__name__}: {cause}'}")
