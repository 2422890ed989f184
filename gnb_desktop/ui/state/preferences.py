"""The user's own folder, for preferences, logs and recovery files. It may not be writable."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

# The path and the title of homework that has been started, until its latest answers are handed in.
UNFINISHED_HOMEWORK = "unfinished-homework"
UNFINISHED_TITLE = "unfinished-homework-title"
# By the id of a student's own lesson, the digest of the answers that they last handed in.
HANDED_IN = "handed-in/{}"


def user_folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("GNB_DESKTOP_HOME") or Path(data) / "gnb-desktop")


def preference(key: str, default: str = "") -> str:
    return str(_store().value(key, default, type=str))


def set_preference(key: str, value: str) -> None:
    """Store a preference as a string, since PySide would pickle other Python objects."""
    _store().setValue(key, value)


def _store() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)
