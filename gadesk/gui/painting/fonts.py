"""Qt's fonts, and their widths for figures, which know nothing of Qt."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

from gadesk.drawing.text import Font

LARGEST_HINTED = 23  # Slides have larger text, which must keep its width as they are scaled.


@lru_cache(maxsize=256)
def qt_font(size: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(size, 1))
    font.setBold(bold)
    if size > LARGEST_HINTED:
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=256)
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(qt_font(size, bold))


@lru_cache(maxsize=8_192)
def qt_width(text: str, size: float, bold: bool) -> float:
    return _metrics(round(size), bold).horizontalAdvance(text)


def window_font(size: float) -> Font:
    """A font with which a figure measures its text just as the painter will write it."""
    return Font(size, qt_width)
