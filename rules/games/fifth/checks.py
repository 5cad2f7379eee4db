"""The attack rolls, contests and saves of fifth edition, by the 2014 and the 2024 rules."""

from dataclasses import replace
from typing import cast

from rules.engine import (
    ADVANTAGE,
    DISADVANTAGE,
    NEVER,
    Check,
    Dice,
    Factor,
    Opposed,
    Roll,
    applying,
    field_of,
    number,
    value,
)
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing
from rules.games.d20.records import Fighter, Hold
from rules.games.d20.rolls import d20, sheet_factor, term
from rules.games.d20.tags import Tag
from rules.games.fifth.records import ActionContext, Declaration, Weapon

_ABILITIES = ("strength", "dexterity")
_SKILLS = {"strength": "athletics", "dexterity": "acrobatics"}
DEFENCE = choosing(
    "defence",
    "{target} resists with",
    (("", "Their best"), ("strength", "Strength"), ("dexterity", "Dexterity")),
    is_theirs=True,
)


def _declared_advantage(context: ActionContext, name: str = "advantage") -> list[tuple[int, str]]:
    """Return any advantage or disadvantage that the declaration gives to one of the two rolls."""
    return [(context.given(field_of(Declaration, name)), "the GM’s word")]


def attack_check(context: ActionContext) -> Check:
    """Return the actor's attack roll against the target, ready to be rolled."""
    me, foe = context.actor, context.target
    is_grappler = me.has("grappler") and context.position.hold(me.id, foe.id)
    edges = [(1 if is_grappler else 0, "Grappler")] + _declared_advantage(context)
    factors = [
        rolls.armor_class(context),
        rolls.weapon_bonus(context, me, context.weapon()),
        rolls.gm_modifier(context),
    ]
    check = d20(
        context, ("attacking", foe.name, ""), factors, Tag.ATTACK, Tag.AGAINST_ARMOR, edges=edges
    )
    return replace(check, naturals=True, cuts=(19,), attacks=foe.name)


def _skill_tags(skill: str, *tags: str) -> tuple[str, ...]:
    """Return `tags` together with the tags of a check with this skill."""
    return tags + ((Tag.CHECK, Tag.STRENGTH_CHECK) if skill == "athletics" else (Tag.CHECK,))


def _best_skill(context: ActionContext, *tags: str) -> str:
    """Return the actor's better skill for a roll. Advantage counts for 5, as in a passive check."""
    strong, nimble = [_foreseen(context, _skill_tags(_SKILLS[a], *tags)) for a in _ABILITIES]
    lead = strong[0] - nimble[0] + 5 * (strong[1] - nimble[1])
    is_nimble = rolls.is_higher(context, context.actor, "acrobatics", "athletics", lead)
    return "acrobatics" if is_nimble else "athletics"


def _foreseen(context: ActionContext, tags: tuple[str, ...], given: int = 0) -> tuple[int, int]:
    """Return what conditions would add to a roll, with dice at their mean, and which die it keeps.

    `given` is any other advantage or disadvantage. Nothing is rolled or used up.
    """
    amounts = [(each.amount, each.sign) for each in applying(context, *tags)]
    keeps = ((ADVANTAGE, 1) in amounts or given > 0) - ((DISADVANTAGE, 1) in amounts or given < 0)
    numbers = [n * sign for n, sign in amounts if isinstance(n, int)]
    dice = [sign * n.count * (n.sides + 1) // 2 for n, sign in amounts if isinstance(n, Dice)]
    return sum(numbers + dice), keeps


def _contest(context: ActionContext, words: str, tag: str, mine: str, theirs: str) -> bool:
    """Roll the actor's skill against the target's, and say whether the actor wins."""
    me, foe = context.actor, context.target
    factors = [sheet_factor(context, me, mine), rolls.gm_modifier(context)]
    tags = _skill_tags(mine, tag, Tag.OPPOSED)
    trying = rolls.modified(context, ("trying", words), factors, tags, _declared_advantage(context))
    resisting = rolls.modified(
        context.reversed(),
        ("resisting", f"resist {me.name}"),
        [sheet_factor(context, foe, theirs)],
        _skill_tags(theirs, Tag.RESIST, Tag.OPPOSED),
        _declared_advantage(context, "their_advantage"),
    )
    return context.runner.roll_combined(Opposed(trying, [resisting]))


def _save_tags(ability: str) -> tuple[str, ...]:
    """Return the tags of a Strength or Dexterity saving throw, which decide its modifiers."""
    return Tag.SAVE, Tag.RESIST, Tag.STRENGTH_SAVE if ability == "strength" else Tag.DEXTERITY_SAVE


def _fails_save(context: ActionContext, ability: str, dc: Factor | None = None) -> bool:
    """Roll the target's save against `dc`, or else the actor's own, and say whether it fails."""
    need = rolls.to_reach(dc or sheet_factor(context, context.actor, "grapple_dc"))
    factors = [need, sheet_factor(context, context.target, f"{ability}_save")] + rolls.negated(
        [rolls.gm_modifier(context)]
    )
    purpose = ("resisting", f"resist {context.actor.name}")
    edges = _declared_advantage(context, "their_advantage")
    save = d20(context.reversed(), purpose, factors, *_save_tags(ability), edges=edges)
    return not save.made(context.runner)[0]


def _best_save(context: ActionContext) -> str:
    """Return the target's better save. With advantage on only one, that takes exact chances."""
    runner, foe, given = context.runner, context.target, context.declared.their_advantage
    strong, nimble = [_foreseen(context.reversed(), _save_tags(a), given) for a in _ABILITIES]
    if strong[1] == nimble[1]:
        is_nimble = rolls.is_higher(
            context, foe, "dexterity_save", "strength_save", strong[0] - nimble[0]
        )
        return "dexterity" if is_nimble else "strength"
    chances, dc = [], value(runner, number(context.actor, "grapple_dc")) + context.declared.modifier
    for ability, (added, keeps) in zip(_ABILITIES, (strong, nimble)):
        need = dc - value(runner, number(foe, f"{ability}_save")) - added
        roll = Roll("", (), 1 + abs(keeps), 20, need=need, rolls_high=True, keeps=keeps)
        chances.append(roll.chance() or NEVER)
    return "dexterity" if chances[1] > chances[0] else "strength"


def overpowers(context: ActionContext, words: str) -> bool:
    """Roll for a grapple or a shove as the edition does, and say whether it works."""
    chosen = str(DEFENCE.chosen(context))
    if not context.is_2014():
        return _fails_save(context, chosen or _best_save(context))
    theirs = _SKILLS[chosen] if chosen else _best_skill(context.reversed(), Tag.RESIST, Tag.OPPOSED)
    return _contest(context, f"{words} {context.target.name}", Tag.MANOEUVRE, "athletics", theirs)


def _printed_dc(holder: Fighter, hold: Hold | None) -> Factor | None:
    """Return the escape DC of the weapon that made a hold, or None if it has none of its own."""
    weapon = cast("Weapon | None", holder.wielding(hold.weapon) if hold else None)
    if weapon and weapon.grab and weapon.grab.dc != 0:
        dc = rolls.of_weapon(holder, weapon, "grab.dc", weapon.grab.dc)
        return term(dc, f"{holder.name}’s escape DC")
    return None


def gulps(context: ActionContext) -> bool:
    """Roll the target's Strength save against being swallowed, and say whether it fails."""
    dc = _printed_dc(context.actor, context.position.hold(context.who, context.whom))
    return _fails_save(context, "strength", dc)


def breaks_free(context: ActionContext) -> bool:
    """Roll the actor's try to escape from the target's hold, and say whether it works."""
    me, holder = context.actor, context.target
    dc = _printed_dc(holder, context.position.hold(holder.id, me.id))
    skill = _best_skill(context, Tag.ESCAPE)
    if context.is_2014() and not dc:
        return _contest(context, "escape", Tag.ESCAPE, skill, "athletics")
    need = rolls.to_reach(dc or sheet_factor(context, holder, "grapple_dc"))
    factors = [need, sheet_factor(context, me, skill), rolls.gm_modifier(context)]
    check = d20(
        context,
        ("trying", "escape"),
        factors,
        *_skill_tags(skill, Tag.ESCAPE),
        edges=_declared_advantage(context),
    )
    return check.made(context.runner)[0]
