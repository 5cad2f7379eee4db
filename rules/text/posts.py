"""A fight as it goes to the players: their copy of it, and a turn as a message for a chat."""

from __future__ import annotations

from dataclasses import replace

from rules.engine import (
    HIDDEN_NOTE,
    LONGEST_QUESTION,
    Choice,
    Fight,
    Log,
    PendingQuestion,
    PlayersLog,
    Roll,
    Rolled,
    hidden_from,
)
from rules.text import status
from rules.text.narration import is_a_mobs, news, roll_line
from rules.text.phrases import Wording, wording_of

_LONGEST_LINE = 600
_BREAK = "\u200b"


def for_players(fight: Fight, side: str) -> Fight:
    copy, pending_question = hidden_from(fight, side), _pending_question(fight, side)
    unfinished = None if pending_question else copy.unfinished
    return replace(copy, players=side, pending_question=pending_question, unfinished=unfinished)


def _pending_question(fight: Fight, side: str) -> PendingQuestion | None:
    last_run = fight.last_run if fight.unfinished else None
    question, wording = last_run.question if last_run else None, wording_of(fight.ruleset)
    asked = fight.position.find(question.who) if isinstance(question, Choice) else None
    if not (last_run and isinstance(question, Choice) and asked and asked.side == side):
        return None
    log = PlayersLog(fight.ruleset, fight.position, side).seen(tuple(last_run.log))
    told = [item for item in log if isinstance(item, tuple) and item not in HIDDEN_NOTE]
    so_far = [wording.text(item).rstrip(".") + "." for item in told]
    words = " ".join(so_far + [wording.text(question.purpose)])[-LONGEST_QUESTION:]
    return PendingQuestion(asked.id, words, question.options, len(last_run.answers))


def reply_to(mine: Fight, theirs: Fight) -> int | None:
    """What a player has answered, if it is to the very question that I am waiting on."""
    pending_question = theirs.pending_question
    is_awaited = pending_question and replace(pending_question, answer=None) == _pending_question(
        mine, theirs.players
    )
    return pending_question.answer if pending_question and is_awaited else None


def turn_message(fight: Fight, room: int) -> str:
    """The last result, who holds whom, and who is next. The result gives way to the rest."""
    ruleset, position, wording = fight.ruleset, fight.position, wording_of(fight.ruleset)
    top = f"**{inert(fight.title)}** · {status.clock(ruleset, position)}"
    holds = ["- " + inert(position.hold_words(hold)) for hold in position.holds] or [
        "Nobody holds anybody."
    ]
    _, latest = fight.latest_result()
    logs = [latest.log] if latest else []
    if fight.last_run and fight.can_cancel():
        logs = [tuple(fight.last_run.log)]
    lines = [inert(line) for log in logs for line in _lines(wording, log)]
    kept = [lines, holds]
    while True:
        message = "\n".join([top] + kept[0] + kept[1] + [f"**{inert(_next(fight))}**"])
        longest = kept[0] if len(kept[0]) > 1 else kept[1] if len(kept[1]) > 1 else None
        if longest is None or length_in_a_chat(message) <= room:
            return message
        longest[-2:] = ["…"]


def length_in_a_chat(text: str) -> int:
    """Discord counts a character beyond the first 65,536 as two."""
    return len(text) + len([sign for sign in text if ord(sign) > 0xFFFF])


def _lines(wording: Wording, log: Log) -> list[str]:
    headings = [i for i in log[:1] if isinstance(i, tuple) and "heading" in wording.styles(i)]
    rolls = [] if is_a_mobs(log) else [item for item in log if isinstance(item, Rolled)]
    lines = [wording.text(item) for item in headings] + [roll_line(wording, r) for r in rolls]
    told = news(wording, log, False)
    return lines + [
        told[start : start + _LONGEST_LINE] for start in range(0, len(told), _LONGEST_LINE)
    ]


def _next(fight: Fight) -> str:
    """Return the last line of a turn's message: who must answer or act next, or who has won."""
    position, asked, question = fight.position, fight.pending_question, fight.question()
    if asked and asked.answer is not None:
        return f"{position.fighter(asked.who).name}: {asked.options[asked.answer]}. Over to the GM"
    if asked:
        return asked.words
    if question and not isinstance(question, Roll):
        return wording_of(fight.ruleset).text(question.purpose)
    if position.is_decided():
        return status.verdict(position)
    return "Next: " + (
        position.fighter(position.actor).name if position.actor else "as the GM says"
    )


def inert(text: str) -> str:
    """So that it can neither format, nor ping, nor become a link or an emoji."""
    for sign in "\\*_~|`>#[]<":
        text = text.replace(sign, "\\" + sign)
    text = (
        text.replace("@", "@" + _BREAK).replace(":", ":" + _BREAK).replace(":" + _BREAK + " ", ": ")
    )
    text = text.replace("/", _BREAK + "/")  # an invitation needs no https
    return _BREAK + text if text[:1] in "-+0123456789" else text
