from dataclasses import dataclass


@dataclass(frozen=True)
class ExplainView:
    def for_another_row(self) -> "ExplainView":
        return self
