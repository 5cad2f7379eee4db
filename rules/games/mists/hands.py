"""The checks of which of the actor's hands are free."""

from rules.engine import NOBODY, fill_for_fight, why_banned
from rules.games.mists.records import ARMS, ActionContext
from rules.games.mists.tags import COLUMN_OF


def why_not_free(context: ActionContext, arm: str, regripping: int = NOBODY) -> str:
    """Return why an arm's hand is not free, or "". A hand on `regripping` counts as free."""
    busy = [
        h
        for h in context.position.holds_by(context.who)
        if arm in h.arms and h.victim != regripping
    ]
    if busy:
        return fill_for_fight(
            "{actor} is holding {target} with that hand",
            context.between(context.who, busy[0].victim),
        )
    return why_banned(context, arm)


def arms_for(context: ActionContext, hands: int) -> tuple[str, ...]:
    """Return the arms to grapple the target with, or none if too few hands are free.

    A one-handed grapple uses the off arm if it can.
    """
    free = [arm for arm in ARMS if not why_not_free(context, arm, context.whom)]
    return tuple(free[-hands:]) if len(free) >= hands else ()


def why_no_hands(context: ActionContext, hands: int) -> str:
    """Return why the actor has too few hands free for a grapple on the target, or ""."""
    first, second = [why_not_free(context, arm, context.whom) for arm in ARMS]
    if hands == 2:
        return first or second
    return f"{context.actor.name} has no free hand" if first and second else ""


def why_no_strike(context: ActionContext, arm: str) -> str:
    """Return why the actor cannot strike with an arm, or "" if they can."""
    return why_banned(context, COLUMN_OF[arm]) or why_not_free(context, arm)
