"""The desktop programs that we are compared with: how to install each, and how to start it."""

import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

from build_scripts.environment import ROOT, install_programs, program, run, say

ORANGE = ROOT / "build" / "peers" / "orange"
# Orange itself stores these, so that they go wherever it will look for them.
_KEEP_ORANGE_OFFLINE = """
from Orange.canvas.config import Config
from AnyQt.QtCore import QSettings
from AnyQt.QtWidgets import QApplication
app = QApplication([])
Config().init()
settings = QSettings()
for key in ("startup/check-updates", "notifications/check-notifications", "reporting/send-statistics"):
    settings.setValue(key, False)
settings.sync()
raise SystemExit(settings.status() != QSettings.Status.NoError)
"""


@dataclass(frozen=True)
class Program:
    """`title` is a pattern for its main window's title. `prepare` runs once in its new home folder."""

    command: list[str | Path]
    title: str
    prepare: list[str | Path] = field(default_factory=list)

    @property
    def is_installed(self) -> bool:
        return shutil.which(self.command[0]) is not None


WEKA_EXPLORER = Program(["weka", "-c", "weka.gui.explorer.Explorer"], "^Weka Explorer$")
ORANGE_CANVAS = Program(
    [program(ORANGE), "-m", "Orange.canvas", "--no-splash", "--no-welcome"],
    "^Untitled",
    [program(ORANGE), "-c", _KEEP_ORANGE_OFFLINE],
)


def install() -> None:
    install_programs({"weka": "weka", "xdotool": "xdotool"})
    say(f"Installing Orange in {ORANGE}")
    run(sys.executable, "-m", "venv", ORANGE)
    run(program(ORANGE), "-m", "pip", "install", "--quiet", "Orange3", "PyQt6", "PyQt6-WebEngine")
