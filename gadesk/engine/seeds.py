"""The luck of many runs at once. Each run gets exactly the numbers that it would get alone."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.arrays import Flags, Floats, Ints, freeze
from gadesk.engine.random_streams import RandomStream, StreamId, as_uniform, bit_generators

BLOCK = 256  # The tries of a simple search that share a stream.


class _Table:
    """The first numbers of one stage's streams in one generation, a row a seed."""

    def __init__(self, seeds: list[int], stream_id: StreamId, generation: int, width: int) -> None:
        self._seeds, self._stream_id, self.generation = seeds, stream_id, generation
        self.used = width  # The next generation's starts this wide, so a row is drawn in one go.
        self._empty(width)

    def _empty(self, width: int) -> None:
        self.raw = np.empty((len(self._seeds), width), np.uint64)
        self.uniform, self._drawn = np.empty(self.raw.shape), np.zeros(len(self._seeds), bool)

    def draw(self, places: Ints, width: int) -> None:
        """See that these rows have at least so many numbers."""
        self.used = max(self.used, width)
        if width > self.raw.shape[1]:
            self._empty(width + width // 8)
        if not len(missing := places[~self._drawn[places]]):
            return
        seeds, width = self._seeds, self.raw.shape[1]
        sources = bit_generators(
            [seeds[at] for at in missing.tolist()], self._stream_id, self.generation
        )
        rows = [source.random_raw(width) for source in sources]
        raw = np.concatenate(rows).reshape(len(missing), width)
        if len(missing) == len(seeds):
            self.raw, self.uniform = raw, as_uniform(raw)
        else:
            self.raw[missing], self.uniform[missing] = raw, as_uniform(raw)
        self._drawn[missing] = True


class Seeds:
    """Those of the runs in a stack. Stacks that start from one `Seeds` share the work of drawing.

    So a stack of several runs belongs to one thread. A single run keeps nothing here.
    """

    def __init__(self, seeds: Iterable[int]) -> None:
        self._all = self._own = list(seeds)
        self._places = np.arange(len(self._all))
        self._tables: dict[StreamId, _Table] = {}
        self._blocks: dict[tuple[object, ...], Floats] = {}

    def __len__(self) -> int:
        return len(self._own)

    def __iter__(self) -> Iterator[int]:
        return iter(self._own)

    def __getitem__(self, run: int) -> int:
        return self._own[run]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seeds) and self._own == other._own

    def __repr__(self) -> str:
        return f"Seeds({self._own})"

    def only(self, kept: Flags) -> "Seeds":
        places = self._places[kept]
        some = Seeds(self._all[place] for place in places.tolist())
        if len(some) > 1:
            some._all, some._places, some._tables = self._all, places, self._tables
        return some

    def stream(self, stream_id: StreamId, generation: int = 0) -> RandomStream:
        if len(self._own) == 1:
            return RandomStream(self._own[0], stream_id, generation)
        table = self._tables.get(stream_id)
        if table is None or table.generation != generation:
            width = table.used if table else 0
            table = self._tables[stream_id] = _Table(self._all, stream_id, generation, width)
        return _StackedStream(table, self._places)

    def block(self, number: int, shapes: tuple[tuple[int, ...], ...]) -> Floats:
        """The last of the draws for a block of tries, given the shape of a row in each."""
        if (numbers := self._blocks.get((number, shapes))) is None:
            stream = self.stream(StreamId.BASELINE, number + 1)
            *_, numbers = (stream.uniform(len(self) * BLOCK, *shape) for shape in shapes)
            freeze(numbers)
            kept = {key: each for key, each in self._blocks.items() if key[0] == number}
            self._blocks = kept | {(number, shapes): numbers}
        return numbers


class _StackedStream(RandomStream):
    def __init__(self, table: _Table, places: Ints) -> None:
        self._table, self._places, self.runs = table, places, len(places)
        self._start = 0  # How many numbers each run has had.
        self._extra: Ints | None = None  # And how many more, once they have had different counts.

    def raw(self, *shape: int) -> NDArray[np.uint64]:
        return self._next("raw", math.prod(shape) // self.runs).reshape(shape)

    def uniform(self, *shape: int) -> Floats:
        return self._next("uniform", math.prod(shape) // self.runs).reshape(shape)

    def uniform_for(self, rows: Ints, total: int, width: int) -> Floats:
        if not width:
            return np.empty((len(rows), 0))
        counts = width * np.bincount(rows // (total // self.runs), minlength=self.runs)
        return self._next_ragged("uniform", counts).reshape(len(rows), width)

    def _next(self, kind: str, count: int) -> NDArray[Any]:
        if self._extra is not None:
            return self._next_ragged(kind, np.full(self.runs, count))
        start, self._start = self._start, self._start + count
        self._table.draw(self._places, self._start)
        numbers: NDArray[Any] = getattr(self._table, kind)[:, start : self._start]
        freeze(numbers)  # Other stacks read them too.
        return numbers if len(numbers) == self.runs else numbers[self._places]

    def _next_ragged(self, kind: str, counts: Ints) -> NDArray[Any]:
        extra = np.zeros(self.runs, int) if self._extra is None else self._extra
        self._extra = extra + counts
        self._table.draw(self._places, self._start + int(self._extra.max()))
        table = getattr(self._table, kind)
        firsts = self._places * table.shape[1] + self._start + extra
        shifts = (firsts - (counts.cumsum() - counts)).repeat(counts)
        return np.asarray(table.take(np.arange(len(shifts)) + shifts))


class ClimberStream(RandomStream):
    """Lone climbers' luck: each try is a row of draws that are made for a whole block of tries.

    So a comparison can make many tries at once, and they are those of a run that makes one a
    generation. Row r is try r % BLOCK of that block, in run r // BLOCK.
    """

    def __init__(self, seeds: Seeds, block: int, rows: Ints) -> None:
        self._seeds, self._block, self._rows = seeds, block, rows
        self._shapes: tuple[tuple[int, ...], ...] = ()

    def uniform(self, *shape: int) -> Floats:
        self._shapes += (shape[1:],)
        return self._seeds.block(self._block, self._shapes).take(self._rows, axis=0)
