import csv
import json
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gnb_desktop.study.storage.sources import Source, open_source
from gnb_desktop.ui.session.recent import recent_paths
from gnb_desktop.ui.widgets.notices import MessageBar
from tests.driver import LEFT, NO_KEYS
from tests.unsaved import take_remedy

FRUIT = (
    "weight,colour,fruit\n150,red,apple\n170,green,apple\n160,red,apple\n120,yellow,pear\n110,green,pear\n"
)
# The oldest PySide6 that we allow has only the form that the newest deprecates.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")


def drop(app, *paths):
    """Through the native window, as the system does, onto whatever lies in the middle of it."""
    data, middle = QMimeData(), QPointF(700, 400)
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    offered = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, NO_KEYS)
    events = (
        QDragEnterEvent(middle.toPoint(), *offered),
        QDragMoveEvent(middle.toPoint(), *offered),
        QDropEvent(middle, *offered),
    )
    for event in events:
        QApplication.sendEvent(app.window.windowHandle(), event)
    assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    return app.wait()


def scores(app):
    return app.text("summary.train_correct"), app.text("summary.test_correct")


@pytest.fixture
def answer(monkeypatch):
    """Stands in for the system's file dialogs."""

    def with_paths(*paths):
        names = [str(path) for path in paths]
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: names[0])

    return with_paths


def test_dropping_the_heart_lab_file_on_a_plot_gives_the_published_figures(launch, real_data):
    app = drop(launch("iris", "band"), real_data / "heart.csv")
    assert scores(app) == ("193/227", "63/76")
    assert app.text("data.heading") == "Predicting target from 13 columns: 47 mistakes in 303 rows"
    assert "“target” was taken as the class column" in app.text("data.caption")
    assert recent_paths() == [real_data / "heart.csv"]


def test_dropping_the_four_lane_files_gives_the_published_figure(launch, real_data):
    app = drop(launch("iris", "data"), *sorted((real_data / "lanes").glob("*.txt")))
    assert app.text("summary.test_correct") == "211/250"
    assert app.workspace.project.view.tab == "lanes"


def test_a_test_file_and_its_labels_can_be_added_and_removed(launch, real_data, answer):
    lanes = real_data / "lanes"
    answer(lanes / "train_states.txt", lanes / "train_labels.txt")
    app = launch("iris", "data").menu("file.open").go("data")
    answer(lanes / "test_states.txt", lanes / "test_labels.txt")
    assert app.unfold().click("data.test_file").text("summary.test_correct") == "211/250"
    assert app.unfold().window.control("settings.seed") is None
    assert (
        app.choose("settings.given_split", False)
        .text("summary.split")
        .endswith("750 train / 250 test · seed 22")
    )
    assert app.click("data.remove_test_rows").text("summary.split").startswith("750 rows")


def test_every_real_file_opens_through_the_window(launch, real_data):
    app = launch("date", "data")
    app.window.saving.may_leave = lambda closing=False: True
    for name, expected in json.loads((real_data / "expected.json").read_text(encoding="utf-8")).items():
        drop(app, real_data / name)
        assert app.workspace.project.table.name == name, app.message
        if not expected["target_is_guessed"]:
            app.choose("settings.target", expected["target"])
        shown = app.click("data.page[classes]").rows("data.class_table")
        classes = expected["classes"]
        if set(classes) == {"0", "1"}:
            classes = {f"{expected['target']} = {bare}": rows for bare, rows in classes.items()}
        assert {line[0][2:]: int(line[1].replace(",", "")) for line in shown} == classes, name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b,class\n", "no rows"),
        ("x,class\n1,a\n2,a\n3,a\n", "only one class"),
        ("class\na\nb\na\n", "it is the only one"),
        ("%PDF-1.4\0\0\0\1", "a PDF document"),
    ],
)
def test_unusable_data_leaves_the_work_untouched(launch, write, text, cause):
    app = launch("heart", "data").unfold().type("settings.seed", 5)
    before = app.workspace.project
    drop(app, write("bad.csv", text))
    assert cause in app.message and "bad.csv" in app.message
    assert app.workspace.project is before and app.workspace.history.canUndo()
    assert recent_paths() == []


def test_a_missing_file_offers_no_import_options(launch, tmp_path):
    app = drop(launch("iris", "data"), tmp_path / "gone.csv")
    assert "gone.csv" in app.message and not app.window.central_widget.message.buttons


def test_a_badly_guessed_class_can_be_chosen(launch, write):
    lines = "".join(f"{'ab'[i % 2]},{i * 7 % 11},{i * 1.37:.2f}\n" for i in range(40))
    path = write("guess.csv", "side,x,target\n" + lines)
    app = drop(launch("iris", "band"), path)
    assert "measurement" in app.message and app.workspace.project.table.example == "iris"
    take_remedy(app, "Open it and choose the class").choose("settings.target", "side")
    assert app.text("data.heading").startswith("Predicting side from")


def test_the_class_can_be_chosen_in_the_import_panel(launch, write):
    app = drop(launch("iris", "data"), write("one.csv", "side,x,class\na,1,k\nb,5,k\na,2,k\nb,7,k\n"))
    take_remedy(app, "Import options…").choose("import.target", "side").click("import.open")
    assert app.workspace.analysis.classes == ("a", "b")
    assert app.window.control("import.preview") is None


def test_the_import_panel_previews_each_choice_before_it_is_applied(launch, write):
    path = write("town.csv", "town;rain;class\nGabès;1,5;a\nSfax;-99;b\nGabès;2,5;a\nSfax;7,5;b\n", "cp1252")
    app = drop(launch("iris", "data"), path).click("data.import")
    opened = app.workspace.project
    assert app.rows("import.preview")[1] == ["Gabès", "1.5", "a"]
    assert app.widget("import.separator").currentText() == "semicolon (auto)"
    assert app.choose("import.encoding", "cp1251").rows("import.preview")[1][0] == "Gabиs"
    assert app.choose("import.header_row", 0).rows("import.preview")[1][0] == "town"
    assert len(app.choose("import.separator", "|").rows("import.preview")[0]) == 1
    for name in ("encoding", "header_row", "separator"):
        app.choose(f"import.{name}", None)
    assert app.type("import.missing", "-99").rows("import.preview")[2][1] == "missing"
    assert app.workspace.project is opened
    assert app.click("import.open").rows("data.table")[1][:3] == ["Sfax", "?", "▼ b"]


POLISH = "pogoda;wyjście\n" + "słońce;pójść\nśnieg;zostać\nśnieg;pójść\n" * 3


def test_one_click_in_the_message_bar_mends_the_letters(launch, write):
    app = drop(launch("iris", "data"), write("pogoda.csv", POLISH, "cp1250"))
    bar = app.window.findChild(MessageBar)
    assert app.workspace.project.table.names == ("pogoda", "wyjœcie")
    next(button for button in bar.buttons if "cp1250" in button.text()).click()
    app.workspace.jobs.wait()
    assert app.workspace.project.table.names == ("pogoda", "wyjście")
    assert not bar.buttons


def test_the_import_panel_offers_readings_only_where_the_encoding_is_unclear(launch, write):
    app = drop(launch("iris", "data"), write("pogoda.csv", POLISH, "cp1250")).click("data.import")
    assert app.click("import.reading.0").rows("import.preview")[1] == ["słońce", "pójść"]
    assert app.widget("import.encoding").currentText() == "cp1250"
    app = drop(app, write("unicode.csv", POLISH)).click("data.import")
    assert app.window.control("import.reading.0") is None


def test_a_workbook_too_large_for_memory_keeps_the_work(launch, tmp_path):
    cell = (
        '<table:table-cell table:number-columns-repeated="100" office:value-type="float" office:value="1"/>'
    )
    with zipfile.ZipFile(tmp_path / "huge.ods", "w") as book:
        book.writestr(
            "content.xml", f'<table:table-row table:number-rows-repeated="900000">{cell}</table:table-row>'
        )
    app = launch("iris", "data")
    opened = app.workspace.project
    assert "over the limit" in drop(app, tmp_path / "huge.ods").widget("message").text()
    assert app.workspace.project is opened


def test_the_import_panel_chooses_a_sheet_and_outlives_a_change_of_theme(launch, real_data):
    app = drop(launch("iris", "data"), real_data / "Universal Bank_Main.xlsx").menu("file.import_options")
    first = app.rows("import.preview")
    app.menu("view.theme.dark")
    assert app.rows("import.preview") == first
    assert app.choose("import.sheet", app.widget("import.sheet").values[1]).rows("import.preview") != first


def test_cancelling_a_load_keeps_the_work(launch, write):
    app = launch("iris", "data")
    app.window.opening.files([write("long.csv", FRUIT + "130,red,pear\n" * 200_000)])
    cancel = app.window.control("job.cancel")
    assert app.window.control("job.title").text() == "Opening long.csv…"
    cancel.click()
    assert app.wait().workspace.project.table.example == "iris"


def test_unsaved_work_is_asked_about_only_once_the_data_is_usable(launch, write):
    app, asked = launch("iris", "data"), []
    app.window.saving.may_leave = lambda closing=False: asked.append(closing)
    drop(app, write("bad.csv", ""))
    assert asked == []
    drop(app, write("fruit.csv", FRUIT))
    assert asked == [False] and app.workspace.project.table.example == "iris"


def test_pasted_cells_become_a_table(launch):
    app = launch("iris", "band")
    QApplication.clipboard().setText("")
    assert "no cells" in app.menu("file.paste").message
    QApplication.clipboard().setText(FRUIT.replace(",", "\t"))
    assert app.menu("file.paste").text("summary.train_correct") == "5/5"


def test_a_folder_of_texts_opens(launch, write, answer, tmp_path):
    for name, text in {"ham/1": "lunch today", "ham/2": "see you at lunch", "spam/1": "win cash now"}.items():
        write(f"mail/{name}.txt", text)
    answer(tmp_path / "mail")
    assert launch("iris", "data").menu("file.open_folder").workspace.analysis.classes == ("ham", "spam")


def test_codes_that_differ_in_case_can_be_merged_in_one_click(launch, write):
    app = drop(launch("iris", "data"), write("genes.csv", "gene,class\nAa,x\naa,y\nAa,x\nbb,y\n"))
    assert len(app.workspace.project.table["gene"].levels.names) == 3
    assert len(take_remedy(app, "Merge similar levels").workspace.project.table["gene"].levels.names) == 2


def test_one_click_keeps_spellings_apart_and_can_be_undone(launch, write):
    app = drop(launch("iris", "data"), write("votes.csv", "x,class\n1,Yes\n2,yes\n4,Yes\n7,No\n"))
    assert app.workspace.analysis.classes == ("No", "Yes")
    assert take_remedy(app, "Keep spellings apart").workspace.analysis.classes == ("No", "Yes", "yes")
    assert app.menu("edit.undo").workspace.analysis.classes == ("No", "Yes")


def test_an_example_keeps_the_tab_unless_it_misfits(launch):
    app = launch("heart", "band")
    assert app.menu("example.iris").workspace.project.view.tab == "band"
    assert app.menu("example.date").workspace.project.view.tab == "features"


def test_a_launch_argument_opens_with_its_options(launch, write):
    source = Source(str(write("fruit.csv", FRUIT)), settings={"target": "colour"})
    app = launch("heart", "band")
    app.window.opening.launch(open_source(source), source)
    assert app.wait().text("data.heading").startswith("Predicting colour from 2 columns")
    assert app.click("data.import").widget("import.target").currentText() == "colour"


def test_new_rows_are_classified_follow_the_model_and_are_saved(launch, write, answer, tmp_path):
    answer(write("new.csv", "Temp,Weather\nMild,Overcast\nHot,Sunny\n"))
    app = launch("date", "data", {"settings.alpha": 1}).unfold().click("data.classify")
    assert app.rows("new_rows.table")[0][1:3] == ["● Yes", "87.0%"]
    app.workspace.set({"settings.alpha": 0}, "α")
    assert app.wait().rows("new_rows.table")[0][2] == "100.0%"
    answer(tmp_path / "out.csv")
    app.click("new_rows.save")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [line["prediction"] for line in csv.DictReader(file)] == ["Yes", "No"]
    assert app.menu("example.iris").window.control("new_rows.table") is None


def test_a_dropped_file_of_unlabelled_rows_is_classified_instead_of_opened(launch, write):
    app = drop(launch("date", "data"), write("new.csv", "Weather,Temp\nOvercast,Mild\nSunny,Hot\n"))
    assert app.workspace.project.table.example == "date"
    assert app.text("new_rows.status").startswith("2 rows: 1 No, 1 Yes.")
    assert take_remedy(app, "Open it as a table instead").workspace.project.table.name == "new.csv"


def test_new_rows_that_do_not_match_get_a_message(launch, write, answer):
    answer(write("fruit.csv", FRUIT))
    app = launch("date", "data").unfold().click("data.classify")
    assert "Weather" in app.text("new_rows.status")
    assert not app.widget("new_rows.save").isEnabled()
