"""What a release of a library can spoil without raising an exception."""

import io
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from gadesk.cli.progress import progress_bar
from gadesk.drawing.colours import series_colour
from tests.gui.driver import place_on
from tests.helpers import cli


def pixels_of(colour, image):
    """Whether each pixel is nearly this colour, by row and column."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return np.abs(pixels - np.array(colour.getRgb())).max(axis=2) < 40


def test_the_plots_line_passes_through_each_generations_best(open_window):
    user = open_window("onemax", generations=8)
    user.run_flat_out()
    user.wait(lambda: user.frame.parents.number == 8)
    plot = user.branch_views.plot
    best = plot.plot_data.best
    colour = plot.appearance.theme.colour(series_colour(best.series))
    on_line = pixels_of(QColor(colour), plot.chart.viewport().grab().toImage())
    assert len(best.x) == 9 and on_line.mean() < 0.2
    for x, y in zip(best.x, best.y, strict=True):
        column, row = place_on(plot.chart, x, y)[1].toPoint().toTuple()
        assert on_line[row - 3 : row + 4, column - 3 : column + 4].any(), f"generation {x}"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Needs pdftotext, from poppler-utils.")
def test_another_program_reads_our_pdfs_without_complaint(qapp, tmp_path):
    run, picture = tmp_path / "run.gadesk", tmp_path / "run.pdf"
    cli("run", "salesman", "--seed", 1, "--generations", 5, "--save", run)
    cli("export", run, picture)
    sheets, *_ = cli("worksheet", "goldberg", "--out", tmp_path).stdout.splitlines()
    for path, words in ((picture, "generation"), (sheets, "Mutation")):
        read = subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8")
        assert (read.returncode, read.stderr) == (0, "") and words in read.stdout


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="Windows' console is not a stream of text.")
def test_a_terminal_is_shown_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar("Worksheets") as progress:
        progress(3, 4)
    assert "Worksheets" in terminal.getvalue() and "75%" in terminal.getvalue()
