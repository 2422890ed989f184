"""The Data tab: which rows are listed, and in what order."""

from dataclasses import dataclass
from typing import Literal

Part = Literal["all", "train", "test"]


@dataclass(frozen=True)
class DataView:
    part: Part = "all"
    true: str | None = None
    predicted: str | None = None
    mistakes: bool = False
