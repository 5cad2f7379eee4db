"""Icons by game-icons.net. The build packs some into two sprites, and the rest one to a file."""

from __future__ import annotations

from rules.games.common.tokens import TOKENS, known_token, token_for_attack, token_for_name
from web.app.shell.html import Html, html

_GENERIC_TOKENS = 4  # how many of the first tokens are used for names that suggest none

# Each row has an icon, and the words in a weapon's name that select it. The last is the default.
WEAPONS = (
    ("battle-axe", "axe"),
    ("spear-hook", "spear pike halberd lance staff"),
    ("wood-club", "club cudgel mace trunk hammer flail"),
    ("plain-dagger", "dagger knife"),
    ("broadsword", ""),
)
POINTING_DOWN = ("spear-hook", "plain-dagger")  # The other icons point up and to the right.
GAME, MORE = "dice-six-faces-five", "meeple-group"
GRAB, HOLDING, HELD = "grab", "strong-man", "imprisoned"
NEW_FIGHT, PERSON, RULES = "crossed-swords", "swordman", "light-bulb"
FIRST_SPRITE = (GAME, GRAB, HOLDING, HELD, NEW_FIGHT, PERSON, RULES)  # the icons that Home needs
SECOND_SPRITE = (MORE,)  # The build adds the icons that actions name.
# A fight shows few of the tokens and weapons, so each is a file that is fetched when it is drawn.
OWN_FILES = tuple([row[0] for row in TOKENS + WEAPONS if row[0] not in FIRST_SPRITE])


class Sprites:
    """The location of the icons' sprite files."""

    folder = ""  # the URL of the sprites' folder, which is set when the page starts


def address(name: str) -> str:
    """Return the URL of the named icon within its file."""
    file = f"icon-{name}" if name in OWN_FILES else "home" if name in FIRST_SPRITE else "moves"
    return f"{Sprites.folder}/{file}.svg#{name}"


def icon(name: str, style: str = "") -> Html:
    """Draw the named icon as decorative SVG, with `style` as an extra CSS class."""
    return html(
        '<svg class="glyph {}" aria-hidden="true"><use href="{}"/></svg>', style, address(name)
    )


def token_of(chosen: str, name: str, place: int, attack: str = "") -> str:
    """Return a fighter's icon: the `chosen` one, or one for their name or main `attack`.

    Failing those, a generic icon depends on `place`, except that numbered names such as "Foe 1"
    and "Foe 2" all get the same one.
    """
    words = name.split()
    is_numbered = len(words) > 1 and words[-1].isdigit()
    generic = TOKENS[(len(words[0]) if is_numbered else place) % _GENERIC_TOKENS][0]
    return known_token(chosen) or token_for_name(name) or token_for_attack(attack) or generic


def weapon_icon(name: str) -> str:
    """Return the name of the icon that suits a weapon's name, or a sword by default."""
    fitting = [icon for icon, hints in WEAPONS if any([h in name.lower() for h in hints.split()])]
    return (fitting + [WEAPONS[-1][0]])[0]
