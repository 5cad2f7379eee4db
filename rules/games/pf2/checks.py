"""Three actions, the multiple attack penalty, and four degrees of success."""

from __future__ import annotations

from rules.engine.definitions.actions import FAILURE, SUCCESS
from rules.engine.running.checks import Factor
from rules.engine.running.questions import Phrase
from rules.engine.running.unknowns import decide, number
from rules.engine.values.kinds import capital
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing, earlier_attacks
from rules.games.d20.records import SWALLOWED, Fighter, Position
from rules.games.d20.rolls import own, term
from rules.games.d20.turns import Economy, spending
from rules.games.pf2.records import Bout, last_strike
from rules.text.phrases import counted

CRITICAL, FUMBLE = "critical success", "critical failure"
DEGREES = (FUMBLE, FAILURE, SUCCESS, CRITICAL)
CRITICAL_BY = 10
ACTIONS = 3
PENALTY, AGILE_PENALTY = 5, 4
DC_BASE = 10

AN_ACTION, AN_ATTACK = spending("action"), spending("attack")
ASSURANCE = choosing(
    "assurance",
    "With Assurance",
    ((False, "Roll"), (True, "Take its result")),
    applies=lambda bout: bout.sheet().assurance,
)


class ThreeActions(Economy):
    main = keeping = AN_ACTION

    def lost(self, at: Position, me: Fighter) -> tuple[str, ...]:
        return ("slowed",) if at.held_as(me.id, SWALLOWED) else ()

    def allows(self, at: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        return len(spent) < ACTIONS

    def left(self, at: Position, me: Fighter) -> list[str]:
        count = ACTIONS - len(at.spent)
        return [counted(count, "action")] if count > 0 else []

    def opening(self, at: Position, who: int) -> object:
        return last_strike(at, who)


def degree(face: int, margin: int) -> str:
    step = (margin > -CRITICAL_BY) + (margin >= 0) + (margin >= CRITICAL_BY)
    return DEGREES[max(0, min(3, step + (face == 20) - (face == 1)))]


def rolled(bout: Bout, who: Fighter, purpose: Phrase, factors: list[Factor]) -> str:
    margins = (1 - CRITICAL_BY, 0, CRITICAL_BY)
    grade, bout.face = rolls.d20(who, purpose, factors).graded(bout.play, margins, degree)
    rolls.tell(bout, capital(grade))
    return grade


def dc_of(bout: Bout, name: str) -> Factor:
    dc = number(bout.target, name, lambda modifier: DC_BASE + modifier)
    return rolls.to_reach(term(dc, f"{bout.target.name}’s {capital(name)} DC"))


def penalty_size(bout: Bout, is_agile: bool) -> int:
    earlier = min(2, earlier_attacks(bout, AN_ATTACK.kind, is_main=True))
    return earlier * (AGILE_PENALTY if is_agile else PENALTY)


def attack_penalty(bout: Bout, is_agile: bool) -> Factor:
    return term(-penalty_size(bout, is_agile), "Multiple attack penalty")


def circumstances(bout: Bout, factors: list[tuple[int, str]]) -> list[Factor]:
    """With any aid. Only the best bonus and the worst penalty count."""
    factors = factors + [(mark.value, "Aid") for mark in rolls.help_taken(bout)] + [(0, "")]
    bonus, penalty = max(factors), min(factors)
    return [term(*each) for each in (bonus, penalty) if each[0]] + [rolls.thumb(bout)]


def athletics(
    bout: Bout, words: str, against: str, factors: list[Factor], skill: str = "athletics"
) -> str:
    need, result = dc_of(bout, against), assured(bout)
    if not result:
        factors = [need, own(bout, bout.actor, skill)] + factors
        return rolled(bout, bout.actor, ("trying", words), factors)
    question = ("ask-outcome", ("term", f"{bout.actor.name}’s Assurance makes {result}"))
    grade = decide(bout.play, (result, -need[0]), lambda margin: degree(0, margin), question)
    rolls.tell(bout, f"With Assurance: {grade}")
    return grade


def assured(bout: Bout) -> int:
    """The fixed result, if it is taken."""
    return bout.declared.assurance and bout.sheet().assurance or 0
