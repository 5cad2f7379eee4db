"""Wounds, critical hits, disabled limbs and the squeeze."""

from dataclasses import replace

from rules.engine import (
    Check,
    Dice,
    DiceKind,
    Roll,
    deal_damage,
    decide,
    drop_weapon,
    exceeds,
    fall,
    number,
    put_out_if_empty,
    value,
    weapon_damage,
)
from rules.games.common.tables import edited, is_edited
from rules.games.mists import tables
from rules.games.mists.records import BODY, LIMBS, STAMINA, ActionContext, Runner
from rules.games.mists.rolls import row_of
from rules.games.mists.tables import band_of
from rules.games.mists.ticks import TURN

_DICE = DiceKind()


def disable(runner: Runner, who: int, limb: str) -> None:
    """Disable a fighter's limb. A leg makes them fall, and an arm lets go of what it holds."""
    fighter = runner.position.fighter(who)
    if limb not in fighter.disabled:
        runner.change(who, disabled=fighter.disabled + (limb,))
    if limb == "leg":
        fall(runner, who)
    if limb == "weapon-arm":
        drop_weapon(runner, who)
    for hold in runner.position.holds_by(who):
        if limb in hold.arms:
            runner.end_hold(who, hold.victim, "hold-ends-arm")


def _roll_for_table(runner: Runner, who: str, purpose: tuple[str, ...], table: str) -> Roll:
    """Return the roll that picks a row of a banded table, without rolling it."""
    rows = tables.bands(runner.position.house, table)
    own = "own-" if is_edited(runner.position.house, table) else ""
    tops = tuple([(high, name.replace("-", " ")) for name, _, high in rows])
    cuts = tuple([top for top, _ in tops])
    return Roll(who, (own + purpose[0],) + purpose[1:], 1, cuts[-1], cuts, rows=tops)


def locate(context: ActionContext, digits: tuple[int, ...] = ()) -> tuple[str, int]:
    """Roll a hit location on the target, and return the part and the number rolled.

    `digits` are the last digits of the roll that matter, such as those of a critical hit.
    """
    roll = _roll_for_table(
        context.runner, context.actor.name, ("location", context.target.name), "locations"
    )
    where = context.runner.roll(replace(roll, digits=digits))
    return band_of(tables.bands(context.position.house, "locations"), where), where


def land(context: ActionContext, limb: str, more_digits: tuple[int, ...] = ()) -> None:
    """Wound the target with a strike of the actor's limb, rolling its location and damage.

    The hit is critical if the d100 roll for location ends in one of the actor's critical digits, or
    in one of `more_digits`.
    """
    _wound(context, row_of(context.actor, limb), more_digits)


def cut_parrying_arm(context: ActionContext, limb: str) -> None:
    """Wound the target's arm as well, if they parried bare-handed and a weapon hit them."""
    row = row_of(context.actor, limb)
    if context.parrying_arm and row not in ("fist", "foot") and not context.target.out:
        _wound(context, row, (), context.parrying_arm)


def damage_of(context: ActionContext, row: str) -> Dice | None:
    """Return the damage of a row of the weapons table, in the actor's hands."""
    return weapon_damage(
        context, _DICE.read(tables.weapon_value(context.position.house, row, "damage"))
    )


def _wound(
    context: ActionContext, row: str, more_digits: tuple[int, ...], parrying_arm: str = ""
) -> None:
    """Roll a wound's location and damage, take it off Stamina, and apply any critical hit.

    `row` is the row of the weapons table. With `parrying_arm`, the wound is to that arm, and the
    location roll only decides whether it is critical.
    """
    runner, me, victim = context.runner, context.actor, context.target
    house, digits = context.position.house, me.sheet.critical_digits
    if parrying_arm:
        roll = Roll(me.name, ("critical-check", victim.name), 1, 100, (), digits=digits or ())
        part, where = parrying_arm, runner.roll(replace(roll, is_open=digits is None))
    else:
        part, where = locate(context, (digits or ()) + more_digits)

    purpose = "damage-roll" if edited(house, "weapons", row, "damage") else "stock-damage"
    damage = deal_damage(
        runner, me.id, victim.id, damage_of(context, row), STAMINA, purpose, is_exact=True
    )
    if parrying_arm:
        runner.note("cuts-parrying-arm", victim.name, damage, victim.part_words(part))
    else:
        context.say("wounds", victim.part_words(part), damage)
    digit = where % 10
    is_theirs = (number(me, f"critical_digits.{digit}"),)
    if digit in more_digits or decide(runner, is_theirs, bool, ("ask-critical", me.name, digit)):
        if not parrying_arm:
            runner.note("critical-digit")
        _critical_hit(runner, victim.id, me.name, part, damage)
    put_out_if_empty(runner, victim.id)


def _critical_hit(runner: Runner, who: int, by: str, part: str, damage: int) -> None:
    """Take half the damage off Body, then roll to disable a limb or for an injury to the torso."""
    victim, house, grave = runner.position.fighter(who), runner.position.house, (damage + 1) // 2
    runner.note("critical", victim.name, grave)
    runner.lose(who, BODY, grave)
    put_out_if_empty(runner, who)
    if runner.position.fighter(who).out:
        return
    if part in LIMBS:
        limb, share = victim.part_words(part), number(victim, "body", lambda n: 100 * grave // n)
        factors = ((share, ("score", "Its share of full Body")),)
        if Check(by, ("to-disable", victim.name, limb), 1, 100, factors).made(runner)[0]:
            runner.note("disabled", victim.name, limb)
            disable(runner, who, part)
    elif part == "body":
        die = runner.roll(replace(_roll_for_table(runner, by, ("torso-detail",), "torso"), cuts=()))
        row = band_of(tables.bands(house, "torso"), die)
        words = edited(house, "torso", row, "words", tables.TORSO_WORDS[row])
        runner.note("injury", victim.name, words)


def squeeze(context: ActionContext) -> None:
    """Deal a bear hug's damage, which may be critical, and set the next squeeze a turn later."""
    runner, holder, victim = context.runner, context.actor, context.target
    vigor = value(runner, number(holder, "vigor"))
    runner.put_hold(replace(context.hold(), next_squeeze=runner.position.now + TURN))
    runner.note("squeezes", holder.name, victim.name, vigor)
    runner.lose(victim.id, STAMINA, vigor)
    put_out_if_empty(runner, victim.id)
    strength, constitution = number(holder, "strength"), number(victim, "constitution")
    question = ("ask-squeeze", holder.name, victim.name)
    if not runner.position.fighter(victim.id).out and exceeds(
        runner, strength, constitution, question
    ):
        factors = (
            (strength, ("score", "Strength")),
            (-constitution, ("less-constitution", victim.name)),
        )
        if Check(holder.name, ("squeeze-critical", victim.name), 1, 100, factors).made(runner)[0]:
            _critical_hit(runner, victim.id, holder.name, "body", vigor)
