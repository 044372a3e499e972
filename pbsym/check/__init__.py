"""From a document to a verdict on each of its steps."""

from pbsym.check.run import check, check_text
from pbsym.check.verdicts import Report, Step, Verdict

__all__ = ["Report", "Step", "Verdict", "check", "check_text"]
