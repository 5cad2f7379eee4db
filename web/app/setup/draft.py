"""A fight or a group being set up. It is stored at every change, so nothing typed is ever lost."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from rules.engine import (
    FOES_SIDE,
    LONGEST_NAME,
    MOST_FIGHTERS,
    NAME,
    PARTYS_SIDE,
    AnyPosition,
    Field,
    Number,
    check_position,
    side_named,
    unused_name,
)
from rules.errors import Invalid, Refusal
from rules.formats import save
from rules.games.common.about import About
from rules.games.common.groups import ENCOUNTER, PARTY, Group, Member, opening_position
from rules.games.common.setup import Recruit
from rules.text.phrases import after_possessive
from rules.text.status import roll_call
from web.app.library import store
from web.app.setup.house_owner import HouseOwner
from web.app.shell import browser
from web.app.shell.form import Form
from web.app.shell.html import Html

_DEFAULT_PARTY_NAME = "The party"
_PLACEHOLDERS = {PARTYS_SIDE: "Hero", FOES_SIDE: "Foe"}


class _CurrentHitPoints(Number):
    """The kind of field for current hit points, with its own error for more than the maximum."""

    def read(self, plain: Any) -> Any:
        """Check and return the number, with advice in the error if it is over the maximum."""
        if type(plain) is int and plain > self.high:
            raise Invalid(f"{plain} is more than the full {self.high}. Tap Edit to raise that")
        return super().read(plain)


class Entrant:
    """One fighter in a draft, with their side and a form for their name and current hit points."""

    def __init__(self, key: int, side: str, recruit: Recruit, is_placeholder: bool) -> None:
        self.key = key
        self.side = side
        self.recruit = recruit
        # A placeholder with no name typed is dropped when a real fighter joins its side.
        self.is_placeholder = is_placeholder
        self.form = Form(f"entrant-{key}", (), {} if is_placeholder else {"name": recruit.name})

    def name(self) -> str:
        """Return the name typed for this fighter, or their original name if it is blank."""
        return self.form.typed.get("name", "").strip() or self.recruit.name

    def is_named(self) -> bool:
        """Return whether this is a real fighter, or a placeholder that has been given a name."""
        return not self.is_placeholder or bool(self.form.typed.get("name"))


class Draft(HouseOwner):
    """The sides, fighters and house rules of a new fight, or of the group stored under `key`."""

    def __init__(self, rules: About, key: str = "") -> None:
        self.rules, self._ruleset = rules, rules.rules()
        self.kind = key.partition(":")[0] or "fight"
        self._key = f"draft:{key or rules.id}"
        self.details = Form("fight", (Field("title", NAME, f"Name of the {self.kind}"),))
        self.entrants: list[Entrant] = []
        self.sides = [PARTYS_SIDE] * (self.kind != ENCOUNTER) + [FOES_SIDE] * (self.kind != PARTY)
        self.first = ""  # the key of whoever has the first turn
        self._own_house: Any = None  # the draft's own house rules, or None to use the saved ones
        self._load()
        group = None if self.entrants else store.saved_group(key)
        if group:
            self._own_house = group.house
            self.add_members(group)
            if group.name != self.default_title():  # A default name keeps following the members.
                self.details.typed = {"title": group.name}
            self.discard()  # No draft is stored until something is changed.
        for side in () if self.entrants else self.sides:
            self.add_blank(side)
        self.details.changed = self._save

    def house(self) -> Any:
        """Return the draft's house rules, with the user's notation and its fighters' table rows."""
        house = store.with_notation(self.rules, self._own_house or store.saved_house(self._ruleset))
        return store.house_with_rows_of(house, [entrant.recruit for entrant in self.entrants])

    def set_house(self, house: Any, old_name: str = "", new_name: str = "") -> None:
        """Give the draft these house rules, and rename the weapon `old_name` on every sheet.

        It raises Invalid, and changes nothing, if the fighters do not fit the new rules.
        """
        fighters = [
            self._ruleset.recruit(e.key, str(e.key), e.side, e.recruit.sheet) for e in self.entrants
        ]
        position = self._ruleset.opening(
            self.house(), [replace(f, name=n) for f, n in zip(fighters, self._unique_names())]
        )
        position = replace(position.with_weapon_renamed(old_name, new_name), house=house)
        check_position(self._ruleset, position)
        for entrant, fighter in zip(self.entrants, position.fighters):
            cells = self.rules.setup().tables.cells_for(fighter.sheet, house)
            entrant.recruit = replace(entrant.recruit, sheet=fighter.sheet, cells=cells)
        self._own_house = house
        self._save()

    def title_input(self) -> Html:
        """Draw the input for the name, which follows the fighters until one is typed."""
        form = Form(self.details.name, self.details.fields, self.details.typed)
        form.defaults, form.errors = {"title": self.default_title()}, self.details.errors
        return form.control(form.fields[0], lambda: self.details.set("title", form.typed["title"]))

    def names(self) -> list[str]:
        """Return the names of the fighters in the draft."""
        return [entrant.name() for entrant in self.entrants]

    def _unique_names(self) -> list[str]:
        """Return the fighters' names, with duplicates numbered so that each is unique."""
        names: list[str] = []
        for name in self.names():
            names.append(unused_name(name, names))
        return names

    # Adding and changing fighters

    def _append(self, side: str, recruit: Recruit, is_placeholder: bool = False) -> Entrant:
        """Add one fighter to a side under a unique name, or raise Invalid if the fight is full."""
        if len(self.entrants) >= MOST_FIGHTERS:
            raise Invalid(f"A fight can have at most {MOST_FIGHTERS} fighters")
        key = max([0] + [entrant.key for entrant in self.entrants]) + 1
        named = replace(recruit, name=unused_name(recruit.name, self.names()))
        entrant = Entrant(key, side, named, is_placeholder)
        entrant.form.changed = self._save
        self.entrants.append(entrant)
        self._set_up_form(entrant)
        return entrant

    def _set_up_form(self, entrant: Entrant) -> None:
        """Set an entrant's form fields to suit their sheet, and add their side if it is new."""
        meter = self._ruleset.meters[0]
        full = entrant.recruit.sheet.number(meter.name)
        entrant.form.fields = (Field("name", NAME, "Name"),)
        if full:
            label = after_possessive(self._ruleset.schema.number_field(meter.name).label)
            entrant.form.fields += (
                Field("now", _CurrentHitPoints(1, full), f"Current {label}, out of {full}"),
            )
        entrant.form.defaults = {"name": entrant.recruit.name, "now": str(full)}
        if entrant.side not in self.sides:
            self.sides.append(entrant.side)

    def add_blank(self, side: str) -> Entrant:
        """Add a placeholder fighter with no numbers to a side, and return them."""
        recruit = Recruit(
            _PLACEHOLDERS.get(side, "Fighter"), self.rules.setup().stranger(self.house(), {})
        )
        entrant = self._append(side, recruit, is_placeholder=True)
        self._save()
        return entrant

    def add_side(self) -> Entrant:
        """Add a new side with one placeholder fighter, and return that fighter."""
        return self.add_blank(unused_name(f"Side {len(self.sides) + 1}", self.sides))

    def add(self, joining: list[tuple[Recruit, str]]) -> None:
        """Add these (fighter, side) pairs, dropping the unnamed placeholders on their sides.

        A new side takes the place of one that has nothing but unnamed placeholders.
        """
        joining = [(recruit, side_named(side, self.sides)) for recruit, side in joining]
        named = [side for _, side in joining]
        real = [e for e in self.entrants if e.is_named()]
        taken, sides = named + [entrant.side for entrant in real], list(self.sides)
        for side in named:
            spare = [place for place, other in enumerate(sides) if other not in taken]
            if spare and side not in sides:
                sides[spare[0]] = side
        kept = [e for e in self.entrants if e in real or (e.side in sides and e.side not in named)]
        if len(kept) + len(joining) > MOST_FIGHTERS:
            raise Invalid(f"A fight can have at most {MOST_FIGHTERS} fighters")
        self.entrants, self.sides = kept, sides
        for recruit, side in joining:
            self._append(side, recruit)
        self._save()

    def missing_members(self, group: Group) -> list[Member]:
        """Return the group's members who are not yet in the draft under the same name and side."""
        here = [(e.side, e.name()) for e in self.entrants if e.is_named()]
        return [m for m in group.members if (m.side, m.recruit.name) not in here]

    def add_members(self, group: Group) -> None:
        """Add the group's members who are not in the draft yet, with their wounds."""
        members = self.missing_members(group)
        # Members are recognised by name, so they keep theirs and any namesake is renamed.
        names = [member.recruit.name for member in members]
        for entrant in [e for e in self.entrants if e.is_named() and e.name() in names]:
            entrant.form.set("name", unused_name(entrant.name(), self.names() + names))
        self.add([(member.recruit, member.side) for member in members])
        for member, entrant in zip(members, self.entrants[-len(members) :]):
            full = member.recruit.sheet.number(self._ruleset.meters[0].name)
            if member.lost and full:
                entrant.form.set("now", str(full - member.lost))

    def edit(self, entrant: Entrant, recruit: Recruit, side: str) -> None:
        """Replace an entrant's fighter and side with the edited ones."""
        entrant.recruit, entrant.is_placeholder = recruit, False
        entrant.side = side_named(side, self.sides)
        self._set_up_form(entrant)
        entrant.form.set("name", recruit.name)

    def set_entrants(self, entrants: list[Entrant]) -> None:
        """Replace the draft's fighters, and save the draft."""
        self.entrants = entrants
        self._save()

    def set_first(self, key: str) -> None:
        """Choose who has the first turn, by their entrant's key, or "" to leave it to the rules."""
        self.first = key
        self._save()

    # Turning the draft into a fight or a group

    def default_title(self) -> str:
        """Return the title to use if none is typed, such as "Ana against Bron" for a fight."""
        leaders = [[e.name() for e in self.entrants if e.side == side][:1] for side in self.sides]
        title = " against ".join([names[0][:25] for names in leaders if names][:2])
        if self.kind == ENCOUNTER:
            title = roll_call(self.names())[:LONGEST_NAME]
        return _DEFAULT_PARTY_NAME if self.kind == PARTY else " ".join(title.split()) or "Fight"

    def _by_side(self) -> list[Entrant]:
        """Return the entrants, ordered by side."""
        return [e for side in self.sides for e in self.entrants if e.side == side]

    def group(self) -> Group | None:
        """Return all the fighters as a Group, or None after showing errors beside the fields."""
        details, meter, members = self.details.checked(), self._ruleset.meters[0], []
        for entrant in self._by_side():
            plain, full = entrant.form.checked(), entrant.recruit.sheet.number(meter.name)
            if plain is not None:
                recruit = replace(entrant.recruit, name=plain.get("name", entrant.recruit.name))
                members.append(
                    Member(entrant.side, recruit, full and full - plain.get("now", full) or 0)
                )
        if details is None or len(members) < len(self.entrants):
            return None
        name = details.get("title") or self.default_title()
        return Group(self.kind, name, tuple(members), self._own_house)

    def party(self) -> Group | None:
        """Return the first side's fighters as an unwounded party, or None if a field is invalid."""
        everyone = self.group()
        if everyone is None:
            return None
        side = [Member(PARTYS_SIDE, m.recruit) for m in everyone.members if m.side == self.sides[0]]
        return Group(PARTY, _DEFAULT_PARTY_NAME, tuple(side))

    def opening(self) -> tuple[str, AnyPosition, int] | None:
        """Return the fight's title, its opening position, and the id of whoever goes first.

        That id is 0 if nobody was chosen. The result is None if any field is invalid.
        """
        group = self.group()
        if group is None:
            return None
        first = [
            n for n, entrant in enumerate(self._by_side(), 1) if str(entrant.key) == self.first
        ]
        position = opening_position(self._ruleset, self.house(), group.fighters(self._ruleset))
        return group.name, position, (first + [0])[0]

    def discard(self) -> None:
        """Delete the stored copy of the draft."""
        browser.remember(self._key, "")

    # Storage

    def _save(self) -> None:
        """Write the draft to storage."""
        ruleset = self._ruleset
        entrants = [
            [
                e.side,
                save.recruit_line(ruleset, e.recruit),
                e.is_placeholder,
                e.form.typed,
                str(e.key) == self.first,
            ]
            for e in self.entrants
        ]
        house = save.house_line(ruleset, self._own_house) if self._own_house else ""
        browser.remember(self._key, json.dumps([self.details.typed, self.sides, house, entrants]))

    def _load(self) -> None:
        """Read as much of the draft from storage as can be read."""
        try:
            details, sides, house, entrants = json.loads(browser.recall(self._key))
            self.details.typed, self.sides = (
                _string_dict(details),
                [NAME.read(side) for side in sides],
            )
            self._own_house = save.read_house(house)[1] if house else None
            for side, line, is_placeholder, typed, is_first in entrants:
                entrant = self._append(
                    NAME.read(side), save.read_recruit(line)[1], bool(is_placeholder)
                )
                entrant.form.typed = _string_dict(typed)
                self.first = str(entrant.key) if is_first else self.first
        except (ValueError, TypeError, LookupError, Refusal):
            pass  # No draft is stored, or only part of it could be read.


def _string_dict(stored: Any) -> dict[str, str]:
    """Return a dict read from storage with all its keys and values turned into strings."""
    return {str(name): str(stored[name]) for name in stored}
