"""The dock: the bottom of the fight screen, whose content depends on the mode."""

from __future__ import annotations

from rules.engine import distinct
from rules.text import status
from rules.text.options import aims_in_reach, out_of_turn_options, table_moves
from rules.text.status import Offer
from web.app.fight import mob, pad, panel
from web.app.fight.chances import busy, figure_html, figure_of
from web.app.fight.controls import Controls
from web.app.fight.modes import Answering, Finished, Previewing, Thinking, Waiting
from web.app.fight.plan import Plan
from web.app.fight.tiles import listed, option_tile, tile
from web.app.fight.words import with_terms
from web.app.shell.app import App
from web.app.shell.choices import OWN_DICE
from web.app.shell.html import NOTHING, Html, html, on, when
from web.app.shell.icons import MORE
from web.app.shell.widgets import brief, button

_MOST_OFFERS = 2


def draw(app: App, controls: Controls) -> Html:
    """Draw the fight screen's action panel: options, a preview, a question, a wait or a verdict."""
    mode = controls.mode()
    if isinstance(mode, Waiting):
        from web.app.fight import waiting  # A player's copy has the bundle "sharing".

        return waiting.draw(app, controls)
    if isinstance(mode, Answering):
        return pad.ask(app, controls, mode)
    if isinstance(mode, Thinking):
        return html(
            '<section class="dock" id="thinking" aria-busy="true"><h2>{} is choosing…</h2>'
            '<div class="buttons quiet">{}</div></section>',
            controls.position().fighter(mode.who).name,
            button("Choose for them", on(controls.take_advice, mode, mode.declared, "")),
        )
    if isinstance(mode, Finished):
        return _verdict(app, controls, mode.verdict)
    return (
        _preview(app, controls, mode) if isinstance(mode, Previewing) else _options(app, controls)
    )


def offers(controls: Controls, found: list[Offer]) -> list[Html]:
    """Draw the first few suggested GM edits, on the GM's phone only."""
    return [
        html(
            '<div class="offer"><p>{}</p>{}</div>',
            offer.reason,
            [button(label, on(controls.play, edit)) for label, edit in offer.choices],
        )
        for offer in found[:_MOST_OFFERS]
        if controls.is_gms()
    ]


def _verdict(app: App, controls: Controls, verdict: str) -> Html:
    """Draw the dock of a finished fight."""
    fight = controls.session.fight
    standing = [fighter.name for fighter in fight.position.standing()]
    going_on = [
        button("Keep playing", on(controls.play_on)) if standing else None,
        button("Rematch", on(app.go, "rematch", fight)),
        button("Next fight", on(app.go, "next-fight", fight), "primary"),
    ]
    if not controls.is_gms():
        from web.app.fight import waiting

        going_on = list(waiting.sending(app, controls))
    return html(
        '<section class="dock" id="verdict" aria-labelledby="dock-title"><h2 id="dock-title" '
        'tabindex="-1" data-focus>{}</h2><div class="dock-body" tabindex="0">{}{}</div>'
        '<div class="buttons">{}</div></section>',
        verdict,
        when(standing, "<p>Still in the fight: {}.</p>", ", ".join(standing)),
        offers(controls, status.waking(fight)),
        going_on,
    )


def _options(app: App, controls: Controls) -> Html:
    """Draw the acting fighter's options as tiles, under a heading that says who acts on whom."""
    ruleset, position, who, target = (
        controls.ruleset,
        controls.position(),
        controls.who(),
        controls.target(),
    )
    shown, folded = [listed(controls, each) for each in controls.options()]
    tiles = [option_tile(app, controls, option, controls.choose) for option in shown]
    others = [] if controls.planner() else ["Something else"]
    others += distinct([option.label for option in folded if not option.refusal])
    tiles.append(
        tile(MORE, "More", ", ".join(others) or "Not allowed now", on(app.go, "more", controls))
    )
    if controls.planner():
        doing, links = " commits", [button("Cancel", on(controls.step_back), "link")]
    else:
        doing = f"’s {ruleset.turns.word}" if position.actor else " acts"
        links = [
            button(m.label, on(controls.choose, m.declared), "link")
            for m in table_moves(ruleset, position)
            if controls.is_gms()
        ]
        if target and controls.may_let_act(target):
            links.append(
                button(
                    f"Let {brief(position.fighter(target).name)} act",
                    on(controls.let_act, target),
                    "link",
                )
            )
        if aims_in_reach(ruleset, position, who):
            links.append(button("What do I want?", on(app.go, "aims", controls), "link"))
    return html(
        '<section class="dock" id="options" aria-labelledby="dock-title"><div class="dock-top">'
        '<h2 id="dock-title" tabindex="-1" data-focus>{}{}{}</h2>{}</div><div class="dock-body" '
        'data-place="{}"><div class="options tiled">{}</div></div></section>',
        brief(position.fighter(who).name),
        with_terms(app, ruleset, position.house, doing),
        _against(app, controls),
        html('<div class="links">{}</div>', links),
        f"{who} {controls.session.fight.cursor}",
        tiles,
    )


def _against(app: App, controls: Controls) -> Html:
    """Draw the target's name, as a button if another target can be picked."""
    position, target = controls.position(), controls.target()
    name = brief(position.fighter(target).name) if target else "nobody"
    if len(position.fighters) > 2 or (len(position.fighters) > 1 and not target):
        return html(", against {}", button(name, on(app.go, "targets", controls), "target"))
    return when(target, ", against <em>{}</em>", name)


def _preview(app: App, controls: Controls, mode: Previewing) -> Html:
    """Draw the chosen move before it is played: its odds, its choices and buttons to go ahead."""
    plan, ruleset, position, is_planned = (
        mode.plan,
        controls.ruleset,
        controls.position(),
        bool(controls.planner()),
    )
    declared, preview = plan.declared(), plan.preview
    has_goal = ruleset.has_goal(position, declared)
    has_odds = has_goal and not plan.why_incomplete()
    found = figure_of(app, ruleset, position, declared) if has_odds else None
    # A commitment fixes the actor's choices early. The target chooses when it is played.
    pickers = [
        p
        for p in preview.pickers
        if (not p.is_theirs if is_planned else p.is_theirs or not mode.is_bound)
    ]
    pickers = [p for p in pickers if controls.is_gms() or not p.is_theirs]
    whose = (
        f"{brief(position.fighter(declared.who).name)}’s {ruleset.turns.word}: "
        if mode.back is None
        else ""
    )
    return html(
        '<form class="dock" id="preview" aria-labelledby="dock-title" data-submit="{}" novalidate>'
        '<div class="dock-top"><h2 id="dock-title" tabindex="-1" data-focus>{}{}</h2>'
        '<strong{}>{}</strong>{}</div><div class="dock-body" data-place="{}" tabindex="0">'
        "{}{}{}{}</div>{}</form>",
        on(lambda: None),
        whose,
        preview.title,
        busy(found) if has_odds else None,
        figure_html(found) if has_odds else None,
        button("×", on(controls.step_back), "icon", "Cancel") if mode.back else None,
        f"{declared.do} {controls.session.fight.cursor}",
        when(
            preview.progress or mode.is_bound,
            '<p class="progress">{}</p>',
            preview.progress or "Committed",
        ),
        _lead(controls, mode),
        mob.draw(app, plan),
        panel.draw(app, controls, plan, pickers),
        _going_ahead(controls, plan, is_planned or not has_goal),
    )


def _going_ahead(controls: Controls, plan: Plan, is_unrolled: bool) -> Html:
    """Draw the ways to play a plan: the GM's answer, the faces of a die, or the roll buttons."""
    preview, roll = plan.preview, plan.preview.roll
    if is_unrolled or not (controls.is_gms() or plan.has_own_roll()):
        label = "Commit" if controls.planner() else "Do it"
        return html(
            '<div class="buttons">{}</div>', button(label, on(controls.go_ahead), "primary")
        )
    is_asked = plan.turns_on_unknowns() and not plan.targets and controls.is_gms()
    answers = panel.answer_buttons(plan, controls) if is_asked else NOTHING
    if answers.text and not plan.has_own_roll():
        return answers
    is_mine = controls.is_gms() or (
        roll and roll.who == plan.position.fighter(plan.chosen.who).name
    )
    is_first = preview.begins_with_roll and not preview.pickers and is_mine
    if roll and OWN_DICE.is_on() and is_first and pad.has_faces(roll) and not roll.is_blind:
        by_app = button("Roll", on(controls.go_ahead, "no"))
        return pad.faces(roll, lambda face: controls.go_ahead("yes", face), by_app)
    return html(
        "{}{}", answers, panel.roll_buttons(controls.go_ahead, "quiet" * bool(answers.text))
    )


def _lead(controls: Controls, mode: Previewing) -> Html | None:
    """Draw the top of a preview: why the app chose this move, and buttons for other options."""
    is_open = mode.back is None and not mode.is_bound
    if not mode.reason:
        return _alternatives(controls, mode.plan.chosen.who) if is_open else None
    other = button("Other options", on(controls.set_aside)) if is_open else None
    return html('<div class="offer"><p id="reason">{}</p>{}</div>', mode.reason, other)


def _alternatives(controls: Controls, who: int) -> Html:
    """Draw the buttons for doing something other than the expected step."""
    free = out_of_turn_options(controls.ruleset, controls.position(), who)[:1]
    buttons = [button(aside.label, on(controls.play, aside.declared)) for aside in free]
    other = button("Other options", on(controls.set_aside))
    return html('<div class="buttons quiet">{}{}</div>', other, buttons)
