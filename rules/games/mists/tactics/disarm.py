"""The two ways of parting a victim from their weapon."""

from rules.engine import DISARMED, Presentation, effect, formula
from rules.games.common.actions import target_is_armed, weapon_falls
from rules.games.mists import tables
from rules.games.mists.hands import why_not_free
from rules.games.mists.holds import hold_ends, opening
from rules.games.mists.records import ActionContext
from rules.games.mists.rolls import HALF_SKILL, targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.grappling import grapple


@formula("the weapon’s base blows")
def _base_blows(context: ActionContext) -> int:
    return int(tables.weapon_value(context.position.house, context.target.weapon, "blows"))


DISARM = grapple(
    "disarm",
    "Disarm",
    hands=(1, 2),
    requires=(target_is_armed,),
    steps=(test_at(_base_blows, success=(weapon_falls, opening), failure=(hold_ends,)),),
    aim=DISARMED,
    presentation=Presentation(
        "drop-weapon", "Disarmed!", "knock a weapon away", says="I grab it to disarm it"
    ),
)


@effect("{actor} gets the {weapon}")
def _takes(context: ActionContext) -> None:
    runner, me, weapon = context.runner, context.actor, context.target.weapon
    runner.change(context.whom, weapon=None)
    if me.weapon or why_not_free(context, "weapon-arm"):
        runner.change(me.id, carried=me.carried + (weapon,))
    else:
        runner.change(me.id, weapon=weapon)
    context.say("takes-weapon", weapon)


TAKE_WEAPON = grapple(
    "take-weapon",
    "Take weapon",
    hands=(1,),
    parts=("weapon-arm",),
    skill=HALF_SKILL,
    requires=(target_is_armed,),
    steps=(test_at(targets("strength", divided_by=4), (_takes, opening), (hold_ends,)),),
    notes=(
        "The weapon goes in the fighter’s weapon hand if that is free and empty, and is otherwise "
        "carried. [R]",
    ),
    presentation=Presentation(
        "sword-brandish", "Weapon taken!", "snatch", "steal", says="I grab it to take its weapon"
    ),
)
