from pathlib import Path

import pytest

from gadesk import InputError
from gadesk.lessons.lesson import built_in_lessons, lesson_after, lesson_from

MINE = Path("mine.toml")
STEPS = {"steps": [{"setup": {"preset": "goldberg"}, "text": "Look."}]}


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ({}, ()),
        ({"recap": "One."}, ("One.",)),
        ({"recap": ["One\nline.", " ", "Two."]}, ("One line.", "Two.")),
    ],
)
def test_a_recap_is_optional_and_is_one_point_or_several(written, points):
    assert lesson_from(STEPS | written, MINE).recap == points


@pytest.mark.parametrize(
    ("recap", "message"),
    [(3, "list of sentences"), (["One.", 2], "list of sentences"), ("{best}", "cannot use a fact")],
)
def test_a_mistake_in_a_recap_is_named(recap, message):
    with pytest.raises(InputError, match=message):
        lesson_from(STEPS | {"recap": recap}, MINE)


def test_each_built_in_lesson_but_the_last_leads_to_the_next():
    lessons = built_in_lessons()
    assert list(map(lesson_after, [*lessons, MINE])) == [*lessons[1:], None, None]
