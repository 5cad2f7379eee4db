"""Starting a grapple, and all that can be done in one."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.engine.definitions.actions import (
    FAILURE,
    MISS,
    SUCCESS,
    Action,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import HELD
from rules.engine.running.checks import Factor
from rules.engine.running.context import Formula, formula
from rules.engine.running.opposed import Opposed
from rules.engine.state.position import End
from rules.engine.values.dice import Dice
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import GRAPPLES
from rules.games.d20.holds import grapplers
from rules.games.d20.records import GRAPPLED, PINNED, UNARMED, Fighter, Hold
from rules.games.d20.rolls import own, tell, term
from rules.games.d20.tags import Tag
from rules.games.d20.targets import A_GRAPPLER, ONE_HELD, OUT_OF_A_GRAPPLE
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import A_MISS, MOVES, casting, or_nothing, verdict
from rules.games.d20.third.attacks import circumstances, opportunity
from rules.games.d20.third.beasts import CONSTRICTS, GRIP_WOUNDS, limb_penalty
from rules.games.d20.third.records import Weapon
from rules.games.d20.third.turns import AN_ATTACK, MOVE, STANDARD
from rules.games.three_five.records import MOST_ON_ONE, Bout

STOPPED = "being hit first"
MOVING_THE_PINNED = 4
CONCENTRATION_DC = 20


def opposed(
    bout: Bout,
    words: str,
    mine: list[Factor],
    theirs: list[tuple[Fighter, list[Factor]]],
    sort: str = "",
    naturals: bool = False,
) -> Opposed:
    """Return the actor's roll against each opponent's. `sort` is a tag that all the rolls have."""
    tags = (Tag.OPPOSED, sort) + ((Tag.CHECK,) if sort == Tag.STRENGTH_CHECK else ())
    aim = Tag.ESCAPE if bout.has_tag(Tag.ESCAPE) else Tag.MANOEUVRE
    skill = (Tag.CHECK,) if bout.has_tag(Tag.ESCAPE_ARTIST) else ()
    trying = rolls.modified(bout, ("trying", words), mine, tags + skill + (aim,))
    purpose = ("resisting", f"resist {bout.actor.name}")
    others = [
        rolls.modified(bout.between(foe.id, bout.who), purpose, factors, tags + (Tag.RESIST,))
        for foe, factors in theirs
    ]
    return Opposed(trying, others, True, naturals and bout.house().opposed_naturals)


def wins(
    bout: Bout,
    words: str,
    mine: list[Factor],
    against: list[int] | None = None,
    skill: str = "grapple",
) -> bool:
    """An opposed grapple check, against the target unless others are given."""
    theirs = [
        (foe, [own(bout, foe, "grapple"), limb_penalty(bout, foe.id, bout.who)])
        for foe in map(bout.at.fighter, against or [bout.whom])
    ]
    mine = [own(bout, bout.actor, skill), limb_penalty(bout, bout.who, bout.whom)] + mine
    return bout.play.put_to(opposed(bout, words, mine, theirs, naturals=True))


def _check(words: str) -> Formula[Bout, str]:
    return Formula(
        "an opposed grapple check",
        lambda bout: verdict(wins(bout, f"{words} {bout.target.name}", circumstances(bout))),
    )


def has_arms_to_spare(bout: Bout) -> bool:
    return bool(bout.actor.sheet.holds) and not bout.at.holds_on(bout.who)


_MAY_CONSTRICT = beasts.constricting(lambda bout: bout.house().constrict_always)

# Starting


def _why_not_start(bout: Bout) -> str:
    if holds.hold_between(bout):
        return "They are grappling already"
    is_busy = grapplers(bout.at, bout.who) and not has_arms_to_spare(bout)
    if is_busy or (bout.actor.sheet.holds and not holds.can_hold_another(bout)):
        return f"{bout.actor.name} is busy with another grapple"
    return "" if bout.has_room() else f"There is no room for another on {bout.target.name}"


def touches(bout: Bout, factors: list[Factor]) -> bool:
    """Roll a touch attack on the target, and say whether it hits."""
    need = rolls.to_reach(own(bout, bout.target, "touch_ac"))
    purpose = ("trying", f"touch {bout.target.name}")
    check = attacks.attack_check(bout, purpose, [need] + factors, Tag.ATTACK, Tag.TOUCH)
    return check.made(bout.play)[0]


@formula(
    "the target’s attack of opportunity, which ends the try if it wounds; then a touch attack; "
    "then an opposed grapple check. Joining a grapple takes only the check"
)
def _starts(bout: Bout) -> str:
    if attacks.is_unskilled(bout) and opportunity(bout, bout.whom):
        return STOPPED
    given, me = circumstances(bout), bout.actor
    if not (grapplers(bout.at, bout.whom) or touches(bout, [own(bout, me, "unarmed")] + given)):
        return MISS
    return verdict(wins(bout, f"hold {bout.target.name}", given))


def _is_a_monk(bout: Bout) -> bool:
    return UNARMED in map(str, bout.sheet().naturals)


def _bruise(bout: Bout) -> tuple[Dice | None, bool]:
    """And whether it is lethal."""
    harm = bout.declared.harm if bout.has_tag(Tag.HURT) else ""
    fists = cast("Weapon", bout.actor.wielding(UNARMED))
    return fists.damage, harm == "lethal" if harm else _is_a_monk(bout)


@effect("{dice} damage", dice=Formula("unarmed", lambda bout: attacks.harm_words(*_bruise(bout))))
def _bruises(bout: Bout) -> None:
    attacks.harm(bout, *_bruise(bout))


TAKES_HOLD: Effect[Bout] = Effect(
    "{actor} grapples {target}", lambda bout: _turn_to(bout, GRAPPLED)
)

GRAPPLE: Action[Bout] = Action(
    "grapple",
    "Grapple",
    (
        Outcome(SUCCESS, TAKES_HOLD, _bruises, CONSTRICTS, is_goal=True),
        Outcome(STOPPED),
        A_MISS,
        Outcome(FAILURE),
    ),
    _starts,
    (
        Requirement(
            "there is room, and the fighter is not busy with another grapple", _why_not_start
        ),
        holds.at_most_larger(),
    ),
    cost=AN_ATTACK,
    details=(attacks.OPENING,),
    aim=HELD,
    group=GRAPPLES,
    notes=(
        "A tie goes to the higher modifier, and is otherwise rolled again.",
        f"Up to {MOST_ON_ONE} can grapple one fighter. Those who are smaller count for half, a "
        "size larger for two, and larger still for four.",
        "A modifier counts for the touch and the check alike. Being prone does not lower the "
        "check. [R]",
    ),
    look=actions.GRAPPLING,
    tags=(Tag.MANOEUVRE, Tag.GRAPPLE, Tag.HOLD),
)


# In a grapple


@formula(f"an opposed grapple check, at −{attacks.OTHER_HARM_PENALTY} for lethal damage")
def _twists(bout: Bout) -> str:
    is_hard = _bruise(bout)[1] and not _is_a_monk(bout)
    mine = circumstances(bout) + [term(-attacks.OTHER_HARM_PENALTY * is_hard, "Lethal damage")]
    return verdict(wins(bout, f"hurt {bout.target.name}", mine))


DAMAGE: Action[Bout] = Action(
    "damage",
    "Damage",
    or_nothing(_bruises, CONSTRICTS),
    _twists,
    (),
    A_GRAPPLER,
    AN_ATTACK,
    details=(attacks.choice_of_harm(_is_a_monk),),
    becomes=lambda bout: _MAUL if beasts.grip_weapon(bout) else None,
    group=GRAPPLES,
    notes=(
        "Damage from a grab takes the place of unarmed damage. [R]",
        "A natural weapon called “unarmed strike” stands for a monk’s, which is lethal at no "
        "penalty. [R]",
    ),
    look=actions.SQUEEZING,
    tags=(Tag.MANOEUVRE, Tag.HURT),
)
_MAUL: Action[Bout] = replace(
    DAMAGE, outcomes=or_nothing(GRIP_WOUNDS, CONSTRICTS), resolve=_check("hurt"), details=()
)


def _turn_to(bout: Bout, kind: str, end: End | None = None) -> None:
    """Two who grapple have one hold, which is that of whoever last had the upper hand."""
    old = holds.hold_between(bout)
    if old and old.holder != bout.who:
        bout.play.set(holds=tuple([hold for hold in bout.at.holds if hold is not old]))
    holds.take(bout, kind, end, since=old.since if old else bout.at.round)


@effect("{actor} pins {target} for a round")
def pins(bout: Bout) -> None:
    _turn_to(bout, PINNED, bout.at.next_turn_of(bout.who, "start"))


@requirement("{actor} pins nobody else", "{actor} is pinning another")
def _pins_no_other(bout: Bout) -> bool:
    pin = bout.at.holding_as(bout.who, PINNED)
    return pin is None or pin.victim == bout.whom


PIN: Action[Bout] = Action(
    "pin",
    "Pin",
    or_nothing(pins, GRIP_WOUNDS, _MAY_CONSTRICT),
    _check("pin"),
    (_pins_no_other,),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    notes=("As the pinner’s next turn starts, it is a grapple again.",),
    look=actions.PINNING,
    tags=(Tag.MANOEUVRE, Tag.HOLD),
)


def _tight_holds(bout: Bout) -> list[Hold]:
    return [hold for hold in bout.at.holds_on(bout.who) if hold.kind != GRAPPLED]


def _holding_back(bout: Bout) -> list[int]:
    """Only pinners or a swallower, if there are any."""
    tight = [hold.holder for hold in _tight_holds(bout)]
    return tight or grapplers(bout.at, bout.who) or [bout.whom]


def _ease(bout: Bout, hold: Hold) -> None:
    bout.play.put_hold(replace(hold, kind=GRAPPLED, end=None))


def _breaking(skill: str, words: str) -> Formula[Bout, str]:
    def work(bout: Bout) -> str:
        mine = circumstances(bout, skill == "grapple")
        return verdict(wins(bout, "escape", mine, _holding_back(bout), skill))

    return Formula(f"{words}, which must beat the grapple check of each opponent", work)


@formula("the fighter is free of them all; or from a pin or a gullet, is merely grappled")
def _way_out(bout: Bout) -> str:
    tight = _tight_holds(bout)
    state = f"no longer {tight[0].kind}, but still held" if tight else "free"
    return f"{bout.actor.name} is {state}"


@effect("{how}", how=_way_out)
def _gets_out(bout: Bout) -> None:
    tight = _tight_holds(bout)
    for hold in tight:
        _ease(bout, hold)
    for other in [] if tight else _holding_back(bout):
        bout.play.end_hold(other, bout.who, "breaks-free")
        bout.play.end_hold(bout.who, other, "lets-go")


ESCAPE: Action[Bout] = actions.escaping(
    _breaking("grapple", "a grapple check"),
    or_nothing(
        beasts.constricting(lambda b: b.house().constrict_always and _tight_holds(b)), _gets_out
    ),
    AN_ATTACK,
    OUT_OF_A_GRAPPLE,
    group=GRAPPLES,
    notes=("Whoever began the grapple, or last pinned the other, may simply let go. [R]",),
)
ESCAPE_ARTIST: Action[Bout] = replace(
    ESCAPE,
    name="escape-artist",
    label="Escape Artist",
    outcomes=or_nothing(_gets_out),
    cost=STANDARD,
    tags=(Tag.ESCAPE, Tag.ESCAPE_ARTIST),
    notes=(),
    resolve=_breaking("escape_artist", "an Escape Artist check"),
)


@formula(
    f"a grapple check against each opponent’s, at +{MOVING_THE_PINNED} against one alone who is "
    "pinned"
)
def _heaves(bout: Bout) -> str:
    others = grapplers(bout.at, bout.who) or [bout.whom]
    is_easy = (
        bout.at.holding_as(bout.who, PINNED) and len(others + grapplers(bout.at, bout.whom)) == 2
    )
    mine = circumstances(bout, False) + [term(MOVING_THE_PINNED * bool(is_easy), "Pinned")]
    return verdict(wins(bout, "move the grapple", mine, others))


MOVE_THEM: Action[Bout] = Action(
    "move",
    "Move",
    or_nothing(MOVES, GRIP_WOUNDS, _MAY_CONSTRICT),
    _heaves,
    (),
    A_GRAPPLER,
    STANDARD,
    group=GRAPPLES,
    look=actions.DRAGGING,
    tags=(Tag.MANOEUVRE,),
)


@requirement("{target} is pinning another", "{target} is pinning nobody else")
def _pins_another(bout: Bout) -> object:
    return bout.at.holding_as(bout.whom, PINNED)


@requirement("", "Nobody else is in the fight", hides=True)
def _is_not_a_duel(bout: Bout) -> object:
    return bout.at.fighters[2:]


@effect("whoever {target} pins is merely grappled")
def _unpins(bout: Bout) -> None:
    pin = bout.at.holding_as(bout.whom, PINNED)
    if pin:
        _ease(bout, pin)
        tell(bout, f"{bout.at.fighter(pin.victim).name} is no longer pinned")


BREAK_PIN: Action[Bout] = Action(
    "break-pin",
    "Break a pin",
    or_nothing(_unpins, GRIP_WOUNDS, _MAY_CONSTRICT),
    _check("break the pin of"),
    (_is_not_a_duel, _pins_another),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    look=Look(actions.ESCAPING.icon, "Broken!", "pull off"),
    tags=(Tag.MANOEUVRE, Tag.BREAK_PIN),
)


@requirement("{target} holds a light weapon", "{target} holds no light weapon")
def _holds_a_light_weapon(bout: Bout) -> bool:
    return bool(bout.target.weapon) and cast("Weapon", bout.target.weapon).is_light()


@formula("an opposed grapple check, then a melee attack with the target’s weapon")
def _turns_the_blade(bout: Bout) -> str:
    given, me, foe = circumstances(bout), bout.actor, bout.target
    if not wins(bout, f"seize {foe.name}’s weapon", given):
        return FAILURE
    has_hit = attacks.hits(bout, cast("Weapon", foe.weapon), [own(bout, me, "unarmed")] + given[:1])
    return SUCCESS if has_hit else MISS


USE_THEIR_WEAPON: Action[Bout] = Action(
    "use-their-weapon",
    "Use their weapon",
    (
        Outcome(
            SUCCESS,
            Effect("{target} takes the damage of the {weapon}", lambda b: b.land(True)),
            _MAY_CONSTRICT,
            is_goal=True,
        ),
        Outcome(MISS, A_MISS.effects[0], _MAY_CONSTRICT),
        Outcome(FAILURE),
    ),
    _turns_the_blade,
    (_holds_a_light_weapon,),
    A_GRAPPLER,
    AN_ATTACK,
    group=GRAPPLES,
    notes=("It deals its damage as its owner’s sheet has it. [R]",),
    look=Look("sword-brandish", "Hit!", "turn the blade"),
    tags=(Tag.MANOEUVRE,),
)


@requirement("in a grapple, the weapon is light", "Only a light weapon can be drawn in a grapple")
def _draws_a_light_one(bout: Bout) -> bool:
    named = [w for w in bout.actor.carried if w.name == bout.declared.weapon]
    return not grapplers(bout.at, bout.who) or cast("Weapon", named[0]).is_light()


_DRAW = actions.changing_weapon(MOVE, _draws_a_light_one)
DRAW: Action[Bout] = replace(
    _DRAW,
    name="draw",
    label="Draw",
    becomes=lambda bout: _DRAW_IN_A_GRAPPLE if grapplers(bout.at, bout.who) else None,
    notes=("In a grapple it takes an opposed grapple check.",) + _DRAW.notes,
)


@formula("an opposed grapple check")
def _fumbles_for_it(bout: Bout) -> str:
    foe = grapplers(bout.at, bout.who)[0]
    has_won = wins(bout, "draw a weapon", circumstances(bout, False), [foe])
    if has_won:
        _MAY_CONSTRICT.apply(bout.between(bout.who, foe))
    return verdict(has_won)


_DRAW_IN_A_GRAPPLE: Action[Bout] = replace(
    DRAW, outcomes=or_nothing(*_DRAW.outcomes[0].effects), resolve=_fumbles_for_it
)
CAST = casting(CONCENTRATION_DC, "", lambda bout: [], "The spell must have no somatic component.")
SWALLOW: Action[Bout] = Action(
    "swallow",
    "Swallow",
    or_nothing(beasts.BITES, _MAY_CONSTRICT, holds.swallows),
    _check("swallow"),
    beasts.CAN_SWALLOW,
    ONE_HELD,
    AN_ATTACK,
    group=GRAPPLES,
    notes=beasts.SWALLOWING_NOTES,
    look=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE,),
)
