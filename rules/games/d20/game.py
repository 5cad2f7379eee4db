"""Puts a d20 game together."""

from __future__ import annotations

from typing import Any

from rules.engine.definitions.actions import AnyAction, AnyEffect
from rules.engine.definitions.conditions import Condition
from rules.engine.definitions.ruleset import Captions, Checks, Derived, Imposed, RuleSet
from rules.engine.errors import Invalid
from rules.engine.running.unknowns import number, span
from rules.engine.state.schema import Schema
from rules.games.common.turns.round_records import check_order
from rules.games.d20 import holds
from rules.games.d20.actions import END_TURN, RELEASE
from rules.games.d20.records import SWALLOWED, Bout, Fighter, Play, Position
from rules.games.d20.rolls import AIDED, PHRASES
from rules.games.d20.schema import TOTAL
from rules.games.d20.turns import Counted, Economy


def game(
    id: str,
    schema: Schema,
    bout: type[Bout],
    economy: Economy,
    actions: tuple[AnyAction, ...],
    conditions: tuple[Condition, ...],
    derived: tuple[Derived, ...],
    imposed: tuple[tuple[str, str, AnyEffect], ...],
    terms: tuple[tuple[str, str], ...],
    keepers: tuple[str, ...] = (),
) -> RuleSet:
    """`imposed` are the holds that the GM can make, and `keepers` the actions that renew one."""
    return RuleSet(
        id,
        schema,
        Counted(economy, holds.digest),
        actions + (RELEASE, END_TURN),
        tuple([Imposed(name, label, (makes,)) for name, label, makes in imposed]),
        conditions + (holds.held_as(SWALLOWED), AIDED),
        PHRASES,
        (holds.WITHIN_REACH,),
        derived,
        bout=bout,
        checks=Checks(house=_check_house, position=_check_position),
        captions=Captions(
            gear=_armor,
            hold=holds.caption,
            warnings=holds.lapse_warnings(economy, keepers),
            terms=terms,
        ),
    )


def _check_house(house: Any) -> None:
    if house.cells:
        raise Invalid("These rules have no tables to edit")


def _check_position(at: Position) -> None:
    check_order(at)
    if any([hold.part != "body" for hold in at.holds]):
        raise Invalid("A hold is not on a part")


def _armor(play: Play, fighter: Fighter) -> list[str]:
    """As far as it is known."""
    (low, high), (lowest, highest) = span(play, (number(fighter, "ac"),)), TOTAL.limits()
    if low > lowest:
        return [f"AC {low}" + ("" if low == high else f"–{high}" if high < highest else " or more")]
    return [f"AC {high} or less" if high < highest else "AC ?"]
