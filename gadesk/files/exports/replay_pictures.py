"""The problem's picture at each step of a replay, as the window's presenter has it."""

from collections.abc import Sequence
from typing import Any

from gadesk.drawing.pictured import Backdrop
from gadesk.files.exports.replay_parts import Parts, PartTable, who
from gadesk.files.exports.replay_shapes import ShapeWriter
from gadesk.presenters import pictures
from gadesk.presenters.pictures.illustration import Illustration, PicturePanel
from gadesk.session.frame import Frame, Individual

GALLERY = 12


class Pictures:
    """One generation's. Its backdrop goes in `scenery`, which all the generations share."""

    def __init__(self, backdrop: Backdrop, table: PartTable, scenery: PartTable) -> None:
        self._backdrop, self._table, self._scenery = backdrop, table, scenery
        self._writer = ShapeWriter(backdrop, table)
        self._crowd: tuple[Sequence[Individual], int] = ((), table.place(()))

    def parts(self, frame: Frame, last: Frame | None) -> Parts:
        made = pictures.lead(frame, GALLERY + 1)
        parts = {
            "pictureTitle": made.title,
            "panels": self._panels(frame, made),
            "signs": list(made.signs) if len(made.panels) > 1 else [],
            "featured": made.featured,
            "keys": [
                self._table.place((key.text, key.colour, key.mark.name.lower().replace("none", "")))
                for key in made.keys
                if key.text
            ],
        }
        return parts if last else parts | self._constants(frame)

    def _constants(self, frame: Frame) -> Parts:
        backdrop = self._backdrop
        parts: Parts = {
            "backdrop": {
                "shapes": ShapeWriter(backdrop, self._scenery).shapes(backdrop.shapes),
                "x": [float(end) for end in backdrop.x],
                "y": [float(end) for end in backdrop.y],
                "axes": backdrop.axes,
                "toScale": backdrop.to_scale,
                "layout": backdrop.layout.name.lower(),
                "showsGenes": backdrop.shows_genes,
            }
        }
        if backdrop.layout.tiled:  # These stay in view under each mating.
            parents = pictures.population(frame, GALLERY)
            parts |= {"galleryTitle": parents.title, "gallery": self._panels(frame, parents)}
        return parts

    def _panels(self, frame: Frame, made: Illustration) -> list[int]:
        return [self._table.place(self._panel(frame, each)) for each in made.panels]

    def _panel(self, frame: Frame, panel: PicturePanel) -> tuple[Any, ...]:
        writer, place = self._writer, self._table.place
        words = panel.name, panel.value, panel.colour, who(frame, panel.individual)
        pins = tuple(place((writer.points(pin.place), *pin[1:])) for pin in panel.pins)
        if panel.places is None:
            return writer.shapes(panel.shapes), *words, pins
        if panel.crowd != self._crowd[0]:
            self._crowd = panel.crowd, place(tuple(who(frame, each) for each in panel.crowd))
        crowd = writer.points(panel.places), self._crowd[1]
        return writer.shapes(panel.shapes), *words, pins, *crowd
