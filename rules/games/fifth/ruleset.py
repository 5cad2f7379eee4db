"""Fifth edition, put together, with its smaller actions."""

from __future__ import annotations

from rules.engine.definitions.actions import DONE, Action, Effect, Look, Outcome, effect
from rules.engine.definitions.targeting import NO_ONE
from rules.games.d20 import actions
from rules.games.d20.game import game
from rules.games.d20.holds import FromHolds
from rules.games.d20.records import GRAPPLED, PINNED, RESTRAINED
from rules.games.d20.targets import AN_ALLY
from rules.games.fifth import grappling
from rules.games.fifth.attacks import ATTACK, SWALLOW
from rules.games.fifth.records import DERIVED, SCHEMA, Bout
from rules.games.fifth.turns import (
    AN_INTERACTION,
    DODGING,
    HALF_A_MOVE,
    THE_ACTION,
    ActionAndMove,
    can_move,
    is_restrained,
)

HELP: Action[Bout] = Action(
    "help",
    "Help",
    (Outcome(DONE, actions.aids(1, "advantage on their next attack or check")),),
    whom=AN_ALLY,
    cost=THE_ACTION,
    notes=("It is given to one ally, for whichever comes first. [R]",),
    look=actions.HELPING,
)


@effect(
    "until {actor}’s next turn, attacks on them have disadvantage and their Dexterity saves "
    "advantage",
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

RULESET = game(
    "5e",
    SCHEMA,
    Bout,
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
        actions.standing(HALF_A_MOVE, grappling.has_speed),
        actions.picking_up(AN_INTERACTION),
        actions.changing_weapon(AN_INTERACTION),
        actions.out_of_turn(ATTACK),
    ),
    (
        FromHolds(GRAPPLED, lambda at, f: at.held_as(f.id, GRAPPLED, RESTRAINED, PINNED)),
        FromHolds(RESTRAINED, is_restrained, means_held=False),
        DODGING,
    ),
    DERIVED,
    (
        ("grapple", "A grapple", grappling.TAKES_HOLD),
        (
            "restrain",
            "Grappled and restrained",
            Effect("", lambda b: grappling.take(b, RESTRAINED)),
        ),
    ),
    (
        (
            "grappled",
            "A grappled fighter has a speed of 0, and so cannot stand up. By the 2024 rules, "
            "they attack all but the holder at a disadvantage.",
        ),
        (
            "restrained",
            "A restrained fighter cannot move, has disadvantage on attacks and Dexterity saves, "
            "and is attacked with advantage.",
        ),
        ("prone", "A prone fighter attacks at a disadvantage, and is attacked with advantage."),
        (
            "advantage",
            "With advantage, roll two dice and keep the higher. With disadvantage, the lower. "
            "With both, roll one.",
        ),
    ),
)
