import numpy as np
import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from sklearn.model_selection import train_test_split

from gnb_desktop.data import edits
from gnb_desktop.data.examples import EXAMPLES, load_example
from gnb_desktop.study.state.view import DataView
from tests.driver import LEFT, NO_KEYS
from tests.tables import numbers, table_of

Key, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def titles(app):
    model = app.widget("data.table").model()
    return [model.headerData(c, Qt.Orientation.Horizontal) for c in range(model.columnCount())]


def labels(app):
    model = app.widget("data.table").model()
    return [model.headerData(r, Qt.Orientation.Vertical) for r in range(model.rowCount())]


def shown(app, title, lines=None):
    model, place = app.widget("data.table").model(), titles(app).index(title)
    return [model.index(r, place).data() for r in range(lines or len(app.workspace.project.table))]


def click_cell(app, line, place, keys=NO_KEYS, id="data.table"):
    grid = app.widget(id)
    app.window.activateWindow()
    index = grid.model().index(line, place)
    grid.scrollTo(index)
    QTest.mouseClick(grid.viewport(), LEFT, keys, grid.visualRect(index).center())
    return app.wait()


def click_heading(app, title, y=10):
    header = app.widget("data.table").horizontalHeader()
    QTest.mouseClick(
        header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(titles(app).index(title)) + 20, y)
    )
    return app.wait()


def press(app, key, keys=NO_KEYS):
    QTest.keyClick(QApplication.focusWidget(), key, keys)
    return app.wait()


def write(app, text):
    for letter in text:
        press(app, {"\t": Key.Key_Tab, "\n": Key.Key_Return}.get(letter, letter))
    return app


def test_it_states_the_example_and_the_balance_of_both_parts(launch):
    app, example = launch("heart", "data"), EXAMPLES["heart"]
    assert app.text("data.caption").split() == example.description.split()
    assert example.credit in app.text("data.credit") and example.licence in app.text("data.credit")
    assert app.widget("data.balance").accessibleDescription() == (
        "227 training rows: 107 disease, 120 healthy. 76 test rows: 32 disease, 44 healthy"
    )
    disease = app.click("data.page[classes]").rows("data.class_table")[0]
    assert disease == ["▼ disease", "139", "45.9%", "107", "47.1%", "32", "42.1%"]


def test_the_marked_test_rows_are_scikit_learns(launch):
    app = launch("iris", "data").type("settings.test_size", "30%").unfold().type("settings.seed", 7)
    y = app.workspace.analysis.y.codes
    for stratify in (None, y):
        expected = train_test_split(np.arange(150), test_size=0.3, random_state=7, stratify=stratify)[1]
        assert [r for r, part in enumerate(shown(app, "Part")) if part == "test"] == sorted(expected)
        app.unfold().click("settings.stratify")


def test_filters_list_the_mistakes_of_a_part(launch):
    app = launch("heart", "data").click("data.mistakes")
    assert len(labels(app)) == (227 - 186) + (76 - 69)
    assert all(label.startswith("✗") for label in labels(app))
    app.choose("data.part", "test")
    assert app.text("data.listed").startswith("7 of 303 rows")
    assert all(a != b for a, b in zip(shown(app, "Predicted", 7), shown(app, "diagnosis", 7), strict=True))


def test_a_confusion_cell_filters_until_it_is_cleared(launch):
    app = launch("heart", "band")
    app.workspace.set_view(
        {"tab": "data", "data": DataView(part="test", true="disease", predicted="healthy")}
    )
    assert len(labels(app)) == app.workspace.analysis.test.matrix[0, 1] > 0
    assert app.text("data.pair") == "Only rows whose class is “disease”, predicted as “healthy”"
    assert app.text("data.explain") == f"Explain row {labels(app)[0][2:]}"
    assert len(labels(app.click("data.clear_pair"))) == 76
    assert app.window.control("data.pair") is None


def test_a_heading_sorts_up_then_down_then_not_at_all(launch):
    app = launch(table_of("y", x=[10, np.nan, 9, -2], y=list("abab")), "data")
    assert shown(click_heading(app, "x"), "x") == ["−2", "9", "10", "?"]
    assert shown(click_heading(app, "x"), "x") == ["10", "9", "−2", "?"]
    assert shown(click_heading(app, "x"), "x") == ["10", "?", "9", "−2"]


def test_a_picked_row_leads_to_explain_and_back(launch):
    app = click_heading(launch("heart", "data"), "Probability")
    row = int(np.argmin(app.workspace.analysis.predictions.posterior.max(axis=1)))
    assert click_cell(app, 0, 4).workspace.project.view.row == row
    assert app.click("data.explain").workspace.project.view.tab == "explain"
    app.workspace.pick_row(200)
    assert app.go("data").text("data.explain") == "Explain row 201"
    assert press(click_cell(app, 3, 1), Key.Key_Return).workspace.project.view.tab == "explain"


def test_one_click_sets_a_kind_or_the_class(launch):
    app = launch("heart", "data").click("data.page[columns]")
    assert click_cell(app, 0, 4, id="data.columns").rows("data.columns")[0][-1] == "Ignored: your choice."
    assert "from 12 columns" in app.text("data.heading")
    assert "measurement" in click_cell(app, 4, 5, id="data.columns").message
    assert click_cell(app, 1, 5, id="data.columns").workspace.analysis.target == "sex"
    assert "is the class column" in click_cell(app, 1, 4, id="data.columns").message


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
def test_a_headings_second_line_offers_the_kinds(launch):
    app = click_heading(launch("heart", "data"), "age", y=34)
    menu = app.window.findChild(QMenu, "data.column_choices")
    action = next(action for action in menu.actions() if action.text() == "Category")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert app.wait().workspace.analysis.kinds["age"] == "category"


def test_a_textbook_exercise_is_typed_in_by_keyboard(launch):
    app, date = launch("iris", "band"), load_example("date")
    app.window.activateWindow()
    app.menu("file.new")
    assert app.workspace.analysis is None
    for name in date.names:
        press(write(press(app, Key.Key_F2, SHIFT), name + "\n"), Key.Key_Right)
    press(app, Key.Key_Home)
    for r in range(len(date)):
        write(app, "\t".join(column.cell(r) for column in date.columns) + "\n\t"[r % 2])
    write(app, "Overcast\tMild\n")
    assert titles(app)[:3] == list(date.names)
    assert shown(app, "Temp")[:14] == [date["Temp"].cell(r) for r in range(14)]
    assert app.rows("data.table")[14] == ["Overcast", "Mild", "?", "neither", "● Yes", "87.0%"]
    for _ in range(3 + 14 * 3 + 2):
        app.menu("edit.undo")
    assert len(app.workspace.project.table) == 0 and titles(app)[0] == "feature 1"


def test_an_edit_lands_in_the_right_row_of_a_sorted_table(launch):
    app = click_heading(launch(table_of("y", x=[5, 1, 3, 8], y=list("abab")), "data"), "x")
    write(click_cell(app, 0, 0), "9\n")
    assert list(app.workspace.project.table["x"].numbers) == [5, 9, 3, 8]
    assert shown(app.menu("edit.undo"), "x") == ["1", "3", "5", "8"]


def test_escape_and_an_untouched_editor_change_nothing(launch):
    app = click_cell(launch("iris", "data"), 0, 0)
    press(write(app, "77"), Key.Key_Escape)
    write(app, "\n\n")
    press(write(press(app, Key.Key_F2, SHIFT), "other"), Key.Key_Escape)
    assert not app.workspace.history.canUndo()


@pytest.mark.parametrize("command", ["view.theme.dark", "view.band"])
def test_a_cell_that_is_being_typed_is_kept_when_the_tab_goes(launch, command):
    app = write(click_cell(launch("iris", "data"), 0, 0), "77").menu(command)
    assert app.workspace.project.table.columns[0].cell(0) == "77"


def test_a_spreadsheet_pasted_into_a_blank_table_brings_its_header(launch):
    QApplication.clipboard().setText("size\tfruit\n1\tfig\n2\tfig\n8\tpear\n9\tpear\n")
    app = press(click_cell(launch("iris", "data").menu("file.new"), 0, 0), Key.Key_V, CTRL)
    assert titles(app)[:2] == ["size", "fruit"] and app.text("summary.train_correct") == "4/4"


def test_text_in_a_number_column_is_marked_as_a_stray(launch):
    app = write(click_cell(launch("iris", "data"), 1, 0), "oops\n")
    assert app.rows("data.table")[1][0] == "⚠ oops"
    assert "No number in row 2" in app.click("data.page[columns]").rows("data.columns")[0][-1]


def test_cells_are_copied_cleared_and_pasted_past_the_end(launch):
    app = launch("date", "data")
    press(click_cell(click_cell(app, 0, 0), 2, 2, SHIFT), Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "Sunny\tHot\tNo\nSunny\tHot\tNo\nOvercast\tHot\tYes"
    assert shown(press(app, Key.Key_Delete), "Weather")[:4] == ["?", "?", "?", "Rainy"]
    press(click_cell(app, 13, 0), Key.Key_V, CTRL)
    assert shown(app, "Weather")[12:] == ["Overcast", "Sunny", "Sunny", "Overcast"]
    assert app.menu("edit.undo").menu("edit.undo").workspace.project.table is load_example("date")


def test_rows_and_columns_are_added_and_deleted(launch):
    app = launch("date", "data")
    press(click_cell(click_cell(app, 0, 0), 1, 0, SHIFT), Key.Key_Delete, CTRL)
    assert shown(press(app, Key.Key_I, CTRL), "Weather")[:3].count("?") == 1
    assert len(app.workspace.project.table) == 13
    write(app.click("data.add_row"), "Foggy\n")
    assert shown(app, "Weather")[13] == "Foggy"
    write(app.click("data.add_column"), "Wind\n")
    assert app.workspace.project.table.names == ("Weather", "Temp", "Wind", "Date")
    press(click_cell(app, 0, 3), Key.Key_Delete, CTRL | SHIFT)
    assert app.workspace.analysis is None and "no class column" in app.text("data.caption")
    assert app.menu("edit.undo").workspace.analysis.target == "Date"


def test_a_name_that_is_taken_is_refused(launch):
    app = write(press(click_cell(launch("date", "data"), 0, 0), Key.Key_F2, SHIFT), "Temp\n")
    assert "already a column" in app.message and titles(app)[0] == "Weather"


@pytest.mark.parametrize("shape", [(200_000, 3), (40, 3000)])
def test_a_large_table_is_sorted_and_edited_in_the_background(launch, shape):
    table = numbers(*shape)
    app = click_heading(launch(table, "data"), "x1")
    lowest = int(np.argmin(table["x1"].numbers))
    assert click_cell(app, 0, titles(app).index("x1")).workspace.project.view.row == lowest
    press(app, Key.Key_Delete, CTRL)
    assert np.array_equal(
        app.workspace.project.table["x1"].numbers, edits.delete_rows(table, [lowest])["x1"].numbers
    )
    press(press(app, Key.Key_A, CTRL), Key.Key_C, CTRL)
    assert "At most 100,000 cells" in app.message


@pytest.mark.parametrize(("example", "alpha", "surest"), [("cancer", 1, ">99.9%"), ("date", 0, "100.0%")])
def test_a_posterior_reads_as_in_explain_and_is_certain_only_after_a_zero(launch, example, alpha, surest):
    app = launch(example, "data", {"settings.alpha": alpha})
    row = int(app.workspace.analysis.predictions.posterior.max(axis=1).argmax())
    assert shown(app, "Probability")[row] == surest
    app.workspace.pick_row(row, explain=True)
    assert app.wait().text("explain.heading").endswith(surest)


def test_sorting_by_keyboard_with_no_cell_chosen_takes_the_first_column(launch):
    app = launch("heart", "data")
    app.widget("data.table").setCurrentIndex(QModelIndex())
    app.menu("data.column_menu")
    menu = app.window.findChild(QMenu, "data.column_choices")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[-1]).center())
    assert app.wait().workspace.project.view.data.sort == "part"
