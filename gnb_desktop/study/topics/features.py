from dataclasses import dataclass


@dataclass(frozen=True)
class FeaturesView:
    pass
