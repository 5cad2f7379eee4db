"""The weapons on a fighter's sheet, which may be in their hand, in another's, or on the ground."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.running.runner import AnyRunner
from rules.engine.state.position import AnyPosition, Fighter, Sheet, Weapon
from rules.engine.state.schema import Schema
from rules.engine.values.kinds import Data, Kind, Many, Maybe
from rules.engine.values.records import Shape


def sheet_in_hand(fighter: Fighter) -> Sheet:
    """Return a fighter's sheet for showing and editing, with the weapon that they hold now.

    If their hand is empty, or holds one of their spares, the sheet keeps its usual weapon. So
    does a sheet that relies on that weapon.
    """
    return replace(fighter.sheet, weapon=_shown_in_hand(fighter) or fighter.sheet.weapon)


def _shown_in_hand(fighter: Fighter) -> Weapon | None:
    """Return the weapon in hand, or None if it does not take the place of the sheet's own."""
    sheet, held = fighter.sheet, fighter.weapon
    is_apart = held in sheet.spares or (sheet.weapon and sheet.relies_on_its_weapon())
    return None if held != sheet.weapon and is_apart else held


def edit(
    runner: AnyRunner, who: int, new: Weapon | None, refreshed: Callable[[Sheet], Sheet]
) -> Weapon | None:
    """Replace the weapon that `sheet_in_hand` shows with `new`, wherever that weapon is.

    Return the weapon that the fighter's sheet should keep as their own.
    """
    fighter = runner.position.fighter(who)
    own, held = fighter.sheet.weapon, _shown_in_hand(fighter)
    if new == (held or own):
        return own
    if fighter.weapon and not held:
        _change_own(runner, who, own, new)
        return new
    if held or not own:
        owner = _owner(runner.position, held) if held and new and held != own else None
        if owner:  # A weapon is identified by its values, so its owner's sheet must change too.
            sheet = refreshed(replace(owner.sheet, weapon=new))
            runner.change(owner.id, sheet=sheet)
        runner.change(who, weapon=new)
        return new if own == held else own
    if not _change_loose(runner, own, new) and str(new) != str(own):
        runner.change(who, weapon=new)
    return new


def edit_spares(runner: AnyRunner, who: int, spares: tuple[Weapon, ...]) -> None:
    """Update the fight for a new list of spare weapons. Each new one replaces one that has gone."""
    gone, come = list(runner.position.fighter(who).sheet.spares), []
    for weapon in spares:
        if weapon in gone:
            gone.remove(weapon)
        else:
            come.append(weapon)
    while gone or come:
        _change_own(runner, who, gone.pop(0) if gone else None, come.pop(0) if come else None)


def _change_own(runner: AnyRunner, who: int, old: Weapon | None, new: Weapon | None) -> None:
    """Replace one of a fighter's weapons wherever it is. If it is gone, they carry the new one."""
    me = runner.position.fighter(who)
    if old and old in me.carried:
        runner.change(who, carried=swapped(me.carried, old, new))
    elif old and old == me.weapon:
        runner.change(who, weapon=new)
    elif not (old and _change_loose(runner, old, new)) and new:
        runner.change(who, carried=me.carried + (new,))


def _owner(position: AnyPosition, borrowed: Weapon) -> Fighter | None:
    """Return a fighter who has lost a weapon like `borrowed`, and so owns it.

    Return None if there are enough other such weapons for all who have lost one.
    """
    losers = [f for f in position.fighters if f.sheet.weapon == borrowed != f.weapon]
    borrowers = [f for f in position.fighters if f.weapon == borrowed != f.sheet.weapon]
    carried = sum([fighter.carried.count(borrowed) for fighter in position.fighters])
    loose = position.ground.count(borrowed) + carried + len(borrowers)
    return losers[0] if len(losers) >= loose else None


def _change_loose(runner: AnyRunner, old: Weapon, new: Weapon | None) -> bool:
    """Replace a weapon that is on the ground, carried or borrowed, and say whether it was found.

    A weapon that was destroyed or taken away is not found.
    """
    if old in runner.position.ground:
        runner.set(ground=swapped(runner.position.ground, old, new))
        return True
    for other in runner.position.fighters:
        if old in other.carried:
            runner.change(other.id, carried=swapped(other.carried, old, new))
            return True
        if other.weapon == old != other.sheet.weapon:
            runner.change(other.id, weapon=new)
            return True
    return False


def swapped(weapons: tuple[Weapon, ...], old: Weapon, new: Weapon | None) -> tuple[Weapon, ...]:
    """Return `weapons` with the first `old` replaced by `new`, or removed if `new` is None."""
    place = weapons.index(old)
    return weapons[:place] + ((new,) if new else ()) + weapons[place + 1 :]


def map_weapons(schema: Schema, fighter: Fighter, change: Callable[[Weapon], Weapon]) -> Fighter:
    """Return a fighter with `change` applied to each weapon, wherever the rule set keeps it."""
    weapon = schema.weapon

    def within(kind: Kind, value: Data) -> Data:
        if not value or kind is weapon:
            return value and change(value)
        if isinstance(kind, Shape):
            parts = {f.name: within(f.kind, getattr(value, f.name)) for f in kind.fields}
            return replace(value, **parts)
        if isinstance(kind, Many):
            return tuple([within(kind.kind, item) for item in value])
        return within(kind.kind, value) if isinstance(kind, Maybe) else value

    return within(schema.fighter, fighter) if isinstance(weapon, Shape) else fighter
