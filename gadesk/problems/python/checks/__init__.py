"""Checking a user's function against the textbook operator that it is named after.

Only what it returns is judged, so it may use its random numbers in any way.
"""

from gadesk.problems.python.checks.checking import KNOWN, check
from gadesk.problems.python.checks.finding import Finding, Status
from gadesk.problems.python.checks.summary import summary

__all__ = ["KNOWN", "Finding", "Status", "check", "summary"]
