"""The quick grapple that is under way. A game has only one, which is never listed on Home."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.analysis.work import finished
from rules.engine import (
    AnyPosition,
    BaseMove,
    Declaration,
    EditSheet,
    Fight,
    PossibleMove,
    applied,
    changes_between,
)
from rules.errors import Refusal
from rules.formats import save
from rules.games.common import cards
from rules.games.common.about import GRAB, SITUATIONS
from rules.games.common.cards import FOE, ME
from web.app.fight.controls import Controls
from web.app.fight.session import Session
from web.app.quick.effects import MyEffects
from web.app.quick.fighters import QuickFighters
from web.app.shell import browser, choices
from web.app.shell.app import App


class Grapple(Session):
    """A fight between My character and one foe, whose sheets follow what is typed for them.

    It is stored as one text: a line that names its first situation and hold, and then the fight.
    """

    is_one_players = True

    def __init__(self, app: App) -> None:
        self.fighters = QuickFighters(choices.game())
        self.effects = MyEffects(choices.game().rules())
        self._key = f"grapple:{choices.game().id}"
        self.situation, self.hold = GRAB, ""
        stored = self._stored()
        self.is_new = stored is None
        super().__init__(
            app, self._dressed(stored or self._opening(self.situation, self.hold)), True
        )
        self.controls = Controls(self)

    def _stored(self) -> Fight | None:
        """Return the stored fight, or None if there is none that is sound and by today's rules."""
        first, *lines = browser.recall(self._key).split("\n")
        try:
            fight = finished(save.read_fight(lines)) if lines else None
        except Refusal:
            return None
        if fight is None or fight.position.house != self._house():
            return None
        self.situation, _, self.hold = first.partition(" ")
        return _with_the_chosen_dice(fight)

    def play(self, move: BaseMove, first_roll: int | None = None) -> None:
        """Play a move, with the dice that the user has last chosen."""
        self.fight = _with_the_chosen_dice(self.fight)
        super().play(move, first_roll)

    def settle(self, declared: Declaration, answer: int) -> None:
        """Play a reported outcome, with the dice that the user has last chosen."""
        self.fight = _with_the_chosen_dice(self.fight)
        super().settle(declared, answer)

    def _house(self) -> object:
        """Return the user's house rules, with the order of play kept on paper."""
        return cards.on_paper(self.fighters.rules.setup(), self.fighters.house)

    def _opening(self, situation: str, hold: str) -> Fight:
        """Return a new fight in a situation, with the named kind of hold or else the plainest."""
        fighters, setup = self.fighters, self.fighters.rules.setup()
        pair = [fighters.fighter(ME), fighters.fighter(FOE)]
        hold = self._known_hold(situation, hold)
        return cards.opening(setup, fighters.house, pair, situation, hold)

    def _known_hold(self, situation: str, hold: str) -> str:
        """Return `hold` if the situation has a card for it, or else its first kind of hold."""
        holds = cards.holds_in(self.fighters.rules.setup(), self.fighters.house, situation)
        return hold if hold in dict(holds) else holds[0][0] if holds else ""

    def start(self, situation: str, hold: str = "") -> None:
        """Begin again in a situation, with the named kind of hold or else the plainest."""
        self.situation, self.hold = situation, self._known_hold(situation, hold)
        self.rewrite(self._opening(situation, hold))

    def start_afresh(self, situation: str, hold: str = "") -> Callable[[], None] | None:
        """Begin in a situation against a new foe. Return a function that undoes any loss."""
        keys = (self._key, self.fighters.key)
        before, is_a_loss = [browser.recall(key) for key in keys], self.has_begun()
        if not self.is_new:
            foe = self.fighters.recruit(FOE)
            self.fighters.pick(FOE, None)
            is_a_loss = is_a_loss or foe != self.fighters.recruit(FOE)
        self.start(situation, hold)

        def undo() -> None:
            self.save()
            for key, text in zip(keys, before):
                browser.remember(key, text)

        return undo if is_a_loss else None

    def for_a_full_fight(self) -> AnyPosition:
        """Return the position, with the user's choices back in place of the grapple's settings."""
        position, own = self.fight.position, self.about.setup().quick.own_settings
        chosen = {name: getattr(self.fighters.house, name) for name, _ in own}
        return replace(position, house=replace(position.house, **chosen))

    def has_begun(self) -> bool:
        """Say whether any move has been made, or is being made."""
        return self.fight.cursor > self.fight.floor or self.fight.unfinished is not None

    def for_listing(self, position: AnyPosition) -> AnyPosition:
        """Return the position whose moves are listed, with any that await the foe's weapon."""
        is_unchosen = self.fighters.needs_foes_weapon()
        return cards.for_listing(self.about.setup(), position) if is_unchosen else position

    def ways_to(self, name: str, position: AnyPosition | None = None) -> list[PossibleMove]:
        """List the ways for My character to make the named move, with the allowed ones first."""
        ruleset, position = self.fight.ruleset, self.for_listing(position or self.fight.position)
        actions = [action for action in ruleset.actions_of(position, ME) if action.name == name]
        ways = list(ruleset.possible_moves(position, ME, FOE, actions))
        return [way for way in ways if not way.refusal] + [way for way in ways if way.refusal]

    def allowing(self, name: str) -> Declaration | None:
        """Return the named move if it is allowed. Until a move is made, any situation will do."""
        ways = self.ways_to(name)
        for situation, _ in () if self.has_begun() else SITUATIONS:
            if not ways or ways[0].refusal:
                ways = self.ways_to(name, self._opening(situation, "").position)
                if ways and not ways[0].refusal:
                    self.start(situation)
        return ways[0].declared if ways and not ways[0].refusal else None

    def reload_fighters(self) -> None:
        """Read both fighters from storage again, as a dialog may have changed them."""
        self.fighters = QuickFighters(self.about)
        self.follow_fighters()

    def follow_fighters(self) -> None:
        """Bring the fight up to date with the two forms and My character's effects."""
        if self.has_begun() and self.fight.position.house == self._house():
            self.rewrite(self.fight)
        else:
            self.start(self.situation, self.hold)

    def _become(self, fight: Fight) -> None:
        super()._become(self._dressed(fight))

    def _dressed(self, fight: Fight) -> Fight:
        """Return a fight with the sheets and effects as they now are, unless a move is waiting."""
        if fight.unfinished:
            return fight
        ruleset = fight.ruleset
        runner = ruleset.looking(fight.position)
        for typed in map(self.fighters.fighter, (ME, FOE)):
            now = runner.position.fighter(typed.id)
            if (now.name, now.sheet) != (typed.name, typed.sheet):
                EditSheet(typed.id, typed).apply(ruleset, runner)
        position: AnyPosition = self.fighters.rules.setup().as_next_acting(runner.position, ME)
        position = self.effects.given(position)
        return fight if position is fight.position else _ending_at(fight, position)

    def save(self) -> None:
        """Store the fight, with all of its history."""
        fight = self.fight
        if not self.is_saved():
            entries = [save.entry_line(fight.ruleset, entry) for entry in fight.entries]
            lines = [f"{self.situation} {self.hold}", save.head_line(fight)] + entries
            browser.remember(self._key, "\n".join(lines))
            self._saved = fight


def _with_the_chosen_dice(fight: Fight) -> Fight:
    """Return a fight in which the foe's rolls are the GM's own, unless the app rolls the dice."""
    return replace(fight, gm_rolls_for_others=choices.OWN_DICE.is_on())


def _ending_at(fight: Fight, position: AnyPosition) -> Fight:
    """Return a fight whose last move leads to this position, so that it can still be undone."""
    past = fight.past()
    if past:
        before = applied(fight.position, past[-1].changes, backwards=True)
        past = past[:-1] + (replace(past[-1], changes=changes_between(before, position)),)
    return replace(fight, position=position, entries=past, length=fight.cursor)


def open_grapple(app: App) -> Grapple:
    """Make the chosen game's quick grapple the open fight, and return it."""
    app.save()
    app.open_fight = grapple = Grapple(app)
    return grapple
