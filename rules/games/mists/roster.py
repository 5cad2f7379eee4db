"""The importer of spreadsheets for the `mists` rule set."""

from rules.games.common.importer import Candidate, Importer
from rules.games.mists.records import House


class MistsImporter(Importer[House]):
    aliases = {
        "combat": "cmb cbt com combatscore combatskill",
        "vigor": "vig vigour",
        "stamina": "sta stam stm",
        "body": "bod bdy",
        "armor": "armour arm armorclass armourclass ac",
        "blows": "blowsperturn blowsturn bpt",
        "weapon": "weapons wpn weap",
        "critical_digits": "crit crits critical criticals critdigits",
        "knows": "known skills tactics",
        "levels.grapple": "grappling",
    }

    def prepare(self, candidate: Candidate, house: House) -> None:
        """Normalise the usual ways of typing blows, no weapon, no armor and lists of skills."""
        typed = candidate.typed
        if typed.get("blows", "").replace(",", ".") in ("1/2", ".5", "0.5", "0.50"):
            typed["blows"] = "½"
        elif "blows" in typed and typed["blows"][-2:] in (".0", ",0"):
            typed["blows"] = typed["blows"][:-2]
        for name, words in (("weapon", ("none", "unarmed", "fist", "fists")), ("knows", ("all",))):
            if typed.get(name, "").lower() in words:
                del typed[name]
        if typed.get("armor", "").lower() == "none":
            typed["armor"] = "0"
        if "knows" in typed and "," in typed["knows"].replace(";", ","):
            skills = typed["knows"].replace(";", ",").split(",")
            typed["knows"] = ",".join(["-".join(skill.split()) for skill in skills])


IMPORTER = MistsImporter()
