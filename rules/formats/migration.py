"""The migration that brings a fight of format version 1 or 2 up to date as it is loaded.

This is the only code that knows the old formats. First the packed data is rewritten, so that the
present codec can read it. Then each position of the history is brought up to date.
"""

from dataclasses import replace

from rules.analysis.work import Work
from rules.engine import (
    ASLEEP,
    FLAG,
    ID,
    NOBODY,
    OWN_EFFECT,
    SLEEP,
    SOMETHING_ELSE,
    AnyPosition,
    AnyRunner,
    Data,
    Declaration,
    Fight,
    Fighter,
    Many,
    Maybe,
    MobMove,
    Number,
    OneOf,
    OwnEffect,
    RecordedRun,
    Row,
    RuleSet,
    Told,
    changes_between,
    exceeds,
    number,
    part_of,
)
from rules.engine.syncing.requests import revision
from rules.engine.syncing.views import with_request
from rules.errors import Invalid, Refusal

# A move other than a declaration was stored as one row of slots: name, who, target, text, amount,
# weapon, fighters, house, several fighters, declarations, deed. These are the slots of its fields.
_SLOTS = {
    "together": (9,),
    "carry-on": (1, 3),
    "add": (6, 7),
    "forget": (1,),
    "remove": (1,),
    "reorder": (1, 4),
    "give-turn": (1,),
    "damage": (1, 3, 4),
    "wake": (1,),
    "condition": (1, 3, 4),
    "hold": (1, 2, 3),
    "end-hold": (1, 2),
    "arm": (1, 5),
    "drop": (1,),
    "note": (3, 4),
    "house": (7, 3, 5),
    "end": (4,),
}
_POSITION, _UNFINISHED, _PENDING_QUESTION = 2, 7, 13  # These are places in a head.
_CHANGES, _MOVE = 3, 4  # These are places in an entry.
# Old-school positions, which are those with a field "crushed", listed the GM's answers to "Is this
# ability higher than that one?" where version 3 has `bounds`. Version 2 had `bounds` further on.
_ANSWERS, _OLD_BOUNDS = 11, 14
_ABILITY = OneOf(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"))
_COMPARISONS = Many(Row(ID, _ABILITY, ID, _ABILITY, FLAG), 200)


class Migration:
    """The migration of one fight. Give it the head, then any entries in order, then `finished`."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset = ruleset
        self._has_comparisons = "crushed" in ruleset.schema.position.kinds
        self._comparisons: Data = ()  # These are the comparisons in the head's position.
        self._reply: Data = None  # A player has given this answer to the pending question.
        # This maps an entry's index to the comparisons before and after it.
        self._changed: dict[int, tuple[Data, Data]] = {}

    def rewrite(self, data: Data, index: int | None = None) -> None:
        """Rewrite in place the packed data of the entry at `index`, or else of the head."""
        try:
            if index is None:
                self._rewrite_head(data)
            else:
                self._rewrite_entry(data, index)
        except (TypeError, LookupError, ValueError, AttributeError):
            raise Invalid("this is not as any version of Clinch stored it")

    def _rewrite_head(self, head: Data) -> None:
        """Bring an old save's packed head up to date in place, setting its comparisons aside."""
        position = head[_POSITION]
        if self._has_comparisons and position[_ANSWERS:]:
            self._comparisons = _COMPARISONS.unpack(position[_ANSWERS])
            position[_ANSWERS] = position.pop(_OLD_BOUNDS) if position[_OLD_BOUNDS:] else []
        if head[_UNFINISHED]:
            self._rewrite_move(head[_UNFINISHED], 0)
        for question in filter(None, head[_PENDING_QUESTION : _PENDING_QUESTION + 1]):
            self._reply = Maybe(Number(0, len(question[2]) - 1)).unpack((question + [None])[4])
            del question[3:]

    def _rewrite_entry(self, entry: Data, index: int) -> None:
        """Bring an old packed entry up to date in place, setting its changed comparisons aside."""
        self._rewrite_move(entry, _MOVE)
        for change in list(entry[_CHANGES]) if self._has_comparisons else ():
            if change[:2] == [NOBODY, _ANSWERS]:
                self._changed[index] = tuple(map(_COMPARISONS.unpack, change[2:]))
                entry[_CHANGES].remove(change)
            elif change[:2] == [NOBODY, _OLD_BOUNDS]:
                change[1] = _ANSWERS

    def _rewrite_move(self, record: Data, place: int) -> None:
        """Rewrite the move at `place` in a record, and the answers that follow it."""
        for answer in record[place + 1]:
            answer[0] = "ask-total" if answer[0] == "ask-hit" else answer[0]
        if record[place] and isinstance(record[place][0], str):
            record[place] = self._move(record[place] + [None] * 3)

    def _move(self, row: Data) -> Data:
        """Return the packed move that a row of slots stands for."""
        name, several = row[0], row[8]
        if name == "deed":
            who, what, targets, dice, meter, heals, tag, rounds, with_target = row[10]
            effect: Data = [tag, [], rounds, with_target] if tag else None
            shape = self._ruleset.schema.declaration
            return shape.pack(shape.record(who, SOMETHING_ELSE)) + [
                [what, targets, dice, meter, heals, effect]
            ]
        if several:
            return ["several", [self._move([name, who] + row[2:8] + [None]) for who in several]]
        if name == "edit":
            return [name, row[1], row[6][0]]
        if name == "condition" and row[3].startswith(OWN_EFFECT):
            return ["end-effect", row[1], row[3][1:]]
        return [name] + [row[place] for place in _SLOTS[name]]

    def finished(self, fight: Fight) -> Work[Fight]:
        """Return the fight with all of its loaded history brought up to date."""
        known = yield from fight.known_positions()
        entries, comparisons = list(fight.entries), {fight.cursor: self._comparisons}
        for index in range(fight.cursor - 1, min(known) - 1, -1):
            comparisons[index] = self._changed.get(index, [comparisons[index + 1]])[0]
        for index in range(fight.cursor, max(known)):
            comparisons[index + 1] = self._changed.get(index, [comparisons[index]])[-1]
        positions = {n: self._position(fight, known[n], comparisons[n]) for n in known}
        before = start = last_start = positions[min(known)]
        for index in range(min(known), max(known)):
            entry = entries[index - fight.first]
            start = start if entry.corrects else before
            last_start = start if index < fight.cursor else last_start
            if index + 1 in positions:
                changes = changes_between(before, positions[index + 1])
                entries[index - fight.first] = replace(
                    self._in_parts(entry, start), changes=changes
                )
                before = positions[index + 1]
            yield
        position, waiting = positions[fight.cursor], fight.unfinished
        if waiting:
            waiting = self._in_parts(
                waiting, last_start if waiting.is_kept or waiting.corrects else position
            )
        fight = replace(fight, position=position, entries=tuple(entries), unfinished=waiting)
        return self._with_request(fight) if fight.players else fight

    def _with_request(self, view: Fight) -> Fight:
        """Make a request of a player's answer to the pending question, or of their waiting move."""
        asked, waiting, time = view.pending_question, view.unfinished, view.position.time()
        sender = (f"version-2-{revision(view)}", 1)
        if asked and self._reply is not None:
            return with_request(view, sender, asked.who, time, None, (("reply", (self._reply,)),))
        if not (waiting and view.can_cancel() and isinstance(waiting.move, Declaration)):
            return view
        answers = tuple([(key.partition(" =")[0], (number,)) for key, number in waiting.answers])
        view = replace(view, unfinished=None)
        return with_request(view, sender, waiting.move.who, time, waiting.move, answers[:100])

    def _position(self, fight: Fight, position: AnyPosition, comparisons: Data) -> AnyPosition:
        """Return an old position with its comparisons, damage counts and sleep migrated."""
        for who, mine, whom, theirs, is_higher in comparisons:
            if position.find(who) and position.find(whom):
                told = Told(self._ruleset, position, is_higher)
                one, other = position.fighter(who), position.fighter(whom)
                exceeds(told, number(one, mine), number(other, theirs), ())
                position = told.position
        runner = self._ruleset.looking(position)
        for fighter in position.fighters:
            self._count_afresh(runner, fighter, bool(fight.players))
            for mark in fighter.marks:
                # Old formats stored sleep as a lasting effect with only a name.
                if mark.condition.lower() == OWN_EFFECT + SLEEP:
                    OwnEffect(mark).lift(runner, fighter.id)
                    ASLEEP.put(runner, fighter.id, mark.source, end=mark.end)
        return runner.position

    def _count_afresh(self, runner: AnyRunner, fighter: Fighter, is_players_copy: bool) -> None:
        """Start the players' count of a hurt fighter's damage afresh.

        Old formats kept no record of a fall, after which the count would tell the hit points. In a
        copy for the players, they showed a fallen foe as unhurt, without marking the count.
        """
        losses = tuple([meter.lost(fighter) for meter in runner.schema.meters])
        is_known = runner.schema.meters[0].full(fighter) is not None
        if is_players_copy:
            is_fresh = fighter.out and not (is_known or any(losses))
        else:
            is_fresh = is_known and any(losses) and not fighter.out
        if is_fresh:
            runner.change(fighter.id, uncounted=losses)

    def _in_parts(self, played: Data, start: AnyPosition) -> Data:
        """Give each answer in a mob's entry or unfinished move to the member who was asked it."""
        if not isinstance(played.move, MobMove):
            return played
        left = [answer for _, answer in played.answers]
        run = RecordedRun(self._ruleset, start, (), lambda question: left.pop(0) if left else None)
        try:
            parts = [part_of(answer) for answer in run.run(played.move).answers]
        except Refusal:
            return played
        pairs = zip(parts + [""] * len(left), played.answers)
        return replace(played, answers=tuple([(part + key, n) for part, (key, n) in pairs]))
