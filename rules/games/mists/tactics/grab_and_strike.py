"""Hold the victim still with one hand, and strike with the other."""

from __future__ import annotations

from rules.engine.definitions.actions import HIT, MISS, Look, Outcome, Requirement, effect
from rules.engine.running.context import formula
from rules.games.mists import rolls
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.hands import why_no_strike
from rules.games.mists.holds import hold_ends
from rules.games.mists.records import Bout
from rules.games.mists.tactics.families import Step, hit
from rules.games.mists.tactics.grappling import grapple
from rules.games.mists.wounds import land

BONUS = 10
CRITICAL_DIGIT = 7


def _other_arm(bout: Bout) -> str:
    return "off-arm" if "weapon-arm" in bout.hold().arms else "weapon-arm"


@formula(f"an attack roll with the other hand, at full skill and +{BONUS}")
def _strike(bout: Bout) -> str:
    chance = rolls.strike_chance(bout, _other_arm(bout)) + [(BONUS, ("holding-still",))]
    is_hit = rolls.hits(bout, ("to-hit", bout.target.name), chance)
    bout.play.note("hit" if is_hit else "miss")
    return HIT if is_hit else MISS


@effect("a wound, with a better chance of a critical hit")
def _wounds(bout: Bout) -> None:
    land(bout, _other_arm(bout), (CRITICAL_DIGIT,))


GRAB_AND_STRIKE = grapple(
    "grab-and-strike",
    "Grab and strike",
    hands=(1,),
    skill=rolls.HALF_SKILL,
    steps=(
        Step(
            _strike,
            hit(_wounds, bash_by_the_roll, hold_ends) + (Outcome(MISS, hold_ends),),
            Requirement("", lambda bout: why_no_strike(bout, _other_arm(bout))),
        ),
    ),
    notes=(f"The wound is also critical if its location roll ends in {CRITICAL_DIGIT}.",),
    look=Look("punch-blast", "Hit!", "hold and hit", "stab"),
)
