"""The main window, with all its menu commands."""

from functools import partial

from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence

from gnb_desktop.paths import RESOURCES
from gnb_desktop.ui.commands.appearance import Appearance, preferred_theme
from gnb_desktop.ui.commands.exporting import Exporting
from gnb_desktop.ui.commands.help import Help
from gnb_desktop.ui.commands.lessons import Lessons
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.session.opening import Opening
from gnb_desktop.ui.session.saving import Saving
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.styling.style import apply_theme
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.wording import clipped

_UNFITTED = "Your change to the table is kept, but not yet fitted."


class Window(BaseWindow):
    def __init__(self, workspace: Workspace) -> None:
        apply_theme(preferred_theme())
        super().__init__(workspace)
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "icon.png")))
        self._close_unasked = False
        edit, history, keys = self.menus["Edit"], workspace.history, QKeySequence.StandardKey
        self._undo = self.command(edit, "edit.undo", "Undo", history.undo, keys.Undo)
        self._redo = self.command(edit, "edit.redo", "Redo", history.redo, keys.Redo, "Ctrl+Y")
        self.command(edit, "edit.pin", "Pin this model", lambda: self.central_widget.pin.click(), "Ctrl+D")
        history.indexChanged.connect(self._name_undo_steps)
        self._name_undo_steps()
        workspace.left_unfitted.connect(partial(self.complain, _UNFITTED, ("Fit now", workspace.refit)))
        self.saving = Saving(self)
        self.opening = Opening(self, self.saving)
        self.exporting = Exporting(self)
        self.lessons = Lessons(self, self.saving)
        self.opening.lesson_wanted.connect(self.lessons.open_file)
        self.opening.as_homework = self.lessons.open_homework
        self.exporting.hand_in = self.lessons.hand_in_on_show
        self.appearance = Appearance(self)
        self.help = Help(self)
        self.menus["File"].addSeparator()
        self.command(self.menus["File"], "file.quit", "Quit", self.close, "Ctrl+Q")

    def _name_undo_steps(self) -> None:
        undo, redo = self.workspace.history.undoText(), self.workspace.history.redoText()
        self._undo.setEnabled(bool(undo))
        self._undo.setText(literal(f"Undo: {clipped(undo, 40)}" if undo else "Undo"))
        self._redo.setEnabled(bool(redo))
        self._redo.setText(literal(f"Redo: {clipped(redo, 40)}" if redo else "Redo"))

    def welcome(self) -> None:
        """Offer to recover unsaved work, or else a way into the lessons, once the window is on screen."""
        if not self.saving.offer_recovery():
            self.lessons.offer()

    def close_now(self) -> None:
        """Close without asking about unsaved work: for windows that no user has worked in."""
        self._close_unasked = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._close_unasked or (
            self.workspace.jobs.finish_writing()
            and self.lessons.may_close()
            and self.saving.may_leave(closing=True)
        ):
            self.workspace.shut_down()
            self.closed.emit()
            event.accept()
        else:
            event.ignore()
