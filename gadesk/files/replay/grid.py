"""The replay's rows of genes, and what it says of an individual that is pointed at."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from gadesk.engine.arrays import Genes, Ints
from gadesk.engine.genomes import Genome
from gadesk.files.replay.parts import Parts, PartTable, digits, percents, who
from gadesk.presenters.views.grid_rows import (
    ChildRows,
    GridRows,
    ParentRows,
    SecretRow,
    offspring_rows,
)
from gadesk.presenters.views.population_table import details
from gadesk.presenters.views.step_rows import StepGridRows
from gadesk.presenters.views.tints import Tint
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame

BETWEEN_DETAILS = " · "


def deepest_shade(genome: Genome) -> int:
    """A bit's shade is then the same digit as its text, and is not written twice."""
    return 1 if genome.is_binary else 9


class ReplayGrid:
    """A row is [label, label's tint, look, *notes], and a look is [genes, shades, tints].

    A step works out only the rows that it can have changed.
    """

    def __init__(self, genome: Genome, table: PartTable) -> None:
        self._genome, self._table = genome, table
        self.widest = 1  # Characters in the longest gene so far.
        self._looks: dict[tuple[bytes, bytes], int] = {}
        self._texts: dict[bytes, tuple[int, int]] = {}
        self._steady: dict[str, list[Any]] = {}

    def parts(self, frame: Frame, last: Frame | None) -> Parts:
        parents, children = ParentRows(frame), offspring_rows(frame)
        if last is None or last.stage is not frame.stage or not last.spins or frame.settled:
            parts = self._every_row(parents, children)
        else:
            parts = self._changed_rows(parents, children, last)
        if last is None:
            parts |= self._constants(parents)
        return {
            **parts,
            **self._step_in_hand(frame),
            **self._details(frame, last),
            "mates": frame.mates,
            "parentInView": (frame.mates or parents.landmarks()[:1])[-1],
            "childrenInView": children.landmarks(),
            "childrenTitle": children.title,
            "offspring": len(children),
        }

    def _constants(self, parents: ParentRows) -> Parts:
        frame = parents.frame
        hidden = frame.problem.secret is not None
        return {
            "parentsTitle": parents.title,
            "secret": self._all(SecretRow(frame, revealed=False))[0] if hidden else None,
        }

    def _every_row(self, parents: ParentRows, children: GridRows) -> Parts:
        parts: Parts = {}
        for name, rows in (("parents", parents), ("children", children)):
            bars = rows.bars()
            parts[f"{name}Bars"] = [] if bars is None else percents(bars)
            parts[f"{name}Shades"] = [] if bars is None else percents(rows.shades())
            parts[f"{name}Headings"] = rows.headings
            parts |= {f"{name[0]}{number}": row for number, row in enumerate(self._all(rows))}
        self._steady = dict(parts)
        for row in parents.frame.mates:
            self._steady.pop(f"p{row}", None)
        return parts

    def _changed_rows(self, parents: ParentRows, children: GridRows, last: Frame) -> Parts:
        frame = parents.frame
        if frame.challenge:
            child, rival = frame.challenge
            return {f"p{rival}": self._one(parents, rival), f"c{child}": self._one(children, child)}
        # Within a stage only the mating in hand, and the one before it, can look different.
        assert frame.child is not None
        mates, first, parts = frame.mates, frame.child.row, {}
        for row in {*last.mates, *mates}:
            roles = ("A" if row in mates[:1] else "") + ("B" if row in mates[1:] else "")
            parts[f"p{row}"] = self._renoted(parents, row, f"p{row}{roles}")
        if not frame.picking:
            return parts | {f"c{first}": self._one(children, first)}
        for row in frame.record.pedigree.children_of(frame.child.mating):
            parts[f"c{row}"] = self._renoted(children, row, f"c{row}")
        return parts

    def _renoted(self, rows: GridRows, row: int, key: str) -> list[Any]:
        """A row whose label and look stay as they are under this key until the stage ends."""
        if key not in self._steady:
            self._steady[key] = self._one(rows, row)
        elif rows.frame.picking:
            return [*self._steady[key][:3], *rows.notes(row)]
        return self._steady[key]

    def _step_in_hand(self, frame: Frame) -> Parts:
        rows = StepGridRows(frame)
        step, lines = rows.step, self._all(rows)
        waiting = not (frame.scene.record or frame.scene.stopped)
        return {
            "stepTitle": ": ".join(filter(None, (step.title, step.key))),
            "hint": "The run has gone no further." if waiting else step.hint,
            "mostLines": rows.most_lines,
            "lines": [who(frame, line.individual) for line in step.lines],
            "cuts": [int(cut) for cut in step.cuts],
            "mask": step.mask,
            "pulse": [int(place) for place in step.pulse[:1] + step.pulse[1:][-1:]],
            **{f"w{number}": line for number, line in enumerate(lines)},
        }

    def _details(self, frame: Frame, last: Frame | None) -> Parts:
        """Each is [the rows of its parents, *its phrases]."""
        if last is None:
            parents = ParentRows(frame)
            return {f"?p{row}": self._about(parents, row, []) for row in range(len(parents))}
        changed: Iterable[int] = ()
        if frame.stage is Stage.CROSSOVER or (frame.search and last.search):
            changed = [frame.cursor.step]
        elif last.stage is Stage.EVALUATE or frame.search or (frame.scored and not last.scored):
            changed = frame.born.tolist()
        elif frame.stage is Stage.MUTATE and frame.edit:
            changed = [frame.edit.row]
        rows = ChildRows(frame)
        return {f"?c{row}": self._about(rows, row, frame.givers(row)) for row in changed}

    def _about(self, rows: GridRows, row: int, kin: list[int]) -> list[Any]:
        phrases = details(rows.frame, rows.individual(row)).split(BETWEEN_DETAILS)
        return [kin, *map(self._table.place, phrases)]

    def _all(self, rows: GridRows) -> list[list[Any]]:
        if not len(rows):
            return []
        cells = rows.cells(0, len(rows))
        return [self._row(rows, n, cells.genes[n], cells.tints[n]) for n in range(len(rows))]

    def _one(self, rows: GridRows, row: int) -> list[Any]:
        cells = rows.cells(row, row + 1)
        return self._row(rows, row, cells.genes[0], cells.tints[0])

    def _row(self, rows: GridRows, row: int, genes: Genes, tints: Ints) -> list[Any]:
        label, key = rows.label(row), (genes.tobytes(), tints.tobytes())
        if key not in self._looks:
            place = self._table.place
            text = (place(""),) * 2 if tints[0] == Tint.EMPTY else self._text(genes)
            self._looks[key] = place((*text, place(digits(tints))))
        return [label.text, label.tint, self._looks[key], *rows.notes(row)]

    def _text(self, genes: Genes) -> tuple[int, int]:
        key, genome, place = genes.tobytes(), self._genome, self._table.place
        if key not in self._texts:
            texts = [genome.gene_text(gene) for gene in genes.tolist()]
            self.widest = max(self.widest, *map(len, texts))
            shades = digits(np.rint(deepest_shade(genome) * genome.levels(genes)))
            self._texts[key] = place(genome.separator.join(texts)), place(shades)
        return self._texts[key]
