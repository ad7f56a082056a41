"""The arrays in a saved run's zip. Nothing that is read is trusted until it has been checked."""

import io
import math
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.arrays import has_shape
from gadesk.engine.errors import InputError

DAMAGED = "The file is incomplete or damaged."
# How many times larger than its packed size each method can make a member.
MOST_GROWTH = {zipfile.ZIP_STORED: 1, zipfile.ZIP_DEFLATED: 1_032}


def require(fits: Any, what: str) -> None:
    if not fits:
        raise InputError(f"The file is damaged: its records do not fit together ({what}).")


def within(array: NDArray[Any], limit: float, what: str, least: float = 0) -> NDArray[Any]:
    require(((array >= least) & (array < limit)).all(), what)
    return array


def write_array(archive: zipfile.ZipFile, name: str, array: Any) -> None:
    with archive.open(f"{name}.npy", "w") as member:
        np.save(member, np.asarray(array), allow_pickle=False)


@contextmanager
def _unpacking() -> Iterator[None]:
    """zipfile and numpy's header parser raise many kinds of error on bad bytes, and list none."""
    try:
        yield
    except (OSError, MemoryError):
        raise  # The fault is the disk's or the machine's, and the file may be sound.
    except Exception:
        raise InputError(DAMAGED) from None


class Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        for member in archive.infolist():
            self._check(member)
        self.sizes = {member.filename: member.file_size for member in archive.infolist()}

    def _check(self, member: zipfile.ZipInfo) -> None:
        """The zip's list of members has no checksum, so it is compared with the members."""
        room = self._archive.start_dir - member.header_offset
        inside = member.header_offset >= 0 and member.compress_size <= room
        largest = member.compress_size * MOST_GROWTH.get(member.compress_type, 0)
        if not inside or member.file_size > largest:
            raise InputError(DAMAGED)
        with _unpacking():
            self._archive.open(member).close()

    def read(self, name: str) -> bytes:
        require(name in self.sizes, f"{name} is missing")
        with _unpacking(), self._archive.open(name) as member:
            return member.read(self.sizes[name])  # Never more than it says it holds.

    def array(self, name: str, dtype: Any = None, *shape: int) -> NDArray[Any]:
        """With a shape, that and any type are checked."""
        raw = self.read(f"{name}.npy")
        header = io.BytesIO(raw)
        with _unpacking():
            version = np.lib.format.read_magic(header)
            size, by_columns, kind = np.lib.format.read_array_header_1_0(header)
        require(version == (1, 0) and kind.kind in "biufU" and kind.itemsize, name)
        require(math.prod(size) * kind.itemsize == len(raw) - header.tell(), name)
        with _unpacking():
            flat = np.frombuffer(raw, kind, offset=header.tell())
            array = flat.reshape(size, order="F" if by_columns else "C")
        require(not shape or (has_shape(array, *shape) and dtype in (None, kind)), name)
        if kind.kind == "U":
            with _unpacking():  # numpy takes any four bytes for a character, and fails later.
                flat.astype(kind.newbyteorder("<")).tobytes().decode("utf-32-le", "surrogatepass")
        return array
