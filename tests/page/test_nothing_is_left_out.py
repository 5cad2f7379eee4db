"""A move's screen asks for everything on either sheet that changes the move's chance."""

import pytest

from rules.analysis.odds import goal_odds
from rules.analysis.work import finished
from rules.engine import Flag, Many, Number, OneOf
from rules.games.catalogue import games
from rules.games.common import cards
from rules.games.common.cards import FOE, ME
from tests.support.every_move import buttons, declared_by, press
from tests.support.paper_page import GLUE, GRAB, HELD, HOLDING
from tests.support.play_probes import Luck
from web.app.shell.html import on


def other_values(form, field):
    """Texts that could be typed in a field in place of what it holds."""
    kind, shown = field.kind.known(), form.shown(field.name)
    if isinstance(kind, Flag):
        return ["no" if shown == "yes" else "yes"]
    if isinstance(kind, Many) and isinstance(kind.kind, OneOf):
        return list(kind.kind.options)
    if isinstance(kind, OneOf):
        return [str(kind.options[0]), str(kind.options[-1])]
    return [str(int(shown or 0) + 4)] if isinstance(kind, Number) else []


def chance_with(grapple, declared, who, typed):
    """The move's chance if a fighter's form also held this text, or None if it is refused."""
    fighters, ruleset = grapple.fighters, grapple.fight.ruleset
    sheets = {n: fighters.sheet(n) for n in (ME, FOE)}
    sheets[who] = fighters.form(who).sheet_of(fighters.form(who).typed | typed)
    pair = [ruleset.recruit(n, f"F{n}", f"F{n}", sheets[n]) for n in (ME, FOE)]
    setup = grapple.about.setup()
    position = cards.opening(setup, fighters.house, pair, grapple.situation, grapple.hold).position
    is_immune = len(position.holds) != len(grapple.fight.position.holds)
    if is_immune or ruleset.obstacle(position, declared):
        return None
    return finished(goal_odds(ruleset, position, declared))


def left_out(app):
    """What changes the chance of the move on show, though neither it nor its total is asked."""
    screen = next(h.__self__ for h, _ in on.bound if hasattr(getattr(h, "__self__", 0), "_inputs"))
    grapple, declared, found = screen._grapple, screen._plan.declared(), []
    before, page = chance_with(grapple, declared, ME, {}), app.text()
    for who in (ME, FOE):
        form, inputs = grapple.fighters.form(who), screen._inputs()
        asked = [field.name for field in inputs.numbers(who) + inputs.facts(who)]
        # A total that has been typed is fixed, whatever it would otherwise follow.
        totals = {name: form.shown(name) for name in asked if form.sources_of(name)}
        # A total for one manoeuvre is asked for as the general one, and the roll's own modifier.
        asked += [f.name for f in form.fields if who == ME and f.name.partition("_")[0] in totals]
        for field in form.fields:
            for text in other_values(form, field):
                is_shown = field.name in asked and (
                    field.name != "feats" or field.kind.kind.label(text) in page
                )
                if not is_shown:
                    after = chance_with(grapple, declared, who, totals | {field.name: text})
                    found += [(who, field.name, text)] if after not in (before, None) else []
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", [game.name for game in games()])
@pytest.mark.parametrize("situation", [GRAB, HOLDING, HELD])
def test_whatever_changes_the_chance_is_on_the_screen(app, game, situation):
    found, GLUE.luck = {}, Luck(1)
    with app.without_odds():
        app.tap(game, "My character", "Play someone else", "Town guard", "Close")
        app.tap(situation, "Foe", "Town guard")

        def moves():
            GLUE.place = "/quick"
            parts = [part for part in app.reload().top().all() if part.tag == "section"]
            return [b for part in parts for b in buttons(part) if declared_by(b)]

        for place in range(len(moves())):
            name = declared_by(moves()[place]).do
            press(app, moves()[place])
            if app.text(id="quick-move"):
                found[name] = left_out(app)
            else:
                app.tap("Undo")
    assert found
    assert not [(name, each) for name in found for each in found[name]]
