"""The screen for the player's situation: its card, and what their last move came to."""

from __future__ import annotations

from rules.engine import AnyPosition, Declaration
from rules.errors import NotAllowed
from rules.games.catalogue import games
from rules.games.common import cards
from rules.games.common.about import GRAB, SITUATIONS
from rules.games.common.cards import FOE, ME, Row, Section
from rules.text import status
from rules.text.options import table_moves
from rules.text.previews import preview
from web.app.fight import fighters, pad, picture, result
from web.app.fight.modes import Answering
from web.app.quick import search
from web.app.quick.card import button_row, card_html
from web.app.quick.grapple import Grapple, open_grapple
from web.app.quick.picking import fighter_row
from web.app.quick.weapon_choice import WeaponChoice
from web.app.shell import browser, choices
from web.app.shell.app import App
from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.screens import Screen
from web.app.shell.trouble import copy
from web.app.shell.welcome import navigation
from web.app.shell.widgets import button, row_button, search_box, segments, top_bar

_NEXT_MOVES = 5


def from_home(app: App, situation: str) -> SituationScreen:
    """Open a situation. The last grapple goes on if it is in that one, or else another begins."""
    grapple = open_grapple(app)
    if situation == GRAB or cards.situation_of(grapple.fight.position, ME) != situation:
        _start_afresh(app, grapple, situation)
    return SituationScreen(app, grapple)


def _start_afresh(app: App, grapple: Grapple, situation: str, hold: str = "") -> None:
    """Begin against a new foe, and offer to go back to any grapple that this replaces."""
    undo = grapple.start_afresh(situation, hold)

    def go_back() -> None:
        if undo:
            undo()
        screen = app.screen()
        if isinstance(screen, SituationScreen):
            screen.follow(open_grapple(app))

    if undo:
        app.notices.say("This is a new grapple, with a new foe.", go_back)


def resume(app: App) -> SituationScreen:
    """Open the quick grapple as it was left."""
    return SituationScreen(app, open_grapple(app))


async def from_link(app: App, link: str) -> None:
    """Open the card, and any move on it, that the address of a printed card names."""
    _, game, situation, hold, move = (link.split("/") + [""] * 4)[:5]
    if game not in [each.key for each in games()] or situation not in dict(SITUATIONS):
        raise NotAllowed("That link names no card")
    choices.choose_game(game)
    await app.load(choices.game().id)
    grapple = open_grapple(app)
    _start_afresh(app, grapple, situation, hold)
    screen = SituationScreen(app, grapple)
    app.show(screen)
    if move:
        screen.find_and_begin(move)


class SituationScreen(Screen):
    def __init__(self, app: App, grapple: Grapple) -> None:
        super().__init__(app)
        self.grapple, self._controls = grapple, grapple.controls
        self._query = ""
        self._card: tuple[AnyPosition, list[Section]] | None = None

    def follow(self, grapple: Grapple) -> None:
        """Show another grapple."""
        self.grapple, self._controls = grapple, grapple.controls

    def heading(self) -> str:
        situation = cards.situation_of(self._controls.position(), ME)
        is_over = situation == GRAB and self.grapple.has_begun()
        if is_over and self.grapple.fight.unfinished:
            return "Finish the move"
        return "Nobody is held" if is_over else cards.title_of(situation)

    def route(self) -> str:
        return "/quick"

    def refresh(self) -> None:
        """Follow any change of the game, the fighters or their effects."""
        if self.grapple.about is not choices.game():
            situation = self.grapple.situation
            self.follow(open_grapple(self.app))
            self.grapple.start(situation)
        self.grapple.reload_fighters()

    def depth(self) -> int:
        return 2 if self.grapple.fight.can_cancel() else 1

    def step_back(self) -> bool:
        """Handle Back by calling off a move that is waiting, and return whether there was one."""
        return self.grapple.fight.can_cancel() and self._controls.step_back()

    def draw(self) -> Html:
        """Draw the last result, the card and the two fighters, above any question that waits."""
        app, grapple, mode = self.app, self.grapple, self._controls.mode()
        is_asking = isinstance(mode, Answering)
        return html(
            '<main class="screen roomy" id="situation">{}<div class="scroll" data-place="{}" '
            'tabindex="0" role="group" aria-label="The card">{}{}</div>{}{}</main>',
            top_bar(self.heading(), choices.chosen().name, on(self.close), self._actions()),
            f"{grapple.hold} {grapple.fight.cursor}",
            self._so_far() if grapple.has_begun() else self._kinds_of_hold(),
            None if is_asking else [self._moves(), self._the_rest()],
            app.notices_on_screen(is_asking),
            pad.ask(app, self._controls, mode)
            if isinstance(mode, Answering)
            else navigation(app.go),
        )

    def _actions(self) -> Html:
        """Draw Undo once a move has been made, and until then the card's Share."""
        if self.grapple.has_begun():
            return button("Undo", on(self.grapple.undo), "plain")
        return button("Share", on(self._share), "plain")

    async def _share(self) -> None:
        """Share the address of the card's printable page, or copy it."""
        page = cards.page_name(choices.chosen().key, self.grapple.situation, self.grapple.hold)
        address = browser.address().rpartition("/")[0] + f"/{page}"
        if browser.can_share():
            browser.share(f"{self.heading()}: {choices.chosen().name}", address)
        else:
            await copy(self.app, address, "link to this card")

    def _kinds_of_hold(self) -> Html:
        """Draw the choice of how the player is held or is holding, if there is more than one."""
        grapple = self.grapple
        holds = cards.holds_in(grapple.about.setup(), grapple.fighters.house, grapple.situation)

        def choose(hold: str) -> None:
            grapple.start(grapple.situation, hold)

        look = "segments tabs" if len(holds) < 5 else "chips pills"
        return segments("The hold", holds, grapple.hold, choose, look) if holds[1:] else NOTHING

    def _so_far(self) -> Html:
        """Draw how things stand after a move: its result, the picture and each hold."""
        app, controls, fight = self.app, self._controls, self.grapple.fight
        position, why = fight.position, [button("Why?", on(app.go, "why", controls), "link")]
        holds = [status.hold_caption(fight.ruleset, position, hold) for hold in position.holds]
        return html(
            '<div class="so-far">{}{}{}</div>{}',
            result.card(app, fight, controls.is_fresh(), why, explains=False),
            picture.drawn(fight.ruleset, position, list(position.fighters), lambda hold: None),
            [
                fighters.hold_html(app, controls, hold)
                for hold, (_, how) in zip(position.holds, holds)
                if how
            ],
            None if fight.unfinished else self._next_moves(),
        )

    def _next_moves(self) -> Html:
        """Draw the card's first few moves, which a long list of effects could push out of view."""
        rows = [row for section in self._sections() for row in section.rows if row.declared]
        chips = [button(row.label, on(self._begin, row.declared)) for row in rows[:_NEXT_MOVES]]
        return html('<div class="chips pills" role="group" aria-label="Next moves">{}</div>', chips)

    def _sections(self) -> list[Section]:
        """Return the sections of the card, which are kept until the position changes."""
        position = self._controls.position()
        if not (self._card and self._card[0] is position):
            listed = self.grapple.for_listing(position)
            self._card = (position, cards.card(self.grapple.about.setup(), listed, ME, FOE))
        return self._card[1]

    def _moves(self) -> Html:
        """Draw the card, and under it the search for any other move or condition."""
        found = search.results(self.grapple, self._query, self.find_and_begin)
        box = search_box("Find a move or a condition", self._query, on(self._set_query))
        card = card_html(self._sections(), self._row)
        return html('{}<section role="search">{}{}</section>', card, box, found)

    def _row(self, row: Row) -> Html:
        return button_row(row, on(self._begin, row.declared))

    def _the_rest(self) -> Html:
        """Draw the two fighters, and the ways to go on from here."""
        app, grapple, fight = self.app, self.grapple, self.grapple.fight
        rows = [fighter_row(app, grapple.fighters, who) for who in (ME, FOE)]
        for move in table_moves(fight.ruleset, fight.position):
            warnings = preview(fight.ruleset, fight.position, move.declared).warnings
            caption = " ".join(warnings) or move.caption
            rows.append(row_button(move.label, caption, on(self._begin, move.declared)))
        if grapple.has_begun():
            again = on(grapple.start, grapple.situation, grapple.hold)
            rows.append(row_button("Start again", "With the same two fighters", again))
        rows.append(row_button("Make it a full fight", "To play both sides", on(self._keep)))
        return html('<div class="card list">{}</div>', rows)

    def _set_query(self, words: str) -> None:
        self._query = words

    def _begin(self, declared: Declaration) -> None:
        """Open a move's screen, or play it at once if it has nothing to roll."""
        fight = self.grapple.fight
        if fight.ruleset.has_goal(fight.position, declared):
            self.app.go("quick-move", declared.do)
        else:
            self._controls.play(declared)

    def find_and_begin(self, name: str) -> None:
        """Begin the named move, in another situation if need be, or else show its rule."""
        grapple, self._query = self.grapple, ""
        declared = grapple.allowing(name)
        if declared:
            self._begin(declared)
        else:
            self.app.go("rulebook", grapple.about, grapple.fight.position.house, name)

    def _keep(self, *asked: int) -> None:
        """Go on from this position in a saved fight, where the foe can act too.

        First each weapon that is in doubt is asked for, but not those of the fighters in `asked`.
        """
        in_doubt = self.grapple.fighters.without_a_chosen_weapon(self._controls.position())
        unchosen = [who for who in in_doubt if who not in asked]
        if unchosen:
            who = unchosen[0]
            self.app.open(
                WeaponChoice(self.app, self.grapple, who, lambda: self._keep(who, *asked))
            )
            return
        fight, names = self.grapple.fight, [f.name[:27] for f in self._controls.position().fighters]
        self.app.go("begin", fight.ruleset, " and ".join(names), self.grapple.for_a_full_fight())
