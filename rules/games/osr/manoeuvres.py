"""The seven manoeuvres: an attack roll to grab, and then the effect die."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import (
    HIT,
    MISS,
    Action,
    Alternative,
    Detail,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import DISARMED, FLOORED, Aim
from rules.engine.definitions.modifying import can_be_held, modifiers_on
from rules.engine.running.checks import Factor
from rules.engine.running.consequences import fall, put_out, settle
from rules.engine.running.context import Formula, formula
from rules.engine.running.unknowns import number
from rules.engine.values.text import capital
from rules.games.common.actions import (
    learned,
    lets_go,
    lets_go_of_others,
    make_room,
    target_is_armed,
    weapon_falls,
)
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.osr import crushing
from rules.games.osr.conditions import Tag
from rules.games.osr.records import LIMBS, Bout, Comparison, Hold, House
from rules.games.osr.rolls import (
    FALLS_SHORT,
    STRENGTHS,
    WORKS,
    attack_hits,
    comparison_words,
    effect_die,
)

FLAIL_BONUS = 1
_STAYS = "the hold stays"

# What they share


def _lays_hands(bout: Bout) -> bool:
    in_contact = bout.at.house.contact_skips_attack and bout.at.hold(bout.who, bout.whom)
    return bool(in_contact) or attack_hits(bout, "to-grab")


def _against_target(bout: Bout) -> list[Factor]:
    """Return what counts on the effect die of every manoeuvre."""
    resists: Factor = (-number(bout.target, "resists"), ("resists", bout.target.name))
    return [resists] + modifiers_on(bout, Tag.MANOEUVRE).factors


def _two_rolls(plus_one: Comparison | None = None) -> Formula[Bout, str]:
    def resolve(bout: Bout) -> str:
        if not _lays_hands(bout):
            return MISS
        return effect_die(bout, "effect-die", plus_one, _against_target(bout))

    bonus = f", with +1 if {comparison_words(plus_one)}" if plus_one else ""
    return Formula(f"an attack roll, then a d6{bonus}", resolve)


def _manoeuvre(
    name: str,
    works: tuple[Effect[Bout], ...],
    falls_short: tuple[Effect[Bout], ...],
    plus_one: Comparison | None = None,
    requires: tuple[Requirement[Bout], ...] = (),
    details: tuple[Detail[Bout], ...] = (),
    aim: Aim | None = None,
    notes: tuple[str, ...] = (),
    tags: tuple[str, ...] = (Tag.HOLD,),
    *,
    look: Look,
) -> Action[Bout]:
    return Action(
        name,
        capital(name.replace("-", " ")),
        (Outcome(WORKS, *works, is_goal=True), Outcome(FALLS_SHORT, *falls_short), Outcome(MISS)),
        _two_rolls(plus_one),
        (learned(name, hides=True),) + requires,
        gives_up=(lets_go_of_others,),
        group="Manoeuvres",
        details=details,
        aim=aim,
        notes=notes,
        look=look,
        tags=(Tag.MANOEUVRE,) + tags,
    )


def take_hold(bout: Bout, kind: str, part: str = "body", pins_arms: bool = False) -> None:
    make_room(bout)
    bout.play.take_hold(Hold(bout.who, bout.whom, part, kind, pins_arms))


def _plain_grab(words: str, phrase: str) -> Effect[Bout]:
    def grab(bout: Bout) -> None:
        if bout.target.out or not can_be_held(bout):  # A weapon that grabs may have felled them.
            return
        bout.say(phrase)
        if not bout.at.hold(bout.who, bout.whom):
            take_hold(bout, "grab")

    return Effect(words, grab, unchanged=_STAYS)


GRABS = _plain_grab("{actor} has hold", "grabs")
_ONLY_GRABS = _plain_grab("a plain grab", "only-grabs")

# Grab


@requirement("{actor} is not holding {target} [R]", "{actor} already holds {target}", hides=True)
def _not_holding(bout: Bout) -> bool:
    return not bout.at.hold(bout.who, bout.whom)


@formula("an attack roll, and no d6")
def _one_roll(bout: Bout) -> str:
    if not _lays_hands(bout):
        return MISS
    bout.play.note("hit")
    return HIT


GRAB = replace(
    _manoeuvre(
        "grab",
        (),
        (),
        requires=(_not_holding,),
        look=Look("grab", "Got hold!", "take hold", "grapple", "seize"),
    ),
    resolve=_one_roll,
    outcomes=(Outcome(HIT, GRABS, is_goal=True), Outcome(MISS)),
)

# Pin limb


@effect("the {part} is pinned", unchanged=_STAYS)
def pins(bout: Bout) -> None:
    bout.say("pins", bout.target.part_words(bout.part()))
    take_hold(bout, "pin-limb", bout.part())


@effect("{target} slips free, even of an earlier hold", unchanged="{target} slips free")
def _slips(bout: Bout) -> None:
    bout.say("slips")
    bout.play.end_hold(bout.who, bout.whom, "hold-ended")


def _limb(limb: str) -> Alternative[Bout]:
    words = limb.replace("-", " ")
    return Alternative(limb, Formula(words, lambda bout: capital(words)))


_LIMB: Detail[Bout] = Detail(
    "part",
    "Which limb",
    tuple([_limb(limb) for limb in LIMBS]),
    lambda part: "Only a limb can be pinned",
    lambda bout: "weapon-arm",
)
PIN_LIMB = _manoeuvre(
    "pin-limb",
    (pins,),
    (_slips,),
    details=(_LIMB,),
    look=Look("arm-sling", "Pinned!", "arm lock", "restrain"),
)

# Disarm


@effect("the die is also damage", is_aside=True)
def _lashes(bout: Bout) -> None:
    bout.say("wounds", bout.face)
    bout.play.lose(bout.whom, HIT_POINTS, bout.face)
    settle(bout.play, bout.whom)


@effect("{target} keeps the {weapon}")
def _keeps_weapon(bout: Bout) -> None:
    if bout.target.weapon:
        bout.play.note("keeps-weapon", bout.target.name, str(bout.target.weapon))


def _or_with_flail(disarm: Action[Bout], plus_one: Comparison | None = None) -> Action[Bout]:
    def resolve(bout: Bout) -> str:
        if not attack_hits(bout, "to-hit"):
            return MISS
        flail: Factor = (FLAIL_BONUS, ("flail",))
        extras = [flail] + _against_target(bout)
        return effect_die(bout, "effect-die", plus_one, extras, each_face_counts=True)

    def with_flail(bout: Bout) -> Action[Bout] | None:
        weapon = bout.at.wielded(bout.who)
        return flailing if weapon and weapon.flail else None

    works = Outcome(WORKS, weapon_falls, _lashes, is_goal=True)
    short = Outcome(FALLS_SHORT, _lashes, _keeps_weapon)
    flailing = replace(disarm, resolve=Formula("", resolve), outcomes=(works, short, Outcome(MISS)))
    return replace(disarm, becomes=with_flail)


DISARM = _or_with_flail(
    _manoeuvre(
        "disarm",
        (weapon_falls, GRABS),
        (_ONLY_GRABS,),
        requires=(target_is_armed,),
        aim=DISARMED,
        tags=(),
        notes=(
            f"A flail gives +{FLAIL_BONUS}, and deals damage whether or not the weapon falls.",
            "That damage is the die as rolled, and the flail grabs nobody. In a pinned arm it is "
            "no flail. [R]",
        ),
        look=Look("drop-weapon", "Disarmed!", "knock a weapon away"),
    )
)

# Takedown and trip


@effect("both go down, {actor} on top")
def takes_down(bout: Bout) -> None:
    bout.say("takes-down")
    fall(bout.play, bout.whom)
    bout.play.change(bout.who, prone=True)
    take_hold(bout, "takedown")


@effect("{target} falls prone")
def _trips(bout: Bout) -> None:
    bout.say("trips")
    fall(bout.play, bout.whom)


TAKEDOWN = _manoeuvre(
    "takedown",
    (takes_down,),
    (_ONLY_GRABS,),
    STRENGTHS,
    aim=FLOORED,
    look=Look("falling", "Taken down!", "tackle", "knock down", "wrestle"),
)
TRIP = _manoeuvre(
    "trip",
    (_trips, replace(lets_go, words="{actor} lets go [R]")),
    (_ONLY_GRABS,),
    plus_one=("dexterity", "dexterity"),
    tags=("leg",),
    aim=FLOORED,
    look=Look("foot-trip", "Tripped!", "sweep", "throw", "shove", "push"),
)

# Bearhug and choke


@effect("{target}’s arms are pinned", unchanged=_STAYS)
def _hugs_pinning(bout: Bout) -> None:
    bout.say("hugs-pinning")
    take_hold(bout, "bearhug", pins_arms=True)


@effect("a hug, arms free", unchanged=_STAYS)
def hugs(bout: Bout) -> None:
    earlier = bout.at.hold(bout.who, bout.whom)
    pins_arms = earlier is not None and earlier.pins_arms
    bout.say("hugs-pinning" if pins_arms else "hugs")
    take_hold(bout, "bearhug", pins_arms=pins_arms)


@effect("{target} is unconscious")
def _chokes_out(bout: Bout) -> None:
    bout.say("chokes-out")
    put_out(bout.play, bout.whom, "unconscious")


@effect("a choke hold", unchanged=_STAYS)
def chokes(bout: Bout) -> None:
    bout.say("chokes")
    take_hold(bout, "choke")


HUG_CRUSHES, CHOKE_CRUSHES = crushing.crushes("bearhug"), crushing.crushes("choke")
_WITH_BOTH_ARMS = (Tag.HOLD, "weapon-arm", "off-arm")

BEARHUG = _manoeuvre(
    "bearhug",
    (_hugs_pinning, HUG_CRUSHES),
    (hugs, HUG_CRUSHES),
    tags=_WITH_BOTH_ARMS,
    notes=(
        "A hug crushes even if the d6 falls short. [R]",
        "Hugging again never frees the arms. " + crushing.WHEN,
    ),
    look=Look("bear-head", "Arms pinned!", "crush", "bear hug", "squeeze"),
)
CHOKE = _manoeuvre(
    "choke",
    (_chokes_out,),
    (chokes, CHOKE_CRUSHES),
    tags=_WITH_BOTH_ARMS,
    notes=(crushing.WHEN,),
    look=Look("knocked-out-stars", "Out cold!", "knock out", "strangle", "headlock"),
)

MANOEUVRES = (GRAB, PIN_LIMB, DISARM, TAKEDOWN, TRIP, BEARHUG, CHOKE)


def invented(house: House) -> tuple[Action[Bout], ...]:
    """Each works as the one that it resembles, with its own comparison."""
    actions = []
    for new in house.manoeuvres:
        model = next(action for action in MANOEUVRES if action.name == new.resembles)
        look = Look(model.look.icon, model.look.cheer)
        action = replace(model, name=new.name, label=capital(new.name), look=look)
        if new.edge and model is not GRAB:
            action = replace(action, resolve=_two_rolls(new.edge))
        actions.append(_or_with_flail(action, new.edge) if model is DISARM else action)
    return tuple(actions)
