"""A figure on screen that a lesson can ask about."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Slip: TypeAlias = Literal[
    "variance for sigma",
    "sigma for variance",
    "n for n - 1",
    "prior forgotten",
    "likelihood for posterior",
    "density for probability",
    "probability for density",
    "not normalised",
    "smoothing forgotten",
    "complement",
    "precision for recall",
    "recall for precision",
]


@dataclass(frozen=True)
class Quantity:
    """`id` is stable, since saved lessons hold it: `topic.name`, or `topic.name[class]`."""

    id: str
    label: str
    value: float | str
    text: str
    detail: str = ""
    # The class that it belongs to, which gives it a colour and a symbol.
    k: int | None = None
    # The value that a student gets by each usual mistake.
    slips: dict[Slip, float] = field(default_factory=dict)
