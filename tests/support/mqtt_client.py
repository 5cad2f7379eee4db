"""Just enough of an MQTT client to watch and to test a relay, with nothing of amqtt in it."""

import secrets

from websockets.sync.client import connect

CONNECT, PUBLISH, SUBSCRIBE, SUBACK, PING, PONG = 0x10, 0x30, 0x82, 0x90, 0xC0, 0xD0


def _text(text):
    return len(text.encode()).to_bytes(2, "big") + text.encode()


def packet(kind, body=b""):
    size, length = len(body), b""
    while size > 127:
        size, length = size // 128, length + bytes([size % 128 + 128])
    return bytes([kind]) + length + bytes([size]) + body


def connecting(will=""):
    """`will` is the topic of a last will, which is to be retained."""
    flags, last = (b"\x26", _text(will) + _text("gone")) if will else (b"\x02", b"")
    body = b"\x04" + flags + b"\x00\x3c" + _text(secrets.token_hex(10)) + last
    return packet(CONNECT, _text("MQTT") + body)


def subscribing(topic):
    return packet(SUBSCRIBE, b"\x00\x01" + _text(topic) + b"\x00")


def publishing(topic, payload, retain=False):
    return packet(PUBLISH + retain, _text(topic) + payload)


def split(data):
    """Return the kind and the body of the first whole packet, and the rest. Or return None."""
    size = 0
    for place in range(1, min(5, len(data))):
        size += (data[place] % 128) << (7 * (place - 1))
        end = place + 1 + size
        if data[place] < 128:
            return (data[0], data[place + 1 : end], data[end:]) if end <= len(data) else None
    return None


def topic_and_payload(body):
    end = 2 + int.from_bytes(body[:2], "big")
    return body[2:end].decode(), body[end:]


class Client:
    def __init__(self, address, will=""):
        self.socket = connect(address, subprotocols=["mqtt"], proxy=None, max_size=None)
        self._unread, self.heard = b"", []
        self.socket.send(connecting(will))
        assert self._next() == (0x20, b"\x00\x00")

    def _next(self):
        while not split(self._unread):
            self._unread += self.socket.recv(30)
        kind, body, self._unread = split(self._unread)
        if kind & 0xF0 == PUBLISH:
            self.heard.append(topic_and_payload(body))
        return kind, body

    def subscribe(self, topic):
        """Return whether the relay allows it."""
        self.socket.send(subscribing(topic))
        while (found := self._next())[0] != SUBACK:
            pass
        return found[1][-1] != 0x80

    def publish(self, topic, payload, retain=False):
        self.socket.send(publishing(topic, payload, retain))

    def until(self, payload):
        """Return all that is heard before a message with this payload, and forget it."""
        while payload not in [each for _, each in self.heard]:
            self._next()
        heard, self.heard = self.heard, []
        return heard[: [each for _, each in heard].index(payload)]

    def retained_on(self, *topics):
        """Return what a new subscriber to these topics is sent."""
        marker = f"clinch/{secrets.token_hex(10)}/gm"
        assert all(self.subscribe(topic) for topic in (*topics, marker))
        self.publish(marker, b"That is all.")
        return self.until(b"That is all.")

    def close(self):
        self.socket.close()
