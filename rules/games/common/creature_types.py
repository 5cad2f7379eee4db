"""The choice of an imported fighter's token from their creature type, such as "Large ooze"."""

from rules.engine import Field, Text, capital
from rules.games.common.importer import Candidate
from rules.games.common.tokens import is_beast, token_for_name, words_of

# A spreadsheet may have this column, under any of these headers.
TYPE_COLUMN = Field("creature_type", Text(300), "Creature type")
TYPE_HEADERS = {TYPE_COLUMN.name: "type monstertype"}
_PERSON = "swordman"
# Some games count these as humanoids, though their silhouettes suit them better.
_HALF_HUMAN = ("werewolf", "centaur", "vulture")
# Each row has a token, and the words of a type that suggest it. The first row that fits decides,
# so a narrow trait such as "incorporeal" comes before a broad type such as "undead".
_TYPES = (
    ("ghost", "incorporeal spirit"),
    ("skeleton", "undead"),
    ("werewolf", "monstrous"),
    ("giant", "giant"),
    (_PERSON, "humanoid goblinoid human demihuman mortal native"),
    ("slime", "ooze"),
    ("mushroom", "fungus"),
    ("shambling-mound", "plant"),
    ("velociraptor", "dinosaur"),
    ("wyvern", "dragon"),
    ("tornado", "elemental"),
    ("rock-golem", "construct"),
    ("floating-tentacles", "aberration"),
    ("ant", "vermin insect bug"),
    ("gargoyle", "fiend demon devil outsider celestial monitor"),
    ("fairy", "fey fairy"),
    ("shark", "aquatic"),
    ("werewolf", "monstrosity magical monster"),
    ("wolf", "beast beasts animal animals"),
)
_SIZES = "fine diminutive tiny small medium large huge gargantuan colossal"
_MOST_LINES, _LONGEST_LINE, _MOST_TYPE_WORDS = 40, 120, 8


def choose_token(candidate: Candidate) -> None:
    """Give a fighter the token of their creature type, unless their name already suggests one.

    The type overrules a name that misleads, such as a humanoid's "Lizard king" or an aberration's
    "Giant flumph".
    """
    plain = candidate.plain
    by_type = _token_for_type(words_of(plain.pop(TYPE_COLUMN.name, "")))
    if candidate.is_block and not by_type:
        by_type = _token_for_type(_type_in_block(candidate.source))
    name = plain.get("name", "")
    by_name = token_for_name(name)
    if by_type == _PERSON:
        is_needed = is_beast(by_name) and by_name not in _HALF_HUMAN
    else:
        is_outsized = by_name == "giant" and words_of(name)[0] == "giant" and is_beast(by_type)
        is_needed = is_outsized or not by_name
    if by_type and is_needed:
        plain["token"] = by_type


def _type_in_block(source: str) -> list[str]:
    """Return the words of the type that a stat block prints after its size or after `Type`.

    The size must have a capital letter, so that prose about "large animals" does not count.
    """
    lines = source.split("\n")[:_MOST_LINES]
    for number, line in enumerate(lines):
        words = words_of(line[:_LONGEST_LINE])
        for index, word in enumerate(words):
            is_size = word in _SIZES.split() and (capital(word) in line or word.upper() in line)
            if is_size or (index == 0 and word in ("type", "traits")):
                # Traits may be printed one to a line.
                below = " ".join(lines[number + 1 : number + 4])[:_LONGEST_LINE]
                following = (words[index + 1 :] or words_of(below))[:_MOST_TYPE_WORDS]
                if _token_for_type(following):
                    return following
    return []


def _token_for_type(words: list[str]) -> str:
    """Return the token that the words of a creature type suggest, or ""."""
    return next((token for token, hints in _TYPES if any([h in words for h in hints.split()])), "")
