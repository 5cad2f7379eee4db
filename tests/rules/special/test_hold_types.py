"""Hold types: what each field does, alone and beside other holds."""

import pytest

from tests.support.special import CLAW, KNIFE, in_every_game, in_pf2


@pytest.mark.parametrize(
    ("game", "arm", "conditions"),
    [
        ("5e", {"kind": "restrained"}, ["grappled", "restrained"]),
        ("5e", {"kind": "restrained", "thing": True}, ["restrained"]),
        ("5e", {"kind": "engulfed"}, ["engulfed", "restrained"]),
        ("5e", {"conditions": ["blinded"]}, ["blinded", "grappled"]),
        ("pf2", {"kind": "restrained"}, ["restrained"]),
        ("pf2", {"kind": "engulfed"}, ["engulfed", "grabbed"]),
        ("pf2", {"kind": "entangled"}, ["immobilized"]),
        ("pf2", {"kind": "tethered"}, []),
    ],
)
def test_what_a_hold_makes_its_victim_until_they_escape(fight, seized, ana, arm, conditions):
    seized(dc=13, **arm)
    assert ana.conditions == conditions
    ana.does("escape", 13)
    assert (fight.needs, fight.holds, ana.conditions) == ([13], [], [])


def test_the_plain_grapple_has_the_type_called_hand(mon, ana, bron):
    mon.has(hold_types=[{"name": "hand", "kind": "restrained", "size": "medium", "dc": 20}])
    bron.has(size="large")
    mon.cannot("grapple", bron, because="too large for Mon’s hand")
    mon.does("grapple", ana, 1)
    assert (ana.conditions, ana.odds("escape")) == (["grappled", "restrained"], "1/20")


@in_every_game
def test_a_thing_holds_on_when_its_maker_falls(fight, seized, mon, ana, bron):
    mon.has(hp=1)
    seized(thing=True, dc=12)
    bron.does("attack", mon, 15, 6)
    assert (mon.conditions, len(fight.holds)) == (["down"], 1)


@in_every_game
@pytest.mark.parametrize("is_a_move", [True, False])
def test_and_goes_on_hurting(knows, mon, ana, in_turns, is_a_move):
    squeeze = {"cost": "turn-start", "target": "held", "held_by": "arm", "success": {"damage": "2"}}
    arm = {"thing": True, "when": "turn-start"} | ({} if is_a_move else {"damage": "2"})
    knows(arm, **(squeeze if is_a_move else {}))
    mon.does("seize", ana)
    mon.does("something-else", what={"name": "Nap", "effect": {"name": "asleep"}})
    ana.does("end-turn")
    assert ana.hp == 28


@in_every_game
def test_a_web_is_easy_to_hit_whatever_its_maker_wears(seized, mon, bron):
    mon.has(ac=25)
    seized(thing=True, cut=5)
    assert bron.odds("cut") == "4/5"


@pytest.mark.parametrize("game", ["3.5", "pf1", "pf2"])
def test_one_with_no_body_can_still_cast_a_web(fight, seized, mon, ana):
    mon.has(bodiless=True)
    seized(thing=True)
    assert len(fight.holds) == 1


@in_every_game
def test_size_and_limbs_limit_a_hold(knows, mon, ana, bron):
    knows({"size": "medium", "limbs": 1})
    bron.has(size="large")
    mon.cannot("seize", bron, because="too large for Mon’s arm")
    mon.does("seize", ana)
    mon.cannot("seize", bron, because="no arm free")


@pytest.mark.parametrize("larger", ["Ana", "Bron"])
def test_a_large_victim_may_take_all_the_room(fight, seized, mon, ana, bron, larger):
    seized(kind="engulfed", fills="large")
    assert len(fight.report({"who": "Mon", "do": "seize", "target": "Bron"})["holds"]) == 2
    (ana if larger == "Ana" else bron).has(size="large")
    mon.cannot("seize", bron, because="no arm free")


def test_a_hold_may_need_two_hits_in_one_turn(fight, knows, mon, ana):
    knows({"hits": 2}, cost="on-hit", success={"hold": "arm"})
    mon.does("attack", ana, 10, 1)
    fight.next_round()
    mon.does("attack", ana, 10, 1)
    assert fight.holds == []
    mon.does("attack", ana, 10, 1)
    assert fight.holds == [("Mon", "Ana")]


@pytest.mark.parametrize("game", ["pf1", "pf2"])
@pytest.mark.parametrize("lasts", [True, False])
def test_a_hold_may_last_without_being_kept_up(fight, seized, lasts):
    seized(lasts=lasts)
    fight.next_round()
    fight.next_round()
    assert bool(fight.holds) == lasts


@pytest.mark.parametrize("game", ["3.5", "pf1"])
@pytest.mark.parametrize("unhindered", [True, False])
def test_a_holder_may_not_count_as_grappling(seized, mon, unhindered):
    seized(unhindered=unhindered)
    assert bool(mon.conditions) != unhindered


@pytest.mark.parametrize(
    ("game", "arm", "odds"),
    [
        ("5e", {"dc": 15}, "4/5"),
        ("5e", {"dc": 15, "escape": "skill"}, "11/20"),
        ("5e", {"strength_dc": 15, "escape": "none"}, "2/5"),
        ("5e", {"strength_dc": 15}, "2/5"),
        ("5e", {"escape": "no-roll", "kind": "engulfed"}, "1/1"),
        ("5e", {"dc": 15, "hinders": ["escapes"], "hinders_by": "disadvantage"}, "16/25"),
        ("pf2", {"dc": 15}, "4/5"),
        ("pf2", {"dc": 15, "escape": "skill"}, "11/20"),
        ("pf2", {"escape": "no-roll"}, "1/1"),
        ("pf2", {"dc": 15, "hinders": ["escapes"], "hinders_by": -2}, "7/10"),
    ],
)
def test_the_ways_to_escape(seized, ana, game, arm, odds):
    ana.has(athletics=5, acrobatics=10, **({"strength": 14} if game == "5e" else {}))
    seized(**arm)
    assert ana.odds("escape") == odds


@pytest.mark.parametrize("game", ["5e", "pf2"])
def test_some_holds_allow_no_check_and_no_helper(seized, mon, ana, bron):
    seized(escape="none")
    ana.cannot("escape", because="cannot get anyone free")
    bron.cannot("pull-off", mon, victim="Ana", because="No hold allows that")


@pytest.mark.parametrize("game", ["5e", "pf2"])
@pytest.mark.parametrize(("face", "holds"), [(11, 1), (12, 0)])
def test_a_helper_can_pull_a_victim_out_and_be_burnt(fight, knows, mon, ana, bron, face, holds):
    knows({"kind": "engulfed", "dc": 12, "helpers": True, "burns": "1d6"})
    mon.does("seize", ana)
    bron.does("pull-off", face, 4)
    assert (len(fight.holds), bron.hp) == (holds, 26)


@in_every_game
def test_a_limb_can_be_cut_by_damage_that_adds_up(fight, seized, mon, ana, bron):
    seized(cut=8, ac=14)
    bron.does("cut", 13)
    bron.does("cut", 14, 6)
    assert fight.holds
    bron.does("cut", 14, 2)
    assert (fight.holds, mon.hp) == ([], 50)


@pytest.mark.parametrize("game", ["3.5", "pf1", "pf2"])
def test_hardness_comes_off_each_blow(fight, seized, bron):
    seized(thing=True, cut=2, hardness=5)
    bron.does("cut", 12, 6)
    assert fight.holds
    bron.does("cut", 12, 6)
    assert not fight.holds


@pytest.mark.parametrize(("shares", "hp"), [("half", 28), ("rest", 27)])
def test_a_holder_may_share_its_wounds(seized, mon, ana, bron, shares, hp):
    seized(shares=shares)
    bron.does("attack", mon, 10, 5)
    assert (mon.hp, ana.hp) == (48, hp)


@in_every_game
def test_a_hold_may_bar_a_weapon_even_in_a_move(knows, mon, ana):
    knows({"bars": "claw"}, roll="attack", weapon="claw")
    mon.does("seize", ana)
    mon.cannot("attack", ana, weapon="claw", because="cannot be used while")
    mon.cannot("trick", ana, because="cannot be used while")


@pytest.mark.parametrize(("edge", "odds"), [(2, "13/20"), ("advantage", "319/400"), ("hit", "1/1")])
def test_a_hold_may_favour_one_weapon(seized, mon, ana, edge, odds):
    mon.has(weapons=[CLAW, KNIFE])
    seized(edge=edge, favours="claw")
    assert [mon.odds("attack", ana, weapon=w) for w in ("claw", "knife")] == [odds, "11/20"]


@pytest.mark.parametrize("game", ["5e", "pf2"])
def test_another_limb_does_not_weaken_a_hold(knows, mon, ana):
    knows({"kind": "restrained"}, success={"hold": "claw"})
    mon.does("seize", ana)
    mon.does("trick", ana)
    assert "restrained" in ana.conditions


def test_a_victim_is_pulled_out_of_a_web_while_its_maker_holds_on(fight, knows, mon, ana, bron):
    knows({"thing": True, "helpers": True, "escape": "no-roll"}, success={"hold": "claw"})
    mon.does("seize", ana)
    mon.does("trick", ana)
    bron.does("pull-off", mon, victim="Ana")
    assert [hold.get("thing") for hold in fight.report()["holds"]] == [None]


@pytest.mark.parametrize(("game", "words"), [("5e", "the movement"), ("pf2", "3 actions in all")])
def test_leaving_a_body_takes_work(fight, knows, mon, ana, bron, game, words):
    knows(success={"hold": "stomach"})
    mon.has(hp=1)
    mon.does("trick", ana)
    bron.does("attack", mon, 12, 1)
    assert words in fight.log
    assert ("in-a-body" in ana.conditions) == (game == "pf2")


@pytest.mark.parametrize("game", ["3.5", "pf1"])
def test_a_limb_can_be_pulled_off_beside_an_older_web(fight, mon, ana, bron, game):
    kinds = [{"name": "web", "thing": True, "kind": "entangled"}, {"name": "arm"}]
    mon.has(
        hold_types=[kind | {"helpers": True, "escape": "no-roll"} for kind in kinds],
        moves=[{"name": f"Use {name}", "success": {"hold": name}} for name in ("web", "arm")],
    )
    mon.does("use-web", ana)
    mon.does("use-arm", ana)
    bron.does("pull-off", mon, victim="Ana")
    assert [hold.get("thing") for hold in fight.report()["holds"]] == ["web"]


@pytest.mark.parametrize("game", ["pf1"])
def test_another_limbs_grab_keeps_a_grapple_going_after_a_pin(fight, mon, ana, game):
    kinds = [{"name": "coil", "kind": "pinned", "conditions": ["blinded"]}, {"name": "claw"}]
    moves = [{"name": f"Use {name}", "success": {"hold": name}} for name in ("coil", "claw")]
    mon.has(hold_types=kinds, moves=moves)
    mon.does("use-coil", ana)
    fight.next_round()
    mon.does("use-claw", ana)
    fight.next_round()
    assert ana.conditions == ["blinded", "grappled"]
    mon.does("release", ana)
    assert ana.conditions == []


@pytest.mark.parametrize("game", ["3.5"])
def test_one_roll_against_every_holder_has_each_holds_penalty(mon, ana, bron, game):
    grip = {"name": "Grip", "success": {"hold": "arm"}}
    mon.has(moves=[grip], hold_types=[{"name": "arm", "hinders": ["escapes"], "hinders_by": -8}])
    bron.has(moves=[grip], hold_types=[{"name": "arm"}])
    for holder in (mon, bron):
        holder.does("grip", ana)
    assert ana.odds("escape", bron) == ana.odds("escape", mon)


@pytest.mark.parametrize("game", ["pf1", "pf2", "5e"])
def test_one_holds_penalty_is_not_on_an_escape_from_another(mon, ana, bron, game):
    grip = {"name": "Grip", "success": {"hold": "arm"}}
    mon.has(moves=[grip], hold_types=[{"name": "arm", "hinders": ["escapes"], "hinders_by": -4}])
    bron.has(moves=[grip], hold_types=[{"name": "arm"}])
    for holder in (mon, bron):
        holder.does("grip", ana)
    hindered = ana.odds("escape", bron)
    mon.has(hold_types=[{"name": "arm"}])
    assert hindered == ana.odds("escape", bron)


def test_a_thing_that_is_called_a_hand_takes_none(fight, mon, ana, bron):
    mon.has(
        weapons=[{"name": "staff"}],
        hold_types=[{"name": "great hand", "thing": True}],
        moves=[
            {"name": f"Use {name}", "success": {"hold": name}} for name in ("hand", "great hand")
        ],
    )
    mon.does("use-hand", ana)
    mon.does("use-great-hand", bron)
    assert len(fight.holds) == 2


@pytest.mark.parametrize("game", ["3.5"])
def test_a_webs_penalty_is_not_on_an_escape_from_a_grapple(mon, ana, bron, game):
    web = {"name": "web", "thing": True, "kind": "entangled"}
    mon.has(moves=[{"name": "Spin", "success": {"hold": "web"}}], hold_types=[web])
    bron.has(moves=[{"name": "Grip", "success": {"hold": "hand"}}])
    mon.does("spin", ana)
    bron.does("grip", ana)
    usual = ana.odds("escape", bron)
    mon.has(hold_types=[web | {"hinders": ["escapes"], "hinders_by": -4}])
    assert ana.odds("escape", bron) == usual


# Holders who cannot act, and grabs that are left out


def _gulps(swallower, victim):
    swallower.has(moves=[{"name": "Gulp", "success": {"hold": "stomach"}}])
    swallower.does("gulp", victim)


def _blasts(caster, target):
    caster.does(
        "something-else", 6, what={"name": "Blast", "targets": [target.name], "dice": "1d6"}
    )


@in_every_game
def test_a_sleeping_swallower_keeps_its_victim_until_it_is_felled(fight, mon, ana, bron):
    mon.has(hp=1)
    _gulps(mon, ana)
    fight.give("asleep", mon)
    assert fight.holds == [("Mon", "Ana")]
    _blasts(bron, mon)
    assert fight.holds == []


@pytest.mark.parametrize("game", ["3.5", "pf1", "pf2"])
def test_a_sleeper_does_not_hold_one_who_has_climbed_out(fight, mon, ana, bron, game):
    _gulps(mon, ana)
    fight.give("asleep", mon)
    ana.does("escape", *[20] * (game != "3.5"))
    assert fight.holds == []


@in_every_game
def test_one_who_is_let_out_of_a_swallowed_swallower_is_in_the_other(fight, mon, ana, bron):
    bron.has(hp=1)
    _gulps(bron, ana)
    _gulps(mon, bron)
    _blasts(ana, bron)
    assert fight.holds == [("Mon", "Ana"), ("Mon", "Bron")]
    assert "swallowed" in ana.conditions


@pytest.mark.parametrize(("game", "dice"), [("3.5", (20, 1)), ("pf1", (20,)), ("pf2", (20,))])
def test_so_is_one_who_escapes_from_it(fight, mon, ana, bron, dice):
    _gulps(bron, ana)
    _gulps(mon, bron)
    ana.does("escape", *dice)
    assert fight.holds == [("Mon", "Ana"), ("Mon", "Bron")]


@in_every_game
def test_a_thing_acts_once_in_the_round_in_which_its_maker_falls(fight, in_turns):
    """The maker's place in the order is between Cora's and Dag's."""
    cora = fight.join("Cora", hp=30)
    web = {"name": "web", "thing": True, "when": "turn-start", "damage": "2"}
    spin = {"name": "Spin", "cost": "free", "success": {"hold": "web"}}
    maker = fight.join("Maker", hp=1, moves=[spin], hold_types=[web])
    dag = fight.join("Dag")
    cora.does("end-turn")
    maker.does("spin", cora)
    maker.does("end-turn")
    dag.does("end-turn")
    _blasts(cora, maker)
    seen = []
    for fighter in (cora, dag, cora, dag):
        if fight.next == fighter.name:  # In fifth edition, the blast has ended Cora's turn.
            fighter.does("end-turn")
        seen.append(cora.hp)
    assert seen == [28, 28, 26, 26]


@pytest.mark.parametrize(
    ("game", "claw", "choice"),
    [
        ("3.5", {"grab": True}, {"grab": "none"}),
        ("pf1", {"grab": True}, {"grab": "none"}),
        ("pf2", {"traits": ["improved-grab"]}, {"spare": True}),
    ],
)
def test_a_grab_that_would_follow_a_hit_can_be_left_out(fight, mon, ana, claw, choice):
    mon.has(size="large", weapons=[CLAW | claw])
    mon.does("attack", ana, 15, 1, **choice)
    assert (ana.hp, fight.holds) == (29, [])


@in_pf2
def test_knockdown_can_follow_a_hit_whose_grab_is_left_out(mon, ana):
    mon.has(weapons=[CLAW | {"traits": ["improved-grab", "knockdown"]}])
    mon.does("attack", ana, 15, 1, spare=True)
    mon.does("knockdown", ana, 10)
    assert ana.conditions == ["prone"]


def test_a_holder_who_can_attack_nobody_else_makes_no_special_move_on_them(knows, mon, ana, bron):
    knows({"only_victim": True}, roll="attack", weapon="claw")
    mon.does("seize", ana)
    for move in ("trick", "seize"):
        mon.cannot(move, bron, because="nobody else")
    assert mon.chance("trick", ana) > 0
