"""The throw: take hold with both hands, then Bash the victim to the ground."""

from dataclasses import replace

from rules.engine import FLOORED, Presentation, formula
from rules.games.mists.bashes import bash_outcomes, roll_bash
from rules.games.mists.holds import hold_ends
from rules.games.mists.records import ActionContext
from rules.games.mists.rolls import levels
from rules.games.mists.tactics.families import Step
from rules.games.mists.tactics.grappling import grapple


@formula("a Bash, with grapple levels on the die")
def _throws(context: ActionContext) -> str:
    context.say("throws")
    return roll_bash(context, levels(context.actor, "grapple"))


_EITHER_WAY = replace(hold_ends, words="the hold ends either way", risk="", is_aside=True)

THROW = grapple(
    "throw",
    "Throw",
    hands=(2,),
    steps=(Step(_throws, bash_outcomes(_EITHER_WAY)),),
    aim=FLOORED,
    presentation=Presentation(
        "acrobatic", "Thrown!", "trip", "knock down", "flip", "sweep", says="I grab it to throw it"
    ),
)
