"""A small picture for a lesson, from a short run of its first set-up."""

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QPainter, QPixmap

from gadesk.gui.present.slide import SlidePainting
from gadesk.gui.present.surface import Surface, fit, stage_appearance
from gadesk.gui.theme.appearance import Appearance
from gadesk.history.run import Run
from gadesk.history.schedule import follow
from gadesk.lessons.lesson import Lesson
from gadesk.session.cursor import Cursor, Stage, stage_end
from gadesk.session.frame import Frame
from gadesk.session.shown import Shown
from gadesk.session.view import View
from gadesk.session.walk import scene_of

GENERATIONS = {"plot": 40, "picture": 12, "parents": 4}  # And 1 for the others.
MOST_GENES = 40_000
ROOM = QSizeF(640, 300)


def thumbnail(lesson: Lesson, appearance: Appearance, size: QSize) -> QPixmap | None:
    """None for a set-up so large that it would keep the window waiting."""
    setup, last = lesson.steps[0].setup, GENERATIONS.get(lesson.picture, 1)
    assert setup is not None
    setup = setup.changed(
        {"generations": last, "evaluations": None, "keep_going": True, "preliminary_runs": 0}
    )
    if (
        max(setup.settings.population, setup.settings.generation_cost) * setup.problem.genome.length
        > MOST_GENES
    ):
        return None
    run = Run.begin(setup)
    for generation in follow(setup):
        run.current.timeline.add(generation)
    run.current.timeline.seen = generation.number
    scene = scene_of(run, run.current, generation.number if last > 1 else 0)
    mating = lesson.picture == "mating" and scene.record
    place = stage_end(0, Stage.CROSSOVER, scene.record) if mating else Cursor(scene.parents.number)
    picture = QPixmap(size)
    picture.fill(QColor(appearance.theme.card))
    with QPainter(picture) as painter:
        area = fit(painter, QSizeF(size), ROOM)
        shown = Shown(run, Frame(scene, place), horizon=generation.number)
        painting = SlidePainting(Surface(painter, stage_appearance(appearance)), shown, View())
        painting.draw_thumbnail(QRectF(area).adjusted(8, 8, -8, -8), lesson.picture)
    return picture
