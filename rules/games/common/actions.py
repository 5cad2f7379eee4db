"""What a fighter can do in every game. A rule set may add requirements, or change the cost."""

from __future__ import annotations

from typing import TypeVar

from rules.engine.definitions.actions import (
    DONE,
    FREE,
    THE_TURN,
    Action,
    Cost,
    Effect,
    Look,
    Note,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import FREED
from rules.engine.definitions.targeting import (
    A_CARRIED_WEAPON,
    A_HOLDER,
    A_LOOSE_WEAPON,
    A_VICTIM,
    ANOTHERS_HOLD,
    NO_ONE,
)
from rules.engine.errors import Invalid, NotAllowed
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import AnyBout, Formula, formula
from rules.engine.running.unknowns import number, value
from rules.engine.running.weapons import swapped
from rules.engine.state.modifiers import Tag
from rules.engine.state.moves import Declaration
from rules.engine.state.position import AnyPosition, Fighter, Hold, Position

B = TypeVar("B", bound=AnyBout)
H = TypeVar("H", bound=Hold)

_OURS = "The text does not cover this action. [R]"


def is_held(at: AnyPosition, fighter: Fighter) -> bool:
    return bool(at.holds_on(fighter.id))


@requirement("{target} has a weapon that is not natural", "{target} has no weapon to lose")
def target_is_armed(bout: AnyBout) -> bool:
    return bout.at.can_be_lost(bout.target.weapon)


def learned(name: str, hides: bool = False) -> Requirement[AnyBout]:
    return requirement("", "{actor} has not learned this", hides)(
        lambda bout: bout.actor.sheet.has_learned(name)
    )


@effect("the {weapon} falls")
def weapon_falls(bout: AnyBout) -> None:
    drop_weapon(bout.play, bout.whom)


@effect("{actor} lets go")
def lets_go(bout: AnyBout) -> None:
    bout.play.end_hold(bout.who, bout.whom, "lets-go")


# Many arms


def _other_victims(bout: AnyBout) -> tuple[list[int], int]:
    """Longest held first, and how many the actor can hold. That is asked only if there are any."""
    others = [hold.victim for hold in bout.at.holds_by(bout.who) if hold.victim != bout.whom]
    return others, value(bout.play, number(bout.actor, "holds")) if others else 1


@effect("{actor} lets go of anyone else, unless able to hold several [R]")
def lets_go_of_others(bout: AnyBout) -> None:
    others, most = _other_victims(bout)
    for victim in others if most == 1 else ():
        bout.play.end_hold(bout.who, victim, "lets-go")


def make_room(bout: AnyBout) -> None:
    """For a hold on the target: one past the limit ends the oldest."""
    others, most = _other_victims(bout)
    for victim in others[: max(0, len(others) + 1 - most)]:
        bout.play.end_hold(bout.who, victim, "lets-go")


def check_victims(at: AnyPosition) -> None:
    holders = [hold.holder for hold in at.holds]
    for fighter in at.fighters:
        most = fighter.sheet.holds
        if most and holders.count(fighter.id) > most:
            raise Invalid(f"{fighter.name} is holding too many victims")


# Standing up


@requirement("{actor} is prone", "{actor} is not prone")
def _is_prone(bout: AnyBout) -> bool:
    return bout.actor.prone


@effect("{actor} lets go of anyone held down")
def _lets_up(bout: AnyBout) -> None:
    for hold in bout.at.holds_by(bout.who):
        if hold.holds_down():
            bout.play.end_hold(bout.who, hold.victim, "lets-go")


@effect("{actor} stands up")
def _stands(bout: AnyBout) -> None:
    stand_up(bout, bout.who)


def stand_up(bout: AnyBout, who: int) -> None:
    bout.play.change(who, prone=False)
    bout.play.note("stands", bout.at.fighter(who).name)


def _lies_alone(bout: AnyBout) -> bool:
    return bout.actor.prone and not (bout.at.holds_on(bout.who) or bout.at.holds_by(bout.who))


STAND: Action[AnyBout] = Action(
    "stand",
    "Stand up",
    whom=NO_ONE,
    cost=THE_TURN,
    requires=(_is_prone,),
    gives_up=(_lets_up,),
    outcomes=(Outcome(DONE, _stands),),
    is_urgent=_lies_alone,
    notes=(_OURS,),
    look=Look("body-balance"),
    tags=(Tag.STAND,),
)


# Weapons, passing and letting go


@effect("{actor} picks up the {weapon}")
def _picks_up(bout: AnyBout) -> None:
    me, name = bout.actor, bout.declared.weapon
    weapon = next(weapon for weapon in me.carried + bout.at.ground if str(weapon) == name)
    if weapon in me.carried:
        bout.play.change(me.id, weapon=weapon, carried=swapped(me.carried, weapon, None))
    else:
        bout.play.change(me.id, weapon=weapon)
        bout.play.set(ground=swapped(bout.at.ground, weapon, None))
    bout.play.note("picks-up", me.name, name)


PICK_UP: Action[AnyBout] = Action(
    "pick-up",
    "Pick up",
    whom=A_LOOSE_WEAPON,
    cost=THE_TURN,
    outcomes=(Outcome(DONE, _picks_up),),
    notes=(
        "The fighter must be unarmed. One that is carried comes before one on the ground.",
        _OURS,
    ),
    look=Look("card-pickup"),
    tags=(Tag.PICK_UP,),
)


@effect("{actor} changes to the {weapon}")
def _changes_weapon(bout: AnyBout) -> None:
    me, name = bout.actor, bout.declared.weapon
    weapon = next(weapon for weapon in me.carried if str(weapon) == name and weapon != me.weapon)
    bout.play.change(me.id, weapon=weapon, carried=swapped(me.carried, weapon, me.weapon))


CHANGE_WEAPON: Action[AnyBout] = Action(
    "change-weapon",
    "Change weapon",
    whom=A_CARRIED_WEAPON,
    outcomes=(Outcome(DONE, _changes_weapon),),
    notes=("It costs what an attack does. The weapon in hand is put away, and not dropped. [R]",),
    look=PICK_UP.look,
)


def _kept_up(bout: AnyBout) -> list[Hold]:
    return [hold for hold in bout.at.holds_by(bout.who) if hold.upkeep()]


@formula("the fighter does nothing new, and any hold goes on")
def _what_goes_on(bout: AnyBout) -> str:
    kept = [f"the {h.upkeep()} on {bout.at.fighter(h.victim).name}" for h in _kept_up(bout)]
    return f"keep up {' and '.join(kept)}" if kept else "do nothing"


@effect("{what}", what=_what_goes_on)
def _passes(bout: AnyBout) -> None:
    bout.play.note("passes", bout.actor.name)


PASS: Action[AnyBout] = Action(
    "pass",
    "Pass",
    whom=NO_ONE,
    cost=THE_TURN,
    outcomes=(Outcome(DONE, _passes),),
    is_urgent=_kept_up,
    tags=(Tag.WAIT,),
    notes=(_OURS,),
)

RELEASE: Action[AnyBout] = Action(
    "release",
    "Let go",
    whom=A_VICTIM,
    cost=FREE,
    outcomes=(Outcome(DONE, lets_go),),
    notes=("It can be done at any time. [R]",),
    look=Look("open-palm"),
    tags=(Tag.RELEASE,),
)


# Breaking a hold


def hold_to_break(at: Position[Fighter, H], declared: Declaration) -> H:
    """The target's hold on the actor, or on whom they are helping."""
    hold = at.hold(declared.target, declared.victim or declared.who)
    if hold is None:
        raise NotAllowed("There is no such hold")
    return hold


@formula("the victim is free")
def _freedom(bout: AnyBout) -> str:
    victim = bout.at.fighter(bout.declared.victim or bout.who)
    has_other_holders = bout.at.holds_on(victim.id)[1:]
    return f"{victim.name} is free" + (f" of {bout.target.name}" if has_other_holders else "")


@effect("{freedom}", freedom=_freedom)
def victim_is_free(bout: AnyBout) -> None:
    bout.broken = hold = hold_to_break(bout.at, bout.declared)
    bout.play.end_hold(hold.holder, hold.victim, "breaks-free")


@effect(unchanged="the hold stays")
def hold_stays(bout: AnyBout) -> None:
    victim = bout.at.fighter(hold_to_break(bout.at, bout.declared).victim)
    bout.play.note("still-held", bout.target.name, victim.name)


def breaking_free(
    name: str,
    label: str,
    resolve: Formula[B, str],
    outcomes: tuple[Outcome[B], ...],
    requires: tuple[Requirement[B], ...] = (),
    cost: Cost = THE_TURN,
    gives_up: tuple[Effect[B], ...] = (),
    notes: tuple[Note, ...] = (),
) -> Action[B]:
    return Action(
        name,
        label,
        outcomes,
        resolve,
        requires,
        A_HOLDER,
        cost,
        gives_up,
        aim=FREED,
        is_urgent=bool,
        notes=notes,
        look=Look("breaking-chain", "Free!", "escape", "I am held", "wriggle out"),
        tags=(Tag.ESCAPE,),
    )


def pulling_off(breaking: Action[B], gives_up: tuple[Effect[B], ...] = ()) -> Action[B]:
    """The same roll as breaking free, made for somebody else."""
    return Action(
        "pull-off",
        "Pull off",
        breaking.outcomes,
        breaking.resolve,
        breaking.requires,
        ANOTHERS_HOLD,
        breaking.cost,
        gives_up,
        notes=("The fighter tries for the victim, with their own numbers.", _OURS),
        look=Look("pull", "Pulled off!"),
        tags=(Tag.HELP_ESCAPE,),
    )
