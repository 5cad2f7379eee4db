"""Pictures of rolled dice, each in its own shape."""

from __future__ import annotations

from rules.engine import Rolled
from rules.text.narration import bonus_words, dice_words, need_words, purpose_words
from rules.text.phrases import Wording
from web.app.shell.html import Html, html, when
from web.app.shell.widgets import brief

_OUTLINES = {
    4: "24,3 46,43 2,43",
    6: "6,6 42,6 42,42 6,42",
    8: "24,2 46,24 24,46 2,24",
    10: "24,2 45,21 42,32 24,46 6,32 3,21",
    12: "24,2 46,18 38,45 10,45 2,18",
    20: "24,2 44,13 44,35 24,46 4,35 4,13",
}
_ROUND = "16,3 32,3 45,16 45,32 32,45 16,45 3,32 3,16"  # Any other die has this outline.
_RAYS = "M24-2v-5M24 50v5M47 11l5-3M1 37l-5 3M47 37l5 3M1 11l-5-3"


def roll_html(wording: Wording, rolled: Rolled, says_whose: bool = False) -> Html:
    """Draw a roll's dice and what it needed or was for, and who rolled if `says_whose`."""
    natural = _natural(rolled)
    is_opposed = says_whose and rolled.terms and "base" not in wording.styles(rolled.terms[0][1])
    if rolled.need is not None:
        caption = f"Needed {need_words(rolled)}"
    else:
        caption = bonus_words(rolled) if is_opposed else purpose_words(wording, rolled.purpose)
    return html(
        '<div class="throw"><span class="die">{}{}<small>{}</small></span>{}</div>',
        [_face(rolled.sides, face, natural) for face in rolled.faces or (rolled.result,)],
        when(rolled.faces, "<b> = {}</b>", rolled.result),
        brief(rolled.who) if says_whose else dice_words(rolled),
        html("<small>{}</small>", caption),
    )


def faces_html(rolls: list[Rolled]) -> Html:
    """Draw the results of a mob's rolls as bare dice, without their modifiers."""
    faces = [_face(rolled.sides, rolled.result, _natural(rolled)) for rolled in rolls]
    return html('<span class="die many">{}</span>', faces)


def _natural(rolled: Rolled) -> str:
    """Return the CSS class for a natural 20 or a natural 1, or else ""."""
    is_d20 = rolled.sides == 20 and rolled.rolls_high and (rolled.count == 1 or rolled.keeps)
    return {20: "natural", 1: "fumble"}.get(rolled.result, "") if is_d20 else ""


def _face(sides: int, face: int, natural: str) -> Html:
    """Draw one die showing `face`, with `natural` as its CSS class."""
    return html(
        '<svg class="{}" viewBox="0 0 48 48">{}<polygon points="{}"/>'
        '<text x="24" y="{}">{}</text></svg>',
        natural,
        when(natural == "natural", '<path d="{}"/>', _RAYS),
        _OUTLINES.get(sides, _ROUND),
        37 if sides == 4 else 31,
        face,
    )
