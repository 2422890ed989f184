from dataclasses import dataclass


@dataclass(frozen=True)
class LessonRun:
    pass
