"""A rule set is a list of things: records, turns, actions and conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.engine.definitions.actions import AnyAction, AnyEffect, AnyOutcome, AnyRequirement, Cost
from rules.engine.definitions.conditions import PRONE, Condition
from rules.engine.definitions.repertoire import Inventor, Repertoire
from rules.engine.definitions.targeting import ALL_HOLDERS
from rules.engine.definitions.turns import AnyTurns
from rules.engine.errors import Invalid, NotAllowed
from rules.engine.running.context import AnyBout, Bout
from rules.engine.running.runner import AnyPlay, Play
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, WAYS_OUT, AnyPosition, Fighter, Hold, House, Sheet
from rules.engine.state.schema import Schema
from rules.engine.values.kinds import Data

P = TypeVar("P", bound=AnyPosition)
F = TypeVar("F", bound=Fighter)
H = TypeVar("H", bound=Hold)
R = TypeVar("R", bound=House)
S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Derived:
    """A number that follows the others, until it is given a value of its own."""

    name: str
    words: str
    sources: tuple[str, ...]  # it is unknown if any of these is
    work: Callable[..., object]  # given the house rules, and then each source


@dataclass(frozen=True)
class Imposed:
    """A hold that the GM can make. It has the consequences of one that was rolled for."""

    name: str
    label: str
    effects: tuple[AnyEffect, ...]
    part: str = ""


@dataclass(frozen=True)
class Checks(Generic[S, R, P]):
    """Each raises Invalid for what is sound to the engine, but cannot be played by these rules."""

    sheet: Callable[[S, R], None] = lambda sheet, house: None
    house: Callable[[R], None] = lambda house: None
    position: Callable[[P], None] = lambda at: None


@dataclass(frozen=True)
class Captions(Generic[P, F, H]):
    """What is said of the position beyond what the engine knows."""

    unarmed: str = "unarmed"
    gear: Callable[[Play[P], F], list[str]] = lambda play, fighter: []
    hold: Callable[[Play[P], H], list[str]] = lambda play, hold: []
    beaten: Callable[[Play[P], F], str] = lambda play, fighter: ""  # why they might give up
    warnings: Callable[[Any, Cost], list[str]] = lambda bout, cost: []  # of a declaration
    terms: tuple[tuple[str, str], ...] = ()  # a word of the game, and one sentence on it


class RuleSet(Repertoire):
    def __init__(
        self,
        id: str,
        schema: Schema,
        turns: AnyTurns,
        actions: tuple[AnyAction, ...],
        holds: tuple[Imposed, ...],
        conditions: tuple[Condition, ...] = (),
        phrases: tuple[tuple[str, ...], ...] = (),
        always: tuple[AnyRequirement, ...] = (),
        derived: tuple[Derived, ...] = (),
        questions: tuple[str, ...] = (),  # those that a script's step can answer
        invented: Inventor | None = None,
        reacts: Callable[[AnyPosition, Fighter], bool] | None = None,  # whether a bystander could
        bout: type[AnyBout] = Bout,
        checks: Checks[Any, Any, Any] | None = None,
        captions: Captions[Any, Any, Any] | None = None,
    ) -> None:
        super().__init__(schema, actions + turns.actions, always, bout, invented)
        self.id = id
        self.turns = turns
        self.holds = holds
        self.conditions = (PRONE,) + conditions
        self.phrases = turns.phrases + phrases
        self.derived = derived
        self.questions = questions
        self.reacts = reacts
        self.checks = checks or Checks()
        self.captions = captions or Captions()
        self.meters = schema.meters
        self.break_action = next(action.name for action in actions if action.whom.is_held)
        self.mass_breaks = [action.name for action in actions if action.whom is ALL_HOLDERS]

    # Setting up

    def sheet(self, plain: object, house: House) -> Sheet:
        """From plain data. What is left out takes its default, or is derived."""
        if isinstance(plain, dict) and "derived" in plain:
            raise Invalid("unknown key “derived”")
        sheet: Sheet = self.schema.sheet.read(plain)
        self.checks.sheet(sheet, house)
        given = self.schema.sheet.by_field(plain)
        derived = [number.name for number in self.derived if number.name not in given]
        return self.refreshed(replace(sheet, derived=tuple(derived)), house)

    def refreshed(self, sheet: Sheet, house: House) -> Sheet:
        """With each derived number as its sources, which may be earlier ones, now have it."""
        values: dict[str, Data] = dict(sheet.__dict__)
        kinds = self.schema.sheet.kinds
        for number in self.derived:
            if number.name in sheet.derived:
                sources = [values[name] for name in number.sources]
                is_unknown = any([kinds[s].hides(v) for s, v in zip(number.sources, sources)])
                values[number.name] = None if is_unknown else number.work(house, *sources)
        return replace(sheet, **values) if sheet.derived else sheet

    def recruit(self, fighter_id: int, name: str, side: str, sheet: Sheet) -> Fighter:
        fighter: Fighter = self.schema.fighter.record(fighter_id, name, side, sheet, sheet.weapon)
        return replace(fighter, carried=sheet.spares)

    def opening(self, house: House, fighters: Iterable[Fighter]) -> AnyPosition:
        """The position that a fight starts from."""
        ready = [replace(f, sheet=self.refreshed(f.sheet, house)) for f in fighters]
        at: AnyPosition = self.schema.position.record(house, tuple(ready))
        return at

    # Acting

    def complete(self, at: AnyPosition, declared: Declaration) -> Declaration:
        plan = self.turns.commitment(at, declared.who) if declared.who else None
        if plan and plan.do == declared.do:  # its defaults are those of when it was made
            given, planned = declared.__dict__, plan.__dict__
            declared = replace(
                declared, **{k: planned[k] for k in planned if planned[k] and not given[k]}
            )
        return super().complete(at, declared)

    def why_not_afforded(self, action: AnyAction, bout: AnyBout) -> str:
        return self.turns.why_not_pay(bout.at, bout.who, action.cost.of(bout))

    def out_of_turn(self, at: AnyPosition, declared: Declaration) -> str:
        """Why a complete declaration may not be made at this moment; empty if it may."""
        action = self.named(at.house, declared.do)
        if (action and not action.cost.actions) or not (at.actor and declared.who):
            return ""
        name = at.fighter(at.actor).name
        if at.actor != declared.who:
            return f"It is {name}’s {self.turns.word}, not {at.fighter(declared.who).name}’s"
        plan = self.turns.commitment(at, at.actor)
        if plan and self.turns.committing(plan) != self.turns.committing(declared):
            return f"{name} is committed to {self.plan_words(at, plan)}"
        return ""

    def allowed(self, at: AnyPosition, declared: Declaration) -> Declaration:
        declared = self.complete(at, declared)
        reason = self.out_of_turn(at, declared) or self.obstacle(at, declared)
        if reason:
            raise NotAllowed(reason)
        return declared

    def legal_moves(self, at: AnyPosition, who: int = NOBODY) -> Iterator[Declaration]:
        """Of `who`, or else of whoever's turn it is. On paper that is everyone."""
        actors = [who or at.actor] if who or at.actor else [f.id for f in at.standing()]
        for actor in actors:
            for move in self.moves_of(at, actor):
                if (move.who or actor == actors[0]) and not self.out_of_turn(at, move):
                    yield move

    def has_goal(self, at: AnyPosition, declared: Declaration) -> bool:
        return self.action_for(at, declared).has_goal()

    def resolved(self, play: AnyPlay, declared: Declaration) -> tuple[AnyBout, AnyOutcome]:
        """Play an allowed declaration until its outcome is known, and no further."""
        bout = self.bout(play, declared)
        action = self.action_of(bout)
        if action.heading:
            action.heading(bout)
        elif declared.target:
            play.note("declares-on", bout.actor.name, action.label, bout.target.name)
        elif declared.who:
            play.note("declares", bout.actor.name, action.label)
        if action.cost.actions:
            self.turns.pay(play, declared.who, action.cost.of(bout))
        for given_up in action.gives_up:
            given_up.run(bout)
        return bout, action.outcome(action.resolve.work(bout))

    def act(self, play: AnyPlay, declared: Declaration) -> AnyOutcome:
        bout, outcome = self.resolved(play, declared)
        outcome.bring_about(bout)
        return outcome

    def follow_up(self, at: AnyPosition, declared: Declaration) -> Declaration | None:
        """The next step of a declaration that takes several, if it is allowed."""
        step = self.turns.follow_up(at, declared.who)
        return step if step and not self.obstacle(at, step) else None

    # Conditions

    def conditions_of(self, at: AnyPosition, fighter: Fighter) -> list[str]:
        """Those that show, of a fighter who is not out."""
        return [c.name for c in self.conditions if c.shown and c.marks(at, fighter)]

    def markable(self) -> tuple[str, ...]:
        """What the GM can set and clear."""
        return tuple([c.name for c in self.conditions if c.settable]) + WAYS_OUT

    def is_marked(self, at: AnyPosition, fighter: Fighter, name: str) -> bool:
        named = [condition for condition in self.conditions if condition.name == name]
        return bool(named[0].marks(at, fighter)) if named else name == fighter.out
