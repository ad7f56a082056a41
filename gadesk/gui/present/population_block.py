"""A whole population on the stage: its genes as a block, with each one's fitness beside it."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from gadesk.analysis.schemata import Schema
from gadesk.engine.arrays import Genes, Ints
from gadesk.engine.genomes import Bits
from gadesk.gui.painting.genes import PAINTERS, flat_image, marked_wrong
from gadesk.gui.present.surface import LABEL, NOTE, Surface, size_to_fit, text_width
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters.views.grid_rows import ChildRows, ParentRows, Tint
from gadesk.presenters.views.step_rows import StepGridRows
from gadesk.presenters.words import parent
from gadesk.session.frame import Frame

MOST_ROWS = 300
TALLEST_ROW = 90
MOST_TEXTS = 400
MOST_RINGS = 120
WIDE = 1_000  # Rows that have this much room are named.
MOST_NUMBERED = 20


def draw_parents(
    surface: Surface,
    area: QRectF,
    frame: Frame,
    ranked: bool,
    revealed: bool = False,
    schema: Schema | None = None,
) -> None:
    """Of a great many, evenly spaced ones stand for the rest. Those outside a schema fade."""
    sheet, size = ParentRows(frame), len(frame.parents.values)
    rows = (frame.scene.ranking if ranked else np.arange(size))[:: -(-size // MOST_ROWS)]
    genes = frame.parents.genes[rows]
    tints = np.full(genes.shape, Tint.PLAIN) if frame.scored else sheet.cells(0, size).tints[rows]
    tints = np.where(schema.members(genes)[:, None], tints, Tint.UNUSED) if schema else tints
    length = genes.shape[1]
    numbered = area.width() > WIDE and length <= MOST_NUMBERED
    pitch = min((area.height() - 1.5 * NOTE * numbered) / len(rows), TALLEST_ROW)
    values = list(map(frame.problem.show, frame.parents.values[rows])) if pitch >= NOTE else []
    room = max([0.16 * area.width(), *(text_width(text, LABEL, True) + 24 for text in values)])
    names = 100 * (bool(values) and area.width() > WIDE)
    block = area.adjusted(names, 0, -room - 12, pitch * len(rows) - area.height())
    _draw_genes(surface, block, frame, genes, tints, revealed)
    if numbered:
        below = QRectF(block.right() + 12, block.bottom(), room, 1.5 * NOTE)
        surface.note(below, frame.problem.score_name, CENTRE)
        wide = block.width() / length
        for locus in range(length):
            below = QRectF(block.left() + locus * wide, block.bottom(), wide, 1.5 * NOTE)
            surface.note(below, str(locus + 1), CENTRE)
    lengths, shades = sheet.bars()[rows].tolist(), frame.scene.shades[rows].tolist()
    for place, row in enumerate(rows.tolist()):
        line = QRectF(block.right() + 12, area.top() + place * pitch, room, pitch)
        colour = surface.theme.fitness(0.08 + 0.92 * shades[place])
        if names:
            surface.note(QRectF(area.left(), line.top(), names - 16, pitch), parent(row), RIGHT)
        if values:
            surface.box(line.adjusted(0, 1, 0, -2), colour, 6)
            size = min(LABEL, int(0.85 * pitch))
            surface.text(line, values[place], size, surface.theme.ink_on(colour), True, CENTRE)
            surface.offer(line.adjusted(-block.width() - 12, 0, 0, 0), sheet.individual(row))
        else:
            line.setWidth(max(room * lengths[place], 3))
            line.setHeight(pitch * (0.85 if pitch > 6 else 1.3))
            surface.painter.fillRect(line, colour)


def draw_children(
    surface: Surface,
    area: QRectF,
    frame: Frame,
    revealed: bool = False,
    differing: Ints | None = None,
) -> None:
    """The first of them if there are a great many. In motion, they are born one after another."""
    sheet = ChildRows(frame)
    count = min(len(sheet), MOST_ROWS)
    cells, pitch = sheet.cells(0, count), min(area.height() / count, TALLEST_ROW)
    named = pitch >= NOTE
    block = area.adjusted(
        110 * named + 30 * (differing is not None), 0, -260 * named, pitch * count - area.height()
    )
    tints = cells.tints.copy()
    if frame.all_bred:
        tints[round(count * surface.progress) :] = Tint.EMPTY
    _draw_genes(surface, block, frame, cells.genes, tints, revealed, flat=not named)
    for row in range(count) if named else ():
        line, label = (
            QRectF(area.left(), area.top() + row * pitch, area.width(), pitch),
            sheet.label(row),
        )
        colour = surface.theme.faint if label.tint is Tint.PLAIN else surface.theme.tint(label.tint)
        size = min(LABEL, int(0.85 * pitch))
        surface.text(
            line.adjusted(0, 0, block.left() - area.right() - 16, 0),
            label.text,
            size,
            colour,
            align=RIGHT,
        )
        surface.one_line(
            line.adjusted(block.right() - area.left() + 20, 0, 0, 0), sheet.notes(row)[0], size
        )
    for row in () if differing is None else differing[differing < count].tolist():
        surface.box(
            QRectF(area.left(), area.top() + row * pitch, 20, max(pitch - 2, 2)),
            surface.theme.changed,
            4,
        )


def draw_family(surface: Surface, area: QRectF, frame: Frame) -> None:
    """The mating in hand, with no words."""
    sheet = StepGridRows(frame)
    cells, pitch = sheet.cells(0, len(sheet)), area.height() / len(sheet)
    for row in range(len(sheet)):
        line = QRectF(area.left(), area.top() + (row + 0.12) * pitch, area.width(), 0.76 * pitch)
        _draw_genes(surface, line, frame, cells.genes[[row]], cells.tints[[row]], False)


def _draw_genes(
    surface: Surface,
    block: QRectF,
    frame: Frame,
    genes: Genes,
    tints: Ints,
    revealed: bool,
    flat: bool = False,
) -> None:
    """When it is `flat`, it shows whose each gene is and not its value."""
    genome, theme, (rows, length) = frame.problem.genome, surface.theme, genes.shape
    tints, _ = marked_wrong(genes, tints, frame.problem.secret if revealed else None)
    painter, cell, pitch = (
        PAINTERS[genome.kind](genome),
        block.width() / length,
        block.height() / rows,
    )
    texts = []
    if genes.size <= MOST_TEXTS and pitch >= NOTE:
        texts = [[genome.gene_text(gene) for gene in row] for row in genes.tolist()]
    widest = max((text for row in texts for text in row), key=len, default="")
    size = size_to_fit(widest, 0.85 * cell, min(LABEL, int(0.8 * pitch)))
    texts, bits = texts if size >= NOTE - 6 else [], isinstance(genome, Bits)
    with surface.saved() as brush:
        brush.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        brush.setOpacity(0.45 if texts and not bits else 1)
        solid = np.where(tints == Tint.WRONG, 1, genes) if bits else genes  # A 0 would be pale.
        image = (
            flat_image(tints, theme) if flat else painter.image(solid, tints, slice(None), theme)
        )
        # Viewers of PDF would blur a small image as they enlarged it.
        brush.drawImage(
            block, image.scaled(block.size().toSize()) if surface.appearance.printing else image
        )
    across = [
        QLineF(block.left(), y, block.right(), y) for y in block.top() + pitch * np.arange(rows)
    ]
    down = [
        QLineF(x, block.top(), x, block.bottom())
        for x in block.left() + cell * np.arange(min(length, 200))
    ]
    surface.painter.setPen(QPen(QColor(theme.card), min(max(min(pitch, cell) / 12, 1), 3)))
    surface.painter.drawLines(across[1:] * (pitch >= 9) + down[1:] * (min(pitch, cell) >= 9))

    def box(row: int, at: int) -> QRectF:
        return QRectF(block.left() + at * cell, block.top() + row * pitch, cell, pitch)

    for row, line in enumerate(texts):
        for at, text in enumerate(line if tints[row, 0] != Tint.EMPTY else ()):
            ink = theme.ink_on(image.pixelColor(at, row)) if bits else None
            surface.text(box(row, at), text, size, ink, align=CENTRE)
    mutated = np.argwhere(tints == Tint.MUTATION).tolist()
    for row, at in (
        mutated
        if len(mutated) <= MOST_RINGS and not frame.scene.algorithm.mutation.moves_genes
        else ()
    ):
        grow = max(8 - min(pitch, cell) / 2, 0)
        surface.outline(box(row, at).adjusted(-grow, -grow, grow, grow), theme.ink, 4, 12)
