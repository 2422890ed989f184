"""The largest input that the app takes. `place` names the file or column for the message."""

from gnb_desktop.messages import InputError

MAX_BYTES = 1 << 30
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000
MAX_CLASSES = 100
# Beyond these, the squares, densities and axes of a number column leave the range of a float.
MAX_VALUE, MIN_SIGMA = 1e250, 1e-250


def check_bytes(place: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{place} takes {size / 2**20:,.0f} MiB, over the limit of 1 GiB. Use a sample of it."
        )


def check_shape(place: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{place} has {columns:,} columns, over the limit of {MAX_COLUMNS:,} columns.")
    check_cells(f"{place}, with {rows:,} rows of {columns:,} columns,", rows * columns)


def check_cells(place: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{place} is over the limit of 100 million cells. Use a sample of it.")


def check_classes(place: str, classes: int) -> None:
    if classes > MAX_CLASSES:
        raise InputError(
            f"{place} holds {classes:,} different values, over the limit of {MAX_CLASSES} classes. "
            "Choose another class column."
        )
