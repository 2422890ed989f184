"""The longest that the window stops answering, and its peak of memory, while it works on a large table."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QSlider

from build_scripts.bench.results import Table, duration, size, times
from build_scripts.bench.timing import HAS_MEMORY_READINGS, Setup, in_new_process, memory, require
from build_scripts.bench.user import Script, User, use_app
from gnb_desktop.study.state.view import TABS
from gnb_desktop.ui.tabs.data.editing import ROLES

LONGEST, MOST_MEMORY = 0.1, 6
# A notebook would be refused, as the table is past its limit.
_EXPORTS = {"predictions": ".csv", "html": ".html", "pdf": ".pdf"}


def measure(setup: Setup) -> list[Table]:
    # With fewer rows, a job could end before it was cancelled.
    rows = 250_000 if setup.quick else 1_000_000
    # Written elsewhere, to keep it out of this process's peak.
    session = Session(in_new_process("build_scripts.bench.samples:large_csv", setup, rows), rows)
    use_app(session.script)
    freezes = session.freezes(f"Action on {rows:,} × 30")
    own, peaks = rows * 30 * 8, Table(["Peak memory", "The app", "The table itself", "Ratio", "Target"])
    for stage, peak in session.peaks.items():
        cells = size(peak), size(own), times(peak / own), f"under {MOST_MEMORY}×"
        peaks.add(stage, *cells, met=None if setup.quick else peak < MOST_MEMORY * own)
    return [freezes, peaks] if peaks.rows else [freezes]


class Session:
    def __init__(self, path: Path, rows: int) -> None:
        self._path, self._rows = path, rows
        # By action: seconds until it finished, and its longest freeze.
        self.worst: dict[str, tuple[float, ...]] = {}
        self.peaks: dict[str, int] = {}
        self._beats: list[float] = []

    def freezes(self, heading: str) -> Table:
        table = Table([heading, "Finished after", "Longest freeze"])
        for name, (seconds, freeze) in self.worst.items():
            table.add(name, duration(seconds), duration(freeze), met=freeze <= LONGEST)
        return table

    def watch(self, user: User) -> None:
        """Start noting each moment at which the window answers."""
        self._user = user
        heart = self._heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        heart.start()

    def script(self, user: User) -> Script:
        self.watch(user)
        yield from self._do("Open, and cancel", partial(self._open, self._path), cancel=True)
        yield from self._do("Open the CSV file", partial(self._open, self._path))
        require(len(user.workspace.project.table) == self._rows, "The large table did not open.")
        self._note_peak("Once it is open")
        for part in (self._rows_and_columns, self._tabs, self._settings, self._files):
            yield from part()
        self._note_peak("After every action up to opening the project")
        yield from self._row_edits()
        self._note_peak("After deleting and inserting rows too")
        yield from self._do("Start a sweep, and cancel", partial(user.go, "sweep"), cancel="sweep.cancel")
        yield from self._do(
            "Close during a sweep", partial(user.click, "sweep.again"), partial(user.press, "Ctrl+Q")
        )
        require(not user.window.isVisible(), "The window did not close.")

    def _rows_and_columns(self) -> Script:
        user, do = self._user, self._do
        sheet = user.find("data.table")
        place = sheet.contents.titles.index("x1")
        x, headings = sheet.columnViewportPosition(place) + 30, sheet.headings.viewport()

        def give_role(role: str) -> None:
            user.click(headings, QPoint(x, headings.height() - 8))
            menu = QApplication.activePopupWidget()
            menu.setActiveAction(menu.actions()[list(ROLES).index(role)])
            QTest.keyClick(menu, Qt.Key.Key_Return)

        def go_to_cell() -> None:
            user.click(sheet.viewport(), QPoint(x, 40))

        yield from do("Scroll to the end", go_to_cell, partial(user.press, "PgDown", "Ctrl+End", "Ctrl+Home"))
        yield from do("Sort by a column", partial(user.click, headings, QPoint(x, 8)), edits=True)
        yield from do("List the mistakes", partial(user.click, "data.mistakes"), edits=True)
        yield from do("List the test rows", partial(user.choose, "data.part", "test"), edits=True)
        yield from do("Undo those three", *[partial(user.press, "Ctrl+Z")] * 3, edits=True)
        for text in "123":
            yield from do("Edit a cell", go_to_cell, partial(user.press, text, "Return"), edits=True)
        yield from do("Undo an edit", partial(user.press, "Ctrl+Z"), edits=True)
        for role in ("category", "ignore", "number"):
            yield from do("Change a column’s kind", partial(give_role, role), edits=True)
        for page in ("columns", "classes", "rows"):
            yield from do("Show Data’s pages", partial(user.click, f"data.page[{page}]"))

    def _tabs(self) -> Script:
        user = self._user
        for tab, title in list(TABS.items())[1:]:
            yield from self._do(f"Show {title}", partial(user.go, tab))
            yield from self._move_sliders()
            if tab == "compare":
                yield from self._do("Tick a rival", partial(user.click, "compare.rivals[lda]"), edits=True)
            pages = {
                "features": ["features.show"],
                "evaluate": ["evaluate.page"],
                "compare": ["compare.page"],
            }
            for id in pages.get(tab, []):
                first, *others = (name for name, it in user.find(id).buttons.items() if it.isVisible())
                for page in (*others, first):
                    yield from self._do(f"Show {title}: {page}", partial(user.choose, id, page))
                    yield from self._move_sliders()
            if tab == "explain":
                for id in ("explain.next_mistake", "explain.most_uncertain"):
                    yield from self._do("Find a row to explain", partial(user.click, id))

    def _move_sliders(self) -> Script:
        for slider in self._user.in_sight(QSlider):
            slider.setFocus()
            yield from self._do("Move each tab’s sliders", partial(self._user.press, "Left"), edits=True)

    def _settings(self) -> Script:
        user, change = self._user, partial(self._do, edits=True)
        yield from self._do("Show Data", partial(user.go, "data"), partial(user.click, "model.button"))
        yield from self._do("Show Data", partial(user.click, "data.more"))
        yield from change("Change the seed", partial(user.type, "settings.seed", "7"))
        yield from self._do(
            "Change the seed, and cancel", partial(user.type, "settings.seed", "8"), cancel=True
        )
        yield from change("Stratify", partial(user.click, "settings.stratify"))
        yield from change(
            "Change the convention", partial(user.choose, "settings.convention", "scikit-learn")
        )
        for _ in ("on", "off"):
            yield from change("Switch bands on, and off", partial(user.click, "settings.banded"))
        for name in ("grade", "class"):
            yield from change("Change the class column", partial(user.choose, "settings.target", name))
        yield from self._do("Change the theme", partial(user.menu, "view.theme.dark"))

    def _files(self) -> Script:
        for name, suffix in _EXPORTS.items():
            yield from self._save(f"Export {suffix}", f"export.{name}", self._path.with_name(f"out{suffix}"))
        yield from self._save("Save the project", "file.save", project := self._path.with_suffix(".gnb"))
        yield from self._do("Open the project", partial(self._open, project))

    def _row_edits(self) -> Script:
        user = self._user
        cell = partial(user.click, user.find("data.table").viewport(), QPoint(30, 40))
        for name, keys in (("Delete a row", "Ctrl+Del"), ("Insert a row", "Ctrl+I")):
            yield from self._do(name, cell, partial(user.press, keys), edits=True)
            yield from self._do("Undo a change of rows", partial(user.press, "Ctrl+Z"), edits=True)
        # At this size, undo keeps only the last of the three.
        for name, keys in (*[("Delete a row", "Ctrl+Del")] * 3, ("Undo a change of rows", "Ctrl+Z")):
            yield from self._do(name, cell, partial(user.press, keys), edits=True)
        # Or closing would ask about the other two.
        yield from self._save("Save the project", "file.save", self._path.with_suffix(".gnb"))

    def _note_peak(self, stage: str) -> None:
        if HAS_MEMORY_READINGS:
            self.peaks[stage] = memory("VmHWM")

    def _open(self, path: Path) -> None:
        self._user.workspace.paths_wanted.emit([path])

    def _save(self, name: str, id: str, path: Path) -> Script:
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
            yield from self._do(name, partial(self._user.menu, id))
        require(
            path.exists(), f"“{name}” wrote nothing: {self._user.window.central_widget.message.text.text()}"
        )

    def _do(
        self, name: str, *acts: Callable[[], object], edits: bool = False, cancel: bool | str = False
    ) -> Script:
        """`cancel` presses Cancel, or the button with that id, once the work is under way."""
        user, before = self._user, self._user.workspace.project
        self._beats = [time.perf_counter()]
        for act in acts:
            act()
            yield
        if cancel:
            user.click("job.cancel" if cancel is True else cancel)
        yield from user.idle()
        beats = [*self._beats, time.perf_counter()]
        require(user.workspace.project != before or not edits, f"“{name}” changed nothing.")
        found = beats[-1] - beats[0], max(later - earlier for earlier, later in pairwise(beats))
        self.worst[name] = tuple(map(max, found, self.worst.get(name, found)))
