"""A generation as slides: the stage of Present, with a page for each step or stage."""

from dataclasses import replace

from PySide6.QtCore import QSize, QSizeF

from gadesk.engine.errors import InputError
from gadesk.engine.initial_population import Progress
from gadesk.gui.export.formats import contents, open_buffer, pdf_pages
from gadesk.gui.present.slide import SlidePainting
from gadesk.gui.present.surface import Surface, fit, stage_appearance
from gadesk.gui.theme.appearance import Appearance
from gadesk.session.document import Document
from gadesk.session.shown import Shown
from gadesk.session.walk import count_steps, frames_of, scene_of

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
    paper, view, buffer = Appearance(), replace(document.view, maximised=None), open_buffer()
    paper.printing = True
    appearance = stage_appearance(paper)
    with pdf_pages(buffer, SLIDE) as new_page:
        for done, frame in enumerate(frames_of(scene, by_stage)):
            if progress:
                progress(done, total)
            surface = Surface(new_page(), appearance)
            with surface.saved() as painter:
                shown = Shown(run, frame, horizon=frame.parents.number)
                SlidePainting(surface, shown, view).draw(fit(painter, QSizeF(SLIDE)))
    return contents(buffer)
