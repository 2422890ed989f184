"""One window's unsaved work, kept in a folder: a project file, and a small note of what changed since."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated
from weakref import ref

from msgspec import Meta

from gnb_desktop.data.table import Table
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.storage.documents import read_document, write_document
from gnb_desktop.study.storage.project_file import VERSION, State, load_project, refusing_damage, save_project
from gnb_desktop.study.storage.saved_file import SavedFile
from gnb_desktop.work import Job

_NOTE = "latest.json"


@dataclass(frozen=True)
class Note:
    """A snapshot's latest state. `base` names the project file that holds the table."""

    title: str
    file: SavedFile | None
    base: Annotated[str, Meta(pattern=r"^[0-9a-f]+\.gnb$")]
    state: State


class Snapshot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file: SavedFile | None = None
        self._base: tuple[ref[Table], str] | None = None

    def taken_at(self) -> float | None:
        with suppress(OSError):
            return (self.folder / _NOTE).stat().st_mtime
        return None

    def note(self) -> Note:
        with refusing_damage(self.folder / _NOTE):
            return read_document((self.folder / _NOTE).read_bytes(), Note)

    def write(self, project: Project, file: SavedFile | None) -> Job[None]:
        """Save a snapshot of the project. The note is replaced last, so a kill always leaves a whole one."""
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True)
        base = self._base
        if base is None or base[0]() is not project.table or not (self.folder / base[1]).exists():
            base = ref(project.table), f"{secrets.token_hex(4)}.gnb"
            yield from save_project(project, self.folder / base[1])
            self._base = base
        title = file.path.name if file else project.table.name
        note = Note(title, file, base[1], State.of(project))
        with replacing(self.folder / _NOTE) as draft:
            draft.write(write_document(note))
        with suppress(OSError):
            for old in [path for path in self.folder.iterdir() if path.name not in (_NOTE, base[1])]:
                old.unlink()

    def read(self) -> Job[Project]:
        note = self.note()
        project = yield from load_project(self.folder / note.base, note.state)
        # An upgraded table is no longer the one in its file.
        self._base = (ref(project.table), note.base) if note.state.version == VERSION else None
        self.file = note.file
        return project

    def erase(self) -> None:
        with suppress(OSError):
            (self.folder / _NOTE).unlink()
        shutil.rmtree(self.folder, ignore_errors=True)
