"""What the HTML replay shows, as data. Its script lays this out and decides none of it."""

import base64
import json
import zlib

from gadesk.drawing.pictured import Pictured
from gadesk.files.exports.replay_figures import SvgWriter
from gadesk.files.exports.replay_grid import ReplayGrid
from gadesk.files.exports.replay_parts import Parts, PartTable
from gadesk.files.exports.replay_pictures import ReplayPictures
from gadesk.files.exports.replay_plot import ReplayPlot
from gadesk.files.exports.replay_wheel import chances_parts, survivors_parts
from gadesk.presenters import words
from gadesk.presenters.pictures import backdrop_of
from gadesk.presenters.steps import narration
from gadesk.session.frame import Frame
from gadesk.settings.setup import Setup


class ReplayGeneration:
    """The screen is a flat list of named parts, and a step has those that it changes."""

    def __init__(self, setup: Setup, plot: ReplayPlot, layers: PartTable) -> None:
        self._setup, self._plot, self._table, problem = setup, plot, PartTable(), setup.problem
        self._writer = SvgWriter(self._table, layers)
        self.grid = ReplayGrid(problem.genome, self._table)
        self._pictures: ReplayPictures | None = None
        self._steps: list[Parts] = []
        self._screen: Parts = {}
        self._last: Frame | None = None

    def packed(self) -> str:
        """As JSON, compressed, in base 64."""
        data = {"table": self._table.entries, "steps": self._steps}
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return base64.b64encode(zlib.compress(text.encode(), level=9)).decode()

    def add(self, frame: Frame) -> None:
        is_first = self._last is None
        parts = self._constants(frame) if is_first else {}
        parts |= {
            "stage": frame.stage,
            "heading": narration.heading(frame),
            "place": narration.place_in_stage(frame),
            "text": narration.narrate(frame),
            **self.grid.parts(frame, self._last),
            **chances_parts(frame, is_first, self._writer),
            **survivors_parts(frame, self._writer),
        }
        if isinstance(frame.problem, Pictured):
            if self._pictures is None:
                self._pictures = ReplayPictures(
                    backdrop_of(frame.problem), self._table, self._writer
                )
            parts |= self._pictures.parts(frame, is_first)
        self._steps.append(
            {name: new for name, new in parts.items() if self._screen.get(name) != new}
        )
        self._screen |= parts
        self._last = frame

    def _constants(self, frame: Frame) -> Parts:
        setup = self._setup
        return {
            "goal": frame.problem.goal,
            "settings": words.settings({"seed": str(setup.settings.seed), **setup.breeding}),
            **self._plot.parts(frame.scene, self._writer),
        }
