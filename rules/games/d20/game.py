"""The function that puts a d20 game's parts together as a rule set."""

from typing import Any

from rules.engine import AnyAction, Captions, RuleSet, Schema, Validators, number, span
from rules.errors import Invalid
from rules.games.common.round_records import check_order
from rules.games.d20 import holds
from rules.games.d20.actions import END_TURN, RELEASE
from rules.games.d20.records import TOTAL, Fighter, Position, Runner
from rules.games.d20.rolls import PHRASES
from rules.games.d20.turns import CountedRounds, Economy


def d20_game(
    id: str,
    schema: Schema,
    economy: Economy,
    actions: tuple[AnyAction, ...],
    terms: tuple[tuple[str, str], ...] = (),
    **parts: Any,
) -> RuleSet:
    """Return a d20 game's rule set. `parts` are any of the optional arguments of `RuleSet`."""
    warnings = holds.lapse_warnings(economy)
    return RuleSet(
        id,
        schema,
        CountedRounds(economy, holds.digest),
        actions + (RELEASE, END_TURN),
        phrases=PHRASES,
        always=(holds.WITHIN_REACH,),
        validators=Validators(house=_check_house, position=_check_position),
        captions=Captions(gear=_armor_caption, hold=holds.caption, warnings=warnings, terms=terms),
        **parts,
    )


def _check_house(house: Any) -> None:
    """Raise Invalid if the house rules edit a table, as the d20 games have none to edit."""
    if house.cells:
        raise Invalid("These rules have no tables to edit")


def _check_position(position: Position) -> None:
    """Raise Invalid if the turn order is unsound, or a hold is on anything but the body."""
    check_order(position)
    if any([hold.part != "body" for hold in position.holds]):
        raise Invalid("A hold is not on a part")


def _armor_caption(runner: Runner, fighter: Fighter) -> list[str]:
    """Return a caption for a fighter's armor class, or for the range that it is known to lie in."""
    (low, high), (lowest, highest) = span(runner, (number(fighter, "ac"),)), TOTAL.limits()
    if low > lowest:
        return [f"AC {low}" + ("" if low == high else f"–{high}" if high < highest else " or more")]
    return [f"AC {high} or less" if high < highest else "AC ?"]
