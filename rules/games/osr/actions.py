"""Everything else that a fighter can do."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import (
    DONE,
    FAILURE,
    HIT,
    MISS,
    SUCCESS,
    THE_TURN,
    Action,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.modifying import modifiers_on, weapon_damage
from rules.engine.definitions.targeting import ALL_HOLDERS, ANYONE
from rules.engine.running.checks import Check, Factor
from rules.engine.running.consequences import deal_damage, put_out, settle
from rules.engine.running.context import Formula, formula
from rules.engine.running.unknowns import value
from rules.engine.state.position import NOBODY
from rules.engine.values.dice import Dice
from rules.engine.values.records import field_of
from rules.games.common import actions as common
from rules.games.common.actions import lets_go_of_others
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.osr.conditions import Tag
from rules.games.osr.manoeuvres import GRABS
from rules.games.osr.records import Bout, Comparison, Declaration, Hold, House
from rules.games.osr.rolls import (
    EFFECT_TOTAL,
    FALLS_SHORT,
    STRENGTHS,
    WORKS,
    attack_hits,
    effect_die,
    effect_factors,
)

BARE_HANDS = Dice(1, 2)

# Attack


@formula("an attack roll")
def _attack_roll(bout: Bout) -> str:
    return HIT if attack_hits(bout, "to-hit") else MISS


@formula("the weapon’s")
def _damage(bout: Bout) -> Dice | None:
    weapon = bout.at.wielded(bout.who)
    return weapon_damage(bout, weapon.damage if weapon else BARE_HANDS)


@effect("{dice} damage", dice=_damage)
def _wounds(bout: Bout) -> None:
    play = bout.play
    play.note("hit")
    bout.say("wounds", deal_damage(play, bout.who, bout.whom, _damage.work(bout), HIT_POINTS))
    settle(play, bout.whom)


def _if_it_grabs(bout: Bout) -> Action[Bout] | None:
    weapon = bout.at.wielded(bout.who)
    return _GRABBING_ATTACK if weapon and weapon.grabs else None


ATTACK: Action[Bout] = Action(
    "attack",
    "Attack",
    resolve=_attack_roll,
    outcomes=(Outcome(HIT, _wounds, is_goal=True), Outcome(MISS)),
    gives_up=(lets_go_of_others,),
    becomes=_if_it_grabs,
    group="Strikes",
    notes=(
        f"Damage is at least 1. With no weapon, or a pinned weapon arm, it is {BARE_HANDS}. [S]",
        "A weapon that grabs takes a plain grab with every hit. [R]",
    ),
    look=Look("crossed-swords", "Hit!", "strike", "punch", "kick"),
    tags=(Tag.ATTACK,),
)
_GRABBING_ATTACK: Action[Bout] = replace(
    ATTACK, outcomes=(Outcome(HIT, _wounds, GRABS, is_goal=True), Outcome(MISS))
)

# Improvise

_WHAT = field_of(Declaration, "note")


@formula("an attack roll, then a d6; against somebody holding the fighter, the d6 alone")
def _anything(bout: Bout) -> str:
    if bout.given(_WHAT):
        bout.play.note("tries", bout.actor.name, bout.declared.note)
    if bout.at.hold(bout.whom, bout.who) or attack_hits(bout, "to-hit"):
        return effect_die(bout, "effect-die")
    return MISS


@effect("the GM says what comes of it")
def _comes_off(bout: Bout) -> None:
    bout.play.note("improvised")


@effect("it does not work")
def _comes_to_nothing(bout: Bout) -> None:
    bout.play.note("improvised-badly")


IMPROVISE: Action[Bout] = Action(
    "improvise",
    "Improvise",
    resolve=_anything,
    outcomes=(
        Outcome(WORKS, _comes_off, is_goal=True),
        Outcome(FALLS_SHORT, _comes_to_nothing),
        Outcome(MISS),
    ),
    gives_up=(lets_go_of_others,),
    notes=("It is not a manoeuvre: only an edge or the GM changes its die. [R]",),
    look=Look("light-bulb", "It works!", "anything else", "stunt"),
    tags=(Tag.IMPROVISE,),
)

# Breaking free


def _opposition(bout: Bout) -> Comparison | None:
    return STRENGTHS if bout.at.house.opposed_escape else None


@formula("a d6, with no attack roll")
def _struggle(bout: Bout) -> str:
    return effect_die(bout, "escape-die", _opposition(bout), modifiers_on(bout, Tag.ESCAPE).factors)


@effect("{up}", up=Formula("", lambda bout: "back on their feet"))
def _gets_up(bout: Bout) -> None:
    victim = bout.at.fighter(bout.declared.victim or bout.who)
    if (
        bout.broken
        and bout.broken.holds_down()
        and victim.prone
        and not bout.at.holds_on(victim.id)
    ):
        common.stand_up(bout, victim.id)


def _opposed(house: House) -> str:
    return f"One with the higher Strength gets {'+1' if house.opposed_escape else 'no bonus'}. [R]"


BREAK_FREE = common.breaking_free(
    "break-free",
    "Break free",
    _struggle,
    (
        Outcome(WORKS, common.victim_is_free, _gets_up, is_goal=True),
        Outcome(FALLS_SHORT, common.hold_stays),
    ),
    notes=(
        _opposed,
        "Breaking a takedown puts the victim on their feet, unless another hold is on them. "
        "Struggling lets go of no victim of one’s own. [R]",
    ),
)
PULL_OFF = common.pulling_off(BREAK_FREE, (lets_go_of_others,))

# Shaking off

_HOLDERS_A_POINT = 2
_SOME = "partial success"


@formula(
    f"one d6, with −1 for every {_HOLDERS_A_POINT} holders past the first, judged against each "
    "hold as for breaking free, with that hold’s own bonus"
)
def _heave(bout: Bout) -> str:
    play, holds, opposition = bout.play, bout.at.holds_on(bout.who), _opposition(bout)
    own = modifiers_on(bout, Tag.ESCAPE).factors
    own.append((-((len(holds) - 1) // _HOLDERS_A_POINT), ("holders", len(holds))))

    def against(hold: Hold) -> list[Factor]:
        holders = modifiers_on(bout.between(NOBODY, hold.holder), Tag.ESCAPE).factors
        return effect_factors(bout, hold.holder, opposition, own + holders)

    each = play.of_each(holds, against)
    needs = [EFFECT_TOTAL - sum([value(play, n) for n, _ in factors[1:]]) for factors in each]
    hardest, cuts = each[needs.index(max(needs))], tuple([need - 1 for need in needs])
    works, face = Check(bout.actor.name, ("shake-die",), 1, 6, hardest, True, cuts=cuts).made(play)
    bout.shaken = tuple([hold for hold, need in zip(holds, needs) if face >= need])
    if works or not bout.shaken:
        play.note("success" if works else "falls-short")
    return SUCCESS if works else _SOME if bout.shaken else FAILURE


def _shakes_off(bout: Bout) -> None:
    for hold in bout.shaken:
        bout.broken = hold if hold.holds_down() else bout.broken
        bout.play.end_hold(hold.holder, hold.victim, "breaks-free")


@requirement("the setting “Piling on” is in force [R]", "Piling on is not in force", hides=True)
def _piling_on(bout: Bout) -> bool:
    return bout.at.house.pile_on


SHAKE_OFF: Action[Bout] = Action(
    "shake-off",
    "Shake off",
    (
        Outcome(SUCCESS, Effect("every hold ends", _shakes_off), _gets_up, is_goal=True),
        Outcome(_SOME, Effect("only the easier holds end", _shakes_off)),
        Outcome(FAILURE),
    ),
    _heave,
    (_piling_on,),
    ALL_HOLDERS,
    THE_TURN,
    is_urgent=lambda bout: bout.at.holds_on(bout.who)[1:],
    look=BREAK_FREE.look,
    tags=(Tag.ESCAPE,),
)

# Coup de grâce


def _why_not_helpless(bout: Bout) -> str:
    foe = bout.target
    if foe.out not in ("unconscious", "down"):
        return f"{foe.name} is {foe.out or 'still fighting'}, not unconscious or down"
    return f"Not until the round after {foe.name} went out" if foe.out_in >= bout.at.round else ""


@effect("{target} dies, with no roll")
def _finishes(bout: Bout) -> None:
    bout.say("finishes")
    put_out(bout.play, bout.whom, "dead")


_HELPLESS = Requirement(
    "{target} has been unconscious or down since an earlier round", _why_not_helpless
)
COUP_DE_GRACE: Action[Bout] = Action(
    "coup-de-grace",
    "Coup de grâce",
    outcomes=(Outcome(DONE, _finishes),),
    requires=(_HELPLESS,),
    whom=ANYONE,
    gives_up=(lets_go_of_others,),
    is_urgent=lambda bout: bout.whom and bout.target.out,
    notes=("The author gives the word and the wait; the rest is ours. [R]",),
    look=Look("death-skull"),
    tags=(Tag.FINISH,),
)

PICK_UP = replace(common.PICK_UP, tags=(Tag.PICK_UP, "weapon-arm"))
CHANGE_WEAPON = replace(common.CHANGE_WEAPON, tags=("weapon-arm",))
