"""Fifth edition stat blocks, in the layouts of 2014 and 2024, and Improved Initiative's export."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine.errors import quoted
from rules.engine.values.kinds import Data, Number
from rules.engine.values.records import Field
from rules.games.common.importer import COUNTS, Candidate
from rules.games.d20.importing import D20Importer, after, find, has, numbers, upto
from rules.games.d20.records import SIZES, ability_modifier

_FIGURES = {"athletics": "athletics", "acrobatics": "acrobatics", "level": "cr challenge level"}
_WORDED = {"immune": "immunities"}
_COUNTS = ("one",) + COUNTS


class _Importer(D20Importer):
    needs = D20Importer.needs + ("proficiency",)
    export = "Improved Initiative"

    def columns(self, inputs: tuple[Field, ...]) -> tuple[Field, ...]:
        return super().columns(inputs) + (Field("level", Number(0, 30), "Level"),)

    def finish(self, candidate: Candidate) -> None:
        super().finish(candidate)
        plain = candidate.plain
        if "level" in plain:
            plain.setdefault("proficiency", 2 + max(0, plain.pop("level") - 1) // 4)
        if "dexterity" in plain:
            plain.setdefault("initiative", ability_modifier(plain["dexterity"]))

    def read(self) -> None:
        typed, text = self.candidate.typed, " ".join(self.candidate.passages)
        self.take("athletics acrobatics")
        typed["level"] = find(self.value("level").replace("/", " ")[:3], "#")
        typed["proficiency"] = find(text, "pb #|proficiency bonus #")
        typed["immune"] = self.among("immune", upto(" ".join(self.values("immune")[:2]), "."))
        # `Str 15 (+2)`, `Str 15 +2 +4` with its save, or a row of names above a row of scores.
        row = after(text, "str dex con int wis cha").split(")")
        for place, name in enumerate(("strength", "dexterity")):
            for value in row[place : place + 1] * (len(row) > 2) + self.values(name):
                found = numbers(upto(value, ";|,|."))[:3]
                if found and found[0][0] in "+-":
                    self.left_out(name + "_save", typed.get(name + "_save", ""))
                    typed[name + "_save"] = found[0]
                elif found and name not in typed:
                    typed.update(zip((name, "modifier", name + "_save"), found))
        for text in self.candidate.passages:
            self._passage(upto(text, ".|("), text)

    def _passage(self, name: str, text: str) -> None:
        candidate, typed = self.candidate, self.candidate.typed
        dc, size = find(text, "escape dc #"), find(text, "# or smaller", SIZES)
        if name == "multiattack":
            clause = upto(
                after(text.replace("-", " "), "makes"), ".|, or|attacks or|attack or|each|only|uses"
            )
            if has(clause, "with") and has(upto(clause, "with"), "attacks"):
                clause = upto(clause, "attacks")  # as in `three attacks: one with its bite`
            count = sum([_COUNTS.index(word) + 1 for word in clause.split() if word in _COUNTS])
            typed["attacks"] = str(count or 1)
            if not count or has(after(text, clause), "attacks"):
                candidate.doubt("attacks", "Multiattack says more than this")
        harm = after(after(text, "swallowed"), "takes")
        if harm and "swallow" not in typed:
            self.ability("swallow", harm, f"{size} cut {find(text, '# damage or more') or 0}")
        bonus = find(text, "attack #|attack roll #") if has(text, "melee") else ""
        if bonus:
            hit = after(after(text, "reach").replace(" to hit ", " "), "hit").replace(
                " , plus", " plus"
            )
            clause = upto(hit, ".|,|or|-")
            weapon = [name, bonus, self.damage(name, clause, "grappled")]
            if dc or "is grappled" in hit.replace("grappled by", "") or "grappled condition" in hit:
                weapon += ["grab", "dc", dc or "0", size, "restrains" * has(hit, "restrained")]
                limbs = find(hit, "one of #|has #", COUNTS)
                if limbs:
                    typed["holds"] = str(COUNTS.index(limbs) + 2)
                if not dc:
                    candidate.doubt("naturals", f"No escape DC was found for {quoted(name)}")
            if has(
                after(hit, clause),
                "saving prone poisoned instead melee" + " damage condition" * (not dc),
            ):
                self.damage(name, "")
            self.weapons.append(weapon)
        elif dc:
            typed.setdefault("grapple_dc", dc)
            candidate.doubt(
                "grapple_dc", f"{quoted(name)} is played as a plain grapple, with its escape DC"
            )

    def characters(self, data: Data) -> list[Data]:
        """One, a list, or the whole library, which has each under a key such as `Creatures.x1`."""
        keys = [
            key for key in data if "Characters." in str(key)[:50] or "Creatures." in str(key)[:50]
        ]
        return [data[key] for key in sorted(keys)] or super().characters(data)

    def from_export(self, data: Data, read_block: Callable[[str], Candidate]) -> Candidate:
        data = data.get("StatBlock", data)
        scores = data["Abilities"]
        bonus = ability_modifier(scores["Dex"]) + (data.get("InitiativeModifier") or 0)
        lines = [
            f"{data['Name']}\n{data.get('Type', '')}\nAC {data['AC']['Value']}; "
            f"HP {data['HP']['Value']}; "
            f"Initiative {bonus}\nStr {scores['Str']}; Dex {scores['Dex']};\n"
            f"Immunities {', '.join(data.get('ConditionImmunities', []))}\n"
            f"Challenge {data.get('Challenge', '')};"
        ]
        for each in data.get("Saves", []) + data.get("Skills", []):
            lines.append(f"{each['Name']} {each['Modifier']:+d};")
        for each in data.get("Traits", []) + data.get("Actions", []):
            lines.append(f"\n{each['Name']}. {each['Content']}")
        return read_block("\n".join(lines))


IMPORTER = _Importer(_FIGURES, _WORDED)
IMPORTER.aliases.update(
    proficiency="pb prof", strength_save="strsave", dexterity_save="dexsave", immune="immunities"
)
