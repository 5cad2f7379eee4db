"""What each condition does in PF2. Of one type, only the best bonus and the worst penalty count."""

from dataclasses import replace

from rules.engine import ITS_VALUE, OWN_ATTACKS, Ban, Condition, InField, Modifier, Scope, Varying
from rules.games.d20.conditions import aided, from_holds, held_as, swallowed
from rules.games.d20.records import GRAPPLED, RESTRAINED, SWALLOWED
from rules.games.d20.tags import ARMOR_CLASS, Tag
from rules.games.pf2.records import CIRCUMSTANCE

FLAT_DC = 5

_OFF_GUARD_PENALTY = Modifier(on=ARMOR_CLASS, by=-2, type=CIRCUMSTANCE, reason="{0} is off-guard")
OFF_GUARD = Condition("off-guard", "{0} is off-guard", modifiers=(_OFF_GUARD_PENALTY,))

_IMMOBILIZED = Condition(
    "immobilized",
    bans=(Ban("cannot move or stand up", (Tag.STAND,), refusal="{actor} is held"),),
    shown=False,
    settable=False,
)

PRONE = InField(
    "prone",
    implies=(OFF_GUARD,),
    modifiers=(Modifier(on=OWN_ATTACKS, by=-2, type=CIRCUMSTANCE),),
    note="Of their own rolls, it lowers only Strikes. [R]",
)

GRABBED = from_holds(
    "grabbed",
    lambda position, f: (
        position.held_as(f.id, GRAPPLED, SWALLOWED) and not position.held_as(f.id, RESTRAINED)
    ),
    implies=(OFF_GUARD, _IMMOBILIZED),
    note=f"To handle anything, they must first pass a flat check against DC {FLAT_DC}.",
)

_IS_RESTRAINED = held_as(
    RESTRAINED,
    implies=(OFF_GUARD, _IMMOBILIZED),
    bans=(
        Ban(
            "cannot attack or handle anything, but can try to Escape",
            (Tag.ATTACK, Tag.OUT_OF_TURN, Tag.MANOEUVRE, Tag.MANIPULATE),
        ),
    ),
)

WEAK_GRIP = Condition(
    "weak-grip",
    "{0}’s grip on the weapon is weakened",
    modifiers=(
        Modifier(
            Scope("held-weapon", "they have {} on Strikes with it", own=(Tag.HELD_WEAPON,)),
            -2,
            CIRCUMSTANCE,
            reason="A weakened grip",
        ),
        Modifier(
            Scope("disarming-them", "others have {} to disarm them", against=(Tag.DISARM,)),
            2,
            CIRCUMSTANCE,
            reason="A weakened grip",
        ),
    ),
)

STUCK = Condition(
    "stuck",
    "{0} has critically failed to Escape this turn",
    bans=(
        Ban(
            "cannot try again until their next turn",
            (Tag.ESCAPE,),
            refusal="{actor} cannot try again until their next turn",
        ),
    ),
    settable=False,
)

_HAS_SWALLOWED = from_holds(
    "has-swallowed",
    lambda position, fighter: position.holding_as(fighter.id, SWALLOWED),
    words="{0} has swallowed someone",
    modifiers=(
        replace(
            _OFF_GUARD_PENALTY,
            when=Varying(
                "against that victim", lambda position, me, foe: position.held_as(foe.id, SWALLOWED)
            ),
        ),
    ),
    shown=False,
)
AIDED = aided(ITS_VALUE, CIRCUMSTANCE)

CONDITIONS = (
    PRONE,
    GRABBED,
    _IS_RESTRAINED,
    OFF_GUARD,
    WEAK_GRIP,
    STUCK,
    swallowed("They have one action fewer. "),
    AIDED,
    _HAS_SWALLOWED,
    _IMMOBILIZED,
)
