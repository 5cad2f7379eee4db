"""Fifth edition, put together, with its smaller actions."""

from __future__ import annotations

from rules.engine.definitions.actions import DONE, Action, Effect, Look, Outcome, effect
from rules.engine.definitions.ruleset import Imposed
from rules.engine.definitions.targeting import NO_ONE
from rules.games.d20 import actions
from rules.games.d20.game import d20_game
from rules.games.d20.records import RESTRAINED
from rules.games.d20.targets import AN_ALLY
from rules.games.fifth import grappling
from rules.games.fifth.attacks import ATTACK, SWALLOW
from rules.games.fifth.conditions import CONDITIONS, DODGING, HELPED, can_move
from rules.games.fifth.records import SCHEMA, Bout
from rules.games.fifth.turns import AN_INTERACTION, HALF_A_MOVE, THE_ACTION, ActionAndMove

HELP: Action[Bout] = Action(
    "help",
    "Help",
    (Outcome(DONE, actions.aids(HELPED, 1, "advantage on their next attack or check")),),
    whom=AN_ALLY,
    cost=THE_ACTION,
    notes=("It is given to one ally, for whichever comes first. [R]",),
    look=actions.HELPING,
)


@effect(
    "{actor} is dodging until their next turn",
    unchanged="with a speed of 0, it does no good",
)
def _dodges(bout: Bout) -> None:
    if can_move(bout.at, bout.actor):
        DODGING.put(bout.play, bout.who, bout.who, end=bout.at.next_turn_of(bout.who, "start"))


DODGE: Action[Bout] = Action(
    "dodge",
    "Dodge",
    (Outcome(DONE, _dodges),),
    whom=NO_ONE,
    cost=THE_ACTION,
    notes=("It is lost if their speed is 0.",),
    look=Look("acrobatic"),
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
    bout=Bout,
    conditions=CONDITIONS,
    holds=(
        Imposed("grapple", "A grapple", (grappling.TAKES_HOLD,)),
        Imposed(
            "restrain",
            "Grappled and restrained",
            (Effect("", lambda b: grappling.take(b, RESTRAINED)),),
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
