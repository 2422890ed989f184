"""Every choice that shapes the fitted model."""

from dataclasses import dataclass, field, replace

from gnb_desktop.bayes.inputs import Kind
from gnb_desktop.bayes.options import Options
from gnb_desktop.bayes.splits import LARGEST_SEED
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError

TEXTBOOK_ROWS = 30


@dataclass(frozen=True)
class Settings(Options):
    target: str | None = None
    # Only the kinds that the user changed; the rest are the importer's.
    kinds: dict[str, Kind] = field(default_factory=dict)
    test_size: float = 0.25
    seed: int = 22
    stratify: bool = False
    # Test on the rows of the separate test file, where the table has one.
    given_split: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.test_size < 1:
            raise InputError(f"The test size must be at least 0 and below 1, not {self.test_size:g}.")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {LARGEST_SEED:,}, not {self.seed}.")

    @classmethod
    def for_table(cls, table: Table) -> "Settings":
        """A small table is a textbook exercise, which is worked on all its rows."""
        return cls(target=table.target, test_size=0.0 if len(table) < TEXTBOOK_ROWS else cls.test_size)

    def tests_on_given_rows(self, table: Table) -> bool:
        return self.given_split and table.held_out is not None

    def kinds_in(self, table: Table) -> dict[str, Kind]:
        """The kind of every column but the class column, in table order."""
        return {c.name: self.kinds.get(c.name, c.kind) for c in table.columns if c.name != self.target}


def as_modelled(table: Table, settings: Settings) -> Table:
    """The table with the user's class column and kinds, which is how further files should be read."""
    columns = tuple(
        replace(c, kind=settings.kinds[c.name]) if c.name in settings.kinds else c for c in table.columns
    )
    return replace(table, columns=columns, target=settings.target)
