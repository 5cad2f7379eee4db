"""One move of a Quick grapple: only the numbers that it needs, with the odds live."""

from __future__ import annotations

import json
from dataclasses import replace

from rules.analysis.needs import Need, needs
from rules.engine.errors import NotAllowed, Refusal
from rules.engine.hiding.players_copy import all_unknown
from rules.engine.running.unknowns import with_comparison
from rules.engine.state.moves import Declaration
from rules.engine.state.position import AnyPosition
from rules.engine.values.records import Field
from rules.formats.forms import read_form
from rules.games.common.actions import target_is_armed
from rules.text.phrases import following, wording_of
from web.app.fight import panel
from web.app.fight.chances import busy, figure_html, figure_of
from web.app.fight.plan import Plan
from web.app.setup.corners import FOE, HERO, Corners
from web.app.setup.notation import notation_form
from web.app.setup.quick import corner_row
from web.app.setup.sheet_form import may_be_unknown
from web.app.shell import choices
from web.app.shell.app import App
from web.app.shell.html import NOTHING, Html, boolean, html, on, when
from web.app.shell.screens import Screen
from web.app.shell.widgets import segments, top_bar

_ANSWERS = [("yes", "Yes"), ("no", "No"), ("", "Ask the GM")]


class QuickMove(Screen):
    def __init__(self, app: App, move: str) -> None:
        super().__init__(app)
        self._rules = choices.game()
        self._ruleset = self._rules.rules()
        action = self._ruleset.named(Corners(self._rules).house, move)
        if action is None:
            raise NotAllowed("That move is not in this game")
        self._action, self.title = action, action.label
        self._plan: Plan | None = None
        self._refusal = ""
        self._before_unknown: dict[str, str] = {}
        self.uncovered()
        self._recall_plan()

    def closed(self) -> None:
        Corners(self._rules).set_answer("plan", "")

    def _follow_plan(self) -> None:
        """Another choice, such as a parry, may need other numbers."""
        if self._plan:
            declared = self._ruleset.schema.declaration.pack(self._plan.chosen)
            self._corners.set_answer("plan", json.dumps([declared, self._plan.form.typed]))
            if self._plan.chosen != self._tried:
                self.uncovered()

    def _recall_plan(self) -> None:
        try:
            packed, typed = json.loads(self._corners.answer("plan"))
            declared = self._ruleset.schema.declaration.unpack(packed)
            at = self._plan.at if self._plan else None
            if at and declared.do == self._action.name and not self._ruleset.obstacle(at, declared):
                self._take_plan(at, declared, {str(name): str(typed[name]) for name in typed})
                self.uncovered()
        except (ValueError, TypeError, LookupError, Refusal):
            pass  # there is none

    def _take_plan(self, at: AnyPosition, declared: Declaration, typed: dict[str, str]) -> None:
        self._plan = Plan(self._ruleset, at, declared)
        if typed:
            self._plan.retype(typed)
        self._plan.changed = self._follow_plan

    def route(self) -> str:
        return f"/quick/quick-move {self._action.name}"

    def uncovered(self) -> None:
        self._corners = Corners(self._rules)
        self._find_needs()
        self._work_out()

    def _find_needs(self) -> None:
        """By trying the move with every number unknown."""
        corners = self._corners
        at = self._position(
            corners.position([all_unknown(self._ruleset, corners.sheet(n)) for n in (HERO, FOE)])
        )
        self._tried = declared = self._declared(at)
        self._needs = (
            [] if self._ruleset.obstacle(at, declared) else needs(self._ruleset, at, declared)
        )

    def _position(self, at: AnyPosition) -> AnyPosition:
        """With the hold that the move begins from."""
        whom, hold = self._action.whom, self._ruleset.schema.hold.record
        pairs = [(FOE, HERO)] if whom.is_held else [(HERO, FOE)] if whom.is_holding else []
        return replace(at, holds=tuple([hold(holder, victim, "body") for holder, victim in pairs]))

    def _declared(self, at: AnyPosition) -> Declaration:
        usual = next(self._ruleset.candidates(at, HERO, FOE, [self._action])).declared
        is_still_good = self._plan and not self._ruleset.obstacle(at, self._plan.chosen)
        return self._plan.chosen if self._plan and is_still_good else usual

    def _is_open(self, need: Need) -> bool:
        """A comparison is asked unless both of its numbers have been given."""
        given = [self._corners.form(who).typed.get(name, "") for who, name in need.numbers]
        return need.question is not None and ("" in given or "?" in given)

    def _work_out(self) -> None:
        corners, ruleset = self._corners, self._ruleset
        asked = [need for need in self._needs if self._is_open(need)]
        compared = [number for need in asked for number in need.numbers]
        sheets = [
            corners.sheet(n, tuple([name for who, name in compared if who == n]))
            for n in (HERO, FOE)
        ]
        at = self._position(corners.position(sheets))
        for need in asked:
            answer = corners.answer(repr(need.numbers))
            at = (
                with_comparison(ruleset, at, need.numbers[0], need.numbers[1], answer == "yes")
                if answer
                else at
            )
        declared, typed = self._declared(at), self._plan.form.typed if self._plan else {}
        self._refusal = ruleset.obstacle(at, declared)
        self._plan = None
        if not self._refusal:
            self._take_plan(at, declared, typed)
        for who in (HERO, FOE):
            form = corners.form(who)
            faults = read_form(form.fields, form.typed)[1]
            form.errors = {name: faults[name] for name in faults if form.typed[name] != "-"}

    # Drawing

    def draw(self) -> Html:
        app, corners, plan = self.app, self._corners, self._plan
        found = figure_of(app, self._ruleset, plan.at, plan.declared()) if plan else None
        wanted = sorted([need.numbers[0] for need in self._needs if need.question is None])
        rare = [(who, name) for who, name in wanted if corners.is_ordinary(name)]
        numbers = [self._number(*number) for number in wanted if number not in rare]
        if target_is_armed in self._action.requires:
            weapon = corners.rules.setup().weapon_inputs(corners.house)[0]
            numbers.append(self._field(FOE, weapon))
            wanted.append((FOE, weapon.name))
        rare += [extra for extra in corners.rules.setup().quick_extras if extra not in wanted]
        return html(
            '<main class="screen" id="quick-move">{}<form class="filling" data-submit="{}" '
            'novalidate><div class="scroll"><h2>Only what this move needs</h2><div class="fields">'
            '{}</div>{}{}{}{}{}<div class="card list">{}</div></div>{}<div class="dock">{}{}</div>'
            "</form></main>",
            top_bar(
                self.title, f"{corners.name(HERO)} against {corners.name(FOE)}", on(self.close)
            ),
            on(lambda: None),
            numbers,
            [self._comparison(need) for need in self._needs if self._is_open(need)],
            when(self._refusal, '<p class="warning">{}.</p>', self._refusal),
            panel.draw(app, plan, list(plan.preview.pickers)) if plan else None,
            when(
                rare,
                '<details{}><summary>More numbers</summary><div class="fields">{}</div></details>',
                when(self._refusal, " open"),
                [self._number(*number) for number in rare],
            ),
            notation_form("notation", corners.rules, self.uncovered),
            [corner_row(app, corners, who) for who in (HERO, FOE)],
            app.notices_on_screen(),
            when(
                plan,
                '<p class="live-odds"{}>Chance <strong>{}</strong></p>',
                busy(found),
                figure_html(found),
            ),
            panel.roll_buttons(self._roll),
        )

    def _number(self, who: int, name: str) -> Html:
        fields = [field for field in self._corners.form(who).fields if field.name == name]
        return self._field(who, fields[0], may_be_unknown(fields[0])) if fields else NOTHING

    def _field(self, who: int, field: Field, can_be_unknown: bool = False) -> Html:
        """A number pad has no question mark, so a button stands in for it."""
        corners, form = self._corners, self._corners.form(who)
        is_unknown_if_blank, typed = (
            corners.is_unknown_if_blank(who, field),
            form.typed.get(field.name, ""),
        )
        label = following(field.label)
        labelled = replace(field, label=f"{corners.name(who)}’s {label}", hint="")
        default = "Don’t know" if is_unknown_if_blank else None
        control = form.control(labelled, default, lambda: self._typed(who, field.name))
        unknown = when(
            can_be_unknown and not is_unknown_if_blank,
            '<button type="button" class="link" aria-pressed="{}" aria-label="Don’t know {}" '
            'data-tap="{}">Don’t know</button>',
            boolean(typed == "?"),
            labelled.label,
            on(self._toggle_unknown, who, field.name),
        )
        return html('<div class="asked">{}{}</div>', control, unknown)

    def _comparison(self, need: Need) -> Html:
        question, key = wording_of(self._ruleset).text(need.question or ()), repr(need.numbers)
        picker = segments(
            question, _ANSWERS, self._corners.answer(key), lambda a: self._answer(key, a)
        )
        return html('<div class="field"><span>{}</span>{}</div>', question, picker)

    # Taps

    def _typed(self, who: int, name: str) -> None:
        if name == "weapon.name":
            self._corners.forget_weapon(who, but=name)
        if (who, name) in self._rules.setup().quick_extras:
            self._find_needs()
        self._work_out()

    def _toggle_unknown(self, who: int, name: str) -> None:
        form, key = self._corners.form(who), f"{who} {name}"
        typed = form.typed.get(name, "")
        form.set(name, self._before_unknown.get(key, "") if typed == "?" else "?")
        self._before_unknown[key] = typed
        self._work_out()

    def _answer(self, key: str, answer: str) -> None:
        self._corners.set_answer(key, answer)
        self._work_out()

    def _roll(self, own_dice: str) -> None:
        corners, plan = self._corners, self._plan
        if plan is None:
            raise NotAllowed(self._refusal)
        for who, name in [need.numbers[0] for need in self._needs if need.question is None]:
            if name in corners.form(who).errors:
                corners.form(who).focus(name)
                return
        declared = plan.checked()
        choices.OWN_DICE.set(own_dice)
        title = f"{corners.name(HERO)[:27]} and {corners.name(FOE)[:27]}"
        self.app.go("begin", self._ruleset, title, plan.at, HERO, declared)
