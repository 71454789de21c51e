"""The connection's details that discord.py keeps private. No other module reaches for them."""

import time
from contextlib import suppress
from socket import SHUT_RDWR
from typing import Any

import aiohttp
import discord

from bot.ui.delivery.repeats import Repeats

REQUEST_SECONDS = 10


def limit_requests(client: discord.Client) -> None:
    """Give up on each try of a request that hangs, which aiohttp does only after five minutes.

    Unlike a timeout around the call, this never interrupts a wait for a rate limit.
    """
    if session := getattr(client.http, "_HTTPClient__session", None):
        session._timeout = aiohttp.ClientTimeout(total=REQUEST_SECONDS)


def sift_events(client: discord.Client) -> None:
    """Drop repeats, and the echoes of edits and private panels, before anything is parsed."""
    parsers, repeats = client._connection.parsers, Repeats()
    parse_message, parse_interaction = parsers["MESSAGE_CREATE"], parsers["INTERACTION_CREATE"]

    def sift_message(data: dict[str, Any]) -> None:
        is_private = data.get("flags", 0) & discord.MessageFlags.ephemeral.flag
        if not is_private and repeats.is_new(int(data["id"])):
            parse_message(data)

    def sift_interaction(data: dict[str, Any]) -> None:
        if repeats.is_new(int(data["id"])):
            parse_interaction(data)

    parsers["MESSAGE_CREATE"], parsers["INTERACTION_CREATE"] = sift_message, sift_interaction
    parsers["MESSAGE_UPDATE"] = lambda _: None


class Socket:
    """Whichever WebSocket a shard has at the moment."""

    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._client = client
        self._shard_id = shard_id

    @property
    def _current(self) -> Any:
        shard = self._client.get_shard(self._shard_id)
        return shard._parent.ws if shard else None

    def silent_ms(self) -> float:
        """How long ago anything at all came in."""
        socket = self._current
        if socket and not hasattr(socket, "_keep_alive"):
            return 0  # A simulator's, which is never late.
        if not socket or not socket._keep_alive:
            return float("inf")
        return float(time.perf_counter() - socket._keep_alive._last_recv) * 1000

    async def ping(self) -> None:
        """Discord acknowledges every heartbeat, behind whatever events it has already sent."""
        if (socket := self._current) and socket._keep_alive:
            with suppress(OSError, discord.ConnectionClosed):
                await socket.send_heartbeat(socket._keep_alive.beat())

    def hang_up(self) -> None:
        """discord.py then resumes. A polite close would wait 30 seconds for an answer."""
        if (socket := self._current) and (raw := socket.socket.get_extra_info("socket")):
            with suppress(OSError):
                raw.shutdown(SHUT_RDWR)
