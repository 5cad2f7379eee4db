"""What the players' seats do not see. All of a foe's sheet is hidden, but what is listed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.hiding.players_log import PlayersLog
from rules.engine.history.fight import Fight, Unfinished
from rules.engine.moves.edits import CarryOn
from rules.engine.running.losses_seen import with_losses_restored, with_losses_seen
from rules.engine.running.questions import Roll
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import AnyPosition, Fighter, Hold, Sheet, Weapon
from rules.engine.state.schema import DERIVED, TOKEN
from rules.engine.values.chance import Chance
from rules.engine.values.kinds import Data, Field, Kind, Many, Maybe, Secret, Shape


def hidden_fields(ruleset: RuleSet) -> list[Field]:
    schema = ruleset.schema
    return [
        f for f in schema.sheet.fields if f.name not in schema.shown and f not in (DERIVED, TOKEN)
    ]


def _glimpsed(ruleset: RuleSet) -> list[Field]:
    """What a foe may have or lack, such as a weapon. That shows, and its numbers do not."""
    shown = [
        ruleset.schema.sheet.named[name]
        for name in ruleset.schema.shown
        if name in ruleset.schema.sheet.named
    ]
    return [f for f in shown if isinstance(f.kind, Maybe) and not isinstance(f.kind, Secret)]


def concealed(fight: Fight, known_side: str) -> Fight:
    """Return a copy of the fight in which only `known_side` keeps its numbers."""
    ruleset, at, cursor = fight.ruleset, fight.position, fight.cursor
    known = [fighter for fighter in at.fighters if fighter.side == known_side]
    old = dict(fight.old_losses)
    fighters = [
        f if f.side == known_side else _as_seen(ruleset, f, old.get(f.id, ())) for f in at.fighters
    ]
    holds = [h if at.fighter(h.holder) in known else h.without_secrets(at) for h in at.holds]
    ground = _ground_as_seen(ruleset, at.ground, known)
    log = PlayersLog(ruleset, at, known_side)
    return replace(
        fight,
        position=replace(at, fighters=tuple(fighters), holds=tuple(holds), ground=ground),
        entries=log.history(fight.past()),
        length=cursor,
        floor=cursor,
        unfinished=_own_roll(fight, known, log),
        attempt=None,
        old_losses=(),
    )


def _ground_as_seen(
    ruleset: RuleSet, ground: tuple[Weapon, ...], known: list[Fighter]
) -> tuple[Weapon, ...]:
    """Only what the players have dropped keeps its numbers, even if a foe's weapon is its twin."""
    brought = [weapon for f in known for weapon in (f.sheet.weapon,) + f.sheet.spares]
    accounted_for = [weapon for f in known for weapon in (f.weapon,) + f.carried]
    seen = []
    for weapon in ground:
        is_theirs = brought.count(weapon) > accounted_for.count(weapon)
        seen.append(weapon if is_theirs else _veiled(ruleset, weapon))
        accounted_for.append(weapon)
    return tuple(seen)


def _own_roll(fight: Fight, known: list[Fighter], log: PlayersLog) -> Unfinished | None:
    """Return the players' or the clock's move that is waiting, up to its first hidden roll."""
    waiting, asked = fight.waiting(), fight.attempt.asked if fight.attempt else []
    move = waiting.move if waiting else None
    is_theirs = isinstance(move, Declaration) and move.who in [fighter.id for fighter in known]
    if not (waiting and (is_theirs or isinstance(move, CarryOn))):
        return None
    asked = asked[len(asked) - len(waiting.answers) :]
    hidden = [n for n, q in enumerate(asked) if isinstance(q, Roll) and not log.shows(q)]
    return replace(waiting, answers=waiting.answers[: min(hidden + [len(asked)])])


def _as_seen(ruleset: RuleSet, fighter: Fighter, old_losses: tuple[int, ...] = ()) -> Fighter:
    fighter = with_losses_seen(ruleset.meters, fighter, old_losses)
    fighter = replace(fighter, sheet=all_unknown(ruleset, fighter.sheet))
    return rearmed(ruleset, fighter, lambda weapon: _veiled(ruleset, weapon))


def all_unknown(ruleset: RuleSet, sheet: Sheet) -> Sheet:
    unknown: dict[str, Data] = {field.name: field.kind.unknown for field in hidden_fields(ruleset)}
    derived = tuple([name for name in sheet.derived if name not in unknown])
    unknown.update({f.name: f.kind.veiled(getattr(sheet, f.name)) for f in _glimpsed(ruleset)})
    return replace(sheet, derived=derived, **unknown)


def _veiled(ruleset: RuleSet, weapon: Data) -> Weapon:
    """A weapon is seen, and its numbers are not."""
    veiled: Weapon = ruleset.schema.weapon.veiled(weapon)
    return veiled


def rearmed(ruleset: RuleSet, fighter: Fighter, change: Callable[[Weapon], Weapon]) -> Fighter:
    """With every weapon changed, wherever the rule set keeps them."""
    weapon = ruleset.schema.weapon

    def within(kind: Kind, value: Data) -> Data:
        if not value or kind is weapon:
            return value and change(value)
        if isinstance(kind, Shape):
            parts = {f.name: within(f.kind, getattr(value, f.name)) for f in kind.fields}
            return replace(value, **parts)
        if isinstance(kind, Many):
            return tuple([within(kind.kind, item) for item in value])
        return within(kind.kind, value) if isinstance(kind, Maybe) else value

    changed: Fighter = (
        within(ruleset.schema.fighter, fighter) if isinstance(weapon, Shape) else fighter
    )
    return changed


def _weapons(ruleset: RuleSet, fighter: Fighter) -> list[Weapon]:
    found: list[Weapon] = []

    def note(weapon: Weapon) -> Weapon:
        found.append(weapon)
        return weapon

    rearmed(ruleset, fighter, note)
    return found


# Guessing


def as_guessed_by(ruleset: RuleSet, at: AnyPosition, who: int, bulk: Chance) -> AnyPosition:
    """What a fighter cannot see of others is taken to be their own, but life times `bulk`."""
    me, kind = at.fighter(who), ruleset.schema.weapon
    model = _filled(ruleset.schema.sheet, me.sheet, ruleset.sheet({}, at.house))
    own = ((model.weapon,) if model.weapon else ()) + model.natural_weapons()

    def weapon_guessed(weapon: Weapon) -> Weapon:
        if not isinstance(kind, Shape):
            return weapon
        return _filled(kind, weapon, own[0] if own else kind.record(str(weapon)))

    def guessed(fighter: Fighter) -> Fighter:
        fighter = rearmed(
            ruleset,
            fighter if fighter.side == me.side else _as_seen(ruleset, fighter),
            weapon_guessed,
        )
        sheet = _filled(ruleset.schema.sheet, fighter.sheet, model)
        for meter in ruleset.schema.main_meters() if fighter.side != me.side else ():
            full = bulk.scaled(model.number(meter.name) or 1)
            # One who is still up has something left.
            sheet = replace(sheet, **{meter.name: max(full, meter.lost(fighter) + 1 + full // 4)})
        return replace(fighter, sheet=sheet)

    ground = tuple([weapon_guessed(_veiled(ruleset, weapon)) for weapon in at.ground])
    return replace(at, fighters=tuple(map(guessed, at.fighters)), ground=ground)


def _filled(shape: Shape, record: Data, model: Data) -> Data:
    names = [field.name for field in shape.fields if field.kind.hides(getattr(record, field.name))]
    return replace(record, **{name: getattr(model, name) for name in names})


# Coming back


def with_secrets_of(
    mine: Fight, theirs: AnyPosition, shared: AnyPosition | None = None
) -> AnyPosition:
    """Numbers that their position leaves unknown keep the values that I have.

    If I have played on since, `shared` is the last position of mine that they were given.
    """
    ruleset, at = mine.ruleset, mine.position

    def unveiled(weapon: Weapon, likeliest: list[Fighter]) -> Weapon:
        if not ruleset.schema.weapon.hides(weapon):
            return weapon
        known = [w for f in likeliest for w in _weapons(ruleset, f)] + list(at.ground)
        known += [w for f in at.fighters for w in _weapons(ruleset, f)]
        return next((w for w in known if _veiled(ruleset, w) == weapon), weapon)

    def restore(fighter: Fighter) -> Fighter:
        known = at.find(fighter.id)
        if known is None or not ruleset.schema.fighter.hides(fighter):
            return fighter
        if not mine.players:
            as_shared = (shared and shared.find(fighter.id)) or known
            old = dict(mine.old_losses).get(fighter.id, ())
            fighter = with_losses_restored(ruleset.meters, fighter, as_shared, old)
        fighter = replace(fighter, sheet=restored(ruleset, fighter.sheet, known.sheet))
        return rearmed(ruleset, fighter, lambda weapon: unveiled(weapon, [known]))

    def restore_hold(hold: Hold) -> Hold:
        known = at.hold(hold.holder, hold.victim)
        return known if known and known.without_secrets(at) == hold else hold.with_secrets(whole)

    ground = tuple([unveiled(weapon, []) for weapon in theirs.ground])
    whole = replace(theirs, fighters=tuple(map(restore, theirs.fighters)), ground=ground)
    return replace(whole, holds=tuple(map(restore_hold, theirs.holds)))


def restored(ruleset: RuleSet, theirs: Sheet, mine: Sheet) -> Sheet:
    """A sheet that has come back from another seat, with what was hidden from it."""
    names = [f.name for f in ruleset.schema.sheet.fields if f.kind.hides(getattr(theirs, f.name))]
    if not names:
        return theirs
    follows = [name for name in mine.derived if name in names] + list(theirs.derived)
    derived = tuple([number.name for number in ruleset.derived if number.name in follows])
    hidden = [field.name for field in hidden_fields(ruleset) if field.name in names]
    for field in [field for field in _glimpsed(ruleset) if field.name in names]:
        is_the_same = field.kind.veiled(getattr(mine, field.name)) == getattr(theirs, field.name)
        hidden += [field.name] if is_the_same else []
    return replace(theirs, derived=derived, **{name: getattr(mine, name) for name in hidden})
