"""Accuracy against band width."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gnb_desktop.messages import InputError

NARROWEST, WIDEST = 0.001, 100.0
MAX_STEPS, MAX_SPLITS = 200, 500


@dataclass(frozen=True)
class SweepView:
    """Widths are in standard deviations."""

    start: float = 0.1
    stop: float = 2.0
    steps: int = 21
    splits: int = 1
    both_scales: bool = False

    def __post_init__(self) -> None:
        for width in (self.start, self.stop):
            if not NARROWEST <= width <= WIDEST:
                raise InputError(f"A sweep’s widths must be from {NARROWEST:g} to {WIDEST:g}, not {width:g}.")
        if self.start >= self.stop:
            raise InputError(f"The last width ({self.stop:g}) must be above the first ({self.start:g}).")
        if not 2 <= self.steps <= MAX_STEPS:
            raise InputError(f"A sweep takes from 2 to {MAX_STEPS} steps, not {self.steps}.")
        if not 1 <= self.splits <= MAX_SPLITS:
            raise InputError(f"A sweep repeats over 1 to {MAX_SPLITS} splits, not {self.splits}.")

    @property
    def widths(self) -> tuple[float, ...]:
        """Free of binary dust, since any of them may become the model's setting."""
        return tuple(float(f"{w:.12g}") for w in np.linspace(self.start, self.stop, self.steps))
