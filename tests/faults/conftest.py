import contextlib
import sys

import pytest

from tests.standin.process import BotProcess
from tests.standin.server import TOKEN, StandIn


@pytest.fixture
def online(tmp_path):
    """`async with online() as (discord, bot)`. Whatever happens, the log must stay clean."""
    if sys.platform != "linux":
        pytest.skip("It watches the bot through /proc")

    @contextlib.asynccontextmanager
    async def online(**options):
        async with (
            StandIn(**options).serving() as discord,
            BotProcess(discord, tmp_path).running() as bot,
        ):
            yield discord, bot
            assert bot.is_alive
            assert not discord.rest.unknown_routes
            assert TOKEN not in bot.log
            assert "secret-token" not in bot.log
            # discord.py logs a trace for each reconnection that fails.
            entries = bot.log.split("\nTraceback")[:-1]
            headings = [entry.rpartition("\n")[2] for entry in entries]
            assert not [line for line in headings if line and "discord.shard" not in line]

    return online
