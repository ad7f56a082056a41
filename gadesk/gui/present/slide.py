"""The stage: a heading, two sentences, the one thing that leads, and a quiet strip of the rest."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from gadesk.drawing.pictured import Layout, Pictured
from gadesk.figures.run_chart import RunChartStyle, run_chart
from gadesk.figures.score_bars import outcome_bars, plain_score_bars, score_bars
from gadesk.figures.survivor_chart import SurvivorChart
from gadesk.figures.tournament_chart import mating_tournaments
from gadesk.gui.painting.picture.host import PictureHost
from gadesk.gui.painting.picture.painting import PicturePainting
from gadesk.gui.painting.shape_painter import paint, rect_of
from gadesk.gui.painting.wheels import Wheels
from gadesk.gui.present import big_wheel, population_block
from gadesk.gui.present.gene_rows import GeneRows
from gadesk.gui.present.surface import (
    DETAIL,
    FIGURE_FONT,
    HEADLINE,
    LABEL,
    NOTE,
    Surface,
    cut,
    size_to_fit,
    text_width,
    top_of,
)
from gadesk.gui.theme.appearance import mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.gui.widgets.legend import series_colour
from gadesk.presenters import pictures
from gadesk.presenters.labels import branch_labels
from gadesk.presenters.steps import narration, slide_content, switch_effects
from gadesk.presenters.steps.slide_content import SlideKind
from gadesk.presenters.views.grid_rows import Tint
from gadesk.presenters.views.plot_data import PlotData
from gadesk.presenters.views.step_rows import StepGridRows
from gadesk.presenters.views.survivor_ranking import SurvivorRanking
from gadesk.presenters.words import count
from gadesk.session.cursor import Cursor, Stage, stages_of
from gadesk.session.frame import Frame
from gadesk.session.shown import Shown
from gadesk.session.side_by_side import differing_children
from gadesk.session.switch_effect import Contrast
from gadesk.session.view import View

MARGIN, HEADER, WORDS, STRIP = 50, 92, 176, 232
SWITCHES = 410  # The least room that is kept for them in the header.
SMALLEST_STAGE_NAME = 10
HANDFUL = 6
LARGE_PLOT = RunChartStyle(line_width=8 / NOTE, name_size=DETAIL / NOTE)
SMALL_PLOT = RunChartStyle(line_width=5 / NOTE, numbered=False, background="well")
WITH_STRIP = (SlideKind.SCORES, SlideKind.CONTEST, SlideKind.GENES, SlideKind.SURVIVAL)


def draw_switch(surface: Surface, area: QRectF, contrast: Contrast, revealed: bool) -> None:
    line, area = top_of(area, 62)
    surface.box(line.adjusted(0, 2, 0, -8), mix(surface.theme.card, surface.theme.changed, 0.2))
    surface.one_line(line.adjusted(16, 0, -16, -6), switch_effects.rule(contrast), LABEL)
    if contrast.stage is Stage.SELECT:
        big_wheel.draw_switched_wheel(surface, area, contrast)
        return
    if working := switch_effects.step_rows(contrast):
        rows, area = cut(area, 0.46, 14, across=False)
        GeneRows(surface, rows, contrast.frames[1], working, revealed, with_secret=False).draw()
    paint(surface.painter, outcome_bars(contrast, rect_of(area), FIGURE_FONT), surface.theme)


@dataclass
class SlidePainting:
    surface: Surface
    shown: Shown
    view: View
    host: PictureHost | None = None  # On screen, where a picture can be pointed at.
    switches_width: float = 0  # On a small stage they take more, since their text stops shrinking.

    @property
    def frame(self) -> Frame:
        assert self.shown.frame is not None
        return self.shown.frame

    def draw(self, page: QRectF) -> None:
        act = slide_content.slide_kind_of(self.shown, self.view)
        header, rest = top_of(page.adjusted(MARGIN, 0, -MARGIN, 0), HEADER)
        sentences, body = top_of(rest, WORDS)
        self._draw_header(header, act)
        taken = self._draw_words(sentences, *slide_content.script(self.shown, act))
        if act not in WITH_STRIP:
            body.setTop(sentences.top() + max(taken, 112) + 12)
        else:
            body.setBottom(page.bottom() - STRIP)
            self._draw_strip(page.adjusted(0, page.height() - STRIP, 0, 0))
        self._draw_act(body.adjusted(0, 0, 0, -16), act)

    def draw_in_lesson(self, page: QRectF) -> None:
        """One view alone, since the lesson has the words."""
        act = slide_content.slide_kind_of(self.shown, self.view)
        line, body = top_of(page.adjusted(MARGIN, 6, -MARGIN, -12), 46)
        self.surface.one_line(
            line, slide_content.caption(self.shown, self.view, act), NOTE, self.surface.theme.faint
        )
        self._draw_act(body, act)

    def draw_thumbnail(self, area: QRectF, name: str) -> None:
        """With no words that would be too small to read."""
        surface, frame = self.surface, self.frame
        if name == "wheel":
            wheel = Wheels(surface.appearance, area, frame, False, 6, named=False)
            wheel.draw_slices(surface.painter, frame.scene.odds.chances, labelled=False)
        elif name == "plot":
            self._paint_plot(self._plot_data(), area, SMALL_PLOT)
        elif name == "picture" and isinstance(frame.problem, Pictured):
            self._draw_picture(area, quiet=True)
        elif name == "scores":
            paint(
                surface.painter, plain_score_bars(frame, rect_of(area), FIGURE_FONT), surface.theme
            )
        elif name == "mating" and frame.child:
            population_block.draw_family(surface, area, frame)
        else:
            population_block.draw_parents(surface, area, frame, True)

    def _draw_header(self, line: QRectF, act: SlideKind) -> None:
        surface, theme, contrast = self.surface, self.surface.theme, self.shown.contrast
        whole = act is SlideKind.RUN or self.shown.coasting
        heading = (
            f"Generation {self.frame.parents.number:,}" if whole else narration.heading(self.frame)
        )
        surface.text(line, heading, size_to_fit(heading, 400, LABEL, True), bold=True)
        now = contrast.stage if contrast else -1 if whole else self.frame.stage
        pill = QRectF(line.left() + 420, line.center().y() - 25, 0, 50)
        names = {stage: stage.name.capitalize() for stage in stages_of(self.frame.scene.settings)}
        gap = 30 if len(names) <= 5 else 16  # An extra stage must fit before the switches too.
        for_switches = max(SWITCHES, self.switches_width + 8)
        room = line.width() - 420 - for_switches - (gap + 8) * len(names)
        size = max(size_to_fit("".join(names.values()), room, NOTE, True), SMALLEST_STAGE_NAME)
        for stage, name in names.items():
            pill = QRectF(pill.right() + 8, pill.top(), text_width(name, size, True) + gap, 50)
            done = mix(theme.card, theme.accent, 0.14) if stage < now else theme.well
            surface.box(pill, theme.accent if stage == now else done, 25)
            ink = theme.card if stage == now else theme.accent if stage < now else theme.faint
            surface.text(pill, name, size, ink, stage == now, CENTRE)
            surface.targets.append((pill, stage))

    def _draw_words(self, area: QRectF, headline: str, detail: str) -> float:
        size = max(size_to_fit(headline, area.width() - 8, HEADLINE, True), DETAIL)
        taken = self.surface.paragraph(
            area.adjusted(0, 0, 0, -60 * bool(detail)), headline, size, True
        )
        return (
            taken + 6 + self.surface.paragraph(area.adjusted(0, taken + 6, 0, -4), detail, DETAIL)
        )

    def _draw_act(self, area: QRectF, act: SlideKind) -> None:
        surface, frame, view = self.surface, self.frame, self.view
        match act:
            case SlideKind.SWITCH if self.shown.contrast:
                draw_switch(surface, area, self.shown.contrast, view.revealed)
            case SlideKind.SCORES:
                surface.show(score_bars(frame, rect_of(area), FIGURE_FONT, surface.progress))
            case SlideKind.WHEEL | SlideKind.MIGRATION:
                big_wheel.draw_wheel(surface, area, frame, view.ranked)
            case SlideKind.CONTEST:
                surface.show(
                    mating_tournaments(frame, rect_of(area), FIGURE_FONT, surface.progress)
                )
            case SlideKind.GENES:
                GeneRows(surface, area, frame, StepGridRows(frame).step, view.revealed).draw()
            case SlideKind.BROOD:
                population_block.draw_children(surface, self._keyed(area), frame, view.revealed)
            case SlideKind.SURVIVAL:
                room = rect_of(area).inset(0, 10, 0, 0)
                chart = SurvivorChart(SurvivorRanking.of(frame), room, FIGURE_FONT)
                paint(surface.painter, chart.shapes(surface.lit), surface.theme)
            case SlideKind.ILLUSTRATION:
                self._draw_illustration(area)
            case SlideKind.RUN:
                self._draw_run(area)
            case SlideKind.FUTURES:
                self._draw_futures(area)
            case SlideKind.GRID:
                self._draw_population(area)
            case SlideKind.PLOT:
                self._draw_plot(area)
            case SlideKind.PICTURE:
                self._draw_picture(area)

    def _titled(self, area: QRectF, title: str) -> QRectF:
        line, rest = top_of(area, 46)
        self.surface.one_line(line, title, NOTE, self.surface.theme.faint)
        return rest

    def _keyed(self, area: QRectF) -> QRectF:
        """Name the colours of the children's genes, and return the room that is left."""
        (line, rest), theme = top_of(area, 54), self.surface.theme
        key = {Tint.A: "from A", Tint.B: "from B", Tint.MUTATION: "mutated"}
        key |= {Tint.ELITE: "elite"} if len(self.frame.elites) else {}
        born = self.frame.record.pedigree.count
        self.surface.note(
            line,
            f"{count(min(born, population_block.MOST_ROWS), 'row')}, a child each"
            + f", of {born:,}" * (born > population_block.MOST_ROWS),
        )
        for tint, name in reversed(key.items()):
            self.surface.note(line, name, RIGHT)
            line.setRight(line.right() - text_width(name, NOTE) - 44)
            self.surface.box(QRectF(line.right(), line.center().y() - 15, 30, 30), theme.tint(tint))
            line.setRight(line.right() - 36)
        return rest

    def _draw_population(self, area: QRectF) -> None:
        marks = ", wrong bits in red" * (
            self.view.revealed and self.frame.problem.secret is not None
        )
        marks += f", faded unless they match {self.view.schema}" * bool(self.view.schema)
        # A lesson works through a handful by their numbers.
        ranked = self.view.guide is None or len(self.frame.parents.values) > HANDFUL
        area = self._titled(area, f"The population{', best first' * ranked}{marks}")
        population_block.draw_parents(
            self.surface, area, self.frame, ranked, self.view.revealed, self.view.schema
        )

    def _plot_data(self) -> PlotData:
        return PlotData.of(self.shown.run, self.frame, self.shown.horizon, self.view, roomy=False)

    def _draw_plot(self, area: QRectF, quiet: bool = False) -> None:
        data = self._plot_data()
        title = data.title if quiet else slide_content.plot_title(data)
        self._paint_plot(data, self._titled(area, title), SMALL_PLOT if quiet else LARGE_PLOT)

    def _paint_plot(self, data: PlotData, area: QRectF, style: RunChartStyle) -> None:
        shapes, _ = run_chart(data, rect_of(area), FIGURE_FONT, style)
        paint(self.surface.painter, shapes, self.surface.theme)

    def _draw_picture(self, area: QRectF, quiet: bool = False, population: bool = False) -> None:
        surface, frame = self.surface, self.frame
        if self.shown.coasting:  # The words and the plot then tell of the parents.
            frame = Frame(frame.scene, Cursor(frame.parents.number))
        with surface.saved() as painter:
            painting = PicturePainting(
                painter, surface.appearance, frame, surface.pointed, surface.elapsed, quiet
            )
            if self.host and not quiet:
                self.host.paint(painting, area, population)
            else:
                painting.draw(area, population)

    @property
    def _layout(self) -> Layout | None:
        problem = self.frame.problem
        return pictures.backdrop_of(problem).layout if isinstance(problem, Pictured) else None

    def _draw_illustration(self, area: QRectF) -> None:
        """Pictures side by side need the whole width. One alone leaves room for the wheel."""
        if self._layout is Layout.OVERLAID or (
            self._layout is Layout.SCATTERED and not pictures.has_step(self.frame)
        ):
            area, side = cut(area, 0.79, 30)
            self._draw_chances(top_of(side, side.width() + 46)[0])
        self._draw_picture(area)

    def _draw_chances(self, area: QRectF) -> None:
        surface, frame = self.surface, self.frame
        wheel = Wheels(
            surface.appearance,
            self._titled(area, "Chances" if frame.scene.odds.known else "Picks"),
            frame,
            False,
            6,
            named=False,
        )
        wheel.draw_slices(surface.painter, frame.scene.odds.chances, labelled=False)

    def _draw_run(self, area: QRectF) -> None:
        if pictures.leads(self.frame.problem, self.view):
            left, right = cut(area, 0.6, 40)
            self._draw_picture(left)
        elif self.frame.scene.settings.islands > 1:
            left, right = cut(area, 0.5)
            wheels, chances = (
                Wheels(self.surface.appearance, left, self.frame),
                self.frame.scene.odds.chances,
            )
            wheels.draw_slices(self.surface.painter, chances, progress=self.surface.elapsed)
        else:
            left, right = cut(area, 0.42)
            if self._layout is Layout.OVERLAID:
                picture, left = cut(left, 0.5, 16, across=False)
                self._draw_picture(picture, quiet=True)
            self._draw_population(left)
        self._draw_plot(right)

    def _draw_futures(self, area: QRectF) -> None:
        surface, (plot, right), sides = self.surface, cut(area, 0.66, 30), self.shown.sides
        self._draw_plot(plot)
        differing = differing_children(sides[0][1], sides[1][1])
        for (index, frame), half in zip(sides, cut(right, 0.5, 24, across=False), strict=True):
            line, half = top_of(half, 48)
            name = branch_labels.label(self.shown.run, self.shown.run.branches[index])
            surface.one_line(line, name, LABEL, series_colour(surface.appearance, index), True)
            if frame.stage is Stage.EVALUATE or self.shown.coasting:
                if pictures.leads(frame.problem, self.view):
                    PicturePainting(surface.painter, surface.appearance, frame, quiet=True).draw(
                        half
                    )
                else:
                    population_block.draw_parents(surface, half, frame, True, self.view.revealed)
                continue
            line, half = top_of(half, 76)
            surface.paragraph(line, slide_content.first_sentence(narration.narrate(frame))[0], NOTE)
            if frame.stage is Stage.SELECT:
                population_block.draw_parents(surface, half, frame, False, self.view.revealed)
            else:
                population_block.draw_children(surface, half, frame, self.view.revealed, differing)

    def _draw_strip(self, band: QRectF) -> None:
        surface, frame = self.surface, self.frame
        surface.box(band, surface.theme.well, 0)
        population, rest = cut(band.adjusted(MARGIN, 6, -MARGIN, -12), 0.3, 70)
        population = self._titled(population, "Population")
        if pictures.leads(frame.problem, self.view):
            self._draw_picture(population, quiet=True, population=True)
        else:
            population_block.draw_parents(surface, population, frame, False, self.view.revealed)
        middle, plot = cut(rest, 0.2, 50)
        self._draw_chances(middle)
        self._draw_plot(plot, quiet=True)
