"""What the d20 games' stat blocks and spreadsheets share.

Each game's importer is kept beside this, since together they pack much smaller. Text comes from the
reader in small letters, with spaces between words and marks.
"""

from __future__ import annotations

from typing import Any

from rules.engine.errors import quoted
from rules.engine.values.kinds import Data
from rules.engine.values.records import Field
from rules.engine.values.text import whole_number
from rules.games.common.importer import (
    NAME_ROW,
    OTHER_ROW,
    SIZE_ROW,
    Candidate,
    Importer,
    Labels,
    is_dice,
    is_number,
)
from rules.games.d20.records import SIZES

_SPELLINGS = {
    "hp": "hp hitpoints maxhp",
    "ac": "ac armorclass armourclass",
    "initiative": "init initiative",
    "strength": "str strength",
    "dexterity": "dex dexterity",
}
_ROWS = {
    NAME_ROW: "name",
    SIZE_ROW: "size type sizetype size/type sizeandtype size&type typesize creaturetype race",
    OTHER_ROW: "attack saves savingthrows abilities organization organisation treasure alignment "
    "advancement leveladjustment climateterrain source",
}
# Parts of the names of weapons that are held, and not natural.
_HEAVY = "great halberd glaive pike maul longspear falchion scythe"
_LIGHT = "dagger shortsword handaxe light kukri sickle knife"
_HELD = (
    "sword axe mace club spear hammer flail staff pick lance scimitar rapier whip "
    "trident javelin star blade chain"
)
_NOT_HIT_POINTS = (
    "if vs persistent bleed drain str dex con wis cha strength dexterity "
    "constitution wisdom charisma"
)
_MOST_WEAPONS = 7


def has(text: str, words: str) -> bool:
    return bool(find(text, "#", words.split()))


def upto(text: str, marks: str) -> str:
    for mark in marks.split("|"):
        text = f" {text} ".partition(f" {mark} ")[0].strip()
    return text


def after(text: str, phrase: str) -> str:
    return f" {text} ".partition(f" {phrase} ")[2]


def numbers(text: str) -> list[str]:
    return [word for word in text.split() if is_number(word) and whole_number(word) is not None]


def find(text: str, patterns: str, among: Any = ()) -> str:
    """The first number, or word `among` these, to stand for the # of a pattern."""
    found, text = (len(text) + 1, ""), f" {text} "
    for word in among or numbers(text):
        for pattern in patterns.split("|"):
            place = text.find(f" {pattern.replace('#', word)} ")
            if place >= 0:
                found = min(found, (place, word))
    return found[1]


def from_dice(text: str) -> str:
    """From its first dice to the end of their clause."""
    for word in text.split():
        if is_dice(word):
            return upto(f"{word} {after(text, word)}", ".|;|,")
    return ""


class D20Importer(Importer[Any]):
    """While a block is read, `candidate` is it, and `weapons` are its attacks so far."""

    unused = "Ranged attacks, spells and abilities that have no part in grappling are not used"
    needs: tuple[str, ...] = ("size", "hp", "ac", "strength", "dexterity")
    grips = ("hands 2", "")  # how a two-handed weapon is typed, and a light one

    def __init__(self, figures: dict[str, str], worded: dict[str, str], titles: str = "") -> None:
        """Labels that come before numbers, which are also headers; before words; after a name."""
        figures = _SPELLINGS | figures
        self.aliases = figures | {
            "weapon.bonus": "tohit attackbonus attack",
            "weapon.damage": "dmg",
            "weapon.name": "weapon",
        }
        # These have no use here, but each ends the value before it.
        others = {
            "hd": "hitdice",
            "number": "con int wis cha",
            "other": "speed senses languages skills ranged space spacereach actions "
            "specialqualities spelllikeabilities( statistics environment",
            "feats": "feats",
        }
        numeric = tuple(figures) + ("hd", "number")
        self.labels = Labels(figures | others | worded | _ROWS, ("ac", "hp", "hd"), numeric)
        self.labels.sizes, self.labels.titles = SIZES, titles.split()

    def columns(self, inputs: tuple[Field, ...]) -> tuple[Field, ...]:
        self.kinds: dict[str, Any] = {field.name: field.kind for field in inputs}
        # Unlike what is under “Also carries”, the first of these is put in hand.
        return inputs + (Field("weapons", self.kinds["spares"], "Weapons"),)

    def field_of(self, column: str) -> str:
        return "spares" if column == "weapons" else column

    def values(self, meaning: str) -> list[str]:
        return [mention[1] for mention in self.candidate.mentions if mention[0] == meaning]

    def value(self, meaning: str) -> str:
        return "".join(self.values(meaning)[:1])

    def left_out(self, field: str, text: str) -> None:
        text = " ".join(text.split()[:8])
        self.candidate.left_out(
            field, text.replace("( ", "(").replace(" )", ")").replace(" ,", ",")
        )

    def take(self, names: str, text: str = "") -> None:
        """Each value's first number. Any other close behind it is marked."""
        for name in names.split():
            first, _, rest = upto(text or self.value(name), ";|.|touch").partition(" ")
            if is_number(first):
                self.candidate.typed[name] = first
                if numbers(rest[:30].replace("+", "_").replace("-", "_")) and (
                    rest[0] != "," or name == "ac"
                ):
                    self.left_out(name, rest)

    def damage(self, name: str, text: str, known: str = "_") -> str:
        """The sum of `1d8+4 piercing plus 3 (1d6) fire`. What else it does is marked."""
        sums = []
        for place, part in enumerate(text.replace(" and ", " plus ").split(" plus ")):
            near = " ".join(part.split()[: 7 if place else 2])
            if is_number(near) and not has(near, _NOT_HIT_POINTS):
                sums.append((from_dice(part[:18]) or near).split()[0].partition("/")[0])
            elif not has(near, known):
                self.candidate.doubt("", f"Other effects of {quoted(name)} were left out")
        return "+".join(sums) or "0"

    def ability(self, name: str, text: str, size: str = "", **figures: str) -> None:
        """Constricting or swallowing."""
        words = [self.damage(name, upto(from_dice(text), ")")), size]
        for key in figures:
            words += [key, figures[key]] * bool(figures[key])
        if words[0] == "0" or "" in figures.values():
            self.candidate.doubt(name, "Not all of its numbers were found")
        self.candidate.typed[name] = " ".join(words)

    def read(self) -> None:
        """All that is the game's own."""

    def from_block(self, candidate: Candidate) -> list[Candidate]:
        self.candidate = candidate
        self.weapons: list[list[str]] = []  # a name, a bonus, damage, and any more words
        typed, dice = candidate.typed, self.value("hd")
        self.take("ac")
        self.take("hp", find(dice.replace(" , ", ""), "( # hp"))
        if dice.count(" hp )") > 1:
            candidate.fault("hp", "several creatures stand side by side. Paste one at a time.")
        for name in ("ac", "hp"):
            for text in self.values(name)[1:]:
                self.left_out(name, text)
        typed["initiative"] = find(self.value("initiative"), "#")
        typed["feats"] = self.among("feats", self.value("feats"))
        self.read()
        self._arm()
        return super().from_block(candidate)

    def among(self, name: str, text: str) -> str:
        text = text.lower().replace(" ", "-")
        return ",".join([word for word in self.kinds[name].kind.options if word in text])

    def grip(self, name: str) -> str | None:
        """The words that say how a weapon of this name is held, or None if it is natural."""
        heavy, light, held = [
            any([part in name.replace("t s", "ts") for part in parts.split()])
            for parts in (_HEAVY, _LIGHT, _HELD)
        ]
        if "spike" in name.split() or not (heavy or light or held):
            return None
        return self.grips[not heavy] if heavy or light else ""

    def _arm(self) -> None:
        typed = self.candidate.typed
        names: list[str] = []
        for weapon in self.weapons:
            words = [
                word
                for word in weapon[0].split()
                if "a" <= word < "{" and word[1:] and "action" not in word and word != "single"
            ]
            name = " ".join(words[-4:]) or "attack"
            weapon[0] = "other " * names.count(name) + name
            # The form has no input for the grab of a weapon in hand.
            grip = None if "grab" in weapon else self.grip(name)
            field = "naturals" if grip is None else "weapons"
            names.append(name)
            if len(names) > _MOST_WEAPONS:
                self.left_out("naturals", name)
            else:
                typed[field] = f"{typed.get(field, '')},{' '.join(weapon)} {grip or ''}"
        if not names:
            self.candidate.doubt("naturals", "No melee attack was found")

    def prepare(self, candidate: Candidate, house: Any) -> None:
        typed = candidate.typed
        for name in ("feats", "immune"):
            if typed.get(name):
                for item in typed[name].split(","):
                    candidate.left_out(name, "" if self.among(name, item) else item)
                typed[name] = self.among(name, typed[name])
        if typed.get("weapon.name", "").lower() == "none":
            del typed["weapon.name"]
        if "weapon.bonus" in typed or "weapon.damage" in typed:
            typed.setdefault("weapon.name", "weapon")

    def finish(self, candidate: Candidate) -> None:
        plain = candidate.plain
        listed = plain.pop("weapons", [])
        held = [weapon for weapon in listed if not weapon["natural"]]
        naturals = [weapon for weapon in listed if weapon["natural"]]
        if held:
            if "weapon" not in plain:
                plain["weapon"] = held.pop(0)
            plain["spares"] = held + plain.get("spares", [])
        if naturals:
            plain["naturals"] = naturals + plain.get("naturals", [])

    def as_script(self, plain: dict[str, Data]) -> dict[str, Data]:
        script: dict[str, Data] = {"name": ""}
        # A script puts the first of its `weapons` in hand, so an empty hand keeps `spares` apart.
        listed = ("weapon", "spares", "naturals") if "weapon" in plain else ("naturals",)
        for name in sorted(plain, reverse=True):  # so that the weapon in hand comes first
            value = plain[name]
            if name in listed:
                script.setdefault("weapons", []).extend([value] if name == "weapon" else value)
            elif name[:4] in ("cmb_", "cmd_"):
                script.setdefault(name[:4] + "for", {})[name[4:].replace("_", "-")] = value
            else:
                script[name] = value
        return script
