"""Where each picture of a gallery goes."""

import math

from gadesk.drawing.pictured import Backdrop, Layout
from gadesk.drawing.rect import Rect
from gadesk.drawing.sizes import Sizes, TextSize

NARROWEST_TILE, NARROWEST_ROW = 84, 400
LOWEST_ROW, TALLEST_ROW = 21, 64
USUAL_ASPECT = 1.3
MOST_TILES = 24


def aspect(backdrop: Backdrop) -> float:
    across, up = backdrop.x[1] - backdrop.x[0], backdrop.y[1] - backdrop.y[0]
    return across / up if backdrop.to_scale else USUAL_ASPECT


def tile_aspect(backdrop: Backdrop) -> float:
    return min(max(aspect(backdrop), 0.8), 3)


def featuring(backdrop: Backdrop, area: Rect, sizes: Sizes) -> tuple[Rect, Rect]:
    """The room for one large picture, and for the gallery beside or under it."""
    heading, gap = 1.6 * sizes.size(TextSize.BODY), sizes.px(14)
    if backdrop.layout is Layout.ROWS:
        tall = area.width / aspect(backdrop) if backdrop.to_scale else sizes.px(TALLEST_ROW)
        half = (area.height + heading) / 2  # In a low card it must still outdo those under it.
        tall = min(heading + tall, max(0.36 * area.height, min(half, 3 * heading)))
    else:
        shape = tile_aspect(backdrop)
        wide = min(0.52 * area.width, (area.height - heading) * shape)
        tall = min(0.6 * area.height, heading + area.width / shape)
        if wide > (tall - heading) * shape:
            return area._replace(width=wide), area.inset(wide + gap, 0, 0, 0)
    return area._replace(height=tall), area.inset(0, tall + gap / 2, 0, 0)


def _lowest_tile(backdrop: Backdrop, width: float, sizes: Sizes) -> float:
    if backdrop.layout is not Layout.ROWS:
        return 0.85 * width / tile_aspect(backdrop) + 1.4 * sizes.size(TextSize.SMALL)
    to_scale = min(width, sizes.px(NARROWEST_ROW)) / aspect(backdrop) if backdrop.to_scale else 0
    return max(sizes.px(LOWEST_ROW), to_scale)


def tiles(backdrop: Backdrop, area: Rect, sizes: Sizes, wanted: int) -> list[Rect]:
    """As many as are wanted or as fit, each as large as can be, and with room for its caption."""
    rows_only, wanted = backdrop.layout is Layout.ROWS, min(wanted, MOST_TILES)
    narrowest = sizes.px(NARROWEST_ROW if rows_only else NARROWEST_TILE)
    for columns in range(1, max(int(area.width / narrowest), 1) + 1):
        width = area.width / columns
        lowest = _lowest_tile(backdrop, width, sizes)
        rows = max(int(area.height / lowest), 1)
        if rows * columns >= wanted:
            break
    count = min(wanted, rows * columns)
    rows = math.ceil(count / columns) or 1
    tallest = max(sizes.px(TALLEST_ROW), lowest) if rows_only else 1.4 * lowest
    first = Rect(area.left, area.top, width, min(area.height / rows, tallest))
    places = [divmod(at, rows)[::-1] if rows_only else divmod(at, columns) for at in range(count)]
    return [first.moved(column * width, row * first.height) for row, column in places]
