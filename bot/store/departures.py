"""When servers removed the bot."""

from bot.store.database import Database


class DepartureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_departure(self, guild_id: int, now_ms: int) -> None:
        await self._database.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, now_ms)

    async def note_return(self, guild_id: int) -> None:
        await self._database.run("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def times(self) -> dict[int, int]:
        return dict(await self._database.run("SELECT guild_id, left_ms FROM departures"))
