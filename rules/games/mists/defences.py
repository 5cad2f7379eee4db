"""The four defences. The target of a first blow chooses one, which acts around the roll."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.definitions.actions import (
    Alternative,
    Detail,
    Effect,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.modifying import can_be_held, why_banned
from rules.engine.errors import quoted
from rules.engine.running.checks import Factor, shown, sum_words
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import Formula, told
from rules.engine.running.questions import Phrase
from rules.engine.running.unknowns import decide, number
from rules.games.mists import rolls, tables
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.hands import arms_for, why_no_hands, why_no_strike, why_not_free
from rules.games.mists.holds import take_hold
from rules.games.mists.records import Bout
from rules.games.mists.tags import Tag
from rules.games.mists.wounds import land

DODGE_DIVISOR = 10
FAILED_DODGE = 10
PARRY_COUNTER = 8
OFF_HAND_COUNTER = 6


@dataclass(frozen=True)
class Defence:
    name: str
    label: str
    words: str
    requires: tuple[Requirement[Bout], ...]
    meet: Callable[[Bout, list[Factor]], bool]  # adds to the attack's chance; True if it misses
    reply: Effect[Bout] | None = None  # after a miss


# Dodging


def _why_no_dodge(bout: Bout) -> str:
    holding = f"{bout.target.name} is holding someone" if bout.at.holds_by(bout.whom) else ""
    return why_banned(bout.reversed(), Tag.DODGE) or holding


def _dodge(bout: Bout, chance: list[Factor]) -> bool:
    play, me = bout.play, bout.target
    agility = rolls.score(me, rolls.better(play, me, "dexterity", "combat"), "dodge")
    amounts = [amount for amount, _ in chance]
    question = ("ask-dodge", me.name, sum_words(shown(play, chance)))
    dice = decide(play, amounts, lambda total: max(0, total // DODGE_DIVISOR), question)
    chance.append((FAILED_DODGE, ("failed-dodge", me.name)))
    return rolls.passes(play, rolls.a_test(play, me, ("to-dodge", bout.actor.name), dice, agility))[
        0
    ]


_DODGE = Defence(
    "dodge",
    "Dodge",
    f"Test the better of Dexterity and Combat, plus dodge levels [R], at "
    f"{rolls.fraction(DODGE_DIVISOR)} of the chance before it is kept within 0 to 100 [R]. "
    f"Success is a miss, and failure adds {FAILED_DODGE} to the chance.",
    (Requirement("the defender holds nobody", _why_no_dodge),),
    _dodge,
)

# Parrying


def _free(arm: str) -> Requirement[Bout]:
    words = f"the {arm.replace('-arm', '')} hand is free"
    return Requirement(words, lambda bout: why_not_free(bout.reversed(), arm))


def _parry(bout: Bout, chance: list[Factor], style: str, worth: Callable[[int], int]) -> bool:
    me = bout.target
    chance.append((-number(me, "combat"), ("parrying", me.name)))
    chance.append((-number(me, f"levels.{style}", worth), ("parry-levels", me.name, style)))
    return False


def _with_weapon_hand(bout: Bout, chance: list[Factor]) -> bool:
    bout.parrying_arm = "" if bout.target.weapon else "weapon-arm"
    return _parry(bout, chance, bout.target.weapon or "brawl", rolls.full_levels)


def _with_off_hand(bout: Bout, chance: list[Factor]) -> bool:
    bout.parrying_arm = "off-arm"
    return _parry(bout, chance, "brawl", rolls.half_levels)


def _with_a_grab(bout: Bout, chance: list[Factor]) -> bool:
    bout.parrying_arm = arms_for(bout.reversed(), 1)[0]
    if bout.parrying_arm == "weapon-arm":
        drop_weapon(bout.play, bout.whom)
    return _parry(bout, chance, "grapple", rolls.full_levels)


def _countering(difficulty: int, with_weapon: bool) -> Effect[Bout]:
    def counter(bout: Bout) -> None:
        play, me, foe = bout.play, bout.target, bout.actor
        if why_no_strike(bout.reversed(), "weapon-arm"):
            return
        weapon = me.weapon if with_weapon else None
        dice = difficulty - tables.weapon_value(bout.at.house, weapon, "blows")
        may_break, quickness = bout.at.can_be_lost(weapon), rolls.score(me, "dexterity")
        test = rolls.a_test(play, me, ("to-counter", foe.name), dice, quickness, may_break)
        counters, result = rolls.passes(play, test)
        if may_break and dice > 0 and result == dice * test.sides:
            play.change(me.id, weapon=None)
            play.note("weapon-destroyed", me.name, weapon)
        if counters:
            play.note("counters", me.name)
            play.turn_of_events(f"{foe.name} is counter-attacked")
            _strike_back(bout.between(me.id, foe.id))

    return Effect("{target} may counter", counter)


def _strike_back(bout: Bout) -> None:
    if rolls.hits(bout, ("to-hit", bout.target.name), rolls.strike_chance(bout, "weapon-arm")):
        land(bout, "weapon-arm")
        bash_by_the_roll.run(bout)
    else:
        bout.say("misses")


@effect("{target} catches the limb")
def _catches(bout: Bout) -> None:
    catching = bout.reversed()
    catching.arms = (bout.parrying_arm,)
    if can_be_held(catching):
        catching.say("catches", bout.actor.part_words(bout.limb))
        take_hold(catching, bout.limb, may_enter=True)


DEFENCES = (
    _DODGE,
    Defence(
        "parry",
        "Parry",
        "Full skill in the weapon, or else brawl, comes off the chance. On a miss, a Dexterity "
        f"test at {PARRY_COUNTER} less the weapon’s base blows earns a free attack. All top faces "
        "on that test destroy the weapon.",
        (_free("weapon-arm"),),
        _with_weapon_hand,
        _countering(PARRY_COUNTER, with_weapon=True),
    ),
    Defence(
        "off-hand-parry",
        "Off-hand parry",
        "Combat, and half of what brawl levels give, comes off the chance. The counter is at "
        f"{OFF_HAND_COUNTER} less the fist’s base blows.",
        (_free("off-arm"),),
        _with_off_hand,
        _countering(OFF_HAND_COUNTER, with_weapon=False),
    ),
    Defence(
        "grapple-parry",
        "Grapple-parry",
        "Full skill in grapple comes off the chance, and a miss leaves the attacking limb held.",
        (Requirement("a hand is free", lambda bout: why_no_hands(bout.reversed(), 1)),),
        _with_a_grab,
        _catches,
    ),
)
_NAMED = {defence.name: defence for defence in DEFENCES}

# The choice, and the first blow that meets it


_MAY_DEFEND: Requirement[Bout] = Requirement(
    "", lambda bout: why_banned(bout.reversed(), Tag.DEFEND)
)


def _alternative(defence: Defence) -> Alternative[Bout]:
    learned: Requirement[Bout] = requirement("", "{target} has not learned the " + defence.name)(
        lambda bout: bout.target.sheet.has_learned(defence.name)
    )
    requires = (_MAY_DEFEND, learned) + defence.requires
    return Alternative(defence.name, Formula(defence.label, lambda bout: defence.label), requires)


_NONE: Alternative[Bout] = Alternative("", Formula("", lambda bout: "No defence"))
DEFENCE: Detail[Bout] = Detail(
    "defence",
    "{target} decides: a defence costs a blow",
    (_NONE,) + tuple(map(_alternative, DEFENCES)),
    lambda name: f"{quoted(name)} is not a defence",
    is_theirs=True,
)


def first_blow_hits(
    bout: Bout, purpose: Phrase, chance: Callable[[], list[Factor]], may_bash: bool = True
) -> bool:
    """A weapon in a hand that it takes is dropped before anything is worked out."""
    play = bout.play
    if "weapon-arm" in bout.arms:
        drop_weapon(play, bout.who)
    bout.defence, factors = str(DEFENCE.chosen(bout)), chance()
    if bout.defence:
        play.change(bout.whom, spent=True)
    is_dodged = bout.defence and _NAMED[bout.defence].meet(bout, factors)
    if not is_dodged and rolls.hits(bout, purpose, factors, may_bash):
        play.note("hit")
        return True
    play.note("miss")
    if is_dodged or bout.defence not in ("", "dodge"):
        play.note("dodges" if is_dodged else "parries", bout.target.name, bout.actor.name)
    else:
        bout.say("misses")
    return False


def _reply_of(defence: Defence, reply: Effect[Bout]) -> Effect[Bout]:
    """The rulebook tells of it with the defences, and not with each tactic."""
    words: Formula[Bout, str] = Formula("", lambda bout: told(reply.words, bout))
    return Effect(
        "{reply}",
        lambda bout: bout.defence == defence.name and reply.apply(bout),
        {"reply": words},
        cause="A catch",
    )


REPLIES = tuple([_reply_of(defence, defence.reply) for defence in DEFENCES if defence.reply])


@effect()
def defending_spends_a_blow(bout: Bout) -> None:
    if bout.defence and not bout.target.out:
        bout.play.note("spends-blow", bout.target.name)
