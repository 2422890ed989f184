import json
import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from gnb_desktop.study.lessons.files import bundled_lesson, read_lesson
from gnb_desktop.study.lessons.identity import RELEASED, bundled, editable, with_id
from gnb_desktop.study.lessons.progress_store import ProgressStore
from gnb_desktop.study.lessons.recap import recap_of, retry
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import Draw, Lesson, Step
from gnb_desktop.study.state.lesson_run import Answer, LessonRun
from gnb_desktop.study.storage.documents import read_document, write_document

FIXTURES = Path(__file__).parents[2] / "fixtures"
A, B, C = (Step(title, "iris", question="?", ask="summary.test_rows") for title in "ABC")
LESSON = Lesson("T", (A, B), id="t", recap="**Well** <done>")


def answer(store, lesson, step, verdict="right", seed=None):
    before = store.load(lesson, seed)
    store.save(LessonRun(lesson, step, before.answers, seed=seed).answered(f"at {step}", verdict), before)


def test_an_edited_lesson_keeps_only_the_answers_of_unchanged_steps(tmp_path):
    store, edited = ProgressStore(tmp_path), replace(LESSON, steps=(C, replace(B, question="??"), A))
    answer(store, LESSON, 0)
    answer(store, LESSON, 1)
    assert [(a.step, a.given) for a in store.load(edited).answers] == [(2, "at 0")]
    answer(store, edited, 0, "wrong")
    assert store.is_finished(edited) and not store.load(edited).finished
    assert [(run.lesson, run.done) for run in store.earlier(edited)] == [(LESSON, 2)]
    assert not store.load(replace(LESSON, id="other")).answers


def test_rewording_keeps_the_answer_and_the_place_unless_the_teacher_marks_it(tmp_path):
    lesson = replace(LESSON, steps=(replace(A, ask="", written=True), B))
    store = ProgressStore(tmp_path)
    answer(store, lesson, 0, "written")
    answer(store, lesson, 1)
    reworded = tuple(replace(step, text="New", hint="New", why="New") for step in lesson.steps)
    run = store.load(replace(lesson, steps=reworded))
    assert (run.step, [a.given for a in run.answers]) == (1, ["at 1"])


def test_two_windows_add_to_one_record(tmp_path):
    start = LessonRun(LESSON)
    ProgressStore(tmp_path).save(start.answered("a", "wrong").answered_part(0, "p", True), start)
    ProgressStore(tmp_path).save(LessonRun(LESSON, 1).answered("b", "right"), start)
    stored = ProgressStore(tmp_path).load(LESSON)
    assert [[each.text for each in a.attempts] for a in stored.answers] == [["a", "p"], ["b"]]


def test_answers_on_other_numbers_never_mix(tmp_path):
    store = ProgressStore(tmp_path)
    answer(store, LESSON, 0, seed="x")
    assert store.load(LESSON, "x").done == 1
    assert store.load(LESSON, "y").done == store.load(LESSON).done == 0
    assert LessonRun(LESSON).filled_from(store.load(LESSON, "x")).done == 0


@pytest.mark.parametrize("id", RELEASED)
def test_released_progress_outlasts_a_rewrite_of_its_lesson(tmp_path, id):
    shutil.copytree(FIXTURES / "release-1" / "user" / "lessons", tmp_path, dirs_exist_ok=True)
    expected = json.loads((FIXTURES / "release-1" / "results.json").read_text("utf-8"))["lessons"][id]
    store, rewritten = ProgressStore(tmp_path), replace(bundled_lesson(id), steps=(A,))
    answer(store, rewritten, 0, "wrong")
    (old,) = store.earlier(rewritten)
    assert with_id(old.lesson).id == rewritten.id == id and store.load(rewritten).done == 0
    assert [[a.step, a.given, a.verdict, a.tries] for a in old.answers] == expected["answers"]
    assert all(page.question for page in pages(old.lesson) if old.answer(page.index))
    assert store.is_finished(rewritten) == (expected["done"] == expected["questions"])
    asked = [i for i, step in enumerate(old.lesson.steps) if step.kind != "read"]
    done = LessonRun(old.lesson, 0, tuple(Answer(i, "", "shown") for i in asked))
    (tmp_path / f"{RELEASED[id]}.json").write_bytes(write_document(done))
    assert store.is_finished(rewritten)


def test_a_version_1_file_finds_the_progress_that_the_release_filed(tmp_path):
    lesson = read_lesson(FIXTURES / "version-1.lesson")
    assert lesson.id == "3497c2cd3a0fb4a47d8e"
    old = LessonRun(replace(lesson, id=""), 1, (Answer(1, "7", "wrong", 3),))
    (tmp_path / f"{lesson.id}.json").write_bytes(write_document(old))
    assert ProgressStore(tmp_path).load(lesson).answers == old.answers


def test_a_teachers_copy_of_a_bundled_lesson_has_its_own_id():
    assert editable(bundled_lesson("spam")).id not in ("", *bundled())
    assert editable(LESSON) == LESSON


def test_continue_resumes_the_last_unfinished_run_in_its_current_version(tmp_path):
    store, other = ProgressStore(tmp_path), replace(LESSON, id="other")
    assert store.to_continue() is None
    answer(store, LESSON, 1)
    os.utime(next(tmp_path.glob("t/*")), (1, 1))
    answer(store, other, 0, seed="x")
    assert store.to_continue().seed == "x"
    answer(store, other, 1, seed="x")
    run = store.to_continue([replace(LESSON, steps=(C, A, B))])
    assert (run.lesson.id, run.step, run.done) == ("t", 2, 1)


def test_the_recap_lists_the_misses_which_come_again_on_new_numbers():
    varied = replace(B, vary={"settings.test_size": Draw(0.4, 0.8, 0.1)})
    run = LessonRun(replace(LESSON, steps=(A, varied, replace(C, guess=True)))).answered("38", "right")
    run = LessonRun(run.lesson, 1, run.answers).answered("", "shown")
    recap, again = recap_of(run), retry(run)
    assert (recap.text, recap.misses) == ("<b>Well</b> &lt;done&gt;", (1,))
    assert recap.outcomes == {0: "first try", 1: "shown", 2: "not tried"}
    assert pages(again.lesson, None, again.seed)[0].answer != pages(run.lesson)[1].answer
    assert read_document(write_document(again), LessonRun) == again
    assert retry(again.answered("", "right")) is None
