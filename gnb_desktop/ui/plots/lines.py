"""Shares and rates as lines, which differ in dash and symbol as well as in colour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.ui.plots.base.plot import Plot, Pool
from gnb_desktop.ui.plots.base.shapes import Dots, Shape
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import is_covered

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
NO_LINE = Qt.PenStyle.NoPen
DASH_DOT = Qt.PenStyle.DashDotLine
_STROKES = {SOLID: "━", DASHED: "╍", DOTTED: "··", DASH_DOT: "–·", NO_LINE: ""}
_THIN = str.maketrans("━╍", "─╌")
_GLYPHS = {"o": "●○", "s": "■□", "": "  "}
_MOST_SYMBOLS = 60
LEARNING_AXIS = "training rows (logarithmic scale)"


@dataclass(frozen=True, eq=False)
class Series:
    """One line of a plot, shaded `reach` above and below. A dashed line has hollow symbols.

    A `faint` line is thin, and its symbols are not drawn.
    """

    label: str
    x: Floats
    y: Floats
    colour: str
    dash: Qt.PenStyle = SOLID
    symbol: str = ""
    reach: Floats | None = None
    faint: bool = False

    @property
    def hollow(self) -> bool:
        return self.dash == DASHED

    @property
    def is_level(self) -> bool:
        return self.dash == DOTTED and not self.symbol and len(self.y) == 2 and self.y[0] == self.y[1]


def part_look(part: int) -> tuple[str, str]:
    """Return the colour and symbol of training rows (0) or test rows (1)."""
    return (theme.now().accent, "o") if part else (theme.now().muted, "s")


def level(label: str, span: tuple[float, float], y: float, colour: str, faint: bool = False) -> Series:
    return Series(label, np.array(span), np.array([y, y]), colour, DOTTED, faint=faint)


def fitted_range(series: Sequence[Series]) -> tuple[float, float]:
    """Return a y range that holds every series, spans at least 0.05, and stays close to 0 to 1."""
    reaches = [(s.y, 0 if s.reach is None else s.reach) for s in series]
    low = max(0, min(float(np.min(y - reach)) for y, reach in reaches))
    high = min(1, max(float(np.max(y + reach)) for y, reach in reaches))
    margin = max(0.08 * (high - low), (0.05 - (high - low)) / 2)
    edge = min(margin, 0.03 * max(high - low, 0.05))
    return max(low - margin, -edge), min(high + margin, 1 + edge)


class LinesPlot(Plot):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.y_axis.set_percent(True)
        self.series: Sequence[Series] = ()
        self._redraw: Callable[[], None] = lambda: None
        self._shades: Pool[Shape] = Pool(self, Shape)
        self._lines: Pool[Shape] = Pool(self, Shape)
        self._dots: Pool[Dots] = Pool(self, Dots)

    def veil(self) -> None:
        guarded = self._guarded
        self._redraw()
        self._guarded = guarded
        super().veil()

    def show_fitted(
        self,
        series: Sequence[Series],
        span: tuple[float, float],
        *more: tuple[str, str, str],
        headroom: float = 0,
    ) -> None:
        """Draw the series on a y range that fits those in sight, with a share of it left free above."""
        self.show_series(series, *more)
        low, high = fitted_range(self.series)
        self.set_range(span, (low, high + headroom * (high - low)))
        self._redraw = partial(self.show_fitted, series, span, *more, headroom=headroom)

    def show_series(self, series: Sequence[Series], *more: tuple[str, str, str]) -> None:
        """Draw the series, later ones on top. `more` are further entries for the legend."""
        self._redraw = partial(self.show_series, series, *more)
        self.series = series = [s for s in series if not (s.is_level and is_covered(self, s.y))]
        self.guard_heights(*(s.y for s in series if s.symbol))
        for z, (line, s) in enumerate(zip(self._lines.take(len(series)), series, strict=True)):
            width = 1 if s.faint else 1.6 if s.dash == DOTTED else 2.4
            line.show_path(s.x, s.y, theme.pen(s.colour, width, s.dash))
            line.setZValue(2 + z)
        dotted = [(z, s) for z, s in enumerate(series) if s.symbol and not s.faint]
        for dots, (z, s) in zip(self._dots.take(len(dotted)), dotted, strict=True):
            every = 1 + len(s.x) // _MOST_SYMBOLS
            fill, pen = theme.now().paper if s.hollow else s.colour, theme.pen(s.colour, 1.4)
            size = px(11 if s.dash == NO_LINE else 7)
            dots.show_dots(s.x[::every], s.y[::every], size, (s.symbol, fill), outline=pen)
            dots.setZValue(2.5 + z)
        self._shade([(s, s.reach) for s in series if s.reach is not None])
        keys = [(_key(s), s.colour, s.label) for s in reversed(series) if s.label]
        self.legend.show_entries([*keys, *more])
        self.legend.show()

    def show_learning_curves(self, sizes: Ints, series: Sequence[Series]) -> None:
        """Draw series whose x is the logarithm of the number of training rows, with ticks at `sizes`."""
        x = np.log(sizes)
        margin = 0.04 * (x[-1] - x[0]) or 1
        self.set_axes(LEARNING_AXIS, "accuracy")
        self.x_axis.name_ticks([(at, f"{size:,}") for at, size in zip(x, sizes, strict=True)])
        self.set_range((x[0] - margin, x[-1] + margin), fitted_range(series) if series else (0, 1))
        self.show_series(series)

    def _shade(self, shaded: list[tuple[Series, Floats]]) -> None:
        for shade, (s, reach) in zip(self._shades.take(len(shaded)), shaded, strict=True):
            y = np.clip(np.r_[s.y - reach, (s.y + reach)[::-1]], 0, 1)
            colour = QColor(s.colour)
            colour.setAlphaF(0.16)
            shade.show_path(np.r_[s.x, s.x[::-1]], y, fill=colour)
            shade.setZValue(1)


def _key(series: Series) -> str:
    stroke, glyph = _STROKES[series.dash], _GLYPHS[series.symbol][series.hollow].strip()
    return "&#8288;".join(2 * stroke.translate(_THIN) if series.faint else f"{stroke}{glyph}{stroke}")
