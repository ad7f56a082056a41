"""A tournament: a bar for each individual that met, and the winner in its parent's colour."""

from gadesk.drawing.colours import fitness_colour, ink_on
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar
from gadesk.drawing.text import Align, Font
from gadesk.engine.effects.picks import BestTwo
from gadesk.presenters import words
from gadesk.presenters.views.tournament_bars import Entrant, contests
from gadesk.session.cursor import Cursor, Stage
from gadesk.session.frame import Frame, Individual

# In font sizes.
NAMES, VALUES, TALLEST_ROW, LARGEST_TEXT = 7.1, 8.9, 5.4, 2.15
HEADING, BETWEEN = 2.15, 3.9
MATE_COLOURS = "parent_a", "parent_b"


def tournament_chart(
    frame: Frame, box: Rect, font: Font, progress: float = 1, which: int = -1
) -> Drawing:
    """One of the mating in hand's: by default the latest, whose bars grow with the progress."""
    held, em = contests(frame), font.size
    contest, entrants = held[which], held[which].entrants
    pitch = min(box.height / (len(entrants) + bool(contest.others)), TALLEST_ROW * em)
    values = [frame.problem.show(frame.parents.values[each.row]) for each in entrants]
    large = font.styled(min(0.62 * pitch / em, LARGEST_TEXT), bold=True)
    large = large.fitted(values, (VALUES - 0.7) * em)
    grown = progress if contest is held[-1] and len(held) == len(frame.mates) else 1
    drawing = Drawing()
    for place, (entrant, value) in enumerate(zip(entrants, values, strict=True)):
        row = Rect(box.left, box.top + (place + 0.12) * pitch, box.width, 0.8 * pitch)
        won = entrant.side is not None and grown > 0.9
        loser_colour = fitness_colour(0.1 + 0.5 * frame.scene.shades[entrant.row])
        colour = MATE_COLOURS[entrant.side or 0] if won else loser_colour
        track = row.inset(NAMES * em, 0, VALUES * em, 0)
        filled = track._replace(width=max(track.width * grown * entrant.length, 0.2 * em))
        figures, name = large.styled(bold=won), words.parent(entrant.row)
        name_room = row._replace(width=(NAMES - 0.35) * em)
        remark = _remark(entrant, won, alone=len(held) == 1)
        remark_font = font.styled(min(1.2, 0.8 * pitch / em), bold=won)
        drawing.shapes += [
            bar(filled, colour, 0.29 * em),
            figures.fitted([name], name_room.width).write_in(
                name_room, name, colour if won else "faint"
            ),
            figures.write_in(row, value, "ink" if won else "faint", Align.RIGHT),
            _remark_shape(remark, remark_font, track, filled, colour),
        ]
        drawing.add_target(row, Individual(frame.parents.number, entrant.row))
    if contest.others:
        rest = box.inset(0, pitch * len(entrants), 0, 0)
        note = f"and {contest.others:,} more, none of them better"
        drawing.shapes.append(font.write_in(rest, note))
    return drawing


def _remark(entrant: Entrant, won: bool, alone: bool) -> str:
    if not won:
        return entrant.remark
    verdict = "✓ second" if entrant.side and alone else "✓ wins"
    return f"{verdict}  {entrant.remark}".strip()


def _remark_shape(text: str, font: Font, track: Rect, filled: Rect, colour: str) -> Shape:
    """On the bar, or after it if there is more room there."""
    indent = 0.6 * font.size
    inside = font.width(text) + 1.5 * indent < filled.width or filled.width > track.width / 2
    room = filled.inset(indent, 0, 0, 0) if inside else track.inset(filled.width + indent, 0, 0, 0)
    smaller = font.fitted([text], room.width, least=0.8)
    return smaller.write_in(room, text, ink_on(colour) if inside else "faint")


def mating_tournaments(frame: Frame, box: Rect, font: Font, progress: float = 1) -> Drawing:
    """The tournaments for parents A and B, side by side, or the one that chooses both."""
    held, em, large = contests(frame), font.size, font.styled(1.36)
    for_both = isinstance(frame.record.picks, BestTwo)
    drawing = Drawing()
    for side, half in enumerate([box] if for_both else box.columns(2, BETWEEN * em)):
        heading, body = half.split_top(HEADING * em)
        if side < len(held):
            score = font.write_in(heading, frame.problem.score_name, align=Align.RIGHT)
            title_room = heading.inset(0, 0, score.box.width + em / 2, 0)
            colour = "ink" if for_both else MATE_COLOURS[side]
            title = large.styled(bold=True).write_in(title_room, held[side].title, colour)
            drawing.shapes += [title, score]
            drawing.add(tournament_chart(frame, body, font, progress, side))
        else:
            drawing.shapes += [
                large.write_in(heading, "for parent B"),
                bar(body.inset(0, 0.35 * em, 0, 0), "well", 0.57 * em),
                font.write_in(body, "still to be drawn", align=Align.CENTRE),
            ]
    return drawing


def first_tournament(bred: Frame, box: Rect, font: Font, progress: float = 1) -> Drawing:
    """One tournament, to stand for all of a breeding's."""
    picks_each = 2 if isinstance(bred.record.picks, BestTwo) else 1
    heading, body = box.split_top(1.85 * font.size)
    frame = Frame(bred.scene, Cursor(bred.parents.number, Stage.SELECT, bred.spins[picks_each - 1]))
    title = f"the first of {len(bred.spins) // picks_each:,} tournaments"
    drawing = Drawing([font.write_in(heading, title)])
    drawing.add(tournament_chart(frame, body, font, progress))
    return drawing
