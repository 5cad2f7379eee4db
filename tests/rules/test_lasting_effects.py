"""Named effects with modifiers, a scope and an end."""

from fractions import Fraction
from itertools import product

import pytest

from rules import Game, Refusal
from rules.engine import OWN_ATTACKS, Dice
from rules.engine.moves.edits import ChangeMeter, GiveEffect, MakeHold, Several
from rules.engine.state.modifiers import OWN_DAMAGE, LastingEffect, Modifier
from rules.games.catalogue import RULESET_IDS
from rules.text.narration import roll_summary
from rules.text.phrases import wording_of
from tests.support.scripting import Fight, all_pass
from tests.support.table import ANA, BRON, CORA, Table


def effect(name, rounds=0, **modifiers):
    listed = [{"on": on.replace("_", "-"), "by": by} for on, by in modifiers.items()]
    return {"name": name, "modifiers": listed, "rounds": rounds}


def give(fight, fighter, given):
    fight.script["steps"].append({"do": "give-effect", "target": fighter.name, "effect": given})


def effects(fight, fighter):
    return fight.report()["fighters"][fighter.name].get("effects", [])


@pytest.fixture
def duel(play_script):
    def start(ruleset_id, **sheet):
        fight = Fight(play_script, ruleset_id)
        quick = {"dexterity": 20} if ruleset_id == "mists" else {}
        return fight, fight.join("Ana", **quick), fight.join("Bron", **sheet)

    return start


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_a_bonus_raises_the_odds_until_the_gm_ends_it(duel, ruleset_id):
    fight, ana, bron = duel(ruleset_id)
    usual = Fraction(ana.odds("attack", bron))
    give(fight, ana, effect("Bless", attacks=2))
    assert Fraction(ana.odds("attack", bron)) - usual == Fraction(
        2, 100 if ruleset_id == "mists" else 20
    )
    assert effects(fight, ana) == ["Bless"]
    fight.script["steps"].append({"do": "end-effect", "target": "Ana", "name": "Bless"})
    assert (Fraction(ana.odds("attack", bron)), effects(fight, ana)) == (usual, [])


def test_it_changes_only_the_rolls_in_its_scope(duel):
    fight, ana, bron = duel("pf1")
    attack, grapple = ana.odds("attack", bron), ana.odds("grapple", bron)
    give(fight, ana, effect("Slippery", escapes=5))
    assert (ana.odds("attack", bron), ana.odds("grapple", bron)) == (attack, grapple)


def test_it_runs_out_after_its_rounds(duel):
    fight, ana, bron = duel("osr")
    ana.does("something-else", what={"name": "Chant", "effect": effect("Rage", 2, attacks=2)})
    bron.passes()
    assert effects(fight, ana) == ["Rage"]
    ana.passes()
    bron.passes()
    assert effects(fight, ana) == []
    assert "Rage" in fight.log.splitlines()[-1]


def test_the_odds_with_a_die_added_and_one_taken_off_match_a_count_of_every_face(duel):
    fight, ana, bron = duel("osr", ac=17)
    give(fight, ana, effect("Bless", attacks="1d4"))
    give(fight, ana, effect("Bane", attacks="-1d6"))
    faces = list(product(range(1, 21), range(1, 5), range(1, 7)))
    hits = [d20 == 20 or d20 + bless - bane >= 17 for d20, bless, bane in faces]
    assert Fraction(ana.odds("attack", bron)) == Fraction(sum(hits), len(faces))


def test_the_same_effect_given_twice_counts_once(duel):
    fight, ana, bron = duel("5e")
    give(fight, ana, effect("Bless", attacks=2))
    once = ana.odds("attack", bron)
    give(fight, ana, effect("Bless", attacks=2))
    assert ana.odds("attack", bron) == once


def test_advantage_and_disadvantage_cancel(duel):
    fight, ana, bron = duel("5e")
    usual = Fraction(ana.odds("attack", bron))
    give(fight, ana, effect("Reckless", attacks="advantage"))
    assert Fraction(ana.odds("attack", bron)) == 1 - (1 - usual) ** 2
    give(fight, bron, effect("Blur", attacks_against_them="disadvantage"))
    assert Fraction(ana.odds("attack", bron)) == usual


def test_in_pf2_only_the_best_bonus_of_each_type_counts(duel):
    fight, ana, bron = duel("pf2")
    usual = Fraction(ana.odds("attack", bron))
    for name, by, kind in [("Bless", 1, "status"), ("Heroism", 2, "status"), ("Oil", 1, "item")]:
        give(fight, ana, {"name": name, "modifiers": [{"on": "attacks", "by": by, "type": kind}]})
    assert Fraction(ana.odds("attack", bron)) - usual == Fraction(3, 20)


def test_a_change_of_size_lets_a_fighter_grapple_a_larger_foe(duel):
    fight, ana, bron = duel("5e", size="huge")
    ana.cannot("grapple", bron, because="size")
    give(fight, ana, effect("Enlarge", size=1))
    assert 0 < Fraction(ana.odds("grapple", bron)) < 1


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_one_who_is_immune_to_holds_cannot_be_taken_hold_of(duel, ruleset_id):
    fight, ana, bron = duel(ruleset_id)
    give(fight, bron, effect("Freedom of Movement", being_held="immunity"))
    ana.cannot("grab" if ruleset_id == "osr" else "grapple", bron, because="Bron")


@pytest.mark.parametrize(
    ("modifiers", "because"),
    [
        ({"attacks": "2d4"}, "one die up to d12"),
        ({"attacks": "advantage"}, "is not a number"),
        ({"luck": 1}, "luck"),
        ({"being_held": 2}, "must be immunity"),
    ],
)
def test_a_modifier_that_makes_no_sense_is_refused_with_its_cause(duel, modifiers, because):
    fight, _, _ = duel("osr")
    fight.refuses(
        {"do": "give-effect", "target": "Ana", "effect": effect("X", **modifiers)}, because
    )


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_a_sleep_puts_four_bandits_out_of_their_mob_until_one_is_hurt(play_script, ruleset_id):
    fight = Fight(play_script, ruleset_id)
    ana = fight.join("Ana", side="Party", **({"dexterity": 20} if ruleset_id == "mists" else {}))
    bandits = [fight.join(f"Bandit {n}", side="Foes") for n in range(1, 7)]
    sleepers = [bandit.name for bandit in bandits[:4]]
    ana.does(
        "something-else", what={"name": "Sleep", "targets": sleepers, "effect": {"name": "asleep"}}
    )
    assert fight.next not in sleepers
    assert [bandit.conditions for bandit in bandits] == [["unconscious"]] * 4 + [[]] * 2
    bandits[0].cannot("pass", because="Bandit 1")


def test_a_sleeper_wakes_prone_when_hurt_and_the_rest_when_it_runs_out(play_script):
    fight = Fight(play_script, "osr")
    ana, bron, cora, dag = [fight.join(name, side=name) for name in ("Ana", "Bron", "Cora", "Dag")]
    sleep = {"name": "Sleep", "targets": ["Bron", "Cora"], "effect": effect("asleep", 2)}
    ana.does("something-else", what=sleep)
    dag.does("something-else", 1, what={"name": "Kick", "targets": ["Bron"], "dice": "1d2"})
    assert (bron.conditions, cora.conditions) == (["prone"], ["unconscious"])
    for fighter in (bron, ana, bron, dag):
        fighter.passes()
    assert cora.conditions == ["prone"]


def test_a_program_gives_an_effect_through_the_api():
    game = Game.start({"ruleset": "osr", "fighters": [{"name": "Ana"}, {"name": "Bron"}]})
    told = game.play({"do": "give-effect", "target": "Ana", "effect": effect("Rage", attacks=2)})
    assert "Ana is under “Rage”" in told
    assert next(move for move in game.moves() if move.title.startswith("Attack")).odds == Fraction(
        13, 20
    )
    with pytest.raises(Refusal, match="Bless"):
        game.play({"do": "end-effect", "target": "Ana", "name": "Bless"})


def test_an_effect_that_is_replaced_by_another_givers_does_not_come_back(duel):
    fight, ana, bron = duel("osr")
    give(fight, bron, effect("Bless", attacks="1d4", escapes="1d4"))
    brief = {"name": "Bless", "targets": ["Bron"], "effect": effect("Bless", 1, attacks=1)}
    ana.does("something-else", what=brief)
    give(fight, bron, effect("Hex", attacks="-1d4", escapes="-1d4"))
    bron.passes()
    assert effects(fight, bron) == ["Hex"]


@pytest.mark.parametrize(("ruleset_id", "dice"), [("3.5", (20, 1, 1)), ("pf1", (20, 1))])
def test_a_bonus_to_damage_counts_within_a_grapple(ruleset_id, dice):
    table = Table(ruleset_id, {}, {"hp": 20}, initiative="table")
    table.rule(MakeHold(ANA, BRON, "grapple"))
    table.act(0, "next-round")
    table.rule(GiveEffect(ANA, LastingEffect("Rage", (Modifier(OWN_DAMAGE, 5),))))
    assert "1d3+5" in table.preview(ANA, "damage", BRON).outlook
    table.act(ANA, "damage", BRON, *dice)
    assert table.facts(BRON)["nonlethal"] == 6


@pytest.mark.parametrize("ruleset_id", ["3.5", "pf1"])
@pytest.mark.parametrize("whose", [0, 1])
def test_a_change_of_size_counts_in_a_grapple_as_being_that_size_does(
    play_script, ruleset_id, whose
):
    def odds_of_escape(sheet, given):
        fight = Fight(play_script, ruleset_id)
        fight.settings(initiative="table")
        ana, bron = pair = [
            fight.join(name, feats=["improved-grapple"]) for name in ("Ana", "Bron")
        ]
        pair[whose].has(**sheet)
        give(fight, pair[whose], given)
        ana.does("grapple", bron, *([20, 20, 1, 1] if ruleset_id == "3.5" else [20]))
        return bron.odds("escape", ana)

    enlarged = odds_of_escape({}, effect("Enlarge", size=1))
    assert enlarged == odds_of_escape({"size": "large"}, effect("Nothing"))
    assert enlarged != odds_of_escape({}, effect("Nothing"))


def test_a_penalty_never_makes_damage_negative():
    table = Table("5e", {}, {})
    table.rule(GiveEffect(ANA, LastingEffect("Weak", (Modifier(OWN_DAMAGE, -2),))))
    assert "On a hit, 0 damage" in table.preview(ANA, "attack", BRON).gain


def test_sleep_neither_wakes_nor_is_logged_for_one_who_is_out_for_another_reason():
    table = Table("osr", {}, {}, {})
    table.mark(BRON, "bound")
    table.rule(Several(tuple(GiveEffect(who, LastingEffect("asleep")) for who in (BRON, CORA))))
    assert "Cora is now marked" in table.told and "Bron" not in table.told
    table.mark(CORA, "unconscious")
    table.rule(ChangeMeter(CORA, "hp", 1))
    assert [table.facts(who)["conditions"] for who in (BRON, CORA)] == [["bound"], ["unconscious"]]


@pytest.mark.parametrize("waits", [False, True])
def test_two_rounds_from_the_gm_cover_two_turns_whoever_is_acting(duel, waits):
    fight, ana, bron = duel("osr")
    if waits:
        ana.passes()
    give(fight, ana, effect("Grease", 2, escapes=2))
    if waits:
        bron.passes()
    turns = []
    for _ in range(3):
        turns.append(effects(fight, ana))
        all_pass(ana, bron)
    assert turns == [["Grease"], ["Grease"], []]


def test_a_preview_says_that_its_number_is_before_the_die_of_an_effect():
    table = Table("osr", {}, {})
    table.rule(GiveEffect(ANA, LastingEffect("Bless", (Modifier(OWN_ATTACKS, Dice(1, 4)),))))
    stages = table.preview(ANA, "attack", BRON).stages
    assert [roll_summary(wording_of(table.ruleset), roll)[1] for roll in stages] == [
        "d4: it changes the next roll",
        "d20: 10 or more, before “Bless” is counted",
    ]
