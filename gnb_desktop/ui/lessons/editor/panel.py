"""The side panel in which a teacher makes a lesson."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QTabBar, QWidget

from gnb_desktop.study.state.lesson import Lesson
from gnb_desktop.ui.lessons.editor.fields import EditorHost, StepPage, note, small_button
from gnb_desktop.ui.lessons.editor.pages.question import QuestionPage
from gnb_desktop.ui.lessons.editor.pages.screen import ScreenPage
from gnb_desktop.ui.lessons.editor.pages.variants import VariantsPage
from gnb_desktop.ui.lessons.editor.pages.words import WordsPage
from gnb_desktop.ui.lessons.editor.picking.overlay import Overlay
from gnb_desktop.ui.lessons.editor.picking.page import PickingPage
from gnb_desktop.ui.lessons.side_panel import SidePanel, close_button
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, frame, row, scrolling
from gnb_desktop.wording import clipped

# The panel takes what the widest tab does not need, within these limits.
_TAB, _NARROWEST, _WIDEST = 1000, 340, 640
_FIRST_STEP = (
    "A lesson is a series of screens, each with your words and perhaps a question.\n\n"
    "Set up the data, the tab and the controls as the first step should have them. Then capture the screen."
)


class EditorPanel(SidePanel):
    """The editor’s widgets. `LessonEditor` connects to the public ones."""

    selected = Signal(int)
    page_turned = Signal()

    def __init__(
        self, host: EditorHost, central: QWidget, outside: QWidget, preview: Callable[[str], object]
    ) -> None:
        super().__init__("editor.panel", "Lesson editor", outside)
        self.words, self.variants = WordsPage(host), VariantsPage(host, preview)
        self._pages: dict[str, StepPage] = {
            "Words": self.words,
            "Question": QuestionPage(host),
            "Screen": ScreenPage(host),
            "Variants": self.variants,
        }
        self.title = QLineEdit(maxLength=300, placeholderText="The lesson’s title")
        self.title.setObjectName("editor.name")
        self.title.setAccessibleName("Lesson title")
        self.close_button = close_button("Close the editor", "editor.close")
        head = row(
            Line("Making a lesson", role="strong"), self.title, self.close_button, margins=(12, 8, 10, 0)
        )
        self._first = note(_FIRST_STEP, id="first", role="")
        parts = column(self._make_steps(), self._make_pages(), self._make_foot(), spacing=4)
        parts.setStretch(1, 1)
        self._editing = frame(parts)
        self.picking = PickingPage(Overlay(central))
        self.picking.hide()
        self.picking.ended.connect(partial(self._show_picking, False))
        self._asker: QWidget | None = None
        self.setLayout(column(head, self._editing, self.picking, spacing=6))

    def _make_steps(self) -> QWidget:
        self._steps = self.home = QListWidget()
        self._steps.setObjectName("editor.steps")
        self._steps.setAccessibleName("Steps")
        self._steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._steps.currentRowChanged.connect(self.selected)
        self._steps.itemClicked.connect(lambda _: self.selected.emit(self._steps.currentRow()))
        self.capture = Button("Capture as a new step", id="editor.capture")
        self.up, self.down = Button("↑", id="editor.up"), Button("↓", id="editor.down")
        self.up.setAccessibleName("Move the step up")
        self.down.setAccessibleName("Move the step down")
        self.delete = Button("✕", id="editor.delete")
        self.delete.setAccessibleName("Delete the step")
        for button in (self.up, self.down, self.delete):
            button.setToolTip(button.accessibleName())
            button.setStyleSheet(f"padding: {px(5)}px {px(7)}px")
        buttons = row(self.capture, self.up, self.down, self.delete, spacing=3)
        buttons.setStretchFactor(self.capture, 1)
        return frame(column(self._first, self._steps, buttons, margins=(12, 0, 12, 0), spacing=6))

    def _make_pages(self) -> QWidget:
        self.page_bar = QTabBar(drawBase=False, usesScrollButtons=False)
        self.page_bar.setObjectName("editor.page")
        self.page_bar.setAccessibleName("The step’s pages")
        self.page_bar.setStyleSheet(f"QTabBar::tab {{ padding: {px(6)}px {px(4)}px }}")
        for title in self._pages:
            self.page_bar.addTab(title)
        self.page_bar.currentChanged.connect(self._turn)
        self._area = scrolling(frame(column(*self._pages.values(), margins=(12, 6, 12, 4))))
        self._turn(0)
        return frame(column(row(self.page_bar, margins=(12, 0, 12, 0)), self._area, spacing=0))

    def _make_foot(self) -> QWidget:
        self.recapture = small_button("Recapture", lambda: None, "recapture")
        self.recapture.setToolTip("Make what is on screen the start of this step")
        self.restore = small_button("Put back", lambda: None, "restore")
        self.restore.setToolTip("Put the screen back as this step starts")
        drift = row(note("The screen differs from this step."), self.restore, self.recapture, spacing=4)
        drift.setStretch(0, 1)
        self.drift = frame(drift)
        self._status = note(id="status", role="")
        self.preview = Button("Preview", id="editor.preview")
        self.save = Button("Save…", id="editor.save", role="primary")
        self.homework = Button("Make homework…", id="editor.homework")
        self._buttons = frame(row(self.preview, 1, self.homework, self.save, spacing=4))
        return frame(column(self.drift, self._status, self._buttons, margins=(12, 0, 12, 10), spacing=6))

    @property
    def page(self) -> StepPage:
        return list(self._pages.values())[self.page_bar.currentIndex()]

    def fit(self, window: QWidget) -> None:
        self.setFixedWidth(min(max(window.width() - px(_TAB), px(_NARROWEST)), px(_WIDEST)))
        self._steps.setFixedHeight(min(max((window.height() - px(400)) // 5, px(44)), px(150)))

    def show_lesson(self, lesson: Lesson, index: int) -> None:
        if self.title.text() != lesson.title:
            self.title.setText(lesson.title)
        self.words.show_lesson(lesson)
        with QSignalBlocker(self._steps):
            while self._steps.count() > len(lesson.steps):
                self._steps.takeItem(0)
            self._steps.addItems([""] * (len(lesson.steps) - self._steps.count()))
            for n, step in enumerate(lesson.steps):
                self._steps.item(n).setText(f"{n + 1}. {clipped(step.title, 60)}")
            self._steps.setCurrentRow(index)
        has_steps = bool(lesson.steps)
        self.home = self._steps if has_steps else self.capture
        self._first.setVisible(not has_steps)
        for widget in (self._steps, self.up, self.down, self.delete, self.page_bar, self._buttons):
            widget.setVisible(has_steps)
        self.page.setVisible(has_steps)
        if self.capture.property("role") != (role := "" if has_steps else "primary"):
            self.capture.set_role(role)
        self.up.setEnabled(index > 0)
        self.down.setEnabled(index + 1 < len(lesson.steps))

    def load_step(self) -> None:
        for page in self._pages.values():
            page.load()

    def say(self, text: str) -> None:
        self._status.setText(clipped(text, 240))
        self._status.setVisible(bool(text))

    def start_picking(self) -> None:
        self._asker = self.window().focusWidget() if self.has_keyboard else None
        self._show_picking(True)

    def _show_picking(self, on: bool) -> None:
        shown, hidden = (self.picking, self._editing) if on else (self._editing, self.picking)
        shown.show()
        if self.isVisible():
            (self.picking.search if on else self._asker or self.page_bar).setFocus()
        hidden.hide()

    def _turn(self, index: int) -> None:
        for place, page in enumerate(self._pages.values()):
            page.setVisible(place == index)
        self._area.verticalScrollBar().setValue(0)
        self.page_turned.emit()
