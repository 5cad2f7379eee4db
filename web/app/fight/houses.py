"""A fight's house rules, which change by a ruling."""

from __future__ import annotations

from rules.engine.moves.edits import SetHouse
from rules.engine.state.position import House
from web.app.fight.controls import Controls
from web.app.setup.houses import HouseOwner


class FightsHouse(HouseOwner):
    def __init__(self, controls: Controls) -> None:
        self.rules = controls.session.about
        self._controls = controls

    def house(self) -> House:
        return self._controls.at().house

    def set_house(self, house: House, old_name: str = "", new_name: str = "") -> None:
        if house != self.house():
            self._controls.play(SetHouse(house, old_name, new_name or None))
