"""A widget for a figure's key, which takes as many lines as it needs."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from gadesk.drawing.shapes import Shape
from gadesk.figures.key import LINE_PITCH, key_height, key_lines
from gadesk.gui.ancestry.figure import AncestryFigure
from gadesk.gui.theme.appearance import Appearance
from gadesk.presenters.views.key import KeyEntry


class ChartKey(AncestryFigure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Key", appearance)
        self.entries: list[KeyEntry] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_entries(self, entries: list[KeyEntry], hint: str = "") -> None:
        """The hint about clicking is left out on paper, and where text is large."""
        hinted = hint and not (self.appearance.printing or self.appearance.enlarged)
        self.entries = [*entries, KeyEntry.words(hint)] if hinted else entries
        texts = (f"{entry.before} {entry.text}".strip() for entry in self.entries)
        self.setAccessibleDescription("; ".join(texts))
        self.updateGeometry()
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(0, round(LINE_PITCH * self.figure_font.size) + 2)

    def heightForWidth(self, width: int) -> int:
        return round(key_height(self.entries, width, self.figure_font)) + 2

    def shapes(self) -> list[Shape]:
        return key_lines(self.entries, self.box.moved(0, 1), self.figure_font)
