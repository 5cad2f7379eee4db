"""The turn of fifth edition: an action, a bonus action, movement and a use of an object."""

from dataclasses import replace

from rules.engine import FREE, counted, effect
from rules.games.d20.kinds import GRAPPLED, RESTRAINED
from rules.games.d20.records import Fighter, Position
from rules.games.d20.special.records import slug
from rules.games.d20.turns import Economy, Spend, spending
from rules.games.fifth import multiattack
from rules.games.fifth.conditions import FREE_MOVING, IS_SURPRISED, can_move
from rules.games.fifth.records import MOST_ATTACKS, ActionContext, sheet_of

THE_ACTION, AN_ATTACK = (
    spending("action", "the action"),
    spending("attack", "", "one of your attacks"),
)
HALF_A_MOVE, THE_MOVE = spending("half", "half the speed"), spending("move")
A_BONUS_ACTION = spending("bonus", "a bonus action")
SURPRISED = "surprised"  # This is spent at once by a fighter who loses their turn.
_FREE_ONCE, _WITH_AN_ATTACK = (
    spending("object", "free, once a turn"),
    spending("equip", "free, with an attack"),
)
_LONGEST_NAME = 50


def attack_with(me: Fighter, name: str) -> Spend:
    """Return the cost of one attack. For a Multiattack, it records the weapon or the move."""
    return (
        spending(f"attack {slug(name)[:_LONGEST_NAME]}") if sheet_of(me).multiattack else AN_ATTACK
    )


def _attacks_in(spent: tuple[str, ...]) -> list[str]:
    """Return the name of each attack among the kinds spent. A plain one has the name ""."""
    return [kind[7:] for kind in spent if kind.startswith("attack")]


def _interaction(context: ActionContext) -> Spend:
    """Return the cost of handling a weapon. By the 2024 rules, each attack allows one more."""
    position, spent = context.position, context.position.spent
    if "object" not in spent:
        return _FREE_ONCE
    is_free = not context.is_2014() and ECONOMY.allows(position, context.actor, spent, "equip")
    return _WITH_AN_ATTACK if is_free else THE_ACTION


@effect("putting away any weapon in hand counts as handling it too")
def puts_the_old_one_away(context: ActionContext) -> None:
    if context.actor.weapon:
        context.runner.rules.turns.pay(context.runner, context.who, _interaction(context))


AN_INTERACTION = replace(_FREE_ONCE, varies=_interaction)
A_WEAPON_ATTACK = Spend(1, varies=lambda context: attack_with(context.actor, context.weapon().name))
TO_DROP = Spend(1, varies=lambda context: FREE if context.is_2014() else _interaction(context))


class _ActionAndMove(Economy):
    main, quick = THE_ACTION, A_BONUS_ACTION

    def lost(self, position: Position, me: Fighter) -> tuple[str, ...]:
        """Return what a fighter who was surprised by the 2014 rules has lost, which is the turn."""
        return (SURPRISED,) if IS_SURPRISED.is_on(position, me) else ()

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether the turn has room for an action of this kind after the kinds in `spent`."""
        attacks = _attacks_in(spent)
        if kind in ("half", "move"):
            return "move" not in spent and spent.count("half") < 2
        if kind in ("bonus", "object", "step"):
            return kind != "bonus" or kind not in spent
        if kind == "equip":
            has_attack = self.allows(position, me, spent, "attack") or self._rest_of_mix(me, spent)
            return spent.count(kind) < len(attacks) + bool(has_attack)
        if "action" in spent or not kind.startswith("attack"):
            return not (attacks or "action" in spent or "equip" in spent)
        sheet = sheet_of(me)
        if sheet.multiattack:
            return not attacks or multiattack.fits(sheet.multiattack, attacks + [kind[7:]])
        return len(attacks) < (sheet.attacks or MOST_ATTACKS)

    def _rest_of_mix(self, me: Fighter, spent: tuple[str, ...]) -> list[str]:
        """Return the names of the weapons and moves that a Multiattack still has a place for."""
        sheet, attacks = sheet_of(me), _attacks_in(spent)
        if not (sheet.multiattack and attacks):
            return []
        names = [move.name for move in sheet.moves if move.cost in ("action", "attack")]
        names += [w.name for w in me.ready() if slug(w.name) not in map(slug, names)]
        return [n for n in names if multiattack.fits(sheet.multiattack, attacks + [slug(n)])]

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for what is left of the turn, such as "the action" or "movement"."""
        spent, most = position.spent, sheet_of(me).attacks
        if SURPRISED in spent:
            return []
        if self.allows(position, me, spent, "action"):
            return ["the action"]
        if self._rest_of_mix(me, spent):
            return self._rest_of_mix(me, spent)
        if self.allows(position, me, spent, "attack"):
            return [counted(most - spent.count("attack"), "attack") if most else "any other attack"]
        can_walk = self.allows(position, me, spent, "move") and can_move(position, me)
        can_slip = position.holds_on(me.id) and FREE_MOVING.is_on(position, me)
        return ["movement"] if can_walk or can_slip else []

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Say whether only movement is left, with no need to stand, drag anyone or slip free."""
        has_use = me.prone or position.holding_as(me.id, GRAPPLED, RESTRAINED)
        return self.left(position, me) == ["movement"] and not (
            has_use or position.holds_on(me.id) and not can_move(position, me)
        )


ECONOMY = _ActionAndMove()
