"""One client's WebSocket, as the byte stream that amqtt reads and writes. It holds the limits."""

import asyncio
import time
from asyncio import sleep

from websockets import Subprotocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

MOST_BYTES = 256 * 1024  # A larger message ends the connection.
# A client that sends more than this is read more slowly, so nothing is lost. Each read of a part
# of a packet counts for some bytes too, which keeps small packets to a few hundred a second.
BYTES_A_SECOND, BURST_BYTES, BYTES_FOR_A_READ = 500_000, 2_000_000, 300
MOST_UNSENT_BYTES = 2_000_000  # A client that falls so far behind is dropped.
SILENT_SECONDS = 75  # The page pings every 20 seconds, and a hidden tab once a minute.


class RelaySocket:
    """The reader and the writer of one connection, for amqtt's `external` listener."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._protocol = ServerProtocol(subprotocols=[Subprotocol("mqtt")], max_size=2 * MOST_BYTES)
        self._unread = bytearray()
        self._paid_until = 0.0  # At its allowed rate, the client has sent enough until this time.

    def accept(self, request: bytes) -> bool:
        """Answer the HTTP request, and return whether it has opened a WebSocket."""
        self._protocol.receive_data(request)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._protocol.send_response(self._protocol.accept(event))
        self._flush()
        return self._is_open()

    def _is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._writer.is_closing()

    async def read(self, n: int = -1) -> bytes:
        """Return the next `n` bytes, or none if the connection has ended."""
        if n > MOST_BYTES:
            await self.close()
            self._unread.clear()
        await self._keep_to_the_rate(BYTES_FOR_A_READ)
        while len(self._unread) < n and self._is_open():
            await self._receive()
        data = bytes(self._unread[:n])
        del self._unread[:n]
        return data if len(data) == n else b""

    async def _keep_to_the_rate(self, cost: int) -> None:
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now - BURST_BYTES / BYTES_A_SECOND)
        self._paid_until += cost / BYTES_A_SECOND
        if self._paid_until > now:
            await sleep(self._paid_until - now)

    async def _receive(self) -> None:
        """Wait for more from the client, and close the connection if it has gone or is silent."""
        try:
            data = await asyncio.wait_for(self._reader.read(65536), SILENT_SECONDS)
        except OSError:  # A timeout is one too.
            data = b""
        if not data:
            await self.close()
            return
        await self._keep_to_the_rate(len(data))
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode in (Opcode.BINARY, Opcode.CONT):
                self._unread += event.data
        self._flush()

    def write(self, data: bytes) -> None:
        if self._is_open():
            self._protocol.send_binary(data)
            self._flush()

    def _flush(self) -> None:
        if not self._writer.is_closing():
            self._writer.write(b"".join(self._protocol.data_to_send()))
        if self._writer.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self._writer.transport.abort()

    async def drain(self) -> None:
        """Do not wait, so that a slow client holds up no other."""

    async def close(self) -> None:
        self._writer.close()

    def feed_eof(self) -> None:
        self._writer.close()

    def get_peer_info(self) -> tuple[str, int]:
        """Return no address. The relay keeps no record of who connects."""
        return "", 0

    def get_ssl_info(self) -> None:
        return None
