"""What each condition does in 3.5."""

from dataclasses import replace

from rules.engine import OWN_ATTACKS, Ban, Condition, InField, Modifier, Scope, Varying
from rules.games.d20.conditions import from_holds, held_as, inside
from rules.games.d20.kinds import ENGULFED, PINNED, SWALLOWED
from rules.games.d20.tags import ARMOR_CLASS, Tag
from rules.games.d20.third.conditions import (
    ARMOR_OUTSIDE,
    DEXTERITY_0,
    ENGULFING_NOTE,
    HELPLESS_CONDITIONS,
    LOST_DEXTERITY,
    NO_BULL_RUSH,
    NO_DEXTERITY_BONUS,
    NO_OPPORTUNITIES,
    NO_OPPORTUNITIES_UNTRAINED,
    ONLY_ESCAPE_OR_CAST,
    OTHER_CONDITIONS,
    PRONE_NOTE,
    Rage,
    greased,
    is_attached,
    is_grappled,
    is_pinning,
)

_WEAPON_ATTACKS = Scope(
    "weapon-attacks",
    "they have {} on attacks for being in a grapple (on top of any other penalty, but not with "
    "a beast’s raking claws), and can attack only unarmed or with a natural or light weapon",
    own=(Tag.ATTACK,),
    unless=(Tag.RAKE, Tag.TOUCH, Tag.OPPOSED),
)

PRONE = InField(
    "prone",
    bans=(NO_BULL_RUSH,),
    modifiers=(Modifier(on=OWN_ATTACKS, by=-4), Modifier(on=ARMOR_CLASS, by=-4)),
    note=PRONE_NOTE,
)

_GRAPPLING = from_holds(
    "grappling",
    lambda position, me: is_grappled(position, me) and not position.held_as(me.id, SWALLOWED),
    bans=(
        Ban(
            "cannot trip, bull rush, aid, stand up or pick anything up",
            (Tag.TRIP, Tag.BULL_RUSH, Tag.AID, Tag.STAND, Tag.PICK_UP),
            refusal="That cannot be done in a grapple",
        ),
        NO_OPPORTUNITIES,
    ),
    modifiers=(
        Modifier(on=_WEAPON_ATTACKS, by=-4, reason="In a grapple"),
        Modifier(
            on=ARMOR_OUTSIDE,
            by=NO_DEXTERITY_BONUS,
            type=LOST_DEXTERITY,
            when=Varying(
                "against those outside the grapple",
                lambda position, me, foe: (
                    foe.id not in position.in_holds_with(me.id) or is_attached(position, me)
                ),
            ),
            reason="{0} is grappling another",
        ),
    ),
    note="They must win a grapple check to move, and cannot move while pinned or inside a "
    "creature. They can cast only a spell that has no somatic component, with its materials in "
    "hand, after a Concentration check.",
)

_NOT_THE_PINNER = Varying(
    "against all but the pinner",
    lambda position, me, foe: position.held_as(me.id, PINNED).holder != foe.id,
)
_IS_PINNED = held_as(
    PINNED,
    implies=(_GRAPPLING,),
    bans=(ONLY_ESCAPE_OR_CAST,),
    modifiers=(
        Modifier(on=ARMOR_OUTSIDE, by=-4, when=_NOT_THE_PINNER),
        Modifier(
            ARMOR_OUTSIDE,
            replace(DEXTERITY_0, words="−5"),
            LOST_DEXTERITY,
            replace(
                _NOT_THE_PINNER,
                words=f"{_NOT_THE_PINNER.words}, as their Dexterity counts as 0. With the −4, "
                "that makes −9",
            ),
            "As if with no Dexterity",
        ),
    ),
)

_PINNING = from_holds(
    "pinning",
    is_pinning,
    bans=(
        Ban(
            "cannot draw a weapon, break someone else’s pin or escape from anyone’s hold, for "
            "as long as they keep up their pin",
            (Tag.ESCAPE, Tag.BREAK_PIN, Tag.DRAW),
            refusal="That cannot be done while pinning",
        ),
    ),
    shown=False,
)

FLAT_FOOTED = Condition(
    "flat-footed",
    "{0} is flat-footed",
    bans=(NO_OPPORTUNITIES_UNTRAINED,),
    modifiers=(Modifier(on=ARMOR_OUTSIDE, by=NO_DEXTERITY_BONUS, type=LOST_DEXTERITY),),
)

_RESISTING_A_GRAPPLE = Scope(
    "resisting-a-grapple",
    "they have {} on checks to resist being grappled",
    own=(Tag.NEW_HOLD,),
    unless=(Tag.MANOEUVRE,),
)

CONDITIONS = (
    HELPLESS_CONDITIONS
    + (
        PRONE,
        _IS_PINNED,
        _GRAPPLING,
        _PINNING,
        FLAT_FOOTED,
        inside(SWALLOWED, implies=(_GRAPPLING,)),
        inside(ENGULFED, ENGULFING_NOTE, implies=(_GRAPPLING,)),
    )
    + OTHER_CONDITIONS
    + (
        Rage("for the rest of the fight, and cannot rage again in it."),
        greased(_RESISTING_A_GRAPPLE),
    )
)
