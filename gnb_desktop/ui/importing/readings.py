"""One-click choices of encoding, each shown by how it spells a word of the file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.origin import Origin

if TYPE_CHECKING:
    from gnb_desktop.data.importing.load import Preview

_QUESTION = "{file} states no encoding. Dismiss this if its letters look right, or choose a spelling."


def reading_label(encoding: str, word: str) -> str:
    # The mark keeps the name in its place after a right-to-left word.
    return f"{word}\u200e ({encoding})"


def offer_readings(shell: BaseWindow, origin: Origin, reopen: Callable[[Origin], object]) -> None:
    """If the open table's encoding was a guess, offer the likely ones in the message bar."""
    table = shell.workspace.project.table
    if not any(notice.id == "encoding" for notice in table.notices):
        return

    def choose(encoding: str) -> None:
        reopen(replace(origin, options=replace(origin.options, encoding=encoding)))

    def offer(preview: Preview) -> None:
        choices = [(reading_label(*pair), partial(choose, pair[0])) for pair in preview.readings.items()]
        if choices and shell.workspace.project.table is table:
            shell.say(_QUESTION.format(file=table.name), *choices)

    shell.workspace.jobs.start("import.readings", origin.preview(), offer, failed=lambda _error: None)
