"""The placing of the picture's words, so that none covers another or leaves the frame."""

from __future__ import annotations

from web.app.fight.figurines import HEIGHT, WIDTH, Box, Point

_NARROW, _WIDE = " .,’'-…fijlrtI", "mwMW"
_SHIFTS = (0, -30, 30, -60, 60, -90, 90, -130, 130, -190, 190)  # how far aside a pill may go
_INSET = 5  # The side of the frame may be the edge of the screen.


class Lettering:
    """Words of one size that are being fitted into the picture, one after another.

    They may reach `margin` beyond each side of the frame. Where they can they keep off `bodies`,
    and failing that off `faces`.
    """

    def __init__(
        self, font_size: int, margin: int, taken: list[Box], faces: list[Box], bodies: list[Box]
    ) -> None:
        self.font_size, self._margin = font_size, margin
        self.taken, self._faces, self._bodies = taken[:], faces, bodies

    def width_of(self, words: str) -> int:
        """Estimate the width of some words. They are drawn at this width whatever the font."""
        hundredths = [
            38 if c in _NARROW else 92 if c in _WIDE or ord(c) > 0x2E7F else 62 for c in words
        ]
        return self.font_size * sum(hundredths) // 100

    def place_name(self, name: str, below: Point) -> Box | None:
        """Take the room for a name just below a point, or return None if there is none."""
        width = self.width_of(name)
        for shift in (0, -12, 12, -24, 24, -48, 48):
            box = self._in_frame(below[0] + shift, below[1] + 4, width + 6, self.font_size + 1)
            if not _meets(box, self.taken):
                self.taken.append(box)
                return box
        return None

    def place_pill(self, words: str, above: Point) -> Box | None:
        """Take the free room for a pill that is nearest above a point, or return None."""
        width, height = self.width_of(words) + self.font_size, self.font_size + 6
        x, y = above[0], above[1] - height - 3
        wanted = self._in_frame(x, y, width, height)
        boxes, everything = [wanted], self.taken + self._faces + self._bodies
        if _meets(wanted, everything):
            boxes = [
                self._in_frame(x + across, top, width, height)
                for top in list(range(0, HEIGHT - height, height + 2)) + [y]
                for across in _SHIFTS
            ]
            boxes.sort(key=lambda box: (abs(box[0] - wanted[0]) + abs(box[1] - y), box))
        for avoided in (everything, self.taken + self._faces, self.taken):
            for box in boxes:
                if not _meets(box, avoided):
                    self.taken.append(box)
                    return box
        return None

    def _in_frame(self, middle: int, top: int, width: int, height: int) -> Box:
        """Return a box of this size, as near to the place asked for as the frame allows."""
        beyond = self._margin - _INSET
        left = max(-beyond, min(middle - width // 2, WIDTH + beyond - width))
        top = max(0, min(top, HEIGHT - height))
        return left, top, left + width, top + height


def shortened(words: str, most: int) -> str:
    """Cut some words down to `most` letters. A numbered name keeps its number."""
    if len(words) <= most:
        return words
    last = words.split()[-1]
    number = f" {last}" if last.isdigit() and len(last) < 4 else ""
    return f"{words[: most - 1 - len(number)].rstrip()}…{number}"


def _meets(box: Box, others: list[Box]) -> bool:
    """Say whether a box overlaps or touches any of the others."""
    left, top, right, bottom = box
    for other in others:
        if left <= other[2] and other[0] <= right and top <= other[3] and other[1] <= bottom:
            return True
    return False
