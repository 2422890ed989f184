"""Mouse and key events that enter at the window, so that focus, shortcuts and pop-ups act as for a user."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget
from shiboken6 import isValid

from tests.driver import LEFT, NO_KEYS


def _at(widget, point):
    top = widget.window()
    return top.windowHandle(), _within(top.windowHandle(), widget.mapTo(top, point))


def _within(window, point):
    return QPoint(min(max(point.x(), 1), window.width() - 1), min(max(point.y(), 1), window.height() - 1))


def in_sight(parent, kind=QWidget):
    """Not findChildren, whose caller keeps a Python object for each find: that would pass for a leak."""
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible():
            if isinstance(child, kind):
                yield child
            yield from in_sight(child, kind)


def activate(window):
    """As a window manager does once a dialog has gone. Without it, no box hears that it has been left."""
    if not window.isActiveWindow():
        window.activateWindow()
        QTest.qWaitForWindowActive(window, 500)


def reveal(widget):
    parent = widget
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea) and parent.widget().isAncestorOf(widget):
            parent.ensureWidgetVisible(widget, 0, 0)


def hover(widget, point):
    QTest.mouseMove(*_at(widget, point))


def click(widget, point, button=LEFT, keys=NO_KEYS, twice=False):
    window, point = _at(widget, point)
    QTest.mouseMove(window, point)
    # After Qt's default pause, -1, the next press is no double click.
    for pause in (0, -1) if twice else (-1,):
        if not isValid(window):
            return  # The first click closed a dialog.
        QTest.mousePress(window, button, keys, _within(window, point), 0)
        QTest.mouseRelease(window, button, keys, _within(window, point), pause)


def drag(widget, points, meanwhile=lambda: None):
    window = widget.window().windowHandle()
    start, *path = [_at(widget, point)[1] for point in points]
    QTest.mouseMove(window, start)
    QTest.mousePress(window, LEFT, NO_KEYS, start)
    for point in path:
        QTest.mouseMove(window, _within(window, point))
        meanwhile()
    QTest.mouseRelease(window, LEFT, NO_KEYS, _within(window, path[-1]))


def scroll(widget, point, notches):
    window, point = _at(widget, point)
    QTest.wheelEvent(window, QPointF(point), QPoint(0, 120 * notches))


def press(window, *chords):
    for chord in chords:
        keys = QKeySequence(chord)[0]
        # A list goes with its tab when a job ends between two keys.
        if isValid(window):
            QTest.keyClick(window.windowHandle(), keys.key(), keys.keyboardModifiers())


def write(window, text):
    for letter in text:
        key = Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown
        QTest.sendKeyEvent(QTest.KeyAction.Click, window.windowHandle(), key, letter, NO_KEYS)


def close_popups():
    while popup := QApplication.activePopupWidget():
        popup.close()
