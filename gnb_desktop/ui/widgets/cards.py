"""The cards of key quantities under a picture."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy

from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.ui.styling.theme import ClassStyle, class_styles, px
from gnb_desktop.ui.styling.veil import cover_over
from gnb_desktop.ui.widgets.labels import Line, tooltip
from gnb_desktop.ui.widgets.layouts import column, frame, row

_MOST_WITHOUT_SCROLLING = 7
# Of a title, and of a detail.
_MOST_LINES = 4, 2
# Gives more quantities to show, beside those with these ids.
Fetch: TypeAlias = Callable[[Collection[str]], list[Quantity]]


def names(ids: Collection[str], id: str) -> bool:
    """Whether `ids` holds an id, or holds it without its [class] and so means every class."""
    return bool(id) and (id in ids or id.partition("[")[0] in ids)


class Card(QFrame):
    """One quantity's label, value and detail. The card's object name is the quantity's id."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._glyph, self._style = QLabel(), ClassStyle("", "", "", Qt.PenStyle.NoPen)
        self.label, self.value, self.detail = (
            Line(role=role, stretch=True) for role in ("small", "number", "small")
        )
        self.label.wraps = self.detail.wraps = True
        self._glyph.setAlignment(Qt.AlignmentFlag.AlignBottom)
        title = row(self._glyph, self.label, spacing=4)
        title.setStretchFactor(self.label, 1)
        self._column = column(title, self.value, self.detail, margins=(11, 7, 8, 7), spacing=1)
        self.setLayout(self._column)

    def set_heights(self, title: int, detail: int) -> None:
        self.label.setFixedHeight(title)
        self.detail.setFixedHeight(detail)
        # Qt would bring the card's size hint up to date only after the row has asked for it.
        self._column.activate()

    def heights_in(self, width: int) -> tuple[int, int]:
        """Return the heights that the title and the detail need in a card so wide."""
        glyph = 0 if self._glyph.isHidden() else self._glyph.sizeHint().width() + px(4)
        room = width - px(11) - px(8) - 2 * self.frameWidth()
        # A sum drops its first terms instead of wrapping.
        return self.label.height_in(room - glyph), 0 if self.detail.keeps_end else self.detail.height_in(room)

    def show_quantity(self, quantity: Quantity, style: ClassStyle | None) -> None:
        found = cover_over(self)
        covered = found is not None and quantity.id in found[0].ids
        self.setObjectName(quantity.id)
        self.label.setText(quantity.label)
        self.value.setText("?" if covered else quantity.text)
        self.detail.keeps_end = quantity.detail_keeps_end
        self.detail.setText("" if covered else quantity.detail)
        label, text, detail = self.label.text(), self.value.text(), self.detail.text()
        self.setAccessibleName(f"{label}: {text}. {detail}")
        self.setToolTip(tooltip(f"{label}: {text}\n{detail}".strip()))
        self._glyph.setVisible(style is not None)
        if style is not None and style != self._style:
            self._style = style
            self._glyph.setText(style.glyph)
            self._glyph.setStyleSheet(f"color: {style.colour}; font-size: {px(11)}px")


class Cards(QScrollArea):
    """A row of equally wide cards, which scrolls sideways when there are many classes."""

    def __init__(self) -> None:
        super().__init__()
        self.quantities: Sequence[Quantity] = ()
        self._cards: list[Card] = []
        self._heights = [0, 0]
        self._offered: tuple[Sequence[Quantity], tuple[str, ...]] = (), ()
        self._only: Collection[str] = ()
        self._fetch: Fetch | None = None
        self._row = row()
        content = frame(self._row)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Key figures")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.horizontalScrollBar().rangeChanged.connect(self._overflowed)
        self.hide()

    def show_quantities(self, quantities: Sequence[Quantity], classes: tuple[str, ...] = ()) -> None:
        self._offered, styles = (quantities, classes), class_styles(classes)
        if self._only:
            more = self._fetch({each.id for each in quantities}) if self._fetch else []
            quantities = [each for each in quantities if names(self._only, each.id)] + more
        while len(self._cards) < len(quantities):
            self._cards.append(Card())
            self._row.addWidget(self._cards[-1], 1)
        for card, quantity in zip(self._cards, quantities, strict=False):
            # On a tab that has yet to be redrawn, a fetched quantity may be about another table's classes.
            k = quantity.k
            card.show_quantity(quantity, styles[k] if k is not None and k < len(styles) else None)
            # Many cards scroll anyway, so they may as well have room for their names.
            card.setMinimumWidth(px(112 if len(quantities) <= _MOST_WITHOUT_SCROLLING else 216))
            card.show()
        for card in self._cards[len(quantities) :]:
            card.setObjectName("")
            card.hide()
        same = [each.id for each in quantities] == [each.id for each in self.quantities]
        self.quantities = quantities
        self.setVisible(bool(quantities))
        self._fit_lines(may_shrink=not same)

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        self._only, self._fetch = ids, None
        self.veil()

    def fetch_with(self, fetch: Fetch | None) -> None:
        self._fetch = fetch
        self.veil()

    def veil(self) -> None:
        self.show_quantities(*self._offered)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            # If narrower meant shorter, the tab's scroll bar would come and go until the stack overflowed.
            self._fit_lines(may_shrink=event.size().width() > event.oldSize().width())

    def _fit_lines(self, may_shrink: bool) -> None:
        """Give all titles, and all details, the lines that the longest needs. In a drag they only grow."""
        if not (cards := self._cards[: len(self.quantities)]):
            return
        for card in cards:
            card.ensurePolished()
        share = (self.viewport().width() - (len(cards) - 1) * self._row.spacing()) // len(cards)
        width, line = max(share, cards[0].minimumWidth()), cards[0].label.fontMetrics().height()
        for i, needed in enumerate(zip(*(card.heights_in(width) for card in cards), strict=True)):
            height = max(line, *(each for each in needed if each <= _MOST_LINES[i] * (line + 1)), 0)
            self._heights[i] = height if may_shrink else max(height, self._heights[i])
        for card in cards:
            if [card.label.maximumHeight(), card.detail.maximumHeight()] != self._heights:
                card.set_heights(*self._heights)
                # As a tab is first shown, Qt lays the row out last with the height that it had before.
                QTimer.singleShot(0, self, self._row.invalidate)
                self.updateGeometry()

    def sizeHint(self) -> QSize:
        bar = self.horizontalScrollBar()
        height = self._cards[0].sizeHint().height() if self._cards else 0
        return QSize(0, height + (bar.sizeHint().height() if bar.maximum() else 0))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _overflowed(self, _: int, overflow: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if overflow else Qt.FocusPolicy.NoFocus)
        self.updateGeometry()
