"""The Mists rolls: tests on several dice, and the d100 attack roll with its skill."""

from collections.abc import Callable
from typing import TypeAlias

from rules.engine import (
    DIE_MODIFIER,
    MODIFIER,
    Amount,
    Check,
    Factor,
    Field,
    Formula,
    Phrase,
    capital,
    field_of,
    modifiers_on,
    number,
    value,
)
from rules.games.mists import tables
from rules.games.mists.records import (
    BASH_DIGITS,
    ActionContext,
    Declaration,
    Fighter,
    House,
    Runner,
)
from rules.games.mists.tags import COLUMN_OF, Tag

PER_LEVEL = 5

MORE_DICE = Field("die_modifier", DIE_MODIFIER, "More dice", "For fewer dice, type a minus.")
_TO_THE_CHANCE = Field("modifier", MODIFIER, "Other bonus or penalty")
_MATRIX_VALUE = field_of(Declaration, "base")
_FRACTIONS = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}

# A skill gives a fighter's factors in the named style.
Skill: TypeAlias = Callable[[Fighter, str], list[Factor]]


class Share:
    """A fraction of one of a fighter's numbers, such as a quarter of Constitution."""

    def __init__(self, name: str, divisor: int) -> None:
        self._name = name
        self._divisor = divisor

    def words(self, whose: str) -> str:
        """Describe the share, as in "a quarter of the holder’s Combat"."""
        return f"{fraction(self._divisor)} of {whose}’s {capital(self._name)}"

    def amount(self, house: House, fighter: Fighter) -> Amount:
        """Return the share of a fighter's number, which may be unknown."""
        return number(fighter, self._name, lambda n: house.divided(n, self._divisor))

    def of(self, runner: Runner, fighter: Fighter) -> int:
        """Return the share of a fighter's number, asking the GM if it is unknown."""
        house = runner.position.house
        share, way = fraction(self._divisor), "up" if house.round_up else "down"
        question = ("ask-share", share, fighter.name, capital(self._name), way)
        return value(runner, self.amount(house, fighter), question)


def fraction(divisor: int) -> str:
    """Return the words for one part in `divisor`, such as "a third"."""
    return _FRACTIONS.get(divisor, f"1/{divisor}")


def targets(name: str, divided_by: int) -> Formula[ActionContext, int]:
    """Return a formula for a fraction of one of the target's numbers, to use as a difficulty."""
    share = Share(name, divided_by)
    return Formula(
        share.words("the target"), lambda context: share.of(context.runner, context.target)
    )


# Tests


def levels(fighter: Fighter, style: str, worth: Callable[[int], int] | None = None) -> Factor:
    """Return a fighter's levels in a style as a factor. `worth` turns levels into points."""
    name = f"levels.{style}"
    count = number(fighter, name)
    words = ("levels", style, count) if isinstance(count, int) else ("unknown-levels", style)
    return number(fighter, name, worth), words


def score(fighter: Fighter, ability: str, style: str = "") -> list[Factor]:
    """Return the factors that a test is rolled under: an ability, and any levels in `style`."""
    base: Factor = (number(fighter, ability), ("score", capital(ability)))
    return [base, levels(fighter, style)] if style else [base]


def make_test(
    runner: Runner,
    fighter: Fighter,
    purpose: Phrase,
    dice: int,
    score: list[Factor],
    top: bool = False,
) -> Check:
    """Return a test that succeeds if the dice total `score` or less, without rolling it.

    With `top`, the odds treat a roll of all top faces as a result of its own.
    """
    sides = runner.position.house.test_die
    return Check(fighter.name, purpose, dice, sides, score, cuts=(dice * sides - 1,) if top else ())


def roll_test(runner: Runner, test: Check) -> tuple[bool, int]:
    """Roll a test, and return whether it succeeds and the total. One with no dice succeeds."""
    if test.count > 0:
        return test.made(runner)
    runner.note("no-roll", test.who)
    return True, 0


# Attack rolls


def full_levels(levels: int) -> int:
    """Return what levels add to an attack's chance at full skill."""
    return PER_LEVEL * levels


def half_levels(levels: int) -> int:
    """Return what levels add to an attack's chance at half skill."""
    return PER_LEVEL * levels // 2


def _full_skill(fighter: Fighter, style: str) -> list[Factor]:
    """Return the factors of full skill in a style: Combat, and the worth of the levels."""
    return [(number(fighter, "combat"), ("combat",)), levels(fighter, style, full_levels)]


def half_skill(ability: str = "combat") -> tuple[str, Skill]:
    """Return the words and the function for half skill: half an ability and half the levels."""

    def half(fighter: Fighter, style: str) -> list[Factor]:
        halved = number(fighter, ability, lambda n: n // 2)
        return [(halved, ("half", capital(ability))), levels(fighter, style, half_levels)]

    instead = "" if ability == "combat" else f", with {capital(ability)} in place of Combat"
    return "half skill" + instead, half


FULL_SKILL, HALF_SKILL = ("full skill", _full_skill), half_skill()


def chance(
    context: ActionContext, row: str, row_words: str, column: str, skill: list[Factor]
) -> list[Factor]:
    """Return the factors of an attack's chance, apart from the defence.

    They are the value in `row` of the attack matrix, the skill, and the modifiers, including those
    in `column` of the Hold table.
    """
    house, foe = context.position.house, context.target
    modifier, base = context.given(_TO_THE_CHANCE), context.given(_MATRIX_VALUE)
    first: Factor = (base, ("book-value",))
    if base is None:
        armor = number(foe, "armor")
        armors = [armor] if isinstance(armor, int) else armor.values(context.runner)
        own = "" if any([tables.matrix_value(house, row, n)[1] for n in armors]) else "own-"
        worth = number(foe, "armor", lambda n: tables.matrix_value(house, row, n)[0])
        if isinstance(armor, int):
            first = (worth, (own + "matrix", row_words, armor))
        else:
            every_armor = range(len(tables.ARMOR_COLUMNS))
            is_the_same = len({tables.matrix_value(house, row, n)[0] for n in every_armor}) == 1
            first = (worth, (own + ("matrix-any" if is_the_same else "matrix-unknown"), row_words))
    conditions = modifiers_on(context, Tag.ATTACK, column).factors
    return [first] + skill + conditions + [(modifier, ("gm-modifier",))]


def row_of(fighter: Fighter, limb: str) -> str:
    """Return the table row for what a limb strikes with: the weapon, "fist" or "foot"."""
    return (limb == "weapon-arm" and fighter.weapon) or ("foot" if limb == "leg" else "fist")


def strike_chance(context: ActionContext, limb: str, skill: Skill = _full_skill) -> list[Factor]:
    """Return the factors of the actor's chance to hit the target with a limb."""
    row = row_of(context.actor, limb)
    style = "brawl" if row in ("fist", "foot") else row
    return chance(context, row, capital(row), COLUMN_OF[limb], skill(context.actor, style))


def hits(
    context: ActionContext, purpose: Phrase, factors: list[Factor], may_bash: bool = True
) -> bool:
    """Roll d100 against the factors and say whether it hits. Keep the roll in `context.face`."""
    digits, name, foe = BASH_DIGITS if may_bash else (), context.actor.name, context.target.name
    check = Check(name, purpose, 1, 100, factors, is_percentile=True, digits=digits, attacks=foe)
    is_hit, context.face = check.made(context.runner)
    return is_hit
