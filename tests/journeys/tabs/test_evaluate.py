from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.state.view import PageName
from gnb_desktop.study.topics.evaluate import quantities
from gnb_desktop.ui.plots.base.figure import Figure
from tests.driver import LEFT
from tests.tables import awkward, numbers, table_of

SCIKIT = {"settings.convention": "scikit-learn"}
UNDEFINED = replace(
    table_of("y", u=list("pqqpq"), v=list("pqqqq"), y=list("abbab")), held_out=np.arange(5) >= 3
)
SOURCES = {name: name for name in EXAMPLES} | {
    "19 classes": awkward(19, 200),
    "100 classes": numbers(400, 2, 100),
    "two rows": table_of("y", x=[1, 2], y=["a", "b"]),
    "constant": table_of("y", x=[1] * 6, y=list("aabbbc")),
    "undefined": UNDEFINED,
    "large": numbers(30_000, 4),
}


def matrix(app, id="evaluate.matrix"):
    cells = app.widget(id).cells
    return [[cells.text(i, j)[0] for j in range(len(cells.columns))] for i in range(len(cells.rows))]


def click_cell(app, id, row, column):
    table = app.widget(id)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())
    return app.wait()


def test_breast_cancer_under_both_conventions(launch):
    app = launch("cancer", "evaluate")
    assert app.widget("evaluate.test_accuracy").label.text() == "Test: 110/114 correct"
    assert app.text("evaluate.baseline") == "62.3%"
    app.choose("evaluate.page", "conventions")
    for convention in ("textbook", "scikit-learn"):
        app.choose("settings.convention", convention)
        assert app.text("evaluate.convention_correct[textbook]") == "110/114"
        assert app.text("evaluate.convention_correct[scikit-learn]") == "111/114"
    assert matrix(app, "evaluate.matrix[scikit-learn]") == [["71", "0"], ["3", "40"]]
    row = app.rows("evaluate.differences")[0]
    assert "malignant" in row[2] and "benign" in row[3]
    table = app.widget("evaluate.differences")
    table.selectRow(0)
    QTest.keyClick(table, Qt.Key.Key_Return)
    assert (app.workspace.project.view.tab, app.workspace.project.view.row + 1) == ("explain", int(row[0]))


def test_iris_has_4_of_75_wrong_and_cells_list_their_rows(launch):
    app = launch("iris", "evaluate", SCIKIT)
    assert (app.text("evaluate.mistakes"), app.widget("evaluate.mistakes").detail.text()) == (
        "4",
        "of 75 test rows",
    )
    picture = app.widget("evaluate.matrix")
    QTest.mouseClick(picture, LEFT, pos=picture.cell_rect(2, 1).center().toPoint())
    assert len(app.wait().rows("data.table")) == 4
    app.go("evaluate")
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Left, Qt.Key.Key_Return):
        QTest.keyClick(picture, key)
    assert len(app.wait().rows("data.table")) == 21


def test_sms_spam(launch, real_data):
    app = launch(real_data / "SMSSpamCollection", "evaluate", SCIKIT | {"settings.seed": 1})
    assert app.widget("evaluate.test_accuracy").label.text() == "Test: 1,378/1,394 correct"
    assert matrix(app) == [["1,206", "6"], ["10", "172"]]
    rows = app.choose("evaluate.show", "table").rows("evaluate.table")
    assert [row[1:] for row in rows] == [["1,206", "6"], ["10", "172"]]
    app.choose("evaluate.page", "classes")
    assert app.text("evaluate.formula[recall]").endswith("(172) / (172 + 10) = 94.5%")
    assert app.rows("evaluate.classes")[1][1:] == ["182", "96.6%", "94.5%", "99.5%", "95.6%"]


def test_the_threshold_is_typed_and_dragged(launch):
    app = launch("cancer", "evaluate", {"evaluate.page": "threshold"})

    def rates():
        return app.text("evaluate.threshold_false_positive_rate"), app.text("evaluate.threshold_recall")

    assert rates() == ("1.4%", "93.0%")
    app.drag("evaluate.roc", (1 / 71, 40 / 43), (0, 22 / 43))
    assert rates() == ("0.0%", "51.2%") and "100% − " in app.text("evaluate.caption")
    app.menu("edit.undo")
    assert rates() == ("1.4%", "93.0%")
    app.drag("evaluate.precision_recall", (40 / 43, 40 / 41), (1, 0.3))
    assert rates() == ("100.0%", "100.0%")
    app.type("evaluate.threshold", 100)
    assert rates() == ("0.0%", "0.0%")
    app.type("evaluate.threshold", 0)
    assert rates() == ("100.0%", "100.0%")


def test_confident_mistakes_follow_their_level(launch):
    app = launch("cancer", "evaluate", {"evaluate.page": "independence"})
    assert app.text("evaluate.strongest_correlation") == "0.996"
    assert app.text("evaluate.confident_mistakes") == "1"
    assert app.type("evaluate.confident", 90).text("evaluate.confident_mistakes") == "4"
    assert len(app.rows("evaluate.mistake_rows")) == 4


def test_a_click_in_a_table_lists_rows_picks_a_class_or_explains_a_mistake(launch):
    app = launch("iris", "evaluate", SCIKIT | {"evaluate.show": "table"})
    assert len(click_cell(app, "evaluate.table", 2, 2).rows("data.table")) == 4
    app.go("evaluate").choose("evaluate.page", "classes")
    assert click_cell(app, "evaluate.classes", 1, 0).text("evaluate.heading").endswith("for versicolor")
    app.choose("evaluate.page", "independence").choose("evaluate.show", "plot")
    row = app.rows("evaluate.mistake_rows")[1][0]
    assert click_cell(app, "evaluate.mistake_rows", 1, 0).text("explain.heading").startswith(f"Row {row}:")


def test_a_correlation_leads_to_its_two_columns(launch):
    app = launch("cancer", "evaluate", {"evaluate.page": "independence"})
    picture = app.widget("evaluate.correlations")
    QTest.mouseClick(picture, LEFT, pos=picture.cell_rect(2, 0).center().toPoint())
    view = app.wait().workspace.project.view
    assert (view.tab, view.boundary.across, view.boundary.up) == ("boundary", "mean radius", "mean perimeter")


def test_cross_validation_runs_in_the_background_and_can_be_cancelled(launch):
    app = launch(numbers(60_000, 10), "evaluate", {"evaluate.page": "folds", "evaluate.show": "table"})
    assert [row[3] for row in app.rows("evaluate.table")] == ["12,000"] * 5
    app.type("evaluate.folds", 20, wait=False).click("evaluate.cancel")
    assert app.text("evaluate.status").startswith("Cancelled")
    assert len(app.click("evaluate.again").rows("evaluate.table")) == 20


def test_undefined_predictions_have_their_own_column(launch):
    app = launch(UNDEFINED, "evaluate", {"settings.alpha": 0})
    assert matrix(app) == [["0", "0", "1"], ["0", "1", "0"]]
    assert app.text("evaluate.test_accuracy") == "50.0%"


@pytest.mark.parametrize("source", SOURCES)
def test_every_page_shows_the_figures_that_lessons_ask_about(launch, source):
    app = launch(SOURCES[source], "evaluate", {"settings.alpha": 0} if source == "undefined" else None)
    for page in get_args(PageName):
        app.choose("evaluate.page", page).window.grab()
        tab, view = app.window.tab, app.workspace.project.view
        known = {q.id: q.text for q in quantities(app.workspace.analysis, view)}
        assert all(known[q.id] == q.text for q in tab.cards.quantities)
        assert tab.cards.quantities or source == "two rows"
        assert all(f.accessibleDescription() for f in tab.findChildren(Figure) if f.isVisible())
        tables = [table.objectName() for table in tab.findChildren(QTableView) if table.isVisible()]
        shown = [app.rows(id)[:50] for id in tables]
        if tab.cards.quantities and app.window.control("evaluate.show"):
            shown.append(app.choose("evaluate.show", "table").rows("evaluate.table"))
            app.choose("evaluate.show", "plot")
        assert "nan" not in f"{shown} {tab.heading.text()}".replace("malignant", "")


def test_a_baseline_that_another_class_would_beat_is_said_to_be_low(launch):
    app = launch("iris", "evaluate")
    assert "against a baseline of 28.0%" in app.text("evaluate.heading")
    assert "always saying “versicolor” would score 40.0%" in app.text("evaluate.caption")
    assert "always saying" not in launch("heart", "evaluate").text("evaluate.caption")
