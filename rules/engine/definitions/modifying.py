"""Works out what the conditions of two fighters do to a roll or an action between them."""

from dataclasses import dataclass
from typing import Any, cast

from rules.engine.definitions.conditions import Condition
from rules.engine.running.checks import Factor
from rules.engine.running.context import AnyContext, fill_for_fight
from rules.engine.running.questions import ON_THE_DC, Roll
from rules.engine.running.runner import AnyRunner
from rules.engine.running.unknowns import value
from rules.engine.state.modifiers import (
    ADVANTAGE,
    BEING_HELD,
    DISADVANTAGE,
    ITS_VALUE,
    LESS_ITS_VALUE,
    OWN_ESCAPES,
    Modifier,
    Scope,
    Tag,
    Varying,
)
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.values.dice import NO_DICE, Dice

EXTRA_DICE = "extra-dice"  # This is the key of the phrase for the dice that modifiers add.


@dataclass(frozen=True)
class CountedModifier:
    """One modifier that applies to one roll, with its amount and where it came from."""

    modifier: Modifier
    amount: Any
    sign: int  # It is 1 if the modifier is on the roll, and −1 if it is on the DC.
    condition: Condition
    owner: Fighter

    def reason(self) -> str:
        """Return why the modifier applies, such as "Ana is prone"."""
        return self.condition.sentence(self.owner, self.modifier.reason)


@dataclass(frozen=True)
class Modified:
    """All that conditions add to a roll, and their reasons for advantage and disadvantage."""

    factors: list[Factor]
    advantages: list[str]
    disadvantages: list[str]


def conditions_on(runner: AnyRunner, who: int) -> list[Condition]:
    """Return all the conditions and lasting effects on a fighter, in the runner's position."""
    return cast("list[Condition]", runner.rules.conditions_on(runner.position, who))


def applying(context: AnyContext, *tags: str) -> list[CountedModifier]:
    """Return the modifiers that count for the actor's roll against the target, after stacking."""
    position, found = context.position, []
    for who, other in ((context.whom, context.who), (context.who, context.whom)):
        is_bystander = (Tag.BY_A_THING if who == context.who else Tag.AT_A_THING) in tags
        for condition in [] if is_bystander else conditions_on(context.runner, who):
            for modifier in condition.modifiers:
                sign = modifier.on.sign(tags, who == context.who)
                if sign and not _is_for_another_hold(context, condition, modifier):
                    me = position.fighter(who)
                    amounts = _amounts(modifier, condition, position, me, position.find(other))
                    found += [CountedModifier(modifier, n, sign, condition, me) for n in amounts]
    return [each for each in found if _stacks(each, found)]


def _is_for_another_hold(context: AnyContext, condition: Condition, modifier: Modifier) -> bool:
    """Say whether a modifier to escapes came with a hold, and the actor is escaping another."""
    if modifier.on is not OWN_ESCAPES:
        return False
    marks = condition.marks(context.actor)
    holds = [(m.source, m.end.limb) for m in marks if m.end and m.end.moment == "hold"]
    for who, limb in holds:
        is_named = who == context.whom and context.declared.limb in ("", limb)
        if is_named or (context.is_against_all and not limb):
            return False
    return bool(holds and context.whom)


def _amounts(
    modifier: Modifier,
    condition: Condition,
    position: AnyPosition,
    me: Fighter,
    other: Fighter | None,
) -> list[Any]:
    """Return a modifier's amounts: none if it does not apply, and one per mark for ITS_VALUE."""
    if modifier.when and not modifier.when.work(position, me, other):
        return []
    amount = modifier.amount(position.house)
    if amount == ITS_VALUE:
        return [mark.value for mark in condition.marks(me)]
    if amount == LESS_ITS_VALUE:
        return [-condition.value(position, me)]
    return [amount.work(position, me, other) if isinstance(amount, Varying) else amount]


def _stacks(one: CountedModifier, found: list[CountedModifier]) -> bool:
    """Say whether a modifier counts, among those of its type on the same side of the roll."""
    kind = one.modifier.type
    rivals = [each for each in found if each.modifier.type is kind and each.sign == one.sign]
    return any([rivals[place] is one for place in kind.counted([each.amount for each in rivals])])


def modifiers_on(context: AnyContext, *tags: str) -> Modified:
    """Collect the modifiers for the actor's roll, rolling any extra dice.

    This also ends any of the actor's conditions that the roll uses up, such as being helped.
    """
    runner, found = context.runner, applying(context, *tags)
    factors: list[Factor] = []
    dice, names = [], []
    for each in found:
        amount = each.amount
        if isinstance(amount, Dice):
            roll = Roll(each.owner.name, ("extra-die", each.condition.label), 1, amount.sides)
            dice.append((roll, each.sign * amount.count))
            names.append(each.condition.label)
        elif amount and not isinstance(amount, str):
            is_stand_in = each.modifier.is_stand_in(context.position.house)
            key = "stand-in-condition" if is_stand_in else "condition"
            source = (key, each.reason())
            factors.append((amount, source) if each.sign > 0 else (-amount, source + (ON_THE_DC,)))
    if dice:
        factors.append((runner.roll_extra_dice(dice), (EXTRA_DICE, ", ".join(names))))
    for condition in conditions_on(runner, context.who):
        if condition.is_used_up and any([m.on.sign(tags, True) for m in condition.modifiers]):
            condition.lift(runner, context.who)
    ups, downs = [
        [each.reason() for each in found if each.amount == edge and each.sign > 0]
        for edge in (ADVANTAGE, DISADVANTAGE)
    ]
    return Modified(factors, ups, downs)


def weapon_damage(context: AnyContext, dice: Dice | None) -> Dice | None:
    """Return a weapon's or an unarmed strike's damage, with what the actor's conditions add.

    A die that is taken off the damage is left for whoever rolls it.
    """
    for each in applying(context, Tag.DAMAGE):
        amount = each.amount
        extra = amount if isinstance(amount, Dice) else Dice(plus=value(context.runner, amount))
        dice = dice and dice + extra if extra.count >= 0 else dice
    return NO_DICE if dice and not dice.count and dice.plus < 0 else dice


def amounts_on(runner: AnyRunner, who: int, scope: Scope) -> list[Any]:
    """Return the amounts of a fighter's modifiers on a scope that is not a roll, such as size."""
    modifiers = [m for condition in conditions_on(runner, who) for m in condition.modifiers]
    return [
        modifier.amount(runner.position.house) for modifier in modifiers if modifier.on is scope
    ]


def can_be_held(context: AnyContext) -> bool:
    """Say whether the actor holds the target already, or the target is not immune to holds."""
    return bool(context.position.hold(context.who, context.whom)) or not amounts_on(
        context.runner, context.whom, BEING_HELD
    )


def why_banned(context: AnyContext, *tags: str) -> str:
    """Return why the actor's conditions ban an action with these tags, or "" if they do not."""
    for condition in conditions_on(context.runner, context.who):
        for ban in condition.bans:
            if ban.covers(tags) and not (ban.unless and ban.unless(context)):
                return (
                    fill_for_fight(ban.refusal, context)
                    if ban.refusal
                    else condition.sentence(context.actor)
                )
    return ""
