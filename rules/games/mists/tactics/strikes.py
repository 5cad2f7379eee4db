"""The three strikes, each of which is one attack roll and then a wound."""

from rules.engine import (
    HIT,
    MISS,
    Action,
    Effect,
    Formula,
    Presentation,
    Requirement,
    effect,
)
from rules.games.mists import rolls
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.conditions import BLOWS_BETWEEN_KICKS
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import why_not_free
from rules.games.mists.records import ARMS, ActionContext
from rules.games.mists.tactics.families import hit, tactic
from rules.games.mists.tags import COLUMN_OF, Tag
from rules.games.mists.wounds import cut_parrying_arm, damage_of, land

# This has no words for the rulebook, which describes it with the defences.
_CUT: Formula[ActionContext, str] = Formula(
    "", lambda context: "a second wound in the bare arm that parried"
)


def _strike(
    name: str,
    label: str,
    limb: str,
    skill: tuple[str, rolls.Skill],
    either_way: tuple[Effect[ActionContext], ...] = (),
    *,
    presentation: Presentation,
) -> Action[ActionContext]:
    """Build a strike with one limb. The effects in `either_way` follow both a hit and a miss."""

    def resolve(context: ActionContext) -> str:
        context.limb, purpose = limb, ("to-hit", context.target.name)
        hits = first_blow_hits(
            context, purpose, lambda: rolls.strike_chance(context, limb, skill[1])
        )
        return HIT if hits else MISS

    def dice(context: ActionContext) -> object:
        return damage_of(context, rolls.row_of(context.actor, limb))

    wound: Effect[ActionContext] = Effect(
        "a wound of {dice}",
        lambda context: land(context, limb),
        {"dice": Formula("the dice in the weapons table", dice)},
    )
    cut: Effect[ActionContext] = Effect(
        "{cut}", lambda context: cut_parrying_arm(context, limb), {"cut": _CUT}
    )
    words = f"the {limb.replace('-arm', '')} hand is free [R]"
    hand: Requirement[ActionContext] = Requirement(
        words, lambda context: why_not_free(context, limb)
    )
    return tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]}", resolve),
        hit(*(either_way + (wound, cut, bash_by_the_roll))),
        either_way,
        (hand,) if limb in ARMS else (),
        tags=(Tag.ATTACK, COLUMN_OF[limb]),
        group="Strikes",
        presentation=presentation,
    )


@effect()
def _must_recover(context: ActionContext) -> None:
    """Make the actor wait some blows before kicking again."""
    context.runner.change(context.who, kick_wait=BLOWS_BETWEEN_KICKS)


ATTACK = _strike(
    "attack",
    "Attack",
    "weapon-arm",
    rolls.FULL_SKILL,
    presentation=Presentation("crossed-swords", "Hit!", "strike", "punch", says="I attack it"),
)
OFF_HAND_ATTACK = _strike(
    "off-hand-attack",
    "Off-hand attack",
    "off-arm",
    rolls.HALF_SKILL,
    presentation=Presentation("punch", "Hit!", "jab", says="I strike it with my off hand"),
)
KICK = _strike(
    "kick",
    "Kick",
    "leg",
    rolls.half_skill("dexterity"),
    (_must_recover,),
    presentation=Presentation("high-kick", "Hit!", "knee", says="I kick it"),
)
