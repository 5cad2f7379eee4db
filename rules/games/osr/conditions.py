"""What being prone, held or pinned does to a fighter in the old school."""

from rules import engine
from rules.engine import (
    ATTACKS_AGAINST,
    OWN_ATTACKS,
    Ban,
    Condition,
    InField,
    InHold,
    Modifier,
    Scope,
    Varying,
    capital,
)
from rules.games.common.actions import MOVING_IS_THE_GMS, is_held
from rules.games.osr.records import (
    CRUSH_DAMAGE,
    CRUSHES_IF_HIGHER,
    ActionContext,
    Fighter,
    Hold,
    Position,
)

MOST_FOR_PILING_ON = 3


class Tag(engine.Tag):
    IMPROVISE = "improvise"
    FINISH = "finish"  # The action is a coup de grâce.
    # An action that needs one of the fighter's limbs has that limb as a tag.


def _is_on_a_holder(context: ActionContext) -> object:
    """Say whether the action's target is holding the actor."""
    return context.position.hold(context.whom, context.who)


def _other_holders(position: Position, victim: Fighter, other: Fighter) -> int:
    """Count the victim's holders, leaving out the other fighter in the roll."""
    return len([hold for hold in position.holds_on(victim.id) if hold.holder != other.id])


PRONE = InField(
    "prone",
    modifiers=(
        Modifier(
            OWN_ATTACKS, lambda house: -house.prone, reason="Attacking while prone", mark=" [S]"
        ),
        Modifier(ATTACKS_AGAINST, lambda house: house.prone, mark=" [S]"),
    ),
)

_WEIGHED_DOWN = Varying(
    "−1 for each holder past the first",
    lambda position, me, other: 1 - len(position.holds_on(me.id)),
)
_PILED_ON = Varying(
    f"+1 for each other holder, up to +{MOST_FOR_PILING_ON},",
    lambda position, me, other: min(MOST_FOR_PILING_ON, _other_holders(position, me, other)),
)
_MANOEUVRES_AGAINST = Scope(
    "manoeuvres-against-them",
    "others have {} on the d6 of a manoeuvre against them",
    against=(Tag.MANOEUVRE,),
)
HELD = Condition(
    "held",
    found=is_held,
    bans=(
        Ban(
            "cannot pull a holder off a friend, finish a helpless foe, or get up if they are "
            "knocked down",
            (Tag.STAND, Tag.HELP_ESCAPE, Tag.FINISH),
        ),
        Ban(
            "can grapple only whoever holds them [R]",
            (Tag.MANOEUVRE,),
            unless=_is_on_a_holder,
            refusal="{actor} is held, and can only grapple a holder",
        ),
    ),
    modifiers=(
        Modifier(
            OWN_ATTACKS,
            lambda house: house.pile_on and _WEIGHED_DOWN,
            reason="Held by several",
            mark=" [R]",
        ),
        Modifier(
            ATTACKS_AGAINST,
            lambda house: house.held_target,
            when=Varying("if somebody else holds them", _other_holders),
            mark=" [R]",
        ),
        Modifier(
            _MANOEUVRES_AGAINST,
            lambda house: house.pile_on and _PILED_ON,
            reason="Others hold {0}",
            mark=" [R]",
        ),
    ),
    note=MOVING_IS_THE_GMS,
    shown=False,
    settable=False,
    is_a_hold=True,
)

ARMS_PINNED: InHold[Hold] = InHold(
    "arms-pinned",
    "pins_arms",
    "{0}’s arms are pinned",
    fits=lambda hold: hold.kind == "bearhug",
    bans=(
        Ban(
            "can attack only whoever holds them",
            (Tag.ATTACK, Tag.IMPROVISE),
            unless=_is_on_a_holder,
            refusal="With arms pinned, {actor} can only reach a holder",
        ),
    ),
    modifiers=(Modifier(OWN_ATTACKS, -2, reason="Arms pinned"),),
    note="The penalty counts once, however many hold them. [R]",
)


def _pinned(limb: str, banned: str, note: str = "") -> Condition:
    """Return the condition of having one limb pinned."""
    return Condition(
        f"{limb}-pinned",
        "{0}’s {1} is pinned",
        part=limb,
        found=lambda position, fighter: position.has_pinned(fighter.id, limb),
        bans=(Ban(f"cannot {banned} [R]", (limb,)),),
        note=note,
        shown=False,
        settable=False,
        is_a_hold=True,
    )


def _crushed(name: str, kind: str) -> Condition:
    """Return the condition of being in a kind of hold that crushes."""
    mine, theirs = map(capital, CRUSHES_IF_HIGHER[kind])
    return Condition(
        name,
        found=lambda position, fighter: kind in [h.kind for h in position.holds_on(fighter.id)],
        note=f"They take {CRUSH_DAMAGE} damage each round, if the holder’s {mine} is higher than "
        f"their {theirs}." + " A beast’s hug may deal dice instead." * (kind == "bearhug"),
        shown=False,
        settable=False,
        is_a_hold=True,
    )


CONDITIONS = (
    PRONE,
    HELD,
    ARMS_PINNED,
    _pinned(
        "weapon-arm", "bearhug, choke, or pick up or change a weapon", "They attack bare-handed."
    ),
    _pinned("off-arm", "bearhug or choke"),
    _pinned("leg", "trip anyone"),
    _crushed("bearhugged", "bearhug"),
    _crushed("choked", "choke"),
)
