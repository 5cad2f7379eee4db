"""What each condition does in these rules, from being prone to being held by one part."""

from typing import cast

from rules.engine import (
    ATTACKS_AGAINST,
    NOBODY,
    OWN_ATTACKS,
    AnyRunner,
    Ban,
    BonusType,
    Condition,
    End,
    InField,
    InHold,
    Modifier,
    Scope,
    either,
)
from rules.games.common.actions import MOVING_IS_THE_GMS, is_held
from rules.games.mists.records import ARMS, PARTS, Hold, Runner
from rules.games.mists.tags import COLUMNS, Tag
from rules.games.mists.wounds import disable

BLOWS_BETWEEN_KICKS = 2

# For each part held, this gives the victim's modifier in each of COLUMNS. None means that the
# victim cannot do that at all.
HOLD_TABLE: dict[str, tuple[int | None, ...]] = {
    "head": (5, 5, None, 5, 5, 0),
    "weapon-arm": (None, 10, 5, 5, None, None),
    "off-arm": (10, None, 5, 5, None, None),
    "body": (-10, -10, None, -5, -5, -5),
    "leg": (-5, -5, None, 0, 0, None),
}


_LOWEST_COUNTS = BonusType("hold", lambda amounts: [amounts.index(min(amounts))])


def _held_by(part: str) -> Condition:
    """Return the condition of being held by one part, from its row of the Hold table."""
    row = list(zip(COLUMNS, HOLD_TABLE[part]))
    banned = tuple([column for column, amount in row if amount is None])
    scopes = [(Scope(c, "they have {} on " + c, own=(c,)), n) for c, n in row if n is not None]
    no_hand = (Ban("cannot use that hand [R]", (part,)),) if part in ARMS else ()
    return Condition(
        f"{part}-held",
        "{0}’s {1} is held",
        part=part,
        found=lambda position, fighter: (
            part in [hold.part for hold in position.holds_on(fighter.id)]
        ),
        bans=(Ban("cannot make " + either(banned), banned),) + no_hand,
        modifiers=tuple(
            [Modifier(on, by, _LOWEST_COUNTS, reason="Held by the {1}") for on, by in scopes]
        ),
        shown=False,
        settable=False,
        is_a_hold=True,
    )


class _Disabled(Condition):
    """The condition of having a limb out of use, which is kept in the fighter's `disabled`."""

    has_an_end = False

    def __init__(self, limb: str, ban: Ban) -> None:
        super().__init__(
            f"{limb}-disabled",
            "{0}’s {1} is disabled",
            part=limb,
            found=lambda position, fighter: limb in fighter.disabled,
            bans=(ban,),
        )

    def put(
        self,
        runner: AnyRunner,
        who: int,
        source: int = NOBODY,
        value: int = 1,
        end: End | None = None,
    ) -> None:
        """Put the fighter's limb out of use. Source, value and end are ignored."""
        disable(cast("Runner", runner), who, self.part)

    def lift(self, runner: AnyRunner, who: int) -> None:
        """Give the fighter back the use of the limb."""
        disabled = cast("Runner", runner).position.fighter(who).disabled
        runner.change(who, disabled=tuple([limb for limb in disabled if limb != self.part]))


PRONE = InField(
    "prone",
    bans=(Ban("cannot dodge or tackle [R]", (Tag.DODGE, Tag.CHARGE)),),
    modifiers=(
        Modifier(
            OWN_ATTACKS, lambda house: -house.prone, reason="Attacking while prone", mark=" [S]"
        ),
        Modifier(ATTACKS_AGAINST, lambda house: house.prone, mark=" [S]"),
    ),
)
SUBDUED: InHold[Hold] = InHold(
    "subdued",
    "subdues",
    then=lambda runner, who: runner.end_holds_by(who, "hold-ends-subdued"),
    bans=(
        Ban("cannot defend", (Tag.DEFEND,), refusal="{actor} is subdued, and cannot defend"),
        Ban("can only try to break free", allows=(Tag.ESCAPE,)),
    ),
    modifiers=(Modifier(ATTACKS_AGAINST, lambda house: house.subdued_target, mark=" [R]"),),
    note="They lose their own holds, and stay subdued until the hold on them ends. [R]",
)
_SPENT = InField(
    "spent",
    "{0}’s next blow is spent",
    bans=(Ban("cannot defend [R]", (Tag.DEFEND,), refusal="{actor}’s next blow is spent already"),),
    note="That blow is skipped when it comes.",
    shown=False,
)
_KICKED = InField(
    "kick_wait",
    "{0} must wait to kick again",
    bans=(
        Ban(
            f"cannot kick until {BLOWS_BETWEEN_KICKS} blows have gone by, used or not [R]",
            (Tag.KICK,),
            refusal=f"{{actor}} kicked less than {BLOWS_BETWEEN_KICKS + 1} blows ago",
        ),
    ),
    shown=False,
    settable=False,
)
_HELD = Condition(
    "held",
    found=is_held,
    bans=(
        Ban(
            "cannot dodge, help anyone else out of a hold, or get up if they are knocked down [R]",
            (Tag.DODGE, Tag.STAND, Tag.HELP_ESCAPE),
        ),
    ),
    note="A hold’s penalty comes off the percent chance to hit. Under several holds, only the "
    "worst penalty counts. [R] " + MOVING_IS_THE_GMS,
    shown=False,
    settable=False,
    is_a_hold=True,
)
CONDITIONS = (
    PRONE,
    SUBDUED,
    _SPENT,
    _KICKED,
    InHold("tried", "attempts", "{0}’s next break is a die harder", shown=False, settable=False),
    _Disabled("weapon-arm", Ban("cannot use that hand [R]", ("weapon-arm",))),
    _Disabled("off-arm", Ban("cannot use that hand [R]", ("off-arm",))),
    _Disabled("leg", Ban("cannot kick or stand up [R]", (Tag.KICK, Tag.STAND))),
    _HELD,
) + tuple(map(_held_by, PARTS))
