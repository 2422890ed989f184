"""One large picture with a title and a key, whose pixels can be picked by mouse or keyboard."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.ui.plots.base.figure import Painted
from gnb_desktop.ui.plots.pixels.images import cell_in, draw_image, draw_ring, fitted, heat_map
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import LEFT, lay_out, text_width, write
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import veiled
from gnb_desktop.ui.widgets.inputs.keys import PRESSES
from gnb_desktop.ui.widgets.labels import tooltip

PIXEL_MOVES = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_TITLE, _KEY = 22, 22
# A heat map's deepest shade, on which a number can still be read.
_DEEPEST = 0.62


class TitledPicture(Painted):
    """A picture under a title. `key` is the line below it: pairs of a colour, which may be "", and words."""

    shows_hints = True

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.image = QImage(1, 1, QImage.Format.Format_RGB32)
        self._title, self._exporting = "", False
        self._key: Sequence[tuple[str, str]] = ()
        self.setMinimumSize(px(130), px(150))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_image(self, title: str, image: QImage, key: Sequence[tuple[str, str]]) -> None:
        if (title, image, key) != (self._title, self.image, self._key):
            self._title, self.image, self._key = title, image, key
            self.update()

    def set_exporting(self, exporting: bool) -> None:
        self._exporting = exporting

    def box(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(px(3), px(_TITLE), -px(3), -px(_KEY))
        return fitted(room, self.image.height(), self.image.width())

    def paint(self, painter: QPainter) -> None:
        box, colours = self.box(), theme.now()
        draw_image(painter, box, self.image, *((colours.accent, 2) if self.hasFocus() else ()))
        painter.setFont(theme.font(12.5, bold=True))
        write(
            painter, QRectF(0, box.top() - px(_TITLE), self.width(), px(_TITLE - 2)), self._title, colours.ink
        )
        painter.setFont(theme.font(12))
        # Words without a colour say what can be done, which is nothing on paper.
        key = [it for it in self._key if it[0] or (self.shows_hints and not self._exporting)]
        room = self.width() / max(len(key), 1)
        widths = [min(text_width(painter, text) + px(26 if hue else 2), room) for hue, text in key]
        x, y = (self.width() - sum(widths)) / 2, box.bottom() + px(4)
        for (hue, text), width in zip(key, widths, strict=True):
            if hue:
                painter.fillRect(QRectF(x, y + px(3), px(12), px(12)), QColor(hue))
            indent = px(16) if hue else 0
            write(painter, QRectF(x + indent, y, width - indent, px(18)), text, colours.muted, LEFT)
            x += width


class PixelMap(TitledPicture):
    """An arrow key emits `picked`, Enter or Space `pressed`, and a click both, with the pixel's place."""

    picked = Signal(int)
    pressed = Signal(int)

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.current = -1
        self._numbers: Sequence[str] = ()
        self._tip: Callable[[int], str] = lambda j: ""
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_heat(
        self, title: str, logs: Floats, meanings: tuple[str, str], text: Callable[[float], str]
    ) -> None:
        """Shade (height, width) logs by their size. `meanings` say what those above and below 0 stand for."""
        colours, sizes = theme.now(), np.abs(logs[np.isfinite(logs) & (logs != 0)])
        # A few huge terms would leave all the others blank.
        full = max(float(np.sort(sizes)[int(0.95 * len(sizes))]) if len(sizes) else 0, 1)
        image = heat_map(np.clip(logs / full, -1, 1) * _DEEPEST, colours.mistake, colours.good)
        hues = (theme.tint(hue, _DEEPEST).name() for hue in (colours.good, colours.mistake))
        self.show_image(title, image, [it for it in zip(hues, meanings, strict=True) if it[1]])
        numbers = [text(x) for x in logs.ravel().tolist()] if max(logs.shape) <= 16 else []
        if numbers != self._numbers:
            self._numbers = numbers
            self.update()

    def select(self, j: int, tip: Callable[[int], str]) -> None:
        """Ring pixel j. `tip` gives the words for any pixel."""
        self._tip = tip
        if j != self.current:
            self.current = j
            self.update()

    def cell_rect(self, j: int) -> QRectF:
        return cell_in(self.box(), self.image, j)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        first, width = self.cell_rect(0), self.image.width()
        if (size := min(0.38 * first.width() / theme.now().scale, 15)) >= 8.5:
            font = theme.font(size)
            painter.setPen(QColor(theme.now().ink))
            for j, text in enumerate(self._numbers):
                if text and (line := lay_out(text, font)).width <= first.width():
                    line.draw(
                        painter, first.translated(j % width * first.width(), j // width * first.width())
                    )
        if self.current >= 0:
            draw_ring(painter, self.cell_rect(self.current), 2)

    def _under(self, point: QPointF) -> int | None:
        first = self.cell_rect(0)
        across, line = (int(to // first.width()) for to in (point.x() - first.x(), point.y() - first.y()))
        inside = 0 <= across < self.image.width() and 0 <= line < self.image.height()
        return line * self.image.width() + across if inside else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        j = self._under(event.position())
        self.setToolTip("" if j is None else tooltip(veiled(self, self._tip(j))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (j := self._under(event.position())) is not None:
            self.picked.emit(j)
            self.pressed.emit(j)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        width, height = self.image.width(), self.image.height()
        if (move := PIXEL_MOVES.get(Qt.Key(event.key()))) is not None:
            line, across = np.add(divmod(max(self.current, 0), width), move[::-1]).clip(
                0, (height - 1, width - 1)
            )
            self.picked.emit(int(line * width + across))
        elif event.key() in PRESSES and self.current >= 0:
            self.pressed.emit(self.current)
        else:
            super().keyPressEvent(event)
