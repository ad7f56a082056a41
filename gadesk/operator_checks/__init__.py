"""Checking a user's function against the textbook operator that it is named after.

Only what it returns is judged, so it may use its random numbers in any way.
"""

from gadesk.operator_checks.finding import Finding, Status
from gadesk.operator_checks.findings_summary import summary
from gadesk.operator_checks.runner import KNOWN, check

__all__ = ["KNOWN", "Finding", "Status", "check", "summary"]
