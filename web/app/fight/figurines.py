"""The shape of one fighter in the picture: a stick figure in a pose, or a beast's silhouette."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from web.app.fight.silhouettes import SILHOUETTES

Point: TypeAlias = tuple[int, int]
Box: TypeAlias = tuple[int, int, int, int]  # its left, top, right and bottom

WIDTH, HEIGHT, GROUND = 360, 150, 134
STANDING, PRONE, FLAT, ON_TOP, INSIDE = "standing", "prone", "flat", "on top", "inside"
HEAD_RADIUS = 17

# Each pose gives an x and a y for each joint, for a person who faces right, measured from the
# point between their feet. A limb has two joints: its middle and its end. The last two numbers
# are half the pose's width, and its height.
_JOINTS = (
    "head", "neck", "hip", "weapon-arm", "weapon-hand", "off-arm", "off-hand",
    "leg", "foot", "knee", "heel",
)  # fmt: skip
_POSES = {
    STANDING: (
        5, -108, 2, -83, -3, -46, 22, -79, 38, -88, 13, -61, 32, -57,
        14, -26, 17, -5, -14, -24, -27, -5, 42, 130,
    ),
    PRONE: (
        -50, -22, -26, -13, 10, -11, -16, -33, 0, -43, -12, -5, 6, -4,
        30, -27, 46, -6, 32, -8, 55, -6, 72, 50,
    ),
    FLAT: (
        -52, -21, -26, -12, 12, -11, -44, -5, -80, -5, -12, -5, 6, -4,
        38, -17, 68, -7, 38, -6, 62, -5, 86, 44,
    ),
    ON_TOP: (
        36, -76, 15, -60, -20, -44, 32, -44, 42, -30, 20, -36, 28, -22,
        -4, -16, -32, -14, -28, -18, -54, -22, 60, 98,
    ),
    INSIDE: (
        -4, -66, -10, -42, -14, -12, 14, -40, 32, -56, -30, -42, -36, -60,
        12, -24, 28, -12, 4, -8, 20, -2, 42, 88,
    ),
}  # fmt: skip
_BEAST_SIDE = 90  # A beast of a person's size fills as much room as a square with this side.
_BELLY_RADIUS = 26


@dataclass(frozen=True)
class Figurine:
    """One fighter as drawn: their place, size, pose and state."""

    name: str
    side: int
    token: str
    size: int  # a percentage of the size at which the poses are given
    pose: str = STANDING
    life: int | None = 100  # the percentage left, or None if it is unknown
    weapon: str = ""  # the name of the weapon's icon
    disabled: tuple[str, ...] = ()
    is_out: bool = False
    x: int = 0
    y: int = 0  # the level of the ground beneath them
    lift: int = 0  # how far above that ground they are, when they are on top of someone
    facing: int = 1  # 1 is right, and -1 left

    def is_beast(self) -> bool:
        return self.token in SILHOUETTES

    def is_lying(self) -> bool:
        return self.pose in (PRONE, FLAT)

    def sized(self, length: int) -> int:
        """Scale a length from the poses to this figurine's size."""
        return length * self.size // 100

    def moved(self, across: int, down: int, percent: int = 100) -> Figurine:
        """Return the figurine scaled by `percent` about the origin, and then shifted."""
        return replace(
            self,
            x=self.x * percent // 100 + across,
            y=self.y * percent // 100 + down,
            lift=self.lift * percent // 100,
            size=max(1, self.size * percent // 100),
        )

    def icon_size(self) -> Point:
        """Return the width and height of a beast's icon, which is lower if it lies on its back."""
        _, width, top, bottom, _ = SILHOUETTES[self.token]
        side = _BEAST_SIDE * self.size // int((width * (bottom - top)) ** 0.5)
        return side, side * 2 // 3 if self.is_lying() else side

    def box(self) -> Box:
        """Return the rectangle that the figurine fills."""
        if self.is_beast():
            (_, width, top, bottom, _), (across, down) = SILHOUETTES[self.token], self.icon_size()
            half, height = across * width // 200, down * (bottom - top) // 100
        else:
            half, height = [self.sized(length) for length in _POSES[self.pose][-2:]]
        return self.x - half, self.y - self.lift - height, self.x + half, self.y - self.lift

    def joint(self, name: str) -> Point:
        """Return the picture coordinates of a joint, or of the torso's middle for "body".

        A beast's head and neck are at its jaws, and any other part of it is near its middle.
        """
        if self.is_beast():
            _, top, right, bottom = self.box()
            if name not in ("head", "neck"):
                return self.x + self.facing * (right - self.x) // 4, (top + bottom) // 2
            _, _, _, feet, jaws = SILHOUETTES[self.token]
            rise = self.icon_size()[1] * (feet - jaws) // 100
            x = self.x + self.facing * (right - self.x) * 3 // 4
            return x, top + rise if self.is_lying() else bottom - rise
        if name == "body":
            neck, hip = self.joint("neck"), self.joint("hip")
            return (neck[0] + hip[0]) // 2, (neck[1] + hip[1]) // 2
        pose, place = _POSES[self.pose], 2 * _JOINTS.index(name)
        x = self.x + self.facing * self.sized(pose[place])
        return x, self.y - self.lift + self.sized(pose[place + 1])

    def belly(self, victims: int) -> tuple[int, int, int, int]:
        """Return the centre and the two radii of the ellipse that shows those who are inside."""
        _, top, _, bottom = self.box()
        radius = self.sized(_BELLY_RADIUS - 2 * min(victims - 1, 4))
        y = bottom - max(radius + self.sized(4), (bottom - top) * 2 // 5)
        return self.x, y, radius + radius * (victims - 1) * 3 // 5, radius


def box_round(figurines: list[Figurine]) -> Box:
    """Return the smallest rectangle that has all of the figurines in it."""
    lefts, tops, rights, bottoms = zip(*[figurine.box() for figurine in figurines])
    return min(lefts), min(tops), max(rights), max(bottoms)
