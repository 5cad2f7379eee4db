"""The last result explained roll by roll, with ways to correct, reroll or overrule a die."""

from __future__ import annotations

from typing import cast

from rules.engine import (
    MISSING,
    Choice,
    Declaration,
    Field,
    Number,
    Query,
    Question,
    Roll,
    Rolled,
    typed_numbers,
    with_number,
)
from rules.errors import Invalid, Refusal
from rules.formats.forms import typed_answer
from rules.games.common.book import book
from rules.text.narration import dice_words, need_words
from rules.text.phrases import wording_of
from rules.text.rulebook import Page
from web.app.fight.controls import Controls
from web.app.fight.workings import phrase_html, terms_table
from web.app.rulebook.pages import page_html
from web.app.shell.app import App
from web.app.shell.choices import OWN_DICE
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.widgets import button

_OVERRULING = "To overrule this result, tap Undo."
_ASKING = "To correct or reroll a die, ask the GM."


class Why(Dialog):
    title = "Why?"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls
        self._entry = controls.session.fight.latest_result()[1] or MISSING
        self._correcting: int | str = ""  # This is an answer's index, or a field of the move.
        self._form = Form("correction", ())
        self._is_rerolling = False  # The number being typed is a new roll, and not a correction.
        self._asked: list[Question] = []
        self._typed: list[tuple[Field, int]] = []
        self._changeable: list[int] = []
        if not controls.is_gms():
            return
        try:
            replay = controls.session.fight.replay()
            if tuple(replay.answers) == self._entry.answers:  # If not, the rules have changed.
                self._asked = replay.asked
                self._typed = typed_numbers(self._entry.move)
                self._changeable = [place for place, _ in controls.session.fight.changeable_rolls()]
        except Refusal:
            pass

    def refresh(self) -> None:
        """Close the dialog if a player's move has come, as it could then correct the wrong one."""
        if (
            self._controls.is_gms()
            and self._controls.session.fight.latest_result()[1] != self._entry
        ):
            self.close()

    def body(self) -> object:
        """Show how a move came out: its rolls and choices, ways to correct them, and its rule."""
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
                    button(f"Change to {_quoted(label)}", on(self._correct, place, other), "link")
                    for other, label in enumerate(asked.options)
                    if other != given
                ]
                question, answer = wording.text(asked.purpose), asked.options[given]
                parts.append(html("<p>{} <b>{}</b> {}</p>", question, answer, change))
            elif isinstance(asked, Query):
                given = self._entry.answers[place][1]
                parts.append(self._number(wording.text(asked.purpose), place, given))
        parts += [self._number(field.label, field.name, number) for field, number in self._typed]
        parts.append(html('<p class="small">{}</p>', _OVERRULING if controls.is_gms() else _ASKING))
        return parts + [page_html(page) for page in self._pages()]

    def _pages(self) -> list[Page]:
        """Return the page on the move: its actor's own special move, or else the rulebook's."""
        controls, topic = self._controls, self._entry.topic
        ruleset, position, move = controls.ruleset, controls.position(), self._entry.move
        own = ruleset.own_actions(position, move.who) if isinstance(move, Declaration) else ()
        pages = book(controls.session.about.setup(), position.house, own)
        return [page for page in pages if page.topic == topic][:1]

    def _roll(self, rolled: Rolled, place: int | None) -> Html:
        """Draw a roll's workings, and a way to correct it if `place` gives its answer's index."""
        wording, dice = wording_of(self._controls.ruleset), dice_words(rolled)
        need = need_words(rolled)
        return html(
            '<div class="card roll"><p>{}</p>{}{}{}</div>',
            phrase_html(wording, rolled.purpose),
            terms_table(
                wording,
                rolled.terms,
                f"{rolled.who} rolled {dice}" + (f", needing {need}" if need else ""),
                str(rolled.result),
            ),
            None if place is None else self._correction(place, rolled.result),
            None if place is None else self._second_chances(place),
        )

    def _second_chances(self, place: int) -> list[Html]:
        """Draw the buttons that reroll a roll, and that make it a success."""
        if place == self._correcting or place not in self._changeable:
            return []
        success = button("Make it a success", on(self._overrule, place), "link")
        return [button("Reroll", on(self._reroll, place), "link"), success]

    def _reroll(self, place: int) -> None:
        """Roll again and close the dialog, or ask for the new roll if the user has the dice."""
        if OWN_DICE.is_on():
            self._begin(place, is_rerolling=True)
        else:
            self._controls.session.reroll(place)
            self.close()

    def _overrule(self, place: int) -> None:
        """Make a roll a success, and close the dialog."""
        self._controls.session.overrule(place)
        self.close()

    def _number(self, words: str, which: int | str, number: int) -> Html:
        """Draw a number that was typed in, other than a die, with a way to correct it."""
        template = '<div class="card roll"><p>{} <b>{}</b></p>{}</div>'
        return html(template, words, number, self._correction(which, number))

    def _correction(self, which: int | str, number: int) -> Html:
        """Draw the button that begins to correct a number, or the form once it has been tapped."""
        if which != self._correcting:
            return button(f"Correct the {number}", on(self._begin, which), "link")
        label = "Reroll" if self._is_rerolling else "Correct"
        template = '<div class="with-button">{}{}</div>'
        return html(template, self._form.draw(), submit_button(label))

    def _begin(self, which: int | str, is_rerolling: bool = False) -> None:
        """Open the form that corrects one answer or one field of the move."""
        self._correcting, self._is_rerolling = which, is_rerolling
        kind = next((field.kind for field, _ in self._typed if field.name == which), Number(0, 0))
        self._form.fields = (
            Field("result", kind, "The new roll" if is_rerolling else "It should be"),
        )
        self._form.set("result", "")
        self._form.focus("result")

    def submit(self) -> None:
        """Correct the selected roll or number to what was typed, or show why it is not valid."""
        which, typed = self._correcting, self._form.typed.get("result", "")
        try:
            if isinstance(which, int):
                session = self._controls.session
                change = session.reroll if self._is_rerolling else session.correct
                change(which, typed_answer(cast("Roll | Query", self._asked[which]), typed))
                self.close()
            elif which:
                number = self._form.fields[0].kind.parse(typed)
                self._controls.session.correct_move(with_number(self._entry.move, which, number))
                self.close()
        except Invalid as error:
            self._form.fault("result", error)

    def _correct(self, place: int, answer: int) -> None:
        """Change the move's answer at index `place`, and close the dialog."""
        self._controls.session.correct(place, answer)
        self.close()

    def footer(self) -> object:
        return button(
            "Open the rulebook",
            on(
                self.app.go,
                "rulebook",
                self._controls.session.about,
                self._controls.position().house,
            ),
        )


def _quoted(label: str) -> str:
    """Return a label in quotation marks. A row of a table has its own already."""
    return label if label.startswith("“") else f"“{label}”"
