"""The base class of screens and dialogs."""

from __future__ import annotations

from web.app.shell.html import Html


class Layer:
    """A screen or a dialog. The app keeps a stack of these, with Home at the bottom."""

    is_dialog = False
    title = ""

    def heading(self) -> str:
        """Return the text for the browser tab's title."""
        return self.title

    def draw(self) -> Html:
        """Return the layer's HTML. Drawing must not change any state."""
        raise NotImplementedError

    def draw_figures(self) -> Html | None:
        """Return the contents of `#figures`, for a layer that keeps all its odds in there.

        None means that the whole page must be redrawn to update the odds.
        """
        return None

    def route(self) -> str:
        """Return the route that a reload reopens: a fight's id, or "/name" for each screen."""
        return ""

    def depth(self) -> int:
        """Return how many presses of Back it takes to leave this layer."""
        return 1

    def step_back(self) -> bool:
        """Handle Back by closing something within this layer, and return whether it did."""
        return False

    def has_unsaved_typing(self) -> bool:
        return False

    def keep_typing(self) -> None:
        """Store whatever has been typed and not yet used."""

    def opened(self) -> None:
        """React to being put on the stack."""

    def refresh(self) -> None:
        """Refresh the layer, because it is on top again or what it shows may have changed."""

    def closed(self) -> None:
        """React to being taken off the stack."""
