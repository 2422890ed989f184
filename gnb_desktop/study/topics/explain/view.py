"""Which case is explained, and how its arithmetic is laid out."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gnb_desktop.messages import InputError

LONGEST_VALUE = 100_000
# As `ExplainView.factor`, this selects the rows below the factors.
TOTAL = "total"


@dataclass(frozen=True)
class ExplainView:
    # A typed-in case has only `values`. Otherwise they replace those of the view's row.
    typed: bool = False
    # By column name. An empty text blanks the value.
    values: dict[str, str] = field(default_factory=dict)
    arithmetic: Literal["products", "logs"] = "products"
    # None shows fractions while the counts are small.
    fractions: bool | None = None
    strongest_first: bool = False
    # `prior`, `factor[column]`, `word[word]`, `absent[column]` or `total`.
    factor: str | None = None
    # The classes at the two ends of the waterfall. None takes the most probable.
    left: str | None = None
    right: str | None = None

    def __post_init__(self) -> None:
        for name, value in self.values.items():
            if len(value) > LONGEST_VALUE:
                raise InputError(f"A value of “{name}” can have at most {LONGEST_VALUE:,} characters.")

    def for_another_row(self) -> "ExplainView":
        return replace(self, typed=False, values={})
