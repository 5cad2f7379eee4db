"""The actions that are alike in 3.5 and PF1, and the shared parts of those that differ."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    FAILURE,
    FREE,
    HIT,
    MISS,
    NO_ONE,
    NOBODY,
    SUCCESS,
    Action,
    Choice,
    Cost,
    Effect,
    Factor,
    Formula,
    Outcome,
    Requirement,
    capital,
    drop_weapon,
    effect,
    fill_for_fight,
    formula,
    requirement,
)
from rules.games.common.actions import victim_is_free
from rules.games.d20 import actions, holds, rolls, sizes
from rules.games.d20.actions import A_MISS, or_nothing, verdict
from rules.games.d20.conditions import has_a_body
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import GRAPPLED, PINNED
from rules.games.d20.rolls import tell
from rules.games.d20.special import freeing
from rules.games.d20.special.freeing import printed_dc, strength_check, type_to_break
from rules.games.d20.special.playing import AFTER_A_HIT
from rules.games.d20.tags import SLIPS_FREE, Tag
from rules.games.d20.targets import AN_ALLY, WITH_A_WEAPON
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.conditions import AIDED, IS_ENTANGLED
from rules.games.d20.third.records import SPELL_LEVEL, ActionContext
from rules.games.d20.third.turns import FULL_ROUND, MOVE, STANDARD, is_grappling
from rules.games.d20.turns import Spend

FEET = 5
AID_BONUS, AID_AC = 2, 10
FELLED = "being stopped first"
ENTANGLED_DC = 15
TERMS = (
    (
        "attack of opportunity",
        "An attack of opportunity is a free attack, by one who is armed.",
    ),
    (
        "nonlethal",
        "Nonlethal damage that equals a fighter’s hit points leaves them staggered, with one "
        "action a turn. Any more fells them.",
    ),
)


def _logging(words: str) -> Effect[ActionContext]:
    """Return an effect that only logs its words. It changes nothing, so it must log itself."""
    return Effect(words, lambda context: tell(context, capital(fill_for_fight(words, context))))


MOVES = _logging("the grapple moves up to half {actor}’s speed")

# Tripping, disarming and the bull rush


def drops_it_to_stay_up(context: ActionContext) -> bool:
    """Let an actor whose trip has backfired drop the weapon and stay up. Say whether they do."""
    question = ("ask-reaction", context.actor.name, f"drop the {context.actor.weapon} to stay up")
    does = context.runner.ask(Choice(context.who, question, default=1, resisting=1))
    if does:
        drop_weapon(context.runner, context.who)
    return bool(does)


@formula("the weapon falls, or an empty hand takes it")
def _lost_weapon_words(context: ActionContext) -> str:
    name = context.target.weapon
    return (
        f"{context.actor.name} takes the {name}" if context.takes_weapon() else f"the {name} falls"
    )


@effect("{where}", where=_lost_weapon_words)
def weapon_is_lost(context: ActionContext) -> None:
    if context.takes_weapon():
        context.runner.change(context.who, weapon=context.target.weapon)
        context.runner.change(context.whom, weapon=None)
    else:
        drop_weapon(context.runner, context.whom)


@effect(f"{{target}} is pushed {FEET} feet or more")
def _is_driven_back(context: ActionContext) -> None:
    margin = None if context.is_settled else context.margin
    feet = FEET + max(0, margin or 0) // FEET * FEET
    distance = f"up to {feet} feet" if feet > FEET else f"{feet} feet"
    holds.push(context, feet, f"{distance} or more" if margin is None else distance)


def bull_rush(resolve: Formula[Any, str], *notes: str) -> Action[Any]:
    """Return the Bull rush action, with one game's roll and notes."""
    further = f"It pushes {FEET} feet further for each {FEET} it wins by, if the fighter follows."
    return Action(
        "bull-rush",
        "Bull rush",
        or_nothing(_is_driven_back) + (Outcome(FELLED),),
        resolve,
        (sizes.at_most_larger(), has_a_body),
        cost=STANDARD,
        details=(attacks.OPENING,),
        group=actions.MANOEUVRES,
        notes=(further,) + notes,
        presentation=actions.PUSHING,
        tags=(Tag.MANOEUVRE, Tag.BULL_RUSH),
    )


# Attack


def _attack_provokes(context: ActionContext) -> bool:
    """Say whether an attack provokes one of opportunity, as an unarmed one made in turn does."""
    return not context.has_tag(Tag.OUT_OF_TURN) and not attacks.is_armed(context)


@formula("an attack roll. A bare-handed one provokes first, without Improved Unarmed Strike")
def _roll_attack(context: ActionContext) -> str:
    if attacks.is_felled_first(context, _attack_provokes(context)):
        return FELLED
    return HIT if attacks.strikes(context) else MISS


def attacking(
    cost: Cost, fits: Requirement[Any], then: Effect[ActionContext], note: str
) -> Action[Any]:
    """Return the Attack action, with one game's cost and its note for the rulebook.

    `fits` says which weapons can be used, and `then` follows the damage of a hit.
    """
    return Action(
        "attack",
        "Attack",
        (Outcome(HIT, attacks.wounds, then, AFTER_A_HIT, is_goal=True), A_MISS, Outcome(FELLED)),
        _roll_attack,
        (fits, beasts.may_rake) + holds.WEAPON_IS_USABLE,
        WITH_A_WEAPON,
        cost,
        details=(
            attacks.choice_of_harm(attacks.is_armed),
            beasts.BY_LIMB,
            attacks.opening(_attack_provokes),
        ),
        group=actions.STRIKES,
        notes=(
            "A natural 20 hits and a natural 1 misses. A hit within the weapon’s threat range is "
            "critical if a second roll hits too, and extra dice are not multiplied.",
            "A weapon is lethal, and a bare hand nonlethal. The other kind of damage is at "
            f"−{attacks.OTHER_HARM_PENALTY}, but Improved Unarmed Strike deals either.",
            f"{note} From the next round on, that weapon deals its damage with each grapple check "
            "that its owner wins.",
            "A limb that holds one victim can still attack another. [R]",
            "A special move’s own damage takes the place of that weapon’s. [R]",
            "A monster does not grab one whom its hit has felled, but can grapple them later. [R]",
        ),
        presentation=actions.ATTACKING,
        tags=(Tag.ATTACK,),
    )


# Casting in a grapple


@requirement("{actor} is grappling", "Outside a grapple, a spell is Something else", hides=True)
def _is_grappling(context: ActionContext) -> object:
    position = context.position
    return is_grappling(position, context.who) or IS_ENTANGLED.is_on(position, context.actor)


def keeps_the_spell(
    context: ActionContext, level: int, base: int, against: Callable[[Any], list[Factor]]
) -> bool:
    """Say whether the actor keeps a spell. Grappling and being entangled each take a check.

    In a grapple the DC is `base`, plus the spell's level, plus the factors that `against` returns.
    """

    def passes(purpose: str, dc: int, more: list[Factor]) -> bool:
        factors = [rolls.to_reach(rolls.term(dc + level, f"{dc} + the spell’s level"))]
        factors += rolls.on_the_dc(more)
        factors += [rolls.sheet_factor(context, context.actor, "concentration")]
        # With a target, the GM's modifier belongs to the spell's own roll.
        factors += [] if context.whom else [rolls.gm_modifier(context)]
        return rolls.d20(context, (purpose,), factors, Tag.CHECK).made(context.runner)[0]

    if is_grappling(context.position, context.who) and not passes(
        "concentrating", base, against(context)
    ):
        return False
    is_entangled = IS_ENTANGLED.is_on(context.position, context.actor)
    return not is_entangled or passes("concentrating-entangled", ENTANGLED_DC, [])


@effect(
    "{spell} is cast",
    spell=Formula("the spell", lambda context: f"a level {context.given(SPELL_LEVEL)} spell"),
)
def _casts(context: ActionContext) -> None:
    tell(context, "The spell is cast")


def casting(base: int, words: str, note: str) -> Action[Any]:
    """Return the action of casting a spell in a grapple, given the words for its DC."""

    def concentrates(context: ActionContext) -> str:
        return verdict(game_of(context.runner).concentrates(context, context.given(SPELL_LEVEL)))

    return Action(
        "cast",
        "Cast a spell",
        (
            Outcome(SUCCESS, _casts, is_goal=True),
            Outcome(FAILURE, _logging("the spell is lost")),
        ),
        Formula(f"Concentration against {base} + the spell’s level{words}", concentrates),
        (_is_grappling,),
        NO_ONE,
        STANDARD,
        notes=(
            f"{note} The GM rules on what the spell does.",
            f"Being entangled takes its own check, against {ENTANGLED_DC} + the spell’s level.",
        ),
        presentation=actions.CASTING,
        tags=(Tag.CAST,),
    )


# Aiding, standing up and picking up


@formula(f"an attack roll against armor class {AID_AC}")
def _roll_aid(context: ActionContext) -> str:
    need = rolls.to_reach(rolls.term(AID_AC, "To aid another"))
    factors = [need] + attacks.attack_factors(context, context.usable_weapon(), False)
    check = rolls.d20(
        context.between(context.who, NOBODY),
        ("trying", f"aid {context.target.name}"),
        factors,
        Tag.ATTACK,
    )
    return verdict(replace(check, naturals=True).made(context.runner)[0])


def _threatening_foes(context: ActionContext) -> list[int]:
    """Return the ids of the foes who can make an attack of opportunity on the actor.

    With no map, only the actor's own target and those who last acted against the actor count.
    """
    position, me = context.position, context.actor
    near = [
        f
        for f in position.standing()
        if f.last_target == me.id or f.id == position.default_target(me.id)
    ]
    return [f.id for f in near if f.side != me.side and attacks.threatens(context, f.id)]


@effect("it provokes attacks of opportunity")
def _provokes(context: ActionContext) -> None:
    for who in _threatening_foes(context):
        if not context.actor.out:
            attacks.opportunity(context, who)


# Getting free


def escape_cost(usual: Spend) -> Spend:
    """Return the cost of a try to get free, which is a full round where the hold type says so."""
    return replace(usual, varies=lambda c: FULL_ROUND if type_to_break(c).slow else usual)


def escapes_surely(context: ActionContext) -> bool:
    """Say whether an escape needs no roll. Freedom of Movement works even from inside another."""
    return freeing.needs_no_roll(context) or context.has_rule(context.who, SLIPS_FREE)


def escape_tags(context: ActionContext) -> tuple[str, ...]:
    """Return the tags of a roll to get free. A spell or a rope can grapple, as a fighter can."""
    hold = context.position.any_hold(context.whom, context.who)
    is_a_grapple = bool(hold and hold.thing and hold.kind in (GRAPPLED, PINNED))
    return freeing.escape_tags(context) + (Tag.OUT_OF_A_GRAPPLE, Tag.AT_A_THING) * is_a_grapple


@requirement("the hold has a DC for Strength", "No Strength check can break that", hides=True)
def _can_be_burst(context: ActionContext) -> object:
    return printed_dc(context, "strength_dc")


@formula("a Strength check against the hold’s DC")
def _roll_to_burst(context: ActionContext) -> str:
    return verdict(strength_check(context, cast("Factor", printed_dc(context, "strength_dc"))))


_BURST: Action[ActionContext] = replace(
    actions.escaping(_roll_to_burst, or_nothing(victim_is_free), escape_cost(STANDARD)),
    group=actions.GRAPPLES,
    name="burst",
    label="Burst free",
    requires=(_can_be_burst,),
)


def drawing(*requires: Requirement[Any]) -> Action[Any]:
    """Return the action of drawing a weapon, with one game's requirements."""
    note = "Any weapon in hand passes to the other hand, and counts as carried from then on. [R]"
    return actions.changing_weapon(MOVE, *requires, notes=(note,))


def as_an_opportunity(manoeuvre: Action[Any]) -> Action[Any]:
    """Return a manoeuvre as it is made in place of an attack of opportunity."""
    action = actions.as_an_opportunity(manoeuvre)
    return replace(action, requires=action.requires + (attacks.has_an_opportunity,))


def other_moves(attack: Action[Any]) -> tuple[Action[Any], ...]:
    """Return the actions that deal with webs and weapons, aid an ally and stand up.

    Cutting has the cost of the game's attack, and its first requirement, which limits the weapon.
    """
    aid = Action(
        "aid",
        "Aid",
        or_nothing(actions.aids(AIDED, AID_BONUS, f"+{AID_BONUS} on their next roll")),
        _roll_aid,
        (),
        AN_ALLY,
        STANDARD,
        notes=(
            "It goes to the ally’s next attack or check, of any kind. For armor class, use a "
            "modifier. [R]",
        ),
        presentation=actions.HELPING,
        tags=(Tag.AID,),
    )
    provoking: dict[str, Any] = {
        "first": (_provokes,),
        "details": (actions.reaction("Foes take their attacks of opportunity", _threatening_foes),),
        "notes": (
            "They come from the fighter’s own target, and from foes who last acted against them. "
            "[R]",
        ),
    }
    return (
        _BURST,
        freeing.cutting(attack.cost, attack.requires[0], beasts.may_rake),
        freeing.pulling_off(STANDARD),
        aid,
        actions.standing(MOVE, **provoking),
        actions.picking_up(MOVE, **provoking),
        actions.dropping_weapon(FREE),
        actions.stowing_weapon(MOVE, **provoking),
    )
