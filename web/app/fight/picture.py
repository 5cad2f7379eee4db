"""The picture: the one who acts, the target, and everyone in a hold with either.

It is drawn from the position alone. This module decides who is shown, and in what state.
"""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import AnyPosition, Fighter, Hold, RuleSet, distinct
from rules.text import status
from web.app.fight.controls import Controls
from web.app.fight.figurines import FLAT, INSIDE, ON_TOP, PRONE, STANDING, Figurine
from web.app.fight.grips import Grip
from web.app.fight.labels import shortened
from web.app.fight.modes import Choosing, Previewing
from web.app.fight.scene import scene
from web.app.fight.silhouettes import scale_of
from web.app.fight.staging import Cast, staged
from web.app.shell.app import App
from web.app.shell.html import Html, on
from web.app.shell.icons import token_of, weapon_icon

SIDE_COLOURS = 6
_MOST_IN_A_CROWD = 8
_MOST_ON_THE_GROUND = 3
_LONGEST_LABEL = 16
_LIMBS = ("weapon-arm", "off-arm", "leg")


def token(position: AnyPosition, fighter: Fighter) -> str:
    """Return the name of the icon that stands for a fighter."""
    sheet = fighter.sheet
    attack = sheet.weapon or next(iter(sheet.natural_weapons()), "")
    return token_of(sheet.token, fighter.name, fighter.id - 1, str(attack))


def colour(position: AnyPosition, fighter: Fighter) -> int:
    """Return the index of the colour of a fighter's side."""
    return position.sides().index(fighter.side) % SIDE_COLOURS


def pair_of(controls: Controls) -> list[Fighter]:
    """Return the acting fighter and the target, in the order in which they are drawn."""
    return paired(controls.position(), controls.who(), controls.target())


def paired(position: AnyPosition, who: int, target: int) -> list[Fighter]:
    """Return two fighters in an order that stays the same when the turn passes between them."""
    pair = [position.fighter(each) for each in (who, target) if each] or list(position.fighters[:2])
    return sorted(pair, key=lambda fighter: (colour(position, fighter), fighter.id))


def hold_on_show(controls: Controls) -> list[Hold]:
    """Return any hold that the result on show has taken, until the user turns to another move."""
    mode = controls.mode()
    is_picked = (
        isinstance(mode, Previewing) and mode.back or isinstance(mode, Choosing) and mode.target
    )
    return [] if is_picked else status.new_holds(controls.session.fight)[-1:]


def draw(app: App, controls: Controls) -> Html:
    """Draw the picture of the fighters in focus, in which tapping a hold opens its escape odds."""
    pair = pair_of(controls)
    for hold in hold_on_show(controls):
        if not {hold.holder, hold.victim} & {fighter.id for fighter in pair}:
            pair = paired(controls.position(), hold.holder, hold.victim)
    return drawn(
        controls.ruleset, controls.position(), pair, lambda h: on(app.go, "escape", controls, h)
    )


def drawn(
    ruleset: RuleSet, position: AnyPosition, pair: list[Fighter], tap: Callable[[Hold], int | None]
) -> Html:
    """Draw a pair of fighters and those in holds with them. `tap` gives each hold's handler."""
    cast = placed(ruleset, position, pair)
    holds = [h for h in position.holds if h.victim in cast and (h.thing or h.holder in cast)]
    # The highest holders come first, and so grip highest on a victim whom several hold.
    order = sorted([(0 if h.thing else cast[h.holder].y, n) for n, h in enumerate(holds)])
    grips = [_grip(position, cast, holds[n], tap(holds[n])) for _, n in order]
    ground = [weapon_icon(str(weapon)) for weapon in position.ground[-_MOST_ON_THE_GROUND:]]
    back_first = sorted([(_layer(cast[who]), -cast[who].size, who) for who in cast])
    return scene(
        [cast[who] for _, _, who in back_first],
        grips,
        ground,
        status.described(ruleset, position, [fighter.id for fighter in pair]),
    )


def placed(ruleset: RuleSet, position: AnyPosition, pair: list[Fighter]) -> Cast:
    """Return a figurine with its place and pose for each fighter in the picture, by id."""
    shown = ids = [fighter.id for fighter in pair]
    for who in ids:
        linked = [other for other in position.in_holds_with(who) if other not in shown]
        shown = shown + linked[:_MOST_IN_A_CROWD]
    # Whoever is shown is also shown with what has swallowed them, and with those inside them.
    enclosed = [(h.holder, h.victim) for h in position.holds if h.encloses() and not h.thing]
    for _ in enclosed:
        ends = [ends for ends in enclosed if ends[0] in shown or ends[1] in shown]
        shown = distinct(shown + [who for both in ends for who in both])
    holds = [h for h in position.holds if h.holder in shown and h.victim in shown and not h.thing]
    figurines = {who: _figurine(ruleset, position, position.fighter(who)) for who in shown}
    return staged(figurines, holds, ids)


def _layer(figurine: Figurine) -> int:
    """Return how near the front a figurine is drawn. Jaws are in front of what they close on."""
    return 3 if figurine.pose == INSIDE else 2 if figurine.pose == ON_TOP else figurine.is_beast()


def _grip(position: AnyPosition, cast: Cast, hold: Hold, handler: int | None) -> Grip:
    """Work out how a hold is drawn."""
    part, arms = hold.grip()
    holder, victim = None if hold.thing else cast[hold.holder], cast[hold.victim]
    label = shortened(hold.label(position), _LONGEST_LABEL)
    return Grip(holder, victim, part, arms, label, hold.encloses() and bool(holder), handler)


def _figurine(ruleset: RuleSet, position: AnyPosition, fighter: Fighter) -> Figurine:
    """Work out how a fighter is drawn: their size, pose, health, weapon and disabled limbs."""
    meter, icon = ruleset.meters[0], token(position, fighter)
    conditions = [condition.name for condition in ruleset.shown_conditions(position, fighter)]
    full, left = meter.full(fighter), meter.left(fighter)
    is_lying = fighter.prone or fighter.out in ("unconscious", "down", "dead")
    is_pinned = any([hold.pins_flat() for hold in position.holds_on(fighter.id)])
    return Figurine(
        fighter.name,
        colour(position, fighter),
        icon,
        scale_of(getattr(fighter.sheet, "size", None) or "", icon, fighter.name),
        FLAT if is_pinned else PRONE if is_lying else STANDING,
        100 * left // full if full and left is not None else None,
        weapon_icon(str(fighter.weapon)) if position.can_be_lost(fighter.weapon) else "",
        tuple([limb for limb in _LIMBS if f"{limb}-disabled" in conditions]),
        bool(fighter.out),
    )
