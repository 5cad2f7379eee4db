"""The last result explained roll by roll, with a way to correct a mistyped die."""

from __future__ import annotations

from rules.engine.errors import Invalid, Refusal
from rules.engine.history.fight import MISSING
from rules.engine.running.questions import Choice, Question, Roll, Rolled
from rules.engine.values.kinds import Field, Number
from rules.formats.forms import typed_answer
from rules.text.narration import dice_words, need_words
from rules.text.phrases import wording_of
from web.app.fight.controls import Controls
from web.app.fight.workings import phrase_html, terms_table
from web.app.rulebook.pages import page_html
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.widgets import button

_OVERRULING = "To overrule this, undo it, or set what you like with the ⋯ beside a fighter."


class Why(Dialog):
    title = "Why?"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls
        self._entry = controls.session.fight.latest_result()[1] or MISSING
        self._correcting = -1
        self._form = Form("correction", (Field("result", Number(0, 0), "It really showed"),))
        self._asked: list[Question] = []
        try:
            replay = controls.session.fight.replay()
            if tuple(replay.answers) == self._entry.answers:  # else the rules have since changed
                self._asked = replay.asked
        except Refusal:
            pass

    def body(self) -> object:
        controls, wording = self._controls, wording_of(self._controls.ruleset)
        rolls = [place for place, asked in enumerate(self._asked) if isinstance(asked, Roll)]
        parts = []
        for item in self._entry.log:
            if isinstance(item, Rolled):
                parts.append(self._roll(item, rolls.pop(0) if rolls else None))
            elif "heading" in wording.styles(item):
                parts.append(html("<h3>{}</h3>", wording.text(item)))
            else:
                parts.append(phrase_html(wording, item))
        for place, asked in enumerate(self._asked):
            if isinstance(asked, Choice) and not asked.is_moot:
                given = self._entry.answers[place][1]
                change = [
                    button(f"Change to “{label}”", on(self._correct, place, other), "link")
                    for other, label in enumerate(asked.options)
                    if other != given
                ]
                parts.append(html("<p>{} {}</p>", wording.text(asked.purpose), change))
        if controls.is_gms():
            parts.append(html('<p class="small">{}</p>', _OVERRULING))
        pages = controls.session.about.setup().book(controls.at().house)
        return parts + [page_html(page) for page in pages if page.topic == self._entry.topic]

    def _roll(self, rolled: Rolled, place: int | None) -> Html:
        wording, dice = wording_of(self._controls.ruleset), dice_words(rolled)
        need = need_words(rolled)
        correction: object = None
        if place == self._correcting:
            correction = html(
                '<div class="with-button">{}{}</div>', self._form.draw(), submit_button("Correct")
            )
        elif place is not None:
            correction = button(f"Correct the {rolled.result}", on(self._begin, place), "link")
        return html(
            '<div class="card roll"><p>{}</p>{}{}</div>',
            phrase_html(wording, rolled.purpose),
            terms_table(
                wording,
                rolled.terms,
                f"{rolled.who} rolled {dice}" + (f", needing {need}" if need else ""),
                str(rolled.result),
            ),
            correction,
        )

    def _begin(self, place: int) -> None:
        self._correcting = place
        self._form.set("result", "")
        self._form.focus("result")

    def submit(self) -> None:
        roll = self._asked[self._correcting] if self._correcting >= 0 else None
        if isinstance(roll, Roll):
            try:
                self._correct(self._correcting, typed_answer(roll, self._form.typed["result"]))
            except Invalid as error:
                self._form.fault("result", error)

    def _correct(self, place: int, answer: int) -> None:
        self._controls.session.correct(place, answer)
        self.close()

    def footer(self) -> object:
        return button(
            "Open the rulebook",
            on(self.app.go, "rulebook", self._controls.session.about, self._controls.at().house),
        )
