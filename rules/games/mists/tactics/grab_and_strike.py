"""The tactic that holds the victim still with one hand, and strikes with the other."""

from rules.engine import HIT, MISS, Outcome, Presentation, Requirement, effect, formula
from rules.games.mists import rolls
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.hands import why_no_strike
from rules.games.mists.holds import hold_ends
from rules.games.mists.records import ActionContext
from rules.games.mists.tactics.families import Step, hit
from rules.games.mists.tactics.grappling import grapple
from rules.games.mists.wounds import land

BONUS = 10
CRITICAL_DIGIT = 7


def _other_arm(context: ActionContext) -> str:
    """Return the arm that the actor is not using to hold the target."""
    return "off-arm" if "weapon-arm" in context.hold().arms else "weapon-arm"


@formula(f"an attack roll with the other hand, at full skill and +{BONUS}")
def _strike(context: ActionContext) -> str:
    chance = rolls.strike_chance(context, _other_arm(context)) + [(BONUS, ("holding-still",))]
    is_hit = rolls.hits(context, ("to-hit", context.target.name), chance)
    context.runner.note("hit" if is_hit else "miss")
    return HIT if is_hit else MISS


@effect("a wound, with a better chance of a critical hit")
def _wounds(context: ActionContext) -> None:
    land(context, _other_arm(context), (CRITICAL_DIGIT,))


GRAB_AND_STRIKE = grapple(
    "grab-and-strike",
    "Grab and strike",
    hands=(1,),
    skill=rolls.HALF_SKILL,
    steps=(
        Step(
            _strike,
            hit(_wounds, bash_by_the_roll, hold_ends) + (Outcome(MISS, hold_ends),),
            Requirement("", lambda context: why_no_strike(context, _other_arm(context))),
        ),
    ),
    notes=(f"The wound is also critical if its location roll ends in {CRITICAL_DIGIT}.",),
    presentation=Presentation(
        "punch-blast", "Hit!", "hold and hit", "stab", says="I grab it to strike it"
    ),
)
