from dataclasses import dataclass


@dataclass(frozen=True)
class EvaluateView:
    pass
