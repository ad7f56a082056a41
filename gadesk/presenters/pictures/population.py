"""The whole population in the problem's picture."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gadesk.drawing.picture_shapes import Dots, Line, PictureShape, Stamps
from gadesk.drawing.pictured import YARDSTICK, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes, Ints
from gadesk.presenters.pictures import parts
from gadesk.presenters.pictures.illustration import (
    LIT,
    NEW,
    NOBODY,
    Illustration,
    PicturePanel,
    Pin,
    Pointed,
    backdrop_of,
    fitness,
    pictured,
)
from gadesk.presenters.pictures.inheritance import inherited
from gadesk.presenters.steps import islands
from gadesk.presenters.views.grid_rows import ChildRows, Label
from gadesk.presenters.views.key import KeyEntry, Mark
from gadesk.presenters.views.step_rows import StepRow
from gadesk.presenters.views.tints import MATE_TINTS, Tint
from gadesk.presenters.words import parent
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame, Individual
from gadesk.session.scene import shades

MOST_TRAILS, MOST_SCATTERED = 60, 200
MOST_PARTS = 4_000  # Of all the portraits in a gallery.
NEAR = 0.025  # Of the picture's sides: dots that are nearer cover each other.
PILE = 4
BANDS = 5  # Trails are drawn in so many shades.
ARM = np.array([[0, 0.2], [0.8, 1], [1, 0.8]])
CROSS = np.vstack([ARM, ARM[:, ::-1] * (1, -1), -ARM, ARM[:, ::-1] * (-1, 1)])


@dataclass(frozen=True)
class ShownPopulation:
    """Who is on view: the parents, then their children, and at last those who survive."""

    frame: Frame
    name: str
    genes: Genes
    values: Floats | None
    children: Ints  # Which child each is, or −1.
    veterans: Ints  # For those that are not children: which parent.

    @classmethod
    def parents(cls, frame: Frame) -> "ShownPopulation":
        now, rows = frame.parents, np.arange(len(frame.parents.values))
        return cls(frame, "Population", now.genes, now.values, np.full(len(rows), -1), rows)

    @classmethod
    def of(cls, frame: Frame) -> "ShownPopulation":
        if frame.settled and (record := (after := frame.after).record):
            who = record.newcomers(len(after.values)), record.veterans(len(after.values))
            return cls(frame, f"Generation {after.number:,}", after.genes, after.values, *who)
        if not (frame.all_bred or (frame.scored and not frame.challenge)):
            return cls.parents(frame)
        rows, values = frame.born, frame.record.values if frame.scored else None
        genes = frame.children(rows)
        return cls(frame, "Offspring", genes, values, rows, np.full(len(rows), -1))

    @property
    def learned(self) -> bool:
        """Whether the values are those of what local search found, and not of the genes."""
        return (self.frame.after if self.frame.scored else self.frame.parents).learned

    @property
    def title(self) -> str:
        return self.name + (", best first" if self.values is not None else "")

    @cached_property
    def shades(self) -> Floats:
        known = np.zeros(len(self.genes)) if self.values is None else self.values
        return shades(self.frame.problem.merit(known))

    @cached_property
    def ranking(self) -> Ints:
        return np.argsort(-self.shades, kind="stable")

    def individual(self, row: int) -> Individual:
        if (child := int(self.children[row])) < 0:
            return Individual(self.frame.parents.number, int(self.veterans[row]))
        return self.frame.individual_of(child)

    @property
    def homes(self) -> Ints | None:
        """Each one's island, if there are islands."""
        count = self.frame.scene.settings.islands
        return np.arange(len(self.genes)) * count // len(self.genes) if count > 1 else None

    def row_of(self, individual: Individual | None) -> int | None:
        if individual is None:
            return None
        if (child := self.frame.child_row(individual)) is not None:
            its = self.children == child
        else:
            its = (self.veterans == individual.row) & (
                individual.generation == self.frame.parents.number
            )
        return next(iter(np.flatnonzero(its).tolist()), None)

    def label(self, row: int) -> str:
        child = int(self.children[row])
        return parent(self.veterans[row]) if child < 0 else f"child {child + 1}"

    def value(self, row: int) -> str:
        return "" if self.values is None else self.frame.problem.show(self.values[row])

    def sample(self, most: int, wanted: list[int]) -> list[int]:
        """Evenly spaced from the best to the worst. Each wanted row displaces the nearest."""
        spaced = np.linspace(0, len(self.genes) - 1, min(most, len(self.genes))).round().astype(int)
        places, kept = self.ranking.argsort()[wanted].tolist(), [0]
        for place in (each for each in places if each not in spaced):
            free = np.flatnonzero(~np.isin(spaced, [*kept, *places]))
            if len(free):
                spaced[free[np.abs(spaced[free] - place).argmin()]] = place
        return list(self.ranking[np.sort(spaced)].tolist())


def population(
    frame: Frame, most: int, pointed: Pointed = NOBODY, featured: bool = False
) -> Illustration:
    backdrop = backdrop_of(frame.problem)
    if backdrop.layout is Layout.OVERLAID:
        panel, keys = overlaid(frame, pointed)
    elif backdrop.layout is Layout.SCATTERED:
        panel, keys = _scattered(frame, pointed)
    else:
        return _gallery(ShownPopulation.of(frame), most, pointed, featured)
    keys.append(KeyEntry.words(backdrop.key))
    lines = [] if backdrop.layout.apart else [_chosen_genes(frame, pointed)]
    return Illustration(backdrop, backdrop.title, [panel], keys, lines)


def _chosen_genes(frame: Frame, pointed: Pointed) -> StepRow:
    """The pinned individual's, or else the best's."""
    group = ShownPopulation.of(frame) if frame.settled else ShownPopulation.parents(frame)
    row = group.row_of(pointed.pinned)
    best, row = row is None, int(group.ranking[0]) if row is None else row
    tint = Tint.ELITE if best else Tint.PLAIN
    label = Label(("★ " if best else "") + group.label(row), tint)
    return StepRow(label, group.genes[row], tint, individual=group.individual(row))


def _island_keys(group: ShownPopulation) -> list[KeyEntry]:
    count = 0 if group.homes is None else group.homes[-1] + 1
    names = [str(each + 1) if each else islands.name(0) for each in range(count)]
    keys = [KeyEntry(name, islands.colour(each), Mark.DOT) for each, name in enumerate(names)]
    more = [KeyEntry.words(f"colours repeat up to {count:,}")] * int(count > len(islands.COLOURS))
    return keys[: len(islands.COLOURS)] + more


def _by_island(shape: Dots | Line, homes: Ints) -> list[PictureShape]:
    return [
        replace(shape, points=shape.points[homes == island], colour=islands.colour(island))
        for island in np.unique(homes).tolist()
    ]


def _mates(group: ShownPopulation) -> dict[int, str]:
    sides = zip(group.frame.mates, MATE_TINTS, strict=False)
    return {row: tint.colour for row, tint in sides}


# A picture each


def _gallery(group: ShownPopulation, most: int, pointed: Pointed, featured: bool) -> Illustration:
    frame, lit, size = group.frame, group.row_of(pointed.individual), len(group.genes)
    problem, backdrop = pictured(frame.problem), backdrop_of(frame.problem)
    most = max(min(most, MOST_PARTS // problem.genome.length), 1)
    rows = group.sample(most, [*([] if lit is None else [lit]), *_mates(group)])
    panels = [_portrait(group, row, row == lit, pointed.gene) for row in rows]
    if featured := featured and group.values is not None:
        chosen = group.row_of(pointed.pinned) if pointed.gene is None else lit
        chosen = rows[0] if chosen is None else chosen
        remark = "after local search" if group.learned else problem.remark(group.genes[chosen])
        value = ", ".join(filter(None, [f"{problem.score_name} {group.value(chosen)}", remark]))
        name = ("★ the best, " if chosen == rows[0] else "") + group.label(chosen)
        large = _portrait(group, chosen, chosen == lit, pointed.gene)
        shapes = [*problem.yardstick_shapes(), *large.shapes]
        panels = [
            replace(large, shapes=shapes, name=name, value=value),
            *panels[chosen == rows[0] :],
        ]
    shown = f"{len(rows):,} of {size:,} shown" if len(rows) < size else ""
    keys = [KeyEntry(*each) for each in backdrop.legend.items() if group.values is not None]
    if featured and (mark := problem.yardstick):
        keys.append(KeyEntry(f"{mark[0]}, {problem.show(mark[1])}", YARDSTICK, Mark.DASHES))
    keys += [*_island_keys(group), *(KeyEntry.words(text) for text in (backdrop.key, shown))]
    return Illustration(backdrop, group.title, panels, keys, featured=featured)


def _portrait(group: ShownPopulation, row: int, lit: bool, gene: int | None) -> PicturePanel:
    frame, genes, problem = group.frame, group.genes[row], pictured(group.frame.problem)
    best = row == int(group.ranking[0]) and group.values is not None
    colour = _mates(group).get(row, "elite" if best else "")
    home = "" if group.homes is None else islands.colour(group.homes[row])
    if group.values is None:
        tints = ChildRows(frame).cells(row, row + 1).tints[0]
        shapes = inherited(frame, row, genes, tints)
    else:
        shapes = parts.coloured(
            problem.portrait(genes), colour or home or fitness(group.shades[row])
        )
    if lit and gene is not None:
        shapes += parts.lit_part(problem, genes, gene, shapes)
    roles = "".join("AB"[side] for side, mate in enumerate(frame.mates) if mate == row)
    name = roles or ("★" if best else "") or group.label(row) * (group.values is None)
    return PicturePanel(
        shapes, name, group.value(row), colour or home or "faint", group.individual(row)
    )


# All in one


def overlaid(
    frame: Frame, pointed: Pointed, behind: bool = False
) -> tuple[PicturePanel, list[KeyEntry]]:
    """`behind` a step, the population is fainter and its best is not marked."""
    problem = pictured(frame.problem)
    group = ShownPopulation.of(frame) if frame.settled else ShownPopulation.parents(frame)
    rows = np.array(group.sample(MOST_TRAILS, []))
    if (trails := problem.trails(group.genes[rows])) is None:
        rows, spots = np.arange(len(group.genes)), problem.spots(group.genes)
        assert spots is not None
        shapes: list[PictureShape] = [Dots(spots, size=1.6, hollow=True, colour="ink")]
        places, keys = (
            spots[:, None],
            [KeyEntry("parent" if len(frame.born) else "individual", "ink", Mark.RING)],
        )
    else:
        bands = np.rint((BANDS - 1) * group.shades[rows]) / (BANDS - 1)
        line = Line(
            trails, False, 0.5, problem.in_motion and not behind, opacity=0.22 if behind else 0.55
        )
        shapes = [
            replace(line, points=trails[bands == band], colour=fitness(band))
            for band in np.unique(bands)
        ]
        sampled = f"{len(rows):,} of {len(group.genes):,}, " if len(rows) < len(group.genes) else ""
        places, keys = (
            trails,
            [KeyEntry(f"{sampled}a stronger colour is fitter", fitness(0.7))] * (not behind),
        )
    if group.homes is not None:
        shapes = _by_island(
            Dots(places[:, 0], size=1.6) if trails is None else line, group.homes[rows]
        )
        keys = _island_keys(group)
    if len(frame.born) and not frame.settled and (trails is None or not behind):
        shapes.append(_children(frame, trails is None))
        keys.append(KeyEntry("child", "ink", Mark.DOT if trails is None else Mark.LINE))
    if frame.settled:
        keys[0] = keys[0]._replace(text=keys[0].text.replace("parent", group.name.lower()))
    panel = PicturePanel(
        shapes, places=places, crowd=[group.individual(row) for row in rows.tolist()]
    )
    if frame.stage is Stage.MIGRATE and trails is None and (step := frame.record.migration):
        arrived = places[step.effect.targets[: frame.migrants_done], 0]
        rings = Dots(arrived, size=3, hollow=True, colour=NEW)
        panel = replace(panel, shapes=[rings, *panel.shapes])
        keys.append(KeyEntry("migrant", NEW, Mark.RING))
    if not behind:
        best = int(group.ranking[0])
        panel = singled_out(frame, panel, group.genes[best], "elite", "★")
        text = f"best, {group.value(best)}"
        if trails is None and (others := _at_one_place(problem, places[:, 0], best) - 1) >= PILE:
            text = f"best, {group.value(best)}: {others + 1:,} individuals are here"
        keys.append(KeyEntry(text, "elite", Mark.DOT if trails is None else Mark.LINE))
    if (genes := frame.genes_of(pointed.individual)) is not None and not behind:
        panel = singled_out(frame, panel, genes, LIT, gene=pointed.gene)
    return panel, keys


def _at_one_place(problem: Pictured, spots: Floats, row: int) -> int:
    backdrop = backdrop_of(problem)
    reach = NEAR * np.ptp([backdrop.x, backdrop.y], axis=1)
    return int((np.abs(spots - spots[row]) <= reach).all(axis=1).sum())


def _children(frame: Frame, as_dots: bool) -> PictureShape:
    problem, rows = pictured(frame.problem), frame.born
    genes = frame.children(rows if as_dots else rows[:MOST_TRAILS])
    places = problem.spots(genes) if as_dots else problem.trails(genes)
    assert places is not None
    if as_dots:
        return Dots(places, colour="ink")
    return Line(places, width=0.5, flown=problem.in_motion, colour="ink", opacity=0.6)


def singled_out(
    frame: Frame,
    panel: PicturePanel,
    genes: Genes,
    colour: str,
    letter: str = "",
    gene: int | None = None,
) -> PicturePanel:
    problem = pictured(frame.problem)
    own = parts.outlined(problem.portrait(genes), colour, parts.BOLD)
    own += [] if gene is None else parts.lit_part(problem, genes, gene, own)
    spot = problem.spots(genes[None])
    pins = [] if spot is None else [Pin(spot[0], colour, letter)]
    return replace(panel, shapes=[*panel.shapes, *own], pins=[*panel.pins, *pins])


def _scattered(frame: Frame, pointed: Pointed) -> tuple[PicturePanel, list[KeyEntry]]:
    problem = pictured(frame.problem)
    group = ShownPopulation.of(frame) if frame.settled else ShownPopulation.parents(frame)
    marks = {row: (colour, "AB"[frame.mates.index(row)]) for row, colour in _mates(group).items()}
    if (lit := group.row_of(pointed.individual)) is not None:
        marks.setdefault(lit, (LIT, ""))
    rows = np.arange(min(len(group.genes), MOST_SCATTERED))
    for row in (each for each in marks if each >= len(rows)):  # It stands in for another.
        rows[row % len(rows)] = row
    spots, shapes = problem.spots(group.genes[rows]), list(problem.crowd(group.genes[rows]))
    assert spots is not None
    pins = [Pin(spots[row % len(rows)], *mark) for row, mark in marks.items()]
    keys = [KeyEntry.words(f"{len(rows):,} of {len(group.genes):,}")] * (
        len(rows) < len(group.genes)
    )
    if group.homes is not None:
        shapes += _by_island(Dots(spots, size=1.6), group.homes[rows])
        keys += _island_keys(group)
    if frame.all_picked and frame.record.generational and not frame.settled:
        childless = (frame.times_picked[rows] == 0) & ~np.isin(rows, frame.elites)
        size = np.ptp(backdrop_of(problem).x) / (7 * np.sqrt(len(rows)) + 12)
        shapes.append(Stamps(size * CROSS, spots[childless], ["danger"] * int(childless.sum())))
        keys.append(KeyEntry.words(f"✕ no offspring: {childless.sum():,}", "danger"))
    everyone = [group.individual(row) for row in rows.tolist()]
    return PicturePanel(shapes, pins=pins, places=spots[:, None], crowd=everyone), keys
