"""The pictures that a user's `draw` has made, kept so that no view ever has to run it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.arrays import Genes
from gadesk.engine.errors import InputError
from gadesk.user_code.user_shapes import MOST_SHAPES, Drawn

ARRAYS = "album_genes", "album_counts", "album_shapes", "album_texts"
MOST_BYTES = 200_000_000
ENTRY_BYTES = 120  # What Python needs for one, beside its content.


class PictureCache:
    """One thread adds to it while others read. Pictures share the shapes that they have alike."""

    def __init__(self) -> None:
        self._pictures: dict[bytes, tuple[str, ...]] = {}
        self._shapes: dict[str, str] = {}
        self._bytes = 0

    def __contains__(self, genes: Genes) -> bool:
        return genes.tobytes() in self._pictures

    def get(self, genes: Genes) -> tuple[str, ...] | None:
        return self._pictures.get(genes.tobytes())

    def add(self, genes: Genes, shapes: list[str]) -> None:
        if self._bytes > MOST_BYTES:  # The newest are the likeliest to be looked at.
            self._pictures, self._shapes, self._bytes = {}, {}, 0
        new = sum(len(each) + ENTRY_BYTES for each in shapes if each not in self._shapes)
        self._bytes += new + genes.nbytes + 8 * len(shapes) + ENTRY_BYTES
        self._pictures[genes.tobytes()] = tuple(
            self._shapes.setdefault(each, each) for each in shapes
        )

    def arrays(self, like: Genes) -> dict[str, NDArray[Any]]:
        pictures, numbers = self._pictures.copy(), dict[str, int]()
        shapes = [
            numbers.setdefault(each, len(numbers))
            for picture in pictures.values()
            for each in picture
        ]
        parts = (
            np.frombuffer(b"".join(pictures), like.dtype).reshape(-1, like.shape[1]),
            np.array([len(picture) for picture in pictures.values()], np.int32),
            np.array(shapes, np.int32),
            np.frombuffer("\n".join(numbers).encode(), np.uint8),
        )
        return dict(zip(ARRAYS, parts, strict=True))

    @classmethod
    def of(cls, arrays: Mapping[str, NDArray[Any]]) -> "PictureCache":
        picture_cache = cls()
        try:
            genes, counts, shapes, joined = (arrays[name] for name in ARRAYS)
            texts, ends = joined.tobytes().decode().split("\n"), np.cumsum(counts).tolist()
            for row, count, end in zip(genes, counts.tolist(), ends, strict=True):
                picture_cache.add(
                    row, [texts[each] for each in shapes[end - count : end][:MOST_SHAPES].tolist()]
                )
        except (LookupError, TypeError, ValueError):
            raise InputError("The problem's pictures are damaged.") from None
        return picture_cache


@lru_cache(maxsize=8_192)
def read_shape(text: str) -> Drawn | None:
    """One from a damaged file is left out."""
    with suppress(TypeError, ValueError, RecursionError):
        return Drawn.from_json(text)
    return None
