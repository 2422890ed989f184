"""Draws one small shape in many places by copying a bitmap of it, which is far quicker than drawing each."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPixmap

from gnb_desktop.bayes.inputs.columns import Floats

# Up to this many shapes are copied one by one, which spares the arrays.
_FEW = 12


class Stamp(NamedTuple):
    """`draw(painter, *arguments)` paints a shape that fits in `width` by `height`, centred on (0, 0)."""

    width: float
    height: float
    draw: Callable[..., None]
    arguments: tuple[Hashable, ...]

    def paint(self, painter: QPainter, centres: Floats) -> None:
        """Paint the shape at (n, 2) `centres`: as vectors in SVG, and else at the device's own resolution."""
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            for x, y in centres.tolist():
                painter.save()
                painter.translate(x, y)
                self.draw(painter, *self.arguments)
                painter.restore()
            return
        device = painter.deviceTransform()
        scale, dx, dy = device.m11(), device.dx(), device.dy()
        reach = math.ceil(scale * self.width / 2) + 1, math.ceil(scale * self.height / 2) + 1
        # Four bitmaps, half a pixel apart, keep a grid of shapes evenly spaced.
        if len(centres) <= _FEW:
            for x, y in centres.tolist():
                (x, right), (y, down) = (
                    divmod(round(2 * (x * scale + dx)), 2),
                    divmod(round(2 * (y * scale + dy)), 2),
                )
                image = _bitmap(self, scale, *reach, right / 2, down / 2)
                box = x - reach[0] - dx, y - reach[1] - dy, image.width(), image.height()
                painter.drawImage(QRectF(*(side / scale for side in box)), image)
            return
        origin = np.array([dx, dy])
        halves = np.rint(2 * (centres * scale + origin)).astype(int)
        middles, kinds = ((halves >> 1) + (0.5 - origin)) / scale, (halves[:, 0] & 1) + 2 * (halves[:, 1] & 1)
        # PySide takes one fragment a call. pyqtgraph's internal array hands Qt all of them at once, which
        # is why pyproject.toml holds pyqtgraph to one minor version.
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        for kind in set(kinds.tolist()):
            bitmap, places = _bitmap(self, scale, *reach, kind % 2 / 2, kind // 2 / 2), middles[kinds == kind]
            fragments.resize(len(places))
            fields = fragments.ndarray()
            fields[:, :2], fields[:, 2:] = (
                places,
                (0, 0, *bitmap.size().toTuple(), 1 / scale, 1 / scale, 0, 1),
            )
            arguments: list[Any] = [*fragments.drawargs(), QPixmap.fromImage(bitmap)]
            painter.drawPixmapFragments(*arguments)


@lru_cache(maxsize=512)
def _bitmap(stamp: Stamp, scale: float, reach_x: int, reach_y: int, right: float, down: float) -> QImage:
    image = QImage(2 * reach_x + 1, 2 * reach_y + 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(reach_x + right, reach_y + down)
        painter.scale(scale, scale)
        stamp.draw(painter, *stamp.arguments)
    return image
