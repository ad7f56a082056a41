"""The widgets that show the stage: all of it in Present, and what a switch did in Watch."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent

from gadesk.gui.painting.picture.host import PictureHost
from gadesk.gui.present.slide import HEADER, MARGIN, SlidePainting, draw_switch
from gadesk.gui.present.surface import DETAIL, NOTE, WHOLE, Surface, fit, stage_appearance
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import PRESENT_TEXT_SHARE, Appearance
from gadesk.gui.widgets.canvas import Canvas
from gadesk.gui.widgets.controls import CENTRE
from gadesk.gui.widgets.motion import Motion
from gadesk.gui.widgets.spotlight import Spotlight
from gadesk.gui.widgets.switch import Switch
from gadesk.presenters import pictures
from gadesk.presenters.pictures import NOBODY, Pointed
from gadesk.presenters.steps import slide_content
from gadesk.presenters.steps.slide_content import SlideKind
from gadesk.session.cursor import Stage
from gadesk.session.frame import Individual
from gadesk.session.shown import Shown

SLOWER = 2  # A switch, and a whole brood, take longer to follow than a step.
UNDER_A_LESSON = QSizeF(1800, 660)
PICTURED = (SlideKind.ILLUSTRATION, SlideKind.RUN, SlideKind.PICTURE)


class ScaledCanvas(Canvas):
    least: QSizeF

    def __init__(
        self, name: str, appearance: Appearance, spotlight: Spotlight, view: ViewModel
    ) -> None:
        super().__init__(name, appearance, spotlight)
        self.shown: Shown | None = None
        self.view, self.motion = view, Motion(self)
        self._targets: list[tuple[QRectF, object]] = []
        self.setMinimumSize(200, 120)

    def show_moment(self, shown: Shown, motion: int) -> None:
        earlier, self.shown = self.shown, shown
        frame, before = shown.frame, earlier and earlier.frame
        if shown.contrast and not (earlier and earlier.contrast is shown.contrast):
            self.motion.play(SLOWER * motion)
        elif frame and before and frame.cursor != before.cursor:
            onward = frame.cursor > before.cursor and not shown.coasting
            self.motion.play(motion * onward * (SLOWER if frame.all_bred else 1))
        self.update()

    @property
    def scale(self) -> float:
        return min(self.width() / self.least.width(), self.height() / self.least.height())

    def target_at(self, point: QPointF) -> object:
        return next((what for box, what in self._targets if box.contains(point / self.scale)), None)

    def individual_at(self, point: QPointF) -> Individual | None:
        return target if isinstance(target := self.target_at(point), Individual) else None

    def draw(self, painter: QPainter) -> None:
        area = fit(painter, QSizeF(self.size()), self.least)
        appearance = stage_appearance(self.appearance)
        surface = Surface(
            painter, appearance, self.motion.progress, self.motion.elapsed, self.spotlight.pointed
        )
        self.paint(surface, area)
        self._targets = surface.targets

    def paint(self, surface: Surface, area: QRectF) -> None:
        raise NotImplementedError


class SwitchCanvas(ScaledCanvas):
    least = QSizeF(2000, 940)

    def paint(self, surface: Surface, area: QRectF) -> None:
        if self.shown and self.shown.contrast:
            draw_switch(surface, area, self.shown.contrast, self.view.now.revealed)


class SlideCanvas(ScaledCanvas):
    stage_chosen = Signal(object)
    edited = Signal(object)  # New options for the problem.

    def __init__(
        self, appearance: Appearance, spotlight: Spotlight, view: ViewModel, actions: Actions
    ) -> None:
        super().__init__("Stage", appearance, spotlight, view)
        self.host = PictureHost(self, self.edited.emit)
        self.waiting = ""  # What to say while there is nothing to show.
        self._large = Appearance(self)  # The switches are real controls, at the stage's own size.
        self.elitism = Switch("Elitism", actions.elitism, self._large)
        self.scaling = Switch("Scaling", actions.scaling, self._large)
        for switch in (self.elitism, self.scaling):
            switch.setParent(self)
        appearance.changed.connect(self._place_switches)
        view.changed.connect(self._follow_view)
        self._follow_view()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def _follow_view(self) -> None:
        lesson = self.view.now.in_lesson
        self.least = UNDER_A_LESSON if lesson else WHOLE
        for switch in (self.elitism, self.scaling):
            switch.setVisible(not lesson)
        self._place_switches()
        self.update()

    @property
    def words(self) -> tuple[str, str]:
        if not (self.shown and self.shown.frame):
            return self.waiting, ""
        return slide_content.script(
            self.shown, slide_content.slide_kind_of(self.shown, self.view.now)
        )

    def show_moment(self, shown: Shown, motion: int) -> None:
        earlier = self.shown.frame if self.shown else None
        super().show_moment(shown, motion)
        if (
            shown.frame
            and slide_content.slide_kind_of(shown, self.view.now) in PICTURED
            and pictures.leads(shown.frame.problem, self.view.now)
            and not shown.frame.same_as(earlier)
        ):
            self.motion.play(self.host.motion_for(earlier, shown.frame, motion))
        self.setAccessibleDescription(" ".join(self.words))

    def paint(self, surface: Surface, area: QRectF) -> None:
        self.host.painting = None
        surface.painter.fillRect(area, QColor(surface.theme.card))
        if self.shown and self.shown.frame:
            switches_width = (self.width() - self.elitism.x()) / self.scale - MARGIN
            painting = SlidePainting(surface, self.shown, self.view.now, self.host, switches_width)
            (painting.draw_in_lesson if self.view.now.in_lesson else painting.draw)(area)
        else:
            surface.text(area, self.waiting, DETAIL, align=CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_switches()

    def _place_switches(self) -> None:
        height = round(self.scale * (NOTE - 2) / PRESENT_TEXT_SHARE)
        self._large.set(theme_name=self.appearance.theme_name, projected_height=height)
        right = self.width() - MARGIN * self.scale
        for switch in (self.scaling, self.elitism):
            size = switch.sizeHint()
            right -= size.width()
            switch.setGeometry(
                QRect(QPoint(int(right), int(HEADER * self.scale - size.height()) // 2), size)
            )
            right -= 26 * self.scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if isinstance(target := self.target_at(event.position()), Stage):
            self.stage_chosen.emit(target)
        elif not self.host.press(event.position() / self.scale, event.button()):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.host.move(event.position() / self.scale):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.host.release()

    def pointed_at(self, point: QPointF) -> Pointed:
        found = self.host.pointed_at(point / self.scale)
        return super().pointed_at(point) if found == NOBODY else found
