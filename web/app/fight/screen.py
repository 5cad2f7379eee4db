"""The fight screen, with the picture in view above and whatever is being decided below."""

from __future__ import annotations

from rules.text import status
from web.app.fight import dock, fighters, lesson, picture, result
from web.app.fight.controls import Controls
from web.app.fight.modes import Choosing, Previewing
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.choices import STAY_AWAKE
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Screen
from web.app.shell.widgets import button, top_bar


class FightScreen(Screen):
    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self.controls = controls
        browser.stay_awake(STAY_AWAKE.is_on() or bool(app.live))

    def heading(self) -> str:
        """Return the fight's title, for the top bar and the browser tab."""
        return self.controls.session.fight.title

    def closed(self) -> None:
        """Let the phone's screen sleep again, unless it is at a live table."""
        browser.stay_awake(bool(self.app.live))

    def route(self) -> str:
        """Return the fight's id, by which a page reload reopens this screen."""
        return self.controls.session.fight.id

    def depth(self) -> int:
        """Return how many presses of Back leave the fight: two if a step can be backed out of."""
        return 2 if self.controls.can_step_back() else 1

    def step_back(self) -> bool:
        """Handle Back by leaving the step under way, and return whether there was one."""
        return self.controls.step_back()

    def draw(self) -> Html:
        """Draw the whole fight screen: top bar, picture, fighters, last result and actions."""
        app, controls = self.app, self.controls
        return html(
            '<main class="screen" id="fight"{}>{}<div class="stage">{}{}{}</div>'
            '<div class="scroll story" data-place="{}" tabindex="0" role="group" '
            'aria-label="How things stand">{}{}</div><div class="decision" id="figures">{}</div>'
            "{}</main>",
            when(controls.can_step_back(), " data-escapes"),
            self._header(),
            fighters.strip(app, controls),
            picture.draw(app, controls),
            fighters.principals(app, controls),
            controls.session.fight.cursor,
            [result.latest(app, controls), self._offers(is_a_win=False), self._masks()],
            fighters.the_rest(app, controls),
            self.draw_figures(),
            result.side_log(app, controls) if browser.is_wide() else None,
        )

    def draw_figures(self) -> Html:
        """Draw the dock and its notices, which are redrawn as odds are worked out."""
        app, controls = self.app, self.controls
        is_mid_action = controls.can_step_back() or bool(controls.session.fight.unfinished)
        winning = self._offers(is_a_win=True)
        hint = [] if is_mid_action or winning else [lesson.draw(controls.session.fight)]
        above = app.notices_on_screen(is_mid_action) + winning[:1] + hint
        return html("{}{}", above, dock.draw(app, controls))

    def _offers(self, is_a_win: bool) -> list[Html]:
        """Draw the edits to suggest to the GM between moves: those that win, or the others."""
        mode, fight = self.controls.mode(), self.controls.session.fight
        is_between = isinstance(mode, Choosing) or (isinstance(mode, Previewing) and not mode.back)
        found = status.offers(fight) if is_between else []
        return dock.offers(self.controls, [o for o in found if o.is_a_win == is_a_win])

    def _masks(self) -> Html | None:
        """Remind the GM of any foe whom the players know by another name, or cannot see."""
        session = self.controls.session
        if not (session.fight.sharing and session.fight.sharing.masks):
            return None
        from web.app.fight.masks import reminders  # A shared fight has the bundle "sharing".

        return reminders(self.app, session)

    def _header(self) -> Html:
        """Draw the top bar: the fight's title and time, Undo, Redo, Share and the menu."""
        session, go = self.controls.session, self.app.go
        template = (
            '<button type="button" class="plain" id="{}" data-tap="{}" data-repeats{}>{}</button>'
        )
        actions = [  # Redo comes and goes on the left, so that Undo stays under the finger.
            when(session.can_redo(), template, "redo", on(session.redo), None, "Redo"),
            html(
                template,
                "undo",
                on(session.undo),
                when(not session.can_undo(), " disabled"),
                "Undo",
            ),
            (self.app.live and self.app.live.badge(session.fight.id))
            or button("Share", on(go, "share-fight", session), "plain"),
            button("⋯", on(go, "menu", self.controls), "icon", "Menu"),
        ]
        return top_bar(self.heading(), self.controls.clock(), on(self.close), actions)
