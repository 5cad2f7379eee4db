"""Harm, dropped weapons and going out, which are the same whether a rule or the GM brings them."""

from __future__ import annotations

from rules.engine.errors import Invalid, NotAllowed, quoted
from rules.engine.running.questions import Query, Roll
from rules.engine.running.runner import AnyPlay
from rules.engine.state.meters import Meter
from rules.engine.state.position import NOBODY, WAYS_OUT, Weapon
from rules.engine.values.dice import Dice

SLEEP = "asleep"  # The name of the condition.
_MOST_TOLD_DAMAGE = 999


def deal_damage(
    play: AnyPlay,
    by: int,
    who: int,
    dice: Dice | None,
    meter: Meter,
    purpose: str = "damage-roll",
    least: int = 1,
    halves: int = 2,
    is_exact: bool = False,
) -> int:
    """Roll damage, or ask the GM for it if it is unknown, and take it off `who`. Return the amount.

    Rolled dice deal at least `least`, and the total is then multiplied by `halves` / 2. A rule may
    depend on the amount only if it passes `is_exact`. The caller must then call `settle`.
    """
    names = (play.at.fighter(by).name, play.at.fighter(who).name)
    if dice is None:
        amount = play.ask(Query(("ask-damage",) + names, range(_MOST_TOLD_DAMAGE + 1)))
    else:
        rolls = [Roll(names[0], (purpose, names[1]), d.count, d.sides) for d in dice.groups()]
        if rolls and halves == 2 and not is_exact and (least or dice.plus >= 0):
            plus = dice.plus + sum([play.roll(roll) for roll in rolls[:-1]])
            return play.lose_by_dice(who, meter, rolls[-1], plus)
        amount = max(least if rolls else 0, dice.plus + sum([play.roll(roll) for roll in rolls]))
        amount = amount * halves // 2
    play.lose(who, meter, amount)
    return amount


def change_meter(play: AnyPlay, who: int, name: str, amount: int) -> None:
    """Damage a fighter by `amount`, or heal them if it is negative, and log it.

    Healing brings back a fighter who fell at 0, and damage wakes one who is asleep.
    """
    fighter = play.at.fighter(who)
    meter = next((meter for meter in play.schema.meters if name in ("", meter.name)), None)
    if meter is None:
        raise Invalid(f"Fighters have no {quoted(name)}")
    play.lose(who, meter, amount)
    if amount >= 0:
        play.note("damaged", fighter.name, amount, meter.label)
        if amount and is_only_asleep(play, who):
            wake(play, who)
        return
    regained = meter.lost(fighter) - meter.lost(play.at.fighter(who))
    play.note("healed", fighter.name, regained, meter.label)
    if meter.left(fighter) == 0 and fighter.out == meter.when_empty != "dead":
        wake(play, who)


def is_only_asleep(play: AnyPlay, who: int) -> bool:
    """Say whether a fighter is out because they were put to sleep, and for no other reason."""
    fighter = play.at.fighter(who)
    is_marked = SLEEP in [mark.condition for mark in fighter.marks]
    is_empty = 0 in [meter.left(fighter) for meter in play.schema.meters]
    return is_marked and fighter.out == "unconscious" and not is_empty


def wake(play: AnyPlay, who: int) -> None:
    """Bring a fighter back in, with at least 1 of everything, and still lying where they fell."""
    fighter = play.at.fighter(who)
    if not fighter.out:
        raise NotAllowed(f"{fighter.name} is not out")
    for meter in play.schema.meters:
        if meter.left(fighter) == 0:
            play.lose(who, meter, -1)
    fell = WAYS_OUT.index(fighter.out) >= WAYS_OUT.index("unconscious")
    marks = tuple([mark for mark in fighter.marks if mark.condition != SLEEP])
    play.change(who, out="", prone=fighter.prone or fell, marks=marks)
    play.note("wakes", fighter.name)
    play.rules.turns.after_ruling(play)


def drop_weapon(play: AnyPlay, who: int) -> None:
    weapon = play.at.fighter(who).weapon
    if play.at.can_be_lost(weapon):
        play.change(who, weapon=None)
        _fall_to_the_ground(play, who, weapon)


def _fall_to_the_ground(play: AnyPlay, who: int, weapon: Weapon) -> None:
    play.set(ground=play.at.ground + (weapon,))
    play.note("drops", play.at.fighter(who).name, str(weapon))


def fall(play: AnyPlay, who: int) -> None:
    play.change(who, prone=True)
    play.end_holds_by(who, "hold-ends-fallen")


def put_out(play: AnyPlay, who: int, how: str) -> None:
    """Put a fighter out, unless they are out in a worse way already."""
    fighter = play.at.fighter(who)
    if not fighter.out or WAYS_OUT.index(how) > WAYS_OUT.index(fighter.out):
        go_out(play, who, how)


def go_out(play: AnyPlay, who: int, how: str) -> None:
    fighter = play.at.fighter(who)
    play.change(who, out=how, **fighter.on_going_out(play.at.time()))
    play.note(how, fighter.name)
    if how != "fled":
        drop_weapon(play, who)
        for weapon in filter(play.at.can_be_lost, fighter.carried):
            _fall_to_the_ground(play, who, weapon)
        play.change(who, carried=tuple([w for w in fighter.carried if not play.at.can_be_lost(w)]))
    play.end_holds_of(who, "hold-ends-out")
    if play.at.actor == who:
        play.set(actor=NOBODY)


def settle(play: AnyPlay, who: int) -> None:
    """Put out a fighter who is at 0."""
    fighter = play.at.fighter(who)
    ways = [meter.when_empty for meter in play.schema.meters if meter.left(fighter) == 0]
    if ways:
        put_out(play, who, max(ways, key=WAYS_OUT.index))
