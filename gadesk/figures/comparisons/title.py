"""The title of one of a comparison's charts."""

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape
from gadesk.drawing.text import Font

TITLE_SIZE, TITLE_HEIGHT = 1.2, 1.7  # In font sizes.


def chart_title(box: Rect, font: Font, title: str, *notes: str) -> list[Shape]:
    """At the top of the box, with the first of the notes that fits after it."""
    em, line = font.size, box._replace(height=TITLE_HEIGHT * font.size)
    written = font.styled(TITLE_SIZE, bold=True).write_in(line, title, "ink")
    rest = line.inset(written.box.width + 0.7 * em, 0.15 * em, 0, 0)
    note = next((each for each in notes if font.width(each) < rest.width), "")
    return [written, font.write_in(rest, note)]
