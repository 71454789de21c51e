"""/settings: a server's choices."""

from enum import StrEnum

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.client import GameClient
from bot.ui.commands import about, choices
from bot.ui.page import Page
from bot.ui.permissions import require_manager
from bot.ui.text import lines


class Silence(StrEnum):
    MARK = "mark"
    DELETE = "delete"


class Settings(commands.Cog):
    def __init__(self, bot: GameClient) -> None:
        self._desk = bot.desk
        self._servers = bot.store.servers

    @app_commands.command(description=about("settings"))
    @app_commands.describe(silence=about("settings_silence"))
    @app_commands.choices(silence=choices(Silence))
    @app_commands.guild_only()
    async def settings(self, interaction: discord.Interaction, silence: str | None = None) -> None:
        async with self._desk.command(interaction) as visit:
            words = self._desk.words
            if silence is not None:
                guild_id = require_manager(interaction)
                await self._servers.set_deletes_breaches(guild_id, silence == Silence.DELETE)
            deletes = await self._servers.deletes_breaches(interaction.guild_id or 0)
            now = words("settings.delete" if deletes else "settings.mark")
            visit.answer = Page(lines(now, words("settings.changed") if silence else ""))


async def setup(bot: GameClient) -> None:
    await bot.add_cog(Settings(bot))
