"""Several fighters who do the same thing, as one move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.definitions.actions import AnyOutcome
from rules.engine.definitions.aims import FREED
from rules.engine.definitions.repertoire import choosing
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import NotAllowed
from rules.engine.moves.edits import Ruling
from rules.engine.running.questions import Log
from rules.engine.running.runner import AnyPlay
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, AnyPosition, name_stem

ATTACK = "attack"  # every rule set has it, and only it is worth repeating after a success
_A_SIDE = 3  # fewer than this are not offered as a mob unless they share a name


def perform(ruleset: RuleSet, play: AnyPlay, declared: Declaration) -> AnyOutcome:
    if declared.target and declared.target != play.at.fighter(declared.who).last_target:
        play.change(declared.who, last_target=declared.target)
    action = ruleset.action_for(play.at, declared) if play.keeps_log else None
    outcome = ruleset.act(play, declared)
    if action and action.aim is FREED and outcome.is_goal and play.at.holds_on(declared.who):
        play.note("not-free-yet", play.at.fighter(declared.who).name)
    return outcome


def succeeds(outcome: AnyOutcome) -> bool:
    return outcome.is_goal or outcome.goes_on


@dataclass(frozen=True)
class Together(Ruling):
    """Each spends their whole turn on it, in order. The first is the one whose turn it is."""

    declarations: tuple[Declaration, ...]

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        if not self.declarations:
            raise NotAllowed("Say who does it")
        label = ruleset.action_for(play.at, ruleset.allowed(play.at, self.declarations[0])).label
        play.note("mob-declares", len(self.declarations), label)
        results: list[bool] = []
        for planned in self.declarations:
            before = len(results)
            for declared in tries(ruleset, play, planned):
                results.append(succeeds(perform(ruleset, play, declared)))
                if results[-1] and declared.do != ATTACK:
                    break
            if len(results) == before:
                play.note("left-out", play.at.fighter(planned.who).name, ruleset.turns.word)
            elif play.at.actor == planned.who:
                ruleset.turns.wait(play)
        play.note("mob-done", sum(results), len(results))

    def filed(self, log: Log) -> tuple[str, str, Log]:
        won = [
            item for item in log if isinstance(item, tuple) and item[0] == "mob-done" and item[1]
        ]
        return self.declarations[0].do, "won" if won else "lost", log


def tries(ruleset: RuleSet, play: AnyPlay, planned: Declaration) -> Iterator[Declaration]:
    """One fighter's part: the declaration again and again, while it is allowed and their turn."""
    who, turns = planned.who, ruleset.turns
    if play.at.actor != who:
        if not (fitted(ruleset, play.at, planned) and turns.can_step_in(play.at, who)):
            return
        turns.step_in(play, who)
    while True:
        declared = fitted(ruleset, play.at, planned)
        if declared is None:
            return
        yield declared
        if play.at.actor != who:
            return


def fitted(ruleset: RuleSet, at: AnyPosition, planned: Declaration) -> Declaration | None:
    """As it is allowed now. A target who has used up their defence goes without."""
    action, declared = ruleset.named(at.house, planned.do), ruleset.complete(at, planned)
    for detail in action.details if action else ():
        if detail.is_theirs and ruleset.obstacle(at, declared):
            declared = choosing(declared, detail, detail.options[0].value)
    return None if ruleset.obstacle(at, declared) else declared


def copied(
    ruleset: RuleSet, at: AnyPosition, model: Declaration, who: int, target: int
) -> Declaration:
    """What is not aimed at a chosen target, such as breaking free, each aims for themselves."""
    action = ruleset.named(at.house, model.do)
    if who == model.who or (action and action.whom.takes_target):
        return replace(model, who=who, target=target)
    return replace(model, who=who, target=target if model.victim else NOBODY)


def mobs_of(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> list[list[int]]:
    """Who could do this together: those of one name, and then the whole side."""
    me = at.fighter(declared.who)
    able = [
        fighter
        for fighter in at.standing()
        if fighter.side == me.side
        and fighter.id not in (me.id, declared.target)
        and ruleset.turns.can_step_in(at, fighter.id)
        and fitted(ruleset, at, copied(ruleset, at, declared, fighter.id, declared.target))
    ]
    alike = [fighter.id for fighter in able if name_stem(fighter.name) == name_stem(me.name)]
    found = [[me.id] + alike] if alike else []
    is_more = len(able) > len(alike) and len(able) + 1 >= _A_SIDE
    return found + [[me.id] + [fighter.id for fighter in able]] if is_more else found
