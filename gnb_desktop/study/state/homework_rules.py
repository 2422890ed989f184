"""The rules that a teacher sets for homework, and who is doing it."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta

from gnb_desktop.study.state.lesson import MOST_STEPS, Step

MOST_TRIES = 10
MOST_POINTS = 1000
MOST_VERSIONS = 100
LONGEST_NAME = 100

Points: TypeAlias = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


@dataclass(frozen=True)
class Rules:
    """`points` has an entry for each step. With `feedback`, students see right or wrong at once."""

    points: Annotated[tuple[Points, ...], Meta(max_length=MOST_STEPS)]
    tries: Annotated[int, Meta(ge=1, le=MOST_TRIES)] = 3
    feedback: bool = True

    def tells(self, step: Step) -> bool:
        """Return whether the student is told at once if an answer to this step is right."""
        return self.feedback and not (step.written or step.is_marked_choice)

    def tries_at(self, step: Step) -> int | None:
        """Return a step's tries: too few to go through its choices, or None if no verdict limits them."""
        if not self.tells(step):
            return None
        return 1 if step.guess else min(self.tries, len(step.choices) - 1) if step.choices else self.tries


@dataclass(frozen=True)
class Sitting:
    """One student at one homework. `salt`, its random value, tells it from others made of that lesson."""

    lesson_id: Annotated[str, Meta(max_length=64)]
    salt: Annotated[str, Meta(max_length=64)]
    rules: Rules
    name: Name
    student: Name
