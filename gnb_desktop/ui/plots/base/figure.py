"""The base classes of all pictures, whether pyqtgraph or our own code paints them."""

from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import painting
from gnb_desktop.ui.styling.veil import veiled


class Figure(QWidget):
    """A picture with an id, a title and a description in words. Exports find these, and render them whole."""

    def __init__(self, id: str, title: str) -> None:
        super().__init__()
        self.setObjectName(id)
        self._description = ""
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(theme.px(160), theme.px(130))
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.focusWindowChanged.connect(self.end_drag)

    def end_drag(self) -> None:
        """Let go of whatever the mouse holds. When a dialog opens during a drag, no release arrives."""

    def describe(self, text: str) -> None:
        self._description = text
        self.setAccessibleDescription(veiled(self, text))

    def veil(self) -> None:
        self.describe(self._description)
        self.update()

    def set_exporting(self, exporting: bool) -> None:
        """Leave out whatever invites a drag or a click, which nobody can give a picture, or put it back."""

    def for_export(self) -> "Figure":
        """Return the picture to export: this one, or a labelled copy if neighbours hold its labels."""
        return self


class Painted(Figure):
    """A picture that paints itself with QPainter, without pyqtgraph."""

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, painting(self):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font())
            painter.setPen(QColor(theme.now().ink))
            self.paint(painter)
