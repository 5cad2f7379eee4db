"""The two ways of parting a victim from their weapon."""

from __future__ import annotations

from rules.engine.definitions.actions import Look, effect
from rules.engine.definitions.aims import DISARMED
from rules.engine.running.context import formula
from rules.games.common.actions import target_is_armed, weapon_falls
from rules.games.mists import tables
from rules.games.mists.hands import why_not_free
from rules.games.mists.holds import hold_ends, opening
from rules.games.mists.records import Bout
from rules.games.mists.rolls import HALF_SKILL, targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.grappling import grapple


@formula("the weapon’s base blows")
def _base_blows(bout: Bout) -> int:
    return int(tables.weapon_value(bout.at.house, bout.target.weapon, "blows"))


DISARM = grapple(
    "disarm",
    "Disarm",
    hands=(1, 2),
    requires=(target_is_armed,),
    steps=(test_at(_base_blows, success=(weapon_falls, opening), failure=(hold_ends,)),),
    aim=DISARMED,
    look=Look("drop-weapon", "Disarmed!", "knock a weapon away"),
)


@effect("{actor} gets the {weapon}")
def _takes(bout: Bout) -> None:
    play, me, weapon = bout.play, bout.actor, bout.target.weapon
    play.change(bout.whom, weapon=None)
    if me.weapon or why_not_free(bout, "weapon-arm"):
        play.change(me.id, carried=me.carried + (weapon,))
    else:
        play.change(me.id, weapon=weapon)
    bout.say("takes-weapon", weapon)


TAKE_WEAPON = grapple(
    "take-weapon",
    "Take weapon",
    hands=(1,),
    parts=("weapon-arm",),
    skill=HALF_SKILL,
    requires=(target_is_armed,),
    steps=(test_at(targets("strength", divided_by=4), (_takes, opening), (hold_ends,)),),
    notes=("It goes in the weapon hand if that is free and empty, and is otherwise carried. [R]",),
    look=Look("sword-brandish", "Weapon taken!", "snatch", "steal"),
)
