"""A class's marks: the marked hand-ins, what the teacher has changed, and what follows from both."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, structs

from gnb_desktop.data.spelling import fold
from gnb_desktop.study.formatting.quantity import CommonMistake
from gnb_desktop.study.homework.class_list import ClassList, list_key
from gnb_desktop.study.homework.homework import Homework
from gnb_desktop.study.homework.marking import Paper, Refused
from gnb_desktop.study.homework.variants import normal_id
from gnb_desktop.study.state.homework_rules import Points
from gnb_desktop.wording import plural, series

LONGEST_COMMENT = 2000
MISTAKES: dict[CommonMistake, str] = {
    "variance for sigma": "Variance for σ",
    "sigma for variance": "σ for variance",
    "n for n - 1": "n for n − 1",
    "prior forgotten": "The prior forgotten",
    "likelihood for posterior": "Likelihood for posterior",
    "prior for posterior": "Prior for posterior",
    "density for probability": "Density for probability",
    "probability for density": "Probability for density",
    "not normalised": "Not divided by the evidence",
    "smoothing forgotten": "Smoothing forgotten",
    "levels forgotten": "α added to the total only once",
    "total not smoothed": "The total not smoothed",
    "prior term forgotten": "The prior’s term forgotten",
    "multiple for power": "A multiple for a power",
    "complement": "The chance of the opposite",
    "precision for recall": "Precision for recall",
    "recall for precision": "Recall for precision",
    "z for density": "z for the density",
    "sigma left out": "1/σ left out",
    "exponent sign": "The exponent’s sign",
    "odds for probability": "Odds for probability",
    "earlier result forgotten": "The earlier result forgotten",
    "accuracy for one class": "Accuracy for a class’s measure",
    "wrong class": "The other class’s measure",
    "predicted for true total": "Divided by the predicted negatives",
    "wrong class and total": "Precision for specificity",
    "precision for F1": "Precision for F1",
    "recall for F1": "Recall for F1",
    "mean for F1": "The plain mean for F1",
    "hits not doubled": "True positives counted once in F1",
}


class Remark(Struct, frozen=True, omit_defaults=True):
    """A teacher's own mark for an answer, if any, and their comment."""

    points: Points | None = None
    comment: Annotated[str, Meta(max_length=LONGEST_COMMENT)] = ""


class Records(Struct, frozen=True):
    """All that marking adds to a master."""

    # By the hand-in's digest, so that a file which is dropped twice is one paper.
    papers: dict[str, Paper] = {}
    refused: tuple[Refused, ...] = ()
    # By student, step and answer, so that a remark outlasts a second hand-in only if the answer does.
    remarks: dict[str, Remark] = {}
    # The digest of the paper that counts for a student, where that is not their latest.
    chosen: dict[str, str] = {}
    class_list: ClassList = ClassList()
    # By the id and the name that were typed, the id of the listed student whom the teacher says they mean.
    owners: dict[str, str] = {}

    def owner(self, paper: Paper) -> str:
        """Return the id that the teacher has given a paper to, or nothing."""
        return self.owners.get(_typed_key(paper), "")

    def id_of(self, paper: Paper) -> str:
        """Return the id under which a paper counts. Its numbers are always those of the id that was typed."""
        return self.owner(paper) or paper.hand_in.sitting.student

    def with_owner(self, paper: Paper, student: str) -> "Records":
        """Return the records in which a paper counts for an id or, if that is empty, for the typed one."""
        owners = {key: id for key, id in (self.owners | {_typed_key(paper): student}).items() if id}
        moved = {digest for digest, each in self.papers.items() if _typed_key(each) == _typed_key(paper)}
        chosen = {key: digest for key, digest in self.chosen.items() if digest not in moved}
        return structs.replace(self, owners=owners, chosen=chosen)

    def with_marked(self, papers: Iterable[Paper], refused: Sequence[Refused]) -> "Records":
        new = {paper.hand_in.digest: paper for paper in papers}
        again = {each.file for each in new.values()} | {each.file for each in refused}
        kept = tuple(each for each in self.refused if each.file not in again)
        return structs.replace(self, papers=self.papers | new, refused=(*kept, *refused))

    def with_remark(self, paper: Paper, index: int, remark: Remark) -> "Records":
        return structs.replace(self, remarks=self.remarks | {_remark_key(paper, index): remark})

    def with_chosen(self, paper: Paper) -> "Records":
        student = normal_id(self.id_of(paper))
        return structs.replace(self, chosen=self.chosen | {student: paper.hand_in.digest})


def _typed_key(paper: Paper) -> str:
    return f"{normal_id(paper.hand_in.sitting.student)}/{normal_id(paper.hand_in.sitting.name)}"


def _remark_key(paper: Paper, index: int) -> str:
    answer = sha256(paper.results[index].given.encode()).hexdigest()[:12]
    return f"{normal_id(paper.hand_in.sitting.student)}/{index + 1}/{answer}"


@dataclass(frozen=True)
class Student:
    """A row of the gradebook. One with no `paper` is on the class list, and has not handed in."""

    name: str
    id: str
    paper: Paper | None = None


@dataclass(frozen=True)
class Finding:
    """Something about a file or a student that the teacher should know.

    `instead` is a paper that was passed over, and `in_doubt` one that may be another student's.
    """

    subject: str
    text: str
    instead: Paper | None = None
    in_doubt: Paper | None = None


@dataclass(frozen=True)
class Question:
    """How a class did at a step. Of those who handed in, `right` have full points and `waiting` no mark."""

    index: int
    title: str
    right: int
    waiting: int
    unanswered: int
    # The commonest first, each with the number of students who made it.
    mistakes: list[tuple[str, int]]


@dataclass(frozen=True)
class Gradebook:
    homework: Homework
    records: Records

    @cached_property
    def _papers(self) -> dict[str, list[Paper]]:
        """Each student's papers, with the one that counts first."""
        papers: dict[str, list[Paper]] = {}
        chosen = set(self.records.chosen.values())
        ranked = sorted(self.records.papers.items(), key=lambda it: (it[0] in chosen, it[1].hand_in.date))
        for _, paper in reversed(ranked):
            papers.setdefault(normal_id(self.records.id_of(paper)), []).append(paper)
        return papers

    @cached_property
    def _listed(self) -> dict[str, tuple[str, str]]:
        return self.records.class_list.students(self._papers)

    @cached_property
    def students(self) -> list[Student]:
        """Those who handed in and then those who are missing, each by name. All are spelt as listed."""
        present = []
        for key, (paper, *_) in self._papers.items():
            name, listed = self._listed.get(list_key(key), ("", ""))
            # Either may have lost its leading zeros: the list to a spreadsheet, or the student to haste.
            id = listed if normal_id(listed).endswith(key) else self.records.id_of(paper)
            present.append(Student(name or paper.hand_in.sitting.name, id, paper))
        seen = set(map(list_key, self._papers))
        missing = [Student(name, id) for key, (name, id) in self._listed.items() if key not in seen]
        return sorted(present + missing, key=lambda each: (each.paper is None, fold(each.name), each.id))

    @cached_property
    def papers(self) -> list[Paper]:
        """The papers that count."""
        return [student.paper for student in self.students if student.paper]

    @property
    def possible_owners(self) -> list[Student]:
        """The listed students who have an id, with the missing ones first."""
        listed = (each for each in self.students if each.id and list_key(each.id) in self._listed)
        return sorted(listed, key=lambda each: each.paper is not None)

    def remark(self, paper: Paper, index: int) -> Remark:
        return (
            self.records.remarks.get(_remark_key(paper, index), Remark())
            if self.records.remarks
            else Remark()
        )

    def lapsed(self, paper: Paper, index: int) -> str:
        """Return a sentence if an answer has no remark, but a different one in another hand-in had one."""
        others = self._papers.get(normal_id(self.records.id_of(paper)), ())
        if self.remark(paper, index) != Remark() or all(self.remark(it, index) == Remark() for it in others):
            return ""
        return (
            f"The answer at step {index + 1} has changed, so your earlier mark and comment no longer apply."
        )

    def points(self, paper: Paper, index: int) -> float | None:
        """Return a paper's points at a step, or None for a written answer that has no mark yet."""
        if (own := self.remark(paper, index).points) is not None:
            return own
        right = paper.results[index].right
        return None if right is None else self.homework.rules.points[index] * right

    def total(self, paper: Paper) -> float:
        return round(sum(self.points(paper, index) or 0 for index in self.homework.questions), 9)

    @cached_property
    def questions(self) -> list[Question]:
        return [self._question(index) for index in self.homework.questions]

    def _question(self, index: int) -> Question:
        step, full = self.homework.steps[index][0], self.homework.rules.points[index]
        marks = [(paper.results[index], self.points(paper, index)) for paper in self.papers]
        mistakes = Counter(MISTAKES[mistake] for result, _ in marks for mistake in result.mistakes)
        said = "Chose “{}”" if step.choices else "Answered {}"
        mistakes.update(said.format(miss) for result, _ in marks for miss in result.misses)
        right = sum((points or 0) >= full if full else bool(result.right) for result, points in marks)
        waiting = sum(points is None for _, points in marks)
        unanswered = sum(not result.tries for result, _ in marks)
        return Question(index, step.title, right, waiting, unanswered, mistakes.most_common(3))

    @cached_property
    def findings(self) -> list[Finding]:
        found = [Finding(each.file, each.reason) for each in self.records.refused]
        for paper, *others in self._papers.values():
            found += (replace(_duplicate(paper, other), instead=other) for other in others)
            found += (
                Finding(paper.file, said) for i in self.homework.questions if (said := self.lapsed(paper, i))
            )
            if paper.disputed:
                said = plural(
                    len(paper.disputed),
                    "It calls its answer at step {steps} right, but that is wrong for its id.",
                    "It calls its answers at steps {steps} right, but they are wrong for its id.",
                )
                found.append(
                    Finding(paper.file, said.format(steps=series([str(i + 1) for i in paper.disputed])))
                )
            found += (
                Finding(it.file, said, in_doubt=it) for it in (paper, *others) if (said := self.doubt(it))
            )
        absent = (student for student in self.students if student.paper is None)
        return found + [
            Finding(f"{it.name} ({it.id or 'no id'})".strip(), "Has not handed in.") for it in absent
        ]

    def doubt(self, paper: Paper) -> str:
        """Return why a paper may be someone else's than its id says, or nothing."""
        sitting, id = paper.hand_in.sitting, self.records.id_of(paper)
        name, _ = self._listed.get(list_key(id), ("", ""))
        if self.records.owner(paper):
            return (
                f"You gave it to {name or id}. It is marked on the numbers of its own id, {sitting.student}."
            )
        if self._listed and list_key(id) not in self._listed:
            return f"Its id, {id}, is not on the class list. It names {sitting.name}."
        if name and _words(name).isdisjoint(_words(sitting.name)):
            return f"It names {sitting.name}, but the class list gives its id, {id}, to {name}."
        return ""


def _words(name: str) -> set[str]:
    """Return the words of a name, without letter case or accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(c))
    return set(re.findall(r"\w+", bare))


def _duplicate(counted: Paper, other: Paper) -> Finding:
    ours, theirs = counted.hand_in, other.hand_in
    same_id = normal_id(ours.sitting.student) == normal_id(theirs.sitting.student)
    if same_id and fold(ours.sitting.name) != fold(theirs.sitting.name):
        said = f"{theirs.sitting.name} gave the same id as {ours.sitting.name}, whose hand-in counts."
    else:
        said = (
            f"A duplicate from {theirs.when}. "
            f"The one that counts for {ours.sitting.name} is {counted.file}, from {ours.when}."
        )
    return Finding(other.file, said)
