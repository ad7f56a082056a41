"""The three blocks of the grid (parents, the step in hand and children) as rows of tinted genes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from gadesk.engine.arrays import Floats, Genes, Ints
from gadesk.engine.crossover import CROSSOVERS, Blend, Uniform
from gadesk.engine.explain import Edit, Family
from gadesk.teaching.cursor import Stage
from gadesk.teaching.frame import Frame, Individual
from gadesk.teaching.words import parent


class Tint(IntEnum):
    """One colour, one meaning, in every view."""

    PLAIN = 0
    A = 1
    B = 2
    MUTATION = 3
    ELITE = 4
    MADE = 5  # By crossover itself: blended or repaired.
    UNUSED = 6
    EMPTY = 7


MATE_TINTS = (Tint.A, Tint.B)


@dataclass(frozen=True)
class Cells:
    genes: Genes  # (n, L)
    tints: Ints  # (n, L)


@dataclass(frozen=True)
class Label:
    text: str
    tint: Tint = Tint.PLAIN


class Sheet(ABC):
    """Rows are worked out only when a view asks for them, so size costs nothing."""

    title: str
    headings: tuple[str, ...] = ()
    is_population = False
    outlines_current = False  # Whether the row in hand needs an outline even when it has a label.

    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def __len__(self) -> int:
        return len(self.frame.parents.values)

    @abstractmethod
    def cells(self, start: int, stop: int) -> Cells: ...

    @abstractmethod
    def label(self, row: int) -> Label: ...

    @abstractmethod
    def notes(self, row: int) -> tuple[str, ...]: ...

    @abstractmethod
    def individual(self, row: int) -> Individual | None: ...

    def landmarks(self) -> list[int]:
        """The rows that matter at this step, the one to keep in view first."""
        return []

    def rows_of(self, individual: Individual) -> list[int]:
        row = individual.row
        return [row] if row < len(self) and self.individual(row) == individual else []

    def kin_of(self, individual: Individual) -> list[int]:
        """The rows that are an individual's parents."""
        return []

    def bars(self) -> Floats | None:
        """A length from 0 to 1 for each row, to draw behind its first note."""
        return None


class ParentSheet(Sheet):
    title = "Parents"
    is_population = True

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.headings = (frame.problem.measure, "picked")
        if frame.scene.stopped:
            self.title = "Last generation"

    @cached_property
    def _tints(self) -> Ints:
        tints = np.full(len(self), Tint.PLAIN, np.uint8)
        tints[self.frame.elites] = Tint.ELITE
        for row, tint in reversed(list(zip(self.frame.mates, MATE_TINTS, strict=False))):
            tints[row] = tint
        return tints

    def cells(self, start: int, stop: int) -> Cells:
        genes = self.frame.parents.genes[start:stop]
        return Cells(genes, np.broadcast_to(self._tints[start:stop, None], genes.shape))

    def label(self, row: int) -> Label:
        roles = "".join(role for role, mate in zip("AB", self._mates, strict=False) if mate == row)
        star = "★" if row == self.frame.parents.summary.best_row else ""
        return Label(f"{roles or star} {parent(row)}".strip(), Tint(self._tints[row]))

    @cached_property
    def _mates(self) -> list[int]:
        return self.frame.mates

    def notes(self, row: int) -> tuple[str, ...]:
        frame = self.frame
        picked = f"{frame.times_picked[row]}×" if frame.spins else ""
        return frame.problem.show(frame.parents.values[row]), picked

    def individual(self, row: int) -> Individual:
        return Individual(self.frame.parents.number, row)

    def landmarks(self) -> list[int]:
        return [*reversed(self._mates), self.frame.parents.summary.best_row]

    def kin_of(self, individual: Individual) -> list[int]:
        frame = self.frame
        child = individual.generation == frame.parents.number + 1 and individual.row < frame.born
        return frame.givers(individual.row) if child else []

    def bars(self) -> Floats:
        values = self.frame.parents.values
        finite = np.where(np.isfinite(values), values, np.nan) / 4  # A quarter cannot overflow.
        low = np.fmin.reduce(finite, initial=0)
        high = np.fmax.reduce(finite, initial=(self.frame.problem.optimum or 0) / 4)
        return np.asarray(np.nan_to_num((finite - low) / ((high - low) or 1)))


class SecretSheet(Sheet):
    """The answer, in line with the parents' genes."""

    title = ""

    def __len__(self) -> int:
        return 1

    def cells(self, start: int, stop: int) -> Cells:
        assert self.frame.problem.secret is not None
        genes = self.frame.problem.secret[None]
        return Cells(genes, np.full(genes.shape, Tint.PLAIN))

    def label(self, row: int) -> Label:
        return Label("secret")

    def notes(self, row: int) -> tuple[str, ...]:
        return (self.frame.problem.describe(self.cells(0, 1).genes[0]),)

    def individual(self, row: int) -> None:
        return None


def _inherited_tints(frame: Frame, rows: Ints) -> Ints:
    """(n, L) tints by the mating's parent A or B that gave each gene."""
    origins = frame.scene.birth.origins(rows)
    second_child = rows % frame.record.settings.children == 1
    tints: Ints = (Tint.A + (origins.from_b ^ second_child[:, None])).astype(np.uint8)
    tints[origins.repaired | origins.blended] = Tint.MADE
    tints[rows < len(frame.elites)] = Tint.ELITE
    return tints


class ChildSheet(Sheet):
    title = "Children"
    is_population = True
    headings = ("parents",)
    outlines_current = True

    def cells(self, start: int, stop: int) -> Cells:
        frame = self.frame
        genes = np.zeros_like(frame.parents.genes[start:stop])
        tints = np.full(genes.shape, Tint.EMPTY, np.uint8)
        born = min(frame.born, stop)
        if born > start:
            genes[: born - start] = frame.scene.birth.children(start, born, frame.mutations_done)
            tints[: born - start] = _inherited_tints(frame, np.arange(start, born))
            done = frame.record.mutations[: frame.mutations_done].of_rows(start, born)
            rows, positions, _ = frame.record.mutation.touched(done)
            tints[rows, positions] = Tint.MUTATION
        return Cells(genes, tints)

    def label(self, row: int) -> Label:
        elite = row < len(self.frame.elites)
        return Label(f"★ {row + 1}", Tint.ELITE) if elite else Label(str(row + 1))

    def notes(self, row: int) -> tuple[str, ...]:
        names = [parent(each) for each in self.frame.givers(row)]
        if row < self.frame.born and len(names) == 1:
            return (f"{'elite' if row < len(self.frame.elites) else 'copy'}: {names[0]}",)
        return (" × ".join([*names, "?"][:2]) if names else "",)

    def individual(self, row: int) -> Individual | None:
        return Individual(self.frame.parents.number + 1, row) if row < self.frame.born else None

    def landmarks(self) -> list[int]:
        return [self.frame.child.row] if self.frame.child else []


@dataclass(frozen=True)
class Line:
    label: Label
    genes: Genes
    tints: Ints | Tint
    note: str = ""
    individual: Individual | None = None


@dataclass(frozen=True)
class Working:
    """The step in hand, set out like a sum: some lines, and the result last."""

    title: str
    lines: list[Line] = field(default_factory=list)
    hint: str = ""
    cuts: list[int] = field(default_factory=list)
    mask: str = ""  # A or B for each gene, when coins were tossed.
    # For each gene of the result: the line and the position it comes from.
    source_lines: Ints | None = None
    source_positions: Ints | None = None
    pulse: list[int] = field(default_factory=list)


class WorkingSheet(Sheet):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.working = _working(frame)
        self.title = self.working.title

    def __len__(self) -> int:
        return len(self.working.lines)

    @property
    def most_lines(self) -> int:
        """The most lines of any step, so that the grid need not jump between steps."""
        frame = self.frame
        return 3 + CROSSOVERS[frame.scene.settings.crossover].repairs(frame.problem.genome)

    def cells(self, start: int, stop: int) -> Cells:
        lines = self.working.lines[start:stop]
        tints = [np.broadcast_to(line.tints, line.genes.shape) for line in lines]
        return Cells(np.array([line.genes for line in lines]), np.array(tints, np.uint8))

    def label(self, row: int) -> Label:
        return self.working.lines[row].label

    def notes(self, row: int) -> tuple[str, ...]:
        return (self.working.lines[row].note,)

    def individual(self, row: int) -> Individual | None:
        return self.working.lines[row].individual

    def rows_of(self, individual: Individual) -> list[int]:
        return [row for row in range(len(self)) if self.individual(row) == individual]


def _working(frame: Frame) -> Working:
    if frame.scene.stopped:
        best = frame.parents.best_ever
        line = Line(Label("★ best"), best.genes, Tint.PLAIN, frame.problem.show(best.value))
        return Working("Best ever found", [line])
    if frame.edit:
        return _mutation(frame, frame.edit)
    if frame.child:
        return _crossing(frame, frame.child) if frame.stage > Stage.SELECT else _pairing(frame)
    if frame.stage is Stage.SELECT:
        original = _parent_line(frame, int(frame.elites[0]), "★", Tint.ELITE, Tint.ELITE)
        copy = _child_line(frame, 0, original.genes, Tint.ELITE)
        length = frame.problem.genome.length
        return Working(
            "The elite",
            [original, copy],
            source_lines=np.zeros(length, int),
            source_positions=np.arange(length),
        )
    hints = {
        Stage.EVALUATE: "Press Step (or →) to start breeding the next generation.",
        Stage.MUTATE: "No mutation at this step.",
        Stage.REPLACE: "All the children are bred. They are the next parents.",
    }
    return Working("This mating", hint=hints[frame.stage])


def _parent_line(frame: Frame, row: int, role: str, tint: Tint, tints: Ints | Tint) -> Line:
    parents = frame.parents
    label, value = Label(f"{role} {parent(row)}", tint), frame.problem.show(parents.values[row])
    return Line(label, parents.genes[row], tints, value, Individual(parents.number, row))


def _child_line(frame: Frame, row: int, genes: Genes, tints: Ints | Tint, name: str = "") -> Line:
    return Line(
        Label(name or "child"), genes, tints, "?", Individual(frame.parents.number + 1, row)
    )


def _pairing(frame: Frame) -> Working:
    mates = zip(frame.mates, "AB", MATE_TINTS, strict=False)
    lines = [_parent_line(frame, row, role, tint, tint) for row, role, tint in mates]
    blank = frame.parents.genes[0]
    waiting = [Line(Label("B", Tint.B), blank, Tint.EMPTY), Line(Label("child"), blank, Tint.EMPTY)]
    return Working("This mating", lines + waiting[len(lines) - 1 :])


def _crossing(frame: Frame, child: Family) -> Working:
    birth, crossover, rows = frame.scene.birth, frame.record.crossover, np.array([child.row])
    origins = birth.origins(rows)
    sides = (origins.from_b[0] ^ child.second_child).astype(int)
    positions = origins.position[0]
    used = np.zeros((2, len(sides)), bool)
    used[sides, positions] = True
    used |= isinstance(crossover, Blend) and child.crossed
    genes, tints = birth.unmutated(child.row), _inherited_tints(frame, rows)[0]
    results = [_child_line(frame, child.row, genes, tints)]
    tossed = sides
    if child.crossed and crossover.repairs(frame.problem.genome):
        spliced, from_b = birth.unrepaired(child.row)
        tossed = (from_b ^ child.second_child).astype(int)
        used = np.array([tossed == 0, tossed == 1])
        marked = np.where(origins.repaired[0], Tint.MADE, Tint.A + tossed)
        results.insert(
            0,
            Line(Label("joined"), spliced, marked, "has repeats" if origins.repaired.any() else ""),
        )
        sides, positions = np.full(len(sides), 2), np.arange(len(sides))
    lines = [
        _parent_line(frame, row, role, tint, np.where(given, tint, Tint.UNUSED))
        for row, role, tint, given in zip(frame.mates, "AB", MATE_TINTS, used, strict=True)
    ]
    coins = isinstance(crossover, Uniform) and child.crossed
    return Working(
        "This mating",
        lines + results,
        cuts=[] if coins else child.cuts,
        mask="".join("AB"[side] for side in tossed) if coins else "",
        source_lines=sides,
        source_positions=positions,
    )


def _mutation(frame: Frame, edit: Edit) -> Working:
    before = _inherited_tints(frame, np.array([edit.row]))[0]
    earlier = frame.record.mutations[: frame.mutations_done - 1].of_rows(edit.row, edit.row + 1)
    before[frame.record.mutation.touched(earlier)[1]] = Tint.MUTATION
    after = before.copy()
    after[edit.positions] = Tint.MUTATION
    positions = np.arange(len(before))
    positions[edit.positions] = edit.sources
    return Working(
        "This mutation",
        [
            Line(Label("before"), edit.before, before),
            _child_line(frame, edit.row, edit.after, after, "after"),
        ],
        source_positions=positions,
        pulse=edit.positions.tolist(),
    )
