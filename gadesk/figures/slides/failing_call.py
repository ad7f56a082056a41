"""A call of a user's function that went wrong: what went in, and what came out."""

from gadesk.drawing.colours import pale
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar
from gadesk.drawing.text import Align, Font
from gadesk.figures.slides.style import LABEL, one_line, sentences
from gadesk.presenters.steps.slide_content import first_sentence
from gadesk.user_code.failing_call import FailingCall

TALLEST_ROW, WIDEST_CELL = 130, 170
FILLS = {
    "": pale("faint", 0.15),
    "a": pale("parent_a", 0.4),
    "b": pale("parent_b", 0.4),
    "wrong": pale("danger", 0.4),
}


def failing_call_figure(
    call: FailingCall | None, words: str, code: str, box: Rect, font: Font
) -> list[Shape]:
    """With words and a line of code above the call, if there are any."""
    shapes: list[Shape] = []
    if words:
        area = box.inset(36, 24, 36, 24)
        room = area._replace(height=area.height * (0.45 if call else 0.85))
        written, bottom = sentences(*first_sentence(words), room, font)
        shapes += [bar(box, "card", 16), *written]
        box = area.inset(0, bottom + 16 - area.top, 0, 0)
        if code:
            line, box = box.split_top(60)
            text = one_line(font.sized(LABEL), line.inset(16, 0, 16, 0), code, "danger")
            shapes += [bar(line, "well", 8), text]
        box = box.inset(0, 24, 0, 0)
    return shapes + _rows(call, box.inset(4, 4, 4, 0), font) if call else shapes


def _rows(call: FailingCall, box: Rect, font: Font) -> list[Shape]:
    rows, label_font = call.rows, font.sized(LABEL, bold=True)
    labels, area = box.split_left(label_font.widest(row.label for row in rows) + 30)
    pitch = min(box.height / len(rows), TALLEST_ROW)
    cell = min(area.width / max(1, *(len(row.cells) for row in rows)), WIDEST_CELL)
    texts = {text for row in rows for text in row.cells}
    cell_font = font.sized(max(int(0.5 * pitch), 1), bold=True).fitted(texts, 0.78 * cell)
    shapes: list[Shape] = []
    for place, row in enumerate(rows):
        label = Rect(box.left, box.top + place * pitch, labels.width - 24, 0.86 * pitch)
        shapes.append(label_font.write_in(label, row.label, "ink", Align.RIGHT))
        marks = row.marks or [""] * len(row.cells)
        for at, (text, mark) in enumerate(zip(row.cells, marks, strict=True)):
            own = label._replace(left=area.left + at * cell, width=0.92 * cell)
            shapes.append(bar(own, FILLS[mark], 14, "danger" if mark == "wrong" else "", 6))
            shapes.append(cell_font.write_in(own, text, "ink", Align.CENTRE))
    return shapes
