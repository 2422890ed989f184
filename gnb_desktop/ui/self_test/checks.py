"""The checks. Each raises if what it tries does not give the known result."""

import codecs
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QFontInfo, QFontMetrics, QImage
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QWidget

from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.data.importing.load import load
from gnb_desktop.paths import RESOURCES
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.export.notebook import write_notebook
from gnb_desktop.study.export.predictions import save_rows
from gnb_desktop.study.homework.files import copy_beside, write_master_and_copy
from gnb_desktop.study.homework.hand_in import write_hand_in
from gnb_desktop.study.homework.homework import VariantPages, usual_rules
from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.identity import bundled
from gnb_desktop.study.lessons.practice.skills import problem_set
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS, TabName
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.ui.commands.lessons import TITLES
from gnb_desktop.ui.export.pictures import image_of, png, svg_of
from gnb_desktop.ui.export.report_process import save_report, save_versions, save_worksheet
from gnb_desktop.ui.export.tables import grid_saver
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.ui.window import Window
from gnb_desktop.work import drain


def expect(holds: object, otherwise: str) -> None:
    """Raise unless `holds` is true. An optimised build would leave an `assert` out."""
    if not holds:
        raise AssertionError(otherwise)


def _is_drawn(image: QImage) -> bool:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return len(set(bytes(grey.constBits()))) > 8


class Checks:
    """The checks, which share one window and write their files in `folder`."""

    def __init__(self, window: Window, folder: Path) -> None:
        self._window, self._workspace, self._folder = window, window.workspace, folder
        folder.mkdir()

    def all(self) -> Iterator[tuple[str, Callable[[], None]]]:
        yield "fonts", self._fonts
        yield "formulas", self._formulas
        for example in EXAMPLES:
            for tab in TABS:
                yield f"{tab} tab on {example}", partial(self._tab, example, tab)
        yield "read a drawn digit", self._draw
        yield "invent rows", self._invent
        yield "sweep in its thread", self._sweep
        yield "compare a pin with the rivals", self._compare
        for suffix in ("csv", "csv.gz", "zip", "xlsx", "xls", "ods", "arff", "tab", "json", "sav", "dta"):
            yield f"read {suffix}", partial(self._read, f"sample.{suffix}", ("pear", "pêche"))
        yield "detect an encoding", partial(self._read, "japanese.csv", ("白い桃", "西洋の梨"))
        yield "read a folder of texts", partial(self._read, "texts", ("peach", "pear"))
        yield "paint beside the rivals", self._paint
        yield "export pictures", self._pictures
        yield "export tables", self._tables
        yield "export notebook", self._notebook
        yield "export HTML report", partial(self._report, "report.html", b"69/76")
        yield "export PDF report", partial(self._report, "report.pdf", b"%PDF")
        yield "save and open a project", self._project
        yield "lessons and worksheets", self._worksheets
        yield "a lesson in its panel", self._lesson
        yield "pick a figure in the lesson editor", self._editor
        yield "a round of homework", self._homework
        yield "help", self._help

    def _show(self, example: str, tab: TabName, changes: dict[str, object] | None = None) -> Project:
        project = Project.for_example(example).changed({"tab": tab, **(changes or {})})
        self._workspace.open(project, drain(analyse(project.table, project.settings)))
        self._workspace.jobs.wait()
        return project

    def _widget(self, id: str) -> QWidget:
        self._workspace.jobs.wait()
        if (widget := self._window.control(id)) is None:
            raise AssertionError(f"{id} is not on screen")
        return widget

    def _fonts(self) -> None:
        for families in (theme.SANS, theme.MATHS):
            font = theme.font(families=families)
            expect(QFontInfo(font).family() == families[0], f"{families[0]} did not load")
            width = QFontMetrics(font).horizontalAdvance
            expect(width("WWWW") > 2 * width("iiii"), f"{families[0]} has no glyphs")

    def _formulas(self) -> None:
        formula = Formula(r"\frac{1}{σ\sqrt{2π}}")
        formula.resize(formula.sizeHint())
        expect(_is_drawn(image_of(formula)), "the formula is blank")

    def _tab(self, example: str, tab: TabName) -> None:
        self._show(example, tab)
        said = self._window.control(f"{tab}.misfit") or self._widget(f"{tab}.heading")
        expect(isinstance(said, QLabel) and said.text(), "the tab says nothing")
        expect(_is_drawn(self._window.tab.grab().toImage()), "the tab is blank")

    def _sweep(self) -> None:
        self._show("heart-numbers", "sweep", {"sweep.show": "table"})
        self._workspace.set({"sweep.steps": 7, "sweep.splits": 20}, "Sweep")
        expect(self._workspace.jobs.busy, "no thread was started")
        table = self._widget("sweep.table")
        expect(isinstance(table, Grid) and table.cells.rows >= 7, "the sweep gave no table")

    def _draw(self) -> None:
        self._show(
            "digits", "explain", {"explain.drawn": True, "explain.strokes": (((0.5, 0.1), (0.5, 0.9)),)}
        )
        expect(_is_drawn(image_of(self._widget("explain.heat_map"))), "the heat map is blank")
        expect("class 1," in self._window.tab.heading.text(), "an upright stroke is not read as 1")

    def _invent(self) -> None:
        for example, form in (("heart", "rows"), ("mail", "messages"), ("digits", "pictures")):
            self._show(example, "features", {"features.show": "invented"})
            expect(_is_drawn(self._widget(f"invent.invented_{form}").grab().toImage()), f"no invented {form}")
        for id in ("invent.play", "invent.guess[real]"):
            self._press(id)
        expect(self._workspace.project.view.invent.guesses == 1, "the game keeps no score")

    def _compare(self) -> None:
        self._show("heart", "compare", {"compare.rivals": tuple(RIVALS)})
        self._press("model.pin")
        self._workspace.set({"settings.alpha": 5.0}, "Smoothing")
        table = self._widget("compare.table")
        expect(
            isinstance(table, Grid) and table.cells.rows == 8 and table.cells.cell(7, 2), "a model is missing"
        )

    def _read(self, name: str, classes: tuple[str, ...]) -> None:
        table = drain(load(RESOURCES / "samples" / name))
        y = table.labels(table.target)
        expect((len(table), y.names) == (4, classes), f"{len(table)} rows of {y.names}")

    def _paint(self) -> None:
        self._show("iris", "boundary", {"boundary.rivals": True, "compare.rivals": ("qda",)})
        for id in ("boundary.painting", "boundary.probe", "boundary.tap"):
            self._press(id)
        expect(len(self._workspace.project.table) == 151, "no point was added")
        expect("QDA" in self._widget("boundary.rival_maps").accessibleDescription(), "the rival has no map")

    def _pictures(self) -> None:
        self._show("heart", "band")
        figure = self._widget("band.plot")
        expect(_is_drawn(QImage.fromData(png(image_of(figure)))), "the PNG is blank")
        expect(QSvgRenderer(svg_of(figure)).isValid(), "the SVG cannot be read")

    def _tables(self) -> None:
        project, path = self._show("date", "explain"), self._folder / "table.csv"
        drain(save_rows(project.table, self._workspace.analysis, path))
        expect(path.read_bytes().startswith(codecs.BOM_UTF8 + b"Weather,Temp,Date,part"), "wrong predictions")
        if isinstance(grid := self._widget("explain.table"), Grid):
            drain(grid_saver(grid)(path))
        expect(b"9/14" in path.read_bytes(), "the calculation lacks its prior")

    def _notebook(self) -> None:
        project, path = Project.for_example("heart"), self._folder / "notebook.ipynb"
        drain(write_notebook(drain(analyse(project.table, project.settings)), path))
        expect(json.loads(path.read_bytes())["cells"], "the notebook has no cells")

    def _report(self, name: str, content: bytes) -> None:
        drain(save_report(Project.for_example("heart"), self._folder / name))
        expect(content in (self._folder / name).read_bytes(), f"{name} lacks {content!r}")

    def _project(self) -> None:
        path = self._folder / "project.gnb"
        # Twice, since replacing a file is what Windows makes hard.
        for alpha in (0.5, 2.0):
            project = Project.for_example("mail").changed({"settings.alpha": alpha})
            drain(save_project(project, path))
            expect(drain(load_project(path)).settings == project.settings, "the settings did not come back")

    def _worksheets(self) -> None:
        path = self._folder / "worksheet.pdf"
        expect(list(bundled()) == list(TITLES), "lessons are missing")
        for lesson in map(read_lesson, bundled().values()):
            worked = pages(lesson)
        drain(save_worksheet(lesson, worked[0].start.project.table, path, key=False))
        expect(path.read_bytes().startswith(b"%PDF"), f"no worksheet for {lesson.title}")

    def _lesson(self) -> None:
        self._show("heart", "features")
        self._window.lessons.start("bayes-rule")
        for page in pages(read_lesson(bundled()["bayes-rule"])):
            if page.step.kind == "number":
                break
            self._press("lesson.next")
        if isinstance(box := self._widget("lesson.answer"), QLineEdit):
            box.setText(page.answer)
        self._press("lesson.check")
        run = self._workspace.project.lesson
        expect(run and run.answers and run.answers[-1].verdict == "right", "the right answer was refused")

    def _editor(self) -> None:
        self._show("heart", "features")
        editor, picked = self._window.lessons.editor, list[str]()
        editor.begin()
        self._press("editor.capture")
        editor.pick_quantity("", lambda quantity: picked.append(quantity.id))
        overlay = editor.panel.picking.overlay
        overlay.clicked.emit(next(spot for spot in overlay.spots if spot.ids == ("features.ratio",)))
        self._press("editor.delete")
        expect(editor.close() and picked == ["features.ratio"], "the clicked figure was not picked")

    def _homework(self) -> None:
        lesson = problem_set(["practice-bayes-rule"], "Test", "skills")
        master = drain(
            write_master_and_copy(lesson, None, usual_rules(lesson), "Test", self._folder / "test.master")
        )
        self._window.opening.files([copy_beside(master.file.path)])
        answer = drain(VariantPages(master.homework, None).of_student("s1", 0)).answer
        for id, text in (("homework.name", "Ada"), ("homework.id", "s1"), ("lesson.answer", answer)):
            if isinstance(box := self._widget(id), QLineEdit):
                box.setText(text)
                box.returnPressed.emit()
        if hand_in := self._window.lessons.hand_in_on_show():
            write_hand_in(hand_in, self._folder / "ada.handin")
        self._window.opening.files([master.file.path, self._folder / "ada.handin"])
        marks = self._widget("gradebook.marks")
        expect(isinstance(marks, Grid) and marks.cell_at(0, 2)[0].text == "1", "the right answer got no mark")
        drain(save_versions(master.file.path, 1, path := self._folder / "versions.pdf"))
        expect(path.read_bytes().startswith(b"%PDF"), "there is no version on paper")
        self._window.lessons.homework.close()

    def _press(self, id: str) -> None:
        if isinstance(button := self._widget(id), QAbstractButton):
            button.click()

    def _help(self) -> None:
        self._window.help.show_page("glossary")
        expect("Posterior" in self._widget("help.page").property("plainText"), "the glossary is empty")
