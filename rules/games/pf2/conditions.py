"""What each condition does in PF2. Of one type, only the best bonus and the worst penalty count."""

from dataclasses import replace

from rules.engine import (
    BEING_HELD,
    IMMUNITY,
    ITS_VALUE,
    LESS_ITS_VALUE,
    OWN_ATTACKS,
    AnyRunner,
    Ban,
    Condition,
    Fighter,
    InField,
    Modifier,
    Scope,
    Varying,
)
from rules.games.d20.conditions import (
    ATTACHED_TO_ANOTHER,
    BODILESS,
    CANNOT_ACT,
    aided,
    fallen,
    from_holds,
    held_as,
    inside,
)
from rules.games.d20.kinds import ENGULFED, ENTANGLED, GRAPPLED, INSIDE, RESTRAINED, SWALLOWED
from rules.games.d20.tags import ARMOR_CLASS, LETS_GO, OUT_OF_REACH, Tag
from rules.games.pf2.records import CIRCUMSTANCE, STATUS

FLAT_DC = 5

_OFF_GUARD_PENALTY = Modifier(on=ARMOR_CLASS, by=-2, type=CIRCUMSTANCE, reason="{0} is off-guard")
OFF_GUARD = Condition("off-guard", "{0} is off-guard", modifiers=(_OFF_GUARD_PENALTY,))

IMMOBILIZED = Condition(
    "immobilized",
    bans=(Ban("cannot move or stand up", (Tag.STAND,), refusal="{actor} is held"),),
    found=lambda position, fighter: position.held_as(fighter.id, ENTANGLED),
    settable=False,
    is_a_hold=True,
    note="To move them, anyone but their holder must succeed at a Shove or a Reposition, and then "
    "at a second Athletics check against the holder’s Fortitude DC. If a web holds them, the "
    "second is against the web’s Escape DC.",
)
PRONE = InField(
    "prone",
    implies=(OFF_GUARD,),
    modifiers=(Modifier(on=OWN_ATTACKS, by=-2, type=CIRCUMSTANCE),),
    note="The penalty on attacks is for Strikes, and not for moves such as Grapple or Trip. [R]",
)

GRABBED = from_holds(
    "grabbed",
    lambda position, f: (
        position.held_as(f.id, GRAPPLED, SWALLOWED, ENGULFED)
        and not position.held_as(f.id, RESTRAINED)
    ),
    implies=(OFF_GUARD, IMMOBILIZED),
    note=f"To cast most spells, or take any other manipulate action, they must first roll "
    f"{FLAT_DC} or more on a d20.",
)

_IS_RESTRAINED = held_as(
    RESTRAINED,
    implies=(OFF_GUARD, IMMOBILIZED),
    bans=(
        Ban(
            "cannot attack or handle anything, but can try to Escape",
            (
                Tag.ATTACK,
                Tag.STRIKE,
                Tag.OUT_OF_TURN,
                Tag.MANOEUVRE,
                Tag.MANIPULATE,
                Tag.HELP_ESCAPE,
            ),
            (Tag.NO_ATTACK,),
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


class _Stuck(Condition):
    def note_end(self, runner: AnyRunner, fighter: Fighter) -> None:
        """Log what is allowed again, as "no longer stuck" would sound as if they were free."""
        runner.note("event", f"{fighter.name} may try to Escape again")


STUCK = _Stuck(
    "stuck",
    "{0} has critically failed to Escape this turn",
    bans=(
        Ban(
            "cannot try to Escape again until their next turn",
            (Tag.ESCAPE,),
            refusal="{actor} cannot try again until their next turn",
        ),
    ),
    settable=False,
)

_HAS_SWALLOWED = from_holds(
    "has-swallowed",
    lambda position, fighter: position.holding_as(fighter.id, *INSIDE),
    words="{0} has someone inside them",
    modifiers=(
        replace(
            _OFF_GUARD_PENALTY,
            when=Varying("against that victim", lambda position, me, foe: position.inside(foe.id)),
        ),
    ),
    shown=False,
)
AIDED = aided(ITS_VALUE, CIRCUMSTANCE)

ONE_HANDED = Condition(
    "one-handed",
    "{0} has only one hand on a weapon for two",
    note="They must change their grip before they Strike with it.",
    settable=False,
)
# A victim who has withstood Greater Constrict cannot be knocked out by it for a minute.
HAS_WITHSTOOD = Condition("has-withstood", shown=False, settable=False)
_CANNOT_BE_GRABBED = Condition(
    "cannot-be-grabbed",
    "{0} is immune to being grabbed",
    found=lambda position, fighter: fighter.sheet.is_immune_to(GRAPPLED),
    modifiers=(Modifier(BEING_HELD, IMMUNITY),),
    shown=False,
    settable=False,
)

_ROLLS = (Tag.ATTACK, Tag.CHECK, Tag.SAVE, Tag.ESCAPE)
_DCS = (Tag.AGAINST_ARMOR, Tag.AGAINST_A_DC, Tag.SAVE)
_EVERYTHING = Scope("everything", "they have {} on all checks and DCs", own=_ROLLS, dc=_DCS)
_DEXTERITY = Scope(
    "dexterity",
    "they have {} to armor class, Reflex and Acrobatics",
    own=(Tag.DEXTERITY_SAVE, Tag.DEXTERITY_CHECK),
    dc=(Tag.AGAINST_ARMOR, Tag.AGAINST_REFLEX),
)
_STRENGTH = Scope(
    "strength",
    "they have {} to Athletics, and to Strikes and their damage",
    own=(Tag.STRENGTH_CHECK, Tag.ATTACK, Tag.STRIKE, Tag.DAMAGE),
    dc=(Tag.AGAINST_ATHLETICS,),
)
_FORTITUDE = Scope(
    "fortitude", "they have {} to Fortitude", own=(Tag.FORTITUDE_SAVE,), dc=(Tag.AGAINST_FORTITUDE,)
)
_SENSELESS = Scope(
    "senseless",
    "they have {} to armor class and Reflex",
    own=(Tag.DEXTERITY_SAVE,),
    dc=(Tag.AGAINST_ARMOR, Tag.AGAINST_REFLEX),
)


def _with_a_value(name: str, scope: Scope, note: str = "") -> Condition:
    """Return a condition whose value is a status penalty."""
    penalty = Modifier(scope, LESS_ITS_VALUE, STATUS)
    return Condition(name, values=(1, 2, 3, 4), modifiers=(penalty,), note=note)


FRIGHTENED = _with_a_value("frightened", _EVERYTHING, "It drops by 1 as each of their turns ends.")
IS_SLOWED = Condition("slowed", values=(1, 2, 3), note="They have that many fewer actions.")
STUNNED = Condition(
    "stunned",
    values=(1, 2, 3, 4, 5, 6),
    bans=(CANNOT_ACT,),
    modifiers=(replace(LETS_GO, mark=" [R]"),),
    note="It ends once it has cost them that many actions, unless it lasts for rounds.",
)
PARALYZED = Condition(
    "paralyzed",
    implies=(OFF_GUARD,),
    bans=(CANNOT_ACT,),
    modifiers=(replace(LETS_GO, mark=" [R]"),),
)
IN_A_BODY = Condition(
    "in-a-body",
    "{0} is still inside a creature that has gone down",
    bans=(Ban("can only get out", allows=(Tag.OUT_OF_A_BODY,)),),
    modifiers=(OUT_OF_REACH,),
    values=(3, 2, 1),
    note="It takes that many more actions to cut them out.",
)

CONDITIONS = (
    PRONE,
    GRABBED,
    _IS_RESTRAINED,
    OFF_GUARD,
    WEAK_GRIP,
    STUCK,
    inside(SWALLOWED, "They have one action fewer, and must hold their breath. "),
    inside(ENGULFED, "They have one action fewer, and must hold their breath. "),
    ATTACHED_TO_ANOTHER,
    AIDED,
    _HAS_SWALLOWED,
    IMMOBILIZED,
    ONE_HANDED,
    HAS_WITHSTOOD,
    _CANNOT_BE_GRABBED,
    BODILESS,
    FRIGHTENED,
    _with_a_value("sickened", _EVERYTHING),
    _with_a_value("clumsy", _DEXTERITY),
    _with_a_value("enfeebled", _STRENGTH, "Every Strike is taken to use Strength. [R]"),
    _with_a_value("drained", _FORTITUDE, "The hit points that it costs stay on paper. [R]"),
    IS_SLOWED,
    STUNNED,
    IN_A_BODY,
    PARALYZED,
    Condition("blinded", note="The flat checks that it calls for stay on paper. [R]"),
    fallen(implies=(OFF_GUARD,), modifiers=(Modifier(_SENSELESS, -4, STATUS),)),
)
