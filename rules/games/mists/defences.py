"""The four defences. The target of a tactic's first blow may choose one before the roll."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine import (
    Alternative,
    Detail,
    Effect,
    Factor,
    Formula,
    Phrase,
    Requirement,
    best_of,
    can_be_held,
    capital,
    decide,
    drop_weapon,
    effect,
    either,
    fill_for_fight,
    number,
    requirement,
    sum_words,
    terms_of,
    why_banned,
)
from rules.errors import quoted
from rules.games.mists import rolls, tables
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.hands import arms_for, why_no_hands, why_no_strike, why_not_free
from rules.games.mists.holds import take_hold
from rules.games.mists.records import ActionContext
from rules.games.mists.tags import Tag
from rules.games.mists.wounds import land

DODGE_DIVISOR = 10
FAILED_DODGE = 10
PARRY_COUNTER = 8
OFF_HAND_COUNTER = 6


@dataclass(frozen=True)
class Defence:
    """One way to defend against a first blow: when it is allowed, and what it does."""

    name: str
    label: str
    words: str
    requires: tuple[Requirement[ActionContext], ...]
    # This adds factors to the attack's chance, and returns True if the attack misses outright.
    meet: Callable[[ActionContext, list[Factor]], bool]
    reply: Effect[ActionContext] | None = None  # The defender does this after a miss.


# Dodging


def _why_no_dodge(context: ActionContext) -> str:
    """Return why the target cannot dodge, such as holding someone, or "" if they can."""
    is_holding = context.position.holds_by(context.whom)
    holding = f"{context.target.name} is holding someone" if is_holding else ""
    return why_banned(context.reversed(), Tag.DODGE) or holding


def _dodge(context: ActionContext, chance: list[Factor]) -> bool:
    """Roll the target's dodge and say whether it works. Add the cost of failing to `chance`."""
    runner, me = context.runner, context.target
    names, best = best_of(runner, me, [("dexterity", 0), ("combat", 0)])
    agility = [(best, ("score", either(list(map(capital, names))))), rolls.levels(me, "dodge")]
    amounts = [amount for amount, _ in chance]
    question = ("ask-dodge", me.name, sum_words(terms_of(runner, chance)))
    dice = decide(runner, amounts, lambda total: max(0, total // DODGE_DIVISOR), question)
    chance.append((FAILED_DODGE, ("failed-dodge", me.name)))
    test = rolls.make_test(runner, me, ("to-dodge", context.actor.name), dice, agility)
    has_dodged = rolls.roll_test(runner, test)[0]
    runner.note("dodge-works" if has_dodged else "dodge-fails", me.name)
    return has_dodged


_DODGE = Defence(
    "dodge",
    "Dodge",
    f"Test the better of Dexterity and Combat, plus dodge levels [R], on as many dice as "
    f"{rolls.fraction(DODGE_DIVISOR)} of the chance before it is kept within 0 to 100 [R]. "
    f"Success is a miss, and failure adds {FAILED_DODGE} to the chance.",
    (Requirement("the defender holds nobody", _why_no_dodge),),
    _dodge,
)

# Parrying


def _hand_is_free(arm: str) -> Requirement[ActionContext]:
    """Return a requirement that the defender's hand on this arm is free."""
    words = f"the {arm.replace('-arm', '')} hand is free"
    return Requirement(words, lambda context: why_not_free(context.reversed(), arm))


def _parry(
    context: ActionContext, chance: list[Factor], style: str, worth: Callable[[int], int]
) -> bool:
    """Take the defender's Combat and levels in a style off the attack's chance.

    `worth` turns levels into points. The result is always False, as the attack is still rolled.
    """
    me = context.target
    chance.append((-number(me, "combat"), ("parrying", me.name)))
    chance.append((-number(me, f"levels.{style}", worth), ("parry-levels", me.name, style)))
    return False


def _parry_with_weapon_hand(context: ActionContext, chance: list[Factor]) -> bool:
    """Lower the attack's `chance` by a parry with the weapon or its bare hand. Return False."""
    context.parrying_arm = "" if context.target.weapon else "weapon-arm"
    return _parry(context, chance, context.target.weapon or "brawl", rolls.full_levels)


def _parry_with_off_hand(context: ActionContext, chance: list[Factor]) -> bool:
    """Lower the attack's `chance` by a parry with the bare off hand. Return False."""
    context.parrying_arm = "off-arm"
    return _parry(context, chance, "brawl", rolls.half_levels)


def _parry_with_a_grab(context: ActionContext, chance: list[Factor]) -> bool:
    """Lower the attack's `chance` by a grapple-parry, emptying the hand used. Return False."""
    context.parrying_arm = arms_for(context.reversed(), 1)[0]
    if context.parrying_arm == "weapon-arm":
        drop_weapon(context.runner, context.whom)
    return _parry(context, chance, "grapple", rolls.full_levels)


def _countering(difficulty: int, with_weapon: bool) -> Effect[ActionContext]:
    """Return the effect in which a defender who has parried tests Dexterity for a free attack.

    If every die shows its top face, the parrying weapon is destroyed, unless it is natural.
    """

    def counter(context: ActionContext) -> None:
        runner, me, foe = context.runner, context.target, context.actor
        if why_no_strike(context.reversed(), "weapon-arm"):
            return
        weapon = me.weapon if with_weapon else None
        dice = difficulty - tables.weapon_value(context.position.house, weapon, "blows")
        may_break, quickness = context.position.can_be_lost(weapon), rolls.score(me, "dexterity")
        test = rolls.make_test(runner, me, ("to-counter", foe.name), dice, quickness, may_break)
        counters, result = rolls.roll_test(runner, test)
        if may_break and dice > 0 and result == dice * test.sides:
            runner.change(me.id, weapon=None)
            runner.note("weapon-destroyed", me.name, weapon)
        if counters:
            runner.note("counters", me.name)
            runner.interrupt(f"{foe.name} is counter-attacked")
            _strike_back(context.between(me.id, foe.id))

    return Effect("{target} may counter", counter)


def _strike_back(context: ActionContext) -> None:
    """Roll a counter-attack and apply it. The context's actor is the fighter who parried."""
    if rolls.hits(
        context, ("to-hit", context.target.name), rolls.strike_chance(context, "weapon-arm")
    ):
        land(context, "weapon-arm")
        bash_by_the_roll.run(context)
    else:
        context.say("misses")


@effect("{target} catches the limb")
def _catches(context: ActionContext) -> None:
    catching = context.reversed()
    catching.arms = (context.parrying_arm,)
    if can_be_held(catching):
        catching.say("catches", context.actor.part_words(context.limb))
        take_hold(catching, context.limb, may_enter=True)


DEFENCES = (
    _DODGE,
    Defence(
        "parry",
        "Parry",
        "Full skill in the weapon, or else brawl, comes off the chance. On a miss, a Dexterity "
        f"test on {PARRY_COUNTER} dice, less the weapon’s base blows, earns a free attack. All top "
        "faces on that test destroy the weapon.",
        (_hand_is_free("weapon-arm"),),
        _parry_with_weapon_hand,
        _countering(PARRY_COUNTER, with_weapon=True),
    ),
    Defence(
        "off-hand-parry",
        "Off-hand parry",
        "Combat, and half of what brawl levels give, comes off the chance. The test for a free "
        f"attack is on {OFF_HAND_COUNTER} dice, less the fist’s base blows.",
        (_hand_is_free("off-arm"),),
        _parry_with_off_hand,
        _countering(OFF_HAND_COUNTER, with_weapon=False),
    ),
    Defence(
        "grapple-parry",
        "Grapple-parry",
        "Full skill in grapple comes off the chance, and a miss leaves the attacking limb held.",
        (Requirement("a hand is free", lambda context: why_no_hands(context.reversed(), 1)),),
        _parry_with_a_grab,
        _catches,
    ),
)
_NAMED = {defence.name: defence for defence in DEFENCES}

# Choosing a defence, and rolling the first blow against it


_MAY_DEFEND: Requirement[ActionContext] = Requirement(
    "", lambda context: why_banned(context.reversed(), Tag.DEFEND)
)


def _alternative(defence: Defence) -> Alternative[ActionContext]:
    """Return a defence as an option for the target, with everything that it requires."""
    learned: Requirement[ActionContext] = requirement(
        "", "{target} has not learned the " + defence.name
    )(lambda context: context.target.sheet.has_learned(defence.name))
    return Alternative(
        defence.name,
        Formula(defence.label, lambda context: defence.label),
        (_MAY_DEFEND, learned) + defence.requires,
    )


_NONE: Alternative[ActionContext] = Alternative("", Formula("", lambda context: "No defence"))
DEFENCE: Detail[ActionContext] = Detail(
    "defence",
    "{target} decides how to defend",
    (_NONE,) + tuple(map(_alternative, DEFENCES)),
    lambda name: f"{quoted(name)} is not a defence",
    is_theirs=True,
    note=f"A defence uses up their next blow, and a failed dodge makes them {FAILED_DODGE}% easier "
    "to hit. A parry that works may earn them a free attack. A grapple-parry that works catches "
    "the attacking limb.",
)


def first_blow_hits(
    context: ActionContext,
    purpose: Phrase,
    chance: Callable[[], list[Factor]],
    may_bash: bool = True,
) -> bool:
    """Roll a tactic's first blow against the target's chosen defence, and say whether it hits.

    If the tactic takes the weapon hand, the weapon is dropped before `chance` is worked out.
    """
    runner = context.runner
    if "weapon-arm" in context.arms:
        drop_weapon(runner, context.who)
    context.defence, factors = str(DEFENCE.chosen(context)), chance()
    if context.defence:
        runner.change(context.whom, spent=True)
    is_dodged = context.defence and _NAMED[context.defence].meet(context, factors)
    if not is_dodged and rolls.hits(context, purpose, factors, may_bash):
        runner.note("hit")
        return True
    runner.note("miss")
    if is_dodged or context.defence not in ("", "dodge"):
        runner.note("dodges" if is_dodged else "parries", context.target.name, context.actor.name)
    else:
        context.say("misses")
    return False


def _reply_of(defence: Defence, reply: Effect[ActionContext]) -> Effect[ActionContext]:
    """Return an effect that applies `reply` only if the target chose this defence.

    It has no words for the rulebook, which describes it with the defences and not with each tactic.
    """
    return Effect(
        "{reply}",
        lambda context: context.defence == defence.name and reply.apply(context),
        {"reply": Formula("", lambda context: fill_for_fight(reply.words, context))},
        cause="A catch",
    )


REPLIES = tuple([_reply_of(defence, defence.reply) for defence in DEFENCES if defence.reply])


@effect()
def defending_spends_a_blow(context: ActionContext) -> None:
    """Note in the log that the target's defence has spent their next blow."""
    if context.defence and not context.target.out:
        context.runner.note("spends-blow", context.target.name)
