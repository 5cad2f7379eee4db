"""Which of the actor's hands are free."""

from __future__ import annotations

from rules.engine.definitions.modifying import why_banned
from rules.engine.state.position import NOBODY
from rules.games.mists.records import ARMS, Bout
from rules.games.mists.tags import COLUMN_OF


def why_not_free(bout: Bout, arm: str, regripping: int = NOBODY) -> str:
    """Return why an arm's hand is not free, or "". A hand on `regripping` counts as free."""
    busy = [h for h in bout.at.holds_by(bout.who) if arm in h.arms and h.victim != regripping]
    if busy:
        return f"{bout.actor.name} is holding {bout.at.fighter(busy[0].victim).name} with that hand"
    return why_banned(bout, arm)


def arms_for(bout: Bout, hands: int) -> tuple[str, ...]:
    """Return the arms for a grapple on the target, the off arm first, or none if it cannot."""
    free = [arm for arm in ARMS if not why_not_free(bout, arm, bout.whom)]
    return tuple(free[-hands:]) if len(free) >= hands else ()


def why_no_hands(bout: Bout, hands: int) -> str:
    """Return why the actor has too few hands free for a grapple on the target, or ""."""
    first, second = [why_not_free(bout, arm, bout.whom) for arm in ARMS]
    if hands == 2:
        return first or second
    return f"{bout.actor.name} has no free hand" if first and second else ""


def why_no_strike(bout: Bout, arm: str) -> str:
    return why_banned(bout, COLUMN_OF[arm]) or why_not_free(bout, arm)
