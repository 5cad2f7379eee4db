"""What one who is held can do in PF1: escape, reverse the hold, or cast a spell."""

from dataclasses import replace
from typing import cast

from rules.engine import (
    FAILURE,
    HELD,
    SUCCESS,
    Action,
    Check,
    Factor,
    Outcome,
    Presentation,
    effect,
    formula,
    requirement,
)
from rules.games.common.actions import hold_to_break, victim_is_free
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import GRAPPLES, or_nothing, verdict
from rules.games.d20.holds import grapplers, stay_inside
from rules.games.d20.kinds import ENGULFED, GRAPPLED, LOOSE, PINNED, SWALLOWED
from rules.games.d20.records import Hold
from rules.games.d20.rolls import sheet_factor, term
from rules.games.d20.special.freeing import (
    escapable,
    printed_dc,
    type_to_break,
)
from rules.games.d20.special.playing import AFTER_A_FAILED_ESCAPE
from rules.games.d20.special.records import BY_SKILL, USUAL
from rules.games.d20.tags import Tag
from rules.games.d20.third import actions as third
from rules.games.d20.third.attacks import circumstances
from rules.games.d20.third.beasts import CONSTRICTS
from rules.games.d20.third.turns import STANDARD
from rules.games.pf1 import manoeuvres
from rules.games.pf1.grappling import ROPE, ROPE_DC, takes_hold
from rules.games.pf1.records import ActionContext

CONCENTRATION_DC = 10
CMD_BASE = 10


def _escape_check(context: ActionContext, factors: list[Factor], *tags: str) -> Check:
    """Return a roll to get free, against a hold's own DC or else the holder's CMD."""
    hold, held = hold_to_break(context.position, context.declared), type_to_break(context)
    factors, tags = factors + circumstances(context, False), tags + third.escape_tags(context)
    dc = printed_dc(context)
    if not (dc or hold.thing):
        return manoeuvres.against_cmd(context, "get free of", Tag.GRAPPLE, factors, *tags)
    base = rolls.to_reach(term(CMD_BASE if held.bonus != 0 else ROPE_DC, f"The {held.name}"))
    need = [dc] if dc else [base] + rolls.on_the_dc(_bonus_of_thing(context, hold))
    check = rolls.d20(context, ("trying", f"get free of the {held.name}"), need + factors, *tags)
    is_too_hard = held.name == ROPE and (check.as_roll(context.runner).need or 21) > 20
    return replace(check, naturals=not is_too_hard)


def _bonus_of_thing(context: ActionContext, hold: Hold) -> list[Factor]:
    """Return the CMB of a thing that holds, which for a rope is that of whoever tied it."""
    maker, held = context.position.fighter(hold.holder), context.position.type_of(hold)
    if held.bonus != 0:
        return [term(holds.hold_number(maker, held, "bonus"), f"The CMB of the {held.name}")]
    return [] if held.dc != 0 else manoeuvres.cmb(context, maker)


@formula("CMB against the holder’s CMD for grappling [R], or against a hold’s own DC")
def _roll_escape(context: ActionContext) -> str:
    if third.escapes_surely(context):
        return SUCCESS
    check = _escape_check(context, manoeuvres.cmb(context, context.actor), Tag.ATTACK, Tag.GRAPPLE)
    return verdict(check.made(context.runner)[0])


@formula(
    "Escape Artist against the holder’s CMD for grappling, or against a hold’s own DC; a natural "
    "1 or 20 is like any other roll"
)
def _roll_escape_artist(context: ActionContext) -> str:
    if third.escapes_surely(context):
        return SUCCESS
    factors = [sheet_factor(context, context.actor, "escape_artist")]
    check = _escape_check(context, factors, Tag.CHECK, Tag.ESCAPE_ARTIST)
    return verdict(replace(check, naturals=False).made(context.runner)[0])


def _stays_held(context: ActionContext) -> bool:
    """Say whether a successful escape would leave the actor still grappled."""
    hold = context.position.hold(context.whom, context.who)
    return hold is not None and hold.kind in (
        (SWALLOWED,) if context.house().escape_frees else (SWALLOWED, PINNED)
    )


@formula("the fighter is free")
def _escape_words(context: ActionContext) -> str:
    return f"{context.actor.name} is {'merely grappled' if _stays_held(context) else 'free'}"


@effect("{how}", how=_escape_words)
def _gets_out(context: ActionContext) -> None:
    if _stays_held(context):
        left = hold_to_break(context.position, context.declared)
        takes_hold.apply(context.reversed())
        stay_inside(context.runner, left)
    else:
        victim_is_free.apply(context)


ESCAPE: Action[ActionContext] = actions.escaping(
    _roll_escape,
    (Outcome(SUCCESS, _gets_out, is_goal=True), Outcome(FAILURE, AFTER_A_FAILED_ESCAPE)),
    third.escape_cost(STANDARD),
    requires=(escapable(USUAL),),
    group=GRAPPLES,
    notes=("One who escapes a pin is free. A setting can leave them grappled instead. [R]",),
)
ESCAPE_ARTIST: Action[ActionContext] = replace(
    ESCAPE,
    name="escape-artist",
    label="Escape Artist",
    resolve=_roll_escape_artist,
    requires=(escapable(USUAL, BY_SKILL),),
    tags=(Tag.ESCAPE, Tag.ESCAPE_ARTIST),
)


@effect("{actor} grapples {target} instead")
def _reverses_the_hold(context: ActionContext) -> None:
    takes_hold.apply(context)


@requirement("an escape would free {actor}", "{actor} must first get out of the pin")
def _could_get_free(context: ActionContext) -> bool:
    return not _stays_held(context)


@requirement("", "Only a grapple can be reversed", hides=True)
def _is_a_grapple(context: ActionContext) -> object:
    hold = context.position.hold(context.whom, context.who)
    return hold and hold.kind not in LOOSE + (ENGULFED,) and type_to_break(context).escape == USUAL


REVERSE: Action[ActionContext] = replace(
    ESCAPE,
    name="reverse",
    label="Reverse",
    requires=(_is_a_grapple, _could_get_free),
    aim=HELD,
    tags=(Tag.ESCAPE, Tag.HOLD),
    notes=(),
    outcomes=or_nothing(_reverses_the_hold, CONSTRICTS),
    presentation=Presentation(
        "acrobatic", "Reversed!", "turn the tables", says="I try to take over the grapple"
    ),
)
REVERSE_BY_SKILL: Action[ActionContext] = replace(
    REVERSE,
    name="reverse-by-skill",
    label="Reverse with Escape Artist",
    resolve=_roll_escape_artist,
    tags=REVERSE.tags + (Tag.ESCAPE_ARTIST,),
    outcomes=or_nothing(_reverses_the_hold),
)


def cmb_of_grappler(context: ActionContext) -> list[Factor]:
    """Return the CMB of whoever or whatever is grappling the actor."""
    position = context.position
    for other in grapplers(position, context.who):
        stronger = term(context.strength_change(other), "The grappler’s change of Strength")
        return manoeuvres.cmb(context, position.fighter(other)) + [stronger]
    return _bonus_of_thing(context, cast("Hold", position.held_as(context.who, GRAPPLED, PINNED)))


CAST = third.casting(
    CONCENTRATION_DC,
    " + the CMB of the foe in the grapple",
    "If the hold is a pin, the spell must have no somatic or material component.",
)
