"""kill -9 at random moments, with many games in play."""

import asyncio
from random import Random

import pytest

from tests.faults.audits import TakeTimeAudit, TimesUpAudit
from tests.standin.process import is_running
from tests.standin.server import until
from tests.standin.taketime import TakeTimeTable
from tests.standin.timesup import TimesUpTable

PATIENCE = 2


def times_up(discord, bot, luck):
    table = TimesUpTable(
        discord,
        mode=luck.choice(["text", "text", "voice"]),
        by_dm=(by_dm := luck.random() < 0.6),
        starts_in_dm=by_dm and luck.random() < 0.5,
        patience=PATIENCE,
    )
    return TimesUpAudit(bot, table)


def take_time(discord, bot, luck):
    return TakeTimeAudit(bot, TakeTimeTable(discord, by_dm=luck.random() < 0.6, patience=PATIENCE))


def with_partner(discord, bot, luck):
    return TakeTimeAudit(bot, TakeTimeTable(discord, has_partner=True, patience=PATIENCE))


@pytest.mark.parametrize(
    ("kills", "seats"),
    [
        (2, [times_up, times_up, with_partner]),
        pytest.param(200, [times_up] * 6 + [take_time, with_partner], marks=pytest.mark.soak),
    ],
)
async def test_no_kill_loses_or_doubles_a_move_and_every_game_ends(online, kills, seats):
    luck, playing, finished, workers = Random(kills), set(), [], set()
    is_soak, is_killing = kills > 10, True

    async def keep_playing(new_game):
        while True:
            playing.add(audit := new_game(discord, bot, luck))
            await audit.play(seconds=1200 if is_soak else 300)
            playing.remove(audit)
            finished.append(audit)
            if not (is_soak and is_killing):
                return

    async def kill():
        workers.update(bot.workers())
        await bot.kill()
        await until(lambda: not any(map(is_running, workers)))
        for audit in playing:
            audit.check()

    async with online(has_limits=is_soak) as (discord, bot), asyncio.TaskGroup() as games:
        for new_game in seats:
            games.create_task(keep_playing(new_game))
        await until(bot.workers)  # By the time that a partner thinks, all are in mid-game.
        for number in range(1, kills + 1):
            await kill()
            if number % 10 == 9:  # The next one strikes while it starts up.
                await bot.spawn()
                await asyncio.sleep(luck.uniform(0, 4))
            else:
                await bot.start()
                await asyncio.sleep(luck.uniform(0, 4 if is_soak else 2))
        is_killing = False

    moves = sum(len(audit.moves) for audit in finished)
    print(f"\n{kills} kills, {len(finished)} games, {moves} moves, {len(workers)} workers")
