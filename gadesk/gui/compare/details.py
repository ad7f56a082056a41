"""What is kept out of the first view: the tables, and the verdict on each pair."""

from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from gadesk.drawing.sizes import TextSize
from gadesk.figures.charts.series import SeriesStyle
from gadesk.figures.comparisons.arm_styles import arm_styles
from gadesk.figures.series_table import SeriesTable
from gadesk.gui.compare.heading import set_size
from gadesk.gui.painting.fonts import window_font
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import label
from gadesk.gui.widgets.layouts import column, empty, scrolling
from gadesk.gui.widgets.legend import Legend
from gadesk.presenters.comparisons.arm_names import reading_order
from gadesk.presenters.comparisons.report import Report
from gadesk.presenters.comparisons.verdicts import METHOD

WIDEST_TABLE = 66  # In units. Any wider, and the eye loses its row.


class NumberTable(Legend):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance)
        self.styles: list[SeriesStyle] = []
        self.unit = float(appearance.size(TextSize.BODY))

    def table(self) -> SeriesTable:
        font, style_of = window_font(self.unit), self.styles.__getitem__
        return SeriesTable(self.rows, style_of, self.width(), font, leading=1.35, widest_gap=2.3)


class Details(QWidget):
    """Text that may be too long for its room. Tab reaches it, and the arrows then scroll it."""

    def __init__(self, name: str, body: QVBoxLayout) -> None:
        super().__init__()
        self.area: QScrollArea = scrolling(body)
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area.setAccessibleName(name)
        self._body = body
        self.setLayout(column(self.area))

    def unfold(self, width: int) -> None:
        """Show all of it, since paper cannot scroll."""
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._body.activate()
        self.setFixedHeight(self._body.totalHeightForWidth(width) + 4)


class Tables(Details):
    def __init__(self, appearance: Appearance) -> None:
        tables = NumberTable(appearance), NumberTable(appearance)
        footnote = label(role="note", wrap=True)
        super().__init__("Tables", column(*tables, footnote, None, gap=14))
        self._appearance, self.tables, self.footnote = appearance, tables, footnote

    def show_report(self, report: Report, unit: float) -> None:
        experiment = report.results.experiment
        order = reading_order(experiment) if report.tallies else []
        for widget, table in zip_longest(self.tables, report.tables()):
            widget.styles, widget.unit = arm_styles(experiment, self._appearance.theme), unit
            widget.show_rows(
                [(None, table[0]), *((n, table[n + 1]) for n in order)] if table else []
            )
            widget.setMaximumWidth(round(WIDEST_TABLE * unit))
            widget.updateGeometry()
            widget.update()
        self.footnote.setText(report.footnote)
        set_size(self.footnote, unit)


class PairVerdicts(Details):
    def __init__(self, appearance: Appearance) -> None:
        verdicts = column(gap=1)
        super().__init__("Every pair", column(verdicts, None))
        self._appearance, self._verdicts = appearance, verdicts
        self._shown: Report | None = None

    def show_report(self, report: Report, unit: float) -> None:
        set_size(self, unit)
        if report is self._shown:
            return
        self._shown = report
        empty(self._verdicts)
        verdicts = report.verdicts if self._appearance.printing else report.every_verdict()
        texts = [(each.headline, each.detail) for each in verdicts]
        for headline, detail in [*texts, ("How sure we are", METHOD)] if texts else []:
            widgets = label(headline, "heading", wrap=True), label(detail, wrap=True)
            widgets[1].setContentsMargins(0, 0, 0, 8)
            for widget in widgets:
                self._verdicts.addWidget(widget)
                widget.show()
