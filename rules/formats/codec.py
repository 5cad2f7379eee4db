"""The one codec behind saves, exports and links. docs/formats.md describes its output."""

from __future__ import annotations

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid, quoted
from rules.engine.history.fight import LONGEST_ERRAND, Entry, Errand, Unfinished
from rules.engine.history.recorded_run import MOST_FACES
from rules.engine.moves.edits import Ruling
from rules.engine.running.questions import Rolled
from rules.engine.state import schema
from rules.engine.state.changes import Change
from rules.engine.state.position import MOST_FIGHTERS
from rules.engine.state.schema import FLAG, ID, NAME, WORD, Schema
from rules.engine.syncing.versions import MOST_DEVICES, MOST_STINTS
from rules.engine.values.kinds import (
    Data,
    Field,
    Kind,
    Many,
    Maybe,
    Number,
    OneOf,
    Row,
    Shape,
    Text,
)
from rules.formats import stored_rulings
from rules.games.common.groups import ENCOUNTER, PARTY, Group, Member
from rules.games.common.setup import Recruit
from rules.text.phrases import Wording, wording_of

MOST_ENTRIES = 100_000
_MOST_IN_AN_ENTRY = 5000
_NUMBER = Number(-999_999, 999_999)
_BLANKS = ("{0}", "{1}", "{2}", "{3}", "{4}")
_FILLING = schema.Scalar(Text(300, may_be_empty=True))
_ERRAND = Shape(
    Errand,
    (
        Field("who", ID),
        Field("words", Text(LONGEST_ERRAND)),
        Field("options", Many(NAME, 20)),
        Field("answered_before", _NUMBER),
        Field("answer", Maybe(Number(0, 19))),
    ),
)


class _Phrase(Kind):
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def pack(self, value: Data) -> Data:
        return [self._wording.code(value[0])] + list(value[1:])

    def unpack(self, packed: Data) -> Data:
        is_coded = isinstance(packed, list) and 0 < len(packed) <= 8 and type(packed[0]) is int
        line = self._wording.line(packed[0]) if is_coded else None
        if line is None:
            raise Invalid("the log holds a phrase that this version does not know")
        if any(blank in line[1] for blank in _BLANKS[len(packed) - 1 :]):
            raise Invalid("the log holds a phrase with a blank left in it")
        return (line[0],) + tuple([_FILLING.read(filling) for filling in packed[1:]])


class _LogItem(Kind):
    """A phrase begins with its code, and a roll with the name of who rolled."""

    def __init__(self, phrase: Kind) -> None:
        self._phrase = phrase
        self._rolled = Shape(
            Rolled,
            (
                Field("who", NAME),
                Field("purpose", phrase),
                Field("count", Number(1, 2000)),
                Field("sides", Number(1, 100)),
                Field("result", _NUMBER),
                Field("need", Maybe(_NUMBER)),
                Field("rolls_high", FLAG),
                Field("terms", Many(Row(Maybe(_NUMBER), phrase), 20)),
                Field("is_on_table", FLAG, is_spare=True),
                Field("keeps", Number(-1, 1), is_spare=True),
                Field("faces", Many(Number(1, 100), MOST_FACES), is_spare=True),
                Field("natural_need", Number(0, 100), is_spare=True),
            ),
        )

    def pack(self, value: Data) -> Data:
        return (self._rolled if isinstance(value, Rolled) else self._phrase).pack(value)

    def unpack(self, packed: Data) -> Data:
        is_roll = isinstance(packed, list) and packed and isinstance(packed[0], str)
        return (self._rolled if is_roll else self._phrase).unpack(packed)


class _Change(Kind):
    """A subject, the place of a field in its record, and the values before and after."""

    def __init__(self, records: Schema) -> None:
        self._records = records

    def _fields(self, subject: int) -> tuple[Field, ...]:
        return (self._records.fighter if subject else self._records.position).fields

    def pack(self, value: Data) -> Data:
        fields = self._fields(value.subject)
        place = [field.name for field in fields].index(value.field)
        kind = fields[place].kind
        return [value.subject, place, kind.pack(value.before), kind.pack(value.after)]

    def unpack(self, packed: Data) -> Data:
        if not isinstance(packed, list) or len(packed) != 4:
            raise Invalid(f"{quoted(packed)} is not a change")
        fields = self._fields(ID.read(packed[0]))
        field = fields[Number(0, len(fields) - 1).read(packed[1])]
        before, after = field.kind.unpack(packed[2]), field.kind.unpack(packed[3])
        return Change(int(packed[0]), field.name, before, after)


class _Move(Kind):
    """A declaration begins with who makes it, and a ruling with its name."""

    def __init__(self, records: Schema) -> None:
        self._declaration = records.declaration
        self._ruling = stored_rulings.shape(records)

    def pack(self, value: Data) -> Data:
        if isinstance(value, Ruling):
            return self._ruling.pack(stored_rulings.stored(value))
        return self._declaration.pack(value)

    def unpack(self, packed: Data) -> Data:
        if isinstance(packed, list) and packed and isinstance(packed[0], str):
            return stored_rulings.ruling_of(self._ruling.unpack(packed))
        return self._declaration.unpack(packed)


class Codec:
    def __init__(self, ruleset: RuleSet) -> None:
        records, phrase = ruleset.schema, _Phrase(wording_of(ruleset))
        move = _Move(records)
        answers = Field("answers", Many(Row(NAME, _NUMBER), _MOST_IN_AN_ENTRY))
        self.entry = Shape(
            Entry,
            (
                Field("when", phrase),
                Field("topic", WORD),
                Field("log", Many(_LogItem(phrase), _MOST_IN_AN_ENTRY)),
                Field("changes", Many(_Change(records), _MOST_IN_AN_ENTRY)),
                Field("move", Maybe(move)),
                answers,
                Field("corrects", FLAG),
                Field("verdict", OneOf(("", "won", "goes-on", "lost")), is_spare=True),
                Field("is_joined", FLAG, is_spare=True),
            ),
        )
        unfinished = Shape(
            Unfinished,
            (
                Field("move", move),
                answers,
                Field("corrects", FLAG),
                Field("is_kept", FLAG, is_spare=True),
            ),
        )
        count, changes = Number(0, MOST_ENTRIES), Number(0, 999_999_999)
        self.head: tuple[Field, ...] = (
            Field("id", NAME),
            Field("title", NAME),
            Field("position", records.position),
            Field("counters", Many(Row(NAME, changes), MOST_DEVICES)),
            Field("cursor", count),
            Field("length", count),
            Field("floor", count),
            Field("unfinished", Maybe(unfinished)),
            Field("stints", Many(Row(count, WORD, changes), MOST_STINTS), is_spare=True),
            Field("origin", WORD, is_spare=True),
            Field("renames", changes, is_spare=True),
            Field("takebacks", changes, is_spare=True),
            Field("players", WORD, is_spare=True),
            Field("errand", Maybe(_ERRAND), is_spare=True),
            Field("players_side", WORD, is_spare=True),
            Field("old_losses", Many(Row(ID, schema.UNCOUNTED.kind), MOST_FIGHTERS), is_spare=True),
        )
        self.recruit = Shape(
            Recruit, (Field("name", NAME), Field("sheet", records.sheet), schema.CELLS)
        )
        own = (Field("side", NAME), Field("recruit", self.recruit), Field("lost", schema.LOSS))
        self.group = Shape(
            Group,
            (
                Field("kind", OneOf((PARTY, ENCOUNTER))),
                Field("name", NAME),
                Field("members", Many(Shape(Member, own), MOST_FIGHTERS)),
                Field("house", Maybe(records.house)),
            ),
        )


_codecs: dict[str, Codec] = {}


def codec_for(ruleset: RuleSet) -> Codec:
    if ruleset.id not in _codecs:
        _codecs[ruleset.id] = Codec(ruleset)
    return _codecs[ruleset.id]
