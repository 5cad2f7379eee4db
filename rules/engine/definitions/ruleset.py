"""A rule set is a game's records, turns and actions, with any conditions and other parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.engine.definitions.actions import (
    AnyAction,
    AnyEffect,
    AnyOutcome,
    AnyRequirement,
    Cost,
    Effect,
    first_unmet,
)
from rules.engine.definitions.aims import FREED
from rules.engine.definitions.conditions import ASLEEP, Condition, InField, affecting
from rules.engine.definitions.modifying import can_be_held, why_banned
from rules.engine.definitions.turns import AnyTurns
from rules.engine.errors import Invalid, NotAllowed, Unknowable, quoted
from rules.engine.running.context import AnyBout, Bout
from rules.engine.running.runner import AnyPlay, Play
from rules.engine.state.modifiers import Tag, shares_a_tag
from rules.engine.state.moves import Declaration
from rules.engine.state.position import NOBODY, AnyPosition, Fighter, Hold, House, Sheet
from rules.engine.state.schema import Schema
from rules.engine.values.kinds import Data

P = TypeVar("P", bound=AnyPosition)
F = TypeVar("F", bound=Fighter)
H = TypeVar("H", bound=Hold)
R = TypeVar("R", bound=House)
S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Imposed:
    """A hold that the GM can make. It has the consequences of one that was rolled for."""

    name: str
    label: str
    effects: tuple[AnyEffect, ...]
    part: str = ""


def _takes_hold(bout: AnyBout) -> None:
    bout.play.take_hold(bout.play.schema.hold.record(bout.who, bout.whom, "body"))


_PLAIN_HOLD = Imposed("hold", "A hold", (Effect("", _takes_hold),))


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


@dataclass(frozen=True)
class Candidate:
    """One way to make an action, and why it is not allowed now, if it is not."""

    action: AnyAction
    declared: Declaration
    refusal: str


class RuleSet:
    """Only the first four arguments are needed. A simple game can leave out all the others."""

    def __init__(
        self,
        id: str,
        schema: Schema,
        turns: AnyTurns,
        actions: tuple[AnyAction, ...],
        *,
        conditions: tuple[Condition, ...] = (),
        holds: tuple[Imposed, ...] = (),
        phrases: tuple[tuple[str, ...], ...] = (),
        always: tuple[AnyRequirement, ...] = (),  # Every action must meet these.
        questions: tuple[str, ...] = (),  # A script's step can answer these ahead of time.
        invented: Callable[[Any], tuple[AnyAction, ...]] | None = None,  # It reads the house rules.
        bout: type[AnyBout] = Bout,
        checks: Checks[Any, Any, Any] | None = None,
        captions: Captions[Any, Any, Any] | None = None,
    ) -> None:
        self.id, self.schema, self.meters, self.turns = id, schema, schema.meters, turns
        self._actions, self._invented, self._always = actions + turns.actions, invented, always
        self._by_name = {action.name: action for action in self._actions}
        has_prone = "prone" in [condition.name for condition in conditions]
        self.conditions = (() if has_prone else (InField("prone"),)) + conditions + (ASLEEP,)
        self.holds, self.questions, self.bout = holds or (_PLAIN_HOLD,), questions, bout
        self.phrases = turns.phrases + phrases
        self.checks, self.captions = checks or Checks(), captions or Captions()
        self._conditions_found: tuple[object, dict[int, list[Condition]]] = (None, {})

    # Setting up

    def sheet(self, plain: object, house: House) -> Sheet:
        """From plain data. What is left out takes its default, or is derived."""
        if isinstance(plain, dict) and "derived" in plain:
            raise Invalid("unknown key “derived”")
        sheet: Sheet = self.schema.sheet.read(plain)
        self.checks.sheet(sheet, house)
        given = self.schema.sheet.by_field(plain)
        derived = [name for name, _ in self.schema.derived if name not in given]
        return self.refreshed(replace(sheet, derived=tuple(derived)), house)

    def refreshed(self, sheet: Sheet, house: House) -> Sheet:
        """With each derived number as its sources, which may be earlier ones, now have it."""
        values: dict[str, Data] = dict(sheet.__dict__)
        kinds = self.schema.sheet.kinds
        for name, formula in self.schema.derived:
            if name in sheet.derived:
                sources = [values[source] for source in formula.sources]
                is_unknown = any(
                    [
                        values[source] is None and kinds[source].can_be_unknown
                        for source in formula.sources
                    ]
                )
                values[name] = None if is_unknown else formula.work(house, *sources)
        return replace(sheet, **values) if sheet.derived else sheet

    def recruit(self, fighter_id: int, name: str, side: str, sheet: Sheet) -> Fighter:
        fighter: Fighter = self.schema.fighter.record(fighter_id, name, side, sheet, sheet.weapon)
        return replace(fighter, carried=sheet.spares)

    def opening(self, house: House, fighters: Iterable[Fighter]) -> AnyPosition:
        """The position that a fight starts from."""
        ready = [replace(f, sheet=self.refreshed(f.sheet, house)) for f in fighters]
        at: AnyPosition = self.schema.position.record(house, tuple(ready))
        return at

    # Finding actions

    def actions(self, house: House, *tags: str) -> tuple[AnyAction, ...]:
        """Return the game's actions, or only those that have any of `tags`."""
        actions = self._actions + self._invented(house) if self._invented else self._actions
        return tuple([a for a in actions if shares_a_tag(tags, a.tags)]) if tags else actions

    def named(self, house: House, name: str) -> AnyAction | None:
        if name in self._by_name:
            return self._by_name[name]
        return next((action for action in self.actions(house) if action.name == name), None)

    def looking(self, at: AnyPosition) -> AnyPlay:
        """Return a runner that can read the position, but cannot roll or ask."""
        return Play(self, at)

    def imagined(self, at: AnyPosition, declared: Declaration) -> AnyBout:
        """Return a context in which to examine a declaration without playing it."""
        return self.bout(Play(self, at), declared)

    def action_of(self, bout: AnyBout) -> AnyAction:
        """Return what a declaration comes to in its position, such as the step it continues."""
        action = self.named(bout.at.house, bout.declared.do)
        if action is None:
            raise KeyError(bout.declared.do)
        return (action.becomes and action.becomes(bout)) or action

    def action_for(self, at: AnyPosition, declared: Declaration) -> AnyAction:
        """Do as `action_of` does, for a declaration that has no context yet."""
        return self.action_of(self.imagined(at, declared))

    def has_goal(self, at: AnyPosition, declared: Declaration) -> bool:
        """Say whether a declaration can succeed or fail, and so has odds."""
        return self.action_for(at, declared).has_goal()

    def has_tag(self, at: AnyPosition, declared: Declaration, *tags: str) -> bool:
        return self.imagined(at, declared).has_tag(*tags)

    # What is allowed

    def complete(self, at: AnyPosition, declared: Declaration) -> Declaration:
        """Fill in whatever a declaration leaves to the rules, such as its only possible target."""
        plan = self.turns.commitment(at, declared.who) if declared.who else None
        if plan and plan.do == declared.do:  # Its defaults are those of when it was committed to.
            given, planned = declared.__dict__, plan.__dict__
            left_out = [name for name in planned if planned[name] and not given[name]]
            declared = replace(declared, **{name: planned[name] for name in left_out})
        action, declared = self.named(at.house, declared.do), declared.tidied()
        if action is None or not declared.who:
            return declared
        declared = action.whom.completed(self.imagined(at, declared))
        for detail in action.details:
            if detail.default and not getattr(declared, detail.field):
                declared = detail.set(declared, detail.default(self.imagined(at, declared)))
        return declared

    def obstacle(self, at: AnyPosition, declared: Declaration) -> str:
        """Return why a complete declaration is not allowed, or "" if it is. Turns are ignored."""
        named = self.named(at.house, declared.do)
        if named is None:
            return f"{quoted(declared.do)} is not an action in these rules"
        bout = self.imagined(at, declared)
        if named.whom.needs_actor and not declared.who:
            return "Say who does it"
        if named.whom.needs_actor and bout.actor.out:
            return f"{bout.actor.name} is out of the fight"
        if declared.what and Tag.CUSTOM not in named.tags:
            return "Only Something else says what it is"
        reason = first_unmet(self._always, bout) or named.whom.obstacle(bout)
        if reason:
            return reason
        action = self.action_of(bout)
        reason = why_banned(bout, *action.tags or named.tags)
        if reason:
            return reason
        if Tag.HOLD in action.tags and not can_be_held(bout):
            return f"{bout.target.name} cannot be held"
        for given_up in action.gives_up:
            try:
                given_up.run(bout)
            except Unknowable:
                pass  # The GM is asked when it is played.
        for detail in action.details:
            reason = reason or ("" if detail.is_theirs else detail.why_not(bout))
        reason = reason or first_unmet(action.requires, bout)
        for detail in action.details:
            reason = reason or (detail.why_not(bout) if detail.is_theirs else "")
        return reason or self.turns.why_not_pay(bout.at, bout.who, action.cost.of(bout))

    def out_of_turn(self, at: AnyPosition, declared: Declaration) -> str:
        """Return why the turn order forbids a complete declaration now, or "" if it does not."""
        action = self.named(at.house, declared.do)
        if (action and not action.cost.actions) or not (at.actor and declared.who):
            return ""
        name = at.fighter(at.actor).name
        if at.actor != declared.who:
            return f"It is {name}’s {self.turns.word}, not {at.fighter(declared.who).name}’s"
        plan = self.turns.commitment(at, at.actor)
        if plan and plan != declared.as_planned():
            return f"{name} is committed to {self.plan_words(at, plan)}"
        return ""

    def allowed(self, at: AnyPosition, declared: Declaration) -> Declaration:
        """Return a declaration completed, or raise NotAllowed with the reason."""
        declared = self.complete(at, declared)
        reason = self.out_of_turn(at, declared) or self.obstacle(at, declared)
        if reason:
            raise NotAllowed(reason)
        return declared

    def plan_words(self, at: AnyPosition, plan: Declaration) -> str:
        """Return a declaration in a few words, such as "grapple → Bron"."""
        action = self.named(at.house, plan.do)
        words = action.label.lower() if action else plan.do
        return f"{words} → {at.fighter(plan.target).name}" if plan.target else words

    def candidates(
        self, at: AnyPosition, who: int, target: int, actions: Iterable[AnyAction] | None = None
    ) -> Iterator[Candidate]:
        """List a fighter's moves, allowed or not. Every other list of moves is made from this one.

        Each action comes once for each thing that it can be aimed at. Its details are at their
        defaults, unless those are not allowed and others are.
        """
        record = self.schema.declaration.record
        for action in self.actions(at.house) if actions is None else actions:
            actor = who if action.whom.needs_actor else NOBODY
            for choice in action.whom.choices(at, actor, target):
                usual = self.complete(at, record(actor, action.name, **choice))
                refusal = self.obstacle(at, usual)
                enabling = [detail for detail in action.details if refusal and detail.can_enable]
                others = [d.set(usual, option.value) for d in enabling for option in d.options]
                other = next((way for way in others if not self.obstacle(at, way)), None)
                yield Candidate(action, other or usual, "" if other else refusal)

    def variants(self, at: AnyPosition, candidate: Candidate) -> list[Declaration]:
        """Return a candidate with each allowed choice of the details that are the actor's own."""
        ways = [candidate.declared]
        for detail in candidate.action.details:
            is_open = detail.applies is None or (
                not candidate.refusal and detail.applies(self.imagined(at, candidate.declared))
            )
            if is_open and not detail.is_theirs:
                ways = [detail.set(way, option.value) for way in ways for option in detail.options]
        return [way for way in ways if not self.obstacle(at, way)]

    def moves_of(
        self, at: AnyPosition, who: int, actions: Iterable[AnyAction] | None = None
    ) -> Iterator[Declaration]:
        """List every move that a fighter could make on their turn."""
        others = [fighter.id for fighter in at.fighters if fighter.id != who]
        for action in self.actions(at.house) if actions is None else actions:
            seen: list[Declaration] = []
            for target in others if action.whom.takes_target else [NOBODY]:
                for candidate in self.candidates(at, who, target, [action]):
                    if not (action.whom.is_holding and candidate.declared in seen):
                        seen.append(candidate.declared)
                        yield from self.variants(at, candidate)

    def legal_moves(self, at: AnyPosition, who: int = NOBODY) -> Iterator[Declaration]:
        """List the moves that `who` may make now, or else those of whoever may act."""
        actors = [who or at.actor] if who or at.actor else [f.id for f in at.standing()]
        for actor in actors:
            for move in self.moves_of(at, actor):
                if (move.who or actor == actors[0]) and not self.out_of_turn(at, move):
                    yield move

    # Acting

    def resolved(self, play: AnyPlay, declared: Declaration) -> tuple[AnyBout, AnyOutcome]:
        """Play an allowed declaration until its outcome is known, without the outcome's effects."""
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
        """Play an allowed declaration with all of its effects, and return its outcome."""
        bout, outcome = self.resolved(play, declared)
        outcome.bring_about(bout)
        return outcome

    def perform(self, play: AnyPlay, declared: Declaration) -> AnyOutcome:
        """Do as `act` does in a real fight, where the fighter also remembers their target."""
        if declared.target and declared.target != play.at.fighter(declared.who).last_target:
            play.change(declared.who, last_target=declared.target)
        action = self.action_for(play.at, declared) if play.keeps_log else None
        outcome = self.act(play, declared)
        if action and action.aim is FREED and outcome.is_goal and play.at.holds_on(declared.who):
            play.note("not-free-yet", play.at.fighter(declared.who).name)
        return outcome

    def follow_up(self, at: AnyPosition, declared: Declaration) -> Declaration | None:
        """Return the next step of a declaration that takes several, if it is allowed."""
        step = self.turns.follow_up(at, declared.who)
        return step if step and not self.obstacle(at, step) else None

    # Conditions

    def conditions_on(self, at: AnyPosition, who: int) -> list[Condition]:
        """Return all that affects a fighter: conditions, those they imply, and lasting effects."""
        if self._conditions_found[0] is not at:
            self._conditions_found = (at, {})
        known = self._conditions_found[1]
        if who not in known:
            known[who] = affecting(self.conditions, at, at.fighter(who)) if who else []
        return known[who]

    def shown_conditions(self, at: AnyPosition, fighter: Fighter) -> list[Condition]:
        """Return the conditions that a fighter's badges and a script's report name."""
        return [each for each in self.conditions if each.shown and each.is_on(at, fighter)]
