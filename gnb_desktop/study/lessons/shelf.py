"""Each lesson's progress, kept between lessons and between launches."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from gnb_desktop.messages import InputError
from gnb_desktop.study.files import replacing
from gnb_desktop.study.lessons.lesson import Lesson
from gnb_desktop.study.lessons.progress import LessonRun
from gnb_desktop.study.storage.documents import read_document, write_document


class Shelf:
    """A lesson is known by its contents, since answers to an older version may no longer fit."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unwritten: dict[Path, LessonRun] = {}

    def resume(self, lesson: Lesson) -> LessonRun:
        path = self._path(lesson)
        if path in self._unwritten:
            return self._unwritten[path]
        with suppress(OSError, ValueError):
            return replace(read_document(path.read_bytes(), LessonRun), lesson=lesson)
        return LessonRun(lesson)

    def keep(self, run: LessonRun) -> None:
        path, run = self._path(run.lesson), replace(run, hidden=False)
        self._unwritten[path] = run
        with suppress(OSError, InputError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(write_document(run))
            del self._unwritten[path]

    @property
    def is_safe(self) -> bool:
        """False where the folder cannot be written, and progress would end with the window."""
        return not self._unwritten

    @property
    def unwritten(self) -> list[LessonRun]:
        return [run for run in self._unwritten.values() if run.answers]

    def _path(self, lesson: Lesson) -> Path:
        return self._folder / f"{sha256(write_document(lesson)).hexdigest()[:20]}.json"
