"""The health and metrics endpoint, on the real process."""

import asyncio
import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import Gamenight
from bot.cli.process.monitor import monitoring
from bot.config import ConfigError, Endpoint
from tests.standin.process import BotProcess
from tests.standin.server import StandIn, until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health_becomes(port, wanted):
    async with asyncio.timeout(120):
        while (await get(port, "/health"))[0] != wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_health_follows_every_shard_and_metrics_count_games_and_requests(tmp_path):
    port = free_port()
    async with (
        StandIn(shards=2, round_trip=0).serving() as discord,
        BotProcess(discord, tmp_path, GAMENIGHT_MONITOR=str(port)).running() as bot,
    ):
        await health_becomes(port, 200)
        channel = discord.add_channel()
        discord.add_user("Ana").command(channel, "timesup start")
        await until(lambda: channel.pressable and f"opened in channel {channel.id}" in bot.log)
        _, text = await get(port, "/metrics")
        discord.gateway.is_down = True
        discord.gateway.drop(may_resume=False)
        await health_becomes(port, 503)

    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert [identity["shard"] for identity in discord.gateway.identifies] == [[0, 2], [1, 2]]
    assert samples["gamenight_games", "timesup", "playing"] == samples["gamenight_servers",] == 1
    assert samples["gamenight_requests_total", "true", "200"] >= 5
    assert samples["gamenight_errors_total",] == 0
    assert str(channel.id) not in text


async def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monitor = monitoring(Gamenight(tmp_path / "db"), Endpoint(*taken.getsockname()))
        with pytest.raises(ConfigError, match=r"in use.*GAMENIGHT_MONITOR"):
            await monitor.__aenter__()
