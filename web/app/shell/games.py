"""The dialog for choosing the game, a choice that applies throughout the app."""

from __future__ import annotations

from rules.games.catalogue import Game, games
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
                boolean(game == choices.chosen()),
                on(self._choose, game),
                game.name,
                game.about.summary,
            )
            for game in games()
        ]
        return html('<div class="card list">{}</div>', rows)

    async def _choose(self, game: Game) -> None:
        """Make this the chosen game, and close the dialog."""
        await self.app.load(game.about.id)  # The layer beneath needs the game's code.
        choices.choose_game(game.key)
        self.close()
