"""The progress of a tab's own background job, with the means to stop it and to start it again."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.ui.state.derived import Derived
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import row

T = TypeVar("T")
_STEPS = 1000


def progress_bar(id: str) -> QProgressBar:
    bar = QProgressBar(maximum=_STEPS, textVisible=False)
    bar.setObjectName(id)
    bar.setAccessibleName("Progress")
    return bar


class JobBar(QWidget, Generic[T]):
    def __init__(self, id: str, job: Derived[T]) -> None:
        super().__init__()
        self.job = job
        self._status = Line(role="small", id=f"{id}.status")
        self._status.setFixedWidth(px(230))
        self._bar = progress_bar(f"{id}.progress")
        self._cancel = Button("Cancel", job.cancel, id=f"{id}.cancel")
        self._again = Button("Run again", job.restart, id=f"{id}.again")
        self.setLayout(row(self._status, self._bar, self._cancel, self._again))
        # Each keeps its room while hidden, so that the picture above holds still.
        for widget in (self._bar, self._cancel, self._again):
            policy = widget.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            widget.setSizePolicy(policy)

    def follow(self, task: Task[T]) -> T | None:
        """Run a task if it is new, and return its result, or as much of the result as there is."""
        result = self.job.get(task, task.run)
        self._bar.setValue(round(_STEPS * self.job.progress.fraction))
        self._bar.setVisible(result is None)
        self._cancel.setVisible(self.job.state == "running")
        self._again.setVisible(self.job.state in ("cancelled", "failed"))
        partial: T | None = self.job.progress.partial
        return partial if result is None else result

    def report(self, extent: str) -> None:
        """Show the job’s state, followed by `extent`, which says how much has been done."""
        words = {"running": "Working", "done": "Finished", "cancelled": "Cancelled", "failed": "Failed"}
        self._status.setText(words[self.job.state] + (f": {extent}" if extent else ""))
