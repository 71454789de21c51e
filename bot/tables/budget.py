"""The requests a second that all tables share, and who gets them when there are too few.

discord.py learns of the global limit only from a 429, which stops every request for up to a
second. Keeping just under it costs a card a few milliseconds instead.
"""

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

REQUESTS_PER_SECOND = 50
# Requests that left a full second apart can arrive a little closer together.
WINDOW_SECONDS = 1.05
EXTRA_PATIENCE_SECONDS = 60


class Urgency(Enum):
    """Each may fill this share of the budget, which leaves the rest to those above it."""

    CARD = 1.0
    """A turn's timer is waiting for it."""
    HAND = 0.92
    BOARD = 0.9
    EXTRA = 0.84
    """Countdown steps, narration, and tidying away old messages."""


@dataclass
class _Wait:
    gives_up_at: float
    is_over: asyncio.Event
    is_served: bool = False


class Budget:
    def __init__(self, limit: int, idle: Callable[[Awaitable[Any]], Awaitable[None]]) -> None:
        self.limit = limit
        self._idle = idle
        self._spent: deque[float] = deque()
        self._lines: dict[Urgency, deque[_Wait]] = {urgency: deque() for urgency in Urgency}
        self._serving: asyncio.Task[None] | None = None

    @property
    def is_tight(self) -> bool:
        """Would an extra have to wait?"""
        return not self._is_free(Urgency.EXTRA)

    async def spend(self, urgency: Urgency) -> bool:
        """Wait for a request's turn. Only an extra ever gives up, and returns False."""
        if self._is_free(urgency):
            self._spent.append(_now())
            return True
        patience = EXTRA_PATIENCE_SECONDS if urgency is Urgency.EXTRA else math.inf
        self._lines[urgency].append(wait := _Wait(_now() + patience, asyncio.Event()))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        await self._idle(wait.is_over.wait())
        return wait.is_served

    def _is_free(self, urgency: Urgency) -> bool:
        ahead = (line for other, line in self._lines.items() if other.value >= urgency.value)
        return not any(ahead) and self._has_room(urgency)

    def _has_room(self, urgency: Urgency) -> bool:
        horizon = _now() - WINDOW_SECONDS
        while self._spent and self._spent[0] <= horizon:
            self._spent.popleft()
        return len(self._spent) < self.limit * urgency.value

    async def _serve(self) -> None:
        while any(self._lines.values()):
            if self._spent:
                await self._idle(asyncio.sleep(self._spent[0] + WINDOW_SECONDS + 0.001 - _now()))
            for urgency, line in self._lines.items():
                while line and line[0].gives_up_at <= _now():
                    line.popleft().is_over.set()
                while line and self._has_room(urgency):
                    self._spent.append(_now())
                    line[0].is_served = True
                    line.popleft().is_over.set()


def _now() -> float:
    return asyncio.get_running_loop().time()
