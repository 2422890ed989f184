"""What is typed is never lost, and never read as another number."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from gnb_desktop.study.edits import table_edits
from tests.driver import NO_KEYS
from tests.journeys.tabs.test_data import CTRL, Key, click_cell, press, write
from tests.tables import numbers
from tests.unsaved import take_remedy

ROWS = 60_000


@pytest.mark.parametrize("text", ["4,500", "-4,500", "1/4,500", "4,500%"])
def test_a_comma_that_could_mean_two_numbers_is_refused(launch, text):
    app = launch().type("band.centre", "150").type("band.centre", text)
    assert "“4,500” could mean 4500 or 4.5" in app.message
    assert (app.workspace.project.view.band.centre, app.text("band.centre")) == (150, "150")


@pytest.mark.parametrize(("text", "value"), [("4,5", 4.5), ("0,500", 0.5), ("4,5000", 4.5), ("4.500", 4.5)])
def test_a_mark_with_one_meaning_is_taken(launch, text, value):
    assert launch().type("band.centre", text).workspace.project.view.band.centre == value


def hurry(*keys, held=NO_KEYS):
    """Presses keys with no wait for the work that they start."""
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key, held)


def until_fitting(app):
    while "fit" not in app.workspace.jobs.running:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def column(app, name="x1"):
    return app.wait().workspace.project.table[name].numbers


@pytest.fixture
def large(launch):
    app = click_cell(launch(numbers(ROWS, 3), "data"), 2, 0)
    return app, column(app).copy()


@pytest.mark.parametrize("fitting", [False, True])
@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("key", [Key.Key_Delete, Key.Key_I])
def test_a_cell_typed_while_rows_change_goes_into_the_row_that_was_shown(large, key, fitting, ended):
    app, expected = large
    hurry(key, held=CTRL)
    if fitting:
        until_fitting(app)
    hurry(Key.Key_Down, Key.Key_Down, "7")
    if ended:
        app.wait()
    hurry("5", Key.Key_Return)
    expected[4] = 75
    expected = np.delete(expected, 2) if key == Key.Key_Delete else np.insert(expected, 2, np.nan)
    assert np.array_equal(column(app), expected, equal_nan=True)
    assert not app.window.central_widget.message.is_problem


def test_a_cell_typed_straight_after_inserting_a_row_goes_into_that_row(large):
    app, before = large
    hurry(Key.Key_I, held=CTRL)
    hurry("7", Key.Key_Tab)
    assert np.array_equal(column(app), np.insert(before, 2, 7))


def test_a_cell_typed_while_a_deletion_is_undone(large):
    app, expected = large
    press(app, Key.Key_Delete, CTRL).workspace.history.undo()
    hurry("7", Key.Key_Return)
    expected[3] = 7
    assert np.array_equal(column(app), expected)


def test_a_cell_typed_during_a_deletion_that_is_then_cancelled_stays(large):
    app, expected = large
    hurry(Key.Key_Delete, held=CTRL)
    hurry(Key.Key_Down, "7", Key.Key_Tab)
    app.workspace.cancel("data.edit")
    expected[3] = 7
    assert np.array_equal(column(app), expected)


def test_a_cell_stays_when_its_fit_is_cancelled(large):
    app, expected = large
    before = expected.copy()
    hurry("7", Key.Key_Tab)
    app.window.control("job.cancel").click()
    expected[2] = 7
    assert np.array_equal(column(app), expected)
    assert app.workspace.analysis is None and app.window.isWindowModified()
    assert take_remedy(app, "Fit now").workspace.analysis.table is app.workspace.project.table
    assert np.array_equal(column(app.menu("edit.undo")), before)


def test_a_cell_typed_into_the_deleted_row_is_quoted_and_overwrites_nothing(large):
    app, before = large
    hurry(Key.Key_Delete, held=CTRL)
    hurry("7", "5", Key.Key_Return)
    assert np.array_equal(column(app), np.delete(before, 2))
    assert "“75” was not entered" in app.message


def test_a_new_row_is_typed_faster_than_it_is_fitted(large):
    app, _ = large
    click_cell(app, ROWS, 0)
    hurry("1", Key.Key_Tab, "2", Key.Key_Tab, "3")
    write(app.wait(), "4\n")
    assert [list(column(app, name)[ROWS:]) for name in ("x1", "x2", "x3")] == [[1], [2], [34]]


def test_enter_takes_a_cell_before_any_redraw_can_come_between(launch):
    app = write(click_cell(launch(numbers(50, 3), "data"), 2, 0), "75")
    QApplication.sendEvent(
        QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, NO_KEYS)
    )
    app.workspace.edit(table_edits.insert_row(app.workspace.latest, 0), "Insert row")
    assert column(app)[3] == 75


@pytest.mark.parametrize(
    ("text", "p"), [("0.3", 0.3), ("30", 0.3), ("1/4", 0.25), ("0.3%", 0.003), ("40 percent", 0.4)]
)
def test_a_probability_means_the_same_however_it_is_typed(launch, text, p):
    app = launch(tab="bayes", changes={"bayes.prior": 0.5}).type("bayes.prior", text)
    assert app.workspace.project.view.bayes.prior == pytest.approx(p)


def test_a_probability_typed_among_percentages_says_how_it_was_read(launch):
    assert launch(tab="bayes").type("bayes.prior", "0,5").text("bayes.prior") == "50%"
    assert QToolTip.text() == "Read as 50%. For 0.5%, type the % sign too."
    QToolTip.hideText()


def test_a_bare_one_is_refused_only_where_it_has_two_meanings(launch):
    app = launch(tab="bayes").type("bayes.prior", 1)
    assert "could mean 1% or 100%" in app.message and app.text("bayes.prior") == "30%"
    assert app.go("data").type("settings.test_size", 1).text("settings.test_size") == "1%"


def test_a_refusal_goes_once_a_rate_is_entered(launch):
    app = launch(tab="bayes").type("bayes.prior", "many")
    assert "not a number" in app.message
    assert not app.type("bayes.prior", "20%").message


def test_choosing_typed_priors_changes_no_prediction(launch):
    app = launch("heart").click("model.button")
    before = app.workspace.analysis.model.prior
    app.choose("settings.priors", "typed")
    assert app.workspace.analysis.model.prior == pytest.approx(before, 1e-14)
