"""The plain tackle, which holds nobody, and the tackle that pins."""

from dataclasses import replace

from rules.engine import FLOORED, Presentation, effect, formula
from rules.games.mists.bashes import bash_outcomes, bashes, momentum, roll_bash
from rules.games.mists.holds import hold_ends, subdues
from rules.games.mists.records import ActionContext
from rules.games.mists.rolls import targets
from rules.games.mists.tactics.families import Step, test_at
from rules.games.mists.tactics.tackling import TACKLING, TACKLING_OR_BRAWLING, tackle

BONUS = 2


@formula(f"a Bash on the target at +{BONUS}")
def _crashes(context: ActionContext) -> str:
    context.say("tackles")
    return roll_bash(context, momentum(BONUS))


_OWN_BASH = bashes(both=False, bonus=BONUS)
_REBOUNDS = replace(_OWN_BASH, words=f"after a hit too, {_OWN_BASH.words}", is_aside=True)

TACKLE = tackle(
    "tackle",
    "Tackle",
    TACKLING_OR_BRAWLING,
    impact=Step(_crashes, bash_outcomes(_REBOUNDS)),
    aim=FLOORED,
    presentation=Presentation(
        "falling", "Knocked down!", "charge", "shove", "barge", "push", says="I tackle it"
    ),
)


@effect("both are prone, and {target} is held and subdued")
def _pins(context: ActionContext) -> None:
    context.say("pins")
    context.runner.change(context.who, prone=True)
    context.runner.change(context.whom, prone=True)
    subdues.run(context)


TACKLE_AND_PIN = tackle(
    "tackle-and-pin",
    "Tackle and pin",
    TACKLING,
    steps=(
        test_at(
            targets("combat", divided_by=4),
            style=TACKLING.work,
            success=(_pins,),
            failure=(hold_ends, bashes(both=True, bonus=BONUS)),
        ),
    ),
    notes=(
        "We read the game’s text to mean that a success subdues the target, and that a failure "
        "ends the hold. [R]",
    ),
    presentation=Presentation(
        "half-body-crawling", "Pinned!", "takedown", "wrestle", says="I tackle it and pin it"
    ),
)
