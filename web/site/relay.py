"""The relay that `serve` embeds: amqtt's MQTT broker, over WebSockets on the site's own port.

It passes on sealed messages between the phones of a live table, within fixed limits.
"""

import asyncio
import logging
import re
import socket
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.session import Session

from web.site.relay_socket import RelaySocket

MOST_CONNECTIONS = 600
MOST_SUBSCRIPTIONS = 4
MOST_RETAINED, MOST_RETAINED_BYTES = 2000, 32_000_000
_TOPIC = re.compile(r"clinch/[0-9a-f]{20}/(gm|away|[0-9a-f]{20})")
_CONFIG = {
    "listeners": {"default": {"type": "external"}},
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}

T = TypeVar("T")


class _LimitedBroker(Broker):  # type: ignore[misc]
    """A broker that serves only Clinch's topics, with no wildcards, and retains only so much."""

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """Say whether a client may publish or subscribe to a topic."""
        is_greedy = action == Action.SUBSCRIBE and len(self._topics(session)) >= MOST_SUBSCRIPTIONS
        return bool(_TOPIC.fullmatch(topic)) and not is_greedy

    def _topics(self, session: Session) -> list[str]:
        """List the topics that a client has subscribed to."""
        return [topic for topic in self.subscriptions if self._is_subscribed(session, topic)]

    def _is_subscribed(self, session: Session, topic: str) -> bool:
        return any(other is session for other, _ in self.subscriptions.get(topic, ()))

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """Send what is retained only to a subscriber. amqtt would send it to every new client."""
        if self._is_subscribed(session, subscription[0]):
            await super()._publish_retained_messages_for_subscription(subscription, session)

    async def retain_message(
        self, source: Session | None, topic: str, data: bytes | None, qos: int | None = None
    ) -> None:
        """Retain a message, and forget the oldest ones if there are then too many."""
        if not _TOPIC.fullmatch(topic):  # A last will comes here unchecked.
            return
        retained = self.retained_messages
        retained.pop(topic, None)
        await super().retain_message(None, topic, data, qos)
        size = sum(len(message.data) for message in retained.values())
        while len(retained) > MOST_RETAINED or size > MOST_RETAINED_BYTES:
            size -= len(retained.pop(next(iter(retained))).data)


class Relay:
    """A running relay, with an event loop in a thread of its own."""

    def __init__(self) -> None:
        logging.getLogger("amqtt").setLevel(logging.CRITICAL)  # Phones come and go all the time.
        self._loop = asyncio.new_event_loop()
        self._sockets: set[RelaySocket] = set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.broker = self._wait_for(self._started())

    def _wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _started(self) -> Broker:
        broker = _LimitedBroker(_CONFIG)
        await broker.start()
        return broker

    def take(self, connection: socket.socket, request: bytes) -> None:
        """Take over a connection whose HTTP request, which asks for a WebSocket, has been read."""
        asyncio.run_coroutine_threadsafe(self._serve(connection, request), self._loop)

    async def _serve(self, connection: socket.socket, request: bytes) -> None:
        client = RelaySocket(*await asyncio.open_connection(sock=connection))
        self._sockets.add(client)
        try:
            if len(self._sockets) <= MOST_CONNECTIONS and client.accept(request):
                await self.broker.external_connected(client, client, "default")
        finally:
            self._sockets.discard(client)
            await client.close()

    def stop(self) -> None:
        """Close every connection, and forget all that is retained."""
        self._wait_for(self._stopped())
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _stopped(self) -> None:
        for client in list(self._sockets):
            await client.close()
        await self.broker.shutdown()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
