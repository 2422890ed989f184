"""What the monkey does. Controls are found by their Qt type, so new ones are covered as they are."""

import re
from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QTextEdit,
)
from shiboken6 import isValid

from gnb_desktop.study.state.view import TABS
from gnb_desktop.ui.commands.appearance import TAB_KEYS
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.plots.base.handles import Handle
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.plots.pixels.pad import Pad
from tests.stress import hands
from tests.stress.world import CLIPS, TABLES

RIGHT, Held = Qt.MouseButton.RightButton, Qt.KeyboardModifier
KEYS = ["Tab", "Shift+Tab", "Up", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Space", "Return"]
KEYS += ["Esc", "Del", "F2"]
TABLE_KEYS = ["Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+I", "Ctrl+Del", "Ctrl+Shift+I", "Ctrl+Shift+Del"]
TABLE_KEYS += ["Shift+F2", "Alt+Down", "Shift+Down", "Del", "Return"]
SIZES = [*[(1366, 768)] * 3, (1024, 600), (1080, 730), (640, 480)]
# Screens that chance seldom reaches: the examples that have them, and the values to draw their view from.
PLACES = {
    "likelihoods": (["heart", "iris"], {"tab": ["features"], "features.show": ["one"]}),
    "invented rows": ([], {"tab": ["features"], "features.show": ["invented", "game"]}),
    "costs": (["heart", "iris"], {"tab": ["evaluate"], "evaluate.page": ["confusion", "threshold"]}),
    "compare": (["heart", "iris"], {"tab": ["compare"], "compare.page": ["models", "columns", "tuning"]}),
    "digits": (["digits"], {"tab": ["explain", "explain", "features", "data", "evaluate"]}),
}


class Moves:
    def __init__(self, random, world, note):
        self.random, self.world, self.note = random, world, note
        self.window, self._front, self.may_quit = None, None, False
        self._uses = Counter()
        self._weights = {
            self.control: 62,
            self.tab: 7,
            self.undo: 6,
            self.key: 6,
            self.menu: 6,
            self.cancel: 2,
            self.awkward_table: 0.8,
            self.lesson: 0.5,
            self.paint: 1.5,
            self.study: 1.5,
            self.edit_lesson: 1,
            self.visit: 2,
            self.homework: 0.6,
            self.make_homework: 0.15,
            self.save_and_reopen: 0.4,
            self.resize: 0.4,
            self.lose_a_file: 0.2,
        }
        self._kinds = {
            QAbstractButton: (self._button, 1),
            QComboBox: (self._combo, 2),
            QLineEdit | QPlainTextEdit | QTextEdit: (self._box, 2),
            QSlider: (self._slider, 1),
            QHeaderView: (self._header, 2),
            QAbstractItemView: (self._table, 8),
            Figure: (self._figure, 5),
        }

    def any(self):
        self.random.choices(list(self._weights), list(self._weights.values()))[0]()
        self._follow_popups()
        for dialog in self.window.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if dialog.isVisible():
                self.control(dialog)
                dialog.close()

    def control(self, root=None, within=None):
        self._front, found, weights = root or self.window, [], []
        if root is None:
            hands.activate(self.window)
        for widget in hands.in_sight(within or self._front):
            if widget.isEnabled():
                for kind, (use, weight) in self._kinds.items():
                    if isinstance(widget, kind):
                        found.append((use, widget))
                        weights.append(weight / 5 if widget.objectName() == "source" else weight)
                        break
        # A seldom used control is likelier, or those that are always in sight would take most turns.
        weights = [w / (1 + self._uses[_sort(it)]) ** 0.5 for w, (_, it) in zip(weights, found, strict=True)]
        use, widget = self.random.choices(found, weights)[0]
        self._uses[_sort(widget)] += 1
        self.note(use.__name__[1:], widget.objectName() or widget.accessibleName())
        hands.reveal(widget)
        use(widget)

    def tab(self):
        bar = self.window.central_widget.tab_bar
        index = self.random.randrange(bar.count())
        if not bar.isVisible():
            return self._press(list(TAB_KEYS.values())[index])
        self.note("tab", bar.tabText(index))
        hands.click(bar, bar.tabRect(index).center())

    def undo(self):
        self._press(*self.random.choices(["Ctrl+Z", "Ctrl+Y"], [3, 2], k=self.random.randint(1, 3)))

    def key(self):
        self._press(*self.random.choices(KEYS, k=self.random.randint(1, 3)))

    def menu(self, name=None):
        bar = self.window.menuBar()
        if not bar.isVisible() or bar.isNativeMenuBar():
            self._press(self.random.choice(["F5", "Ctrl+M", "Ctrl+=", "Ctrl+-", "Ctrl+O", "Ctrl+S"]))
            return
        menus = self.window.menus
        name = name or self.random.choice([*menus, "File", "File", "View"])
        self.note("menu", name)
        hands.click(bar, bar.actionGeometry(menus[name].menuAction()).center())

    def lesson(self):
        self.menu("Lessons")

    def paint(self):
        """Goes to Boundary and switches painting on, or else makes a stroke there."""
        if (switch := self.window.control("boundary.painting")) is None:
            self._press(f"Ctrl+{list(TABS).index('boundary') + 1}")
        elif not switch.isChecked():
            self.note("paint")
            hands.reveal(switch)
            self._button(switch)
        elif plot := self.window.control("boundary.plot"):
            self._drag(plot, self._spot(plot))

    def edit_lesson(self):
        """Works the lesson editor: a page, a control on it, or a click on the screen while it is picking."""
        panel, overlay = self.window.control("editor.panel"), self.window.control("editor.overlay")
        if panel is None:
            return self.menu("Lessons")
        if overlay and overlay.spots:
            self.note("pick", (spot := self.random.choice(overlay.spots)).ids[0])
            return hands.click(overlay, spot.area.center())
        if (bar := self.window.control("editor.page")) and self.random.random() < 0.3:
            self.note("editor page", bar.tabText(index := self.random.randrange(bar.count())))
            hands.click(bar, bar.tabRect(index).center())
        self.control(within=self.window.control("editor.panel"))

    def study(self):
        """Answers the open question, rightly or not, or else picks something on the home page."""
        if box := self.window.control("lesson.answer"):
            self.note("answer", answer := self.random.choice([self.window.lessons.view.page.answer, "0.01"]))
            hands.reveal(box)
            hands.click(box, box.rect().center())
            hands.press(self.window, "Ctrl+A")
            hands.write(self.window, answer)
            self._press("Return", *self.random.choice([(), ("PgDown",)]))
        else:
            self._press("Ctrl+Shift+L")
            self.control()

    def visit(self):
        """Goes to one of the PLACES, and uses a control there."""
        examples, views = PLACES[place := self.random.choice(list(PLACES))]
        self.note("visit", place)
        if examples and self.random.random() < 0.7:
            self.window.opening.example(self.random.choice(examples))
        self.window.workspace.set_view({id: self.random.choice(values) for id, values in views.items()})
        if fold := self.window.control("evaluate.costs"):
            fold.setChecked(True)
        QApplication.processEvents()
        self.control()

    def make_homework(self):
        """Goes to the page that makes homework, changes something, and perhaps makes it."""
        self.note("make homework")
        self.window.lessons.homework.make()
        for _ in range(3):
            QApplication.processEvents()
            self.control()
            self._follow_popups()
        if self.random.random() < 0.3 and (make := self.window.control("homework.make")):
            self.note("button", make.objectName())
            hands.reveal(make)
            self._button(make)

    def homework(self):
        """Opens homework as a student, or a master with its hand-ins, or a hand-in, and works there."""
        marking = ["quiz.master", *self.random.choice([["."], ["hand-ins.zip", "class.csv"]])]
        names = self.random.choice([["quiz.homework"], ["quiz.homework"], marking, marking, ["0.handin"]])
        self.note("homework", names[0])
        self.window.opening.files([self.world.inputs / name for name in names])
        self.window.workspace.jobs.wait()
        if box := self.window.control("homework.name"):
            box.setText("Ada")
            self.window.control("homework.id").setText(self.world.text())
            self._button(self.window.control("homework.start"))
        if bar := self.window.control("gradebook.tab"):
            bar.setCurrentIndex(self.random.randrange(bar.count()))
        if notes := self.window.control("gradebook.notes"):
            notes.selectRow(self.random.randrange(notes.cells.rows))
            if owner := self.window.control("gradebook.owner"):
                self.note("combo", owner.objectName())
                self._combo(owner)

    def cancel(self):
        """Starts a fit, and stops it or any other job that offers to be stopped."""
        self.control()
        self._follow_popups()
        for button in hands.in_sight(self.window, QPushButton):
            if button.objectName().endswith(".cancel") and button.isEnabled():
                self.note("cancel", button.objectName())
                self._button(button)
                return

    def awkward_table(self, name=None):
        self._open(self.world.project(name or self.random.choice([*TABLES, "large", "large"])))

    def save_and_reopen(self):
        self._press("Ctrl+S")
        if path := self.window.saving.path:
            self._open(path)

    def resize(self):
        size = self.random.choice(SIZES)
        self.note("resize", size)
        self.window.resize(*size)

    def lose_a_file(self):
        self.note("lose a file")
        self.world.lose_a_file()

    def quit(self):
        self.note("quit", "during " + ", ".join(self.window.workspace.jobs.running))
        self.window.close()

    def _open(self, path):
        self.note("open", path.name)
        self.world.path = path
        hands.press(self.window, "Ctrl+O")
        self.world.path = None

    def _press(self, *chords, window=None):
        self.note("keys", " ".join(chords))
        for chord in chords:
            hands.press(window or self.window, chord)
            self._follow_popups()

    def _type(self):
        text, end = self.world.text(), self.random.choice([["Return"]] * 6 + [["Tab"], ["Esc"], []])
        self.note("type", f"{text!r} {end}")
        hands.write(self._front, text)
        hands.press(self._front, *end)

    def _spot(self, widget):
        return QPoint(*(self.random.randrange(max(1, side)) for side in widget.size().toTuple()))

    def _follow_popups(self):
        for _ in range(4):
            popup = QApplication.activePopupWidget()
            if not isinstance(popup, QMenu):
                break
            items = [
                item for item in popup.actions() if item.isEnabled() and item.isVisible() and item.text()
            ]
            items = [item for item in items if self.may_quit or item.objectName() != "file.quit"]
            if not items:
                break
            # Not item.menu(): PySide6 6.8 would take the submenu for deleted once the item's wrapper goes.
            weights = [
                4 if isinstance(item.parent(), QMenu) and item.parent() is not popup else 1 for item in items
            ]
            item = self.random.choices(items, weights)[0]
            self.note("item", item.objectName() or item.text())
            popup.setActiveAction(item)
            if QApplication.activePopupWidget() is popup:
                hands.press(popup, "Return")
        hands.close_popups()

    def _button(self, button):
        centre = button.rect().center()
        point = centre if isinstance(button, QPushButton) else QPoint(8, centre.y())
        hands.click(button, point, twice=self.random.random() < 0.05)

    def _combo(self, combo):
        down = self.random.randrange(min(max(combo.count(), 1), 20))
        self.note("choose", combo.itemText(down))
        hands.click(combo, combo.rect().center())
        if popup := QApplication.activePopupWidget():
            hands.press(popup, "Home", *["Down"] * down, "Return")

    def _box(self, box):
        hands.click(box, box.rect().center())
        if self.random.random() < 0.15:
            self._press(self.random.choice(["Up", "Down"]))
        else:
            hands.press(self._front, "Ctrl+A", "Backspace")
            self._type()

    def _slider(self, slider):
        share = (slider.value() - slider.minimum()) / max(1, slider.maximum() - slider.minimum())
        self._drag(slider, QPoint(round(8 + share * (slider.width() - 16)), slider.height() // 2))

    def _drag(self, widget, start):
        def interrupt():
            if self.random.random() < 0.03:
                self.note("keys in the drag", chord := self.random.choice(["Ctrl+Z", "Ctrl+2", "Ctrl+="]))
                hands.press(self.window, chord)

        points = [start, *(self._spot(widget) * 1.2 - QPoint(20, 20) for _ in range(2))]
        self.note("drag", [point.toTuple() for point in points])
        hands.drag(widget, points, interrupt)

    def _click(self, widget, point):
        how = self.random.choice(
            [{}] * 6 + [{"twice": True}, {"button": RIGHT}, {"keys": Held.ShiftModifier}]
        )
        self.note("click", f"{point.toTuple()} {list(how)}")
        hands.click(widget, point, **how)

    def _header(self, header):
        self._click(header, self._spot(header))

    def _table(self, table):
        view, top, chance = table.viewport(), self._front, self.random.random()
        if chance < 0.1:
            hands.scroll(view, self._spot(view), self.random.choice([-20, -3, -1, 2, 20]))
        elif chance < 0.2:
            self._drag(view, self._spot(view))
        else:
            point = self._spot(view)
            self._click(view, point if table.indexAt(point).isValid() else QPoint(point.x(), 10))
            self._follow_popups()
            if chance < 0.55:
                self._type()
            elif chance < 0.8:
                QGuiApplication.clipboard().setText(self.random.choice(CLIPS))
                self._press(self.random.choice(TABLE_KEYS), window=top)
                if isValid(top) and isinstance(top.focusWidget(), QLineEdit):
                    self._type()

    def _figure(self, figure):
        chance = self.random.random()
        items = figure.canvas.scene().items() if isinstance(figure, Plot) else []
        handles = [item for item in items if isinstance(item, Handle) and item.isVisible()]
        if handles and chance < 0.5:
            centre = self.random.choice(handles).sceneBoundingRect().center()
            self._drag(figure.canvas.viewport(), figure.canvas.mapFromScene(centre))
        elif chance < (0.8 if isinstance(figure, Pad) else 0.3):
            self._drag(figure, self._spot(figure))
        elif chance < 0.4:
            self.note("wheel", notches := self.random.choice([-8, -2, 1, 4, 30]))
            hands.scroll(figure, self._spot(figure), notches)
        elif chance < 0.6:
            hands.hover(figure, self._spot(figure))
        else:
            self._click(figure, self._spot(figure))


def _sort(widget):
    """One name for the controls that differ only in their class, row or step."""
    return re.sub(r"\[.*\]|.*(?=\.dot\.)|\d+", "", widget.objectName() or widget.accessibleName())
