"""Phones pass a fight back and forth."""

import functools
from dataclasses import replace

import pytest

from rules.analysis.work import finished
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.history.fight import MOST_DEVICES
from rules.engine.syncing.comparing import relation
from rules.engine.syncing.versions import counted_on, stamped
from rules.formats import link, save
from rules.games.catalogue import RULESET_IDS
from rules.text.posts import for_players
from tests.support.passing_probes import merged, passed_around
from tests.support.table import ANA, BRON, Table


@pytest.fixture
def table():
    return Table("osr", {"side": "Party"}, {"side": "Foes", "ac": 13, "hp": 17}, initiative="table")


def sent(fight):
    return finished(link.read_link(link.position_link(fight)))


def hit(table, fight, device):
    move = table.declaration(ANA, "attack", BRON)
    return stamped(fight.play(move).answer(20).answer(2), device)


def test_a_link_is_the_same_later_older_or_diverged(table):
    mine = table.fight
    theirs = hit(table, sent(mine), "theirs")
    assert relation(mine, sent(mine)) == "same"
    assert relation(mine, sent(theirs)) == "later"
    assert relation(theirs, sent(mine)) == "older"
    assert relation(hit(table, mine, "mine"), sent(theirs)) == "diverged"


def test_an_undo_makes_a_later_position(table):
    mine = hit(table, table.fight, "mine")
    assert relation(sent(mine), sent(counted_on(mine.undo(), "mine"))) == "later"


def test_taking_over_can_be_undone_and_leaves_nothing_to_take(table):
    theirs = sent(hit(table, hit(table, sent(table.fight), "theirs"), "theirs"))
    mine = merged(table.fight, theirs)
    assert (mine.position, relation(mine, theirs)) == (theirs.position, "same")
    assert mine.undo().position == table.position


def test_a_concealed_link_holds_none_of_the_foes_numbers(table):
    players = sent(hidden_from(hit(table, table.fight, "gm"), "Party"))
    foe, roll = players.position.fighter(BRON).sheet, players.past()[-1].log[1]
    assert (foe.ac, foe.hp, foe.strength, roll.need, roll.terms) == (None, None, None, None, ())


def test_numbers_that_are_shown_at_last_make_a_later_version_not_a_diverged_one(table):
    gm = hit(table, table.fight, "gm")
    players, shown = sent(for_players(gm, "Party")), sent(gm)
    assert relation(players, shown) == "later"
    players = merged(players, shown)
    assert (players.position, players.cursor) == (gm.position, gm.cursor)
    assert relation(players, shown) == "same"


def test_any_number_of_phones_may_have_played(table):
    fight = table.fight
    for device in range(2 * MOST_DEVICES):
        fight = counted_on(fight, f"phone{device}")
    assert relation(fight, sent(counted_on(fight, "newest"))) in ("later", "diverged")


def hits(table, fight, device, count):
    for _ in range(count):
        fight = stamped(fight.play(table.declaration(ANA, "attack", BRON)).answer(1), device)
    return fight


def whole(fight):
    return finished(link.read_link(link.whole_link(fight)))


def present(fight):
    return [bool(entry.log) for entry in fight.past()]


def test_twelve_results_passed_back_and_forth_are_in_both_logs(table):
    one, other = table.fight, sent(table.fight)
    for _ in range(3):
        one = hits(table, one, "one", 2)
        other = hits(table, merged(other, sent(one)), "other", 2)
        one = merged(one, sent(other))
    assert present(one) == present(other) == [True] * 12


def test_after_an_undo_the_receiver_sees_no_old_hit_again_and_can_redo(table):
    mine = hit(table, hit(table, table.fight, "mine"), "mine")
    theirs = counted_on(merged(table.fight, whole(mine)).undo(), "theirs")
    back = merged(mine, sent(theirs))
    assert (back.past(), back.position) == (mine.entries[:1], theirs.position)
    assert back.redo().position == mine.position


def test_a_gap_is_marked_and_a_whole_history_fills_it_and_lets_undo_through(table):
    mine = hits(table, hit(table, table.fight, "mine"), "mine", 29)
    theirs = sent(mine)
    assert present(theirs) == [False] * 18 + [True] * 12
    filled = merged(theirs, whole(mine), follows=False)
    assert present(filled) == [True] * 30
    for _ in range(30):
        filled = filled.undo()
    assert filled.position == table.position


def test_a_roll_that_is_waiting_travels_with_its_dice(table):
    waiting = table.fight.play(table.declaration(ANA, "attack", BRON)).answer(20)
    for theirs in (sent(waiting), merged(table.fight, sent(waiting), follows=False)):
        assert save.resumed(theirs).answer(2).position.fighter(BRON).hp_lost == 2
    assert merged(waiting, sent(table.fight), follows=False).unfinished == waiting.unfinished


def test_the_dice_of_a_new_round_travel_too():
    table = Table("osr", {"side": "Party"}, {"side": "Foes"}, initiative="side")
    table.answer(6, 1)
    fight = table.fight.play(table.declaration(ANA, "pass"))
    waiting = fight.play(table.declaration(BRON, "pass")).answer(2)
    assert save.resumed(sent(waiting)).answer(5).position == waiting.answer(5).position


def test_a_rename_travels_and_is_not_undone_by_an_older_link(table):
    renamed = replace(table.fight, title="Friday", renames=1)
    theirs = merged(hit(table, table.fight, "theirs"), sent(renamed), follows=False)
    assert theirs.title == merged(renamed, sent(hit(table, table.fight, "x"))).title == "Friday"


def test_histories_that_began_unsigned_are_summed_up_without_repeats(table):
    unsigned = table.fight.play(table.declaration(ANA, "attack", BRON)).answer(1)
    mine = save.with_stamps(counted_on(unsigned, "mine"))
    theirs = replace(sent(mine), origin="another")
    theirs = hit(table, theirs, "theirs")
    mine = merged(mine, sent(theirs))
    theirs = counted_on(counted_on(theirs, "theirs"), "theirs")
    mine = merged(mine, sent(hits(table, theirs, "theirs", 1)))
    keys = [item[0] for entry in mine.past() for item in entry.log if isinstance(item, tuple)]
    assert [key for key in keys if key in ("hit", "miss")] == ["miss", "hit", "miss"]


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 20))]
)
def test_three_phones_that_play_undo_and_exchange_in_any_order_end_with_one_log(
    ruleset_id, seed, monkeypatch
):
    # Every step reads a whole save back, in which nearly all of the lines have been read before.
    monkeypatch.setattr(save, "read_entry", functools.cache(save.read_entry))
    found = passed_around(ruleset_id, seed, 120)
    assert found["logs"] == [found["truth"]] * 3


def test_they_do_so_on_both_interpreters_and_meet_gaps_on_the_way(wasm):
    found = wasm.call(passed_around, "mists", 3, 120)
    assert found["gaps"] and found["logs"] == [found["truth"]] * 3
