"""Writing a file so that a full disk or a crash never harms the one it replaces."""

import errno
import os
import secrets
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gadesk.engine.errors import InputError

ABANDONED_SECONDS = 3_600
HELD_OPEN = "If it is open in another program, such as Excel, close it there and try again"


@contextmanager
def minding_other_programs() -> Iterator[None]:
    """Of a file that another program holds, Windows says only "Access is denied"."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EBUSY):
            raise
        raise OSError(error.errno, f"{str(error.strerror).rstrip('.')}. {HELD_OPEN}") from None


@contextmanager
def _real_file(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "It is read-only, or is not a file")
        if not target.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, f"There is no folder {path.parent}")
        yield target
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror or error}.") from None


def check_writable(path: Path) -> None:
    with _real_file(path) as target:
        tempfile.TemporaryFile(dir=target.parent).close()
        with minding_other_programs(), suppress(FileNotFoundError):
            os.close(os.open(target, os.O_WRONLY))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once everything is on the disk.

    Where the system allows, the draft has no name until then, so a kill leaves nothing behind.
    Elsewhere, the next save clears away what was left.
    """
    with _real_file(path) as target:
        prefix = f".gadesk-{zlib.crc32(os.fsencode(target.name)):08x}-"
        _clear_drafts(target.parent, prefix)
        draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.part")
        try:
            nameless = _nameless(target.parent)
            with nameless or draft.open("xb") as out:
                if target.exists():
                    os.chmod(out.fileno() if nameless else draft, target.stat().st_mode)  # noqa: PTH101
                yield out
                out.flush()
                os.fsync(number := out.fileno())
                if nameless:  # Naming any folder makes Python ask for the link to be followed.
                    os.link(f"/proc/self/fd/{number}", draft, src_dir_fd=number)
            with minding_other_programs():
                draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _nameless(folder: Path) -> BinaryIO | None:
    if sys.platform == "linux" and hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Not every file system can.
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _clear_drafts(folder: Path, own_prefix: str) -> None:
    for draft in folder.glob(".gadesk-*.part"):
        with suppress(OSError):
            stale = time.time() - draft.stat().st_mtime > ABANDONED_SECONDS
            if stale or draft.name.startswith(own_prefix):
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as out:
        out.write(text.encode())
