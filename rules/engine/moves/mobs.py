"""Several fighters who do the same thing, as one move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.definitions.actions import AnyOutcome
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import NotAllowed
from rules.engine.running.runner import AnyPlay
from rules.engine.state.modifiers import Tag
from rules.engine.state.moves import Declaration, FighterMove
from rules.engine.state.names import name_stem
from rules.engine.state.position import MOST_FIGHTERS, NOBODY, AnyPosition
from rules.engine.values.kinds import Many, PerGame
from rules.engine.values.records import public

_A_SIDE = 3  # fewer than this are not offered as a mob unless they share a name


@dataclass(frozen=True)
class MobMove(FighterMove):
    """Several fighters each spend their whole turn on an action, in order, with their own dice.

    The first is the fighter whose turn it is. Only a plain attack is repeated after a success.
    """

    members: tuple[Declaration, ...] = public(Many(PerGame("declaration"), MOST_FIGHTERS))

    def declarations(self) -> tuple[Declaration, ...]:
        return self.members

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> AnyOutcome | None:
        """Play every member's turn. Return a successful outcome, if there was one."""
        if not self.members:
            raise NotAllowed("Say who does it")
        label = ruleset.action_for(play.at, ruleset.allowed(play.at, self.members[0])).label
        play.note("mob-declares", len(self.members), label)
        outcomes: list[AnyOutcome] = []
        for place, planned in enumerate(self.members):
            before = len(outcomes)
            play.begin_part(f"{place}")
            for count, declared in enumerate(tries(ruleset, play, planned)):
                play.begin_part(f"{place}.{count}")
                outcomes.append(ruleset.perform(play, declared))
                if outcomes[-1].is_success() and not ruleset.has_tag(play.at, declared, Tag.ATTACK):
                    break
            if len(outcomes) == before:
                play.note("left-out", play.at.fighter(planned.who).name, ruleset.turns.word)
            elif play.at.actor == planned.who:
                ruleset.turns.wait(play)
        play.begin_part("")
        successes = [outcome for outcome in outcomes if outcome.is_success()]
        play.note("mob-done", len(successes), len(outcomes))
        return next(iter(successes + outcomes), None)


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
            declared = detail.set(declared, detail.options[0].value)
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
