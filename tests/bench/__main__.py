"""The fixed trials, then a search for each way's capacity for as long as time allows.

`python -m tests.bench WAY GAMES [SECONDS]` runs one trial, where WAY is a name in `Way`.
"""

import asyncio
import gc
import itertools
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import report
from tests.bench.load import Load, Way
from tests.bench.trial import run_trial

ALLOWED_SECONDS = 580
FIXED = (
    Load(Way.BASELINE, report.DM_GAMES),
    Load(Way.DM, report.DM_GAMES),
    Load(Way.PANEL, report.FEW_GAMES),
    Load(Way.PANEL, report.PANEL_GAMES),
    Load(Way.FROM_DM, 125),
)
STEPS = {Way.PANEL: 250, Way.DM: 25, Way.FROM_DM: 25}


def next_load(outcomes, way):
    """A step up while all are held, a step down while none is, and otherwise halfway."""
    held = report.capacity(outcomes, way)
    failed = min((o.load.games for o in outcomes if o.load.way is way and not o.is_held), default=0)
    if not failed:
        return Load(way, held + STEPS[way])
    return Load(way, max(failed - STEPS[way] // (1 if not held else 2), (held + failed) // 2))


def measure(load, seconds=None):
    # A collection in the stand-in would be counted as the bot's delay.
    gc.collect()
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        outcome = asyncio.run(asyncio.wait_for(run_trial(load, Path(folder)), seconds))
    print(report.row(outcome), flush=True)
    return outcome


def main():
    if not sys.platform.startswith("linux"):
        sys.exit("The benchmark reads CPU time and memory from /proc, so it needs Linux.")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f}\n{report.HEADING}")
    if len(sys.argv) > 1:
        way, games, *seconds = sys.argv[1:]
        measure(Load(Way[way.upper()], int(games), *map(float, seconds)))
        return
    ends = time.monotonic() + ALLOWED_SECONDS
    outcomes = [measure(load) for load in FIXED]
    for way in itertools.cycle(STEPS):
        load, left = next_load(outcomes, way), ends - time.monotonic()
        if left < 1.5 * load.seconds:
            break
        try:
            outcomes.append(measure(load, left))
        except TimeoutError:
            print(f"Time ran out during {load.games} games, {way.value}.")
    print(json.dumps(report.summary(outcomes)))


if __name__ == "__main__":
    main()
