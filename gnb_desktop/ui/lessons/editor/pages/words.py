"""The editor's page for a step's title, text and formula."""

from functools import partial

from gnb_desktop.messages import InputError
from gnb_desktop.study.state.lesson import LONGEST_PROSE, Lesson
from gnb_desktop.ui.lessons.editor.fields import (
    EditorHost,
    StepPage,
    WordsField,
    labelled_field,
    line_box,
)
from gnb_desktop.ui.widgets.fold import Fold
from gnb_desktop.ui.widgets.inputs.prose_box import ProseBox
from gnb_desktop.ui.widgets.layouts import column, frame, row


class WordsPage(StepPage):
    def __init__(self, host: EditorHost) -> None:
        super().__init__(host)
        self._title = line_box(lambda text: host.try_edit(title=text))
        self._text = WordsField(host, "text", "Text, with **bold** or *italic*", 130)
        self._formula = ProseBox(lambda text: host.edit(formula=tuple(filter(None, text.split("\n")))), 54)
        self._formula.setPlaceholderText(r"such as z = \frac{x − μ}{σ}")
        self._whole = {name: ProseBox(partial(self._edit_lesson, name), 70) for name in ("summary", "recap")}
        for box in (self._formula, *self._whole.values()):
            box.refused.connect(host.complain)
        whole = frame(
            column(
                labelled_field("Summary, at the top of a worksheet", self._whole["summary"], "summary"),
                labelled_field("Recap, after the last step", self._whole["recap"], "recap"),
            )
        )
        self.setLayout(
            column(
                labelled_field("Step title", self._title, "title"),
                self._text,
                labelled_field("Formula", self._formula, "formula"),
                row(Fold("Words for the whole lesson", whole, id="editor.whole"), 1),
                whole,
                1,
            )
        )

    def load(self) -> None:
        self._title.setText(self._host.step.title)
        self._formula.show_text("\n".join(self._host.step.formula))

    def refresh(self) -> None:
        self._text.refresh()
        if not self._title.hasFocus():
            self._title.setText(self._host.step.title)

    def show_lesson(self, lesson: Lesson) -> None:
        for name, box in self._whole.items():
            box.show_text(getattr(lesson, name))

    def _edit_lesson(self, name: str, text: str) -> None:
        if len(text) > LONGEST_PROSE:
            raise InputError(f"That does not fit. A text can have {LONGEST_PROSE:,} characters.")
        self._host.edit_lesson(**{name: text})
