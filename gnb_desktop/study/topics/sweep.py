from dataclasses import dataclass


@dataclass(frozen=True)
class SweepView:
    pass
