"""The editor's page for what a step's screen shows, points at and covers."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gnb_desktop.ui.lessons.editor.fields import (
    EditorHost,
    PartsField,
    StepPage,
    labelled_field,
    note,
    small_button,
)
from gnb_desktop.ui.widgets.inputs.choices import Picker, Switch
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, row
from gnb_desktop.wording import clipped

_MOST_COLUMNS = 200


class _Parts(QFrame):
    """Names the parts of the screen that a field of the step holds, with buttons to pick and clear them."""

    def __init__(self, host: EditorHost, field: PartsField, title: str, empty: str) -> None:
        super().__init__()
        self._host, self._field, self._empty = host, field, empty
        self._names = note(id=f"{field}.names", role="")
        pick = Button("Pick on screen…", partial(host.pick_parts, field), id=f"editor.{field}.pick")
        pick.setAccessibleName(f"{title}: pick on screen")
        clear = partial(host.try_edit, **{field: "" if field == "point" else ()})
        self._clear = small_button("Clear", clear, f"{field}.clear", f"{title}: clear")
        self.setProperty("role", "card")
        top = row(Line(title, role="strong"), 1, self._clear, pick, spacing=4)
        self.setLayout(column(top, self._names, margins=8, spacing=2))

    def refresh(self) -> None:
        held = getattr(self._host.step, self._field)
        ids = [held] if isinstance(held, str) else held
        self._names.setText(" · ".join(map(self._host.name_of, ids)) if held else self._empty)
        self._clear.setVisible(bool(held))


class ScreenPage(StepPage):
    def __init__(self, host: EditorHost) -> None:
        super().__init__(host)
        self._parts = (
            _Parts(
                host, "show", "Show", "Everything. Pick only what the step needs, and the rest is put away."
            ),
            _Parts(host, "point", "Point at", "Nothing. A yellow ring can mark one control or picture."),
            _Parts(
                host, "cover", "Cover", "Nothing. What you pick shows a ? until the question is answered."
            ),
        )
        self._column = Picker("")
        self._column.chosen.connect(lambda name: host.try_edit(column=name))
        self._lit = labelled_field("Light up a column of the table", self._column, "column")
        self._on_paper = Switch("Hide the tabs until it is answered", id="editor.on_paper")
        self._on_paper.chosen.connect(lambda on: host.try_edit(on_paper=on))
        self.setLayout(column(*self._parts, self._lit, self._on_paper, 1))

    def refresh(self) -> None:
        step, quantities = self._host.step, self._host.quantities
        for parts in self._parts:
            parts.refresh()
        is_answered = step.kind in ("number", "choice")
        self._parts[-1].setVisible(is_answered or bool(step.cover))
        self._on_paper.setVisible(is_answered or step.on_paper)
        self._on_paper.show_value(step.on_paper)
        start = quantities.before.project if quantities else None
        self._lit.setVisible(start is not None and (start.view.tab == "data" or bool(step.column)))
        names = (*(start.table.names[:_MOST_COLUMNS] if start else ()), step.column)
        self._column.set_options({"": "None"} | {name: clipped(name, 48) for name in names if name})
        self._column.show_value(step.column)
