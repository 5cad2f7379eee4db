"""The guided first duel."""

from rules.games.common.lessons import LEARNER, TEACHER, Lesson
from rules.games.mists.records import Position


def _is_free_to_choose(position: Position) -> bool:
    """Say whether it is the learner's blow, and they have no tactic under way."""
    return position.actor == LEARNER and not position.under_way(LEARNER)


LESSON = Lesson(
    "Disarm Bron, subdue him, and take his surrender.",
    (
        (
            lambda position: position.is_subdued(TEACHER),
            "He is subdued. Take the surrender to win.",
        ),
        (
            lambda position: position.actor == TEACHER,
            "The app plays Bron. Roll for him, or first pick a defence, which costs a blow.",
        ),
        (
            lambda position: position.actor == LEARNER and position.under_way(LEARNER),
            "A tactic takes several blows. Roll to go on with it.",
        ),
        (
            lambda position: _is_free_to_choose(position) and position.fighter(TEACHER).weapon,
            "Each button shows the chance of its whole tactic. Try Disarm.",
        ),
        (
            lambda position: _is_free_to_choose(position) and not position.fighter(TEACHER).weapon,
            "He is disarmed. Now Subdue him, before he picks it up.",
        ),
        (
            lambda position: position.hold(LEARNER, TEACHER),
            "A new hold is secure for a few seconds. Escape odds shows how long it may last.",
        ),
        (
            lambda position: position.fighter(LEARNER).stamina_lost,
            "Wounds come off Stamina, and at 0 you are out cold. Undo takes back any roll.",
        ),
        (
            lambda position: position.fighter(LEARNER).spent,
            "Your next blow is spent, so the clock will pass you by once.",
        ),
    ),
)
