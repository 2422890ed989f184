import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QTextCharFormat, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QTableView

from gnb_desktop.data.column import Column, encode
from gnb_desktop.data.table import Table
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.ui.styling.theme import class_styles
from tests.driver import LEFT, NO_BUTTON, NO_KEYS
from tests.tables import awkward, table_of

MANNING = {
    "Chinese Beijing Chinese": "China",
    "Chinese Chinese Shanghai": "China",
    "Chinese Macao": "China",
    "Tokyo Japan Chinese": "Other",
}


def texts(labelled):
    return Table(
        "texts",
        (Column("text", encode(labelled), "text"), Column("y", encode(labelled.values()), "category")),
        "y",
    )


def sheet(app):
    return {cells[0]: cells[1:] for cells in app.rows("explain.table")}


def value_of(app, id):
    return Scene(app.workspace.project, app.workspace.analysis)[f"explain.{id}"].value


def click(app, factor, column=0):
    table = app.widget("explain.table")
    index = table.model().index(list(sheet(app)).index(factor), column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    app.wait()


def enter(app, **values):
    for factor, text in values.items():
        click(app, factor, 1)
        editor = app.widget("explain.value")
        line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
        QTest.keyClick(line, Qt.Key.Key_Delete)
        QTest.keyClicks(line, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        app.wait()


def test_the_date_a_zero_its_repair_and_a_tie(launch):
    app = launch("date", "explain").click("explain.new_case").type("settings.alpha", 0)
    enter(app, Weather="Overcast", Temp="Mild")
    assert [cells[3] for cells in app.rows("explain.table")[:3]] == ["9/14", "× 4/9", "× 4/9"]
    assert app.rows("explain.totals")[0] == ["product", "", "0", "8/63 = 0.1270"]
    assert "“No” is ruled out: none of its training rows has Weather = Overcast" in app.text(
        "explain.remarks"
    )
    app.type("settings.alpha", 1)
    assert sheet(app)["posterior"][2] == "20/23 = 87.0%"
    enter(app, Weather="sunny")
    assert app.text("explain.heading") == "Your case: a tie at 50.0%, given to Yes"
    assert "larger prior" in app.text("explain.remarks")
    assert app.type("settings.alpha", 0).text("explain.heading").startswith("Your case: No,")


def test_a_level_can_be_picked_from_the_list(launch):
    app = launch("date", "explain")
    click(app, "Weather", 1)
    QTest.keyClick(app.widget("explain.value"), Qt.Key.Key_Up)
    assert sheet(app.wait())["Weather"][0] == "Rainy"


@pytest.mark.parametrize(
    ("file", "temperature", "humidity", "name", "expected"),
    [
        ("weather.nominal.arff", "cool", "high", "no", 0.795417),
        ("weather.numeric.arff", "66", "90", "yes", 0.2079),
    ],
)
def test_the_weather_files(launch, real_data, file, temperature, humidity, name, expected):
    app = launch(real_data / file, "explain").click("explain.new_case").type("settings.alpha", 0)
    enter(app, outlook="sunny", temperature=temperature, humidity=humidity, windy="TRUE")
    assert value_of(app, f"posterior[{name}]") == pytest.approx(expected, abs=5e-7 if name == "no" else 5e-5)
    assert any(cell.endswith(f"{expected:.1%}") for cell in sheet(app)["posterior"])


def test_manning_by_counts_and_by_presence(launch):
    app = launch(texts(MANNING), "explain").type("explain.message", "Chinese Chinese Chinese Tokyo Japan")
    assert sheet(app)["“chinese”"] == ["3 times", "× ((5 + 1)/(8 + 6))³", "× ((1 + 1)/(3 + 6))³"]
    assert [cell.split()[-1] for cell in sheet(app)["product"][1:]] == ["0.0003012", "0.0001355"]
    assert value_of(app, "product[China]") == pytest.approx(0.00030121, abs=5e-9)
    app.unfold().choose("settings.text_model", "presence")
    assert sheet(app)["product"][1:] == ["0.005184", "0.02195"]
    assert sheet(app)["absent words"] == ["3 words", "× 0.2160", "× 0.2963"]
    assert app.text("explain.heading").startswith("Your case: Other")
    click(app, "absent words")
    assert [cells[1:] for cells in app.rows("explain.counts")] == [["0.6000", "0.6667"]] * 3


def test_a_product_too_small_for_a_float(launch):
    app = launch(texts({"x x y": "a", "x y y": "b"}), "explain").click("explain.new_case")
    QApplication.clipboard().setText("x " * 700 + "y " * 699)
    app.widget("explain.message").paste()
    assert sheet(app.wait())["posterior"][1:] == ["60.0%", "40.0%"]
    assert sheet(app)["product"][1].endswith("× 10⁻⁴³⁴")
    assert "underflow" in app.text("explain.remarks")
    app.choose("explain.arithmetic", "logs")
    score = math.log(0.5) + 700 * math.log(0.6) + 699 * math.log(0.4)
    assert sheet(app)["log score"][1] == f"−{-score:.3f}"


def test_an_undefined_result_names_its_zeros(launch):
    app = launch(table_of("y", u=list("pqq"), v=list("pqq"), y=list("abb")), "explain").type(
        "settings.alpha", 0
    )
    enter(app, v="q")
    assert "undefined" in app.text("explain.heading")
    assert sheet(app)["posterior"][1:] == ["undefined", "undefined"]
    assert "“a” is ruled out: none of its training rows has v = q" in app.text("explain.remarks")
    assert "“b” is ruled out: none of its training rows has u = p" in app.text("explain.remarks")


def test_typing_a_message_on_the_sms_collection(launch, real_data):
    changes = {"settings.seed": 1, "settings.convention": "scikit-learn"}
    app = launch(real_data / "SMSSpamCollection", "explain", changes)
    assert app.workspace.analysis.test.correct == 1378
    assert app.type("explain.message", "Sorry, later").text("explain.heading").startswith("Your case: ham")
    message = "Sorry! Claim your FREE prize zzqx"
    assert app.type("explain.message", message).text("explain.heading").startswith("Your case: spam")
    model, box = app.workspace.analysis.model, app.widget("explain.message")
    expected = model.predict(model.encode({model.names[0]: [message]})).posterior[0, 1]
    assert value_of(app, "posterior[spam]") == pytest.approx(expected)
    ham, spam = class_styles(model.classes)
    looks = {part.cursor.selectedText(): QTextCharFormat(part.format) for part in box.extraSelections()}
    assert [looks[word].foreground().color().name() for word in ("Sorry", "prize")] == [
        ham.colour,
        spam.colour,
    ]
    assert [word for word, look in looks.items() if look.fontStrikeOut()] == ["zzqx"]
    assert [mark.style and mark.style.glyph for mark in box.marks] == ["●", "▼", "▼", "▼", "▼", None]
    assert app.menu("edit.undo").widget("explain.message").toPlainText() == "Sorry, later"


def test_words_after_an_emoji_are_marked_in_their_place(launch):
    app = launch("mail", "explain", {"explain.values": {"message": "🎉🎉 free\nlunch"}})
    assert [part.cursor.selectedText() for part in app.widget("explain.message").extraSelections()] == [
        "free",
        "lunch",
    ]


def test_what_if_leaves_the_data_alone(launch):
    app = launch("heart", "explain").type("row", 13)
    table, before = app.workspace.project.table, sheet(app)
    enter(app, age="70,5")
    assert sheet(app)["age"][0] == "70.5 years"
    assert sheet(app)["posterior"] != before["posterior"]
    enter(app, age="old")
    assert "“age” takes a number" in app.message
    enter(app, age="4,500")
    assert "could mean 4500 or 4.5" in app.message
    assert sheet(app)["age"][0] == "70.5 years"
    click(app, "sex")
    QTest.keyClick(app.widget("explain.table"), Qt.Key.Key_Delete)
    assert sheet(app)["sex"] == ["blank", "skipped", "skipped"]
    assert app.text("explain.remarks") == "Skipped as blank: “sex”."
    assert sheet(app.click("explain.reset")) == before
    assert sheet(app.menu("edit.undo"))["age"][0] == "70.5 years"
    assert sheet(app.click("explain.next").click("explain.previous")) == before
    assert app.workspace.project.table is table


def test_a_value_is_reached_and_typed_by_keyboard(launch):
    app = launch("iris", "explain")
    click(app, "prior")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_7):
        QTest.keyClick(app.widget("explain.table"), key)
    QTest.keyClicks(app.widget("explain.value"), ".25")
    QTest.keyClick(app.widget("explain.value"), Qt.Key.Key_Return)
    assert sheet(app.wait())["sepal length"][0] == "7.25 cm"


def test_an_open_editor_does_not_write_into_the_next_row(launch):
    app = launch("iris", "explain")
    click(app, "sepal length", 1)
    QTest.keyClicks(app.widget("explain.value"), "99")
    app.click("explain.next")
    assert app.window.control("explain.value") is None
    assert app.workspace.project.view.explain.values == {}


def test_an_open_editor_closes_when_the_factors_change(launch):
    app = launch(awkward(3), "explain")
    click(app, "=1+1", 1)
    assert app.unfold().choose("settings.text_model", "presence").window.control("explain.value") is None


def test_a_factor_shows_its_source_and_can_be_dragged(launch):
    app = launch("heart", "explain").type("row", 13)
    click(app, "chest pain")
    counts = {cells[0]: cells[1] for cells in app.rows("explain.counts")}
    assert f"({counts['non-anginal']} + 1) / ({counts['all']} + 1 × 4)" in app.text("explain.formula")
    click(app, "age")
    assert f"56 − {app.workspace.analysis.curves('age').mu[0]:.2f}" in app.text("explain.formula")
    app.drag("explain.curves", (56, 0.02), (70, 0.02))
    assert float(sheet(app)["age"][0].split()[0]) == pytest.approx(70, abs=0.6)
    assert sheet(app.menu("edit.undo"))["age"][0] == "56 years"
    totals = app.widget("explain.totals")
    QTest.mouseClick(totals.viewport(), LEFT, pos=QPoint(10, 10))
    assert app.text("explain.blackboard").endswith(sheet(app)["posterior"][1])


def test_jumping_to_mistakes_and_to_the_most_uncertain_row(launch):
    app = launch("iris", "explain")
    analysis = app.workspace.analysis
    wrong = np.flatnonzero(analysis.predictions.label != analysis.y.codes) + 1
    assert [int(app.click("explain.next_mistake").text("row")) for _ in range(len(wrong) + 1)] == [
        *wrong,
        wrong[0],
    ]
    assert app.text("explain.caption").startswith("A mistake")
    app.click("explain.most_uncertain")
    assert f"{analysis.predictions.posterior.max(axis=1).min():.1%}" in app.text("explain.heading")


@pytest.mark.parametrize("turns", [0, 1, 40])
def test_bars_stay_beside_their_rows_as_the_table_scrolls(launch, turns):
    app = launch("cancer", "explain", {"row": 40}, size=(1024, 700))
    table, plot = app.widget("explain.table"), app.widget("explain.waterfall")
    at = QPointF(plot.geometry().center())
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, -120 * turns), NO_BUTTON, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(plot.parent(), wheel)
    assert (table.verticalOffset() > 0) == (turns > 0)
    picture, styles, bars = plot.grab().toImage(), class_styles(app.workspace.analysis.classes), []
    for row in range(31):
        cell, step = table.visualRect(table.model().index(row, 0)), plot.waterfall.step(row)
        start, end = plot.x_of(step.start), plot.x_of(step.end)
        if table.viewport().rect().contains(cell) and abs(end - start) > 8:
            y = plot.mapFromGlobal(table.viewport().mapToGlobal(cell.center())).y()
            x = round(start + math.copysign(2, end - start))
            painted = [
                dy for dy in range(-10, 12) if picture.pixelColor(x, y + dy) == QColor(styles[step.k].colour)
            ]
            assert (painted[0] + painted[-1]) / 2 == pytest.approx(0.5, abs=1)
            bars.append((row, QPoint(x, y)))
    assert len(bars) >= 2
    row, point = bars[-1]
    QTest.mouseClick(plot, LEFT, pos=point)
    assert table.currentIndex().row() == row


def test_a_value_low_in_the_table_opens_although_the_rows_move(launch):
    app = launch("heart", "explain")
    table = app.widget("explain.table")
    point = table.visualRect(table.model().index(13, 1)).center()
    app.drag_pixels(table.viewport(), point, point)
    editor = app.widget("explain.value")
    assert editor.accessibleName() == "Value of thallium scan"
    assert table.viewport().rect().contains(editor.geometry())


def test_the_exported_waterfall_has_every_row_and_its_name(launch):
    plot = launch("cancer", "explain", size=(1024, 700)).widget("explain.waterfall")
    alone = plot.for_export()
    names = [step.name for _, step in alone.steps(alone.waterfall, alone.rows())]
    assert (len(names), names[1]) == (31, "mean radius = 17.99")
    assert alone.grab().height() > alone.rows().band(31) > plot.height()


def test_many_classes_with_awkward_names(launch):
    app = (
        launch(awkward(19), "explain", size=(1080, 768))
        .unfold()
        .choose("explain.left", "<=50K")
        .choose("explain.right", "=1+1")
    )
    assert "<=50K against =1+1" in app.widget("explain.waterfall").accessibleDescription()
    table, more = app.widget("explain.table"), app.widget("explain.classes")
    QTest.keyClick(more, Qt.Key.Key_End)
    assert [table.isColumnHidden(column) for column in (0, 1, 2, 20)] == [False, False, True, False]
    for factor in list(sheet(app))[:-3]:
        click(app, factor)
        assert "<=50K" in app.text("explain.formula") or sheet(app)[factor][1] == "skipped"


def test_a_row_can_be_typed_as_the_app_writes_it(launch):
    assert launch("lanes", "explain").type("row", "1,000").text("explain.heading").startswith("Row 1,000:")


def test_rows_stay_in_line_with_their_bars_as_a_message_grows(launch):
    app = launch("mail", "explain", {"explain.typed": True})
    words = ["buy", "bitcoin", "now", "are", "you", "from", "the", "team"]
    for count in (3, 4, 5, 8, 2):
        app.workspace.set({"explain.values": {"message": " ".join(words[:count])}}, "Message")
        table = app.wait().widget("explain.table")
        assert {table.rowHeight(row) for row in range(count + 1)} == {
            app.widget("explain.totals").rowHeight(0)
        }


@pytest.mark.parametrize(
    ("unit", "typed", "number"),
    [("%", "10%", 10), ("%", "10", 10), ("K", "125K", 125), ("K", "125000", 125), (" kg", "7,5 kg", 7.5)],
)
def test_a_typed_value_means_what_it_does_in_the_table(launch, write, unit, typed, number):
    rows = "".join(f"{40 + 7 * n}{unit},{'ab'[n % 2]}\n" for n in range(9))
    app = launch(write("units.csv", "size,class\n" + rows), "explain")
    enter(app, size=typed)
    assert sheet(app)["size"][0].replace(" ", "") == f"{number}{unit.strip()}"


def test_tab_takes_a_value_and_opens_the_next_and_stops_at_either_end(launch):
    app = launch("iris", "explain")
    names = list(sheet(app))[1:5]
    click(app, names[0], 1)
    for name in names:
        editor = app.widget("explain.value")
        assert editor.accessibleName() == f"Value of {name}"
        QTest.keyClicks(editor, "3")
        QTest.keyClick(editor, Qt.Key.Key_Tab)
    assert app.wait().workspace.project.view.explain.values == dict.fromkeys(names, "3")
    click(app, names[0], 1)
    QTest.keyClick(app.widget("explain.value"), Qt.Key.Key_Backtab)
    assert app.wait().widget("explain.table").state() != QTableView.State.EditingState
