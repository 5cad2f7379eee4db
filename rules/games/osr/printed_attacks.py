"""The reader of old-school attacks, such as `2 × claw +3 (1d4), 1 × bite (2-8 + poison)`."""

from rules.engine import tidy, whole_number
from rules.errors import quoted
from rules.games.common.importer import DIGITS, NUMBER_WORDS, Candidate, looks_numeric
from rules.games.osr.notation import WEAPON_FLAGS

_SEPARATORS = (",", ";", "/", "&", "or", "and")
_PERIODS = ("round", "rd", "turn", "day")
_POINTS = ("point", "points", "pts", "hp", "of")
_FILLERS = _POINTS + ("(", ")", ":", "x", "X", "by", "up", "to", "hit", "each", "damage", "dmg")
# A number before one of these is damage, as in `1d6 + 2 slashing`.
_WORDS_AFTER_DAMAGE = (
    _SEPARATORS + _FILLERS + ("", "+", "plus", "slashing", "piercing", "bludgeoning")
)
_UNITS = ("ft", "feet", "foot", "handed", "headed")


def as_dice(word: str) -> str:
    """Return dice unchanged, a range such as `2-8` or `1-6+2` as dice, and otherwise ""."""
    count, d, sides = word.lower().partition("d")
    if d:
        is_dice = not count.strip(DIGITS) and (count or (sides and sides[0] in DIGITS))
        return word if is_dice else ""  # A misprint such as 1dx is refused when it is parsed.
    span, _, plus = word.partition("+")
    low, high, minus = [whole_number(end) or 0 for end in (span.split("-") + ["", ""])[:3]]
    if 0 < low < high:
        for number in (low, 1, 2, 3):
            size, remainder = divmod(high - low + number, number)
            if not remainder and size in (2, 3, 4, 6, 8, 10, 12, 20):
                return f"{number}d{size}{low - number - minus + (whole_number(plus) or 0):+d}"
    return ""


def _split_words(text: str) -> list[str]:
    """Split an attack's text into words and punctuation.

    A sign is joined to its number, and a range, a sum with no spaces and `+5/+0` are each one word.
    """
    text = text.replace("[", " ").replace("]", " ").replace("*", "").replace("×", " x ")
    for mark in "(),;/&:":
        text = text.replace(mark, f" {mark} ")
    words = [""]
    for word in tidy(text).split():
        stem, plus, tail = word.rstrip(".").partition("+")
        is_sum = as_dice(stem) and _is_digits(tail)
        for piece in filter(None, [stem + plus + tail] if is_sum else [stem, plus, tail]):
            if words[-1] in ("+", "-") and _is_digits(piece):
                piece = words.pop() + piece
            if _is_digits(words[-1]) and piece[0] == "-" and as_dice(words[-1] + piece):
                piece = words.pop() + piece
            if words[-1].endswith("-") and _is_digits(piece) and as_dice(words[-1] + piece):
                piece = words.pop() + piece
            if words[-1] == "/" and _is_signed_number(piece) and _is_signed_number(words[-2]):
                piece = words.pop() + piece  # as in `+5/+0`
            words.append(piece)
    return words[1:]


def _is_digits(word: str) -> bool:
    return word != "" and not word.strip(DIGITS)


def _is_signed_number(word: str) -> bool:
    return word[:1] in "+-" and _is_digits(word[1:])


def _can_follow_damage(words: list[str]) -> bool:
    """Return whether a number just before these words is damage.

    The 1 in `1d4 + 1 level lost` is not.
    """
    first, second = ([word for word in words if word not in _POINTS] + ["", ""])[:2]
    return first in _WORDS_AFTER_DAMAGE and second not in _PERIODS and not _says_to_hit(words)


def _says_to_hit(words: list[str]) -> bool:
    """Return whether the words start with `to hit`, `to-hit` or `melee`."""
    opening = " ".join(words[:2]).lower()
    return opening == "to hit" or opening.partition(" ")[0] in ("to-hit", "melee")


def _starts_with_bracketed_dice(words: list[str]) -> bool:
    """Return whether the words start with dice in brackets, as those after the 5 in `5 (1d6+2)` do.

    A number before such words is only an average or a range.
    """
    start = words[:1] == [")"]
    opening, dice, closing = (words[start:] + ["", "", ""])[:3]
    return opening + closing == "()" and as_dice(dice) != ""


def _count_in(word: str) -> str:
    """Return the digits of a count such as `2`, `x2` or `two`, or "" for any other word."""
    if word.lower() in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(word.lower()) + 2)
    return word.strip("xX") if _is_digits(word.strip("xX")) else ""


class _Attack:
    """One item of a list of attacks or of damage, parsed into a count, a name, a bonus and dice."""

    def __init__(self, words: list[str], is_damage_list: bool, has_damage_cell: bool) -> None:
        """Parse the words of one item.

        `is_damage_list` says that they are from the damage cell. `has_damage_cell` says that the
        fighter's damage is given apart from these words.
        """
        self.count = self.bonus = self.dice = ""
        self.is_to_hit = False  # True if the text says the bonus is to hit, so it is not magic
        self.name: list[str] = []
        self.bonus_index = 0  # where the bonus stood among the words of the name
        self.unused: list[str] = []  # words that have no place on a sheet
        self.has_effect = False  # True if there are words in brackets, where damage would be
        if not is_damage_list:
            words = self._take_count(words, has_damage_cell)
        for index, word in enumerate(words):
            may_be_flat = words[index - 1] == "(" if index else is_damage_list
            tail = words[index + 1 :]
            if may_be_flat and tail[:1] == ["to"] and as_dice(f"{word}-{''.join(tail[1:2])}"):
                word, tail = f"{word}-{tail[1]}", tail[2:]
            is_flat = may_be_flat and _is_digits(word.strip("0")) and _can_follow_damage(tail)
            is_flat = is_flat and not _starts_with_bracketed_dice(tail)
            is_time = "".join(tail[:1]).rstrip("s") in _PERIODS
            if is_flat or (as_dice(word) and not is_time):
                self._take_dice(word + "d1" if is_flat else word, tail)
                words = words[:index]
                break
        self._take_name_and_bonus(words)
        if self.dice and not is_damage_list:
            self._take_trailing()

    def _take_count(self, words: list[str], has_damage_cell: bool) -> list[str]:
        """Read a count that varies from the start of the words, and return the remaining words.

        The lowest count is kept. It may be like `1 to 4`, or be dice or a range if an `x` follows
        or the damage is given elsewhere.
        """
        if len(words) > 1 and as_dice(words[0]) and (words[1] == "x" or has_damage_cell):
            self.count, length = "1" if "d" in words[0] else words[0].partition("-")[0], 1
        elif len(words) > 2 and _is_digits(words[0] + words[2]) and words[1] in ("to", "or"):
            self.count, length = words[0], 3
        else:
            return words
        self.unused = words[:length]
        return words[length:]

    def _take_dice(self, word: str, tail: list[str]) -> None:
        """Store `word` and any modifier after it as the dice, and the rest of `tail` as unused."""
        stem, plus, number = word.partition("+")
        if (
            plus
            and "".join(tail[:1])[:5].lower() in ("level", "point")
            and not _can_follow_damage(tail)
        ):
            word, tail = stem, [plus + number] + tail
        elif tail and _is_signed_number(tail[0]) and not plus and _can_follow_damage(tail[1:]):
            word, tail = word + tail[0], tail[1:]
        self.dice = as_dice(word) or as_dice(stem)
        self.unused += tail

    def _take_trailing(self) -> None:
        """Read a count or a bonus after the dice, as in `(1d4) × 2` and `(1d6, +5 to hit)`."""
        rest = [word for word in self.unused if word not in ",)"]
        text = "".join(rest).lower()
        if not self.count and self.unused[:1] == [")"] and text[:1] == "x" and _is_digits(text[1:]):
            self.count, self.unused = text[1:], []
        elif rest and _is_signed_number(rest[0]) and not self.bonus:
            says_to_hit = len(rest) < 4 and _says_to_hit(rest[1:])
            if says_to_hit or self.unused == [")", rest[0]]:
                self.bonus, self.bonus_index, self.is_to_hit = rest[0], len(self.name), says_to_hit
                self.unused = []

    def _take_name_and_bonus(self, words: list[str]) -> None:
        """Sort the words before the dice into the name, the count, the bonus and unused words.

        The last signed number is the bonus, so it is +9 in `+3 sword +9`.
        """
        signed = [index for index, word in enumerate(words) if _is_signed_number(word)]
        depth = 0
        unused: list[str] = []
        for index, word in enumerate(words):
            depth += (word == "(") - (word == ")")
            is_measure = "".join(words[index + 1 : index + 2]).lower() in _UNITS
            if index in signed[-1:]:
                self.bonus, self.bonus_index = word, len(self.name)
                self.is_to_hit = _says_to_hit(words[index + 1 : index + 3])
            elif word in _FILLERS or (index - 1 in signed and _says_to_hit([word])):
                continue
            elif not (depth or unused) and (is_measure or word.lower().endswith("-handed")):
                self.name.append(word)
            elif _count_in(word) and not (self.count or depth or unused[-1:] == ["+"]):
                self.count = _count_in(word)
            elif (
                depth
                or word[0] == "/"
                or word in ("+", "per")
                or "+" in unused
                or "per" in unused
                or (looks_numeric(word) and index not in signed)
            ):
                unused.append(word)
                self.has_effect = self.has_effect or depth > 0
            else:
                self.name.append(word)
        if self.count and len(unused) == 1 and not (self.name or looks_numeric(unused[0])):
            self.name, unused, self.has_effect = unused, [], False  # as in `1 (bite)`
        self.unused = unused + self.unused


def _parse_attacks(
    text: str, is_damage_list: bool = False, has_damage_cell: bool = False
) -> list[_Attack]:
    """Split a list of attacks or of damage into its items, and parse each."""
    words = _split_words(text)
    if words[1:2] == ["("] and words[-1] == ")" and words.count("(") == 1 and len(words) > 5:
        is_total = (
            _is_digits(words[0] + words[2]) and has_damage_cell and words[3] not in _SEPARATORS
        )
        words = words[2:-1] if is_total else words  # as in `3 (2 claws, bite)`
    parts: list[list[str]] = [[]]
    depth = 0
    for word, following in zip(words, words[1:] + [""]):
        depth += (word == "(") - (word == ")")
        part = parts[-1]
        is_in_count = word == "or" and not is_damage_list and _is_digits("".join(part) + following)
        if word not in _SEPARATORS or depth > 0 or following in _PERIODS or is_in_count:
            part.append(word)
        elif any([not (_is_signed_number(earlier) or earlier in _FILLERS) for earlier in part]):
            parts.append([])
        elif part and _is_signed_number(part[-1]):
            part += ["to", "hit"]  # A bonus alone belongs to the attack after it.
    parts = [part for part in parts if any([word not in _FILLERS for word in part])]
    return [_Attack(part, is_damage_list, has_damage_cell) for part in parts]


def take_unlabelled_attack(candidate: Candidate, leftovers: dict[str, str]) -> None:
    """Find dice that follow another value, as in `AC 5 1d6/1d6`, and make them the attacks cell.

    `leftovers` holds the text after each value's number. The words that are used are removed from
    it.
    """
    for name in ("ac", "aac", "dac", "move", "hp", "thac0", "attack_bonus", "hd"):
        words = _split_words(leftovers.get(name, ""))
        indexes = [p for p, word in enumerate(words) if as_dice(word) and "d" in word]
        if indexes:
            start = end = indexes[0]
            while start and words[start - 1] not in ",;)" and not looks_numeric(words[start - 1]):
                start -= 1
            start -= 0 < start < end and _is_digits(words[start - 1]) and name != "move"
            if name == "move" and words[start - 1] not in ",;" and words[end - 1] != "(":
                start = end  # A word such as `fly` is not the name of a weapon.
            count = 1
            while words[end + 2 * count - 1 : end + 2 * count + 1] == ["/", words[end]]:
                count += 1
            candidate.typed["attacks"] = " ".join([str(count)][: count - 1] + words[start:])
            candidate.add_doubt("weapon.damage", "Dice with no label were read as the damage")
            leftovers[name] = " ".join(words[:start])
            return


def read_attack(candidate: Candidate) -> None:
    """Fill the weapon's cells from the first attack that does damage.

    That attack's count becomes the number of attacks a turn, and whatever is assumed gets a doubt.
    """
    typed = candidate.typed
    attacks, damages = (
        _take_listed_attacks(candidate),
        _parse_attacks(typed.get("weapon.damage", ""), True),
    )
    index = ([p for p, attack in enumerate(damages or attacks) if attack.dice] + [0])[0]
    attack = attacks[min(index, len(attacks) - 1)] if attacks else _Attack([], False, False)
    if index and attacks and not (damages or attack.count or attacks[0].has_effect):
        attack.count = attacks[0].count  # as in `2 × talons or beak (1d6)`
    if attack.count not in ("", "1"):
        typed["attacks"] = attack.count
    name = _resolve_name_and_bonus(candidate, attack)
    name, dice = typed.get("weapon.name") or name, attack.dice
    _note_unused_words(candidate, attack.unused, [])
    is_harmless = attack.has_effect and not (dice or attack.bonus or "weapon" in attack.unused)
    if damages:
        dice = _choose_damage(candidate, damages[index], attack)
        is_harmless = not (dice or "weapon" in typed["weapon.damage"].lower())
        name = name or ("" if dice else "weapon")
    if is_harmless or (name.lower() in ("none", "unarmed", "nil") and not dice):
        name = ""
    doubts = (
        (is_harmless, "The attack does no damage in dice, so there is no weapon"),
        (candidate.is_block and not (attacks or damages), "No attack was found"),
        (len(attacks) > 1 or len(damages) > 1, "Only the first attack became the weapon"),
        (name and not dice, "With no damage dice, the weapon does 1d6"),
    )
    for applies, message in doubts:
        if applies:
            candidate.add_doubt("weapon.damage", message)
    if dice and not name:
        candidate.add_doubt("weapon.name", "An attack with no name is called “weapon”")
    typed["weapon.name"], typed["weapon.damage"] = name or ("weapon" if dice else ""), dice


def read_spares(candidate: Candidate) -> None:
    """Rewrite spare weapons such as `dagger (1d4), sling 1-4` as the sheet's form takes them.

    The form would otherwise read the dice as part of the name.
    """
    spares = []
    for piece in _split_list(candidate.typed["spares"]):
        words = _split_words(piece)
        indexes = [index for index, word in enumerate(words) if index and as_dice(word)]
        if indexes:
            tail = [word for word in words[indexes[0] :] if word not in ",()"]
            flags = [word.lower() for word in tail if word.lower() in WEAPON_FLAGS]
            spare = _Attack(
                [word for word in tail if word.lower() not in WEAPON_FLAGS], True, False
            )
            candidate.note_left_out("spares", " ".join(spare.unused))
            name = [word for word in words[: indexes[0]] if word not in "():"]
            piece = " ".join(name + [spare.dice] + flags)
        elif piece.strip().lower() in ("", "none"):
            piece = "none"
        elif "?" in words:
            candidate.add_fault(
                "spares", f"Also carries: {quoted(piece.strip())} needs its damage dice."
            )
        else:
            candidate.add_doubt("spares", "With no damage dice, a spare weapon does 1d6")
        spares.append(piece)
    candidate.typed["spares"] = ",".join(spares)


def _split_list(text: str) -> list[str]:
    """Split text at the commas that are outside round brackets."""
    items: list[str] = []
    for piece in text.split(","):
        is_open = items and items[-1].count("(") > items[-1].count(")")
        items.append(f"{items.pop()} {piece}" if is_open else piece)
    return items


def _take_listed_attacks(candidate: Candidate) -> list[_Attack]:
    """Parse and remove the cells that describe attacks, and return those attacks.

    The attacks cell is taken if it is more than a number. The weapon's name is taken if it holds
    dice, and its attacks are then the ones returned.
    """
    typed, attacks = candidate.typed, []
    if whole_number(typed.get("attacks") or "1") is None:
        listed = typed.pop("attacks")
        if listed[:4].strip() in ("1/2", "3/2", "5/2"):
            candidate.add_doubt(
                "attacks", f"Of {quoted(listed[:3])} attacks, the whole ones were taken"
            )
            listed = "12"[listed[0] == "5"] + listed[3:]
        attacks = _parse_attacks(listed, False, "weapon.damage" in typed)
        if not (attacks or candidate.is_block):
            candidate.add_fault(
                "attacks", f"Attack: {quoted(listed)} is not an attack such as 2 × claw (1d4)."
            )
    if any([as_dice(word) for word in _split_words(typed.get("weapon.name", ""))]):
        held = _parse_attacks(typed.pop("weapon.name"))
        held[0].count = attacks[0].count if attacks else ""
        return held
    return attacks


def _choose_damage(candidate: Candidate, damage: _Attack, attack: _Attack) -> str:
    """Return the weapon's damage dice, from the damage cell or else from the attack.

    If the cell is a misprint, or a spreadsheet has words or a flat number there, the whole cell is
    returned, for the form to accept or refuse.
    """
    cell = candidate.typed["weapon.damage"]
    is_flat = damage.dice.endswith("d1") and damage.dice != "1d1"
    if cell != "0" and "weapon" not in cell.lower():
        is_words = candidate.is_block and damage.name
        if not (damage.dice or is_words) or (is_flat and not candidate.is_block):
            return cell
    if attack.dice and damage.dice not in ("", attack.dice):
        candidate.note_left_out("weapon.damage", attack.dice)
    if damage.dice:
        _note_unused_words(
            candidate, [damage.count, damage.bonus] + damage.name + damage.unused, attack.name
        )
    return damage.dice or attack.dice


def _note_unused_words(candidate: Candidate, words: list[str], name: list[str]) -> None:
    """Note words as left out of the damage, unless they just repeat `name` or `or by weapon`."""
    expected = " ".join(name + ["or weapon"]).lower()
    if any([word not in _FILLERS and word.lower() not in expected for word in words]):
        candidate.note_left_out(
            "weapon.damage", " ".join([word for word in words if word not in "()"])
        )


def _resolve_name_and_bonus(candidate: Candidate, attack: _Attack) -> str:
    """Decide what the +1 in `sword +1` means, and return the weapon's name.

    It is stored as the attack bonus, unless the fighter has a bonus or a THAC0 already or it is
    more likely the weapon's magic. In those cases it stays in the name.
    """
    typed, name, bonus = candidate.typed, attack.name, attack.bonus
    plus = whole_number(bonus) or 0
    hit_dice = whole_number(typed.get("hd", "").replace("-", "+").partition("+")[0]) or 0
    is_in_damage = attack.dice.endswith(bonus) and (hit_dice or not attack.count)
    is_magic = 0 < plus < 4 and (is_in_damage or (attack.bonus_index and plus < hit_dice))
    is_magic = is_magic and not attack.is_to_hit
    if bonus and (is_magic or "thac0" in typed or "attack_bonus" in typed):
        candidate.add_doubt(
            "attack_bonus", f"{quoted(bonus)} beside the attack was not taken as the bonus"
        )
        name = name and name[: attack.bonus_index] + [bonus] + name[attack.bonus_index :]
    elif bonus:
        typed["attack_bonus"] = bonus
        if attack.bonus_index and (hit_dice or not attack.count):
            candidate.add_doubt(
                "attack_bonus", "The number beside the attack was read as its bonus"
            )
    return " ".join(name)
