"""PF2, put together, with its smaller actions."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import (
    DONE,
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Outcome,
    requirement,
)
from rules.engine.definitions.ruleset import Imposed
from rules.engine.definitions.targeting import NO_ONE
from rules.engine.running.context import formula
from rules.engine.state.position import NOBODY
from rules.games.d20 import actions, rolls
from rules.games.d20.game import d20_game
from rules.games.d20.records import GRAPPLED, RESTRAINED
from rules.games.d20.rolls import own, term
from rules.games.d20.tags import Tag
from rules.games.d20.targets import AN_ALLY
from rules.games.pf2 import checks, manoeuvres, monsters, strikes
from rules.games.pf2.checks import AN_ACTION, CRITICAL, FUMBLE
from rules.games.pf2.conditions import AIDED, CONDITIONS, FLAT_DC, GRABBED, WEAK_GRIP
from rules.games.pf2.records import SCHEMA, Bout

AID_DC = 15


@formula(f"Athletics against DC {AID_DC}")
def _aids(bout: Bout) -> str:
    actions.use_reaction(bout, bout.who)
    factors = [
        rolls.to_reach(term(AID_DC, "To Aid")),
        own(bout, bout.actor, "athletics"),
        rolls.thumb(bout),
    ]
    purpose = ("trying", f"aid {bout.target.name}")
    return checks.rolled(
        bout.between(bout.who, NOBODY), purpose, factors, Tag.CHECK, Tag.STRENGTH_CHECK
    )


@requirement("{actor} has their reaction", "{actor} has used their reaction")
def _has_a_reaction(bout: Bout) -> bool:
    return not bout.actor.reactions


_AID: Action[Bout] = Action(
    "aid",
    "Aid",
    (
        Outcome(CRITICAL, actions.aids(AIDED, 2, "+2 on their next check"), is_goal=True),
        Outcome(SUCCESS, actions.aids(AIDED, 1, "+1 on their next check"), is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE, actions.aids(AIDED, -1, "−1 on their next check")),
    ),
    _aids,
    (_has_a_reaction,),
    AN_ALLY,
    AN_ACTION,
    notes=(
        "It takes an action and the reaction, and is rolled at once. For another skill or DC, "
        "use a modifier. [R]",
    ),
    look=actions.HELPING,
)


@formula(f"a flat check against DC {FLAT_DC}")
def _fumbles_about(bout: Bout) -> str:
    need = rolls.to_reach(term(FLAT_DC, "Flat check, for being grabbed"))
    passes, _ = rolls.d20(bout, ("trying", "get a hand to it"), [need]).made(bout.play)
    return SUCCESS if passes else FAILURE


_FIRM_GRIP: Effect[Bout] = Effect("", lambda bout: WEAK_GRIP.lift(bout.play, bout.who))


def _manipulating(action: Action[Bout]) -> Action[Bout]:
    """It also ends a weakened grip."""
    effects = action.outcomes[0].effects + (_FIRM_GRIP,)
    plain = replace(
        action, outcomes=(Outcome(DONE, *effects),), tags=action.tags + (Tag.MANIPULATE,)
    )
    grabbed = replace(
        plain,
        outcomes=(Outcome(SUCCESS, *effects, is_goal=True), Outcome(FAILURE)),
        resolve=_fumbles_about,
    )
    note = "It handles something, which is harder for one who is grabbed."
    return replace(
        plain,
        becomes=lambda b: grabbed if GRABBED.is_on(b.at, b.actor) else None,
        notes=plain.notes + (note,),
    )


@requirement("{actor}’s grip is weakened", "{actor}’s grip is firm", hides=True)
def _has_a_weak_grip(bout: Bout) -> object:
    return bout.actor.weapon and WEAK_GRIP.value(bout.at, bout.actor)


_REGRIP: Action[Bout] = Action(
    "regrip",
    "Change grip",
    (Outcome(DONE, replace(_FIRM_GRIP, words="{actor}’s grip is firm again")),),
    requires=(_has_a_weak_grip,),
    whom=NO_ONE,
    cost=AN_ACTION,
    is_urgent=lambda bout: not _has_a_weak_grip.why_not(bout),
    look=actions.HELPING,
)

RULESET = d20_game(
    "pf2",
    SCHEMA,
    checks.ThreeActions(),
    (
        manoeuvres.ESCAPE,
        monsters.GRAB,
        monsters.KNOCKDOWN,
        monsters.PUSH,
        strikes.STRIKE,
        manoeuvres.GRAPPLE,
        monsters.CONSTRICT,
        monsters.SWALLOW,
        manoeuvres.TRIP,
        manoeuvres.SHOVE,
        manoeuvres.DISARM,
        manoeuvres.REPOSITION,
        _AID,
        actions.standing(AN_ACTION),
        _manipulating(actions.picking_up(AN_ACTION)),
        _manipulating(actions.changing_weapon(AN_ACTION)),
        _manipulating(_REGRIP),
        replace(actions.out_of_turn(strikes.STRIKE), label="Strike out of turn"),
    ),
    bout=Bout,
    conditions=CONDITIONS,
    holds=(
        Imposed("grab", "Grabbed", (manoeuvres.holding(GRAPPLED),)),
        Imposed("restrain", "Restrained", (manoeuvres.holding(RESTRAINED),)),
    ),
)
