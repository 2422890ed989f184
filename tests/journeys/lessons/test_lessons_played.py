"""Plays each bundled lesson to its end through the panel, with wrong answers and then right ones."""

import re
from contextlib import suppress
from itertools import permutations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.identity import bundled
from gnb_desktop.study.lessons.steps.answers.hints import HINTS
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.study.lessons.steps.placeholders import Quantities
from gnb_desktop.study.lessons.steps.working_out import page_of, pages
from gnb_desktop.ui.commands.lessons import TITLES
from gnb_desktop.ui.styling.veil import cover_over
from gnb_desktop.work import drain
from tests.spoilers import giving_away
from tests.strokes import PLAIN, strokes_of


def ignore_sideways_speed(app):
    grid = app.widget("data.columns")
    cell = grid.visualRect(grid.model().index(3, 4)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=cell)


def pad_the_message(app):
    box = app.widget("explain.message")
    QTest.keyClick(box, Qt.Key.Key_End)
    QTest.keyClicks(box, " the was from are")


def paint_xor(app):
    app.drag("boundary.plot", (7, 7), (8, 8)).choose("boundary.brush", "B")
    app.drag("boundary.plot", (7, 2), (8, 3))


def try_the_families(app):
    for family in ("bins", "binary", "kernel", "log-normal"):
        app.choose("features.family", family).widget("features.family")


# Each goal is reached with the controls that its step shows, and not by the lesson's own solution.
GOALS = {
    "Start with a crowd": lambda app: app.type("bayes.prior", "3%"),
    "What makes a clue?": lambda app: app.type("bayes.false_positive_rate", "90%"),
    "Mend the test": lambda app: app.type("bayes.false_positive_rate", "0.3%"),
    "The cure": lambda app: app.slide("settings.alpha", 0.4),
    "Numbers need a curve": lambda app: app.click_at("features.plot", (110, 0.02)),
    "Move the prior": lambda app: app.slide("features.prior_slider", 0.8),
    "All the features": lambda app: app.click("explain.next_mistake"),
    "A probability is an area": lambda app: app.slide("band.width", 0.95),
    "Why densities work anyway": lambda app: app.type("band.width", 2),
    "Does the width matter?": lambda app: app.choose("sweep.width", 1.81),
    "Move the threshold": lambda app: app.drag("evaluate.roc", (1 / 71, 40 / 43), (0.07, 1.0)),
    "What does a miss cost?": lambda app: app.type("settings.costs[disease]", 10),
    "What will that car do?": lambda app: app.type("lanes.d_dot", -1),
    "Take it away": ignore_sideways_speed,
    "Nothing to see yet": lambda app: app.type("features.x", -0.4),
    "A bag of words": lambda app: app.type("features.search", "was"),
    "One word’s veto": lambda app: app.slide("settings.alpha", 0.3),
    "Think like a spammer": pad_the_message,
    "Never lose a real message": lambda app: app.type("evaluate.threshold", "72%"),
    "An impossible ride": lambda app: app.type("features.x", -3),
    "Try another curve": try_the_families,
    "Two humps": lambda app: app.type("features.x", 13),
    "Too good a fit": lambda app: app.slide("features.bandwidth", 0),
    "Paint a point": lambda app: app.choose("boundary.tool", "spray").drag("boundary.plot", (5, 5), (6, 6)),
    "One bad point": lambda app: app.click_at("boundary.plot", (9.5, 9.5)),
    "Break it yourself": paint_xor,
    "Find a rival": lambda app: app.click("compare.rivals[knn]").click("compare.rivals[logistic]"),
    "Less is more": lambda app: app.click_at("compare.selection", (6, 0.9)),
    "Can it read your writing?": lambda app: app.draw(strokes_of(PLAIN["2"])),
    "What a class learns": lambda app: app.click_pixel("features.odds", 3 * 8 + 4),
    "Mend a mistake": lambda app: app.click_pixel("explain.seen", 2 * 8 + 2),
}
# Worked out from the rounded figures that the step shows.
BLACKBOARD = {
    "Two ways to be flagged": "0,41",
    "Turn the question round": "0.2*0.9/0.34",
    "No news is news": "3%",
    "A second opinion": "0.06/(0.06+0.0925)",
    "Will the date go ahead?": "9/14",
    "Count within a class": "2/9",
    "Multiply": "0.062",
    "How sure are we?": "0.53",
    "Smoothing by hand": "5/12",
    "The centre, μ": "63",
    "The spread, σ": "9.1",
    "The height of the curve": "exp(-(20/22.74)^2/2)/(22.74*sqrt(2*pi))",
    "From densities to a posterior": "75,1",
    "A second clue": "0.89",
    "Height × width": "0.01192*4",
    "Better than what?": "71/114",
    "How many cancers are found?": "93 %",
    "How many alarms are true?": "40/41",
    "One word’s likelihood": "13/1901",
    "Is one word enough?": "0.56",
    "The rule does not change": "61%",
    "Where the gap comes from": "183+13-9",
    "The same clue again": "2.56^3",
    "One pixel’s likelihood": "10/140",
    "A pixel that is off": "0.929/0.242",
    "Add up the votes": "0.09+15.64-2.24",
}
# The theme changes these, and some students cannot tell them apart.
SHADES = re.compile(r"\b(yellow|orange|blue|red|green|purple|grey|black|white|pale|dark|darker|lighter)\b")
# A term or symbol, and the lesson and step that bring it in. No earlier step may use it.
MET = {
    "prior": ("bayes-rule", 1),
    "sensitivity": ("bayes-rule", 2),
    "likelihood": ("bayes-rule", 2),
    " | ": ("bayes-rule", 2),
    "evidence": ("bayes-rule", 3),
    "posterior": ("bayes-rule", 4),
    "independent": ("bayes-rule", 8),
    "feature": ("why-naive", 1),
    "product": ("why-naive", 4),
    "α": ("why-naive", 8),
    "σ": ("why-naive", 10),
    "density": ("by-hand", 1),
    "variance": ("by-hand", 3),
    "test rows": ("by-hand", 8),
    "likelihood ratio": ("density", 4),
    "accuracy": ("density", 7),
    "recall": ("judging", 2),
    "precision": ("judging", 3),
    "threshold": ("judging", 4),
    "kernel": ("bell-curve", 6),
    "score": None,
    "odds": ("digits", 5),
    "Φ": None,
}


def words(app, id="lesson.feedback"):
    return re.sub("<.*?>", "", app.text(id))


def pick(app, text):
    button = next(b for b in app.window.lessons.view.panel.choices if b.choice == text)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    app.wait()


def play_number(app, page):
    quantity = page.end[page.step.ask]
    # A small count is bound to turn up as some other count.
    if not page.is_count or quantity.value > 9:
        assert giving_away(app.window.central_widget, quantity.value) == [], page.step.title
    if not (page.step.guess or page.is_count or page.step.on_paper):
        app.click("lesson.everything").widget("lesson.answer")
        assert giving_away(app.window.central_widget, quantity.value) == [], page.step.title
        app.click("lesson.everything")
    if page.step.guess:
        app.type("lesson.answer", min(3 * quantity.value + 1, quantity.most))
        assert words(app).startswith(f"Answer: {page.answer}")
        return
    app.type("lesson.answer", f"{(2 if page.is_count else 1.5) * quantity.value:.6g}")
    assert words(app).startswith("✗")
    for slip, value in quantity.common_mistakes.items():
        if abs(value - quantity.value) > 0.02 * quantity.value and value > 1e-9:
            app.type("lesson.answer", f"{value:.6g}")
            twins = [
                s for s, other in quantity.common_mistakes.items() if other == pytest.approx(value, rel=1e-5)
            ]
            assert any(HINTS[twin] in words(app) for twin in twins) != (set(twins) <= page.ruled_out), slip
    app.type("lesson.answer", BLACKBOARD[page.step.title])
    assert words(app).startswith("✓"), page.step.title


def play_choice(app, page):
    assert not app.window.control(f"{page.start.project.view.tab}.heading"), "a heading states the result"
    before, after = Quantities(page.start, page.start), Quantities(page.start, page.end)
    for condition in page.step.choices[page.choices.index(page.answer)].when:
        deciding = after.subject(condition).value
        with suppress(InputError):
            # What the reveal leaves as it is may be on screen, as a thing to reason from.
            deciding = None if before.subject(condition).value == deciding else deciding
        if isinstance(deciding, float):
            assert giving_away(app.window.central_widget, deciding) == [], page.step.title
    pick(app, next(text for text in page.choices if text != page.answer))
    if page.step.guess:
        assert words(app).startswith(f"Answer: {page.answer}")
    else:
        assert words(app).startswith("✗")
        pick(app, page.answer)
        assert words(app).startswith("✓")


def play_goal(app, page):
    assert words(app.click("lesson.check")).startswith("Hint.")
    GOALS[page.step.title](app)
    assert words(app.wait()).startswith("✓"), page.step.title


@pytest.mark.parametrize("name", TITLES)
def test_a_lesson_plays_to_its_end(launch, name):
    app = launch().menu(f"lesson.{name}")
    view = app.window.lessons.view
    for index, step in enumerate(view.run.lesson.steps):
        page = view.page
        assert (page.index, app.text("lesson.title")) == (index, step.title)
        assert app.workspace.project.view == page.start.project.view
        assert view.focus.ring.target is (app.widget(step.point) if step.point else None)
        unseen = {id for id in step.show if not app.window.control(id)}
        if step.kind != "read":
            {"number": play_number, "choice": play_choice, "goal": play_goal}[step.kind](app, page)
            if step.on_paper:
                app.click("lesson.see")
            assert cover_over(app.window.tab) is None
        if step.kind in ("number", "choice"):
            assert app.workspace.project.view == page.end.project.view
            assert app.workspace.project.settings == page.end.project.settings
        assert not {id for id in unseen if not app.window.control(id)}, step.title
        app.click("lesson.next")
    assert app.text("recap.score").startswith(f"{view.run.questions} of {view.run.questions} questions done")


@pytest.mark.parametrize("name", TITLES)
def test_every_claim_holds_and_every_figure_is_filled_in(name):
    lesson = read_lesson(bundled()[name])
    assert lesson.title == TITLES[name]
    assert 6 <= len(lesson.steps) <= 10 and lesson.recap
    for page in pages(lesson):
        assert not re.search(r"[{}*]", prose(page)) and not SHADES.search(prose(page))
        assert page.step.show and (page.step.kind == "read" or page.why)
        assert not page.step.guess or page.step.then or page.step.cover
        assert page.step.kind != "number" or page.step.guess or page.parts


def prose(page):
    return " ".join((page.text, page.question, page.hint, page.why, *page.choices))


def test_no_term_is_used_before_it_is_met():
    steps = {
        (name, number): " ".join((step.text, step.question, step.hint, step.why, *step.formula))
        for name, path in bundled().items()
        for number, step in enumerate(read_lesson(path).steps, 1)
    }
    said = {place: re.sub(r"\{[a-z:]+\..*?\}", "", text) for place, text in steps.items()}
    first = {
        term: next((place for place, text in said.items() if term.lower() in text.lower()), None)
        for term in MET
    }
    assert first == MET


@pytest.mark.parametrize("name", TITLES)
def test_every_calculation_can_be_set_on_new_numbers(name):
    lesson = read_lesson(bundled()[name])
    for index, step in enumerate(lesson.steps):
        if step.kind == "number" and (step.vary or not step.guess):
            drawn = [drain(page_of(lesson, index, None, seed=str(seed))) for seed in range(24)]
            assert len({page.answer for page in drawn}) > 1, step.title
            assert all(page.mark(page.answer).right for page in drawn), step.title
            if not step.guess:
                assert all(page.parts for page in drawn), step.title
                copied = [a.mark(b.answer).right for a, b in permutations(drawn, 2)]
                assert sum(copied) < 0.25 * len(copied), (
                    f"{step.title}: a neighbour's answer is too often right"
                )


def test_a_covered_fraction_and_its_decimal_leave_one_question_mark():
    working = r"\frac{\text{2}}{\text{9}} = \frac{\text{4}}{\text{63}} = \text{0.06349}"
    assert Cover(values=(4 / 63,)).hide(working) == r"\frac{\text{2}}{\text{9}} = \text{?}"


def test_the_trail_shows_the_figure_that_the_lanes_lesson_asks_for(launch):
    page = next(p for p in pages(read_lesson(bundled()["lanes"])) if p.step.ask == "lanes.noticed_after")
    assert page.answer in launch(page.end.project, "lanes").text(page.step.ask)


def test_the_menu_lists_every_bundled_lesson():
    assert list(bundled()) == list(TITLES)


def test_a_part_s_hint_is_scrolled_into_sight(launch, qtbot):
    app = launch(size=(1024, 600)).menu("lesson.by-hand").click("lesson.dot.3")
    app.type("lesson.answer", "-0.88").type("lesson.part.0", "-0.88")
    qtbot.wait(60)
    note = app.type("lesson.part.1", "0.387").widget("lesson.part.1.note")
    assert "sign" in note.text()
    qtbot.waitUntil(lambda: note.visibleRegion().boundingRect() == note.rect())


def test_a_short_calculation_fills_the_room_until_everything_is_shown(launch):
    app = launch().menu("lesson.spam").click("lesson.dot.3")
    table, totals = app.widget("explain.table"), app.widget("explain.totals")
    assert table.height() + totals.height() > 0.7 * app.window.tab.height()
    assert table.rowHeight(0) == totals.rowHeight(0) and not table.verticalScrollBar().isVisible()
    app.click("lesson.everything").widget("explain.table")
    assert table.rowHeight(0) == totals.rowHeight(0) == 28


def test_two_sliders_dragged_to_the_same_spot_make_a_useless_filter(launch):
    app = launch().menu("lesson.bayes-rule").click("lesson.dot.1").type("bayes.sensitivity", "51%")
    assert not app.type("bayes.false_positive_rate", "45%").window.lessons.view.run.settled
    assert words(app.type("bayes.false_positive_rate", "50%")).startswith("✓")


def test_a_step_without_data_is_titled_after_its_lesson(launch):
    app = launch().menu("lesson.bayes-rule")
    assert app.window.windowTitle().startswith("Bayes’ rule")
    assert app.menu("lesson.by-hand").window.windowTitle().startswith("Heart disease")


def test_the_cards_of_a_column_counted_five_times_are_the_figures_in_the_text(launch):
    app = launch().menu("lesson.good-enough").click("lesson.dot.5")
    pick(app, "Yes")
    once, five = (app.text(f"compare.copies_accuracy[{times}]") for times in (1, 5))
    assert f"from {once} to {five}" in words(app)


@pytest.mark.parametrize("search", ["m", "ar", "was"])
def test_a_word_that_only_heads_the_search_reaches_no_goal_until_it_is_clicked(launch, search):
    app = launch().menu("lesson.spam")
    box, table = app.widget("features.search"), app.widget("features.words")
    box.selectAll()
    QTest.keyClicks(box, search)
    if search != "was":
        QTest.keyClick(box, Qt.Key.Key_Return)
    assert "No word is picked" in words(app.wait().click("lesson.check"))
    assert app.window.lessons.view.run.answers == ()
    first = table.visualRect(table.model().index(0, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert words(app.wait()).startswith("✓")


@pytest.mark.parametrize(
    ("name", "index", "workings"),
    [("digits", 4, ["15.64 − 2.24", "0.09 + 15.64 − 2.24"]), ("good-enough", 1, ["13 − 9", "183 + 4"])],
)
def test_a_worked_solution_shows_all_its_arithmetic(name, index, workings):
    page = drain(page_of(read_lesson(bundled()[name]), index, None))
    assert [line.working for line in page.lines] == workings


@pytest.mark.parametrize(("name", "step"), [("why-naive", 8), ("by-hand", 2), ("by-hand", 3), ("by-hand", 5)])
def test_the_way_to_the_answer_is_in_sight_after_a_miss(launch, qtbot, name, step):
    app = launch().menu(f"lesson.{name}").click(f"lesson.dot.{step}")
    show = app.type("lesson.answer", "0.9").widget("lesson.show")
    qtbot.wait(60)
    qtbot.waitUntil(lambda: show.visibleRegion().boundingRect() == show.rect())


def test_x_has_no_tag_to_drag_while_a_step_is_about_the_prior(launch):
    app = launch().menu("lesson.by-hand").click("lesson.dot.4")
    assert not app.widget("features.plot").probe.isVisible()
    assert app.click("lesson.dot.0").widget("features.plot").probe.isVisible()


def test_a_last_step_with_no_question_is_read_once_it_is_reached(launch):
    app = launch().menu("lesson.lanes").click("lesson.dot.5")
    assert app.widget("lesson.dot.6").standing == "not tried"
    app.click("lesson.next").click("lesson.next").click("recap.home")
    assert app.widget("home.lanes.dot.6").standing == "read"
