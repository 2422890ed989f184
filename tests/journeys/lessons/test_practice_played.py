"""Practice, from the home page: each skill, the mixed review, and mastery."""

import pytest
from PySide6.QtWidgets import QScrollArea

from gnb_desktop.study.export.report.lessons import worksheet
from gnb_desktop.study.lessons.practice.skills import practice_round, skills
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.ui.lessons.player import player
from tests.journeys.lessons.test_player import strong_buttons, words
from tests.study.practice.solvers import SOLVERS, numbers
from tests.unsaved import answering

PRIORS = next(id for id in skills() if "prior" in id)


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    monkeypatch.setattr(player, "new_seed", map(str, range(1000)).__next__)


def solve(app):
    """Answer from the problem's words alone."""
    page = app.window.lessons.view.page
    id = next(id for id, skill in skills().items() if skill.steps[0].title == page.step.title)
    return app.type("lesson.answer", f"{SOLVERS[id](page.text, page.question):.4f} * 1")


@answering()
def test_every_skill_is_played_on_paper_in_parts_and_then_seen_in_the_app(launch):
    app = launch().menu("lessons.home")
    for id in skills():
        app.click(f"home.{id}")
        assert not app.window.tab.isVisible() and app.window.control("summary.test_accuracy") is None
        assert app.window.control("lesson.see") is None
        assert words(solve(app)).startswith("✓") and app.text("lesson.solution")
        page = app.click("lesson.next").window.lessons.view.page
        assert words(app.type("lesson.answer", f"{0.61 * page.asked.value:.6f}")).startswith("✗"), id
        for index, part in enumerate(page.parts):
            app.type(f"lesson.part.{index}", f"{part.quantity.value:.6g}")
            assert words(app, f"lesson.part.{index}.note").startswith("✓"), (id, index)
        assert page.parts and solve(app).click("lesson.see").window.tab.isVisible()
        assert app.workspace.project.view == page.end.project.view
        assert page.step.show and all(map(app.window.control, page.step.show)), id
        assert app.click("lesson.home").text(f"home.{id}.status") == "1.5 of 4"


@answering()
def test_a_round_masters_a_skill_and_a_review_mixes_them(launch):
    app = launch().menu("lessons.home").click(f"home.{PRIORS}")
    for _ in range(5):
        solve(app).click("lesson.next")
    assert app.text("recap.mastery").endswith("mastered.") and strong_buttons(app) == ["recap.next"]
    assert app.click("recap.home").text(f"home.{PRIORS}.status") == "Mastered"
    app.click("home.review")
    for _ in range(5):
        solve(app).click("lesson.next")
    assert app.text("recap.mastery").count("\n") >= 2
    assert launch().menu("lessons.home").text("home.mastered").startswith("1 of 11 skills mastered")


@answering()
def test_a_round_is_left_unasked_and_taken_up_on_the_same_numbers(launch):
    app = solve(launch().menu("lessons.home").click(f"home.{PRIORS}")).click("lesson.see")
    app.workspace.set({"settings.alpha": 3}, "α")
    problem = app.click("lesson.next").text("lesson.text")
    assert app.window.close()
    again = launch().menu("lessons.home").click(f"home.{PRIORS}")
    assert (again.text("lesson.place"), again.text("lesson.text")) == ("Problem 2 of 5", problem)
    assert again.click("lesson.close").window.tab.isVisible()


def test_a_saved_problem_opens_on_paper_with_room_for_its_table(launch, tmp_path):
    run = practice_round(next(id for id in skills() if "table" in id), "1")
    app = launch()
    app.window.lessons.player.start(run.lesson, run.seed)
    app.window.saving.save_to(tmp_path / "round.gnb")
    app.wait()
    again = launch(size=(1024, 600))
    again.window.lessons.open_file(tmp_path / "round.gnb")
    text = again.wait().widget("lesson.text")
    assert not again.window.tab.isVisible() and "<table" in text.text() and text.width() > 400
    assert not again.widget("lesson.panel").findChild(QScrollArea).verticalScrollBar().maximum()


def test_the_app_draws_the_band_that_the_problem_asks_about():
    for page in pages(practice_round("practice-band", "1", 10).lesson, None, "1"):
        edges = [page.end[id].value for id in ("band.from", "band.to")]
        assert edges == pytest.approx(numbers(page.question))


def test_a_round_on_paper_keeps_its_answers_for_the_key():
    run = practice_round(PRIORS, "1", 1)
    (page,) = worked = pages(run.lesson, None, run.seed)
    sheet, key = (
        worksheet(run.lesson, worked, " ".join, lambda *_: "SCREEN", each) for each in (False, True)
    )
    assert page.question in sheet and "SCREEN" not in sheet
    assert page.solution[-1] in key and page.solution[-1] not in sheet
    assert run.hides_answer and not run.answered("", "shown").hides_answer


@answering()
def test_a_skill_that_was_only_missed_shows_as_tried(launch):
    app = launch().menu("lessons.home").click(f"home.{PRIORS}").type("lesson.answer", "0.001")
    assert app.click("lesson.home").text(f"home.{PRIORS}.status") == "0 of 4"


@answering()
def test_a_hint_and_then_the_answer_can_be_had_without_a_wrong_number(launch):
    app = launch().menu("lessons.home").click(f"home.{PRIORS}").click("lesson.hint")
    assert words(app).startswith("Hint. A prior") and app.widget("lesson.parts")
    assert app.window.control("lesson.hint") is None
    assert solve(app).workspace.project.lesson.outcome(0) == "after hints"
    assert app.click("lesson.next").click("lesson.hint").click("lesson.show").text("lesson.solution")
