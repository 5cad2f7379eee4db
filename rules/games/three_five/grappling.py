"""Starting a grapple, and what can be done in one other than escaping."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from rules.engine import (
    FAILURE,
    HELD,
    MISS,
    SUCCESS,
    Action,
    Alternative,
    Detail,
    Dice,
    Effect,
    End,
    Factor,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    effect,
    formula,
    requirement,
)
from rules.games.d20 import actions, holds, limbs, sizes
from rules.games.d20.actions import A_MISS, GRAPPLES, or_nothing, verdict
from rules.games.d20.holds import context_between, grapplers
from rules.games.d20.kinds import ATTACHED, GRAPPLED, PINNED, SWALLOWED
from rules.games.d20.records import UNARMED, Hold, Runner
from rules.games.d20.rolls import sheet_factor, tell, term
from rules.games.d20.swallowing import swallows
from rules.games.d20.tags import LETS_GO, Tag
from rules.games.d20.targets import A_GRAPPLER, ONE_HELD, STANDING_OR_FALLEN
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import MOVES, as_an_opportunity, casting, drawing
from rules.games.d20.third.attacks import circumstances, opportunity
from rules.games.d20.third.beasts import CONSTRICTS, GRIP_WOUNDS
from rules.games.d20.third.records import Weapon
from rules.games.d20.third.turns import AN_ATTACK, STANDARD, has_arms_to_spare, is_grappling
from rules.games.three_five.checks import are_grappling, beats_the_hold, touches, wins
from rules.games.three_five.records import MOST_ON_ONE, ActionContext

STOPPED = "a hit from the attack of opportunity"
MOVING_THE_PINNED = 4
THEIR_WEAPON_PENALTY = 4
CONCENTRATION_DC = 20


def close_quarters(context: ActionContext) -> None:
    """Let a target with Close-Quarters Fighting attack a skilled grappler, to resist the better."""
    if context.target.has("close-quarters-fighting"):
        context.resistance = opportunity(context, context.whom, is_exact=True)


def _check(words: str) -> Formula[ActionContext, str]:
    """Return the formula for an opposed grapple check against the target. `words` is its verb."""
    return Formula(
        "an opposed grapple check",
        lambda context: verdict(
            wins(context, f"{words} {context.target.name}", circumstances(context))
        ),
    )


_IN_A_GRAPPLE: Requirement[ActionContext] = requirement("", "{actor} is not grappling {target}")(
    are_grappling
)
_MAY_CONSTRICT = beasts.constricting(lambda context: context.house().constrict_always)

# Starting


def _why_not_start(context: ActionContext) -> str:
    """Return why the actor cannot start or join a grapple with the target, or "" if they can."""
    if are_grappling(context):
        return "They are grappling already"
    position = context.position
    is_busy = is_grappling(position, context.who) and not has_arms_to_spare(position, context.actor)
    if is_busy or (context.actor.sheet.holds and not limbs.can_hold_another(context)):
        return f"{context.actor.name} is busy with another grapple"
    return "" if context.has_room() else f"There is no room for another on {context.target.name}"


@formula(
    "the target’s attack of opportunity, which ends the try if it wounds; then a touch attack; "
    "then an opposed grapple check. Joining a grapple takes only the check"
)
def _roll_grapple(context: ActionContext) -> str:
    if not attacks.is_unskilled(context):
        close_quarters(context)
    elif opportunity(context, context.whom):
        return STOPPED
    if context.actor.out or are_grappling(context):
        return STOPPED
    return touch_and_hold(context)


def touch_and_hold(context: ActionContext, more: Sequence[Factor] = ()) -> str:
    """Roll the touch attack and the check that start a grapple, and return the outcome's name."""
    given, me = circumstances(context) + list(more), context.actor
    is_easy = is_grappling(context.position, context.whom) or context.target.out
    if not (is_easy or touches(context, [sheet_factor(context, me, "unarmed")] + given)):
        return MISS
    return verdict(wins(context, f"hold {context.target.name}", given))


def _is_a_monk(context: ActionContext) -> bool:
    """Say whether the actor's sheet lists an unarmed strike, which stands for a monk's."""
    return UNARMED in map(str, context.sheet().naturals)


def _unarmed_damage(context: ActionContext) -> tuple[Dice | None, bool]:
    """Return the actor's unarmed damage dice in a grapple, and whether the damage is lethal."""
    harm = context.declared.harm if context.has_tag(Tag.HURT) else ""
    fists = cast("Weapon", context.actor.wielding(UNARMED))
    return context.damage_of(fists), harm == "lethal" if harm else _is_a_monk(context)


@effect(
    "{target} takes {dice} damage",
    dice=Formula("unarmed", lambda context: attacks.harm_words(*_unarmed_damage(context))),
)
def _deals_unarmed_damage(context: ActionContext) -> None:
    if not (context.target.out and context.has_tag(Tag.HOLD)):  # The fallen are taken up unhurt.
        attacks.harm(context, *_unarmed_damage(context), what="unarmed damage")


def or_a_grapple(detail: Detail[ActionContext]) -> Detail[ActionContext]:
    """Return the target's choice of reaction, with a grapple in place of their attack."""
    grapples: Alternative[ActionContext] = Alternative(
        "grab", Formula("grapples instead", lambda context: "Grapples instead")
    )
    note = "“Grapples instead” means that their attack of opportunity is an attempt to grapple."
    return replace(detail, options=detail.options + (grapples,), note=note)


def _provokes(context: ActionContext) -> bool:
    """Say whether a try to start a grapple gives the target an attack of opportunity."""
    return attacks.is_unskilled(context) or context.target.has("close-quarters-fighting")


TAKES_HOLD: Effect[ActionContext] = Effect(
    "{actor} grapples {target}", lambda context: _take_over(context, GRAPPLED)
)

GRAPPLE: Action[ActionContext] = Action(
    "grapple",
    "Grapple",
    (
        Outcome(SUCCESS, TAKES_HOLD, _deals_unarmed_damage, CONSTRICTS, is_goal=True),
        Outcome(STOPPED),
        A_MISS,
        Outcome(FAILURE),
    ),
    _roll_grapple,
    (
        Requirement(
            "the target is not too crowded, and the fighter is not busy with another grapple",
            _why_not_start,
        ),
        sizes.at_most_larger(),
    ),
    STANDING_OR_FALLEN,
    AN_ATTACK,
    details=(or_a_grapple(attacks.opening(_provokes)),),
    aim=HELD,
    group=GRAPPLES,
    notes=(
        "A tie goes to the higher modifier, and is otherwise rolled again.",
        f"Up to {MOST_ON_ONE} can grapple one fighter. One who is smaller counts as half, one "
        "who is a size larger as two, and one who is larger still as four.",
        "Any other bonus that you type counts for both rolls. Being prone does not lower the "
        "check. A helpless target makes no check, and one who is down needs no touch either. [R]",
        "Close-Quarters Fighting gives the attack of opportunity even against Improved Grapple or "
        "a grab. Its damage then adds to the check to resist, and does not end the try.",
    ),
    presentation=actions.GRAPPLING,
    tags=(Tag.MANOEUVRE, Tag.GRAPPLE, Tag.HOLD),
)
OUT_OF_TURN = as_an_opportunity(GRAPPLE)


# In a grapple


@formula(f"an opposed grapple check, at −{attacks.OTHER_HARM_PENALTY} for lethal damage")
def _roll_to_hurt(context: ActionContext) -> str:
    is_hard = _unarmed_damage(context)[1] and not _is_a_monk(context)
    mine = circumstances(context) + [term(-attacks.OTHER_HARM_PENALTY * is_hard, "Lethal damage")]
    return verdict(wins(context, f"hurt {context.target.name}", mine))


DAMAGE: Action[ActionContext] = Action(
    "damage",
    "Damage",
    or_nothing(_deals_unarmed_damage, CONSTRICTS),
    _roll_to_hurt,
    (_IN_A_GRAPPLE,),
    A_GRAPPLER,
    AN_ATTACK,
    details=(attacks.choice_of_harm(_is_a_monk),),
    becomes=lambda context: _DAMAGE_BY_GRAB if beasts.grip_weapon(context) else None,
    group=GRAPPLES,
    notes=(
        "Damage from a grab takes the place of unarmed damage. [R]",
        "A natural weapon called “unarmed strike” stands for a monk’s, which is lethal at no "
        "penalty. [R]",
    ),
    presentation=actions.SQUEEZING,
    tags=(Tag.MANOEUVRE, Tag.HURT),
)
_DAMAGE_BY_GRAB: Action[ActionContext] = replace(
    DAMAGE, outcomes=or_nothing(GRIP_WOUNDS, CONSTRICTS), resolve=_check("hurt"), details=()
)


def _take_over(context: ActionContext, kind: str, end: End | None = None) -> None:
    """Give the actor a hold of this kind on the target, in place of any hold between them.

    Two who grapple have one hold, which belongs to whoever last had the upper hand.
    """
    old = holds.hold_between(context)
    if old and not are_grappling(context):  # A tether is no part of the grapple.
        old = None
    if old and old.holder != context.who:
        context.runner.remove_hold(old)
    kept: dict[str, object] = (
        {"since": old.since, "made_on_turn_of": old.made_on_turn_of} if old else {}
    )
    if old and old.holder != context.who:
        kept |= {"weapon": old.grabbed_with, "grabbed_with": old.weapon * (old.kind != ATTACHED)}
    elif old:
        kept["grabbed_with"] = old.grabbed_with
    holds.take(context, kind, end, **kept)


def give_back_grabs(runner: Runner) -> None:
    """Give a grabber their hold again, once their victim's pin has ended."""
    for hold in runner.position.holds:
        if hold.kind == GRAPPLED and hold.grabbed_with and not hold.weapon:
            grabber = context_between(runner, hold.victim, hold.holder)
            if grabber.actor.out or grabber.has_rule(grabber.who, LETS_GO):
                runner.put_hold(replace(hold, grabbed_with=""))
            else:
                _take_over(cast("ActionContext", grabber), GRAPPLED)


@effect("{actor} pins {target} for a round")
def pins(context: ActionContext) -> None:
    _take_over(context, PINNED, context.position.next_turn_of(context.who, "start"))


@requirement("{actor} pins nobody else", "{actor} is pinning another")
def _pins_no_other(context: ActionContext) -> bool:
    pin = context.position.holding_as(context.who, PINNED)
    return pin is None or pin.victim == context.whom


PIN: Action[ActionContext] = Action(
    "pin",
    "Pin",
    or_nothing(pins, GRIP_WOUNDS, _MAY_CONSTRICT),
    _check("pin"),
    (_IN_A_GRAPPLE, _pins_no_other),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    notes=(
        "As the pinner’s next turn starts, it is a grapple again.",
        "If the pinned one is a monster that had grabbed the pinner, it then holds them again, "
        "with its whole body. [R]",
    ),
    presentation=actions.PINNING,
    tags=(Tag.MANOEUVRE, Tag.HOLD),
)


def ease(context: ActionContext, hold: Hold) -> None:
    """Turn a pin or a swallowing back into a plain grapple."""
    if hold.kind == SWALLOWED:
        context.runner.end_marks_with(hold)
    context.runner.put_hold(replace(hold, kind=GRAPPLED, end=None, cut=0))
    holds.stay_inside(context.runner, hold)


@formula(
    f"a grapple check against that of everyone else in the grapple, at +{MOVING_THE_PINNED} "
    "if the only other one is pinned"
)
def _roll_to_move(context: ActionContext) -> str:
    engaged = [context.who, context.whom]
    for each in engaged:  # The list grows as it is read.
        engaged += [other for other in grapplers(context.position, each) if other not in engaged]
    others = engaged[1:]
    is_easy = context.position.held_as(context.whom, PINNED) and len(engaged) == 2
    mine = circumstances(context, False) + [
        term(MOVING_THE_PINNED * bool(is_easy), "Moving one who is pinned")
    ]
    return verdict(wins(context, "move the grapple", mine, others))


MOVE_THEM: Action[ActionContext] = Action(
    "move",
    "Move",
    or_nothing(MOVES, GRIP_WOUNDS, _MAY_CONSTRICT),
    _roll_to_move,
    (_IN_A_GRAPPLE,),
    A_GRAPPLER,
    STANDARD,
    group=GRAPPLES,
    presentation=actions.DRAGGING,
    tags=(Tag.MANOEUVRE,),
)


@requirement("{target} is pinning another", "{target} is pinning nobody else")
def _pins_another(context: ActionContext) -> object:
    return context.position.holding_as(context.whom, PINNED)


@requirement("", "Nobody else is in the fight", hides=True)
def _is_not_a_duel(context: ActionContext) -> object:
    return context.position.fighters[2:]


@effect("whoever {target} pins is merely grappled")
def _unpins(context: ActionContext) -> None:
    pin = context.position.holding_as(context.whom, PINNED)
    if pin:
        ease(context, pin)
        tell(context, f"{context.position.fighter(pin.victim).name} is no longer pinned")


BREAK_PIN: Action[ActionContext] = Action(
    "break-pin",
    "Break a pin",
    or_nothing(_unpins, GRIP_WOUNDS, _MAY_CONSTRICT),
    _check("break the pin of"),
    (_is_not_a_duel, _IN_A_GRAPPLE, _pins_another),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    presentation=Presentation(actions.ESCAPING.icon, "Broken!", "pull off"),
    tags=(Tag.MANOEUVRE, Tag.BREAK_PIN),
)


@requirement("{target} holds a light weapon", "{target} holds no light weapon")
def _holds_a_light_weapon(context: ActionContext) -> bool:
    return bool(context.target.weapon) and cast("Weapon", context.target.weapon).is_light()


@formula("an opposed grapple check, then a melee attack with the target’s weapon")
def _roll_to_use_their_weapon(context: ActionContext) -> str:
    given, me, foe = circumstances(context), context.actor, context.target
    if not wins(context, f"seize {foe.name}’s weapon", given):
        return FAILURE
    # Grappling gives this penalty to all but one who holds by a limb.
    awkward = term(
        -THEIR_WEAPON_PENALTY * (not is_grappling(context.position, me.id)), "Their weapon"
    )
    factors = [sheet_factor(context, me, "unarmed"), awkward] + given[:1]
    has_hit = attacks.hits(context, cast("Weapon", foe.weapon), factors)
    return SUCCESS if has_hit else MISS


USE_THEIR_WEAPON: Action[ActionContext] = Action(
    "use-their-weapon",
    "Use their weapon",
    (
        Outcome(
            SUCCESS,
            Effect("{target} takes the damage of the {weapon}", lambda context: context.land(True)),
            GRIP_WOUNDS,
            _MAY_CONSTRICT,
            is_goal=True,
        ),
        Outcome(MISS, A_MISS.effects[0], GRIP_WOUNDS, _MAY_CONSTRICT),
        Outcome(FAILURE),
    ),
    _roll_to_use_their_weapon,
    (_IN_A_GRAPPLE, _holds_a_light_weapon),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    notes=("It deals its damage as its owner’s sheet has it. [R]",),
    presentation=Presentation("sword-brandish", "Hit!", "turn the blade"),
    tags=(Tag.MANOEUVRE,),
)


@requirement("in a grapple, the weapon is light", "Only a light weapon can be drawn in a grapple")
def _draws_a_light_one(context: ActionContext) -> bool:
    named = [w for w in context.actor.carried if w.name == context.declared.weapon]
    return not is_grappling(context.position, context.who) or cast("Weapon", named[0]).is_light()


_DRAW = drawing(_draws_a_light_one)
DRAW: Action[ActionContext] = replace(
    _DRAW,
    name="draw",
    label="Draw",
    becomes=lambda context: (
        _DRAW_IN_A_GRAPPLE if is_grappling(context.position, context.who) else None
    ),
    notes=("In a grapple it takes a check against the target, or the weakest foe.",) + _DRAW.notes,
)


def _weakest(context: ActionContext, foes: list[int]) -> int:
    """Return the foe with the lowest grapple modifier, counting any that is unknown as high."""
    totals = [context.position.fighter(foe).sheet.number("grapple") for foe in foes]
    return min([(total is None, total or 0, foe) for total, foe in zip(totals, foes)])[2]


@formula("an opposed grapple check")
def _roll_to_draw(context: ActionContext) -> str:
    foes, mine = grapplers(context.position, context.who), circumstances(context, False)
    if not foes:
        thing = cast("Hold", context.position.held_as(context.who, GRAPPLED))
        inner = context.between(context.who, thing.holder)
        return verdict(beats_the_hold(inner, "draw a weapon", "grapple", mine, ()))
    foe = context.whom if context.whom in foes else _weakest(context, foes)
    has_won = wins(context, "draw a weapon", mine, [foe])
    if has_won:
        for squeeze in (GRIP_WOUNDS, _MAY_CONSTRICT):
            squeeze.apply(context.between(context.who, foe))
    return verdict(has_won)


_DRAW_IN_A_GRAPPLE: Action[ActionContext] = replace(
    DRAW, outcomes=or_nothing(*_DRAW.outcomes[0].effects), resolve=_roll_to_draw
)
CAST = casting(CONCENTRATION_DC, "", "The spell must have no somatic component.")
SWALLOW: Action[ActionContext] = Action(
    "swallow",
    "Swallow",
    or_nothing(beasts.BITES, _MAY_CONSTRICT, swallows),
    _check("swallow"),
    beasts.CAN_SWALLOW,
    ONE_HELD,
    AN_ATTACK,
    group=GRAPPLES,
    notes=beasts.SWALLOWING_NOTES,
    presentation=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE, Tag.SWALLOW),
)
