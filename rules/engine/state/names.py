"""Names of fighters and sides. Two sides whose names differ only in case are one side."""

from rules.engine.values.kinds import LONGEST_NAME

PARTYS_SIDE, FOES_SIDE = "Party", "Foes"

# MicroPython's `lower` knows only ASCII, so both interpreters go by these runs of capitals. Each
# has its first and last code point, the step between them, and the distance to the small letter.
_CAPITALS = (
    # Latin
    (0x41, 0x5A, 1, 32),
    (0xC0, 0xD6, 1, 32),
    (0xD8, 0xDE, 1, 32),
    (0x100, 0x12E, 2, 1),
    (0x132, 0x136, 2, 1),
    (0x139, 0x147, 2, 1),
    (0x14A, 0x176, 2, 1),
    (0x179, 0x17D, 2, 1),
    (0x1A0, 0x1A4, 2, 1),
    (0x1CD, 0x1DB, 2, 1),
    (0x1DE, 0x1EE, 2, 1),
    (0x1F8, 0x21E, 2, 1),
    (0x222, 0x232, 2, 1),
    (0x1E00, 0x1E94, 2, 1),
    (0x1EA0, 0x1EFE, 2, 1),
    # Greek
    (0x391, 0x3A1, 1, 32),
    (0x3A3, 0x3A9, 1, 32),
    # Cyrillic
    (0x400, 0x40F, 1, 80),
    (0x410, 0x42F, 1, 32),
    (0x460, 0x480, 2, 1),
    (0x48A, 0x4BE, 2, 1),
    (0x4C1, 0x4CD, 2, 1),
    (0x4D0, 0x52E, 2, 1),
)
# These letters lie outside the runs. Turkish pairs İ with i and I with ı, so the four count as one.
# Greek drops its accents in capitals, so they do not count either.
_OTHERS = {"ß": "ss", "ẞ": "ss"} | dict(
    zip("ŸƏƯǴӀİıςΆΈΉΊΌΎΏΪΫάέήίόύώϊϋΐΰ", "ÿəưǵӏiiσαεηιουωιυαεηιουωιυιυ")
)


def side_named(name: str, sides: list[str]) -> str:
    """Return the side in `sides` that matches `name` in any case, or else `name` itself."""
    if name in sides:
        return name
    wanted = _caseless(name)
    return next((side for side in sides if _caseless(side) == wanted), name)


def party_among(sides: list[str]) -> str:
    """Return the side that is called the party, or "", since any other would be a guess."""
    party = side_named(PARTYS_SIDE, sides)
    return party if party in sides else ""


def _caseless(name: str) -> str:
    """Return a name in a form that compares equal whatever its capital letters."""
    return "".join([_OTHERS.get(letter) or _lower_case(letter) for letter in name])


def _lower_case(letter: str) -> str:
    code = ord(letter)
    for first, last, step, distance in _CAPITALS:
        if first <= code <= last and (code - first) % step == 0:
            return chr(code + distance)
    return letter


def unused_name(name: str, taken: list[str], numbered: bool = False) -> str:
    """Return `name`, or if it is taken or must be `numbered`, its stem with the next number."""
    if not numbered and name not in taken:
        return name
    stem = name_stem(name)[: LONGEST_NAME - 5].rstrip()
    highest = 1 if stem in taken else 0
    for other in taken:
        head, _, tail = other.rpartition(" ")
        if head == stem and _is_number(tail):
            highest = max(highest, int(tail))
    while f"{stem} {highest + 1}" in taken:
        highest += 1
    return f"{stem} {highest + 1}"


def name_stem(name: str) -> str:
    """Return a name without any number at its end, so that "Goblin 2" gives "Goblin"."""
    head, _, tail = name.rpartition(" ")
    return head if head and _is_number(tail) else name


def _is_number(text: str) -> bool:
    """Say whether the text is one to three digits and nothing else."""
    return 0 < len(text) < 4 and not text.strip("0123456789")
