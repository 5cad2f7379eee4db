"""The values that a move changed, before and after. The history is stored in this form.

Applying a change consults no rule and no table, in either direction.
"""

from dataclasses import dataclass, replace

from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.kinds import Data
from rules.errors import Invalid


@dataclass(frozen=True)
class Change:
    """The old and the new value of one field, of a fighter or of the position."""

    subject: int  # This is a fighter's id, or NOBODY for the position itself.
    field: str
    before: object
    after: object


def changes_between(before: AnyPosition, after: AnyPosition) -> tuple[Change, ...]:
    """Return the changes that turn one position into another."""
    if [f.id for f in before.fighters] != [f.id for f in after.fighters]:
        return tuple(_differences(NOBODY, before, after, ""))
    changes = _differences(NOBODY, before, after, "fighters")
    for old, new in zip(before.fighters, after.fighters):
        if old is not new:
            changes += _differences(old.id, old, new, "")
    return tuple(changes)


def _differences(subject: int, before: object, after: object, ignored: str) -> list[Change]:
    """Return a change for each field that differs between two records, except `ignored`."""
    old, new = before.__dict__, after.__dict__
    names = [n for n in old if old[n] is not new[n] and n != ignored and old[n] != new[n]]
    return [Change(subject, name, old[name], new[name]) for name in sorted(names)]


def applied(
    position: AnyPosition, changes: tuple[Change, ...], backwards: bool = False
) -> AnyPosition:
    """Return a position with changes made, or undone if `backwards`.

    Raise Invalid if the position does not have the values that the changes start from.
    """
    for change in changes:
        old, new = (change.after, change.before) if backwards else (change.before, change.after)
        fighter = position.find(change.subject) if change.subject else None
        subject = fighter if change.subject else position
        if subject is None or getattr(subject, change.field) != old:
            raise Invalid("This fight’s history does not match its position")
        values: dict[str, Data] = {change.field: new}
        if fighter:
            changed = replace(fighter, **values)
            fighters = [changed if each is fighter else each for each in position.fighters]
            values = {"fighters": tuple(fighters)}
        position = replace(position, **values)
    return position
