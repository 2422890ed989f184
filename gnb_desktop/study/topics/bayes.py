from dataclasses import dataclass


@dataclass(frozen=True)
class BayesView:
    pass
