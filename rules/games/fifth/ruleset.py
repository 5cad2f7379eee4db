"""The rule set of fifth edition, with the Help and Dodge actions."""

from rules.engine import DONE, NO_ONE, Action, Effect, GmHold, Outcome, Presentation, effect
from rules.games.d20 import actions
from rules.games.d20.game import d20_game
from rules.games.d20.records import RESTRAINED
from rules.games.d20.targets import AN_ALLY
from rules.games.fifth import grappling
from rules.games.fifth.attacks import ATTACK, SWALLOW
from rules.games.fifth.conditions import CONDITIONS, DODGING, HELPED, can_move
from rules.games.fifth.records import SCHEMA, ActionContext
from rules.games.fifth.turns import AN_INTERACTION, HALF_A_MOVE, THE_ACTION, ActionAndMove

HELP: Action[ActionContext] = Action(
    "help",
    "Help",
    (Outcome(DONE, actions.aids(HELPED, 1, "advantage on their next attack or check")),),
    targeting=AN_ALLY,
    cost=THE_ACTION,
    notes=("It is given to one ally, for whichever comes first. [R]",),
    presentation=actions.HELPING,
)


@effect(
    "{actor} is dodging until their next turn",
    unchanged="with a speed of 0, it does no good",
)
def _dodges(context: ActionContext) -> None:
    if can_move(context.position, context.actor):
        DODGING.put(
            context.runner,
            context.who,
            context.who,
            end=context.position.next_turn_of(context.who, "start"),
        )


DODGE: Action[ActionContext] = Action(
    "dodge",
    "Dodge",
    (Outcome(DONE, _dodges),),
    targeting=NO_ONE,
    cost=THE_ACTION,
    notes=("It is lost if their speed is 0.",),
    presentation=Presentation("acrobatic"),
)

RULESET = d20_game(
    "5e",
    SCHEMA,
    ActionAndMove(),
    (
        grappling.ESCAPE,
        ATTACK,
        grappling.GRAPPLE,
        grappling.SHOVE_PRONE,
        grappling.SHOVE_AWAY,
        grappling.PIN,
        SWALLOW,
        grappling.DRAG,
        HELP,
        DODGE,
        actions.standing(HALF_A_MOVE),
        actions.picking_up(AN_INTERACTION),
        actions.changing_weapon(AN_INTERACTION),
        actions.out_of_turn(ATTACK),
    ),
    context=ActionContext,
    conditions=CONDITIONS,
    gm_holds=(
        GmHold("grapple", "A grapple", (grappling.TAKES_HOLD,)),
        GmHold(
            "restrain",
            "Grappled and restrained",
            (Effect("", lambda context: grappling.take(context, RESTRAINED)),),
        ),
    ),
    terms=(
        (
            "advantage",
            "With advantage, roll two dice and keep the higher. With disadvantage, the lower. "
            "With both, roll one.",
        ),
    ),
)
