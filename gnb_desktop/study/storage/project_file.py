"""The .gnb file, as docs/projects.md describes it."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile, ZipFile

import msgspec

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError, cannot_open
from gnb_desktop.study.edits.forgetting import without_absent_names
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.study.state.view import View
from gnb_desktop.study.storage.archive import SmallReads, read_part, write_part
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.storage.documents import fault_in, read_document, write_document
from gnb_desktop.study.storage.table_parts import read_table, write_table
from gnb_desktop.study.storage.version_1 import upgraded
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job

VERSION = 2
# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for unknown features.
UNREADABLE = (BadZipFile, EOFError, RuntimeError, struct.error, zlib.error, msgspec.MsgspecError)


@dataclass(frozen=True)
class _Header:
    format: Literal["gnb-desktop project"]
    version: int


@dataclass(frozen=True)
class State(_Header):
    """All of a project but its table."""

    settings: Settings
    view: View
    lesson: LessonRun | None
    pins: tuple[Settings, ...] = ()

    @classmethod
    def of(cls, project: Project) -> "State":
        return cls(
            "gnb-desktop project", VERSION, project.settings, project.view, project.lesson, project.pins
        )

    def with_table(self, table: Table) -> Project:
        return Project(table, self.settings, self.view, self.lesson, self.pins)


def save_project(project: Project, path: Path) -> Job[None]:
    state = write_document(State.of(project))
    with replacing(path) as file, ZipFile(file, "w") as archive:
        write_part(archive, "project.json", state)
        yield from write_table(archive, project.table)


def load_project(path: Path, latest: State | None = None) -> Job[Project]:
    """Return the project in a file, or the file's table with a `latest` state that was kept beside it."""
    with refusing_damage(path), SmallReads(path) as file, ZipFile(file) as archive:
        document = read_part(archive, "project.json")
        _check_version(read_document(document, _Header).version, path)
        state, table = latest or read_document(document, State), (yield from read_table(archive))
        if state.version == 1:
            return without_absent_names(state.with_table(upgraded(table, state.settings)))
        return state.with_table(table)


@contextmanager
def refusing_damage(path: Path, kind: str = "project") -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise cannot_open(path, error) from error
    except (*UNREADABLE, ValueError) as error:
        garbled = isinstance(error, UNREADABLE) and not isinstance(error, msgspec.ValidationError)
        cause = "it is cut short or garbled" if garbled else clipped(fault_in(error), 200)
        raise InputError(
            f"{path.name} is damaged, or is not a gnb-desktop {kind}: {cause.rstrip('.')}. Try another copy."
        ) from error


def _check_version(version: int, path: Path) -> None:
    if version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer version of gnb-desktop (file version {version}; this one "
            f"reads up to {VERSION}). Update gnb-desktop to open it."
        )
    if version < 1:
        raise ValueError(f"there is no version {version}")
