"""What each condition does in fifth edition."""

from rules.engine import (
    ADVANTAGE,
    ATTACKS_AGAINST,
    DISADVANTAGE,
    OWN_ATTACKS,
    Ban,
    Condition,
    InField,
    Modifier,
    Varying,
    affecting,
)
from rules.games.d20.conditions import aided, from_holds, swallowed
from rules.games.d20.records import GRAPPLED, PINNED, RESTRAINED, SWALLOWED, Fighter, Position
from rules.games.d20.tags import Tag
from rules.games.fifth.records import OWN_DEXTERITY_SAVES

SPEED_0 = Condition(
    "speed-0",
    "{0}’s speed is 0",
    bans=(Ban("cannot move, stand up or drag anyone", (Tag.MOVE, Tag.STAND)),),
    shown=False,
    settable=False,
)

PRONE = InField(
    "prone",
    modifiers=(
        Modifier(on=OWN_ATTACKS, by=DISADVANTAGE, reason="prone"),
        Modifier(on=ATTACKS_AGAINST, by=ADVANTAGE),
    ),
)

_IS_GRAPPLED = from_holds(
    GRAPPLED,
    lambda position, fighter: position.held_as(fighter.id, GRAPPLED, RESTRAINED, PINNED),
    implies=(SPEED_0,),
    modifiers=(
        Modifier(
            on=OWN_ATTACKS,
            by=lambda house: house.edition == "2024" and DISADVANTAGE,
            when=Varying(
                "against anyone but a holder",
                lambda position, me, foe: not position.hold(foe.id, me.id),
            ),
            reason="grappled by another",
        ),
    ),
)


def _is_caught(position: Position, fighter: Fighter) -> object:
    """Say whether a hold restrains a fighter. A pin restrains the pinner too."""
    who = fighter.id
    is_caught = position.held_as(who, RESTRAINED, PINNED, SWALLOWED) or position.holding_as(
        who, PINNED
    )
    return is_caught and not fighter.sheet.is_immune_to(RESTRAINED)


_IS_RESTRAINED = Condition(
    RESTRAINED,
    found=_is_caught,
    implies=(SPEED_0,),
    modifiers=(
        Modifier(on=OWN_ATTACKS, by=DISADVANTAGE, reason="restrained"),
        Modifier(on=OWN_DEXTERITY_SAVES, by=DISADVANTAGE, reason="restrained"),
        Modifier(on=ATTACKS_AGAINST, by=ADVANTAGE),
    ),
)


def can_move(position: Position, fighter: Fighter) -> bool:
    """Say whether a fighter is free of every condition that makes their speed 0."""
    return SPEED_0 not in affecting(CONDITIONS, position, fighter)


_ABLE_TO_MOVE = Varying(
    "unless their speed is 0", lambda position, me, other: can_move(position, me)
)
DODGING = Condition(
    "dodging",
    modifiers=(
        Modifier(on=OWN_DEXTERITY_SAVES, by=ADVANTAGE, when=_ABLE_TO_MOVE, reason="dodging"),
        Modifier(on=ATTACKS_AGAINST, by=DISADVANTAGE, when=_ABLE_TO_MOVE),
    ),
)

_IS_SWALLOWED = swallowed(
    implies=(_IS_RESTRAINED, SPEED_0),
    modifiers=(Modifier(on=OWN_ATTACKS, by=DISADVANTAGE, reason="swallowed"),),
)
HELPED = aided(ADVANTAGE, reason="helped")

CONDITIONS: tuple[Condition, ...] = (
    PRONE,
    _IS_GRAPPLED,
    _IS_RESTRAINED,
    DODGING,
    _IS_SWALLOWED,
    HELPED,
    SPEED_0,
)
