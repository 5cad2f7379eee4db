"""The dialog in which the GM says how much the players see of one foe."""

from __future__ import annotations

from dataclasses import replace

from rules.engine import NAME, Data, Field, Join
from rules.engine.hiding.masks import mask_of
from rules.engine.history.sharing import Mask
from rules.engine.syncing.masks import with_masks
from rules.engine.syncing.requests import sharing_of
from web.app.fight.controls import Controls
from web.app.fight.session import Session
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.widgets import button, checkbox

_ON_THE_NAME = "Leave it blank for the real one. The picture follows it, unless you chose a token."


def reminders(app: App, session: Session) -> Html:
    """Draw a line for each masked foe, which opens its dialog."""
    lines = []
    for mask in [mask for mask in sharing_of(session.fight).masks if mask.who]:
        facts = [f"know {mask.name} as “{mask.alias}”"] * bool(mask.alias)
        facts += [f"see the numbers of {mask.name}"] * mask.is_revealed
        words = f"cannot see {mask.name}" if mask.is_unseen else " and ".join(facts)
        lines.append(button(f"The players {words}", on(app.go, "mask", session, mask.who), "link"))
    return html('<div class="links" id="masks">{}</div>', lines)


def add_unseen(app: App, controls: Controls, joining: Join) -> None:
    """Add fighters to the fight, and keep them unseen by the players."""
    session, known = controls.session, [fighter.id for fighter in controls.position().fighters]
    controls.play(joining)
    newcomers = [fighter for fighter in controls.position().fighters if fighter.id not in known]
    masks = [Mask(fighter.id, fighter.name, is_unseen=True) for fighter in newcomers]
    session.take(with_masks(session.fight, masks, session.device))


class WhatPlayersSee(Dialog):
    def __init__(self, app: App, session: Session, who: int) -> None:
        super().__init__(app)
        self._session, self._fighter = session, session.fight.position.fighter(who)
        self.title = f"What the players see of {self._fighter.name}"
        self._mask = mask_of(sharing_of(session.fight).masks, self._fighter)
        fields = (Field("alias", NAME, "The name that they see", _ON_THE_NAME),)
        self._form = Form("mask", fields, {"alias": self._mask.alias})

    def body(self) -> object:
        """Show a box for another name, and switches to hide the foe or reveal its numbers."""
        mask = self._mask
        return [
            self._form.draw(),
            checkbox("Keep it unseen until it appears", mask.is_unseen, on(self._set, "is_unseen")),
            html(
                '<p class="small">It appears when it makes a move against anyone, or is in a hold, '
                "or when you untick this.</p>"
            ),
            checkbox("Reveal its numbers", mask.is_revealed, on(self._set, "is_revealed")),
            html(
                '<p class="small">They see its whole sheet but your notes, and get exact odds. '
                "What they have once seen cannot be taken back.</p>"
            ),
        ]

    def _set(self, name: str, state: str) -> None:
        switch: dict[str, Data] = {name: state == "yes"}
        self._mask = replace(self._mask, **switch)

    def footer(self) -> object:
        return submit_button("Save")

    def submit(self) -> None:
        """Save the mask, and close the dialogs."""
        plain, session = self._form.checked(), self._session
        if plain is None:
            return
        alias, fighter = plain.get("alias", ""), self._fighter
        if alias in [f.name for f in session.fight.position.fighters if f.id != fighter.id]:
            self._form.fault("alias", "Another fighter has that name")
            return
        mask = replace(
            self._mask,
            who=fighter.id,
            name=fighter.name,
            alias="" if alias == fighter.name else alias,
        )
        session.take(with_masks(session.fight, [mask], session.device))
        self.app.close_dialogs()
