"""The GM gives a foe another name, keeps it unseen, or reveals its numbers."""

from dataclasses import replace

import pytest

from rules.engine import EditSheet, Join, Remove, counted_on, stamped_if_new
from rules.engine.history.sharing import Mask
from rules.engine.syncing.masks import with_masks
from rules.formats import save
from rules.games.catalogue import RULESET_IDS
from rules.text import status
from rules.text.posts import for_players, turn_message
from tests.rules.test_requests import GM, refusal, request, shared
from tests.support.play_probes import Luck, new_fight, played_on
from tests.support.table import ANA, BRON, CORA


def masked(table, who, **how):
    mask = Mask(who, table.position.fighter(who).name, **how)
    table.fight = with_masks(table.fight, [mask], "gm")
    return table


def make(table, move):
    fight = stamped_if_new(table.fight, table.fight.play(move, Luck(1).supply), "gm")
    table.fight = GM.after_change(table.fight, fight, move)


def all_that_is_sent(fight):
    view = for_players(fight, "Party")
    lines = save.fight_lines(view)
    assert save.read_head(lines[0]).position == view.position
    return "\n".join([*lines, turn_message(view, 2000, 0)])


@pytest.mark.parametrize("game", RULESET_IDS)
@pytest.mark.parametrize("seed", range(6))
def test_the_real_name_of_a_foe_with_another_name_is_never_sent(game, seed):
    luck = Luck(seed)
    fight = replace(new_fight(game, luck, 4), title="The bron of the ford")
    fight = with_masks(fight, [Mask(BRON, "Bron", "Dark shape")], "gm")
    for _ in range(15):
        fight = played_on(fight, luck, with_edits=False)
        sent = all_that_is_sent(fight)
        assert "bron" not in sent.lower() and "Dark shape" in sent


@pytest.mark.parametrize("game", RULESET_IDS)
def test_an_unseen_foe_is_in_no_list_and_no_log_until_it_attacks(game):
    table = shared(game, {"side": "Party"}, {"side": "Lurkers"}, {"side": "Foes"})
    masked(table, BRON, is_unseen=True)
    waiting = "end-turn" if table.ruleset.named(table.position.house, "end-turn") else "pass"
    for _ in range(4):
        make(table, table.declaration(table.position.actor, waiting))
        sent = all_that_is_sent(table.fight)
        assert "Bron" not in sent and "Lurkers" not in sent
        assert bool(for_players(table.fight, "Party").pending_question) == (
            table.position.actor == BRON
        )
    while table.position.actor != BRON:
        make(table, table.declaration(table.position.actor, waiting))
    make(table, table.declaration(BRON, "attack", ANA))
    assert for_players(table.fight, "Party").position.fighter(BRON).name == "Bron"


def test_a_player_cannot_aim_at_an_unseen_foe():
    table = masked(shared("osr"), BRON, is_unseen=True)
    fight = GM.receive(table.fight, (request(table, table.declaration(ANA, "attack", BRON)),))
    assert refusal(fight) == "Attack was not played. That fighter is not in the fight."


def test_a_mask_outlasts_a_rename_and_a_removal_and_fits_no_newcomer():
    table = shared("osr", {"side": "Party"}, {"side": "Foes"}, {"side": "Foes"})
    make(table, table.declaration(ANA, "attack", CORA))
    masked(table, CORA, alias="Shape", is_revealed=True)
    make(table, EditSheet(CORA, replace(table.position.fighter(CORA), name="Vampire")))
    assert not [name for name in ("Cora", "Vampire") if name in all_that_is_sent(table.fight)]
    make(table, Remove(CORA))
    assert not [name for name in ("Cora", "Vampire") if name in all_that_is_sent(table.fight)]
    make(table, Join((table.recruit("Troll"),)))
    newcomer = for_players(table.fight, "Party").position.fighter(CORA)
    assert (newcomer.name, newcomer.sheet.hp) == ("Troll", None)
    for _ in range(2):
        table.fight = GM.after_undo(table.fight, counted_on(table.fight.undo(), "gm"))
    assert for_players(table.fight, "Party").position.fighter(CORA).name == "Shape"


@pytest.mark.parametrize("how", [{"alias": "Shape"}, {"is_unseen": True}])
def test_a_title_stays_hidden_when_the_masked_foe_that_it_names_is_renamed(how):
    table = shared("osr", {"side": "Party"}, {"side": "Foes"}, {"side": "Foes"})
    table.fight = replace(table.fight, title="Cora’s lair")
    masks = masked(table, CORA, **how).fight.sharing.masks
    make(table, EditSheet(CORA, replace(table.position.fighter(CORA), name="Vampire")))
    assert not [name for name in ("Cora", "Vampire") if name in all_that_is_sent(table.fight)]
    table.fight = GM.after_undo(table.fight, counted_on(table.fight.undo(), "gm"))
    assert tuple(mask for mask in table.fight.sharing.masks if mask.who) == masks


def test_a_name_within_another_is_left_alone():
    table = shared(
        "osr", {"name": "Bronwen", "side": "Party"}, {"side": "Foes"}, {"name": "Bron 2"}
    )
    make(masked(table, BRON, alias="Shape"), table.declaration(ANA, "attack", BRON))
    view = for_players(table.fight, "Party")
    assert [fighter.name for fighter in view.position.fighters] == ["Bronwen", "Shape", "Bron 2"]
    assert "Bronwen: Attack → Shape" in turn_message(view, 2000)


def test_only_the_revealed_foe_has_numbers_and_it_has_no_notes():
    foe = {"side": "Foes", "hp": 17, "notes": ["A spy."]}
    table = masked(shared("5e", {"side": "Party"}, foe, foe), BRON, is_revealed=True)
    position = for_players(table.fight, "Party").position
    assert [status.life(table.ruleset, position.fighter(n)) for n in (BRON, CORA)][0] == "17/17 hp"
    assert position.fighter(CORA).sheet.hp is None and "spy" not in all_that_is_sent(table.fight)


@pytest.mark.parametrize("game", RULESET_IDS)
def test_an_unseen_foe_who_is_removed_leaves_no_trace(game):
    table = shared(game, {"side": "Party"}, {"side": "Lurkers"}, {"side": "Foes"})
    make(masked(table, BRON, is_unseen=True), Remove(BRON))
    assert not [name for name in ("Bron", "Lurkers") if name in all_that_is_sent(table.fight)]


def test_a_newcomer_with_a_departed_foes_name_gives_away_neither_that_name_nor_its_numbers():
    table = shared("osr", {"side": "Party"}, {"side": "Foes"}, {"side": "Foes"})
    make(masked(table, CORA, alias="Shape", is_revealed=True), Remove(CORA))
    make(table, Join((table.recruit("Cora"),)))
    newcomer = for_players(table.fight, "Party").position.fighter(CORA)
    assert (newcomer.name, newcomer.sheet.hp) == ("Shape", None)
    assert "Cora" not in all_that_is_sent(table.fight)
