"""Stopping a call that would loop for ever, without stopping the process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class Endless(BaseException):
    """Not an Exception, so that the user's own `except Exception` lets it through."""

    def __init__(self, line: int) -> None:
        self.line = line


@contextmanager
def line_limit(file: str, most_lines: int) -> Iterator[None]:
    """It counts lines and not seconds, so that a busy computer gives the same finding."""
    lines = 0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > most_lines:
            raise Endless(frame.f_lineno)
        return count

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == file else None)
    try:
        yield
    finally:
        sys.settrace(before)
