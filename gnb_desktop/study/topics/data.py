from dataclasses import dataclass


@dataclass(frozen=True)
class DataView:
    pass
