"""How each kind of genome is drawn in the grid. Hue says whose a gene is, and shade its value."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from gadesk.engine.arrays import Flags, Floats, Genes, Ints
from gadesk.engine.genomes import Bits, Genome, Integers, Permutation, Reals, Symbols
from gadesk.gui.theme.appearance import RAMP_STEPS, Theme, mix
from gadesk.gui.widgets.controls import CENTRE
from gadesk.presenters.views.grid_rows import Tint

SHADES = 32
PALEST = 0.14


@cache
def colour_table(theme: Theme) -> list[list[QColor]]:
    """A colour for each tint and shade."""
    shares = np.linspace(PALEST, 1, SHADES)
    table = [[mix(theme.card, theme.tint(tint), share) for share in shares] for tint in Tint]
    table[Tint.EMPTY] = [QColor(theme.well)] * SHADES
    table[Tint.COVERED] = [mix(theme.card, theme.ink, 0.8)] * SHADES
    return table


@cache
def _pixel_table(theme: Theme) -> NDArray[np.uint32]:
    return np.array([[each.rgb() for each in row] for row in colour_table(theme)], np.uint32)


@cache
def _ramp(theme: Theme) -> NDArray[np.uint32]:
    return np.array(theme.ramp_pixels, np.uint32)


def fitness_pixels(theme: Theme, shades: Floats) -> NDArray[np.uint32]:
    return _ramp(theme).take(np.rint(shades * (RAMP_STEPS - 1)).astype(np.intp))


def marked_wrong(genes: Genes, tints: Ints, secret: Genes | None) -> tuple[Ints, Flags]:
    """Which genes are unlike a revealed secret. Those with no colour of their own take its."""
    if secret is None:
        return tints, np.zeros(tints.shape, bool)
    wrong = (genes != secret) & (tints != Tint.EMPTY)
    return np.where(wrong & (tints == Tint.PLAIN), Tint.WRONG, tints), wrong


def as_image(pixels: NDArray[np.uint32]) -> QImage:
    height, width = pixels.shape
    image = QImage(np.ascontiguousarray(pixels).data, width, height, QImage.Format.Format_ARGB32)
    return image.copy()  # Or it would point into an array that is about to be freed.


def flat_image(tints: Ints, theme: Theme) -> QImage:
    """A pixel a gene in its tint alone. Mutations are the strongest."""
    return as_image(
        _pixel_table(theme)[tints, np.where(tints == Tint.MUTATION, SHADES - 1, SHADES // 3)]
    )


def thread(source: QRectF, target: QRectF) -> QPainterPath:
    """From one cell to another, between the edges that face each other."""
    down = source.top() < target.top()
    start = QPointF(source.center().x(), source.bottom() if down else source.top())
    end = QPointF(target.center().x(), target.top() if down else target.bottom())
    path, middle = QPainterPath(start), (start.y() + end.y()) / 2
    path.cubicTo(QPointF(start.x(), middle), QPointF(end.x(), middle), end)
    return path


class GenePainter:
    rounding = 0.0  # Of a cell's corners, as a share of its smaller side.

    def __init__(self, genome: Genome, rounding: float = 0) -> None:
        self.genome, self.rounding = genome, max(rounding, self.rounding)

    def widest(self) -> list[str]:
        """Texts among which is the widest that a cell may need."""
        raise NotImplementedError

    def shades(self, genes: Genes, columns: slice) -> Ints:
        return (self.genome.levels(genes, columns) * (SHADES - 1)).astype(np.uint8)

    def image(self, genes: Genes, tints: Ints, columns: slice, theme: Theme) -> QImage:
        """A pixel a gene, for when cells would be too small to draw one by one."""
        return as_image(_pixel_table(theme)[tints, self.shades(genes, columns)])

    def cell(
        self, painter: QPainter, box: QRectF, ramp: list[QColor], shade: int, text: str, ink: QColor
    ) -> None:
        # Behind text only the paler half of the ramp is used, so that it can always be read.
        self.fill(painter, box, ramp[shade * 2 // 5 if text else shade])
        if text:
            painter.setPen(ink)
            painter.drawText(box, CENTRE, text)

    def fill(self, painter: QPainter, box: QRectF, colour: QColor) -> None:
        if not self.rounding:
            return painter.fillRect(box, colour)
        radius = min(box.width(), box.height()) * self.rounding
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        return painter.drawRoundedRect(box, radius, radius)

    def cover(self, painter: QPainter, box: QRectF, theme: Theme, text: bool) -> None:
        """A gene of a secret."""
        self.fill(painter, box, colour_table(theme)[Tint.COVERED][0])
        painter.setPen(QColor(theme.card))
        painter.drawText(box, CENTRE, "?" * text)


class SymbolPainter(GenePainter):
    genome: Symbols

    def widest(self) -> list[str]:
        return list(self.genome.alphabet[:200])


class BitPainter(SymbolPainter):
    """Solid for 1 and pale for 0."""

    def shades(self, genes: Genes, columns: slice) -> Ints:
        return np.asarray(genes * (SHADES - 1))

    def cell(
        self, painter: QPainter, box: QRectF, ramp: list[QColor], shade: int, text: str, ink: QColor
    ) -> None:
        self.fill(painter, box, ramp[shade])
        if text:
            vivid = abs(ramp[-1].lightness() - ramp[0].lightness()) > 60
            painter.setPen(ramp[0] if shade and vivid else ramp[-1] if vivid else ink)
            painter.drawText(box, CENTRE, text)


class RealPainter(GenePainter):
    """A number over a gauge that shows where it lies between its bounds."""

    genome: Reals

    def widest(self) -> list[str]:
        return [self.genome.widest_text]

    def cell(
        self, painter: QPainter, box: QRectF, ramp: list[QColor], shade: int, text: str, ink: QColor
    ) -> None:
        super().cell(painter, box, ramp, 0, text, ink)
        height = max(2, box.height() / 8) if text else box.height()
        width = box.width() * shade / (SHADES - 1)
        painter.fillRect(QRectF(box.left(), box.bottom() - height, width, height), ramp[-1])


class PermutationPainter(GenePainter):
    """Beads on a string, darker for higher numbers."""

    rounding = 1 / 3

    def widest(self) -> list[str]:
        return ["0" * len(str(self.genome.length))]


PAINTERS: dict[str, type[GenePainter]] = {
    Bits.kind: BitPainter,
    Symbols.kind: SymbolPainter,
    Reals.kind: RealPainter,
    Integers.kind: RealPainter,
    Permutation.kind: PermutationPainter,
}
