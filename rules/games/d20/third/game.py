"""What the shared d20 rules ask of 3.5 and PF1, where the two are alike."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from rules.engine import Condition, Cost, Dice, Factor, change_meter, drop_weapon, put_out_if_empty
from rules.games.d20.actions import verdict
from rules.games.d20.damage import cuts_out, with_cut, wound_further
from rules.games.d20.game_rules import GameRules, game_of
from rules.games.d20.kinds import PINNED
from rules.games.d20.records import Fighter, Hold, Runner
from rules.games.d20.rolls import d20, gm_modifier, on_the_dc, sheet_factor, to_reach
from rules.games.d20.special.freeing import printed_dc, strength_check
from rules.games.d20.special.records import SpecialMove
from rules.games.d20.tags import Tag
from rules.games.d20.third.beasts import may_rake
from rules.games.d20.third.conditions import FREE_TO_MOVE, STRAINED, STUNNED
from rules.games.d20.third.records import ActionContext, Weapon
from rules.games.d20.third.turns import (
    AN_ATTACK,
    FULL_ROUND,
    MOVE,
    STANDARD,
    SWIFT,
    FullAttack,
    is_disabled,
)

_SAVE_TAGS = {"fortitude": Tag.FORTITUDE_SAVE, "reflex": Tag.DEXTERITY_SAVE, "will": Tag.WILL_SAVE}
_STRENUOUS = ("standard", "attack", "full", "+", "*")  # The last two begin a natural attack's kind.


class ThirdRules(GameRules):
    costs = {
        "action": STANDARD,
        "attack": AN_ATTACK,
        "move": MOVE,
        "swift": SWIFT,
        "full": FULL_ROUND,
    }
    flat_footed: Condition

    def after_a_hit(self, context: ActionContext) -> None:
        """Try the grab or the trip of a weapon that has hit, and play any move that follows."""
        raise NotImplementedError

    def grapples_as_an_opportunity(self, context: ActionContext) -> bool:
        """Try a grapple in place of an attack of opportunity. Say whether that was allowed."""
        return False

    def gives_up_the_save(self, context: ActionContext, name: str) -> bool:
        """Let the target do something else in place of a save against a hold. Say if they have."""
        raise NotImplementedError

    def cost_of(self, context: ActionContext, move: SpecialMove) -> Cost:
        """Return a move's cost. An attack with a natural weapon spends that weapon's own."""
        if move.cost != AN_ATTACK.kind or not move.weapon:
            return self.costs[move.cost]
        context.improvised = context.actor.wielding(move.weapon)
        return cast("FullAttack", self.economy).of_an_attack.of(context)

    def why_not_attack(self, context: Any) -> str:
        """Return why a grapple keeps the actor from attacking with the weapon in use, or ""."""
        raise NotImplementedError

    def why_not_with(self, context: ActionContext, move: SpecialMove, weapon: Weapon) -> str:
        """Hold a special move to a grapple's limits, unless it is a limb's follow-up."""
        context.improvised = weapon
        if weapon.natural and context.depth:
            return ""
        return may_rake.why_not(context) or self.why_not_attack(context)

    def wound(self, context: ActionContext, degree: str) -> None:
        context.land(True)

    def add_to_hit(self, context: ActionContext, damage: Dice | None) -> None:
        wound_further(context, damage)

    def save(self, context: ActionContext, name: str, dc: Factor, tags: tuple[str, ...]) -> str:
        """Roll the target's save, on which a natural 20 succeeds and a natural 1 fails."""
        if Tag.RESIST in tags and self.gives_up_the_save(context, name):
            return verdict(not context.actor.out)
        factors = [to_reach(dc), sheet_factor(context, context.target, name)]
        factors += on_the_dc([gm_modifier(context)])
        purpose = ("resisting", f"resist {context.actor.name}")
        check = d20(context.reversed(), purpose, factors, Tag.SAVE, _SAVE_TAGS[name], *tags)
        return verdict(not replace(check, naturals=True).made(context.runner)[0])

    def pulls_free(self, context: ActionContext) -> bool:
        """Roll a Strength check against the hold's DC for that, or else its escape DC."""
        dc = printed_dc(context, "strength_dc") or printed_dc(context)
        return dc is None or strength_check(context, dc)

    def can_cut(self, weapon: Weapon) -> bool:
        return weapon.is_light() and weapon.is_sharp()

    def cut_from_inside(self, context: ActionContext, hold: Hold, amount: int) -> None:
        cuts_out(context, with_cut(context, hold, hold.cut + amount))

    def enter_battle(self, runner: Runner, who: int) -> None:
        """Leave a fighter flat-footed until their first turn."""
        self.flat_footed.put(runner, who)

    def surprise(self, runner: Runner, side: str, ids: list[int]) -> None:
        """Begin with a surprise round, in which only the others act, with one action each."""
        runner.note(
            "event", f"Surprise: {side} cannot act in this round. The others have one action"
        )
        runner.set(is_surprise_round=True)
        for fighter in runner.position.standing():
            self.enter_battle(runner, fighter.id)
            if fighter.id in ids:
                runner.change(fighter.id, acted_in=runner.position.round)

    def start_turn(self, runner: Runner, who: int) -> None:
        """End being flat-footed."""
        if self.flat_footed.marks(runner.position.fighter(who)):
            self.flat_footed.lift(runner, who)

    def spends(self, runner: Runner, who: int, kind: str) -> None:
        """Mark a disabled fighter who takes a standard action. On paper, acting is their turn."""
        if runner.position.is_on_paper():
            self.start_turn(runner, who)
        is_strenuous = any([kind.startswith(start) for start in _STRENUOUS])
        if is_strenuous and is_disabled(runner.position, runner.position.fighter(who)):
            STRAINED.put(runner, who)

    def settle(self, runner: Runner, fighter: Fighter) -> None:
        """Fell one who has strained while disabled, disarm the stunned, and free the slippery.

        Freedom of Movement ends the hold of a web, but not of a rope or of a spell that grapples.
        """
        for hold in runner.position.holds_on(fighter.id) if FREE_TO_MOVE.marks(fighter) else ():
            if hold.thing and hold.kind != PINNED and runner.position.type_of(hold).bonus == 0:
                runner.lose_hold(hold, "breaks-free")
        if STRAINED.marks(fighter):
            STRAINED.lift(runner, fighter.id)
            if is_disabled(runner.position, fighter):
                change_meter(runner, fighter.id, "", 1)
                put_out_if_empty(runner, fighter.id)
        if STUNNED.marks(fighter) and not runner.position.inside(fighter.id):
            drop_weapon(runner, fighter.id)


def third_game(context: ActionContext) -> ThirdRules:
    """Return the rules of the game being played, which is 3.5 or PF1."""
    return cast("ThirdRules", game_of(context.runner))
