"""A user's `draw`: its shapes, and pictures from a saved run that has no code."""

import numpy as np
import pytest

import gadesk
from gadesk.drawing.picture_shapes import Box, Dots
from gadesk.files.replay.page import replay_html
from gadesk.files.resources import resource
from gadesk.files.saved_runs.opening import open_run
from gadesk.presenters import pictures
from gadesk.session.stored_frames import frames_of, scene_of
from tests.helpers import cli

FEW = "--population", 6, "--generations", 2, "--seed", 1, "--keep-going"


def assert_all_drawn(run):
    assert not run.setup.problem.can_score
    for number in range(3):
        for frame in frames_of(scene_of(run, run.current, number)):
            shapes = [shape for panel in pictures.lead(frame, 20).panels for shape in panel.shapes]
            assert shapes and not any(
                isinstance(each, Dots) and "not drawn" in each.names for each in shapes
            )


@pytest.mark.parametrize("flags", [(), ("--local-search", "baldwin", "--survivors", "crowding")])
@pytest.mark.parametrize("name", ["robot", "schedule", "queens", "curve_fit"])
def test_every_step_of_an_example_is_drawn_without_its_code(name, flags, tmp_path):
    saved = tmp_path / "run.gadesk"
    assert (
        cli("run", resource("examples") / f"{name}.py", *FEW, *flags, "--save", saved).exit_code
        == 0
    )
    assert_all_drawn(open_run(saved).run)


def test_a_scripts_pictures_are_saved_and_its_text_stays_text(tmp_path):
    def draw(bits):
        return [
            gadesk.Box(at, 0, 1, 1, text="</script>", genes=at) for at in np.flatnonzero(bits)
        ] + [gadesk.Text(0, 1, "<b>")]

    problem = gadesk.Problem(gadesk.Bits(6), sum, draw=draw)
    result = gadesk.solve(
        problem, seed=1, population=6, generations=2, mutation="per-gene", mutation_rate=0.5
    )
    run = open_run(result.save(tmp_path / "run")).run
    assert_all_drawn(run)
    boxes = [each for each in run.setup.problem.portrait(result.genes) if isinstance(each, Box)]
    assert [each.x for each in boxes] == np.flatnonzero(result.genes).tolist()
    page = replay_html(run, range(2))
    assert page.count("</script>") == page.count("<script")


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("[(0, 0), (1, 1)]", "draw must return a list of gadesk.Line"),
        ("None", "draw must return a list of gadesk.Line"),
        ("gadesk.Line([1, 2, 3])", "Points are pairs"),
        ("gadesk.Dots([(0, float('nan'))])", "finite numbers"),
        ("gadesk.Box(0, 0, 1, 1, colour='read')", "Did you mean red?"),
        ("gadesk.Box(0, 0, 1, 1, color='red')", "colour"),
        ("gadesk.Axes(x=(1, 0), y=(0, 1))", "(low, high)"),
    ],
)
def test_a_mistake_in_a_picture_is_explained_as_the_file_loads(shape, message, tmp_path):
    code = (
        f"import gadesk\nproblem = gadesk.Problem(gadesk.Bits(4), sum, draw=lambda bits: {shape})"
    )
    (tmp_path / "mine.py").write_text(code)
    result = cli("run", tmp_path / "mine.py")
    assert result.exit_code == 2 and message in result.stderr
