"""Paints a slide, and keeps what was written and drawn, so that tests can read the screen."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from gadesk.figures.slides.slide import SlideFigure
from gadesk.figures.slides.style import WHOLE_SLIDE, slide_sizes
from gadesk.gui.painting.fonts import qt_width
from gadesk.gui.painting.shape_painter import paint, scale_to_fit
from gadesk.gui.theme.appearance import Appearance
from gadesk.session.shown import Shown
from tests.helpers import bred

SCREEN = QSizeF(1920, 1040)  # 1080p, less the bottom line.


@dataclass
class Written:
    text: str
    box: QRectF  # In the screen's pixels.
    size: float
    colour: str


class Recorder(QPainter):
    def __init__(self, image):
        super().__init__(image)
        self.written, self.circles, self.triangles = [], [], []

    def drawText(self, box, flags, text):
        super().drawText(box, flags, text)
        if text.strip():
            taken = QFontMetricsF(self.font()).boundingRect(QRectF(box), int(flags), text)
            size = self.font().pixelSize() * self.transform().m11()
            self.written.append(
                Written(text, self.transform().mapRect(taken), size, self.pen().color().name())
            )

            self._join_wrapped_line()

    def _join_wrapped_line(self):
        """So that a sentence at the top of the slide is one text, however many lines it takes."""
        if len(self.written) < 2:
            return
        upper, lower = self.written[-2:]
        in_words = lower.box.left() < 60 and 85 < upper.box.top() < lower.box.top() < 270
        if in_words and upper.size == lower.size:
            upper.text, upper.box = f"{upper.text} {lower.text}", upper.box.united(lower.box)
            self.written.pop()

    def drawEllipse(self, centre, *radii):
        super().drawEllipse(centre, *radii)
        if self.brush().style() != Qt.BrushStyle.NoBrush:
            self.circles.append((self.transform().map(centre), self.brush().color().name()))

    def drawPolygon(self, corners):
        super().drawPolygon(corners)
        if len(corners) == 3:
            self.triangles.append(self.brush().color().name())

    @property
    def texts(self):
        return [each.text for each in self.written]

    def line_of(self, text, within=14):
        """Everything that is written level with the first such text, and to its right."""
        first = next(each for each in self.written if each.text == text)
        level = [
            each
            for each in self.written
            if abs(each.box.center().y() - first.box.center().y()) <= within
            and each.box.left() >= first.box.left()
        ]
        return [each.text for each in sorted(level, key=lambda each: each.box.left())]


def shown_of(session, coasting=False):
    frame = bred(session)
    rival = session.rival_frame(frame) if session.paired else None
    return Shown(session.run, frame, rival, session.horizon, session.contrast(frame), coasting)


def painted(session, theme="light", coasting=False):
    image, like = QImage(SCREEN.toSize(), QImage.Format.Format_RGB32), Appearance()
    like.theme_name = theme
    image.fill(like.theme.card)
    screen = Recorder(image)
    try:
        slide = SlideFigure(shown_of(session, coasting), session.view, slide_sizes(qt_width))
        page = scale_to_fit(screen, SCREEN.toSize(), WHOLE_SLIDE)
        paint(screen, slide.draw(page).shapes, like.theme)
    finally:
        screen.end()
    screen.image, screen.theme = image, like.theme
    return screen
