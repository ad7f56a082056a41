"""A file's findings in a few words."""

from collections import Counter
from collections.abc import Sequence

from gadesk.operator_checks.finding import Finding, Status

# For one operator, and for several.
VERBS: dict[Status, tuple[str, str]] = {
    "holds": ("holds", "hold"),
    "partly-checked": ("is only partly checked", "are only partly checked"),
    "fails": ("fails", "fail"),
}


def summary(findings: Sequence[Finding]) -> str:
    if len(findings) == 1:
        return f"{findings[0].operator} {VERBS[findings[0].status][0]}."
    counts = Counter(finding.status for finding in findings)
    sentences: list[str] = []
    for status, (singular, plural) in VERBS.items():
        if count := counts[status]:
            who = str(count) if sentences else f"{count} of {len(findings)} operators"
            sentences.append(f"{who} {singular if count == 1 else plural}.")
    return " ".join(sentences)
