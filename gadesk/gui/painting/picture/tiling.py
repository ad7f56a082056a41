"""Where each picture of a gallery goes."""

import math

from PySide6.QtCore import QRectF

from gadesk.drawing.pictured import Backdrop, Layout
from gadesk.gui.theme.appearance import Appearance, TextSize

NARROWEST_TILE, NARROWEST_ROW = 84, 400
LOWEST_ROW, TALLEST_ROW = 21, 64
USUAL_ASPECT = 1.3
MOST_TILES = 24


def aspect(backdrop: Backdrop) -> float:
    across, up = backdrop.x[1] - backdrop.x[0], backdrop.y[1] - backdrop.y[0]
    return across / up if backdrop.to_scale else USUAL_ASPECT


def featuring(backdrop: Backdrop, area: QRectF, appearance: Appearance) -> tuple[QRectF, QRectF]:
    """The room for one large picture, and for the gallery beside or under it."""
    heading, gap = appearance.size(TextSize.BODY) * 1.6, appearance.px(14)
    if backdrop.layout is Layout.ROWS:
        tall = area.width() / aspect(backdrop) if backdrop.to_scale else appearance.px(TALLEST_ROW)
        half = (area.height() + heading) / 2  # In a low card it must still outdo those under it.
        tall = min(heading + tall, max(0.36 * area.height(), min(half, 3 * heading)))
    else:
        shape = min(max(aspect(backdrop), 0.8), 3)
        wide = min(0.52 * area.width(), (area.height() - heading) * shape)
        tall = min(0.6 * area.height(), heading + area.width() / shape)
        if wide > (tall - heading) * shape:
            return area.adjusted(0, 0, wide - area.width(), 0), area.adjusted(wide + gap, 0, 0, 0)
    return area.adjusted(0, 0, 0, tall - area.height()), area.adjusted(0, tall + gap / 2, 0, 0)


def tiles(backdrop: Backdrop, area: QRectF, appearance: Appearance, wanted: int) -> list[QRectF]:
    """As many as are wanted or as fit, each as large as can be, and with room for its caption."""
    px, rows_only = appearance.px, backdrop.layout is Layout.ROWS
    most_columns = max(int(area.width() / px(NARROWEST_ROW if rows_only else NARROWEST_TILE)), 1)
    wanted = min(wanted, MOST_TILES)
    for columns in range(1, most_columns + 1):
        width = area.width() / columns
        least: float = px(LOWEST_ROW)
        if not rows_only:
            least = 0.85 * width / min(max(aspect(backdrop), 0.8), 3) + 1.4 * appearance.size(
                TextSize.SMALL
            )
        elif backdrop.to_scale:
            least = max(least, min(width, px(NARROWEST_ROW)) / aspect(backdrop))
        rows = max(int(area.height() / least), 1)
        if rows * columns >= wanted:
            break
    count = min(wanted, rows * columns)
    rows = math.ceil(count / columns) or 1
    height = min(area.height() / rows, max(px(TALLEST_ROW), least) if rows_only else 1.4 * least)
    places = [divmod(at, rows)[::-1] if rows_only else divmod(at, columns) for at in range(count)]
    return [
        QRectF(area.left() + x * width, area.top() + y * height, width, height) for y, x in places
    ]
