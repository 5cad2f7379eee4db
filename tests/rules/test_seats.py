"""What is hidden from the players is not in their link."""

import re
from dataclasses import replace

import pytest

from rules.engine.hiding.players_copy import hidden_from
from rules.engine.moves.edits import ChangeMeter, EditSheet, MakeHold
from rules.engine.running.questions import Rolled
from rules.formats import save
from rules.text import status
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from rules.text.posts import escaped_for_chat, for_players, turn_message
from tests.support import passing_probes
from tests.support.table import ANA, BRON, Table


@pytest.mark.parametrize("fate", ["down", "bound", "surrendered"])
def test_a_fallen_foe_does_not_tell_its_hit_points(fate):
    def fallen(hp):
        table = Table("osr", {"side": "Party"}, {"side": "Foes", "hp": hp})
        table.rule(ChangeMeter(BRON, "hp", 9))
        if fate != "down":
            table.mark(BRON, fate)
        return hidden_from(table.fight, "Party").position

    assert fallen(5) == fallen(8)


def test_a_foe_that_is_a_side_of_its_own_keeps_its_dice_hidden():
    table = Table("osr", {"weapon": {"name": "axe", "damage": "1d12"}}, {"side": "Party", "hp": 9})
    table.act(ANA, "attack", BRON, 19, 3)
    log = hidden_from(table.fight, "Party").entries[-1].log
    assert log and not [item for item in log if isinstance(item, Rolled)]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123>",
        "**bold**",
        "||x||",
        "`x`",
        "# Big",
        "> q",
        "[a](http://b.c)",
        ":smile:",
        "- x",
        "\\*",
        "_i_",
        "~~s~~",
        "discord.com/invite/x",
        "Discord.GG/x",
    ],
)
def test_a_name_cannot_ping_or_format(name):
    text = re.sub(r"\\.", "", escaped_for_chat(name))
    assert not re.search(r"[*_~|`>#\[<]|@\w|:[\w/]|\w/|^-", text)
    assert re.sub(r"\\(.)", r"\1", escaped_for_chat(name)).replace("\u200b", "") == name


def test_a_turns_message_has_the_result_the_holds_and_who_is_next_and_fits():
    table = Table("osr", {}, {}, {})
    table.rule(MakeHold(3, BRON, "choke"))
    table.act(ANA, "grab", BRON, 19)
    lines = turn_message(table.fight, 2000).split("\n")
    assert lines[:2] == ["**A test** · Round 1", "Ana: Grab → Bron"]
    assert lines[-3:] == ["- Cora is choking Bron", "- Ana has hold of Bron", "**Next: Bron**"]
    short = turn_message(table.fight, 110)
    assert len(short) <= 110 and short.endswith("\n".join(lines[-3:]))


@pytest.mark.parametrize("healing", [1, 3, 50])
@pytest.mark.parametrize("ruleset_id", ["osr", "5e", "pf2"])
def test_a_foe_who_is_healed_from_0_does_not_tell_its_hit_points(ruleset_id, healing):
    def healed(hp):
        table = Table(ruleset_id, {"side": "Party"}, {"side": "Foes", "hp": hp}, {"side": "Foes"})
        for edit in (ChangeMeter(BRON, "hp", 9), ChangeMeter(BRON, "hp", -healing)):
            table.rule(edit)
        return table

    small, large = healed(5), healed(8)
    assert for_players(small.fight, "Party").position == for_players(large.fight, "Party").position
    assert for_players(small.fight, "Party").entries == for_players(large.fight, "Party").entries


def test_the_players_count_a_healed_foes_damage_afresh():
    table = Table("osr", {"side": "Party"}, {"side": "Foes", "hp": 8}, {"side": "Foes"})
    for edit in (
        ChangeMeter(BRON, "hp", 9),
        ChangeMeter(BRON, "hp", -5),
        ChangeMeter(BRON, "hp", 2),
    ):
        table.rule(edit)
    bron = hidden_from(table.fight, "Party").position.fighter(BRON)
    assert status.life(table.ruleset, bron) == "2 damage taken, not counting older wounds"
    assert status.life(table.ruleset, table.position.fighter(BRON)) == "3/8 hp"


def held_by_a_foe(vigor):
    table = Table("mists", {"side": "Foes", "dexterity": 20, "vigor": vigor}, {"side": "Party"})
    table.act(ANA, "grapple", BRON, 1)
    return table


def test_a_foes_hold_does_not_tell_how_long_it_is_secure():
    weak, strong = held_by_a_foe(25), held_by_a_foe(29)
    assert weak.position.holds != strong.position.holds
    theirs = [for_players(table.fight, "Party") for table in (weak, strong)]
    assert theirs[0].position == theirs[1].position
    position = theirs[0].position
    assert "secure for now" in status.hold_caption(weak.ruleset, position, position.holds[0])[1]


def test_the_dice_of_a_test_do_not_tell_the_ability_that_they_are_a_share_of():
    table = Table("mists", {"side": "Party", "dexterity": 20}, {"constitution": 16}, on_paper=True)
    table.act(ANA, "subdue", BRON, 1)
    table.act(ANA, "continue", BRON, 20, 0)
    assert "4d8" in table.told
    told = plain_text(wording_of(table.ruleset), hidden_from(table.fight, "Party").entries)
    assert "d100" in told and "d8" not in told


def test_a_rename_neither_shows_a_foes_dice_nor_hides_a_players():
    table = Table("osr", {"side": "Party"}, {})
    table.act(ANA, "attack", BRON, 2)
    table.act(BRON, "attack", ANA, 3)
    for who, name in ((ANA, "Anna"), (BRON, "Ana")):
        table.rule(EditSheet(who, replace(table.position.fighter(who), name=name)))
    logs = [entry.log for entry in hidden_from(table.fight, "Party").entries]
    assert [item.result for log in logs for item in log if isinstance(item, Rolled)] == [2]


def revived_in_version_2(hp):
    """That version kept no record of a fall, but for the words of the log."""
    table = Table("osr", {"side": "Party"}, {"side": "Foes", "hp": hp}, {"side": "Foes"})
    table.rule(ChangeMeter(BRON, "hp", 30))
    table.rule(ChangeMeter(BRON, "hp", -5))
    fighters = tuple(replace(fighter, uncounted=()) for fighter in table.position.fighters)
    fight = replace(table.fight, position=replace(table.position, fighters=fighters))
    return save.head_line(fight).replace(f'["fight",{save.VERSION},', '["fight",2,')


def test_a_foe_who_was_revived_in_an_older_save_does_not_tell_its_hit_points(wasm):
    small, large = [
        wasm.agreed(passing_probes.foe_hurt_by_a_player, revived_in_version_2(hp))
        for hp in (20, 25)
    ]
    assert small["head for the players"] == large["head for the players"]
    assert (
        small["players see"] == large["players see"] == "2 damage taken, not counting older wounds"
    )
    assert (small["gm counts"], large["gm counts"]) == (17, 22)
