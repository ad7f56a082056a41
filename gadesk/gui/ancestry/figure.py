"""What Ancestry's pictures are painted with. Their text grows in Present, for the back row."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gadesk.drawing.rect import Rect
from gadesk.drawing.text import Font
from gadesk.engine.birth import Source
from gadesk.figures.ancestry_charts import gene_colour_name
from gadesk.gui.painting.shape_painter import window_font
from gadesk.gui.theme.appearance import Appearance, Theme
from gadesk.gui.widgets.controls import LEFT, keep_keys

Colour = QColor | str
LABEL = 13
PRESENT_BOOST = 1.4
MOST_ZOOM = 1.25
STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def sized(appearance: Appearance, length: float) -> int:
    """This text starts larger than most, and would leave no room to draw if it grew as much."""
    zoom = appearance.zoom
    grown = PRESENT_BOOST * min(zoom, 1) if appearance.projected_height else min(zoom, MOST_ZOOM)
    return max(appearance.px(length * grown / zoom), 1)


def gene_colour(theme: Theme, source: Source = Source.INHERITED) -> QColor:
    return theme.named(gene_colour_name(source))


def stroke(colour: Colour, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


class Mark(Enum):
    DOT = auto()
    RING = auto()
    DIAMOND = auto()
    CROSS = auto()


class Figure(QWidget):
    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.setAccessibleName(name)

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    def px(self, length: float) -> int:
        return sized(self.appearance, length)

    @property
    def figure_box(self) -> Rect:
        return Rect(2, 0, self.width() - 4, self.height())  # Clear of the focus ring.

    @property
    def figure_font(self) -> Font:
        return window_font(self.px(LABEL))

    def lettering(self, bold: bool = False, size: float = LABEL) -> QFont:
        font = self.appearance.font(bold=bold)
        font.setPixelSize(self.px(size))
        return font

    @property
    def line(self) -> float:
        """The height of a line of text."""
        return self.px(LABEL) * 1.35

    def measure(self, text: str, bold: bool = False) -> float:
        return QFontMetricsF(self.lettering(bold)).horizontalAdvance(text)

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        align: Qt.AlignmentFlag = LEFT,
        colour: Colour | None = None,
        bold: bool = False,
    ) -> None:
        painter.setFont(self.lettering(bold))
        painter.setPen(QColor(colour or self.theme.ink))
        metrics = QFontMetricsF(painter.font())
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 2)
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)

    def mark(self, painter: QPainter, mark: Mark, at: QPointF, size: float, colour: Colour) -> None:
        """Each has a rim of the card's colour, to stand out from whatever it is on."""
        half, card = size / 2, QColor(self.theme.card)
        painter.setPen(stroke(card, size / 8))
        painter.setBrush(QColor(colour))
        if mark is Mark.DIAMOND:
            corners = ((half, 0), (0, half), (-half, 0), (0, -half))
            painter.drawPolygon([at + QPointF(*each) for each in corners])
            return
        if mark is Mark.RING:
            painter.setPen(stroke(colour, size / 5))
            painter.setBrush(card)
        painter.drawEllipse(at, half, half)
        if mark is Mark.CROSS:
            painter.setPen(stroke(card, size / 7))
            for arm in (QPointF(half, half) / 2, QPointF(half, -half) / 2):
                painter.drawLine(at - arm, at + arm)

    def take_keys(self) -> None:
        """Tab comes here, and then the arrows and Enter are this figure's."""
        keep_keys(self, *STEPS, *ENTER)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def step(self, across: int, down: int) -> None:
        """An arrow key was pressed."""

    def enter(self) -> None:
        """Enter was pressed."""

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in STEPS:
            self.step(*STEPS[key])
        elif key in ENTER:
            self.enter()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
            if self.hasFocus():
                painter.setPen(stroke(self.theme.faint, 1, Qt.PenStyle.DashLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
