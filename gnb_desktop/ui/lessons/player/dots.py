"""A row of dots, one for each step or problem, whose shapes tell how it went."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeAlias

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QSizePolicy, QWidget

from gnb_desktop.study.state.lesson_run import LessonRun, Outcome
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.labels import Line, tooltip
from gnb_desktop.ui.widgets.layouts import frame, row

Standing: TypeAlias = Outcome | Literal["read", "right", "missed"]
WORDS: dict[Standing, str] = {
    "first try": "Right first time",
    "right": "Right",
    "after hints": "Right after a hint or miss",
    "on retry": "Right in a later round",
    "shown": "Answer shown",
    "guessed": "A guess",
    "written": "Written, for the teacher to mark",
    "recorded": "Recorded, for the teacher to mark",
    "not yet": "Not right yet",
    "missed": "Not right, and no tries left",
    "not tried": "Not done",
    "read": "Read",
}
_SIZE, _IN_A_ROW, _MOST = 20, 12, 36
_TICK = [QPointF(-3.5, 0), QPointF(-1, 2.8), QPointF(3.6, -2.8)]


def standing_of(run: LessonRun, index: int) -> Standing:
    """Return how a question went. In homework, any right try earns all the points."""
    if run.homework and run.outcome(index) == "not yet" and run.tries_left(index) == 0:
        return "missed"
    return "right" if run.homework and run.answer_is_right(index) else run.outcome(index)


def standings(run: LessonRun, passed: int = 0) -> list[Standing]:
    """Return how each step went. One with no question is read once it is passed or, if last, reached."""
    furthest = max([passed, run.step, *(answer.step for answer in run.answers)])
    furthest += 0 < furthest == len(run.lesson.steps) - 1
    return [
        "read" if step.kind == "read" and index < furthest else standing_of(run, index)
        for index, step in enumerate(run.lesson.steps)
    ]


class Dot(QAbstractButton):
    """A tick for the first try, a half disc after hints, a cross if shown. The current step is underlined."""

    def __init__(self, standing: Standing, name: str = "", current: bool = False) -> None:
        super().__init__()
        self.standing, self._current = standing, current
        self.setAccessibleName(f"{name}: {WORDS[standing]}" if name else WORDS[standing])
        self.setToolTip(tooltip(self.accessibleName()))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setEnabled(False)

    def leads_to(self, go: Callable[[], object]) -> None:
        self.setEnabled(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: go())

    def sizeHint(self) -> QSize:
        return QSize(px(_SIZE), px(_SIZE + 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_SIZE // 2), px(_SIZE + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, standing = theme.now(), self.standing
        strong = dict.fromkeys(("first try", "right", "after hints", "on retry"), colours.good)
        strong |= dict.fromkeys(("shown", "missed"), colours.bad)
        colour = QColor(strong.get(standing, colours.muted))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # From here on, the dot is a circle of radius 7 about the origin.
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(*[min(self.width(), px(_SIZE)) / _SIZE] * 2)
            if self._current:
                painter.fillRect(QRectF(-7, 9, 14, 2), QColor(colours.accent))
            painter.setPen(QPen(colour, 1.4))
            disc = QRectF(-6.5, -6.5, 13, 13)
            painter.drawEllipse(disc)
            painter.setBrush(colour)
            if standing in ("first try", "right"):
                painter.drawEllipse(disc)
                painter.setPen(QPen(QColor(colours.paper), 1.8))
                painter.drawPolyline(_TICK)
            elif standing == "on retry":
                painter.drawPolyline(_TICK)
            elif standing == "after hints":
                painter.drawPie(disc, 90 * 16, 180 * 16)
            elif standing in ("shown", "missed"):
                painter.drawLine(-3, -3, 3, 3)
                painter.drawLine(-3, 3, 3, -3)
            elif standing == "not yet":
                painter.drawLine(-3, 0, 3, 0)
            elif standing in ("written", "recorded"):
                painter.drawLine(-3, -2, 3, -2)
                painter.drawLine(-3, 2, 1, 2)
            elif standing == "read":
                painter.setOpacity(0.35)
                painter.drawEllipse(disc)
            elif standing == "guessed":
                painter.drawEllipse(QPointF(), 2, 2)


class StepRow(QFrame):
    """A step's dot, title and verdict, in a list of results. A click anywhere on it calls `go`."""

    def __init__(
        self, standing: Standing, title: str, verdict: str, go: Callable[[], object], id: str
    ) -> None:
        super().__init__()
        self._dot = Dot(standing, title)
        self._dot.leads_to(go)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(row(self._dot, Line(title), 1, Line(verdict, role="muted", id=id)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._dot.click()


def dots(
    marks: Sequence[Standing],
    names: Sequence[str] = (),
    clicked: Callable[[int], object] | None = None,
    current: int | None = None,
    id: str = "",
) -> QWidget:
    """Return rows of dots, whose ids are `id` and their place. Of very many, those near `current` show."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(0)
    first = max(min((current or 0) - _MOST // 2, len(marks) - _MOST), 0)
    for place, index in enumerate(range(first, min(first + _MOST, len(marks)))):
        dot = Dot(marks[index], names[index] if names else "", index == current)
        dot.setObjectName(f"{id}.{index}" if id else "")
        if clicked is not None:
            dot.leads_to(partial(clicked, index))
        grid.addWidget(dot, *divmod(place, _IN_A_ROW))
    grid.setColumnStretch(_IN_A_ROW, 1)
    return frame(grid)


def step_dots(
    run: LessonRun, go_to: Callable[[int], object], id: str, current: int | None = None, passed: int = 0
) -> QWidget:
    names = [f"{number}. {step.title}" for number, step in enumerate(run.lesson.steps, 1)]
    return dots(standings(run, passed), names, go_to, current, id)


def legend() -> QWidget:
    shown: tuple[Standing, ...] = ("first try", "after hints", "on retry", "shown", "not yet", "guessed")
    shown += ("read",)
    return frame(row(*(row(Dot(each), Line(WORDS[each], role="small"), spacing=2) for each in shown)))
