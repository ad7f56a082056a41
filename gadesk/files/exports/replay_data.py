"""What the HTML replay shows, as data. Its script lays this out and decides none of it."""

from gadesk.drawing.pictured import Pictured
from gadesk.files.exports.replay_grid import ReplayGrid
from gadesk.files.exports.replay_parts import Parts, PartTable
from gadesk.files.exports.replay_pictures import Pictures
from gadesk.files.exports.replay_wheel import picks_of, wheel_of
from gadesk.presenters import words
from gadesk.presenters.pictures import backdrop_of
from gadesk.presenters.steps import narration
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame, Scene
from gadesk.settings.setup import Setup


class Chapter:
    """One generation. The screen is a flat list of named parts, and a step has those it changes."""

    def __init__(self, scene: Scene, setup: Setup, scenery: PartTable, plot: Parts) -> None:
        self._plot = plot
        self._setup, self._table, problem = setup, PartTable(), scene.problem
        self.grid = ReplayGrid(problem.genome, self._table)
        self._pictures = None
        if isinstance(problem, Pictured):
            self._pictures = Pictures(backdrop_of(problem), self._table, scenery)
        self._steps: list[Parts] = []
        self._screen: Parts = {}
        self._last: Frame | None = None

    def data(self) -> Parts:
        return {"table": self._table.entries, "steps": self._steps}

    def add(self, frame: Frame) -> None:
        parts = {} if self._last else self._constants(frame)
        if not self._last or frame.island != self._last.island or frame.stage is Stage.MIGRATE:
            parts["wheel"] = wheel_of(frame)
        parts |= {
            "stage": frame.stage,
            "heading": narration.heading(frame),
            "place": narration.place_in_stage(frame),
            "text": narration.narrate(frame),
            **self.grid.parts(frame, self._last),
            **picks_of(frame),
            **(self._pictures.parts(frame, self._last) if self._pictures else {}),
        }
        self._steps.append(
            {name: new for name, new in parts.items() if self._screen.get(name) != new}
        )
        self._screen |= parts
        self._last = frame

    def _constants(self, frame: Frame) -> Parts:
        setup, problem = self._setup, frame.problem
        return {
            "goal": problem.goal,
            "settings": words.settings({"seed": str(setup.settings.seed), **setup.breeding}),
            **self._plot,
        }
