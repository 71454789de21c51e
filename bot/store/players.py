"""How to reach each player with their secret cards."""

from bot.store.database import Database


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # In memory, because choosing where a card goes must not wait for the database.
        self._prefer_channel: set[int] = set()

    async def load(self) -> None:
        rows = await self._database.run("SELECT user_id FROM players WHERE prefers_channel")
        self._prefer_channel = {user_id for (user_id,) in rows}

    def prefers_channel(self, user_id: int) -> bool:
        return user_id in self._prefer_channel

    async def set_prefers_channel(self, user_id: int, prefers: bool) -> None:
        await self._database.run(
            "INSERT INTO players (user_id, prefers_channel) VALUES (?, ?)"
            " ON CONFLICT (user_id) DO UPDATE SET prefers_channel = excluded.prefers_channel",
            user_id,
            prefers,
        )
        if prefers:
            self._prefer_channel.add(user_id)
        else:
            self._prefer_channel.discard(user_id)

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._database.run(
            "SELECT dm_channel_id FROM players WHERE user_id = ?", user_id
        )
        return rows[0][0] if rows else None

    async def set_dm_channel(self, user_id: int, channel_id: int) -> None:
        await self._database.run(
            "INSERT INTO players (user_id, dm_channel_id) VALUES (?, ?)"
            " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
            user_id,
            channel_id,
        )
