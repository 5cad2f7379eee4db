"""The GM's device takes from a player's request only what is theirs to give."""

from dataclasses import replace

import pytest

from rules.engine import AddNote, ChangeMeter, PlayerRequest, counted_on, stamped
from rules.engine.history.recorded_run import nobody_answers
from rules.engine.syncing.authority import Authority
from rules.engine.syncing.requests import revision, sharing_of
from rules.formats import save
from tests.support.table import ANA, BRON, CORA, Table

GM = Authority("gm", lambda roll: [1] * roll.count, nobody_answers)


def shared(game, *sheets, **settings):
    sheets = sheets or ({"side": "Party"}, {"side": "Foes"}, {"side": "Party"})
    table = Table(game, *sheets, **settings)
    fight = replace(table.fight, players_side="Party")
    table.fight = replace(fight, sharing=sharing_of(fight))
    return table


def request(table, move, *answers, seat=ANA, number=1, **more):
    fight = table.fight
    seen = (revision(fight), fight.cursor, fight.position.time())
    return replace(PlayerRequest("phone", number, number - 1, seat, *seen, move, answers), **more)


def refusal(fight):
    return fight.sharing.receipt("phone").refusal


def by_the_gm(fight, move):
    return GM.after_change(fight, stamped(fight.play(move), "gm"), move)


@pytest.mark.parametrize(
    ("game", "seat", "move", "reason"),
    [
        ("osr", BRON, (BRON, "pass"), "does not play that fighter"),
        ("osr", CORA, (ANA, "pass"), "Only the GM, or Ana’s player, can act for Ana"),
        ("osr", CORA, (CORA, "pass"), "It is Ana’s turn"),
        ("osr", ANA, (ANA, "vanish"), "is not an action"),
        ("osr", ANA, (ANA, "attack", 99), "not in the fight"),
        ("mists", CORA, (CORA, "skip-to"), "Only the GM can move the clock on"),
    ],
)
def test_a_move_that_is_not_the_players_to_make_changes_nothing(game, seat, move, reason):
    table = shared(game)
    fight = GM.receive(table.fight, (request(table, table.declaration(*move), seat=seat),))
    assert (fight.position, fight.cursor) == (table.position, table.fight.cursor)
    assert reason in refusal(fight) and revision(fight) > revision(table.fight)


@pytest.mark.parametrize("dice", [(21,), (0,), (20, 20), ()])
def test_dice_that_cannot_be_are_refused(dice):
    table = shared("osr")
    attack = table.declaration(ANA, "attack", BRON)
    signature = table.fight.play(attack).question().signature()
    fight = GM.receive(table.fight, (request(table, attack, (signature, dice)),))
    assert (fight.position, fight.unfinished) == (table.position, None)
    assert refusal(fight).startswith("Attack was not played.")


def test_a_player_makes_neither_the_foes_choice_nor_the_foes_roll():
    table = shared("mists")
    attack = table.declaration(ANA, "attack", BRON, defence="none")
    fight = GM.receive(table.fight, (request(table, attack, ("ask-detail", (0,))),))
    assert fight.question().who == BRON
    table = shared("5e")
    grapple = table.declaration(ANA, "grapple", BRON, defence="dexterity")
    save_roll = table.fight.play(replace(grapple, defence="")).question()
    fight = GM.receive(table.fight, (request(table, grapple, (save_roll.signature(), (1,))),))
    assert fight.question() == save_roll


def test_later_moves_wait_for_the_gms_answer_even_through_a_reload():
    foe = {"side": "Foes", "weapon": {"name": "axe"}}
    table = shared("pf1", {"side": "Party"}, {"side": "Party"}, foe)
    requests = [request(table, table.declaration(ANA, "trip", CORA))]
    requests.append(request(table, table.declaration(BRON, "end-turn"), seat=BRON, number=2))
    fight = GM.receive(table.fight, requests)
    fight = save.resumed(replace(save.read_head(save.head_line(fight)), entries=(), first=0))
    assert (fight.question().who, fight.position.actor) == (CORA, ANA)
    fight = GM.after_answer(fight, stamped(fight.answer(0, GM.supply(fight)), "gm"))
    assert (fight.position.actor, fight.sharing.requests, refusal(fight)) == (CORA, (), "")


def test_a_move_that_the_gm_calls_off_is_refused_with_those_after_it():
    table = shared("pf1", {"side": "Party"}, {"side": "Foes", "weapon": {"name": "axe"}})
    moves = [table.declaration(ANA, "trip", BRON), table.declaration(ANA, "end-turn")]
    fight = GM.receive(table.fight, [request(table, m, number=n) for n, m in enumerate(moves, 1)])
    fight = GM.after_change(fight, fight.cancel())
    assert fight.position == table.position
    assert "The GM called it off. The moves after it were not played" in refusal(fight)


@pytest.mark.parametrize("edit", [AddNote("Rain"), ChangeMeter(BRON, "hp", 3)])
def test_an_edit_does_not_make_a_request_stale_and_an_undo_does(edit):
    table = shared("osr")
    passing, edited = request(table, table.declaration(ANA, "pass")), by_the_gm(table.fight, edit)
    assert GM.receive(edited, (passing,)).position.actor == BRON
    undone = GM.after_undo(edited, counted_on(edited.undo(), "gm"))
    assert "The GM has undone" in refusal(GM.receive(undone, (passing,)))


def test_of_two_phones_in_one_seat_the_first_to_arrive_is_played():
    table = shared("pf2")
    strike = request(table, table.declaration(ANA, "attack", BRON))
    fight = GM.receive(table.fight, (replace(strike, device="other"), strike))
    assert fight.cursor == table.fight.cursor + 1
    assert "Another move was made for Ana first" in refusal(fight)


def test_a_move_that_replaces_one_that_the_gm_already_has_is_refused():
    table = shared("pf2")
    first = request(table, table.declaration(ANA, "attack", BRON))
    fight = GM.receive(table.fight, (first, replace(first, number=2)))
    assert fight.cursor == table.fight.cursor + 1
    assert "already had the move that you took back" in refusal(fight)


def test_an_answer_is_used_only_for_the_question_that_its_player_saw():
    table = shared("mists", {"side": "Foes", "dexterity": 18}, {"side": "Party"})
    attack = table.declaration(ANA, "attack", BRON, defence="ask")
    table.fight = GM.after_change(table.fight, table.fight.play(attack), attack)
    dodge = request(table, None, ("reply", (1,)), seat=BRON)
    assert GM.receive(table.fight, (dodge,)).question() != table.fight.question()
    called_off = GM.after_change(table.fight, table.fight.cancel())
    again = GM.after_change(called_off, called_off.play(attack), attack)
    fight = GM.receive(again, (dodge,))
    assert fight.question() == again.question() and "no longer open" in refusal(fight)


def test_a_refusal_tells_no_hidden_number():
    def refused(vigor):
        table = shared(
            "mists", {"side": "Foes", "dexterity": 20, "vigor": vigor}, {"side": "Party"}
        )
        table.act(ANA, "grapple", BRON, 1)
        table.act(BRON, "skip-to")
        escape = table.declaration(BRON, "break-hold", ANA)
        return refusal(GM.receive(table.fight, (request(table, escape, seat=BRON),)))

    assert "secure" in refused(25) and refused(25) == refused(29)


def test_a_refusal_outlasts_the_same_phones_move_for_another_seat():
    table = shared("osr", {"side": "Party"}, {"side": "Party"}, {"side": "Foes"})
    requests = [request(table, table.declaration(ANA, "pass"))]
    requests.append(request(table, table.declaration(BRON, "pass"), seat=BRON, number=2))
    fight = GM.receive(by_the_gm(table.fight, table.declaration(ANA, "pass")), requests)
    assert fight.position.actor == CORA and "made for Ana first" in refusal(fight)


def test_a_request_from_a_later_revision_is_refused_and_an_absurd_number_is_dropped():
    table = shared("osr")
    passing = request(table, table.declaration(ANA, "pass"))
    assert "has gone back" in refusal(GM.receive(table.fight, (replace(passing, revision=9),)))
    assert GM.receive(table.fight, (replace(passing, number=10**15),)) == table.fight
