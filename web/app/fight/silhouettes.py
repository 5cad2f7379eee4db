"""The measurements of each beast's silhouette, and how large a fighter of each size is drawn."""

from __future__ import annotations

from rules.games.common.tokens import words_of

# Each row has a beast's usual size, and then its width, top, bottom and the level of its jaws or
# limbs, as percentages of its square icon. Every icon faces right.
SILHOUETTES = {
    "wolf": ("medium", 98, 17, 82, 36),
    "polar-bear": ("large", 90, 16, 84, 50),
    "feline": ("large", 92, 13, 87, 38),
    "gorilla": ("medium", 92, 9, 91, 30),
    "boar": ("medium", 92, 13, 90, 65),
    "bison": ("large", 92, 19, 81, 55),
    "horse": ("large", 96, 11, 88, 36),
    "elephant": ("huge", 92, 15, 85, 50),
    "rat": ("tiny", 76, 6, 94, 18),
    "bat": ("tiny", 88, 29, 71, 50),
    "vulture": ("medium", 92, 5, 96, 20),
    "snake": ("large", 88, 4, 97, 78),
    "crocodile": ("large", 98, 47, 81, 60),
    "gecko": ("small", 91, 5, 97, 15),
    "tortoise": ("medium", 92, 22, 78, 48),
    "frog": ("medium", 92, 17, 88, 42),
    "velociraptor": ("huge", 92, 11, 89, 32),
    "wyvern": ("huge", 93, 3, 97, 28),
    "sea-dragon": ("huge", 93, 4, 97, 75),
    "shark": ("large", 98, 21, 79, 54),
    "manta-ray": ("large", 92, 4, 96, 25),
    "octopus": ("medium", 95, 4, 97, 62),
    "giant-squid": ("huge", 92, 5, 96, 70),
    "sad-crab": ("medium", 93, 12, 84, 35),
    "masked-spider": ("medium", 92, 4, 96, 70),
    "scorpion": ("medium", 91, 3, 98, 62),
    "ant": ("medium", 78, 4, 96, 30),
    "wasp-sting": ("small", 93, 8, 95, 42),
    "centipede": ("medium", 93, 3, 96, 70),
    "worm": ("huge", 95, 12, 93, 32),
    "slime": ("large", 92, 6, 94, 60),
    "cube": ("large", 84, 5, 95, 55),
    "shambling-mound": ("large", 92, 5, 95, 50),
    "mushroom": ("medium", 89, 7, 95, 50),
    "purple-tentacle": ("large", 80, 6, 97, 40),
    "floating-tentacles": ("large", 92, 4, 96, 60),
    "mimic-chest": ("medium", 92, 4, 96, 42),
    "tornado": ("large", 79, 3, 96, 40),
    "rock-golem": ("large", 90, 5, 95, 55),
    "ghost": ("medium", 92, 4, 96, 45),
    "gargoyle": ("medium", 90, 5, 95, 50),
    "griffin-symbol": ("large", 92, 4, 97, 40),
    "werewolf": ("medium", 90, 3, 97, 45),
    "centaur": ("large", 88, 4, 96, 35),
    "fairy": ("small", 92, 5, 96, 50),
}
# These wrap themselves round a victim. The other beasts hold with their jaws or claws.
COILING = (
    "snake",
    "sea-dragon",
    "manta-ray",
    "octopus",
    "giant-squid",
    "centipede",
    "slime",
    "cube",
    "shambling-mound",
    "mushroom",
    "purple-tentacle",
    "floating-tentacles",
    "tornado",
)
_USUAL_FOR_PEOPLE = {"goblin-head": "small", "ogre": "large", "giant": "huge"}
# Each size is drawn at this percentage of a person's. True scale would leave the small unseen.
_SCALES = {
    "fine": 36,
    "diminutive": 42,
    "tiny": 50,
    "small": 74,
    "medium": 100,
    "large": 138,
    "huge": 180,
    "gargantuan": 230,
    "colossal": 280,
}


def scale_of(size: str, token: str, name: str) -> int:
    """Return how large to draw a fighter, as a percentage of a person.

    With no `size`, it is the token's usual size, or more for a "giant" or "dire" beast.
    """
    if size or token not in SILHOUETTES:
        return _SCALES[size or _USUAL_FOR_PEOPLE.get(token, "medium")]
    is_outsized = any([word in ("giant", "dire") for word in words_of(name)])
    return _SCALES[SILHOUETTES[token][0]] * (138 if is_outsized else 100) // 100
