"""The GM's last word. Its consequences come from the same functions that the rules use."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.engine.definitions.conditions import TAG, Condition
from rules.engine.definitions.invariants import check_position
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid, NotAllowed, quoted
from rules.engine.running import weapons
from rules.engine.running.consequences import drop_weapon, go_out, settle
from rules.engine.running.losses_seen import keep_losses_uncounted
from rules.engine.running.questions import Log
from rules.engine.running.runner import AnyPlay
from rules.engine.state.position import (
    MOST_FIGHTERS,
    NOBODY,
    WAYS_OUT,
    Fighter,
    House,
    Sheet,
    Weapon,
    unused_name,
)
from rules.engine.state.sides import side_named


class Ruling:
    """A move that is not one declaration."""

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        raise NotImplementedError

    def filed(self, log: Log) -> tuple[str, str, Log]:
        """The topic, the verdict and the log of its entry."""
        return "", "", (("ruling",),) + log


def rule(ruleset: RuleSet, play: AnyPlay, ruling: Ruling) -> None:
    before, sides = play.at, play.at.sides()
    ruling.apply(ruleset, play)
    keep_losses_uncounted(play, before)
    present = [fighter.side for fighter in play.at.fighters]
    emptied = tuple([side for side in sides if side not in present][-MOST_FIGHTERS:])
    if emptied != play.at.emptied_sides:
        play.set(emptied_sides=emptied)
    for fighter in play.at.fighters:
        settle(play, fighter.id)
    ruleset.turns.after_ruling(play)
    check_position(ruleset, play.at)


@dataclass(frozen=True)
class CarryOn(Ruling):
    """Nothing is ruled: only what is automatic happens. `who`, if given, has the first turn."""

    who: int = NOBODY
    surprised: str = ""  # a side, as a fight begins

    def filed(self, log: Log) -> tuple[str, str, Log]:
        return "", "", (("goes-on",),) + log

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        if self.who and not play.at.fighter(self.who).out:
            ruleset.turns.give(play, self.who)
        if self.surprised:
            play.note("surprised", self.surprised, ruleset.turns.word)
            for fighter in [
                f for f in play.at.standing() if f.side == self.surprised and f.id != self.who
            ]:
                ruleset.turns.surprise(play, fighter.id)


CARRY_ON = CarryOn()


@dataclass(frozen=True)
class Join(Ruling):
    fighters: tuple[Fighter, ...]
    house: House | None = None  # if their weapons need rows that it lacks

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        for newcomer in self.fighters:
            roster = play.at.fighters
            name = unused_name(newcomer.name, [fighter.name for fighter in roster])
            new_id = max(fighter.id for fighter in roster) + 1
            side = side_named(newcomer.side, play.at.sides())
            play.set(fighters=roster + (replace(newcomer, id=new_id, name=name, side=side),))
            play.note("joins", name, side)
        _play_by(ruleset, play, self.house or play.at.house)


@dataclass(frozen=True)
class Edit(Ruling):
    """`who` takes the name, side and sheet of `into`, an edit of `weapons.sheet_in_hand`."""

    who: int
    into: Fighter

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        old, new = play.at.fighter(self.who), self.into

        def refreshed(sheet: Sheet) -> Sheet:
            return ruleset.refreshed(sheet, play.at.house)

        own = weapons.edit(play, old.id, new.sheet.weapon, refreshed)
        weapons.edit_spares(play, old.id, new.sheet.spares)
        sheet = refreshed(replace(new.sheet, weapon=own))
        others = [fighter.side for fighter in play.at.fighters if fighter.id != old.id]
        side = old.side if new.side == old.side else side_named(new.side, others)
        play.change(old.id, name=new.name, side=side, sheet=sheet)
        ruleset.turns.after_edit(play, old)
        before, after = old.sheet.__dict__, sheet.__dict__
        play.at = play.at.forgetting(
            old.id, [name for name in after if after[name] != before[name]]
        )
        if new.name != old.name:
            play.note("renamed", old.name, new.name)
        play.note("edited", new.name)


@dataclass(frozen=True)
class Forget(Ruling):
    """What the GM has said of a fighter's unknown numbers no longer holds."""

    who: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        play.note("forgotten", play.at.fighter(self.who).name)
        play.at = play.at.forgetting(self.who)


@dataclass(frozen=True)
class Remove(Ruling):
    who: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        play.note("removed", play.at.fighter(self.who).name)
        play.end_holds_of(self.who, "hold-ended")
        at = play.at = play.at.forgetting(self.who)
        fighters = tuple([fighter for fighter in at.fighters if fighter.id != self.who])
        play.set(fighters=fighters, actor=NOBODY if at.actor == self.who else at.actor)


@dataclass(frozen=True)
class Reorder(Ruling):
    who: int
    places_down: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        roster, moved = list(play.at.fighters), play.at.fighter(self.who)
        place = max(0, min(len(roster) - 1, roster.index(moved) + self.places_down))
        roster.remove(moved)
        roster.insert(place, moved)
        play.set(fighters=tuple(roster))
        play.note("reordered", moved.name, place + 1)


@dataclass(frozen=True)
class GiveTurn(Ruling):
    who: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        play.note("given-turn", _name_if_standing(play, self.who))
        ruleset.turns.give(play, self.who)


@dataclass(frozen=True)
class Damage(Ruling):
    who: int
    meter: str
    amount: int  # a negative one heals

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        fighter = play.at.fighter(self.who)
        meter = next((meter for meter in ruleset.meters if meter.name == self.meter), None)
        if meter is None:
            raise Invalid(f"Fighters have no {quoted(self.meter)}")
        play.lose(fighter.id, meter, self.amount)
        if self.amount >= 0:
            play.note("damaged", fighter.name, self.amount, meter.label)
            return
        regained = meter.lost(fighter) - meter.lost(play.at.fighter(fighter.id))
        play.note("healed", fighter.name, regained, meter.label)
        if meter.left(fighter) == 0 and fighter.out == meter.when_empty != "dead":
            Wake(self.who).apply(ruleset, play)


@dataclass(frozen=True)
class Wake(Ruling):
    """`who` is back in, with at least 1 of everything, and still lying where they fell."""

    who: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        fighter = play.at.fighter(self.who)
        if not fighter.out:
            raise NotAllowed(f"{fighter.name} is not out")
        for meter in ruleset.meters:
            if meter.left(fighter) == 0:
                play.lose(fighter.id, meter, -1)
        fell = WAYS_OUT.index(fighter.out) >= WAYS_OUT.index("unconscious")
        play.change(fighter.id, out="", prone=fighter.prone or fell)
        play.note("wakes", fighter.name)


@dataclass(frozen=True)
class SetCondition(Ruling):
    who: int
    condition: str
    on: bool = True

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        fighter = play.at.fighter(self.who)
        if self.condition.startswith(TAG) and not self.on:
            Condition(self.condition).lift(play, self.who)
            play.note("tag-ends", fighter.name, self.condition[1:])
            return
        if self.condition not in ruleset.markable():
            raise Invalid(f"{quoted(self.condition)} is not a condition")
        if self.condition in WAYS_OUT and self.on:
            self._put_out(ruleset, play, fighter)
        elif self.condition in WAYS_OUT:
            Wake(self.who).apply(ruleset, play)
        else:
            condition = next(c for c in ruleset.conditions if c.name == self.condition)
            key = "condition-set" if self.on else "condition-cleared"
            play.note(key, fighter.name, condition.label)
            (condition.put if self.on else condition.lift)(play, self.who)

    def _put_out(self, ruleset: RuleSet, play: AnyPlay, fighter: Fighter) -> None:
        """One who is tied up at 0 comes round with 1, or being at 0 would undo the ruling."""
        for meter in ruleset.meters:
            is_milder = WAYS_OUT.index(self.condition) < WAYS_OUT.index(meter.when_empty)
            if meter.left(fighter) == 0 and is_milder:
                play.lose(self.who, meter, -1)
                play.note("healed", fighter.name, 1, meter.label)
        go_out(play, self.who, self.condition)


@dataclass(frozen=True)
class ForEach(Ruling):
    """One ruling on each of several fighters, in place of its own `who`."""

    ruling: Damage | SetCondition
    whom: tuple[int, ...]

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        for who in self.whom:
            replace(self.ruling, who=who).apply(ruleset, play)


@dataclass(frozen=True)
class MakeHold(Ruling):
    holder: int
    victim: int
    kind: str

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        kind = next((kind for kind in ruleset.holds if kind.name == self.kind), None)
        if kind is None:
            raise Invalid(f"{quoted(self.kind)} is not a kind of hold")
        holder, victim = _name_if_standing(play, self.holder), _name_if_standing(play, self.victim)
        play.note("hold-made", holder, victim, kind.label.lower())
        declared = ruleset.schema.declaration.record(self.holder, "", self.victim, part=kind.part)
        for effect in kind.effects:
            effect.run(ruleset.bout(play, declared))


@dataclass(frozen=True)
class EndHold(Ruling):
    holder: int
    victim: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        if not play.at.hold(self.holder, self.victim):
            raise NotAllowed("There is no such hold")
        play.end_hold(self.holder, self.victim, "hold-ended")


@dataclass(frozen=True)
class Arm(Ruling):
    """`who` is given `weapon`, and drops any other. With none, theirs is taken away."""

    who: int
    weapon: Weapon | None = None

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        fighter = play.at.fighter(self.who)
        if self.weapon:
            drop_weapon(play, fighter.id)
            play.note("given-weapon", fighter.name, str(self.weapon))
        elif fighter.weapon:
            play.note("weapon-taken", fighter.name, str(fighter.weapon))
        else:
            raise NotAllowed(f"{fighter.name} has no weapon in hand")
        play.change(fighter.id, weapon=self.weapon)


@dataclass(frozen=True)
class Drop(Ruling):
    who: int

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        fighter = play.at.fighter(self.who)
        if not play.at.can_be_lost(fighter.weapon):
            raise NotAllowed(f"{fighter.name} has no weapon that can be dropped")
        drop_weapon(play, fighter.id)


@dataclass(frozen=True)
class Note(Ruling):
    """The players see a note only if it `is_shown`."""

    words: str
    is_shown: bool = False

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        play.note("shown-note" if self.is_shown else "gm-note", self.words)

    def filed(self, log: Log) -> tuple[str, str, Log]:
        return super().filed(log) if self.is_shown else ("", "", (("private-note",),) + log)


@dataclass(frozen=True)
class SetHouse(Ruling):
    house: House
    old_name: str = ""  # of a weapon that the GM has renamed
    renamed: Weapon | None = None

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        if self.renamed:
            play.at = play.at.with_weapon_renamed(self.old_name, self.renamed)
        _play_by(ruleset, play, self.house)
        play.note("house-changed")


@dataclass(frozen=True)
class EndFight(Ruling):
    is_over: bool = True

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        play.set(ended=self.is_over)
        play.note("ended" if self.is_over else "resumed")


def _play_by(ruleset: RuleSet, play: AnyPlay, house: House) -> None:
    ruleset.checks.house(house)
    fighters = [replace(f, sheet=ruleset.refreshed(f.sheet, house)) for f in play.at.fighters]
    play.set(house=house, fighters=tuple(fighters))


def _name_if_standing(play: AnyPlay, who: int) -> str:
    fighter = play.at.fighter(who)
    if fighter.out:
        raise NotAllowed(f"{fighter.name} is out of the fight, and must be brought back first")
    return fighter.name
