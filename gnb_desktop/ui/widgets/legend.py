"""The key above a plot."""

from collections.abc import Sequence
from html import escape

from gnb_desktop.ui.styling.theme import class_styles
from gnb_desktop.ui.widgets.labels import Text
from gnb_desktop.wording import clipped


class Legend(Text):
    """A line of symbols with their meanings, which wraps when there are many classes."""

    def __init__(self) -> None:
        super().__init__(rich=True)
        self.setAccessibleName("Legend")
        self._measured: tuple[str, dict[int, int]] = "", {}

    def heightForWidth(self, width: int) -> int:
        """Return the remembered height, since QLabel would lay its text out and repaint each time."""
        if self._measured[0] != self.text():
            self._measured = self.text(), {}
        # A scroll area asks about two widths by turns: with its bar and without.
        if width not in (heights := self._measured[1]):
            heights[width] = super().heightForWidth(width)
        return heights[width]

    def show_classes(self, classes: tuple[str, ...], *more: tuple[str, str, str]) -> None:
        styles = class_styles(classes)
        self.show_entries(
            [*((s.glyph, s.colour, name) for name, s in zip(classes, styles, strict=True)), *more]
        )

    def show_entries(self, entries: Sequence[tuple[str, str, str]]) -> None:
        """Show `entries`, each a glyph, its colour and its meaning."""
        self.setText(
            "&nbsp;&nbsp;&nbsp; ".join(
                f'<span style="color:{colour}">{glyph}</span>&nbsp;{_unbroken(name)}'
                for glyph, colour, name in entries
            )
        )


def _unbroken(name: str) -> str:
    return escape(clipped(name, 40)).replace(" ", "&nbsp;").replace("-", "-&#8288;")
