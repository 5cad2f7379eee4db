"""The guided first duel."""

from rules.games.common.lessons import LEARNER, TEACHER, Lesson
from rules.games.mists.records import Position
from rules.games.mists.ticks import TURN_SECONDS


def _is_free_to_choose(position: Position) -> bool:
    """Say whether it is the learner's blow, and they have no tactic under way."""
    return position.actor == LEARNER and not position.under_way(LEARNER)


_INTRODUCTION = (
    (
        "The game",
        "Beyond the Mists is a fantasy game with detailed rules for fighting without weapons. To "
        "hit, you roll a d100 and need your chance or less. You play Ana, who is bare-handed.",
    ),
    (
        "The seconds",
        f"A turn lasts {TURN_SECONDS} seconds. Each fighter acts several times in it, and each "
        "action is called a blow. A faster fighter has more blows. The line under the title "
        "shows the time.",
    ),
    (
        "Stamina and Body",
        "Most damage comes off Stamina, and at 0 a fighter is knocked out. Body is real injury, "
        "which mostly comes from critical hits. At 0 Body a fighter is dead.",
    ),
    (
        "Defences",
        "The target of a blow may dodge or parry, but that uses up their next blow. Tap any "
        "underlined word, such as Bash or opening, to see what it means.",
    ),
)

LESSON = Lesson(
    _INTRODUCTION,
    "Disarm Bron, subdue him, and take his surrender.",
    ("disarm", "subdue", "attack", "continue", "break-hold", "stand"),
    (
        (
            lambda position: position.actor == TEACHER,
            "The app plays Bron. Tap Roll for him.",
        ),
        (
            lambda position: position.actor == LEARNER and position.under_way(LEARNER),
            "A tactic takes several blows. Roll to go on with it.",
        ),
        (
            lambda position: _is_free_to_choose(position) and position.fighter(TEACHER).weapon,
            "Each move shows its chance of working. Tap Disarm.",
        ),
        (
            lambda position: _is_free_to_choose(position) and not position.fighter(TEACHER).weapon,
            "He is disarmed. Now Subdue him, before he picks it up.",
        ),
        (
            lambda position: position.hold(LEARNER, TEACHER),
            "Bron must wait some seconds to break a new hold, unless he gets an opening.",
        ),
        (
            lambda position: position.fighter(LEARNER).stamina_lost,
            "You have lost some Stamina. If you wish, Undo takes back any roll.",
        ),
        (
            lambda position: position.fighter(LEARNER).spent,
            "You have used your next blow early, so you will not act when it comes.",
        ),
    ),
)
