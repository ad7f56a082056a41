"""What the stage is painted on. Its units are the pixels of a screen 1,080 high, at any size."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from gadesk.drawing.figure import Drawing
from gadesk.gui.painting.shape_painter import paint, window_font
from gadesk.gui.theme.appearance import PRESENT_TEXT_SHARE, Appearance, Theme, sized
from gadesk.gui.widgets.controls import LEFT, LOOSE
from gadesk.presenters.pictures import NOBODY, Pointed
from gadesk.session.frame import Individual

# Text sizes. A quarter of the smallest can still be read, which is the back row's view.
HEADLINE, DETAIL, LABEL, NOTE = 52, 38, 34, 28
FIGURE_FONT = window_font(NOTE)
WHOLE = QSizeF(1800, 1020)  # The least room that the stage is laid out in.

Colour = QColor | str


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = sized(size, bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # So that it scales.
    return font, QFontMetrics(font)


def text_width(text: str, size: int, bold: bool = False) -> int:
    return _font(size, bold)[1].horizontalAdvance(text)


def size_to_fit(text: str, room: float, most: int, bold: bool = False) -> int:
    return min(int(most * room / max(text_width(text, most, bold), 1)), most)


def fit(painter: QPainter, size: QSizeF, least: QSizeF = WHOLE) -> QRectF:
    """Scale a painter so that it has at least this room, and return the room that it has."""
    scale = min(size.width() / least.width(), size.height() / least.height())
    painter.scale(scale, scale)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return QRectF(0, 0, size.width() / scale, size.height() / scale)


def stage_appearance(like: Appearance) -> Appearance:
    """For the painters that the stage shares with Watch: their small text is its NOTE."""
    appearance = Appearance()
    appearance.theme_name, appearance.printing = like.theme_name, like.printing
    appearance.projected_height = round(NOTE / PRESENT_TEXT_SHARE)
    return appearance


@dataclass
class Surface:
    painter: QPainter
    appearance: Appearance
    progress: float = 1  # Of the motion into this step.
    elapsed: float = 1  # The same, at an even speed.
    pointed: Pointed = NOBODY
    # What can be pointed at: an individual or a stage.
    targets: list[tuple[QRectF, object]] = field(default_factory=list)

    @property
    def lit(self) -> Individual | None:
        return self.pointed.individual

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    def use_font(self, size: int, bold: bool = False) -> None:
        self.painter.setFont(_font(size, bold)[0])

    def text(
        self,
        box: QRectF,
        text: str,
        size: int = LABEL,
        colour: Colour | None = None,
        bold: bool = False,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        self.use_font(size, bold)
        self.painter.setPen(QColor(colour or self.theme.ink))
        self.painter.drawText(box, align | LOOSE, text)

    def note(self, box: QRectF, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
        self.text(box, text, NOTE, self.theme.faint, align=align)

    def one_line(
        self, box: QRectF, text: str, size: int, colour: Colour | None = None, bold: bool = False
    ) -> None:
        """Smaller if need be, and in the end cut short."""
        size = max(size_to_fit(text, box.width(), size, bold), NOTE)
        text = _font(size, bold)[1].elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width()) + 8
        )
        self.text(box, text, size, colour, bold)

    def paragraph(self, box: QRectF, text: str, most: int, bold: bool = False) -> float:
        """Wrapped, and as large as will fit. Returns the height that it took."""
        flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
        for size in range(most, 15, -2):
            taken = _font(size, bold)[1].boundingRect(box.toRect(), flags, text)
            if taken.height() <= box.height() and taken.width() <= box.width():
                break
        self.use_font(size, bold)
        self.painter.setPen(QColor(self.theme.ink))
        self.painter.drawText(box, flags, text)
        return taken.height()

    def box(self, box: QRectF, colour: Colour, radius: float = 8) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        radius = min(radius, box.width() / 3, box.height() / 2)
        self.painter.drawRoundedRect(box, radius, radius)

    def outline(self, box: QRectF, colour: Colour, width: float = 5, radius: float = 10) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius, radius)

    def line(
        self,
        line: QLineF,
        colour: Colour,
        width: float = 2,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        self.painter.setPen(QPen(QColor(colour), width, style))
        self.painter.drawLine(line)

    def dot(
        self, centre: QPointF, radius: float, colour: Colour, edge: Colour | None = None
    ) -> None:
        self.painter.setPen(QPen(QColor(edge), radius / 6) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(centre, radius, radius)

    def show(self, drawing: Drawing) -> None:
        """Paint a figure, and let its parts be pointed at."""
        paint(self.painter, drawing.shapes + drawing.highlight(self.lit, 5), self.theme)
        self.targets += [(QRectF(*box), what) for box, what in drawing.targets]

    def offer(self, box: QRectF, individual: Individual | None) -> None:
        """Let an individual be pointed at here, and light it up if it is."""
        if individual is not None:
            self.targets.append((box, individual))
            if individual == self.lit:
                self.outline(box.adjusted(-4, -4, 4, 4), self.theme.accent)

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()


def cut(area: QRectF, share: float, gap: float = 60, across: bool = True) -> tuple[QRectF, QRectF]:
    """An area in two parts, side by side or one above the other."""
    size = area.width() if across else area.height()
    first = (size - gap) * share
    if across:
        return area.adjusted(0, 0, first - size, 0), area.adjusted(first + gap, 0, 0, 0)
    return area.adjusted(0, 0, 0, first - size), area.adjusted(0, first + gap, 0, 0)


def top_of(area: QRectF, height: float) -> tuple[QRectF, QRectF]:
    """A line across the top of an area, and the rest."""
    return cut(area, height / area.height(), 0, across=False)
