"""What a first-time user meets with a file of their own."""

import re
import zlib

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from gnb_desktop.cli import main
from gnb_desktop.data.importing.load import load
from gnb_desktop.study.export.report.markup import WIDTH, page, picture
from gnb_desktop.ui.export.documents import save_document
from gnb_desktop.ui.export.pictures import png
from gnb_desktop.work import drain
from tests.journeys.tabs.test_data import click_cell
from tests.stress import hands

PUPILS = "Zeit;Kurs;Prüfung\n1,5;Bio;nein\n2,25;Bio;nein\nk.A.;Chemie;ja\n7,5;Chemie;ja\n8;Bio;ja\n"
PUPILS += "3,5;Bio;nein\n" * 20


def active(app):
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)
    return app


@pytest.fixture
def pupils(tmp_path):
    (path := tmp_path / "pupils.csv").write_text(PUPILS, encoding="cp1252")
    return path


def test_undo_in_a_number_box_undoes_the_number_and_not_just_its_text(launch):
    app = active(launch(tab="data"))
    app.unfold().widget("settings.seed").setFocus()
    hands.press(app.window, "Ctrl+A", "5", "Return", "Ctrl+Z")
    assert app.wait().text("summary.split").endswith("seed 22") and app.text("settings.seed") == "22"
    hands.press(app.window, "Ctrl+Y", "End", "7", "Ctrl+Z")
    assert app.wait().text("summary.split").endswith("seed 5") and app.text("settings.seed") == "5"


def test_undo_works_once_tab_has_opened_the_next_cell(launch):
    app = active(launch(tab="data"))
    click_cell(app, 0, app.widget("data.table").contents.place_of("age"))
    hands.write(app.window, "99")
    hands.press(app.window, "Tab")
    assert app.wait().workspace.project.table["age"].cell(0) == "99"
    hands.press(app.window, "Ctrl+Z")
    assert app.wait().workspace.project.table["age"].cell(0) == "63"


@pytest.mark.parametrize("key", ["Down", "End", "W"])
def test_a_stray_key_on_the_data_set_only_opens_its_list(launch, key):
    app = active(launch())
    app.widget("source").setFocus()
    QTest.keyClick(app.widget("source"), getattr(Qt.Key, f"Key_{key}"))
    assert app.wait().workspace.project.table.example == "heart"
    hands.press(QApplication.activePopupWidget(), "Down", "Return")
    assert app.wait().workspace.project.table.example != "heart"


@pytest.mark.parametrize(("example", "told"), [("heart", True), ("date", False), ("lanes", False)])
def test_deleting_rows_says_when_a_random_split_is_kept(launch, example, told):
    app = click_cell(launch(example, "data"), 3, 4).menu("data.delete_rows")
    assert ("Split kept" in app.text("summary.split")) == told


def test_new_rows_keep_their_spelling_and_say_first_what_was_skipped(launch, pupils, monkeypatch):
    app = launch(drain(load(pupils)), "data")
    assert "k.A." in app.text("data.caption") and "…" not in app.text("data.caption")
    (new := pupils.with_name("new.csv")).write_text("Zeit;Kurs;Schüler\n7,25;Kunst;Jörg\n", encoding="cp1252")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(new), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(pupils.with_name("out.csv")), ""))
    notices = app.unfold().click("data.classify").text("new_rows.notices")
    assert 0 < notices.index("Kunst") < notices.index("cp1252")
    app.click("new_rows.save")
    saved = pupils.with_name("out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert saved[1].startswith("7,25;Kunst;Jörg;ja;0,9") and "." not in saved[1]


def test_the_command_line_writes_commas_whatever_it_read(pupils):
    assert main(["export", str(pupils), "-o", str(out := pupils.with_name("out.csv"))]) == 0
    assert out.read_text(encoding="utf-8-sig").splitlines()[1].startswith("1.5,Bio,nein,")


def test_the_widest_picture_lies_within_the_page_of_a_pdf(launch, tmp_path):
    wide = picture(png(launch().window.grab().toImage()), WIDTH - 4, 300, "")
    save_document(page("Title", [f"<p>{wide}</p>"]), path := tmp_path / "a.pdf")
    streams = re.findall(rb"stream\n(x.*?)endstream", path.read_bytes(), re.DOTALL)
    drawing = next(text for stream in streams if b" Do" in (text := zlib.decompress(stream))[-2000:])
    room = float(re.search(rb"0 0 m\n(\S+) 0 l", drawing)[1])
    scale, left, width = map(float, re.search(rb"(\S+) 0 0 \S+ (\S+) \S+ cm\n(\d+) .* Do", drawing).groups())
    assert 0.9 * room < left + scale * width <= room


def test_a_car_s_label_goes_when_the_pointer_leaves_or_the_model_changes(launch):
    app = launch("lanes", "lanes")
    plot, table = app.widget("lanes.plot"), app.workspace.project.table
    row = app.workspace.analysis.split.test[0]
    car = table["s"].numbers[row], table["d"].numbers[row]
    assert app.hover("lanes.plot", car) and plot.tip
    QApplication.sendEvent(plot, QEvent(QEvent.Type.Leave))
    assert not plot.tip
    assert app.hover("lanes.plot", (car[0] + 0.1, car[1])) and plot.tip
    app.workspace.set({"settings.priors": "equal"}, "Priors")
    assert not plot.tip
