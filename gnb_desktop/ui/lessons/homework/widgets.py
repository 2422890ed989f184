"""The controls that homework's pages share."""

from PySide6.QtWidgets import QFrame, QLineEdit

from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.widgets.job_bar import progress_bar
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, row


def text_box(id: str, name: str, text: str, placeholder: str, longest: int) -> QLineEdit:
    box = QLineEdit(text, maxLength=longest, placeholderText=placeholder)
    box.setObjectName(id)
    box.setAccessibleName(name)
    return box


class JobLine(QFrame):
    """The progress of the jobs whose keys start with `prefix`. A page hides the top bar, which has it too."""

    def __init__(self, workspace: Workspace, prefix: str) -> None:
        super().__init__()
        self._jobs, self._prefix, self._key = workspace.jobs, prefix, ""
        self._title = Line(role="small", id="homework.job", stretch=True)
        self._bar = progress_bar("homework.progress")
        cancel = Button("Cancel", lambda: self._jobs.cancel(self._key), id="homework.cancel")
        self.setLayout(row(column(self._title, self._bar, spacing=2), cancel))
        self._jobs.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        running = [(key, run) for key, run in self._jobs.running.items() if key.startswith(self._prefix)]
        self.setVisible(bool(running))
        if running:
            self._key, run = running[-1]
            self._title.setText(f"{run.title}…")
            self._bar.setValue(round(self._bar.maximum() * run.fraction))
