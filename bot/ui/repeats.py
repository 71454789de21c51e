"""Discord may deliver an event twice. The bot acts on the first."""

from collections import deque
from typing import Any

import discord
from discord import app_commands

REMEMBERED = 10_000


class Repeats:
    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._in_order: deque[int] = deque()

    def is_new(self, event_id: int) -> bool:
        if event_id in self._seen:
            return False
        self._seen.add(event_id)
        self._in_order.append(event_id)
        if len(self._in_order) > REMEMBERED:
            self._seen.remove(self._in_order.popleft())
        return True


class OnceOnlyTree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._repeats = Repeats()

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return self._repeats.is_new(interaction.id)
