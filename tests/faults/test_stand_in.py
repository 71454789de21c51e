"""The stand-in is as strict as it claims to be, and the bot beside it can reach nothing else."""

import asyncio
import sys
from subprocess import PIPE

import aiohttp
import pytest

from tests.standin.process import launch
from tests.standin.server import StandIn


@pytest.fixture
async def api():
    async with StandIn(round_trip=0).serving() as discord:
        base, headers = f"http://127.0.0.1:{discord.port}/api/v10/", {"Authorization": "Bot x"}
        discord.token = "x"
        async with aiohttp.ClientSession(base, headers=headers) as session:

            async def post(path, **body):
                async with session.post(path, json=body) as response:
                    return response.status, response.headers, await response.json()

            yield discord, post


async def test_a_channel_takes_five_messages_and_then_says_how_long_to_wait(api):
    discord, post = api
    path = f"channels/{discord.add_channel().id}/messages"

    replies = await asyncio.gather(*(post(path, content="hi") for _ in range(6)))

    assert sorted(status for status, _, _ in replies) == [200] * 5 + [429]
    assert sorted(h["X-RateLimit-Remaining"] for _, h, _ in replies) == list("001234")
    assert [0 < body["retry_after"] < 5.1 for status, _, body in replies if status == 429] == [True]


async def test_a_press_takes_one_answer_in_3_seconds_and_follow_ups_for_15_minutes(api):
    discord, post = api
    user, channel = discord.add_user("Ana"), discord.add_channel()
    prompt, late = user.command(channel, "help"), user.command(channel, "help")
    prompt.sent += 60
    late.sent -= 3

    async def code(path, **body):
        return (await post(path, **body))[2].get("code")

    assert await code(f"interactions/1/{late.token}/callback", type=5) == 10062
    assert await code(f"interactions/1/{prompt.token}/callback", type=5) is None
    assert await code(f"interactions/1/{prompt.token}/callback", type=5) == 40060
    assert await code(f"webhooks/42/{prompt.token}", content="hi") is None
    prompt.sent -= 16 * 60
    assert await code(f"webhooks/42/{prompt.token}", content="hi") == 50027
    assert discord.rest.tally["counted"] == 0


def call_the_given_port():
    import socket

    socket.create_connection(("127.0.0.1", int(sys.argv[1]))).close()


async def test_a_launched_program_reaches_its_own_stand_in_and_no_other(tmp_path):
    async def errors(port):
        program = "tests.faults.test_stand_in:call_the_given_port"
        process = await launch(own, tmp_path, str(port), program=program, stderr=PIPE)
        return (await process.communicate())[1].decode()

    async with StandIn().serving() as own, StandIn().serving() as other:
        assert "Error" not in await errors(own.port)
        assert "Only the stand-in may be reached" in await errors(other.port)
