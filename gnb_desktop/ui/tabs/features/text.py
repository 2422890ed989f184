"""A text feature: a searchable table of its words, and the most telling ones."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import counted_family
from gnb_desktop.study.families.lexicon import Lexicon, lexicon
from gnb_desktop.study.formatting.numbers import from_log, whole
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features.words import listing, word_of
from gnb_desktop.ui.plots.features.word_bars import WordBar, WordBars
from gnb_desktop.ui.styling.theme import class_styles
from gnb_desktop.ui.tabs.features.choosing_grid import ChoosingGrid, marked
from gnb_desktop.ui.tabs.features.pane import Pane
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.inputs.model_controls import add_alpha, add_text_model
from gnb_desktop.ui.widgets.labels import Line
from gnb_desktop.ui.widgets.layouts import column, labelled, row
from gnb_desktop.ui.widgets.tables.grid import Cell, class_header
from gnb_desktop.wording import clipped, counted

_ORDERS = {"telling": "most telling first", "common": "commonest first", "alphabet": "alphabetical"}
_CAPTION = "A word tells when it is much likelier in one class than in any other."
# For the most telling words and the names of their classes.
_LINES = 14


class TextPane(Pane):
    _found: Lexicon | None = None
    _rows: Ints

    def build(self) -> None:
        controls = self.controls
        self._search = QLineEdit()
        self._search.setObjectName("features.search")
        self._search.setAccessibleName("Find words")
        self._search.setPlaceholderText("any part of a word")
        self._search.setMaxLength(200)
        self._search.textEdited.connect(self._searched)
        self._search.returnPressed.connect(self._entered)
        self._search.editingFinished.connect(self.workspace.settle)
        controls.add(labelled("Find words", self._search))
        controls.picker("features.order", "Order", _ORDERS)
        add_text_model(controls)
        add_alpha(controls)
        self._lexicon, self._listing = self.tab.derived("lexicon"), self.tab.derived("listing")
        self._title = Line(role="strong", id="features.listed")
        self._table = ChoosingGrid("features.words", "Words by class", 78)
        # Qt would cut a heading of two lines short as if it were one.
        self._table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self._table.picked.connect(self._picked)
        # The first word listed is current before it is picked, so picking it moves nothing.
        for signal in (self._table.clicked, self._table.activated):
            signal.connect(lambda index: self._picked(index.row()))
        self._bars = WordBars("features.telling", "Most telling words")
        self._bars.picked.connect(self._choose)
        self._formula = Formula(id="features.formula", size=17)
        both = row(spacing=18)
        both.addLayout(column(self._title, self._table, spacing=2), 7)
        both.addWidget(self._bars, 3)
        self.body.addLayout(both, 1)
        self.body.addWidget(self._formula)

    def draw(self, analysis: Analysis, feature: str, view: FeaturesView) -> None:
        if self._search.text() != (search := self.workspace.latest.view.features.search):
            self._search.setText(search)
        family = counted_family(analysis, feature)
        words = family.likelihood
        found = self._lexicon.get(words, lambda: lexicon(words))
        key = (found, view.search, view.order)
        rows = self._listing.get(key, lambda: listing(found, view.search, view.order)) if found else None
        another = self.tab.stale("words", analysis.table, feature)
        if found is None or rows is None:
            # While the same words are sorted again, the last table stays, so that a slider does not flicker.
            if another:
                self._table.show_rows([], [])
                self._bars.show_words((), [], "")
                self.working(f"Which words of {clipped(feature)} tell most?")
            self._title.setText("Sorting the words…")
            return
        self._found, self._rows = found, rows
        reading = word_of(analysis, found, rows, view)
        self._draw_table(found, analysis.class_titles, family.count_heading, reading.i, view.search)
        bars = [
            WordBar(words.support[i], int(found.favours[i]), float(found.log_ratio[i]), found.ratio(i))
            for i in found.telling(_LINES - min(len(analysis.classes), _LINES // 2))
        ]
        self._bars.show_words(analysis.class_titles, bars, words.support[reading.i])
        self._formula.show_lines(family.formula)
        cards = [*reading.cards("likelihood"), reading.posterior(int(found.favours[reading.i]))]
        note = reading.zero_note() or reading.prior_note()
        self.tab.say(reading.headline(f"the word “{reading.seen}”"), note or _CAPTION, cards)

    def _draw_table(
        self, found: Lexicon, classes: tuple[str, ...], heading: str, chosen: int, search: str
    ) -> None:
        rows, words, styles = self._rows, found.words, class_styles(classes)

        def cell(place: int, column: int) -> Cell:
            i, (part, k) = rows[place], divmod(column - 2, len(classes))
            if column == 0:
                return marked(words.support[i], i == chosen)
            if column == 1:
                style = styles[found.favours[i]]
                return marked(f"{style.glyph} {found.ratio(i)}", i == chosen, ink=style.colour)
            text = from_log(words.log_likelihood[i, k], 3) if part else whole(words.counts[i, k])
            return marked(text, i == chosen, zero=bool(part) and words.log_likelihood[i, k] == -np.inf)

        headers = [
            class_header(clipped(name, 8), style, f"{what}\n")
            for what in (heading, "likelihood")
            for name, style in zip(classes, styles, strict=True)
        ]
        self._table.show_cells(["word", "favours", *headers], len(rows), cell, text_columns=2)
        if len(places := np.flatnonzero(rows == chosen)):
            self._table.follow(int(places[0]))
        everything = counted(len(words.counts), "different word")
        if not search.strip():
            self._title.setText(f"{everything} in the training texts")
        elif len(rows):
            self._title.setText(f"{len(rows):,} of {everything}")
        else:
            self._title.setText(f"No training text has “{clipped(search, 20)}”, so the model skips it")

    def _searched(self, text: str) -> None:
        self.workspace.set({"features.search": text, "features.word": None}, "Find words", drag=True)

    def _entered(self) -> None:
        """Pick the word in the search box, if it is a whole one."""
        if self._found and (word := self._search.text().strip().casefold()) in self._found.words.index:
            self._choose(word)

    def _picked(self, place: int) -> None:
        assert self._found is not None
        self._choose(self._found.words.support[self._rows[place]])

    def _choose(self, word: str) -> None:
        self.workspace.set({"features.word": word}, "Word")


PANE = TextPane
