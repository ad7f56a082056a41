"""What a screen reader says of a block of the grid."""

from gadesk.presenters.views.grid_rows import GridRows
from gadesk.presenters.views.step_rows import StepGridRows
from gadesk.presenters.views.tints import Tint

MOST_GENES_READ = 64
UNSEEN = {Tint.EMPTY: "not born yet", Tint.COVERED: "hidden"}


def overview(rows: GridRows) -> str:
    count = f"{len(rows):,} rows, which Up and Down read" if len(rows) > 1 else ""
    hint = rows.step.hint if isinstance(rows, StepGridRows) else ""
    return ". ".join(filter(None, [rows.title, rows.key, count, hint]))


def reading(rows: GridRows, row: int) -> str:
    """The notes come before the genes, which take long to hear."""
    cells, label = rows.cells(row, row + 1), rows.label(row).text
    if unseen := UNSEEN.get(cells.tints[0, 0]):
        return f"{label}: {unseen}"
    notes = rows.notes(row)
    headings = rows.headings or [""] * len(notes)
    said = [f"{name} {note}".strip() for name, note in zip(headings, notes, strict=False) if note]
    genes = cells.genes[0]
    texts = map(rows.frame.problem.genome.gene_text, genes[:MOST_GENES_READ].tolist())
    more = f" and {len(genes) - MOST_GENES_READ:,} more" if len(genes) > MOST_GENES_READ else ""
    return f"{label}: " + ", ".join([*said, f"genes {' '.join(texts)}{more}"])
