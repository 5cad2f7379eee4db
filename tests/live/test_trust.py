"""What a phone at the table can and cannot get the GM's device to do or to say."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import NOBODY, AddNote, GiveTurn, Rolled
from rules.engine.history.sharing import Mask
from rules.engine.syncing import views
from rules.engine.syncing.masks import with_masks
from rules.games.catalogue import RULESET_IDS
from rules.live import host
from rules.text.posts import for_players
from tests.rules.test_secrecy import HIDDEN
from tests.support.evening_probes import Evening, Phone
from tests.support.play_probes import random_declaration

ANA, BRON, CADE = 1, 2, 3


def seated(game="osr", seed=1):
    """A calm table, at which it is Ana's turn."""
    table = Evening(game, seed)
    table.gm.play(GiveTurn(ANA))
    table.settle()
    for phone in table.phones:
        phone.own_dice = False
        phone.act()
    table.settle()
    return table


def passing(table, who):
    return table.gm.fight.ruleset.schema.declaration.record(who, "pass")


def ask(table, phone, seat, move, device=""):
    """Send the GM's device a request that the page would never make."""
    time = phone.view.position.time()
    view = views.with_request(phone.view, (phone.guest.device, 1), seat, time, move)
    phone.guest.exchange.add_news()
    text = phone.guest.report(views.as_sent(view), False)
    head, requests = text.split("\n")
    requests = requests.replace(phone.guest.device, device or phone.guest.device)
    table.gm.host.hear(phone.name, f"{head}\n{requests}")
    table.settle()
    return text


@pytest.mark.parametrize("place", [1, 3], ids=["a player", "a watcher"])
@pytest.mark.parametrize("device", ["", "ana"])
def test_a_phone_cannot_act_for_anothers_seat(place, device):
    table = seated()
    before = table.gm.fight.position
    ask(table, table.phones[place], ANA, passing(table, ANA), device)
    assert table.gm.fight.position == before
    ask(table, table.phones[0], ANA, passing(table, ANA))
    assert table.gm.fight.position != before


def test_a_phone_cannot_take_a_seat_that_is_taken_or_a_foes_or_anothers_receipt():
    table = seated()
    for seat in (ANA, BRON, 99):
        table.phones[3].guest.ask_for(table.gm.fight.id, seat)
        table.settle()
        assert table.phones[3].seat in (NOBODY, None)
    twin = Phone("ANA", table.luck)
    table.gm.host.hear("another key", twin.guest.report(None, True))
    assert len(table.gm.host.phones) == 4


def test_an_old_request_cannot_be_replayed_even_after_the_gms_reload():
    table = seated()
    report = ask(table, table.phones[0], ANA, passing(table, ANA))
    table.gm.travel(table.gm.fight.undo())
    table.gm.reload()
    renumbered = json.loads(report.partition("\n")[0])
    renumbered[1] += 1000
    for text in (report, json.dumps(renumbered) + "\n" + report.partition("\n")[2]):
        table.gm.host.hear("Ana", text)
        table.gm.messages()
        assert table.gm.fight.position.actor == ANA


def test_a_gms_edit_is_no_request():
    table = seated()
    phone, before = table.phones[0], table.gm.fight
    phone.request(passing(table, ANA), ())
    head, line = phone.guest.report(phone.view, False).split("\n")
    (request,) = json.loads(line)
    request[7] = ["condition", BRON, "dead", 1]
    table.gm.host.hear("Ana", f"{head}\n{json.dumps([request])}")
    table.gm.messages()
    assert table.gm.fight == before


ANY_JSON = st.recursive(
    st.none() | st.integers(-2, 120) | st.sampled_from(["", "ask", "grab", "x" * 70, 10**20, 0.5]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=6,
)


def places_in(data):
    for place, item in enumerate(data):
        yield data, place
        if isinstance(item, list):
            yield from places_in(item)


@pytest.mark.slow
@pytest.mark.parametrize("game", RULESET_IDS)
@settings(max_examples=150)
@given(seed=st.integers(0, 5), place=st.integers(0, 200), value=ANY_JSON)
def test_a_report_with_any_one_value_changed_never_breaks_the_gms_device(game, seed, place, value):
    table = seated(game, seed)
    phone = table.phones[0]
    phone.request(random_declaration(phone.view, table.luck), (("1d20 attack", (5,)),))
    lines = [json.loads(line) for line in phone.guest.report(phone.view, False).split("\n")]
    places = list(places_in(lines))
    holder, index = places[place % len(places)]
    holder[index] = value
    table.gm.host.hear("Ana", "\n".join(map(json.dumps, lines)))
    table.gm.messages()
    table.gm.reload()


@pytest.mark.parametrize("game", RULESET_IDS)
def test_no_update_holds_a_hidden_number_or_a_private_note(game):
    table, seen = Evening(game, 4), 0
    table.gm.play(AddNote("The ogre is a spy."))
    for _ in range(200):
        table.step()
        assert not [text for _, _, text in table.in_flight if "spy" in text]
        if table.gm.fight.sharing.masks:
            table.gm.fight = replace(
                table.gm.fight, sharing=replace(table.gm.fight.sharing, masks=())
            )
            table.in_flight, table.retained = [], {}
            table.phones = [Phone(phone.name, table.luck) for phone in table.phones]
            table.gm.host.phones = []
        for view in [phone.view for phone in table.phones if phone.view]:
            foes = [fighter for fighter in view.position.fighters if fighter.side != "Party"]
            assert not [
                n for f in foes for n in HIDDEN[game].split() if getattr(f.sheet, n) is not None
            ]
            rolls = [
                item for entry in view.entries for item in entry.log if isinstance(item, Rolled)
            ]
            assert all((roll.need, roll.terms) == (None, ()) for roll in rolls)
            seen += len(rolls)
    assert seen


def test_a_phone_that_is_too_far_behind_has_a_marked_gap(monkeypatch):
    monkeypatch.setattr(host, "MOST_ENTRIES", 15)
    table = Evening("osr", 1)
    for count in range(30):
        table.gm.play(AddNote(f"Note {count}", True))
    table.settle()
    logs = [entry.log for entry in table.phones[0].view.past()]
    assert (
        len(logs) == table.gm.fight.cursor and list(map(bool, logs[-16:])) == [False] + [True] * 15
    )


def test_a_phone_that_slept_through_undone_entries_is_sent_those_in_their_place():
    table = seated()
    for count in range(4):
        table.gm.play(AddNote(f"Old {count}", True))
    table.settle()
    phone = table.phones[0]
    phone.is_awake = False
    for _ in range(4):
        table.gm.travel(table.gm.fight.undo())
    for count in range(4):
        table.gm.play(AddNote(f"New {count}", True))
    table.settle()
    assert phone.view.past() == for_players(table.gm.fight, "Party").past()


def test_a_phone_keeps_its_early_log_when_the_rest_is_sent_again(monkeypatch):
    monkeypatch.setattr(host, "MOST_ENTRIES", 15)
    table = seated()
    for count in range(30):
        table.gm.play(AddNote(f"Note {count}", True))
        table.settle()
    table.gm.fight = with_masks(table.gm.fight, [Mask(BRON, "Bron", "Shape")], "gm")
    table.settle()
    assert all(entry.log for entry in table.phones[0].view.past())


def test_updates_are_alike_whatever_a_masked_foes_real_name_is():
    def updates(name):
        table = Evening("osr", 1)
        fight = table.gm.fight
        fighters = [replace(f, name=name) if f.id == BRON else f for f in fight.position.fighters]
        fight = replace(fight, position=replace(fight.position, fighters=tuple(fighters)))
        table.gm.fight = with_masks(fight, [Mask(BRON, name, "Shape")], "gm")
        table.settle()
        return table.retained

    assert updates("Vampire") == updates("Lich")
