"""The travelling salesman on a map."""

from typing import Annotated, Any, Self

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.data import Data
from gadesk.engine.declared import Declared, Spec
from gadesk.engine.draws import Draws, Purpose
from gadesk.engine.genomes import MOST_GENES, Permutation
from gadesk.problems.options import length_option, seed_option
from gadesk.problems.picture import Backdrop, Dots, Line, Pictured, padded

MAP_SIZE = (160, 100)
# Distances are multiples of this, so their sum is exact, and a route is as long backwards.
GRAIN = 2.0**-30


class Salesman(Pictured):
    goal = "Visit every city once, by the shortest route."
    measure = "length"
    minimise = True

    class Options(Declared):
        length: Annotated[int, length_option("Cities", low=2)] = 20
        closed: Annotated[bool, Spec("flag", "Return to the start", "End where it began.")] = True
        problem_seed: Annotated[int, seed_option("Map's seed")] = 1
        cities: Annotated[
            tuple[tuple[float, float], ...],
            Spec(
                "points", "Cities", "Cities placed by hand, in place of random ones.", 0, MOST_GENES
            ),
        ] = ()

    def __init__(self, options: Options, data: Data | None = None) -> None:
        if options.cities:
            options = options.changed({"length": len(options.cities)})
        super().__init__(options, data)
        self.closed = options.closed
        self.places = self.data.numbers("places", None, 2)
        self.genome = Permutation(len(self.places))
        self.names = self.data.names(len(self.places))
        across, up = (axis[:, None] - axis for axis in self.places.T)
        self.distances = np.rint(np.sqrt(across * across + up * up) / GRAIN) * GRAIN

    def make_data(self, options: Options) -> dict[str, Genes]:
        luck = Draws(options.problem_seed, Purpose.PROBLEM).uniform(options.length, 2)
        return {"places": np.array(options.cities or np.round(luck * MAP_SIZE, 1))}

    def with_options(self, values: dict[str, Any]) -> Self:
        """Asking for another number of cities, or another seed, goes back to a random map."""
        random_again = {"length", "problem_seed"} & values.keys()
        return super().with_options({"cities": (), **values} if random_again else values)

    def _stops(self, genes: Genes) -> Genes:
        return np.concatenate([genes, genes[..., :1]], axis=-1) if self.closed else genes

    def evaluate(self, genes: Genes) -> Floats:
        stops = self._stops(genes)
        return np.asarray(self.distances[stops[:, :-1], stops[:, 1:]].sum(axis=1))

    def solution(self, genes: Genes) -> list[str]:
        return [self.names[city] for city in genes]

    def describe(self, genes: Genes) -> str:
        return ",".join(self.solution(genes))

    def backdrop(self) -> Backdrop:
        # The usual map keeps its frame, so that it holds still while cities are edited.
        usual = ((self.places >= -10) & (self.places <= np.add(MAP_SIZE, 10))).all()
        x, y = np.array([[0, 0], MAP_SIZE]).T if usual else self.places.T
        cities = Dots(self.places, self.names)
        return Backdrop("Route", padded(x), padded(y, 0.1), [cities], to_scale=True)

    def portrait(self, genes: Genes) -> list[Line]:
        return [Line(self.places[self._stops(genes)])]

    def handles(self) -> Floats:
        return self.places

    def moved(self, handles: Floats) -> dict[str, Any]:
        return {"cities": handles.tolist()}
