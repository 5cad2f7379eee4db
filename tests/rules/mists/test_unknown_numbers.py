from dataclasses import replace

import pytest

from rules.engine import EditSheet
from rules.games.mists.ticks import SECOND
from rules.text.phrases import wording_of
from tests.support.table import ANA, BRON, Table

YES, NO = 1, 0
QUICK = {"dexterity": 20}


def test_a_number_that_follows_an_unknown_one_is_unknown():
    sheet = Table("mists", QUICK, {"strength": None, "vigor": 9}).position.fighter(BRON).sheet
    assert (sheet.combat, sheet.stamina, sheet.vigor, sheet.blows) == (None, None, 9, 4)


def test_the_gm_is_asked_for_a_difficulty_once_and_not_for_the_number_behind_it():
    table = Table("mists", QUICK, {"constitution": None}, on_paper=True)
    table.act(ANA, "subdue", BRON, 1)
    table.act(ANA, "continue", BRON)
    assert table.asked == "What is a quarter of Bron’s Constitution, rounded up?"
    table.answer(3, 24, NO)
    table.act(ANA, "subdue", BRON, 1)
    assert table.preview(ANA, "continue").roll.dice() == "3d8"


def test_a_roll_that_unknown_armor_cannot_change_is_not_put_to_the_gm():
    table = Table("mists", QUICK, {"armor": None}, on_paper=True)
    table.act(ANA, "attack", BRON, 99)
    assert table.fight.unfinished is None
    table.act(ANA, "attack", BRON, 51)
    assert table.asked == (
        "Ana rolled 51, and needs at most a number that the GM knows "
        "(Fist, against the target’s armor), plus 17. Does that hit Bron?"
    )


def test_the_gm_is_told_of_the_defence_and_the_known_part_of_the_chance():
    table = Table("mists", QUICK, {"combat": None}, on_paper=True)
    table.act(ANA, "attack", BRON, 30, defence="parry", modifier=5)
    assert table.asked == (
        "Ana rolled 30, and needs at most 72, before the GM’s part (Bron parries). "
        "Does that hit Bron?"
    )


def test_the_gm_is_told_the_known_part_of_a_dodge_and_of_a_bash():
    table = Table("mists", QUICK, {"armor": None}, on_paper=True)
    table.act(ANA, "attack", BRON, defence="dodge")
    assert table.asked.startswith(
        "The chance to hit is a number that the GM knows "
        "(Fist, against the target’s armor), plus 17."
    )
    table = Table("mists", QUICK | {"vigor": None}, {}, on_paper=True)
    table.act(ANA, "tackle", BRON, 1, 2)
    assert table.asked == (
        "The Bash on Bron comes to 4 plus Ana’s Vigor. Is that 8 or less (no effect), "
        "9 to 12 (staggered), 13 to 16 (down) or 17 or more (stunned)?"
    )


def test_armor_that_the_gms_answers_have_shown_is_not_called_every_armor():
    table = Table("mists", QUICK, {"armor": None}, on_paper=True)
    table.act(ANA, "attack", BRON, 28, NO)
    value, source = table.preview(ANA, "attack", BRON).roll.terms[0]
    assert value and wording_of(table.fight.ruleset).text(source).endswith("the target’s armor")


def test_a_chance_says_when_it_is_the_same_against_every_armor():
    table = Table("mists", QUICK, {"armor": None}, on_paper=True)
    source = table.preview(ANA, "grapple", BRON).roll.terms[0][1]
    assert wording_of(table.fight.ruleset).text(source).endswith("Armor does not change it.")


def test_unknown_blows_are_asked_for_when_the_clock_needs_them():
    table = Table("mists", QUICK, {"blows": None})
    table.act(ANA, "pass")
    table.act(BRON, "pass")
    assert table.asked == "How many blows a turn has Bron?"
    table.answer(table.fight.last_run.question.options.index("2"))
    table.act(ANA, "pass")
    assert table.position.actor == ANA


def test_the_gm_says_when_one_whose_stamina_is_unknown_goes_out():
    table = Table("mists", QUICK, {"stamina": None})
    table.act(ANA, "attack", BRON, 1, 33, 3)
    (offer,) = table.offers
    assert offer.reason == "Bron has taken 3 Stamina damage."
    table.rule(offer.choices[0][1])
    assert table.facts(BRON)["conditions"] == ["unconscious"]


@pytest.mark.parametrize("on_paper", [False, True])
@pytest.mark.parametrize(("answer", "refusal"), [(YES, "The hold is still secure"), (NO, "")])
def test_the_gm_is_asked_if_a_hold_is_secure_when_its_victim_has_a_blow(on_paper, answer, refusal):
    table = Table("mists", QUICK | {"vigor": None}, {}, on_paper=on_paper)
    table.act(ANA, "grapple", BRON, 1)
    while not table.fight.unfinished:
        is_taking_over = on_paper and table.position.actor != BRON
        table.act(*(BRON, "skip-to") if is_taking_over else (table.position.actor, "pass"))
    assert table.asked == (
        "Bron has waited 5 s to try to break Ana’s hold. The wait lasts one second for each "
        "point of Ana’s Vigor. Must Bron wait longer?"
    )
    table.answer(answer)
    assert next(o.refusal for o in table.options(BRON, ANA) if o.label == "Break hold") == refusal


@pytest.mark.parametrize("before", [12, None])
@pytest.mark.parametrize("after", [9, 16, None])
def test_a_hold_keeps_its_start_when_its_holders_vigor_is_corrected(before, after):
    table = Table("mists", QUICK | {"vigor": before}, {})
    table.act(ANA, "pass")
    while table.position.actor != ANA:
        table.act(table.position.actor, "pass")
    start = table.position.now
    table.act(ANA, "grapple", BRON, 1)
    while table.fight.unfinished:
        table.answer(YES)
    ana = table.position.fighter(ANA)
    table.rule(EditSheet(ANA, replace(ana, sheet=replace(ana.sheet, vigor=after))))
    (hold,) = table.position.holds
    assert hold.for_players(table.position).secured_at == start > 0
    assert after is None or hold.secure_until == start + after * SECOND


def test_a_hold_that_the_gm_said_is_not_secure_stays_so_while_a_vigor_is_typed():
    table = Table("mists", QUICK | {"vigor": None}, {})
    table.act(ANA, "grapple", BRON, 1)
    while not table.fight.unfinished:
        table.act(table.position.actor, "pass")
    table.answer(NO)
    for vigor in (1, 12):
        ana = table.position.fighter(ANA)
        table.rule(EditSheet(ANA, replace(ana, sheet=replace(ana.sheet, vigor=vigor))))
    assert table.position.holds[0].secure_until <= table.position.now
