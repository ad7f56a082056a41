"""A call of a user's function that went wrong, as the stage would show it."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gadesk.gui.present.surface import (
    DETAIL,
    HEADLINE,
    LABEL,
    Colour,
    Surface,
    fit,
    size_to_fit,
    stage_appearance,
    text_width,
    top_of,
)
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters.steps.slide_content import first_sentence
from gadesk.presenters.views.grid_rows import Tint
from gadesk.user_code.failing_call import FailingCall

TALLEST_ROW, WIDEST_CELL = 130, 170


def draw_case(surface: Surface, area: QRectF, case: FailingCall) -> None:
    theme, rows = surface.theme, case.rows
    colours: dict[str, Colour] = {
        "": theme.faint,
        "a": theme.tint(Tint.A),
        "b": theme.tint(Tint.B),
        "wrong": theme.danger,
    }
    names = max(text_width(row.label, LABEL, True) for row in rows) + 30
    pitch = min(area.height() / len(rows), TALLEST_ROW)
    cell = min((area.width() - names) / max(1, *(len(row.cells) for row in rows)), WIDEST_CELL)
    texts = {text for row in rows for text in row.cells}
    size = min(
        (size_to_fit(text, 0.78 * cell, int(0.5 * pitch), True) for text in texts), default=1
    )
    for place, row in enumerate(rows):
        line = QRectF(area.left(), area.top() + place * pitch, names - 24, 0.86 * pitch)
        surface.text(line, row.label, LABEL, bold=True, align=RIGHT)
        for at, (text, mark) in enumerate(
            zip(row.cells, row.marks or [""] * len(row.cells), strict=True)
        ):
            box = QRectF(area.left() + names + at * cell, line.top(), 0.92 * cell, line.height())
            surface.box(box, mix(theme.card, colours[mark], 0.4 if mark else 0.15), 14)
            if mark == "wrong":
                surface.outline(box, theme.danger, 6, 14)
            surface.text(box, text, max(size, 1), bold=True, align=CENTRE)


class CaseCanvas(QWidget):
    """With words above the case, if it is given any."""

    def __init__(self, appearance: Appearance, least: QSizeF) -> None:
        super().__init__()
        self._appearance, self._least = appearance, least
        self.case: FailingCall | None = None
        self.words = self.line = ""
        self.setAccessibleName("The case")
        appearance.changed.connect(self.update)

    def show_case(self, case: FailingCall | None, words: str = "", line: str = "") -> None:
        self.case, self.words, self.line = case, words, line
        self.setAccessibleDescription("\n".join(filter(None, [words, line, str(case or "")])))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            area = fit(painter, QSizeF(self.size()), self._least)
            surface = Surface(painter, stage_appearance(self._appearance))
            if self.words:
                surface.box(area, surface.theme.card, 16)
                area = self._draw_words(surface, area.adjusted(36, 24, -36, -24))
            if self.case:
                draw_case(surface, area.adjusted(4, 4, -4, 0), self.case)

    def _draw_words(self, surface: Surface, area: QRectF) -> QRectF:
        headline, detail = first_sentence(self.words)
        area.setTop(
            area.top() + 8 + surface.paragraph(top_of(area, 140)[0], headline, HEADLINE, True)
        )
        room = top_of(area, area.height() * (0.34 if self.case else 0.8))[0]
        area.setTop(area.top() + 16 + surface.paragraph(room, detail, DETAIL))
        if self.line:
            line, area = top_of(area, 60)
            surface.box(line, surface.theme.well)
            surface.one_line(line.adjusted(16, 0, -16, 0), self.line, LABEL, surface.theme.danger)
        return area.adjusted(0, 24, 0, 0)
