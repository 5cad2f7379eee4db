"""Starting a grapple, keeping it up and getting out, and attacks, which may start one."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from rules.engine.definitions.actions import (
    FAILURE,
    SUCCESS,
    Action,
    Cost,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import HELD
from rules.engine.running.checks import Factor
from rules.engine.running.consequences import put_out
from rules.engine.running.context import Formula, formula
from rules.engine.values.dice import Dice
from rules.games.d20 import actions, holds
from rules.games.d20.actions import GRAPPLES
from rules.games.d20.holds import grapplers
from rules.games.d20.records import GRAPPLED, PINNED, SWALLOWED
from rules.games.d20.rolls import own, term
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import FELLED, or_nothing, verdict
from rules.games.d20.third.attacks import circumstances
from rules.games.d20.third.beasts import CONSTRICTS, GRIP_WOUNDS, limb_penalty
from rules.games.d20.third.records import TWO_HANDED, Weapon
from rules.games.d20.third.turns import MOVE, STANDARD, FullAttack
from rules.games.d20.turns import Spend
from rules.games.pf1 import manoeuvres
from rules.games.pf1.manoeuvres import succeeds
from rules.games.pf1.records import Bout

HANDS_FULL = 4
KEEPING_BONUS = 5
UNPINNED_PENALTY = 10  # to tie up
CONCENTRATION_DC = 10


def _keeping_cost(bout: Bout) -> Cost:
    return MOVE if bout.actor.has("greater-grapple") else STANDARD


KEEPING = Spend(
    1, False, "a standard action, or a move action with Greater Grapple", varies=_keeping_cost
)
ECONOMY = FullAttack(KEEPING, rakes_are_free=True)


def _grip(bout: Bout) -> list[Factor]:
    has_full_hands = bout.actor.weapon is not None
    return [
        term(-HANDS_FULL * has_full_hands, "Without two free hands"),
        term(KEEPING_BONUS * holds.is_from_an_earlier_round(bout), "Holding on"),
        limb_penalty(bout, bout.who, bout.whom),
    ]


def _why_not_start(bout: Bout) -> str:
    at, name = bout.at, bout.target.name
    if at.hold(bout.whom, bout.who):
        return f"To take over {name}’s grapple, use Reverse"
    if not bout.has_room():
        return f"Only the first to grapple {name} makes checks. Others aid"
    is_full = bout.actor.sheet.holds and not holds.can_hold_another(bout)
    is_busy = at.holds_by(bout.who) and not bout.actor.sheet.holds and grapplers(at, bout.who)
    return f"{bout.actor.name} is holding another" if is_full or is_busy else ""


def _starts(bout: Bout) -> str:
    factors = _grip(bout) + circumstances(bout, False)
    return verdict(succeeds(bout, "grapple", "grapple", factors))


@effect("{actor} grapples {target}")
def takes_hold(bout: Bout) -> None:
    holds.take(bout, GRAPPLED, bout.hold_end())


GRAPPLE: Action[Bout] = Action(
    "grapple",
    "Grapple",
    or_nothing(takes_hold, CONSTRICTS) + (Outcome(FELLED),),
    manoeuvres.provoking(_starts, f", at −{HANDS_FULL} with a weapon in hand [R]"),
    (Requirement("nobody holds the target, and the fighter holds no other", _why_not_start),),
    cost=STANDARD,
    details=(attacks.OPENING,),
    becomes=lambda bout: _HOLD_ON if bout.at.hold(bout.who, bout.whom) else None,
    aim=HELD,
    tags=(Tag.MANOEUVRE, Tag.GRAPPLE, Tag.HOLD, Tag.KEEPS_HOLD),
    group=GRAPPLES,
    notes=(
        "The holder and the victim are then both grappled.",
        "The hold lapses in any later turn of the holder’s without a check. On one’s own victim, "
        "this is that check.",
    ),
    look=actions.GRAPPLING,
)

# Keeping hold


def _keeps(words: str, unless_pinned: int = 0) -> Formula[Bout, str]:
    """Return the check that keeps a hold up. `unless_pinned` is a penalty on a loose victim."""

    def work(bout: Bout) -> str:
        penalty = 0 if bout.at.held_as(bout.whom, PINNED) else -unless_pinned
        factors = _grip(bout) + [term(penalty, "Not pinned")] + circumstances(bout, False)
        return verdict(succeeds(bout, words, "grapple", factors))

    return Formula(f"CMB against CMD, at +{KEEPING_BONUS} from the hold’s second round", work)


@effect("the hold goes on")
def _holds_on(bout: Bout) -> None:
    hold = bout.at.hold(bout.who, bout.whom)
    if hold:
        bout.play.put_hold(replace(hold, end=bout.hold_end()))


@formula("the target is free; with Greater Grapple, only if no check succeeds this turn")
def _loss_words(bout: Bout) -> str:
    return (
        "the hold is not yet kept up"
        if bout.actor.has("greater-grapple")
        else f"{bout.target.name} is free"
    )


@effect("{loss}", risk="may lose hold", loss=_loss_words)
def _loses_hold(bout: Bout) -> None:
    if not bout.actor.has("greater-grapple"):
        bout.play.end_hold(bout.who, bout.whom, "breaks-free")


def _keeping(name: str, label: str, look: Look, *effects: Effect[Any], **more: Any) -> Action[Bout]:
    outcomes = (Outcome(SUCCESS, *effects, is_goal=True), Outcome(FAILURE, _loses_hold))
    action = Action(
        name,
        label,
        outcomes,
        _keeps(name),
        (),
        ONE_HELD,
        KEEPING,
        tags=(Tag.MANOEUVRE, Tag.KEEPS_HOLD),
    )
    return replace(replace(action, is_urgent=holds.has_one_due), group=GRAPPLES, look=look, **more)


_HOLD_ON: Action[Bout] = _keeping(
    "grapple", "Grapple", actions.GRAPPLING, _holds_on, GRIP_WOUNDS, CONSTRICTS
)


def _close_weapon(bout: Bout) -> Weapon:
    usable = [
        w for w in cast("list[Weapon]", bout.actor.ready()) if w.grip != TWO_HANDED and not w.rake
    ]
    hold = bout.at.hold(bout.who, bout.whom)
    named = [w for w in usable if w.name == (bout.declared.weapon or (hold and hold.weapon))]
    return (named + usable)[0]


def _close_blow(bout: Bout) -> tuple[Dice | None, bool]:
    """And whether it is lethal."""
    return _close_weapon(bout).damage, bout.declared.harm == "lethal"


@formula("an unarmed strike’s, a natural attack’s or a one-handed weapon’s")
def _close_damage(bout: Bout) -> str:
    return attacks.harm_words(*_close_blow(bout))


@effect("{dice} damage", dice=_close_damage)
def _mauls(bout: Bout) -> None:
    attacks.harm(bout, *_close_blow(bout))


DAMAGE = _keeping(
    "damage",
    "Damage",
    actions.SQUEEZING,
    _mauls,
    CONSTRICTS,
    _holds_on,
    details=(attacks.choice_of_harm(lambda bout: _close_weapon(bout) != bout.sheet().fists()),),
    notes=("Damage from a grab is not dealt on top of it. [R]",),
)
MOVE_THEM = _keeping(
    "move", "Move", actions.DRAGGING, third.MOVES, GRIP_WOUNDS, CONSTRICTS, _holds_on
)


@effect("{actor} pins {target}")
def pins(bout: Bout) -> None:
    holds.take(bout, PINNED, bout.hold_end())


PIN = _keeping(
    "pin",
    "Pin",
    actions.PINNING,
    pins,
    GRIP_WOUNDS,
    CONSTRICTS,
)
TIE_UP = _keeping(
    "tie-up",
    "Tie up",
    Look("imprisoned", "Tied up!", "bind", "rope"),
    Effect("{target} is tied up", lambda bout: put_out(bout.play, bout.whom, "bound")),
    is_urgent=None,
    resolve=_keeps("tie up", UNPINNED_PENALTY),
    notes=(
        f"It is at −{UNPINNED_PENALTY} unless the target is pinned. One who is tied up is out of "
        "the fight, and slipping the ropes stays on paper. [R]",
    ),
)
SWALLOW = _keeping(
    "swallow",
    "Swallow",
    actions.SWALLOWING,
    beasts.BITES,
    CONSTRICTS,
    holds.swallows,
    requires=beasts.CAN_SWALLOW,
    is_urgent=None,
    notes=beasts.SWALLOWING_NOTES
    + ("That is usually a tenth of its hit points. The GM bars swallowing until it heals. [R]",),
)

# Getting out


@formula("CMB against the holder’s CMD for grappling [R]")
def _breaks(bout: Bout) -> str:
    factors = [own(bout, bout.actor, "cmb")] + circumstances(bout, False)
    tags = (Tag.ESCAPE, Tag.ATTACK, Tag.GRAPPLE)
    check = manoeuvres.against_cmd(bout, "break free of", Tag.GRAPPLE, factors, *tags)
    return verdict(check.made(bout.play)[0])


@formula("Escape Artist against the holder’s CMD for grappling; naturals do not count")
def _slips(bout: Bout) -> str:
    factors = [own(bout, bout.actor, "escape_artist")] + circumstances(bout, False)
    tags = (Tag.ESCAPE, Tag.CHECK, Tag.ESCAPE_ARTIST)
    check = manoeuvres.against_cmd(bout, "slip free of", Tag.GRAPPLE, factors, *tags)
    return verdict(replace(check, naturals=False).made(bout.play)[0])


def _stays_held(bout: Bout) -> bool:
    hold = bout.at.hold(bout.whom, bout.who)
    return hold is not None and hold.kind in (
        (SWALLOWED,) if bout.house().escape_frees else (SWALLOWED, PINNED)
    )


@formula("the fighter is free")
def _way_out(bout: Bout) -> str:
    return f"{bout.actor.name} is {'merely grappled' if _stays_held(bout) else 'free'}"


@effect("{how}", how=_way_out)
def _gets_out(bout: Bout) -> None:
    if _stays_held(bout):
        takes_hold.apply(bout.reversed())
    else:
        bout.play.end_hold(bout.whom, bout.who, "breaks-free")


ESCAPE: Action[Bout] = actions.escaping(
    _breaks,
    or_nothing(_gets_out),
    STANDARD,
    group=GRAPPLES,
    notes=("It frees one who is pinned wholly, unless the settings say not. [R]",),
)
ESCAPE_ARTIST: Action[Bout] = replace(
    ESCAPE, name="escape-artist", label="Escape Artist", resolve=_slips
)


@effect("{actor} grapples {target} instead")
def _turns_the_tables(bout: Bout) -> None:
    bout.play.end_hold(bout.whom, bout.who, "breaks-free")
    takes_hold.apply(bout)


@requirement("an escape would free {actor}", "{actor} must first get out of the pin")
def _could_get_free(bout: Bout) -> bool:
    return not _stays_held(bout)


REVERSE: Action[Bout] = replace(
    ESCAPE,
    name="reverse",
    label="Reverse",
    requires=(_could_get_free,),
    aim=HELD,
    tags=(Tag.ESCAPE, Tag.HOLD),
    notes=(),
    outcomes=or_nothing(_turns_the_tables, CONSTRICTS),
    look=Look("acrobatic", "Reversed!", "turn the tables"),
)


CAST = third.casting(
    CONCENTRATION_DC,
    " + the grappler’s CMB",
    lambda bout: [own(bout, bout.at.fighter(grapplers(bout.at, bout.who)[0]), "cmb")],
    "One who is pinned can cast no spell with a somatic or material component.",
)

# Attack


def _why_not_attack(bout: Bout) -> str:
    weapon = bout.weapon()
    if bout.at.held_as(bout.who, SWALLOWED) and not weapon.is_light():
        return f"The {weapon.name} is not light, so it is no use inside"
    is_hampered = grapplers(bout.at, bout.who) and weapon.grip == TWO_HANDED
    return f"The {weapon.name} takes two hands, so it is no use in a grapple" if is_hampered else ""


def _gets_hold(bout: Bout) -> bool:
    by_limb = limb_penalty(bout, bout.who, bout.whom)
    return succeeds(bout, "grapple", "grapple", [by_limb])


def _topples(bout: Bout) -> bool:
    return succeeds(bout, "trip", "trip", [])


ATTACK: Action[Bout] = third.attacking(
    ECONOMY.of_an_attack,
    Requirement("in a grapple, the weapon takes one hand", _why_not_attack),
    beasts.on_a_hit(_gets_hold, _topples),
    "A rake takes no action. A grab on a hit needs a target no larger, unless the weapon says.",
)
