"""From an author's files to blocks of prose and formulas, with exact positions."""

from pbsym.document.scanner import Setting, scan_file, scan_text

__all__ = ["Setting", "scan_file", "scan_text"]
