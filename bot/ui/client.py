"""The bot as its cogs see it."""

from discord.ext import commands

from bot.store.store import Store
from bot.ui.buttons import Buttons
from bot.ui.desk import Desk
from bot.ui.listener import Listener
from bot.ui.stage import Services
from bot.ui.stages import Stages


class GameClient(commands.AutoShardedBot):
    services: Services
    store: Store
    stages: Stages
    desk: Desk
    buttons: Buttons
    listener: Listener
