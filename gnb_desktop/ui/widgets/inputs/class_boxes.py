"""A number box for each class: its typed prior, or the cost of missing it."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.styling.theme import class_styles, px
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Line, marked
from gnb_desktop.ui.widgets.layouts import column, frame, row, scrolling
from gnb_desktop.wording import clipped


class _ClassBoxes(QFrame):
    """The boxes in a column under their title, or `across` in a strip beside it."""

    def __init__(self, workspace: Workspace, title: str, across: bool) -> None:
        super().__init__()
        self._workspace, self._across = workspace, across
        self._classes: tuple[str, ...] = ()
        self._fields: list[tuple[NumberBox, Line]] = []
        self._area = scrolling(QFrame(), both_ways=across)
        self.setLayout(
            (row if across else column)(Line(title, role="small"), self._area, spacing=10 if across else 4)
        )

    _titles: tuple[str, ...] = ()

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """A lesson that names one class's box gets them all, with their labels."""

    def _field(self, name: str, title: str) -> tuple[NumberBox, Line]:
        """Return a class's box, and the remark that follows it."""
        raise NotImplementedError

    def _enter(self, name: str, value: float) -> None:
        raise NotImplementedError

    def _follow_classes(self) -> None:
        classes = self._classes_now()
        if (titles := self._workspace.project.settings.class_titles(classes)) == self._titles:
            return
        self._titles = titles
        self._classes, self._fields = classes, list(map(self._field, classes, titles))
        layout = row(spacing=14) if self._across else column(spacing=4)
        for name, title, style, (box, remark) in zip(
            classes, titles, class_styles(classes), self._fields, strict=True
        ):
            box.setFixedWidth(px(64))
            box.entered.connect(partial(self._enter, name))
            box.refused.connect(self._workspace.refused)
            # Not a Text, which a cover would turn into ? for a class that is named like the answer.
            label = QLabel(isolate_names(marked(clipped(title, 28 if self._across else 13), style)))
            label.setTextFormat(Qt.TextFormat.RichText)
            layout.addLayout(row(label, int(not self._across), box, remark, spacing=6))
        if self._across:
            layout.addStretch(1)
        content = frame(layout)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        self._area.setFixedHeight(px(46) if self._across else min(content.sizeHint().height(), px(150)))

    def _classes_now(self) -> tuple[str, ...]:
        """Return the classes, also while there is no model because the settings do not match them."""
        if self._workspace.analysis is not None:
            return self._workspace.analysis.classes
        table, settings = self._workspace.project.table, self._workspace.project.settings
        with suppress(InputError):
            return table.labels(settings.target, settings.kinds.get(settings.target or "")).names
        return ()


class PriorBoxes(_ClassBoxes):
    """The typed priors, each beside its share once they are scaled to sum to 1."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Typed priors, scaled to sum to 1", across=True)

    def refresh(self) -> None:
        typed, analysis = self._workspace.project.settings.priors, self._workspace.analysis
        if isinstance(typed, dict):
            self._follow_classes()
            for k, (box, share) in enumerate(self._fields):
                box.show_value(typed.get(self._classes[k]))
                share.setText(f"→ {percent(analysis.model.prior[k])}" if analysis else "")
        self.setVisible(isinstance(typed, dict) and bool(self._classes))

    def _field(self, name: str, title: str) -> tuple[NumberBox, Line]:
        box = NumberBox(f"Prior of {title}", step=0.05, limits=(0, 1e12), id=f"settings.priors[{name}]")
        share = Line(id=f"summary.prior[{name}]")
        share.setFixedWidth(px(72))
        return box, share

    def _enter(self, name: str, value: float) -> None:
        typed = self._workspace.latest.settings.priors
        if isinstance(typed, dict):
            kept = {other: p for other, p in typed.items() if other in self._classes}
            self._workspace.set({"settings.priors": kept | {name: value}}, "Priors")


class CostBoxes(_ClassBoxes):
    def __init__(self, workspace: Workspace, *, across: bool = False) -> None:
        super().__init__(workspace, "Cost of missing each class", across)
        self.setObjectName("settings.costs")

    def refresh(self) -> None:
        self._follow_classes()
        for name, (box, _) in zip(self._classes, self._fields, strict=True):
            box.show_value(self._workspace.latest.settings.costs.get(name, 1))

    def _field(self, name: str, title: str) -> tuple[NumberBox, Line]:
        box = NumberBox(f"Cost of missing {title}", id=f"settings.costs[{name}]")
        return box, Line()

    def _enter(self, name: str, value: float) -> None:
        costs = self._workspace.latest.settings.costs | {name: value}
        kept = {other: cost for other, cost in costs.items() if cost != 1 and other in self._classes}
        self._workspace.set({"settings.costs": kept}, "Costs")
