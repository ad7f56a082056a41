"""The loci: the numbers of the grid's columns."""

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.sizes import TextSize
from gadesk.drawing.text import Align
from gadesk.figures.genes.columns import GeneColumns, locus_numbers
from gadesk.gui.widgets.figure_widget import FigureWidget


class Ruler(FigureWidget):
    columns: GeneColumns
    length: int

    def figure(self) -> Drawing:
        font = self.appearance.sizes.font(TextSize.TINY)
        name = font.write("locus", self.columns.left - 6, self.height() / 2, align=Align.RIGHT)
        return Drawing([name, *locus_numbers(self.columns, self.length, self.box, font)])
