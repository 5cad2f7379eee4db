"""One action as it is played: who does it, to whom, and the words that depend on them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast

from rules.engine.running.runner import Runner
from rules.engine.state.modifiers import shares_a_tag
from rules.engine.state.moves import Declaration
from rules.engine.state.position import AnyPosition, Fighter, Hold
from rules.engine.values.kinds import Data
from rules.engine.values.records import Field
from rules.errors import Unknowable

P_co = TypeVar("P_co", bound=AnyPosition, covariant=True)
F_co = TypeVar("F_co", bound=Fighter, covariant=True)
D_co = TypeVar("D_co", bound=Declaration, covariant=True)


class ActionContext(Generic[P_co, F_co, D_co]):
    """What every rule is handed. Its fighters are always as they are now."""

    face = 0  # what the deciding roll showed, for effects that go by it
    broken: Hold | None = None  # the hold that it has broken

    def __init__(self, runner: Runner[P_co], declared: D_co) -> None:
        self.runner = runner
        self.declared = declared
        self.who = declared.who
        self.whom = declared.target

    @property
    def position(self) -> P_co:
        return self.runner.position

    @property
    def actor(self) -> F_co:
        return cast("F_co", self.runner.position.fighter(self.who))

    @property
    def target(self) -> F_co:
        return cast("F_co", self.runner.position.fighter(self.whom))

    def between(self, who: int, whom: int) -> Self:
        """A bout within this one, such as a counter-attack, with none of its modifiers."""
        return type(self)(self.runner, type(self.declared)(who, "", whom))

    def reversed(self) -> Self:
        """Return a context within this one in which the target acts on the actor."""
        return self.between(self.whom, self.who)

    def has_tag(self, *tags: str) -> bool:
        """Say whether the declared action has any of these tags. One within another has none."""
        name = self.declared.do
        action = self.runner.rules.named(self.position.house, name) if name else None
        return action is not None and shares_a_tag(tags, action.tags)

    def given(self, field: Field) -> Data:
        """A modifier or the like from the declaration. A preview offers those that are read."""
        self.runner.consult(field)
        return getattr(self.declared, field.name)

    def say(self, key: str, *more: object) -> None:
        """Note a phrase whose first blanks are the actor and the target."""
        if self.runner.keeps_log:
            self.runner.note(key, self.actor.name, self.target.name, *more)

    def part(self) -> str:
        """The one aimed at, or else the one held."""
        hold = self.position.hold(self.who, self.whom)
        return self.declared.part or (hold.part if hold else "")


AnyContext: TypeAlias = ActionContext[AnyPosition, Fighter, Declaration]
B_contra = TypeVar("B_contra", bound=AnyContext, contravariant=True)
T_co = TypeVar("T_co", covariant=True)
B = TypeVar("B", bound=AnyContext)
T = TypeVar("T")


class Formula(Generic[B_contra, T_co]):
    """A piece of a rule that prints itself: `words` in the rulebook, and its result in a fight."""

    def __init__(self, words: str, work: Callable[[B_contra], T_co]) -> None:
        self.words = words
        self.work = work


def formula(words: str) -> Callable[[Callable[[B], T]], Formula[B, T]]:
    return lambda work: Formula(words, work)


Blank: TypeAlias = Formula[Any, object]
Blanks: TypeAlias = dict[str, Blank]


_BLANKS: dict[str, Formula[AnyContext, object]] = {
    "actor": Formula("the fighter", lambda context: context.actor.name),
    "target": Formula(
        "the target", lambda context: context.target.name if context.whom else "somebody"
    ),
    "victim": Formula(
        "the victim",
        lambda context: context.position.fighter(context.declared.victim or context.who).name,
    ),
    "weapon": Formula(
        "weapon",
        lambda context: (
            context.declared.weapon or (context.whom and context.target.weapon) or "weapon"
        ),
    ),
    "part": Formula("named part", lambda context: context.target.part_words(context.part())),
}


def printed(words: str, blanks: Blanks | None = None) -> str:
    """As the rulebook has them."""
    return _filled(words, blanks, lambda blank: blank.words)


def unmarked(words: str) -> str:
    """Return words without the rulebook's marks for rulings and stand-ins."""
    return words.replace(" [R]", "").replace(" [S]", "")


def told(words: str, context: AnyContext, blanks: Blanks | None = None) -> str:
    """As they are for these fighters. What only the GM knows stays as the rulebook has it."""
    looking = type(context)(context.runner.looking(), context.declared)

    def filling(blank: Blank) -> str:
        try:
            value = blank.work(looking)
        except Unknowable:
            return blank.words
        return "?" if value is None else str(value)

    return _filled(unmarked(words), blanks, filling)


def _filled(words: str, blanks: Blanks | None, filling: Callable[[Blank], str]) -> str:
    """In one pass, so that a brace in somebody's name stays a brace."""
    pieces = words.split("{")
    for place in range(1, len(pieces)):
        name, _, rest = pieces[place].partition("}")
        pieces[place] = filling(blanks[name] if blanks and name in blanks else _BLANKS[name]) + rest
    return "".join(pieces)
