"""Something else: a spell, a missile or a morale check, whose rules the table knows."""

from __future__ import annotations

from dataclasses import dataclass

from rules.engine.definitions.conditions import TAG, Condition
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import NotAllowed
from rules.engine.moves.edits import Damage, Ruling
from rules.engine.running.questions import Log, Roll
from rules.engine.running.runner import AnyPlay
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import Number, Text

TAG_NAME = Text(30, may_be_empty=True)
ROUNDS = Number(1, 999)
_LONGEST = 200


@dataclass(frozen=True)
class Deed(Ruling):
    """It takes one action. Its dice are rolled once, for all of its targets."""

    who: int
    name: str
    whom: tuple[int, ...] = ()
    dice: Dice | None = None
    meter: str = ""
    heals: bool = False
    tag: str = ""
    rounds: int = 1
    ends_with_theirs: bool = False  # as each target's turn ends, not as the doer's starts

    def apply(self, ruleset: RuleSet, play: AnyPlay) -> None:
        at, turns, me = play.at, ruleset.turns, play.at.fighter(self.who)
        reason = ruleset.out_of_turn(at, ruleset.schema.declaration.record(me.id, ""))
        if me.out or reason:
            raise NotAllowed(reason or f"{me.name} is out of the fight")
        names = ", ".join([at.fighter(who).name for who in self.whom])
        is_named = names and not (self.dice or self.tag)  # else what befalls them names them
        play.note("deed", me.name, f"{self.name} → {names}"[:_LONGEST] if is_named else self.name)
        turns.spend(play, me.id)
        if self.dice:
            roll = Roll(me.name, ("deed-roll", self.name), self.dice.count, self.dice.sides)
            amount = max(1, play.roll(roll) + self.dice.plus)
            for who in self.whom:
                Damage(who, self.meter, -amount if self.heals else amount).apply(ruleset, play)
        for who in (self.whom or (me.id,)) if self.tag else ():
            whose, moment = (who, "end") if self.ends_with_theirs else (me.id, "start")
            end = turns.after_rounds(at, max(1, self.rounds), whose, moment)
            Condition(TAG + self.tag).put(play, who, me.id, end=end)
            play.note("tagged", at.fighter(who).name, self.tag)

    def filed(self, log: Log) -> tuple[str, str, Log]:
        return "", "", log
