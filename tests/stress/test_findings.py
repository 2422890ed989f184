"""Faults that the monkey has found, each by the shortest way to it."""

import gc
import weakref
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMessageBox

from gnb_desktop.bayes.options import FamilyName
from gnb_desktop.data.importing.load import load_text
from gnb_desktop.study.analysis import attempt
from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.boundary import picture
from gnb_desktop.study.topics.boundary.plane import plane_of
from gnb_desktop.study.topics.boundary.rivals import rival_results
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.ui.lessons.editor.picking.spots import parts_in
from gnb_desktop.ui.styling.veil import cover_over, set_cover
from gnb_desktop.work import drain
from tests.spoilers import texts_in
from tests.stress import hands, screen
from tests.tables import analysed, awkward, numbers, table_of
from tests.unsaved import answering

pytestmark = pytest.mark.filterwarnings("error")


def slide_and_press(app, id, chord):
    slider = app.widget(id).slider
    start = QPoint(round(8 + slider.value() / slider.maximum() * (slider.width() - 16)), slider.height() // 2)
    path = [start, QPoint(slider.width(), start.y() + 40)]
    hands.drag(slider, path, lambda: hands.press(app.window, chord))
    return slider


def test_a_slider_goes_back_when_its_drag_is_undone_before_the_release(launch):
    app = launch(tab="bayes")
    before = app.widget("bayes.prior").slider.value()
    assert slide_and_press(app, "bayes.prior", "Ctrl+Z").value() == before
    assert app.workspace.history.canRedo()


@pytest.mark.parametrize("answer", ["Discard", "Cancel"])
def test_a_slider_is_let_go_when_a_question_interrupts_its_drag(launch, answer):
    app = launch(awkward(2), "data").unfold().type("settings.seed", 5).go("bayes")
    with answering(answer):
        slider = slide_and_press(app, "bayes.prior", "Ctrl+N")
    assert not slider.isSliderDown()


def test_zooming_takes_a_half_typed_number(launch):
    app = launch()
    app.widget("band.centre").box.setFocus()
    hands.press(app.window, "Ctrl+A")
    hands.write(app.window, "151")
    assert app.menu("view.zoom_in").text("band.centre") == "151"


def test_a_table_with_nothing_in_it_is_not_exported(launch, tmp_path):
    app = launch()
    app.window.opening._extra_rows.classify(tmp_path / "absent.csv")
    grid = app.wait().widget("new_rows.table")
    app.window.customContextMenuRequested.emit(grid.mapTo(app.window, grid.rect().center()))
    with answering():
        QApplication.activePopupWidget().actions()[0].trigger()
    hands.close_popups()
    assert "nothing to save" in app.message


def test_a_band_cannot_be_centred_where_its_edges_would_meet(launch):
    app = launch()
    heading = app.text("band.heading")
    assert "at most" in app.type("band.centre", "1e300").message
    app.workspace.set_view({"band.centre": 1e300})
    assert app.text("band.heading") == heading


@pytest.mark.parametrize("x", [[1e308, -1e308, 3, 4], [0, 5e-324, 1, 2], [0, 1e-200, 1, 1e200]])
def test_numbers_past_the_range_of_floats_are_refused_by_column(x):
    project = Project.for_table(table_of("y", x=x, z=[1, 2, 3, 5], y=list("aabb")))
    assert drain(attempt(project.table, project.settings))[1].startswith("“x” ")
    assert drain(attempt(project.table, project.changed({"settings.kinds": {"x": "ignore"}}).settings))[0]


def test_the_largest_floats_are_read_without_overflow():
    assert list(drain(load_text("x,y\n1e308,a\n-1e308,b")).columns[0].numbers) == [1e308, -1e308]


def test_a_double_click_below_the_row_numbers_explains_nothing(launch):
    app = launch("date", "data", {"data.mistakes": True})
    numbers = app.widget("data.table").numbers
    hands.click(numbers, QPoint(5, numbers.height() - 5), twice=True)
    assert app.workspace.project.view.tab == "data"


def test_a_key_in_the_middle_of_a_drag_opens_one_editor(launch):
    app = launch("lanes", "explain")
    table = app.widget("explain.table")
    path = [table.visualRect(table.model().index(*at)).center() for at in ((2, 2), (1, 2), (1, 1))]
    keys = ["F2"]
    hands.drag(table.viewport(), path, lambda: keys and hands.press(app.window, keys.pop()))
    assert len(list(hands.in_sight(table, QLineEdit))) == 1


def test_a_slider_over_too_many_steps_takes_longer_ones(launch):
    slider = launch().widget("band.centre")
    slider.set_range(0, 1e14, 0.05)
    slider.show_value(5e13)
    assert slider.slider.value() == slider.slider.maximum() / 2


def test_dropped_tabs_are_freed_though_the_desk_is_searched_before_they_go(launch):
    app = launch()
    tab = weakref.ref(app.window.tab)
    app.window.central_widget.drop_tabs()
    app.window.central_widget.refresh()
    parts_in(app.window.central_widget)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert tab() is None


def test_typing_that_a_redo_commits_is_a_step_after_the_redo(launch):
    app = launch()
    app.workspace.set({"tab": "data", "settings.seed": 5}, "Seed")
    app.menu("edit.undo").widget("band.centre").box.setFocus()
    hands.press(app.window, "Ctrl+A")
    hands.write(app.window, "151")
    app.menu("edit.redo")
    assert (app.workspace.project.settings.seed, app.workspace.project.view.band.centre) == (5, 151)
    assert app.menu("edit.undo").workspace.project.settings.seed == 5
    assert app.menu("edit.undo").workspace.project.settings.seed != 5


def test_the_axis_is_not_scaled_to_a_curve_with_next_to_no_prior(launch):
    priors = {"healthy": 1.0, "disease": 1e-320}
    app = launch("heart", "features", {"settings.priors": priors, "features.curve": "joint"})
    app.click("features.histogram")
    assert app.widget("features.plot").box.viewRange()[1][1] > 1e-3


def test_a_choice_that_changes_nothing_is_taken_back(launch):
    app = launch().menu("file.new").click("model.button").choose("settings.priors", "typed")
    assert app.widget("settings.priors").currentText() == "from the training rows"


def test_a_hidden_tab_lets_go_of_an_old_model_of_many_rows(launch, qtbot):
    app = launch(numbers(100_000, 2), "band").go("data")
    old = weakref.ref(app.workspace.analysis)
    app.unfold().type("settings.seed", 5)
    qtbot.waitUntil(lambda: old() is None)
    assert app.go("band").text("band.heading").startswith("How likely")


def test_test_rows_at_both_ends_of_the_numbers_are_plotted_quietly(launch):
    x = np.arange(40.0)
    x[np.random.RandomState(22).permutation(40)[:2]] = 1e308, -1e308
    table = table_of("y", x=x, z=np.arange(40) % 7, y=["a"] * 36 + ["b"] * 4)
    app = launch(table, "boundary").unfold().choose("boundary.points", "test")
    assert not app.widget("boundary.plot").grab().isNull()


def test_cuts_too_many_or_too_far_out_to_draw_are_refused(launch):
    app = launch(tab="features").choose("feature", "age").choose("features.family", "bins")
    app.unfold().widget("features.cuts").setText(" ".join(map(str, range(1000))))
    app.widget("features.cuts").setModified(True)
    QTest.keyClick(app.widget("features.cuts"), Qt.Key.Key_Return)
    assert "at most 999 cut points" in app.wait().message
    assert "within ±10²⁵⁰" in app.type("features.cuts", "1e308").message
    assert not app.type("features.cuts", "-1e250").message and not app.widget("features.plot").grab().isNull()


def test_a_closed_window_that_covered_an_answer_is_freed(launch, tmp_path):
    def windows():
        gc.collect()
        return sum(type(each) is type(app.window) for each in gc.get_objects())

    app = launch().menu("lesson.by-hand").click("lesson.dot.2")
    assert cover_over(app.window.tab)
    before = windows()
    assert not screen.differences(app.window, tmp_path / "fresh.gnb")
    assert windows() == before


def test_the_home_page_opens_over_a_half_typed_number(launch):
    app = launch(tab="bayes")
    box = app.widget("bayes.sensitivity").findChild(QLineEdit)
    app.window.activateWindow()
    QTest.qWaitForWindowActive(app.window)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "37%")
    app.menu("lessons.home").click("home.close")
    assert app.window.tab.isVisible() and app.workspace.project.view.bayes.sensitivity == 0.37


def test_boundary_draws_invented_points_for_every_family(launch):
    table = table_of("y", x=1.0 + np.arange(40) % 5, z=1.0 + np.arange(40) % 7, y=list("ab") * 20)
    app = launch(table, "boundary", {"boundary.invented": True})
    for family in get_args(FamilyName):
        app.workspace.set({"settings.numbers.family": family}, "Likelihood")
        analysis = app.wait().workspace.analysis
        assert analysis.settings.numbers.family == family
        xy, classes = picture.invented(plane_of(analysis, app.workspace.project.view.boundary, None))
        assert np.isfinite(xy).all() and set(classes) == {0, 1}


def test_cards_never_get_shorter_as_the_window_narrows(launch):
    """If they did, the tab's scroll bar could come and go until the stack overflowed."""
    app, heights = launch(awkward(2, 200), "evaluate"), []
    for width in range(1100, 900, -10):
        app.window.resize(width, 900)
        heights.append(app.wait().window.tab.cards.height())
    assert heights == sorted(heights)
    for height in range(500, 380, -6):
        app.window.resize(1000, height)
        assert app.wait().window.tab.cards.isVisible()


def test_qda_on_a_column_that_does_not_vary_has_a_map_and_no_ellipses():
    table = table_of("y", x=[1, 2, 4, 6, 7, 9], z=[5] * 6, y=list("aaabbb"))
    changes = {"settings.test_size": 0.0, "settings.kinds": {"x": "number", "z": "number"}}
    project = Project.for_table(table).changed(changes | {"compare.rivals": ("qda",)})
    project = project.changed({"settings": project.settings.with_column("z", family="binary")})
    plane = plane_of(analysed(project), project.view.boundary, None)
    (found,) = drain(rival_results(plane, project.view.compare, ((0, 10), (4, 6))))
    assert found.accuracy == 1 and found.map is not None and np.isnan(found.ellipses).all()


def test_a_card_may_be_fetched_for_a_class_that_its_tab_has_not_drawn_yet(launch):
    app = launch()
    cards = app.window.tab.cards
    cards.keep_only(("far",), ())
    cards.fetch_with(lambda offered: [replace(cards._offered[0][0], id="far", k=7)])
    assert [it.id for it in cards.quantities] == ["far"]


def test_a_lesson_opens_after_a_tab_failed_to_draw_in_a_new_theme(launch, monkeypatch):
    app = launch("heart", "band")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(app.window.tab), "draw", lambda *_: 1 / 0)
        app.window.rebuild()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert app.menu("lesson.lanes").window.lessons.view.panel.isVisible()


def test_fractional_weights_leave_no_trace_of_a_class_that_the_test_rows_lack():
    table = table_of("y", x=[1, 2, 3, 4, 7, 9], z=list("ttuuuu"), w=[0.1, 0.7, 1, 1, 1, 1], y=list("aaaabb"))
    project = Project.for_table(table).changed(
        {"settings.weights": "w", "settings.test_where": {"z": ("t",)}, "evaluate.positive": "a"}
    )
    analysis, _ = drain(attempt(project.table, project.settings))
    texts = {each.id: each.text for each in quantities_of("evaluate", analysis, project.view)}
    assert texts["evaluate.specificity[a]"] == "–" and "evaluate.roc_area" not in texts
    assert np.isnan(analysis.test.specificity[0])


def test_a_step_on_other_classes_shows_its_cost_box_while_the_controls_are_hidden(launch, tmp_path):
    app = launch().menu("view.present").click("view.hide_controls.button")
    app.window.lessons.player.start(bundled_lesson("judging"), step=4)
    app.wait().click("lesson.next")
    with answering(path=tmp_path / "lecture.gnb"):
        app.menu("file.save")
    assert app.click("lesson.back").text("settings.costs[disease]") == "1"


def test_a_cover_leaves_the_class_names_beside_the_costs(launch):
    app = launch("digits", "evaluate").click("evaluate.costs")
    set_cover(app.window.tab, lambda: Cover(values=(7,)))
    labels = [label.text() for label in app.widget("settings.costs").findChildren(QLabel)]
    assert any(label.endswith("7") for label in labels)


def test_two_equally_common_mistakes_have_no_commonest(launch):
    table = table_of("y", x=[1, 2, 3, 9, 2, 8, 9, 10], y=list("aaaabbbb"))
    app = launch(table, "evaluate")
    assert app.workspace.analysis.train.matrix.tolist() == [[3, 1], [1, 3]]
    assert not [text for text in texts_in(app.window) if "commonest mistake" in str(text)]


def drag_into_a_dialog(app, widget, start):
    """Drag until a dialog opens, and let go outside the widget, which therefore hears no release."""
    dialogs = [QMessageBox(app.window)]

    def interrupt():
        if dialogs:
            QTimer.singleShot(20, dialogs[0].reject)
            dialogs.pop().exec()

    hands.activate(app.window)
    hands.drag(widget, [start, start + QPoint(30, 0), QPoint(50, -70)], interrupt)
    dragged = app.wait().workspace.project
    hands.hover(widget, widget.rect().center())
    hands.hover(widget, widget.rect().center() + QPoint(9, 9))
    return dragged


def test_a_grip_is_let_go_when_a_dialog_opens_during_its_drag(launch, tmp_path):
    app = launch(tab="features").click("features.adjust")
    plot = app.widget("features.plot")
    start = plot.canvas.mapFromScene([*plot.grips.values()][-1].scenePos())
    dragged = drag_into_a_dialog(app, plot.canvas.viewport(), start)
    assert dragged.settings.typed and app.wait().workspace.project == dragged
    assert not screen.differences(app.window, tmp_path / "fresh.gnb")


def test_the_square_is_let_go_when_a_dialog_opens_during_its_drag(launch):
    app = launch(tab="bayes")
    square, before = app.widget("bayes.square"), app.workspace.project
    dragged = drag_into_a_dialog(app, square, square.handles()["prior"].toPoint())
    assert dragged != before and app.wait().workspace.project == dragged


def test_a_step_whose_cost_box_the_new_data_lacks_reopens_alike(launch, tmp_path):
    app = launch().menu("lessons.home").click("home.judging.dot.4").menu("example.digits")
    assert not screen.differences(app.window, tmp_path / "fresh.gnb")


def test_a_parameter_goes_back_when_its_fit_is_cancelled(launch):
    app = launch(numbers(30_000, 5), "features").choose("features.family", "kernel")
    bandwidth = app.widget("features.bandwidth")
    # The second step builds on the first, which is still being fitted.
    for _ in range(2):
        QTest.keyClick(bandwidth.slider, Qt.Key.Key_PageUp)
    app.workspace.cancel("fit")
    assert app.choose("features.curve", "joint").text("features.bandwidth") == "1"


def test_a_steps_setting_stays_in_reach_when_other_data_takes_it_off_the_tab(launch):
    app = launch(tab="features").menu("lessons.home").click("home.why-naive.dot.7").menu("example.iris")
    app.workspace.set_view({"tab": "features"})
    assert app.wait().widget("settings.alpha").isVisible()


def test_a_factors_formula_keeps_its_room_when_the_tab_narrows(launch):
    app = launch("iris", "explain")
    app.window.resize(1900, 560)
    app.wait().click("explain.new_case").window.resize(900, 560)
    formula, detail = app.wait().widget("explain.formula"), app.widget("explain.source")
    assert detail.height() >= detail.minimumSizeHint().height() > formula.height()


def test_no_pair_of_models_is_offered_while_there_is_no_comparison(launch):
    app = launch(table_of("label", x=[1.0, 2.0], label=["a", "b"]))
    app.workspace.set_view({"tab": "compare", "compare.show": "rows"})
    assert "cannot be dealt into folds" in app.wait().text("compare.caption")
    assert not app.window.control("compare.first")


def test_an_open_value_closes_quietly_when_a_fit_adds_the_row_of_costs(launch, qtlog):
    app = launch("iris", "explain")
    table = app.widget("explain.table")
    hands.activate(app.window)
    table.open_value(1)
    app.workspace.set({"settings.costs": {"setosa": 2.0}}, "Costs")
    assert not list(hands.in_sight(app.wait().widget("explain.table"), QLineEdit))
    assert not [record for record in qtlog.records if "commitData" in record.message]
