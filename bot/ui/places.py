"""Where messages go: a channel, a DM, or one player's eyes in a channel.

A request goes through a token when there is one, and otherwise as the bot. None is ever
cancelled: in discord.py, cancelling one during a global rate limit hangs all later requests.
"""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import discord

from bot.games.contract import Moment, UserId
from bot.store.players import PlayerStore
from bot.tables.runtime import Runtime
from bot.ui.drawing import Drawing
from bot.ui.failures import REQUEST_ERRORS, Cause, Undeliverable, diagnose
from bot.ui.tokens import Token

DISCORD_EPOCH_MS = 1_420_070_400_000
CHANNEL_RETRIES_MS = (1_000, 3_000, 9_000)
DM_RETRIES_MS = (500,)

T = TypeVar("T")
FindChannel: TypeAlias = Callable[[], Awaitable[discord.PartialMessageable]]


def moment_of(snowflake: int) -> Moment:
    return Moment((snowflake >> 22) + DISCORD_EPOCH_MS, snowflake)


@dataclass
class Posted:
    message_id: int
    token: Token | None = None
    """One that can edit the message."""


@dataclass(frozen=True)
class Place:
    runtime: Runtime
    find_channel: FindChannel | None
    """None for a private panel in a channel, which only a token can reach."""
    retries_ms: tuple[int, ...] = ()

    @property
    def is_ephemeral(self) -> bool:
        return self.find_channel is None

    async def post(self, drawing: Drawing, token: Token | None) -> Posted:
        began_ms = self.runtime.system_ms()
        # One nonce for every try, so that Discord drops the copy if an earlier one did arrive.
        nonce = secrets.token_hex(12)
        message, token = await self._request(
            token,
            lambda token: token.post(drawing, is_ephemeral=self.is_ephemeral),
            lambda channel: channel.send(**drawing, nonce=nonce),
        )
        self.runtime.calibrate(began_ms, moment_of(message.id).ms)
        return Posted(message.id, token)

    async def edit(self, posted: Posted, drawing: Drawing) -> Moment:
        message, _ = await self._request(
            posted.token,
            lambda token: token.edit(posted.message_id, drawing),
            lambda channel: channel.get_partial_message(posted.message_id).edit(**drawing),
        )
        edited = message.edited_at
        return Moment(round(edited.timestamp() * 1000) if edited else self.runtime.now_ms(), 0)

    async def delete(self, posted: Posted) -> None:
        await self._request(
            posted.token,
            lambda token: token.delete(posted.message_id),
            lambda channel: channel.get_partial_message(posted.message_id).delete(),
        )

    async def _request(
        self,
        token: Token | None,
        by_token: Callable[[Token], Awaitable[T]],
        as_bot: Callable[[discord.PartialMessageable], Awaitable[T]],
    ) -> tuple[T, Token | None]:
        if token and await token.is_usable():
            try:
                return await by_token(token), token
            except REQUEST_ERRORS as error:
                failure = diagnose(error)
                if failure.cause in (Cause.MESSAGE_GONE, Cause.CHANNEL_GONE):
                    raise failure from None
                token.spend()
        if self.find_channel is None:
            raise Undeliverable(Cause.NO_TOKEN)
        waits = iter(self.retries_ms)
        while True:
            try:
                return await as_bot(await self.find_channel()), None
            except REQUEST_ERRORS as error:
                failure = diagnose(error)
                if failure.cause is not Cause.OUTAGE or (wait_ms := next(waits, None)) is None:
                    raise failure from None
            await self.runtime.sleep(wait_ms)


def channel_place(client: discord.Client, runtime: Runtime, channel_id: int) -> Place:
    async def find_channel() -> discord.PartialMessageable:
        return client.get_partial_messageable(channel_id)

    return Place(runtime, find_channel, CHANNEL_RETRIES_MS)


def dm_place(client: discord.Client, runtime: Runtime, players: PlayerStore, user: UserId) -> Place:
    channel_id: int | None = None

    async def find_channel() -> discord.PartialMessageable:
        # Kept for good, because Discord limits how fast a bot may open DMs.
        nonlocal channel_id
        channel_id = channel_id or await players.dm_channel(user)
        if channel_id is None:
            channel_id = (await client.create_dm(discord.Object(user))).id
            await players.set_dm_channel(user, channel_id)
        return client.get_partial_messageable(channel_id)

    return Place(runtime, find_channel, DM_RETRIES_MS)
