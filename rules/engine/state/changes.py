"""History as facts: the values that an action changed, before and after.

Applying a change consults no rule and no table, in either direction.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.kinds import Data
from rules.errors import Invalid


@dataclass(frozen=True)
class Change:
    subject: int  # a fighter, or NOBODY for the position itself
    field: str
    before: object
    after: object


def changes_between(before: AnyPosition, after: AnyPosition) -> tuple[Change, ...]:
    if [f.id for f in before.fighters] != [f.id for f in after.fighters]:
        return tuple(_differences(NOBODY, before, after, ""))
    changes = _differences(NOBODY, before, after, "fighters")
    for old, new in zip(before.fighters, after.fighters):
        if old is not new:
            changes += _differences(old.id, old, new, "")
    return tuple(changes)


def _differences(subject: int, before: object, after: object, ignored: str) -> list[Change]:
    old, new = before.__dict__, after.__dict__
    names = [n for n in old if old[n] is not new[n] and n != ignored and old[n] != new[n]]
    return [Change(subject, name, old[name], new[name]) for name in sorted(names)]


def applied(
    position: AnyPosition, changes: tuple[Change, ...], backwards: bool = False
) -> AnyPosition:
    for change in changes:
        old, new = (change.after, change.before) if backwards else (change.before, change.after)
        fighter = position.find(change.subject) if change.subject else None
        subject = fighter if change.subject else position
        if subject is None or getattr(subject, change.field) != old:
            raise Invalid("This fight’s history does not match its position")
        values: dict[str, Data] = {change.field: new}
        if fighter:
            changed = replace(fighter, **values)
            values = {
                "fighters": tuple([changed if f is fighter else f for f in position.fighters])
            }
        position = replace(position, **values)
    return position
