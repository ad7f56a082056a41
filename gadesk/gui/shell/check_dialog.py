"""What "Check my operators" found: a list, and the chosen one's smallest failing case."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gadesk.drawing.sizes import TextSize
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.case_canvas import CaseCanvas
from gadesk.gui.widgets.controls import label
from gadesk.gui.widgets.dialogs import Dialog
from gadesk.gui.widgets.layouts import row
from gadesk.operator_checks import summary

if TYPE_CHECKING:
    from gadesk.files.operator_check import Checked

# From the best to the worst.
MARKS = {"holds": "✓", "partly-checked": "?", "fails": "✕"}


class CheckDialog(Dialog):
    """Accepting it asks for the file to be checked again."""

    def __init__(self, parent: QWidget, appearance: Appearance, checked: "Checked") -> None:

        super().__init__(parent, f"The operators in {checked.path.name}", "Check again")
        self._checked = checked
        self.refuse.setText("Close")
        self.names = QListWidget()
        self.names.setAccessibleName("Operators")
        self.names.setFont(appearance.font(TextSize.LARGE))
        self.names.setWordWrap(True)
        self.names.setFixedWidth(appearance.px(220))
        for finding in checked.findings:
            text = f"{MARKS[finding.status]}  {finding.operator}"
            if finding.status == "partly-checked":
                text = f"{text} (partly checked)"
            item = QListWidgetItem(text, self.names)
            item.setForeground(
                QColor(appearance.theme.ink if finding.holds else appearance.theme.danger)
            )
        self.canvas = CaseCanvas(appearance, (1500, 900))
        body = row(self.names, self.canvas)
        body.setStretch(1, 1)
        left_out = label(checked.left_out, wrap=True)
        self.hold(label(summary(checked.findings), "title"), left_out, body)
        left_out.setVisible(bool(checked.unchecked))
        self.resize(parent.size() * 0.94)
        self.names.currentRowChanged.connect(self._show)
        statuses = [finding.status for finding in checked.findings]
        worst = next(each for each in reversed(MARKS) if each in statuses)
        self.names.setCurrentRow(statuses.index(worst))
        self.names.setFocus()

    def _show(self, index: int) -> None:
        finding = self._checked.findings[index]
        words = " ".join([finding.message, *finding.notes])
        self.canvas.show_case(finding.case, words, self._checked.line_of(finding))
