"""The top line of a slide: where the run is, and the stages of a generation."""

from gadesk.drawing.colours import pale
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import bar
from gadesk.drawing.text import Align, Font
from gadesk.figures.slides.style import LABEL, NOTE
from gadesk.session.cursor import Stage

HEADING_WIDTH, PILL_HEIGHT, PILL_GAP = 428, 50, 8
SMALLEST_NAME = 10
USUAL_STAGES = 5


def slide_header(
    heading: str, stages: list[Stage], now: Stage | None, line: Rect, font: Font
) -> Drawing:
    """Each stage's name can be clicked."""
    for_heading, rest = line.split_left(HEADING_WIDTH)
    title = font.sized(LABEL, bold=True).write_fitted(
        for_heading.inset(0, 0, NOTE, 0), heading, "ink"
    )
    drawing = Drawing([title])
    names = [stage.name.capitalize() for stage in stages]
    padding = 30 if len(stages) <= USUAL_STAGES else 16
    room = rest.width - (padding + PILL_GAP) * len(stages)
    bold = font.sized(NOTE, bold=True).fitted(["".join(names)], room, SMALLEST_NAME / NOTE)
    left = rest.left
    for stage, name in zip(stages, names, strict=True):
        pill = Rect(left, line.centre[1] - PILL_HEIGHT / 2, bold.width(name) + padding, PILL_HEIGHT)
        if stage is now:
            fill, ink = "accent", "card"
        elif now is not None and stage < now:
            fill, ink = pale("accent", 0.14), "accent"
        else:
            fill, ink = "well", "faint"
        text = bold.styled(bold=stage is now).write_in(pill, name, ink, Align.CENTRE)
        drawing.shapes += [bar(pill, fill, PILL_HEIGHT / 2), text]
        drawing.add_target(pill, stage)
        left = pill.right + PILL_GAP
    return drawing
