from dataclasses import dataclass


@dataclass(frozen=True)
class LanesView:
    pass
