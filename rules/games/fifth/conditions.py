"""What each condition does in fifth edition."""

from collections.abc import Callable
from typing import Any

from rules.engine import (
    ADVANTAGE,
    ATTACKS_AGAINST,
    DISADVANTAGE,
    OWN_ATTACKS,
    OWN_DAMAGE,
    Ban,
    Condition,
    Dice,
    InField,
    Modifier,
    Scope,
    Varying,
    affecting,
)
from rules.games.d20.conditions import (
    ATTACHED_TO_ANOTHER,
    CANNOT_ACT,
    aided,
    fallen,
    from_holds,
    inside,
)
from rules.games.d20.kinds import (
    ENGULFED,
    GRAPPLED,
    PINNED,
    RESTRAINED,
    SWALLOWED,
    ability_modifier,
)
from rules.games.d20.records import Fighter, Hold, Position
from rules.games.d20.tags import (
    LETS_GO,
    OWN_CHECKS,
    OWN_SAVES,
    OWN_STRENGTH_CHECKS,
    RESISTS_WEAPONS,
    SIZE,
    SLIPS_FREE,
    Tag,
    rule,
)
from rules.games.fifth.records import OWN_DEXTERITY_SAVES, OWN_STRENGTH_SAVES, sheet_of


def _is_worn_out(position: Any, fighter: Fighter) -> bool:
    """Say whether a fighter has the level of exhaustion that stops all movement in 2014."""
    is_at_5 = bool(fighter.marks) and _EXHAUSTED.value(position, fighter) >= 5
    return is_at_5 and position.house.edition == "2014"


SPEED_0 = Condition(
    "speed-0",
    "{0}’s speed is 0",
    found=_is_worn_out,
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
    note="Attackers have that advantage only within 5 feet. From further away, they have "
    "disadvantage.",
)


def grapples_on(position: Position, fighter: Fighter) -> list[Hold]:
    """Return the holds that make a fighter grappled, and not only restrained or swallowed."""
    return [
        hold
        for hold in position.holds_on(fighter.id)
        if hold.kind == GRAPPLED or (hold.kind in (RESTRAINED, PINNED) and not hold.thing)
    ]


_IS_GRAPPLED = from_holds(
    GRAPPLED,
    grapples_on,
    implies=(SPEED_0,),
    modifiers=(
        Modifier(
            on=OWN_ATTACKS,
            by=lambda house: house.edition == "2024" and DISADVANTAGE,
            when=Varying(
                "against anyone who is not grappling them",
                lambda position, me, foe: (
                    foe.id not in [hold.holder for hold in grapples_on(position, me)]
                ),
            ),
            reason="grappled by another",
            mark=" [R]",
        ),
    ),
    note="Whoever grapples them can drag them along.",
)


def _is_caught(position: Position, fighter: Fighter) -> object:
    """Say whether a hold restrains a fighter. A pin restrains the pinner too."""
    who = fighter.id
    is_caught = position.held_as(
        who, RESTRAINED, PINNED, SWALLOWED, ENGULFED
    ) or position.holding_as(who, PINNED)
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
_ABLE_TO_SEE = Varying(
    "unless their speed is 0, or they cannot see the attacker",
    lambda position, me, other: (
        can_move(position, me)
        and _BLINDED not in affecting(CONDITIONS, position, me)
        and not _INVISIBLE.is_on(position, other)
    ),
)
DODGING = Condition(
    "dodging",
    modifiers=(
        Modifier(on=OWN_DEXTERITY_SAVES, by=ADVANTAGE, when=_ABLE_TO_MOVE, reason="dodging"),
        Modifier(on=ATTACKS_AGAINST, by=DISADVANTAGE, when=_ABLE_TO_SEE),
    ),
)

_IS_SWALLOWED = inside(
    SWALLOWED,
    "They are blinded, so they cannot cast a spell on a target that they must see. ",
    implies=(_IS_RESTRAINED, SPEED_0),
    modifiers=(Modifier(on=OWN_ATTACKS, by=DISADVANTAGE, reason="swallowed"),),
)
_IS_ENGULFED = inside(ENGULFED, implies=(_IS_RESTRAINED, SPEED_0))
HELPED = aided(ADVANTAGE, reason="helped")

# The other standard conditions that bear on a grapple


def _by_edition(edition: str, amount: object) -> Callable[[Any], object]:
    """Return the amount of a modifier that only one edition has."""
    return lambda house: house.edition == edition and amount


INITIATIVE = "initiative"  # This is the tag of the roll.
FAILS_SAVES = rule("they fail every Strength and Dexterity save")
TAKES_CRITICALS = rule("every hit on them is a critical hit")
_EXPOSED = Modifier(on=ATTACKS_AGAINST, by=ADVANTAGE)
_SHAKY = (Modifier(on=OWN_ATTACKS, by=DISADVANTAGE), Modifier(on=OWN_CHECKS, by=DISADVANTAGE))

_INITIATIVE = Scope("initiative", "they have {} on initiative", own=(INITIATIVE,))

_BLINDED: Condition = Condition("blinded", modifiers=(_SHAKY[0], _EXPOSED))
_INVISIBLE: Condition = Condition(
    "invisible",
    modifiers=(
        Modifier(on=OWN_ATTACKS, by=ADVANTAGE),
        Modifier(ATTACKS_AGAINST, DISADVANTAGE),
        Modifier(_INITIATIVE, _by_edition("2024", ADVANTAGE)),
    ),
)
_POISONED = Condition("poisoned", modifiers=_SHAKY)
_FRIGHTENED = Condition(
    "frightened", modifiers=_SHAKY, note="It counts only while they can see what they fear."
)


def _slips_away(context: Any) -> bool:
    """Say whether the move is an escape by Freedom of Movement, and the actor can move at all."""
    is_free = context.has_tag(Tag.ESCAPE) and context.has_rule(context.who, SLIPS_FREE)
    return bool(is_free and not _STUNNED.marks(context.actor) + _PARALYZED.marks(context.actor))


INCAPACITATED = Condition(
    "incapacitated",
    bans=(Ban("cannot take actions or reactions", allows=(Tag.STAND,), unless=_slips_away),),
    modifiers=(LETS_GO, Modifier(_INITIATIVE, _by_edition("2024", DISADVANTAGE))),
    note="By the 2014 rules, a grapple or a shove of them needs no roll.",
)
_STUNNED = Condition(
    "stunned",
    implies=(INCAPACITATED,),
    bans=(Ban("cannot move, by the 2014 rules", (Tag.STAND,), unless=lambda c: not c.is_2014()),),
    modifiers=(FAILS_SAVES, _EXPOSED),
)
_HELPLESS = (FAILS_SAVES, TAKES_CRITICALS, _EXPOSED)
_PARALYZED = Condition("paralyzed", implies=(INCAPACITATED, SPEED_0), modifiers=_HELPLESS)
_PETRIFIED = Condition(
    "petrified",
    implies=(INCAPACITATED, SPEED_0),
    modifiers=(FAILS_SAVES, _EXPOSED, RESISTS_WEAPONS),
    note="They resist the other types of damage too, so answer that all of it is resisted.",
)
_FALLEN = fallen(implies=(INCAPACITATED, SPEED_0), modifiers=_HELPLESS)

_D20_TESTS = Scope("d20-tests", "they have {} on d20 rolls", own=(Tag.ATTACK, Tag.CHECK, Tag.SAVE))
_TWICE_THE_LEVEL = Varying(
    "−2 for each level", lambda position, me, other: -2 * _EXHAUSTED.value(position, me)
)
_FROM_LEVEL_3 = Varying(
    "from level 3", lambda position, me, other: _EXHAUSTED.value(position, me) >= 3
)
_EXHAUSTED: Condition = Condition(
    "exhaustion",
    "{0} has exhaustion",
    values=(1, 2, 3, 4, 5),
    note="By the 2014 rules, their speed is 0 at level 5, and the table halves their hit point "
    "maximum at level 4.",
    modifiers=(
        Modifier(_D20_TESTS, _by_edition("2024", _TWICE_THE_LEVEL)),
        Modifier(OWN_CHECKS, _by_edition("2014", DISADVANTAGE)),
        Modifier(OWN_ATTACKS, _by_edition("2014", DISADVANTAGE), when=_FROM_LEVEL_3),
        Modifier(OWN_SAVES, _by_edition("2014", DISADVANTAGE), when=_FROM_LEVEL_3),
    ),
)
IS_SURPRISED = Condition("surprised", bans=(CANNOT_ACT,), settable=False)
SLOW_TO_START = Condition(
    "slow-to-start", modifiers=(Modifier(_INITIATIVE, DISADVANTAGE),), shown=False, settable=False
)

# Characters' spells and features


def _strength_has(edge: str) -> tuple[Modifier, ...]:
    """Return advantage or disadvantage on Strength checks and Strength saves."""
    return Modifier(OWN_STRENGTH_CHECKS, edge), Modifier(OWN_STRENGTH_SAVES, edge)


def _has_feat(feat: str) -> Callable[[Position, Fighter], bool]:
    """Return the test for a condition that a feat on the sheet always gives."""
    return lambda position, fighter: fighter.has(feat)


_RAGE_DAMAGE = Varying("its value", lambda position, me, other: RAGING.value(position, me))
RAGING: Condition = Condition(
    "raging",
    known_as="Rage",
    values=(2, 3, 4),
    modifiers=_strength_has(ADVANTAGE) + (Modifier(OWN_DAMAGE, _RAGE_DAMAGE), RESISTS_WEAPONS),
    bans=(Ban("cannot cast spells", (Tag.CAST,)),),
    note="It ends if they fall, or by the 2024 rules if they are "
    "incapacitated. It lasts at most 1 minute in 2014, and 10 in 2024. The table ends it if they "
    "do not keep it up. Every weapon is taken to use Strength. [R]",
)
_ENLARGED = Condition(
    "enlarged",
    known_as="Enlarge",
    rounds=10,
    modifiers=_strength_has(ADVANTAGE) + (Modifier(SIZE, 1), Modifier(OWN_DAMAGE, Dice(1, 4))),
)
_REDUCED = Condition(
    "reduced",
    known_as="Reduce",
    rounds=10,
    modifiers=_strength_has(DISADVANTAGE) + (Modifier(SIZE, -1), Modifier(OWN_DAMAGE, Dice(-1, 4))),
)
_BLESSED = Condition(
    "blessed",
    known_as="Bless",
    rounds=10,
    modifiers=(Modifier(OWN_ATTACKS, Dice(1, 4)), Modifier(OWN_SAVES, Dice(1, 4))),
)
FREE_MOVING = Condition(
    "freedom-of-movement",
    "{0} has Freedom of Movement",
    known_as="Freedom of Movement",
    found=_has_feat("freedom-of-movement"),
    modifiers=(SLIPS_FREE,),
    note="The table spares them any magic that would restrain or paralyze them. An escape takes 5 "
    "feet of movement, and is no way out of a stomach. [R]",
)
_ENDING_A_GRAPPLE = Scope("ending-a-grapple", "they have {} on checks to escape", own=(Tag.ESCAPE,))
_FROM_A_GRAPPLE = Varying(
    "a grapple",
    lambda position, me, other: other.id in [h.holder for h in grapples_on(position, me)],
)
_POWERFUL_BUILD = Condition(
    "powerful-build",
    "{0} has Powerful Build",
    known_as="Powerful Build",
    found=_has_feat("powerful-build"),
    modifiers=(Modifier(_ENDING_A_GRAPPLE, _by_edition("2024", ADVANTAGE), when=_FROM_A_GRAPPLE),),
)


def _dexterity_over_strength(position: Position, me: Fighter, other: Fighter) -> int:
    """Return what Dexterity adds to a DC that follows Strength. A printed DC already has it."""
    sheet = sheet_of(me)
    if "grapple_dc" not in sheet.derived or sheet.strength is None or sheet.dexterity is None:
        return 0
    return max(0, ability_modifier(sheet.dexterity) - ability_modifier(sheet.strength))


_DEXTEROUS = Condition(
    "dexterous-attacks",
    "{0} has a monk’s Dexterous Attacks",
    known_as="Dexterous Attacks",
    found=_has_feat("dexterous-attacks"),
    modifiers=(
        Modifier(
            Scope(
                "grapple-dc",
                "they have {} in the DC of a grapple or a shove",
                dc=(Tag.AGAINST_GRAPPLE_DC,),
            ),
            _by_edition(
                "2024",
                Varying("Dexterity, if that is better than Strength,", _dexterity_over_strength),
            ),
        ),
    ),
)

CONDITIONS: tuple[Condition, ...] = (
    PRONE,
    _IS_GRAPPLED,
    _IS_RESTRAINED,
    DODGING,
    _IS_SWALLOWED,
    _IS_ENGULFED,
    ATTACHED_TO_ANOTHER,
    HELPED,
    SPEED_0,
    _BLINDED,
    _EXHAUSTED,
    _FRIGHTENED,
    INCAPACITATED,
    _INVISIBLE,
    _PARALYZED,
    _PETRIFIED,
    _POISONED,
    _STUNNED,
    _FALLEN,
    IS_SURPRISED,
    SLOW_TO_START,
    RAGING,
    _ENLARGED,
    _REDUCED,
    _BLESSED,
    FREE_MOVING,
    _POWERFUL_BUILD,
    _DEXTEROUS,
)
