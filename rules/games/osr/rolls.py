"""The attack roll and the effect die, and the comparisons of abilities that add to the die."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import (
    DIE_MODIFIER,
    MODIFIER,
    Check,
    Factor,
    Field,
    Phrase,
    Term,
    capital,
    exceeds,
    field_of,
    known_value,
    modifiers_on,
    number,
)
from rules.games.osr.conditions import Tag
from rules.games.osr.records import ActionContext, Comparison, Declaration, Runner

EFFECT_TOTAL = 5
STRENGTHS = ("strength", "strength")

WORKS, FALLS_SHORT = f"{EFFECT_TOTAL} or more", "less"  # These are the outcomes of the effect die.

_EDGE = field_of(Declaration, "edge")
_TO_THE_D6 = Field("die_modifier", DIE_MODIFIER, "To the d6")
_TO_THE_D20 = Field("modifier", MODIFIER, "Other bonus on the d20")


def attack_hits(context: ActionContext, purpose: str) -> bool:
    """Roll the actor's d20 attack on the target and say whether it hits. A miss is logged."""
    me, foe, house = context.actor, context.target, context.position.house
    printed = known_value(context.runner, number(foe, "ac", house.armor_class))
    armor: Phrase = ("unknown-armor", foe.name) if printed is None else ("armor-class", printed)
    factors: list[Factor] = [
        (number(foe, "ac"), armor),
        (number(me, "attack_bonus"), ("attack-bonus",)),
    ]
    factors += modifiers_on(context, Tag.ATTACK).factors + [
        (context.given(_TO_THE_D20), ("gm-modifier",))
    ]
    check = Check(
        me.name, (purpose, foe.name), 1, 20, factors, True, house.naturals, attacks=foe.name
    )
    if house.armor == "descending" or house.attack == "thac0":
        check = replace(check, question=lambda die, terms: _question_by_armor(context, die, terms))
    hits, _ = check.made(context.runner)
    if not hits:
        context.runner.note("miss")
        context.say("misses")
    return hits


def _question_by_armor(context: ActionContext, die: int, terms: tuple[Term, ...]) -> Phrase:
    """Return the question of whether an attack hits, with armor class as the table prints it."""
    printed, me, foe = context.position.house.armor_class, context.actor.name, context.target.name
    armor, added = terms[0][0], [value for value, _ in terms[1:]]
    total = die + sum([value or 0 for value in added])
    if None not in added:
        return ("ask-die", ("good-for-armor", str(printed(total)).replace("-", "−")), foe)
    facts: Phrase = ("rolled", me, die) if total == die else ("rolled-making", me, die, total)
    if armor is None:
        return ("ask-die", ("told", facts), foe)
    return ("ask-die", ("against-armor", facts, str(printed(armor)).replace("-", "−")), foe)


def effect_die(
    context: ActionContext,
    purpose: str,
    comparison: Comparison | None = None,
    extras: Sequence[Factor] = (),
    each_face_counts: bool = False,
) -> str:
    """Roll the d6 and return WORKS or FALLS_SHORT. Keep the roll in `context.face`.

    With `each_face_counts`, the odds treat each face as a result of its own.
    """
    factors = effect_factors(context, context.whom, comparison, extras)
    cuts = None if each_face_counts else ()
    check = Check(
        context.actor.name, (purpose, context.target.name), 1, 6, factors, True, cuts=cuts
    )
    works, context.face = check.made(context.runner)
    context.runner.note("success" if works else "falls-short")
    return WORKS if works else FALLS_SHORT


def effect_factors(
    context: ActionContext, whom: int, comparison: Comparison | None, extras: Sequence[Factor]
) -> list[Factor]:
    """Return the total that the d6 must reach against `whom`, followed by its modifiers.

    The comparison and the declared edge each give +1 if won, but only once if they are the same.
    """
    foe = context.position.fighter(whom).name
    gm_modifier, edge = context.given(_TO_THE_D6), context.given(_EDGE)
    factors: list[Factor] = [(EFFECT_TOTAL, ("effect-total",))]
    for abilities in (comparison, None if edge == comparison else edge):
        if abilities and is_higher(context.runner, context.who, whom, abilities):
            factors.append((1, ("higher", capital(abilities[0]), foe, capital(abilities[1]))))
    return factors + list(extras) + [(gm_modifier, ("gm-modifier",))]


def is_higher(runner: Runner, who: int, whom: int, abilities: Comparison) -> bool:
    """Say whether an ability of `who` is higher than one of `whom`, asking the GM if need be."""
    me, foe = runner.position.fighter(who), runner.position.fighter(whom)
    mine, theirs = number(me, abilities[0]), number(foe, abilities[1])
    if isinstance(mine, int) and isinstance(theirs, int):
        return mine > theirs
    question: Phrase = (
        ("ask-stronger", me.name, foe.name)
        if abilities == STRENGTHS
        else ("ask-higher", me.name, capital(abilities[0]), foe.name, capital(abilities[1]))
    )
    return exceeds(runner, mine, theirs, question)


def comparison_words(abilities: Comparison) -> str:
    """Describe a comparison of abilities, as a clause that can follow "if"."""
    mine, theirs = abilities
    return f"the fighter’s {capital(mine)} is higher than the target’s {capital(theirs)}"
