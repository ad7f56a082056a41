"""The algorithm's settings in groups, built from their declarations."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from gadesk.gui.widgets.controls import label
from gadesk.gui.widgets.form import FIELDS, Field
from gadesk.gui.widgets.layouts import column, holder
from gadesk.gui.widgets.slider_field import SLIDER_FIELDS
from gadesk.presenters.labels.panel_content import LEADERS
from gadesk.presenters.labels.setting_labels import METHOD
from gadesk.settings.settings import Settings


class SettingGroups(QWidget):
    def __init__(self, on_edit: Callable[[Field, Any], None]) -> None:
        super().__init__()
        specs = Settings.specs()
        titles = [
            *LEADERS,
            *(spec.group for spec in sorted(specs.values(), key=lambda each: each.advanced)),
        ]
        self.fields: dict[str, Field] = {}  # In the order in which they are shown.
        self._groups: list[tuple[QWidget, list[Field]]] = []
        layout = column(gap=12)
        for title in dict.fromkeys(titles):
            names = [name for name, spec in specs.items() if spec.group == title]
            names.sort(key=lambda name: name != LEADERS.get(title))
            fields = [
                SLIDER_FIELDS.get(name, FIELDS[specs[name].kind])(name, specs[name], on_edit)
                for name in names
            ]
            self.fields |= dict(zip(names, fields, strict=True))
            self._groups.append((_group(title, fields), fields))
            layout.addWidget(self._groups[-1][0])
        self.setLayout(layout)

    def show_titles(self) -> None:
        """A group shows while any of its fields does."""
        for group, fields in self._groups:
            group.setVisible(any(not field.isHidden() for field in fields))


def _group(title: str, fields: list[Field]) -> QWidget:
    first = fields[0]
    shares_title = title in LEADERS or first.spec.label == METHOD
    if shares_title:
        first.title.setText(title)
        first.title.setProperty("role", "heading")
    headings = [] if shares_title else [label(title, "heading")]
    return holder(column(*headings, *fields, gap=2))
