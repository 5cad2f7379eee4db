"""The interface through which dialogs read and change house rules."""

from __future__ import annotations

from typing import Any

from rules.games.common.about import About


class HouseOwner:
    """Something that has house rules to edit, such as an open fight or a draft."""

    rules: About

    def house(self) -> Any:
        """Return the house rules in force."""
        raise NotImplementedError

    def set_house(self, house: Any, old_name: str = "", new_name: str = "") -> None:
        """Put these house rules in force, or raise Invalid if they cannot be used.

        If the change renames a weapon, `old_name` and `new_name` are its names before and after.
        """
        raise NotImplementedError
