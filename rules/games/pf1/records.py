"""The PF1 sheet, its house rules, and what a grapple does to attacks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, cast

from rules.engine.definitions.ruleset import Derived
from rules.engine.running.checks import Factor
from rules.engine.state.position import End
from rules.engine.state.schema import FLAG
from rules.engine.values.kinds import Field
from rules.games.common.turns import round_records
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.d20.holds import grapplers, until_next_turn_ends
from rules.games.d20.records import FOLLOWS, PINNED, SWALLOWED, ability_modifier
from rules.games.d20.rolls import term
from rules.games.d20.schema import formula_for, schema, total
from rules.games.d20.third import records as third
from rules.games.d20.third.attacks import FLAT_FOOTED, lost_dexterity

MANOEUVRES = ("grapple", "trip", "disarm", "bull-rush")
FEAT_BONUS = 2
GRAB_BONUS = 4
GRAPPLED_PENALTY = 2  # to attack, and from lost Dexterity to armor class and CMD
PINNED_PENALTY = 4


@dataclass(frozen=True)
class Sheet(third.Sheet):
    cmb: int | None = FOLLOWS
    cmd: int | None = FOLLOWS
    cmb_grapple: int | None = FOLLOWS
    cmd_grapple: int | None = FOLLOWS
    cmb_trip: int | None = FOLLOWS
    cmd_trip: int | None = FOLLOWS
    cmb_disarm: int | None = FOLLOWS
    cmd_disarm: int | None = FOLLOWS
    cmb_bull_rush: int | None = FOLLOWS
    cmd_bull_rush: int | None = FOLLOWS
    untrippable: bool = False


@dataclass(frozen=True)
class House(round_records.House):
    escape_frees: bool = True


class _Nonlethal(third.Nonlethal):
    def losing(self, fighter: Any, amount: int) -> Any:
        """Past a fighter's full hit points, it is lethal."""
        excess = max(0, self.lost(fighter) + amount - (fighter.sheet.hp or 10**6))
        excess = min(excess, max(0, amount))
        return HIT_POINTS.losing(super().losing(fighter, amount - excess), excess)


NONLETHAL = _Nonlethal(**third.NONLETHAL.__dict__)


class Bout(third.Bout):
    grab_lead = 0
    wound = 0  # from an attack of opportunity, until it has come off the roll

    def house(self) -> House:
        return cast("House", self.at.house)

    def takes_weapon(self) -> bool:
        return super().takes_weapon() and not self.actor.has("greater-disarm")

    def has_room(self) -> bool:
        return not self.at.holds_on(self.whom)

    def hold_end(self) -> End:
        return until_next_turn_ends(self)

    def exposure(self) -> list[Factor]:
        at, foe = self.at, self.target
        if at.held_as(self.who, SWALLOWED):
            return []
        if at.held_as(foe.id, PINNED):
            return [
                term(-PINNED_PENALTY, f"{foe.name} is pinned"),
                lost_dexterity(foe, "has no Dexterity bonus"),
            ]
        lost = GRAPPLED_PENALTY if grapplers(at, foe.id) else 0
        if at.holding_as(foe.id, PINNED) or FLAT_FOOTED.value(at, foe):
            return [lost_dexterity(foe, "has no Dexterity bonus", lost)]
        return [term(-lost, f"{foe.name} is grappled")]

    def hindrance(self) -> list[Factor]:
        is_hindered = bool(grapplers(self.at, self.who))
        return [term(-GRAPPLED_PENALTY * is_hindered, f"{self.actor.name} is grappled")]


def total_for(kind: str, manoeuvre: str) -> str:
    return f"{kind}_{manoeuvre}".replace("-", "_")


def _for_one(manoeuvre: str) -> tuple[Derived, Derived]:
    improved, greater = f"improved-{manoeuvre}", f"greater-{manoeuvre}"
    grab = GRAB_BONUS if manoeuvre == "grapple" else 0

    def attacking(cmb: int, feats: tuple[str, ...], naturals: tuple[third.Weapon, ...] = ()) -> int:
        trained = FEAT_BONUS * ((improved in feats) + (greater in feats))
        return cmb + trained + grab * any([weapon.grab for weapon in naturals])

    words = f"CMB, +{FEAT_BONUS} for each of its two feats" + (
        f", +{grab} with a grab" if grab else ""
    )
    return (
        formula_for(
            total_for("cmb", manoeuvre),
            words,
            "cmb feats naturals" if grab else "cmb feats",
            attacking,
        ),
        formula_for(
            total_for("cmd", manoeuvre),
            f"CMD, +{FEAT_BONUS} with its Improved feat",
            "cmd feats",
            lambda cmd, feats: cmd + FEAT_BONUS * (improved in feats),
        ),
    )


def _cmb(bab: int, strength: int, dexterity: int, size: str) -> int:
    is_tiny = third.size_to_hit(size) > 1
    return bab + ability_modifier(dexterity if is_tiny else strength) - third.size_to_hit(size)


def _cmd(bab: int, strength: int, dexterity: int, size: str) -> int:
    return (
        10
        + bab
        + ability_modifier(strength)
        + ability_modifier(dexterity)
        - third.size_to_hit(size)
    )


_SOURCES = "bab strength dexterity size"
DERIVED: tuple[Derived, ...] = third.DERIVED + (
    formula_for(
        "cmb",
        "base attack bonus + Strength modifier (Dexterity, if Tiny or less) − size modifier",
        _SOURCES,
        _cmb,
    ),
    formula_for(
        "cmd",
        "10 + base attack bonus + Strength and Dexterity modifiers − size modifier",
        _SOURCES,
        _cmd,
    ),
)
_FIELDS: tuple[Field, ...] = third.FIELDS + (total("cmb", "CMB", True), total("cmd", "CMD", True))
for _name in MANOEUVRES:
    DERIVED += _for_one(_name)
    _FIELDS += (
        total(total_for("cmb", _name), f"CMB to {_name.replace('-', ' ')}"),
        total(total_for("cmd", _name), f"CMD against a {_name.replace('-', ' ')}"),
    )

SCHEMA = schema(
    (Sheet, _FIELDS + (Field("untrippable", FLAG, "Cannot be tripped"),)),
    third.WEAPON,
    tuple([f"{rank}-{name}" for name in MANOEUVRES for rank in ("improved", "greater")])
    + ("improved-unarmed-strike", "combat-reflexes"),
    third.DECLARATION,
    ("constrict", "untrippable"),
    House,
    (
        Field(
            "escape_frees",
            FLAG,
            "Escaping a pin frees the victim wholly",
            "Otherwise they are still grappled.",
        ),
    ),
    tallies=(NONLETHAL,),
    by_manoeuvre=("cmb", "cmd"),
)
