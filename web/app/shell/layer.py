"""What the page is a stack of."""

from __future__ import annotations

from web.app.shell.html import Html


class Layer:
    is_dialog = False
    title = ""

    def heading(self) -> str:
        return self.title

    def draw(self) -> Html:
        """It changes nothing."""
        raise NotImplementedError

    def draw_figures(self) -> Html | None:
        """Only the inside of `#figures`, where a layer keeps all of them in one such element."""
        return None

    def route(self) -> str:
        """What a reload comes back to: a fight's id, or routes, each after a slash."""
        return ""

    def depth(self) -> int:
        """How many times Back must be pressed to leave."""
        return 1

    def step_back(self) -> bool:
        """Close something within this layer, if there is anything."""
        return False

    def has_unsaved_typing(self) -> bool:
        return False

    def keep_typing(self) -> None:
        """Store whatever has been typed and not yet used."""

    def opened(self) -> None:
        pass

    def uncovered(self) -> None:
        """This is on show again."""

    def closed(self) -> None:
        pass
