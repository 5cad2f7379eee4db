"""Taking, keeping and losing holds, as all four games have them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    LONGEST_NAME,
    NO_DICE,
    OWN_EFFECT,
    Amount,
    Effect,
    End,
    Mark,
    Requirement,
    can_be_held,
    drop_weapon,
    effect,
    is_only_asleep,
    put_mark,
    requirement,
)
from rules.games.d20 import sizes
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import (
    ATTACHED,
    ENTANGLED,
    GRAPPLED,
    INSIDE,
    LOOSE,
    RESTRAINED,
    SWALLOWED,
    TETHERED,
    is_firmer,
)
from rules.games.d20.limbs import can_hold_another
from rules.games.d20.records import (
    MOST_USES,
    ActionContext,
    Fighter,
    Hold,
    Position,
    Runner,
)
from rules.games.d20.rolls import number_or_unknown, tell
from rules.games.d20.special.records import ATTACK, HAND, STOMACH, TRIGGERS, HoldType, slug
from rules.games.d20.tags import Tag

FALLEN = ("unconscious", "down", "dead")


def grapplers(position: Position, who: int) -> list[int]:
    """Return the ids of those whom a fighter counts as grappling with.

    They are the fighter's holders, then any victims who are not inside them or held by one limb.
    A fighter who is attached to another is grappling, but the other is not.
    """
    holders = [h.holder for h in position.holds_on(who) if not (h.thing or h.kind in LOOSE)]
    apart = INSIDE + (TETHERED, ENTANGLED)
    return holders + [
        h.victim for h in position.holds_by(who) if not (h.by_limb or h.kind in apart)
    ]


def context_between(runner: Runner, who: int, whom: int) -> ActionContext:
    """Return a context for something that one fighter does to another, outside any action."""
    declared = runner.schema.declaration.record(who, "", whom)
    return cast("ActionContext", runner.rules.context(runner, declared))


def hold_between(context: ActionContext) -> Hold | None:
    """Return the actor's hold on the target, or else the target's hold on the actor."""
    return context.position.hold(context.who, context.whom) or context.position.hold(
        context.whom, context.who
    )


def is_from_an_earlier_round(context: ActionContext) -> bool:
    """Say whether the actor has held the target since an earlier round."""
    hold = context.position.hold(context.who, context.whom)
    return hold is not None and hold.since < context.position.round


def can_take(context: ActionContext, held: HoldType) -> bool:
    """Say whether the actor could take a hold of this type on the target now."""
    is_a_snare = held.thing and held.kind not in ("", GRAPPLED)
    is_immune = context.target.sheet.is_immune_to(RESTRAINED if is_a_snare else GRAPPLED)
    return (
        (held.kind in INSIDE + LOOSE[:2] or not is_immune)
        and can_be_held(context)
        and context.position.can_be_in_a_hold(context.target)
        and not (context.position.inside(context.who) or context.position.inside(context.whom))
        and (not held.size or sizes.fits(context, context.target, held.size))
        and can_hold_another(context, held.name)
    )


def is_the_last_hit_needed(context: ActionContext, held: HoldType) -> bool:
    """Say whether one more hit on the target this turn would be enough to take a hold."""
    return context.position.uses.count((context.who, held.name, context.whom)) + 1 >= held.hits


def has_hit_enough(context: ActionContext, held: HoldType) -> bool:
    """Count a hit with a weapon that grabs, and say whether there have been enough this turn."""
    is_enough = is_the_last_hit_needed(context, held)
    if held.hits > 1:
        note_use(context, held.name)
    return is_enough


def note_use(context: ActionContext, name: str) -> None:
    """Record that the actor has used a weapon or a move on the target this turn."""
    uses = context.position.uses[1 - MOST_USES :] + ((context.who, name, context.whom),)
    context.runner.set(uses=uses)


def hold_number(holder: Fighter, held: HoldType, name: str) -> Amount:
    """Return one of a hold type's numbers, or an unknown number if only the GM knows it."""
    return number_or_unknown(holder, f"hold_types.{held.name}.{name}", getattr(held, name))


@requirement("", "There is no hold with that limb")
def names_a_hold(context: ActionContext) -> bool:
    position, declared = context.position, context.declared
    if not declared.limb:
        return True
    if context.has_tag(Tag.RELEASE):
        return position.hold(context.who, context.whom, declared.limb) is not None
    return position.hold(context.whom, declared.victim or context.who, declared.limb) is not None


@requirement("", "{actor} can attack nobody else while it keeps its hold")
def may_attack_them(context: ActionContext) -> bool:
    position = context.position
    victims = [h.victim for h in position.holds_by(context.who) if position.type_of(h).only_victim]
    return not victims or context.whom in victims


def why_barred(context: ActionContext, name: str) -> str:
    """Return why a hold, or the weapon's limit on size, rules out an attack with it, or else ""."""
    position = context.position
    for hold in position.holds_by(context.who):
        if position.type_of(hold).bars == name and (
            hold.victim == context.whom or hold.kind in INSIDE
        ):
            return f"The {name} cannot be used while {position.hold_words(hold)}"
    return why_too_large_for(context, name) if context.actor.hold_type(name).must_fit else ""


@requirement("", "{actor} has a special move for the {weapon}", hides=True)
def _has_no_move_for_it(context: ActionContext) -> bool:
    name = context.weapon().name
    moves = [move for move in context.actor.sheet.moves if move.roll == ATTACK]
    return not any([move.weapon == name and slug(move.name) == slug(name) for move in moves])


# A plain attack must meet these in every game.
WEAPON_IS_USABLE: tuple[Requirement[ActionContext], ...] = (
    _has_no_move_for_it,
    Requirement("", lambda context: why_barred(context, context.weapon().name)),
)


def grapples_of_target(context: ActionContext) -> list[Hold]:
    """Return the actor's holds on the target, without tethers and others that do not grapple."""
    holds = context.position.holds_between(context.who, context.whom)
    return [hold for hold in holds if hold.kind not in LOOSE]


has_them_grappled = requirement("", "{actor} does not have {target} in a grapple")(
    grapples_of_target
)


def why_too_large_for(context: ActionContext, name: str = HAND) -> str:
    """Return a refusal if the target is too large for the actor's hold type of this name, or ""."""
    largest = context.actor.hold_type(name).size
    fits = not largest or sizes.fits(context, context.target, largest)
    return "" if fits else f"{context.target.name} is too large for {context.actor.name}’s {name}"


def _new_hold(context: ActionContext, **own: Any) -> Hold:
    """Return a hold that the actor takes on the target now. `own` gives its other fields."""
    position = context.position
    dates = {"since": position.round, "made_on_turn_of": position.actor or context.who}
    record = context.runner.schema.hold.record
    return cast("Hold", record(context.who, context.whom, "body", **dates | own))


def take(context: ActionContext, kind: str = GRAPPLED, end: End | None = None, **own: Any) -> None:
    """Give the actor a hold on the target, or change the one that they have, and log it.

    `own` gives values for any other fields of the hold. If it names no `weapon`, the actor's
    firmest hold is changed. The hold type's conditions come with the hold.
    """
    position, sheet, first = context.position, context.actor.sheet, _new_hold(context, **own)
    old = position.same_hold(first) if "weapon" in own else position.hold(context.who, context.whom)
    own = {"grappled_until": None, "grabbed_with": "", "is_unchecked": False} | own
    new = replace(old or first, kind=kind, **own)
    if kind in INSIDE:  # Being inside dates from now, however long they were held before.
        new = replace(new, since=first.since, made_on_turn_of=first.made_on_turn_of)
    held, in_hand = context.actor.hold_type(new.type_name()), context.actor.weapon
    is_in_hand = in_hand is not None and in_hand.name == new.weapon
    is_timed = any([move.cost in TRIGGERS[3:] for move in sheet.moves])
    new = replace(
        new,
        end=None if held.lasts or new.thing or kind in INSIDE else end,
        by_limb=new.by_limb or held.unhindered,
        hurts=held.damage != NO_DICE or is_timed,
        is_wielded=is_in_hand and not (new.thing or kind in INSIDE),
        has_dc=context.prints_escape_dc(),
    )
    if old and old.type_name() == new.type_name():
        context.runner.put_hold(new)
        tell(context, context.position.hold_words(new))
        return
    context.runner.put_hold(replace(new, cut=0))
    tell(context, context.position.hold_words(new))
    if old:
        context.runner.end_marks_with(old)
    _give_conditions(context, held, new.end_of_its_marks())


def _give_conditions(context: ActionContext, held: HoldType, end: End) -> None:
    """Give the target what a hold type does to its victim, until `end`."""
    give_conditions(context, held.conditions, end=end)
    shape = context.runner.schema.kinds["modifier"]
    modifiers = tuple([shape.read({"on": on, "by": held.hinders_by}) for on in held.hinders])
    if modifiers:
        name = (OWN_EFFECT + held.name)[:LONGEST_NAME]
        put_mark(context.runner, context.whom, Mark(name, context.who, 1, end, modifiers))


def give_conditions(
    context: ActionContext, names: tuple[str, ...], value: int = 1, end: End | None = None
) -> None:
    """Give the target each of the game's conditions that is named, unless they are immune to it."""
    runner, foe = context.runner, context.target
    for condition in runner.rules.conditions:
        if condition.name in names and not foe.sheet.is_immune_to(condition.name):
            tell(context, f"{foe.name} is {condition.label_with(value)}")
            condition.put(runner, foe.id, context.who, value, end)


def seize(context: ActionContext, held: HoldType, is_redone: bool = False, **own: Any) -> None:
    """Give the actor a hold of this type on the target.

    A firmer hold that the same limb has runs its course first, unless this `is_redone`.
    """
    if held.name != STOMACH:  # A swallowed victim's hold still names the limb that had them.
        own.update(weapon="" if held.name == HAND else held.name, thing=held.name * held.thing)
    position, context.taken = context.position, held.name
    old, main = position.same_hold(_new_hold(context, **own)), hold_between(context)
    if held.kind in INSIDE:
        _leave_other_holds(context, old if "weapon" in own else main)
    elif main and main.kind in INSIDE and not held.thing:
        old, is_redone = main, False
    is_spared = held.kind == RESTRAINED and context.target.sheet.is_immune_to(RESTRAINED)
    kind, end = GRAPPLED if is_spared else held.kind or GRAPPLED, context.hold_end()
    if old and is_redone:  # A grab that needed no check waits behind the new hold.
        own["grappled_until"] = old.end if old.is_unchecked else old.grappled_until
    if not old or is_redone or not is_firmer(old.kind, kind):
        take(context, kind, end, **own)
        return
    tell(context, context.position.hold_words(old))
    if kind == GRAPPLED and old.end:
        context.runner.put_hold(replace(old, grappled_until=end))


def _leave_other_holds(context: ActionContext, kept: Hold | None) -> None:
    """End the bodily holds by and on a target who goes inside the actor, but for `kept`.

    Anyone who is inside the target stays there.
    """
    for hold in context.position.holds:
        if context.whom in (hold.holder, hold.victim) and not (hold.thing or hold.kind in INSIDE):
            if hold.holder != context.who:
                context.runner.lose_hold(hold, "hold-ended")
            elif hold is not kept:
                context.runner.remove_hold(hold)


def stay_inside(runner: Runner, ended: Hold) -> None:
    """Put one who has left a swallower inside whoever has swallowed that swallower, if anyone."""
    position = runner.position
    outer = ended.kind in INSIDE and position.inside(ended.holder)
    if outer and position.can_be_in_a_hold(position.fighter(ended.victim)):
        seize(context_between(runner, outer.holder, ended.victim), position.type_of(outer))


def pass_on(context: ActionContext, old: Hold, held: HoldType, **own: Any) -> None:
    """Move the target from one of the actor's holds into one of this type, freeing the first limb.

    A firmer hold is not given up for it.
    """
    if old.limb() and not (held.thing or is_firmer(old.kind, held.kind)):
        context.runner.remove_hold(old)
        own.update(since=old.since, made_on_turn_of=old.made_on_turn_of)
    seize(context, held, **own)


def until_next_turn_ends(context: ActionContext) -> End:
    """Return the end of the actor's next turn, as the time at which something ends."""
    return context.position.next_turn_of(context.who, "end")


def extend(context: ActionContext, limb: str = "") -> None:
    """Make a limb's hold on the target, or else the firmest, last through the actor's next turn."""
    hold = context.position.hold(context.who, context.whom, limb)
    if hold and hold.end:
        context.runner.put_hold(replace(hold, end=until_next_turn_ends(context)))


@requirement("{target} is standing", "{target} is prone already")
def target_is_standing(context: ActionContext) -> bool:
    return not context.target.prone


@effect("{target} falls prone")
def target_falls(context: ActionContext) -> None:
    if not context.target.sheet.is_immune_to("prone"):
        context.runner.change(context.whom, prone=True)


@effect("{actor} falls prone", risk="you may fall")
def actor_falls(context: ActionContext) -> None:
    target_falls.apply(context.between(context.who, context.who))


def push(context: ActionContext, feet: int, words: str, along: Sequence[int] = ()) -> None:
    """Log that the target is moved, and end each hold that no longer reaches.

    Those in a hold stand 5 feet apart, so a push as long as its reach takes them beyond it. A
    hold between two who move `along` together stays.
    """
    position, things_have_reach = context.position, game_of(context.runner).things_have_reach
    tell(context, f"{context.target.name} is {'moved' if along else 'pushed'} {words}")
    for hold in position.holds:
        pair = (hold.holder, hold.victim)
        held = position.type_of(hold)
        if hold.thing:
            can_end = things_have_reach and (hold.kind, hold.victim) == (GRAPPLED, context.whom)
        else:
            comes_along = held.carries and hold.holder == context.whom
            stays = hold.kind in INSIDE + (ATTACHED,) or all([who in along for who in pair])
            can_end = context.whom in pair and not (stays or comes_along)
        if can_end and feet >= held.reach:
            context.runner.lose_hold(hold, "hold-ended")


def pushed(feet: int, up_to: str = "", keeps_own: bool = False) -> Effect[ActionContext]:
    """Return an effect that moves the target, as `push` does.

    `up_to` comes before the distance. With `keeps_own`, the actor's hold on the target stays.
    """
    distance = f"{up_to}{feet} feet"
    words = f"{{target}} is {'moved' if keeps_own else 'pushed'} {distance}"
    return Effect(words, lambda c: push(c, feet, distance, (c.who, c.whom) if keeps_own else ()))


def leave_the_fight(runner: Runner, who: int) -> None:
    """Settle the weapons and holds of a fighter who has gone out.

    One who falls drops only what is in their hand, and stays in any hold on them. One who is
    only asleep keeps whoever is inside them.
    """
    position, me = runner.position, runner.position.fighter(who)
    if position.inside(who) and me.weapon:
        runner.change(who, weapon=None, carried=(me.weapon,) + me.carried)
    elif me.out != "fled":
        drop_weapon(runner, who)
    for hold in position.holds_by(who):
        if hold.kind in INSIDE and is_only_asleep(runner, who):
            continue
        runner.lose_hold(hold, "hold-ends-out")
        victim, game = position.fighter(hold.victim), game_of(runner)
        is_floored = hold.kind == SWALLOWED and game.come_out_prone
        if is_floored and not victim.sheet.is_immune_to("prone"):
            runner.change(victim.id, prone=True)
        if hold.kind == SWALLOWED and me.out in FALLEN:
            game.leave_a_body(runner, hold)
    for hold in position.holds_on(who) if me.out not in FALLEN else ():
        if me.out == "fled" or hold.kind not in INSIDE:
            runner.lose_hold(hold, "hold-ends-out")
