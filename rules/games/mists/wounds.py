"""Wounds, critical hits, disabled limbs and the squeeze."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.modifying import weapon_damage
from rules.engine.running.checks import Check
from rules.engine.running.consequences import deal_damage, drop_weapon, fall, settle
from rules.engine.running.questions import Roll
from rules.engine.running.unknowns import decide, exceeds, number, value
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import DiceKind
from rules.games.common.tables import band_of, edited, is_edited
from rules.games.common.turns.clock_records import TURN
from rules.games.mists import tables
from rules.games.mists.records import BODY, LIMBS, STAMINA, Bout, Play
from rules.games.mists.rolls import row_of

_DICE = DiceKind()


def disable(play: Play, who: int, limb: str) -> None:
    fighter = play.at.fighter(who)
    if limb not in fighter.disabled:
        play.change(who, disabled=fighter.disabled + (limb,))
    if limb == "leg":
        fall(play, who)
    if limb == "weapon-arm":
        drop_weapon(play, who)
    for hold in play.at.holds_by(who):
        if limb in hold.arms:
            play.end_hold(who, hold.victim, "hold-ends-arm")


def _on_table(play: Play, who: str, purpose: tuple[str, ...], table: str) -> Roll:
    rows = tables.bands(play.at.house, table)
    own = "own-" if is_edited(play.at.house, table) else ""
    tops = tuple([(high, name.replace("-", " ")) for name, _, high in rows])
    cuts = tuple([top for top, _ in tops])
    return Roll(who, (own + purpose[0],) + purpose[1:], 1, cuts[-1], cuts, rows=tops)


def locate(bout: Bout, digits: tuple[int, ...] = ()) -> tuple[str, int]:
    """A part of the target at random, and the roll that gave it."""
    roll = _on_table(bout.play, bout.actor.name, ("location", bout.target.name), "locations")
    where = bout.play.roll(replace(roll, digits=digits))
    return band_of(tables.bands(bout.at.house, "locations"), where), where


def land(bout: Bout, limb: str, more_digits: tuple[int, ...] = ()) -> None:
    _wound(bout, row_of(bout.actor, limb), more_digits)


def cut_parrying_arm(bout: Bout, limb: str) -> None:
    """A weapon that hits through a bare-handed parry wounds that arm too."""
    row = row_of(bout.actor, limb)
    if bout.parrying_arm and row not in ("fist", "foot") and not bout.target.out:
        _wound(bout, row, (), bout.parrying_arm)


def damage_of(bout: Bout, row: str) -> Dice | None:
    """Return the damage of a row of the weapons table, in the actor's hands."""
    return weapon_damage(bout, _DICE.read(tables.weapon_value(bout.at.house, row, "damage")))


def _wound(bout: Bout, row: str, more_digits: tuple[int, ...], parrying_arm: str = "") -> None:
    play, house, me, victim = bout.play, bout.at.house, bout.actor, bout.target
    digits = me.sheet.critical_digits
    if parrying_arm:
        roll = Roll(me.name, ("critical-check", victim.name), 1, 100, (), digits=digits or ())
        part, where = parrying_arm, play.roll(replace(roll, is_open=digits is None))
    else:
        part, where = locate(bout, (digits or ()) + more_digits)

    purpose = "damage-roll" if edited(house, "weapons", row, "damage") else "stock-damage"
    damage = deal_damage(
        play, me.id, victim.id, damage_of(bout, row), STAMINA, purpose, is_exact=True
    )
    if parrying_arm:
        play.note("cuts-parrying-arm", victim.name, damage, victim.part_words(part))
    else:
        bout.say("wounds", victim.part_words(part), damage)
    digit = where % 10
    is_theirs = (number(me, f"critical_digits.{digit}"),)
    if digit in more_digits or decide(play, is_theirs, bool, ("ask-critical", me.name, digit)):
        _critical(play, victim.id, me.name, part, damage)
    settle(play, victim.id)


def _critical(play: Play, who: int, by: str, part: str, damage: int) -> None:
    victim, house, grave = play.at.fighter(who), play.at.house, (damage + 1) // 2
    play.note("critical", victim.name, grave)
    play.lose(who, BODY, grave)
    settle(play, who)
    if play.at.fighter(who).out:
        return
    if part in LIMBS:
        limb, share = victim.part_words(part), number(victim, "body", lambda n: 100 * grave // n)
        factors = ((share, ("score", "Its share of full Body")),)
        if Check(by, ("to-disable", victim.name, limb), 1, 100, factors).made(play)[0]:
            play.note("disabled", victim.name, limb)
            disable(play, who, part)
    elif part == "body":
        die = play.roll(replace(_on_table(play, by, ("torso-detail",), "torso"), cuts=()))
        row = band_of(tables.bands(house, "torso"), die)
        words = edited(house, "torso", row, "words", tables.TORSO_WORDS[row])
        play.note("injury", victim.name, words)


def squeeze(bout: Bout) -> None:
    """A bear hug's damage, which comes again a turn later."""
    play, holder, victim = bout.play, bout.actor, bout.target
    vigor = value(play, number(holder, "vigor"))
    play.put_hold(replace(bout.hold(), next_squeeze=play.at.now + TURN))
    play.note("squeezes", holder.name, victim.name, vigor)
    play.lose(victim.id, STAMINA, vigor)
    settle(play, victim.id)
    strength, constitution = number(holder, "strength"), number(victim, "constitution")
    question = ("ask-squeeze", holder.name, victim.name)
    if not play.at.fighter(victim.id).out and exceeds(play, strength, constitution, question):
        factors = (
            (strength, ("score", "Strength")),
            (-constitution, ("less-constitution", victim.name)),
        )
        if Check(holder.name, ("squeeze-critical", victim.name), 1, 100, factors).made(play)[0]:
            _critical(play, victim.id, holder.name, "body", vigor)
