"""A question that is answered in words: kept as it is typed, and left for the teacher to mark."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.study.export.report.lessons import answers, worksheet
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import LONGEST_WRITTEN, Lesson, Step

LESSON = Lesson(
    "Words",
    (Step("Naive", "iris", question="What is assumed?", written=True, why="Independence in a class."),),
    id="words",
)


def play(app):
    app.window.lessons.player.start(LESSON)
    return app.wait().widget("lesson.written")


def test_an_answer_is_kept_as_it_is_typed_and_reaches_the_recap_and_the_report(launch):
    app = launch()
    box = play(app)
    QTest.keyClicks(box, " x <b>and</b> y")
    box.insertPlainText("\nare unrelated")
    assert app.window.focusWidget() is box
    stored = app.window.lessons.player.store.load(LESSON).answer(0)
    assert [each.text for each in stored.attempts] == [" x <b>and</b> y\nare unrelated"]
    report = "".join(answers(app.workspace.project))
    assert "x &lt;b&gt;and&lt;/b&gt; y<br>are unrelated" in report and "Independence" not in report
    app.click("lesson.next")
    assert app.text("recap.outcome.0") == "Written, for the teacher to mark"
    assert app.window.control("recap.retry") is None
    box = play(app)
    assert box.toPlainText() == stored.given
    box.clear()
    assert app.window.lessons.player.store.load(LESSON).answers == ()


def test_a_paste_past_the_limit_is_refused_and_loses_nothing(launch):
    app = launch()
    box = play(app)
    QTest.keyClicks(box, "Mine")
    QApplication.clipboard().setText("x" * LONGEST_WRITTEN)
    box.paste()
    assert "5,000 characters" in app.text("lesson.written.note") and "⚠" in app.text("lesson.written.note")
    QTest.keyClicks(box, "!")
    assert box.toPlainText() == app.workspace.project.lesson.answer(0).given == "Mine!"


def test_the_worksheet_has_lines_and_only_the_key_has_the_model_answer():
    sheet, key = (worksheet(LESSON, pages(LESSON), str, lambda *_: "", key) for key in (False, True))
    assert sheet.count("_" * 80) == 5 and "Independence" not in sheet
    assert "Independence in a class." in key
