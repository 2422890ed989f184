"""Turns arrays of shades into images, and draws them with sharp pixels."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.ui.styling import theme


def inked(shades: Floats, colour: str | None = None, *, is_drawing: bool = True) -> QImage:
    """Return a picture from paper at 0 to `colour` at 1. A photograph is white to black in any theme."""
    paper, ink = (theme.now().paper, colour or theme.now().ink) if is_drawing else ("#ffffff", "#000000")
    return _image(_rgb(paper) + shades[..., None] * (_rgb(ink) - _rgb(paper)))


def heat_map(values: Floats, below: str, above: str) -> QImage:
    """Return a picture from the colour `below` at −1, through paper, to `above` at 1."""
    paper, values = _rgb(theme.now().paper), np.clip(values, -1, 1)[..., None]
    return _image(paper + np.abs(values) * (np.where(values < 0, _rgb(below), _rgb(above)) - paper))


def fitted(room: QRectF, height: int, width: int) -> QRectF:
    """Return the largest box in the middle of `room` for a picture, with whole pixels where they fit."""
    cell = max(min(room.width() / width, room.height() / height), 0.0)
    cell = int(cell) if cell >= 4 else cell
    left, top = room.center().x() - cell * width / 2, room.center().y() - cell * height / 2
    return QRectF(round(left), round(top), cell * width, cell * height)


def draw_image(painter: QPainter, box: QRectF, image: QImage, edge: str = "", weight: float = 1) -> None:
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        # Readers of SVG files would blur the few pixels of the original.
        image = image.scaled(box.size().toSize())
    # Smoothing the edges of an upright box only takes time.
    smooth = painter.testRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(box, image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.setPen(theme.pen(edge or theme.now().line, weight))
    painter.drawLines(_sides(box.adjusted(-0.5, -0.5, 0.5, 0.5)))


def cell_in(box: QRectF, image: QImage, j: int) -> QRectF:
    """Return the square of pixel j, counted line by line, in an image that is drawn in `box`."""
    (line, across), side = divmod(j, image.width()), box.width() / image.width()
    return QRectF(box.left() + across * side, box.top() + line * side, side, side)


def draw_ring(painter: QPainter, cell: QRectF, weight: float) -> None:
    """Mark a pixel so that it shows on any shade."""
    sides = _sides(cell)
    for colour, width in ((theme.now().ink, 2 * weight), (theme.now().handle, weight)):
        painter.setPen(theme.pen(colour, width))
        painter.drawLines(sides)


def _sides(box: QRectF) -> list[QLineF]:
    """Return a box's sides, which a thick pen draws several times as fast as it does the box."""
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    return [
        *(QLineF(left, y, right, y) for y in (top, bottom)),
        *(QLineF(x, top, x, bottom) for x in (left, right)),
    ]


def _rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), dtype=np.float64)


def _image(rgb: Floats) -> QImage:
    """Return (height, width, 3) colours as an image. A missing pixel takes the colour of a missing cell."""
    missing = _rgb(theme.tint(theme.now().handle, 0.4).name())
    data = np.where(np.isnan(rgb), missing, rgb).round().astype(np.uint8)
    height, width, _ = data.shape
    return QImage(data.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).convertedTo(
        QImage.Format.Format_RGB32
    )
