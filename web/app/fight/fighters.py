"""The lists of fighters: the order of play, the two in the picture, and everyone else."""

from __future__ import annotations

from rules.engine import AnyPosition, Fighter, Hold, distinct, name_stem
from rules.text import status
from web.app.fight import picture
from web.app.fight.controls import Controls
from web.app.fight.words import with_terms
from web.app.shell.app import App
from web.app.shell.html import Html, boolean, html, on, when
from web.app.shell.icons import icon
from web.app.shell.widgets import boxes, button

_A_MOB = 2
_MOST_ALONE = 4  # If a side has more single fighters than this, they are grouped too.


def token_icon(position: AnyPosition, fighter: Fighter) -> Html:
    """Draw the icon that stands for a fighter, in their side's colour."""
    return icon(picture.token(position, fighter), f"side-{picture.colour(position, fighter)}")


def strip(app: App, controls: Controls) -> Html:
    """Draw the order of play as a row of buttons."""
    position, ruleset, chips = controls.position(), controls.ruleset, []
    for slot in ruleset.turns.coming(ruleset.looking(position))[:20]:
        fighter = position.fighter(slot.who)
        state = "now" if not position.actor and slot.who == controls.who() else slot.state
        is_free = controls.may_let_act(slot.who) and slot.who != controls.who()
        chips.append(
            html(
                '<li><button type="button" class="{}" aria-current="{}" data-tap="{}"><span>{}{}'
                "</span>{}</button></li>",
                state,
                boolean(state == "now"),
                on(controls.let_act, slot.who) if is_free else _tools(app, controls, slot.who),
                icon(picture.token(position, fighter)),
                f"{fighter.name} {slot.when}".rstrip(),
                when(state == "spent", '<i class="unseen"> (spent)</i>'),
            )
        )
    return html('<ol class="strip" aria-label="Order of play">{}</ol>', chips)


def _tools(app: App, controls: Controls, who: int) -> int:
    """Return a tap handler that opens the GM's tools on a fighter, or for a player targets them."""
    return on(app.go, "fighter", controls, who) if controls.is_gms() else on(controls.aim_at, who)


def principals(app: App, controls: Controls) -> Html:
    """Draw the rows of the acting fighter and the target."""
    rows = [_row(app, controls, fighter, False) for fighter in picture.pair_of(controls)]
    return html('<ul class="principals" aria-label="Who acts, and on whom">{}</ul>', rows)


def the_rest(app: App, controls: Controls) -> list[Html]:
    """Draw the holds, any notes, and the rows of all the other fighters."""
    position, pair = controls.position(), [fighter.id for fighter in picture.pair_of(controls)]
    near = [hold for hold in position.holds if hold.holder in pair or hold.victim in pair]
    near = distinct(picture.hold_on_show(controls) + near)
    holds = [
        hold_html(app, controls, hold)
        for hold in near + [h for h in position.holds if h not in near]
    ]
    items = []
    for title, members in groups(
        [fighter for fighter in position.fighters if fighter.id not in pair]
    ):
        rows = [_row(app, controls, fighter, True) for fighter in members]
        items += rows if not title else [_group(controls, title, members, rows)]
    return holds + [
        html("{}", [notes_on(controls, fighter) for fighter in picture.pair_of(controls)]),
        when(items, '<ul class="card list" aria-label="Everyone else">{}</ul>', items),
    ]


def notes_on(controls: Controls, fighter: Fighter) -> Html:
    """Draw a fold with the notes on a fighter's sheet, which only the GM sees."""
    notes = fighter.sheet.notes if controls.is_gms() else ()
    return when(
        notes,
        '<details id="notes-{}" class="small"><summary>{} on {}</summary>{}</details>',
        fighter.id,
        f"{len(notes)} notes" if notes[1:] else "A note",
        fighter.name,
        [html("<p>{}</p>", note) for note in notes],
    )


def groups(fighters: list[Fighter]) -> list[tuple[str, list[Fighter]]]:
    """Return fighters in titled groups: each side's single fighters and mobs, then the fallen.

    A group with an empty title is shown as separate rows.
    """
    found: list[tuple[str, list[Fighter]]] = []
    standing = [fighter for fighter in fighters if not fighter.out]
    for side in sorted({f.side for f in standing}, key=[f.side for f in standing].index):
        members = [fighter for fighter in standing if fighter.side == side]
        stems = [name_stem(fighter.name) for fighter in members]
        alone = [f for f, stem in zip(members, stems) if stems.count(stem) < _A_MOB]
        found += [(f"{len(alone)} more of {side}" if len(alone) > _MOST_ALONE else "", alone)]
        for stem in sorted({stem for stem in stems if stems.count(stem) >= _A_MOB}):
            mob = [fighter for fighter, own in zip(members, stems) if own == stem]
            found.append((f"{stem} ×{len(mob)}", mob))
    fallen = [fighter for fighter in fighters if fighter.out]
    return found + [(f"{len(fallen)} out of the fight" if fallen[1:] else "", fallen)]


def _group(controls: Controls, title: str, members: list[Fighter], rows: list[Html]) -> Html:
    """Draw a folded group of fighters' rows, headed by a title and a tally of its members."""
    position = controls.position()
    return html(
        '<li><details id="group-{}"><summary class="row">{}<b>{}</b> <small>{}</small></summary>'
        '<ul class="list">{}</ul></details></li>',
        members[0].id,
        token_icon(position, members[0]),
        title,
        status.tally(controls.ruleset, position, members),
        rows,
    )


def hold_html(app: App, controls: Controls, hold: Hold) -> Html:
    """Draw a hold's caption, with a link to the odds of escaping it."""
    what, how = status.hold_caption(controls.ruleset, controls.position(), hold)
    return html(
        '<div class="hold"><p><b>{}</b>{}</p>{}</div>',
        what,
        when(how, " · {}", with_terms(app, controls.ruleset, controls.position().house, how)),
        button("Escape odds", on(app.go, "escape", controls, hold), "link", f"Escape odds: {what}"),
    )


def _row(app: App, controls: Controls, fighter: Fighter, has_token: bool) -> Html:
    """Draw a fighter's row. A tap targets them, or for the GM opens tools unless `has_token`."""
    ruleset, position = controls.ruleset, controls.position()
    tools, is_acting = _tools(app, controls, fighter.id), fighter.id == controls.who()
    numbers = status.numbers(ruleset, position, fighter)
    badges = [
        html(
            '<button type="button" class="term" data-tap="{}"><span class="badge">{}</span>'
            "</button> ",
            on(app.go, "card", controls, fighter.id),
            badge,
        )
        for badge in status.badges(ruleset, position, fighter)
    ]
    return html(
        '<li class="fighter side-{}{}"><button type="button" class="row" data-tap="{}">{}<b>{}</b> '
        '{} <small class="arms">{}</small></button>{}{}</li>',
        picture.colour(position, fighter),
        " out" if fighter.out else " acting" if is_acting else "",
        on(controls.aim_at, fighter.id) if has_token else tools,
        token_icon(position, fighter) if has_token else None,
        fighter.name,
        boxes(numbers),
        status.arms(ruleset, fighter),
        button("⋯", tools, "icon", f"{fighter.name}: GM’s tools") if controls.is_gms() else None,
        when(badges, '<div class="badges">{}</div>', badges),
    )
