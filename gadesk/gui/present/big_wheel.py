"""The wheel at full height, with the parents ranked beside it."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from gadesk.engine.effects.picks import Tournaments
from gadesk.figures.tournament_chart import first_tournament
from gadesk.gui.painting.shape_painter import rect_of
from gadesk.gui.painting.wheels import Wheels
from gadesk.gui.present.surface import (
    FIGURE_FONT,
    LABEL,
    NOTE,
    Surface,
    cut,
    size_to_fit,
    text_width,
    top_of,
)
from gadesk.gui.theme.appearance import mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters.steps import islands
from gadesk.presenters.views.grid_rows import Tint
from gadesk.presenters.views.ranking_table import RankingRow, ranking_rows
from gadesk.presenters.words import percent
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame
from gadesk.session.switch_effect import Contrast

KEY_HEIGHT = 56
TALLEST_RUNG = 110


def _halves(area: QRectF) -> tuple[QRectF, QRectF]:
    return cut(area, min(area.height() / area.width(), 0.48), 50)


def draw_wheel(surface: Surface, area: QRectF, frame: Frame, ranked: bool) -> None:
    if frame.stage is Stage.MIGRATE:
        wheels = Wheels(surface.appearance, area, frame, ranked)
        wheels.draw_slices(surface.painter, frame.scene.odds.chances, progress=surface.elapsed)
        return
    left, right = _halves(area)
    wheel, odds = Wheels(surface.appearance, left, frame, ranked), frame.scene.odds
    lit = (
        surface.lit.row if surface.lit and surface.lit.generation == frame.parents.number else None
    )
    wheel.draw_slices(surface.painter, odds.chances, odds.inner, odds.inner_name, lit=lit)
    wheel.draw_picks(surface.painter, odds.chances, surface.progress)
    key = _draw_ladder(surface, right, frame, ranking_rows(frame))
    _draw_ramp(surface, key)


def draw_switched_wheel(surface: Surface, area: QRectF, contrast: Contrast) -> None:
    """The slices slide from where they were, under marbles that stay put."""
    (left, right), (before, after), done = _halves(area), contrast.frames, surface.progress
    old, new, theme = before.scene.odds.chances, after.scene.odds.chances, surface.theme
    margin = (0.1 if contrast.same_marbles else 0.02) * left.height()
    wheel = Wheels(surface.appearance, left, after, margin=margin)
    if isinstance(after.record.picks, Tournaments) and not isinstance(
        before.record.picks, Tournaments
    ):
        surface.show(first_tournament(after, rect_of(left), FIGURE_FONT, done))
    else:
        wheel.draw_slices(surface.painter, old + (new - old) * done, old, "before")
    key = _draw_ladder(surface, right, after, ranking_rows(after, before))
    if not contrast.same_marbles:
        _draw_ramp(surface, key)
        return
    changed = contrast.changed_hands & (done > 0.9)
    wheel.draw_marbles(surface.painter, contrast.marble_rows, contrast.turns, changed)
    for colour, name in ((theme.changed, "changed hands"), (theme.card, "the same pick")):
        surface.dot(QPointF(key.left() + 16, key.center().y()), 14, colour, theme.ink)
        surface.note(key.adjusted(42, 0, 0, 0), name)
        key.setLeft(key.left() + text_width(name, NOTE) + 90)


def _draw_ramp(surface: Surface, key: QRectF) -> None:
    ramp = QRectF(key.right() - 340, key.center().y() - 11, 240, 22)
    for step in range(12):
        part = QRectF(ramp.left() + 20 * step, ramp.top(), 21, ramp.height())
        surface.painter.fillRect(part, surface.theme.fitness(step / 11))
    surface.note(key.adjusted(0, 0, -356, 0), "less fit", RIGHT)
    surface.note(key, "fitter", RIGHT)


def _draw_ladder(surface: Surface, area: QRectF, frame: Frame, rungs: list[RankingRow]) -> QRectF:
    """Returns the room that is left for a key."""
    table, key = top_of(area, area.height() - KEY_HEIGHT)
    heading, body = top_of(table, 52)
    pitch = min(body.height() / len(rungs), TALLEST_RUNG)
    size = round(min(max(0.62 * pitch, NOTE), 40))
    compared = rungs[-1].picked_before is not None
    picks = [_picks(rung) * bool(frame.spins) for rung in rungs]
    shared = frame.scene.odds.crowd is not None
    scores_title = frame.problem.score_name + " (crowd)" * shared
    values = [each.value + f" ({each.crowd})" * shared for each in rungs]
    cells = [[each.name for each in rungs], values, [percent(each.chance) for each in rungs], picks]
    widths = [max(text_width(text, size, True) for text in column) + 26 for column in cells]
    widths[1] = max(widths[1], text_width(scores_title, NOTE) + 22)
    widths[3] = max(widths[3], text_width("picked", NOTE) + 26) + 100 * compared
    lefts = [area.left() + sum(widths[:column]) for column in range(4)]
    track = QRectF(lefts[3], 0, max(area.right() - widths[3] - lefts[3] - 20, 40), 0)
    if frame.scene.settings.islands > 1:
        name, shore = islands.name(frame.island), islands.colour(frame.island)
        surface.text(heading.translated(-30, 0), name, NOTE, shore, True)
    surface.note(QRectF(lefts[1], heading.top(), widths[1] - 26, 52), scores_title, RIGHT)
    surface.note(
        heading.adjusted(lefts[2] - area.left() + 14, 0, 0, 0),
        ("chance" if frame.scene.odds.known else "share of the picks")
        + (" (line: before)" if compared else " (line: alone)" * shared),
    )
    surface.note(
        heading.adjusted(track.right() + 30 - area.left(), 0, 0, 0), "picked" * bool(frame.spins)
    )
    longest = max(max(each.chance, each.chance_before or 0) for each in rungs) or 1
    for place, (rung, picked) in enumerate(zip(rungs, picks, strict=True)):
        line = QRectF(area.left(), body.top() + place * pitch, area.width(), pitch)
        marked = rung.tint is not Tint.PLAIN
        colour = surface.theme.tint(rung.tint) if marked else surface.theme.ink
        texts = rung.name, values[place], percent(rung.chance)
        for column, text in enumerate(texts):
            cell = QRectF(lefts[column], line.top(), widths[column] - 26, pitch)
            small = size_to_fit(text, cell.width() + 14, size, marked or not column)
            surface.text(cell, text, small, colour, marked or not column, RIGHT)
        _draw_chance(surface, QRectF(track.left(), line.top(), track.width(), pitch), rung, longest)
        _draw_picks(
            surface, line.adjusted(track.right() + 30 - area.left(), 0, 0, 0), rung, picked, size
        )
        surface.offer(line.adjusted(0, 4, 0, -4), rung.individual)
    return key


def _picks(rung: RankingRow) -> str:
    same = rung.picked_before in (None, rung.picked)
    return f"{rung.picked:,}" if same else f"{rung.picked_before:,} → {rung.picked:,}"


def _draw_chance(surface: Surface, line: QRectF, rung: RankingRow, longest: float) -> None:
    theme, before = surface.theme, rung.chance_before
    share = rung.chance if before is None else before + (rung.chance - before) * surface.progress
    bar = line.adjusted(0, 0.16 * line.height(), 0, -0.16 * line.height())
    bar.setWidth(max(line.width() * share / longest, 4))
    surface.box(
        bar,
        theme.fitness(0.08 + 0.92 * rung.shade)
        if rung.tint is Tint.PLAIN
        else theme.tint(rung.tint),
        6,
    )
    if before is not None:
        x = line.left() + line.width() * before / longest
        tick = QLineF(x, line.top() + 4, x, line.bottom() - 4)
        surface.line(tick, theme.card, 8)
        surface.line(tick, theme.ink, 4)


def _draw_picks(surface: Surface, line: QRectF, rung: RankingRow, text: str, size: int) -> None:
    theme, gain = (
        surface.theme,
        0 if rung.picked_before is None else rung.picked - rung.picked_before,
    )
    surface.text(line, text, size, None if gain else theme.faint, bool(gain))
    if gain:
        badge = line.adjusted(line.width() - 92, 3, 0, -3)
        surface.box(badge, mix(theme.card, theme.changed, 0.45))
        text = f"{gain:+,}".replace("-", "−")
        surface.text(
            badge, text, size_to_fit(text, 86, min(size, LABEL), True), bold=True, align=CENTRE
        )
