import csv
import re
import shutil
import subprocess
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QFileDialog

from gnb_desktop.cli import main
from gnb_desktop.data.edits import blank_table
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.export.report import markup, sections
from gnb_desktop.study.export.report.lessons import worksheet
from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.identity import bundled
from gnb_desktop.study.lessons.practice.skills import practice_round
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS
from gnb_desktop.study.storage.project_file import save_project
from gnb_desktop.ui.export.documents import save_document
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.styling.style import apply_theme
from gnb_desktop.ui.styling.theme import THEMES
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.work import drain
from tests.tables import awkward, table_of


@pytest.fixture
def export(tmp_path, monkeypatch):
    def through_the_menu(app, item, name):
        path = tmp_path / name
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        app.window.exporting.menu.aboutToShow.emit()
        app.menu(f"export.{item}")
        return path

    return through_the_menu


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.sources = "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data + " "


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def ink(image):
    """The share of the picture that is not paper, weighted by darkness."""
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    pixels = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)[:, : grey.width()]
    return 1 - pixels.mean() / 255


def text_in(svg):
    tags = ElementTree.parse(svg).iter()
    return "".join("".join(tag.itertext()) for tag in tags if tag.tag.endswith("}text"))


def rasterised(svg):
    renderer = QSvgRenderer(str(svg))
    image = QImage(renderer.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def test_a_picture_keeps_its_line_weights_as_png_and_svg(launch, export):
    app = launch("heart", "band")
    plot = app.widget("band.plot")
    sharp = QImage(str(export(app, "band.plot.png", "plot.png")))
    assert sharp.width() >= 3 * plot.width()
    on_screen = ink(plot.grab().toImage())
    assert ink(sharp) == pytest.approx(on_screen, rel=0.15)
    assert ink(rasterised(export(app, "band.plot.svg", "plot.svg"))) == pytest.approx(on_screen, rel=0.2)


def test_a_picture_goes_to_the_clipboard(launch):
    QGuiApplication.clipboard().clear()
    launch("lanes", "lanes").menu("edit.copy_figure")
    assert ink(QGuiApplication.clipboard().image()) > 0.02
    QGuiApplication.clipboard().clear()


def test_a_right_click_offers_the_picture(launch):
    canvas, point = launch().widget("band.plot").canvas.viewport(), QPoint(100, 30)
    QApplication.sendEvent(
        canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, canvas.mapToGlobal(point))
    )
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == [
        "Copy the picture",
        "Save as PNG…",
        "Save as SVG…",
    ]
    menu.close()


@pytest.mark.parametrize("tab", TABS)
def test_every_picture_and_table_exports_with_users_text_as_text(launch, export, tab):
    app = launch("lanes" if tab == "lanes" else awkward(3), tab)
    in_sight = [w for kind in (Figure, Grid) for w in app.window.tab.findChildren(kind) if w.isVisible()]
    assert in_sight
    for widget in in_sight:
        if isinstance(widget, Grid):
            rows = rows_of(export(app, f"{widget.objectName()}.csv", "table.csv"))
            assert len(rows) == widget.cells.rows + 1
            assert not [cell for row in rows for cell in row if re.match(r"[=+@]", cell)]
        else:
            drawn = text_in(export(app, f"{widget.objectName()}.svg", "figure.svg"))
            if isinstance(widget, Plot):
                assert all(unescape(axis.labelText) in drawn for axis in (widget.x_axis, widget.y_axis))
            assert ink(QImage(str(export(app, f"{widget.objectName()}.png", "figure.png")))) > 0.005


def test_a_name_that_looks_like_markup_is_drawn_as_it_is(launch, export):
    drawn = text_in(export(launch(awkward(3), "band"), "band.plot.svg", "figure.svg"))
    assert "<img src=x> (<u>)" in drawn and "<=50K" in drawn


@pytest.mark.parametrize("unit", [1, -1, 1e4, 1e-12])
def test_a_tables_numbers_can_be_calculated_with(launch, export, unit):
    table = table_of("y", x=unit * np.array([1, 2, 6, 8]), y=list("aabb"))
    app = launch(table, "features", {"features.show": "table"})
    header, *rows = rows_of(export(app, "features.table.csv", "table.csv"))
    means = [float(row[header.index("mean μ")]) for row in rows]
    assert means == pytest.approx([1.5 * unit, 7 * unit], rel=1e-6, abs=0)


def test_predictions_keep_formulas_as_text(launch, export):
    app = launch(awkward(3), "data")
    header, *rows = rows_of(export(app, "predictions", "rows.csv"))
    assert header[:3] == ["<img src=x>", app.workspace.project.table.names[1], "'=1+1"]
    assert {row[header.index("prediction")] for row in rows} >= {"'=1+1", "<=50K"}
    written = [float(row[header.index("P(<=50K)")]) for row in rows]
    assert written == list(app.workspace.analysis.predictions.posterior[:, 0])


def test_the_report_is_one_file_in_which_users_text_stays_text(launch, export):
    app = launch(awkward(3), "band").menu("view.theme.dark")
    report = Document(export(app, "html", "report.html").read_text(encoding="utf-8"))
    assert all(text in report.text for text in ("<img src=x>", "=1+1", "<b>survey</b> & more.csv"))
    assert app.text("summary.test_correct") in report.text and "posterior" in report.text
    assert len(report.sources) >= 5 and all(source.startswith("data:image/png") for source in report.sources)
    assert not report.tags & {"script", "link", "u"}


def test_the_pdf_report_has_all_its_pictures(launch, export):
    pdf = export(launch("heart", "band"), "pdf", "report.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and pdf.count(b"/Subtype /Image") >= 6


def test_the_report_gives_a_students_answers_but_not_the_open_ones(qapp, tmp_path):
    lesson = read_lesson(bundled()["by-hand"])
    asked = next(page for page in pages(lesson) if page.step.kind == "number" and not page.step.guess)
    run = LessonRun(lesson, asked.index).answered("<i>12345", "wrong")
    drain(save_project(replace(Project.for_example("date"), lesson=run), tmp_path / "work.gnb"))
    assert main(["export", str(tmp_path / "work.gnb"), "-o", str(tmp_path / "report.html")]) == 0
    text = Document((tmp_path / "report.html").read_text(encoding="utf-8")).text
    assert "<i>12345" in text and "Not right after 1 try" in text and asked.answer not in text


@pytest.mark.parametrize("name", bundled())
def test_the_key_has_the_answers_that_the_worksheet_leaves_out(name):
    lesson = read_lesson(bundled()[name])
    worked = pages(lesson)
    sheet, key = (
        Document(worksheet(lesson, worked, " ".join, lambda page, _: f"screen {page.index}.", key)).text
        for key in (False, True)
    )
    assert all((f"screen {page.index}." in sheet) != page.step.on_paper for page in worked)
    assert key.count("☑") == sum(page.step.kind == "choice" for page in worked) and "☑" not in sheet
    for page in (page for page in worked if page.step.kind != "read"):
        assert Document(page.question).text in sheet
        assert f": {page.answer} " in key and f"Answer: {page.answer} " not in sheet
        assert Document(page.why).text in key and Document(page.why).text not in sheet


def test_a_report_leaves_out_what_the_lesson_covers(launch, export):
    app = launch().menu("lesson.judging")
    assert "62.3%" not in Document(export(app, "html", "open.html").read_text(encoding="utf-8")).text
    app.type("lesson.answer", "71/114")
    assert "62.3%" in Document(export(app, "html", "done.html").read_text(encoding="utf-8")).text


def test_worksheet_and_notebook_from_the_menu(launch, export):
    app = launch("heart")
    assert not export(app, "worksheet", "none.pdf").exists() and "Start a lesson" in app.message
    assert '"cells"' in export(app, "notebook", "heart.ipynb").read_text(encoding="utf-8")
    app.menu("lesson.by-hand")
    sheet, key = (export(app, item, f"{item}.pdf").read_bytes() for item in ("worksheet", "key"))
    assert sheet.startswith(b"%PDF") and key.startswith(b"%PDF")
    # Two of the eight steps have the same screen, which a PDF holds once.
    assert sheet.count(b"/Subtype /Image") - key.count(b"/Subtype /Image") == 7


def test_what_cannot_be_exported_gets_a_reason(launch, export):
    app = launch(blank_table(), "data")
    assert not export(app, "pdf", "report.pdf").exists() and "no model" in app.message
    export(app, "predictions", "gone/rows.csv")
    assert "could not be saved" in app.message


def test_with_many_classes_the_report_lists_every_mistake():
    project = Project.for_table(awkward(19))
    analysis = drain(analyse(project.table, project.settings))
    listed = next(block for block in sections.metrics(analysis) if "true class" in block)
    counts = [int(n) for n in re.findall(r">(\d+)</td></tr>", listed)]
    assert counts == sorted(counts, reverse=True)
    assert sum(counts) == analysis.test.total - analysis.test.correct


def test_a_menu_item_whose_picture_has_gone_does_nothing(launch):
    app = launch()
    app.window.exporting.menu.aboutToShow.emit()
    app.window.rebuild()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QGuiApplication.clipboard().clear()
    app.menu("export.band.plot.copy")
    assert QGuiApplication.clipboard().image().isNull()


def test_a_table_is_saved_as_it_was_before_the_file_was_named(launch, tmp_path, monkeypatch):
    app = launch(tab="sweep").choose("sweep.show", "table")

    def answer(*_):
        app.widget("sweep.table").show_rows([], [])
        return str(tmp_path / "sweep.csv"), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
    app.window.exporting.menu.aboutToShow.emit()
    app.menu("export.sweep.table.csv")
    assert len(rows_of(tmp_path / "sweep.csv")) > 21


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_text_copied_from_a_pdf_keeps_its_signs(qapp, tmp_path):
    apply_theme(THEMES["light"])
    text = "−1.234 (n − 1) 1.2 × 10⁻⁵ 3:1 +4 <0.1% 5–6"
    save_document(markup.page("Signs", [markup.paragraph(text)]), tmp_path / "signs.pdf")
    assert text in subprocess.check_output(["pdftotext", tmp_path / "signs.pdf", "-"], encoding="utf-8")


def test_a_round_of_practice_is_reported_and_printed(launch, export):
    app, run = launch(), practice_round("practice-density", "1", 2)
    app.window.lessons.player.start(run.lesson, run.seed)
    app.type("lesson.answer", "777").type("lesson.answer", "778")
    text = Document(export(app, "html", "round.html").read_text(encoding="utf-8")).text
    assert "✗ 777" in text and app.window.lessons.view.page.answer not in text
    assert export(app, "key", "key.pdf").read_bytes().startswith(b"%PDF")
