"""Three actions, the multiple attack penalty, and four degrees of success."""

from rules.engine import (
    FAILURE,
    SUCCESS,
    Factor,
    Phrase,
    applying,
    capital,
    counted,
    decide,
    number,
)
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing, earlier_attacks
from rules.games.d20.records import SWALLOWED, Fighter, Position
from rules.games.d20.rolls import sheet_factor, term
from rules.games.d20.tags import Tag
from rules.games.d20.turns import Economy, spending
from rules.games.pf2.records import ActionContext, last_strike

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
    applies=lambda context: context.sheet().assurance,
)


class ThreeActions(Economy):
    main = keeping = AN_ACTION

    def lost(self, position: Position, me: Fighter) -> tuple[str, ...]:
        """Return the actions already spent as a turn starts: one if the fighter is swallowed."""
        return ("slowed",) if position.held_as(me.id, SWALLOWED) else ()

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether any of the turn's three actions is left, whatever the kind."""
        return len(spent) < ACTIONS

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for the actions left, such as "2 actions", or an empty list if none are."""
        count = ACTIONS - len(position.spent)
        return [counted(count, "action")] if count > 0 else []

    def opening(self, position: Position, who: int) -> object:
        """Return the target and weapon of a hit that the next action can follow up, or None."""
        return last_strike(position, who)


def degree(face: int, margin: int) -> str:
    """Return the degree of success of a roll that shows `face` and beats its DC by `margin`."""
    step = (margin > -CRITICAL_BY) + (margin >= 0) + (margin >= CRITICAL_BY)
    return DEGREES[max(0, min(3, step + (face == 20) - (face == 1)))]


def rolled(context: ActionContext, purpose: Phrase, factors: list[Factor], *tags: str) -> str:
    """Roll the actor's check, log its degree of success, and return that."""
    margins = (1 - CRITICAL_BY, 0, CRITICAL_BY)
    grade, _ = rolls.d20(context, purpose, factors, *tags).graded(context.runner, margins, degree)
    rolls.tell(context, capital(grade))
    return grade


def dc_of(context: ActionContext, name: str) -> Factor:
    """Return the DC that comes from one of the target's modifiers, as the number to reach."""
    dc = number(context.target, name, lambda modifier: DC_BASE + modifier)
    return rolls.to_reach(term(dc, f"{context.target.name}’s {capital(name)} DC"))


def penalty_size(context: ActionContext, is_agile: bool) -> int:
    """Return the multiple attack penalty for this attack, as a positive number or 0."""
    earlier = min(2, earlier_attacks(context, AN_ATTACK.kind, is_main=True))
    return earlier * (AGILE_PENALTY if is_agile else PENALTY)


def attack_penalty(context: ActionContext, is_agile: bool) -> Factor:
    """Return the multiple attack penalty as a factor of a roll."""
    return term(-penalty_size(context, is_agile), "Multiple attack penalty")


def athletics(
    context: ActionContext,
    words: str,
    against: str,
    factors: list[Factor],
    *tags: str,
    skill: str = "athletics",
) -> str:
    """Roll a skill against one of the target's DCs, or take Assurance. Return the degree."""
    need, result = dc_of(context, against), assured(context)
    tags += () if against == "athletics" else (Tag.AGAINST_A_SAVE,)
    if not result:
        tags += {"athletics": (Tag.CHECK, Tag.STRENGTH_CHECK), "acrobatics": (Tag.CHECK,)}.get(
            skill, ()
        )
        factors = (
            [need, sheet_factor(context, context.actor, skill)]
            + factors
            + [rolls.gm_modifier(context)]
        )
        return rolled(context, ("trying", words), factors, *tags)
    # Assurance ignores all of the actor's modifiers, but not those on the target's DC.
    on_the_dc = [each.amount for each in applying(context, *tags) if each.sign < 0]
    lead = [result, -need[0]] + [-amount for amount in on_the_dc if isinstance(amount, int)]
    question = ("ask-outcome", ("term", f"{context.actor.name}’s Assurance makes {result}"))
    grade = decide(context.runner, lead, lambda margin: degree(0, margin), question)
    rolls.tell(context, f"With Assurance: {grade}")
    return grade


def assured(context: ActionContext) -> int:
    """Return the fixed result of Assurance if the actor takes it, or else 0."""
    return context.declared.assurance and context.sheet().assurance or 0
