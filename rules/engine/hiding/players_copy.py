"""Makes the players' copy of a fight. Of a foe, it has only the fields that are `public`."""

from dataclasses import replace
from typing import cast

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.hiding.players_log import PlayersLog
from rules.engine.history.fight import Fight
from rules.engine.running.losses_seen import with_losses_seen
from rules.engine.state.position import AnyPosition, Fighter, Sheet, Weapon
from rules.engine.values.records import public_part


def hidden_from(fight: Fight, side: str) -> Fight:
    """Return a copy of the fight for one side, in which everyone else's numbers are hidden."""
    ruleset, position, cursor = fight.ruleset, fight.position, fight.cursor
    return replace(
        cast("Fight", public_part(fight)),
        position=position_as_seen(ruleset, position, side),
        entries=PlayersLog(ruleset, position, side).history(fight.past()),
        length=cursor,
        floor=cursor,
        last_run=None,
    )


def position_as_seen(ruleset: RuleSet, position: AnyPosition, side: str) -> AnyPosition:
    """Return a position as one side sees it."""
    known = [fighter for fighter in position.fighters if fighter.side == side]
    fighters = [
        _without_notes(f) if f.side == side else as_seen(ruleset, f) for f in position.fighters
    ]
    holds = [
        h if position.fighter(h.holder) in known else h.for_players(position)
        for h in position.holds
    ]
    ground = _ground_as_seen(ruleset, position.ground, known)
    seen: AnyPosition = ruleset.schema.position.for_players(
        replace(position, fighters=(), holds=())
    )
    return replace(seen, fighters=tuple(fighters), holds=tuple(holds), ground=ground)


def _without_notes(fighter: Fighter) -> Fighter:
    """Return one of the players' fighters without the GM's notes on their sheet."""
    sheet = fighter.sheet
    return replace(fighter, sheet=replace(sheet, notes=())) if sheet.notes else fighter


def _ground_as_seen(
    ruleset: RuleSet, ground: tuple[Weapon, ...], known: list[Fighter]
) -> tuple[Weapon, ...]:
    """Return the weapons on the ground, with the numbers hidden on all but the players' own.

    A foe's weapon is hidden even if it is identical to one that the players brought. Among
    weapons that look alike the players' own come first, or the order would give that away.
    """
    brought = [weapon for f in known for weapon in (f.sheet.weapon,) + f.sheet.spares]
    accounted_for = [weapon for f in known for weapon in (f.weapon,) + f.carried]
    hide = ruleset.schema.weapon.for_players
    seen = [hide(weapon) for weapon in ground]
    for weapon in ground:
        if brought.count(weapon) > accounted_for.count(weapon):
            seen[seen.index(hide(weapon))] = weapon
        accounted_for.append(weapon)
    return tuple(seen)


def as_seen(ruleset: RuleSet, fighter: Fighter) -> Fighter:
    """Return a foe as the players see them."""
    seen = replace(
        ruleset.schema.fighter.for_players(fighter), sheet=all_unknown(ruleset, fighter.sheet)
    )
    return with_losses_seen(ruleset.meters, fighter, cast("Fighter", seen))


def all_unknown(ruleset: RuleSet, sheet: Sheet) -> Sheet:
    """Return a sheet with only its public fields. A hidden number no longer follows a formula."""
    shape = ruleset.schema.sheet
    public_names = [field.name for field in shape.fields if field.is_public]
    derived = tuple([name for name in sheet.derived if name in public_names])
    return replace(cast("Sheet", shape.for_players(sheet)), derived=derived)
