"""What a screen reader says of a block of the grid."""

from gadesk.presenters.views.grid_rows import GridRows, Tint
from gadesk.presenters.views.step_rows import StepGridRows

MOST_GENES_READ = 64
UNSEEN = {Tint.EMPTY: "not born yet", Tint.COVERED: "hidden"}


def overview(sheet: GridRows) -> str:
    rows = f"{len(sheet):,} rows, which Up and Down read" * (len(sheet) > 1)
    hint = sheet.step.hint if isinstance(sheet, StepGridRows) else ""
    return ". ".join(filter(None, [sheet.title, sheet.key, rows, hint]))


def reading(sheet: GridRows, row: int) -> str:
    """The notes come before the genes, which take long to hear."""
    cells, label = sheet.cells(row, row + 1), sheet.label(row).text
    if unseen := UNSEEN.get(cells.tints[0, 0]):
        return f"{label}: {unseen}"
    notes = sheet.notes(row)
    headings = sheet.headings or [""] * len(notes)
    said = [f"{name} {note}".strip() for name, note in zip(headings, notes, strict=False) if note]
    genes = cells.genes[0]
    texts = map(sheet.frame.problem.genome.gene_text, genes[:MOST_GENES_READ].tolist())
    more = f" and {len(genes) - MOST_GENES_READ:,} more" * (len(genes) > MOST_GENES_READ)
    return f"{label}: " + ", ".join([*said, f"genes {' '.join(texts)}{more}"])
