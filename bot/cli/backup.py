"""`gamenight backup` and `gamenight restore`."""

import argparse
import os
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.cli import env_file
from bot.config import ConfigError
from bot.store.errors import StoreError


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    for name, work, about, file_help in (
        (
            "backup",
            _back_up,
            "copy the database, even while the bot runs",
            "a new file, or a folder",
        ),
        ("restore", _restore, "replace the database of a stopped bot", "a backup"),
    ):
        parser = add_parser(name, help=about, description=about.capitalize() + ".")
        parser.add_argument("file", metavar="FILE", help=file_help)
        env_file.add_option(parser)
        parser.set_defaults(run=partial(_run, work))


def _run(work: Callable[[Path, str], str], arguments: argparse.Namespace) -> int:
    try:
        print(work(env_file.settings(arguments).database(), arguments.file))
    except BrokenPipeError:
        raise
    except (ConfigError, StoreError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _back_up(database: Path, name: str) -> str:
    from bot.store.upkeep import back_up

    target = Path(name)
    if target.is_dir() or name.endswith(("/", os.sep)):
        target /= f"gamenight-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}.sqlite3"
    contents = back_up(database, target)
    return f"Backed up {database} to {target}. Games in progress: {contents.open_games}."


def _restore(database: Path, backup: str) -> str:
    from bot.store.upkeep import restore

    kept = restore(Path(backup), database)
    return f"Restored {database} from {backup}." + (f" The old one is now {kept}." if kept else "")
