"""A PF2 character from Pathbuilder's export, which gives ranks and scores but few totals."""

from __future__ import annotations

from rules.engine.errors import Invalid, quoted
from rules.engine.values.kinds import Data, Kind
from rules.engine.values.text import whole_number
from rules.games.common.importer import MISSHAPEN, Candidate, is_dice, is_number
from rules.games.d20.importing.pf2_weapons import RANGED, likeness, traits_of
from rules.games.d20.records import MOST_LISTED_WEAPONS, SIZES, UNARMED, ability_modifier

_UNNAMED = "Unknown Adventurer"  # what Pathbuilder calls every character until it is named
_SIZES = SIZES[SIZES.index("tiny") :]  # by the export's number
_RANKS = (("trained", 2), ("expert", 4), ("master", 6), ("legendary", 8))
_ARMORS = ("unarmored", "light", "medium", "heavy")
_STRIKING = ("", "striking", "greaterStriking", "majorStriking")  # by the dice that each adds
_RESILIENT = ("", "resilient", "greaterResilient", "majorResilient")  # by the bonus of each
_ITEM, _CIRCUMSTANCE = "Item Bonus", "Circumstance Bonus"
_POTENCY = "Potency Bonus"  # stands in for the item bonus, under Automatic Bonus Progression
_PASSING = ("Status Bonus", _CIRCUMSTANCE)
_SHEET_TRAITS = ("agile", "grapple", "trip", "shove", "disarm")
# Damage of any other kind, such as precision or bleed, does not simply add to every hit.
_DAMAGE_TYPES = (
    "acid bludgeoning cold electricity fire force mental piercing poison slashing sonic spirit"
)
_LONGEST_WEAPON_NAME = 40


def read_character(build: Data, weapon_kind: Kind) -> Candidate:
    """`weapon_kind` parses a weapon as the sheet's form takes it."""
    character = _Character(build)
    candidate = character.candidate
    numbers = character.numbers()
    arsenal = _Arsenal(character, weapon_kind)
    numbers.append(("unarmed", "Unarmed", arsenal.unarmed_modifier()))
    size = _whole(build["size"])
    if size < 0:
        raise ValueError(size)
    candidate.typed = {name: str(number) for name, _, number in numbers} | {
        "name": (build["name"] or "").strip(),
        "size": _SIZES[size],
        "feats": "titan-wrestler" * character.has("Titan Wrestler"),
    }
    if candidate.typed["name"] == _UNNAMED:
        candidate.doubt_name()
    candidate.plain = {"weapons": arsenal.weapons}
    candidate.source = "\n".join(
        [candidate.typed["name"], f"Level {character.level}, {_SIZES[size]}"]
        + [f"{label} {number}" for _, label, number in numbers]
        + arsenal.lines
    )
    return candidate


class _Character:
    def __init__(self, build: Data) -> None:
        self.build, self.level = build, _whole(build["level"])
        self.candidate = Candidate(1, "")
        self.candidate.is_block = True
        feats = build.get("feats") or []
        self._features = [feat[0] for feat in feats] + (build.get("specials") or [])
        self._assured = [feat[1] for feat in feats if feat[0] == "Assurance"]
        self._adds_level = self._is_level_in_armor_class()
        if not self._adds_level:
            self.candidate.doubt(
                "", "The armor class shows proficiency without level, so none was added"
            )

    def _is_level_in_armor_class(self) -> bool:
        """Only this shows whether the table plays with Proficiency without Level."""
        bonus = (self.build.get("acTotal") or {}).get("acProfBonus")
        ranks = [self.build["proficiencies"].get(armor) for armor in _ARMORS]
        return not bonus or bonus not in ranks or bonus - self.level in [r for r in ranks if r]

    def has(self, feature: str) -> bool:
        return feature in self._features

    def modifier(self, ability: str) -> int:
        return ability_modifier(_whole(self.build["abilities"][ability]))

    def rank(self, name: str) -> int:
        """0 if untrained, and then 2, 4, 6 or 8."""
        return _whole(self.build["proficiencies"][name])

    def proficiency(self, rank: int) -> int:
        return rank + self.level if rank and self._adds_level else rank

    def numbers(self) -> list[tuple[str, str, int]]:
        """Each has its field of the sheet and its label."""
        rune = self._resilient_rune()
        numbers = [
            ("hp", "HP", self._hit_points()),
            ("initiative", "Initiative", self._initiative()),
            ("acrobatics", "Acrobatics", self._skill("Acrobatics", "dex")),
            ("athletics", "Athletics", self._skill("Athletics", "str")),
            ("fortitude", "Fortitude", self._save("Fortitude", "con", rune)),
            ("reflex", "Reflex", self._save("Reflex", "dex", rune)),
        ]
        armor_class = (self.build.get("acTotal") or {}).get("acTotal")
        if armor_class is not None:
            numbers.insert(0, ("ac", "AC", _whole(armor_class)))
        if "Athletics" in self._assured:
            numbers.append(("assurance", "Assurance", 10 + self._skill_proficiency("athletics")))
        elif not all(self._assured):
            self.candidate.doubt("assurance", "The export does not say which skill has Assurance")
        return numbers

    def _hit_points(self) -> int:
        given = self.build["attributes"]
        if "bonushp" not in given or "bonushpPerLevel" not in given:
            self.candidate.doubt("hp", "The export does not give all bonus hit points")
        once = _whole(given["ancestryhp"]) + _whole(given.get("bonushp", 0))
        each = _whole(given["classhp"]) + _whole(given.get("bonushpPerLevel", 0))
        return once + (each + self.modifier("con")) * self.level

    def _initiative(self) -> int:
        feat = [(_CIRCUMSTANCE, 2)] * self.has("Incredible Initiative")
        bonus = self._bonus("initiative", ("Perception", "Initiative"), feat)
        return self.proficiency(self.rank("perception")) + self.modifier("wis") + bonus

    def _save(self, label: str, ability: str, rune: int) -> int:
        bonus = self._bonus(label.lower(), (label,), [(_ITEM, rune)])
        return self.proficiency(self.rank(label.lower())) + self.modifier(ability) + bonus

    def _skill(self, label: str, ability: str) -> int:
        bonus = self._bonus(label.lower(), (label,), [])
        return self._skill_proficiency(label.lower()) + self.modifier(ability) + bonus

    def _skill_proficiency(self, skill: str) -> int:
        rank, level = self.rank(skill), self.level
        if rank or not self._adds_level:
            return self.proficiency(rank)
        if self.has("Eclectic Skill"):
            return level
        if self.has("Untrained Improvisation") or self.has("Clever Improviser"):
            return max(0, level - (level < 7) - (level < 5))
        return 0

    def _resilient_rune(self) -> int:
        best = 0
        for armor in self.build.get("armor") or []:
            rune = (armor.get("worn") and armor.get("res")) or ""
            if rune in _RESILIENT:
                best = max(best, _RESILIENT.index(rune))
            else:
                self.candidate.doubt("fortitude", f"The rune {quoted(rune)} was left out")
        return best

    def _bonus(self, field: str, labels: tuple[str, ...], others: list[tuple[str, int]]) -> int:
        """Those listed under `labels`, with `others`. Bonuses of one type do not stack."""
        bonuses = list(others)
        for label in labels:
            listed = (self.build.get("mods") or {}).get(label) or {}
            for kind in sorted(listed):
                amount = _whole(listed[kind])
                bonuses.append((_ITEM if kind == _POTENCY else kind, amount))
                if amount and kind in _PASSING:
                    self.candidate.doubt(
                        field, f"A {quoted(kind)} of {amount:+d} was counted, and may not last"
                    )
        total = 0
        for kind in {kind for kind, _ in bonuses}:
            amounts = [0] + [amount for each, amount in bonuses if each == kind]
            total += max(amounts) + min(amounts)  # the best bonus and the worst penalty
        return total


class _Arsenal:
    """A character's melee weapons. The export gives no traits, and does not say what is ranged."""

    def __init__(self, character: _Character, kind: Kind) -> None:
        self._character, self._candidate, self._kind = character, character.candidate, kind
        self.weapons: list[Data] = []  # as a script gives them
        self.lines: list[str] = []  # for the preview
        for listed in character.build.get("weapons") or []:
            if len(self.weapons) == MOST_LISTED_WEAPONS:
                self._doubt(
                    f"A sheet has room for {MOST_LISTED_WEAPONS} weapons, so the rest were left out"
                )
                break
            earlier = list(self._candidate.doubts)
            try:
                self._add(listed)
            except MISSHAPEN:
                self._candidate.doubts = earlier
                name = listed.get("name") if isinstance(listed, dict) else None
                subject = quoted(name) if isinstance(name, str) else "A weapon"
                self._doubt(f"{subject} could not be read, and was left out")
        if len([weapon for weapon in self.weapons if not weapon["natural"]]) > 1:
            self._candidate.doubt(
                "weapon.name", "The export does not say which weapon is in hand, so the first is"
            )

    def _doubt(self, words: str) -> None:
        self._candidate.doubt("", words)

    def unarmed_modifier(self) -> int:
        character = self._character
        for weapon in self.weapons:
            if weapon["name"] == UNARMED:
                return _whole(weapon["bonus"])
        self._candidate.doubt(
            "unarmed", "No Fist is listed, so a punch has no runes, and no Strength in its damage"
        )
        ability = max(character.modifier("str"), character.modifier("dex"))
        return character.proficiency(character.rank("unarmed")) + ability

    def _add(self, listed: Data) -> None:
        title = listed["name"].strip()
        traits = self._traits(title, listed)
        if RANGED in traits:
            self.lines.append(f"Ranged {title}")
            return
        attack, plus = self._totals(title, listed, traits)
        dice = f"{1 + _STRIKING.index(listed.get('str') or '')}{listed['die']}"
        if not is_dice(dice) or not listed["die"].startswith("d"):
            raise ValueError(dice)
        if listed.get("increasedDice"):
            self._doubt(f"The dice of {quoted(title)} are increased, so check its damage")
        words = [trait for trait in _SHEET_TRAITS if trait in traits]
        if "two-handed" in traits or f"two-hand-{listed['die']}" in traits:
            words.append("hands 2")
        if "free-hand" in traits:
            self._doubt(f"{quoted(title)} leaves the hand free, so it is played as natural")
        if "free-hand" in traits or listed.get("prof") == "unarmed":
            words.append("natural")
        damage = self._with_extra_damage(title, listed, f"{dice}{plus:+d}")
        name = self._unused_name(title, listed)
        weapon = self._kind.parse(f"{name} {attack:+d} {damage} {' '.join(words)}")
        self.weapons.append(weapon)
        self.lines.append(f"Melee {title} {attack:+d}, Damage {weapon['damage']}")

    def _traits(self, title: str, listed: Data) -> list[str]:
        name, _, use = title.partition(" - ")  # A combination weapon is listed once for each use.
        if use == "Ranged":
            return [RANGED]
        if listed.get("prof") == "unarmed":
            if name == "Fist":
                return ["agile", "finesse"]
            self._doubt(f"The export does not give the traits or range of {quoted(title)}")
            return []
        traits = traits_of(name)
        if traits is not None:
            return traits
        base, traits = likeness(name)
        if traits is None:
            self._doubt(
                f"{quoted(title)} is not a weapon that Clinch knows, so it was taken for a "
                "one-handed melee weapon with no traits"
            )
        elif RANGED in traits:
            self._doubt(f"{quoted(title)} was taken for a ranged weapon, and left out")
        else:
            self._doubt(f"{quoted(title)} was taken for a kind of {_in_small_letters(base)}")
        return traits or []

    def _totals(self, title: str, listed: Data, traits: list[str]) -> tuple[int, int]:
        """The attack modifier, and the number that is added to the damage dice."""
        attack, plus = listed.get("attack"), listed.get("damageBonus")
        if attack is None or plus is None:
            self._doubt(f"The export has no totals for {quoted(title)}, so they were worked out")
            worked_out = self._worked_out(title, listed, traits)
            attack = worked_out[0] if attack is None else attack
            plus = worked_out[1] if plus is None else plus
        return _whole(attack), _whole(plus)

    def _worked_out(self, title: str, listed: Data, traits: list[str]) -> tuple[int, int]:
        character = self._character
        specific = character.build.get("specificProficiencies") or {}
        ranks = [rank for word, rank in _RANKS if title in specific.get(word, ())]
        rank = max(ranks + [character.rank(listed["prof"])])
        strength = character.modifier("str")
        ability = max(strength, character.modifier("dex")) if "finesse" in traits else strength
        attack = character.proficiency(rank) + ability + _whole(listed.get("pot") or 0)
        # Specialization adds 2, 3 or 4 from expert up, and the greater one twice that.
        is_greater = character.has("Greater Weapon Specialization")
        times = 2 if is_greater else int(character.has("Weapon Specialization"))
        return attack, strength + (times * rank // 2 if rank > 2 else 0)

    def _with_extra_damage(self, title: str, listed: Data, damage: str) -> str:
        for extra in listed.get("extraDamage") or []:
            text = extra if isinstance(extra, str) else "?"
            amount, _, kind = text.strip().lstrip("+").partition(" ")
            total = f"{damage}+{amount}"
            if kind.strip().lower() in _DAMAGE_TYPES.split() and self._is_damage(total):
                damage = total
            else:
                self._doubt(f"The extra damage {quoted(text)} of {quoted(title)} was left out")
        return damage

    def _is_damage(self, text: str) -> bool:
        try:
            self._kind.parse(f"weapon +0 {text}")
        except Invalid:
            return False
        return True

    def _unused_name(self, title: str, listed: Data) -> str:
        """One that the sheet's form can take again, so with no commas, brackets or numbers."""
        if title == "Fist" and listed.get("prof") == "unarmed":
            title = UNARMED
        text = title.partition(" - ")[0].partition("(")[0]
        for mark in ",;)?":
            text = text.replace(mark, " ")
        words = [word for word in text.split() if not is_number(word)]
        stem = _in_small_letters(" ".join(words))[:_LONGEST_WEAPON_NAME].strip() or "weapon"
        taken = [weapon["name"] for weapon in self.weapons]
        names = [stem] + [f"{stem} #{number}" for number in range(2, len(taken) + 2)]
        return next(name for name in names if name not in taken)


def _whole(value: Data) -> int:
    number = whole_number(str(value))
    if number is None:
        raise Invalid(f"{quoted(value)} is not a whole number")
    return number


def _in_small_letters(text: str) -> str:
    """Only ASCII letters change, since those are all that both interpreters know."""
    return "".join([letter.lower() if letter <= "Z" else letter for letter in text])
