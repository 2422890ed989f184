"""How well each skill is mastered, judged by its latest problems and kept in the user's folder."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.practice.skills import skill_at, skills
from gnb_desktop.study.state.lesson_run import LessonRun, Outcome
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.storage.documents import read_document, write_document

LATEST = 5
MASTERED = 0.8
_KEPT = 100
_CREDIT: dict[Outcome, float] = {"first try": 1, "after hints": 0.5}


def points_text(mastery: float) -> str:
    """Return a mastery as the number of problems right first time that it is worth."""
    return f"{mastery * LATEST:g}"


@dataclass(frozen=True)
class _History:
    """For each skill, the outcome of each problem by its seed and place, oldest first."""

    skills: dict[str, dict[str, Outcome]] = field(default_factory=dict)


class MasteryStore:
    """The practice history on disk. The file is read before every change, since windows share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unwritten = _History()

    def record(self, run: LessonRun) -> None:
        """Note the tried problems of a round. Each counts once: as not right, until it is first settled."""
        history, is_new = self._read(), False
        for answer in run.answers:
            if id := skill_at(run, answer.step):
                outcomes, problem = history.skills.get(id, {}), f"{run.seed}/{answer.step}"
                if problem not in outcomes or (answer.settled and outcomes[problem] == "not yet"):
                    history.skills[id] = dict([*outcomes.items(), (problem, answer.outcome)][-_KEPT:])
                    is_new = True
        if is_new:
            self._unwritten = history
            with suppress(OSError, InputError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self._path) as file:
                    file.write(write_document(history))
                self._unwritten = _History()

    def latest(self) -> dict[str, tuple[Outcome, ...]]:
        """Return the outcomes of each skill's latest problems, oldest first."""
        history = self._read()
        return {id: tuple(history.skills.get(id, {}).values())[-LATEST:] for id in skills()}

    def mastery(self) -> dict[str, float]:
        """Return each skill's mastery, from 0 to 1. A problem that is right after hints counts half."""
        return {id: sum(_CREDIT.get(o, 0) for o in latest) / LATEST for id, latest in self.latest().items()}

    def _read(self) -> _History:
        history = _History()
        with suppress(OSError, ValueError):
            history = read_document(self._path.read_bytes(), _History)
        for id, outcomes in self._unwritten.skills.items():
            history.skills[id] = history.skills.get(id, {}) | outcomes
        return history
