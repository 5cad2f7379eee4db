"""The old-school actions other than the manoeuvres, such as attacking and breaking free."""

from dataclasses import replace

from rules.engine import (
    ALL_HOLDERS,
    ANYONE,
    DONE,
    FAILURE,
    HIT,
    MISS,
    NOBODY,
    SUCCESS,
    THE_TURN,
    Action,
    Check,
    Dice,
    Effect,
    Factor,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    deal_damage,
    effect,
    field_of,
    formula,
    how_much,
    modifiers_on,
    put_out,
    put_out_if_empty,
    requirement,
    value,
    weapon_damage,
)
from rules.games.common import actions as common
from rules.games.common.actions import lets_go_of_others
from rules.games.common.round_records import HIT_POINTS
from rules.games.osr.conditions import Tag
from rules.games.osr.manoeuvres import GRABS
from rules.games.osr.records import ActionContext, Comparison, Declaration, Hold, House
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
def _attack_roll(context: ActionContext) -> str:
    return HIT if attack_hits(context, "to-hit") else MISS


def _damage(context: ActionContext) -> Dice | None:
    weapon = context.position.wielded(context.who)
    return weapon_damage(context, weapon.damage if weapon else BARE_HANDS)


@effect("{dice} damage", dice=Formula("the weapon’s", lambda context: how_much(_damage(context))))
def _wounds(context: ActionContext) -> None:
    runner = context.runner
    runner.note("hit")
    context.say(
        "wounds", deal_damage(runner, context.who, context.whom, _damage(context), HIT_POINTS)
    )
    put_out_if_empty(runner, context.whom)


def _grabbing_version(context: ActionContext) -> Action[ActionContext] | None:
    """Return the attack that also grabs if the actor's weapon does so, and otherwise None."""
    weapon = context.position.wielded(context.who)
    return _GRABBING_ATTACK if weapon and weapon.grabs else None


ATTACK: Action[ActionContext] = Action(
    "attack",
    "Attack",
    resolve=_attack_roll,
    outcomes=(Outcome(HIT, _wounds, is_goal=True), Outcome(MISS)),
    gives_up=(lets_go_of_others,),
    becomes=_grabbing_version,
    group="Strikes",
    notes=(
        f"Damage is at least 1. With no weapon, or a pinned weapon arm, it is {BARE_HANDS}. [S]",
        "A weapon that grabs takes a plain grab with every hit. [R]",
    ),
    presentation=Presentation(
        "crossed-swords", "Hit!", "strike", "punch", "kick", says="I attack it"
    ),
    tags=(Tag.ATTACK,),
)
_GRABBING_ATTACK: Action[ActionContext] = replace(
    ATTACK, outcomes=(Outcome(HIT, _wounds, GRABS, is_goal=True), Outcome(MISS))
)

# Improvise

_WHAT = field_of(Declaration, "note")


@formula("an attack roll, then a d6; against somebody holding the fighter, the d6 alone")
def _improvised_roll(context: ActionContext) -> str:
    """Roll for Improvise, a stunt that the player describes, and return the outcome's name."""
    if context.given(_WHAT):
        context.runner.note("tries", context.actor.name, context.declared.note)
    if context.position.hold(context.whom, context.who) or attack_hits(context, "to-hit"):
        return effect_die(context, "effect-die")
    return MISS


@effect("the GM says what comes of it")
def _comes_off(context: ActionContext) -> None:
    context.runner.note("improvised")


@effect("it does not work")
def _comes_to_nothing(context: ActionContext) -> None:
    context.runner.note("improvised-badly")


IMPROVISE: Action[ActionContext] = Action(
    "improvise",
    "Improvise",
    resolve=_improvised_roll,
    outcomes=(
        Outcome(WORKS, _comes_off, is_goal=True),
        Outcome(FALLS_SHORT, _comes_to_nothing),
        Outcome(MISS),
    ),
    gives_up=(lets_go_of_others,),
    notes=("It is not a manoeuvre: only an edge or the GM changes its die. [R]",),
    presentation=Presentation(
        "light-bulb",
        "It works!",
        "anything else",
        "stunt",
        "drag",
        "carry",
        says="I try a stunt of my own",
    ),
    tags=(Tag.IMPROVISE,),
)

# Breaking free


def _escape_comparison(context: ActionContext) -> Comparison | None:
    """Return the abilities that are compared for +1 to break free, if the house rules allow it."""
    return STRENGTHS if context.position.house.opposed_escape else None


@formula("a d6, with no attack roll")
def _struggle(context: ActionContext) -> str:
    return effect_die(
        context,
        "escape-die",
        _escape_comparison(context),
        modifiers_on(context, Tag.ESCAPE).factors,
    )


@effect("{up}", up=Formula("", lambda context: "back on their feet"))
def _gets_up(context: ActionContext) -> None:
    """Stand the victim up if the broken hold held them down and no other hold is on them."""
    victim = context.position.fighter(context.declared.victim or context.who)
    if (
        context.broken
        and context.broken.holds_down()
        and victim.prone
        and not context.position.holds_on(victim.id)
    ):
        common.stand_up(context, victim.id)


def _strength_note(house: House) -> str:
    """Return the rulebook's note on what a higher Strength is worth in breaking free."""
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
        _strength_note,
        "Breaking a takedown puts the victim on their feet, unless another hold is on them. A "
        "fighter who tries to break free keeps their own holds. [R]",
    ),
)
PULL_OFF = common.pulling_off(BREAK_FREE, (lets_go_of_others,))

# Shaking off

_HOLDERS_PER_PENALTY = 2
_PARTIAL = "partial success"


@formula(
    f"one d6, with −1 for every {_HOLDERS_PER_PENALTY} holders past the first, judged against each "
    "hold as for breaking free, with that hold’s own bonus"
)
def _heave(context: ActionContext) -> str:
    """Roll one d6 against every hold on the actor, and record in the context those it beats."""
    runner, holds = context.runner, context.position.holds_on(context.who)
    own = modifiers_on(context, Tag.ESCAPE).factors
    own.append((-((len(holds) - 1) // _HOLDERS_PER_PENALTY), ("holders", len(holds))))

    def against(hold: Hold) -> list[Factor]:
        holders = modifiers_on(context.between(NOBODY, hold.holder), Tag.ESCAPE).factors
        return effect_factors(context, hold.holder, _escape_comparison(context), own + holders)

    each = runner.of_each(holds, against)
    needs = [EFFECT_TOTAL - sum([value(runner, n) for n, _ in factors[1:]]) for factors in each]
    hardest, cuts = each[needs.index(max(needs))], tuple([need - 1 for need in needs])
    works, face = Check(context.actor.name, ("shake-die",), 1, 6, hardest, True, cuts=cuts).made(
        runner
    )
    context.shaken = tuple([hold for hold, need in zip(holds, needs) if face >= need])
    if works or not context.shaken:
        runner.note("success" if works else "falls-short")
    return SUCCESS if works else _PARTIAL if context.shaken else FAILURE


def _shakes_off(context: ActionContext) -> None:
    """End the holds that the shake-off's die has beaten."""
    for hold in context.shaken:
        context.broken = hold if hold.holds_down() else context.broken
        context.runner.end_hold(hold.holder, hold.victim, "breaks-free")


@requirement("the setting “Piling on” is in force [R]", "Piling on is not in force", hides=True)
def _piling_on(context: ActionContext) -> bool:
    return context.position.house.pile_on


SHAKE_OFF: Action[ActionContext] = Action(
    "shake-off",
    "Shake off",
    (
        Outcome(SUCCESS, Effect("every hold ends", _shakes_off), _gets_up, is_goal=True),
        Outcome(_PARTIAL, Effect("only the easier holds end", _shakes_off)),
        Outcome(FAILURE),
    ),
    _heave,
    (_piling_on,),
    ALL_HOLDERS,
    THE_TURN,
    is_urgent=lambda context: context.position.holds_on(context.who)[1:],
    presentation=BREAK_FREE.presentation,
    tags=(Tag.ESCAPE,),
)

# Coup de grâce


def _why_not_helpless(context: ActionContext) -> str:
    """Return a refusal unless the target has been unconscious or down since an earlier round."""
    foe = context.target
    if foe.out not in ("unconscious", "down"):
        return f"{foe.name} is {foe.out or 'still fighting'}, not unconscious or down"
    return (
        f"Not until the round after {foe.name} went out"
        if foe.out_in >= context.position.round
        else ""
    )


@effect("{target} dies, with no roll")
def _finishes(context: ActionContext) -> None:
    context.say("finishes")
    put_out(context.runner, context.whom, "dead")


_HELPLESS = Requirement(
    "{target} has been unconscious or down since an earlier round", _why_not_helpless
)
COUP_DE_GRACE: Action[ActionContext] = Action(
    "coup-de-grace",
    "Coup de grâce",
    outcomes=(Outcome(DONE, _finishes),),
    requires=(_HELPLESS,),
    targeting=ANYONE,
    gives_up=(lets_go_of_others,),
    is_urgent=lambda context: context.whom and context.target.out,
    notes=("The author names this action and the wait before it. We decided the rest. [R]",),
    presentation=Presentation("death-skull"),
    tags=(Tag.FINISH,),
)

PICK_UP = replace(common.PICK_UP, tags=(Tag.PICK_UP, "weapon-arm"))
CHANGE_WEAPON = replace(common.CHANGE_WEAPON, tags=("weapon-arm",))
