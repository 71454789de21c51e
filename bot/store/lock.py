"""One process to a database.

The lock is an exclusive SQLite transaction on an empty file beside it. SQLite takes the kind of
lock that is wanted on every system: it ends with its process, however that ends, and no child
inherits it, as one would inherit `flock`. The file stays, since deleting it would be a race.
"""

import sqlite3
from pathlib import Path

from bot.store.errors import InUse


class Lock:
    def __init__(self, database: Path) -> None:
        path = _beside(database)
        if not path.exists():
            path.touch(mode=0o600)
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=0)
        try:
            self._connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.Error as error:
            self._connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(
                    f"Another Gamenight process is using the database {database}. Stop it first."
                ) from None
            raise

    def close(self) -> None:
        self._connection.close()


def is_locked(database: Path) -> bool:
    try:
        if _beside(database).exists():
            Lock(database).close()
    except InUse:
        return True
    return False


def _beside(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}.lock")
