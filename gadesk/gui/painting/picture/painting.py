"""Laying out and painting an Illustration, at any size."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gadesk.drawing.picture_shapes import Segments
from gadesk.drawing.pictured import Layout
from gadesk.engine.genomes import Bits, Genome, Reals
from gadesk.gui.painting.genes import PAINTERS, colour_table
from gadesk.gui.painting.picture import tiling
from gadesk.gui.painting.picture.background import draw_ground, draw_marks
from gadesk.gui.painting.picture.brush import Brush
from gadesk.gui.painting.picture.viewport import Viewport
from gadesk.gui.theme.appearance import Appearance, TextSize, sized
from gadesk.gui.widgets.controls import CENTRE, LEFT, LOOSE, RIGHT
from gadesk.presenters import pictures
from gadesk.presenters.pictures import NOBODY, Illustration, Pointed, backdrop_of
from gadesk.presenters.pictures.illustration import COLOURS, Key, PicturePanel, Pin
from gadesk.presenters.pictures.step import name_of
from gadesk.presenters.views.grid_rows import Tint
from gadesk.presenters.views.step_rows import StepRow
from gadesk.session.frame import Frame

REACH = 14  # How near the pointer must be to a dot or a line.
MOST_SIDE_BY_SIDE = 4  # With no more genes than this, a family's rows share one line.
TEXT_SHADE = 26  # For genes whose value is told by their text alone.
LEAST_WITH_GENES = 230  # A lower picture than this has no room for them.


@dataclass
class PicturePainting:
    painter: QPainter
    appearance: Appearance
    frame: Frame
    pointed: Pointed = NOBODY
    progress: float = 1
    quiet: bool = False  # With no words.
    easels: list[tuple[Viewport, PicturePanel]] = field(default_factory=list)
    _targets: list[tuple[QRectF, Pointed]] = field(default_factory=list)

    def draw(self, area: QRectF, whole_population: bool = False) -> Illustration:
        """The step in hand or, with none or if it is asked for, the population."""
        backdrop, appearance = backdrop_of(self.frame.problem), self.appearance
        wordless = self.quiet or (whole_population and backdrop.layout.tiled)
        foot = 0 if wordless else 1.7 * appearance.size(TextSize.SMALL)
        area, line = area.adjusted(0, 0, 0, -foot), area.adjusted(0, area.height() - foot, 0, 0)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        made = None if whole_population else pictures.in_hand(self.frame, self.pointed)
        if made:
            self._draw_step(area, made)
        elif backdrop.layout.tiled:
            made = self._draw_gallery(area, not whole_population)
        else:
            made = pictures.population(self.frame, 1, self.pointed)
            self._draw_shared(area, made)
        self._draw_keys(line, [] if wordless else made.keys)
        return made

    def draw_best(self, area: QRectF) -> None:
        best = pictures.population(self.frame, 1).panels[0]
        self._draw_panel(area, best)

    def pointed_at(self, point: QPointF) -> Pointed:
        for viewport, panel in self.easels:
            if panel.places is not None and viewport.area.adjusted(-8, -8, 8, 8).contains(point):
                found = viewport.nearest(panel.places, point, self.appearance.px(REACH))
                return NOBODY if found is None else Pointed(panel.crowd[found])
        return next((who for box, who in self._targets if box.contains(point)), NOBODY)

    # A population

    def _draw_gallery(self, area: QRectF, featured: bool) -> Illustration:
        backdrop, appearance, frame = backdrop_of(self.frame.problem), self.appearance, self.frame
        large, rest = tiling.featuring(backdrop, area, appearance)
        featured = featured and not frame.all_bred
        rest = rest if featured else area
        most = len(tiling.tiles(backdrop, rest, appearance, tiling.MOST_TILES))
        made = pictures.population(frame, most, self.pointed, featured)
        panels = list(made.panels)
        if made.featured:
            self._draw_titled(large if panels[1:] else area, panels.pop(0))
        boxes = tiling.tiles(backdrop, rest, appearance, len(panels))
        for box, panel in zip(boxes, panels, strict=False):
            self._draw_tile(box.adjusted(2, 1, -appearance.px(6), -1), panel)
        return made

    def _draw_tile(self, box: QRectF, panel: PicturePanel) -> None:
        size, caption = self.appearance.size(TextSize.SMALL), f"{panel.name} {panel.value}".strip()
        if self.quiet:
            picture = words = box
        elif backdrop_of(self.frame.problem).layout is Layout.ROWS:
            picture = box.adjusted(0, 0, -5 * size, 0)
            words = box.adjusted(picture.width(), 0, 0, 0)
        else:
            picture = box.adjusted(0, 0, 0, -1.3 * size)
            words = box.adjusted(0, picture.height(), 0, 0)
        self._draw_panel(picture, panel)
        self._write(
            words,
            caption * (not self.quiet),
            panel.colour,
            TextSize.SMALL,
            CENTRE,
            bool(panel.name),
        )
        self._offer(box, panel)

    # A step

    def _draw_step(self, area: QRectF, made: Illustration) -> None:
        px, count = self.appearance.px, len(made.panels)
        if not made.backdrop.layout.apart:
            self._draw_shared(area, made)
            return
        strip = px(25) * (self._has_room_for_genes(area) and not made.backdrop.shows_genes)
        stacked = made.backdrop.layout is Layout.ROWS
        wanted = px(30) + (area.width() / count - px(20)) / tiling.aspect(made.backdrop)
        if strip and not stacked and area.height() >= wanted + px(24) * count:
            area, strip = self._draw_all_genes(area, made), 0  # In columns, and with more room.
        gap = px(6 if stacked else 28)
        size = ((area.height() if stacked else area.width()) - gap * (count - 1)) / count
        for at, (panel, line) in enumerate(zip(made.panels, made.lines, strict=True)):
            start = at * (size + gap)
            box = (
                area.adjusted(0, start, 0, start + size - area.height())
                if stacked
                else area.adjusted(start, 0, start + size - area.width(), 0)
            )
            if not stacked:
                tall = px(30) + strip + size / tiling.aspect(made.backdrop)
                spare = max(box.height() - tall, 0) * made.backdrop.to_scale
                box.adjust(0, spare / 2, 0, -spare / 2)
                sign = QRectF(box.left() - gap, box.top(), gap, box.height())
                self._write(
                    sign, made.signs[at - 1] * (at > 0), "faint", TextSize.LARGE, CENTRE, True
                )
            if strip:
                self._draw_genes(box.adjusted(0, box.height() - strip + px(3), 0, 0), line)
            self._draw_titled(box.adjusted(0, 0, 0, -strip), panel)

    def _has_room_for_genes(self, area: QRectF) -> bool:
        return area.height() >= self.appearance.px(LEAST_WITH_GENES) and not self.quiet

    def _draw_shared(self, area: QRectF, made: Illustration) -> None:
        if made.lines and self._has_room_for_genes(area):
            area = self._draw_all_genes(area, made)
        edge = self.appearance.px(6) * (not self.quiet)  # For a dot on the border.
        self._draw_panel(area.adjusted(edge, edge, -edge, -edge / 2), made.panels[0])

    def _draw_all_genes(self, area: QRectF, made: Illustration) -> QRectF:
        """At the foot of the area. Returns the room that is left."""
        px, count = self.appearance.px, len(made.lines)
        one_line = self.frame.problem.genome.length <= MOST_SIDE_BY_SIDE and area.width() > px(560)
        names = [name_of(self.frame, line).replace("parent ", "") for line in made.lines]
        self.painter.setFont(self.appearance.font(bold=True))
        room = max(map(self.painter.fontMetrics().horizontalAdvance, ["★ child 10", *names])) + px(
            8
        )
        tall, top = px(24), area.bottom() - px(24) * (1 if one_line else count)
        wide = area.width() / 3 if one_line else area.width()
        for at, (line, name) in enumerate(zip(made.lines, names, strict=True)):
            at += 3 - count if one_line and at else 0
            box = QRectF(
                area.left() + at * wide * one_line,
                top + at * tall * (not one_line),
                wide,
                tall - px(2),
            )
            colour = "ink" if line.label.tint is Tint.PLAIN else COLOURS[line.label.tint]
            self._write(
                box.adjusted(0, 0, room - wide - px(6), 0), name, colour, TextSize.BODY, RIGHT, True
            )
            self._draw_genes(box.adjusted(room, 0, -px(4), 0), line)
        return area.adjusted(0, 0, 0, top - area.bottom() - px(8))

    def _draw_genes(self, box: QRectF, line: StepRow) -> None:
        painter, theme, genome = self.painter, self.appearance.theme, self.frame.problem.genome
        cells, tints = (
            PAINTERS[genome.kind](genome, 0.15),
            np.broadcast_to(line.tints, line.genes.shape),
        )
        cell = box.width() / genome.length
        if cell < 4:
            painter.drawImage(box, cells.image(line.genes[None], tints[None], slice(None), theme))
            return
        texts = _gene_texts(
            painter, genome, line, QRectF(0, 0, cell - 1.5, box.height()), self.appearance
        )
        shades, table = cells.shades(line.genes, slice(None)).tolist(), colour_table(theme)
        for at, (text, tint) in enumerate(zip(texts, tints.tolist(), strict=True)):
            place = QRectF(box.left() + at * cell, box.top(), cell - 1, box.height())
            shade = shades[at] if isinstance(genome, Bits | Reals) else TEXT_SHADE
            ink = QColor(theme.faint if tint == Tint.UNUSED else theme.ink)
            cells.cell(painter, place, table[tint], shade, text * (tint != Tint.EMPTY), ink)
            if tint != Tint.EMPTY:
                self._targets.append((place.adjusted(0, 0, 1, 0), Pointed(line.individual, at)))
            if self.pointed[:2] == (line.individual, at):
                self._ring(place)

    # One picture

    def _draw_titled(self, box: QRectF, panel: PicturePanel) -> None:
        backdrop = backdrop_of(self.frame.problem)
        tall = 1.6 * self.appearance.size(TextSize.BODY) * (not self.quiet)
        if backdrop.to_scale:  # The words stay with the picture.
            over = box.height() - tall - box.width() / tiling.aspect(backdrop)
            up, across = max(over, 0) / 2, max(-over * tiling.aspect(backdrop), 0) / 2
            across = min(across, max(box.width() - self.appearance.px(300), 0) / 2)
            box = box.adjusted(across, up, -across, -up)
        if tall:
            line = box.adjusted(2, 0, -2, tall - box.height())
            taken = self._write(line, panel.name, panel.colour, TextSize.BODY, LEFT, True)
            self._write(
                line.adjusted(taken + 10, 0, 0, 0), panel.value, "ink", TextSize.BODY, RIGHT
            )
        self._draw_panel(box.adjusted(0, tall, 0, 0), panel)
        self._offer(box, panel)

    def _draw_panel(self, box: QRectF, panel: PicturePanel) -> None:
        viewport = Viewport(backdrop_of(self.frame.problem), box, self.appearance)
        flown = [each.flown for each in panel.shapes if isinstance(each, Segments)]
        flight = max(
            (int(each.max(initial=0)) + 1 for each in flown if each is not None), default=1
        )
        brush = Brush(self.painter, viewport, self.progress, flight)
        draw_ground(self.painter, viewport)
        brush.draw(panel.shapes)
        draw_marks(brush)
        pins = panel.pins if self.progress == 1 or flight == 1 else ()
        centres = [self._draw_pin(viewport, pin, brush.taken) for pin in pins]
        for pin, centre in zip(pins, centres, strict=True):
            if centre and pin.label and not viewport.small:
                brush.tag(
                    centre,
                    pin.label,
                    self._pin_radius(viewport) + 2,
                    QColor(self.appearance.theme.ink),
                    True,
                )
        self.easels.append((viewport, panel))

    def _pin_radius(self, viewport: Viewport) -> float:
        return 2.6 * viewport.unit if viewport.small else self.appearance.px(10)

    def _draw_pin(self, viewport: Viewport, pin: Pin, taken: list[QRectF]) -> QPointF | None:
        if not np.isfinite(pin.place).all():
            return None
        painter, theme, radius = self.painter, self.appearance.theme, self._pin_radius(viewport)
        centre, colour = QPointF(*viewport.to_pixels(pin.place)), theme.named(pin.colour)
        hollow = not (pin.letter or pin.label)
        if pin.letter and backdrop_of(self.frame.problem).layout is Layout.SCATTERED:
            painter.setPen(QPen(colour, radius / 3))  # A ring, with the badge beside what it marks.
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, 2.4 * radius, 2.4 * radius)
            centre += QPointF(2, -2) * radius
        radius *= 1 if pin.letter else 1.5 if hollow else 0.75
        painter.setPen(
            QPen(colour if hollow else QColor(theme.card if pin.letter else theme.ink), radius / 5)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush if hollow else colour)
        painter.drawEllipse(centre, radius, radius)
        painter.setFont(sized(round(radius * (1.25 if len(pin.letter) < 2 else 0.95)), bold=True))
        painter.drawText(QRectF(centre, centre), CENTRE | LOOSE, pin.letter * (not viewport.small))
        taken.append(QRectF(centre - QPointF(radius, radius), centre + QPointF(radius, radius)))
        return centre

    def _offer(self, box: QRectF, panel: PicturePanel) -> None:
        if panel.individual is not None:
            self._targets.append((box, Pointed(panel.individual)))
            if self.pointed[:2] == (panel.individual, None):
                self._ring(box)

    def _ring(self, box: QRectF) -> None:
        self.painter.setPen(QPen(QColor(self.appearance.theme.accent), self.appearance.px(2)))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, 4, 4)

    # Words

    def _write(
        self,
        box: QRectF,
        text: str,
        colour: str,
        size: TextSize,
        align: Qt.AlignmentFlag,
        bold: bool = False,
    ) -> int:
        """Cut short if need be. Returns the width that it took."""
        self.painter.setFont(self.appearance.font(size, bold))
        self.painter.setPen(self.appearance.theme.named(colour))
        metrics = self.painter.fontMetrics()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) + 2)
        self.painter.drawText(box, align | LOOSE, text)
        return metrics.horizontalAdvance(text)

    def _draw_keys(self, line: QRectF, keys: Sequence[Key]) -> None:
        """As many as fit."""
        painter, theme, px = self.painter, self.appearance.theme, self.appearance.px
        painter.setFont(self.appearance.font(TextSize.SMALL))
        for key in (each for each in keys if each.text):
            mark = px({"": 0, "line": 22, "dashes": 22}.get(key.mark, 14))
            if mark + painter.fontMetrics().horizontalAdvance(key.text) > line.width():
                continue
            left, colour = (
                QPointF(line.left(), line.center().y()),
                theme.named(key.colour or "faint"),
            )
            if key.mark in ("line", "dashes"):
                style = Qt.PenStyle.DotLine if key.mark == "dashes" else Qt.PenStyle.SolidLine
                painter.setPen(QPen(colour, px(3), style, Qt.PenCapStyle.FlatCap))
                painter.drawLine(QLineF(left, left + QPointF(px(17), 0)))
            elif key.mark:
                painter.setPen(QPen(colour, px(1.4)))
                painter.setBrush(colour if key.mark == "dot" else QColor(theme.card))
                painter.drawEllipse(left + QPointF(px(5), 0), px(3.6), px(3.6))
            ink = "faint" if key.mark else key.colour or "faint"
            taken = self._write(line.adjusted(mark, 0, 0, 0), key.text, ink, TextSize.SMALL, LEFT)
            line.setLeft(line.left() + mark + taken + px(14))


def _gene_texts(
    painter: QPainter, genome: Genome, line: StepRow, cell: QRectF, appearance: Appearance
) -> list[str]:
    """Each gene's text, with the painter's font set to suit. Empty where none could be read."""
    texts = [genome.gene_text(gene) for gene in line.genes.tolist()]
    painter.setFont(sized(100))
    widest = max(map(painter.fontMetrics().horizontalAdvance, set(texts)))
    size = int(min(100 * cell.width() / widest, 0.62 * cell.height()))
    painter.setFont(sized(size))
    return texts if size >= 0.65 * appearance.smallest + 2 else [""] * len(texts)
