"""A fight as it goes to the players: their copy of it, and a turn as a message for a chat."""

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
from rules.text.narration import is_mob_move, news, roll_line
from rules.text.phrases import Wording, wording_of

_LONGEST_LINE = 600
_BREAK = "\u200b"


def for_players(fight: Fight, side: str) -> Fight:
    """Return the players' copy of a fight, with secrets hidden and any question for them."""
    copy, pending_question = hidden_from(fight, side), _pending_question(fight, side)
    unfinished = None if pending_question else copy.unfinished
    return replace(copy, players=side, pending_question=pending_question, unfinished=unfinished)


def _pending_question(fight: Fight, side: str) -> PendingQuestion | None:
    """Return the choice that the fight awaits from a fighter of this side, if there is one."""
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
    """Return the answer in a player's copy, if it is to the question that `mine` is waiting on."""
    pending_question = theirs.pending_question
    is_awaited = pending_question and replace(pending_question, answer=None) == _pending_question(
        mine, theirs.players
    )
    return pending_question.answer if pending_question and is_awaited else None


def turn_message(fight: Fight, room: int) -> str:
    """Return a chat message that gives the last result, the holds, and who is next.

    To fit in `room` characters, lines of the result are cut first, and then holds.
    """
    ruleset, position, wording = fight.ruleset, fight.position, wording_of(fight.ruleset)
    top = f"**{escaped_for_chat(fight.title)}** · {status.clock(ruleset, position)}"
    holds = ["- " + escaped_for_chat(position.hold_words(hold)) for hold in position.holds] or [
        "Nobody holds anybody."
    ]
    _, latest = fight.latest_result()
    log = latest.log if latest else ()
    if fight.last_run and fight.can_cancel():
        log = tuple(fight.last_run.log)
    lines = [escaped_for_chat(line) for line in _lines(wording, log)]
    while True:
        message = "\n".join([top] + lines + holds + [f"**{escaped_for_chat(_next(fight))}**"])
        to_cut = lines if len(lines) > 1 else holds
        if len(to_cut) < 2 or length_in_a_chat(message) <= room:
            return message
        to_cut[-2:] = ["…"]


def length_in_a_chat(text: str) -> int:
    """Return a text's length as Discord counts it, where a character past U+FFFF is two."""
    return len(text) + len([sign for sign in text if ord(sign) > 0xFFFF])


def _lines(wording: Wording, log: Log) -> list[str]:
    """Return a log as lines for a chat: its heading, its rolls, and what came of them."""
    headings = [i for i in log[:1] if isinstance(i, tuple) and "heading" in wording.styles(i)]
    rolls = [] if is_mob_move(log) else [item for item in log if isinstance(item, Rolled)]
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


def escaped_for_chat(text: str) -> str:
    """Escape text so that a chat cannot read it as formatting, a mention, a link or an emoji."""
    for sign in "\\*_~|`>#[]<":
        text = text.replace(sign, "\\" + sign)
    text = (
        text.replace("@", "@" + _BREAK).replace(":", ":" + _BREAK).replace(":" + _BREAK + " ", ": ")
    )
    text = text.replace("/", _BREAK + "/")  # An invitation becomes a link without https.
    return _BREAK + text if text[:1] in "-+0123456789" else text
