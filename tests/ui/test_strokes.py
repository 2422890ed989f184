"""The quick ways to paint lines and symbols give the picture of the plain ways."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gnb_desktop.ui.plots.base.shapes import symbol_stamp
from gnb_desktop.ui.plots.base.strokes import stroke

X = np.linspace(5, 395, 90)
Y = 180 - 160 * np.exp(-(((X - 200) / 60) ** 2))


def ink(paint, scale=1):
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(0.3, 0.6)
        painter.scale(scale, scale)
        paint(painter)
    return 1 - np.array(image.constBits())[::4] / 255


@pytest.mark.parametrize("style", ["SolidLine", "DashLine", "DashDotLine", "DotLine"])
def test_pieces_cover_what_the_path_does(qapp, style):
    pen = QPen(QColor("black"), 2.5, Qt.PenStyle[style])
    quick, plain = (
        ink(stroke(X, Y, pen).paint),
        ink(lambda it: it.strokePath(pg.arrayToQPath(X, Y), pen)),
    )
    assert np.abs(quick - plain).sum() < 0.12 * plain.sum()


@pytest.mark.parametrize("far", [np.nan, np.inf, 1e12])
def test_a_gap_or_a_far_point_is_left_to_the_path(qapp, far):
    assert stroke(X, np.r_[Y[:-1], far], QPen(QColor("black"), 2.5, Qt.PenStyle.DashLine)) is None


@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_a_symbol_alone_lies_where_it_would_among_many(qapp, scale):
    stamp = symbol_stamp("t", "#000000", 8)
    centres = np.column_stack([10 + 11.3 * np.arange(16), 20 + 4.2 * np.arange(16)])
    alone = ink(lambda it: [stamp.paint(it, centre[None]) for centre in centres], scale)
    assert alone.any() and np.allclose(alone, ink(lambda it: stamp.paint(it, centres), scale), atol=0.02)
