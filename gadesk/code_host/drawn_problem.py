"""A user's problem that has a picture of its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from gadesk.code_host.hosted_problem import HostedProblem
from gadesk.code_host.picture_cache import ARRAYS, PictureCache, read_shape
from gadesk.drawing.geometry import padded, points
from gadesk.drawing.picture_shapes import Dots, PictureShape
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Genes
from gadesk.engine.birth import Birth
from gadesk.engine.errors import InputError
from gadesk.engine.generation import Generation
from gadesk.engine.genomes import Genome
from gadesk.engine.operators.own import Calls
from gadesk.engine.random_streams import FOUNDING, RandomStream, StreamId
from gadesk.settings.data import Data
from gadesk.settings.problem import OwnFunction

SAMPLES = 30
WIDE = 4  # Pictures this many times as wide as they are tall go one above another.
MOST_EDITS_DRAWN = 1_000  # In a generation, one by one.

# Draws some individuals. With the flag, one that it cannot draw gets None rather than an error.
Artist = Callable[[Genes, bool], list[list[str] | None]]


def samples(genome: Genome) -> Genes:
    """Random individuals, whose pictures say how much room a picture needs."""
    return genome.random(RandomStream(0, StreamId.FOUNDERS), SAMPLES)


class DrawnProblem(HostedProblem, Pictured):
    name = "python-with-picture"

    def __init__(self, options: Any, data: Data | None = None) -> None:
        assert data is not None
        self.picture_cache = (
            PictureCache.of(data.arrays) if ARRAYS[0] in data.arrays else PictureCache()
        )
        facts = {name: array for name, array in data.arrays.items() if name not in ARRAYS}
        super().__init__(options, replace(data, arrays=facts))
        self.artist: Artist | None = None  # In place of the host's.
        if ARRAYS[0] in data.arrays:
            self.backdrop()  # So that a damaged file is refused as it is opened.

    @property
    def stored_arrays(self) -> Mapping[str, Genes]:
        return {**self.data.arrays, **self.picture_cache.arrays(samples(self.genome))}

    # Drawing, away from the window's thread

    def draw(self, genes: Genes, scored: bool) -> None:
        """Those that were not scored may be unfit to draw, as before a repair."""
        new = {row.tobytes(): row for row in genes if row not in self.picture_cache}
        artist = self.artist or (self.host and self.host.draw)
        if new and artist:
            rows = np.array(list(new.values()))
            for row, shapes in zip(rows, artist(rows, not scored), strict=True):
                if shapes is not None:
                    self.picture_cache.add(row, shapes)

    def prepare_pictures(self, parents: Generation | None, generation: Generation) -> None:
        self.draw(generation.genes, scored=True)
        if parents and generation.record:
            for genes in _on_the_way(Birth(parents.genes, generation.record, self.genome)):
                self.draw(genes, scored=False)

    def find_frame(self, own: Mapping[tuple[str, str], OwnFunction]) -> None:
        """Once, from the pictures of random individuals, after any repair."""
        genes, rows = samples(self.genome), np.arange(SAMPLES)
        for improve in [each for (family, _), each in own.items() if family == "local_search"][:1]:
            self.draw(genes, scored=False)
            genes = improve(Calls(self.genome, FOUNDING, rows, rows, (genes,)))
        self.draw(genes, scored=True)
        self.data = replace(self.data, arrays={**self.data.arrays, **self._frame(genes)})

    def _frame(self, genes: Genes) -> dict[str, Genes]:
        pictures = [each for each in map(self.picture_cache.get, genes) if each is not None]
        drawn = list(filter(None, map(read_shape, {text for each in pictures for text in each})))
        axes = [each.points for each in drawn if each.kind == "Axes"]
        places = np.vstack([np.zeros((0, 2)), *(axes or [each.points for each in drawn])])
        margin = 0 if axes else 0.04
        spans = [padded(each, margin) for each in places.T] if len(places) else [(0, 1)] * 2
        in_backdrop = set(pictures[0]).intersection(*pictures)
        return {
            "frame": np.array(spans, float),
            "axes": np.array(bool(axes)),
            "in_backdrop": np.array("\n".join(sorted(in_backdrop))),
        }

    # Showing

    @cached_property
    def _scenery(self) -> set[str]:
        """The shapes that everyone had at first. They are faint unless they have a colour."""
        return set(self.data.word("in_backdrop").split("\n"))

    def backdrop(self) -> Backdrop:
        (left, right), (low, high) = self.data.numbers("frame", 2, 2, largest=np.inf).tolist()
        if not (left < right and low < high and max(right - left, high - low) < np.inf):
            raise InputError("The problem's data has no valid frame.")
        axes, shape = bool(self.data.numbers("axes")), (right - left) / (high - low)
        layout = Layout.ROWS if shape > WIDE and not axes else Layout.GALLERY
        to_scale = not axes and 1 / WIDE <= shape <= WIDE
        return Backdrop(
            "Picture", (left, right), (low, high), axes=axes, to_scale=to_scale, layout=layout
        )

    def portrait(self, genes: Genes) -> list[PictureShape]:
        if (texts := self.picture_cache.get(genes)) is None:
            middle = self.data.numbers("frame", 2, 2, largest=np.inf).mean(axis=1)
            return [Dots(points(*middle), ["not drawn"], marked=False, colour="faint")]
        made = (
            drawn.shape(self.genome.length, text in self._scenery)
            for text in texts
            if (drawn := read_shape(text))
        )
        return [shape for shape in made if shape]


def _on_the_way(birth: Birth) -> Iterator[Genes]:
    """Every form that a child has at some step."""
    record, rows = birth.record, np.arange(birth.record.pedigree.count)
    yield birth.children(rows, 0)
    yield birth.children(rows, len(record.mutations))
    if record.local_search:
        yield record.local_search.effect.genes
    again = np.flatnonzero(np.diff(record.mutations.rows) == 0)  # Another mutation follows.
    if len(again):
        yield np.array([birth.edit(index).after for index in again[:MOST_EDITS_DRAWN].tolist()])
