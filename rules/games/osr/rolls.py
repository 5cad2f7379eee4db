"""The two rolls that everything is built from, and the comparisons that feed them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.definitions.modifying import modifiers_on
from rules.engine.running.checks import Check, Factor
from rules.engine.running.questions import Phrase, Term
from rules.engine.running.unknowns import exceeds, number
from rules.engine.state.moves import DIE_MODIFIER, MODIFIER
from rules.engine.values.records import Field, field_of
from rules.engine.values.text import capital
from rules.games.osr.conditions import Tag
from rules.games.osr.records import Bout, Comparison, Declaration, Play

EFFECT_TOTAL = 5
STRENGTHS = ("strength", "strength")

WORKS, FALLS_SHORT = f"{EFFECT_TOTAL} or more", "less"  # the effect die's outcomes

_EDGE = field_of(Declaration, "edge")
_TO_THE_D6 = Field("die_modifier", DIE_MODIFIER, "To the d6")
_TO_THE_D20 = Field("modifier", MODIFIER, "To the d20")


def attack_hits(bout: Bout, purpose: str) -> bool:
    me, foe, house = bout.actor, bout.target, bout.at.house
    factors: list[Factor] = [
        (number(foe, "ac"), ("armor-class", number(foe, "ac", house.armor_class))),
        (number(me, "attack_bonus"), ("attack-bonus",)),
    ]
    factors += modifiers_on(bout, Tag.ATTACK).factors + [
        (bout.given(_TO_THE_D20), ("gm-modifier",))
    ]
    check = Check(
        me.name, (purpose, foe.name), 1, 20, factors, True, house.naturals, attacks=foe.name
    )
    if house.armor == "descending" or house.attack == "thac0":
        check = replace(check, question=lambda die, terms: _question_by_armor(bout, die, terms))
    hits, _ = check.made(bout.play)
    if not hits:
        bout.play.note("miss")
        bout.say("misses")
    return hits


def _question_by_armor(bout: Bout, die: int, terms: tuple[Term, ...]) -> Phrase:
    """Ask the GM whether an attack hits, with armor class as this table's books print it."""
    printed, me, foe = bout.at.house.armor_class, bout.actor.name, bout.target.name
    armor, added = terms[0][0], [value for value, _ in terms[1:]]
    total = die + sum([value or 0 for value in added])
    if None not in added:
        return ("ask-die", ("good-for-armor", str(printed(total)).replace("-", "−")), foe)
    facts: Phrase = ("rolled", me, die) if total == die else ("rolled-making", me, die, total)
    if armor is None:
        return ("ask-die", ("told", facts), foe)
    return ("ask-die", ("against-armor", facts, str(printed(armor)).replace("-", "−")), foe)


def effect_die(
    bout: Bout,
    purpose: str,
    comparison: Comparison | None = None,
    extras: Sequence[Factor] = (),
    each_face_counts: bool = False,
) -> str:
    factors = effect_factors(bout, bout.whom, comparison, extras)
    cuts = None if each_face_counts else ()
    check = Check(bout.actor.name, (purpose, bout.target.name), 1, 6, factors, True, cuts=cuts)
    works, bout.face = check.made(bout.play)
    bout.play.note("success" if works else "falls-short")
    return WORKS if works else FALLS_SHORT


def effect_factors(
    bout: Bout, whom: int, comparison: Comparison | None, extras: Sequence[Factor]
) -> list[Factor]:
    foe, thumb, edge = bout.at.fighter(whom).name, bout.given(_TO_THE_D6), bout.given(_EDGE)
    factors: list[Factor] = [(EFFECT_TOTAL, ("effect-total",))]
    for abilities in (comparison, None if edge == comparison else edge):
        if abilities and is_higher(bout.play, bout.who, whom, abilities):
            factors.append((1, ("higher", capital(abilities[0]), foe, capital(abilities[1]))))
    return factors + list(extras) + [(thumb, ("gm-modifier",))]


def is_higher(play: Play, who: int, whom: int, abilities: Comparison) -> bool:
    me, foe = play.at.fighter(who), play.at.fighter(whom)
    mine, theirs = number(me, abilities[0]), number(foe, abilities[1])
    if isinstance(mine, int) and isinstance(theirs, int):
        return mine > theirs
    question: Phrase = (
        "ask-higher",
        me.name,
        capital(abilities[0]),
        foe.name,
        capital(abilities[1]),
    )
    if abilities == STRENGTHS:
        question = ("ask-stronger", me.name, foe.name)
    return exceeds(play, mine, theirs, question)


def comparison_words(abilities: Comparison) -> str:
    mine, theirs = abilities
    return f"the fighter’s {capital(mine)} is higher than the target’s {capital(theirs)}"
