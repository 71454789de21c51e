"""Rows that come while a commit is under way are committed together in the next.

A commit is a round trip to SQLite's thread, and a busy event loop can make only so many a second.
"""

import asyncio
import sqlite3
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.store.database import Database

MAX_ROWS = 50


class _Entry(NamedTuple):
    sql: str
    row: Sequence[object]
    committed: asyncio.Future[None]


class Batch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Entry] = []
        self._writing: asyncio.Task[None] | None = None

    async def write(self, sql: str, row: Sequence[object]) -> None:
        """Return once the row is committed, in its turn. `sql` has `{rows}` after its VALUES."""
        committed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Entry(sql, row, committed))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        await committed

    async def _write_all(self) -> None:
        while waiting := self._waiting[:MAX_ROWS]:
            entries = list(takewhile(lambda entry: entry.sql == waiting[0].sql, waiting))
            del self._waiting[: len(entries)]
            await self._commit(entries)

    async def _commit(self, entries: Sequence[_Entry]) -> None:
        rows = [entry.row for entry in entries]
        sql = entries[0].sql.format(rows=", ".join([blanks(rows[0])] * len(rows)))
        try:
            await self._database.run(sql, *(value for row in rows for value in row))
        except Exception as error:  # noqa: BLE001 (it is raised to each writer)
            if isinstance(error.__cause__, sqlite3.IntegrityError) and len(entries) > 1:
                for entry in entries:  # One game's fault must not refuse the others' moves.
                    await self._commit([entry])
            else:
                _settle(entries, error)
        else:
            _settle(entries, None)


def blanks(row: Sequence[object]) -> str:
    return f"({', '.join('?' * len(row))})"


def _settle(entries: Sequence[_Entry], error: Exception | None) -> None:
    for *_, committed in entries:
        if committed.cancelled():
            continue
        if error:
            committed.set_exception(error)
        else:
            committed.set_result(None)
