"""The importer of old-school fighters, as books and spreadsheets print them."""

from typing import Any

from rules.engine import DiceKind, Field, Kind, tidy, whole_number
from rules.errors import Invalid, quoted
from rules.games.common.creature_types import TYPE_COLUMN, TYPE_HEADERS, choose_token
from rules.games.common.importer import (
    NOTE,
    Candidate,
    Importer,
    Labels,
    ascii_lower,
    looks_numeric,
    split_leading_number,
)
from rules.games.osr.notation import Printed
from rules.games.osr.printed_attacks import (
    as_dice,
    read_attack,
    read_spares,
    take_unlabelled_attack,
)
from rules.games.osr.records import ARMOR_CLASS, ATTACK_BONUS, DESCENDING_FROM, House

_ALIASES = {
    "hp": "hp hitpoints hitpoint hitpts hits hps maxhp hpmax health",
    "ac": "ac armorclass armourclass armor armour acaac",
    "aac": "aac ascendingac acascending acasc ascac ascendingarmorclass ascendingarmourclass",
    "dac": "dac descendingac acdescending acdesc descac",
    "attack_bonus": "ab bab attackbonus atkbonus attbonus tohit tohitbonus hitbonus bth bhb",
    "thac0": "thac0 thaco thacØ thacø thac0ab",
    "hd": "hd hitdice hitdie",
    "attack": "att atk attack",
    "attacks": "attacks atks #at #att #atk #attacks noofattacks noattacks numberofattacks",
    "weapon.name": "weapon weapons wpn",
    "weapon.damage": "damage dmg dam dg weapondmg damageattack",
    "spares": "spare spareweapon spareweapons otherweapons",
    "intelligence": "int",
    "wisdom": "wis",
}
_LABELS = {
    "name": "name",
    TYPE_COLUMN.name: "type creaturetype monstertype",
    "hp": "hp hps hitpoints",
    "hd": _ALIASES["hd"],
    "ac": "ac armorclass armourclass",
    "aac": _ALIASES["aac"] + " ad armordefense armourdefence armourdefense",
    "dac": _ALIASES["dac"],
    "armor": "armor armour defense defence def",
    "attack_bonus": _ALIASES["attack_bonus"],
    "thac0": _ALIASES["thac0"],
    "attacks": f"{_ALIASES['attack']} {_ALIASES['attacks']} #ofattacks "
    "melee meleeattack meleeattacks",
    "weapon.damage": _ALIASES["weapon.damage"] + " damageperattack meleedamage",
    "d": "d",  # damage, unless it is a save or a Dexterity modifier
    "strength": "str strength",
    "dexterity": "dex dexterity",
    "constitution": "con constitution",
    "move": "mv move movement speed",
    # These labels are not imported, but each ends the value before it.
    "number": "ml morale xp exp clxp levelxp levelxpvalue xpvalue experience cl lv lvl level "
    "wis wisdom cha charisma",
    "other": "sv save saves saveas savingthrow savingthrows al align alignment na noapp "
    "noappearing numberappearing noenc noencountered tt treasure treasuretype hoardclass size sz "
    "int intelligence frequency %inlair inlair lairprobability organization activitycycle diet "
    "climateterrain terrain habitat magicresistance psionicability rangedattacks missileattacks",
    NOTE: "special sa sd specialattacks specialdefenses specialdefences notes stats",
}
_ARMOR = ("ac", "aac", "dac")
_ABILITIES = ("strength", "dexterity", "constitution")
_NUMBERS = _ARMOR + _ABILITIES + ("hd", "hp", "thac0", "attack_bonus")
_LONGEST_TYPE = 60
_FRACTIONS = {
    "½": "1/2",
    "0.5": "1/2",
    "0,5": "1/2",
    ".5": "1/2",
    "¼": "1/4",
    "⅓": "1/3",
    "0": "1/2",
}


class _HitDice(Kind):
    """A kind of field for Hit Dice, such as `3`, `2+1` or `½`."""

    def parse(self, typed: str) -> Any:
        """Return the number of whole Hit Dice and their average hit points, or raise Invalid."""
        numerator, slash, denominator = _FRACTIONS.get(typed, typed).partition("/")
        if slash and numerator == "1" and (whole_number(denominator) or 0) > 1:
            return 0, 2 if denominator == "2" else 1
        count, sign, plus = typed.partition("+" if "+" in typed else "-")
        try:
            dice = DiceKind().read(
                (count if "d" in count else f"{whole_number(count)}d8") + sign + plus
            )
        except Invalid:
            raise Invalid(f"{quoted(typed)} is not Hit Dice such as 3, 2+1 or ½")
        is_partial_die = dice.count == 1 and dice.sides < 6
        average = dice.count * (dice.sides + 1) // 2 + dice.plus
        return 0 if is_partial_die else dice.count, min(999, max(1, average))


class OldSchoolImporter(Importer[House]):
    aliases = _ALIASES | TYPE_HEADERS
    vague_headers = {"armor": _ARMOR, "armour": _ARMOR}
    labels = Labels(_LABELS, _ARMOR + ("hd", "hp"), _NUMBERS + ("armor", "number"))
    expected_fields = ("hp", "ac", "attack_bonus")
    fields_to_ask = ("strength",)

    def columns(self, inputs: tuple[Field, ...]) -> tuple[Field, ...]:
        """Return the sheet's inputs, plus a column for each way of printing AC, attack and HD."""
        return tuple([field for field in inputs if field.name != "attack_bonus"]) + (
            Field("aac", Printed(ARMOR_CLASS, False), "Ascending armor class"),
            Field("dac", Printed(ARMOR_CLASS, True), "Descending armor class"),
            Field("attack_bonus", Printed(ATTACK_BONUS, False), "Attack bonus"),
            Field("thac0", Printed(ATTACK_BONUS, True), "THAC0"),
            Field("attack", DiceKind(), "Attack"),  # `prepare` moves it to another column.
            Field("hd", _HitDice(), "Hit Dice"),
            TYPE_COLUMN,
        )

    def field_of(self, column: str) -> str:
        """Return the name of the sheet input in which the user corrects a column's value."""
        return _field_of(column)

    def from_block(self, candidate: Candidate) -> list[Candidate]:
        """Cut a block's values down to their numbers, and return a candidate for each fighter.

        A list of hit points, such as `hp 3, 4, 5`, makes a fighter for each.
        """
        typed = candidate.typed
        _resolve_vague_labels(typed)
        if TYPE_COLUMN.name in typed:  # Its value may run on into a long note.
            typed[TYPE_COLUMN.name] = typed[TYPE_COLUMN.name][:_LONGEST_TYPE]
        leftovers = {
            "move": typed.get("move", ""),
            "hd": _read_hit_dice(candidate) if "hd" in typed else "",
        }
        hit_points = _hit_point_list(typed.get("hp", ""), candidate.count)
        for name in _NUMBERS:
            if (
                looks_numeric(typed.get(name, ""))
                and name != "hd"
                and not (name == "hp" and hit_points)
            ):
                typed[name], leftovers[name] = split_leading_number(typed[name])
        if "attacks" not in typed and "weapon.damage" not in typed:
            take_unlabelled_attack(candidate, leftovers)
        for name in _NUMBERS:
            candidate.note_left_out(_field_of(name), leftovers.get(name, ""))
            if name in _ABILITIES and typed.get(name, " ")[0] in "+-":
                candidate.add_doubt(name, f"{quoted(typed.pop(name))} is a modifier, not a score")
        for meaning, text, _ in candidate.mentions:
            if meaning in _NUMBERS and looks_numeric(text):
                candidate.add_doubt(_field_of(meaning), f"The text also gives {quoted(text)}")
        if hit_points and candidate.count not in (1, len(hit_points)):
            candidate.add_doubt("hp", "The hit points listed are not as many as the fighters")
        group = [candidate.copy() for _ in range(max(candidate.count, len(hit_points)))]
        for fighter, points in zip(group, hit_points + hit_points[-1:] * candidate.count):
            fighter.typed["hp"] = points
        return group

    def prepare(self, candidate: Candidate, house: House) -> None:
        """Rewrite cells such as attack, Hit Dice, hit points and Strength so that they parse."""
        typed = candidate.typed
        _classify_attack_column(candidate, house)
        if "hd" in typed and not candidate.is_block:
            cell = typed["hd"]
            if _read_hit_dice(candidate):
                typed["hd"] = cell
        if "hp" in typed:
            _read_hit_points(candidate)
        if typed.get("strength", "")[:3] in ("18/", "18(", "18 ") and looks_numeric(
            typed["strength"][2:].strip(" /(")
        ):
            candidate.note_left_out("strength", typed["strength"][2:])
            typed["strength"] = "18"
        if typed.get("thac0", "").startswith("+"):
            candidate.add_fault(
                "attack_bonus", f"THAC0: {quoted(typed.pop('thac0'))} is a bonus, not a THAC0."
            )
        for name in _ARMOR + ("thac0", "attack_bonus"):
            if name in typed:
                typed[name] = _normalise_pair(candidate, name)
        if "ac" in typed and "[" not in typed["ac"]:
            if "aac" in typed or "dac" in typed:
                typed.setdefault("dac" if "aac" in typed else "aac", typed.pop("ac"))
            elif looks_numeric(tidy(typed["ac"])):
                candidate.add_doubt(
                    "ac", f"A bare armor class was read as {house.armor}, as the setting says"
                )
        read_attack(candidate)
        if "spares" in typed:
            read_spares(candidate)

    def finish(self, candidate: Candidate) -> None:
        """Merge the alternative AC and attack columns, fill gaps, and choose a token."""
        plain = candidate.plain
        choose_token(candidate)
        if "weapon" in plain and not any(plain["weapon"].values()):
            del plain["weapon"]  # A "no" under Grabs or Natural does not make a weapon.
        for name, other in (("ac", "aac"), ("ac", "dac"), ("attack_bonus", "thac0")):
            if other in plain and plain.setdefault(name, plain[other]) != plain.pop(other):
                candidate.add_doubt(
                    name, "Ascending and descending numbers disagree; the ascending one was taken"
                )
        if "hd" in plain:
            bonus, average = plain.pop("hd")
            if "attack_bonus" not in plain:
                plain["attack_bonus"] = bonus
                candidate.add_doubt(
                    "attack_bonus", "With no THAC0, the attack bonus is the Hit Dice"
                )
            if "hp" not in plain:
                plain["hp"] = average
                candidate.add_doubt(
                    "hp", "With no hit points, the average of the Hit Dice was taken"
                )


def _field_of(meaning: str) -> str:
    """Return the sheet's field for a label's meaning or a column, such as `hp` for `hd`."""
    return (
        "ac" if meaning in _ARMOR else {"hd": "hp", "thac0": "attack_bonus"}.get(meaning, meaning)
    )


def _resolve_vague_labels(typed: dict[str, str]) -> None:
    """Resolve the ambiguous values of a block in place.

    `Armor` becomes the armor class and `D` the damage, if they look like those. A THAC0 that is
    given in words is replaced by the number in its bracket.
    """
    armor, d_value = typed.pop("armor", ""), typed.pop("d", "-")
    if looks_numeric(armor) and not any([name in typed for name in _ARMOR]):
        typed["ac"] = armor
    has_dice = "(" in typed.get("attacks", "(" if whole_number(d_value) else "")
    if d_value[0] not in "+-" and not has_dice and (looks_numeric(d_value) or "weapon" in d_value):
        typed.setdefault("weapon.damage", d_value)
    before, _, remark = typed.get("thac0", "").partition("(")
    if looks_numeric(remark) and not looks_numeric(before):  # as in `By HD (17 to 13)`
        typed["thac0"] = remark


def _hit_point_list(text: str, count: int) -> list[str]:
    """Return each number in a list of hit points such as `3, 4 and 5`, or [] if it is no list.

    A slash separates numbers only if `count` is over 1, since `9/9` may be one fighter's.
    """
    for mark in (" and ", " each", "&") + (("/",) if count > 1 else ()):
        text = text.replace(mark, ",")
    numbers = [piece.strip() for piece in text.partition(";")[0].split(",") if piece.strip()]
    is_list = len(numbers) > 1 and all([n[0] != "+" and whole_number(n) for n in numbers])
    return numbers if is_list else []


def _classify_attack_column(candidate: Candidate, house: House) -> None:
    """Move the vague Attack cell to the column for a bonus, a THAC0 or the attacks."""
    typed = candidate.typed
    if typed.get("attacks", "").startswith("+") and "attack" not in typed:
        typed["attack"] = typed.pop("attacks")  # It is a bonus, since no count has a sign.
    attack = tidy(typed.pop("attack", ""))
    number = whole_number(attack)
    if number is not None:
        name, description = "attack_bonus", "attack bonus"
        is_monster = "hd" in typed and "weapon.damage" in typed and number <= 10
        if attack[0] not in "+-" and ("thac0" in typed or "attack_bonus" in typed or is_monster):
            name, description = "attacks", "number of attacks"
        elif attack[0] not in "+-" and house.attack == "thac0":
            name, description = "thac0", "THAC0"
        candidate.add_doubt(_field_of(name), f"A number under Attack was read as the {description}")
        if not (name == "attacks" and is_monster and number < 2):
            typed.setdefault(name, attack)
    elif attack:
        typed["attacks"] = f"{typed.get('attacks', '')} {attack}"


def _read_hit_dice(candidate: Candidate) -> str:
    """Cut the Hit Dice cell down to its dice, and return the text that followed them.

    It reads forms such as `9* (+8)`, `2 (9hp)`, `7-9` and `1d4 hp`. Hit points or an attack bonus
    found there go to their own cells.
    """
    typed = candidate.typed
    text = tidy(typed["hd"]).replace("*", "").replace("(", " (").replace(" to ", "-")
    text = ascii_lower(text)
    for unit in ("hit points", "hit point", "hps", "hp"):
        text = text.replace(unit, " hp")
    if not looks_numeric(text) or text.strip() in _FRACTIONS or whole_number(text) is not None:
        typed["hd"] = typed["hd"].replace("*", "").strip() or typed["hd"]
        return ""
    head, rest = split_leading_number(text)
    dice, _, remark = head.replace("[", "(").rstrip(")]").partition("(")
    dice = dice.replace(" ", "")
    if not remark and rest.startswith("hp"):
        typed.setdefault("hp", as_dice(dice) or dice)
        typed["hd"] = "0"
        return rest[2:]
    ends = [whole_number(end) or 0 for end in dice.replace("/", "-").split("-")]
    if len(ends) > 1 and 0 < ends[0] < ends[1] and not dice.startswith("1/"):
        candidate.add_doubt("hp", "Of a range of Hit Dice, the least was taken")
        dice = str(ends[0])
    typed["hd"] = dice
    if (
        candidate.is_block
        and "hp" in remark
        and _hit_point_list(remark.replace("hp", ""), candidate.count)
    ):
        typed.setdefault("hp", remark.replace("hp", ""))
        return rest
    for part in remark.replace(";", ",").split(","):
        part = part.replace("ab +", "+").strip()
        points = part.replace("hp", "").replace("each", "").strip(" :")
        if part[:1] == "+" and whole_number(part) is not None and "thac0" not in typed:
            typed.setdefault("attack_bonus", part)
        elif "hp" in part and looks_numeric(points) and "hp" not in typed and "per" not in part:
            typed["hp"] = split_leading_number(points.partition("/")[0])[0]
            candidate.note_left_out("hp", points[len(typed["hp"]) :])
        else:
            candidate.note_left_out("hp", part)
    return rest


def _read_hit_points(candidate: Candidate) -> None:
    """Cut the hit points cell down to one number, if it can be understood.

    `11 (2d8+2)` gives 11, `5/9` gives 9, and dice give their average.
    """
    text, _, remark = tidy(candidate.typed["hp"]).partition("(")
    current, _, full = [whole_number(part) for part in text.replace(" of ", "/").partition("/")]
    if current is not None and full is not None:
        text = str(max(current, full))
        if current != full:
            candidate.add_doubt("hp", "Of two numbers of hit points, the higher was taken")
    elif as_dice(text.replace(" ", "")) and "d" in text and whole_number(remark.rstrip(")")):
        text, remark = remark.rstrip(")"), ""
    elif "d" in text and looks_numeric(text):
        try:
            text = str(_HitDice().parse(text.replace(" ", ""))[1])
            candidate.add_doubt("hp", "Hit points are given as dice, and their average was taken")
        except Invalid:
            return
    elif whole_number(text) is None:
        return
    if not as_dice(remark.replace(" ", "").rstrip(")")):
        candidate.note_left_out("hp", remark.rstrip(")"))
    candidate.typed["hp"] = text


def _normalise_pair(candidate: Candidate, name: str) -> str:
    """Return the named cell, rewriting a pair such as `5 (14)`, `5/14` or `14 [5]` as `5 [14]`.

    A remark in round brackets, or after the number in a stat block, is noted as left out.
    """
    cell, field = candidate.typed[name], _field_of(name)
    first, _, rest = tidy(cell).replace("(", "[").replace("/", "[").partition("[")
    inside, _, remark = rest.replace(")", "]").partition("]")
    one, other = whole_number(first), whole_number(inside)
    if one is None or (not rest and "(" not in cell):
        return cell
    if other is not None and (one + other == DESCENDING_FROM or "[" in cell):
        candidate.note_left_out(field, remark.strip(" []"))
        if one + other != DESCENDING_FROM:
            candidate.add_doubt(
                field, "A pair does not add up to 19, and its bracketed number was taken"
            )
        elif field == "ac" and one > 10:
            candidate.add_doubt(
                field, "The higher of a pair of armor classes was read as ascending"
            )
            one, other = other, one
        return f"{one} [{other}]"
    if "(" not in cell and not candidate.is_block:
        return cell
    candidate.note_left_out(field, tidy(cell)[len(first) :])
    return first


IMPORTER = OldSchoolImporter()
