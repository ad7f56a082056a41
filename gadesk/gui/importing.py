"""Bringing in cities, points or items, with a preview in which the reading can be corrected."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem

from gadesk.engine.errors import naming
from gadesk.engine.setup import Setup
from gadesk.gui.dialogs import Dialog
from gadesk.gui.errands import Errands
from gadesk.gui.layouts import row
from gadesk.gui.widgets import chooser, label

# The readers are imported when they are first used, so that start-up does not wait for them.
if TYPE_CHECKING:
    from gadesk.files.data.preview import Preview
    from gadesk.files.data.source import Source

KINDS = {
    "salesman": "Cities for the salesman",
    "curve-fit": "Points for curve fitting",
    "knapsack": "Items for the knapsack",
}
MARKS = {None: "Work it out", "point": "Point, as in 1.5", "comma": "Comma, as in 1,5"}
FILTERS = ["All files (*)", "Data (*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods *.tsp *.atsp)"]
PASTED = "pasted data"
SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CHARACTERS = 100, 60, 80


class Importer(QObject):
    chosen = Signal(object)  # The new Setup.

    def __init__(self, errands: Errands) -> None:
        super().__init__(errands)
        self._errands = errands

    def ask(self, like: Setup) -> None:
        self._errands.ask_which("Import data", FILTERS, partial(self.open, like=like))

    def open(self, path: Path, like: Setup) -> None:
        from gadesk.files.data.source import from_file

        self._read(path.name, partial(from_file, path), like)

    def paste(self, like: Setup) -> None:
        from gadesk.files.data.source import from_text

        text = QGuiApplication.clipboard().text()
        if text.strip():
            self._read(PASTED, partial(from_text, text, PASTED), like)
        else:
            self._errands.complain("There is no text to paste. Copy some cells first.")

    def _read(self, name: str, fetch: Callable[[], "Source"], like: Setup) -> None:
        from gadesk.files.data.preview import preview
        from gadesk.files.data.reading import likely_problem

        hint = like.problem.name if like.problem.name in KINDS else None

        def work(progress: Callable[[int, int], None]) -> "Preview":
            with naming(name):
                source = fetch()
            first = preview(source, likely_problem(source, hint))
            progress(1, 1)  # Where a Cancel takes effect.
            return first

        self._errands.away(f"Reading {name}", work, self._show)

    def _show(self, first: "Preview") -> None:
        dialog = ImportDialog(self._errands, first)
        dialog.chosen.connect(self.chosen)
        dialog.open()


class ImportDialog(Dialog):
    chosen = Signal(object)  # The new Setup.

    def __init__(self, errands: Errands, first: "Preview") -> None:
        super().__init__(errands.window, f"Import {first.source.name}", "Start a new run")
        self._errands, self._preview = errands, first
        self._columns: str | None = None
        self._reading = self._outdated = self._closed = False
        self.kind, self.mark = chooser("Read as"), chooser("Decimal mark")
        for kind, text in KINDS.items():
            self.kind.addItem(text, kind)
        for mark, text in MARKS.items():
            self.mark.addItem(text, mark)
        self.kind.setCurrentIndex(self.kind.findData(first.problem))
        self.kind.activated.connect(self._change_kind)
        self.mark.activated.connect(self._read_again)
        self.roles: list[QComboBox] = []
        self.table = QTableWidget()
        self.table.setAccessibleName("The first rows, by line number")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.how, self.fault = label(wrap=True), label(role="error", wrap=True)
        self.agree.setDefault(True)
        self.accepted.connect(self._start)
        choices = row(label("Read as"), self.kind, None, label("Decimal mark"), self.mark)
        self.hold(choices, self.table, self.how, self.fault)
        self.resize(680, 500)
        self._present(first)

    def done(self, result: int) -> None:
        self._closed = True
        super().done(result)

    def _start(self) -> None:
        self.chosen.emit(self._preview.setup)

    def _change_kind(self) -> None:
        self._columns = None
        self._read_again()

    def _change_roles(self) -> None:
        unseen = self._preview.layout.roles[len(self.roles) :]
        self._columns = ",".join([box.currentData() for box in self.roles] + unseen)
        self._read_again()

    def _read_again(self) -> None:
        """One reading at a time, so that a slow one cannot overtake a later choice."""
        from gadesk.files.data.preview import preview

        self.agree.setEnabled(False)
        self._outdated = self._reading
        if self._reading:
            return
        self._reading, source = True, self._preview.source
        choices = self.kind.currentData(), self._columns, self.mark.currentData()
        self._errands.away(
            f"Reading {source.name}", lambda progress: preview(source, *choices), self._arrived
        )

    def _arrived(self, latest: "Preview") -> None:
        self._reading = False
        if self._closed:
            return
        if self._outdated:
            self._read_again()
        else:
            self._present(latest)

    def _present(self, latest: "Preview") -> None:
        # Choosers that the user has set are left alone, and so keep the keyboard's focus.
        if self._columns is None:
            self._fill_table(latest)
        self._preview, refused = latest, latest.setup is None
        for shown, wanted in ((self.how, not refused), (self.fault, refused)):
            shown.setText(latest.account if wanted else "")
            shown.setVisible(wanted)
        self.agree.setEnabled(not refused)

    def _fill_table(self, latest: "Preview") -> None:
        layout, table = latest.layout, self.table
        rows = ([layout.header] if layout.header else []) + layout.rows[:SHOWN_ROWS]
        width = min(max([len(layout.roles), *(len(each.cells) for each in rows)]), SHOWN_COLUMNS)
        top = ["use as"] if layout.roles else []
        table.setRowCount(0)
        table.setRowCount(len(top) + len(rows))
        table.setColumnCount(width)
        table.setVerticalHeaderLabels(top + [str(each.line) for each in rows])
        self.roles = []
        for place, role in enumerate(layout.roles[:width]):
            box = chooser(f"Use column {place + 1} as")
            for possible in latest.possible_roles:
                box.addItem(possible, possible)
            box.setCurrentIndex(box.findData(role))
            box.activated.connect(self._change_roles)
            table.setCellWidget(0, place, box)
            self.roles.append(box)
        bold = table.font()
        bold.setBold(True)
        for down, each in enumerate(rows, start=len(top)):
            for across, cell in enumerate(each.cells[:width]):
                item = QTableWidgetItem(cell[:SHOWN_CHARACTERS])
                if each is layout.header:
                    item.setFont(bold)
                table.setItem(down, across, item)
        table.resizeColumnsToContents()
