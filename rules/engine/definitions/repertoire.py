"""A list of actions, and which of them are allowed, whoever's turn it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from rules.engine.definitions.actions import AnyAction, AnyDetail, AnyRequirement, first_unmet
from rules.engine.errors import Unknowable, quoted
from rules.engine.running.context import AnyBout, Bout
from rules.engine.running.runner import AnyPlay, Play
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, AnyPosition, House
from rules.engine.state.schema import Schema
from rules.engine.values.kinds import Data

Inventor: TypeAlias = Callable[[Any], tuple[AnyAction, ...]]  # of actions, from the house rules


class Repertoire:
    def __init__(
        self,
        schema: Schema,
        actions: tuple[AnyAction, ...],
        always: tuple[AnyRequirement, ...] = (),  # of every action
        bout: type[AnyBout] = Bout,
        invented: Inventor | None = None,
    ) -> None:
        self.schema = schema
        self.bout = bout
        self._actions = actions
        self._by_name = {action.name: action for action in actions}
        self._always = always
        self._invented = invented

    def actions(self, house: House) -> tuple[AnyAction, ...]:
        return self._actions + self._invented(house) if self._invented else self._actions

    def has(self, name: str) -> bool:
        return name in self._by_name

    def named(self, house: House, name: str) -> AnyAction | None:
        if name in self._by_name:
            return self._by_name[name]
        return next((action for action in self.actions(house) if action.name == name), None)

    def looking(self, at: AnyPosition) -> AnyPlay:
        return Play(self.schema, at)

    def imagined(self, at: AnyPosition, declared: Declaration) -> AnyBout:
        return self.bout(Play(self.schema, at), declared)

    def action_of(self, bout: AnyBout) -> AnyAction:
        """What an allowed declaration comes to in its position, such as the step it continues."""
        action = self.named(bout.at.house, bout.declared.do)
        if action is None:
            raise KeyError(bout.declared.do)
        return (action.becomes and action.becomes(bout)) or action

    def action_for(self, at: AnyPosition, declared: Declaration) -> AnyAction:
        return self.action_of(self.imagined(at, declared))

    def complete(self, at: AnyPosition, declared: Declaration) -> Declaration:
        """Fill in what a declaration leaves to the rules."""
        action, declared = self.named(at.house, declared.do), declared.tidied()
        if action is None or not declared.who:
            return declared
        declared = action.whom.completed(at, declared)
        for detail in action.details:
            if detail.default and not getattr(declared, detail.field):
                declared = choosing(declared, detail, detail.default(self.imagined(at, declared)))
        return declared

    def obstacle(self, at: AnyPosition, declared: Declaration) -> str:
        """Why a complete declaration is not allowed; empty if it is."""
        named = self.named(at.house, declared.do)
        if named is None:
            return f"{quoted(declared.do)} is not an action in these rules"
        bout = self.imagined(at, declared)
        if named.whom.needs_actor and not declared.who:
            return "Say who does it"
        if named.whom.needs_actor and bout.actor.out:
            return f"{bout.actor.name} is out of the fight"
        reason = first_unmet(self._always, bout) or named.whom.obstacle(bout)
        if reason:
            return reason
        action = self.action_of(bout)
        for given_up in action.gives_up:
            try:
                given_up.run(bout)
            except Unknowable:
                pass  # the GM is asked when it is played
        for detail in action.details:
            reason = reason or ("" if detail.is_theirs else detail.why_not(bout))
        reason = reason or first_unmet(action.requires, bout)
        for detail in action.details:
            reason = reason or (detail.why_not(bout) if detail.is_theirs else "")
        return reason or self.why_not_afforded(action, bout)

    def why_not_afforded(self, action: AnyAction, bout: AnyBout) -> str:
        return ""

    def plan_words(self, at: AnyPosition, plan: Declaration) -> str:
        action = self.named(at.house, plan.do)
        words = action.label.lower() if action else plan.do
        return f"{words} → {at.fighter(plan.target).name}" if plan.target else words

    def declarations(
        self, at: AnyPosition, action: AnyAction, who: int, target: int
    ) -> list[Declaration]:
        """The action for each choice of whom, with its details at their defaults."""
        record, who = self.schema.declaration.record, who if action.whom.needs_actor else NOBODY
        choices = action.whom.choices(at, who, target)
        return [self.complete(at, record(who, action.name, **choice)) for choice in choices]

    def as_allowed(
        self, at: AnyPosition, action: AnyAction, usual: Declaration
    ) -> tuple[Declaration, str]:
        """As it is usually done, or else in a way that is allowed; and if neither, why not."""
        refusal = self.obstacle(at, usual)
        for detail in action.details if refusal else ():
            for option in detail.options if detail.can_enable else ():
                other = choosing(usual, detail, option.value)
                if other != usual and not self.obstacle(at, other):
                    return other, ""
        return usual, refusal

    def moves_of(self, at: AnyPosition, who: int) -> Iterator[Declaration]:
        """All that is allowed, with every detail that is the fighter's own."""
        others = [fighter.id for fighter in at.fighters if fighter.id != who]
        seen: list[Declaration] = []
        for action in self.actions(at.house):
            for target in others if action.whom.takes_target else [NOBODY]:
                moves = self.declarations(at, action, who, target)
                for detail in action.details:
                    if not detail.is_theirs:
                        moves = [way for move in moves for way in self._ways(at, move, detail)]
                for move in moves:
                    if not (action.whom.is_holding and move in seen or self.obstacle(at, move)):
                        seen.append(move)
                        yield move

    def _ways(self, at: AnyPosition, move: Declaration, detail: AnyDetail) -> list[Declaration]:
        if detail.applies and (
            self.obstacle(at, move) or not detail.applies(self.imagined(at, move))
        ):
            return [move]
        return [choosing(move, detail, option.value) for option in detail.options]


def choosing(declared: Declaration, detail: AnyDetail, value: Data) -> Declaration:
    return replace(declared, **{detail.field: value})
