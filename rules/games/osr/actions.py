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
from rules.engine.definitions.targeting import ALL_HOLDERS, ANYONE
from rules.engine.running.checks import Check
from rules.engine.running.consequences import put_out, settle, wound
from rules.engine.running.context import Formula, formula
from rules.engine.running.unknowns import value
from rules.engine.state.schema import NOTE
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import Field
from rules.games.common import actions as common
from rules.games.common.actions import lets_go_of_others, not_held
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.osr.manoeuvres import GRABS, unpinned
from rules.games.osr.records import Bout, Comparison, House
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


@requirement(
    "{actor}’s arms are not pinned, or else {target} is a holder",
    "With arms pinned, {actor} can only reach a holder",
)
def _in_reach(bout: Bout) -> object:
    return not bout.at.has_arms_pinned(bout.who) or bout.at.hold(bout.whom, bout.who)


@formula("an attack roll")
def _attack_roll(bout: Bout) -> str:
    return HIT if attack_hits(bout, "to-hit") else MISS


@formula("the weapon’s")
def _damage(bout: Bout) -> Dice:
    weapon = bout.at.wielded(bout.who)
    return weapon.damage if weapon else BARE_HANDS


@effect("{dice} damage", dice=_damage)
def _wounds(bout: Bout) -> None:
    play, purpose = bout.play, ("damage-roll", bout.target.name)
    play.note("hit")
    bout.say("wounds", wound(play, bout.whom, HIT_POINTS, bout.who, _damage.work(bout), purpose))
    settle(play, bout.whom)


def _if_it_grabs(bout: Bout) -> Action[Bout] | None:
    weapon = bout.at.wielded(bout.who)
    return _GRABBING_ATTACK if weapon and weapon.grabs else None


ATTACK: Action[Bout] = Action(
    "attack",
    "Attack",
    resolve=_attack_roll,
    outcomes=(Outcome(HIT, _wounds, is_goal=True), Outcome(MISS)),
    requires=(_in_reach,),
    gives_up=(lets_go_of_others,),
    becomes=_if_it_grabs,
    group="Strikes",
    notes=(
        f"Damage is at least 1. With no weapon, or a pinned weapon arm, it is {BARE_HANDS}. [S]",
        "A weapon that grabs takes a plain grab with every hit. [R]",
    ),
    look=Look("crossed-swords", "Hit!", "strike", "punch", "kick"),
)
_GRABBING_ATTACK: Action[Bout] = replace(
    ATTACK, outcomes=(Outcome(HIT, _wounds, GRABS, is_goal=True), Outcome(MISS))
)

# Improvise

_WHAT = Field("note", NOTE, "What do you try?", is_main=True)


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
    requires=(_in_reach,),
    gives_up=(lets_go_of_others,),
    notes=("It is not a manoeuvre: only an edge or the GM changes its die. [R]",),
    look=Look("light-bulb", "It works!", "anything else", "stunt"),
)

# Breaking free


def _opposition(bout: Bout) -> Comparison | None:
    return STRENGTHS if bout.at.house.opposed_escape else None


@formula("a d6, with no attack roll")
def _struggle(bout: Bout) -> str:
    return effect_die(bout, "escape-die", _opposition(bout))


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
    weight = ((-((len(holds) - 1) // _HOLDERS_A_POINT), ("holders", len(holds))),)
    each = play.of_each(holds, lambda hold: effect_factors(bout, hold.holder, opposition, weight))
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
    requires=(_HELPLESS, not_held),
    whom=ANYONE,
    gives_up=(lets_go_of_others,),
    is_urgent=lambda bout: bout.whom and bout.target.out,
    notes=("The author gives the word and the wait; the rest is ours. [R]",),
    look=Look("death-skull"),
)

_pick_up: Action[Bout] = common.PICK_UP
PICK_UP = replace(_pick_up, requires=(unpinned("weapon-arm"),))
_change_weapon: Action[Bout] = common.CHANGE_WEAPON
CHANGE_WEAPON = replace(_change_weapon, requires=PICK_UP.requires)
