"""Whom or what an action is aimed at: the choices to list, the one to assume, and why not."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias

from rules.engine.errors import quoted
from rules.engine.running.context import AnyBout
from rules.engine.state.moves import Declaration
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.kinds import Data
from rules.engine.values.text import distinct

Aiming: TypeAlias = dict[str, Data]  # fields of a declaration


class Whom:
    """As it stands, nobody."""

    caption = ""  # tells one choice from another
    needs_actor = True
    takes_target = False  # the one that the player has picked
    is_held = False  # It is aimed at a fighter who holds the actor.
    is_holding = False  # the action begins from a hold on the target

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{}]

    def completed(self, bout: AnyBout) -> Declaration:
        """What is left out is filled in, where only one choice fits the rest."""
        at, declared = bout.at, bout.declared
        choices = self.choices(at, declared.who, declared.target)
        fitting = [c for c in choices if all([getattr(declared, k) in (0, "", c[k]) for k in c])]
        return replace(declared, **fitting[0]) if len(fitting) == 1 and fitting[0] else declared

    def obstacle(self, bout: AnyBout) -> str:
        return ""


class _Table(Whom):
    needs_actor = False

    def obstacle(self, bout: AnyBout) -> str:
        return "Nobody in particular does this: leave out who" if bout.who else ""


class Another(Whom):
    takes_target = True

    def __init__(self, may_be_out: bool = False) -> None:
        self._may_be_out = may_be_out

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{"target": target}]

    def completed(self, bout: AnyBout) -> Declaration:
        return bout.declared

    def obstacle(self, bout: AnyBout) -> str:
        if bout.whom in (NOBODY, bout.who):
            return "This needs somebody else as its target"
        target = bout.target
        return f"{target.name} is out of the fight" if target.out and not self._may_be_out else ""


class _Holder(Whom):
    caption = "of {target}"
    is_held = True

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{"target": hold.holder} for hold in at.holds_on(who)]

    def completed(self, bout: AnyBout) -> Declaration:
        return replace(super().completed(bout), victim=NOBODY)

    def obstacle(self, bout: AnyBout) -> str:
        if bout.at.hold(bout.whom, bout.who):
            return ""
        name = bout.actor.name
        if not bout.at.holds_on(bout.who):
            return f"{name} is not held"
        if not bout.whom:
            return f"Several fighters hold {name}: name one as the target"
        return f"{bout.target.name} is not holding {name}"


class _AllHolders(Whom):
    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{}] if at.holds_on(who) else []

    def obstacle(self, bout: AnyBout) -> str:
        return "" if bout.at.holds_on(bout.who) else f"{bout.actor.name} is not held"


class _Victim(Whom):
    caption = "of {target}"

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{"target": hold.victim} for hold in at.holds_by(who)]

    def obstacle(self, bout: AnyBout) -> str:
        if bout.at.hold(bout.who, bout.whom):
            return ""
        name = bout.actor.name
        if bout.whom:
            return f"{name} is not holding {bout.target.name}"
        return f"Say whom {name} lets go" if bout.at.holds_by(bout.who) else f"{name} holds no one"


class _OthersHold(Another):
    caption = "{target}, from {victim}"
    takes_target = False

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        holds = [hold for hold in at.holds if who not in (hold.holder, hold.victim)]
        return [{"target": hold.holder, "victim": hold.victim} for hold in holds]

    def completed(self, bout: AnyBout) -> Declaration:
        at, declared = bout.at, bout.declared
        holds = at.holds_by(declared.target)
        is_plain = len(holds) == 1 and not declared.victim
        return replace(declared, victim=holds[0].victim) if is_plain else declared

    def obstacle(self, bout: AnyBout) -> str:
        reason, victim = super().obstacle(bout), bout.declared.victim
        if reason or bout.at.hold(bout.whom, victim):
            return reason
        name = bout.target.name
        if victim or not bout.at.holds_by(bout.whom):
            return f"{name} is not holding {bout.at.fighter(victim).name if victim else 'anyone'}"
        return f"{name} holds several fighters: name the victim"


class _LooseWeapon(Whom):
    caption = "the {weapon}"

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        return [{"weapon": name} for name in self._names(at, who) or [""]]

    def obstacle(self, bout: AnyBout) -> str:
        names, name = self._names(bout.at, bout.who), bout.declared.weapon
        if bout.actor.weapon:
            return f"{bout.actor.name} is armed already"
        if not names:
            return "No weapon is at hand: there is no weapon to pick up"
        if not name:
            return "There are several weapons to pick up: name one"
        return "" if name in names else f"There is no {quoted(name)} to pick up"

    def _names(self, at: AnyPosition, who: int) -> list[str]:
        return distinct([str(weapon) for weapon in at.fighter(who).carried + at.ground])


class _CarriedWeapon(Whom):
    caption = "to the {weapon}"

    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        me = at.fighter(who)
        return [{"weapon": n} for n in distinct([str(w) for w in me.carried if w != me.weapon])]

    def obstacle(self, bout: AnyBout) -> str:
        choices, name = self.choices(bout.at, bout.who, NOBODY), bout.declared.weapon
        if choices and not name:
            return "There are several weapons: name one"
        refusal = f"{bout.actor.name} carries no other {quoted(name) if name else 'weapon'}"
        return "" if {"weapon": name} in choices else refusal


NO_ONE = Whom()
THE_TABLE = _Table()
A_FOE = Another()
ANYONE = Another(may_be_out=True)
A_HOLDER = _Holder()
ALL_HOLDERS = _AllHolders()
A_VICTIM = _Victim()
ANOTHERS_HOLD = _OthersHold()
A_LOOSE_WEAPON = _LooseWeapon()
A_CARRIED_WEAPON = _CarriedWeapon()
