"""The goal of a guided fight, and whichever hint is due."""

from __future__ import annotations

from rules.engine import Fight
from rules.games.common.lessons import LEARNER, TEACHER, Lesson
from web.app.fight.autoplay import hand_over
from web.app.fight.controls import Controls
from web.app.shell import browser
from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.widgets import button


def begin(fight: Fight, place: int, lesson: Lesson) -> None:
    """Make a new fight a lesson, with the app playing the teacher. `place` is the example's."""
    hand_over(fight, [TEACHER], lesson.style)
    browser.remember(f"lesson:{fight.id}", str(place))


def draw(controls: Controls) -> Html:
    """Draw the lesson's goal and the first unread hint that is due, if the fight is a lesson.

    Storage holds the example's index, and then the index of each hint that has been read.
    """
    key = f"lesson:{controls.session.fight.id}"
    stored, position = browser.recall(key), controls.position()
    lessons = controls.session.about.setup().lessons if stored else {}
    place, *read = stored.split() or [""]
    lesson = next((lessons[n] for n in lessons if str(n) == place), None)
    if (
        lesson is None
        or position.is_decided()
        or not (position.find(LEARNER) and position.find(TEACHER))
    ):
        return NOTHING
    if controls.can_step_back() or controls.session.fight.unfinished:
        return NOTHING  # The move under way needs the room on the screen.
    due = [
        n for n, (is_due, _) in enumerate(lesson.hints) if str(n) not in read and is_due(position)
    ]
    goal = html("<b>Your goal:</b> {} ", lesson.goal)
    if not due:
        return html('<div class="toast" id="lesson"><p>{}</p></div>', goal)
    return html(
        '<div class="toast" id="lesson" role="status"><p>{}{}</p>{}</div>',
        None if controls.session.fight.cursor else goal,
        lesson.hints[due[0]][1],
        button("Got it", on(browser.remember, key, f"{stored} {due[0]}"), "plain"),
    )
