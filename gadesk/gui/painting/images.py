"""QImages from arrays, for shapes that have too many parts to paint one by one."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage

from gadesk.drawing.shapes import Image
from gadesk.drawing.theme import Theme
from gadesk.engine.arrays import Floats

Pixels = NDArray[np.uint32]


def _qt_image(pixels: Pixels) -> QImage:
    height, width = pixels.shape
    image = QImage(np.ascontiguousarray(pixels).data, width, height, QImage.Format.Format_ARGB32)
    return image.copy()  # Or it would point into an array that is about to be freed.


@lru_cache(maxsize=16)
def _pixel_table(colours: tuple[str, ...], theme: Theme) -> Pixels:
    return np.array(
        [QColor(theme.colour(each)).rgb() if each else 0 for each in colours], np.uint32
    )


@lru_cache(maxsize=4)  # A PDF stores an image once, if each page is given the same QImage.
def image_of(shape: Image, theme: Theme) -> QImage:
    return _qt_image(_pixel_table(shape.colours, theme).take(shape.indexes))


def stippled(centres: Floats, radius: float, colour: QColor) -> tuple[QPoint, QImage]:
    """Tiny square dots as one image, and where its corner goes."""
    side = max(round(1.4 * radius), 2)
    corners = np.rint(centres - side / 2).astype(int)
    origin = corners.min(axis=0)
    x, y = (corners - origin).T
    pixels = np.zeros((y.max() + side, x.max() + side), np.uint32)
    for down, across in np.ndindex(side, side):
        pixels[y + down, x + across] = colour.rgba()
    return QPoint(*origin.tolist()), _qt_image(pixels)
