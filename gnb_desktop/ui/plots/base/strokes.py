"""Cuts a thick line into straight pieces, which Qt paints several times as fast as one path."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen

from gnb_desktop.bayes.inputs.columns import Floats

# In pixels. A longer line is mostly out of sight, and Qt clips a path before it makes the dashes.
_LONGEST = 30_000


class Stroke:
    """Straight pieces, given as (n, 4) ends. An opaque pen's square caps overlap, and hide the joints."""

    def __init__(self, pieces: Floats, pen: QPen) -> None:
        self._pen, self._lines = pen, PrimitiveArray(QLineF, 4)
        self._lines.resize(len(pieces))
        self._lines.ndarray()[:] = pieces

    def paint(self, painter: QPainter) -> None:
        if len(self._lines):
            painter.setPen(self._pen)
            painter.drawLines(*self._lines.drawargs())


@np.errstate(all="ignore")
def stroke(x: Floats, y: Floats, pen: QPen, pairs: bool = False) -> Stroke | None:
    """Return the stroke through points in pixels, or between their `pairs`, or None if a path is better."""
    if (pen.widthF() <= 1 and not pairs) or pen.color().alpha() < 255 or len(x) < 2:
        return None
    if pairs:
        ends = np.array([x, y]).T
        return Stroke(ends.reshape(-1, 4), pen) if np.abs(ends).max() < _LONGEST else None
    x, y = _with_level_runs_joined(x, y)
    along = np.zeros(len(x))
    np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]).cumsum(out=along[1:])
    if not along[-1] + abs(x[0]) + abs(y[0]) < _LONGEST:
        return None
    if pen.style() == Qt.PenStyle.SolidLine:
        return Stroke(_pieces(x, y), pen)
    # Qt would start the dashes afresh in each piece.
    solid = QPen(pen.color(), pen.widthF())
    return Stroke(_dashes(x, y, along, np.array(pen.dashPattern()).cumsum() * pen.widthF()), solid)


def _with_level_runs_joined(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Drop the points within level runs, along whose smoothed edges the overlaps would show as beads."""
    height, kept = np.rint(16 * y), np.ones(len(x), bool)
    is_level = (height[1:] == height[:-1]) & (x[1:] > x[:-1])
    kept[1:-1] = ~(is_level[1:] & is_level[:-1])
    return x[kept], y[kept]


def _pieces(x: Floats, y: Floats) -> Floats:
    return np.array([x[:-1], y[:-1], x[1:], y[1:]]).T


def _dashes(x: Floats, y: Floats, along: Floats, pattern: Floats) -> Floats:
    """Add a point wherever a dash or a gap ends, and return the pieces that lie within dashes."""
    ends = (np.arange(0, along[-1], pattern[-1])[:, None] + pattern).ravel()
    places = np.concatenate([along, ends[ends < along[-1]]])
    places.sort()
    in_dash = ends.searchsorted(places[:-1], "right") % 2 == 0
    return _pieces(np.interp(places, along, x), np.interp(places, along, y))[in_dash]
