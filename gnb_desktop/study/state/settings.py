"""Every choice that shapes the fitted model."""

from dataclasses import dataclass, field, replace

from gnb_desktop.bayes.evaluation.splits import LARGEST_SEED
from gnb_desktop.bayes.inputs.columns import Kind
from gnb_desktop.bayes.options import NumberOptions, Options
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.wording import clipped

TEXTBOOK_ROWS = 30
# The settings by which a random split is drawn.
RANDOM_SPLIT = ("test_size", "seed", "stratify")


@dataclass(frozen=True)
class Settings(Options):
    target: str | None = None
    # Only the kinds that the user changed; the rest are the importer's.
    kinds: dict[str, Kind] = field(default_factory=dict)
    # Columns that are switched off. They are ignored, but keep their kinds for when they are switched on.
    off: tuple[str, ...] = ()
    test_size: float = 0.25
    seed: int = 22
    stratify: bool = False
    # Test on the rows of the separate test file, where the table has one.
    given_split: bool = True
    # Test on the rows that were test rows before the table was edited, and draw no new split.
    kept_split: bool = False
    # The column that says how many copies each row counts as.
    weights: str | None = None
    # A row that has any of these values is a test row, whatever the other split settings say.
    test_where: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.test_size < 1:
            raise InputError(f"The test size must be at least 0 and below 1, not {self.test_size:g}.")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {LARGEST_SEED:,}, not {self.seed}.")

    @classmethod
    def for_table(cls, table: Table) -> "Settings":
        """A small table is a textbook exercise, which is worked on all its rows. So is a table of counts."""
        whole = len(table) < TEXTBOOK_ROWS or table.weights is not None
        settings = cls(target=table.target, test_size=0.0 if whole else cls.test_size, weights=table.weights)
        return settings.with_usual_likelihoods(table)

    def with_usual_likelihoods(self, table: Table) -> "Settings":
        """Return the settings in which a drawing's pixels are on or off, and other numbers are Gaussian."""
        if (pixels := table.pixels) is None or not pixels.is_drawing:
            return replace(self, numbers=NumberOptions(), by_column={})
        own = {*pixels.names, self.target}
        others = {c.name: NumberOptions() for c in table.columns if c.kind == "number" and c.name not in own}
        return replace(self, numbers=NumberOptions("binary", threshold=pixels.threshold), by_column=others)

    def class_titles(self, classes: tuple[str, ...]) -> tuple[str, ...]:
        """A bare 0 or 1 says nothing, so it follows its column's name, as in `Survived = 1`."""
        if self.target is None or len(classes) != 2 or set(classes) != {"0", "1"}:
            return classes
        return tuple(f"{clipped(self.target, 20)} = {name}" for name in classes)

    def for_other_classes(self) -> "Settings":
        """Return the settings without the typed priors, parameters and costs, which name the old classes."""
        return replace(
            self, priors=None if isinstance(self.priors, dict) else self.priors, costs={}, typed={}
        )

    def tests_on_given_rows(self, table: Table) -> bool:
        return bool(self.test_where) or (self.given_split and table.held_out is not None)

    def keeps_split(self, table: Table) -> bool:
        return self.kept_split and table.kept_test is not None and not self.tests_on_given_rows(table)

    def kinds_in(self, table: Table) -> dict[str, Kind]:
        """The kind of every column but the class column, in table order."""
        kinds = self.chosen_kinds
        return {c.name: kinds.get(c.name, c.kind) for c in table.columns if c.name != self.target}

    @property
    def chosen_kinds(self) -> dict[str, Kind]:
        """The chosen kinds, ignoring columns that are switched off, or that weight or split the rows."""
        ignore: Kind = "ignore"
        return self.kinds | {
            name: ignore for name in (*self.off, self.weights, *self.test_where) if name is not None
        }


# The settings that decide the rows, their columns and their split, and not how they are modelled.
DATA_FIELDS = sorted(Settings.__dataclass_fields__.keys() - Options.__dataclass_fields__.keys())


def as_modelled(table: Table, settings: Settings) -> Table:
    """The table with the user's class column and kinds, which is how further files should be read."""
    kinds = settings.chosen_kinds
    columns = tuple(replace(c, kind=kinds[c.name]) if c.name in kinds else c for c in table.columns)
    return replace(table, columns=columns, target=settings.target)
