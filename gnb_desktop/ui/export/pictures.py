"""Pictures as files."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from gnb_desktop.study.files import replacing


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def save_image(image: QImage, path: Path) -> None:
    with replacing(path) as file:
        file.write(png(image))
