"""A guided fight: its goal, the few moves that it offers, and whichever hint is due.

Storage holds the index of the lesson's example, and then that of each hint that has been seen.
"""

from __future__ import annotations

from rules.engine import Fight
from rules.games.catalogue import about
from rules.games.common.lessons import LEARNER, TEACHER, Lesson
from rules.text.options import Option
from web.app.fight.autoplay import hand_over
from web.app.shell import browser
from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.widgets import button


def begin(fight: Fight, place: int, lesson: Lesson) -> None:
    """Make a new fight a lesson, with the app playing the teacher. `place` is the example's."""
    hand_over(fight, [TEACHER], lesson.style)
    browser.remember(f"lesson:{fight.id}", str(place))


def _lesson_of(fight: Fight) -> Lesson | None:
    """Return the lesson that a fight is, while both of its fighters are in it and undecided."""
    stored, position = browser.recall(f"lesson:{fight.id}").split(), fight.position
    if not (stored and position.find(LEARNER) and position.find(TEACHER)) or position.is_decided():
        return None
    lessons = about(fight.ruleset.id).setup().lessons
    return next((lessons[n] for n in lessons if str(n) == stored[0]), None)


def _hint_due(fight: Fight, lesson: Lesson) -> int | None:
    """Return the index of the first hint that is due and has not been seen."""
    seen, hints = browser.recall(f"lesson:{fight.id}").split()[1:], enumerate(lesson.hints)
    return next(
        (n for n, (is_due, _) in hints if str(n) not in seen and is_due(fight.position)), None
    )


def put_hint_away(fight: Fight) -> None:
    """Count the hint that is on show as seen, so that it never comes back."""
    lesson, key = _lesson_of(fight), f"lesson:{fight.id}"
    due = _hint_due(fight, lesson) if lesson else None
    if due is not None:
        browser.remember(key, f"{browser.recall(key)} {due}")


def with_few_moves(
    fight: Fight, shown: list[Option], folded: list[Option]
) -> tuple[list[Option], list[Option]]:
    """Return the options to show and to fold away. A lesson shows only those that it teaches."""
    lesson = _lesson_of(fight)
    taught = [option for option in shown if lesson and option.declared.do in lesson.moves]
    return (taught, [o for o in shown if o not in taught] + folded) if taught else (shown, folded)


def draw(fight: Fight) -> Html:
    """Draw the hint that is due, or else the goal, if the fight is a lesson."""
    lesson = _lesson_of(fight)
    if lesson is None:
        return NOTHING
    due = _hint_due(fight, lesson)
    if due is None:
        return html('<div class="toast" id="lesson"><p><b>Your goal:</b> {}</p></div>', lesson.goal)
    return html(
        '<div class="toast" id="lesson" role="status"><p>{}</p>{}</div>',
        lesson.hints[due][1],
        button("Got it", on(put_hint_away, fight), "plain"),
    )
