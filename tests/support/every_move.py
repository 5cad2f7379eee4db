"""Tries every move that the fight screen offers, and checks what its tile says."""

import copy

from rules.engine.running.context import fill_for_fight
from rules.engine.state.moves import Declaration
from rules.engine.values.text import capital
from tests.support.paper_page import GLUE
from web.app.shell.html import on

OR_BETTER = ", or better"
_MOST_TAPS = 80


def dock(app):
    return next(n for n in app.top().all() if n.attributes.get("class") == "dock")


def buttons(node, **attributes):
    """Those that can be tapped, within the parts that have these attributes."""
    wanted = {name.strip("_").replace("_", "-"): value for name, value in attributes.items()}
    parts = [part for part in node.all() if wanted.items() <= part.attributes.items()]
    found = [n for part in (parts if wanted else [node]) for n in part.all() if n.tag == "button"]
    return [b for b in found if "data-tap" in b.attributes and "aria-disabled" not in b.attributes]


def press(app, button):
    app.send("tap", button.attributes["data-tap"])
    assert not app.text(class_="toast wrong"), f"{button.name()}: {app.text(class_='toast wrong')}"


def declared_by(button):
    arguments = on.bound[int(button.attributes["data-tap"])][1]
    return arguments[0] if arguments and isinstance(arguments[0], Declaration) else None


def give_what_is_asked_for(app):
    """Fill in whatever a move says that it cannot do without."""
    if "Fill in the level of the spell" in app.text(class_="warning"):
        app.fill("Level of the spell", 2)
    if "depends on your foe’s weapon" in app.text(class_="warning"):
        app.fill("Its weapon", "sword")


def finish(app, luck, types_dice):
    """Taps through the preview and every question, until the move has a result."""
    give_what_is_asked_for(app)
    for _ in range(_MOST_TAPS):
        if not app.text(class_="dock"):  # A quick grapple has a dock only while it asks.
            return
        place, names = dock(app), [button.name() for button in buttons(dock(app))]
        stage = place.attributes["id"].partition("-")[0]
        if stage != "question" and not (stage == "preview" and "Cancel" in names):
            return
        keys = buttons(place, aria_label="What the die shows") + buttons(
            place, aria_label="The answer"
        )
        if stage == "preview" and not (types_dice and keys):
            wanted = ("Do it", "My own dice" if types_dice else "Roll")
            ways = [button for button in buttons(place) if button.name() in wanted]
            press(app, luck.pick(ways + buttons(place, id="answers")))
        elif keys:
            press(app, luck.pick(keys))
        elif "Delete" in names:
            _type_a_number(app, luck)
        else:
            press(app, luck.pick(buttons(place, class_="buttons even")))
    raise AssertionError(f"The move never ends: {app.text()}")


def _type_a_number(app, luck):
    question = _controls().session.question()
    low, high = question.limits() if hasattr(question, "limits") else question.values[0:7:6]
    app.fill("What the dice show", low + luck.below(high - low + 1)).enter()
    assert not app.text(id="keypad-error")


def _controls():
    owners = [getattr(handler, "__self__", None) for handler, _ in on.bound]
    return next(owner for owner in owners if hasattr(owner, "session"))


def _moves_made():
    """On a player's phone, a move is made once it is ready to send."""
    fight = _controls().session.fight
    return fight.cursor + len(fight.sharing.requests if fight.sharing else ())


def _tiles(app, is_folded):
    if is_folded:
        app.tap("More")
    tiles = [b for kind in ("options tiled", "options") for b in buttons(app.top(), class_=kind)]
    return [tile for tile in tiles if declared_by(tile)]


def try_every_move(app, luck, types_dice):
    """Each move starts from the same saved fight. Returns how many there were."""
    if dock(app).attributes["id"] == "preview":
        app.tap("Other options")
    saved, tried = copy.deepcopy((GLUE.keys, GLUE.fights)), 0
    controls = _controls()
    ruleset, position, made = controls.ruleset, controls.position(), _moves_made()
    for is_folded in (False, True):
        tiles = _tiles(app, is_folded)
        for tile in tiles:
            check_caption(ruleset, position, declared_by(tile), tile)
        with app.without_odds():
            for place in range(len(tiles)):
                GLUE.keys, GLUE.fights = copy.deepcopy(saved)
                press(app.reload(), _tiles(app, is_folded)[place])
                finish(app, luck, types_dice)
                assert _moves_made() > made, tiles[place].name()
                tried += 1
            GLUE.keys, GLUE.fights = copy.deepcopy(saved)
            app.reload()
    return tried


def check_caption(ruleset, position, declared, tile):
    """A tile's figure is the chance of the move's goals, so its caption must name just those."""
    if not [node for node in tile.all() if node.tag == "strong"]:
        return
    context = ruleset.context_for(position, declared)
    outcomes = ruleset.action_of(context).steps()[-1].outcomes
    results = [
        [capital(fill_for_fight(e.words, context, e.blanks)) for e in o.effects] for o in outcomes
    ]
    caption = [node for node in tile.children if getattr(node, "tag", "") == "small"][-1].text()
    for claim in map(capital, reversed(caption.split(" · "))):
        result = claim.removesuffix(OR_BETTER)
        named = [n for n, words in enumerate(results) if any(w.startswith(result) for w in words)]
        if named:
            # Outcomes are listed from the best to the worst.
            named = list(range(named[-1] + 1)) if claim.endswith(OR_BETTER) else named
            assert named == [n for n, o in enumerate(outcomes) if o.is_goal], tile.text()
            return
    raise AssertionError(f"This tile does not say what its chance is of: {tile.text()}")
