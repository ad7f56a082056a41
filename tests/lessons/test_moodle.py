"""The question bank as Moodle reads and marks it."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gadesk.lessons.practice import cloze
from gadesk.lessons.practice.exercise import exercise_for
from gadesk.lessons.practice.forms import BitString, Chance, Order, Parent, Score
from gadesk.lessons.practice.levels import LEVELS
from gadesk.lessons.practice.questions import questions
from gadesk.session.cursor import Stage
from tests.helpers import cli

KINDS = [*LEVELS.values(), "BLACKBOX-32-4Q11", "KNAPSACK-8-4W02", "BINARY-ONES-8-6Q01"]


def choices(question):
    """Each choice of a blank, and whether it earns the mark."""
    inside = re.fullmatch(r"\{1:SHORTANSWER:([^{}]+)\}", cloze.blank(question))[1]
    # Moodle would take these for a wildcard, an entity, and the start of a choice's feedback.
    assert not re.search(r"[*&]|(?<!\\)#", inside)
    return {
        each.removeprefix("=").replace(r"\#", "#"): each.startswith("=")
        for each in inside.split("~")
    }


def earns_the_mark(question, typed):
    return choices(question).get(typed.strip(), False)


def blanks(code):
    """Survivors are chosen from lists, and are not typed."""
    return [each for each in questions(exercise_for(code)) if each.subject >= 0]


def asking(form, answer, **more):
    return replace(blanks("GOLDBERG-5-4N02-1")[-1], form=form, answer=answer, slips=[], **more)


def chance(weight, total):
    return asking(Chance(), f"{100 * weight / total:.1f}", fraction=(weight, total))


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (asking(Parent(), "3"), "3;#3;# 3; #3 ", "#2;#33;13;C3;3 or 4;3/4;#"),
        (asking(Score(), "81"), "81;81.0;81,0", "-81;8;810;8,1;81.5;81/2;81+3"),
        (asking(Score(), "0"), "0;0.0", "1;10"),
        (asking(Score(), "-7"), "-7;−7;–7;- 7;-7,0", "7;-70"),
        (asking(Score(), "1024"), "1024;1,024;1.024;1 024", "1;24;1,24"),
        (
            asking(BitString(8), "00111100", cuts=(3,)),
            "00111100;0011 1100;001 11100;001|11100;001 | 11100;0 0 1 1 1 1 0 0;0,0,1,1,1,1,0,0",
            "111100;1100 0011;0011 1101;0011 1100 0;0011",
        ),
        (asking(BitString(5), "01101"), "01101;0 1101;0110 1", "1101;13;011010"),
        (
            asking(BitString(32), "00111100" * 4),
            " ".join(["0011 1100"] * 4) + ";" + " ".join(["00111100"] * 4),
            " ".join(["0011 1100"] * 3),
        ),
        (
            asking(Order(7), "6 5 2 3 4 1 7", cuts=(2, 4)),
            "6 5 2 3 4 1 7;6523417;6,5,2,3,4,1,7;6-5-2-3-4-1-7;6 5 | 2 3 | 4 1 7;65|23|417",
            "5 2 3 4 1 7 6;7143256;652341;65|32|417",
        ),
        (chance(7, 12), ".58;,58;0.58;0,58;.583;58;58 %;58,3%;58/100", ".57;.6;5.8;.58%;12/7"),
        (
            chance(169, 1170),
            "169/1170;169 / 1,170;169/1.170;13/90;169/1170 = 14.4%;0,144;14;14,4 %;14.44%",
            "170/1170;1/7;0.144%;0.1;144;16",
        ),
        (chance(2, 16), "2/16;1/8;12;13;0.125;12.5%", "1/16;11;14"),
        (chance(2, 3), "0.67;0.667;0.666;66.6%;66.67", "0.66;66;0.7"),
        (chance(0, 20), "0;0/20;0%;0.0;0,00", "1;1/20"),
    ],
    ids=lambda each: getattr(each, "answer", ""),
)
def test_a_blank_takes_the_right_answer_as_it_is_usually_typed_and_no_wrong_one(
    question, right, wrong
):
    assert [each for each in right.split(";") if not earns_the_mark(question, each)] == []
    assert [each for each in wrong.split(";") if earns_the_mark(question, each)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_moodle_takes_the_key_and_otherwise_only_what_practice_calls_right(kind):
    for question in blanks(f"{kind}-1") + blanks(f"{kind}-2"):
        taken = {each for each, earns in choices(question).items() if earns}
        assert question.key in taken
        assert [each for each in taken - {question.key} if not question.judge(each)[0]] == []


@pytest.mark.parametrize(
    ("code", "stage", "typed"),
    [
        ("GOLDBERG-5-4N02-1234", Stage.SELECT, "#4"),
        ("SALESMAN-7-4T02-K2-OX-5", Stage.CROSSOVER, "6 5 | 2 3 | 4 1 7"),
        ("SALESMAN-7-4T02-K2-OX-5", Stage.MUTATE, "75|23|416"),
    ],
)
def test_a_real_sheets_first_answer_may_be_typed_with_its_marks(code, stage, typed):
    first = next(each for each in blanks(code) if each.stage == stage)
    assert earns_the_mark(first, typed)


def test_the_width_of_a_box_says_nothing_about_its_number():
    def widths(asked):
        return {max(map(len, choices(question))) for question in asked}

    # The largest are those of x² on 8 bits, and of squared scaling on six scores of up to 999.
    scores = [asking(Score(), str(score)) for score in (0, 7, -7, -250, 961, 255**2)]
    chances = [chance(*each) for each in product((1, 169, 1000**2), (1000**2 + 3, 5_000_001))]
    assert len(widths(scores)) == len(widths([*chances, chance(1, 2)])) == 1


def make_bank(folder):
    result = cli("worksheet", "goldberg", "--count", 3, "--seed", 1, "--out", folder)
    *_, path = result.stdout.splitlines()
    return Path(path), ElementTree.parse(path).getroot(), result.stderr


def test_two_banks_from_one_command_share_no_category_and_no_name(qapp, tmp_path):
    categories, names = set(), set()
    for path, quiz, _ in (make_bank(tmp_path), make_bank(tmp_path)):
        # A parent category would let a quiz draw from both.
        context, category = quiz.findtext("question/category/text").split("/")
        assert context == "$course$" and category.endswith(path.stem.split("-")[-1])
        categories.add(category)
        names.update(each.text for each in quiz.iterfind("question/name/text"))
    assert (len(categories), len(names)) == (2, 6)


def test_the_advice_names_every_setting_that_gives_answers_away(qapp, tmp_path):
    _, quiz, printed = make_bank(tmp_path)
    page = Path(__file__).parents[2] / "docs" / "teaching" / "practice.md"
    settings = ["Right answer", "General feedback", "Whether correct", "Marks"]
    settings += ["Deferred feedback", "closing date", "After the quiz is closed"]
    for advice in (printed, quiz.findtext("question/info/text"), page.read_text("utf-8")):
        assert [each for each in settings if each not in advice] == []
