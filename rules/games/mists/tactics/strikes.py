"""The three strikes: one attack roll, and a wound."""

from __future__ import annotations

from rules.engine.definitions.actions import HIT, MISS, Action, Effect, Look, Requirement, effect
from rules.engine.running.context import Formula
from rules.games.mists import rolls
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.conditions import BLOWS_BETWEEN_KICKS
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import why_not_free
from rules.games.mists.records import ARMS, Bout
from rules.games.mists.tactics.families import hit, tactic
from rules.games.mists.tags import COLUMN_OF, Tag
from rules.games.mists.wounds import cut_parrying_arm, damage_of, land

# The rulebook tells of this with the defences, and not with each strike.
_CUT: Formula[Bout, str] = Formula("", lambda bout: "a second wound in the bare arm that parried")


def _strike(
    name: str,
    label: str,
    limb: str,
    skill: tuple[str, rolls.Skill],
    either_way: tuple[Effect[Bout], ...] = (),
    *,
    look: Look,
) -> Action[Bout]:
    def resolve(bout: Bout) -> str:
        bout.limb, purpose = limb, ("to-hit", bout.target.name)
        hits = first_blow_hits(bout, purpose, lambda: rolls.strike_chance(bout, limb, skill[1]))
        return HIT if hits else MISS

    def dice(bout: Bout) -> object:
        return damage_of(bout, rolls.row_of(bout.actor, limb))

    blanks = {"dice": Formula("the dice in the weapons table", dice)}
    wound: Effect[Bout] = Effect("a wound of {dice}", lambda bout: land(bout, limb), dict(blanks))
    cut: Effect[Bout] = Effect("{cut}", lambda b: cut_parrying_arm(b, limb), {"cut": _CUT})
    words = f"the {limb.replace('-arm', '')} hand is free [R]"
    hand: Requirement[Bout] = Requirement(words, lambda bout: why_not_free(bout, limb))
    return tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]}", resolve),
        hit(*(either_way + (wound, cut, bash_by_the_roll))),
        either_way,
        (hand,) if limb in ARMS else (),
        tags=(Tag.ATTACK, COLUMN_OF[limb]),
        group="Strikes",
        look=look,
    )


@effect()
def _must_recover(bout: Bout) -> None:
    bout.play.change(bout.who, kick_wait=BLOWS_BETWEEN_KICKS)


ATTACK = _strike(
    "attack",
    "Attack",
    "weapon-arm",
    rolls.FULL_SKILL,
    look=Look("crossed-swords", "Hit!", "strike", "punch"),
)
OFF_HAND_ATTACK = _strike(
    "off-hand-attack",
    "Off-hand attack",
    "off-arm",
    rolls.HALF_SKILL,
    look=Look("punch", "Hit!", "jab"),
)
KICK = _strike(
    "kick",
    "Kick",
    "leg",
    rolls.half_skill("dexterity"),
    (_must_recover,),
    look=Look("high-kick", "Hit!", "knee"),
)
