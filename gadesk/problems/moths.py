"""Ladd's peppered moths: the birds take those that stand out from the bark."""

from typing import Annotated

import numpy as np

from gadesk.drawing.picture_shapes import PictureShape, Polygon, Stamps
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes, count_ones
from gadesk.engine.genomes import Bits
from gadesk.problems.support import moth_picture
from gadesk.problems.support.options import PERIOD_OPTION
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared, Spec
from gadesk.settings.problem import Toggle

PORTRAIT_SCALE = 7
OUTLINE = "#857f73"


class Moths(Pictured):
    name = "moths"
    goal = "Match the tree's colour: birds eat the moths that they see. Each 1 darkens the wings."
    figures = 3
    judged_by = "mean"  # One lucky moth says nothing of how well a population hides.

    # fmt: off
    class Options(Declared):
        soot: Annotated[float, Spec(
            "rate", "Soot", "How dark the bark is. It can change in mid-run.", environment=True,
        )] = 0.0
        period: Annotated[int | None, PERIOD_OPTION] = None
        shade_bits: Annotated[int, Spec(
            "whole", "Shade bits", "The first bits. More 1s make a darker moth.",
            1, 64, advanced=True,
        )] = 8
        junk_bits: Annotated[int, Spec(
            "whole", "Junk bits", "The last bits, which have no effect.", 0, 64, advanced=True,
        )] = 4
        predation: Annotated[float, Spec(
            "rate", "Predation", "The chance that birds eat a black moth on white bark, or the "
            "reverse.", advanced=True, environment=True,
        )] = 0.9
    # fmt: on

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.soot, self.predation = options.soot, options.predation
        self.shade_bits = options.shade_bits
        self.genome = Bits(options.shade_bits + options.junk_bits)
        self.optimum = float(self._escape(np.arange(self.shade_bits + 1) / self.shade_bits).max())

    def shades(self, genes: Genes) -> Floats:
        """(N,): from 0 for white to 1 for black."""
        return count_ones(genes[:, : self.shade_bits]) / self.shade_bits

    def _escape(self, shades: Floats) -> Floats:
        # Rounded, so that shades equally far from the bark's tie exactly.
        return np.round(1 - self.predation * np.abs(shades - self.soot), 12)

    def evaluate(self, genes: Genes) -> Floats:
        """The chance to escape the birds. On an unscaled wheel, offspring are in proportion."""
        return self._escape(self.shades(genes))

    def describe(self, genes: Genes) -> str:
        return f"{self.solution(genes)} ({self.shades(genes[None])[0]:.0%} dark)"

    def environment_toggle(self) -> Toggle:
        if self.soot < 0.5:
            return Toggle("Cover the trees with soot", "soot covered the trees", {"soot": 1.0})
        return Toggle("Clean the trees", "the trees were clean", {"soot": 0.0})

    def backdrop(self) -> Backdrop:
        named = {0.0: "clean bark", 1.0: "sooty bark"}
        bark = named.get(self.soot, f"bark with {self.soot:.0%} soot")
        spans, trees = (
            ((0, moth_picture.WIDTH), (0, moth_picture.HEIGHT)),
            moth_picture.trees(self.soot),
        )
        return Backdrop(f"Moths on {bark}", *spans, trees, to_scale=True, layout=Layout.SCATTERED)

    def spots(self, genes: Genes) -> Floats:
        return moth_picture.perches(len(genes))

    def crowd(self, genes: Genes) -> list[PictureShape]:
        outline, turns = (
            moth_picture.MOTH * moth_picture.wingspan(len(genes)) / 2,
            np.arange(len(genes)) * 37.0,
        )
        fills = [moth_picture.tone(shade) for shade in self.shades(genes)]
        return [Stamps(outline, self.spots(genes), fills, turns % 70 - 35, colour=OUTLINE)]

    def portrait(self, genes: Genes) -> list[PictureShape]:
        """A moth in its shade, with a spot for each bit that sets it."""
        middle, shade = (
            np.array([moth_picture.WIDTH, moth_picture.HEIGHT]) / 2,
            self.shades(genes[None])[0],
        )
        places, radius = moth_picture.wing_spots(self.shade_bits)
        spots = middle + PORTRAIT_SCALE * (places[:, None] + radius * moth_picture.RING)
        return [
            Polygon(
                middle + PORTRAIT_SCALE * moth_picture.MOTH,
                moth_picture.tone(shade),
                colour=OUTLINE,
            ),
            *(
                Polygon(spot, moth_picture.tone(genes[at]), [at], 1.6)
                for at, spot in enumerate(spots)
            ),
        ]
