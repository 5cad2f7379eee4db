"""A d20 fighter whose size is unknown is never taken to be Medium."""

import itertools

import pytest

from rules.analysis.contest import contest
from rules.analysis.escape import escape
from rules.analysis.odds import goal_odds
from rules.analysis.simulation import Forecast
from rules.analysis.work import finished
from rules.engine import MakeHold, MobMove
from rules.errors import Unknowable
from rules.games.d20.kinds import SIZES
from rules.text.figures import figure
from rules.text.table_talk import line_for_the_gm
from tests.support.table import ANA, BRON, CORA, Table

UNKNOWN = {"size": None}
TOTALS = {"strength": 14, "unarmed": 4, "touch_ac": 10, "grapple": 4}


def line(table, *move):
    return line_for_the_gm(*table.question(*move), table.preview(*move))


@pytest.mark.parametrize(
    ("game", "move"), [("5e", "grapple"), ("3.5", "trip"), ("pf1", "trip"), ("pf2", "grapple")]
)
@pytest.mark.parametrize(
    ("mine", "theirs", "is_open"),
    [
        (None, None, True),
        ("medium", None, True),
        (None, "large", True),
        ("gargantuan", None, False),
        (None, "diminutive", False),
        ("medium", "large", False),
    ],
)
def test_a_limit_on_size_is_put_to_the_gm_while_it_may_apply(game, move, mine, theirs, is_open):
    table = Table(game, {"size": mine}, {"size": theirs})
    words = ", unless it is more than one size larger than me."
    assert (words in line(table, ANA, move, BRON)) == is_open


def test_titan_wrestler_moves_the_limit_that_is_put_to_the_gm():
    table = Table("pf2", {"feats": ["titan-wrestler"]}, UNKNOWN)
    assert "unless it is more than two sizes larger than me" in line(table, ANA, "grapple", BRON)


def test_a_move_that_the_table_has_allowed_does_not_ask_about_its_limit_afterwards():
    move = {"name": "Coil", "success": {"hold": "coil"}}
    snake = {"moves": [move], "hold_types": [{"name": "coil", "size": "medium"}]}
    table = Table("5e", snake, UNKNOWN)
    (coil,) = [o.declared.do for o in table.options(ANA, BRON) if o.label == "Coil"]
    assert "unless it is too large for my coil" in line(table, ANA, coil, BRON)
    table.act(ANA, coil, BRON)
    assert (table.fight.unfinished, table.holds) == (None, [(ANA, BRON)])
    assert "This move does not count if Bron is too large for Ana’s coil." in table.told
    assert table.position.bounds == ()


def test_each_member_of_a_mob_logs_their_own_limit_and_no_size_is_inferred():
    table = Table("5e", {"side": "A", "size": "large"}, UNKNOWN, {"side": "A", "size": "tiny"})
    members = tuple([table.question(who, "grapple", BRON)[2] for who in (ANA, CORA)])
    table.rule(MobMove(members))
    table.answer(1, 1)
    assert (
        table.told.count("This move does not count if Bron is more than one size larger than") == 2
    )
    assert table.position.bounds == ()


def test_a_victim_who_is_too_large_is_not_logged_as_grabbed_or_tripped():
    bite = {"name": "bite", "natural": True, "bonus": 4, "damage": "1", "grab": True, "trip": True}
    table = Table("3.5", {"size": "large", "weapons": [bite]}, UNKNOWN)
    table.act(ANA, "attack", BRON, 15, 0, 0)
    assert table.fight.unfinished is None and "try to" not in table.told


def test_a_forecast_names_the_size_that_a_grapple_needs():
    table = Table("5e", {"side": "A"} | UNKNOWN, {"side": "B"})
    styles = {"A": "capture", "B": "capture"}
    forecast = Forecast(table.ruleset, table.position, styles, lambda sides: 1 + sides // 2)
    with pytest.raises(Unknowable, match="has no number for “Size”"):
        finished(forecast.play_one())


@pytest.mark.parametrize("move", ["trip", "bull-rush", "disarm"])
@pytest.mark.parametrize("known", [(), (ANA,), (BRON,)])
def test_35_odds_with_unknown_sizes_take_in_the_odds_of_every_size(move, known):
    def odds(mine, theirs):
        foe = TOTALS | {"size": theirs, "weapons": [{"name": "club", "bonus": 2}]}
        table = Table("3.5", TOTALS | {"size": mine}, foe)
        question = table.question(ANA, move, BRON, reaction="no")
        return None if table.ruleset.obstacle(*question[1:]) else finished(goal_odds(*question))

    whole = odds(*["large" if who in known else None for who in (ANA, BRON)])
    pairs = itertools.product(*[["large"] if who in known else SIZES for who in (ANA, BRON)])
    each = [found.low for found in itertools.starmap(odds, pairs) if found]
    assert min(each) < max(each)
    assert not (min(each) < whole.low or whole.high < max(each))


def a_bull_rush(mine, theirs):
    me = {"size": mine, "strength": 18, "feats": ["improved-bull-rush"]}
    return Table("3.5", me, {"size": theirs, "strength": 10}).question(ANA, "bull-rush", BRON)


def test_the_limit_of_a_35_bull_rush_takes_in_the_odds_of_every_pair_that_it_allows():
    whole = finished(figure(*a_bull_rush(None, None))).odds
    assert not finished(goal_odds(*a_bull_rush("medium", "large"))).low < whole.low
    assert whole.high == finished(goal_odds(*a_bull_rush("colossal", "fine"))).low


def test_a_contest_gives_no_one_chance_where_an_unknown_size_changes_it():
    with pytest.raises(Unknowable):
        finished(contest(*a_bull_rush("medium", None)))


def test_escape_odds_give_no_one_chance_against_an_unknown_grapple_bonus():
    table = Table("3.5", TOTALS, {"grapple": None})
    table.rule(MakeHold(BRON, ANA, "grapple"))
    with pytest.raises(Unknowable):
        finished(escape(table.ruleset, table.position, BRON, ANA))


def test_a_contest_does_not_take_a_pf1_fighter_to_be_tiny():
    table = Table("pf1", {"cmb": 4, "feats": ["improved-trip"]} | UNKNOWN, {"cmd": 15})
    table.rule(MakeHold(BRON, ANA, "grapple"))
    with pytest.raises(Unknowable):
        finished(contest(*table.question(ANA, "escape", BRON)))
    # Nobody Tiny may trip a Medium foe.
    assert finished(contest(*table.question(ANA, "trip", BRON))).chance.percent() == "60%"


def test_a_35_trip_names_the_size_that_the_total_lacks():
    table = Table("3.5", TOTALS | UNKNOWN, TOTALS | {"footing": None})
    modifier = "my special size modifier (+4 for each size above Medium, −4 for each below)"
    assert f"I roll d20 + {modifier} + 2 against" in line(table, ANA, "trip", BRON)
    table.act(ANA, "trip", BRON, 19, 12, reaction="no")
    assert table.asked.startswith(
        "Ana rolled 12, for a total of 14, before adding Ana’s special size modifier (+4 for each"
    )


def test_the_size_of_an_enlarged_fighter_is_asked_as_it_is_at_present():
    table = Table("pf1", {"cmb": 4} | UNKNOWN, {"cmd": 15})
    table.rule(MakeHold(BRON, ANA, "grapple"))
    table.mark(ANA, "enlarged")
    table.act(ANA, "escape", BRON)
    assert table.asked == "Is Ana Tiny or smaller at present?"


def test_whatever_follows_from_an_unknown_size_is_unknown():
    sheet = Table("3.5", {"bab": 3} | UNKNOWN, {}).position.fighter(ANA).sheet
    assert (sheet.grapple, sheet.unarmed, sheet.touch_ac, sheet.fists().damage) == (None,) * 4


@pytest.mark.parametrize(("answer", "holds"), [(1, [(ANA, BRON)]), (0, [])])
def test_a_beast_asks_once_whether_its_victim_is_small_enough(answer, holds):
    bite = {"name": "bite", "bonus": 4, "damage": "1", "grab": {"dc": 12, "size": "medium"}}
    table = Table("5e", {"weapons": [bite], "attacks": 2}, UNKNOWN)
    table.act(ANA, "attack", BRON, 15)
    assert table.asked == "Is Bron Medium or smaller?"
    table.answer(answer)
    assert table.holds == holds
    table.act(ANA, "attack", BRON, 15)
    assert table.fight.unfinished is None


@pytest.mark.parametrize(
    ("edition", "mine", "theirs", "words"),
    [
        ("2024", {}, None, "half of {} (or all of it, for a victim who is Tiny or at least two"),
        ("2014", {}, None, "half of {} (or all of it, for a victim who is at least two sizes"),
        ("2024", {"feats": ["grappler"]}, None, "half of {} (or all of it, for a victim who is no"),
        ("2024", UNKNOWN, "tiny", "all of {}."),
        ("2024", UNKNOWN, "colossal", "half of {}."),
    ],
)
def test_a_5e_drag_gives_both_speeds_while_either_may_apply(edition, mine, theirs, words):
    table = Table("5e", mine, {"size": theirs}, edition=edition)
    table.rule(MakeHold(ANA, BRON, "grapple"))
    table.act(ANA, "drag", BRON)
    assert words.format("Ana’s remaining movement") in table.told
