"""Works out what the conditions of two fighters do to a roll or an action between them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rules.engine.definitions.conditions import Condition
from rules.engine.running.checks import Factor
from rules.engine.running.context import AnyBout, told
from rules.engine.running.questions import Roll
from rules.engine.running.runner import AnyPlay
from rules.engine.state.modifiers import (
    ADVANTAGE,
    BEING_HELD,
    DISADVANTAGE,
    ITS_VALUE,
    Modifier,
    Scope,
    Tag,
    Varying,
)
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.values.dice import Dice

EXTRA_DICE = "extra-dice"  # The key of the phrase for the dice that modifiers add to a roll.


@dataclass(frozen=True)
class Applied:
    """One modifier as it bears on one roll."""

    modifier: Modifier
    amount: Any
    sign: int  # It is 1 if the modifier is on the roll, and −1 if it is on the DC.
    condition: Condition
    owner: Fighter

    def reason(self) -> str:
        return self.condition.sentence(self.owner, self.modifier.reason)


@dataclass(frozen=True)
class Modified:
    """All that conditions add to a roll, and their reasons for advantage and disadvantage."""

    factors: list[Factor]
    advantages: list[str]
    disadvantages: list[str]


def conditions_on(play: AnyPlay, who: int) -> list[Condition]:
    conditions: list[Condition] = play.rules.conditions_on(play.at, who)
    return conditions


def applying(bout: AnyBout, *tags: str) -> list[Applied]:
    """Return the modifiers that count for the actor's roll against the target, after stacking."""
    at, found = bout.at, []
    for who, other in ((bout.whom, bout.who), (bout.who, bout.whom)):
        for condition in conditions_on(bout.play, who):
            for modifier in condition.modifiers:
                sign = modifier.on.sign(tags, who == bout.who)
                if sign:
                    me = at.fighter(who)
                    amounts = _amounts(modifier, condition, at, me, at.find(other))
                    found += [Applied(modifier, n, sign, condition, me) for n in amounts]
    return [each for each in found if _stacks(each, found)]


def _amounts(
    modifier: Modifier, condition: Condition, at: AnyPosition, me: Fighter, other: Fighter | None
) -> list[Any]:
    """Return what a modifier comes to: nothing if it does not apply, or one amount a source."""
    if modifier.when and not modifier.when.work(at, me, other):
        return []
    amount = modifier.amount(at.house)
    if amount == ITS_VALUE:
        return [mark.value for mark in condition.marks(me)]
    return [amount.work(at, me, other) if isinstance(amount, Varying) else amount]


def _stacks(one: Applied, found: list[Applied]) -> bool:
    """Say whether a modifier counts, among those of its type on the same side of the roll."""
    kind = one.modifier.type
    rivals = [each for each in found if each.modifier.type is kind and each.sign == one.sign]
    return any([rivals[place] is one for place in kind.counted([each.amount for each in rivals])])


def modifiers_on(bout: AnyBout, *tags: str) -> Modified:
    """Collect the modifiers for the actor's roll, roll any extra dice, and use up any help."""
    play, found = bout.play, applying(bout, *tags)
    factors: list[Factor] = []
    dice, names = [], []
    for each in found:
        amount = each.amount
        if isinstance(amount, Dice):
            roll = Roll(each.owner.name, ("extra-die", each.condition.label), 1, amount.sides)
            dice.append((roll, each.sign * amount.count))
            names.append(each.condition.label)
        elif amount and not isinstance(amount, str):
            key = "stand-in-condition" if each.modifier.is_stand_in(bout.at.house) else "condition"
            factors.append((amount if each.sign > 0 else -amount, (key, each.reason())))
    if dice:
        factors.append((play.roll_extra_dice(dice), (EXTRA_DICE, ", ".join(names))))
    for condition in conditions_on(play, bout.who):
        if condition.is_used_up and any([m.on.sign(tags, True) for m in condition.modifiers]):
            condition.lift(play, bout.who)
    ups, downs = [
        [each.reason() for each in found if each.amount == edge and each.sign > 0]
        for edge in (ADVANTAGE, DISADVANTAGE)
    ]
    return Modified(factors, ups, downs)


def weapon_damage(bout: AnyBout, dice: Dice | None) -> Dice | None:
    """Return a weapon's damage with all that the actor's conditions add to it."""
    for each in applying(bout, Tag.DAMAGE):
        dice = dice and dice + (
            each.amount if isinstance(each.amount, Dice) else Dice(plus=each.amount)
        )
    return dice


def amounts_on(play: AnyPlay, who: int, scope: Scope) -> list[Any]:
    """Return the amounts of a fighter's modifiers on a scope that is no roll, such as size."""
    modifiers = [m for condition in conditions_on(play, who) for m in condition.modifiers]
    return [modifier.amount(play.at.house) for modifier in modifiers if modifier.on is scope]


def can_be_held(bout: AnyBout) -> bool:
    """Say whether the actor holds the target already, or the target is not immune to holds."""
    return bool(bout.at.hold(bout.who, bout.whom)) or not amounts_on(
        bout.play, bout.whom, BEING_HELD
    )


def why_banned(bout: AnyBout, *tags: str) -> str:
    """Return why the actor's conditions ban an action with these tags, or "" if they do not."""
    for condition in conditions_on(bout.play, bout.who):
        for ban in condition.bans:
            if ban.covers(tags) and not (ban.unless and ban.unless(bout)):
                return told(ban.refusal, bout) if ban.refusal else condition.sentence(bout.actor)
    return ""
