from dataclasses import dataclass


@dataclass(frozen=True)
class BoundaryView:
    pass
