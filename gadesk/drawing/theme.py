"""The light and dark themes, which turn a colour's name into "#rrggbb"."""

from dataclasses import dataclass, replace
from functools import lru_cache


@dataclass(frozen=True, eq=False)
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

    @property
    def is_dark(self) -> bool:
        return grey(self.card) < grey(self.ink)

    def colour(self, name: str) -> str:
        """See `colours.py` for the names."""
        return _look_up(self, name)


@lru_cache(maxsize=8_192)
def _look_up(theme: Theme, name: str) -> str:
    kind, _, detail = name.partition(":")
    match kind:
        case "fitness":
            return along(theme.ramp, float(detail))
        case "series":
            return theme.series[int(detail) % len(theme.series)]
        case "pale":
            strength, _, colour = detail.partition(":")
            return mix(theme.card, theme.colour(colour), float(strength))
        case "on":
            behind = grey(theme.colour(detail))
            return max(theme.ink, theme.card, key=lambda ink: abs(grey(ink) - behind))
        case "unused":
            return mix(theme.card, theme.plain, 0.3)
    if not name.startswith("#"):
        return str(getattr(theme, name))
    return name if len(name) == len("#rrggbb") else "#" + "".join(2 * each for each in name[1:])


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def grey(colour: str) -> float:
    """How light a colour looks, from 0 to 255."""
    red, green, blue = rgb(colour)
    return (11 * red + 16 * green + 5 * blue) / 32


def mix(start: str, end: str, share: float) -> str:
    pairs = zip(rgb(start), rgb(end), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex()


def along(ramp: tuple[str, str, str], share: float) -> str:
    """The colour at a share, from 0 to 1, of the way through three."""
    low, middle, high = ramp
    return mix(low, middle, 2 * share) if share < 0.5 else mix(middle, high, 2 * share - 1)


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
