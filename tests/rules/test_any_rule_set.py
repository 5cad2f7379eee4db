"""What every rule set must pass, under seeded random play that includes the GM's rulings."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.analysis import odds
from rules.analysis.branches import Branch, Fork, branches
from rules.analysis.contest import contest, defences
from rules.analysis.differences import differences
from rules.analysis.endings import Ending, endings, failure
from rules.analysis.escape import escape
from rules.analysis.work import finished
from rules.engine.definitions.invariants import check_position
from rules.engine.history.recorded_run import RecordedRun
from rules.engine.running.questions import Roll, Rolled
from rules.engine.running.runner import Runner
from rules.engine.state.position import NOBODY
from rules.engine.values.text import capital
from rules.formats import link, save
from rules.formats.report import report
from rules.games.catalogue import RULESET_IDS
from rules.text.figures import figure
from rules.text.previews import preview
from rules.text.ways import ending_words
from tests.support import play_probes
from tests.support.play_probes import Luck, new_fight, played_on, random_fight

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("ruleset_id", RULESET_IDS)]
seeds = st.integers(0, 2**30)


def exact(chance):
    return Fraction(chance.ways, chance.total)


def declarations(fight):
    """Every allowed option with a goal, against each defence."""
    ruleset, position = fight.ruleset, fight.position
    for who in (
        [position.actor] if position.actor else [fighter.id for fighter in position.standing()[:1]]
    ):
        for option in play_probes.offered(ruleset, position, who, position.default_target(who)):
            if not option.refusal and ruleset.has_goal(position, option.declared):
                yield from (
                    declared for _, declared in defences(ruleset, position, option.declared)
                )


@settings(max_examples=60)
@given(seeds)
def test_random_legal_play_never_fails_and_leaves_no_orphan_hold(ruleset_id, seed):
    luck = Luck(seed)
    fight = new_fight(ruleset_id, luck)
    for _ in range(60):
        fight = played_on(fight, luck)
        position = fight.position
        standing = {fighter.id for fighter in position.standing()}
        assert all({hold.holder, hold.victim} <= standing for hold in position.holds)
        assert fight.unfinished is None
        check_position(fight.ruleset, position)


@settings(max_examples=30)
@given(seeds)
def test_a_fight_undoes_to_its_start_and_redoes_to_its_end(ruleset_id, seed):
    end = fight = random_fight(ruleset_id, seed, 50)
    while fight.cursor > fight.floor:
        fight = fight.undo()
    assert fight.position == random_fight(ruleset_id, seed, 0).position
    while fight.cursor < fight.length:
        fight = fight.redo()
    assert fight.position == end.position


@settings(max_examples=30)
@given(seeds)
def test_a_fight_survives_a_save_and_both_kinds_of_link(ruleset_id, seed):
    fight = replace(random_fight(ruleset_id, seed, 40), last_run=None)
    assert finished(save.read_fight(save.fight_lines(fight))) == save.identified(fight)
    assert finished(link.read_link(link.whole_link(fight))) == save.identified(fight)
    shared = finished(link.read_link(link.position_link(fight)))
    assert shared.position == fight.position
    assert report(shared) == report(fight)


@settings(max_examples=30)
@given(seeds)
def test_an_action_saved_between_any_two_answers_ends_the_same(ruleset_id, seed):
    fight, luck = random_fight(ruleset_id, seed, 12, with_rulings=False), Luck(seed)
    move = play_probes.random_declaration(fight, luck) if fight.position.standing() else None
    if move:
        at_once = fight.play(move, luck.supply)
        fight = fight.play(move)
        for _, answer in at_once.last_run.answers:
            fight = finished(save.read_fight(save.fight_lines(fight))).resume().answer(answer)
        assert (fight.position, fight.entries) == (at_once.position, at_once.entries)


@settings(max_examples=15)
@given(seeds, st.integers(0, 12))
def test_the_chances_of_the_endings_sum_to_exactly_1(ruleset_id, seed, moves):
    fight = random_fight(ruleset_id, seed, moves)
    for declared in declarations(fight):
        question = (fight.ruleset, fight.position, declared)
        chances = by_ending(*question)
        assert sum(chances.values()) == 1
        assert all(chances.values())
        assert chances.get("It works", 0) == exact(finished(figure(*question)).odds.low)
        if not odds.is_met_unrolled(*question):
            assert chances.get("It works", 0) == exact(finished(odds.goal_chance(*question)))


def by_ending(*question):
    return {ending_words(ending): exact(ending.odds.low) for ending in finished(endings(*question))}


class FaceByFace(Branch):
    """Takes no rule's word for which results play out alike, and counts sums by convolution."""

    pin_down = Runner.pin_down  # every amount is exact already

    def roll(self, roll):
        if not self.decided and self.is_at_new_fork():
            ways = {0: 1}
            for _ in range(roll.count):
                sums = range(1, max(ways) + roll.sides + 1)
                ways = {s: sum(ways.get(s - f, 0) for f in range(1, roll.sides + 1)) for s in sums}
            if roll.keeps:
                pairs = product(range(1, roll.sides + 1), repeat=roll.count)
                ways = Counter(roll.result_of(list(pair)) for pair in pairs)
            faces = tuple((total, count) for total, count in ways.items() if count)
            self.path.append(Fork(faces, roll.sides**roll.count))
        return super().roll(roll)


def endings_face_by_face(ruleset, start, declared):
    if odds.is_met_unrolled(ruleset, start, declared):
        return {"It works": 1}
    chances, blows = {}, [(start, declared, Fraction(1))]

    def run(branch):
        context, outcome = ruleset.resolved(branch, step)
        if not outcome.is_goal:
            outcome.bring_about(context)
        return outcome

    while blows:
        position, step, so_far = blows.pop()
        going_on = {}
        for branch, outcome in branches(FaceByFace, ruleset, position, run):
            chance = so_far * exact(branch.chance())
            following = ruleset.follow_up(branch.position, step) if outcome.goes_on else None
            if following:
                key = repr((branch.position.fighters, branch.position.holds))
                going_on[key] = (
                    branch.position,
                    following,
                    chance + going_on.get(key, (0, 0, 0))[2],
                )
            else:
                name = ending_words(Ending(outcome.is_goal, failure(ruleset, start, branch), None))
                chances[name] = chances.get(name, 0) + chance
        blows += going_on.values()
    return chances


@settings(max_examples=40)
@given(seeds, st.integers(0, 10))
def test_the_odds_match_a_face_by_face_brute_force(ruleset_id, seed, moves):
    fight = random_fight(ruleset_id, seed, moves, count=2, with_rulings=False)
    candidates = list(declarations(fight))
    if candidates:
        question = (fight.ruleset, fight.position, Luck(seed).pick(candidates))
        assert by_ending(*question) == endings_face_by_face(*question)


@settings(max_examples=25)
@given(seeds, st.integers(2, 25))
def test_forecasts_are_chances_and_getting_out_never_gets_less_likely(ruleset_id, seed, moves):
    fight = random_fight(ruleset_id, seed, moves)
    ruleset, position = fight.ruleset, fight.position
    for holder, victim in [
        (h, hold.victim) for hold in position.holds for h in (hold.holder, NOBODY)
    ]:
        rows = finished(escape(ruleset, position, holder, victim))
        free = [exact(row.free) for row in rows]
        assert free == sorted(free)
        assert 0 <= free[-1] + exact(rows[-1].out) <= 1
    for declared in list(declarations(fight))[seed % 7 :: 7]:
        assert 0 <= exact(finished(contest(ruleset, position, declared)).chance) <= 1


@settings(max_examples=25)
@given(seeds)
def test_random_fights_are_identical_on_both_interpreters(wasm, ruleset_id, seed):
    told = wasm.agreed(play_probes.random_fight_told, ruleset_id, seed, 30)
    assert told[0]["fighters"]


@settings(max_examples=40)
@given(seeds, st.integers(0, 15))
def test_whatever_happens_was_in_the_preview_at_the_numbers_it_gave(ruleset_id, seed, moves):
    fight, luck = random_fight(ruleset_id, seed, moves), Luck(seed)
    ruleset, position = fight.ruleset, fight.position
    candidates = list(declarations(fight))
    for declared in [luck.pick(candidates) for _ in range(8 if candidates else 0)]:
        said = preview(ruleset, position, declared)
        play = RecordedRun(ruleset, position, (), luck.supply)
        context, outcome = ruleset.resolved(play, declared)
        rolls = [item for item in play.log if isinstance(item, Rolled)]
        (prospect,) = [each for each in said.prospects if each.outcome.name == outcome.name]
        if rolls:
            first, last = rolls[0], rolls[-1]
            assert (first.count, first.sides, first.need) == (
                said.roll.count,
                said.roll.sides,
                said.roll.need,
            )
            if said.stages:
                listed = [r.purpose for stage in said.stages for r in (stage, *stage.against)]
                deciding = [r.purpose for r in rolls if r.terms and r.purpose != ("confirming",)]
                assert set(deciding) <= set(listed)
            elif last.purpose == prospect.roll.purpose:
                assert prospect.results[0] <= last.result <= prospect.results[1]
                assert last.need == prospect.roll.need
        assert prospect.words in f"{said.gain} {said.outlook}".replace(
            capital(prospect.words), prospect.words
        )
        outcome.bring_about(context)
        told = [item[0] for item in play.log if not isinstance(item, Rolled)]
        assert "replaces" not in told or any(" ends " in warning for warning in said.warnings)


@settings(max_examples=25)
@given(seeds, st.integers(0, 15))
def test_every_failure_is_one_of_the_endings_given(ruleset_id, seed, moves):
    fight, luck = random_fight(ruleset_id, seed, moves, count=2), Luck(seed)
    ruleset, position = fight.ruleset, fight.position
    for declared in list(declarations(fight))[seed % 5 :: 5]:
        given_endings = [
            e.differences for e in finished(endings(ruleset, position, declared)) if not e.works
        ]
        for _ in range(10):
            play = RecordedRun(
                ruleset, position, (), lambda q: luck.supply(q) if isinstance(q, Roll) else 0
            )
            step, outcome = declared, None
            while step:
                outcome = ruleset.act(play, step)
                step = ruleset.follow_up(play.position, step) if outcome.goes_on else None
            if not given_endings and odds.is_met_unrolled(ruleset, position, declared):
                aim = ruleset.action_for(position, declared).aim
                assert aim.is_met(play.position, declared.who, declared.target)
            elif (
                not outcome.is_goal
                and ("counters", position.fighter(declared.target).name) not in play.log
            ):
                assert differences(ruleset, position, play.position) in given_endings


@settings(max_examples=25)
@given(seeds, st.integers(0, 20))
def test_the_legal_moves_are_allowed_and_take_in_all_that_the_page_offers(ruleset_id, seed, moves):
    fight = random_fight(ruleset_id, seed, moves)
    ruleset, position = fight.ruleset, fight.position
    legal = list(ruleset.legal_moves(position))
    assert all(ruleset.allowed(position, move) == move for move in legal)
    if position.actor and not ruleset.turns.plans.commitment(position, position.actor):
        offered = play_probes.offered(
            ruleset, position, position.actor, position.default_target(position.actor)
        )
        assert [o for o in offered if not o.refusal and o.declared not in legal] == []
