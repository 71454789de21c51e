"""`gamenight backup` and `gamenight restore`."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.cli import main
from bot.store.store import Store
from tests.support.party import Party


@pytest.fixture
def database(tmp_path):
    return tmp_path / "test.sqlite3"


@pytest.fixture
def gamenight(database, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMENIGHT_DATABASE", str(database))

    def gamenight(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return gamenight


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def remember(database, user_id):
    store = await Store.open(database)
    await store.players.set_prefers_channel(user_id, True)
    return store


async def test_a_backup_taken_in_mid_turn_is_restored_and_played_to_its_end(world, gamenight):
    party = await Party.in_turn(world)
    await party.win()
    deck = party.deck
    status, said = gamenight("backup", "copy")
    assert (status, said.endswith("Games in progress: 1.\n")) == (0, True)
    await party.win()

    status, said = gamenight("restore", "copy")
    assert (status, "Stop it first" in said) == (2, True)
    assert party.deck == deck[1:]

    await world.bot.release(0)
    assert gamenight("restore", "copy")[0] == 0
    await world.restart()
    assert party.deck == deck
    await party.giver.press("Resume")
    await party.play_to_the_end()


async def test_a_backup_holds_nothing_of_a_write_in_progress(database, gamenight, tmp_path):
    await (await remember(database, 1)).close()
    (folder := tmp_path / "backups").mkdir()
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("INSERT INTO players (user_id) VALUES (2)")
        assert gamenight("backup", folder)[0] == 0

    (copy,) = folder.iterdir()
    assert query(copy, "SELECT user_id FROM players") == [(1,)]
    assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0


async def test_the_log_of_a_killed_bot_is_kept_with_its_file(database, gamenight, tmp_path):
    store = await remember(other := tmp_path / "other", 1)
    for suffix in ("", "-wal"):
        shutil.copy(f"{other}{suffix}", f"{database}{suffix}")
    await store.close()
    query(other, "UPDATE players SET user_id = 2")

    assert gamenight("restore", other)[0] == 0
    assert query(database, "SELECT user_id FROM players") == [(2,)]
    assert query(f"{database}.replaced-1", "SELECT user_id FROM players") == [(1,)]


def damage(path):
    data = bytearray(path.read_bytes())
    data[-4096:] = b"\xff" * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "there is no such file"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
        (lambda path: path.write_text(""), "not a Gamenight database"),
        (lambda path: query(path, "PRAGMA user_version = 999"), "a newer Gamenight"),
        (damage, "damaged|malformed"),
    ],
)
async def test_a_bad_backup_replaces_nothing(database, gamenight, tmp_path, spoil, cause):
    await (await remember(database, 1)).close()
    gamenight("backup", "copy")
    spoil(tmp_path / "copy")
    status, said = gamenight("restore", "copy")

    assert status == 2
    assert any(text in said for text in cause.split("|")), said
    assert query(database, "SELECT user_id FROM players") == [(1,)]


async def test_a_backup_overwrites_nothing_and_names_what_is_missing(database, gamenight):
    assert gamenight("backup", "copy") == (2, f"Cannot use {database}: there is no such file.\n")
    await (await remember(database, 1)).close()

    assert "exists already" in gamenight("backup", database)[1]
    assert "Cannot write" in gamenight("backup", "nowhere/copy")[1]
    assert "Cannot write" in gamenight("backup", "nowhere/")[1]
    assert "the database itself" in gamenight("restore", database)[1]
