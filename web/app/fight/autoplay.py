"""Which fighters the app plays in a fight, and in which style. Only browser storage holds this."""

from __future__ import annotations

from rules.engine import Fight
from web.app.shell import browser


def _words(fight: Fight) -> list[str]:
    """Return the stored "id=style" pairs of a fight. A players' copy has none."""
    return [] if fight.players else browser.recall(f"handed:{fight.id}").split()


def style_of(fight: Fight, who: int) -> str:
    """Return the style in which the app plays a fighter, or "" if a person plays them."""
    found = [word.partition("=")[2] for word in _words(fight) if word.startswith(f"{who}=")]
    return found[0] if found else ""


def hand_over(fight: Fight, whom: list[int], style: str) -> None:
    """Let the app play these fighters in a style, or with "" give them back to a person."""
    kept = [word for word in _words(fight) if word.partition("=")[0] not in map(str, whom)]
    browser.remember(
        f"handed:{fight.id}", " ".join(kept + [f"{who}={style}" for who in whom if style])
    )


def copy_autoplay(fight_id: str, copy_id: str) -> None:
    """Give a copy or a rematch the original's app-played fighters, and any lesson."""
    for kind in ("handed", "lesson"):
        browser.remember(f"{kind}:{copy_id}", browser.recall(f"{kind}:{fight_id}"))
