"""A person at a Discord client: what they can see, and what they can do."""

from tests.standin import shapes
from tests.standin.channels import Channel, new_message
from tests.standin.interactions import Interaction

COMMAND, COMPONENT = 2, 3


class User:
    def __init__(self, discord, name):
        self.id = shapes.snowflake()
        self.name = name
        self.json = {"id": str(self.id), "username": name, "discriminator": "0", "avatar": None}
        self.dm = Channel(discord.gateway, self)
        self._discord = discord

    def say(self, channel, text):
        message = new_message(shapes.snowflake(), channel, self.json, text)
        self._discord.gateway.dispatch("MESSAGE_CREATE", message, channel.guild_id)

    def command(self, channel, line, **options):
        return self._interact(channel, COMMAND, shapes.command(line, options), None)

    def press(self, control, *values):
        data = {"custom_id": control.custom_id, "component_type": control.json["type"]}
        if values:
            data["values"] = list(values)
        return self._interact(control.message.channel, COMPONENT, data, control.message)

    def private(self, channel, verb):
        """Controls with this verb that only this user sees, in their DM or in the channel."""
        here = (message for message in channel.pressable.values() if message.viewer is self)
        return [c for message in (*self.dm.pressable.values(), *here) for c in message.find(verb)]

    def _interact(self, channel, kind, data, message):
        interaction = Interaction(self, channel, message)
        self._discord.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(shapes.APPLICATION_ID),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": data,
            **channel.place,
            "channel": channel.json,
            "locale": "en-US",
            "app_permissions": shapes.PERMISSIONS,
            "attachment_size_limit": 10 << 20,
        }
        if channel.guild_id:
            member = {**shapes.MEMBER, "user": self.json, "permissions": shapes.PERMISSIONS}
            event |= {"member": member, "guild_locale": "en-US", "context": 0}
        else:
            event |= {"user": self.json, "context": 1}
        if message:
            event["message"] = message.json
        self._discord.gateway.dispatch("INTERACTION_CREATE", event, channel.guild_id)
        return interaction
