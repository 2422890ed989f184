"""Cuts a thick line into straight pieces, which Qt paints several times as fast as one path."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen

from gnb_desktop.bayes.inputs.columns import Floats, Mask

# In pixels. A longer line is mostly out of sight, and Qt clips a path before it makes the dashes.
_LONGEST = 30_000


class Stroke:
    """The pieces of a line in an opaque pen, whose square ends overlap to hide the joints."""

    def __init__(self, pieces: Floats, pen: QPen) -> None:
        self._pen, self._lines = QPen(pen), PrimitiveArray(QLineF, 4)
        # Qt would start the dashes afresh in each piece.
        self._pen.setStyle(Qt.PenStyle.SolidLine)
        self._lines.resize(len(pieces))
        self._lines.ndarray()[:] = pieces

    def paint(self, painter: QPainter) -> None:
        if len(self._lines):
            painter.setPen(self._pen)
            painter.drawLines(*self._lines.drawargs())


@np.errstate(all="ignore")
def stroke(x: Floats, y: Floats, joined: Mask | None, pen: QPen) -> Stroke | None:
    """Return the stroke through points in pixels, or None if the line is better drawn as a path.

    `joined` says whether each point but the last joins the next. With None they all do.
    """
    if pen.widthF() <= 1 or pen.color().alpha() < 255 or len(x) < 2:
        return None
    lengths = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
    along = np.zeros(len(x))
    np.cumsum(lengths if joined is None else lengths * joined, out=along[1:])
    if not along[-1] + abs(x[0]) + abs(y[0]) < _LONGEST:
        return None
    if pen.style() != Qt.PenStyle.SolidLine:
        if joined is not None:
            return None
        x, y, joined = _dashed(x, y, along, np.cumsum(pen.dashPattern()) * pen.widthF())
    pieces = np.array([x[:-1], y[:-1], x[1:], y[1:]]).T
    return Stroke(pieces if joined is None else pieces[joined], pen)


def _dashed(x: Floats, y: Floats, along: Floats, pattern: Floats) -> tuple[Floats, Floats, Mask]:
    """Add a point wherever a dash or a gap ends, and join only the points within dashes."""
    ends = (np.arange(0, along[-1], pattern[-1])[:, None] + pattern).ravel()
    places = np.concatenate([along, ends[ends < along[-1]]])
    places.sort()
    in_dash = ends.searchsorted(places[:-1], "right") % 2 == 0
    return np.interp(places, along, x), np.interp(places, along, y), in_dash
