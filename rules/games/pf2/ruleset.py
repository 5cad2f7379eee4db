"""The rule set of PF2, with Aid and the actions that handle a weapon."""

from dataclasses import replace

from rules.engine import (
    DONE,
    FAILURE,
    NO_ONE,
    NOBODY,
    SUCCESS,
    Action,
    Effect,
    GmHold,
    Outcome,
    formula,
    requirement,
)
from rules.games.d20 import actions, rolls
from rules.games.d20.game import d20_game
from rules.games.d20.records import GRAPPLED, RESTRAINED
from rules.games.d20.rolls import sheet_factor, term
from rules.games.d20.tags import Tag
from rules.games.d20.targets import AN_ALLY
from rules.games.pf2 import checks, manoeuvres, monsters, strikes
from rules.games.pf2.checks import AN_ACTION, CRITICAL, FUMBLE
from rules.games.pf2.conditions import AIDED, CONDITIONS, FLAT_DC, GRABBED, WEAK_GRIP
from rules.games.pf2.records import SCHEMA, ActionContext

AID_DC = 15


@formula(f"Athletics against DC {AID_DC}")
def _roll_aid(context: ActionContext) -> str:
    actions.use_reaction(context, context.who)
    factors = [
        rolls.to_reach(term(AID_DC, "To Aid")),
        sheet_factor(context, context.actor, "athletics"),
        rolls.gm_modifier(context),
    ]
    purpose = ("trying", f"aid {context.target.name}")
    return checks.rolled(
        context.between(context.who, NOBODY), purpose, factors, Tag.CHECK, Tag.STRENGTH_CHECK
    )


@requirement("{actor} has their reaction", "{actor} has used their reaction")
def _has_a_reaction(context: ActionContext) -> bool:
    return not context.actor.reactions


_AID: Action[ActionContext] = Action(
    "aid",
    "Aid",
    (
        Outcome(CRITICAL, actions.aids(AIDED, 2, "+2 on their next check"), is_goal=True),
        Outcome(SUCCESS, actions.aids(AIDED, 1, "+1 on their next check"), is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE, actions.aids(AIDED, -1, "−1 on their next check")),
    ),
    _roll_aid,
    (_has_a_reaction,),
    AN_ALLY,
    AN_ACTION,
    notes=(
        "It takes an action and the reaction, and is rolled at once. For another skill or DC, "
        "use a modifier. [R]",
    ),
    presentation=actions.HELPING,
)


@formula(f"a flat check against DC {FLAT_DC}")
def _roll_flat_check(context: ActionContext) -> str:
    need = rolls.to_reach(term(FLAT_DC, "Flat check, for being grabbed"))
    passes, _ = rolls.d20(context, ("trying", "get a hand to it"), [need]).made(context.runner)
    return actions.verdict(passes)


_FIRM_GRIP: Effect[ActionContext] = Effect(
    "", lambda context: WEAK_GRIP.lift(context.runner, context.who)
)


def _manipulating(action: Action[ActionContext]) -> Action[ActionContext]:
    """Return an action as one that handles something, which takes a flat check while grabbed.

    The action also ends a weakened grip.
    """
    effects = action.outcomes[0].effects + (_FIRM_GRIP,)
    plain = replace(
        action, outcomes=(Outcome(DONE, *effects),), tags=action.tags + (Tag.MANIPULATE,)
    )
    grabbed = replace(
        plain,
        outcomes=actions.or_nothing(*effects),
        resolve=_roll_flat_check,
    )
    note = "It handles something, which is harder for one who is grabbed."
    return replace(
        plain,
        becomes=lambda context: grabbed if GRABBED.is_on(context.position, context.actor) else None,
        notes=plain.notes + (note,),
    )


@requirement("{actor}’s grip is weakened", "{actor}’s grip is firm", hides=True)
def _has_a_weak_grip(context: ActionContext) -> object:
    return context.actor.weapon and WEAK_GRIP.value(context.position, context.actor)


_REGRIP: Action[ActionContext] = Action(
    "regrip",
    "Change grip",
    (Outcome(DONE, replace(_FIRM_GRIP, words="{actor}’s grip is firm again")),),
    requires=(_has_a_weak_grip,),
    targeting=NO_ONE,
    cost=AN_ACTION,
    is_urgent=lambda context: not _has_a_weak_grip.why_not(context),
    presentation=actions.HELPING,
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
    context=ActionContext,
    conditions=CONDITIONS,
    gm_holds=(
        GmHold("grab", "Grabbed", (manoeuvres.holding(GRAPPLED),)),
        GmHold("restrain", "Restrained", (manoeuvres.holding(RESTRAINED),)),
    ),
)
