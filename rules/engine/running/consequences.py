"""Harm, dropped weapons and going out, which are the same whether a rule or the GM brings them."""

from __future__ import annotations

from rules.engine.running.questions import Phrase, Query, Roll
from rules.engine.running.runner import AnyPlay
from rules.engine.state.meters import Meter
from rules.engine.state.position import NOBODY, WAYS_OUT, Weapon
from rules.engine.values.dice import UNKNOWN_DICE, Dice

_MOST_TOLD_DAMAGE = 999


def wound(play: AnyPlay, who: int, meter: Meter, by: int, dice: Dice, purpose: Phrase) -> int:
    """Roll damage and take it off, or ask the GM for it if the dice are unknown. Then `settle`."""
    name = play.at.fighter(by).name
    if dice != UNKNOWN_DICE:
        return play.lose_by_dice(who, meter, Roll(name, purpose, dice.count, dice.sides), dice.plus)
    question = ("ask-damage", name, play.at.fighter(who).name)
    amount = play.ask(Query(question, range(_MOST_TOLD_DAMAGE + 1)))
    play.lose(who, meter, amount)
    return amount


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
