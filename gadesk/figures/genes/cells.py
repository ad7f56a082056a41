"""Genes as cells. Hue says whose a gene is, and shade says its value."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.drawing.colours import pale
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import CellTexts, Image, Lines, Polygons, Rectangles, Shape
from gadesk.drawing.text import Font
from gadesk.engine.arrays import Flags, Floats, Genes, Ints
from gadesk.engine.genomes import Genome
from gadesk.figures.genes.columns import GeneColumns
from gadesk.presenters.views.tints import Tint

SHADES = 32
DEEPEST = SHADES - 1
PALEST_STRENGTH = 0.14
BEHIND_TEXT = 6, 12  # The shades on which ink can always be read.
SMALLEST_CELL = 6  # Below this many pixels, genes are drawn as an image.
MOST_PLAIN_CELLS = 1_500  # More cells than this, with no text, are drawn as an image too.
MOST_RINGS = 150
BEAD_ROUNDING = 1 / 3  # Of a cell's smaller side.


def _shades_of(tint: Tint) -> list[str]:
    if tint is Tint.EMPTY:
        return [tint.colour] * SHADES
    if tint is Tint.COVERED:
        return [pale(tint.colour, 0.8)] * SHADES
    return [pale(tint.colour, each) for each in np.linspace(PALEST_STRENGTH, 1, SHADES)]


GENE_COLOURS = tuple(colour for tint in Tint for colour in _shades_of(tint))


def gene_font(font: Font, texts: list[str], room: float, smallest: float) -> Font | None:
    """No larger than `font`, and None if the widest text would be too small to read."""
    fitted = font.fitted(texts, room)
    return fitted if fitted.size >= smallest else None


@dataclass(frozen=True, eq=False)
class GeneCells:
    """Some rows of genes, one under another."""

    genome: Genome
    genes: Genes  # (n, L), of which only the columns' positions are drawn
    tints: Ints  # (n, L)
    columns: GeneColumns
    top: float
    pitch: float
    font: Font | None = None  # None for no text.
    secret: Genes | None = None  # Once it is revealed, genes that are unlike it are marked.
    rounding: float = 0  # Of the corners, as a share of a cell's smaller side.
    shifts: Floats | None = None  # (columns, 2): how far each is from its place, while it moves.
    origins_only: bool = False  # Whether an image shows whose each gene is, and not its value.

    def shapes(self) -> list[Shape]:
        has_own_look = self.genome.is_numeric or self.genome.is_ordered or bool(self.rounding)
        few = self._genes.size <= MOST_PLAIN_CELLS and not self.origins_only
        if self._roomy and (self.font or (has_own_look and few)):
            return [*self._fills(), *self._gauges(), *self._texts(), *self._wrong_marks()]
        return [self._image(), *self._lines_between(), *self._wrong_marks()]

    @cached_property
    def _roomy(self) -> bool:
        return min(self.pitch, self.columns.pitch) >= SMALLEST_CELL

    @cached_property
    def _genes(self) -> Genes:
        return self.genes[:, self.columns.positions]

    @cached_property
    def _wrong(self) -> Flags:
        if self.secret is None:
            return np.zeros(self._genes.shape, bool)
        unlike = self._genes != self.secret[self.columns.positions]
        return np.asarray(unlike & (self.tints[:, self.columns.positions] != Tint.EMPTY))

    @cached_property
    def _tints(self) -> Ints:
        """A wrong gene with no colour of its own takes the colour for wrong."""
        tints = self.tints[:, self.columns.positions].astype(np.int16)
        if self.secret is not None:
            tints[self._wrong & (tints == Tint.PLAIN)] = Tint.WRONG
        return tints

    @cached_property
    def _shades(self) -> Ints:
        if self.genome.is_binary:
            return self._genes.astype(np.int16) * DEEPEST
        levels = self.genome.levels(self._genes, self.columns.positions)
        return (levels * DEEPEST).astype(np.int16)

    def _boxes(self, chosen: Flags) -> Floats:
        rows, places = np.nonzero(chosen)
        boxes = np.empty((len(rows), 4))
        boxes[:, 0], boxes[:, 1] = self.columns.lefts[places], self.top + rows * self.pitch
        boxes[:, 2:] = self._cell_size
        if self.shifts is not None:
            boxes[:, :2] += self.shifts[places]
        return boxes

    @property
    def _cell_size(self) -> tuple[float, float]:
        return self.columns.cell_width, self.pitch - self.columns.gap

    # Cell by cell

    def _fills(self) -> list[Shape]:
        shades = self._shades
        if self.genome.is_numeric:  # Its gauge shows its value.
            shades = np.zeros_like(shades)
        elif self.font and not self.genome.is_binary:
            palest, deepest = BEHIND_TEXT
            shades = palest + shades * (deepest - palest) // DEEPEST
        colours = self._tints * SHADES + shades
        rounding = max(self.rounding, BEAD_ROUNDING) if self.genome.is_ordered else self.rounding
        radius = rounding * min(self._cell_size)
        return [
            Rectangles(self._boxes(colours == each), GENE_COLOURS[each], radius=radius)
            for each in np.unique(colours).tolist()
        ]

    def _tints_with_values(self) -> list[Tint]:
        used = map(Tint, np.unique(self._tints).tolist())
        return [tint for tint in used if tint not in (Tint.EMPTY, Tint.COVERED)]

    def _gauges(self) -> list[Shape]:
        """Where each number lies between its bounds: under its text, or else as the whole cell."""
        gauges: list[Shape] = []
        for tint in self._tints_with_values() if self.genome.is_numeric else ():
            own = self._tints == tint
            boxes = self._boxes(own)
            if self.font:
                boxes = _feet(boxes, max(2, self._cell_size[1] / 8))
            boxes[:, 2] *= self._shades[own] / DEEPEST
            gauges.append(Rectangles(boxes, tint.colour))
        return gauges

    def _texts(self) -> list[Shape]:
        if (font := self.font) is None:
            return []
        inks: list[tuple[Flags, str]] = []
        for tint in self._tints_with_values():
            own = self._tints == tint
            if tint is Tint.UNUSED:
                inks.append((own, "faint"))
            elif self.genome.is_binary:  # A 1 is pale on solid, and a 0 is solid on pale.
                inks.append((own & (self._genes == 1), GENE_COLOURS[tint * SHADES]))
                inks.append((own & (self._genes == 0), tint.colour))
            else:
                inks.append((own, "ink"))
        shapes: list[Shape] = []
        for own, ink in inks:
            texts = [self.genome.gene_text(gene) for gene in self._genes[own].tolist()]
            shapes.append(CellTexts(texts, self._boxes(own), font.size, ink, font.bold))
        if len(covered := self._boxes(self._tints == Tint.COVERED)):
            shapes.append(CellTexts("?" * len(covered), covered, font.size, "card", font.bold))
        return shapes

    # As an image

    @property
    def box(self) -> Rect:
        return self.columns.strip(self.top, self.pitch * len(self.genes))

    def _image(self) -> Image:
        if self.origins_only:
            shades = np.where(self._tints == Tint.MUTATION, DEEPEST, SHADES // 3)
        elif self.secret is not None:  # A wrong 0 would be too pale to see.
            shades = np.where(self._tints == Tint.WRONG, DEEPEST, self._shades)
        else:
            shades = self._shades
        return Image(self.box, self._tints * SHADES + shades, GENE_COLOURS)

    def _lines_between(self) -> list[Shape]:
        if self.pitch < SMALLEST_CELL:
            return []
        box, gap = self.box, self.columns.gap
        bottoms = self.top + self.pitch * np.arange(1, len(self.genes) + 1) - gap / 2
        ends = [[(box.left, y), (box.right, y)] for y in bottoms.tolist()]
        if self._roomy:
            rights = self.columns.lefts + self.columns.pitch - gap / 2
            ends += [[(x, box.top), (x, box.bottom)] for x in rights.tolist()]
        return [Lines(np.array(ends), "card", gap)]

    # Marks, since colour is never the only cue

    def _wrong_marks(self) -> list[Shape]:
        """A wrong gene is underlined, since it may have a parent's colour."""
        if not (self._roomy and self._wrong.any()):
            return []
        boxes, thickness = self._boxes(self._wrong), min(max(self.pitch // 7, 2), 14)
        rim = Rectangles(_feet(boxes, thickness + max(thickness // 4, 1)), "card")
        return [rim, Rectangles(_feet(boxes, thickness), "danger")]

    def marks(self, width: float, ringed: Sequence[int] = ()) -> list[Shape]:
        """A ring round each mutation, and a corner on each gene that was blended or repaired.

        The `ringed` positions have a ring already.
        """
        side = min(self._cell_size)
        mutated = (self._tints == Tint.MUTATION) & ~np.isin(self.columns.positions, ringed)
        shapes: list[Shape] = []
        if self._roomy:
            shapes.append(Rectangles(self._boxes(mutated), "", "ink", width, side / 2))
            corners = self._boxes(self._tints == Tint.MADE)[:, None, :2]
            triangle = np.array([[0, 0], [1, 0], [0, 1]]) * side / 3
            shapes.append(Polygons(corners + triangle, Tint.MADE.colour))
        elif mutated.sum() <= MOST_RINGS:
            larger = self._boxes(mutated) + width * np.array([-1.5, -1.5, 3.5, 3.5])
            radius = (side + 3.5 * width) / 2
            shapes.append(Rectangles(larger, "", Tint.MUTATION.colour, width, radius))
        return shapes


def _feet(boxes: Floats, height: float) -> Floats:
    """A strip across the bottom of each box."""
    feet = boxes.copy()
    feet[:, 1] += feet[:, 3] - height
    feet[:, 3] = height
    return feet
