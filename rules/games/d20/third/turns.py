"""The turn of 3.5 and PF1: a standard action and a move action, or a full attack."""

from typing import cast

from rules.engine import Cost
from rules.games.d20.holds import grapplers
from rules.games.d20.kinds import GRAPPLED, PINNED
from rules.games.d20.records import Fighter, Position
from rules.games.d20.special.records import HoldType
from rules.games.d20.third.records import HIT_POINTS, NONLETHAL, Sheet, Weapon
from rules.games.d20.turns import Economy, Spend, spending

ITERATIVE_STEP = 5
_MOST_ATTACKS = 4
# An attack with a natural weapon spends a kind that is one of these prefixes, followed by the
# weapon's index on the sheet.
_NATURAL, _RAKE = "+", "*"

STANDARD = spending("standard", "standard action")
MOVE = spending("move", "move action")
SWIFT = spending("swift", "swift action")
FULL_ROUND = spending("full", "full-round action")
AN_ATTACK = spending("attack", "", "one of your attacks")
_NOT_ATTACKS = ("move", "standard", "swift", "full")
NAUSEATED = "nauseated"


def is_grappling(position: Position, who: int) -> object:
    """Say whether a fighter is in a grapple, with another fighter or with a spell or a rope."""
    return grapplers(position, who) or position.held_as(who, GRAPPLED, PINNED)


def has_arms_to_spare(position: Position, me: Fighter) -> bool:
    """Say whether a fighter's sheet lets them hold several at once, and nobody holds them."""
    has_several = me.sheet.holds or any([held.limbs > 1 for held in _limbs_in_use(position, me)])
    return bool(has_several) and not position.holds_on(me.id)


def _limbs_in_use(position: Position, me: Fighter) -> list[HoldType]:
    """Return the hold types by which a fighter is grappling others."""
    holds = [hold for hold in position.holds_by(me.id) if hold.kind in (GRAPPLED, PINNED)]
    return [position.type_of(hold) for hold in holds]


def has_attacked_naturally(position: Position, who: int) -> bool:
    """Say whether a fighter has used a natural weapon, other than a rake, in their turn."""
    return position.actor == who and any([kind[:1] == _NATURAL for kind in position.spent])


def is_staggered(position: Position, fighter: Fighter) -> bool:
    """Say whether a fighter's nonlethal damage exactly equals their current hit points."""
    is_even = NONLETHAL.lost(fighter) > 0 and NONLETHAL.left(fighter) == 1
    return is_even and not fighter.sheet.bodiless


def is_disabled(position: Position, fighter: Fighter) -> bool:
    """Say whether a fighter is still up, with exactly 0 hit points."""
    return HIT_POINTS.left(fighter) == 0 and not fighter.out


def _has_one_action(position: Position, me: Fighter) -> bool:
    """Say whether a fighter's turn has only a standard action or a move action."""
    is_hurt = is_staggered(position, me) or is_disabled(position, me)
    return position.is_surprise_round or is_hurt or NAUSEATED in [m.condition for m in me.marks]


class FullAttack(Economy):
    """The economy of a turn that has a standard action and a move action, or a full attack."""

    main, quick = STANDARD, SWIFT

    def __init__(
        self,
        keeping: Cost | None = None,
        rakes_are_free: bool = False,
        one_natural_in_a_grapple: bool = False,
    ) -> None:
        self.keeping = keeping
        self._rakes_are_free = rakes_are_free
        self._one_natural_in_a_grapple = one_natural_in_a_grapple
        self.of_an_attack = Spend(
            1, varies=lambda context: spending(self._kind(context.actor, context.weapon()))
        )

    def _kind(self, me: Fighter, weapon: Weapon) -> str:
        """Return the kind of action that an attack with this weapon spends."""
        naturals = me.sheet.naturals
        if weapon not in naturals or weapon.is_unarmed():
            return AN_ATTACK.kind
        return f"{_RAKE if weapon.rake else _NATURAL}{naturals.index(weapon)}"

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether the turn has room for an action of this kind after the kinds in `spent`."""
        free = _RAKE if self._rakes_are_free else None
        attacks = [each for each in spent if each not in _NOT_ATTACKS and each[:1] != free]
        halves = spent.count("move") + spent.count("standard") + min(2, len(attacks))
        halves, most = halves + 2 * spent.count("full"), 1 if _has_one_action(position, me) else 2
        if kind in ("swift", "full"):
            return kind not in spent if kind == "swift" else halves + 2 <= most
        if kind[0] == free:
            return spent.count(kind) < _natural_weapon(me, kind).count
        if kind == "move":
            return halves < most
        if not attacks or kind == "standard":
            return halves < most and not attacks and "standard" not in spent
        return most == 2 and "move" not in spent and self._has_another(position, me, attacks, kind)

    def _has_another(self, position: Position, me: Fighter, attacks: list[str], kind: str) -> bool:
        """Say whether a full attack has room for one more attack of this kind.

        Rakes are extra. Other natural weapons add to a weapon in hand, but cannot be mixed with
        unarmed strikes.
        """
        others = [each for each in attacks if each[:1] != _RAKE]
        is_cramped = self._one_natural_in_a_grapple and is_grappling(position, me.id)
        is_cramped = is_cramped and not has_arms_to_spare(position, me)
        if is_cramped and kind == "attack" and others.count(kind) < len(others):
            return False
        if kind == "attack":
            bab = cast("Sheet", me.sheet).bab
            most = _MOST_ATTACKS if bab is None else 1 + (bab - 1) // ITERATIVE_STEP
            used = others.count(kind) if me.weapon else len(others)
            return used < max(1, min(_MOST_ATTACKS, most))
        weapon = _natural_weapon(me, kind)
        if others and not weapon.rake and (is_cramped or ("attack" in others and not me.weapon)):
            return False
        return attacks.count(kind) < weapon.count

    def _has_attacks(self, position: Position, me: Fighter) -> bool:
        """Say whether the fighter can still attack with any weapon this turn."""
        holds = [hold for hold in position.holds if me.id in (hold.holder, hold.victim)]
        can_rake = any([position.began_turn_in(hold, me.id) for hold in holds])
        usable = [w for w in cast("list[Weapon]", me.ready()) if can_rake or not w.rake]
        return any(
            [self.allows(position, me, position.spent, self._kind(me, weapon)) for weapon in usable]
        )

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for what is left of the turn, such as "a move action"."""
        can_move = self.allows(position, me, position.spent, "move")
        if position.spent in ((), ("swift",)):
            return ["one action" if _has_one_action(position, me) else "a full turn"]
        if self.allows(position, me, position.spent, "standard"):
            return ["a standard action"]
        return ["an attack"] * self._has_attacks(position, me) + ["a move action"] * can_move

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Say whether all that is left of the turn is a move action that the fighter cannot use."""
        has_use = me.prone or (not me.weapon and (me.carried or position.ground))
        can_keep_hold = me.has("greater-grapple") and position.holds_by(me.id)
        return self.left(position, me) == ["a move action"] and not (has_use or can_keep_hold)


def _natural_weapon(me: Fighter, kind: str) -> Weapon:
    """Return the natural weapon that a kind of action stands for."""
    return cast("Weapon", me.sheet.naturals[int(kind[1:])])
