"""Running a scripted game in a throw-away world."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path

from bot.demo import night, taketime, timesup
from bot.demo.world import open_world

_SCRIPTS = {"timesup": timesup.play, "taketime": taketime.play, "night": night.play}


def run_script(name: str, seed: int, language: str, write: Callable[[str], None]) -> None:
    async def run(folder: Path) -> None:
        async with open_world(folder / "demo.sqlite3", seed, language=language) as world:
            await _SCRIPTS[name](world, seed, write)

    with tempfile.TemporaryDirectory(prefix="gamenight-demo-") as folder:
        asyncio.run(run(Path(folder)))
