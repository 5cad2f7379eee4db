"""Rolls of the d20, with a label for each number that is added to them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from rules.engine import (
    ADVANTAGE,
    ASK,
    HIGHEST,
    LOWEST,
    MODIFIER,
    ON_THE_DC,
    Amount,
    Check,
    Choice,
    Contestant,
    Factor,
    Field,
    Phrase,
    Unknown,
    Worth,
    best_of,
    modifiers_on,
    number,
)
from rules.games.d20 import sizes
from rules.games.d20.kinds import SIZES
from rules.games.d20.records import ActionContext, Fighter, Weapon
from rules.games.d20.tags import Tag
from rules.text.phrases import after_possessive, either_label

# A template's place is its stored code: append, and never reorder or remove.
PHRASES = (
    ("term", "{0}"),
    ("need", "{0}", "base"),
    ("attacking", "To hit {0}{1}"),
    ("trying", "To {0}"),
    ("resisting", "To {0}"),
    ("opportunity", "For an attack of opportunity on {0}", "stage"),
    ("confirming", "To confirm a critical hit", "aside"),
    ("ask-reaction", "Does {0} {1}?"),
    ("ask-better", "Is {0}’s {1} higher than their {2}?"),
    ("deals", "{0} deals {1} {2} {3}."),
    ("event", "{0}."),
    ("ask-resisted", "How much of the damage to {0} is bludgeoning, piercing or slashing?"),
    ("ask-cut", "Is {0} damage enough to get {1} free?"),
    ("ask-initiative", "What is {0}’s initiative total?"),
    ("rolling-for", "For {0}"),
    ("ask-spell-over", "Has {0}’s {1} run out?"),
    ("concentrating", "To keep the spell", "stage"),
    ("concentrating-entangled", "To keep the spell while entangled", "stage"),
    ("ask-size", "Is {0} {1}?"),
    ("ask-sizes", "Is {0} {1} than {2}?"),
)
# These are reasons for advantage (1) or disadvantage (−1) that do not come from a condition.
Edges: TypeAlias = Sequence[tuple[int, str]]
# Each is the name of a number on a sheet, and what counts in its favour for one roll.
Leads: TypeAlias = list[tuple[str, int]]
DECLINED = "no"
OBJECT_AC = 5  # A web or a rope has this armor class, unless its hold type gives one.

_GM_MODIFIER = Field(
    "modifier", MODIFIER, "Other bonus or penalty", "For flanking, cover, spells and the like."
)


def term(amount: Amount, words: str) -> Factor:
    """Return an amount to add to a roll, with the words that explain it."""
    return amount, ("term", words)


def label(context: ActionContext, name: str) -> str:
    """Return the label of a number on the sheet, as it reads in the middle of a sentence."""
    return after_possessive(context.runner.schema.number_field(name).label)


def sheet_factor(
    context: ActionContext, fighter: Fighter, name: str, worth: Worth | None = None
) -> Factor:
    """Return a number on a fighter's sheet as a factor of a roll, converted by any `worth`."""
    return term(number(fighter, name, worth), f"{fighter.name}’s {label(context, name)}")


def to_reach(factor: Factor) -> Factor:
    """Return a factor marked as the number that the roll must reach."""
    return factor[0], ("need", factor[1][1])


def negated(factors: list[Factor]) -> list[Factor]:
    """Return factors with their signs reversed, so that what helps one side hinders the other."""
    return [(-amount, source) for amount, source in factors]


def on_the_dc(factors: list[Factor]) -> list[Factor]:
    """Return factors that are added to a DC, as factors of the roll against it."""
    return [(-amount, source + (ON_THE_DC,)) for amount, source in factors]


def number_or_unknown(fighter: Fighter, path: str, value: int | None) -> Amount:
    """Return a number within a weapon or an ability, or an unknown number if it is None."""
    return Unknown(fighter.id, path, int) if value is None else value


def of_weapon(fighter: Fighter, weapon: Weapon, path: str, value: int | None) -> Amount:
    """Return one of a weapon's numbers, or an unknown number if it is None."""
    place = "weapon" if weapon == fighter.sheet.weapon else f"naturals.{weapon.name}"
    return number_or_unknown(fighter, f"{place}.{path}", value)


def weapon_bonus(context: ActionContext, fighter: Fighter, weapon: Weapon) -> Factor:
    """Return a fighter's attack bonus with a weapon, as a factor of a roll."""
    if fighter.sheet.is_bare(weapon):
        return sheet_factor(context, fighter, "unarmed")
    bonus = of_weapon(fighter, weapon, "bonus", weapon.bonus)
    return term(bonus, f"{fighter.name}’s {weapon.name}")


def armor_class(context: ActionContext) -> Factor:
    """Return the armor class to reach: the target's, or that of their limb, web or stomach."""
    foe, hold = context.target, context.aimed_at or context.position.inside(context.who)
    held = context.position.type_of(hold) if hold else None
    if held and held.ac != 0:
        own = number_or_unknown(foe, f"hold_types.{held.name}.ac", held.ac)
        return to_reach(term(own, f"The armor class of {foe.name}’s {held.name}"))
    if held and held.thing:
        return to_reach(term(OBJECT_AC, f"The armor class of {foe.name}’s {held.name}"))
    return to_reach(sheet_factor(context, foe, "touch_ac" if context.is_touch else "ac"))


def edge_on_victim(context: ActionContext) -> int | str:
    """Return what a hold of the actor's on the target adds to an attack with this weapon, or 0."""
    for hold in context.position.holds_between(context.who, context.whom):
        held = context.position.type_of(hold)
        if held.edge and held.favours in ("", context.weapon().name):
            return held.edge
    return 0


def attack_roll(
    context: ActionContext, purpose: Phrase, factors: list[Factor], *tags: str, edges: Edges = ()
) -> Check:
    """Return the actor's attack roll against armor class, with `factors` added to it."""
    edge, reason = edge_on_victim(context), f"{context.target.name} is held"
    factors = [armor_class(context)] + factors + list(context.attack_bonus)
    factors += [term(edge, reason)] if isinstance(edge, int) else []
    edges = list(edges) + [(int(edge == ADVANTAGE), reason)]
    tags += (Tag.ATTACK, Tag.AGAINST_ARMOR) + ((Tag.AT_A_THING,) if context.aimed_at else ())
    tags += (Tag.FROM_INSIDE,) if context.position.inside(context.who) else ()
    return replace(d20(context, purpose, factors, *tags, edges=edges), attacks=context.target.name)


def attacking(context: ActionContext) -> Phrase:
    """Return the purpose of an attack roll on the target, or on their limb or web."""
    part = f"’s {context.aimed_at.type_name()}" if context.aimed_at else ""
    return ("attacking", context.target.name, part)


def size_change(
    context: ActionContext, fighter: Fighter, bonus: Callable[[str], int]
) -> list[Factor]:
    """Return what a change of size adds to a total that has the `bonus` of the usual size in it."""
    steps = sizes.growth(context, fighter)

    def change(place: int) -> int:
        return bonus(sizes.size_after(steps, place)) - bonus(SIZES[place])

    words = f"{fighter.name}’s modifier for changing size"
    return [term(number(fighter, "size", change), words)] if steps else []


def gm_modifier(context: ActionContext) -> Factor:
    """Return the modifier that was typed into the declaration, as a factor of a roll."""
    return context.given(_GM_MODIFIER), ("gm-modifier",)


def best_factor(
    context: ActionContext, fighter: Fighter, leads: Leads, is_chosen: bool = False
) -> tuple[str, Factor]:
    """Return the name of the best of a fighter's numbers, and it as a factor of a roll.

    If the roll `is_chosen` by the fighter, they choose among the numbers that have been given.
    """
    names, amount = best_of(context.runner, fighter, leads, is_chosen)
    # The roll has the modifiers of the first, so it names only the choices that share them.
    lead = dict(leads)[names[0]]
    named = [name for name, own in leads if name in names and (own == lead or not is_chosen)]
    words = either_label([label(context, name) for name in named])
    return names[0], term(amount, f"{fighter.name}’s {words}")


def modified(
    context: ActionContext,
    purpose: Phrase,
    factors: list[Factor],
    tags: tuple[str, ...],
    edges: Edges = (),
) -> Contestant:
    """Return the actor's d20 roll, with all that the two fighters' conditions do to it.

    Any advantage and any disadvantage cancel out. If one is left, the purpose says why.
    """
    found = modifiers_on(context, *tags)
    ups = found.advantages + [reason for edge, reason in edges if edge > 0]
    downs = found.disadvantages + [reason for edge, reason in edges if edge < 0]
    keeps = HIGHEST * bool(ups) + LOWEST * bool(downs)
    if keeps:
        why = f", with {'advantage' if ups else 'disadvantage'} ({(ups + downs)[0]})"
        purpose = purpose[:-1] + (f"{purpose[-1]}{why}",)
    return Contestant(context.actor.name, purpose, factors + found.factors, keeps)


def d20(
    context: ActionContext, purpose: Phrase, factors: list[Factor], *tags: str, edges: Edges = ()
) -> Check:
    """Return the actor's d20 roll against a number, which is the first of `factors`."""
    roll = modified(context, purpose, factors, tags, edges)
    check = Check(
        roll.who, roll.purpose, roll.die().count, 20, roll.factors, True, keeps=roll.keeps
    )
    return replace(check, on_success="It saved") if Tag.SAVE in tags else check


def reacts(context: ActionContext, who: int, words: str) -> bool:
    """Say whether an opponent takes a reaction, which `words` describes.

    They do, unless the declaration says that they decline or that they must be asked.
    """
    if context.declared.reaction != ASK:
        return context.declared.reaction != DECLINED
    question = ("ask-reaction", context.position.fighter(who).name, words)
    return bool(context.runner.ask(Choice(who, question, default=1, resisting=1)))


def chooses_to(context: ActionContext, words: str, usually: bool = False) -> bool:
    """Ask whether the actor does something that they may not want. A script does as `usually`."""
    question = ("ask-reaction", context.actor.name, words)
    return bool(context.runner.ask(Choice(context.who, question, default=int(usually))))


def tell(context: ActionContext, sentence: str) -> None:
    """Add a sentence to the log. It is given without its full stop."""
    context.runner.note("event", sentence)
