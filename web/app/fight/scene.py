"""The SVG drawing of placed figurines and their grips. It knows nothing of any fight."""

from __future__ import annotations

from web.app.fight import grips as holds
from web.app.fight.figurines import (
    GROUND,
    HEAD_RADIUS,
    HEIGHT,
    INSIDE,
    ON_TOP,
    PRONE,
    WIDTH,
    Box,
    Figurine,
    Point,
)
from web.app.fight.grips import Grip
from web.app.fight.labels import Lettering, shortened
from web.app.fight.silhouettes import SILHOUETTES
from web.app.shell.html import Html, html, when
from web.app.shell.icons import POINTING_DOWN, address

_HANDS = {"weapon-arm": "weapon-hand", "off-arm": "off-hand"}
_NAME_FONT, _LABEL_FONT = 11, 15
# A low picture is scaled down, and has room to spare at its sides. It has a second set of labels,
# which are larger and may use that room. The style sheet shows one set or the other.
LOW_FONT, LOW_MARGIN = 23, 60
_LONGEST_NAME, _LONGEST_NAME_IN_A_MOB = 18, 10
_A_MOB = 6


def scene(figurines: list[Figurine], grips: list[Grip], ground: list[str], label: str) -> Html:
    """Return a picture of the fighters, their holds, and the weapons on the `ground`.

    The figurines are drawn in order, so the last is in front. `label` describes the picture to a
    screen reader.
    """
    points = holds.gripped_points(grips)
    weapons = [
        _glyph(name, WIDTH // 2 + 34 * (n - len(ground) // 2), GROUND - 3, 24, "steel", 45)
        for n, name in enumerate(ground)
    ]
    return html(
        '<div class="picture" role="img" aria-label="{}"><svg viewBox="0 0 {} {}">'
        '<ellipse class="floor" cx="{}" cy="{}" rx="172" ry="5"/>{}{}{}{}{}{}</svg></div>',
        label,
        WIDTH,
        HEIGHT,
        WIDTH // 2,
        GROUND - 1,
        [_figurine(figurine, grips) for figurine in figurines],
        weapons,
        [holds.reach(grip, point) for grip, point in zip(grips, points)],
        [holds.binding(grip) for grip in grips],
        _words(figurines, grips, points),
        [holds.clasp(grip, point) for grip, point in zip(grips, points)],
    )


def _words(figurines: list[Figurine], grips: list[Grip], points: list[Point]) -> Html:
    """Draw the names and the labels of a tall picture, and the larger labels of a low one."""
    faces, bodies = [_square(point, 6) for point in points], []
    for f in figurines:
        left, top, right, bottom = f.box()
        slack = (right - left) // 6  # No body fills the corners of its box.
        bodies.append((left + slack, top, right - slack, bottom))
        faces.append(f.box() if f.pose == INSIDE else _square(f.joint("head"), f.sized(19)))
    small, names = Lettering(_NAME_FONT, 0, [], [], []), []
    for f in figurines:
        name = _caption(f.name, len(figurines))
        box = small.place_name(name, (f.joint("head" if f.is_lying() else "hip")[0], f.y))
        names.append(holds.text(name, box, small) if box else None)

    def labels(lettering: Lettering) -> list[Html]:
        """Draw the holds' pills, and one for each prone beast, as some have no right way up."""
        pills = holds.hold_pills(grips, points, lettering)
        for f in figurines:
            is_prone = f.is_beast() and f.pose == PRONE and not f.is_out
            box = lettering.place_pill(PRONE, (f.x, f.box()[1])) if is_prone else None
            pills += (
                [html('<g class="state">{}</g>', holds.pill(PRONE, box, lettering))] if box else []
            )
        return pills

    return html(
        '<g class="when-tall"><g class="names">{}</g>{}</g><g class="when-low">{}</g>',
        names,
        labels(Lettering(_LABEL_FONT, 0, small.taken, faces, bodies)),
        labels(Lettering(LOW_FONT, LOW_MARGIN, [], faces, bodies)),
    )


def _caption(name: str, count: int) -> str:
    """Return a name as it is written under one of `count` figurines. A mob has only its numbers."""
    last = name.split()[-1]
    if count < _A_MOB:
        return shortened(name, _LONGEST_NAME)
    return shortened(last if last.isdigit() else name, _LONGEST_NAME_IN_A_MOB)


def _square(centre: Point, half: int) -> Box:
    """Return the square that reaches `half` each way from a point."""
    return centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half


def _figurine(f: Figurine, grips: list[Grip]) -> Html:
    """Draw one fighter, with a window on their belly if anyone is inside it."""
    own = [grip for grip in grips if grip.holder is f]
    victims = len([grip for grip in own if grip.encloses])
    busy_arms = [arm for grip in own if not grip.encloses for arm in grip.arms]
    has_own_floor = f.y < GROUND and f.pose not in (INSIDE, ON_TOP)
    return html(
        '<g class="side-{}{}">{}{}{}</g>',
        f.side,
        " out" if f.is_out else "",
        when(
            has_own_floor,
            '<ellipse class="floor" cx="{}" cy="{}" rx="{}" ry="3"/>',
            f.x,
            f.y,
            f.box()[2] - f.x,
        ),
        _beast(f) if f.is_beast() else _person(f, busy_arms),
        html('<ellipse class="belly" cx="{}" cy="{}" rx="{}" ry="{}"/>', *f.belly(victims))
        if victims
        else None,
    )


def _beast(f: Figurine) -> Html:
    """Draw a beast's silhouette, on its back if it is lying, with a life bar if it is hurt."""
    _, _, top, bottom, _ = SILHOUETTES[f.token]
    (width, height), is_lying = f.icon_size(), f.is_lying()
    return html(
        '<use class="beast" href="{}" x="-50" y="{}" width="100" height="100" '
        'transform="translate({} {})scale({}e-2 {}e-2)"/>{}',
        address(f.token),
        -top if is_lying else -bottom,
        f.x,
        f.y - f.lift,
        width * f.facing,
        -height if is_lying else height,
        when(
            f.life not in (None, 100),
            '<path class="ring spent" d="M{0} {1}h40"/>'
            '<path class="ring" d="M{0} {1}h40" pathLength="100" stroke-dasharray="{2} 100"/>',
            f.x - 20,
            f.y + 2,
            f.life,
        ),
    )


def _person(f: Figurine, busy_arms: list[str]) -> Html:
    """Draw a stick figure, without `busy_arms`, which are drawn with the holds that use them."""

    def line(width: int, *joints: str) -> Html:
        """Draw a line through these joints, styled as hurt if its middle one is disabled."""
        points = " ".join(["{},{}".format(*f.joint(name)) for name in joints])
        template = '<polyline class="limb {}" stroke-width="{}" points="{}"/>'
        return html(template, "hurt" if joints[1] in f.disabled else "", f.sized(width), points)

    arms = [arm for arm in ("off-arm", "weapon-arm") if arm not in busy_arms]
    hand = f.joint("weapon-hand")
    holding = (hand[0] + f.facing * f.sized(11), hand[1] - f.sized(11), f.sized(34))
    return html(
        "{}{}{}{}{}{}",
        line(12, "hip", "knee", "heel"),
        line(12, "hip", "leg", "foot"),
        line(22, "neck", "hip"),
        [line(9, "neck", arm, _HANDS[arm]) for arm in arms],
        _glyph(f.weapon, *(holding + ("steel", 0 if f.facing > 0 else -90))) if f.weapon else None,
        _head(f),
    )


def _head(f: Figurine) -> Html:
    """Draw a person's head as their token, inside a ring that shows how much life is left."""
    (x, y), radius, rim = f.joint("head"), f.sized(HEAD_RADIUS), max(1, f.sized(3))
    return html(
        '<circle class="head" cx="{0}" cy="{1}" r="{2}" stroke-width="{7}"/>{3}'
        '<circle class="ring{4}" cx="{0}" cy="{1}" r="{5}" stroke-width="{8}" pathLength="100" '
        'stroke-dasharray="{6}" transform="rotate(-90 {0} {1})"/>',
        x,
        y,
        radius,
        _glyph(f.token, x, y, radius * 3 // 2, "face"),
        " unknown" if f.life is None else "",
        radius + rim,
        "3 4" if f.life is None else f"{f.life} 100",
        3 * rim,
        rim,
    )


def _glyph(name: str, x: int, y: int, size: int, style: str, degrees: int = 0) -> Html:
    """Draw the named icon centred on (x, y), rotated by `degrees`."""
    degrees -= 90 if name in POINTING_DOWN else 0
    return html(
        '<use class="{}" href="{}" x="{}" y="{}" width="{}" height="{}"{}/>',
        style,
        address(name),
        x - size // 2,
        y - size // 2,
        size,
        size,
        when(degrees, ' transform="rotate({} {} {})"', degrees, x, y),
    )
