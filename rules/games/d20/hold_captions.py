"""What the page says of a hold: its facts, and warnings that it is about to lapse."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from rules.engine import NO_DICE, NOBODY, Cost, how_much
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import INSIDE
from rules.games.d20.records import ActionContext, Hold, Position, Runner
from rules.games.d20.special.records import HoldType, slug
from rules.games.d20.special.spells import last_rounds
from rules.games.d20.tags import Tag
from rules.games.d20.turns import Economy, Spend


def caption(runner: Runner, hold: Hold) -> list[str]:
    """Return the facts to show beside a hold, such as its escape DC and how far it is cut."""
    position, holder = runner.position, runner.position.fighter(hold.holder)
    held, is_inside = position.type_of(hold), hold.kind in INSIDE
    moves = [slug(move.name) for move in holder.sheet.moves if move.weapon != hold.weapon]
    is_a_limb = slug(hold.weapon) not in moves + ["", "constrict"]
    is_named = is_inside or hold.thing or position.is_one_of_several(hold)
    facts = [f"with the {hold.weapon}"] if is_a_limb and not is_named else []
    facts += [f"escape DC {held.dc}"] if held.dc else []
    facts += [f"Strength DC {held.strength_dc}"] if held.strength_dc else []
    facts += [f"{how_much(held.damage)} damage a round"] if held.damage != NO_DICE else []
    if held.cut != 0 and (held.cut or hold.cut):
        facts.append(_progress(runner, hold, held))
    facts += [f"until round {last}" for last in last_rounds(holder, hold.thing)]
    if hold.end:
        turn = "turn" if hold.end.time <= position.round else "next turn"
        when = f"{holder.name}’s {turn} {hold.end.moment}s"
        keeping = f"it lasts until {when}, unless {holder.name} spends an action to keep it up"
        facts.append(f"until {when}" if hold.eased() else keeping)
    return facts


def _progress(runner: Runner, hold: Hold, held: HoldType) -> str:
    """Return how much damage has been dealt towards cutting a victim free."""
    dealt = f"{hold.cut} of {held.cut}" if held.cut else str(hold.cut)
    if hold.kind not in INSIDE:
        return f"{dealt} damage dealt to cut it"
    return game_of(runner).cutting_out.format(dealt=dealt, needed=held.cut or "enough")


def _is_about_to_lapse(position: Position, hold: Hold) -> bool:
    """Say whether a hold will lapse this round, unless its holder keeps it up."""
    return hold.end is not None and hold.end.time <= position.round and not hold.eased()


def has_one_due(context: ActionContext) -> bool:
    """Say whether the actor has a hold that will lapse this round, unless they keep it up."""
    return any(
        [
            _is_about_to_lapse(context.position, hold)
            for hold in context.position.holds_by(context.who)
        ]
    )


def lapse_warnings(economy: Economy) -> Callable[[ActionContext, Cost], list[str]]:
    """Return a function that warns of the holds that a move would leave no way to keep up."""

    def warnings(context: ActionContext, cost: Cost) -> list[str]:
        position = context.position
        if not context.who:
            holds = list(position.holds)
        elif position.actor != context.who or not (cost.actions and economy.keeping):
            return []
        else:
            keeping = economy.keeping.of(context)
            spent = position.spent + (cost.kind,) if isinstance(cost, Spend) else None
            if spent and economy.allows(
                position, context.actor, spent, cast("Spend", keeping).kind
            ):
                return []
            kept = context.whom if context.has_tag(Tag.KEEPS_HOLD) else NOBODY
            named = context.declared.weapon
            is_one_limb = named or context.has_tag(Tag.HOLD)
            only = is_one_limb and position.hold(context.who, kept, named)
            holds = [
                hold
                for hold in position.holds_by(context.who)
                if hold.victim != kept or (only and hold is not only)
            ]
        return [
            f"{position.holder_name(hold)}’s hold on {position.fighter(hold.victim).name}"
            f"{position.with_which_limb(hold)} will lapse."
            for hold in holds
            if _is_about_to_lapse(position, hold)
        ]

    return warnings
