"""The Data tab's pages, and the filters above them."""

from functools import partial

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.state.view import View
from gnb_desktop.study.topics.data import (
    NOTHING_LISTED,
    Listing,
    balance,
    data_notes,
    describe_pair,
    headline,
    list_rows,
    quantities,
)
from gnb_desktop.ui.plots.balance import BalanceBars
from gnb_desktop.ui.plots.pixels.row_gallery import RowGallery
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.tabs.data.contents import Contents
from gnb_desktop.ui.tabs.data.editing import Editing
from gnb_desktop.ui.tabs.data.exercise import ExercisePage
from gnb_desktop.ui.tabs.data.overviews import ColumnList, show_classes
from gnb_desktop.ui.tabs.data.sheet import Sheet
from gnb_desktop.ui.tabs.data.side import Side
from gnb_desktop.ui.widgets.inputs.choices import Picker
from gnb_desktop.ui.widgets.inputs.controls import Controls
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.ui.widgets.tables.row_cells import MISSING, STRAY, WRONG
from gnb_desktop.wording import counted

_PAGES = ("pictures", "rows", "columns", "classes")
_PARTS = {"all": "all rows", "train": "training rows", "test": "test rows"}
_KEY = f"{WRONG} mistake   {MISSING} missing   {STRAY} not a number      Right-click to edit."
_PICTURE_KEY = f"{WRONG} a mistake: true class → predicted class.   Double-click a picture to explain it."
_TYPING = "Type into the table: Tab goes to the next cell, Enter to the next row. Shift+F2 renames a column."
_EXERCISE = "No rows are needed. Name what the exercise gives, and then type its parameters in Features."


class DataTab(Tab):
    _page = "rows"

    def build(self) -> None:
        self._side, self._listing = Side(self.controls, self.workspace), self.derived("rows")
        self.sheet = Sheet("data.table", "Rows")
        self._editing = Editing(self.workspace, self.sheet)
        self._columns, self._classes = ColumnList(self.workspace), Grid("data.class_table", "Classes")
        self._balance = BalanceBars("data.balance", "Class balance")
        self._stack = QStackedWidget()
        self._bar, self._exercise = frame(self._build_bar()), ExercisePage(self.workspace)
        self.body.addWidget(self._bar)
        self.gallery = RowGallery("data.gallery", "Rows as pictures")
        self.gallery.picked.connect(self._pick)
        self.gallery.opened.connect(self._explain_picked)
        self._count = Line(role="small", id="data.pictured")
        pictures, rows = frame(column(self.gallery, self._count, spacing=6)), self._build_rows()
        self.body.addWidget(self._pair_bar)
        for page in (pictures, rows, self._columns, self._classes, self._exercise):
            self._stack.addWidget(page)
        self.body.addWidget(self._stack, 1)
        self.body.addWidget(self._balance)
        self.sheet.moved.connect(self._pick)
        self.sheet.explain_wanted.connect(partial(self.workspace.pick_row, explain=True))
        self.sheet.show_contents(Contents(self.workspace.project, None, NOTHING_LISTED))

    def _build_bar(self) -> QLayout:
        self._page_buttons: dict[str, Button] = {}
        for page in _PAGES:
            turn = partial(self.workspace.set_view, {"data.page": page})
            self._page_buttons[page] = Button(page.capitalize(), turn, id=f"data.page[{page}]")
            self._page_buttons[page].setCheckable(True)
        filters = self._filters = Controls(self.workspace, margins=0, across=True)
        self._part = filters.add(Picker("Rows to list", _PARTS))
        self._part.setObjectName("data.part")
        self._part.setFixedWidth(px(128))
        self._part.chosen.connect(self._choose_part)
        filters.switch("data.mistakes", "Mistakes only")
        self._why = Button("", self._explain_picked, id="data.explain", role="primary")
        return row(row(*self._page_buttons.values(), spacing=3), filters, 1, self._why, spacing=14)

    def _build_rows(self) -> QWidget:
        self._pair = Line(id="data.pair")
        clear = Button("Clear this filter", self._clear_pair, id="data.clear_pair")
        self._pair_bar = frame(row(self._pair, 1, clear, margins=(10, 3, 3, 3)), role="note")
        self._status = Line(role="small", id="data.listed")
        add_row = Button("Add row", self._editing.add_row, id="data.add_row")
        add_column = Button("Add column", self._editing.add_column, id="data.add_column")
        self._more = Button("Edit ▾", self._offer_edits, id="data.edit")
        self._edits = frame(row(add_row, add_column, self._more, spacing=3))
        return frame(column(self.sheet, row(self._status, 1, self._edits), spacing=6))

    def draw(self, analysis: Analysis, view: View) -> None:
        if not len(analysis.table):
            self._draw_exercise()
            return
        if self.stale("quantities", analysis):
            found = {quantity.id: quantity for quantity in quantities(analysis, view)}
            self.heading.setText(headline(analysis))
            self.caption.setText(data_notes.caption(analysis.table, analysis.settings))
            self._balance.show_counts(analysis.class_titles, balance(analysis))
            show_classes(self._classes, analysis, found)
        self._draw(analysis, view)

    def draw_without_model(self, view: View) -> None:
        self.stale("quantities", None)
        self.heading.setText("There is no model yet")
        self.caption.setText(f"{self.workspace.problem} {_TYPING}")
        self._draw(None, view)

    def light_column(self, name: str) -> None:
        self.sheet.light_column(name)

    def leave(self) -> None:
        self.sheet.finish_typing()
        super().leave()

    def _draw_exercise(self) -> None:
        self.stale("quantities", None)
        self.say("An exercise: what are its classes, columns and priors?", _EXERCISE)
        self._side.show(self.workspace.latest)
        self._bar.hide()
        self._pair_bar.hide()
        self._balance.hide()
        self._stack.setCurrentWidget(self._exercise)
        self._exercise.refresh()

    def _draw(self, analysis: Analysis | None, view: View) -> None:
        project = self.workspace.project
        pixels = analysis and analysis.table.pixels
        lacking = {"classes": analysis is None, "pictures": pixels is None}
        page = self._page = "rows" if lacking.get(view.data.page) else view.data.page
        has_rows = page in ("rows", "pictures")
        self._page_buttons["pictures"].setVisible(pixels is not None)
        self._pair.setText(describe_pair(analysis, view.data) if analysis and has_rows else "")
        self._pair_bar.setVisible(bool(self._pair.text()))
        self._side.show(self.workspace.latest)
        # Only a table that is being typed in needs these outside its context menu.
        self._edits.setVisible(project.table.example is None and project.table.read_as is None)
        self._bar.show()
        for name, button in self._page_buttons.items():
            button.setChecked(name == page)
        self._page_buttons["classes"].setEnabled(analysis is not None)
        self._stack.setCurrentIndex(_PAGES.index(page))
        self._balance.setVisible(analysis is not None)
        for widget in (self._filters, self._why):
            widget.setVisible(has_rows and analysis is not None)
        if has_rows:
            self._draw_rows(analysis, view)
        elif page == "columns" and self.stale("columns", project.table, project.settings):
            self._columns.show_columns()

    def _draw_rows(self, analysis: Analysis | None, view: View) -> None:
        project = self.workspace.project
        self._filters.refresh()
        self._part.show_value(view.data.part)
        key = (project.table, project.settings, view.data)
        listing = self._listing.get(
            key, partial(list_rows, project.table, project.settings, analysis, view.data)
        )
        if listing is None:
            self._status.setText("Listing the rows…")
            return
        total = counted(len(project.table), "row")
        listed = f"{len(listing.rows):,} of {total}" if listing.filtered else total
        if self._page == "pictures" and analysis is not None:
            self._draw_pictures(analysis, view, listing)
            self._count.setText(f"{listed}      {_PICTURE_KEY}")
        else:
            self._draw_sheet(analysis, view, listing)
            self._status.setText(f"{listed}      {_KEY}")
        self._name_row()

    def _draw_pictures(self, analysis: Analysis, view: View, listing: Listing) -> None:
        assert analysis.table.pixels is not None
        if self.stale("pictures", listing):
            self.gallery.show_rows(analysis, analysis.table.pixels, listing.rows)
        if self.stale("pictured", view.data):
            self.gallery.scroll_to_top()
        self.gallery.show_row(
            view.row, reveal=self.stale("ringed", view.row, view.data) and self.gallery.row != view.row
        )

    def _draw_sheet(self, analysis: Analysis | None, view: View, listing: Listing) -> None:
        project = self.workspace.project
        if self.stale("rows", listing):
            self.sheet.show_contents(Contents(project, analysis, listing))
        moved, reordered = self.stale("picked", view.row), self.stale("order", view.data)
        if self.stale("placed", listing) or moved:
            self.sheet.show_row(view.row, reveal=moved)
        if reordered and not moved:
            self.sheet.scrollToTop()

    @property
    def _row(self) -> int | None:
        return self.gallery.row if self._page == "pictures" else self.sheet.row

    def _name_row(self) -> None:
        row = self._row
        self._why.set_text("Explain a row" if row is None else f"Explain row {row + 1:,}")
        self._why.setEnabled(row is not None)

    def _pick(self) -> None:
        self._name_row()
        if (row := self._row) is not None and row != self.workspace.latest.view.row:
            self.workspace.pick_row(row)

    def _explain_picked(self) -> None:
        if (row := self._row) is not None:
            self.workspace.pick_row(row, explain=True)

    def _choose_part(self, part: str) -> None:
        self.workspace.set({"data.part": part}, "Rows to list")

    def _clear_pair(self) -> None:
        self.workspace.set({"data.true": None, "data.predicted": None}, "Clear filter")

    def _offer_edits(self) -> None:
        self._editing.menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))
