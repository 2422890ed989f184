"""Decides whether a file's numbers have decimal points or decimal commas."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from gnb_desktop.data.spelling import decimal_mark, format_number, is_number, parse_number
from gnb_desktop.messages import Notice
from gnb_desktop.wording import quoted


def choose_decimal(
    rows: Iterable[list[str]], semicolons: bool, usual: str | None
) -> tuple[str, list[Notice]]:
    """The file's decimal mark. `usual` settles it where the cells do not, as `1,234` does not."""
    rows = list(islice(rows, 300))
    cells = [cell.strip() for cell in islice(chain.from_iterable(rows), 5000)]
    mark = decimal_mark(cells) or usual
    notices = []
    if mark is None:
        suspects = (cell for cell in cells if "," in cell or (semicolons and "." in cell))
        unclear = next(filter(is_number, suspects), None)
        mark = _likelier_mark(rows, unclear) if unclear and semicolons else "."
        if unclear:
            value, other = (format_number(parse_number(unclear, m)) for m in (mark, ",."[mark == ","]))
            text = f"{quoted(unclear)} could mean {value} or {other}. It and the like were read as {value}; "
            notices.append(Notice("decimal-unclear", text + "choose the decimal mark if that is wrong."))
    elif mark == ",":
        notices.append(Notice("decimal-comma", "Commas in numbers were read as decimal marks."))
    return mark, notices


def _likelier_mark(rows: list[list[str]], unclear: str) -> str:
    """`1.234` in a column with `987` has a thousands separator. Otherwise its mark is the decimal one."""
    mark, other = (",", ".") if "," in unclear else (".", ",")
    at = next(at for row in rows for at, cell in enumerate(row) if cell.strip() == unclear)
    hundreds = any(re.fullmatch(r"[1-9]\d\d", cell.strip()) for row in rows for cell in row[at : at + 1])
    return other if hundreds and len(unclear) < 7 else mark
