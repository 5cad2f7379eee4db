"""PF2 stat blocks."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine.values.kinds import Data
from rules.games.common.importer import Candidate
from rules.games.d20.importing import D20Importer, after, find, from_dice, has, upto
from rules.games.d20.importing.pathbuilder import read_character
from rules.games.d20.importing.pf2_weapons import RANGED, traits_of
from rules.games.d20.records import SIZES

_FIGURES = {
    "initiative": "perception init",
    "fortitude": "fort fortitude",
    "reflex": "ref reflex",
    "unarmed": "unarmed",
    "assurance": "assurance",
}
_WORDED = {"melee": "melee", "constrict": "constrict", "swallow": "swallowwhole"}


class _Importer(D20Importer):
    needs = ("size", "hp", "ac", "fortitude", "reflex", "athletics")
    export = "Pathbuilder"

    def read(self) -> None:
        candidate, typed = self.candidate, self.candidate.typed
        self.take("fortitude reflex unarmed assurance")
        for skill, score in (("athletics", "strength"), ("acrobatics", "dexterity")):
            text = after(upto(" ".join(candidate.passages), "ac"), skill)
            self.take(skill, text or self.value(score))
            if not text:
                candidate.doubt(skill, f"None is printed, so the {score} modifier stands in")
            self.left_out(skill, upto(after(upto(text, ",|str"), "("), ")"))
        for text in self.values("melee"):
            self._strike(text)
        if self.weapons and "unarmed" not in typed:
            typed["unarmed"] = self.weapons[0][1]
            candidate.doubt("unarmed", "The first Strike’s was taken")
        for name in ("constrict", "swallow"):
            # Other abilities mention these too, but without dice.
            texts = [text for text in self.values(name) if from_dice(upto(text[:90], "."))]
            if not texts:
                self.left_out(name, name * bool(self.values(name)))
            elif name == "swallow":
                self.ability(
                    name, texts[0], find(texts[0][:70], "#", SIZES), cut=find(texts[0], "rupture #")
                )
            else:
                self.ability(name, texts[0], dc=find(texts[0], "dc #"))

    def _strike(self, text: str) -> None:
        """`[one-action] jaws +10 (agile), Damage 1d10+4 piercing plus Grab`."""
        head = upto(text, "damage|effect")
        bonus = find(head + " ,", "# (|# [|# ,")
        if not bonus or head == text:
            self.left_out("naturals", text)
            return
        name = upto(head, bonus)
        # Its own Strikes follow its Speed, with no sentence between.
        if has(after(" ".join(self.candidate.passages).rpartition(text)[0], "speed"), ". shape"):
            self.candidate.doubt("naturals", "A Strike may be of another shape")
        more = [
            trait
            for trait in ("agile", "grapple", "trip", "shove", "disarm")
            if has(after(head, "("), trait)
        ]
        parts = []
        text = upto(text[len(head) + 8 :], ".")
        for joint in (",", "and", "or"):
            text = text.replace(f" {joint} ", " plus ")
        # Nothing marks where it ends, so a part that runs on is the last.
        for part in text.split(" plus "):
            words = part.replace("improved grab", "improved-grab").split()
            parts.append(" ".join(words[:3]))
            more.append(
                find(
                    " ".join(words[: 1 + ("improved" in words[:1])]),
                    "#",
                    ("grab", "improved-grab", "knockdown", "push"),
                )
            )
            if len(words) > 4:
                break
        damage = self.damage(
            name,
            " plus ".join(parts).replace("improved k", "_").replace("improved p", "_"),
            "grab improved-grab knockdown push",
        )
        self.weapons.append([name, bonus, damage] + more)

    def grip(self, name: str) -> str | None:
        traits = traits_of(name)
        if traits is None or RANGED in traits:
            return super().grip(name)
        return None if "free-hand" in traits else "hands 2" * ("two-handed" in traits)

    def from_export(self, data: Data, read_block: Callable[[str], Candidate]) -> Candidate:
        return read_character(data["build"], self.kinds["spares"].kind)


IMPORTER = _Importer(_FIGURES, _WORDED, "creature")
