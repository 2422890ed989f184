"""The two ways in which any layer speaks to the user."""

from dataclasses import dataclass


class InputError(ValueError):
    """Something that the user can put right. The message names the place, the cause and the remedy."""


@dataclass(frozen=True)
class Notice:
    """A decision that was made for the user, in plain words."""

    id: str
    text: str
    column: str | None = None
