"""The largest input that the app takes. `place` names the file or column for the message."""

from dataclasses import dataclass

from gnb_desktop.messages import InputError

MAX_BYTES = 1 << 30
MAX_CELLS = 100_000_000
# The workbook library sets 32 bytes aside for every cell of a sheet's rectangle, and aborts if it cannot.
MAX_WORKBOOK_CELLS = 30_000_000
MAX_COLUMNS = 20_000
MAX_CLASSES = 100
# Below this, the densities and axes of a number column leave the range of a float.
MIN_SIGMA = 1e-250


@dataclass(frozen=True)
class Allowance:
    """The lower limits for a file with a special `purpose`, such as "a class list"."""

    purpose: str
    rows: int
    megabytes: int

    def check(self, place: str, *, rows: int = 0, size: int = 0) -> None:
        if size > self.megabytes * 10**6:
            raise InputError(f"{place} holds more than {self.megabytes} MB, the limit for {self.purpose}.")
        if rows > self.rows:
            raise InputError(f"{place} has more than {self.rows:,} rows, the limit for {self.purpose}.")


def check_bytes(place: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{place} takes {size / 2**20:,.0f} MiB, over the limit of 1 GiB. Use a sample of it."
        )


def check_unpacked(place: str, size: int, allowance: Allowance | None = None) -> None:
    if allowance:
        allowance.check(place, size=size)
    if size > MAX_BYTES:
        raise InputError(f"Unpacked, {place} is over the limit of 1 GiB. Use a sample of it.")


def check_shape(place: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{place} has {columns:,} columns, over the limit of {MAX_COLUMNS:,} columns.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{place}, with {rows:,} rows of {columns:,} columns, is over the limit of 100 million cells. "
            "Use a sample of it."
        )


def check_cells(place: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{place} is over the limit of 100 million cells. Use a sample of it.")


def check_workbook(place: str, cells: int) -> None:
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(
            f"{place} spans {cells:,} cells, over the limit of 30 million for a workbook. "
            "Delete any cells far from the table, or save it as CSV."
        )


def check_subfolders(place: str, count: int) -> None:
    if count > MAX_CLASSES:
        raise InputError(f"{place} has {count:,} subfolders, over the limit of {MAX_CLASSES} classes.")


def check_classes(place: str, classes: int) -> None:
    if classes > MAX_CLASSES:
        raise InputError(
            f"{place} holds {classes:,} different values, over the limit of {MAX_CLASSES} classes. "
            "Choose another class column."
        )
