"""Opening examples and files."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.project import Project
from gnb_desktop.ui.commands.saving import Saving
from gnb_desktop.ui.frame.shell import Shell
from gnb_desktop.work import drain


class Opening(QObject):
    def __init__(self, shell: Shell, saving: Saving) -> None:
        super().__init__(shell)
        self._shell, self._saving = shell, saving
        for name, example in EXAMPLES.items():
            shell.command(
                shell.menus["Examples"], f"example.{name}", example.title, partial(self.example, name)
            )
        shell.workspace.example_wanted.connect(self.example)

    def example(self, name: str) -> None:
        if self._saving.may_leave():
            workspace, project = self._shell.workspace, Project.for_example(name)
            project = project.changed({"tab": workspace.project.view.tab})
            workspace.open(replace(project), drain(analyse(project.table, project.settings)))

    def files(self, paths: list[Path]) -> None:
        raise NotImplementedError
