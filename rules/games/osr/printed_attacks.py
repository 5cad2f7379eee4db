"""Attacks and damage as books print them, such as `2 × claw +3 (1d4), 1 × bite (2-8 + poison)`."""

from __future__ import annotations

from rules.engine.errors import quoted
from rules.engine.values.text import tidy, whole_number
from rules.games.common.importer import COUNTS, DIGITS, Candidate, is_number

_BETWEEN = (",", ";", "/", "&", "or", "and")
_PERIODS = ("round", "rd", "turn", "day")
_POINTS = ("point", "points", "pts", "hp", "of")
_FILLERS = _POINTS + ("(", ")", ":", "x", "X", "by", "up", "to", "hit", "each", "damage", "dmg")
# A number before one of these is damage, as in `1d6 + 2 slashing`.
_OF_DAMAGE = _BETWEEN + _FILLERS + ("", "+", "plus", "slashing", "piercing", "bludgeoning")
_UNITS = ("ft", "feet", "foot", "handed", "headed")
_FLAGS = ("natural", "grabs", "flail", "no-flail")


def as_dice(word: str) -> str:
    """Dice as they are, and a range such as 2-8 or 1-6+2 as dice. Empty for any other word."""
    count, d, sides = word.lower().partition("d")
    if d:
        is_dice = not count.strip(DIGITS) and (count or (sides and sides[0] in DIGITS))
        return word if is_dice else ""  # A misprint such as 1dx is refused when it is parsed.
    span, _, plus = word.partition("+")
    low, high, less = [whole_number(end) or 0 for end in (span.split("-") + ["", ""])[:3]]
    if 0 < low < high:
        for number in (low, 1, 2, 3):
            size, left = divmod(high - low + number, number)
            if not left and size in (2, 3, 4, 6, 8, 10, 12, 20):
                return f"{number}d{size}{low - number - less + (whole_number(plus) or 0):+d}"
    return ""


def _words(text: str) -> list[str]:
    """With a sign joined to its number, and a sum or a range that has no spaces kept whole."""
    text = text.replace("[", " ").replace("]", " ").replace("*", "").replace("×", " x ")
    for mark in "(),;/&:":
        text = text.replace(mark, f" {mark} ")
    words = [""]
    for word in tidy(text).split():
        stem, plus, tail = word.rstrip(".").partition("+")
        is_sum = as_dice(stem) and _is_whole(tail)
        for piece in filter(None, [stem + plus + tail] if is_sum else [stem, plus, tail]):
            if words[-1] in ("+", "-") and _is_whole(piece):
                piece = words.pop() + piece
            if _is_whole(words[-1]) and piece[0] == "-" and as_dice(words[-1] + piece):
                piece = words.pop() + piece
            if words[-1].endswith("-") and _is_whole(piece) and as_dice(words[-1] + piece):
                piece = words.pop() + piece
            if words[-1] == "/" and _is_signed(piece) and _is_signed(words[-2]):
                piece = words.pop() + piece  # as in `+5/+0`
            words.append(piece)
    return words[1:]


def _is_whole(word: str) -> bool:
    return word != "" and not word.strip(DIGITS)


def _is_signed(word: str) -> bool:
    return word[:1] in "+-" and _is_whole(word[1:])


def _ends_damage(words: list[str]) -> bool:
    """Whether a number before these words is damage, unlike that in `1d4 + 1 level lost`."""
    first, second = ([word for word in words if word not in _POINTS] + ["", ""])[:2]
    return first in _OF_DAMAGE and second not in _PERIODS and not _says_to_hit(words)


def _says_to_hit(words: list[str]) -> bool:
    said = " ".join(words[:2]).lower()
    return said == "to hit" or said.partition(" ")[0] in ("to-hit", "melee")


def _leads_dice(words: list[str]) -> bool:
    """Whether a number before these words is only an average or a range, as in `5 (1d6+2)`."""
    start = words[:1] == [")"]
    opening, dice, closing = (words[start:] + ["", "", ""])[:3]
    return opening + closing == "()" and as_dice(dice) != ""


def _count_in(word: str) -> str:
    if word.lower() in COUNTS:
        return str(COUNTS.index(word.lower()) + 2)
    return word.strip("xX") if _is_whole(word.strip("xX")) else ""


class _Attack:
    """One of a list of attacks, or of a list of their damage."""

    def __init__(self, words: list[str], is_damage: bool, has_damage: bool) -> None:
        self.count = self.bonus = self.dice = ""
        self.is_to_hit = False  # the text says so of the bonus, which is then no weapon's magic
        self.name: list[str] = []
        self.bonus_place = 0  # among the words of the name
        self.rest: list[str] = []  # what has no place on a sheet
        self.has_effect = False  # words in brackets, where damage would be
        if not is_damage:
            words = self._take_count(words, has_damage)
        for place, word in enumerate(words):
            may_be_flat = words[place - 1] == "(" if place else is_damage
            tail = words[place + 1 :]
            if may_be_flat and tail[:1] == ["to"] and as_dice(f"{word}-{''.join(tail[1:2])}"):
                word, tail = f"{word}-{tail[1]}", tail[2:]
            is_flat = may_be_flat and _is_whole(word.strip("0")) and _ends_damage(tail)
            is_flat = is_flat and not _leads_dice(tail)
            is_time = "".join(tail[:1]).rstrip("s") in _PERIODS
            if is_flat or (as_dice(word) and not is_time):
                self._take_dice(word + "d1" if is_flat else word, tail)
                words = words[:place]
                break
        self._take_name(words)
        if self.dice and not is_damage:
            self._take_trailing()

    def _take_count(self, words: list[str], has_damage: bool) -> list[str]:
        """Of `1 to 4`, or of dice where the damage is elsewhere, the least."""
        if len(words) > 1 and as_dice(words[0]) and (words[1] == "x" or has_damage):
            self.count, size = "1" if "d" in words[0] else words[0].partition("-")[0], 1
        elif len(words) > 2 and _is_whole(words[0] + words[2]) and words[1] in ("to", "or"):
            self.count, size = words[0], 3
        else:
            return words
        self.rest = words[:size]
        return words[size:]

    def _take_dice(self, word: str, tail: list[str]) -> None:
        stem, plus, number = word.partition("+")
        if plus and "".join(tail[:1])[:5].lower() in ("level", "point") and not _ends_damage(tail):
            word, tail = stem, [plus + number] + tail
        elif tail and _is_signed(tail[0]) and not plus and _ends_damage(tail[1:]):
            word, tail = word + tail[0], tail[1:]
        self.dice = as_dice(word) or as_dice(stem)
        self.rest += tail

    def _take_trailing(self) -> None:
        """A count or a bonus after the dice, as in `(1d4) × 2` and `(1d6, +5 to hit)`."""
        rest = [word for word in self.rest if word not in ",)"]
        text = "".join(rest).lower()
        if not self.count and self.rest[:1] == [")"] and text[:1] == "x" and _is_whole(text[1:]):
            self.count, self.rest = text[1:], []
        elif rest and _is_signed(rest[0]) and not self.bonus:
            is_said = len(rest) < 4 and _says_to_hit(rest[1:])
            if is_said or self.rest == [")", rest[0]]:
                self.bonus, self.bonus_place, self.is_to_hit = rest[0], len(self.name), is_said
                self.rest = []

    def _take_name(self, words: list[str]) -> None:
        """Of the signed numbers in `+3 sword +9`, the last is the bonus."""
        signed = [place for place, word in enumerate(words) if _is_signed(word)]
        depth = 0
        rest: list[str] = []
        for place, word in enumerate(words):
            depth += (word == "(") - (word == ")")
            is_measure = "".join(words[place + 1 : place + 2]).lower() in _UNITS
            if place in signed[-1:]:
                self.bonus, self.bonus_place = word, len(self.name)
                self.is_to_hit = _says_to_hit(words[place + 1 : place + 3])
            elif word in _FILLERS or (place - 1 in signed and _says_to_hit([word])):
                continue
            elif not (depth or rest) and (is_measure or word.lower().endswith("-handed")):
                self.name.append(word)
            elif _count_in(word) and not (self.count or depth or rest[-1:] == ["+"]):
                self.count = _count_in(word)
            elif (
                depth
                or word[0] == "/"
                or word in ("+", "per")
                or "+" in rest
                or "per" in rest
                or (is_number(word) and place not in signed)
            ):
                rest.append(word)
                self.has_effect = self.has_effect or depth > 0
            else:
                self.name.append(word)
        if self.count and len(rest) == 1 and not (self.name or is_number(rest[0])):
            self.name, rest, self.has_effect = rest, [], False  # as in `1 (bite)`
        self.rest = rest + self.rest


def _attacks(text: str, is_damage: bool = False, has_damage: bool = False) -> list[_Attack]:
    words = _words(text)
    if words[1:2] == ["("] and words[-1] == ")" and words.count("(") == 1 and len(words) > 5:
        is_total = _is_whole(words[0] + words[2]) and has_damage and words[3] not in _BETWEEN
        words = words[2:-1] if is_total else words  # as in `3 (2 claws, bite)`
    parts: list[list[str]] = [[]]
    depth = 0
    for word, following in zip(words, words[1:] + [""]):
        depth += (word == "(") - (word == ")")
        part = parts[-1]
        is_in_count = word == "or" and not is_damage and _is_whole("".join(part) + following)
        if word not in _BETWEEN or depth > 0 or following in _PERIODS or is_in_count:
            part.append(word)
        elif any([not (_is_signed(earlier) or earlier in _FILLERS) for earlier in part]):
            parts.append([])
        elif part and _is_signed(part[-1]):
            part += ["to", "hit"]  # A bonus alone belongs to the attack after it.
    parts = [part for part in parts if any([word not in _FILLERS for word in part])]
    return [_Attack(part, is_damage, has_damage) for part in parts]


def unlabelled_attack(candidate: Candidate, rests: dict[str, str]) -> None:
    """Take dice that follow another value, as in `AC 5 1d6/1d6`, out of `rests` for the attack."""
    for name in ("ac", "aac", "dac", "move", "hp", "thac0", "attack_bonus", "hd"):
        words = _words(rests.get(name, ""))
        places = [p for p, word in enumerate(words) if as_dice(word) and "d" in word]
        if places:
            start = end = places[0]
            while start and words[start - 1] not in ",;)" and not is_number(words[start - 1]):
                start -= 1
            start -= 0 < start < end and _is_whole(words[start - 1]) and name != "move"
            if name == "move" and words[start - 1] not in ",;" and words[end - 1] != "(":
                start = end  # `fly` is no weapon
            count = 1
            while words[end + 2 * count - 1 : end + 2 * count + 1] == ["/", words[end]]:
                count += 1
            candidate.typed["attacks"] = " ".join([str(count)][: count - 1] + words[start:])
            candidate.doubt("weapon.damage", "Dice with no label were read as the damage")
            rests[name] = " ".join(words[:start])
            return


def read_attack(candidate: Candidate) -> None:
    """Make the first attack that does damage the weapon, and its count the actions a turn."""
    typed = candidate.typed
    attacks, harms = _listed_attacks(candidate), _attacks(typed.get("weapon.damage", ""), True)
    place = ([p for p, attack in enumerate(harms or attacks) if attack.dice] + [0])[0]
    attack = attacks[min(place, len(attacks) - 1)] if attacks else _Attack([], False, False)
    if place and attacks and not (harms or attack.count or attacks[0].has_effect):
        attack.count = attacks[0].count  # as in `2 × talons or beak (1d6)`
    if attack.count not in ("", "1"):
        typed["attacks"] = attack.count
    name = _name_and_bonus(candidate, attack)
    name, dice = typed.get("weapon.name") or name, attack.dice
    _leave_out(candidate, attack.rest, [])
    is_harmless = attack.has_effect and not (dice or attack.bonus or "weapon" in attack.rest)
    if harms:
        dice = _damage(candidate, harms[place], attack)
        is_harmless = not (dice or "weapon" in typed["weapon.damage"].lower())
        name = name or ("" if dice else "weapon")
    if is_harmless or (name.lower() in ("none", "unarmed", "nil") and not dice):
        name = ""
    doubts = (
        (is_harmless, "The attack does no damage in dice, so there is no weapon"),
        (candidate.is_block and not (attacks or harms), "No attack was found"),
        (len(attacks) > 1 or len(harms) > 1, "Only the first attack became the weapon"),
        (name and not dice, "With no damage dice, the weapon does 1d6"),
    )
    for applies, words in doubts:
        if applies:
            candidate.doubt("weapon.damage", words)
    if dice and not name:
        candidate.doubt("weapon.name", "An attack with no name is called “weapon”")
    typed["weapon.name"], typed["weapon.damage"] = name or ("weapon" if dice else ""), dice


def read_spares(candidate: Candidate) -> None:
    """Rewrite `dagger (1d4), sling 1-4` as the form takes it, or the dice would be the name."""
    spares = []
    for piece in _outside_brackets(candidate.typed["spares"]):
        words = _words(piece)
        places = [place for place, word in enumerate(words) if place and as_dice(word)]
        if places:
            tail = [word for word in words[places[0] :] if word not in ",()"]
            flags = [word.lower() for word in tail if word.lower() in _FLAGS]
            spare = _Attack([word for word in tail if word.lower() not in _FLAGS], True, False)
            candidate.left_out("spares", " ".join(spare.rest))
            name = [word for word in words[: places[0]] if word not in "():"]
            piece = " ".join(name + [spare.dice] + flags)
        elif piece.strip().lower() in ("", "none"):
            piece = "none"
        elif "?" in words:
            candidate.fault(
                "spares", f"Also carries: {quoted(piece.strip())} needs its damage dice."
            )
        else:
            candidate.doubt("spares", "With no damage dice, a spare weapon does 1d6")
        spares.append(piece)
    candidate.typed["spares"] = ",".join(spares)


def _outside_brackets(text: str) -> list[str]:
    """The items of a list, each with whatever is in its brackets."""
    items: list[str] = []
    for piece in text.split(","):
        is_open = items and items[-1].count("(") > items[-1].count(")")
        items.append(f"{items.pop()} {piece}" if is_open else piece)
    return items


def _listed_attacks(candidate: Candidate) -> list[_Attack]:
    """Taken out of the cells for attacks and for the weapon, if those hold more than they ask."""
    typed, attacks = candidate.typed, []
    if whole_number(typed.get("attacks") or "1") is None:
        listed = typed.pop("attacks")
        if listed[:4].strip() in ("1/2", "3/2", "5/2"):
            candidate.doubt(
                "attacks", f"Of {quoted(listed[:3])} attacks, the whole ones were taken"
            )
            listed = "12"[listed[0] == "5"] + listed[3:]
        attacks = _attacks(listed, False, "weapon.damage" in typed)
        if not (attacks or candidate.is_block):
            candidate.fault(
                "attacks", f"Attack: {quoted(listed)} is not an attack such as 2 × claw (1d4)."
            )
    if any([as_dice(word) for word in _words(typed.get("weapon.name", ""))]):
        held = _attacks(typed.pop("weapon.name"))
        held[0].count = attacks[0].count if attacks else ""
        return held
    return attacks


def _damage(candidate: Candidate, harm: _Attack, attack: _Attack) -> str:
    """Dice; or the whole cell, to be refused, if it is a misprint or a spreadsheet's words."""
    cell = candidate.typed["weapon.damage"]
    is_flat = harm.dice.endswith("d1") and harm.dice != "1d1"
    if cell != "0" and "weapon" not in cell.lower():
        is_words = candidate.is_block and harm.name
        if not (harm.dice or is_words) or (is_flat and not candidate.is_block):
            return cell
    if attack.dice and harm.dice not in ("", attack.dice):
        candidate.left_out("weapon.damage", attack.dice)
    if harm.dice:
        _leave_out(candidate, [harm.count, harm.bonus] + harm.name + harm.rest, attack.name)
    return harm.dice or attack.dice


def _leave_out(candidate: Candidate, words: list[str], name: list[str]) -> None:
    """Unless they only repeat the attack's name, or say `or by weapon`."""
    said = " ".join(name + ["or weapon"]).lower()
    if any([word not in _FILLERS and word.lower() not in said for word in words]):
        candidate.left_out("weapon.damage", " ".join([word for word in words if word not in "()"]))


def _name_and_bonus(candidate: Candidate, attack: _Attack) -> str:
    """The +1 of `sword +1` is the attack bonus, unless it is more likely the weapon's magic."""
    typed, name, bonus = candidate.typed, attack.name, attack.bonus
    plus = whole_number(bonus) or 0
    hit_dice = whole_number(typed.get("hd", "").replace("-", "+").partition("+")[0]) or 0
    is_in_damage = attack.dice.endswith(bonus) and (hit_dice or not attack.count)
    is_magic = 0 < plus < 4 and (is_in_damage or (attack.bonus_place and plus < hit_dice))
    is_magic = is_magic and not attack.is_to_hit
    if bonus and (is_magic or "thac0" in typed or "attack_bonus" in typed):
        candidate.doubt(
            "attack_bonus", f"{quoted(bonus)} beside the attack was not taken as the bonus"
        )
        name = name and name[: attack.bonus_place] + [bonus] + name[attack.bonus_place :]
    elif bonus:
        typed["attack_bonus"] = bonus
        if attack.bonus_place and (hit_dice or not attack.count):
            candidate.doubt("attack_bonus", "The number beside the attack was read as its bonus")
    return " ".join(name)
