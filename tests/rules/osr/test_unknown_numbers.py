from dataclasses import replace

import pytest

from rules.analysis.odds import goal_chance
from rules.analysis.work import finished
from rules.engine.history.recorded_run import RecordedRun, nobody_answers
from rules.engine.moves.edits import EditSheet, Forget
from rules.errors import Unknowable
from rules.formats import link, save
from rules.text.figures import figure, guesses
from rules.text.status import numbers
from tests.support.table import ANA, BRON, Table

YES, NO = 1, 0


@pytest.fixture
def table():
    unknown = dict.fromkeys(("ac", "hp", "strength", "dexterity"))
    return Table("osr", {"attack_bonus": 2}, unknown, initiative="table")


def odds(table, *move):
    return repr(finished(goal_chance(table.ruleset, table.position, table.declaration(*move))))


def test_the_total_is_put_to_the_gm_and_damage_is_counted(table):
    table.act(ANA, "attack", BRON, 12)
    assert table.asked == "Does 14 hit Bron?"
    table.answer(YES, 2)
    assert table.offers[0].reason == "Bron has taken 2 damage."
    assert table.facts(BRON) == {"hp": None, "weapon": None, "conditions": []}


def test_a_natural_needs_no_asking(table):
    table.act(ANA, "grab", BRON, 20)
    assert table.holds == [(ANA, BRON)]


def test_who_is_stronger_is_asked_once(table):
    table.act(ANA, "takedown", BRON, 20)
    assert table.asked == "Is Ana stronger than Bron?"
    table.answer(YES, 1)
    table.act(ANA, "takedown", BRON, 20, 4)
    assert table.facts(BRON)["conditions"] == ["prone"]


def test_there_are_no_odds_that_cannot_be_known(table):
    with pytest.raises(Unknowable):
        odds(table, ANA, "attack", BRON)
    assert odds(table, BRON, "attack", ANA) == "11/20"


def on_the_button(table, *move):
    found = finished(figure(*table.question(*move)))
    return f"{found.percent()} {found.proviso}".strip()


def test_a_foes_attack_is_put_to_the_gm_and_not_made_at_an_assumed_bonus():
    table = Table("osr", {}, {"attack_bonus": None}, initiative="table")
    assert on_the_button(table, BRON, "attack", ANA) == ""
    table.act(BRON, "attack", ANA, 7)
    assert table.asked == (
        "Bron rolled 7. Now count in Attack bonus. The total must be at least 10. "
        "Does that hit Ana?"
    )


def test_a_roll_is_put_to_the_gm_with_every_known_bonus_counted():
    table = Table("osr", {"strength": 15}, {"resists": None}, initiative="table")
    table.act(ANA, "takedown", BRON, 20, 3, die_modifier=1)
    assert table.asked == (
        "Ana rolled 3, for a total of 5. The total must be at least 5 "
        "plus Bron’s resistance to manoeuvres. Does that succeed?"
    )


def test_a_total_is_given_though_a_penalty_and_a_bonus_cancel_out():
    table = Table("osr", {"strength": 15}, {"resists": None}, initiative="table")
    table.act(ANA, "takedown", BRON, 20, 5, die_modifier=-1)
    assert table.asked.startswith("Ana rolled 5, for a total of 5. That includes −1 (The GM’s")


def test_unknown_dice_are_rolled_by_the_gm():
    table = Table("osr", {}, {"weapon": {"name": "club", "damage": "?"}}, initiative="table")
    table.act(BRON, "attack", ANA, 20)
    assert table.asked == "How much damage does Bron deal Ana?"
    table.answer(4)
    assert table.facts(ANA)["hp"] == 2


def test_a_button_gives_the_chance_against_an_average_foe(table):
    # With +2, 12 or more hits AC 14, and then a d6 needs 5: 9/20 × 2/6.
    assert on_the_button(table, ANA, "choke", BRON) == "15% average foe"


def test_a_preview_gives_the_chance_against_three_foes_with_the_numbers_assumed(table):
    found = finished(guesses(*table.question(ANA, "choke", BRON)))
    assert [(each.strength, each.assumed, each.odds.percent()) for each in found] == [
        ("weak", (("armor class", "11"),), "20%"),
        ("average", (("armor class", "14"),), "15%"),
        ("strong", (("armor class", "17"),), "10%"),
    ]


def test_answers_are_bounds_that_settle_later_rolls_and_narrow_the_odds(table):
    table.act(ANA, "attack", BRON, 15, YES, 1)
    table.act(ANA, "attack", BRON, 10, NO)
    assert numbers(table.ruleset, table.position, table.position.fighter(BRON))[1] == (
        "AC",
        "13–17",
    )
    assert on_the_button(table, ANA, "attack", BRON) == "30–50%"
    table.act(ANA, "attack", BRON, 16, 1)
    table.act(ANA, "attack", BRON, 9)
    assert (table.fight.unfinished, table.position.fighter(BRON).hp_lost) == (None, 2)


def test_once_the_bounds_meet_the_odds_are_exact(table):
    table.act(ANA, "attack", BRON, 12, YES, 1)
    table.act(ANA, "attack", BRON, 11, NO)
    assert odds(table, ANA, "attack", BRON) == "9/20"
    assert table.preview(ANA, "attack", BRON).roll.need == 12


def test_bounds_outlive_a_rename_and_go_at_the_gms_word(table):
    table.act(ANA, "takedown", BRON, 15, YES, YES, 1)
    table.rule(EditSheet(BRON, replace(table.position.fighter(BRON), name="Ogre")))
    table.act(ANA, "takedown", BRON, 15, 1)
    assert table.fight.unfinished is None
    table.rule(Forget(BRON))
    table.act(ANA, "attack", BRON, 15)
    assert table.asked == "Does 17 hit Ogre?"


# Ana's choke of a foe with unknown AC: 17 on the d20, the GM's yes, and the d6 still to come.
RELEASED_LINK = (
    "c1x239xhVBNC8IwDP0rIZacM0h30PAZaevZcceOq3b2FihrQfZbvWZbZcUARBEpKQ5L18WLqPZbVCIDVPMiZciK7Za"
    "YgIgjbqoSMmrXWsagYbtQKWZadQAKxdPHovPpUnWg2q33pYjfDymGcA1YnbZbUdA1jCdUlxAdo4hZbZaRS1A79RwhG"
    "VaMLmy3UlKa3Nr3gOsQpkF4mTMTvdYnWG8ncGqlKrPvkO3zqiCT5PNXDuD4OdBj2Ag75a34f9b"
)


def test_a_hit_that_the_first_release_stored_is_not_asked_about_again():
    fight = save.resumed(finished(link.read_link(RELEASED_LINK)))
    assert fight.last_run.answers == [("1d20 to-grab", 17), ("ask-total", YES)]
    assert (fight.last_run.dropped, fight.last_run.question.dice()) == (0, "1d6")


# Ana, of Strength 1, takes down a foe of unknown Strength: 17, the GM's "not stronger", and 6.
SETTLED_LINK = (
    "c1x406xlVKxTsQwDN35iiqzKznl2urGY2BmYIsy9Gh6nK5qpTYI8fc8O6EUxILSJo79nu2XxJnhenmNhiyZceV0M"
    "mdidx8DMME9FDCtizjlPrMNSpTOT8x4B0E5TBZaxTt8QPQC1ZcZbvE1MjFNbZaMIni7s8ZbqdDrkqMgZbLPCHX4x"
    "xWpEqUf2VLTXJurUr5ZcedzISumTgJg9QLgk9vm1P4OUQbey3ncQjZaZbT2av9nlzpp7BTxHQ6s2H6sjRauvCZcg"
    "kfsfVacWM0O0aDUSu8RugLesBv77fyCS0amA5SBqZcocb90q9vZaKdfSkVQgrFYiajXZcV2VLnbsjUD4ZcQ9slGN"
    "HujO0rLuJcXpbujMfUirxuvZcVrRKuXgIclVwxYU4RhCCZax7KZbBUIMK7D8B21c67913"
)


def test_a_stored_answer_that_is_now_settled_costs_none_of_the_later_dice():
    fight = finished(link.read_link(SETTLED_LINK))
    entry = fight.past()[-1]
    attempt = RecordedRun(fight.ruleset, fight.undo().position, entry.answers, nobody_answers)
    attempt.run(entry.move)
    assert ([answer for _, answer in attempt.answers], attempt.dropped) == ([17, 6], 0)


def test_an_unknown_crush_is_not_promised_and_may_do_no_harm():
    table = Table("osr", {}, {"crush": "?"}, initiative="table")
    outlook = table.preview(BRON, "bearhug", ANA).outlook
    assert outlook.endswith("The hold may crush each round, for what the GM says.")
    table.act(BRON, "bearhug", ANA, 20, 6, 0)
    assert table.told.endswith("Bron’s hold does Ana no harm.")


@pytest.mark.parametrize(
    ("settings", "bonus", "question"),
    [
        ({"armor": "descending"}, 2, "The roll is good enough for AC 5. Does that hit Bron?"),
        ({"armor": "descending"}, 9, "The roll is good enough for AC −2. Does that hit Bron?"),
        ({"armor": "ascending"}, 2, "Does 14 hit Bron?"),
    ],
)
def test_the_gm_is_asked_in_the_tables_own_terms(settings, bonus, question):
    table = Table("osr", {"attack_bonus": bonus}, {"ac": None}, initiative="table", **settings)
    table.act(ANA, "attack", BRON, 12)
    assert table.asked == question
