"""The sizes of d20 fighters, which may be unknown, and the limits that rules put on them."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import (
    Amount,
    Phrase,
    Requirement,
    Runner,
    amounts_on,
    capital,
    decide,
    number,
    requirement,
    span,
)
from rules.errors import Unknowable
from rules.games.d20.kinds import SIZES
from rules.games.d20.records import ActionContext, Fighter
from rules.games.d20.tags import SIZE

_STEPS = ("", "one size", "two sizes", "three sizes")
_NO_LARGER = ("no larger", "smaller", "at least two sizes smaller")


def size_after(steps: int, place: int) -> str:
    """Return the size that is some steps above a place in SIZES, as far as the list goes."""
    return SIZES[max(0, min(len(SIZES) - 1, place + steps))]


def growth(context: ActionContext, fighter: Fighter) -> int:
    """Return by how many sizes lasting effects have made a fighter larger."""
    return sum(amounts_on(context.runner, fighter.id, SIZE))


def size_of(
    context: ActionContext, fighter: Fighter, worth: Callable[[str], int] = SIZES.index
) -> Amount:
    """Return what a fighter's present size is `worth`, which by default is its place in SIZES."""
    steps = growth(context, fighter)
    return number(fighter, "size", lambda place: worth(size_after(steps, place)))


def possible_sizes(context: ActionContext, fighter: Fighter) -> tuple[int, int]:
    """Return the first and the last place in SIZES that a fighter may have, without asking."""
    return span(context.runner.looking(), (size_of(context, fighter),))


def _is_within(context: ActionContext, amounts: list[Amount], most: int, question: Phrase) -> bool:
    """Say whether amounts add up to `most` or less, and ask the GM if that is not known.

    For a runner that only looks, as in a list of moves, the answer is yes, so the move is offered.
    """
    try:
        return decide(context.runner, amounts, lambda total: total <= most, question)
    except Unknowable:
        if type(context.runner) is not Runner:  # It is playing the rule, and so must not guess.
            raise
        return True


def fits(context: ActionContext, fighter: Fighter, largest: str) -> bool:
    """Say whether a fighter is no larger than a size."""
    place, words = SIZES.index(largest), f"{capital(largest)} or smaller"
    words += " at present" * bool(growth(context, fighter))
    return _is_within(
        context, [size_of(context, fighter)], place, ("ask-size", fighter.name, words)
    )


def is_smaller_than(context: ActionContext, fighter: Fighter, size: str) -> bool:
    place = SIZES.index(size)
    return place > 0 and fits(context, fighter, SIZES[place - 1])


def is_at_most_larger(context: ActionContext, one: Fighter, other: Fighter, steps: int) -> bool:
    """Say whether `one` is at most `steps` sizes larger than `other`, or so many smaller."""
    lead = [size_of(context, one), -size_of(context, other)]
    words = f"at most {_STEPS[steps]} larger" if steps > 0 else _NO_LARGER[-steps]
    return _is_within(context, lead, steps, ("ask-sizes", one.name, words, other.name))


def at_most_larger(steps: int = 1) -> Requirement[ActionContext]:
    """Return the requirement that the target is at most `steps` sizes larger than the actor."""
    return requirement(
        f"{{target}} is at most {_STEPS[steps]} larger",
        f"{{target}} is more than {_STEPS[steps]} larger than {{actor}}",
    )(lambda context: is_at_most_larger(context, context.target, context.actor, steps))
