"""The three strikes: one attack roll, and a wound."""

from __future__ import annotations

from rules.engine.definitions.actions import HIT, MISS, Action, Effect, Look, Requirement, effect
from rules.engine.running.context import Formula
from rules.games.mists import rolls, tables
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import hold_obstacle, why_no_strike
from rules.games.mists.records import Bout
from rules.games.mists.tactics.families import hit, tactic
from rules.games.mists.wounds import cut_parrying_arm, land

BLOWS_BETWEEN_KICKS = 2
# The rulebook tells of this with the defences, and not with each strike.
_CUT: Formula[Bout, str] = Formula("", lambda bout: "a second wound in the bare arm that parried")


def _strike(
    name: str,
    label: str,
    limb: str,
    skill: tuple[str, rolls.Skill],
    allowed: Requirement[Bout],
    either_way: tuple[Effect[Bout], ...] = (),
    *,
    look: Look,
) -> Action[Bout]:
    def resolve(bout: Bout) -> str:
        bout.limb, purpose = limb, ("to-hit", bout.target.name)
        hits = first_blow_hits(bout, purpose, lambda: rolls.strike_chance(bout, limb, skill[1]))
        return HIT if hits else MISS

    def dice(bout: Bout) -> object:
        return tables.weapon_value(bout.at.house, rolls.row_of(bout.actor, limb), "damage")

    blanks = {"dice": Formula("the dice in the weapons table", dice)}
    wound: Effect[Bout] = Effect("a wound of {dice}", lambda bout: land(bout, limb), dict(blanks))
    cut: Effect[Bout] = Effect("{cut}", lambda b: cut_parrying_arm(b, limb), {"cut": _CUT})
    return tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]}", resolve),
        hit(*(either_way + (wound, cut, bash_by_the_roll))),
        either_way,
        (allowed,),
        group="Strikes",
        look=look,
    )


def _hand_free(arm: str) -> Requirement[Bout]:
    words = f"the {arm.replace('-arm', '')} hand is free [R]"
    return Requirement(words, lambda bout: why_no_strike(bout.at, bout.who, arm))


def _why_no_kick(bout: Bout) -> str:
    me = bout.actor
    if "leg" in me.disabled:
        return f"{me.name}’s leg is disabled"
    if me.kick_wait:
        return f"{me.name} kicked less than {BLOWS_BETWEEN_KICKS + 1} blows ago"
    return hold_obstacle(bout.at, me.id, "kick")


@effect()
def _must_recover(bout: Bout) -> None:
    bout.play.change(bout.who, kick_wait=BLOWS_BETWEEN_KICKS)


_MAY_KICK = Requirement(
    f"{BLOWS_BETWEEN_KICKS} blows have gone by since the last kick, spent and lost ones too [R]",
    _why_no_kick,
)

ATTACK = _strike(
    "attack",
    "Attack",
    "weapon-arm",
    rolls.FULL_SKILL,
    _hand_free("weapon-arm"),
    look=Look("crossed-swords", "Hit!", "strike", "punch"),
)
OFF_HAND_ATTACK = _strike(
    "off-hand-attack",
    "Off-hand attack",
    "off-arm",
    rolls.HALF_SKILL,
    _hand_free("off-arm"),
    look=Look("punch", "Hit!", "jab"),
)
KICK = _strike(
    "kick",
    "Kick",
    "leg",
    rolls.half_skill("dexterity"),
    _MAY_KICK,
    (_must_recover,),
    look=Look("high-kick", "Hit!", "knee"),
)
