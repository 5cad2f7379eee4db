"""The 3.5 sheet, its house rules, and the limit on how many can grapple one fighter."""

from dataclasses import dataclass
from typing import cast

from rules.engine import FLAG, public
from rules.games.d20 import records, sizes
from rules.games.d20.holds import grapplers
from rules.games.d20.kinds import (
    ATTACHED,
    ENGULFED,
    ENTANGLED,
    GRAPPLED,
    PINNED,
    SIZES,
    TETHERED,
    ability_modifier,
    formula_for,
    total,
)
from rules.games.d20.records import schema
from rules.games.d20.third import records as third
from rules.games.d20.third.turns import is_grappling

FEAT_BONUS = 4
SIZE_STEP = 4
MOST_ON_ONE = 4


def special_size(size: str) -> int:
    """Return the size modifier to grapple checks, trips and bull rushes."""
    return SIZE_STEP * (SIZES.index(size) - SIZES.index("medium"))


_GRAPPLE = formula_for(
    f"base attack bonus + Strength modifier + {SIZE_STEP} for each size above Medium "
    f"(−{SIZE_STEP} for each below), and +{FEAT_BONUS} with Improved Grapple",
    "bab strength size feats",
    lambda bab, strength, size, feats: (
        bab
        + ability_modifier(strength)
        + special_size(size)
        + FEAT_BONUS * ("improved-grapple" in feats)
    ),
)
_FOOTING = formula_for("the higher of the two scores", "strength dexterity", max)


@dataclass(frozen=True)
class Sheet(third.Sheet):
    grapple: int | None = total("Grapple", _GRAPPLE, is_main=True)
    touch_ac: int | None = total("Touch AC", third.TOUCH_AC, is_main=True)
    footing: int | None = total("Strength or Dexterity", _FOOTING)
    stable: bool = public(FLAG, False, "Stable, as on more than two legs")


@dataclass(frozen=True)
class House(records.House):
    opposed_naturals: bool = public(
        FLAG, False, "A natural 20 or 1 decides a grapple check or a disarm"
    )
    constrict_always: bool = public(
        FLAG,
        True,
        "Constrict on every grapple check won",
        "Otherwise only on taking hold, and on dealing damage.",
    )


class ActionContext(third.ActionContext):
    grab_lead = 1
    resistance = 0  # Close-Quarters Fighting adds this to the target's check against a new hold.

    def house(self) -> House:
        """Return the fight's house rules."""
        return cast("House", self.position.house)

    def can_wield(self, weapon: third.Weapon) -> bool:
        if self.position.holding_as(self.who, PINNED):
            return False
        return weapon.is_light() or not is_grappling(self.position, self.who)

    def has_room(self) -> bool:
        """Say whether there is room for the actor to join those who grapple the target.

        One who is smaller counts for half, a size larger for two, and larger still for four.
        Unknown sizes are taken to leave room, as the GM can see for themselves.
        """
        crowd = map(self.position.fighter, grapplers(self.position, self.whom) + [self.who])
        largest = sizes.possible_sizes(self, self.target)[1]
        leads = [sizes.possible_sizes(self, one)[0] - largest for one in crowd]
        return sum([2 ** (1 + max(-1, min(2, lead))) for lead in leads]) <= 2 * MOST_ON_ONE


_FEATS = tuple(["improved-" + name for name in ("grapple", "trip", "disarm", "bull-rush")])
SCHEMA = schema(
    Sheet,
    third.Weapon,
    _FEATS + ("improved-unarmed-strike", "combat-reflexes", "close-quarters-fighting"),
    third.specials((GRAPPLED, ENGULFED, ATTACHED, TETHERED, ENTANGLED), "lasts closes"),
    house=House,
    declaration=third.Declaration,
    meters=(third.HIT_POINTS, third.NONLETHAL),
)
