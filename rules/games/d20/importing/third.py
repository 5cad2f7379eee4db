"""Stat blocks of 3.5 and PF1, each of which is also printed in the other's layout."""

from __future__ import annotations

from rules.games.d20.importing import D20Importer, after, find, from_dice, has, numbers, upto
from rules.games.d20.records import SIZES

_FIGURES = {
    "bab": "bab baseatk baseattack baseattackgrapple",
    "grapple": "grp grapple",
    "escape_artist": "escapeartist",
    "concentration": "concentration",
    "cmb": "cmb",
    "cmd": "cmd",
}
_WORDED = {
    "attack": "attack:",
    "melee": "melee fullattack",
    "special": "specialattacks atkoptions",
    "rating": "challengerating",
}
_LEADS = {"any": 9, "own": 0, "same": 0, "its": 0, "one": -1, "smaller": -1, "two": -2, "three": -3}
_MANOEUVRES = {
    "grapple": "grapple",
    "grappling": "grapple",
    "trip": "trip",
    "disarm": "disarm",
    "bull": "bull_rush",
}


class _Third(D20Importer):
    grips = ("two-handed", "light")

    def read(self) -> None:
        self.take("strength dexterity escape_artist concentration")
        self.left_out("strength", "".join(self.values("strength")[1:2]))  # as of another column
        self.take("bab", self.value("bab").replace("/", " ; "))
        for piece in f"{self.value('melee') or self.value('attack')} ".split(" ) "):
            self._attack(upto(piece, "("), after(piece, "("))
        self._rider("trip", self._told("trip"))
        self._rider("grab", self._told("improved grab") or self._told("grab"))
        text = self._told("rake")
        if text:
            bonus = find(text, "# ,|# melee")
            damage = self.damage("rake", upto(from_dice(text), ")"))
            self.weapons.append(["rake", bonus, damage, "rake count", find(text, "( #") or "2"])
            if not bonus:
                self.left_out("naturals", self.weapons.pop()[0])
        text = self._told("constrict")
        if text:
            self.ability("constrict", text)
        text = self._told("swallow whole")
        if text:
            cut = find(text, "hp #|# hp|deal #|dealing #")
            self.ability("swallow", text, self._limit(text), ac=find(text, "ac #"), cut=cut)

    def _attack(self, head: str, inside: str) -> None:
        """`2 claws +7/+2 melee (1d4+2/19-20 plus grab)`."""
        words = [word for word in head.split() if word not in (",", ";", "and", "or")]
        signed = [word for word in words[1:] if word[0] in "+-" and word[1:]]
        if "ranged" in words:
            return
        if not (signed and inside) or "touch" in words:
            self.left_out("naturals", head.strip("- "))
            if not (signed and inside):
                return
        name = " ".join(words[: words.index(signed[-1], 1)])
        weapon = [name, signed[-1].partition("/")[0], self.damage(name, inside, "grab trip")]
        if words[0].isdigit():
            weapon[0] = name.replace("hooves", "hoof").rstrip("s")
            weapon += ["count", words[0]]
        inside = (
            inside.replace("×", "x").replace("/", " ").replace("-20", " -20").replace(" x", " x ")
        )
        for word, pattern in (("multiplier", "x #"), ("threat", "# -20")):
            weapon += [word, find(inside, pattern)] * bool(find(inside, pattern))
        self.weapons.append(weapon + [rider for rider in ("grab", "trip") if has(inside, rider)])

    def _passage(self, name: str) -> str:
        return "".join(
            [after(p, name + " (") for p in self.candidate.passages if name + " (" in p[:30]][-1:]
        )

    def _told(self, name: str) -> str:
        """What the list of special attacks and then the prose say of one that is listed."""
        listed = after(
            self.value("special").replace("plus", "plus_").replace("_ ", "") + " ,", name
        )
        return (
            listed and f"{upto(listed, ')' if listed[0] == '(' else ',')} ; {self._passage(name)}"
        )

    def _rider(self, name: str, told: str) -> None:
        """A grab or a trip, where it may be the prose that says which attacks have it."""
        prose = upto(told or self._passage(name), ".")
        weapons = [weapon for weapon in self.weapons if name in weapon]
        if told and not weapons:
            weapons = [w for w in self.weapons if f" {w[0].split()[-1].rstrip('s')}" in prose]
            if not weapons or has(prose, "both"):
                self.candidate.doubt("naturals", f"Check which attacks {name}")
            weapons = weapons or self.weapons[:1]
        for weapon in weapons:
            weapon += [name, self._limit(prose) if name == "grab" else ""]

    def _limit(self, text: str) -> str:
        """The largest size that an ability takes, if its first sentence gives one."""
        text = upto(text, ".")
        size = find(text, "# or smaller|# size|( #|up to #", SIZES)
        word = find(text, "# size|# sizes", _LEADS)
        if size or not (
            word or has(text, "size larger") or find(text, "# opponent|# creature", SIZES)
        ):
            return size
        if has(text, "larger") or not word:
            self.candidate.doubt("naturals", "A size limit was not understood")
            return ""
        return SIZES[
            max(0, min(8, SIZES.index(self.candidate.typed["size"] or "medium") + _LEADS[word]))
        ]


class _ThreeFive(_Third):
    unused = _Third.unused + ". Blocks do not say who is stable, as on four legs"
    needs = _Third.needs + ("bab", "grapple", "touch_ac")

    def read(self) -> None:
        super().read()
        armor = self.value("ac")
        self.take("touch_ac", find(armor, "touch #"))
        self.left_out("ac", after(after(armor, "touch"), "or"))
        # `Base Attack/Grapple +2/+6`, or `Base Atk +2; Grp +6`
        total = upto(self.value("bab"), ";").partition("/")[2] or self.value("grapple")
        self.take("grapple", total)
        self.left_out("grapple", upto(after(total, "("), ")"))


class _Pf1(_Third):
    needs = _Third.needs + ("bab", "cmb", "cmd")

    def read(self) -> None:
        super().read()
        for name in ("cmb", "cmd"):
            # As in `22 (24 vs. bull rush or grapple, can't be tripped)`.
            text, total = self.value(name), ""
            self.take(name, upto(text, "("))
            for remark in upto(after(text, "("), ")").replace(";", ",").split(","):
                total = find(remark, "#") or total
                for word in remark.split():
                    if word == "tripped":
                        self.candidate.typed["untrippable"] = "yes"
                    elif word in _MANOEUVRES:
                        self.candidate.typed.setdefault(f"{name}_{_MANOEUVRES[word]}", total)
                    elif not (
                        numbers(word) or has(f"{word}", "vs to and or rush") or "tripped" in remark
                    ):
                        self.left_out(name, remark)


THREE_FIVE = _ThreeFive(_FIGURES, _WORDED, "cr")
THREE_FIVE.aliases["touch_ac"] = "touch"
PF1 = _Pf1(_FIGURES, _WORDED, "cr")
