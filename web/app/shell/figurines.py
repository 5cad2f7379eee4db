"""SVG drawings of fighters as stick figures, and of their grips. It knows nothing of any fight."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from web.app.shell.html import Html, html, when
from web.app.shell.icons import POINTING_DOWN, address

Point: TypeAlias = tuple[int, int]

WIDTH, HEIGHT, GROUND = 360, 150, 140
FULL_SIZE = 100
TOKEN_ONLY = "token"  # the pose of a mob's member, who is drawn as a head with no body

# Each pose gives an x and a y for each joint, for a fighter who faces right, measured from the
# point between their feet. A limb has two joints: its middle and its end.
_JOINTS = (
    "head", "neck", "hip", "weapon-arm", "weapon-hand", "off-arm", "off-hand",
    "leg", "foot", "knee", "heel",
)  # fmt: skip
_POSES = {
    TOKEN_ONLY: (0, 0) * len(_JOINTS),
    "standing": (
        5, -108, 2, -83, -3, -46, 22, -79, 38, -88, 13, -61, 32, -57,
        14, -26, 17, -5, -14, -24, -27, -5,
    ),
    "prone": (
        -50, -22, -26, -13, 10, -11, -16, -33, 0, -43, -12, -5, 6, -4,
        30, -27, 46, -6, 32, -8, 55, -6,
    ),
    "kneeling": (
        40, -72, 20, -56, -12, -36, 32, -44, 42, -30, 20, -36, 28, -22,
        -2, -8, -26, -6, -22, -10, -44, -6,
    ),
}  # fmt: skip
_HANDS = {"weapon-arm": "weapon-hand", "off-arm": "off-hand"}


@dataclass(frozen=True)
class Figurine:
    """One fighter as drawn: their place, size, pose and state."""

    x: int
    y: int
    size: int  # a percentage of full size
    facing: int  # 1 is right, and -1 left
    side: int
    token: str
    pose: str = "standing"
    life: int | None = 100  # the percentage left, or None if it is unknown
    weapon: str = ""  # the name of the weapon's icon
    disabled: tuple[str, ...] = ()
    is_out: bool = False
    label: str = ""

    def joint(self, name: str) -> Point:
        """Return the picture coordinates of a joint, or of the torso's middle for "body"."""
        if name == "body":
            neck, hip = self.joint("neck"), self.joint("hip")
            return (neck[0] + hip[0]) // 2, (neck[1] + hip[1]) // 2
        pose, place = _POSES[self.pose], 2 * _JOINTS.index(name)
        return self.x + self.facing * self.sized(pose[place]), self.y + self.sized(pose[place + 1])

    def sized(self, length: int) -> int:
        """Scale a full-size length to this figurine's size."""
        return length * self.size // FULL_SIZE


@dataclass(frozen=True)
class Grip:
    """One hold as drawn: the victim's `part` that is held, and the holder's `arms` that hold it."""

    holder: Figurine
    victim: Figurine
    part: str
    arms: tuple[str, ...]
    handler: int | None = None


def scene(figurines: list[Figurine], grips: list[Grip], ground: list[str], label: str) -> Html:
    """Return an SVG picture of the fighters, their holds, and the weapons on the `ground`.

    Arms that hold are drawn over every body, and the grip markers over those arms. `label`
    describes the picture to a screen reader.
    """
    points: list[Point] = []
    for grip in grips:
        x, y = grip.victim.joint(grip.part)
        while (x, y) in points:
            y += grip.victim.sized(14)
        points.append((x, y))
    weapons = [
        _glyph(name, WIDTH // 2 + 34 * (n - len(ground) // 2), GROUND - 3, 26, "steel", 45)
        for n, name in enumerate(ground)
    ]
    return html(
        '<svg class="picture" viewBox="0 0 {} {}" role="img" aria-label="{}">'
        '<ellipse class="floor" cx="{}" cy="{}" rx="150" ry="8"/>{}{}{}{}</svg>',
        WIDTH,
        HEIGHT,
        label,
        WIDTH // 2,
        GROUND - 1,
        [_figurine(f, [arm for g in grips if g.holder is f for arm in g.arms]) for f in figurines],
        weapons,
        [_holding_arms(grip, point) for grip, point in zip(grips, points)],
        [_grip_marker(grip, point) for grip, point in zip(grips, points)],
    )


def _line(figurine: Figurine, width: int, style: str, *joints: str) -> Html:
    """Draw a line through the named joints of a figurine."""
    points = " ".join(["{},{}".format(*figurine.joint(name)) for name in joints])
    template = '<polyline class="limb {}" stroke-width="{}" points="{}"/>'
    return html(template, style, figurine.sized(width), points)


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


def _figurine(f: Figurine, busy_arms: list[str]) -> Html:
    """Draw one fighter, leaving out `busy_arms`, which are drawn with the holds that use them."""

    def limb(name: str, width: int, *joints: str) -> Html:
        """Draw a limb through these joints, styled as hurt if it is disabled."""
        return _line(f, width, "hurt" if name in f.disabled else "", *joints)

    if f.pose == TOKEN_ONLY:
        template = '<g class="side-{}">{}<text x="{}" y="{}">{}</text></g>'
        return html(template, f.side, _head(f), f.x, f.y + f.sized(17) + 14, f.label)
    arms = [
        limb(arm, 9, "neck", arm, _HANDS[arm])
        for arm in ("off-arm", "weapon-arm")
        if arm not in busy_arms
    ]
    hand = f.joint("weapon-hand")
    holding = (hand[0] + f.facing * f.sized(11), hand[1] - f.sized(11), f.sized(34))
    return html(
        '<g class="side-{}{}">{}{}{}{}{}{}{}</g>',
        f.side,
        " out" if f.is_out else "",
        _line(f, 12, "", "hip", "knee", "heel"),
        limb("leg", 12, "hip", "leg", "foot"),
        _line(f, 22, "", "neck", "hip"),
        arms,
        _glyph(f.weapon, *(holding + ("steel", 0 if f.facing > 0 else -90))) if f.weapon else None,
        _head(f),
        when(f.label, '<text x="{}" y="{}">{}</text>', f.x, f.y + 9, f.label),
    )


def _head(f: Figurine) -> Html:
    """Draw a fighter's head as their token, inside a ring that shows how much life is left."""
    (x, y), radius = f.joint("head"), max(10, f.sized(17))
    return html(
        '<circle class="head" cx="{0}" cy="{1}" r="{2}"/>{3}<circle class="ring{4}" '
        'cx="{0}" cy="{1}" r="{5}" pathLength="100" stroke-dasharray="{6}" '
        'transform="rotate(-90 {0} {1})"/>',
        x,
        y,
        radius,
        _glyph(f.token, x, y, radius * 3 // 2, "face"),
        " unknown" if f.life is None else "",
        radius + 3,
        "3 4" if f.life is None else f"{f.life} 100",
    )


def _holding_arms(grip: Grip, point: Point) -> Html:
    """Draw the holder's arms, curving from their neck to the gripped `point`.

    A hold that uses no arm, such as a bite, is drawn as a thin line.
    """
    holder, (x, y) = grip.holder, point
    start = holder.joint("neck")
    if holder.pose == TOKEN_ONLY:
        start = start[0] + holder.facing * holder.sized(20), start[1]
    bends = [-14 if arm == "weapon-arm" else 16 for arm in grip.arms] or [0]
    bends = bends[:1] if holder.pose == TOKEN_ONLY else bends
    return html(
        '<g class="side-{}">{}</g>',
        holder.side,
        [
            html(
                '<path class="limb" stroke-width="{}" d="M{} {}Q{} {} {} {}"/>',
                max(4, holder.sized(9)) if grip.arms and holder.pose != TOKEN_ONLY else 3,
                start[0],
                start[1],
                (start[0] + x) // 2,
                (start[1] + y) // 2 + holder.sized(bend),
                x,
                y,
            )
            for bend in bends
        ],
    )


def _grip_marker(grip: Grip, point: Point) -> Html:
    """Draw the marker at the point where a hold grips, tappable if the grip has a handler."""
    return html(
        '<g class="grip"{0}><circle class="reach" cx="{1}" cy="{2}" r="24"/>'
        '<circle class="clasp" cx="{1}" cy="{2}" r="{3}"/></g>',
        when(grip.handler is not None, ' data-tap="{}"', grip.handler),
        point[0],
        point[1],
        max(6, grip.victim.sized(9)),
    )
