"""The bar that always shows the data, the split and both accuracies."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.edits.kept_split import new_split_changes
from gnb_desktop.study.topics import summary
from gnb_desktop.study.topics.differences import differences, reset_changes
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.choices import Picker
from gnb_desktop.ui.widgets.job_bar import progress_bar
from gnb_desktop.ui.widgets.labels import Button, Line, tooltip
from gnb_desktop.ui.widgets.layouts import row
from gnb_desktop.wording import clipped, counted

_OWN_TABLE, _OPEN = "(own)", "(open)"
_WIDEST_DIFFERENCES = 190
_ABOUT_NEW_SPLIT = (
    "Since the table was edited, each row has kept its part and new rows have trained. "
    "Split all rows afresh, with the test size and seed in Data."
)
_STEP_KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Up", "Down", "Home", "End", "PageUp", "PageDown")]


class TopBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self.setProperty("role", "bar")
        self._source = _SourcePicker("Data set")
        self._source.setObjectName("source")
        self._source.setFixedWidth(px(204))
        self._source.chosen.connect(self._choose)
        self._split = Line(role="muted", id="summary.split", stretch=True)
        self._new_split = Button("New split", self._split_anew, id="summary.new_split")
        self._new_split.setToolTip(tooltip(_ABOUT_NEW_SPLIT))
        self._scores = [
            _Score("train", "Train", "The share of the train rows whose class the model predicts rightly"),
            _Score("test", "Test", "The share of the test rows whose class the model predicts rightly"),
        ]
        self.notices = Button("", id="notices.button")
        self._differences = Line(role="strong", id="model.differences", stretch=True)
        self._differences.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._reset = Button("Reset", self._reset_model, id="model.reset")
        self._reset.setAccessibleName("Reset to the default model")
        self._reset.setToolTip(tooltip("Go back to the default model. The data and its split stay."))
        self.model = Button("", id="model.button")
        for button in (self.notices, self.model):
            button.setCheckable(True)
        self._job = _JobProgress(workspace)
        items = (self._source, self._split, self._new_split, self._job, *self._scores, self.notices)
        layout = row(*items, self._differences, self._reset, self.model, margins=(8, 6, 8, 7), spacing=12)
        layout.setStretchFactor(self._split, 1)
        self.setLayout(layout)

    def refresh(self, notices: int) -> None:
        project, analysis = self._workspace.project, self._workspace.analysis
        table, settings = project.table, project.settings
        state = table, settings, analysis, notices, self.model.isChecked()
        if state == self._shown:
            return
        self._shown = state
        own = {} if table.example else {_OWN_TABLE: clipped(table.name, 40)}
        examples = {name: example.title for name, example in EXAMPLES.items()}
        self._source.set_options(own | examples | {_OPEN: "Open a file…"})
        self._source.show_value(table.example or _OWN_TABLE)
        self._split.setText(summary.describe_split(analysis) if analysis else self._workspace.problem)
        self._new_split.setVisible(settings.keeps_split(table))
        shown = {q.id: q for q in summary.quantities(analysis)} if analysis else {}
        for score in self._scores:
            quantity = shown.get(score.value.objectName())
            score.setVisible(quantity is not None)
            score.show_texts(*((quantity.text, quantity.detail) if quantity else ("", "")))
        self.notices.setVisible(notices > 0)
        self.notices.set_text(counted(notices, "notice"))
        self._name_differences(differences(project))
        self._reset.setVisible(bool(self._differences.text()) or settings.convention != "textbook")
        self.model.set_text(f"Model: {settings.convention} {'▴' if self.model.isChecked() else '▾'}")

    def _name_differences(self, names: list[str]) -> None:
        line = self._differences
        line.setVisible(bool(names))
        if (text := ", ".join(names)) == line.text() and line.minimumWidth():
            return
        line.setText(text)
        # Its width changes in steps, so that a dragged value seldom lays the window out again.
        step, wanted = px(40), line.sizeHint().width()
        if not wanted <= line.minimumWidth() <= wanted + step:
            line.setFixedWidth(min(wanted + step // 2, px(_WIDEST_DIFFERENCES)))

    def _split_anew(self) -> None:
        self._workspace.set(new_split_changes(self._workspace.latest), "New split")

    def _reset_model(self) -> None:
        self._workspace.set(reset_changes(self._workspace.latest), "Reset the model")

    def _choose(self, source: str) -> None:
        # The list goes on naming the open data until other data has really opened.
        self._source.show_value(self._workspace.project.table.example or _OWN_TABLE)
        if source == _OPEN:
            self._workspace.file_wanted.emit()
        elif source != _OWN_TABLE:
            self._workspace.example_wanted.emit(source)


class _SourcePicker(Picker):
    """The list of data sets. Keys open it rather than step through it, since a step replaces the data."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEP_KEYS or (event.text() and event.text().isprintable()):
            self.showPopup()
        else:
            super().keyPressEvent(event)


class _Score(QFrame):
    def __init__(self, part: str, title: str, tip: str) -> None:
        super().__init__()
        self.value = Line(role="strong", id=f"summary.{part}_accuracy", stretch=True)
        self.count = Line(role="small", id=f"summary.{part}_correct", stretch=True)
        for line in (self.value, self.count):
            line.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(tip))
        self.setLayout(row(Line(title), self.value, self.count, spacing=4))

    def show_texts(self, value: str, count: str) -> None:
        for line, text in ((self.value, value), (self.count, count)):
            if text != line.text():
                line.setText(text)
                line.ensurePolished()
                # As wide as its widest digits. In a drag it only grows, so the bar is seldom laid out again.
                width = line.fontMetrics().horizontalAdvance(re.sub(r"\d", "0", text)) + 2
                line.setFixedWidth(max(width, line.minimumWidth()) if QApplication.mouseButtons() else width)


class _JobProgress(QFrame):
    """The title, progress bar and Cancel button of the newest job that has a title."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._key = workspace, ""
        self._title, self._bar = Line(id="job.title"), progress_bar("job.progress")
        self._bar.setFixedWidth(px(110))
        self.setLayout(row(self._title, self._bar, Button("Cancel", self._stop, id="job.cancel")))
        workspace.jobs.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        titled = [(key, run) for key, run in self._workspace.jobs.running.items() if run.title]
        self.setVisible(bool(titled))
        if titled:
            self._key, run = titled[-1]
            self._title.setText(f"{clipped(run.title, 36)}…")
            self._bar.setValue(round(self._bar.maximum() * run.fraction))

    def _stop(self) -> None:
        self._workspace.cancel(self._key)
