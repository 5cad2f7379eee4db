"""Icons by game-icons.net. The build packs those named here and by actions into two sprites."""

from __future__ import annotations

from web.app.shell.html import Html, html

# A token is the icon that stands for a fighter. Each row has the icon's name, its label, and the
# words in a fighter's name that suggest it.
TOKENS = (
    ("swordman", "Warrior", ""),
    ("barbute", "Helm", "guard soldier"),
    ("hood", "Hood", "cutpurse thief rogue"),
    ("swordwoman", "Swordswoman", ""),
    ("dwarf-face", "Dwarf", "dwarf"),
    ("wizard-face", "Wizard", "wizard mage"),
    ("visored-helm", "Knight", "knight"),
    ("viking-helmet", "Raider", "raider"),
    ("bandit", "Bandit", "bandit thug"),
    ("strong-man", "Wrestler", "wrestler"),
    ("goblin-head", "Goblin", "goblin kobold"),
    ("orc-head", "Orc", "orc"),
    ("ogre", "Ogre", "ogre troll"),
    ("giant", "Giant", "giant"),
    ("skeleton", "Undead", "skeleton ghoul zombie"),
    ("wolf-head", "Wolf", "wolf dog"),
    ("bear-head", "Bear", "bear"),
    ("snake", "Snake", "snake constrictor"),
    ("octopus", "Octopus", "octopus"),
    ("croc-jaws", "Crocodile", "crocodile"),
)
_GENERIC_TOKENS = 4  # how many of the first tokens are used for names that suggest none
_SUGGESTED = {hint: token for token, _, hints in TOKENS for hint in hints.split()}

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
NEW_FIGHT, RULES = "crossed-swords", "light-bulb"
_ON_HOME = (GAME, GRAB, HELD, NEW_FIGHT, RULES)
FIRST_SPRITE = tuple([token[0] for token in TOKENS]) + _ON_HOME  # the icons that Home needs
SECOND_SPRITE = tuple([weapon[0] for weapon in WEAPONS]) + (MORE,)


class Sprites:
    """The location of the icons' sprite files."""

    folder = ""  # the URL of the sprites' folder, which is set when the page starts


def address(name: str) -> str:
    """Return the URL of the named icon within its sprite file."""
    return f"{Sprites.folder}/{'tokens' if name in FIRST_SPRITE else 'moves'}.svg#{name}"


def icon(name: str, style: str = "") -> Html:
    """Draw the named icon as decorative SVG, with `style` as an extra CSS class."""
    return html(
        '<svg class="glyph {}" aria-hidden="true"><use href="{}"/></svg>', style, address(name)
    )


def token_of(chosen: str, name: str, place: int) -> str:
    """Return a fighter's icon: the `chosen` one, one that their name suggests, or a generic one.

    The generic icon depends on `place`, except that numbered names such as "Foe 1" and "Foe 2" all
    get the same one.
    """
    words = name.lower().split()
    suggested = [_SUGGESTED[word] for word in words if word in _SUGGESTED]
    if chosen in FIRST_SPRITE or suggested:
        return chosen if chosen in FIRST_SPRITE else suggested[-1]
    is_numbered = len(words) > 1 and words[-1].isdigit()
    return TOKENS[(len(words[0]) if is_numbered else place) % _GENERIC_TOKENS][0]


def weapon_icon(name: str) -> str:
    """Return the name of the icon that suits a weapon's name, or a sword by default."""
    fitting = [icon for icon, hints in WEAPONS if any([h in name.lower() for h in hints.split()])]
    return (fitting + [WEAPONS[-1][0]])[0]
