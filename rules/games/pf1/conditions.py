"""What each condition does in PF1."""

from typing import Any, cast

from rules.engine import OWN_ATTACKS, Ban, Condition, End, InField, Modifier, Scope
from rules.games.d20.conditions import from_holds, held_as, inside
from rules.games.d20.kinds import ENGULFED, GRAPPLED, PINNED, SWALLOWED
from rules.games.d20.records import Fighter
from rules.games.d20.tags import Tag
from rules.games.d20.third.conditions import (
    DEXTERITY,
    ENGULFING_NOTE,
    ESCAPE_ARTIST,
    FATIGUED,
    HELPLESS_CONDITIONS,
    LOST_DEXTERITY,
    NO_BULL_RUSH,
    NO_DEXTERITY_BONUS,
    NO_OPPORTUNITIES,
    NO_OPPORTUNITIES_UNTRAINED,
    ONLY_ESCAPE_OR_CAST,
    OTHER_CONDITIONS,
    PRONE_NOTE,
    STUNNED,
    Rage,
    greased,
    is_attached,
    is_grappled,
    is_pinning,
)
from rules.games.pf1.records import Sheet

# A manoeuvre is an attack roll, so whatever lowers armor class lowers CMD too. A foe who attacks
# from inside a fighter gains nothing by the penalties of a grapple.
_DEFENCES = Scope("defences", "they have {} to armor class and CMD", dc=(Tag.AGAINST_ARMOR,))
_DEFENCES_OUTSIDE = Scope(
    "defences-outside", _DEFENCES.words, dc=(Tag.AGAINST_ARMOR,), unless=(Tag.FROM_INSIDE,)
)
_OTHER_ATTACKS = Scope(
    "other-attacks",
    "they have {} on attacks and manoeuvres, except to grapple or escape",
    own=(Tag.ATTACK,),
    unless=(Tag.GRAPPLE,),
)
_LOSES_DEXTERITY_BONUS = Modifier(
    _DEFENCES_OUTSIDE, NO_DEXTERITY_BONUS, LOST_DEXTERITY, reason="{0} has no Dexterity bonus"
)

PRONE = InField(
    "prone",
    bans=(NO_BULL_RUSH,),
    modifiers=(Modifier(on=OWN_ATTACKS, by=-4), Modifier(on=_DEFENCES, by=-4)),
    note=PRONE_NOTE,
)

_IS_GRAPPLED = from_holds(
    GRAPPLED,
    is_grappled,
    bans=(
        Ban(
            "cannot move away or bull rush",
            (Tag.BULL_RUSH,),
            refusal="That cannot be done in a grapple",
        ),
        NO_OPPORTUNITIES,
    ),
    modifiers=(Modifier(_OTHER_ATTACKS, -2), Modifier(DEXTERITY, Sheet.dexterity_when_grappled)),
    note="They can do nothing that takes two hands. The holder must win a check every round, or "
    "the hold ends. Whoever casts a spell must pass a concentration check.",
)

_IS_PINNED = held_as(
    PINNED,
    bans=(ONLY_ESCAPE_OR_CAST,),
    modifiers=(
        Modifier(on=_DEFENCES_OUTSIDE, by=-4),
        _LOSES_DEXTERITY_BONUS,
        Modifier(
            ESCAPE_ARTIST, Sheet.dexterity_when_grappled, reason="Lost Dexterity", mark=" [R]"
        ),
    ),
    note="This takes the place of being grappled, and its penalties count for CMD. [R]",
)

_PINNING = from_holds(
    "pinning",
    is_pinning,
    words="{0} is pinning another",
    modifiers=(_LOSES_DEXTERITY_BONUS,),
    shown=False,
)
_CLINGING = from_holds(
    "clinging",
    is_attached,
    words="{0} is attached to another",
    modifiers=(_LOSES_DEXTERITY_BONUS,),
    note="Any monster that attaches is taken to lose it, as most entries say. [R]",
    shown=False,
)
FLAT_FOOTED = Condition(
    "flat-footed",
    "{0} is flat-footed",
    bans=(NO_OPPORTUNITIES_UNTRAINED,),
    modifiers=(_LOSES_DEXTERITY_BONUS,),
)


class _Rage(Rage):
    def is_too_tired(self, fighter: Fighter) -> bool:
        return bool(FATIGUED.marks(fighter))

    def end_of_fatigue(self, runner: Any, who: int, rounds: int) -> End | None:
        return cast("End", runner.rules.turns.after_rounds(runner, 2 * rounds, who, "end"))


RAGING = _Rage(
    "for twice as many rounds as it lasted, and cannot rage again until that passes.",
    Ban("cannot use Escape Artist", (Tag.ESCAPE_ARTIST,)),
)
CUT_OPEN = Condition(
    "cut-open",
    bans=(Ban("cannot swallow whole until that damage is healed", (Tag.SWALLOW,)),),
    settable=False,
)
_OPEN_TO_MANOEUVRES = Condition(
    "open-to-manoeuvres",
    "{0} is stunned",
    found=lambda position, fighter: STUNNED.marks(fighter),
    modifiers=(
        Modifier(
            Scope(
                "manoeuvres-against",
                "others have {} on manoeuvres against them",
                against=(Tag.MANOEUVRE,),
            ),
            4,
        ),
    ),
    shown=False,
    settable=False,
)
_AVOIDING_A_GRAPPLE = Scope(
    "avoiding-a-grapple", "they have {} to CMD against being grappled", dc=(Tag.NEW_HOLD,)
)

CONDITIONS = (
    HELPLESS_CONDITIONS
    + (
        PRONE,
        _IS_PINNED,
        _PINNING,
        _CLINGING,
        FLAT_FOOTED,
    )
    + OTHER_CONDITIONS
    + (
        _IS_GRAPPLED,
        inside(SWALLOWED),
        inside(ENGULFED, ENGULFING_NOTE, implies=(_IS_PINNED,)),
        RAGING,
        CUT_OPEN,
        _OPEN_TO_MANOEUVRES,
        greased(_AVOIDING_A_GRAPPLE),
    )
)
