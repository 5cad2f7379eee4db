"""An action is requirements, a resolving function and named outcomes. Each part has its words.

Words have blanks, such as {actor} and {target}, which `rules.engine.running.context` fills.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from rules.engine.definitions.aims import Aim
from rules.engine.definitions.targeting import A_FOE, Targeting
from rules.engine.running.context import AnyContext, Blank, Blanks, Formula, told
from rules.engine.running.questions import Choice
from rules.engine.running.runner import Runner
from rules.engine.state.moves import Declaration
from rules.engine.values.kinds import Data
from rules.engine.values.text import capital

B = TypeVar("B", bound=AnyContext)
B_contra = TypeVar("B_contra", bound=AnyContext, contravariant=True)

HIT, MISS, SUCCESS, FAILURE, DONE = "a hit", "a miss", "success", "failure", "done"
Note: TypeAlias = (
    str | Callable[[Any], str]
)  # for the rulebook; a function is given the house rules
ASK = "ask"  # for a detail that is the target's: put it to them when the time comes


class Requirement(Generic[B_contra]):
    """`why_not` is empty while it is met. An action that fails one that `hides` is not listed."""

    def __init__(self, words: str, why_not: Callable[[B_contra], str], hides: bool = False) -> None:
        self.words = words
        self.why_not = why_not
        self.hides = hides


def requirement(
    words: str, refusal: str, hides: bool = False
) -> Callable[[Callable[[B], object]], Requirement[B]]:
    """For a function that says whether it is met."""

    def make(is_met: Callable[[B], object]) -> Requirement[B]:
        return Requirement(
            words, lambda context: "" if is_met(context) else told(refusal, context), hides
        )

    return make


def first_unmet(requirements: tuple[Requirement[B], ...], context: B) -> str:
    for required in requirements:
        reason = required.why_not(context)
        if reason:
            return reason
    return ""


@dataclass(frozen=True)
class Effect(Generic[B_contra]):
    """Something that an outcome does. One that notes nothing itself is logged in its words."""

    words: str
    apply: Callable[[B_contra], object]
    blanks: Blanks | None = None
    unchanged: str = ""  # its words where it would leave all as it is
    risk: str = ""  # in a word or two, for a button
    cause: str = ""  # what a warning calls it, if it replaces a hold
    is_aside: bool = False  # a preview says it once, in a sentence of its own

    def run(self, context: B_contra) -> None:
        runner = context.runner
        before, noted = runner.position, len(runner.log)
        self.apply(context)
        if (
            runner.keeps_log
            and self.words
            and len(runner.log) == noted
            and runner.position != before
        ):
            as_it_was = type(context)(Runner(runner.rules, before), context.declared)
            runner.note("told", capital(told(self.words, as_it_was, self.blanks)))


def effect(
    words: str = "",
    unchanged: str = "",
    risk: str = "",
    cause: str = "",
    is_aside: bool = False,
    **blanks: Blank,
) -> Callable[[Callable[[B], object]], Effect[B]]:
    return lambda apply: Effect(words, apply, blanks, unchanged, risk, cause, is_aside)


class Outcome(Generic[B_contra]):
    """One way for an action to go. One that `goes_on` leads to the action's next step."""

    def __init__(
        self, name: str, *effects: Effect[B_contra], is_goal: bool = False, goes_on: bool = False
    ) -> None:
        self.name = name
        self.effects = effects
        self.is_goal = is_goal
        self.goes_on = goes_on

    def is_success(self) -> bool:
        return self.is_goal or self.goes_on

    def bring_about(self, context: B_contra) -> None:
        for each in self.effects:
            each.run(context)


@dataclass(frozen=True)
class Alternative(Generic[B_contra]):
    value: object
    label: Formula[B_contra, str]
    requires: tuple[Requirement[B_contra], ...] = ()


@dataclass(frozen=True)
class Detail(Generic[B_contra]):
    """A choice within an action, kept in a field of its declaration."""

    field: str
    legend: str
    options: tuple[Alternative[B_contra], ...]
    refusal: Callable[[object], str]  # of a value that is not among them
    default: Callable[[B_contra], object] | None = None
    is_theirs: bool = False  # the target chooses, and is shown the chance of not suffering it
    can_enable: bool = False  # another option may be allowed where the default is not
    applies: Callable[[B_contra], object] | None = None  # where it does not, it is not offered

    def is_offered(self, context: B_contra) -> bool:
        return len(self.options) > 1 and bool(self.applies is None or self.applies(context))

    def set(self, declared: Declaration, value: Data) -> Declaration:
        """Return a declaration with this detail set to a value."""
        return replace(declared, **{self.field: value})

    def why_not(self, context: B_contra) -> str:
        value = getattr(context.declared, self.field)
        for option in self.options:
            if option.value == value:
                return first_unmet(option.requires, context)
        return "" if value == ASK and self.is_theirs else self.refusal(value)

    def chosen(self, context: B_contra) -> object:
        """A question to the target, unless the declaration has answered it ahead."""
        value = getattr(context.declared, self.field)
        if value != ASK:
            return value
        options = [option for option in self.options if not first_unmet(option.requires, context)]
        labels = tuple([option.label.work(context) for option in options])
        question = Choice(context.whom, ("ask-detail", context.target.name, self.field), labels)
        return options[context.runner.ask(question) if len(options) > 1 else 0].value


@dataclass(frozen=True)
class Cost:
    actions: int  # of those that a turn has
    ends_turn: bool = False
    words: str = ""  # for a button, where it is worth saying

    def of(self, context: Any) -> Cost:
        """As it is for this fighter, with this weapon."""
        return self


FREE = Cost(0, words="free")
ONE_ACTION = Cost(1)
THE_TURN = Cost(1, ends_turn=True, words="the whole turn")


class Presentation:
    """An icon of game-icons.net, a headline for success, and other words that people use for it."""

    def __init__(self, icon: str, cheer: str = "", *also_called: str) -> None:
        self.icon = icon
        self.cheer = cheer
        self.also_called = also_called


_PLAIN = Presentation("hourglass")
NO_ROLL: Formula[AnyContext, str] = Formula("", lambda context: DONE)


@dataclass(frozen=True)
class Action(Generic[B_contra]):
    """`resolve` rolls whatever decides the action, and returns the name of an outcome."""

    name: str
    label: str
    outcomes: tuple[Outcome[B_contra], ...]
    resolve: Formula[B_contra, str] = NO_ROLL
    requires: tuple[Requirement[B_contra], ...] = ()
    targeting: Targeting = A_FOE
    cost: Cost = ONE_ACTION
    gives_up: tuple[Effect[B_contra], ...] = ()  # first of all, even before `requires` is judged
    details: tuple[Detail[B_contra], ...] = ()
    then: Action[B_contra] | None = None  # its next step, on a later turn
    step: int = 1
    becomes: Callable[[B_contra], Action[B_contra] | None] | None = None  # in some positions
    aim: Aim | None = None  # the state that its goal is for
    group: str = ""  # of the rulebook; the page folds away those that have none
    is_urgent: Callable[[B_contra], object] | None = None  # when the page lists it first
    heading: Callable[[B_contra], None] | None = None  # of its log, in place of the usual one
    notes: tuple[Note, ...] = ()
    presentation: Presentation = _PLAIN
    tags: tuple[str, ...] = ()  # What it is, for the rules and conditions that read it.

    def outcome(self, name: str) -> Outcome[B_contra]:
        for outcome in self.outcomes:
            if outcome.name == name:
                return outcome
        raise KeyError(name)

    def has_goal(self) -> bool:
        return any([outcome.is_success() for outcome in self.outcomes])

    def steps(self) -> list[Action[B_contra]]:
        """This one, and those that follow."""
        return [self] + (self.then.steps() if self.then else [])


# Each rule set has its own kind of bout. The engine hands an action only its own rule set's.
AnyAction: TypeAlias = Action[Any]
AnyOutcome: TypeAlias = Outcome[Any]
AnyEffect: TypeAlias = Effect[Any]
AnyDetail: TypeAlias = Detail[Any]
AnyRequirement: TypeAlias = Requirement[Any]
