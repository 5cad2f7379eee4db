import pytest

from rules.engine import Runner
from rules.engine.hiding.players_copy import hidden_from
from rules.text.options import out_of_turn_options
from rules.text.previews import preview
from tests.support.table import ANA, BRON, Table
from tests.support.third import (
    DAGGER,
    GREATAXE,
    SWORD,
    black_tentacles,
    by_game,
    ends,
    grapples,
    web_spell,
    won,
)


@pytest.fixture
def wizard(fight, ana):
    """Ana has Web at DC 14, and Black Tentacles at level 7."""
    web, arms = web_spell(fight.script["ruleset"], 14), black_tentacles(fight.script["ruleset"], 7)
    ana.has(**{key: web[key] + arms[key] for key in web})


@pytest.fixture
def gripped(fight, wizard, ana, bron):
    """The tentacles have Bron. In PF1 they have dealt 5 damage."""
    ana.does("black-tentacles", bron, *by_game(fight, (10, 10), (10, 1)))


@pytest.fixture
def cast_in_vain(fight, wizard, ana, cora):
    """The tentacles are there, and have failed to take hold of Cora."""
    ana.does("black-tentacles", cora, *by_game(fight, (1, 20), (1,)))


def test_one_casting_of_web_covers_several_who_each_save(fight, tracked, wizard, ana, bron, cora):
    bron.has(reflex=3)
    ana.does("web", bron, 10)
    assert fight.needs == [11]
    ana.does("web", cora, 14)
    assert fight.holds == [("Ana", "Bron")]
    assert (ana.conditions, bron.conditions, cora.conditions) == by_game(
        fight, ([], ["entangled"], ["entangled"]), ([], ["grappled"], [])
    )
    ana.cannot("web", bron, because="Ana has only a move action left")


def test_escape_artist_gets_loose_of_a_web(fight, wizard, ana, bron):
    bron.has(escape_artist=12)
    ana.does("web", bron, 1)
    bron.does("escape-artist", ana, 20)
    assert fight.needs == by_game(fight, [15], [4])  # Either way, it has cost 4 Dexterity.
    assert (fight.holds, bron.conditions) == ([], by_game(fight, ["entangled"], []))


def test_strength_gets_loose_of_a_web_as_each_game_says(fight, wizard, ana, bron):
    bron.has(strength=18, bab=3)
    ana.does("web", bron, 1)
    if fight.script["ruleset"] == "3.5":
        bron.cannot("escape", ana, because="cannot get anyone free of the web")
    bron.does(by_game(fight, "burst", "escape"), ana, 16)
    assert (fight.needs, fight.holds) == (by_game(fight, [16], [7]), [])


def test_a_try_takes_a_full_round_in_three_five_only(fight, tracked, wizard, ana, bron):
    ana.does("web", bron, 1)
    ana.does("end-turn")
    bron.does("escape-artist", ana, 2)
    assert fight.next == by_game(fight, "Ana", "Bron")


def test_a_web_outlasts_its_caster_and_needs_no_keeping(fight, wizard, ana, bron, cora):
    ana.has(hp=1)
    cora.has(weapons=[SWORD])
    ana.does("web", bron, 1)
    cora.does("attack", ana, 15, 8)
    fight.next_round()
    fight.next_round()
    assert (ana.conditions, fight.holds) == (["down"], [("Ana", "Bron")])


def test_tentacles_use_their_own_bonus_and_leave_the_caster_free(fight, wizard, ana, bron):
    ana.has(strength=3, weapons=[SWORD])
    bron.has(bab=12, weapons=[SWORD])
    fight.give("sickened", ana)
    ana.does("black-tentacles", bron, *by_game(fight, (10, 12), (10, 1)))
    assert fight.needs[by_game(fight, 1, 0)] == by_game(fight, 14, 10)
    assert (ana.conditions, bron.hp) == (["sickened"], by_game(fight, 30, 25))
    assert bron.conditions == by_game(fight, ["grappling"], ["grappled"])


def test_they_squeeze_by_a_new_check_as_the_casters_turn_starts(fight, tracked, gripped, ana, bron):
    bron.has(bab=by_game(fight, 10, 11))
    ana.does("end-turn")
    bron.does("end-turn", *by_game(fight, (10, 10), (2,)), 6)
    assert (bron.hp, fight.next) == (by_game(fight, 20, 15), "Ana")
    assert fight.needs[-2] == by_game(fight, 16, 2)  # PF1 has CMD 21 − 2, against +12 and +5.


def test_a_failed_squeeze_loses_hold_in_pf1_only(fight, gripped, bron):
    fight.next_round(*by_game(fight, (1, 20), (1,)))
    assert (len(fight.holds), bron.hp) == by_game(fight, (1, 30), (0, 25))


def test_a_squeeze_has_no_bearing_on_the_casters_own_grapple(fight, cast_in_vain, ana, bron):
    ana.has(constrict="1d4")
    ana.does("grapple", bron, *by_game(fight, (19, 20, 1, 1), (20,)), 1)
    fight.next_round()
    ana.does("tentacles-reach", bron, *by_game(fight, (10, 10), (10, 1)))
    if fight.script["ruleset"] == "pf1":
        ana.does("grapple", bron, 20, 1)
    fight.next_round(*by_game(fight, (10, 10), (10,)), 1)
    assert (len(fight.holds), bron.hp) == (2, by_game(fight, 24, 18))


def test_tentacles_gain_nothing_by_the_same_casters_web(fight, cast_in_vain, ana, bron):
    fight.next_round()
    bron.has(bab=15)
    ana.does("web", bron, 1)
    fight.give("Grease", bron)
    ana.does("tentacles-reach", bron, *by_game(fight, (15, 10), (2,)))
    assert (fight.needs[-1], len(fight.holds)) == (by_game(fight, 5, 21), 1)


def test_they_go_on_while_their_caster_is_down(fight, gripped, ana, bron, cora):
    ana.has(hp=1)
    cora.has(weapons=[SWORD])
    cora.does("attack", ana, 15, 8)
    fight.next_round(*won(fight), 6)
    assert bron.hp == by_game(fight, 20, 15)


def test_an_escape_is_against_the_tentacles_and_grease_helps(fight, gripped, ana, bron):
    ana.has(bab=20)
    bron.has(bab=by_game(fight, 0, 5))
    assert bron.odds("escape", ana) == by_game(fight, "1/40", "1/5")
    fight.give("Grease", bron)
    assert bron.odds("escape", ana) == by_game(fight, "21/80", "7/10")
    bron.cannot("cut", ana, because="No hold allows that")


def test_their_victim_is_as_hampered_as_in_any_grapple(fight, gripped, ana, bron):
    bron.has(weapons=[GREATAXE, DAGGER])
    bron.cannot("attack", ana, because=by_game(fight, "In a grapple", "two hands"))
    bron.cannot("bull-rush", ana, because="cannot be done in a grapple")
    bron.does("cast", 10)
    assert fight.needs == by_game(fight, [21], [23])


def test_drawing_a_dagger_in_them_takes_a_check_in_three_five(fight, gripped, bron):
    bron.has(weapons=[GREATAXE, DAGGER])
    bron.does(by_game(fight, "draw", "change-weapon"), *by_game(fight, (20, 1), ()))
    assert bron.weapon == "dagger"


def test_freedom_of_movement_is_proof_against_a_web(fight, wizard, ana, bron):
    fight.give("Freedom of Movement", bron)
    ana.cannot("web", bron, because="cannot be held")


def test_others_can_still_grapple_their_victim(fight, gripped, bron, cora):
    cora.does("grapple", bron, *by_game(fight, (20, 1, 1), (20,)))
    assert fight.holds == [("Ana", "Bron"), ("Cora", "Bron")]


def test_tentacles_reach_for_nobody_until_they_are_cast(wizard, ana, bron):
    ana.cannot("tentacles-reach", bron, because="must cast Black Tentacles first")


@pytest.mark.parametrize("initiative", ["list", "table"])
def test_tentacles_last_a_round_for_each_level(fight, ana, bron, initiative):
    fight.settings(initiative=initiative)
    ana.has(**black_tentacles(fight.script["ruleset"], 2))

    def next_round(*dice):
        if initiative == "table":
            fight.next_round(*dice)
        else:
            ana.does("end-turn")
            bron.does("end-turn", *dice)

    ana.does("black-tentacles", bron, *won(fight), *by_game(fight, (), (1,)))
    next_round(*won(fight), 1)
    hurt = bron.hp
    next_round()
    assert bron.hp == hurt == by_game(fight, 25, 20)
    if initiative == "table":
        next_round()
    assert fight.holds == []


def test_dismissing_the_tentacles_frees_their_victims(fight, gripped, ana):
    ends(fight, "Black Tentacles", ana)
    assert fight.holds == []


def test_pf1_rolls_once_a_round_for_all_that_the_tentacles_reach(fight, gripped, ana, bron, cora):
    if fight.script["ruleset"] == "3.5":
        assert 0 < ana.chance("black-tentacles", cora) < 1
        return
    cora.has(bab=13)
    assert ana.chance("black-tentacles", cora) == 0  # 10 + 12 is less than CMD 23.
    cora.has(bab=12)
    ana.does("black-tentacles", cora, 1)
    fight.next_round(2, 1)  # 2 + 12 + 5 keeps Bron, and loses Cora.
    assert (fight.holds, bron.hp, cora.hp) == ([("Ana", "Bron")], 20, 25)


def test_nobody_casts_in_a_rage(fight, wizard, ana, bron):
    fight.give("Rage", ana)
    ana.cannot("web", bron, because="raging")


def test_a_grapple_hinders_casting_as_each_game_says(fight, wizard, ana, bron, cora):
    bron.has(bab=3)
    grapples(fight, bron, ana)
    if fight.script["ruleset"] == "3.5":
        ana.cannot("web", cora, because="cannot be cast in a grapple")
        return
    ana.does("black-tentacles", cora, 16)
    assert (fight.needs, "Black Tentacles is lost" in fight.log) == ([17], True)
    ana.cannot("tentacles-reach", cora, because="must cast")
    ana.does("web", cora, 15, 1)
    assert ("Ana", "Cora") in fight.holds
    bron.does("pin", ana, 20)
    ana.cannot("black-tentacles", cora, because="cannot be cast while pinned")


def test_an_entangled_caster_concentrates_once_for_all_targets(fight, wizard, ana, bron, cora):
    fight.give("entangled", ana)
    ana.does("web", bron, 17, 1)
    assert fight.needs[0] == 17
    ana.does("web", cora, 1)
    assert len(fight.holds) == 2


def test_tentacles_have_one_try_at_each_creature_in_a_round(fight, gripped, ana, bron):
    ana.cannot("tentacles-reach", bron, because="has hold of Bron already")
    bron.has(escape_artist=40)
    bron.does("escape-artist", ana, *by_game(fight, (20, 1), (20,)))
    ana.cannot("tentacles-reach", bron, because="has had its try at Bron this round")
    fight.next_round()
    assert ana.chance("tentacles-reach", bron) > 0


@pytest.mark.parametrize("state", ["stunned", "asleep"])
def test_tentacles_reach_while_their_caster_cannot_act(fight, cast_in_vain, ana, bron, state):
    fight.next_round()
    fight.give(state, ana)
    ana.does("tentacles-reach", bron, *by_game(fight, (10, 10), (10, 1)))
    assert fight.holds == [("Ana", "Bron")]


def test_a_fallen_casters_tentacles_last_no_longer(fight, tracked, ana, bron, cora):
    ana.has(hp=1, **black_tentacles(fight.script["ruleset"], 1))
    cora.has(weapons=[SWORD])
    ana.does("black-tentacles", bron, *by_game(fight, (10, 10), (10, 1)))
    ana.does("end-turn")
    bron.does("end-turn")
    cora.does("attack", ana, 15, 8)
    assert fight.holds == [("Ana", "Bron")]
    cora.does("end-turn")
    assert (fight.report()["turn"], fight.holds) == (2, [])


def test_a_dismissed_spell_must_be_paid_for_again(fight, tracked, gripped, ana, cora):
    ends(fight, "Black Tentacles", ana)
    ana.cannot("black-tentacles", cora, because="only a move action left")


def test_a_thing_that_is_no_spell_rolls_for_each_try(fight, ana, bron, cora):
    lash = {"name": "Lash", "roll": "grapple", "success": {"hold": "vine"}}
    ana.has(moves=[lash], hold_types=[{"name": "vine", "thing": True, "bonus": 3}])
    ana.does("lash", bron, *by_game(fight, (1, 20), (1,)))
    assert 0 < ana.chance("lash", cora) < 1


def test_freedom_of_movement_gets_one_out_of_a_web(fight, wizard, ana, bron):
    ana.does("web", bron, 1)
    fight.give("Freedom of Movement", bron)
    assert (fight.holds, bron.conditions) == ([], ["freedom-of-movement"])


def test_being_grappled_and_entangled_takes_both_checks(fight, ana, bron):
    grapples(fight, bron, ana)
    fight.give("entangled", ana)
    ana.does("cast", 20, 2, spell_level=0)
    assert fight.needs == [by_game(fight, 20, 10), 15]


def test_players_learn_neither_a_foes_caster_level_nor_the_spells_die():
    def seen(level, die):
        caster = black_tentacles("pf1", level) | {"side": "Foes"}
        table = Table("pf1", {"side": "Party", "hp": 30}, caster, initiative="table")
        table.act(BRON, "black-tentacles", ANA, die, 1)
        return hidden_from(table.fight, "Party").position

    assert seen(7, 13) == seen(9, 17)


@pytest.fixture
def foes_tentacles():
    """Bron, a foe, has cast tentacles that last for one round. A 13 has caught Ana."""
    caster = black_tentacles("pf1", 1) | {"side": "Foes"}
    party = {"side": "Party", "hp": 30}
    table = Table("pf1", party, caster, party, initiative="table")
    table.act(BRON, "black-tentacles", ANA, 13, 1)
    return table


def test_the_players_copy_asks_whether_a_foes_spell_has_run_out(foes_tentacles):
    table = foes_tentacles
    table.fight = hidden_from(table.fight, "Party")
    table.act(0, "next-round")
    assert table.fight.question().purpose == ("ask-spell-over", "Bron", "Black Tentacles")


def test_tentacles_cannot_reach_one_who_is_swallowed(fight, cast_in_vain, ana, bron, cora):
    cora.has(moves=[{"name": "Gulp", "success": {"hold": "stomach"}}])
    cora.does("gulp", bron)
    ana.cannot("tentacles-reach", bron, because="inside another")


def test_a_fallen_casters_tentacles_are_offered_at_each_foe():
    caster = black_tentacles("pf1", 7) | {"side": "Party"}
    table = Table("pf1", caster, {"side": "Party"}, {"side": "Foes"}, {"side": "Foes"})
    table.act(ANA, "black-tentacles", BRON, 1)
    table.mark(ANA, "down")
    offered = out_of_turn_options(table.ruleset, table.position, ANA)
    assert [option.caption for option in offered] == ["Cora", "Dag"]


def test_a_holds_caption_says_when_its_spell_ends():
    table = Table("pf1", black_tentacles("pf1", 7), {"hp": 30}, initiative="table")
    table.act(ANA, "black-tentacles", BRON, 15, 1)
    runner = Runner(table.ruleset, table.position)
    assert table.ruleset.captions.hold(runner, table.position.holds[0]) == ["until round 8"]


def test_a_preview_lists_concentration_as_a_roll_of_its_own():
    table = Table("pf1", web_spell("pf1", 14), {}, initiative="table")
    table.mark(ANA, "entangled")
    shown = preview(*table.question(ANA, "web", BRON))
    assert [roll.need for roll in shown.stages] == [17, 14]
    assert [prospect.chance for prospect in shown.prospects] == ["13%", "7%", "80%"]
