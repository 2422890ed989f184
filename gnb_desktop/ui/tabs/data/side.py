"""The Data tab's side panel: the class column, the split, further files, and the data's credit."""

from functools import partial
from typing import Any

from gnb_desktop.bayes.evaluation.splits import LARGEST_SEED
from gnb_desktop.study.edits import table_edits
from gnb_desktop.study.exercises import is_exercise
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.data.data_notes import credit
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tabs.data.column_uses import ColumnUses
from gnb_desktop.ui.tabs.data.editing import run_command
from gnb_desktop.ui.widgets.inputs.controls import Controls

_SPLITS = {True: "the given test rows", False: "a random share"}
_KEPT = "The split is kept: rows stay in their part, and new rows train. A change below draws a new one."


class Side:
    def __init__(self, controls: Controls, workspace: Workspace) -> None:
        self._workspace = workspace
        panel, controls = controls, controls.group()
        self._for_rows = controls
        self._target = controls.picker("settings.target", "Class column", edit=self._choose_class)
        self._target.setPlaceholderText("Choose…")
        self._given = controls.radios("settings.given_split", "Test on", _SPLITS)
        self._random = controls.group()
        self._kept = self._random.note(_KEPT, id="data.kept_split")
        self._random.slider(
            "settings.test_size", "Test size", 0, 0.9, step=0.01, limits=(0, 0.99), percent=True
        )
        fold, more = panel.fold("data.more", "Seed and more")
        self._more_for_rows = rows = more.group()
        self._draw = rows.group()
        self._draw.number("settings.seed", "Seed", step=1, limits=(0, LARGEST_SEED), whole=True)
        self._draw.switch("settings.stratify", "Stratify by class")
        command = partial(run_command, controls)
        rows.button("data.test_file", "Use a test file…", partial(command, "file.test_file"))
        self._remove = rows.button("data.remove_test_rows", "Remove the given test rows", self._remove_given)
        self._uses = ColumnUses(fold, rows, workspace)
        self._classify = more.button("data.classify", "Classify new rows…", partial(command, "file.classify"))
        self._import = panel.button("data.import", "Import options…", partial(command, "file.import_options"))
        self._credit = panel.note(id="data.credit")

    def show(self, project: Project) -> None:
        table, settings = project.table, project.settings
        self._target.set_options(dict(zip(table.names, table.names, strict=True)))
        self._target.setCurrentIndex(
            table.names.index(settings.target) if settings.target in table.names else -1
        )
        for group in (self._for_rows, self._more_for_rows):
            group.setVisible(len(table) > 0 or not is_exercise(project))
        self._uses.show(project)
        self._given.setVisible(table.held_out is not None and not settings.test_where)
        self._remove.setVisible(table.held_out is not None)
        self._random.setVisible(not settings.tests_on_given_rows(table))
        self._kept.setVisible(settings.keeps_split(table))
        self._draw.setHidden(self._random.isHidden())
        self._draw.setEnabled(settings.test_size > 0)
        self._classify.setEnabled(self._workspace.analysis is not None)
        self._import.setVisible(table.read_as is not None)
        self._credit.setText(credit(table))

    def _remove_given(self) -> None:
        self._workspace.edit(table_edits.remove_test_rows(self._workspace.latest), "Remove test rows")

    def _choose_class(self, name: str) -> dict[str, Any]:
        return table_edits.class_changes(self._workspace.latest, name)
