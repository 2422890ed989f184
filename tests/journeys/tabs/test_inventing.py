import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.study.exercises import blank_exercise
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.study.topics.features.inventing.table import invented_table
from gnb_desktop.work import drain


def inventing(launch, source):
    return launch(source, "features").choose("features.show", "invented")


def test_invented_rows_stand_under_real_ones_and_follow_the_seed(launch):
    app = inventing(launch, "iris").type("invent.rows", 40)
    real, first = app.rows("invent.real_rows"), app.rows("invent.invented_rows")
    assert len(first) == 40 and [row[0] for row in real] == [row[0] for row in first]
    table = app.workspace.project.table
    known = {tuple(table[name].cell(i) for name in table.names[:4]) for i in range(len(table))}
    assert all(tuple(row[1:]) in known for row in real) and sum(tuple(row[1:]) in known for row in first) < 3
    assert "the link is lost" in app.text("features.caption")
    assert app.click("invent.again").rows("invent.invented_rows") != first and app.text("invent.seed") == "1"
    assert app.type("invent.seed", 0).rows("invent.invented_rows") == first


def test_the_samples_open_as_the_table_that_the_command_line_prints(launch):
    app = inventing(launch, "penguins").type("invent.rows", 500).type("invent.seed", 7)
    expected = invented_table(app.workspace.analysis, 500, 7)
    opened = app.click("invent.open").workspace.project
    assert (opened.table.name, opened.view.tab) == ("Invented from Palmer penguins", "data")
    assert np.array_equal(opened.table["body mass"].numbers, expected["body mass"].numbers)
    assert app.workspace.analysis.test.accuracy > 0.9


def test_messages_stand_beside_messages_and_stay_text(launch, write):
    lines = [f"<b>win</b> cash prize now {i},<i>spam</i>\nsee you at lunch today {i},ham" for i in range(8)]
    app = inventing(launch, write("notes.csv", "\n".join(["message,class", *lines])))
    real, invented = (app.widget(f"invent.{it}_messages").toPlainText() for it in ("real", "invented"))
    assert "see you at lunch today" in real and "<i>spam</i>" in real and "<i>spam</i>" in invented
    assert invented.count("see you at lunch today") < 3 and invented.count("lunch") > 20
    assert "word salad" in app.text("features.caption")


def test_invented_digits_are_speckled_but_as_dark_as_the_real_ones(launch):
    app = inventing(launch, "digits")
    shades = []
    for id in ("invent.real_pictures", "invent.invented_pictures"):
        images = [it.image for it in app.widget(id).in_sight().values()]
        shades.append({it.pixel(x, y) for it in images for x in range(8) for y in range(8)})
    assert shades[0] == shades[1] and len(shades[0]) == 2
    real, invented = (float(app.text(f"features.{it}_roughness")[:-1]) for it in ("real", "invented"))
    assert invented > real + 2


def test_the_game_keeps_score_and_its_buttons_stay_put(launch, tmp_path):
    app, right = inventing(launch, "iris").click("invent.play"), 0
    table, place = app.workspace.project.table, app.widget("invent.next").geometry()
    for played in range(1, 9):
        shown = [value for _, value in app.rows("invent.specimen_row")]
        assert not app.text("invent.verdict").strip() and not app.widget("invent.next").isEnabled()
        verdict = app.click("invent.guess[real]").text("invent.verdict")
        if verdict.startswith("✓"):
            right, row = right + 1, int(verdict.split()[-1].rstrip(".")) - 1
            assert shown == [table[name].cell(row) for name in table.names[:4]]
        assert f"{right} of {played} right" in app.text("features.heading")
        assert not app.widget("invent.guess[invented]").isEnabled()
        assert app.widget("invent.next").geometry() == place
        app.click("invent.next")
    assert 0 < right < 8
    drain(save_project(app.workspace.project, tmp_path / "game.gnb"))
    assert f"{right} of 8 right" in launch(drain(load_project(tmp_path / "game.gnb")), "features").text(
        "features.heading"
    )
    assert app.click("invent.restart").text("features.heading") == "Real or invented?"
    assert app.click("invent.leave").widget("invent.invented_rows")


@pytest.mark.parametrize(("example", "shown"), [("mail", "message"), ("digits", "picture")])
def test_the_game_is_played_with_the_keyboard(launch, example, shown):
    app = inventing(launch, example).click("invent.play")
    assert app.widget(f"invent.specimen_{shown}")
    app.window.activateWindow()
    app.widget("invent.guess[invented]").setFocus()
    for _ in range(5):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
        app.wait()
    assert "of 3 right" in app.text("features.heading")


def test_an_exercise_has_invented_rows_but_no_game(launch):
    app = inventing(launch, blank_exercise(["A", "B"], {"x": ()}))
    assert len(app.rows("invent.invented_rows")) == 200
    assert app.window.control("invent.play") is None and app.window.control("invent.real_rows") is None


def test_the_game_says_what_gave_an_invented_row_away_once_it_is_guessed(launch):
    app = inventing(launch, "cancer").click("invent.play")
    for _ in range(6):
        assert not app.text("invent.giveaway").strip()
        is_invented = "invented" in app.click("invent.guess[real]").text("invent.verdict")
        assert ("“" in app.text("invent.giveaway")) == is_invented
        app.click("invent.next")
