"""Drawing a step's numbers and words from a seed. A seed must give the same draws in every release."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from hashlib import sha256
from typing import Any, TypeAlias

import msgspec

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.state.lesson import LONGEST_PROSE, MOST_STEP_ROWS, Draw, State, Step
from gnb_desktop.study.storage.documents import fault_in
from gnb_desktop.wording import clipped

MOST_DRAWS = 200
_NAME = re.compile(r"\$[a-z][a-z0-9_]*")
Key: TypeAlias = tuple[str | int, ...]


def pick(count: int, *key: str | int) -> int:
    """Return a whole number from 0 to below `count`, which depends on `key` alone."""
    return int.from_bytes(sha256(json.dumps(key).encode("ascii")).digest(), "big") % count


def varies(step: Step, seeded: bool = True) -> bool:
    """Return whether anything in a step is drawn. Its state varies only when it is played from a seed."""
    has_lists = step.table is not None and any(isinstance(c, tuple) for row in step.table.rows for c in row)
    return has_lists or any(seeded or name.startswith("$") for name in step.vary)


def draw_keys(step: Step, index: int, seed: str | None) -> Iterator[Key]:
    """Yield the key of each draw to try, until one meets the step's claims."""
    count = MOST_DRAWS if varies(step, seed is not None) else 1
    return ((seed or "", index, attempt) for attempt in range(count))


def drawn(step: Step, key: Key, *, as_written: bool = False) -> Step:
    """Return a variant of a step, in which nothing varies. `as_written` keeps the values of its state."""
    if not step.vary and step.table is None:
        return step
    named: dict[str, Any] = {}
    state = step.state
    for name, draw in step.vary.items():
        if name.startswith("$"):
            value = _value(draw, named, (*key, name))
            named |= {f"${k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        elif not as_written:
            state = _with_value(state, name.split(".", 2), _value(draw, named, (*key, name)))
    plain = msgspec.to_builtins(msgspec.structs.replace(step, vary={}, state=state))
    values = {part: _filled(plain.pop(part), named) for part in ("state", "then", "table") if part in plain}
    if "table" in values:
        values["table"]["rows"] = _rows(values["table"]["rows"], values["table"].pop("repeat", ()), key)
    try:
        return msgspec.convert(_filled(plain, named, as_text=True) | values, Step)
    except msgspec.ValidationError as error:
        raise InputError(f"A drawn value does not fit. {fault_in(error)}") from error


def check_draw(name: str, draw: Draw) -> None:
    is_range = not draw.formula and (draw.low, draw.high) != (None, None)
    if sum(map(bool, (draw.one_of, draw.formula, is_range))) != 1:
        raise InputError(f"“{clipped(name)}” must vary by one of a range, a list and a formula.")
    if is_range and (draw.low is None or draw.high is None or draw.low > draw.high):
        raise InputError(f"The range of “{clipped(name)}” needs a lowest value, and a highest one above it.")
    if name.startswith("$") and not _NAME.fullmatch(name):
        raise InputError(f"“{clipped(name)}” must be a $ and then small letters, digits or underscores.")


def _value(draw: Draw, named: dict[str, Any], key: Key) -> Any:
    if draw.one_of:
        return _filled(draw.one_of[pick(len(draw.one_of), *key)], named)
    if draw.formula:
        # Twelve digits hide the last bits, in which the systems' maths libraries differ.
        value = float(f"{calculate(_text(draw.formula, named, '({})')).value:.12g}")
        if (draw.low is not None and value < draw.low) or (draw.high is not None and value > draw.high):
            raise InputError(f"The formula “{clipped(draw.formula)}” is outside its limits.")
    else:
        low, high, by = (Decimal(str(x)) for x in (draw.low, draw.high, draw.by))
        value = float(low + by * pick(int((high - low) / by) + 1, *key))
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _with_value(state: Any, path: list[str], value: Any) -> State:
    inner = state if isinstance(state, dict) else {}
    return inner | {path[0]: _with_value(inner.get(path[0]), path[1:], value) if path[1:] else value}


def _filled(value: Any, named: dict[str, Any], as_text: bool = False) -> Any:
    """Return plain data with each `$name` replaced. A name that stands alone keeps its value's type."""
    if isinstance(value, dict):
        return {_text(key, named): _filled(item, named, as_text) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_filled(item, named, as_text) for item in value]
    if isinstance(value, str) and "$" in value:
        return named[value] if value in named and not as_text else _text(value, named)
    return value


def _text(text: str, named: dict[str, Any], form: str = "{}") -> str:
    filled = _NAME.sub(lambda name: form.format(named[name[0]]) if name[0] in named else name[0], text)
    if len(filled) > LONGEST_PROSE:
        raise InputError(f"A drawn text is longer than {LONGEST_PROSE:,} characters.")
    return filled


def _rows(rows: list[list[Any]], repeat: list[Any], key: Key) -> list[list[Any]]:
    """Return a table's rows, each repeated as often as it asks, with every list of cells drawn from."""
    repeat = repeat or [1] * len(rows)
    if len(repeat) != len(rows) or not all(isinstance(n, int) and n >= 0 for n in repeat):
        raise InputError("The step’s table needs a whole number of repeats for each of its rows.")
    if sum(repeat) > MOST_STEP_ROWS:
        raise InputError(f"A step’s own table can have at most {MOST_STEP_ROWS:,} rows.")
    repeated = (row for row, n in zip(rows, repeat, strict=True) for _ in range(n))
    return [
        [cell[pick(len(cell), *key, i, j)] if isinstance(cell, list) else cell for j, cell in enumerate(row)]
        for i, row in enumerate(repeated)
    ]
