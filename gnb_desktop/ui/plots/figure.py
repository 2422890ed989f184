"""What every picture has, whether pyqtgraph or our own code paints it."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gnb_desktop.ui import theme


class Figure(QWidget):
    """A picture with an id, a title and a description in words. Exports find these, and render them whole."""

    def __init__(self, id: str, title: str) -> None:
        super().__init__()
        self.setObjectName(id)
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(theme.px(160), theme.px(130))

    def describe(self, text: str) -> None:
        self.setAccessibleDescription(text)

    def for_export(self) -> "Figure":
        """A figure that leans on its neighbours for its labels gives a copy that stands alone."""
        return self


class Painted(Figure):
    """A figure that is simpler to paint than to plot."""

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font())
            painter.setPen(QColor(theme.now().ink))
            self.paint(painter)
