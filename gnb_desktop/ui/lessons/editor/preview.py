"""Plays the lesson that is being made, as a student would get it."""

from gnb_desktop.data.table import Table
from gnb_desktop.study.homework.variants import lesson_for
from gnb_desktop.study.lessons.authoring.draft_checks import for_preview
from gnb_desktop.study.state.lesson import Lesson
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.editor.document import Document
from gnb_desktop.ui.lessons.player.player import Player
from gnb_desktop.work import Job, stage


class LessonPreview:
    """`is_playing` stays set until the editor, back in sight, has put the step's own screen back."""

    def __init__(self, window: BaseWindow, player: Player, document: Document) -> None:
        self._window, self._player, self._document = window, player, document
        self.is_playing = False

    def play(self, student: str | None = None) -> None:
        """Play the lesson from the current step: as it is written, or on numbers drawn for a student."""
        table, index = self._document.table, self._document.index

        def ready(lesson: Lesson) -> None:
            self._player.preview(LessonRun(lesson, index), table)
            self.is_playing = True

        job = _playable(self._document.lesson, table, index, student)
        self._player.run_job("lesson-preview", job, table, ready, lambda e: self._window.complain(str(e)))


def _playable(draft: Lesson, table: Table | None, index: int, student: str | None) -> Job[Lesson]:
    lesson = yield from stage(for_preview(draft, table, index), 0, 0.5)
    if student is not None:
        lesson = yield from stage(lesson_for(lesson, table, student), 0.5, 1)
    return lesson
