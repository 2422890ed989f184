import gc
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from gnb_desktop.messages import InputError
from gnb_desktop.study.homework import variants
from gnb_desktop.study.homework.files import read_homework
from gnb_desktop.study.homework.homework import VariantPages, copy_of, make_homework, usual_rules
from gnb_desktop.study.homework.marking import mark_files
from gnb_desktop.study.homework.variants import VARIANTS, variants_of
from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.states import applied
from gnb_desktop.study.state.homework_rules import Rules
from gnb_desktop.study.state.lesson import Choice, Lesson, Step
from gnb_desktop.work import drain
from tests.homework import QUIZ, done, key_page, set_homework

FIXTURES = Path(__file__).parents[2] / "fixtures" / "homework"


def made(lesson=QUIZ, salt="pinned"):
    return drain(make_homework(lesson, None, usual_rules(lesson), salt))


def prior(homework, student):
    return homework.lesson(student).steps[1].state["bayes"]["prior"]


def test_an_id_gives_the_numbers_that_it_always_has():
    pinned = json.loads((FIXTURES / "priors.json").read_text("utf-8"))
    for homework in (made(), drain(read_homework(FIXTURES / "quiz.homework")).homework):
        assert {student: prior(homework, student) for student in pinned} == pinned


def test_the_first_formats_hand_in_is_marked_by_its_master():
    master = drain(read_homework(FIXTURES / "quiz.master"))
    (paper,), _ = drain(mark_files(master.homework, None, [FIXTURES / "quiz.handin"]))
    assert [result.right for result in paper.results[1:]] == [True, True, True, None]


@pytest.mark.parametrize("typed", ["AB 12İ", " ab12i\t", "Ab\u00a012I", "ａｂ１２i", "ab\u200b12ı"])
def test_an_ids_letter_case_and_spacing_do_not_matter(typed):
    assert variants.normal_id(typed) == "ab12i"


def test_students_differ_and_so_does_each_homework_and_all_variants_meet_their_claims():
    students, homework, other = [f"s{n}" for n in range(40)], made(), made(salt="other")
    priors = [prior(homework, student) for student in students]
    assert len(set(priors)) >= 10
    assert sum(p != prior(other, student) for p, student in zip(priors, students, strict=True)) > 30
    every = [step.state["bayes"]["prior"] for step in homework.steps[1]]
    assert all(0.9 * p / (0.9 * p + 0.05 * (1 - p)) < 0.8 for p in every)
    assert made(salt=None).salt != made(salt=None).salt


def test_the_copy_holds_nothing_that_leads_to_an_answer(tmp_path):
    texts = []
    for feedback in (True, False):
        _, copy = set_homework(tmp_path / "quiz.master", feedback=feedback)
        with ZipFile(copy.file.path) as archive:
            assert archive.namelist() == ["homework.json"]
            texts.append(archive.read("homework.json").decode())
    assert not any(secret in texts[0] for secret in ("SECRET", "0.01234", "settings.alpha", "< 0.8"))
    assert "Divide by" in texts[0] and "Divide by" not in texts[1] and "< 0.5" not in texts[1]


@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda lesson: lesson.id)
def test_a_bundled_lessons_copy_asks_and_marks_as_its_master_does(lesson, monkeypatch):
    monkeypatch.setattr(variants, "VARIANTS", 1)
    master = made(lesson)
    ours, theirs = VariantPages(master, None), VariantPages(drain(copy_of(master, None)), None)
    for index in master.questions:
        key, page = (drain(pages.of_variant(index, 0)) for pages in (ours, theirs))
        assert (page.text, page.question, page.formula, page.why) == (key.text, key.question, key.formula, "")
        if key.step.goal:
            solved = applied(page.start.project, key.step.then)
            assert not page.step.then and page.judge_goal(solved, key.end.analysis)[0] == "right"
            assert page.judge_goal(page.start.project, page.start.analysis)[0] == "wrong"
        elif master.rules.tells(key.step):
            assert page.answer == key.answer


def test_tries_never_suffice_to_go_through_the_choices():
    choices = tuple(Choice(name, (f"{{explain.predicted}} = {name}",)) for name in "abc")
    step = Step("Pick", choices=choices)
    assert (Rules((), 5).tries_at(step), Rules((), 5, feedback=False).tries_at(step)) == (2, None)


def test_every_try_is_kept_and_none_is_taken_past_the_limit(tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master", tries=2)
    answer = done(copy, "Ada", "1", {1: ["0.99", "0.98", key_page(master, "1", 1).answer]}).answer(1)
    assert ([each.text for each in answer.attempts], answer.verdict) == (["0.99", "0.98"], "wrong")


def test_what_cannot_be_homework_is_refused():
    with pytest.raises(InputError, match="no question"):
        made(Lesson("Reading", QUIZ.steps[:1]))
    with pytest.raises(InputError, match=r"Step 1: .* does not hold"):
        made(Lesson("Never", (replace(QUIZ.steps[1], claims=("{bayes.posterior} > 1",)),)))
    with pytest.raises(InputError, match="at most 100 steps"):
        made(Lesson("Long", QUIZ.steps[-1:] * 101))
    with pytest.raises(InputError, match="both your name and your id"):
        made().start("Ada", " \u200b")


def test_drawing_variants_leaves_no_page_for_the_garbage_collector():
    """The app collects none while a job runs, and each page holds a fitted model."""

    def pages_alive():
        return sum(isinstance(each, Page) for each in gc.get_objects())

    gc.collect()
    before = pages_alive()
    gc.disable()
    try:
        assert len(drain(variants_of(QUIZ, 1, None, "salt"))) == VARIANTS
        assert pages_alive() == before
    finally:
        gc.enable()
