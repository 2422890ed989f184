"""What the pages of Evaluate share: a picture, the same numbers as a table, and a heading that answers."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from PySide6.QtWidgets import QStackedLayout, QWidget

from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formats import clipped
from gnb_desktop.study.quantity import Quantity
from gnb_desktop.study.topics.evaluate.view import EvaluateView, Focus
from gnb_desktop.ui.derived import Derived
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.theme import class_styles
from gnb_desktop.ui.widgets.basics import column, frame
from gnb_desktop.ui.widgets.grid import Cell, Grid, class_header

T = TypeVar("T")


class Page(QWidget):
    """`controls` names the tab's controls that apply. With `show` among them, the page fills `table`."""

    title: ClassVar[str]
    question: ClassVar[str]
    controls: ClassVar[tuple[str, ...]]

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self.tab, self.workspace = tab, tab.workspace
        self.picture, self._faces = column(), QStackedLayout()
        self.table = Grid("evaluate.table", self.title)
        for face in (frame(self.picture), self.table, QWidget()):
            self._faces.addWidget(face)
        self.box = column(self._faces)
        self.box.setStretchFactor(self._faces, 1)
        self.setLayout(self.box)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        """Ends in `answer` or `wait`."""
        raise NotImplementedError

    def refresh(self, focus: Focus, view: EvaluateView) -> None:
        self.focus, self.view = focus, view
        self.draw(focus, view)

    def stale(self, *key: object) -> bool:
        return self.tab.stale(self.title, *key)

    def need(self, derived: Derived[T], task: Task[T]) -> T | None:
        result = derived.get(task, task.run)
        if result is None:
            self.wait(derived.problem or "Working…")
        return result

    def wait(self, reason: str) -> None:
        self.tab.heading.setText(self.question)
        self.tab.caption.setText(reason)
        self.tab.cards.show_quantities([])
        self._faces.setCurrentIndex(2)

    def answer(self, heading: str, caption: str, cards: Sequence[Quantity]) -> str:
        """Gives the same in one sentence, to describe a picture with."""
        self.tab.heading.setText(heading)
        self.tab.caption.setText(caption)
        self.tab.cards.show_quantities(cards, self.focus.analysis.classes)
        self._faces.setCurrentIndex(int("show" in self.controls and self.view.show == "table"))
        return f"{heading}. " + "; ".join(f"{q.label}, {q.text}" for q in cards)


def pick(quantities: Sequence[Quantity], *names: str) -> list[Quantity]:
    """Those of `names` that there are, in that order."""
    found = {q.id.removeprefix("evaluate."): q for q in quantities}
    return [found[name] for name in names if name in found]


def class_cells(classes: tuple[str, ...]) -> list[Cell]:
    styles = class_styles(classes)
    return [class_header(clipped(name, 60), style) for name, style in zip(classes, styles, strict=True)]


def verdict_cell(names: Sequence[Cell], label: int, confidence: str = "") -> Cell:
    name = names[label] if label >= 0 else Cell("undefined")
    return Cell(f"{confidence} {name.text}".strip() if label >= 0 else name.text, name.ink)
