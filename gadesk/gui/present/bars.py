"""The stage's bars: a generation's scores, a tournament, and two next generations."""

import math
from functools import reduce

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor

from gadesk.engine.arrays import Floats
from gadesk.engine.effects.picks import BestTwo
from gadesk.gui.present.surface import (
    DETAIL,
    LABEL,
    NOTE,
    Surface,
    cut,
    size_to_fit,
    text_width,
    top_of,
)
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters import words
from gadesk.presenters.steps import islands, switch_effects
from gadesk.presenters.views.grid_rows import MATE_TINTS, ParentRows, Tint
from gadesk.presenters.views.survivor_ranking import LOWEST_BAR
from gadesk.presenters.views.tournament_bars import contests
from gadesk.session.cursor import Cursor, Stage
from gadesk.session.frame import Frame, Individual, shades
from gadesk.session.switch_effect import Contrast

WIDEST_BAR = 190
MOST_BARS = 400


def _columns(surface: Surface, area: QRectF, heights: Floats, colours: Floats) -> list[QRectF]:
    """Upright bars on the fitness ramp. Of a great many, evenly spaced ones stand for the rest."""
    every = math.ceil(len(heights) / MOST_BARS)
    heights, colours = heights[::every], colours[::every]
    pitch, boxes = min(area.width() / len(heights), WIDEST_BAR), []
    for place, (height, shade) in enumerate(zip(heights.tolist(), colours.tolist(), strict=True)):
        tall = max(area.height() * height, 3)
        box = QRectF(
            area.left() + place * pitch,
            area.bottom() - tall,
            pitch * (0.88 if pitch > 8 else 1.2),
            tall,
        )
        colour = surface.theme.fitness(0.08 + 0.92 * shade)
        if pitch > 30:
            surface.box(box, colour)
        else:
            surface.painter.fillRect(box, colour)
        boxes.append(box)
    return boxes


def _underline_islands(surface: Surface, boxes: list[QRectF], frame: Frame) -> None:
    rows = frame.scene.ranking[:: math.ceil(len(frame.scene.ranking) / MOST_BARS)]
    for row, box in zip(rows, boxes, strict=True) if frame.scene.settings.islands > 1 else ():
        under = QRectF(box.left(), box.bottom() - 14, box.width(), 14)
        surface.painter.fillRect(under, QColor(islands.colour(frame.scene.island_of(row))))


def _above(box: QRectF) -> QRectF:
    return QRectF(box.left(), box.top() - 54, box.width(), 50)


def draw_columns(surface: Surface, area: QRectF, frame: Frame) -> None:
    """The scores with no words."""
    rows = frame.scene.ranking
    _columns(surface, area, ParentRows(frame).bars()[rows], frame.scene.shades[rows])


def draw_scores(surface: Surface, area: QRectF, frame: Frame) -> None:
    problem, rows, values = frame.problem, frame.scene.ranking, frame.parents.values
    sheet, theme = ParentRows(frame), surface.theme
    plot, foot = area.adjusted(0, 56, 0, -50), area.adjusted(0, area.height() - 46, 0, 0)
    lengths = sheet.bars()[rows]
    if problem.optimum and not problem.minimise and problem.optimum > values[rows[0]] >= 0:
        surface.line(QLineF(plot.topLeft(), plot.topRight()), theme.faint, 2, Qt.PenStyle.DashLine)
        name = f"{problem.optimum_name} {problem.show(problem.optimum)}"
        surface.note(_above(plot), name, RIGHT)
    boxes = _columns(surface, plot, lengths * surface.progress, frame.scene.shades[rows])
    _underline_islands(surface, boxes, frame)
    texts = [problem.show(value) for value in values[rows[:50]]]
    size = min(size_to_fit(text, boxes[0].width(), 48, True) for text in texts)
    name_size = size_to_fit(words.parent(len(rows) - 1), boxes[0].width(), LABEL)
    if min(size, name_size) < NOTE - 4:
        ends = boxes[: len(boxes) // 5 + 1], boxes[-len(boxes) // 5 - 1 :]
        left, right = (_above(reduce(QRectF.united, each)) for each in ends)
        surface.text(left, f"best {texts[0]}", DETAIL, bold=True)
        worst = f"worst {problem.show(values[rows[-1]])}"
        surface.text(right, worst, DETAIL, align=RIGHT)
        surface.note(foot, f"the {problem.score_name} of all {len(rows):,}, best first", CENTRE)
        return
    for place, (row, box, text) in enumerate(zip(rows.tolist(), boxes, texts, strict=True)):
        surface.text(_above(box), text, size, bold=True, align=CENTRE)
        name = "★" * (place == 0 and box.width() > 100) + words.parent(row)
        colour = theme.faint if place else theme.tint(Tint.ELITE)
        under = QRectF(box.left(), foot.top(), box.width(), foot.height())
        surface.text(under, name, name_size, colour, not place, CENTRE)
        surface.offer(box, Individual(frame.parents.number, row))


def draw_contests(surface: Surface, area: QRectF, frame: Frame) -> None:
    held, one = contests(frame), isinstance(frame.record.picks, BestTwo)
    for side, half in enumerate([area] if one else cut(area, 0.5, 110)):
        heading, body = top_of(half, 60)
        if side < len(held):
            colour = None if one else surface.theme.tint(MATE_TINTS[side])
            surface.text(heading, held[side].title, DETAIL, colour, True)
            surface.note(heading, frame.problem.score_name, RIGHT)
            draw_contest(surface, body, frame, side)
        else:
            surface.text(heading, "for parent B", DETAIL, surface.theme.faint)
            surface.box(body.adjusted(0, 10, 0, 0), surface.theme.well, 16)
            surface.note(body, "still to be drawn", CENTRE)


def draw_first_contest(surface: Surface, area: QRectF, bred: Frame) -> None:
    """One tournament, to stand for all of a breeding's."""
    one = isinstance(bred.record.picks, BestTwo)
    heading, body = top_of(area, 52)
    surface.note(heading, f"the first of {len(bred.spins) // (1 + one):,} tournaments")
    frame = Frame(bred.scene, Cursor(bred.parents.number, Stage.SELECT, bred.spins[one]))
    draw_contest(surface, body, frame)


def draw_contest(surface: Surface, area: QRectF, frame: Frame, which: int = -1) -> None:
    """One of the mating in hand's: by default, the latest."""
    theme, held = surface.theme, contests(frame)
    contest, entrants = held[which], held[which].entrants
    pitch = min(area.height() / (len(entrants) + bool(contest.others)), 150)
    values = [frame.problem.show(frame.parents.values[each.row]) for each in entrants]
    size = min(size_to_fit(text, 230, min(int(pitch * 0.62), 60), True) for text in values)
    grown = surface.progress if contest is held[-1] and len(held) == len(frame.mates) else 1
    for place, (entrant, text) in enumerate(zip(entrants, values, strict=True)):
        line = QRectF(area.left(), area.top() + (place + 0.12) * pitch, area.width(), 0.8 * pitch)
        won = entrant.side is not None and grown > 0.9
        colour = (
            theme.tint(MATE_TINTS[entrant.side or 0])
            if won
            else theme.fitness(0.1 + 0.5 * frame.scene.shades[entrant.row])
        )
        track = line.adjusted(200, 0, -250, 0)
        bar = QRectF(track)
        bar.setWidth(max(track.width() * grown * entrant.length, 6))
        surface.box(bar, colour)
        name = line.adjusted(0, 0, 190 - line.width(), 0)
        surface.one_line(name, words.parent(entrant.row), size, colour if won else theme.faint, won)
        surface.text(line, text, size, None if won else theme.faint, won, RIGHT)
        second = entrant.side and len(held) == 1
        remark = f"{('✓ second' if second else '✓ wins') * won}  {entrant.remark}".strip()
        inside = text_width(remark, LABEL, won) + 30 < bar.width()
        room = bar if inside else track.adjusted(bar.width(), 0, 0, 0)
        ink = theme.ink_on(colour) if inside else theme.faint
        surface.one_line(room.adjusted(20, 0, 0, 0), remark, LABEL, ink, won)
        surface.offer(line, Individual(frame.parents.number, entrant.row))
    if contest.others:
        rest = area.adjusted(0, pitch * len(entrants), 0, 0)
        surface.note(rest, f"and {contest.others:,} more, none of them better")


def draw_outcomes(surface: Surface, area: QRectF, contrast: Contrast) -> None:
    """The next generation, before and now, on one scale."""
    problem, (old, new) = contrast.after.problem, contrast.outcomes
    scale = shades(problem.merit(np.append(old.values, new.values))).reshape(2, -1)
    (meaning, *marks), names = switch_effects.marked(contrast), switch_effects.sides(contrast)
    area, foot = top_of(area, area.height() - 36)
    for side, (half, outcome) in enumerate(zip(cut(area, 0.5, 110), (old, new), strict=True)):
        title, rest = top_of(half, 46)
        figures, body = top_of(rest, 62)
        name = f"Generation {outcome.number:,} with {names[side]}"
        surface.one_line(title, name, NOTE, None if side else surface.theme.faint, side == 1)
        best, mean = problem.show(outcome.summary.best), problem.show_mean(outcome.summary.mean)
        surface.one_line(figures, f"best {best}   mean {mean}", 44, bold=side == 1)
        rows = np.argsort(-scale[side], kind="stable")
        heights = LOWEST_BAR + (1 - LOWEST_BAR) * scale[side, rows]
        boxes = _columns(surface, body.adjusted(0, 10, 0, -26), heights, scale[side, rows])
        if len(boxes) == len(rows):
            texts = [problem.show(value) for value in outcome.values[rows]]
            size = min(size_to_fit(text, boxes[0].width() - 4, LABEL, True) for text in texts)
            for row, box, text in zip(rows, boxes, texts, strict=True):
                if size >= NOTE - 4:
                    ink = surface.theme.ink_on(
                        surface.theme.fitness(0.08 + 0.92 * scale[side, row])
                    )
                    surface.text(
                        box.adjusted(0, box.height() - 46, 0, 0), text, size, ink, True, CENTRE
                    )
                if marks[side][row]:
                    mark = QRectF(box.left(), box.bottom() + 7, box.width(), 17)
                    surface.box(mark, surface.theme.changed, 5)
    every = np.append(old.values, new.values)
    lowest = problem.show(every[scale.argmin()])
    surface.note(foot, f"Each bar is one individual. The shortest stands for {lowest}.")
    if len(old.values) <= MOST_BARS and np.any(marks):
        _draw_key(surface, foot, meaning)


def _draw_key(surface: Surface, line: QRectF, meaning: str) -> None:
    surface.box(QRectF(line.right() - 250, line.center().y() - 8, 44, 17), surface.theme.changed, 5)
    surface.note(line.adjusted(line.width() - 194, 0, 0, 0), meaning)
