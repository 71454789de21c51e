"""Whole games while requests fail and events come twice or out of order."""

import asyncio
from random import Random

import pytest

from tests.faults.audits import TakeTimeAudit, TimesUpAudit
from tests.standin.rest import Mishap
from tests.standin.taketime import TakeTimeTable
from tests.standin.timesup import TimesUpTable


def muddle(luck):
    """A fifth of the events come twice, and a fifth are overtaken."""

    def delay():
        return luck.uniform(0.05, 0.8) if luck.random() < 0.2 else 0

    return lambda _: [delay() for _ in range(1 + (luck.random() < 0.2))]


def tables(discord, bot, copies):
    ways = [{}, {"by_dm": False}, {"starts_in_dm": True, "mode": "voice"}]
    for way in (ways * copies)[: 2 * copies]:
        yield TimesUpAudit(bot, TimesUpTable(discord, patience=3, **way), may_repeat_notes=True)
    for number in range(copies):
        yield TakeTimeAudit(bot, TakeTimeTable(discord, by_dm=number % 2 == 0, patience=3))


async def test_games_play_to_their_end_through_one_mishap_of_each_kind(online):
    luck = Random(1)
    async with online(has_limits=False) as (discord, bot):
        plan = [*Mishap, *[None] * 80]
        luck.shuffle(plan)
        mishaps = iter([None] * 40 + plan)
        discord.rest.mishap = lambda *_: next(mishaps, None)
        discord.gateway.muddle = muddle(luck)

        await asyncio.gather(*(audit.play(300) for audit in tables(discord, bot, 1)))

        assert all(discord.rest.tally[mishap] == 1 for mishap in Mishap)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(5))
async def test_games_play_to_their_end_when_a_tenth_of_all_requests_fail(online, seed):
    luck = Random(seed)

    async def cut_the_gateway():
        while True:
            await asyncio.sleep(luck.uniform(10, 40))
            if luck.random() < 0.3:
                discord.gateway.fall_silent()
            else:
                discord.gateway.drop(may_resume=luck.random() < 0.5)

    async with online(shards=1 + seed % 2) as (discord, bot):
        discord.rest.mishap = lambda *_: luck.choice(list(Mishap)) if luck.random() < 0.1 else None
        discord.gateway.muddle = muddle(luck)
        cutting = asyncio.create_task(cut_the_gateway())
        audits = list(tables(discord, bot, 4))
        try:
            await asyncio.gather(*(audit.play(900) for audit in audits))
        finally:
            cutting.cancel()

    tally, gateway = discord.rest.tally, discord.gateway
    print(
        f"\n{len(audits)} games, {sum(tally[mishap] for mishap in Mishap)} failed requests,"
        f" {gateway.resumes} resumes, {len(gateway.identifies)} new sessions"
    )
