"""A View that widgets can observe and change."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from PySide6.QtCore import QObject, Signal

from gadesk.session.session import Session
from gadesk.session.view_state import View


class ViewModel(QObject):
    """Given a session, it reads and sets that session's view. Given a View, it stands alone."""

    changed = Signal()

    def __init__(self, source: Session | View, parent: QObject) -> None:
        super().__init__(parent)
        self._owner = source if isinstance(source, Session) else SimpleNamespace(view=source)
        self._announced = self.now

    @property
    def now(self) -> View:
        return self._owner.view

    def set(self, **values: Any) -> None:
        self.show(replace(self.now, **values))

    def toggle_maximised(self, name: str) -> None:
        self.set(maximised=None if self.now.maximised == name else name)

    def show(self, view: View) -> None:
        self._owner.view = view
        self.announce()

    def announce(self) -> None:
        """Tell the widgets of any change, which the session may have made by itself."""
        if self.now != self._announced:
            self._announced = self.now
            self.changed.emit()
