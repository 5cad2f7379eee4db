"""What happened: the latest result, and entries of the log."""

from __future__ import annotations

from rules.engine import Entry, Fight, Log, Rolled
from rules.text.narration import gap_words, headline, is_mob_move, news, roll_line, with_gaps
from rules.text.phrases import Wording, wording_of
from rules.text.status import newly_imposed
from web.app.fight.controls import Controls
from web.app.fight.dice import faces_html, roll_html
from web.app.fight.modes import Previewing
from web.app.fight.words import with_terms
from web.app.fight.workings import phrase_html
from web.app.shell.app import App
from web.app.shell.html import NOTHING, Html, html, on, when
from web.app.shell.widgets import button

_ROLLS_SHOWN = 4
_TO_FILL_IN = "A link or file with the whole history fills the gap."


def latest(app: App, controls: Controls) -> Html:
    """Draw the latest result and any that came with it, unless a picked move is in preview."""
    mode = controls.mode()
    if isinstance(mode, Previewing) and mode.back:
        return NOTHING
    links = [
        button("Why?", on(app.go, "why", controls), "link"),
        button("Log", on(app.go, "log", controls), "link"),
    ]
    session, fight = controls.session, controls.session.fight
    unread = fight.cursor if session.unread_from is None else session.unread_from
    earlier = fight.entries[
        max(0, unread - fight.first) : max(0, fight.latest_result()[0] - 1 - fight.first)
    ]
    items = log_items(wording_of(fight.ruleset), earlier)
    parts = [
        card(app, fight, controls.is_fresh(), links),
        when(items, '<h3>Just before that</h3><ol class="log" id="unread">{}</ol>', items),
    ]
    if fight.players:
        from web.app.fight import waiting  # A player's copy has the bundle "sharing".

        parts.insert(0, waiting.unsent(app, controls))
    return html("{}", parts)


def card(app: App, fight: Fight, is_fresh: bool, links: list[Html], explains: bool = True) -> Html:
    """Draw the result so far of the action under way, or else the result of the last one.

    If it `explains`, it also says what any condition that the action has imposed does.
    """
    ruleset, (count, latest) = fight.ruleset, fight.latest_result()
    entry = None if fight.can_cancel() else latest
    log: Log = entry.log if entry else ()
    if fight.unfinished and fight.last_run and not entry:
        log = tuple(fight.last_run.log)
    title = headline(ruleset, fight.position.house, entry) if entry else ""
    rolls = [item for item in log if isinstance(item, Rolled)]
    told = news(wording_of(ruleset), log, bool(title))
    heading = log[0] if title and log and isinstance(log[0], tuple) else ()
    if heading[1:] and str(heading[1]) not in told and (fight.sharing or not (rolls or told)):
        told = f"{wording_of(ruleset).text(heading)}. {told}".strip()  # Say whose move it was.
    if not (told or rolls or title):
        return NOTHING
    deciding = [roll for roll in rolls if roll.need is not None or roll.terms] or rolls
    actor = [item[1] for item in log[:2] if isinstance(item, tuple) and item[1:]][:1]
    is_shared = any([[roll.who] != actor for roll in deciding if roll.sides == 20 or deciding[1:]])
    dice = [roll_html(wording_of(ruleset), roll, is_shared) for roll in deciding[:_ROLLS_SHOWN]]
    imposed = newly_imposed(fight, entry) if entry and explains else []
    if rolls and is_mob_move(log):
        purpose = max(deciding, key=lambda roll: roll.sides).purpose[0]
        dice = [faces_html([roll for roll in deciding if roll.purpose[0] == purpose])]
    return html(
        '<section class="result{}" id="result-{}" aria-label="Result">{}{}<p>{}</p>{}{}</section>',
        " fresh" if entry and is_fresh else "",
        count if entry else "so-far",
        when(title, '<h2 class="{}">{}</h2>', entry and entry.verdict, title),
        when(
            rolls, '<div class="dice{}">{}</div>', " shared" if is_shared and dice[1:] else "", dice
        ),
        with_terms(app, ruleset, fight.position.house, told) if links else told,
        when(entry and links, '<div class="links">{}</div>', links),
        [html('<p class="imposed">{}</p>', words) for words in imposed],
    )


def log_items(wording: Wording, entries: tuple[Entry, ...]) -> list[Html]:
    """Draw entries of the log as list items, newest first, with corrected ones struck out."""
    items, is_replaced = [], False
    for entry in reversed(with_gaps(entries)):
        if isinstance(entry, int):
            items.append(html('<li class="note">{} here. {}</li>', gap_words(entry), _TO_FILL_IN))
            is_replaced = False
            continue
        lines = []
        for item in entry.log:
            if isinstance(item, Rolled):
                lines.append(html('<small class="line">{}</small>', roll_line(wording, item)))
            elif "heading" in wording.styles(item):
                lines.append(html('<b class="line">{}</b>', wording.text(item)))
            else:
                lines.append(phrase_html(wording, item))
        told = html("<s>{}</s>" if is_replaced else "{}", lines)
        items.append(
            html('<li><small class="when">{}</small>{}</li>', wording.text(entry.when), told)
        )
        is_replaced = entry.corrects
    return items


def side_log(app: App, controls: Controls) -> Html:
    """Draw the recent log, which a wide screen shows beside the fight."""
    items = log_items(wording_of(controls.ruleset), controls.session.fight.past())
    return html(
        '<section class="scroll side-log" aria-label="Latest results"><h2>Log</h2>'
        '<ol class="log">{}</ol>{}</section>',
        items or html("<li>Nothing has happened yet.</li>"),
        button("Full log", on(app.go, "log", controls), "plain"),
    )
