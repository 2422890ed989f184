"""What the lesson panel says about an answer, as safe HTML."""

import re
from html import escape

from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.state.lesson_run import Answer, LessonRun
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.wording import clipped, counted, plural

_NOT_YET = "✗ Not yet.", "✗ Not yet (try {tries})."
_NOT_QUITE = "✗ Not quite.", "✗ Not quite (try {tries})."


def feedback(page: Page, answer: Answer, *, wandered: bool, stale: bool, asks_for_hints: bool) -> str:
    """Return the verdict with its hint or its reason.

    A miss is `stale` once the screen or the answer box has changed. `asks_for_hints` is for a goal whose
    button asks for a hint, and not for a verdict.
    """
    colours, goal, why = theme.now(), page.step.kind == "goal", paragraphs(page.why)
    if answer.verdict == "wrong":
        # A goal's hint comes first, since an “it” there is the question's, and not the shortfall's.
        lines = (page.hint, "" if stale else escape(answer.given))
        hint = "<br>".join(filter(None, lines)) if goal else page.hint_for(answer.given)
        if not answer.tries or (goal and (stale or asks_for_hints)):
            return hint and f"{coloured('Hint.', colours.accent)} {hint}"
        # Without the count, a second wrong answer would change nothing on screen.
        first, again = _NOT_YET if goal else _NOT_QUITE
        lead = plural(answer.tries, first, again).format(tries=answer.tries)
        if stale:
            lead = f"✗ Earlier, {escape(clipped(answer.given))} was not right."
        return f"{coloured(lead, colours.bad)} {hint or 'Try again.'}"
    if goal and wandered:
        lead = coloured("✓ Reached earlier.", colours.good) if answer.verdict == "right" else ""
        return f"{lead} <b>Return to step</b> shows one way. {why}".lstrip()
    if answer.verdict == "right":
        value = page.asked.text if page.step.ask else answer.given
        exact = "" if value == answer.given else f"It is {escape(value)}. "
        return f"{coloured('✓ Reached.' if goal else '✓ Right.', colours.good)} {exact}{why}"
    lead = "One way is on screen." if goal else f"Answer: {escape(page.answer).rstrip('.')}."
    return f"{coloured(lead, colours.accent)} {why}"


def receipt(page: Page, run: LessonRun) -> str:
    """Return what homework says of its current question: any verdict, the points and the tries left."""
    assert run.homework is not None
    colours, answer, points = theme.now(), run.answer(run.step), run.homework.rules.points[run.step]
    worth = "Worth 1 point." if points == 1 else f"Worth {points:g} points."
    terms = [worth if points else "It does not count towards your score."]
    if (left := run.tries_left(run.step)) is None:
        terms.append("It is marked after you hand in.")
    elif points and not (left or run.answer_is_right(run.step)):
        terms = ["No points. 0 tries left."]
    elif not run.answer_is_right(run.step):
        terms.append(f"{counted(left, 'try', 'tries')} left.")
    if page.step.kind == "number" and page.step.guess and not run.answer_is_right(run.step):
        terms.append("A guess is right if it is off by at most a tenth of the true value.")
    elif page.step.kind == "number" and not (page.is_count or page.step.guess or run.settled):
        terms.append("Give at least 3 significant digits.")
    small = f'<span style="color:{colours.muted}">{" ".join(terms)}</span>'
    if answer is None or page.step.written or run.unchecked_try(run.step):
        return small
    if answer.verdict == "right":
        said = coloured("✓ Right.", colours.good)
    elif answer.verdict == "recorded":
        said = f"{coloured('Recorded.', colours.accent)} You can change it, and your last answer counts."
    else:
        hint = page.hint if page.step.kind == "goal" else page.hint_for(answer.given)
        said = f"{coloured('✗ Not right.', colours.bad)} {hint if left else ''}".rstrip()
    return f"{said}<br>{small}"


def solution(page: Page, answer: Answer) -> str:
    """Return the worked solution of a settled problem on paper, or of a calculation that needed help."""
    wanted = page.step.on_paper or answer.verdict == "shown" or len(answer.attempts) > 1
    if not (answer.settled and wanted and page.lines and (page.parts or page.lines[-1].working)):
        return ""
    lines = (f'<p style="margin:{px(4)}px 0 0 0">{escape(line)}</p>' for line in page.solution)
    return f"<b>Worked solution</b>{''.join(lines)}"


def warning(problem: str) -> str:
    return f"{coloured('⚠', theme.now().bad)} {escape(problem)}"


def paragraphs(html: str) -> str:
    """Return a page's words with room between paragraphs, ruled tables and no break at a sign."""
    unbroken = re.sub(" ([|=−]) ", "&nbsp;\\1\u2060&nbsp;", html)
    rule = f'style="border-bottom:1px solid {theme.now().line}; padding:{px(2)}px {px(8)}px" align="left"'
    ruled = re.sub("<(t[dh])>", rf"<\1 {rule}>", unbroken).replace("<table ", '<table cellspacing="0" ')
    return ruled.replace("<br><br>", f'<br><span style="font-size:{px(6)}px">&nbsp;<br></span>')


def coloured(html: str, colour: str) -> str:
    return f'<b style="color:{colour}">{html}</b>'
