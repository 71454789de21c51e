"""What each server has chosen in /settings."""

from bot.store.database import Database


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def deletes_breaches(self, guild_id: int) -> bool:
        rows = await self._database.run(
            "SELECT 1 FROM servers WHERE guild_id = ? AND deletes_breaches", guild_id
        )
        return bool(rows)

    async def set_deletes_breaches(self, guild_id: int, deletes: bool) -> None:
        await self._database.run(
            "INSERT INTO servers (guild_id, deletes_breaches) VALUES (?, ?)"
            " ON CONFLICT (guild_id) DO UPDATE SET deletes_breaches = excluded.deletes_breaches",
            guild_id,
            deletes,
        )
