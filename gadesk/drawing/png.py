"""An image as the bytes of a PNG file, for pages that are made where there is no Qt."""

import struct
import zlib
from collections.abc import Sequence

import numpy as np

from gadesk.drawing.theme import rgb
from gadesk.engine.arrays import Ints

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, RGBA = 8, 6


def png_bytes(indexes: Ints, colours: Sequence[str]) -> bytes:
    """Each colour is "#rrggbb", or "" for a clear pixel."""
    table = np.array([[*rgb(each), 255] if each else [0] * 4 for each in colours], np.uint8)
    height, width = indexes.shape
    # Each row starts with a 0, which says that it is not filtered.
    rows = np.pad(table[indexes].reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">2I5B", width, height, BITS, RGBA, 0, 0, 0)
    chunks = (b"IHDR", header), (b"IDAT", zlib.compress(rows.tobytes())), (b"IEND", b"")
    return SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
