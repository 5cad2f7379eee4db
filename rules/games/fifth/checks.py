"""Advantage, and the rolls of each edition."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from rules.engine.running.checks import Check, Factor
from rules.engine.running.opposed import Opposed, Side
from rules.engine.running.questions import HIGHEST, LOWEST
from rules.engine.running.unknowns import value
from rules.engine.values.chance import NEVER
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing
from rules.games.d20.records import SWALLOWED, Fighter, Hold
from rules.games.d20.rolls import d20, own, term
from rules.games.fifth.records import ADVANTAGE, THEIR_ADVANTAGE, Bout, Weapon
from rules.games.fifth.turns import is_dodging, is_restrained

_SKILLS = {"strength": "athletics", "dexterity": "acrobatics"}
DEFENCE = choosing(
    "defence",
    "{target} resists with",
    (("", "Their best"), ("strength", "Strength"), ("dexterity", "Dexterity")),
    is_theirs=True,
)


def _edge(reasons: Sequence[tuple[object, int, str]]) -> tuple[int, str]:
    """Each is whether it holds, its side, and words. Any on both sides cancel out."""
    ups = [words for holds, side, words in reasons if holds and side > 0]
    downs = [words for holds, side, words in reasons if holds and side < 0]
    if bool(ups) == bool(downs):
        return 0, ""
    if ups:
        return HIGHEST, f", with advantage ({ups[0]})"
    return LOWEST, f", with disadvantage ({downs[0]})"


def _own_edge(bout: Bout, reasons: list[tuple[object, int, str]]) -> tuple[int, str]:
    given = bout.given(ADVANTAGE)
    return _edge(reasons + [(rolls.help_taken(bout), 1, "helped"), (given, given, "the GM’s word")])


def _their_edge(bout: Bout, ability: str = "") -> tuple[int, str]:
    """`ability` is that of a saving throw."""
    given, at, foe = bout.given(THEIR_ADVANTAGE), bout.at, bout.target
    is_nimble = ability == "dexterity"
    reasons = [
        (is_nimble and is_restrained(at, foe), -1, "restrained"),
        (is_nimble and is_dodging(at, foe), 1, "dodging"),
    ]
    return _edge(reasons + [(given, given, "the GM’s word")])


def attack_check(bout: Bout) -> Check:
    at, me, foe = bout.at, bout.actor, bout.target
    holders = [hold.holder for hold in at.holds_on(me.id)]
    keeps, why = _own_edge(
        bout,
        [
            (foe.prone, 1, f"{foe.name} is prone"),
            (is_restrained(at, foe), 1, f"{foe.name} is restrained"),
            (me.has("grappler") and at.hold(me.id, foe.id), 1, "Grappler"),
            (me.prone, -1, "prone"),
            (is_restrained(at, me) or at.held_as(me.id, SWALLOWED), -1, "restrained"),
            (is_dodging(at, foe), -1, f"{foe.name} is dodging"),
            (holders and foe.id not in holders and not bout.is_2014(), -1, "grappled by another"),
        ],
    )
    factors = [
        rolls.armor_class(bout),
        rolls.weapon_bonus(bout, me, bout.weapon()),
        rolls.thumb(bout),
    ]
    check = d20(me, ("attacking", foe.name, why), factors, keeps)
    return replace(check, naturals=True, cuts=(19,), attacks=foe.name)


def _contest(bout: Bout, words: str, mine: str, theirs: str) -> bool:
    me, foe = bout.actor, bout.target
    (keeps, why), (their_keeps, their_why) = _own_edge(bout, []), _their_edge(bout)
    factors = [own(bout, me, mine), rolls.thumb(bout)]
    purpose = ("resisting", f"resist {me.name}{their_why}")
    resisting = Side(foe.name, purpose, [own(bout, foe, theirs)], their_keeps)
    trying = Side(me.name, ("trying", words + why), factors, keeps)
    return bout.play.put_to(Opposed(trying, [resisting]))


def _save(bout: Bout, ability: str, dc: Factor | None = None) -> Check:
    keeps, why = _their_edge(bout, ability)
    need = rolls.to_reach(dc or own(bout, bout.actor, "grapple_dc"))
    factors = [need, own(bout, bout.target, f"{ability}_save")] + rolls.easing([rolls.thumb(bout)])
    return d20(bout.target, ("resisting", f"resist {bout.actor.name}{why}"), factors, keeps)


def _best_save(bout: Bout) -> str:
    """Where only one has advantage or disadvantage, the higher bonus may not be the better."""
    strong, nimble = _save(bout, "strength"), _save(bout, "dexterity")
    if strong.keeps == nimble.keeps:
        return rolls.best(bout, bout.target, "strength_save", "dexterity_save")[: -len("_save")]
    chances = []
    for check in (strong, nimble):
        factors = [(value(bout.play, amount), source) for amount, source in check.factors]
        chances.append(replace(check, factors=factors).as_roll(bout.play).chance() or NEVER)
    return "dexterity" if chances[1] > chances[0] else "strength"


def overpowers(bout: Bout, words: str) -> bool:
    chosen = str(DEFENCE.chosen(bout))
    if not bout.is_2014():
        return not _save(bout, chosen or _best_save(bout)).made(bout.play)[0]
    theirs = _SKILLS[chosen] if chosen else rolls.best(bout, bout.target, "athletics", "acrobatics")
    return _contest(bout, f"{words} {bout.target.name}", "athletics", theirs)


def _printed_dc(holder: Fighter, hold: Hold | None) -> Factor | None:
    """That of the weapon which made the hold."""
    weapon = cast("Weapon | None", holder.wielding(hold.weapon) if hold else None)
    if weapon and weapon.grab and weapon.grab.dc != 0:
        dc = rolls.of_weapon(holder, weapon, "grab.dc", weapon.grab.dc)
        return term(dc, f"{holder.name}’s escape DC")
    return None


def gulps(bout: Bout) -> bool:
    dc = _printed_dc(bout.actor, bout.at.hold(bout.who, bout.whom))
    return not _save(bout, "strength", dc).made(bout.play)[0]


def breaks_free(bout: Bout) -> bool:
    me, holder = bout.actor, bout.target
    dc = _printed_dc(holder, bout.at.hold(holder.id, me.id))
    skill = rolls.best(bout, me, "athletics", "acrobatics")
    if bout.is_2014() and not dc:
        return _contest(bout, "escape", skill, "athletics")
    keeps, why = _own_edge(bout, [])
    need = rolls.to_reach(dc or own(bout, holder, "grapple_dc"))
    factors = [need, own(bout, me, skill), rolls.thumb(bout)]
    return d20(me, ("trying", f"escape{why}"), factors, keeps).made(bout.play)[0]
