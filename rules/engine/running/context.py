"""One action as it is played: who does it, to whom, and the words that depend on them."""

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
    """What every rule is given: the runner, the declaration, and its actor and target.

    `actor` and `target` are read from the present position, so they are never out of date.
    """

    face = 0  # The deciding roll showed this, and some effects depend on it.
    # Something else has dealt this much damage to each of its targets, starting from this position.
    dealt: tuple[int, Any] = (0, None)
    is_against_all = False  # An escape is rolled against all of the holders at once.
    broken: Hold | None = None  # The action has broken this hold.
    is_settled = False  # The table reported the outcome, so no die's face or margin is known.

    def __init__(self, runner: Runner[P_co], declared: D_co) -> None:
        self.runner = runner
        self.declared = declared
        self.who = declared.who
        self.whom = declared.target

    @property
    def position(self) -> P_co:
        """Return the state of the fight now, with the rule's changes so far."""
        return self.runner.position

    @property
    def actor(self) -> F_co:
        return cast("F_co", self.runner.position.fighter(self.who))

    @property
    def target(self) -> F_co:
        return cast("F_co", self.runner.position.fighter(self.whom))

    def declaring(self, declared: Declaration) -> Self:
        """Return a context within this one that has another declaration."""
        return type(self)(self.runner, cast("D_co", declared))

    def run_by(self, runner: Runner[P_co]) -> Self:
        """Return a copy of this context that has another runner."""
        twin = type(self)(runner, self.declared)
        for name, value in self.__dict__.items():
            setattr(twin, name, runner if name == "runner" else value)
        return twin

    def special_hit(self) -> str:
        """Return the words for a hit whose roll has made it more than a plain one, or else ""."""
        return ""

    def between(self, who: int, whom: int) -> Self:
        """Return a context within this one, such as for a counter-attack, with no modifiers."""
        return self.declaring(type(self.declared)(who, "", whom))

    def reversed(self) -> Self:
        """Return a context within this one in which the target acts on the actor."""
        return self.between(self.whom, self.who)

    def has_tag(self, *tags: str) -> bool:
        """Say whether the declared action has any of these tags. An inner context has none."""
        declared = self.declared
        action = self.runner.rules.named_in(self.position, declared) if declared.do else None
        return action is not None and shares_a_tag(tags, action.tags)

    def given(self, field: Field) -> Data:
        """Return a field of the declaration, such as its modifier, and let a preview offer it."""
        self.runner.consult(field)
        return getattr(self.declared, field.name)

    def say(self, key: str, *more: object) -> None:
        """Log a phrase whose first two blanks are the actor's and the target's names."""
        if self.runner.keeps_log:
            self.runner.note(key, self.actor.name, self.target.name, *more)

    def part(self) -> str:
        """Return the body part that is aimed at, or else the one by which the target is held."""
        hold = self.position.hold(self.who, self.whom)
        return self.declared.part or (hold.part if hold else "")


AnyContext: TypeAlias = ActionContext[AnyPosition, Fighter, Declaration]
B_contra = TypeVar("B_contra", bound=AnyContext, contravariant=True)
T_co = TypeVar("T_co", covariant=True)
B = TypeVar("B", bound=AnyContext)
T = TypeVar("T")


class Formula(Generic[B_contra, T_co]):
    """A piece of a rule: `words` describe it in the rulebook, and `work` computes it in a fight."""

    def __init__(self, words: str, work: Callable[[B_contra], T_co]) -> None:
        self.words = words
        self.work = work


def formula(words: str) -> Callable[[Callable[[B], T]], Formula[B, T]]:
    """Return a decorator that makes a Formula of a function that is given the context."""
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


def fill_for_rulebook(words: str, blanks: Blanks | None = None) -> str:
    """Fill the blanks in `words` with general terms, such as "the target", for the rulebook."""
    return _filled(words, blanks, lambda blank: blank.words)


def unmarked(words: str) -> str:
    """Return words without the rulebook's marks for rulings and stand-ins."""
    return words.replace(" [R]", "").replace(" [S]", "")


def fill_for_fight(words: str, context: AnyContext, blanks: Blanks | None = None) -> str:
    """Fill the blanks in `words` with the names and values of one action in a fight.

    A blank that only the GM could fill keeps the rulebook's general term.
    """
    looking = type(context)(context.runner.looking(), context.declared)

    def filling(blank: Blank) -> str:
        try:
            value = blank.work(looking)
        except Unknowable:
            return blank.words
        return "?" if value is None else str(value)

    return _filled(unmarked(words), blanks, filling)


def _filled(words: str, blanks: Blanks | None, filling: Callable[[Blank], str]) -> str:
    """Fill each blank in `words`. It takes one pass, so that a brace in a name stays a brace."""
    pieces = words.split("{")
    for place in range(1, len(pieces)):
        name, _, rest = pieces[place].partition("}")
        pieces[place] = filling(blanks[name] if blanks and name in blanks else _BLANKS[name]) + rest
    return "".join(pieces)
