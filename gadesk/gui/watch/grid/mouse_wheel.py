"""Turning a mouse wheel's notches, or a trackpad's many small movements, into whole steps."""

from PySide6.QtGui import QWheelEvent

NOTCH = 120


def is_sideways(event: QWheelEvent) -> bool:
    """Fingers never move quite straight, so the larger part decides."""
    return abs(event.angleDelta().x()) > abs(event.angleDelta().y())


class Turning:
    def __init__(self, notches_a_page: int = 1) -> None:
        self._notches, self._left_over = notches_a_page, 0

    def steps(self, event: QWheelEvent, page: int = 1) -> int:
        """At least one for a notch. Part of a step is kept, until the wheel turns back."""
        delta = event.angleDelta().x() if is_sideways(event) else event.angleDelta().y()
        total = delta * max(page, self._notches) + self._left_over * (delta * self._left_over >= 0)
        steps = int(total / (NOTCH * self._notches))
        self._left_over = total - steps * NOTCH * self._notches
        return steps
