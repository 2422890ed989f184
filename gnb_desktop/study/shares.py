"""Counts and shares of rows, as quantities."""

import math
from typing import Literal, TypeAlias

from gnb_desktop.study.formats import percent
from gnb_desktop.study.quantity import Quantity, Slip

Part: TypeAlias = Literal["train", "test"]
PARTS: dict[Part, str] = {"train": "training", "test": "test"}


def share(
    id: str, label: str, part: int, whole: int, k: int | None = None, slips: dict[Slip, float] | None = None
) -> Quantity:
    value = int(part) / int(whole) if whole else math.nan
    usual: dict[Slip, float] = {"complement": 1 - value, **(slips or {})}
    possible = {slip: float(wrong) for slip, wrong in usual.items() if not math.isnan(wrong)}
    return Quantity(id, label, value, percent(value), f"{part:,} of {whole:,}", k, possible)


def count(id: str, label: str, n: int, detail: str = "", slips: dict[Slip, float] | None = None) -> Quantity:
    return Quantity(id, label, int(n), f"{n:,}", detail, slips=slips or {})


def points(difference: float) -> str:
    """A difference between two percentages."""
    return f"{100 * difference:z.{2 if 0 < difference < 0.001 else 1}f} points".replace("-", "−")
