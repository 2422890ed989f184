"""What a step shows and covers, on screen and for a screen reader."""

import re

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit

from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.ui.export.pictures import svg_of
from gnb_desktop.ui.widgets.inputs.numbers import NumberSlider
from tests.journeys.lessons.test_lesson_editor import ask
from tests.spoilers import giving_away
from tests.stress import hands

TEXTS = (QAccessible.Text.Name, QAccessible.Text.Description, QAccessible.Text.Value, QAccessible.Text.Help)
ASKING = 'question = "What?"\ncover = ["answer"]\nask = '


def spoken(interface):
    words = [interface.text(kind) for kind in TEXTS]
    children = map(interface.child, range(interface.childCount()))
    return " ".join(words + [spoken(child) for child in children if child and not child.state().invisible])


@pytest.fixture
def play(launch, tmp_path):
    def start(tab, step, example="heart", second=""):
        head = 'format = "gnb-desktop lesson"\nversion = 2\nid = "one"\ntitle = "One"\n'
        opening = f'[[steps]]\ntitle = "Step"\nexample = "{example}"\nstate.tab = "{tab}"\n'
        (path := tmp_path / "one.lesson").write_text(
            f"{head}{opening}{step}\n{opening}{second}", encoding="utf-8"
        )
        app = launch()
        app.window.lessons.view.player.start(read_lesson(path))
        return app.wait()

    return start


def in_sight(app, *ids):
    app.widget("tab")
    return [id for id in ids if app.window.control(id)]


def test_a_step_leaves_what_it_names_through_drags_and_themes_until_everything_is_shown(play):
    app = play("bayes", 'show = ["bayes.square", "bayes.prior", "bayes.posterior"]')
    named = ["bayes.square", "bayes.prior", "bayes.posterior"]
    rest = ["bayes.tree", "bayes.steps", "bayes.carry", "bayes.ratio", "bayes.heading", "model.button"]
    assert in_sight(app, *named, *rest) == named
    assert app.widget("bayes.square").width() > 0.6 * app.window.tab.width()
    before = app.text("bayes.posterior")
    assert app.slide("bayes.prior", 0.7).text("bayes.posterior") != before
    app.window.rebuild()
    assert in_sight(app.wait(), *named, *rest) == named
    assert in_sight(app.click("lesson.everything"), *named, *rest, "bayes.restart") == named + rest
    assert in_sight(app.click("lesson.everything"), *named, *rest) == named
    assert in_sight(app.click("lesson.next"), *named, *rest, "lesson.everything") == named + rest


def test_an_empty_column_of_controls_goes_and_other_tabs_stay_whole(play):
    app = play("band", 'show = ["band.plot"]')
    assert app.widget("band.plot").width() > 0.9 * app.window.tab.width()
    assert in_sight(app.go("features"), "features.heading", "feature") == ["features.heading", "feature"]


def test_a_pane_that_is_built_later_is_narrowed_too(play):
    app = play("evaluate", 'show = ["evaluate.page", "evaluate.roc"]')
    app.workspace.set_view({"evaluate.page": "threshold"})
    assert in_sight(app.wait(), "evaluate.roc", "evaluate.threshold", "evaluate.heading") == ["evaluate.roc"]


def test_a_step_can_name_a_card_that_the_tab_lacks_and_a_setting_of_the_model_bar(play):
    app = play("features", 'show = ["features.prior[disease]", "settings.convention"]')
    assert (
        app.text("features.prior[disease]")
        == app.window.lessons.view.page.start["features.prior[disease]"].text
    )
    assert in_sight(app, "settings.convention", "settings.priors") == ["settings.convention"]
    assert in_sight(app.click("lesson.next"), "settings.convention") == []


def test_boxes_that_are_rebuilt_for_other_classes_come_back(play):
    app = play("evaluate", 'show = ["settings.costs[disease]"]')
    assert in_sight(app, "settings.costs[disease]", "settings.convention") == ["settings.costs[disease]"]
    app.workspace.set({"settings.target": "sex"}, "Class column")
    ids = ["settings.costs[male]", "evaluate.matrix"]
    assert in_sight(app.wait().click("lesson.everything"), *ids) == ids


def test_a_step_with_no_data_shows_no_data_set(play):
    app = play("bayes", "uses_data = false")
    assert in_sight(app, "source", "summary.test_accuracy") == []
    assert in_sight(app.click("lesson.close"), "source") == ["source"]


def test_a_step_lights_up_a_column(play):
    app = play("data", 'column = "age"\nshow = ["data.table"]')
    sheet = app.widget("data.table")
    sheet.grab()

    def colour(name):
        box = sheet.visualRect(sheet.cells.index(3, sheet.contents.place_of(name)))
        return sheet.viewport().grab().toImage().pixelColor(box.x() + 2, box.y() + 2)

    assert colour("age") != colour("sex")
    assert sheet.isColumnHidden(sheet.contents.titles.index("Predicted"))
    app.click("lesson.next")
    assert colour("age") == colour("sex") and not sheet.horizontalHeader().hiddenSectionCount()


@pytest.mark.parametrize(
    ("tab", "id", "example"),
    [
        ("bayes", "bayes.posterior", "heart"),
        ("bayes", "bayes.evidence", "heart"),
        ("features", "features.sigma[disease]", "heart"),
        ("features", "features.n[disease]", "heart"),
        ("features", "features.posterior[healthy]", "heart"),
        ("band", "band.probability[disease]", "heart"),
        ("explain", "explain.product[disease]", "heart"),
        ("explain", "explain.posterior[Yes]", "date"),
        ("evaluate", "evaluate.precision[disease]", "heart"),
        ("evaluate", "summary.test_accuracy", "heart"),
    ],
)
def test_a_covered_answer_is_neither_printed_nor_spoken_until_it_is_given(play, tab, id, example):
    app = play(tab, f'{ASKING}"{id}"', example)
    asked = app.window.lessons.view.page.asked
    for _ in ("as it starts", "after a change of theme"):
        app.wait().widget("tab")
        assert giving_away(app.window.central_widget, asked.value) == []
        assert f" {asked.text}" not in spoken(QAccessible.queryAccessibleInterface(app.window.tab))
        app.window.rebuild()
    app.wait().type("lesson.answer", asked.value).widget("tab")
    assert giving_away(app.window.central_widget, asked.value)


def test_a_cover_leaves_the_inputs_and_follows_a_nudge(play):
    app = play("bayes", f'{ASKING}"bayes.posterior"\nstate.bayes.prior = 0.2')
    assert app.text("bayes.posterior") == app.text("bayes.alternative_posterior") == "?"
    assert "0.2 × 0.9" in app.text("bayes.steps") and app.text("bayes.steps").endswith("= ?")
    app.type("bayes.prior", "20.5%")
    assert app.text("bayes.steps").endswith("= ?") and "?" in app.text("bayes.heading")


def test_an_input_that_happens_to_equal_the_odds_stays(play):
    case = '{ typed = true, values = { Weather = "Rainy", Temp = "Cool" } }'
    state = f"state.settings.alpha = 0\nstate.explain = {case}"
    app = play("explain", f'{ASKING}"explain.posterior[Yes]"\n{state}', "date")
    *factors, _, _, posteriors = app.rows("explain.table")
    assert posteriors[2:] == ["?", "?"] and "?" not in str(factors)


def test_what_a_cover_names_for_a_choice_goes_whole(play):
    choices = 'choices = [{ text = "A", when = [] }, { text = "B", when = ["{settings.alpha} < 0"] }]'
    app = play("explain", f'question = "Who?"\n{choices}\ncover = ["explain.heading", "explain.waterfall"]')
    assert app.text("explain.heading") == "?"
    assert in_sight(app, "explain.table", "explain.waterfall") == ["explain.table"]


@pytest.mark.parametrize(
    ("value", "text", "hidden"),
    [
        (9 / 14, "64.3%, 0.64, 9/14, 9 of 14; 0.6, 9, 14, 5/14", "?, ?, ?, ?; 0.6, 9, 14, 5/14"),
        (2 / 9, r"\frac{\text{2}}{\text{9}} \frac{2}{9} \frac{3}{9}", r"{?} ? \frac{3}{9}"),
        (1.234e-5, r"1.23 × 10⁻⁵ \text{1.234 × 10}^{−5} 1.23", r"? \text{?} 1.23"),
        (3000, "n = 3,000, 3000.5 x3000", "n = ?, 3000.5 x3000"),
        (1, "Explain row 1. Row 1 of 150 is 1 mistake", "Explain row 1. Row 1 of 150 is ? mistake"),
    ],
)
def test_a_value_is_hidden_in_each_way_that_it_is_written(value, text, hidden):
    assert Cover(values=(value,)).hide(text) == hidden


def test_the_ring_goes_round_a_control_with_its_label(play):
    app = play("band", 'point = "feature"')
    label = app.widget("feature").parentWidget().findChild(QLabel)
    ring = app.window.lessons.view.focus.ring
    assert (
        ring.rect()
        .adjusted(4, 4, -4, -4)
        .contains(ring.mapFromGlobal(label.mapToGlobal(label.rect().topLeft())))
    )


def test_the_editor_covers_a_figure_wherever_it_is_printed(launch):
    app = launch(tab="features")
    ask(app.menu("lessons.new").click("editor.capture"), "number", "features.sigma[disease]", "What?")
    app.click("editor.preview")
    assert giving_away(app.window.central_widget, app.window.lessons.view.page.asked.value) == []
    assert re.search("σ[ =]*[?]", svg_of(app.widget("features.plot")).decode())


@pytest.mark.parametrize("id", ["settings.costs[disease]", "settings.m_estimate"])
def test_a_step_opens_the_fold_that_holds_what_it_shows(play, id):
    app = play("evaluate", f'show = ["evaluate.matrix", "{id}"]')
    before = app.workspace.project.settings
    assert app.type(id, 3).workspace.project.settings != before


def test_a_control_that_a_step_takes_away_hands_the_keyboard_to_no_other(play):
    app = play("explain", 'show = ["explain.table", "explain.totals"]').click("lesson.everything")
    before = app.workspace.project
    for control in list(hands.in_sight(app.window.tab.side, QAbstractButton | QLineEdit)):
        control.setFocus()
        app.widget("lesson.everything").setChecked(False)
        assert not app.wait().widget("explain.table").hasFocus()
        assert app.workspace.project == before
        app.widget("lesson.everything").setChecked(True)


def test_a_half_typed_number_is_entered_as_its_box_is_taken_away(play):
    app = play("band", 'show = ["band.plot", "band.width"]').click("lesson.everything")
    places = {it: it.pos() for it in hands.in_sight(app.wait().window.tab.side, NumberSlider)}
    app.widget("band.centre").box.setFocus()
    hands.press(app.window, "Ctrl+A")
    hands.write(app.window, "151")
    app.widget("lesson.everything").setChecked(False)
    assert in_sight(app.wait(), "band.plot", "band.centre", "band.heading") == ["band.plot"]
    assert app.click("lesson.everything").text("band.centre") == "151"
    assert {it: it.pos() for it in hands.in_sight(app.window.tab.side, NumberSlider)} == places


def test_grips_that_were_switched_on_leave_a_step_that_has_no_switch_for_them(play):
    app = play("features", 'show = ["features.plot"]').click("lesson.everything").click("features.adjust")
    grips = app.widget("features.plot").grips.values()
    assert any(it.isVisible() for it in grips)
    app.click("lesson.everything")
    assert not any(it.isVisible() for it in grips)


def test_a_plot_that_is_made_during_a_step_is_left_out_like_any_other(play):
    app = play("explain", 'show = ["explain.table", "explain.counts"]\nstate.explain.factor = "factor[sex]"')
    assert in_sight(app, "explain.counts", "explain.curves") == ["explain.counts"]
    app.workspace.set_view({"explain.factor": "factor[age]"})
    assert not in_sight(app.wait(), "explain.curves")
    assert in_sight(app.click("lesson.everything"), "explain.curves")


def test_a_cover_follows_the_model_in_a_picture_that_is_not_drawn_again(play):
    later = f'state.evaluate.part = "train"\n{ASKING}"evaluate.confident_mistakes"'
    app = play("compare", 'state.compare.page = "columns"', "cancer", later)
    said = app.widget("compare.selection").accessibleDescription
    assert "; ?: +" in said()
    app.click("compare.use_best")
    assert "?" not in said()
    app.menu("edit.undo")
    assert "; ?: +" in said()


def test_a_steps_own_cards_are_not_shown_under_another_pane(play):
    app = play("features", 'state.feature = "age"\nshow = ["features.plot", "features.train_fit"]')
    assert in_sight(app, "features.train_fit")
    app.workspace.set_view({"features.show": "invented"})
    assert not in_sight(app.wait(), "features.train_fit")


def test_a_small_posterior_is_covered_in_its_only_printed_form():
    assert Cover(values=(0.00322,)).hide("0.3% and 0.4%, or 0.003") == "? and 0.4%, or 0.003"
