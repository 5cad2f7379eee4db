"""The dialog for choosing the game, a choice that applies throughout the app."""

from __future__ import annotations

from rules.games.catalogue import RULESET_IDS, about
from web.app.shell import choices
from web.app.shell.html import Html, boolean, html, on
from web.app.shell.screens import Dialog


class GameChoice(Dialog):
    """A dialog that lists the games, for the user to choose one."""

    title = "Your game"

    def body(self) -> Html:
        """Show a button for each game with its summary, marking the chosen one."""
        rows = [
            html(
                '<button type="button" class="row" aria-pressed="{}" data-tap="{}"><b>{}</b> '
                "<small>{}</small></button>",
                boolean(game is choices.game()),
                on(self._choose, game.id),
                game.name,
                game.summary,
            )
            for game in map(about, RULESET_IDS)
        ]
        return html('<div class="card list">{}</div>', rows)

    async def _choose(self, ruleset_id: str) -> None:
        """Make this the chosen game, and close the dialog."""
        if len(self.app.layers) > 2:  # The layer beneath is not Home, and needs the game's code.
            await self.app.load(ruleset_id)
        choices.choose_game(ruleset_id)
        self.close()
