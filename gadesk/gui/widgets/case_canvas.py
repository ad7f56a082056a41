"""The widget for a call of a user's function that went wrong."""

from gadesk.drawing.drawing import Drawing
from gadesk.figures.slides.failing_call import failing_call_figure
from gadesk.figures.slides.style import NOTE
from gadesk.gui.painting.fonts import window_font
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.figure_widget import FigureWidget
from gadesk.user_code.failing_call import FailingCall


class CaseCanvas(FigureWidget):
    """With words above the case, if it is given any."""

    def __init__(self, appearance: Appearance, least: tuple[float, float]) -> None:
        super().__init__("The case", appearance)
        self.least = least
        self.case: FailingCall | None = None
        self.words = self.line = ""

    def show_case(self, case: FailingCall | None, words: str = "", line: str = "") -> None:
        self.case, self.words, self.line = case, words, line
        self.setAccessibleDescription("\n".join(filter(None, [words, line, str(case or "")])))
        self.redraw()

    def figure(self) -> Drawing:
        font = window_font(NOTE)
        return Drawing(failing_call_figure(self.case, self.words, self.line, self.box, font))
