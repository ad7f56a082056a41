"""The parameter panel, built from the settings' declarations."""

from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gadesk.engine.errors import InputError
from gadesk.engine.operators.scaling import Adjustment
from gadesk.gui.services.playback import Playback
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import action_button, button, label
from gadesk.gui.widgets.examples import ExamplesMenu
from gadesk.gui.widgets.focus import tab_through
from gadesk.gui.widgets.form import FIELDS, Field
from gadesk.gui.widgets.layouts import Card, column, empty, holder, scrolling
from gadesk.gui.widgets.switch import Switch
from gadesk.presenters import words
from gadesk.presenters.labels import setting_notes
from gadesk.presenters.labels.setting_labels import METHOD
from gadesk.settings.declared import Spec
from gadesk.settings.settings import Settings
from gadesk.settings.setup import Setup

WIDTH = 244


class Panel(Card):
    def __init__(self, playback: Playback, actions: Actions, appearance: Appearance) -> None:
        super().__init__()
        self._playback, self._actions, self._appearance = playback, actions, appearance
        self._shown: tuple[Any, ...] = ()
        self._options: type | None = None
        self.fields: dict[str, Field] = {}
        self._groups: dict[QWidget, list[Field]] = {}
        self.goal = label(role="note", wrap=True)
        self.reveal = action_button(actions.reveal, "Reveal the secret")
        self._problem_fields, self._more_problem_fields = column(gap=3), column(gap=3)
        self.elitism = Switch("Elitism", actions.elitism, appearance)
        self.scaling = Switch("Fitness scaling", actions.scaling, appearance)
        self.elitism_note = label(role="note", wrap=True)
        self.scaling_note = label(role="note", wrap=True)
        self.more = button("▸ More settings", self._show_more, "link")
        self.more.setCheckable(True)
        problem = column(label("Problem", "heading"), self.goal, self.reveal, gap=3)
        problem.addLayout(self._problem_fields)
        switches = column(self.elitism, self.elitism_note, self.scaling, self.scaling_note, gap=1)
        usual = self._build(advanced=False)
        further = self._build(advanced=True)
        further.addLayout(self._more_problem_fields)
        self._further = holder(further)
        self._further.hide()
        self.body = column(problem, switches, usual, self.more, self._further, None)
        self._area = scrolling(self.body)
        self.setLayout(column(self._area))
        self.setAccessibleName("Settings")
        playback.changed.connect(self._follow)
        actions.reveal.toggled.connect(self._show_reveal)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def focus_on(self, name: str) -> None:
        self.fields[name].editor.setFocus()
        self._area.ensureWidgetVisible(self.fields[name])

    def _build(self, advanced: bool) -> QVBoxLayout:
        groups: dict[str, list[Field]] = {}
        for name, spec in Settings.specs().items():
            if spec.advanced == advanced:
                groups.setdefault(spec.group, []).append(self._field(name, spec))
        layout = column()
        for title, fields in groups.items():
            if inline := fields[0].spec.label == METHOD:  # Its chooser shares the heading's line.
                fields[0].title.setText(title)
                fields[0].title.setProperty("role", "heading")
            group = holder(column(*([] if inline else [label(title, "heading")]), *fields, gap=3))
            self._groups[group] = fields
            layout.addWidget(group)
        if not advanced:
            new_seed = action_button(self._actions.new_seed, "New", "small")
            new_seed.setAccessibleName("New seed")
            self.fields["seed"].line.insertWidget(1, new_seed)
            self.founders = action_button(self._actions.founders, "Edit the founders…", "link")
            self.fields["seed"].body.addWidget(self.founders)
        return layout

    def _field(self, name: str, spec: Spec) -> Field:
        self.fields[name] = FIELDS[spec.kind](name, spec, self._edit)
        return self.fields[name]

    def _restyle(self) -> None:
        self.setFixedWidth(self._appearance.px(WIDTH))

    def _show_more(self) -> None:
        self._further.setVisible(self.more.isChecked())
        self.more.setText("▾ Fewer settings" if self.more.isChecked() else "▸ More settings")

    def _show_reveal(self, revealed: bool) -> None:
        self.reveal.setText("Hide the secret" if revealed else "Reveal the secret")

    def _edit(self, field: Field, value: Any) -> None:
        if field is not self.fields.get(field.name):
            return  # It lost the focus by being taken away, with typing meant for another problem.
        field.show_error("")
        try:
            # Both limits are in view here, so one does not lift the other.
            chosen = self._playback.session.setup.settings
            values = {"generations": chosen.generations, field.name: value}
            if field.name == "survivors" and value != chosen.survivors:
                values["offspring"] = None  # Each kind starts from a number that suits it.
            if field.name == "islands":
                values |= chosen.evened_out(value)
            self._playback.change(values)
        except InputError as error:
            field.show_error(words.as_sentence(str(error)))
        field.show_setup(self._playback.session.setup)

    def _follow(self) -> None:
        setup = self._playback.session.setup
        if (shown := (setup.problem, setup.settings, setup.founders)) != self._shown:
            self._shown = shown
            self._show_problem(setup)
            self._show_settings(setup)
        frame, has_wheel = self._playback.frame, setup.applies("scaling")
        unscaled = frame and has_wheel and setup.settings.scaling == "none"
        adjustment = frame.scene.odds.adjustment if frame and unscaled else Adjustment.NONE
        self.scaling_note.setText(setting_notes.scaling_note(setup, adjustment))

    def _show_problem(self, setup: Setup) -> None:
        options = type(setup.problem.options)
        self.goal.setText(setup.problem.goal)
        self.founders.setText("Founders set by hand…" if setup.founders else "Edit the founders…")
        self.reveal.setVisible(setup.problem.secret is not None)
        if options is self._options:
            return
        self._options = options
        self.fields = {name: self.fields[name] for name in Settings.specs()}
        empty(self._problem_fields)
        empty(self._more_problem_fields)
        for name, spec in options.specs().items():
            if spec.kind in FIELDS:
                layout = self._more_problem_fields if spec.advanced else self._problem_fields
                layout.addWidget(self._field(name, spec))
        for name, examples in setup.problem.examples.items():
            ExamplesMenu(self.fields[name], examples, self._playback.change)
        own = [self.fields[name] for name in options.specs() if name in self.fields]
        last = [*self._groups.values()][-1][-1]
        tab_through([self.reveal, *(each for each in own if not each.spec.advanced)])
        tab_through([last, *(each for each in own if each.spec.advanced)])

    def _show_settings(self, setup: Setup) -> None:
        for name, field in self.fields.items():
            field.setVisible(setup.applies(name))
            field.show_error("")
            field.show_note(setup.problem.notes.get(name, ""))
            field.show_setup(setup)
        for group, fields in self._groups.items():
            group.setVisible(any(not field.isHidden() for field in fields))
        self.elitism_note.setText(setting_notes.elitism_note(setup.settings))
        self.fields["offspring"].show_note(setting_notes.offspring_note(setup.settings))
        self.fields["local_tries"].show_note(setting_notes.cost_note(setup.settings))
        self.fields["migrants"].show_note(setting_notes.migration_note(setup.settings))
        rate = self.fields["mutation_rate"]
        unit = setting_notes.rate_unit(setup.settings, setup.problem.genome)
        rate.title.setText(rate.spec.label.format(unit=unit))
        rate.show_note(setting_notes.mutation_note(setup))
