"""The 3.5 sheet, its house rules, and what a grapple does to attacks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from rules.engine.running.checks import Factor
from rules.engine.running.unknowns import number
from rules.engine.state.schema import FLAG
from rules.engine.values.kinds import Field
from rules.games.common.turns import round_records
from rules.games.d20.holds import grapplers
from rules.games.d20.records import FOLLOWS, PINNED, SWALLOWED, ability_modifier, steps_above_medium
from rules.games.d20.rolls import term
from rules.games.d20.schema import formula_for, schema, total
from rules.games.d20.third import records as third
from rules.games.d20.third.attacks import FLAT_FOOTED, lost_dexterity

FEAT_BONUS = 4
SIZE_STEP = 4
IN_A_GRAPPLE = -4  # to attack
PINNED_PENALTY = 4
MOST_ON_ONE = 4


@dataclass(frozen=True)
class Sheet(third.Sheet):
    grapple: int | None = FOLLOWS
    touch_ac: int | None = FOLLOWS
    footing: int | None = FOLLOWS
    stable: bool = False


@dataclass(frozen=True)
class House(round_records.House):
    opposed_naturals: bool = False
    constrict_always: bool = True


def special_size(size: str) -> int:
    return SIZE_STEP * steps_above_medium(size)


class Bout(third.Bout):
    grab_lead = 1

    def house(self) -> House:
        return cast("House", self.at.house)

    def has_room(self) -> bool:
        """One who is smaller counts for half, a size larger for two, and larger still for four."""
        crowd = map(self.at.fighter, grapplers(self.at, self.whom) + [self.who])
        halves = [2 ** (1 + max(-1, min(2, one.sizes_above(self.target)))) for one in crowd]
        return sum(halves) <= 2 * MOST_ON_ONE

    def exposure(self) -> list[Factor]:
        at, foe = self.at, self.target
        pin, others = at.held_as(foe.id, PINNED), grapplers(at, foe.id)
        if at.held_as(self.who, SWALLOWED):
            return []
        if pin and pin.holder != self.who:
            as_if_none = number(
                foe, "dexterity", lambda n: ability_modifier(0) - ability_modifier(n)
            )
            return [
                term(-PINNED_PENALTY, f"{foe.name} is pinned"),
                term(as_if_none, "As if with no Dexterity"),
            ]
        if others and self.who not in at.in_holds_with(foe.id):
            return [lost_dexterity(foe, "is grappling another")]
        return [lost_dexterity(foe, "is flat-footed")] if FLAT_FOOTED.value(at, foe) else []

    def hindrance(self) -> list[Factor]:
        is_hindered = grapplers(self.at, self.who) and not self.weapon().rake
        return [term(IN_A_GRAPPLE, "In a grapple")] if is_hindered else []


SCHEMA = schema(
    (
        Sheet,
        third.FIELDS
        + (
            total("grapple", "Grapple", True),
            total("touch_ac", "Touch AC", True),
            total("footing", "Best of Strength and Dexterity"),
            Field("stable", FLAG, "Stable, as on more than two legs"),
        ),
    ),
    third.WEAPON,
    (
        "improved-grapple",
        "improved-trip",
        "improved-disarm",
        "improved-bull-rush",
        "improved-unarmed-strike",
        "combat-reflexes",
    ),
    third.DECLARATION,
    ("constrict", "stable"),
    House,
    (
        Field("opposed_naturals", FLAG, "A natural 20 or 1 decides a grapple check or a disarm"),
        Field(
            "constrict_always",
            FLAG,
            "Constrict on every grapple check won",
            "Otherwise only on taking hold, and on dealing damage.",
        ),
    ),
    tallies=(third.NONLETHAL,),
)
DERIVED = third.DERIVED + (
    formula_for(
        "grapple",
        f"base attack bonus + Strength modifier + {SIZE_STEP} for each size above Medium, "
        f"and +{FEAT_BONUS} with Improved Grapple",
        "bab strength size feats",
        lambda bab, strength, size, feats: (
            bab
            + ability_modifier(strength)
            + special_size(size)
            + FEAT_BONUS * ("improved-grapple" in feats)
        ),
    ),
    formula_for(
        "touch_ac",
        "10 + Dexterity modifier + size modifier",
        "dexterity size",
        lambda dexterity, size: 10 + ability_modifier(dexterity) + third.size_to_hit(size),
    ),
    formula_for("footing", "the higher of the two scores", "strength dexterity", max),
)
