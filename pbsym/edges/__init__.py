"""The corners of a formula's domain, what floats make of them, and the audit of someone's code."""

from pbsym.edges.auditing import Audit, Finding, audit
from pbsym.edges.subjects import Subject, subject
from pbsym.edges.survey import Corner, Edges, edges

__all__ = ["Audit", "Corner", "Edges", "Finding", "Subject", "audit", "edges", "subject"]
