"""What the conditions of 3.5 and PF1 have in common."""

from __future__ import annotations

from typing import Any, cast

from rules.engine import (
    ATTACKS_AGAINST,
    BEING_HELD,
    IMMUNITY,
    ITS_VALUE,
    NOBODY,
    OWN_ATTACKS,
    Ban,
    BonusType,
    Condition,
    End,
    Mark,
    Modifier,
    Scope,
    Varying,
    number,
    put_out_if_empty,
)
from rules.errors import NotAllowed
from rules.games.d20.conditions import ATTACHED_TO_ANOTHER, BODILESS, CANNOT_ACT, aided, fallen
from rules.games.d20.kinds import ATTACHED, ENGULFED, ENTANGLED, PINNED, ability_modifier
from rules.games.d20.records import Fighter, Position
from rules.games.d20.tags import ARMOR_CLASS, IS_HELPLESS, LETS_GO, SIZE, SLIPS_FREE, Tag, rule
from rules.games.d20.third.records import (
    HIT_POINTS,
    LARGER_WEAPONS,
    RAGE,
    RAGE_HIT_POINTS,
    STRENGTH,
)
from rules.games.d20.third.turns import NAUSEATED, is_disabled, is_grappling, is_staggered

ENGULFING_NOTE = "One who is about to be engulfed can attack the engulfer in place of saving. "
GREASE_BONUS = 10
MISS_CHANCE = 50
MAY_MISS = rule(f"they have a {MISS_CHANCE}% chance to miss anyone who is not in a hold with them")
# A fighter can lose Dexterity only once. Each game lists its conditions with the worst loss first.
LOST_DEXTERITY = BonusType("lost Dexterity", lambda amounts: [0])

NO_OPPORTUNITIES = Ban("cannot make attacks of opportunity", (Tag.OPPORTUNITY,))
NO_OPPORTUNITIES_UNTRAINED = Ban(
    "cannot make attacks of opportunity without Combat Reflexes",
    (Tag.OPPORTUNITY,),
    unless=lambda context: context.actor.has("combat-reflexes"),
)
ONLY_ESCAPE_OR_CAST = Ban(
    "can only try to escape or cast",
    allows=(Tag.ESCAPE, Tag.CAST),
    refusal="{actor} is pinned, and can only try to escape or cast",
)
PRONE_NOTE = "The penalties for being prone are for melee. Against missiles, it gives +4 to AC."
NO_BULL_RUSH = Ban("cannot bull rush [R]", (Tag.BULL_RUSH,))

STAGGERED = Condition(
    "staggered", found=is_staggered, note="They have one action a turn.", settable=False
)
_DISABLED = Condition(
    "disabled",
    found=is_disabled,
    note="They have exactly 0 hit points, and one action a turn. A standard action costs them "
    "1 more, and so fells them.",
    settable=False,
)
STRAINED = Condition("strained", shown=False, settable=False)  # They have acted while disabled.
AIDED = aided(ITS_VALUE)


def is_grappled(position: Position, fighter: Fighter) -> object:
    """Say whether a fighter is in a grapple, and is not held more tightly than that."""
    return is_grappling(position, fighter.id) and not position.held_as(fighter.id, PINNED, ENGULFED)


def is_pinning(position: Position, fighter: Fighter) -> object:
    return position.holding_as(fighter.id, PINNED)


def is_attached(position: Position, fighter: Fighter) -> object:
    return position.holding_as(fighter.id, ATTACHED)


# The inside of a swallower has an armor class that takes no account of Dexterity or size.
ARMOR_OUTSIDE = Scope(
    "armor-outside", ARMOR_CLASS.words, dc=(Tag.AGAINST_ARMOR,), unless=(Tag.FROM_INSIDE,)
)
DEXTERITY = Scope(
    "dexterity",
    "they have {} to their Dexterity modifier",
    own=(Tag.ESCAPE_ARTIST, Tag.DEXTERITY_SAVE),
    dc=(Tag.AGAINST_ARMOR,),
    unless=(Tag.FROM_INSIDE,),
)
ESCAPE_ARTIST = Scope("escape-artist", "they have {} on Escape Artist", own=(Tag.ESCAPE_ARTIST,))
_ALL_ROLLS = Scope(
    "all-rolls",
    "they have {} on attacks, a weapon’s damage, saves and checks",
    own=(Tag.ATTACK, Tag.GRAPPLE_CHECK, Tag.DAMAGE, Tag.SAVE, Tag.CHECK),
)
_ATTACKS_BY_SIZE = Scope(
    "attacks-by-size",
    "they have {} on attacks",
    own=(Tag.ATTACK,),
    unless=(Tag.AGAINST_CMD, Tag.ESCAPE),
)
_ARMOR_BY_SIZE = Scope(
    "armor-by-size",
    ARMOR_CLASS.words,
    dc=(Tag.AGAINST_ARMOR,),
    unless=(Tag.AGAINST_CMD, Tag.FROM_INSIDE),
)
_STEADY_SAVES = Scope(
    "steady-saves",
    "they have {} on Fortitude and Will saves",
    own=(Tag.FORTITUDE_SAVE, Tag.WILL_SAVE),
)
_SLIPPING_OUT = Scope(
    "slipping-out",
    "they have {} on Escape Artist, and on checks to escape a grapple",
    own=(Tag.ESCAPE_ARTIST, Tag.OUT_OF_A_GRAPPLE),
    unless=(Tag.STRENGTH_CHECK,),
)


def dexterity_change(position: Position, fighter: Any) -> int:
    """Return what a fighter's conditions already take off their Dexterity modifier."""
    clumsy = [each for each in (IS_ENTANGLED, _ENLARGED, FATIGUED) if each.is_on(position, fighter)]
    amounts: list[Any] = [m.by for each in clumsy for m in each.modifiers if m.on is DEXTERITY]
    in_a_grapple = fighter.sheet.dexterity_when_grappled * bool(is_grappled(position, fighter))
    return int(sum(amounts) + in_a_grapple)


def _bonus_lost(position: Position, me: Fighter, foe: object) -> object:
    """Return whatever is left of a fighter's Dexterity bonus, as a penalty."""
    change = dexterity_change(position, me)
    return number(me, "dexterity", lambda score: -max(0, ability_modifier(score) + change))


def _all_lost(position: Position, me: Fighter, foe: object) -> object:
    """Return the penalty that takes a fighter's Dexterity the rest of the way down to 0."""
    lowest = ability_modifier(0) - dexterity_change(position, me)
    return number(me, "dexterity", lambda score: lowest - ability_modifier(score))


NO_DEXTERITY_BONUS = Varying("no Dexterity bonus", _bonus_lost)
DEXTERITY_0 = Varying("a Dexterity modifier of −5", _all_lost)
_CANNOT_DODGE = Modifier(ARMOR_OUTSIDE, NO_DEXTERITY_BONUS, LOST_DEXTERITY)
_REFLEX_SAVES = Scope("reflex-saves", "they have {} on Reflex saves", own=(Tag.DEXTERITY_SAVE,))
_HELPLESS = Condition(
    "helpless",
    bans=(CANNOT_ACT,),
    modifiers=(
        Modifier(ARMOR_OUTSIDE, DEXTERITY_0, LOST_DEXTERITY),
        Modifier(_REFLEX_SAVES, DEXTERITY_0),
        Modifier(ATTACKS_AGAINST, 4),
        LETS_GO,
        IS_HELPLESS,
    ),
    shown=False,
    settable=False,
)
STUNNED = Condition(
    "stunned",
    bans=(CANNOT_ACT,),
    modifiers=(Modifier(ARMOR_CLASS, -2), _CANNOT_DODGE, LETS_GO),
    note="They drop their weapon.",
)
FREE_TO_MOVE = Condition(
    "freedom-of-movement",
    "{0} has Freedom of Movement",
    known_as="Freedom of Movement",
    modifiers=(Modifier(BEING_HELD, IMMUNITY), SLIPS_FREE),
    note="They are neither paralyzed nor entangled while it lasts.",
)


class _Impediment(Condition):
    """A condition that does nothing to one who has Freedom of Movement."""

    def is_on(self, position: Any, fighter: Any) -> bool:
        """Say whether a fighter has the condition, and is hindered by it."""
        return super().is_on(position, fighter) and not FREE_TO_MOVE.marks(fighter)


IS_ENTANGLED = _Impediment(
    ENTANGLED,
    found=lambda position, fighter: position.held_as(fighter.id, ENTANGLED),
    bans=(
        Ban(
            "cannot bull rush while they are held in place",
            (Tag.BULL_RUSH,),
            unless=lambda context: not context.position.held_as(context.who, ENTANGLED),
        ),
    ),
    modifiers=(Modifier(OWN_ATTACKS, -2), Modifier(DEXTERITY, -2)),
)
_ENLARGED = Condition(
    "enlarged",
    known_as="Enlarge Person",
    modifiers=(
        Modifier(SIZE, 1),
        Modifier(STRENGTH, 1),
        Modifier(DEXTERITY, -1),
        Modifier(_ATTACKS_BY_SIZE, -1),
        Modifier(_ARMOR_BY_SIZE, -1),
        LARGER_WEAPONS,
    ),
)
FATIGUED = Condition("fatigued", modifiers=(Modifier(STRENGTH, -1), Modifier(DEXTERITY, -1)))


class Rage(Condition):
    """A barbarian's rage, which leaves them fatigued. Its mark's value is the round it began in.

    `bans` are what else one game forbids, and `aftermath` says how long the fatigue lasts.
    """

    def __init__(self, aftermath: str, *bans: Ban) -> None:
        super().__init__(
            RAGE,
            known_as="Rage",
            bans=(Ban("cannot cast spells", (Tag.CAST,)),) + bans,
            modifiers=(
                Modifier(STRENGTH, 2),
                Modifier(_STEADY_SAVES, 2),
                Modifier(ARMOR_CLASS, -2),
            ),
            note=f"While it lasts they have {RAGE_HIT_POINTS} more hit points for each level that "
            f"their sheet gives. When it ends they are fatigued {aftermath} It is the plain rage, "
            "with none of the improvements of higher levels.",
        )

    def put(
        self, runner: Any, who: int, source: int = NOBODY, value: int = 1, end: End | None = None
    ) -> None:
        """Start a fighter's rage or give it a new end, or raise NotAllowed if they cannot."""
        fighter = runner.position.fighter(who)
        if self.is_too_tired(fighter) and not self.marks(fighter):
            raise NotAllowed(f"{fighter.name} is fatigued, and cannot begin a rage")
        began = min([mark.value for mark in self.marks(fighter)] + [runner.position.round])
        super().lift(runner, who)
        super().put(runner, who, source, began, end)
        if fighter.sheet.level == 0 and not self.marks(fighter):
            runner.note("event", f"Give {fighter.name}’s level on the sheet, to add its hit points")

    def lift(self, runner: Any, who: int) -> None:
        """End a fighter's rage, if they have one."""
        for mark in self.marks(runner.position.fighter(who))[:1]:
            self._end(runner, who, runner.position.round + 1 - mark.value)

    def run_out(self, runner: Any, who: int, ended: Mark) -> None:
        """End a rage whose time is up."""
        self.note_end(runner, runner.position.fighter(who))
        self._end(runner, who, cast("End", ended.end).time - ended.value)

    def _end(self, runner: Any, who: int, rounds: int) -> None:
        """End a rage that has lasted so many rounds. Losing its hit points may fell the fighter."""
        super().lift(runner, who)
        FATIGUED.put(runner, who, who, end=self.end_of_fatigue(runner, who, max(1, rounds)))
        runner.note("event", FATIGUED.sentence(runner.position.fighter(who)))
        runner.lose(who, HIT_POINTS, 0)  # Nobody's losses run past the point where they fall.
        put_out_if_empty(runner, who)

    def is_too_tired(self, fighter: Fighter) -> bool:
        """Say whether a fighter cannot begin a rage, as they are still fatigued from the last."""
        return fighter.id in [mark.source for mark in FATIGUED.marks(fighter)]

    def end_of_fatigue(self, runner: Any, who: int, rounds: int) -> End | None:
        """Return when the fatigue from a rage of so many rounds ends, or None if it stays."""
        return None


KNOCKED_OUT = Condition("knocked-out", implies=(_HELPLESS,))
# These come first in a game's list, as they have the worst loss of Dexterity.
HELPLESS_CONDITIONS = (
    fallen(implies=(_HELPLESS,)),
    _HELPLESS,
    _Impediment("paralyzed", implies=(_HELPLESS,)),
    KNOCKED_OUT,
)
OTHER_CONDITIONS = (
    STAGGERED,
    _DISABLED,
    STRAINED,
    AIDED,
    BODILESS,
    ATTACHED_TO_ANOTHER,
    STUNNED,
    Condition(
        "blinded",
        bans=(NO_OPPORTUNITIES,),
        modifiers=(Modifier(ARMOR_CLASS, -2), _CANNOT_DODGE, Modifier(ESCAPE_ARTIST, -4), MAY_MISS),
        note="They can find someone in a hold with them by touch. [R]",
    ),
    IS_ENTANGLED,
    Condition(
        NAUSEATED,
        bans=(
            Ban(
                "can only take one move action",
                allows=(Tag.STAND, Tag.PICK_UP, Tag.DRAW, Tag.EMPTY_A_HAND),
            ),
        ),
    ),
    Condition("sickened", modifiers=(Modifier(_ALL_ROLLS, -2),)),
    FATIGUED,
    _ENLARGED,
    FREE_TO_MOVE,
)


def greased(resisting: Scope) -> Condition:
    """Return the condition of wearing greased clothes, given what resists a grapple in a game."""
    modifiers = (Modifier(_SLIPPING_OUT, GREASE_BONUS), Modifier(resisting, GREASE_BONUS))
    return Condition("greased", known_as="Grease", modifiers=modifiers)
