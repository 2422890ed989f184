"""The share of each class in the training rows and in the test rows, as stacked bars."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.bayes.inputs.weights import total
from gnb_desktop.study.formatting.numbers import percent, whole
from gnb_desktop.ui.plots.base.figure import Painted
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import LEFT, text_width, write
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import veiled
from gnb_desktop.ui.widgets.labels import tooltip
from gnb_desktop.wording import clipped, counted

_BAR, _GAP, _NAMES = 24, 4, 150
_NOUNS = {"train": "training row", "test": "test row"}


class BalanceBars(Painted):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self._classes: tuple[str, ...] = ()
        self._parts: Mapping[str, Ints] = {}

    def show_counts(self, classes: tuple[str, ...], parts: Mapping[str, Ints]) -> None:
        self._classes, self._parts = classes, parts
        self.setFixedHeight(max(len(parts) * px(_BAR + _GAP) - px(_GAP), 0))
        lines = (
            f"{counted(total(counts), _NOUNS[part])}: "
            + ", ".join(f"{whole(n)} {name}" for name, n in zip(classes, counts, strict=True))
            for part, counts in parts.items()
        )
        self.describe(". ".join(lines))
        self.update()

    def paint(self, painter: QPainter) -> None:
        styles, ink = theme.class_styles(self._classes), theme.now().ink
        for place, (part, counts) in enumerate(self._parts.items()):
            box = QRectF(0, place * px(_BAR + _GAP), px(_NAMES), px(_BAR))
            write(painter, box, counted(total(counts), _NOUNS[part]), ink, LEFT)
        for box, k, amount in self._segments():
            painter.fillRect(box, theme.tint(styles[k].colour, 0.22))
            painter.fillRect(box.adjusted(0, box.height() - px(3), 0, 0), QColor(styles[k].colour))
            glyph, name = styles[k].glyph, clipped(self._classes[k])
            wordings = (f"{glyph} {name}: {amount}", f"{glyph} {name}", f"{glyph} {clipped(name, 8)}", glyph)
            room = box.width() - px(4)
            text = next((t for t in wordings if text_width(painter, t) <= room), "")
            write(painter, box.adjusted(0, 0, 0, -px(2)), text, ink)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        under = (
            f"{self._classes[k]}: {text}" for box, k, text in self._segments() if box.contains(event.pos())
        )
        QToolTip.showText(event.globalPos(), tooltip(veiled(self, next(under, ""))), self)
        return True

    def _segments(self) -> Iterator[tuple[QRectF, int, str]]:
        for place, counts in enumerate(self._parts.values()):
            left, shares = float(px(_NAMES)), counts / counts.sum()
            for k in counts.nonzero()[0]:
                width = shares[k] * (self.width() - px(_NAMES))
                box = QRectF(left, place * px(_BAR + _GAP), max(width - 1, 1), px(_BAR))
                yield box, int(k), f"{whole(counts[k])} ({percent(shares[k])})"
                left += width
