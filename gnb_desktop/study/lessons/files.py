"""Lesson files: the bundled ones, and a teacher's."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError, cannot_open
from gnb_desktop.study.lessons.authoring.draft_checks import check_lesson
from gnb_desktop.study.lessons.authoring.used_columns import without_unused_columns
from gnb_desktop.study.lessons.identity import bundled, with_id
from gnb_desktop.study.lessons.steps.states import applied, start_of
from gnb_desktop.study.lessons.steps.validation import check_step, naming_step
from gnb_desktop.study.lessons.steps.working_out import first_draw
from gnb_desktop.study.state.lesson import FORMAT, VERSION, Lesson, Step
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.storage.documents import fault_in
from gnb_desktop.study.storage.project_file import save_project
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, stage

_LARGEST = 1_000_000


@cache
def bundled_lesson(name: str) -> Lesson:
    return read_bundled(bundled()[name])


def bundled_lessons() -> list[Lesson]:
    return [bundled_lesson(name) for name in bundled()]


def read_bundled(path: Path) -> Lesson:
    """Read one of the app's own lessons without checking its steps, which would load all their examples."""
    return with_id(msgspec.convert(_document(path.read_bytes()), Lesson))


def read_lesson(path: Path) -> Lesson:
    """Read a lesson file, and check its form and its states."""
    try:
        with path.open("rb") as file:
            return _lesson(_document(file.read(_LARGEST + 1)))
    except OSError as error:
        raise cannot_open(path, error) from error
    except (InputError, msgspec.ValidationError) as error:
        raise InputError(f"{path.name} cannot be used. {clipped(fault_in(error), 400)}") from error


def hand_out(lesson: Lesson, table: Table | None, path: Path) -> Job[None]:
    """Check that every step works, and write the lesson as one file for the students."""
    lesson, table = without_unused_columns(with_id(lesson), table)
    first = (yield from stage(check_lesson(lesson, table), 0, 0.5))[0].start.project
    if lesson.needs_table:
        yield from stage(save_project(replace(first, lesson=LessonRun(lesson)), path), 0.5, 1)
    else:
        _write(lesson, path)


def _write(lesson: Lesson, path: Path) -> None:
    import tomli_w

    document = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(lesson)
    with replacing(path) as file:
        tomli_w.dump(document, file)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > _LARGEST:
        raise InputError("It is larger than 1 MB, the limit for a lesson.")
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError("It is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not well-formed TOML: {error}.") from error
    version = document.pop("version", None)
    if document.pop("format", None) != FORMAT or type(version) is not int or version < 1:
        raise InputError(f'A lesson starts with the lines format = "{FORMAT}" and version = {VERSION}.')
    if version > VERSION:
        raise InputError(
            f"It was made for a newer version of gnb-desktop (lesson version {version}; this one reads up "
            f"to {VERSION}). Update gnb-desktop to open it."
        )
    if version > 1 and not document.get("id"):
        raise InputError('It needs an id, such as id = "petals", under which progress is kept.')
    return document


def _lesson(document: dict[str, Any]) -> Lesson:
    steps = document.get("steps")
    for index, plain in enumerate(steps if isinstance(steps, list) else ()):
        try:
            msgspec.convert(plain, Step)
        except msgspec.ValidationError as error:
            raise InputError(f"Step {index + 1}: {fault_in(error)}".replace("`$.", "`")) from error
    lesson = msgspec.convert(document, Lesson)
    for index, step in enumerate(lesson.steps):
        with naming_step(index):
            check_step(step)
            variant = first_draw(step)
            applied(start_of(variant, None), variant.then)
    return with_id(lesson)
