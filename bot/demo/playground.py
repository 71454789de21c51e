"""The playground: the real bot in a browser, with four players to switch between."""

import asyncio
import signal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.demo.live_page import LivePage
from bot.demo.player import Player
from bot.demo.timesup import NAMES
from bot.demo.world import World, open_world

# The page has its own labels and the commands' names in English only.
ON_THE_PAGE = {"timesup": "/timesup start", "taketime": "/taketime start", "switch": "Viewing as"}


def serve(seed: int, language: str, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C or SIGTERM. `announce` is given the address."""
    with tempfile.TemporaryDirectory(prefix="gamenight-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.sqlite3", seed, language, announce))


async def _serve(database: Path, seed: int, language: str, announce: Callable[[str], None]) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there, Ctrl-C cancels this task, to the same effect.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_world(database, seed, language=language) as world:
        page = LivePage(world, await _seat_players(world))
        await _welcome(world)
        async with page:
            announce(page.url)
            await page.keep_time(until=stop)


async def _seat_players(world: World) -> list[Player]:
    """The page shows no DMs, so theirs are closed and their cards appear in the channel."""
    players = [world.add_manager(NAMES[0]), *map(world.add_player, NAMES[1:])]
    for player in players:
        dm = f"/channels/{player.member.user.dm_channel.id}/messages"
        world.env.inject_error("POST", dm, status=403, code=50007, times=None)
        await world.bot.store.players.set_prefers_channel(player.id, True)
    return players


async def _welcome(world: World) -> None:
    backend = world.env.backend
    backend.edit_bot_profile(world.words.label("help.title"))
    text = world.words("demo.welcome", **ON_THE_PAGE)
    backend.create_message(world.channel.id, backend.bot_user.id, text)
    await world.env.settle()
