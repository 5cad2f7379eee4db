"""The actions that every game has. A rule set may add requirements or change the cost."""

from typing import TypeVar

from rules.engine import (
    A_CARRIED_WEAPON,
    A_HOLDER,
    A_LOOSE_WEAPON,
    A_VICTIM,
    ANOTHERS_HOLD,
    DONE,
    FREE,
    FREED,
    NO_ONE,
    THE_TURN,
    Action,
    AnyContext,
    AnyPosition,
    Cost,
    Declaration,
    Effect,
    Fighter,
    Formula,
    Hold,
    Note,
    Outcome,
    Position,
    Presentation,
    Requirement,
    Tag,
    drop_weapon,
    effect,
    formula,
    number,
    requirement,
    swapped,
    value,
)
from rules.errors import Invalid, NotAllowed

B = TypeVar("B", bound=AnyContext)
H = TypeVar("H", bound=Hold)

_OUR_OWN_RULE = "The text does not cover this action. [R]"
MOVING_IS_THE_GMS = "The GM says whether they can walk or be dragged, as no rule covers that."


def is_held(position: AnyPosition, fighter: Fighter) -> bool:
    return bool(position.holds_on(fighter.id))


@requirement("{target} has a weapon that is not natural", "{target} has no weapon to lose")
def target_is_armed(context: AnyContext) -> bool:
    return context.position.can_be_lost(context.target.weapon)


def learned(name: str, hides: bool = False) -> Requirement[AnyContext]:
    """Return a requirement that the actor has learned the named action.

    With `hides`, the action is not listed at all for a fighter who has not.
    """
    return requirement("", "{actor} has not learned this", hides)(
        lambda context: context.actor.sheet.has_learned(name)
    )


@effect("the {weapon} falls")
def weapon_falls(context: AnyContext) -> None:
    drop_weapon(context.runner, context.whom)


@effect("{actor} lets go")
def lets_go(context: AnyContext) -> None:
    limb = context.declared.limb
    hold = context.position.hold(context.who, context.whom, limb)
    if hold and limb:
        context.runner.lose_hold(hold, "lets-go")
    else:
        context.runner.end_hold(context.who, context.whom, "lets-go")


# Holding several victims


def _other_victims(context: AnyContext) -> tuple[list[int], int]:
    """Return whom the actor holds besides the target, oldest first, and the most they can hold.

    The limit may be an unknown number, so it is looked up only if there are other victims.
    """
    others = [
        hold.victim
        for hold in context.position.holds_by(context.who)
        if hold.victim != context.whom
    ]
    return others, value(context.runner, number(context.actor, "holds")) if others else 1


@effect("{actor} lets go of anyone else, unless able to hold several [R]")
def lets_go_of_others(context: AnyContext) -> None:
    others, most = _other_victims(context)
    for victim in others if most == 1 else ():
        context.runner.end_hold(context.who, victim, "lets-go")


def make_room(context: AnyContext) -> None:
    """End the actor's oldest holds, until a hold on the target would be within their limit."""
    others, most = _other_victims(context)
    for victim in others[: max(0, len(others) + 1 - most)]:
        context.runner.end_hold(context.who, victim, "lets-go")


def check_victims(position: AnyPosition) -> None:
    """Raise Invalid if a fighter holds more victims than their sheet allows."""
    holders = [hold.holder for hold in position.holds]
    for fighter in position.fighters:
        most = fighter.sheet.holds
        if most and holders.count(fighter.id) > most:
            raise Invalid(f"{fighter.name} is holding too many victims")


# Standing up


@requirement("{actor} is prone", "{actor} is not prone")
def _is_prone(context: AnyContext) -> bool:
    return context.actor.prone


@effect("{actor} lets go of anyone held down")
def _lets_up(context: AnyContext) -> None:
    for hold in context.position.holds_by(context.who):
        if hold.holds_down():
            context.runner.end_hold(context.who, hold.victim, "lets-go")


@effect("{actor} stands up")
def _stands(context: AnyContext) -> None:
    stand_up(context, context.who)


def stand_up(context: AnyContext, who: int) -> None:
    """Make a fighter no longer prone, and log that they stand."""
    context.runner.change(who, prone=False)
    context.runner.note("stands", context.position.fighter(who).name)


def _is_prone_and_in_no_hold(context: AnyContext) -> bool:
    return context.actor.prone and not (
        context.position.holds_on(context.who) or context.position.holds_by(context.who)
    )


STAND: Action[AnyContext] = Action(
    "stand",
    "Stand up",
    targeting=NO_ONE,
    cost=THE_TURN,
    requires=(_is_prone,),
    gives_up=(_lets_up,),
    outcomes=(Outcome(DONE, _stands),),
    is_urgent=_is_prone_and_in_no_hold,
    notes=(_OUR_OWN_RULE,),
    presentation=Presentation("body-balance"),
    tags=(Tag.STAND,),
)


# Weapons, passing and letting go


@effect("{actor} picks up the {weapon}")
def _picks_up(context: AnyContext) -> None:
    me, name = context.actor, context.declared.weapon
    weapon = next(weapon for weapon in me.carried + context.position.ground if str(weapon) == name)
    if weapon in me.carried:
        context.runner.change(me.id, weapon=weapon, carried=swapped(me.carried, weapon, None))
    else:
        context.runner.change(me.id, weapon=weapon)
        context.runner.set(ground=swapped(context.position.ground, weapon, None))
    context.runner.note("picks-up", me.name, name)


PICK_UP: Action[AnyContext] = Action(
    "pick-up",
    "Pick up",
    targeting=A_LOOSE_WEAPON,
    cost=THE_TURN,
    outcomes=(Outcome(DONE, _picks_up),),
    notes=(
        "The fighter must be unarmed. One that is carried comes before one on the ground.",
        _OUR_OWN_RULE,
    ),
    presentation=Presentation("card-pickup"),
    tags=(Tag.PICK_UP,),
)


@effect("{actor} changes to the {weapon}")
def _changes_weapon(context: AnyContext) -> None:
    me, name = context.actor, context.declared.weapon
    weapon = next(weapon for weapon in me.carried if str(weapon) == name and weapon != me.weapon)
    context.runner.change(me.id, weapon=weapon, carried=swapped(me.carried, weapon, me.weapon))


CHANGE_WEAPON: Action[AnyContext] = Action(
    "change-weapon",
    "Change weapon",
    targeting=A_CARRIED_WEAPON,
    outcomes=(Outcome(DONE, _changes_weapon),),
    notes=("It costs what an attack does. The weapon in hand is put away, and not dropped. [R]",),
    presentation=PICK_UP.presentation,
)


def _holds_with_upkeep(context: AnyContext) -> list[Hold]:
    """Return the actor's holds that do something by themselves each turn, such as a choke."""
    return [hold for hold in context.position.holds_by(context.who) if hold.upkeep()]


@formula("the fighter does nothing new, and any hold goes on")
def _what_goes_on(context: AnyContext) -> str:
    """Describe passing, by naming any holds that the actor keeps up meanwhile."""
    kept = [
        f"the {h.upkeep()} on {context.position.fighter(h.victim).name}"
        for h in _holds_with_upkeep(context)
    ]
    return f"keep up {' and '.join(kept)}" if kept else "do nothing"


@effect("{what}", what=_what_goes_on)
def _passes(context: AnyContext) -> None:
    context.runner.note("passes", context.actor.name)


PASS: Action[AnyContext] = Action(
    "pass",
    "Pass",
    targeting=NO_ONE,
    cost=THE_TURN,
    outcomes=(Outcome(DONE, _passes),),
    is_urgent=_holds_with_upkeep,
    tags=(Tag.WAIT,),
    notes=(_OUR_OWN_RULE,),
)

RELEASE: Action[AnyContext] = Action(
    "release",
    "Let go",
    targeting=A_VICTIM,
    cost=FREE,
    outcomes=(Outcome(DONE, lets_go),),
    notes=("It can be done at any time. [R]",),
    presentation=Presentation("open-palm"),
    tags=(Tag.RELEASE,),
)


# Breaking a hold


def hold_to_break(position: Position[Fighter, H], declared: Declaration) -> H:
    """Return the target's hold on the actor, or on the victim whom the actor is helping.

    Raise NotAllowed if there is no such hold.
    """
    hold = position.any_hold(declared.target, declared.victim or declared.who, declared.limb)
    if hold is None:
        raise NotAllowed("There is no such hold")
    return hold


@formula("the victim is free")
def _freedom(context: AnyContext) -> str:
    """Say that the victim is free, and from whom if others also hold them."""
    victim = context.position.fighter(context.declared.victim or context.who)
    if not context.position.holds_on(victim.id)[1:]:
        return f"{victim.name} is free"
    hold, limb = hold_to_break(context.position, context.declared), context.declared.limb
    holder = f"{context.target.name}’s {limb}" if limb else context.position.holder_name(hold)
    return f"{victim.name} is free of {holder}"


@effect("{freedom}", freedom=_freedom)
def victim_is_free(context: AnyContext) -> None:
    context.broken = hold = hold_to_break(context.position, context.declared)
    context.runner.lose_hold(hold, "breaks-free")


@effect(unchanged="the hold stays")
def hold_stays(context: AnyContext) -> None:
    victim = context.position.fighter(hold_to_break(context.position, context.declared).victim)
    context.runner.note("still-held", context.target.name, victim.name)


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
    """Build a game's action for breaking out of a hold, from its roll and its outcomes."""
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
        presentation=Presentation(
            "breaking-chain",
            "Free!",
            "escape",
            "I am held",
            "wriggle out",
            says="I try to break free",
        ),
        tags=(Tag.ESCAPE,),
    )


def pulling_off(breaking: Action[B], gives_up: tuple[Effect[B], ...] = ()) -> Action[B]:
    """Build the action that frees somebody else, with the same roll as breaking free."""
    return Action(
        "pull-off",
        "Pull off",
        breaking.outcomes,
        breaking.resolve,
        breaking.requires,
        ANOTHERS_HOLD,
        breaking.cost,
        gives_up,
        notes=("The fighter tries for the victim, with their own numbers.", _OUR_OWN_RULE),
        presentation=Presentation("pull", "Pulled off!"),
        tags=(Tag.HELP_ESCAPE,),
    )
