"""Schemata: a pattern's members in the grid, and its count against what theory expects."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from gadesk.analysis.ancestry_query import AncestryQuery
from gadesk.analysis.schemata import Schema, SchemaHistory
from gadesk.engine.errors import InputError
from gadesk.figures.ancestry.line_charts import gene_colour, members_figure
from gadesk.gui.ancestry.answer import Answer
from gadesk.gui.ancestry.chart_key import ChartKey
from gadesk.gui.ancestry.static_chart import StaticChart
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.grid.grid import Grid
from gadesk.gui.widgets.controls import OneLine, button, label
from gadesk.gui.widgets.highlight import Highlight
from gadesk.gui.widgets.layouts import column, holder, row
from gadesk.presenters.ancestry import answers
from gadesk.presenters.views.grid_content import GridKind
from gadesk.presenters.views.key import KeyEntry, Mark
from gadesk.session.cursor import Cursor
from gadesk.session.frame import Frame
from gadesk.session.scene import Scene
from gadesk.session.view_state import View

HINT = "Type your own, with * for any value, or click genes."


class Schemata(Answer):
    """With no pattern chosen it shows a telling one, which stays out of the View until kept."""

    found: SchemaHistory
    detail_size = 11.5

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__(appearance, view)
        self.pattern = QLineEdit()
        self.pattern.setAccessibleName("Schema")
        self.pattern.textEdited.connect(self._read)
        self.pattern.returnPressed.connect(self.pattern.clearFocus)
        self.error, self.hint = label(role="error"), OneLine("note")
        self.keep = button("Keep it", self._keep_or_clear)
        # The grid keeps to the schema that was answered, and has its own pin and zoom.
        self._own = ViewModel(View(), self)
        self.grid = Grid(appearance, Highlight(self._own, self), self._own, GridKind.PARENTS)
        self.grid.parents.gene_clicked.connect(self._toggle)
        self.chart = StaticChart("Members by generation", appearance)
        self.key = ChartKey(appearance)
        self._name = label()
        entry = row(self._name, self.pattern, self.keep, self.error, self.hint)
        plot = column(self.chart, self.key, gap=0)
        both = row(self.grid, plot, gap=20)
        for layout, index, share in (
            (entry, 1, 1), (entry, 4, 1), (plot, 0, 1), (both, 0, 6), (both, 1, 5),
        ):  # fmt: skip
            layout.setStretch(index, share)
        controls = holder(entry)
        self.lay_out(controls, both, self.detail, stretch=1)
        controls.setHidden(appearance.printing)

    def _keep_or_clear(self) -> None:
        if self.query:
            self.error.clear()
            self.view.set(schema=None if self.view.now.schema else self.found.schema)

    def _read(self, text: str) -> None:
        if self.query is None:
            return
        try:
            schema = Schema.parse(text, self.query.history.problem.genome)
        except InputError as error:
            self.error.setText(str(error)[:70])
        else:
            self.error.clear()
            self.view.set(schema=schema)

    def _toggle(self, row: int, position: int) -> None:
        assert self.query is not None
        self.pattern.clearFocus()
        self.error.clear()
        gene = self.query.history.latest.genes[row, position].item()
        own = self.view.now.schema or Schema(self.query.history.problem.genome, {})
        self.view.set(schema=own.toggled(position, gene))

    def present(self, query: AncestryQuery) -> None:
        history, course = query.history, self.found
        self.tell(answers.schema(course, history))
        self.detail.setText(f"{answers.shape(course.schema)} {answers.bound(course)}")
        self._show_pattern(str(course.schema), chosen=bool(query.pattern))
        settings = history.setup_at(history.last).settings
        scene = Scene(history.problem, settings, history.latest, None, None, None)
        if self.grid.frame and self.grid.frame.problem is not history.problem:
            self._own.show(View())
        self._own.set(schema=course.schema)
        self.grid.show_frame(Frame(scene, Cursor(history.last)))
        self.chart.show_figure(partial(members_figure, course, settings.population))
        self.key.show_entries(self._entries(course))

    def _show_pattern(self, text: str, chosen: bool) -> None:
        self._name.setText("Schema" if chosen else "Suggested schema")
        self.pattern.setPlaceholderText("" if chosen else text)
        if not self.pattern.hasFocus():
            self.pattern.setText(text if chosen else "")
            self.pattern.setCursorPosition(0)
        self.keep.setText("Clear" if chosen else "Keep it")
        self.keep.setAccessibleName(self.keep.text())
        self.hint.setText("Rows that do not match are faded, in Watch too." if chosen else HINT)

    def _entries(self, course: SchemaHistory) -> list[KeyEntry]:
        entries = [KeyEntry("actual", gene_colour())]
        if np.isfinite(course.expected).any():
            entries.append(KeyEntry("expected from selection alone", "ink", Mark.DASHES))
        if np.isfinite(course.bounds).any():
            entries.append(KeyEntry("Holland's bound", "faint", Mark.DOTS))
        return entries if len(entries) > 1 else []
