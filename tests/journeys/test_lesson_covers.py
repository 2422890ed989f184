"""What a screen reader is told about a covered answer."""

import pytest
from PySide6.QtGui import QAccessible

from tests.journeys.test_lesson_progress import at_step

TEXTS = (QAccessible.Text.Name, QAccessible.Text.Description, QAccessible.Text.Value, QAccessible.Text.Help)


def spoken(interface):
    words = [interface.text(kind) for kind in TEXTS]
    children = map(interface.child, range(interface.childCount()))
    return " ".join(words + [spoken(child) for child in children if child and not child.state().invisible])


@pytest.mark.parametrize(("name", "step"), [("bayes-rule", 3), ("why-naive", 4)])
def test_a_covered_answer_is_not_spoken_until_it_is_given(launch, name, step):
    app = launch()
    spoken(QAccessible.queryAccessibleInterface(app.window))
    answer = at_step(app, name, step).window.lessons.guide.page.answer
    for _ in ("as it starts", "after a change of theme"):
        words = spoken(QAccessible.queryAccessibleInterface(app.wait().window))
        assert "Shown once you answer" in words and answer not in words
        app.window.rebuild()
    words = spoken(QAccessible.queryAccessibleInterface(app.type("lesson.answer", answer).window.tab))
    assert "Shown once you answer" not in words and answer in words
