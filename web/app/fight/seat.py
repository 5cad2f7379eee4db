"""Whose view a phone shows: the GM's, or in a copy for players, one fighter's or a watcher's."""

from __future__ import annotations

from rules.engine import NOBODY, Fight
from web.app.shell import browser

WHOSE_SIDE = "Which side do the players play?"


def side_on_other_phones(fight: Fight) -> str:
    """Return the players' side if the GM has shared this fight with them, or else nothing."""
    return fight.players_side if fight.sharing else ""


def put_on_the_table(fight: Fight) -> None:
    """Make this the fight that the table view follows. Playing does so, but not every save."""
    browser.remember("on-the-table", fight.id)


def is_on_the_table(fight_id: str) -> bool:
    """Say whether the table view follows this fight."""
    return browser.recall("on-the-table") == fight_id


def seat_of(fight: Fight) -> int | None:
    """Return the fighter whom this phone plays.

    It is NOBODY for a watcher, and None for the GM or for a player who has not picked.
    """
    name = browser.recall(f"seat:{fight.id}") if fight.players else ""
    if not name.isdigit():
        return None
    return int(name) if int(name) == NOBODY or fight.position.find(int(name)) else None


def take_seat(fight: Fight, who: int | None) -> None:
    """Store the fighter whom this phone plays: NOBODY for a watcher, or None to clear the pick."""
    browser.remember(f"seat:{fight.id}", "" if who is None else str(who))
