"""The d20 and the damage dice, with words for everything that is added to them."""

from __future__ import annotations

from rules.engine.definitions.actions import ASK
from rules.engine.definitions.conditions import Condition
from rules.engine.running.checks import Check, Factor
from rules.engine.running.consequences import settle
from rules.engine.running.questions import Choice, Phrase, Query, Roll
from rules.engine.running.unknowns import Amount, Hidden, Worth, exceeds, number
from rules.engine.state.meters import Meter
from rules.engine.state.position import Mark
from rules.engine.state.schema import MODIFIER
from rules.engine.values.kinds import Field
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.d20.damage import Damage
from rules.games.d20.records import SWALLOWED, Bout, Fighter, Weapon
from rules.text.phrases import following

# A template's place is its stored code: append, and never reorder or remove.
PHRASES = (
    ("term", "{0}"),
    ("need", "{0}", "base"),
    ("attacking", "To hit {0}{1}"),
    ("trying", "To {0}"),
    ("resisting", "To {0}"),
    ("opportunity", "For an attack of opportunity on {0}", "stage"),
    ("confirming", "To confirm a critical hit", "aside"),
    ("ask-reaction", "Does {0} {1}?"),
    ("ask-better", "Is {0}’s {1} higher than their {2}?"),
    ("deals", "{0} deals {1} {2} {3}."),
    ("event", "{0}."),
)
DECLINED = "no"
AIDED = Condition("aided", settable=False)

_THUMB = Field("modifier", MODIFIER, "To the roll", "For flanking, cover, spells and the like.")
_MOST_TOLD_DAMAGE = 999


def term(amount: Amount, words: str) -> Factor:
    return amount, ("term", words)


def label(bout: Bout, name: str) -> str:
    return following(bout.play.schema.number_field(name).label)


def own(bout: Bout, fighter: Fighter, name: str, worth: Worth | None = None) -> Factor:
    """A number on a sheet, to be added."""
    return term(number(fighter, name, worth), f"{fighter.name}’s {label(bout, name)}")


def to_reach(factor: Factor) -> Factor:
    """The number that a roll is against."""
    return factor[0], ("need", factor[1][1])


def easing(factors: list[Factor]) -> list[Factor]:
    """What is added to a defence, as what is added to the roll against it."""
    return [(-amount, source) for amount, source in factors]


def inner(fighter: Fighter, path: str, value: int | None) -> Amount:
    """A number within a weapon or an ability."""
    return Hidden(fighter.id, path, int) if value is None else value


def of_weapon(fighter: Fighter, weapon: Weapon, path: str, value: int | None) -> Amount:
    place = "weapon" if weapon == fighter.sheet.weapon else f"naturals.{weapon.name}"
    return inner(fighter, f"{place}.{path}", value)


def weapon_bonus(bout: Bout, fighter: Fighter, weapon: Weapon) -> Factor:
    if fighter.sheet.is_bare(weapon):
        return own(bout, fighter, "unarmed")
    bonus = of_weapon(fighter, weapon, "bonus", weapon.bonus)
    return term(bonus, f"{fighter.name}’s {weapon.name}")


def armor_class(bout: Bout) -> Factor:
    """The target's, from within if that is where the actor is."""
    foe = bout.target
    if bout.at.held_as(bout.who, SWALLOWED) and foe.sheet.swallow and foe.sheet.swallow.ac != 0:
        inside = inner(foe, "swallow.ac", foe.sheet.swallow.ac)
        return to_reach(term(inside, f"{foe.name}’s armor class from inside"))
    return to_reach(own(bout, foe, "ac"))


def thumb(bout: Bout) -> Factor:
    return bout.given(_THUMB), ("gm-modifier",)


def help_taken(bout: Bout) -> list[Mark]:
    """It is used up by the roll that asks."""
    marks = AIDED.marks(bout.at, bout.actor)
    if marks:
        AIDED.lift(bout.play, bout.who)
    return marks


def best(bout: Bout, fighter: Fighter, *names: str) -> str:
    """The name of the highest of these numbers."""
    highest = names[0]
    for name in names[1:]:
        if is_higher(bout, fighter, name, highest):
            highest = name
    return highest


def is_higher(bout: Bout, fighter: Fighter, name: str, other: str, less: int = 0) -> bool:
    """Say whether one of a fighter's numbers, with `less` taken off it, is higher than another."""
    words = f"{label(bout, name)}, less {less}," if less else label(bout, name)
    question = ("ask-better", fighter.name, words, label(bout, other))
    reduced = number(fighter, name, lambda value: value - less)
    return exceeds(bout.play, reduced, number(fighter, other), question)


def d20(fighter: Fighter, purpose: Phrase, factors: list[Factor], keeps: int = 0) -> Check:
    """The first factor is the number to reach."""
    return Check(fighter.name, purpose, 2 if keeps else 1, 20, factors, True, keeps=keeps)


def reacts(bout: Bout, who: int, words: str) -> bool:
    """Whether an opponent does what they may. They do, unless the declaration says otherwise."""
    if bout.declared.reaction != ASK:
        return bout.declared.reaction != DECLINED
    question = ("ask-reaction", bout.at.fighter(who).name, words)
    return bool(bout.play.ask(Choice(who, question, default=1, resisting=1)))


def tell(bout: Bout, sentence: str) -> None:
    bout.play.note("event", sentence)


def hurt(
    bout: Bout,
    damage: Damage,
    meter: Meter = HIT_POINTS,
    least: int = 1,
    halves: int = 2,
    is_exact: bool = False,
) -> int:
    """The actor's damage to the target. Only if it `is_exact` may anything turn on the amount."""
    play, plus, names = bout.play, damage.plus, (bout.actor.name, bout.target.name)
    rolls = [Roll(names[0], ("damage-roll", names[1]), d.count, d.sides) for d in damage.dice]
    if plus is None:
        amount = play.ask(Query(("ask-damage",) + names, range(_MOST_TOLD_DAMAGE + 1)))
        play.lose(bout.whom, meter, amount)
    elif rolls and halves == 2 and not is_exact and (least or plus >= 0):
        plus += sum([play.roll(roll) for roll in rolls[:-1]])
        amount = play.lose_by_dice(bout.whom, meter, rolls[-1], plus)
    else:
        amount = max(least if rolls else 0, plus + sum([play.roll(roll) for roll in rolls]))
        amount = amount * halves // 2
        play.lose(bout.whom, meter, amount)
    bout.say("deals", amount, "damage" if meter is HIT_POINTS else f"{meter.label} damage")
    settle(play, bout.whom)
    return amount
