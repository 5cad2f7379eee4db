"""A fight's house rules, which are changed by a GM edit."""

from __future__ import annotations

from rules.engine import House, SetHouse
from web.app.fight.controls import Controls
from web.app.setup.house_owner import HouseOwner


class FightsHouse(HouseOwner):
    def __init__(self, controls: Controls) -> None:
        self.rules = controls.session.about
        self._controls = controls

    def house(self) -> House:
        """Return the house rules now in force in the fight."""
        return self._controls.position().house

    def set_house(self, house: House, old_name: str = "", new_name: str = "") -> None:
        """Change the fight's house rules by playing a move, unless they are the same."""
        if house != self.house():
            self._controls.play(SetHouse(house, old_name, new_name or None))
