"""A fight as it goes to the players: their copy of it, and a turn as a message for a chat."""

from dataclasses import replace

from rules.engine import (
    HIDDEN_NOTE,
    LONGEST_QUESTION,
    NOBODY,
    Choice,
    Fight,
    Log,
    PendingQuestion,
    Roll,
    Rolled,
    Sharing,
)
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.hiding.players_log import PlayersLog
from rules.engine.syncing.authority import player_asked
from rules.engine.syncing.drafts import Draft
from rules.engine.syncing.requests import sharing_of
from rules.text import status
from rules.text.narration import is_mob_move, news, purpose_words, roll_line
from rules.text.phrases import Wording, wording_of

_LONGEST_LINE = 600
_BREAK = "\u200b"


def for_players(fight: Fight, side: str) -> Fight:
    """Return the players' copy of a fight, with secrets hidden and any question for them."""
    sharing = Sharing(sharing_of(fight).receipts)
    asked = _pending_question(replace(fight, players_side=side))
    return replace(hidden_from(fight, side), players=side, pending_question=asked, sharing=sharing)


def _pending_question(fight: Fight) -> PendingQuestion | None:
    """Return what the players are told of the question that the fight is waiting on, if any.

    They are told nothing of a move of the GM's, until it has a question for one of them.
    """
    question, who, wording = fight.question(), player_asked(fight), wording_of(fight.ruleset)
    players_log = PlayersLog(fight, fight.players_side)
    if not (question and fight.last_run and (who or sharing_of(fight).playing)):
        is_the_gms = fight.unfinished or fight.position.actor in players_log.masking.unseen
        return PendingQuestion(NOBODY) if is_the_gms else None
    log = players_log.seen(tuple(fight.last_run.log))
    told = [
        roll_line(wording, item) if isinstance(item, Rolled) else wording.text(item)
        for item in (log if fight.can_cancel() and log != HIDDEN_NOTE else ())
    ]
    asking = wording.text(question.purpose)
    if isinstance(question, Roll):
        asking = f"{question.who} is to roll {purpose_words(wording, question.purpose)}."
    elif isinstance(question, Choice):
        asking = f"{asking} {question.detail}".strip()
    asking = players_log.masking.words(asking) or "The GM asks."
    told = [line.rstrip(".") + "." for line in told] + [asking] * bool(who)
    words = " ".join(told)[-LONGEST_QUESTION:]
    if who and isinstance(question, Roll):
        return PendingQuestion(who, words, dice=(question.count, question.sides, question.keeps))
    return PendingQuestion(
        who, words, question.options if who and isinstance(question, Choice) else ()
    )


def question_and_advice(asked: PendingQuestion) -> tuple[str, str]:
    """Split a pending question's words into the question itself and any advice that follows it."""
    end = asked.words.rfind("?") + 1 or len(asked.words)
    return asked.words[:end], asked.words[end:].strip()


def turn_message(view: Fight, room: int, since: int | None = None) -> str:
    """Return a chat message on a players' copy: what has happened, the holds, and who is next.

    It tells of the copy's requests if it has any, and otherwise of the entries from the index
    `since`, or of the last. To fit in `room` characters, the oldest lines are cut, and then holds.
    """
    ruleset, position, wording = view.ruleset, view.position, wording_of(view.ruleset)
    top = f"**{escaped_for_chat(view.title)}** · {status.clock(ruleset, position)}"
    holds = ["- " + escaped_for_chat(position.hold_words(hold)) for hold in position.holds] or [
        "Nobody holds anybody."
    ]
    start = max(0, view.latest_result()[0] - 1)
    entries = view.past()[max(0, (start if since is None else min(since, start)) - view.first) :]
    logs = Draft(view).logs or [entry.log for entry in entries if entry.log != HIDDEN_NOTE]
    lines = [escaped_for_chat(line) for log in logs for line in log_lines(wording, log)]
    while True:
        message = "\n".join([top] + lines + holds + [f"**{escaped_for_chat(_next(view))}**"])
        if length_in_a_chat(message) <= room or max(len(lines), len(holds)) < 2:
            return message
        if len(lines) > 1:
            lines[:2] = ["…"]
        else:
            holds[-2:] = ["…"]


def length_in_a_chat(text: str) -> int:
    """Return a text's length as Discord counts it, where a character past U+FFFF is two."""
    return len(text) + len([sign for sign in text if ord(sign) > 0xFFFF])


def log_lines(wording: Wording, log: Log) -> list[str]:
    """Return a log as lines for a chat: its heading, its rolls, and what came of them."""
    headings = [i for i in log[:1] if isinstance(i, tuple) and "heading" in wording.styles(i)]
    rolls = [] if is_mob_move(log) else [item for item in log if isinstance(item, Rolled)]
    lines = [wording.text(item) for item in headings] + [roll_line(wording, r) for r in rolls]
    told = news(wording, log, False)
    return lines + [
        told[start : start + _LONGEST_LINE] for start in range(0, len(told), _LONGEST_LINE)
    ]


def _next(view: Fight) -> str:
    """Return the last line of a turn's message: who must answer or act next, or who has won."""
    position, asked = view.position, view.pending_question
    if sharing_of(view).requests or (asked and not asked.who):
        return "Over to the GM"
    if asked:
        return question_and_advice(asked)[0]
    if position.is_decided():
        return status.verdict(position)
    return "Next: " + (
        position.fighter(position.actor).name if position.actor else "as the GM says"
    )


def escaped_for_chat(text: str) -> str:
    """Escape text so that a chat cannot read it as formatting, a mention, a link or an emoji."""
    for sign in "\\*_~|`>#[]<":
        text = text.replace(sign, "\\" + sign)
    text = (
        text.replace("@", "@" + _BREAK).replace(":", ":" + _BREAK).replace(":" + _BREAK + " ", ": ")
    )
    text = text.replace("/", _BREAK + "/")  # An invitation becomes a link without https.
    return _BREAK + text if text[:1] in "-+0123456789" else text
