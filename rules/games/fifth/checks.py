"""The attack rolls, contests and saves of fifth edition, by the 2014 and the 2024 rules."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import (
    ADVANTAGE,
    DISADVANTAGE,
    NEVER,
    Dice,
    Factor,
    Opposed,
    Roll,
    applying,
    known_value,
    number,
)
from rules.games.common.actions import hold_to_break
from rules.games.d20 import rolls
from rules.games.d20.actions import choosing
from rules.games.d20.holds import grapples_of_target
from rules.games.d20.rolls import Leads, d20, sheet_factor
from rules.games.d20.special.freeing import (
    escape_tags,
    needs_no_roll,
    printed_dc,
    strength_check,
    type_to_break,
)
from rules.games.d20.special.records import BY_SKILL, NO_ESCAPE, SURE_HIT
from rules.games.d20.tags import LETS_GO, Tag
from rules.games.fifth.conditions import FAILS_SAVES, TAKES_CRITICALS, grapples_on
from rules.games.fifth.records import ActionContext

_PASSIVE = 10  # By the 2014 rules, a monster's grab with no printed DC has this plus Athletics.
_SAVES = ("strength_save", "dexterity_save")
_ORDER = _SAVES + ("athletics", "acrobatics")  # Of two that are as good, the earlier is used.
_SKILLS = {"strength": "athletics", "dexterity": "acrobatics"}
_AGAINST_A_GRAPPLE = (Tag.RESIST, Tag.AGAINST_GRAPPLE_DC)

DEFENCE = choosing(
    "defence",
    "{target} resists with",
    (("", "Their best"), ("strength", "Strength"), ("dexterity", "Dexterity")),
    is_theirs=True,
    first_is_best=True,
)


def hits(context: ActionContext) -> bool:
    """Roll the actor's attack on the target, note whether it is critical, and say if it hits."""
    me, foe = context.actor, context.target
    is_open = not context.aimed_at and context.has_rule(foe.id, TAKES_CRITICALS)
    context.is_critical = is_open
    if rolls.edge_on_victim(context) == SURE_HIT:
        return True
    # A web or the like and its maker are different targets, which conditions cannot tell apart.
    thing = context.aimed_at.thing if context.aimed_at else ""
    is_grappler = me.has("grappler") and not thing and grapples_of_target(context)
    edges = [(1 if is_grappler else 0, "Grappler")] + context.declared_edges()
    by_foe = [hold.thing for hold in grapples_on(context.position, me) if hold.holder == foe.id]
    if by_foe and thing not in by_foe and not context.is_2014():
        edges.append((-1, "grappled by another"))
    factors = [rolls.weapon_bonus(context, me, context.weapon()), rolls.gm_modifier(context)]
    check = rolls.attack_roll(context, rolls.attacking(context), factors, edges=edges)
    check = replace(check, naturals=True, cuts=(19,), on_top_face="Critical hit")
    has_hit, face = check.made(context.runner)
    context.is_critical = is_open or face == 20
    return has_hit


def _skill_tags(skill: str, *tags: str) -> tuple[str, ...]:
    """Return `tags` together with the tags of a check with this skill."""
    return tags + ((Tag.CHECK, Tag.STRENGTH_CHECK) if skill == "athletics" else (Tag.CHECK,))


def _with_leads(context: ActionContext, tags: dict[str, tuple[str, ...]], given: int = 0) -> Leads:
    """Return each of the actor's numbers with what conditions add to a roll that has its tags.

    Advantage counts for 5, as in a passive check.
    """
    found = [(name, foreseen(context, tags[name], given)) for name in _ORDER if name in tags]
    return [(name, added + 5 * keeps) for name, (added, keeps) in found]


def _best_skill(context: ActionContext, *tags: str) -> tuple[str, Factor]:
    """Return the actor's better skill for a roll, and it as a factor."""
    leads = _with_leads(context, {skill: _skill_tags(skill, *tags) for skill in _SKILLS.values()})
    return rolls.best_factor(context, context.actor, leads, Tag.RESIST not in tags)


def _skill(context: ActionContext, name: str) -> tuple[str, Factor]:
    """Return the name of one of the actor's skills or saves, and it as a factor."""
    return name, sheet_factor(context, context.actor, name)


def foreseen(context: ActionContext, tags: tuple[str, ...], given: int = 0) -> tuple[int, int]:
    """Return what conditions would add to a roll, with dice at their mean, and which die it keeps.

    `given` is any other advantage or disadvantage. Nothing is rolled or used up.
    """
    amounts = [(each.amount, each.sign) for each in applying(context, *tags)]
    keeps = ((ADVANTAGE, 1) in amounts or given > 0) - ((DISADVANTAGE, 1) in amounts or given < 0)
    numbers = [n * sign for n, sign in amounts if isinstance(n, int)]
    dice = [sign * n.count * (n.sides + 1) // 2 for n, sign in amounts if isinstance(n, Dice)]
    return sum(numbers + dice), keeps


def _contest(
    context: ActionContext,
    words: str,
    tags: tuple[str, ...],
    mine: tuple[str, Factor],
    theirs: tuple[str, Factor],
    more: list[Factor],
) -> bool:
    """Roll the actor's skill against the target's, and say whether the actor wins."""
    me, factors = context.actor, [mine[1], rolls.gm_modifier(context)] + more
    tags = _skill_tags(mine[0], Tag.OPPOSED, *tags)
    trying = rolls.modified(context, ("trying", words), factors, tags, context.declared_edges())
    resisting = rolls.modified(
        context.reversed(),
        ("resisting", f"resist {me.name}"),
        [theirs[1]],
        _skill_tags(theirs[0], Tag.RESIST, Tag.OPPOSED),
        context.declared_edges("their_advantage"),
    )
    return context.runner.roll_combined(Opposed(trying, [resisting]))


def save_tags(save: str) -> tuple[str, ...]:
    """Return the tags of one of the sheet's saves or skills, which decide its modifiers."""
    if not save.endswith("_save"):
        return _skill_tags(save)
    own = {"strength_save": (Tag.STRENGTH_SAVE,), "dexterity_save": (Tag.DEXTERITY_SAVE,)}
    return (Tag.SAVE,) + own.get(save, ())


def fails_save(
    context: ActionContext,
    save: str,
    dc: Factor,
    tags: tuple[str, ...],
    more: Sequence[Factor] = (),
    words: str = "",
    bonus: Factor | None = None,
) -> bool:
    """Roll one of the target's saves, and say whether it fails.

    `more` is added to its DC. `words` say what it is for, if that is not to resist the actor.
    `bonus` takes the place of the save's own number.
    """
    if (
        save_tags(save)[1:]
        and Tag.SAVE in save_tags(save)
        and context.has_rule(context.whom, FAILS_SAVES)
    ):
        rolls.tell(context, f"{context.target.name} fails the save, with no roll")
        return True
    factors = [rolls.to_reach(dc), bonus or sheet_factor(context, context.target, save)]
    factors += rolls.on_the_dc([rolls.gm_modifier(context)] + list(more))
    purpose = ("resisting", words or f"resist {context.actor.name}")
    edges = context.declared_edges("their_advantage")
    check = d20(context.reversed(), purpose, factors, *save_tags(save) + tags, edges=edges)
    return not check.made(context.runner)[0]


def _best_save(context: ActionContext) -> tuple[str, Factor]:
    """Return the target's better save, and it as a factor.

    With advantage on only one, exact chances decide, if all the numbers are known.
    """
    foe, given, back = context.target, context.declared.their_advantage, context.reversed()
    tags = {save: save_tags(save) + _AGAINST_A_GRAPPLE for save in _SAVES}
    edges = [foreseen(back, tags[save], given) for save in _SAVES]
    if edges[0][1] != edges[1][1]:
        amounts = [number(context.actor, "grapple_dc")] + [number(foe, save) for save in _SAVES]
        dc, *bonuses = [known_value(context.runner, amount) for amount in amounts]
        if dc is not None and None not in bonuses:
            chances = []
            for bonus, (added, keeps) in zip(bonuses, edges):
                need = dc + context.declared.modifier - (bonus or 0) - added
                roll = Roll("", (), 1 + abs(keeps), 20, need=need, rolls_high=True, keeps=keeps)
                chances.append(roll.chance() or NEVER)
            return _skill(back, _SAVES[chances[1] > chances[0]])
    return rolls.best_factor(context, foe, _with_leads(back, tags, given))


def overpowers(context: ActionContext, words: str, more: Sequence[Factor] = ()) -> bool:
    """Roll for a grapple or a shove as the edition does, and say whether it works."""
    if context.has_rule(context.whom, LETS_GO if context.is_2014() else FAILS_SAVES):
        return True
    chosen, back = str(DEFENCE.chosen(context)), context.reversed()
    if not context.is_2014():
        save, bonus = _skill(back, f"{chosen}_save") if chosen else _best_save(context)
        dc = sheet_factor(context, context.actor, "grapple_dc")
        return fails_save(context, save, dc, _AGAINST_A_GRAPPLE, more, bonus=bonus)
    theirs = _skill(back, _SKILLS[chosen]) if chosen else _best_skill(back, Tag.RESIST, Tag.OPPOSED)
    words, mine = f"{words} {context.target.name}", _skill(context, "athletics")
    return _contest(context, words, (Tag.MANOEUVRE,), mine, theirs, list(more))


def gulps(context: ActionContext) -> bool:
    """Roll the target's Strength save against the escape DC, and say whether it fails."""
    dc = printed_dc(context.reversed()) or sheet_factor(context, context.actor, "grapple_dc")
    return fails_save(context, "strength_save", dc, (Tag.RESIST,))


def breaks_free(context: ActionContext) -> bool:
    """Roll the actor's try to end the target's hold on them or on another, and say if it works."""
    holder, held = context.target, type_to_break(context)
    if needs_no_roll(context):
        return True
    tags, edges = escape_tags(context), context.declared_edges()
    by_strength, dc = printed_dc(context, "strength_dc"), printed_dc(context)
    if by_strength and (held.escape == NO_ESCAPE or context.declared.victim or not dc):
        return strength_check(context, by_strength, edges)
    is_by_force = held.escape == BY_SKILL or context.declared.victim
    skill = _skill(context, "athletics") if is_by_force else _best_skill(context, *tags)
    hold = hold_to_break(context.position, context.declared)
    if context.is_2014() and not (dc or hold.has_dc or context.reversed().prints_escape_dc()):
        if not hold.weapon:
            theirs = _skill(context.reversed(), "athletics")
            return _contest(context, "escape", tags, skill, theirs, [])
        passive = number(holder, "athletics", lambda athletics: _PASSIVE + athletics)
        dc = rolls.to_reach(rolls.term(passive, f"{_PASSIVE} + {holder.name}’s Athletics"))
    need = dc or rolls.to_reach(
        rolls.term(number(holder, "grapple_dc"), f"{holder.name}’s escape DC")
    )
    factors = [need, skill[1], rolls.gm_modifier(context)]
    tags = _skill_tags(skill[0], *tags) + (() if dc else (Tag.AGAINST_GRAPPLE_DC,))
    purpose = ("trying", "pull them free" if context.declared.victim else "escape")
    return d20(context, purpose, factors, *tags, edges=edges).made(context.runner)[0]
