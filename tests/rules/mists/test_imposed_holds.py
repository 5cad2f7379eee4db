"""A hold by the GM's word, and what the page says before a hold is changed."""

from rules.engine.moves.edits import (
    MakeHold,
)
from tests.support.table import ANA, BRON, CORA, Table

QUICK = {"dexterity": 20}
MAY_BASH = (
    "A hit whose roll ends in 0 or 5 is also a Bash, which may stagger Bron or knock them down."
)


def test_a_second_imposed_hold_takes_the_weapon_hand_and_drops_the_weapon():
    table = Table("mists", {"weapon": "sword"}, {}, {})
    table.rule(MakeHold(ANA, BRON, "body"))
    assert table.facts(ANA)["weapon"] == "sword"
    table.rule(MakeHold(ANA, CORA, "body"))
    assert table.position.ground == ("sword",)


def test_a_hold_imposed_over_a_tactic_says_that_it_ends():
    table = Table("mists", QUICK, {})
    table.act(ANA, "subdue", BRON, 1)
    table.rule(MakeHold(ANA, BRON, "leg"))
    assert "Ana abandons the subdue." in table.told


def test_standing_up_from_ones_own_pin_is_warned_of_and_not_urged():
    table = Table("mists", QUICK, {}, on_paper=True)
    table.act(ANA, "tackle-and-pin", BRON, 1)
    table.act(ANA, "continue", BRON, 4)
    assert table.preview(ANA, "stand").warnings == ("This lets go of Bron.",)
    assert table.options(ANA, BRON)[0].label == "Kick"


def test_a_defender_is_warned_that_a_catch_ends_their_tactic():
    table = Table("mists", QUICK, {})
    table.act(ANA, "subdue", BRON, 1)
    warnings = table.preview(BRON, "attack", ANA, defence="grapple-parry").warnings
    assert warnings == ("A catch ends Ana’s subdue.",)


def test_no_counter_is_threatened_by_a_defender_who_could_not_attack():
    table = Table("mists", QUICK, {})
    parried = {"defence": "off-hand-parry"}
    assert "may counter" in table.preview(ANA, "kick", BRON, **parried).outlook
    table.rule(MakeHold(ANA, BRON, "weapon-arm"))
    assert table.preview(ANA, "kick", BRON, **parried).outlook == MAY_BASH


def test_after_a_catch_a_tactic_is_offered_both_entered_and_afresh():
    table = Table("mists", QUICK, {})
    table.act(ANA, "attack", BRON, 99, defence="grapple-parry")
    options = table.options(BRON, ANA)
    assert [o.turns for o in options if o.label == "Break bone" and not o.refusal] == [2, 3]


def test_a_target_who_cannot_defend_is_not_asked_and_the_reason_is_given():
    table = Table("mists", QUICK, {})
    table.mark(BRON, "spent")
    brief = table.preview(ANA, "kick", BRON)
    assert brief.pickers == ()
    assert brief.outlook == f"No defence: Bron’s next blow is spent already. {MAY_BASH}"
