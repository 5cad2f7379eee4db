"""The relay that `serve` embeds passes Clinch's messages, and keeps to its limits."""

import socket
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.mqtt_client import Client, publishing
from tests.support.relays import Embedded
from web.site import relay, relay_socket

SITE = {"index.html": b'<html data-version="1" data-relay="">', "sw.js": b"1", "_headers": b""}


def topic(table, phone="gm"):
    return f"clinch/{table:020x}/{phone}"


@pytest.fixture
def running():
    running = Embedded(SITE)
    yield running
    running.stop()
    running.host.stop()


@pytest.fixture
def client(running):
    clients = []
    yield lambda: clients.append(Client(running.address)) or clients[-1]
    for each in clients:
        each.close()


def test_it_shares_the_sites_port_and_opens_no_other(running, client):
    listener, sender = client(), client()
    listener.subscribe(topic(1))
    sender.publish(topic(1), b"x" * 60_000)
    sender.publish(topic(1), b"end")
    assert listener.until(b"end") == [(topic(1), b"x" * 60_000)]
    assert b'data-relay="mqtt"' in urlopen(running.host.url).read()
    assert [server.instance for server in running.relay.broker._servers.values()] == [None]
    with pytest.raises(HTTPError, match="426"):
        urlopen(running.host.url + "mqtt")


def test_what_is_retained_reaches_only_its_own_subscriber_until_it_is_cleared(client):
    gm, phone = client(), client()
    phone.subscribe(topic(1))
    gm.publish(topic(1), b"view", retain=True)
    gm.retained_on()
    assert client().retained_on(topic(2)) == []
    assert client().retained_on(topic(1)) == [(topic(1), b"view")]
    gm.publish(topic(1), b"", retain=True)
    gm.retained_on()
    assert client().retained_on(topic(1)) == []


@pytest.mark.parametrize("wanted", ["#", "clinch/#", "clinch/+/gm", "$SYS/broker", "lights/on"])
def test_nobody_can_listen_to_everything_or_use_it_for_something_else(client, wanted):
    assert not client().subscribe(wanted)


def test_a_client_has_only_a_few_subscriptions(client):
    one = client()
    assert [one.subscribe(topic(n)) for n in range(6)] == [True] * 4 + [False] * 2


def test_a_message_that_is_too_large_ends_only_its_own_connection(client):
    listener, sender = client(), client()
    listener.subscribe(topic(1))
    with pytest.raises(ConnectionClosed):
        sender.publish(topic(1), b"x" * (relay_socket.MOST_BYTES + 1))
        sender.retained_on()
    client().publish(topic(1), b"end")
    assert listener.until(b"end") == []


@pytest.mark.parametrize(("limit", "most"), [("MOST_RETAINED", 2), ("MOST_RETAINED_BYTES", 25)])
def test_the_oldest_retained_messages_make_room(client, monkeypatch, limit, most):
    monkeypatch.setattr(relay, limit, most)
    gm = client()
    for table in (1, 2, 1, 3):
        gm.publish(topic(table), b"x" * 10, retain=True)
    gm.retained_on()
    assert [each for each, _ in client().retained_on(*map(topic, (1, 2, 3)))] == [
        topic(1),
        topic(3),
    ]


@pytest.mark.parametrize("is_mqtt", [True, False])
def test_a_client_that_sends_too_fast_waits_and_loses_nothing(client, monkeypatch, is_mqtt):
    waits, sleep = [], relay_socket.asyncio.sleep
    monkeypatch.setattr(relay_socket, "BYTES_A_SECOND", 1)
    monkeypatch.setattr(relay_socket, "BURST_BYTES", 50_000)

    async def noted(seconds):
        waits.append(seconds)
        await sleep(0)

    listener, sender = client(), client()
    listener.subscribe(topic(1))
    monkeypatch.setattr(relay_socket, "sleep", noted)
    for _ in range(10):
        sender.socket.send(publishing(topic(1), b"x" * 10_000) if is_mqtt else "x" * 10_000)
    sender.publish(topic(1), b"end")
    assert len(listener.until(b"end")) == 10 * is_mqtt
    assert max(waits) > 50_000


def test_a_last_will_is_retained_only_on_clinchs_topics(running, client):
    listener = client()
    listener.subscribe(topic(1))
    for will in ("lights/on", topic(1)):
        Client(running.address, will).close()
    listener.until(b"gone")
    listener.retained_on()
    assert list(running.relay.broker.retained_messages) == [topic(1)]


def test_there_are_only_so_many_connections(client, monkeypatch):
    monkeypatch.setattr(relay, "MOST_CONNECTIONS", 1)
    first = client()
    with pytest.raises(Exception, match="(?i)http|closed|reset"):
        client()
    assert first.retained_on() == []


def test_a_silent_connection_is_closed(client, monkeypatch):
    monkeypatch.setattr(relay_socket, "SILENT_SECONDS", 0.5)
    with pytest.raises(ConnectionClosed):
        client().until(b"never")


@pytest.mark.parametrize("junk", [b"\xff" * 50, publishing(topic(1), b"x" * 100)[:30], "text"])
def test_junk_harms_nobody_else(running, client, junk):
    broken = client()
    broken.socket.send(junk)
    broken.socket.socket.shutdown(socket.SHUT_RDWR)
    assert client().retained_on(topic(1)) == []
