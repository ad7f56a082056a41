import pytest
from PySide6.QtWidgets import QLabel

from gadesk.lessons.practice.exercise import exercise_for
from gadesk.lessons.practice.forms import Score
from gadesk.lessons.practice.levels import LEVELS
from gadesk.session.cursor import Stage


def practising(open_window, code):
    user = open_window()
    user.window.resize(1366, 730)
    user.window.lesson_mode.practise(exercise_for(code))
    user.settle()
    return user, user.window.lesson_mode.pane


@pytest.mark.parametrize("level", LEVELS.values())
def test_each_level_can_be_worked_to_its_end_with_nothing_hidden(open_window, level):
    user, pane = practising(open_window, f"{level}-5")
    assert user.branch_views.wheel.covered == bool(pane.exercise.spins)
    for question in pane.questions:
        user.settle()
        if isinstance(question.form, Score):
            assert pane.problem.isVisible() and user.frame.stage < Stage.REPLACE
        typed = "{}/{}".format(*question.fraction) if question.fraction else question.answer
        pane.entry.setText(typed)
        user.press("Return")
        assert pane.answered and user.frame.cursor == question.step
        assert pane.area.widget().width() <= pane.area.viewport().width()
        assert not pane.area.verticalScrollBar().maximum()
        if question is not pane.questions[-1]:
            user.press("Return")
    assert f"{len(pane.questions)} of {len(pane.questions)} right" in pane.feedback.text()
    assert (user.frame.scene.children.genes == pane.exercise.scene.children.genes).all()


def test_a_route_comes_with_its_distances(open_window):
    user, pane = practising(open_window, "SALESMAN-7-4T02-K2-OX-5")
    numbers = [each.text() for each in pane.problem.findChildren(QLabel) if each.text().isdigit()]
    distances = user.frame.problem.distances
    assert numbers[7:] == [
        f"{each:g}" for city, row in enumerate(distances, 1) for each in (city, *row)
    ]


@pytest.mark.parametrize("code", ["SALESMAN-7-4T02-K2-PMX-5", "GOLDBERG-5-4T02-K3-COMMA6-5"])
def test_a_run_saved_in_a_practice_keeps_its_luck(open_window, tmp_path, code):
    user, pane = practising(open_window, code)
    exercise = pane.exercise
    user.window.file_menu.save_to(tmp_path / "run.gadesk")
    user.settle()
    user.window.lesson_mode.leave()
    user.drop(tmp_path / "run.gadesk")
    user.playback.act(lambda: user.session.jump_to(pane.questions[-1].step))
    assert user.session.run.setup.first_breeding == exercise.setup.first_breeding
    assert (user.frame.scene.children.values == exercise.scene.children.values).all()
