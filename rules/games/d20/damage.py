"""Damage to a fighter, and to the limb, the web or the stomach that holds one."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine import (
    MOST_DAMAGE,
    NO_DICE,
    Choice,
    Dice,
    Meter,
    deal_damage,
    decide,
    effect,
    is_only_asleep,
    put_out_if_empty,
    roll_damage,
    value,
    wake,
)
from rules.games.d20.game_rules import game_of
from rules.games.d20.holds import hold_number
from rules.games.d20.records import ActionContext, Hold
from rules.games.d20.rolls import tell
from rules.games.d20.tags import RESISTS_WEAPONS

_NONE_OF_IT, _ALL_OF_IT, _THE_FIRST_DICE = range(3)
_HOW_MUCH = ("None of it", "All of it", "Only the first dice")


def hurt(
    context: ActionContext,
    damage: Dice | None,
    meter: Meter | None = None,
    is_exact: bool = False,
    less: int = 0,
    what: str = "damage",
    **how: Any,
) -> int:
    """Deal the actor's damage to the target, log it and return it.

    With no `meter`, it comes off hit points. `less` comes off it, but leaves at least 1. The
    rest is as for `deal_damage`. Nobody is asked for unknown damage to unknown hit points, if the
    table has settled the roll itself. The log then says `what` to roll.
    """
    runner, position, foe = context.runner, context.position, context.whom
    if damage is None and context.is_settled and context.target.sheet.hp is None:
        tell(context, f"{context.actor.name} rolls {what}, and tells the GM")
        return 0
    meter = meter or runner.schema.meters[0]
    if how.get("halves") == 1 and game_of(runner).halves_to_one:  # So 1 is halved as 2 is.
        damage, how["least"] = Dice(plus=2) if damage == Dice(plus=1) else damage, 2
    sharing = [hold for hold in position.holds_by(foe) if position.type_of(hold).shares]
    if less or sharing or context.has_rule(foe, RESISTS_WEAPONS):
        whole = _after_resistance(context, damage, less, how)
        amount = whole // 2 if sharing else whole
        runner.lose(foe, meter, amount)
    else:
        whole = amount = deal_damage(
            runner, context.who, foe, damage, meter, is_exact=is_exact, **how
        )
    _after_damage(context, amount, meter)
    for hold in sharing[:1]:
        theirs = whole - amount if position.type_of(hold).shares == "rest" else amount
        runner.lose(hold.victim, meter, theirs)
        _after_damage(context.between(context.who, hold.victim), theirs, meter)
    return amount


def _after_damage(context: ActionContext, amount: int, meter: Meter) -> None:
    """Log the damage that the target has taken, which may fell them or wake them."""
    context.say("deals", amount, f"{meter.label} damage" if meter.is_a_tally else "damage")
    put_out_if_empty(context.runner, context.whom)
    if amount and context.target.out and is_only_asleep(context.runner, context.whom):
        wake(context.runner, context.whom)


def _after_resistance(
    context: ActionContext, damage: Dice | None, less: int, how: dict[str, Any]
) -> int:
    """Roll damage exactly, and halve whatever part of it the target resists.

    A sheet does not say what type its damage is, so the target is asked.
    """

    def rolled(dice: Dice | None, less: int = 0) -> int:
        amount = roll_damage(context.runner, context.who, context.whom, dice, **how)
        return max(1, amount - less) if less else amount

    if not context.has_rule(context.whom, RESISTS_WEAPONS):
        return rolled(damage, less)
    is_mixed = bool(damage and damage.extra)
    likely = _THE_FIRST_DICE if is_mixed else _ALL_OF_IT
    likely = _NONE_OF_IT if context.position.inside(context.whom) else likely
    question = ("ask-resisted", context.target.name)
    resisted = context.runner.ask(
        Choice(context.whom, question, _HOW_MUCH[: 2 + is_mixed], likely, likely)
    )
    if damage and resisted == _THE_FIRST_DICE:
        return rolled(replace(damage, extra=()), less) // 2 + rolled(sum(damage.extra, NO_DICE))
    return rolled(damage, less) // (1 + resisted)


def wound(
    context: ActionContext,
    damage: Dice | None,
    meter: Meter | None = None,
    is_exact: bool = False,
    **how: Any,
) -> int:
    """Deal the damage of a weapon that has hit, which may cut someone free. Return the amount."""
    game, weapon = game_of(context.runner), context.weapon()
    if weapon.is_harmless():
        return 0
    if context.aimed_at:
        return _cut_limb(context, context.aimed_at, damage, how)
    inside = context.position.inside(context.who)
    is_cutting = inside and context.position.type_of(inside).cut != 0 and meter is None
    is_cutting = is_cutting and game.can_cut(weapon)
    amount = hurt(context, damage, meter, is_exact or bool(is_cutting), **how)
    if inside and is_cutting:
        count_cut(context, inside, amount)
    return amount


def count_cut(context: ActionContext, inside: Hold, amount: int) -> None:
    """Count damage from inside towards getting out. It may have felled the holder already."""
    game = game_of(context.runner)
    if context.position.same_hold(inside):
        game.cut_from_inside(context, inside, amount)
    else:
        game.cut_as_it_falls(context, replace(inside, cut=inside.cut + amount))


@effect()
def cuts_with_a_spell(context: ActionContext) -> None:
    """Count the damage that Something else has dealt to the actor's swallower."""
    (amount, before), what = context.dealt, context.declared.what
    inside = amount and before.inside(context.who)
    if inside and what and inside.holder in what.targets and before.type_of(inside).cut != 0:
        within = context.between(context.who, inside.holder)
        game_of(context.runner).cut_with_a_spell(within, inside, amount)


def wound_further(context: ActionContext, damage: Dice | None, **how: Any) -> None:
    """Deal damage that a move adds to a hit. From inside, it counts towards cutting a way out."""
    is_cutting = context.position.inside(context.who) and not context.weapon().is_harmless()
    (wound if is_cutting else hurt)(context, damage, **how)


def _cut_limb(context: ActionContext, hold: Hold, damage: Dice | None, how: dict[str, Any]) -> int:
    """Deal damage to the limb or the thing that holds a victim, and free them if it is enough."""
    runner, held, less = context.runner, context.position.type_of(hold), how.pop("less", 0)
    amount = roll_damage(runner, context.who, context.whom, damage, "damage-to-a-limb", **how)
    amount = max(1, amount - less) if less else amount
    amount = max(0, amount - value(runner, hold_number(context.target, held, "hardness")))
    tell(context, f"{context.actor.name} deals {amount} damage to the {held.name}")
    hold = with_cut(context, hold, hold.cut + amount)
    if is_cut_through(context, hold):
        tell(context, f"The {held.name} gives way")
        runner.lose_hold(hold, "breaks-free")
    return amount


def with_cut(context: ActionContext, hold: Hold, amount: int) -> Hold:
    """Record how much damage has been dealt towards cutting a hold, and return the hold."""
    hold = replace(hold, cut=min(MOST_DAMAGE, amount))
    context.runner.put_hold(hold)
    return hold


def is_cut_through(context: ActionContext, hold: Hold) -> bool:
    """Say whether the damage dealt towards cutting a hold is enough. The GM may be asked."""
    position = context.position
    needed = hold_number(position.fighter(hold.holder), position.type_of(hold), "cut")
    question = ("ask-cut", hold.cut, position.fighter(hold.victim).name)
    return decide(context.runner, (needed,), lambda least: 0 < least <= hold.cut, question)


def cuts_out(context: ActionContext, hold: Hold) -> bool:
    """Free the actor from inside the target if they have cut enough, and say whether they have."""
    is_out = is_cut_through(context, hold)
    if is_out:
        tell(context, f"{context.actor.name} cuts a way out")
        context.runner.lose_hold(hold, "breaks-free")
    return is_out
