"""The table beside a large wheel: the parents best first, with their chances and their picks."""

from dataclasses import dataclass

from gadesk.drawing.colours import fitness_colour, pale
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar, vertical
from gadesk.drawing.text import Align, Font
from gadesk.presenters.steps import islands
from gadesk.presenters.views.chances_table import ChancesRow
from gadesk.presenters.views.tints import Tint
from gadesk.presenters.words import percent
from gadesk.session.frame import Frame

# In font sizes.
HEADING, TALLEST_ROW, LARGEST_TEXT, COLUMN_GAP, GAIN_WIDTH, SHORTEST_TRACK = (
    1.85,
    3.9,
    1.43,
    0.9,
    3.3,
    1.4,
)


@dataclass(frozen=True)
class TableColumns:
    name: Rect
    value: Rect
    chance: Rect
    track: Rect  # For the bars.
    picks: Rect

    def in_line(self, line: Rect) -> "TableColumns":
        boxes = vars(self).values()
        return TableColumns(*(box._replace(top=line.top, height=line.height) for box in boxes))


def chances_table(
    frame: Frame, rows: list[ChancesRow], box: Rect, font: Font, progress: float = 1
) -> Drawing:
    """After a switch, the bars move from the old chances to the new with the `progress`."""
    em = font.size
    heading, body = box.split_top(HEADING * em)
    pitch = min(body.height / len(rows), TALLEST_ROW * em)
    size = round(min(max(0.62 * pitch, em), LARGEST_TEXT * em, pitch))
    columns = _columns(frame, rows, box, font, font.sized(size, bold=True))
    while columns.picks.right > box.right + 1 and size > em / 2:
        size -= 2
        columns = _columns(frame, rows, box, font, font.sized(size, bold=True))
    drawing = Drawing(_headings(frame, rows, columns.in_line(heading), font))
    longest = max(max(row.chance, row.chance_before or 0) for row in rows) or 1
    for place, row in enumerate(rows):
        line = Rect(box.left, body.top + place * pitch, box.width, pitch)
        cells, colour = columns.in_line(line), row.tint.ink("ink")
        own = font.sized(size, bold=row.tint is not Tint.PLAIN)
        drawing.shapes += [
            font.sized(size, bold=True).write_in(cells.name, row.name, colour, Align.RIGHT),
            own.write_in(cells.value, _value(row), colour, Align.RIGHT),
            own.write_in(cells.chance, percent(row.chance), colour, Align.RIGHT),
            *_chance_bar(row, cells.track, longest, em, progress),
        ]
        if frame.spins:
            drawing.shapes += _picks(row, cells.picks, font.sized(size), em)
        drawing.add_target(line.inset(0, em / 7, 0, em / 7), row.individual)
    return drawing


def _value(row: ChancesRow) -> str:
    return f"{row.value} ({row.crowd})" if row.crowd else row.value


def _picked(row: ChancesRow) -> str:
    same = row.picked_before in (None, row.picked)
    return f"{row.picked:,}" if same else f"{row.picked_before:,} → {row.picked:,}"


def _value_heading(frame: Frame) -> str:
    name = frame.problem.score_name
    return name if frame.scene.odds.crowd is None else f"{name} (niche count)"


def _chance_heading(frame: Frame, rows: list[ChancesRow]) -> str:
    odds = frame.scene.odds
    name = "chance" if odds.known else "share of the picks"
    if rows[-1].picked_before is not None:
        return f"{name} (mark: before)"
    return name if odds.crowd is None else f"{name} (mark: no sharing)"


def _columns(
    frame: Frame, rows: list[ChancesRow], box: Rect, font: Font, bold: Font
) -> TableColumns:
    em, gap = font.size, COLUMN_GAP * font.size
    widths = [
        bold.widest(row.name for row in rows),
        max(bold.widest(map(_value, rows)), font.width(_value_heading(frame))),
        bold.widest(percent(row.chance) for row in rows),
    ]
    picks = max(bold.widest(map(_picked, rows)), font.width("picked"))
    if rows[-1].picked_before is not None:
        picks += GAIN_WIDTH * em + gap / 2
    shortest = max(SHORTEST_TRACK * em, 0.8 * font.width(_chance_heading(frame, rows)) - widths[-1])
    track = max(box.width - sum(widths) - picks - 4 * gap, shortest)
    cells, left = [], box.left
    for width in (*widths, track, picks):
        cells.append(Rect(left, box.top, width, box.height))
        left = left + width + gap
    return TableColumns(*cells)


def _headings(frame: Frame, rows: list[ChancesRow], cells: TableColumns, font: Font) -> list[Shape]:
    chance = _chance_heading(frame, rows)
    shapes: list[Shape] = [
        font.write_in(cells.value, _value_heading(frame), align=Align.RIGHT),
        font.write_fitted(cells.chance.united(cells.track), chance, "faint", least=0.8),
        font.write_in(cells.picks, "picked" if frame.spins else ""),
    ]
    if frame.scene.settings.islands > 1:
        name, colour = islands.name(frame.island), islands.colour(frame.island)
        shapes.append(font.styled(bold=True).write_fitted(cells.name, name, colour))
    return shapes


def _chance_bar(
    row: ChancesRow, track: Rect, longest: float, em: float, progress: float
) -> list[Shape]:
    before = row.chance_before
    chance = row.chance if before is None else before + (row.chance - before) * progress
    box = track.inset(0, 0.16 * track.height, 0, 0.16 * track.height)
    box = box._replace(width=max(track.width * chance / longest, em / 7))
    filled = bar(box, row.tint.ink(fitness_colour(0.08 + 0.92 * row.shade)), em / 5)
    if before is None:
        return [filled]
    x, span = track.left + track.width * before / longest, track.inset(0, em / 7, 0, em / 7)
    return [filled, vertical(span, x, "card", em / 3.5), vertical(span, x, "ink", em / 7)]


def _picks(row: ChancesRow, box: Rect, font: Font, em: float) -> list[Shape]:
    gain = 0 if row.picked_before is None else row.picked - row.picked_before
    if not gain:
        return [font.write_in(box, _picked(row))]
    count, badge = box.split_left(max(box.width - GAIN_WIDTH * em, 0))
    bold, text = font.styled(bold=True), f"{gain:+,}".replace("-", "−")
    return [
        bold.write_in(count, _picked(row), "ink"),
        bar(badge.inset(0, em / 9, 0, em / 9), pale("changed", 0.45), 0.29 * em),
        bold.write_fitted(badge.inset(em / 9, 0, em / 9, 0), text, "ink", Align.CENTRE),
    ]
