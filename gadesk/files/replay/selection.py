"""The replay's wheel and tournaments, and its chart of who survives: the window's own figures."""

from gadesk.drawing.rect import Rect
from gadesk.drawing.sizes import TextSize
from gadesk.figures.survivor_chart import SurvivorChart
from gadesk.figures.tournament_chart import tournament_chart
from gadesk.figures.wheel.wheels import WheelFigure, unscaled_wheel
from gadesk.files.replay.parts import Parts
from gadesk.files.replay.svg_writer import SIZES, SvgWriter
from gadesk.presenters.steps import narration
from gadesk.presenters.views.survivor_ranking import SurvivorRanking
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame

WHEEL_BOX, TOURNAMENT_BOX = Rect(0, 0, 680, 540), Rect(0, 0, 680, 420)
# A phone gets the narrow one.
SURVIVORS_BOXES = Rect(0, 0, 1800, 240), Rect(0, 0, 700, 240)


def _wheel(frame: Frame) -> WheelFigure:
    return WheelFigure(frame, WHEEL_BOX, SIZES, inner=unscaled_wheel(frame))


def chances_parts(frame: Frame, is_first: bool, writer: SvgWriter) -> Parts:
    """The slices stay the same until migration, so a step has only what goes over them."""
    title, key = narration.wheel_heading(frame)
    parts: Parts = {"wheelTitle": title, "wheelKey": key, "picks": [], "tournament": None}
    if is_first or frame.stage is Stage.MIGRATE:
        parts["wheel"] = writer.figure(_wheel(frame).drawing(), WHEEL_BOX, frame)
        parts["caption"] = narration.wheel_caption(frame)
    elif narration.contest_in_hand(frame):
        drawing = tournament_chart(frame, TOURNAMENT_BOX, SIZES.font(TextSize.SMALL))
        parts["tournament"] = writer.figure(drawing, TOURNAMENT_BOX, frame)
    else:
        wheel = _wheel(frame)
        parts["picks"] = writer.shapes(wheel.marked_slices() + wheel.picks())
    return parts


def survivors_parts(frame: Frame, writer: SvgWriter) -> Parts:
    if not frame.scored or frame.challenge or frame.stage is Stage.MIGRATE:
        return {"survivors": None}
    ranking, font = SurvivorRanking.of(frame), SIZES.font(TextSize.SMALL)
    charts = [SurvivorChart(ranking, box, font) for box in SURVIVORS_BOXES]
    return {"survivors": [writer.figure(chart.drawing(), chart.box, frame) for chart in charts]}
