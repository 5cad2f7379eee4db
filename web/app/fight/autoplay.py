"""Who has been handed to the app in a fight, and in which style. Storage is its only owner."""

from __future__ import annotations

from rules.engine import Fight
from web.app.shell import browser


def _words(fight: Fight) -> list[str]:
    return [] if fight.players else browser.recall(f"handed:{fight.id}").split()


def style_of(fight: Fight, who: int) -> str:
    """Empty for one whom a person plays."""
    found = [word.partition("=")[2] for word in _words(fight) if word.startswith(f"{who}=")]
    return found[0] if found else ""


def hand_over(fight: Fight, whom: list[int], style: str) -> None:
    kept = [word for word in _words(fight) if word.partition("=")[0] not in map(str, whom)]
    browser.remember(
        f"handed:{fight.id}", " ".join(kept + [f"{who}={style}" for who in whom if style])
    )


def hand_on(fight_id: str, copy_id: str) -> None:
    """A copy or a rematch has the same opponent, and any lesson that it gives."""
    for kind in ("handed", "lesson"):
        browser.remember(f"{kind}:{copy_id}", browser.recall(f"{kind}:{fight_id}"))
