"""The editor's page for what differs from student to student."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from gnb_desktop.data.table import Table
from gnb_desktop.study.formatting.ranges import round_step
from gnb_desktop.study.homework.variants import normal_id
from gnb_desktop.study.lessons.authoring import varying
from gnb_desktop.study.lessons.authoring.varying import ROW, TEST_SIZE, VariantTrial, WayToVary
from gnb_desktop.study.state.bayes_rule import RATES
from gnb_desktop.study.state.lesson import Draw
from gnb_desktop.ui.lessons.editor.fields import EditorHost, StepPage, labelled_field, note, small_button
from gnb_desktop.ui.lessons.editor.pages.conditions import ConditionList
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.choices import Switch
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.wording import clipped


class VariantsPage(StepPage):
    def __init__(self, host: EditorHost, preview: Callable[[str], object]) -> None:
        super().__init__(host)
        self._built: object = None
        self._rows: list[_WayRow] = []
        self._ways = column(spacing=4)
        self._lead, self._trial = note(id="vary.note"), note(id="trial", role="")
        self._claims = ConditionList(host, "claims")
        self._keeping = labelled_field("Draw again unless all of these hold", self._claims, "claims")
        student = QLineEdit(maxLength=100, placeholderText="A student’s id")
        student.setObjectName("editor.student")
        student.setAccessibleName("A student’s id")

        def preview_student() -> None:
            if normal_id(student.text()):
                preview(student.text())
            else:
                host.complain("Type a student’s id first. Any will do.")

        student.returnPressed.connect(preview_student)
        go = Button("Preview their variant", preview_student, id="editor.student.preview")
        self._stop = small_button("Vary nothing", lambda: host.try_edit(vary={}), "vary.stop")
        unlisted = row(note("This step also varies in ways that are not listed here."), self._stop)
        unlisted.setStretch(0, 1)
        self._unlisted = frame(unlisted)
        afresh = note("Each homework that you make gives an id other numbers of this kind.")
        varied = (self._lead, self._ways, self._unlisted, self._trial, self._keeping)
        self.setLayout(column(*varied, column(row(student, go), afresh, spacing=2), 1))

    def refresh(self) -> None:
        step, quantities = self._host.step, self._host.quantities
        ways = varying.ways_to_vary(step, quantities.before) if quantities else []
        table = quantities.before.project.table if quantities else None
        if (ways, table) != self._built:
            self._built = ways, table
            for old in self._rows:
                old.hide()
                old.deleteLater()
            self._rows = [_WayRow(self._host, way, table) for way in ways if table is not None]
            for new in self._rows:
                self._ways.addWidget(new)
                new.show()
        for each in self._rows:
            each.refresh()
        lead = "In homework, and when a miss is retried, each student gets their own:"
        if quantities and not ways:
            lead = "This step’s screen has no split, row, probe or rates that could vary."
        unlisted = step.vary.keys() - {id for way in ways for id in way.draws} if quantities else set()
        self._lead.setText(lead)
        self._unlisted.setVisible(bool(unlisted))
        # Words that hold a drawn name would be left with a hole.
        self._stop.setVisible(not any(name.startswith("$") for name in unlisted))
        self._keeping.setVisible(bool(step.vary or step.claims))
        self._claims.refresh()

    def show_trial(self, trial: VariantTrial | None, problem: str = "") -> None:
        lines = [f"⚠ {problem}"] if problem else []
        if trial and any(trial.answers) and not self._host.step.goal:
            lines.append(
                f"Five students’ answers: {' · '.join(clipped(each, 24) for each in trial.answers)}"
                if len(set(trial.answers)) > 1
                else f"⚠ Five students all got the same answer, {clipped(trial.answers[0], 40)}."
            )
        if trial and trial.can_be_copied and len(set(trial.answers)) > 1:
            lines.append("⚠ They are so close that a copied answer would pass. Vary more.")
        if trial and trial.typed:
            lines.append(
                f"⚠ You typed {trial.typed} in the step’s words, but it varies. Insert it as a figure."
            )
        self._trial.setText("\n".join(lines))
        self._trial.setVisible(bool(lines))


class _WayRow(QFrame):
    """The switch of one way to vary, and the boxes for its ranges."""

    def __init__(self, host: EditorHost, way: WayToVary, table: Table) -> None:
        super().__init__()
        self._host, self._way, self._table = host, way, table
        self._switch = Switch(way.label, id=f"editor.vary.{way.name}")
        self._switch.chosen.connect(lambda on: host.try_edit(vary=way.switched(host.step, on)))
        self._ranges = {id: self._range(id, name) for id, name in way.ranges.items()}
        lines = [line for line, _, _ in self._ranges.values()]
        self._kept = NumberBox("Rows in each sample", limits=(2, len(table) - 1), whole=True)
        self._kept.entered.connect(lambda rows: self._put(TEST_SIZE, varying.draw_keeping(int(rows), table)))
        if way.name == "table":
            self._prepare(self._kept, "rows")
            lines.append(frame(row(self._kept, Line(f"of its {len(table):,} rows, to train on"), 1)))
        self._details = frame(column(*lines, margins=(22, 0, 0, 2), spacing=3))
        self.setLayout(column(self._switch, self._details, spacing=2))

    def _range(self, id: str, name: str) -> tuple[QWidget, NumberBox, NumberBox]:
        limits = (1, len(self._table)) if id == ROW else (0, 1) if id in RATES else (-1e12, 1e12)
        boxes = []
        for end, label in (("low", f"{name}, from"), ("high", f"{name}, to")):
            step = self._way.draws[id].by
            box = NumberBox(label, step=step, limits=limits, whole=id == ROW, percent=id in RATES)
            box.entered.connect(partial(self._put_end, id, end))
            boxes.append(self._prepare(box, f"{id}.{end}"))
        low, high = boxes
        return frame(row(Line(clipped(name, 30)), 1, low, Line("to"), high, spacing=6)), low, high

    def _prepare(self, box: NumberBox, id: str) -> NumberBox:
        box.setObjectName(f"editor.vary.{id}")
        box.setFixedWidth(px(70))
        box.refused.connect(self._host.complain)
        return box

    def refresh(self) -> None:
        vary, on = self._host.step.vary, self._way.is_on(self._host.step)
        self._switch.show_value(on)
        self._details.setVisible(on)
        for id, (line, low, high) in self._ranges.items():
            draw = vary.get(id, Draw())
            line.setVisible(draw.low is not None and draw.high is not None)
            # Rows are counted from 1 on screen.
            low.show_value((draw.low or 0) + (id == ROW))
            high.show_value((draw.high or 0) + (id == ROW))
        self._kept.show_value(varying.rows_kept(vary.get(TEST_SIZE, Draw()), self._table))

    def _put_end(self, id: str, end: str, value: float) -> None:
        if (draw := self._host.step.vary.get(id)) is None:
            return
        draw = replace(draw, **{end: value - (id == ROW)})
        if id != ROW and (span := (draw.high or 0) - (draw.low or 0)) > 0:
            # A narrow range needs finer steps, or it would hold only a value or two.
            draw = replace(draw, by=max(min(self._way.draws[id].by, round_step(span, 4)), 1e-12))
        self._put(id, draw)

    def _put(self, id: str, draw: Draw) -> None:
        self._host.try_edit(vary=self._host.step.vary | {id: draw})
