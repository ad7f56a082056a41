"""How things are drawn: the theme, the size of text, and whether anything moves."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QColor, QFont, QScreen, qGray

from gadesk.presenters.views.grid_rows import Tint

RAMP_STEPS = 256


@dataclass(frozen=True)
class Theme:
    page: str
    card: str
    well: str
    border: str
    ink: str
    faint: str
    accent: str
    danger: str
    # Chosen from Okabe and Ito's colours, which stay apart under colour blindness.
    plain: str
    parent_a: str
    parent_b: str
    mutation: str
    elite: str
    made: str
    changed: str  # Whatever a switch has just changed.
    ramp: tuple[str, str, str]  # For fitness, from the least to the most.
    # For branches and arms, which also differ by their dashes.
    series: tuple[str, ...]

    def fitness(self, share: float) -> QColor:
        """The one colour for fitness in every view: 0 for the least fit and 1 for the fittest."""
        return QColor(self.ramp_pixels[int(share * (RAMP_STEPS - 1) + 0.5)])

    @cached_property
    def ramp_pixels(self) -> list[int]:
        low, middle, high = self.ramp
        shares = [2 * step / (RAMP_STEPS - 1) for step in range(RAMP_STEPS)]
        return [(mix(low, middle, s) if s < 1 else mix(middle, high, s - 1)).rgb() for s in shares]

    def named(self, name: str) -> QColor:
        """A colour as shapes give it: a role such as "ink", "series:2", or "#rrggbb"."""
        kind, _, detail = name.partition(":")
        if kind in ("fitness", "ramp"):
            return self.fitness(float(detail or 0.8))
        if kind == "series":
            return QColor(self.series[int(detail) % len(self.series)])
        if kind == "on":
            return self.ink_on(self.named(detail))
        return self.tint(Tint.UNUSED) if name == "unused" else QColor(vars(self).get(name, name))

    def ink_on(self, colour: QColor) -> QColor:
        """Whichever of the ink and the card's colour is easier to read on this one."""
        grey, (ink, card) = qGray(colour.rgb()), self._greys
        return QColor(self.ink if abs(ink - grey) >= abs(card - grey) else self.card)

    @cached_property
    def _greys(self) -> tuple[int, int]:
        return qGray(QColor(self.ink).rgb()), qGray(QColor(self.card).rgb())

    def tint(self, tint: Tint) -> QColor:
        return QColor(
            {
                Tint.PLAIN: self.plain,
                Tint.A: self.parent_a,
                Tint.B: self.parent_b,
                Tint.MUTATION: self.mutation,
                Tint.ELITE: self.elite,
                Tint.MADE: self.made,
                Tint.UNUSED: mix(self.card, self.plain, 0.3).name(),
                Tint.EMPTY: self.well,
                Tint.WRONG: self.danger,
                Tint.COVERED: self.ink,
            }[tint]
        )


# fmt: off
THEMES = {
    "light": Theme(
        page="#f1f2f5", card="#ffffff", well="#f5f6f8", border="#d9dde3",
        ink="#1d2430", faint="#5d6673", accent="#4745c4", danger="#b3261e",
        plain="#4a5564", parent_a="#0072b2", parent_b="#c45500",
        mutation="#b0338a", elite="#00805e", made="#857000",
        changed="#f2b705", ramp=("#ece6fb", "#9470d8", "#46219a"),
        series=("#4745c4", "#1d2430", "#0a8fa0", "#a8702d", "#6b7f12", "#7d8794"),
    ),
    "dark": Theme(
        page="#14171c", card="#1e232b", well="#262c35", border="#39414d",
        ink="#e9ecf1", faint="#a2abb8", accent="#a5a3ff", danger="#ff9a90",
        plain="#b4bdca", parent_a="#56b4e9", parent_b="#f5993d",
        mutation="#f28fd0", elite="#3ecfa0", made="#f0e442",
        changed="#f2b705", ramp=("#38314f", "#7f62c9", "#dccbff"),
        series=("#a5a3ff", "#e9ecf1", "#4fd3e0", "#d9b27c", "#b9cf5a", "#8a94a3"),
    ),
}
# fmt: on
PAPER = replace(THEMES["light"], page="#ffffff")


def mix(start: str | QColor, end: str | QColor, share: float) -> QColor:
    one, other = QColor(start), QColor(end)
    return QColor(
        round(one.red() + (other.red() - one.red()) * share),
        round(one.green() + (other.green() - one.green()) * share),
        round(one.blue() + (other.blue() - one.blue()) * share),
    )


class TextSize(IntEnum):
    """Sizes in pixels, before any enlargement."""

    TINY = 9
    SMALL = 11
    BODY = 13
    LARGE = 16


LAID_OUT_FOR = QSize(1366, 768)
SMALLEST_FIT = 0.75
ZOOMS = (0.85, 1.0, 1.15, 1.3, 1.5)
# Present mode's smallest text is 20 px on a screen 1,080 px high.
PRESENT_TEXT_SHARE = 20 / 1080


def fit_for(screen: QScreen) -> float:
    """Shrink towards the layout's own size, but never below what an unscaled screen shows."""
    size = screen.size()
    wanted = min(size.width() / LAID_OUT_FOR.width(), size.height() / LAID_OUT_FOR.height())
    return min(max(wanted, 1 / screen.devicePixelRatio(), SMALLEST_FIT), 1)


def sized(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(pixels, 1))
    font.setBold(bold)
    return font


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme_name = "light"
        self.zoom = 1.0
        self.fit = 1.0  # Below 1 on a screen that is sharp but, at its scale factor, small.
        self.motion = True
        self.printing = False  # On paper there are no controls, and no hints about them.
        self.projected_height = 0  # The screen's height in Present mode, and otherwise 0.

    def set(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self, name, value)
        self.changed.emit()

    @property
    def theme(self) -> Theme:
        return PAPER if self.printing else THEMES[self.theme_name]

    @property
    def _floor(self) -> float:
        return self.projected_height * PRESENT_TEXT_SHARE

    def px(self, length: float) -> int:
        """A length that grows with the text."""
        return round(length * self.zoom * max(self.fit, self._floor / TextSize.BODY))

    def size(self, text: TextSize) -> int:
        return max(self.px(text), round(self._floor * min(self.zoom, 1)))

    @property
    def smallest(self) -> int:
        """The least that genes may be written at. Larger text must not make them vanish."""
        return round(max(TextSize.TINY * self.fit, self._floor * min(self.zoom, 1)))

    @property
    def legible(self) -> int:
        """The least that genes should be written at, which does grow with the text."""
        return max(self.smallest, self.px(TextSize.TINY + 1) if self.zoom > 1 else 0)

    @property
    def enlarged(self) -> bool:
        return self.zoom > 1 or bool(self.projected_height)

    def font(self, text: TextSize = TextSize.BODY, bold: bool = False) -> QFont:
        return sized(self.size(text), bold)

    def step_zoom(self, steps: int) -> None:
        place = ZOOMS.index(self.zoom) + steps
        self.set(zoom=ZOOMS[min(max(place, 0), len(ZOOMS) - 1)])
