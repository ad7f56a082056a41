"""A generation as slides: those of Present, with a page for each step or stage."""

from dataclasses import replace

from PySide6.QtCore import QSize

from gadesk.drawing.theme import PAPER
from gadesk.engine.errors import InputError
from gadesk.engine.initial_population import Progress
from gadesk.figures.slides.slide import SlideFigure
from gadesk.figures.slides.style import WHOLE_SLIDE, slide_sizes
from gadesk.gui.export.formats import contents, open_buffer, pdf_pages
from gadesk.gui.painting.fonts import qt_width
from gadesk.gui.painting.shape_painter import paint, scale_to_fit
from gadesk.session.document import Document
from gadesk.session.shown import Shown
from gadesk.session.stored_frames import count_steps, frames_of, scene_of

MOST_SLIDES = 1_000
SLIDE = QSize(1280, 720)


def slides(document: Document, by_stage: bool, progress: Progress | None = None) -> bytes:
    run, number = document.run, document.place[0]
    if not document.has_history:
        raise InputError("There is nothing to draw until the generation has been bred.")
    scene = scene_of(run, run.current, number)
    if scene.record is None and number:
        scene = scene_of(run, run.current, number - 1)  # At the end, the last breeding there is.
    total = count_steps(scene, by_stage)
    if total > MOST_SLIDES:
        raise InputError(
            f"This generation has {total:,} steps, and slides can have {MOST_SLIDES:,} pages. "
            "Make a page for each stage instead."
        )
    view, buffer = replace(document.view, maximised=None), open_buffer()
    sizes = slide_sizes(qt_width, on_paper=True)
    with pdf_pages(buffer, SLIDE) as new_page:
        for done, frame in enumerate(frames_of(scene, by_stage)):
            if progress:
                progress(done, total)
            slide = SlideFigure(Shown(run, frame, horizon=frame.parents.number), view, sizes)
            painter = new_page()
            painter.save()
            paint(painter, slide.draw(scale_to_fit(painter, SLIDE, WHOLE_SLIDE)).shapes, PAPER)
            painter.restore()
    return contents(buffer)
