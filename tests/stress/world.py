"""The monkey's files, and its answers to dialogs. Nothing is written outside its folder."""

import shutil
from contextlib import ExitStack, contextmanager
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from gnb_desktop.paths import RESOURCES
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import save_project
from gnb_desktop.work import drain
from tests.homework import hand_in, set_homework
from tests.tables import awkward, numbers, pictures, table_of

Answer = QMessageBox.StandardButton
NUMBERS = ["0", "1", "2", "3", "5", "12", "50", "130", "0.5", "0,25", "1/3", "30%", "-1", "0.01", "0.999"]
EXTREMES = ["1e300", "-1e300", "1e-300", "5e-324", "1e308", "1e154", "1e18", "-1e9", "1e-12", "4294967296"]
WORDS = ["", " ", "nan", "inf", "1/0", "?", "yes", "a", "win cash", "<b>&x", "=1+1", "é字", "{x}", "\\frac{"]
CLIPS = ["", "7", "1\t2\n3\t4", "x\ty\n1\ta\n2\ta\n3\tb\n5\tb", '"\n\t', "a\n" * 40, "1e308\n-1e308"]
TEXTS = {
    "empty.csv": "",
    "header.csv": "a,b\n",
    "one class.csv": "x,y\n1,a\n2,a\n",
    "ragged.csv": 'x;z;y\n1,5;Red;a\n2;red\n?;"Blue";b\n4;blue;b;9\n5;Red;a\n',
    "new rows.csv": "x1,x2,x3,x4\n1,2,3,4\n,oops,1e300,0\n",
    "class.csv": "Name,Id\nAda,0\n<b>Bob,10\n=Cy,2\n",
    "damaged.gnb": "PK\3\4",
    "damaged.lesson": "title = [",
}
TABLES = {
    "awkward 2": lambda: awkward(2, 200),
    "awkward 19": lambda: awkward(19),
    "large": lambda: numbers(25_000, 4),
    "pixels": lambda: pictures(60),
    "wide": lambda: numbers(40, 510),
    "no spread": lambda: table_of("y", x=[5, 5, 5, 4, 7, 10], z=[1, 1, 1, 1, 2, None], y=list("aaabbc")),
    "far apart": lambda: table_of(
        "y", x=1e9 + np.array([1, 2, 3, 5, 6, 7]), z=[1e-9, 3e-9, 2e-9, 7e-9, 5e-9, 6e-9], y=list("aaabbb")
    ),
}


class World:
    def __init__(self, folder, random):
        self.folder, self._random = folder, random
        # While set, these answer the next dialogs in place of chance.
        self.path = self.answer = None
        self.inputs, self._outputs = folder / "in", folder / "out"
        shutil.copytree(RESOURCES / "samples", self.inputs)
        self._outputs.mkdir()
        for name, text in TEXTS.items():
            (self.inputs / name).write_text(text, encoding="utf-8")
        for name in TABLES:
            self.project(name)
        _, copy = set_homework(self.inputs / "quiz.master")
        for student, tries in enumerate((["0.5"], ["0.1", "0.2"], [])):
            answers = {1: tries, 2: ["No"], 3: [{"bayes.prior": 0.01}], 4: ["<b>Because"]}
            hand_in(copy, self.inputs, "<i>Ada", str(student % 2), answers, f"{student}.handin")
        with ZipFile(self.inputs / "hand-ins.zip", "w") as archive:
            for name in ("0.handin", "1.handin", "empty.csv"):
                archive.write(self.inputs / name, name)

    def project(self, name):
        """Made again if the monkey has saved over it or removed it."""
        path = self.inputs / f"{name}.gnb"
        drain(save_project(Project.for_table(TABLES[name]()), path))
        return path

    def text(self):
        return self._random.choice(self._random.choices([NUMBERS, EXTREMES, WORDS], [6, 2, 2])[0])

    def lose_a_file(self):
        if written := sorted(self._outputs.glob("[!.]*")):
            self._random.choice(written).unlink(missing_ok=True)

    @contextmanager
    def answering(self):
        dialogs = {
            "getSaveFileName": lambda *_: (self._to_write(), ""),
            "getOpenFileName": lambda *given: (self._to_read(given[3:]), ""),
            "getOpenFileNames": lambda *_: (self._several(), ""),
            "getExistingDirectory": lambda *_: str(self._random.choice([self.inputs / "texts", self.inputs])),
        }
        timer = QTimer(interval=10)
        timer.timeout.connect(self._answer_question)
        timer.start()
        with ExitStack() as stack:
            stack.callback(timer.stop)
            for name, answer in dialogs.items():
                stack.enter_context(patch.object(QFileDialog, name, answer))
            yield

    def _to_write(self):
        usual = [self._outputs / name for name in ("a", "b", "é & c")]
        return str(self._random.choice([*usual, *usual, self.folder / "absent" / "a", ""]))

    def _to_read(self, kinds=()):
        lessons = sorted(self._outputs.glob("*.lesson")) if kinds else []
        saved = sorted(self._outputs.glob("*.gnb"))
        anything = [*sorted(self.inputs.iterdir()), *sorted(self._outputs.iterdir()), self.folder / "absent"]
        return str(self.path or self._random.choice(self._random.choice([lessons or saved, []]) or anything))

    def _several(self):
        return [self._to_read() for _ in range(1 if self.path else self._random.choice([0, 1, 1, 1, 1, 2]))]

    def _answer_question(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            agree = box.button(Answer.Discard) or box.button(Answer.Yes)
            (
                agree if self.answer or self._random.random() < 0.6 else self._random.choice(box.buttons())
            ).click()
