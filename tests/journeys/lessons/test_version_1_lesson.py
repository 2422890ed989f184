"""version-1.lesson, which the first release wrote with every key, setting and part of the view in use."""

import tomllib
from pathlib import Path

import msgspec

from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.steps.working_out import pages
from tests.spoilers import giving_away

PATH = Path(__file__).parents[2] / "fixtures" / "version-1.lesson"


def holds(whole, part):
    """An empty list in a state clears a value."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    return whole == (None if part == [] else part)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_all_that_it_holds_is_read_and_reaches_the_project():
    written, lesson = tomllib.loads(PATH.read_text(encoding="utf-8")), read_lesson(PATH)
    assert (lesson.title, lesson.summary) == (written["title"], written["summary"])
    for step, page in zip(written["steps"], pages(lesson), strict=True):
        assert all(plain(getattr(page.step, key)) == value for key, value in step.items())
        for state, scene in ((step["state"], page.start), (step.get("then", {}), page.end)):
            assert holds(plain(scene.project.view) | {"settings": plain(scene.project.settings)}, state)


def test_it_plays_with_the_answers_that_it_had(launch):
    app = launch()
    app.workspace.paths_wanted.emit([PATH])
    assert app.wait().text("lesson.text") == "The <b>centre</b> is <i>4.5</i> cm.<br>So is &lt;this&gt;."
    view = app.window.lessons.view
    assert giving_away(app.window.central_widget, view.page.asked.value) == []
    app.type("lesson.answer", "0.3231").click("lesson.next")
    next(button for button in view.panel.choices if button.choice == "fall").click()
    app.wait().click("lesson.next").unfold().type("settings.seed", 23)
    assert [answer.verdict for answer in view.run.answers] == ["right"] * 3
    for tab in ("features", "explain", "sweep", "boundary", "lanes", "bayes"):
        assert app.click("lesson.next").workspace.project.view.tab == tab
        assert view.page is not None and not app.message
