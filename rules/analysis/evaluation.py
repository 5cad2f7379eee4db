"""How a fighter stands against one foe: a race of plain attacks, at the rules' own odds."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.analysis.branches import Branch, Fork, branches
from rules.engine.definitions.actions import AnyAction
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.moves.mobs import ATTACK
from rules.engine.running.questions import Roll
from rules.engine.state.declarations import Declaration
from rules.engine.state.meters import Meter
from rules.engine.state.position import NOBODY, AnyPosition, Hold
from rules.engine.values.kinds import Data

ALIVE = ("surrendered", "bound", "unconscious")  # ways of being taken
_LASTING = 0.6  # how much of a handicap that takes a roll to shed is taken to last
_LAPSING = 2  # the attacks that a hold with an end is taken to bear on
_NOTHING, _FOR_GOOD, _FOR_NOW = range(3)  # which handicaps count: none, those with no end, or all
_PART_OF_A_TURN = 0.25
_FEEBLE = 0.01  # the harm a turn of one who can do none, so that nothing divides by 0
_HELD, _FLOORED = 0.5, 0.8  # what each leaves of the work of taking a foe alive


class Averaged(Branch):
    """Follows the rolls that decide an action exactly, and those for its damage only roughly."""

    slack: tuple[tuple[int, float], ...] = ()  # what the position lacks of the mean damage

    def roll(self, roll: Roll) -> int:
        if roll.terms or roll.need is not None or (roll.cuts is not None and not roll.rows):
            return super().roll(roll)
        if roll.rows:
            return max(roll.bands(), key=lambda band: band[1])[0]
        low, high = roll.limits()
        spread = (high - low) // 4
        if self.is_at_new_fork() and not self.decided:
            self.path.append(Fork([(low + spread, 1), (high - spread, 1)], 2))
        return (low + high) // 2 if self.decided else self._follow()

    def lose_by_dice(self, who: int, meter: Meter, roll: Roll, plus: int) -> int:
        left = meter.left(self.at.fighter(who)) or 0
        amount = super().lose_by_dice(who, meter, roll, plus)
        if amount < left:
            mean = min(left - 1, roll.count * (roll.sides + 1) / 2 + plus)
            self.slack += ((who, max(0, mean - amount)),)
        return amount

    def pin_down(self, amount: int, sides: int, verdict: object) -> int:
        return amount + round(self.slack[-1][1] if self.slack else 0)

    def wakefulness(self, who: int) -> float:
        """The share that is left of whatever only knocks a fighter out."""
        fighter, share = self.at.fighter(who), 1.0
        for meter in [meter for meter in self.schema.meters if meter.when_empty in ALIVE]:
            share *= (meter.left(fighter) or 0) / (meter.full(fighter) or 1)
        return share

    def life(self, who: int) -> float:
        """In points of the first meter, with each other one counted as a share of it."""
        fighter, meters = self.at.fighter(who), self.schema.meters
        life = (meters[0].left(fighter) or 0) - sum([n for whom, n in self.slack if whom == who])
        for meter in meters[1:]:
            life *= (meter.left(fighter) or 0) / (meter.full(fighter) or 1)
        return 0 if fighter.out else life


def is_at_mercy(ruleset: RuleSet, at: AnyPosition, holder: int, victim: int) -> bool:
    """Held, and on the ground or unable to strike back."""
    if not at.hold(holder, victim):
        return False
    fighter = at.fighter(victim)
    if fighter.prone or ruleset.captions.beaten(ruleset.looking(at), fighter):
        return True
    return not plain_attacks(ruleset, replace(at, actor=NOBODY), victim, holder)


def plain_attacks(ruleset: RuleSet, at: AnyPosition, who: int, target: int) -> list[Declaration]:
    """The attack, with each weapon. Where that is not allowed, the other strikes of its group."""
    attack = cast("AnyAction", ruleset.named(at.house, ATTACK))
    for actions in ([attack], [a for a in ruleset.actions(at.house) if a.group == attack.group]):
        found = [each for a in actions for each in ruleset.declarations(at, a, who, target)]
        allowed = [declared for declared in found if not ruleset.obstacle(at, declared)]
        if allowed:
            break
    return allowed


class Race:
    """Between two fighters, from the first one's side."""

    def __init__(self, ruleset: RuleSet, who: int, foe: int, takes_alive: bool) -> None:
        self._ruleset, self._who, self._foe, self._takes_alive = ruleset, who, foe, takes_alive
        self._rates: dict[str, float] = {}

    def worth(self, branch: Averaged, turns_used: int = 0) -> float:
        """Roughly the chance of winning from the end of a branch."""
        ruleset, at, who, foe = self._ruleset, branch.at, self._who, self._foe
        if at.fighter(who).out:
            return 0
        if at.fighter(foe).out:
            return 1 if at.fighter(foe).out in ALIVE or not self._takes_alive else 0
        ours, theirs = self._head_start(at, who, foe), self._head_start(at, foe, who)
        at, our_delay = self._recovered(at, who)
        at, their_delay = self._recovered(at, foe)
        theirs = max(0, branch.life(who) - theirs) / self._rate(at, foe, who) + their_delay
        ours = max(0, branch.life(foe) - ours) / self._rate(at, who, foe)
        if self._takes_alive:
            ours = (ruleset.meters[0].full(at.fighter(foe)) or 1) / self._rate(at, who, foe)
            ours *= branch.wakefulness(foe)
            ours *= (_HELD if at.hold(who, foe) else 1) * (_FLOORED if at.fighter(foe).prone else 1)
            ours *= _HELD * _HELD if is_at_mercy(ruleset, at, who, foe) else 1
        ours += 0.5 + turns_used + our_delay
        return theirs * theirs / (theirs * theirs + ours * ours)

    def _head_start(self, at: AnyPosition, who: int, target: int) -> float:
        """The harm of what is left of this turn, and what a hold adds before it lapses."""
        ruleset, harm = self._ruleset, 0.0
        if any([hold.ends() for hold in at.holds]):
            lapsing = self._harm(at, who, target, _FOR_NOW) - self._harm(at, who, target, _FOR_GOOD)
            harm += _LAPSING * lapsing
        if at.actor != who:
            return harm
        key = repr((self._key(at, who, target, _FOR_NOW), ruleset.turns.stage(at, who, target)))
        if key not in self._rates:
            self._rates[key] = self._rest_of_turn(at, who, target)
        return harm + self._rates[key]

    def _rest_of_turn(self, at: AnyPosition, who: int, target: int) -> float:
        ruleset, harm = self._ruleset, 0.0
        play = ruleset.looking(replace(self._duel(at, who, target, _FOR_NOW), actor=who))
        while play.at.actor == who:
            attacks = plain_attacks(ruleset, play.at, who, target)
            if not attacks:
                break
            mean, place = max([(self._mean_harm(play.at, a), n) for n, a in enumerate(attacks)])
            bout = ruleset.imagined(play.at, attacks[place])
            ruleset.turns.pay(play, who, ruleset.action_of(bout).cost.of(bout))
            harm += mean
        return harm

    def _recovered(self, at: AnyPosition, who: int) -> tuple[AnyPosition, float]:
        """Once a fighter has stood up and rearmed, where they can; and the turns it takes."""
        ruleset, fighter = self._ruleset, at.fighter(who)
        delay, own = float(ruleset.turns.is_spent(at, who)), fighter.sheet.weapon
        mendings: list[tuple[str, dict[str, Data]]] = [("stand", {"prone": False})] * fighter.prone
        if not fighter.weapon and own in at.ground:
            mendings.append(("pick-up", {"weapon": own}))
        play = ruleset.looking(replace(at, actor=NOBODY) if mendings else at)
        for name, change in mendings:
            move = ruleset.schema.declaration.record(
                who, name, weapon=str(change.get("weapon", ""))
            )
            if not ruleset.obstacle(play.at, move):
                delay += 1 if ruleset.action_for(play.at, move).cost.ends_turn else _PART_OF_A_TURN
                play.change(who, **change)
        return play.at, delay

    def _rate(self, at: AnyPosition, who: int, target: int) -> float:
        fresh, now = [self._harm(at, who, target, kept) for kept in (_NOTHING, _FOR_GOOD)]
        hold = at.hold(who, target)
        crushing = fresh if hold and hold.upkeep() else 0
        return max(_FEEBLE, fresh + _LASTING * (now + crushing - fresh))

    def _harm(self, at: AnyPosition, who: int, target: int, kept: int) -> float:
        """The mean of the best plain attack."""
        key = self._key(at, who, target, kept)
        if key not in self._rates:
            start = self._duel(at, who, target, kept)
            attacks = plain_attacks(self._ruleset, start, who, target)
            self._rates[key] = max([0.0] + [self._mean_harm(start, each) for each in attacks])
        return self._rates[key]

    def _key(self, at: AnyPosition, who: int, target: int, kept: int) -> str:
        states, holds = _handicaps(at, (who, target), kept)
        return repr(
            (who, states, [(h.holder, h.grip(), h.traits(), h.holds_down()) for h in holds])
        )

    def _duel(self, at: AnyPosition, who: int, target: int, kept: int) -> AnyPosition:
        """The two alone and unhurt."""
        pair = (who, target)
        states, holds = _handicaps(at, pair, kept)
        fresh = [
            self._ruleset.recruit(f.id, f.name, f.side, f.sheet) for f in map(at.fighter, pair)
        ]
        fighters = tuple([replace(fighter, **state) for fighter, state in zip(fresh, states)])
        return replace(at, fighters=fighters, holds=tuple(holds), actor=NOBODY)

    def _mean_harm(self, at: AnyPosition, attack: Declaration) -> float:
        ruleset, mean = self._ruleset, 0.0
        full = ruleset.meters[0].full(at.fighter(attack.target)) or 1
        for branch, _ in branches(Averaged, ruleset.schema, at, lambda b: ruleset.act(b, attack)):
            mean += branch.chance().approximately() * (full - branch.life(attack.target))
        return mean


def _handicaps(
    at: AnyPosition, pair: tuple[int, int], kept: int
) -> tuple[list[dict[str, Data]], list[Hold]]:
    """Each fighter's, and the holds between them."""
    if kept == _NOTHING:
        return [{}, {}], []
    holds = [h for h in at.holds if h.holder in pair and h.victim in pair]
    states = [
        {"prone": f.prone, "weapon": f.weapon, "marks": tuple([m for m in f.marks if not m.end])}
        | f.lasting_harm()
        for f in map(at.fighter, pair)
    ]
    return states, [hold for hold in holds if kept == _FOR_NOW or not hold.ends()]
