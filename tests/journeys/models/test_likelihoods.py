"""Choosing a column's likelihood in Features, and setting its parameters by hand."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.data.importing.load import load
from gnb_desktop.study.exercises import blank_exercise
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.features.histogram import histogram
from gnb_desktop.work import drain


def whole_table(path, only=None, **settings):
    """The project that trains on all rows, and on `only` one column if that is given."""
    project = Project.for_table(drain(load(path)))
    kinds = {name: "number" if name == only else "ignore" for name in project.table.names} if only else {}
    kinds.pop(project.settings.target, None)
    return replace(project, settings=replace(project.settings, test_size=0.0, kinds=kinds, **settings))


def grip(app, i, text):
    return app.widget("features.plot").grips[i, text].point


def type_cell(app, row, column, text):
    grid = app.widget("features.likelihoods")
    grid.setCurrentIndex(grid.model().index(row, column))
    QTest.keyClick(grid, Qt.Key.Key_F2)
    editor = grid.indexWidget(grid.currentIndex())
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()
    return app.wait()


def test_a_misfit_is_said_and_the_better_fit_is_one_click_away(launch, real_data):
    app = launch(whole_table(real_data / "titanic.csv"), "features", {"feature": "Fare"})
    note = app.text("features.misfit_note")
    assert "For Survived = 0, 24% of the curve lies below 0" in note and "accuracy would fall" in note
    picker = app.widget("features.family")
    picker.showPopup()
    app.wait()
    assert picker.offers["log-normal"].verdict.endswith("−4.30") and picker.offers["kernel"].sketch
    assert sum(offer.verdict.endswith("the best") for offer in picker.offers.values()) == 1
    assert "whole numbers" in picker.offers["poisson"].verdict
    picker.view().grab()
    picker.hidePopup()
    assert "whole numbers" in app.choose("features.family", "poisson").message and picker.value == "gaussian"
    app.click("features.better")
    assert picker.value == "log-normal" and app.window.control("features.better") is None
    assert app.widget("features.plot").box.viewRange()[0][0] > -1


def test_a_column_that_a_gaussian_suits_has_no_offer_and_no_parameters(launch):
    app = launch("iris", "features")
    assert not any(map(app.window.control, ("features.better", "features.mu", "features.reset")))


@pytest.mark.parametrize(("family", "posterior"), [("log-normal", "42.6%"), ("bins", "44.2%")])
def test_the_worked_fare_of_30(launch, real_data, family, posterior):
    app = launch(whole_table(real_data / "titanic.csv", "Fare"), "features", {"features.curve": "posterior"})
    app.choose("features.family", family).type("features.x", 30)
    assert app.text("features.posterior[1]") == posterior


@pytest.mark.parametrize(
    ("chosen", "posterior"),
    [({"count": "poisson"}, "67.1%"), (dict.fromkeys(["norm", "count"], "kernel"), "65.0%")],
)
def test_the_readme_of_r_s_naivebayes(launch, real_data, chosen, posterior):
    books = real_data.parent / "textbooks"
    app = launch(whole_table(books / "r-readme.csv", alpha=0.0), "features")
    for name, family in chosen.items():
        app.choose("feature", name).choose("features.family", family)
    new = drain(load(books / "r-readme-new.csv"))
    values = {column.name: column.cell(0) for column in new.columns}
    app.workspace.set({"explain.typed": True, "explain.values": values}, "New case")
    assert posterior in app.go("explain").text("explain.heading")


def test_jurafsky_and_martin_s_review_as_counts_and_with_each_word_once(launch, real_data):
    books, typed = real_data.parent / "textbooks", {"explain.typed": True}
    counts = whole_table(books / "review-counts.csv")
    numbers = {"settings.kinds": dict.fromkeys(("good", "poor", "great"), "number")}
    app = launch(
        counts, "features", typed | numbers | {"explain.values": {"good": "2", "poor": "1", "great": "1"}}
    )
    for name in ("good", "poor", "great"):
        app.choose("feature", name).choose("features.family", "counts")
    assert "63.4%" in app.go("explain").text("explain.heading")
    review = {"explain.values": {"text": "A good, good plot and great characters, but poor acting."}}
    app = launch(whole_table(books / "review-texts.csv"), "features", typed | review)
    assert "58.5%" in app.choose("settings.text_model", "once").go("explain").text("explain.heading")


def test_a_binary_column_counts_the_values_above_its_threshold(launch):
    app = launch("heart", "features", {"feature": "age", "features.x": 70.0}).choose(
        "features.family", "binary"
    )
    analysis = app.type("features.threshold", 55).workspace.analysis
    train = analysis.split.train
    ages = analysis.table["age"].numbers[train][analysis.y.codes[train] == 0]
    shown = float(app.text(f"features.likelihood[{analysis.classes[0]}]"))
    assert shown == pytest.approx(((ages > 55).sum() + 1) / (len(ages) + 2), abs=1e-4)


def test_a_narrower_bandwidth_fits_the_training_values_better_and_the_test_values_worse(launch):
    app = launch("heart", "features", {"feature": "cholesterol"}).choose("features.family", "kernel")

    def fits():
        return [float(word.replace("−", "-")) for word in app.text("features.fit").split()[1::3]]

    before, (x, y) = fits(), grip(app, 0, "h")
    app.drag("features.plot", (x, y), (x + 25, y))
    assert float(app.text("features.bandwidth")) > 1.2
    app.type("features.bandwidth", 0.05)
    assert fits()[0] > before[0] and fits()[1] < before[1]
    app.click("features.reset")
    assert fits() == before and app.widget("features.family").value == "kernel"


def test_cuts_are_typed_and_dragged_and_stay_in_order(launch):
    app = launch("heart", "features", {"feature": "age"}).choose("features.family", "bins")
    app.unfold().type("features.cuts", "45, 55; 62,5")

    def cuts():
        return app.workspace.analysis.model.likelihoods["age"].cuts.tolist()

    assert cuts() == [45, 55, 62.5] and app.text("features.bins") == "4"
    assert "larger than the one before" in app.type("features.cuts", "50 40").message
    assert app.text("features.cuts") == "45; 55; 62.5"
    x, y = grip(app, 0, "◂▸")
    app.drag("features.plot", (x, y), (70, y))
    assert 54 < cuts()[0] < 55 and cuts()[1:] == [55, 62.5]
    app.menu("edit.undo")
    assert cuts() == [45, 55, 62.5]
    app.type("features.bins", 3).click("features.equal_widths")
    assert np.diff(app.workspace.analysis.model.likelihoods["age"].edges).std() < 1e-9


def test_a_mean_is_dragged_a_deviation_typed_and_both_taken_back(launch):
    app = launch("heart", "features", {"feature": "age"}).click("features.adjust")
    fitted, fit = app.workspace.analysis, app.text("features.fit")
    x, y = grip(app, 2, "μ")
    app.drag("features.plot", (x, y), (40, y)).type("features.sigma", 3)
    curves = app.workspace.analysis.curves("age")
    assert curves.mu == pytest.approx([fitted.curves("age").mu[0], 40], abs=0.3) and curves.sigma[1] == 3
    assert app.workspace.analysis.train.correct != fitted.train.correct and app.text("features.fit") != fit
    assert "above 0" in app.type("features.sigma", 0).message and app.text("features.sigma") == "3"
    assert any("3 (typed)" in row for row in app.choose("features.show", "table").rows("features.table"))
    app.choose("features.show", "one").click("features.reset")
    assert app.workspace.project.settings == fitted.settings


def test_a_typed_likelihood_is_marked_and_can_be_taken_back(launch):
    app = launch("date", "features")
    fitted = app.rows("features.likelihoods")
    typed = type_cell(app, 0, 1, "1/4").rows("features.likelihoods")
    assert typed[0][1] == "0.25 (typed)" and typed[-1][1] == "1"
    assert [row[2] for row in typed] == [row[2] for row in fitted]
    assert "from 0 to 1" in type_cell(app, 1, 1, "3").message
    assert app.click("features.reset").rows("features.likelihoods") == fitted


def test_an_exercise_with_no_rows_is_typed_in(launch):
    exercise = blank_exercise(["A", "B"], {"x": [], "y": [], "c": ["u", "v", "w"]})
    app = launch(exercise, "features", {"features.curve": "posterior"})
    app.type("features.mu", 2).type("features.x", 0).type("features.prior_slider", "75%")
    assert app.text("features.posterior[A]") == f"{3 * np.exp(-2) / (3 * np.exp(-2) + 1):.1%}"
    app.choose("feature", "c")
    for row, p in enumerate(("0.2", "0.7", "0.1")):
        type_cell(app, row, 1, p)
    assert app.workspace.project.settings.typed["c"]["A"] == {"u": 0.2, "v": 0.7, "w": 0.1}


def test_a_histogram_counts_each_row_as_often_as_its_weight(launch, write):
    rows = [(1, "a", 3), (2.5, "a", 1), (4, "a", 2), (3, "b", 1), (6, "b", 4), (9.5, "b", 1)]
    weighted = write("weighted.csv", "x,n,class\n" + "".join(f"{x},{n},{k}\n" for x, k, n in rows))
    app = launch(whole_table(weighted, "x", weights="n"), "features")
    bins = drain(histogram(app.workspace.analysis, "x"))
    assert bins.counts.sum(axis=0).tolist() == [6, 6] and bins.counts[0, 0] >= 3


def test_costs_move_the_decision_point_to_where_as_much_is_at_stake(launch):
    exercise = blank_exercise(["A", "B"], {"x": []})
    app = launch(exercise, "features", {"settings.costs": {"B": 10.0}}).type("features.mu", 2)
    # ln 10 = ln p(x | A) − ln p(x | B) = 2x − 2.
    assert float(app.text("features.decision")) == pytest.approx(1 + np.log(10) / 2, abs=1e-3)
    assert "missing B costs more" in app.type("features.x", 1.5).text("features.caption")


def test_word_counts_are_not_offered_for_a_measurement_and_a_lone_word_is_explained(launch):
    assert (
        "counts" not in launch("bikes", "features", {"feature": "duration"}).widget("features.family").values
    )
    app = launch(
        "heart", "features", {"feature": "major vessels", "settings.kinds": {"major vessels": "number"}}
    )
    assert not app.window.control("features.alone_note")
    assert "always 1" in app.choose("features.family", "counts").text("features.alone_note")


def test_the_handles_of_close_cuts_do_not_overlap(launch):
    app = launch("bikes", "features", size=(1024, 600)).choose("features.family", "bins")
    knobs = [it for it in app.widget("features.plot").grips.values() if it.isVisible()]
    tags = [it.sceneBoundingRect().adjusted(2, 2, -2, -2) for it in knobs]
    assert len(tags) == 3 and not any(a.intersects(b) for a, b in combinations(tags, 2))
