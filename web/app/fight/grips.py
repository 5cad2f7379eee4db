"""SVG drawings of holds: the limbs that reach, the coils and nets, and the pills that name them."""

from __future__ import annotations

from dataclasses import dataclass

from web.app.fight.figurines import INSIDE, ON_TOP, Box, Figurine, Point
from web.app.fight.labels import Lettering
from web.app.fight.silhouettes import COILING
from web.app.shell.html import NOTHING, Html, html, when

_A_CROWD = 3
_BESIDE_A_BELLY = 56  # A pill is moved this far, so that it leaves the swallower’s head in view.
# These paths are drawn round the part that is held, at the size of a person.
_COILS = "M-16-13Q0-3 16-15M-17-1Q0 9 17-3M-17 11Q0 21 16 9"
_MESH = (
    "M-30-36 30 36M30-36-30 36M-40 0H40M0-42V42M0-32 21-25 30 0 21 25 0 32-21 25-30 0-21-25Z"
    "M0-17 11-13 16 0 11 13 0 17-11 13-16 0-11-13Z"
)


@dataclass(frozen=True)
class Grip:
    """One hold as drawn. A hold by a thing, such as a web, has no holder."""

    holder: Figurine | None
    victim: Figurine
    part: str  # the victim's part that is held
    arms: tuple[str, ...]  # the holder's arms that hold it
    label: str
    encloses: bool
    handler: int | None


def gripped_points(grips: list[Grip]) -> list[Point]:
    """Return the point at which each hold grips its victim. No two are in the same place."""
    points: list[Point] = []
    for grip in grips:
        holder, victim = grip.holder, grip.victim
        x, y = victim.joint(grip.part)
        if grip.encloses:
            left, top, right, _ = victim.box()
            x, y = left if victim.facing > 0 else right, top + victim.sized(8)
        elif holder and grip.part == "body" and not victim.is_lying():
            x += victim.sized(11 if holder.x > victim.x else -11)
            if holder.is_beast() and holder.token not in COILING:
                # Jaws close on the body at their own height.
                y = max(y - victim.sized(14), min(holder.joint("head")[1], victim.y - 12))
        while any([abs(x - other[0]) < 7 and abs(y - other[1]) < 7 for other in points]):
            x, y = (x + 8, y) if victim.is_lying() else (x, y + 8)
        points.append((x, y))
    return points


def reach(grip: Grip, point: Point) -> Html:
    """Draw the holder's arms or tentacle, curving out to the gripped point."""
    holder, (x, y) = grip.holder, point
    if holder is None or grip.encloses or (holder.is_beast() and holder.pose == ON_TOP):
        return NOTHING
    start = holder.joint("neck")
    bends = [-14 if arm == "weapon-arm" else 16 for arm in grip.arms] or [0]
    if holder.is_beast():
        is_behind = (x - holder.x) * holder.facing < 0
        start = (2 * holder.x - start[0] if is_behind else start[0]), start[1]
        bends = [14 if holder.token in COILING else 0]
    middle = (start[0] + x) // 2, (start[1] + y) // 2
    curves = [
        f"M{start[0]} {start[1]}Q{middle[0]} {middle[1] + holder.sized(bend)} {x} {y}"
        for bend in bends
    ]
    width = max(3, min(holder.sized(9), grip.victim.sized(11))) if grip.arms else 3
    template = '<path class="limb side-{}" stroke-width="{}" d="{}"/>'
    return html(template, holder.side, width, "".join(curves))


def binding(grip: Grip) -> Html:
    """Draw what is wrapped round the victim: a beast's coils, or the mesh of a web or a rope."""
    holder, victim = grip.holder, grip.victim
    x, y = victim.joint(grip.part)
    if holder is None:
        style, width, path = "mesh", 2, _MESH
    elif holder.token in COILING and victim.pose != INSIDE:
        style, width, path = f"limb side-{holder.side}", 7, _COILS
    else:
        return NOTHING
    return html(
        '<path class="{}" stroke-width="{}" d="{}" '
        'transform="translate({} {})scale({}e-2)rotate({})"/>',
        style,
        width,
        path,
        x,
        y,
        victim.size,
        90 if victim.is_lying() else 0,
    )


def clasp(grip: Grip, point: Point) -> Html:
    """Draw the marker at the point where a hold grips, tappable if the grip has a handler."""
    return html(
        '<g class="grip"{0}><circle class="reach" cx="{1}" cy="{2}" r="24"/>'
        '<circle class="clasp" cx="{1}" cy="{2}" r="4"/></g>',
        _tap(grip),
        point[0],
        point[1],
    )


def hold_pills(grips: list[Grip], points: list[Point], lettering: Lettering) -> list[Html]:
    """Draw the pills that name the holds, each with a line to its grip unless that is plain."""
    leaders, pills = [], []
    for alike in _sharing_a_pill(grips):
        grip, (x, y) = grips[alike[0]], points[alike[0]]
        words = f"{grip.label} ×{len(alike)}" if alike[1:] else grip.label
        above = _place_above([grips[n] for n in alike], grips)
        aside = -grip.victim.facing * _BESIDE_A_BELLY if grip.encloses else 0
        box = lettering.place_pill(words, above or (x + aside, y - 8))
        if box:
            if not (above and box[0] < above[0] < box[2] and -8 < above[1] - box[3] < 16):
                start = max(box[0] + 8, min(x, box[2] - 8)), (box[1] + box[3]) // 2
                leaders.append(html('<path class="leader" d="M{} {} {} {}"/>', *(start + (x, y))))
            shape = pill(words, box, lettering)
            pills.append(html('<g class="hold-label"{}>{}</g>', _tap(grip), shape))
    return leaders + pills


def _place_above(alike: list[Grip], grips: list[Grip]) -> Point | None:
    """Return the top of the figurine over which a pill needs no line, if there is such a one."""
    first = alike[0]
    if first.encloses:
        return None
    if first.holder and alike[-1].victim is not first.victim:
        return first.holder.x, first.holder.box()[1]
    victim = first.victim
    if victim.is_beast() or len([g for g in grips if g.victim is victim]) > len(alike):
        return None
    return victim.joint("head")[0], victim.box()[1]


def _sharing_a_pill(grips: list[Grip]) -> list[list[int]]:
    """Return the indexes of the grips that each pill names.

    Like holds on one victim share a pill. So do those of one holder on a crowd, or in one belly.
    """
    groups, left = [], list(range(len(grips)))
    while left:
        first = grips[left[0]]
        alike = [n for n in left if grips[n].label == first.label]
        by_holder = [n for n in alike if first.holder and grips[n].holder is first.holder]
        on_victim = [n for n in alike if grips[n].victim is first.victim]
        groups.append(by_holder if first.encloses or len(by_holder) >= _A_CROWD else on_victim)
        left = [n for n in left if n not in groups[-1]]
    return groups


def pill(words: str, box: Box, lettering: Lettering) -> Html:
    """Draw some words on a rounded patch that fills a box."""
    left, top, right, bottom = box
    template = '<rect x="{}" y="{}" width="{}" height="{}" rx="{}"/>{}'
    height = bottom - top
    return html(template, left, top, right - left, height, height // 2, text(words, box, lettering))


def text(words: str, box: Box, lettering: Lettering) -> Html:
    """Draw some words in the middle of a box."""
    return html(
        '<text x="{}" y="{}" font-size="{}" textLength="{}" lengthAdjust="spacingAndGlyphs">'
        "{}</text>",
        (box[0] + box[2]) // 2,
        (box[1] + box[3]) // 2 + lettering.font_size // 3,
        lettering.font_size,
        lettering.width_of(words),
        words,
    )


def _tap(grip: Grip) -> Html:
    """Return the attribute that makes a part of a hold tappable, if the hold has a handler."""
    return when(grip.handler is not None, ' data-tap="{}"', grip.handler)
