"""The database, by subject."""

from pathlib import Path
from typing import Self

from bot.store.commands import CommandStore
from bot.store.database import Database
from bot.store.games import GameStore
from bot.store.panels import PanelStore
from bot.store.players import PlayerStore


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.commands = CommandStore(database)
        self.games = GameStore(database)
        self.panels = PanelStore(database)
        self.players = PlayerStore(database)

    @classmethod
    async def open(cls, path: Path) -> Self:
        store = cls(await Database.open(path))
        try:
            await store.players.load()
        except BaseException:
            await store.close()
            raise
        return store

    async def close(self) -> None:
        await self._database.close()
