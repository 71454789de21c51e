"""Which slash commands Discord was last told about."""

from bot.store.database import Database


class CommandStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def digest(self, application_id: int) -> str | None:
        rows = await self._database.run(
            "SELECT digest FROM synced_commands WHERE application_id = ?", application_id
        )
        return rows[0][0] if rows else None

    async def set_digest(self, application_id: int, digest: str) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO synced_commands (application_id, digest) VALUES (?, ?)",
            application_id,
            digest,
        )
