"""Makes the players' copy of a fight. Of a foe, it has only the fields that are `public`."""

from dataclasses import replace
from typing import cast

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.hiding.foes import as_seen
from rules.engine.hiding.masks import masking_of
from rules.engine.hiding.players_log import PlayersLog
from rules.engine.history.fight import Fight
from rules.engine.state.position import AnyPosition, Fighter, Weapon
from rules.engine.values.records import public_part


def hidden_from(fight: Fight, side: str) -> Fight:
    """Return a copy of the fight for one side, in which everyone else's numbers are hidden."""
    cursor = fight.cursor
    return replace(
        cast("Fight", public_part(fight)),
        title=masking_of(fight, side).title(fight.title),
        position=position_as_seen(fight, side),
        entries=PlayersLog(fight, side).history(fight.past()),
        length=cursor,
        floor=cursor,
        last_run=None,
    )


def position_as_seen(fight: Fight, side: str) -> AnyPosition:
    """Return a fight's position as one side sees it."""
    ruleset, masking = fight.ruleset, masking_of(fight, side)
    position = masking.position(ruleset, fight.position)
    known = [f for f in position.fighters if f.side == side or f.id in masking.revealed]
    fighters = [_without_notes(f) if f in known else as_seen(ruleset, f) for f in position.fighters]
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
    """Return a fighter whose numbers are shown, without the GM's notes on their sheet."""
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
