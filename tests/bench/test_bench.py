"""The benchmark's own workings. Nothing here depends on how fast the machine is."""

import asyncio
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.bench import report
from tests.bench.__main__ import FIXED, next_load
from tests.bench.head_start import cards_won, played_to
from tests.bench.load import Load, Way
from tests.bench.players import PacedTable
from tests.bench.trial import Outcome, Reading, run_trial
from tests.standin.server import StandIn
from tests.standin.timesup import Guess


def outcome(load, delay_ms=60.0, **changes):
    cards = load.games * load.seconds / load.card_seconds
    spent = Reading(load.seconds, load.games / 100, 0, 4 * cards, cards, 1.4 * cards, 0, 0)
    return replace(Outcome(load, spent, [delay_ms] * 100, 0, 0, load.games / 4), **changes)


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc")
async def test_a_small_trial_runs_on_the_bot_and_on_the_baseline(tmp_path):
    loads = [Load(way, 3, seconds=1.5, card_seconds=1.2) for way in (Way.DM, Way.BASELINE)]
    for measured in await asyncio.gather(*(run_trial(load, tmp_path) for load in loads)):
        assert (measured.lost, measured.global_429s) == (0, 0)
        assert min(measured.delays_ms, default=50) >= 50
        assert measured.peak_rss_mib > 20
        assert report.row(measured).startswith(measured.load.way.value)


def test_games_start_in_every_round_and_all_through_a_turn():
    players = [SimpleNamespace(id=number, name=str(number)) for number in range(10, 14)]
    turns = [played_to(players, number, cards_won(number)).phase for number in range(30)]

    assert len({(turn.round, len(turn.plays)) for turn in turns}) == 30


async def test_a_guess_that_scores_never_or_twice_and_a_card_that_never_comes_are_lost():
    table = PacedTable(StandIn(), Load(Way.DM, 1), 0)
    after = played_to(table.players, 0, 1)
    table.guesses.append(guess := Guess(after.name_of(after.wins[0].card), 1, 0.0))

    assert table.lost(after) == 0
    assert table.lost(table.saved) == 1
    assert table.lost(SimpleNamespace(wins=after.wins * 2, name_of=after.name_of)) == 1
    table.awaiting.append(guess)
    assert table.lost(after) == 1


@pytest.mark.parametrize("fault", [{"delay_ms": 250}, {"global_429s": 1}, {"lost": 1}])
def test_capacity_stops_short_of_the_first_load_that_is_not_held(fault):
    outcomes = [outcome(Load(Way.DM, games)) for games in (200, 300)]
    outcomes.append(outcome(Load(Way.DM, 250), **fault))

    assert report.capacity(outcomes, Way.DM) == 200
    assert 200 < next_load(outcomes, Way.DM).games < 250


def test_the_summary():
    outcomes = [outcome(load, 50 if load.way is Way.BASELINE else 60) for load in FIXED]

    assert report.summary(outcomes) == {
        "dm_games": 200,
        "panel_games": 500,
        "p50_ratio": 1.2,
        "p99_ratio": 1.2,
        "peak_rss_mib": 125,
        "cpu_growth": 1,
        "lost": 0,
        "requests_per_turn": 14,
        "from_dm_games": FIXED[-1].games,
    }
