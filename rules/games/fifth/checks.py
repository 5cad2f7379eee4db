"""Advantage, and the rolls of each edition."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.engine.definitions.modifying import applying
from rules.engine.running.checks import Check, Factor
from rules.engine.running.opposed import Opposed
from rules.engine.running.questions import Roll
from rules.engine.running.unknowns import number, value
from rules.engine.state.modifiers import ADVANTAGE, DISADVANTAGE
from rules.engine.values.chance import NEVER
from rules.engine.values.dice import Dice
from rules.engine.values.records import field_of
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing
from rules.games.d20.records import Fighter, Hold
from rules.games.d20.rolls import d20, own, term
from rules.games.d20.tags import Tag
from rules.games.fifth.records import Bout, Declaration, Weapon

_ABILITIES = ("strength", "dexterity")
_SKILLS = {"strength": "athletics", "dexterity": "acrobatics"}
DEFENCE = choosing(
    "defence",
    "{target} resists with",
    (("", "Their best"), ("strength", "Strength"), ("dexterity", "Dexterity")),
    is_theirs=True,
)


def _gms_edge(bout: Bout, name: str = "advantage") -> list[tuple[int, str]]:
    """Return any advantage or disadvantage that the declaration gives to one of the two rolls."""
    return [(bout.given(field_of(Declaration, name)), "the GM’s word")]


def attack_check(bout: Bout) -> Check:
    me, foe = bout.actor, bout.target
    is_grappler = me.has("grappler") and bout.at.hold(me.id, foe.id)
    edges = [(1 if is_grappler else 0, "Grappler")] + _gms_edge(bout)
    factors = [
        rolls.armor_class(bout),
        rolls.weapon_bonus(bout, me, bout.weapon()),
        rolls.thumb(bout),
    ]
    check = d20(
        bout, ("attacking", foe.name, ""), factors, Tag.ATTACK, Tag.AGAINST_ARMOR, edges=edges
    )
    return replace(check, naturals=True, cuts=(19,), attacks=foe.name)


def _skill_tags(skill: str, *tags: str) -> tuple[str, ...]:
    return tags + ((Tag.CHECK, Tag.STRENGTH_CHECK) if skill == "athletics" else (Tag.CHECK,))


def _best_skill(bout: Bout, *tags: str) -> str:
    """Return the actor's better skill for a roll. Advantage counts for 5, as in a passive check."""
    strong, nimble = [_foreseen(bout, _skill_tags(_SKILLS[a], *tags)) for a in _ABILITIES]
    lead = strong[0] - nimble[0] + 5 * (strong[1] - nimble[1])
    is_nimble = rolls.is_higher(bout, bout.actor, "acrobatics", "athletics", lead)
    return "acrobatics" if is_nimble else "athletics"


def _foreseen(bout: Bout, tags: tuple[str, ...], given: int = 0) -> tuple[int, int]:
    """Return what conditions would add to a roll, with dice at their mean, and which die it keeps.

    `given` is any other advantage or disadvantage. Nothing is rolled or used up.
    """
    amounts = [(each.amount, each.sign) for each in applying(bout, *tags)]
    keeps = ((ADVANTAGE, 1) in amounts or given > 0) - ((DISADVANTAGE, 1) in amounts or given < 0)
    numbers = [n * sign for n, sign in amounts if isinstance(n, int)]
    dice = [sign * n.count * (n.sides + 1) // 2 for n, sign in amounts if isinstance(n, Dice)]
    return sum(numbers + dice), keeps


def _contest(bout: Bout, words: str, tag: str, mine: str, theirs: str) -> bool:
    """Roll the actor's skill against the target's, and say whether the actor wins."""
    me, foe = bout.actor, bout.target
    factors, tags = [own(bout, me, mine), rolls.thumb(bout)], _skill_tags(mine, tag, Tag.OPPOSED)
    trying = rolls.modified(bout, ("trying", words), factors, tags, _gms_edge(bout))
    resisting = rolls.modified(
        bout.reversed(),
        ("resisting", f"resist {me.name}"),
        [own(bout, foe, theirs)],
        _skill_tags(theirs, Tag.RESIST, Tag.OPPOSED),
        _gms_edge(bout, "their_advantage"),
    )
    return bout.play.put_to(Opposed(trying, [resisting]))


def _save_tags(ability: str) -> tuple[str, ...]:
    return Tag.SAVE, Tag.RESIST, Tag.STRENGTH_SAVE if ability == "strength" else Tag.DEXTERITY_SAVE


def _fails_save(bout: Bout, ability: str, dc: Factor | None = None) -> bool:
    """Roll the target's save against `dc`, or else the actor's own, and say whether it fails."""
    need = rolls.to_reach(dc or own(bout, bout.actor, "grapple_dc"))
    factors = [need, own(bout, bout.target, f"{ability}_save")] + rolls.easing([rolls.thumb(bout)])
    purpose, edges = ("resisting", f"resist {bout.actor.name}"), _gms_edge(bout, "their_advantage")
    save = d20(bout.reversed(), purpose, factors, *_save_tags(ability), edges=edges)
    return not save.made(bout.play)[0]


def _best_save(bout: Bout) -> str:
    """Return the target's better save. With advantage on only one, that takes exact chances."""
    play, foe, given = bout.play, bout.target, bout.declared.their_advantage
    strong, nimble = [_foreseen(bout.reversed(), _save_tags(a), given) for a in _ABILITIES]
    if strong[1] == nimble[1]:
        is_nimble = rolls.is_higher(
            bout, foe, "dexterity_save", "strength_save", strong[0] - nimble[0]
        )
        return "dexterity" if is_nimble else "strength"
    chances, dc = [], value(play, number(bout.actor, "grapple_dc")) + bout.declared.modifier
    for ability, (added, keeps) in zip(_ABILITIES, (strong, nimble)):
        need = dc - value(play, number(foe, f"{ability}_save")) - added
        roll = Roll("", (), 1 + abs(keeps), 20, need=need, rolls_high=True, keeps=keeps)
        chances.append(roll.chance() or NEVER)
    return "dexterity" if chances[1] > chances[0] else "strength"


def overpowers(bout: Bout, words: str) -> bool:
    """Roll for a grapple or a shove as the edition does, and say whether it works."""
    chosen = str(DEFENCE.chosen(bout))
    if not bout.is_2014():
        return _fails_save(bout, chosen or _best_save(bout))
    theirs = _SKILLS[chosen] if chosen else _best_skill(bout.reversed(), Tag.RESIST, Tag.OPPOSED)
    return _contest(bout, f"{words} {bout.target.name}", Tag.MANOEUVRE, "athletics", theirs)


def _printed_dc(holder: Fighter, hold: Hold | None) -> Factor | None:
    """That of the weapon which made the hold."""
    weapon = cast("Weapon | None", holder.wielding(hold.weapon) if hold else None)
    if weapon and weapon.grab and weapon.grab.dc != 0:
        dc = rolls.of_weapon(holder, weapon, "grab.dc", weapon.grab.dc)
        return term(dc, f"{holder.name}’s escape DC")
    return None


def gulps(bout: Bout) -> bool:
    dc = _printed_dc(bout.actor, bout.at.hold(bout.who, bout.whom))
    return _fails_save(bout, "strength", dc)


def breaks_free(bout: Bout) -> bool:
    me, holder = bout.actor, bout.target
    dc = _printed_dc(holder, bout.at.hold(holder.id, me.id))
    skill = _best_skill(bout, Tag.ESCAPE)
    if bout.is_2014() and not dc:
        return _contest(bout, "escape", Tag.ESCAPE, skill, "athletics")
    need = rolls.to_reach(dc or own(bout, holder, "grapple_dc"))
    factors = [need, own(bout, me, skill), rolls.thumb(bout)]
    check = d20(
        bout, ("trying", "escape"), factors, *_skill_tags(skill, Tag.ESCAPE), edges=_gms_edge(bout)
    )
    return check.made(bout.play)[0]
