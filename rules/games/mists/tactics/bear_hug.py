"""The bear hug: tackle, lock both arms, then squeeze for as long as the hold lasts."""

from rules.engine import Effect, Presentation, effect
from rules.games.mists.bashes import bashes
from rules.games.mists.holds import hold_ends
from rules.games.mists.records import ActionContext
from rules.games.mists.rolls import HALF_SKILL, targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.tackling import TACKLING_OR_BRAWLING, tackle
from rules.games.mists.ticks import TURN_SECONDS
from rules.games.mists.wounds import squeeze


@effect("the arms lock")
def _locks(context: ActionContext) -> None:
    context.say("tightens")


_squeezes = Effect(f"a squeeze that hurts every {TURN_SECONDS} seconds", squeeze)
_STYLE, _BREAKS_UP = TACKLING_OR_BRAWLING.work, (hold_ends, bashes(both=True))

BEAR_HUG = tackle(
    "bear-hug",
    "Bear hug",
    TACKLING_OR_BRAWLING,
    HALF_SKILL,
    steps=(
        test_at(targets("combat", divided_by=4), (_locks,), _BREAKS_UP, style=_STYLE),
        test_at(
            targets("constitution", divided_by=3), (_squeezes,), _BREAKS_UP, "strength", _STYLE
        ),
    ),
    notes=(
        "A squeeze takes the fighter’s Vigor off Stamina, and is critical on a d100 at or under "
        "Strength less the victim’s Constitution. It goes on by itself while the hold lasts.",
        "Skill levels are added to Strength for its test. The first squeeze comes at once, and "
        "each may be critical. [R]",
    ),
    presentation=Presentation(
        "bear-head", "Squeezing!", "crush", "bearhug", "squeeze", says="I bear hug it"
    ),
)
